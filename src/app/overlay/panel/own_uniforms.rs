//! The panel's controls for the shaders' own uniforms, and for the mesh.

use egui::{DragValue, Slider, SliderClamping, TextEdit, Ui};

use super::widgets::{choice, controls, fold, part};
use crate::app::overlay::style::palette;
use crate::model::scene::{Camera, Scene, UniformValue};
use crate::render::Renderer;
use crate::render::measure::Control;
use crate::shader::UniformKind;

/// `valid` is the scene before this frame's edits.
pub fn uniforms(ui: &mut Ui, renderer: &mut Renderer, scene: &mut Scene, valid: &Scene) {
    let mut controls: Vec<Control> = Vec::new();
    for (_, pane) in renderer.panes(valid) {
        for control in renderer.measure().controls(&pane).unwrap_or_default() {
            if controls.iter().all(|known| known.uniform.name != control.uniform.name) {
                controls.push(control);
            }
        }
    }
    fold(ui, "Uniforms", true, |ui| {
        for control in &controls {
            let name = &control.uniform.name;
            ui.horizontal(|ui| {
                if let Some(changed) = edit(ui, control, scene.uniforms.get(name)) {
                    scene.uniforms.insert(name.clone(), changed);
                }
                ui.label(name);
                if control.initial.is_none() {
                    ui.colored_label(palette(ui).faint, "unused");
                }
                if scene.uniforms.contains_key(name)
                    && ui.small_button("×").on_hover_text("back to the shader's value").clicked()
                {
                    scene.uniforms.remove(name);
                }
            });
        }
    });
}

/// The new value, if the user has just changed it.
fn edit(ui: &mut Ui, Control { uniform, initial }: &Control, given: Option<&UniformValue>) -> Option<UniformValue> {
    let initial = initial.clone().unwrap_or_else(|| vec![0.0; uniform.kind.components()]);
    let given_numbers = given.map(UniformValue::numbers).filter(|numbers| numbers.len() == initial.len());
    let mut numbers = given_numbers.unwrap_or_else(|| initial.clone());
    match uniform.kind {
        UniformKind::Texture => file_name(ui, &uniform.name, given).map(UniformValue::File),
        UniformKind::Bool => {
            let mut on = numbers[0] != 0.0;
            ui.checkbox(&mut on, "").changed().then_some(UniformValue::Bool(on))
        }
        UniformKind::Float | UniformKind::Int | UniformKind::Uint => {
            let is_whole = uniform.kind.holds_whole_numbers();
            let [low, high] =
                uniform.range.unwrap_or_else(|| range_around(initial[0], if is_whole { 10.0 } else { 1.0 }));
            let slider = Slider::new(&mut numbers[0], low..=high).clamping(SliderClamping::Never);
            let changed = ui.add(if is_whole { slider.integer() } else { slider }).changed();
            changed.then_some(UniformValue::Number(if is_whole { numbers[0].round() } else { numbers[0] }))
        }
        UniformKind::IVec2 | UniformKind::IVec3 | UniformKind::IVec4 => {
            let mut changed = false;
            for number in &mut numbers {
                changed |= ui.add(DragValue::new(number).speed(0.1).fixed_decimals(0)).changed();
            }
            changed.then(|| UniformValue::Vector(numbers.iter().map(|number| number.round()).collect()))
        }
        UniformKind::Vec2 | UniformKind::Vec3 | UniformKind::Vec4 => {
            let is_color =
                numbers.len() > 2 && uniform.range.is_none() && initial.iter().all(|x| (0.0..=1.0).contains(x));
            let changed = if is_color { color(ui, &mut numbers) } else { coordinates(ui, &mut numbers, uniform.range) };
            changed.then_some(UniformValue::Vector(numbers))
        }
    }
}

/// For a uniform with no range in its comment: from 0 to twice its value.
fn range_around(value: f64, unit: f64) -> [f64; 2] {
    if value == 0.0 { [0.0, unit] } else { [(2.0 * value).min(0.0), (2.0 * value).max(0.0)] }
}

/// The numbers are as the screen shows them, since the tutorial converts nothing.
fn color(ui: &mut Ui, numbers: &mut [f64]) -> bool {
    let mut rgb = [0, 1, 2].map(|channel| (numbers[channel] * 255.0).round() as u8);
    let changed = ui.color_edit_button_srgb(&mut rgb).changed();
    if changed {
        numbers[..3].copy_from_slice(&rgb.map(|level| (f64::from(level) / 0.255).round() / 1000.0));
    }
    changed | coordinates(ui, numbers, Some([0.0, 1.0]))
}

fn coordinates(ui: &mut Ui, numbers: &mut [f64], range: Option<[f64; 2]>) -> bool {
    let speed = range.map_or(0.05, |[low, high]| (high - low) / 200.0);
    let mut changed = false;
    for number in numbers {
        changed |= ui.add(DragValue::new(number).speed(speed).max_decimals(3)).changed();
    }
    changed
}

/// The name is used only when the typing ends, since a part of it names no file.
fn file_name(ui: &mut Ui, uniform: &str, given: Option<&UniformValue>) -> Option<String> {
    let id = egui::Id::unique(("typed file", uniform));
    let current = if let Some(UniformValue::File(name)) = given { name.clone() } else { String::new() };
    let mut typed = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.clone());
    let response = ui.add(TextEdit::singleline(&mut typed).hint_text("a PNG file").desired_width(170.0));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    (response.lost_focus() && !typed.trim().is_empty() && typed != current).then(|| typed.trim().to_owned())
}

pub fn mesh(ui: &mut Ui, scene: &mut Scene) {
    let had_mesh = scene.mesh.is_some();
    part(ui, &mut scene.mesh, "in place of the plane", Default::default, |ui, mesh| {
        match &mesh.file {
            Some(file) => drop(ui.label(file)),
            None => choice(ui, &mut mesh.shape, "shape"),
        }
        controls(ui, mesh);
    });
    if scene.mesh.is_some() != had_mesh {
        scene.camera = scene.mesh.as_ref().map_or_else(Camera::default, |mesh| Camera::facing_mesh(mesh.radius));
        scene.light_new_mesh();
    }
}
