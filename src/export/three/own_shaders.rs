//! water.js for shaders of the user's own, which run as they do in a web page.

use std::collections::BTreeSet;
use std::io::Cursor;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::javascript::{object, shader_string, uniform_values};
use crate::export::engine::numbers;
use crate::export::project::Project;
use crate::export::template::Template;
use crate::export::uniforms::program_values;
use crate::export::web::{EsSources, Plane};
use crate::model::shapes::Texels;
use crate::render::Renderer;
use crate::render::pass::Frame;

/// What own_water.js sets in every frame.
const CHANGING: [&str; 2] = ["iTime", "eye"];

pub fn water_file(project: &mut Project, renderer: &Renderer, frame: &Frame, sources: EsSources) -> Result<String> {
    let scene = frame.scene;
    project.left_out.extend(frame.reads("iClick").then(|| "iClick: it keeps one value".to_owned()));

    // With the true time and place, since three.js has no floating origin.
    let frame = Frame::new(scene, frame.frustum, frame.shaders.clone(), frame.base_mesh.clone());
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let words =
        BTreeSet::from_iter([&sources.vertex, &sources.fragment].iter().flat_map(|text| text.split(is_separator)));
    // At least two waves, or one wave's number would not be written as a list.
    let mut uniforms = program_values(&frame, scene.waves.len().max(2));
    uniforms.retain(|name, _| words.contains(name.as_str()) && !CHANGING.contains(&name.as_str()));
    uniforms.extend(sources.uniforms);

    // Inside the file, so that water.js is all that has to be copied.
    let mut images = String::new();
    for uniform in frame.shaders.each().flat_map(|shader| &shader.own_uniforms) {
        let Some(file) = uniform.image_in(scene) else { continue };
        let bytes = renderer.library().locate(file, "png", scene.folder.as_deref())?.bytes()?;
        images += &format!("  {:?}: \"data:image/png;base64,{}\",\n", uniform.name, BASE64_STANDARD.encode(&bytes));
        if Texels::read(Cursor::new(bytes))?.is_16_bit {
            project.left_out.push(format!("the low 8 bits of {file}: a browser reads an image with 8 bits a channel"));
        }
    }
    let mut attributes = json!({});
    for (name, index) in frame.shaders.vertex.attributes() {
        attributes[name] = json!(["position", "uv", "normal"][index]);
    }

    let Plane { before, model } = Plane::of(scene, scene.grid.placement());
    let mut water = Template::new(include_str!("own_water.js"));
    water.set("const VERTICES = ", format!("{};", scene.grid.vertices))?;
    water.set("const LENGTH = ", format!("{};", scene.grid.length))?;
    water.set("const PLACEMENT = ", format!("[{}];", numbers(&before.to_cols_array())))?;
    water.set("const MODEL = ", format!("[{}];", numbers(&model.to_cols_array())))?;
    water.set("const ATTRIBUTES = ", object(&attributes))?;
    water.set("const UNIFORMS = ", object(&uniform_values(&uniforms)))?;
    water.set("const IMAGES = ", format!("{{\n{images}}};"))?;
    water.set("const vertexShader = ", shader_string(&sources.vertex))?;
    water.set("const fragmentShader = ", shader_string(&sources.fragment))?;
    Ok(water.text())
}
