//! Translates other versions of GLSL to 330. Only declarations and built-in names change, never the arithmetic.
//!
//! To support another convention, add a row to one of the tables.

use super::initialiser_lists::with_constructors;
use crate::shader::declarations::{Declarations, Storage, declared_by, statements};
use crate::shader::join::instrument::is_basic_type;
use crate::shader::preprocess::text::Text;
use crate::shader::preprocess::tokens::{Token, closing, unused_prefix};
use crate::shader::stage::Stage::{self, Fragment, Vertex};

/// Each row has a word of older GLSL or of WebGL, the stage that it applies to (None for both), and its name in 330.
const RENAMED: [(&str, Option<Stage>, &str); 17] = [
    ("attribute", None, "in"),
    ("varying", Some(Vertex), "out"),
    ("varying", Some(Fragment), "in"),
    ("texture1D", None, "texture"),
    ("texture2D", None, "texture"),
    ("texture3D", None, "texture"),
    ("textureCube", None, "texture"),
    ("texture2DLod", None, "textureLod"),
    ("texture2DLodEXT", None, "textureLod"),
    ("textureCubeLod", None, "textureLod"),
    ("textureCubeLodEXT", None, "textureLod"),
    ("texture2DProj", None, "textureProj"),
    ("texture2DGradEXT", None, "textureGrad"),
    ("gl_FragDepthEXT", None, "gl_FragDepth"),
    ("gl_VertexIndex", None, "gl_VertexID"),
    ("gl_InstanceIndex", None, "gl_InstanceID"),
    ("gl_Color", Some(Fragment), "legacy_FrontColor"),
];

/// Each row has a built-in that 330 has removed, and a declaration to replace it. Its `gl_` becomes `legacy_`.
const LEGACY: &[(&str, Option<Stage>, &str)] = &[
    ("gl_Vertex", None, "in vec4 legacy_Vertex;"),
    ("gl_Normal", None, "in vec3 legacy_Normal;"),
    ("gl_MultiTexCoord0", None, "in vec4 legacy_MultiTexCoord0;"),
    ("gl_MultiTexCoord1", None, "in vec4 legacy_MultiTexCoord1;"),
    ("gl_Color", Some(Vertex), "in vec4 legacy_Color;"),
    ("gl_ModelViewMatrix", None, "uniform mat4 legacy_ModelViewMatrix;"),
    ("gl_ProjectionMatrix", None, "uniform mat4 legacy_ProjectionMatrix;"),
    ("gl_ModelViewProjectionMatrix", None, "uniform mat4 legacy_ModelViewProjectionMatrix;"),
    ("gl_NormalMatrix", None, "uniform mat3 legacy_NormalMatrix;"),
    ("gl_ModelViewMatrixInverse", None, "uniform mat4 legacy_ModelViewMatrixInverse;"),
    ("gl_TextureMatrix", None, "const mat4 legacy_TextureMatrix[2] = mat4[2](mat4(1.0), mat4(1.0));"),
    ("gl_TexCoord", Some(Vertex), "out vec4 legacy_TexCoord[4];"),
    ("gl_TexCoord", Some(Fragment), "in vec4 legacy_TexCoord[4];"),
    ("gl_FrontColor", None, "out vec4 legacy_FrontColor;"),
    ("gl_Color", Some(Fragment), "in vec4 legacy_FrontColor;"),
    ("gl_BackColor", None, "vec4 legacy_BackColor;"),
    ("gl_ClipVertex", None, "vec4 legacy_ClipVertex;"),
    ("gl_FogFragCoord", Some(Vertex), "out float legacy_FogFragCoord;"),
    ("gl_FogFragCoord", Some(Fragment), "in float legacy_FogFragCoord;"),
    ("gl_FragColor", Some(Fragment), "out vec4 legacy_FragColor;"),
    ("gl_FragData", Some(Fragment), "out vec4 legacy_FragData[1];"),
    (
        "gl_LightSource",
        None,
        "struct legacy_Light { vec4 ambient, diffuse, specular, position, halfVector; vec3 spotDirection;
        float spotExponent, spotCutoff, spotCosCutoff, constantAttenuation, linearAttenuation, quadraticAttenuation; };
        uniform legacy_Light legacy_LightSource[LIGHTS];",
    ),
    ("gl_LightModel", None, "struct legacy_Lighting { vec4 ambient; }; uniform legacy_Lighting legacy_LightModel;"),
    (
        "gl_Fog",
        None,
        "struct legacy_FogSettings { vec4 color; float density, start, end, scale; };
        uniform legacy_FogSettings legacy_Fog = legacy_FogSettings(vec4(0.6, 0.75, 0.9, 1.0), 0.002, 0.0, 500.0, 0.002);",
    ),
    (
        "gl_FrontMaterial",
        None,
        "struct legacy_Material { vec4 emission, ambient, diffuse, specular; float shininess; };
        uniform legacy_Material legacy_FrontMaterial;",
    ),
];

