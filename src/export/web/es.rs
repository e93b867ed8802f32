//! The text of a page's shaders, and whether WebGL 2 will take it.

use std::path::Path;

use anyhow::Result;

use crate::export::shader_text::{ShaderTexts, page_shader_texts, shader_texts};
use crate::export::uniforms::{Values, own_numbers, plain_frame};
use crate::model::scene::Scene;
use crate::render::pass::Frame;
use crate::render::{Renderer, gl};
use crate::shader::{Library, explain, to_es};
use crate::support::files::tell;

/// The vertex and the fragment shader as GLSL 330, each with its file's name. The player turns them into GLSL ES.
pub fn page_texts(frame: &Frame, library: &Library) -> Result<[(String, String); 2]> {
    Ok(named_texts(frame, page_shader_texts(frame, library)?))
}

fn named_texts(frame: &Frame, mut texts: ShaderTexts) -> [(String, String); 2] {
    // The player gives no shader the inverse of the camera.
    if let Some(name) = texts.clip_to_world {
        let vertex = &mut texts.files[0].1;
        let camera = if frame.shaders.vertex.uniform_names().any(|name| name == "viewProjection") {
            ""
        } else {
            "uniform mat4 viewProjection;"
        };
        *vertex = vertex.replace(&format!("uniform mat4 {name};"), camera).replace(&name, "inverse(viewProjection)");
    }
    let file_name = |shown: &str| Path::new(shown).file_name().unwrap_or_default().to_string_lossy().into_owned();
    texts.files.map(|(shown, text)| (file_name(&shown), text))
}

/// Only a driver that also compiles GLSL ES can tell.
pub fn warn_if_not_webgl(renderer: &Renderer, [vertex, fragment]: &[(String, String); 2]) {
    if !renderer.library().extensions.contains("GL_ARB_ES3_compatibility") {
        return;
    }
    type Compile = fn(&gl::Gl, &str) -> Result<(), String>;
    let stages: [(_, Compile); 2] = [(vertex, gl::compile_vertex_shader), (fragment, gl::compile_fragment_shader)];
    for ((name, text), compile) in stages {
        let es = to_es(name, text);
        if let Err(log) = compile(renderer.gl(), &es.source()) {
            tell(format_args!(
                "warning: {name} will not run in WebGL 2, which is stricter. For example, it never turns an int into a \
                 float, so write 2.0 for 2, and float(i) for i.\n{}",
                explain(&es, &log)
            ));
        }
    }
}

/// A scene's shaders for any WebGL 2 program.
pub struct EsSources {
    pub vertex: String,
    pub fragment: String,
    /// The shaders' own uniforms, with the scene's value or else the initialiser's.
    pub uniforms: Values,
}

pub fn es_sources(renderer: &mut Renderer, scene: &Scene) -> Result<EsSources> {
    let frame = plain_frame(renderer, scene)?;
    let files = named_texts(&frame, shader_texts(&frame, renderer.library())?);
    warn_if_not_webgl(renderer, &files);
    let uniforms = own_numbers(scene, &renderer.measure().controls(scene)?);
    let [vertex, fragment] = files.map(|(name, text)| to_es(&name, &text).commented());
    Ok(EsSources { vertex, fragment, uniforms })
}
