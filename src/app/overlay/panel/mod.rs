//! The panel of key Tab. It edits the scene, and undoes an edit that breaks a limit.

mod optional_tables;
mod own_uniforms;
mod roles;
mod section_and_buoys;
mod waves;
mod widgets;

use std::path::Path;

use egui::{DragValue, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::style::{SLIDER_WIDTH, palette};
use crate::app::controls::{Action, Controls};
use crate::course::figures::Figures;
use crate::model::scene::{MAX_TIME, ModeName, Scene};
use crate::model::waves::Normals;
use crate::render::Renderer;
use widgets::{choice, fold, slider};

const WIDTH: f32 = 340.0;

pub fn show(ui: &mut Ui, renderer: &mut Renderer, scene: &mut Scene, controls: &mut Controls) {
    let before = scene.clone();
    Panel::right("panel").resizable(false).exact_size(WIDTH.min(0.6 * ui.available_width())).show(ui, |ui| {
        Panel::bottom("save").resizable(false).show(ui, |ui| save(ui, controls));
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().slider_width = SLIDER_WIDTH;
            ui.add_space(4.0);
            mode(ui, renderer, scene, controls);
            own_uniforms::uniforms(ui, renderer, scene, &before);
            roles::show(ui, renderer, scene, &before);
            fold(ui, "Figures", true, |ui| figures(ui, renderer, &before, controls));
            fold(ui, "Time", true, |ui| time(ui, scene, controls));
            fold(ui, "Waves", true, |ui| waves::show(ui, scene));
            fold(ui, "Look", false, |ui| look(ui, scene));
            fold(ui, "Grid", false, |ui| grid(ui, scene));
            fold(ui, "Mesh", false, |ui| own_uniforms::mesh(ui, scene));
            section_and_buoys::show(ui, scene);
            optional_tables::show(ui, renderer, scene, &before);
        });
    });
    if *scene != before
        && let Err(error) = scene.check_limits_of_whole()
    {
        controls.notice = Some(format!("{error:#}"));
        *scene = before;
    }
}

fn mode(ui: &mut Ui, renderer: &mut Renderer, scene: &mut Scene, controls: &mut Controls) {
    ui.set_max_width(ui.clip_rect().width());
    ui.horizontal_wrapped(|ui| {
        for (index, mode) in ModeName::all(renderer.library().own_modes()).iter().enumerate() {
            let title = if *mode == scene.mode { scene.title() } else { mode.title() };
            if ui.selectable_label(*mode == scene.mode, format!("{} {title}", index + 1)).clicked() {
                controls.requests.push(Action::Mode(index));
            }
        }
    });
    slider(ui, &mut scene.k, Scene::K, "k, for sine");
    let uses_step = renderer.panes(scene).iter().any(|(_, pane)| pane.normals == Normals::FiniteDifference);
    if uses_step && scene.mesh.is_none() {
        let mut step = scene.actual_difference_step();
        slider(ui, &mut step, Scene::DIFFERENCE_STEP, "h, the step");
        if step != scene.actual_difference_step() {
            scene.difference_step = Some(step);
        }
    }
    if let Some(mode) = scene.modelled_mode().filter(|_| renderer.measure().follows_model(scene)) {
        ui.label(RichText::new(mode.row().equation).monospace().color(palette(ui).accent));
    }
}

fn figures(ui: &mut Ui, renderer: &mut Renderer, scene: &Scene, controls: &Controls) {
    let waves = scene.surface().waves;
    let clamped = waves.iter().filter(|wave| wave.amplitude > 0.0 && wave.unclamped_q(waves.len()) > 1.0).count();
    let rows = [
        ("Σ q w A", "{steepness_sum}".to_owned()),
        ("q is clamped in", format!("{clamped} of {} waves", waves.len())),
        ("vertices per shortest L", "{vertices_per_wavelength}".to_owned()),
        ("mean level", "{mean_level} m".to_owned()),
        ("normal error, mean", "{mean_error}°".to_owned()),
        ("normal error, worst", "{worst_error}°".to_owned()),
        ("frame time", format!("{:.1} ms", controls.frame_time)),
    ];
    let mut figures = Figures::of(scene);
    egui::Grid::new("figures").spacing([16.0, 0.0]).show(ui, |ui| {
        for (name, value) in rows {
            ui.colored_label(palette(ui).faint, name);
            ui.label(figures.fill(&value, renderer));
            ui.end_row();
        }
    });
}

fn time(ui: &mut Ui, scene: &mut Scene, controls: &mut Controls) {
    ui.horizontal(|ui| {
        ui.checkbox(&mut controls.paused, "paused");
        let scrubber = DragValue::new(&mut scene.time).speed(0.02).range(-MAX_TIME..=MAX_TIME).suffix(" s");
        ui.add(scrubber.clamp_existing_to_range(false).fixed_decimals(2));
        ui.colored_label(palette(ui).faint, "drag to scrub");
    });
    ui.add(egui::Slider::new(&mut controls.rate, 0.0..=2.0).text("speed of time"));
}

fn look(ui: &mut Ui, scene: &mut Scene) {
    choice(ui, &mut scene.normals, "normals (N)");
    choice(ui, &mut scene.view, "view (V)");
    choice(ui, &mut scene.compare, "compare (C)");
    choice(ui, &mut scene.theme, "theme");
    choice(ui, &mut scene.quality, "quality");
    ui.checkbox(&mut scene.wireframe, "wireframe (W)");
    ui.checkbox(&mut scene.arrows, "normal arrows (O)");
    ui.checkbox(&mut scene.travel, "each wave's travel");
    ui.checkbox(&mut scene.antialias, "antialias");
    // Buttons, because a slider would move away from under the pointer as the text grows.
    ui.horizontal(|ui| {
        for scale in [0.75, 1.0, 1.25, 1.5, 2.0] {
            ui.selectable_value(&mut scene.text_scale, scale, scale.to_string());
        }
        ui.label("text size");
    });
}

fn grid(ui: &mut Ui, scene: &mut Scene) {
    widgets::controls(ui, &mut scene.grid);
    choice(ui, &mut scene.space, "space");
}

fn save(ui: &mut Ui, controls: &mut Controls) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.add(TextEdit::singleline(&mut controls.save_name).hint_text("a new scene-NNN.toml").desired_width(190.0));
        let (verb, action) = if Path::new(controls.save_name.trim()).exists() {
            ("Replace", Action::Replace)
        } else {
            ("Save (S)", Action::Save)
        };
        if ui.button(verb).clicked() {
            controls.requests.push(action);
        }
    });
}