/// What three.js declares in front of a shader.
const THREE_JS: [(&str, Option<Stage>, &str); 11] = [
    ("position", Some(Vertex), "in vec3 position;"),
    ("normal", Some(Vertex), "in vec3 normal;"),
    ("uv", Some(Vertex), "in vec2 uv;"),
    ("modelMatrix", None, "uniform mat4 modelMatrix;"),
    ("viewMatrix", None, "uniform mat4 viewMatrix;"),
    ("modelViewMatrix", None, "uniform mat4 modelViewMatrix;"),
    ("projectionMatrix", None, "uniform mat4 projectionMatrix;"),
    ("normalMatrix", None, "uniform mat3 normalMatrix;"),
    ("cameraPosition", None, "uniform vec3 cameraPosition;"),
    ("instanceMatrix", None, "const mat4 instanceMatrix = mat4(1.0);"),
    ("isOrthographic", None, "const bool isOrthographic = false;"),
];

/// The constants and functions of three.js's <common> file that wave shaders use.
const THREE_JS_COMMON: [(&str, &str); 8] = [
    ("PI", "const float PI = 3.14159265;"),
    ("PI2", "const float PI2 = 6.28318531;"),
    ("PI_HALF", "const float PI_HALF = 1.57079633;"),
    ("RECIPROCAL_PI", "const float RECIPROCAL_PI = 0.31830989;"),
    ("RECIPROCAL_PI2", "const float RECIPROCAL_PI2 = 0.15915494;"),
    ("EPSILON", "const float EPSILON = 1e-6;"),
    ("pow2", "float pow2(float x) { return x * x; }"),
    (
        "saturate",
        "float saturate(float x) { return clamp(x, 0.0, 1.0); } vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }",
    ),
];

/// The include files of three.js that a vertex shader needs, and the code that replaces each one.
pub const THREE_JS_FILES: [(&str, &str); 4] = [
    ("common", ""),
    ("beginnormal_vertex", "vec3 objectNormal = normal;"),
    ("begin_vertex", "vec3 transformed = position;"),
    (
        "project_vertex",
        "vec4 mvPosition = modelViewMatrix * vec4(transformed, 1.0); gl_Position = projectionMatrix * mvPosition;",
    ),
];

/// Extensions whose features are part of 330, or are translated below. A desktop driver may not know their names.
const NEEDLESS_EXTENSIONS: [&str; 8] = [
    "GL_GOOGLE_include_directive",
    "GL_GOOGLE_cpp_style_line_directive",
    "GL_ARB_shading_language_include",
    "GL_OES_standard_derivatives",
    "GL_EXT_shader_texture_lod",
    "GL_EXT_frag_depth",
    "GL_ARB_separate_shader_objects",
    "GL_ARB_shading_language_420pack",
];

/// Older GLSL lets a shader declare these names. In 330 they are keywords or built-in functions.
const RESERVED_IN_330: [&str; 14] = [
    "texture",
    "smooth",
    "flat",
    "layout",
    "centroid",
    "filter",
    "active",
    "common",
    "inverse",
    "transpose",
    "determinant",
    "round",
    "tanh",
    "trunc",
];

