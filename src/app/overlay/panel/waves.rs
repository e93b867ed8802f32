//! The panel's list of waves.

use egui::collapsing_header::CollapsingState;
use egui::{Sense, Stroke, Ui, vec2};
use glam::DVec2;

use super::widgets::{self, direction, list, point, remove_button};
use crate::app::overlay::style::palette;
use crate::model::scene::{MAX_WAVES, Scene, WaveSpec};
use crate::model::waves::Shape;

pub fn show(ui: &mut Ui, scene: &mut Scene) {
    let count = scene.wave_count();
    let middle = scene.grid.placement().world_point(scene.grid.middle());
    let new = WaveSpec::new(DVec2::from_angle(2.4 * count as f64).to_array(), 6.0, 0.25);
    list(ui, &mut scene.waves, "wave", (count < MAX_WAVES).then_some(new), |ui, index, wave| {
        let fold = CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with("fold"), index == 0);
        let header = fold.show_header(ui, |ui| {
            ui.label(format!("wave {index}"));
            travel_dial(ui, wave);
            ui.toggle_value(&mut wave.mute, "mute");
            ui.toggle_value(&mut wave.solo, "solo");
            remove_button(ui)
        });
        header.body(|ui| controls(ui, wave, count, middle)).1.inner
    });
}

/// Where the crests go, seen from above with -z up.
fn travel_dial(ui: &mut Ui, wave: &WaveSpec) {
    let (response, painter) = ui.allocate_painter(vec2(24.0, 24.0), Sense::hover());
    let middle = response.on_hover_text("crests travel along -D; seen from above, -z up").rect.center();
    painter.circle_stroke(middle, 11.0, Stroke::new(1.0, palette(ui).faint));
    match wave.shape() {
        Shape::Directional(d) => {
            let travel = (-d * wave.actual_speed().signum()).as_vec2() * 9.0;
            let travel = vec2(travel.x, travel.y);
            painter.arrow(middle - travel, 2.0 * travel, Stroke::new(2.0, palette(ui).accent));
        }
        Shape::Circular(_) => drop(painter.circle_stroke(middle, 5.0, Stroke::new(2.0, palette(ui).accent))),
    }
}

fn controls(ui: &mut Ui, wave: &mut WaveSpec, count: usize, middle: DVec2) {
    ui.horizontal(|ui| {
        if ui.radio(wave.center.is_none(), "directional").clicked() && wave.center.is_some() {
            wave.direction = Some(DVec2::X);
            wave.center = None;
        }
        if ui.radio(wave.center.is_some(), "circular").clicked() && wave.center.is_none() {
            wave.direction = None;
            wave.center = Some(middle);
        }
    });
    if let Some(center) = &mut wave.center {
        point(ui, center, "centre");
    } else {
        let before = wave.direction.unwrap_or(DVec2::X);
        let mut d = before;
        direction(ui, &mut d, "D");
        wave.direction = if d == before { wave.direction } else { Some(d) };
    }
    // The slider shows the speed of deep water, until the user moves it.
    let given_speed = wave.speed;
    let shown_speed = Some(wave.actual_speed());
    wave.speed = shown_speed;
    widgets::controls(ui, wave);
    let mut is_from_wavelength = given_speed.is_none() && wave.speed == shown_speed;
    ui.checkbox(&mut is_from_wavelength, "S from L (equation 13)");
    wave.speed = wave.speed.filter(|_| !is_from_wavelength);

    let at_rest = wave.at(0.0, false);
    let clamped = if at_rest.unclamped_q(count) > 1.0 { ", clamped" } else { "" };
    ui.colored_label(palette(ui).faint, format!("w = {:.3}, q = {:.3}{clamped}", at_rest.w(), at_rest.q(count)));
}
