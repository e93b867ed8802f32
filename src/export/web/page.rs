//! A page's data, and the page around it. player/data.js describes the same data for the player.

use std::collections::BTreeMap;

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::assets::Assets;
use super::tasks::{MistakeData, TaskData, known_mistakes};
use super::water::{FillLabel, Showing, Water};
use crate::check::{Mistake, Task, UNDEFINED_CLAMP, WRONG_ALPHA};
use crate::render::Renderer;
use crate::support::html::page_with_scripts;

macro_rules! player_files {
    ($($name:literal),*) => { [$(include_str!(concat!("player/", $name, ".js"))),*] };
}

/// Each comes after those that it imports.
const SCRIPTS: [&str; 18] = player_files!(
    "data", "vectors", "glsl", "errors", "gpu", "plane", "draw", "elements", "storage", "file", "reset", "editor",
    "orbit", "marking", "colors", "results", "player", "main"
);

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    #[serde(flatten)]
    pub(super) assets: Assets,
    waters: Vec<Water>,
    tasks: Vec<TaskData>,
    mistakes: Vec<MistakeData>,
    nan_sentence: Option<String>,
    clamp_sentence: &'static str,
    alpha_sentence: &'static str,
    /// The browser keeps the reader's work under it. Without one, it keeps the work under the page's address.
    pub id: Option<String>,
    main_vertex: &'static str,
    lines_fragment: &'static str,
}

impl Page {
    /// Returns the place for the player. A line of a label that has a figure is left out.
    pub fn add_water(&mut self, renderer: &mut Renderer, showing: Showing) -> Result<Markup> {
        self.add_labelled_water(renderer, showing, &|_, _, _| String::new())
    }

    pub fn add_labelled_water(&mut self, renderer: &mut Renderer, showing: Showing, fill: FillLabel) -> Result<Markup> {
        let water = self.assets.water(renderer, showing, fill)?;
        self.waters.push(water);
        Ok(html! { div.player data-water=(self.waters.len() - 1) {} })
    }

    /// `renderer` runs the right answer. Only an exercise has known mistakes and optional inputs.
    pub fn add_task(
        &mut self,
        renderer: &mut Renderer,
        task: &Task,
        starters: &BTreeMap<String, String>,
        is_exercise: bool,
    ) -> Result<()> {
        if is_exercise {
            (self.mistakes, self.nan_sentence) = (known_mistakes(), Mistake::Nan.sentence());
        }
        let task = self.assets.task(renderer, task, starters, is_exercise)?;
        self.tasks.push(task);
        Ok(())
    }

    pub fn into_html(mut self, title: &str, body: Markup) -> Result<String> {
        (self.main_vertex, self.lines_fragment) = (include_str!("player/main.vert"), include_str!("player/lines.frag"));
        self.clamp_sentence = UNDEFINED_CLAMP;
        self.alpha_sentence = WRONG_ALPHA;
        // With no `<` in it, a user's text cannot end the element.
        let data = serde_json::to_string(&self)?.replace('<', "\\u003c");
        // A page from file:// cannot import other files, so the modules are put one after another.
        let lines = SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
        let script = Vec::from_iter(lines.map(|line| line.strip_prefix("export ").unwrap_or(line))).join("\n");
        let body = html! {
            style { (PreEscaped(include_str!("player/player.css"))) }
            script { (PreEscaped("document.documentElement.className = 'has-scripts'")) }
            p.without-scripts {
                "This page needs scripts, and they are switched off here. A course site's preview does that. "
                b { "Download this file, and open it in your browser." }
            }
            (body)
            script #data type="application/json" { (PreEscaped(data)) }
            script type="module" { (PreEscaped(script)) }
        };
        Ok(page_with_scripts(title, body))
    }
}
