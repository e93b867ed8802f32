//! The sliders under a page's water.

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::model::keys::{Key, Table};
use crate::model::scene::Scene;
use crate::render::measure::Control;
use crate::render::pass::Frame;
use crate::shader::UniformKind;

/// The player's figure/keys.js knows what each key changes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Slider {
    pub key: String,
    label: String,
    range: [f64; 2],
    is_logarithmic: bool,
    is_whole: bool,
}

/// The scene's keys that a page can change, each with its label. `#` stands for a wave's index.
const LABELS: [(&str, &str); 11] = [
    ("wave.#.wavelength", "wavelength L"),
    ("wave.#.amplitude", "amplitude A"),
    ("wave.#.speed", "speed S"),
    ("wave.#.steepness", "steepness Q"),
    ("wave.#.phase", "phase"),
    ("k", "exponent k"),
    ("difference_step", "step h"),
    ("grid.vertices", "vertices a side"),
    ("sky.clouds", "clouds"),
    ("seabed.calm_depth", "calm depth"),
    ("seabed.region.#.radius", "radius"),
];

/// Those that the lesson lists, or else the first wave's numbers and the shaders' own.
pub fn sliders(frame: &Frame, controls: &[Control]) -> Result<Vec<Slider>> {
    let scene = frame.scene;
    let mut keys = scene.lesson.as_ref().map_or(Vec::new(), |lesson| lesson.sliders.clone());
    if keys.is_empty() {
        for (uniform, key) in
            [("L", "wave.0.wavelength"), ("A", "wave.0.amplitude"), ("Q", "wave.0.steepness"), ("k", "k")]
        {
            keys.extend((frame.reads(uniform) && !scene.waves.is_empty()).then(|| key.to_owned()));
        }
        let numbers =
            controls.iter().filter(|control| control.uniform.kind.components() == 1 && control.initial.is_some());
        keys.extend(numbers.map(|control| format!("uniforms.{}", control.uniform.name)));
    }
    let slider = |key: &String| match key.strip_prefix("uniforms.") {
        Some(name) => of_own_uniform(name, scene, controls),
        None => of_scene_key(key, scene),
    };
    keys.iter().map(|key| slider(key).with_context(|| format!("lesson.sliders: {key}"))).collect()
}

fn of_scene_key(key: &str, scene: &Scene) -> Result<Slider> {
    let index = key.split('.').find_map(|part| part.parse::<usize>().ok()).unwrap_or(0);
    let row = LABELS.iter().find(|(pattern, _)| pattern.replace('#', &index.to_string()) == key);
    let (Some((_, label)), Some(range)) = (row, scene.clone().number_key(key)) else {
        bail!("a slider can change a uniform, or one of these: {}", LABELS.map(|(pattern, _)| pattern).join(", "));
    };
    let is_whole = key == "grid.vertices";
    // A phone cannot draw as many vertices as the window's slider offers.
    let Key { useful, is_logarithmic, .. } = if is_whole { Key::within(2.0..=200.0) } else { range };
    let number =
        if key.starts_with("wave.") && scene.waves.len() > 1 { (index + 1).to_string() } else { String::new() };
    Ok(Slider {
        key: key.to_owned(),
        label: format!("{label}{number}"),
        range: useful.into_inner().into(),
        is_logarithmic,
        is_whole,
    })
}

/// `lightDir.1` is the second number of a vector.
fn of_own_uniform(key: &str, scene: &Scene, controls: &[Control]) -> Result<Slider> {
    let part = key.rsplit_once('.').and_then(|(name, index)| Some((name, index.parse::<usize>().ok()?)));
    let (name, index) = part.unwrap_or((key, 0));
    let Control { uniform, initial } =
        controls.iter().find(|control| control.uniform.name == name).context("the shaders have no such uniform")?;
    let numbers = scene.uniforms.get(name).map(|value| value.numbers()).or(initial.clone()).unwrap_or_default();
    let value = *numbers.get(index).context("the uniform has no such number")?;
    let is_switch = uniform.kind == UniformKind::Bool;
    let reach = if is_switch || value == 0.0 { 1.0 } else { 2.0 * value };
    let [low, high] = uniform.range.unwrap_or([reach.min(0.0), reach.max(0.0)]);
    Ok(Slider {
        key: format!("uniforms.{key}"),
        label: if part.is_some() { format!("{name}.{}", ["x", "y", "z", "w"][index]) } else { name.to_owned() },
        range: [low, high],
        is_logarithmic: low > 0.0 && high > 100.0 * low,
        is_whole: uniform.kind.holds_whole_numbers() || is_switch,
    })
}
