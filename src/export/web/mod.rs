//! Pages with running water: one HTML file, with the player in `player/` and all that it needs as data.
//!
//! Rust works out the uniforms, the sliders and the expected numbers. The player runs shaders, measures and compares.

mod assets;
mod es;
mod figure;
mod homework;
mod page;
mod sea;
mod sliders;
mod surface;
mod tasks;

use anyhow::Result;
use maud::html;

use super::plain_scene::parts_left_out;
use super::project::Project;
use crate::model::scene::{Scene, View};
use crate::render::Renderer;
use crate::render::pass::has_sea_shading;
pub use es::{EsSources, es_sources};
pub use figure::{Exercise, Expected, Showing, TextPiece, can_draw};
pub use homework::{homework_page, homework_sign};
pub use page::{Page, Places};
pub use surface::Plane;

/// `export --to web`. A page can draw more of the `whole` scene than other targets, so `plain` gets those parts back.
pub(super) fn add_files(
    project: &mut Project,
    renderer: &mut Renderer,
    plain: &mut Scene,
    whole: &Scene,
) -> Result<()> {
    let shown = whole.as_shown();
    let mut not_drawn = with_drawn_parts_of(&Scene::default(), &shown, &shown);
    not_drawn.view = if shown.view == View::Rings { View::Rings } else { View::Lit };
    project.left_out = parts_left_out(&Scene { time: 0.0, antialias: false, ..not_drawn }).map(String::from).collect();
    *plain = with_drawn_parts_of(&shown, plain, &shown);

    let mut page = Page::default();
    let showing = Showing { name: plain.title(), scene: plain, revealed: None, exercise: None, label: &plain_label };
    let Places { figure, editor } = page.add_figure(renderer, showing, html! {})?;
    let player = html! { section.lesson.alone { (figure) div.text { (editor) } } };
    project.add("index.html", page.into_html(plain.title(), player)?);
    Ok(())
}

/// The player works out each live number in a label.
fn plain_label(line: &str, _: &Scene, _: &mut Renderer) -> Vec<TextPiece> {
    TextPiece::split(line, |_| "-".to_owned())
}

/// `scene`, with those parts of `other` that only a page can draw. It cannot draw the sea's own shading of `whole`.
fn with_drawn_parts_of(other: &Scene, scene: &Scene, whole: &Scene) -> Scene {
    let sea = if has_sea_shading(whole) { scene } else { other }.clone();
    let other = other.clone();
    Scene {
        mesh: other.mesh,
        normals: other.normals,
        difference_step: other.difference_step,
        view: if other.view == View::Rings { View::Lit } else { other.view },
        compare: other.compare,
        panes: other.panes,
        planes: other.planes,
        wireframe: other.wireframe,
        arrows: other.arrows,
        arrows_per_row: other.arrows_per_row,
        click: other.click,
        section: other.section,
        marks: other.marks,
        inspect: other.inspect,
        travel: other.travel,
        buoys: other.buoys,
        naive: other.naive,
        sun: sea.sun,
        sky: sea.sky,
        ripples: sea.ripples,
        seabed: sea.seabed,
        tiles: sea.tiles,
        ..scene.clone()
    }
}
