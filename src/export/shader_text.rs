//! The text of an exported shader. It needs no other file, and any OpenGL 3.3 driver takes it.

use anyhow::{Context, Result, ensure};

use crate::render::pass::{Frame, ShaderPair};
use crate::shader::{Define, ExtraVaryings, Kind, Library, Location, Shader, Stage, Text};

pub struct ShaderTexts {
    /// The vertex and the fragment shader, each with the name that it was shown under.
    pub files: [(String, String); 2],
    /// A `mat4` uniform that the vertex shader has gained, for the inverse of `projection * view`.
    pub clip_to_world: Option<String>,
}

/// diffuse.frag, for a vertex shader that has no normal.
const FACETED: &str = "examples/faceted.frag";

/// The laboratory measures this shader's normal, which the port cannot do.
pub fn needs_triangle_normals(frame: &Frame) -> bool {
    let ShaderPair { vertex, fragment } = &frame.shaders;
    vertex.kind == Kind::Foreign
        && vertex.normal.is_none()
        && fragment.as_ref().is_some_and(|shader| shader.is_shipped())
}

pub fn shader_texts(frame: &Frame, library: &Library) -> Result<ShaderTexts> {
    texts_with(frame, library, false)
}

/// A page's player gives a fragment shader `vRest`, `vCompression` and `vDepth`, so the vertex shader stays as it is.
pub fn page_shader_texts(frame: &Frame, library: &Library) -> Result<ShaderTexts> {
    texts_with(frame, library, true)
}

fn texts_with(frame: &Frame, library: &Library, is_for_page: bool) -> Result<ShaderTexts> {
    let vertex = frame.shaders.vertex.clone();
    let mut fragment = frame.shaders.fragment.clone().context("the scene has no fragment shader")?;
    if needs_triangle_normals(frame) {
        let mut faceted = Shader::read(library, &Location::Library(FACETED.to_owned()), Stage::Fragment)?;
        // Like diffuse.frag, it must get its position in world space.
        faceted.kind = Kind::Shipped;
        fragment = faceted.into();
    }
    let fragment = &fragment;
    let clashes = Vec::from_iter(vertex.inputs().filter(|(input, uniform)| input != uniform).map(|(input, _)| input));
    ensure!(clashes.is_empty(), "{} takes names that the port needs: rename {}", vertex.shown, clashes.join(", "));

    let defines = frame.features.defines(Some(&vertex));
    let mut extra = ExtraVaryings::between(&vertex, fragment)?;
    if is_for_page && vertex.is_in_programs_form() && !extra.from_pass.is_empty() {
        extra = ExtraVaryings::default();
    }
    let vertex_text = match portable_file(&vertex).filter(|_| extra.is_empty()) {
        Some(text) => text,
        None => extra.extend(&vertex, &whole_text(&vertex, &defines)?).finished(&[]).commented(),
    };
    let fragment_text = match portable_file(fragment) {
        Some(text) => text,
        None => whole_text(fragment, &defines)?.finished(&[]).commented(),
    };
    Ok(ShaderTexts {
        clip_to_world: extra.clip_to_world(&vertex),
        files: [(vertex.shown.clone(), vertex_text), (fragment.shown.clone(), fragment_text)],
    })
}

/// The user's file, if it can be copied as it is.
fn portable_file(shader: &Shader) -> Option<String> {
    let file = &shader.file_text;
    let has_version = file.starts_with("#version 330") && shader.text.other_version.is_none();
    let is_whole =
        shader.text.lines.iter().all(|line| line.origin.as_ref().is_some_and(|origin| *origin.file == shader.shown));
    let has_plain_characters =
        file.chars().all(|character| matches!(character, ' '..='~' | '\t' | '\r' | '\n') && character != '\\');
    (has_version && shader.kind < Kind::Adapted && is_whole && has_plain_characters).then(|| file.clone())
}

/// With its includes. The user's macros stay, unless they could meet a helper file's, guard an `#extension` or test
/// for another version.
fn whole_text(shader: &Shader, defines: &[Define]) -> Result<Text> {
    let has_helpers = shader.text.lines.iter().any(|line| line.is_from_helper());
    if has_helpers || shader.kind >= Kind::Adapted || !shader.text.has_version_330 || shader.text.mentions("extension")
    {
        shader.expanded(defines, None)
    } else {
        Ok(shader.text.clone())
    }
}
