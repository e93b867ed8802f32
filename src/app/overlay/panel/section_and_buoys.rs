//! The panel's controls for the cross-section and the buoys.

use egui::Ui;

use super::widgets::{controls, fold, list, part, point, remove_button};
use crate::model::scene::{Buoy, MAX_BUOYS, Scene, Section};

pub fn show(ui: &mut Ui, scene: &mut Scene) {
    let grid = scene.grid;
    fold(ui, "Cross-section", false, |ui| {
        part(ui, &mut scene.section, "show it (X)", || Section::across(&grid), controls);
    });
    fold(ui, "Buoys", false, |ui| {
        ui.checkbox(&mut scene.naive, "show the naive lookup");
        // At the inspected vertex, or else spiralling out from the middle.
        let count = scene.buoys.len();
        let spiral = glam::DVec2::from_angle(2.4 * count as f64) * (count as f64).sqrt() * grid.length / 16.0;
        let at = scene.inspect.unwrap_or(grid.placement().world_point(grid.middle() + spiral));
        let new = (count < MAX_BUOYS).then_some(Buoy { at, ..Buoy::default() });
        list(ui, &mut scene.buoys, "buoy", new, |ui, _, buoy| {
            let row = ui.horizontal(|ui| {
                point(ui, &mut buoy.at, "");
                remove_button(ui)
            });
            row.inner
        });
    });
}
