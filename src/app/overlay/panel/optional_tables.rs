//! The panel's controls for everything beyond the tutorial.

use egui::Ui;

use super::widgets::{choice, controls, fold, list, part, remove_button};
use crate::app::overlay::ripple_map;
use crate::model::scene::Scene;
use crate::model::sea::toggle_chase;
use crate::model::waves::{Region, Seabed};
use crate::render::Renderer;

/// `valid` is the scene before this frame's edits, which have not been held to the limits yet.
pub fn show(ui: &mut Ui, renderer: &mut Renderer, scene: &mut Scene, valid: &Scene) {
    fold(ui, "The rest of the chapter", false, |ui| chapter(ui, renderer, scene, valid));
    fold(ui, "The open sea", false, |ui| open_sea(ui, scene));
}

fn chapter(ui: &mut Ui, renderer: &mut Renderer, scene: &mut Scene, valid: &Scene) {
    part(ui, &mut scene.wind, "waves from wind", Default::default, controls);
    part(ui, &mut scene.ripples, "texture waves", Default::default, |ui, ripples| {
        ripple_map::show(ui, renderer, valid, 160.0);
        controls(ui, ripples);
    });
    part(ui, &mut scene.seabed, "sea bed", Default::default, seabed);
    part(ui, &mut scene.filter, "edge-length filter", Default::default, controls);
    part(ui, &mut scene.sky, "sky", Default::default, controls);
    controls(ui, &mut scene.sun);
}

fn seabed(ui: &mut Ui, bed: &mut Seabed) {
    choice(ui, &mut bed.shore, "shore");
    controls(ui, bed);
    let new = (bed.regions.len() < Seabed::MAX_REGIONS).then_some(Region { amplitude: 0.1, ..Region::default() });
    list(ui, &mut bed.regions, "region", new, |ui, index, region| {
        ui.label(format!("region {index}"));
        controls(ui, region);
        remove_button(ui)
    });
}

fn open_sea(ui: &mut Ui, scene: &mut Scene) {
    part(ui, &mut scene.tiles, "tiles to the horizon", Default::default, |ui, tiles| {
        controls(ui, tiles);
        tiles.cells -= tiles.cells % 2;
    });
    let mut chase_clicked = false;
    part(ui, &mut scene.boat, "boat (I, J, K, L steer)", Default::default, |ui, boat| {
        controls(ui, boat);
        chase_clicked = ui.checkbox(&mut { boat.chase }, "chase camera (F)").changed();
    });
    if chase_clicked {
        toggle_chase(scene);
    }
    part(ui, &mut scene.foam, "foam", Default::default, controls);
    part(ui, &mut scene.reflection, "reflection", Default::default, controls);
    part(ui, &mut scene.refraction, "refraction", Default::default, controls);
    part(ui, &mut scene.shadows, "shadows", Default::default, |ui, shadows| {
        controls(ui, shadows);
        choice(ui, &mut shadows.surface, "cast by");
    });
    part(ui, &mut scene.prepass, "depth prepass", Default::default, |ui, prepass| {
        choice(ui, &mut prepass.surface, "draws")
    });
}
