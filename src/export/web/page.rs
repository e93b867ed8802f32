//! A page's data, and the page around it. player/data.js describes the same data for the player.

use std::collections::BTreeMap;

use anyhow::Result;
use base64::prelude::*;
use include_dir::{Dir, include_dir};
use maud::{Markup, PreEscaped, html};
use serde::Serialize;
use serde_json::{Value, json};
use strum::VariantArray;

use super::assets::Assets;
use super::figure::{Figure, Showing};
use super::sea::SHARED_SHADERS;
use super::tasks::{TaskData, modelled_mistakes};
use crate::check::{SENTENCES, Task};
use crate::model::scene::View;
use crate::render::Renderer;
use crate::render::draw::legend::{FOLD_COLOR, Legend};
use crate::shader::built_in_files;
use crate::support::html::page_with_scripts;

static PLAYER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/export/web/player");

#[derive(Default, Serialize)]
pub struct Page {
    #[serde(flatten)]
    pub(super) assets: Assets,
    figures: Vec<Figure>,
    tasks: Vec<TaskData>,
    /// The browser keeps the reader's work under it. Without one, it keeps the work under the page's address.
    pub id: Option<String>,
}

/// The places of one figure in the page's HTML.
pub struct Places {
    pub figure: Markup,
    pub editor: Markup,
}

impl Page {
    /// `still` shows in print, and where the water cannot run.
    pub fn add_figure(&mut self, renderer: &mut Renderer, showing: Showing, still: Markup) -> Result<Places> {
        let index = self.figures.len();
        self.figures.push(self.assets.figure(renderer, showing)?);
        Ok(Places { figure: html! { div.figure data-figure=(index) { (still) } }, editor: html! { div.workbench {} } })
    }

    /// `renderer` runs the right answer.
    pub fn add_task(
        &mut self,
        renderer: &mut Renderer,
        task: &Task,
        starters: &BTreeMap<String, String>,
    ) -> Result<()> {
        let task = self.assets.task(renderer, task, starters)?;
        self.tasks.push(task);
        Ok(())
    }

    pub fn into_html(self, title: &str, body: Markup) -> Result<String> {
        let mut shaders = BTreeMap::from(
            SHARED_SHADERS.map(|name| (name.to_owned(), String::from_utf8_lossy(built_in_files()[name]))),
        );
        // A page from file:// cannot import other files. The import map gives each module an address that holds its text.
        let mut imports = BTreeMap::new();
        let mut style = String::new();
        for file in PLAYER.files().chain(PLAYER.dirs().flat_map(Dir::files)) {
            let name = format!("player/{}", file.path().to_string_lossy().replace('\\', "/"));
            let text = String::from_utf8_lossy(file.contents());
            if name.ends_with(".js") {
                imports
                    .insert(name, format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(file.contents())));
            } else if name.ends_with(".css") {
                style += &text;
            } else {
                shaders.insert(name, text);
            }
        }
        let mut data = serde_json::to_value(self)?;
        data["shaders"] = json!(shaders);
        data["sentences"] = json!(*SENTENCES);
        data["mistakes"] = json!(modelled_mistakes());
        data["colors"] = colors();
        // With no `<` in it, a user's text cannot end the element.
        let data = data.to_string().replace('<', "\\u003c");
        let body = html! {
            style { (PreEscaped(style)) }
            script { (PreEscaped("document.documentElement.className = 'has-scripts'")) }
            p.without-scripts {
                "This page needs scripts, and they are switched off here. A course site's preview does that. "
                b { "Download this file, and open it in your browser." }
            }
            (body)
            script #data type="application/json" { (PreEscaped(data)) }
            script type="importmap" { (PreEscaped(json!({ "imports": imports }).to_string())) }
            script type="module" { (PreEscaped("import 'player/main.js'")) }
        };
        Ok(page_with_scripts(title, body))
    }
}

/// The window's colour keys.
fn colors() -> Value {
    let mut legends = BTreeMap::new();
    for (number, view) in View::VARIANTS.iter().enumerate() {
        if let Some(Legend { palette, scale, .. }) = Legend::of(*view, [0.0; 2]) {
            legends.insert(
                view.to_string(),
                json!({ "number": number, "title": Legend::title(*view), "palette": palette, "scale": scale }),
            );
        }
    }
    json!({ "legends": legends, "fold": FOLD_COLOR })
}
