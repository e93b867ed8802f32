//! The scene for a vertex shader that is opened by its path.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::embedded::{embedded_shaders, has_function, has_main, sets_position};
use super::{Scene, Setting};
use crate::support::files::{MAX_TEXT_MEBIBYTES, decode, folder_of};

const FRAGMENT_ENDINGS: [&str; 3] = ["frag", "fs", "fsh"];
pub const GLTF_ENDINGS: [&str; 2] = ["glb", "gltf"];
pub const GLTF_ADVICE: &str = "This is a glTF file. Export it as OBJ, and name that file with `mesh.file`";
/// A language that the program cannot run, and words that only it has.
const OTHER_LANGUAGES: [(&str, &[&str]); 6] = [
    ("a Unity shader", &["CGPROGRAM", "HLSLPROGRAM", "SubShader"]),
    ("a Godot shader", &["shader_type"]),
    ("a WGSL shader", &["@vertex", "@fragment", "<f32>"]),
    ("a Metal shader", &["metal_stdlib"]),
    ("an HLSL shader", &["SV_POSITION", "SV_Position", "cbuffer", "float4"]),
    ("a Shadertoy shader, which only colours pixels", &["mainImage"]),
];
/// A word in a vertex shader's file name, and what its fragment shader's name has there.
const STAGE_WORDS: [(&str, &[&str]); 7] = [
    ("vertex", &["fragment", "frag"]),
    ("Vertex", &["Fragment", "Frag"]),
    ("vert", &["frag", "fragment"]),
    ("Vert", &["Frag", "Fragment"]),
    ("vs", &["fs"]),
    ("VS", &["FS"]),
    ("vp", &["fp"]),
];

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)))
}

/// A scene that has another ending than .toml is still TOML, which no shader is.
pub(super) fn is_shader(path: &Path) -> bool {
    let is_toml =
        |text: String| !sets_position(&text) && text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty());
    path.is_file() && !has_ending(path, &["toml"]) && !text_of(path).is_ok_and(is_toml)
}

/// The shader's reader will warn of characters that cannot be read.
fn text_of(path: &Path) -> Result<String> {
    Ok(decode(path, MAX_TEXT_MEBIBYTES)?.0)
}

pub fn is_fragment_shader(path: &Path) -> bool {
    let text = text_of(path).unwrap_or_default();
    let has_fragment_words = ["gl_FragColor", "gl_FragCoord", "out vec4"].iter().any(|word| text.contains(word));
    let is_like_one = has_ending(path, &FRAGMENT_ENDINGS) || (has_main(&text) && has_fragment_words);
    is_like_one && !sets_position(&text) && !has_ending(path, &["toml", "vert"])
}

/// Refuses a file that cannot be a GLSL vertex shader. The compiler judges the rest.
fn check_language(path: &Path, text: &str) -> Result<()> {
    ensure!(!has_ending(path, &GLTF_ENDINGS), GLTF_ADVICE);
    ensure!(
        !has_ending(path, &["js", "jsx", "ts", "tsx", "html"]),
        "no string or script tag in this file has a `main` that sets gl_Position, so open the file that holds the GLSL \
         vertex shader"
    );
    if sets_position(text) || has_function(text, "displace") && text.contains("Surface") {
        return Ok(());
    }
    let other = OTHER_LANGUAGES.iter().find(|(_, words)| words.iter().any(|word| text.contains(word)));
    if let Some((language, _)) = other {
        bail!(
            "this is {language}, and the program runs only GLSL vertex shaders, so copy its wave formula into the \
             flat.vert that `gems-water init DIR` writes"
        );
    }
    ensure!(!is_fragment_shader(path), "this is a fragment shader. Open the vertex shader that goes with it");
    ensure!(
        has_main(text) || text.contains("#include") || has_ending(path, &["vert", "vs", "vsh", "glsl"]),
        "this is not a GLSL vertex shader, since it has no `main`. If it is a scene, end its name in .toml"
    );
    Ok(())
}

/// The tutorial's scene, with this vertex shader and the fragment shader beside it.
pub(super) fn scene_for(path: &Path, settings: &[Setting]) -> Result<Scene> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let text = text_of(path)?;
    let shaders = embedded_shaders(&text);
    let mut table = toml::Table::new();
    let mut file_warnings = Vec::new();
    // A wave takes more code than a sky or a quad.
    let longest = (1..).zip(&shaders).max_by_key(|(_, shader)| shader.vertex.trim().len());
    let in_same_file = if let Some((longest, _)) = longest {
        let given = Scene::parse("", settings).ok().and_then(|scene| scene.shader_number);
        if shaders.len() > 1 && given.is_none() {
            let places =
                (1..).zip(&shaders).map(|(number, shader)| format!("{number} at line {}", shader.first_line()));
            let places = Vec::from_iter(places).join(", ");
            file_warnings.push(format!(
                "{name} has several vertex shaders: {places}. The longest is used (shader_number={longest})"
            ));
            table.insert("shader_number".to_owned(), longest.into());
        }
        let chosen = (1..).zip(&shaders).find(|(number, _)| *number == given.unwrap_or(longest));
        chosen.and_then(|(_, shader)| shader.fragment.as_ref()).map(|_| name.clone())
    } else {
        check_language(path, &text)?;
        None
    };
    let fragment = in_same_file.or_else(|| fragment_beside(path, &name));
    table.insert("infer".to_owned(), true.into());
    // `--mode` shows a shipped vertex shader, which this fragment shader may not fit.
    if let Some(fragment) = fragment.filter(|_| !settings.iter().any(|setting| setting.sets("mode"))) {
        table.insert("fragment".to_owned(), fragment.into());
    }
    table.insert("shader".to_owned(), name.into());
    Ok(Scene { folder: Some(folder_of(path).to_owned()), file_warnings, ..Scene::parse(&table.to_string(), settings)? })
}

fn fragment_beside(path: &Path, name: &str) -> Option<String> {
    let mut names = vec![name.to_owned()];
    for (word, replacements) in STAGE_WORDS {
        if let Some((before, after)) = name.rsplit_once(word) {
            names.extend(replacements.iter().map(|replacement| format!("{before}{replacement}{after}")));
        }
        // The word may be in the stem as well as in the ending.
        names.extend(replacements.iter().map(|replacement| name.replace(word, replacement)));
    }
    let stem_of = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
    let mut candidates = Vec::new();
    for other in &names {
        candidates.extend(FRAGMENT_ENDINGS.map(|ending| format!("{}.{ending}", stem_of(other))));
    }
    candidates.extend(names.into_iter().filter(|other| other != name));
    // With any other ending, the text must show that it is a fragment shader.
    for entry in folder_of(path).read_dir().into_iter().flatten().flatten() {
        let other = entry.file_name().to_string_lossy().into_owned();
        if stem_of(&other) == stem_of(name) && entry.path().is_file() && is_fragment_shader(&entry.path()) {
            candidates.push(other);
        }
    }
    candidates.into_iter().find(|candidate| candidate != name && folder_of(path).join(candidate).is_file())
}
