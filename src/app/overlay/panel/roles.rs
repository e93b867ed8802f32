//! The panel's list of what the program has inferred about a shader, with a control to change each role.

use egui::{ComboBox, Ui};

use super::widgets::{fold, slider};
use crate::app::overlay::style::palette;
use crate::model::scene::{Grid, Scene};
use crate::render::Renderer;
use crate::render::pass::Frustum;
use crate::shader::{Binding, Kind, Site};

/// `valid` is the scene before this frame's edits.
pub fn show(ui: &mut Ui, renderer: &mut Renderer, scene: &mut Scene, valid: &Scene) {
    let valid = valid.unsplit();
    let Ok(frame) = renderer.frame(&valid, Frustum::of_measurement(&valid)) else { return };
    let vertex = &frame.shaders.vertex;
    if vertex.kind == Kind::Foreign && scene.mesh.is_none() {
        let mut length = scene.grid.length;
        slider(ui, &mut length, Grid::LENGTH, "plane size");
        if length != scene.grid.length {
            scene.resize_plane(Grid::LENGTH.clamp(length));
        }
    }

    let mut listed: Vec<&Binding> = Vec::new();
    for binding in
        frame.shaders.each().filter(|shader| !shader.is_shipped()).flat_map(|shader| &shader.adaptation.bindings)
    {
        let is_open =
            vertex.kind == Kind::Foreign && binding.is_used && !binding.is_native && binding.site != Site::Output;
        let is_listed = binding.is_inferred() || is_open || scene.bind.contains_key(&binding.shown_name());
        if is_listed && listed.iter().all(|other| other.name != binding.name) {
            listed.push(binding);
        }
    }
    if listed.is_empty() && vertex.measured_conventions().is_empty() {
        return;
    }
    listed.sort_by_key(|binding| !binding.is_inferred());
    fold(ui, "Roles", true, |ui| {
        for sentence in vertex.measured_conventions() {
            ui.colored_label(palette(ui).faint, sentence);
        }
        for binding in listed {
            ComboBox::from_label(binding.shown_name()).width(170.0).selected_text(binding.role.to_string()).show_ui(
                ui,
                |ui| {
                    for role in binding.choices() {
                        if ui.selectable_label(role == binding.role, role.to_string()).clicked() {
                            scene.uniforms.remove(&binding.name);
                            scene.bind.insert(binding.shown_name(), role);
                        }
                    }
                },
            );
        }
    });
}