/// A word of GLSL 400 to 460, and the feature that it belongs to.
pub const NEWER_FEATURES: [(&str, &str); 15] = [
    ("dvec2", "double precision"),
    ("dvec3", "double precision"),
    ("dvec4", "double precision"),
    ("dmat4", "double precision"),
    ("buffer", "a shader storage buffer"),
    ("image2D", "image load and store"),
    ("imageLoad", "image load and store"),
    ("subroutine", "a subroutine"),
    ("textureGather", "textureGather"),
    ("textureQueryLod", "textureQueryLod"),
    ("fma", "fma"),
    ("bitfieldExtract", "a bit field function"),
    ("unpackHalf2x16", "a packing function"),
    ("gl_DrawID", "a draw parameter"),
    ("precise", "`precise`"),
];

/// Each row has a word that no vertex shader can use, and the stage that it belongs to.
pub const OTHER_STAGES: [(&str, &str); 7] = [
    ("EmitVertex", "geometry"),
    ("gl_TessCoord", "tessellation"),
    ("gl_TessLevelOuter", "tessellation"),
    ("gl_GlobalInvocationID", "compute"),
    ("gl_FragColor", "fragment"),
    ("gl_FragCoord", "fragment"),
    ("discard", "fragment"),
];

pub struct Translated {
    pub code: Text,
    /// The shader gets its inputs from three.js or from the built-ins of old GLSL.
    pub has_implicit_inputs: bool,
    pub is_three_js: bool,
}

/// `code` has been preprocessed. `is_330` says that its file has `#version 330`.
pub fn to_330(code: &Text, stage: Stage, is_330: bool) -> Translated {
    let mut code = with_plain_declarations(&without_sampler_precision(code), stage);
    code = without_noise_functions(&code);
    if !is_330 || code.mentions("GL_ARB_shading_language_420pack") {
        code = with_constructors(&code);
    }
    code.lines.retain(|line| !NEEDLESS_EXTENSIONS.iter().any(|extension| line.mentions(extension)));
    if !is_330 {
        code = without_reserved_names(&code);
    }
    let declared = Declarations::of(&code).names();
    let applies = |only: Option<Stage>| only.is_none_or(|only| only == stage);

    let mut front = Text::default();
    let mut names = code.names();
    if names.contains("ftransform") {
        names.extend(["gl_Vertex", "gl_ModelViewProjectionMatrix"].map(String::from));
    }
    let needed = |(name, only, _): &&(&str, Option<Stage>, &str)| {
        applies(*only) && names.contains(*name) && !declared.contains(*name)
    };
    let legacy = Vec::from_iter(LEGACY.iter().filter(needed));
    // Any file may have local variables with these names. Only a three.js file uses one that it never declares.
    let three_js = Vec::from_iter(THREE_JS.iter().filter(needed));
    let is_three_js = !is_330 && three_js.iter().any(|(name, ..)| !is_declared_anywhere(&code, name));
    // Each light adds a dozen sliders, so only one is declared unless the shader reads more.
    let is_later_light = |[name, _, index]: &[Token; 3]| name.text == "gl_LightSource" && index.text != "0";
    let has_more_lights = code.tokens().array_windows().any(is_later_light);
    for (.., declaration) in legacy.iter().chain(three_js.iter().filter(|_| is_three_js)) {
        front.push(declaration.replace("LIGHTS", if has_more_lights { "8" } else { "1" }));
    }
    for (name, declaration) in THREE_JS_COMMON.iter().filter(|_| is_three_js) {
        if names.contains(*name) && !declared.contains(*name) {
            front.push(declaration);
        }
    }
    let has_implicit_inputs = !front.lines.is_empty();
    if names.contains("ftransform") {
        front.push("vec4 legacy_ftransform() { return legacy_ModelViewProjectionMatrix * legacy_Vertex; }");
    }
    front.append(&code.renaming(|name| {
        if let Some((.., word)) = RENAMED.iter().find(|(old, only, _)| *old == name && applies(*only)) {
            return (!declared.contains(name)).then(|| word.to_string());
        }
        let is_legacy = name == "ftransform" || legacy.iter().any(|(old, ..)| *old == name);
        is_legacy.then(|| format!("legacy_{}", name.trim_start_matches("gl_")))
    }));
    Translated { code: front, has_implicit_inputs, is_three_js }
}

