//! The sliders under a page's water.

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::surface::Values;
use crate::model::keys::{Key, Table};
use crate::model::scene::Scene;
use crate::render::measure::Control;
use crate::render::pass::Frame;
use crate::shader::UniformKind;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Slider {
    label: String,
    uniform: String,
    index: usize,
    /// All of the uniform's numbers.
    start: Vec<f64>,
    range: [f64; 2],
    is_logarithmic: bool,
    is_whole: bool,
}

/// The scene's keys that a page can change, each with its uniform in the page and its label.
const OF_A_WAVE: [[&str; 3]; 5] = [
    ["wavelength", "L", "wavelength L"],
    ["amplitude", "A", "amplitude A"],
    ["speed", "S", "speed S"],
    ["steepness", "Q", "steepness Q"],
    ["phase", "phase", "phase"],
];
const OF_THE_SCENE: [[&str; 3]; 3] = [
    ["k", "k", "exponent k"],
    ["difference_step", "pageStep", "step h"],
    ["grid.vertices", "pageVertices", "vertices a side"],
];

/// Those that the lesson lists, or else the first wave's numbers and the shaders' own.
pub fn sliders(frame: &Frame, values: &Values, controls: &[Control], listed: &[String]) -> Result<Vec<Slider>> {
    let mut keys = listed.to_vec();
    if keys.is_empty() {
        let is_read = |[_, uniform, _]: &&[&str; 3]| frame.reads(uniform) && !frame.scene.waves.is_empty();
        let usual = [&OF_A_WAVE[0], &OF_A_WAVE[1], &OF_A_WAVE[3]];
        keys.extend(usual.into_iter().filter(is_read).map(|[key, ..]| format!("wave.0.{key}")));
        keys.extend(frame.reads("k").then(|| "k".to_owned()));
        let numbers =
            controls.iter().filter(|control| control.uniform.kind.components() == 1 && control.initial.is_some());
        keys.extend(numbers.map(|control| format!("uniforms.{}", control.uniform.name)));
    }
    keys.iter()
        .map(|key| slider(key, frame.scene, values, controls).with_context(|| format!("lesson.sliders: {key}")))
        .collect()
}

fn slider(key: &str, scene: &Scene, values: &Values, controls: &[Control]) -> Result<Slider> {
    if let Some(name) = key.strip_prefix("uniforms.") {
        return of_own_uniform(name, values, controls);
    }
    let (rows, name, index) = match Vec::from_iter(key.split('.'))[..] {
        ["wave", index, name] => (&OF_A_WAVE[..], name, index.parse().ok().filter(|index| *index < scene.waves.len())),
        _ => (&OF_THE_SCENE[..], key, Some(0)),
    };
    let (Some([_, uniform, label]), Some(index)) = (rows.iter().find(|row| row[0] == name), index) else {
        bail!("a slider can change k, difference_step, grid.vertices, a number of one of the waves, or a uniform");
    };
    // A phone cannot draw as many vertices as the window's slider offers.
    let range = if key == "grid.vertices" { Some(Key::within(2.0..=200.0)) } else { scene.clone().number_key(key) };
    let range = range.context("it is not a number")?;
    let start = values[*uniform].clone();
    Ok(Slider {
        label: if name != key && scene.waves.len() > 1 { format!("{label}{}", index + 1) } else { label.to_string() },
        uniform: uniform.to_string(),
        index,
        range: [range.useful.start().min(start[index]), range.useful.end().max(start[index])],
        start,
        is_logarithmic: range.is_logarithmic,
        is_whole: key == "grid.vertices",
    })
}

/// `lightDir.1` is the second number of a vector.
fn of_own_uniform(key: &str, values: &Values, controls: &[Control]) -> Result<Slider> {
    let part = key.rsplit_once('.').and_then(|(name, index)| Some((name, index.parse::<usize>().ok()?)));
    let (name, index) = part.unwrap_or((key, 0));
    let control =
        controls.iter().find(|control| control.uniform.name == name).context("the shaders have no such uniform")?;
    let start = values.get(name).or(control.initial.as_ref()).cloned().unwrap_or_default();
    let (kind, value) = (control.uniform.kind, *start.get(index).context("the uniform has no such number")?);
    let reach = if kind == UniformKind::Bool || value == 0.0 { 1.0 } else { 2.0 * value };
    let [low, high] = control.uniform.range.unwrap_or([reach.min(0.0), reach.max(0.0)]);
    Ok(Slider {
        label: if part.is_some() { format!("{name}.{}", ["x", "y", "z", "w"][index]) } else { name.to_owned() },
        uniform: name.to_owned(),
        index,
        start,
        range: [low.min(value), high.max(value)],
        is_logarithmic: low > 0.0 && high > 100.0 * low,
        is_whole: kind.holds_whole_numbers() || kind == UniformKind::Bool,
    })
}
