//! The values that an exported project gives its shaders.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::DMat4;
use serde_json::{Map, Value, json};

use crate::model::scene::{MAX_WAVES, Scene, UniformValue};
use crate::model::waves::Placement;
use crate::render::Renderer;
use crate::render::gl::Uniforms;
use crate::render::measure::Control;
use crate::render::pass::{Frame, Frustum, light_uniforms, waves_seen_from, with_starting_phases};
use crate::shader::{UniformKind, WAVE_ARRAYS};
use crate::tutorial::water as port;

/// Each uniform's numbers, by its name.
pub type Values = BTreeMap<String, Vec<f64>>;

/// The uniforms of the scene's light that any shader may read.
const LIGHTS: [&str; 4] = ["sunDirection", "sunColor", "skyColor", "hazeColor"];

/// With the true time and place, since an export has no floating origin.
pub fn plain_frame<'a>(renderer: &mut Renderer, scene: &'a Scene) -> Result<Frame<'a>> {
    let Frame { frustum, shaders, base_mesh, .. } = renderer.frame(scene, Frustum::of_measurement(scene))?;
    Ok(Frame::new(scene, frustum, shaders, base_mesh))
}

pub fn values_of(uniforms: Uniforms) -> Values {
    uniforms.0.into_iter().map(|(name, value)| (name.to_owned(), value.0)).collect()
}

/// The uniforms that the program fills. A phone has too little room for 64 waves, so each array holds `wave_count`.
pub fn program_values(frame: &Frame, wave_count: usize) -> Values {
    let mut values = values_of(frame.inputs());
    for numbers in values.values_mut().filter(|numbers| numbers.len() >= MAX_WAVES) {
        numbers.truncate(numbers.len() / MAX_WAVES * wave_count);
    }
    let mut lights = Uniforms::default();
    light_uniforms(frame, &mut lights);
    values.extend(values_of(lights).into_iter().filter(|(name, _)| LIGHTS.contains(&name.as_str())));
    values
}

/// The same for a page. `spare` follows the last wave in each array.
pub fn page_values(frame: &Frame, spare: port::Wave) -> Values {
    program_values(&Frame { spare_wave: spare, ..frame.clone() }, (frame.waves.len() + 1).clamp(4, MAX_WAVES))
}

/// The shaders' own uniforms, each with the scene's value or else its initialiser's.
pub fn own_numbers(scene: &Scene, controls: &[Control]) -> Values {
    let mut values = Values::new();
    for Control { uniform, initial } in controls.iter().filter(|control| control.uniform.kind != UniformKind::Texture) {
        let numbers = scene.uniforms.get(&uniform.name).map(UniformValue::numbers).or(initial.clone());
        values.extend(numbers.map(|numbers| (uniform.name.clone(), numbers)));
    }
    values
}

/// Something that one key's shaders read, and the port does not set.
pub enum OwnValue {
    /// `is_set` is false where the numbers are only the shader's own initialiser.
    Numbers {
        name: String,
        kind: UniformKind,
        numbers: Vec<f64>,
        is_set: bool,
    },
    Texture {
        name: String,
        file: String,
    },
    /// `projection * view`, which changes with the window's shape; or its inverse.
    Camera {
        name: String,
        is_inverse: bool,
    },
    /// The camera's position, which the user of the project may change.
    Eye,
    /// aNormal. RenderPlane has no such attribute.
    RestNormal,
}

/// The port displaces in object space, so the waves are turned into the plane's own.
pub fn port_waves(frame: &Frame, clock: f64) -> Vec<port::Wave> {
    let scene = frame.scene;
    let plane = if scene.displaces_in_object_space() { Placement::default() } else { scene.grid.placement() };
    with_starting_phases(waves_seen_from(&scene.surface().waves, plane, clock), scene)
}

pub fn model(frame: &Frame) -> DMat4 {
    frame.scene.grid.placement().matrix(frame.origin)
}

pub fn own_values(frame: &Frame, controls: &[Control], clip_to_world: Option<String>) -> Vec<OwnValue> {
    let mut values = Vec::new();
    let mut own = own_numbers(frame.scene, controls);
    for Control { uniform, .. } in controls {
        let name = uniform.name.clone();
        if let Some(file) = uniform.image_in(frame.scene) {
            values.push(OwnValue::Texture { name, file: file.to_owned() });
        } else if let Some(numbers) = own.remove(&name) {
            // The port sets `A[0]`, and some drivers take that for a plain `A` too.
            let is_set =
                frame.scene.uniforms.contains_key(&name) || WAVE_ARRAYS.iter().any(|(array, ..)| *array == name);
            values.push(OwnValue::Numbers { name, kind: uniform.kind, numbers, is_set });
        }
    }
    for (name, numbers) in program_values(frame, 1) {
        if (name == "iClick" || LIGHTS.contains(&name.as_str())) && frame.reads(&name) {
            values.push(OwnValue::Numbers { name, kind: UniformKind::Vec3, numbers, is_set: true });
        }
    }
    values.extend(frame.reads("eye").then_some(OwnValue::Eye));
    if frame.reads("viewProjection") {
        values.push(OwnValue::Camera { name: "viewProjection".to_owned(), is_inverse: false });
    }
    values.extend(clip_to_world.map(|name| OwnValue::Camera { name, is_inverse: true }));
    if frame.shaders.vertex.reads_rest_normal() {
        values.push(OwnValue::RestNormal);
    }
    values
}

/// Each uniform's name and value at the scene's time, for feeding the shaders from another program.
pub fn uniforms_json(frame: &Frame, own_values: &[OwnValue]) -> String {
    let (matrices, waves) = (frame.matrices(), port_waves(frame, frame.clock()));
    let mut uniforms = Map::new();
    let mut set = |name: &str, value: Value| uniforms.insert(name.to_owned(), value);
    set("projection", json!(matrices.projection.to_cols_array()));
    set("view", json!(matrices.view.to_cols_array()));
    set("model", json!(model(frame).to_cols_array()));
    set("iTime", json!(frame.clock()));
    set("k", json!(frame.scene.k));
    set("waveNum", json!(waves.len()));
    for (name, type_name, numbers_of) in WAVE_ARRAYS {
        let item = |wave| match (type_name, &numbers_of(wave)[..]) {
            ("bool", [number]) => json!(*number != 0.0),
            (_, [number]) => json!(number),
            (_, numbers) => json!(numbers),
        };
        // D is another name for `direction`.
        if name != "D" || frame.reads(name) {
            set(name, waves.iter().map(item).collect());
        }
    }
    for value in own_values {
        match value {
            OwnValue::Texture { name, file } => set(name, json!(file)),
            OwnValue::Numbers { name, kind: UniformKind::Float, numbers, .. } => set(name, json!(numbers[0])),
            OwnValue::Numbers { name, kind: UniformKind::Int | UniformKind::Uint, numbers, .. } => {
                set(name, json!(numbers[0] as i64))
            }
            OwnValue::Numbers { name, kind: UniformKind::Bool, numbers, .. } => set(name, json!(numbers[0] != 0.0)),
            OwnValue::Numbers { name, numbers, .. } => set(name, json!(numbers)),
            OwnValue::Camera { name, is_inverse } => {
                let matrix = matrices.view_projection();
                set(name, json!(if *is_inverse { matrix.inverse() } else { matrix }.to_cols_array()))
            }
            OwnValue::Eye => set("eye", json!(frame.eye())),
            OwnValue::RestNormal => None,
        };
    }
    let lines = Vec::from_iter(uniforms.iter().map(|(name, value)| format!("  {}: {value}", json!(name))));
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}