/// Whether the code declares a variable or a function of this name anywhere.
fn is_declared_anywhere(code: &Text, name: &str) -> bool {
    let is_type = |word: &str| is_basic_type(word) || word.starts_with("sampler");
    code.tokens().array_windows().any(|[before, token]| token.text == name && is_type(before.text))
}

fn without_reserved_names(code: &Text) -> Text {
    let taken = Vec::from_iter(RESERVED_IN_330.into_iter().filter(|name| is_declared_anywhere(code, name)));
    code.renaming(|name| taken.contains(&name).then(|| format!("{name}_")))
}

/// Renames the user's `noise1` to `noise4`. GLSL 330 has these functions, and a strict driver forbids redefining them.
fn without_noise_functions(code: &Text) -> Text {
    let declarations = Declarations::of(code);
    let mut taken = Vec::from_iter(declarations.with(Storage::Function).map(|function| function.name.as_str()));
    taken.retain(|name| ["noise1", "noise2", "noise3", "noise4"].contains(name));
    let prefix = unused_prefix("user", &code.names());
    code.renaming(|name| taken.contains(&name).then(|| format!("{prefix}{name}")))
}

/// Removes the precision qualifiers of samplers. In 330, only number types can have one.
fn without_sampler_precision(code: &Text) -> Text {
    let tokens = code.tokens();
    let mut replacements = Vec::new();
    for (index, [qualifier, type_name]) in tokens.array_windows().enumerate() {
        if ["highp", "mediump", "lowp"].contains(&qualifier.text) && type_name.text.contains("sampler") {
            let statement = tokens.get(index.saturating_sub(1)..index + 3).filter(|found| found[0].text == "precision");
            replacements.extend(removed(statement.unwrap_or(&[*qualifier])));
        }
    }
    code.replacing(replacements)
}

/// Removes each `layout` that 330 does not allow, and turns each uniform block into ordinary uniforms.
fn with_plain_declarations(code: &Text, stage: Stage) -> Text {
    let tokens = code.tokens();
    let mut replacements = Vec::new();
    for statement in statements(&tokens) {
        let Some(declared) = declared_by(statement, true).pop() else { continue };
        let keeps_layout = declared.storage == if stage == Vertex { Storage::In } else { Storage::Out };
        if statement[0].text == "layout" && !keeps_layout && !declared.name.starts_with("gl_") {
            replacements.extend(removed(&statement[..=closing(statement, 1)]));
        }
        let Some(block) = declared.block.filter(|_| declared.storage == Storage::Uniform) else { continue };
        let position_of = |word| statement.iter().position(|token| token.text == word).unwrap_or(0);
        let keyword = position_of("uniform");
        let open = position_of("{");
        let close = closing(statement, open);
        if block.instance.is_some() {
            replacements.push((statement[keyword], "struct".to_owned()));
            replacements.push((statement[close], format!("}}; uniform {}", declared.name)));
            continue;
        }
        replacements.extend(removed(&statement[keyword..=open]));
        for member in statements(&statement[open + 1..close]) {
            replacements.extend(member.first().map(|first| (*first, format!("uniform {}", first.text))));
        }
        // A `;` alone is not legal here, so a harmless statement goes before the block's `;`.
        replacements.push((statement[close], "precision highp float".to_owned()));
    }
    code.replacing(replacements)
}

fn removed<'a>(tokens: &[Token<'a>]) -> Vec<(Token<'a>, String)> {
    tokens.iter().map(|token| (*token, String::new())).collect()
}
