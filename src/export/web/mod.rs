//! Pages with running water: one HTML file, with the player in `player/` and all that it needs as data.
//!
//! Rust works out the uniforms, the sliders and the expected numbers. The player only runs shaders and compares.

mod assets;
mod es;
mod homework;
mod page;
mod sliders;
mod surface;
mod tasks;
mod water;

use anyhow::Result;

use super::plain_scene::parts_left_out;
use super::project::Project;
use crate::model::scene::{Scene, View};
use crate::render::Renderer;
pub use es::{EsSources, es_sources};
pub use homework::{homework_page, homework_sign};
pub use page::Page;
pub use surface::Plane;
pub use water::{Exercise, Showing, VIEWS};

/// `export --to web`. A page can draw more of the `whole` scene than other targets, so `plain` gets those parts back.
pub(super) fn add_files(
    project: &mut Project,
    renderer: &mut Renderer,
    plain: &mut Scene,
    whole: &Scene,
) -> Result<()> {
    let shown = whole.as_shown();
    let view = if VIEWS.contains(&shown.view) { View::Lit } else { shown.view };
    let not_drawn = with_drawn_parts_of(&Scene::default(), &shown);
    let not_drawn = Scene { view, time: 0.0, antialias: false, ..not_drawn };
    project.left_out = parts_left_out(&not_drawn).map(String::from).collect();
    *plain = with_drawn_parts_of(&shown, plain);

    let mut page = Page::default();
    let showing = Showing { name: plain.title(), scene: plain, revealed: None, exercise: None, shows_code: true };
    let player = page.add_water(renderer, showing)?;
    project.add("index.html", page.into_html(plain.title(), player)?);
    Ok(())
}

/// `scene`, with those parts of `other` that only a page can draw.
fn with_drawn_parts_of(other: &Scene, scene: &Scene) -> Scene {
    Scene {
        mesh: other.mesh.clone(),
        normals: other.normals,
        difference_step: other.difference_step,
        view: other.view,
        compare: other.compare,
        panes: other.panes.clone(),
        planes: other.planes.clone(),
        wireframe: other.wireframe,
        arrows: other.arrows,
        arrows_per_row: other.arrows_per_row,
        click: other.click,
        ..scene.clone()
    }
}
