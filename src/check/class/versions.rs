//! Which of a student's files may be the answer for a wanted file, whatever the student has called them.

use std::path::PathBuf;

use crate::shader::{built_in_files, fingerprint};
use crate::support::files::text_of;

/// One file that may be the answer.
#[derive(Clone)]
pub struct Version {
    /// The file's path in the student's work.
    pub path: Vec<String>,
    /// The folder that holds the copies of this file and of the files beside it.
    pub folder: PathBuf,
    pub text: String,
    /// The file's name contains the wanted name. Any other shader counts only if it earns marks.
    pub is_named: bool,
}

fn has_vertex_ending(name: &str) -> bool {
    let name = name.to_lowercase();
    [".vert", ".vs", ".vsh", ".vertex", ".vshader"].iter().any(|ending| name.trim_end_matches(".txt").ends_with(ending))
}

fn has_fragment_ending(name: &str) -> bool {
    let name = name.to_lowercase();
    [".frag", ".fs", ".fsh", ".fragment", ".fshader"]
        .iter()
        .any(|ending| name.trim_end_matches(".txt").ends_with(ending))
}

pub fn has_shader_ending(name: &str) -> bool {
    has_vertex_ending(name) || has_fragment_ending(name)
}

/// Whether the name may be that of a shader, or of a file that one includes. Other files are not copied.
pub fn may_be_shader(name: &str, wanted: &[String]) -> bool {
    let has_ending = |endings: &[&str]| endings.iter().any(|ending| name.to_lowercase().ends_with(ending));
    has_shader_ending(name)
        || has_ending(&[".glsl", ".glslinc", ".shader", ".inc", ".h", ".txt"])
        || (named_for(name, wanted).is_some() && !has_ending(&[".png", ".jpg", ".gif", ".mp4", ".pdf", ".exe", ".spv"]))
}

/// The program's own shaders with this file name, such as `init` writes.
pub fn built_in_named(name: &str) -> Vec<&'static [u8]> {
    let mut files = built_in_files();
    files.retain(|path, _| path.rsplit('/').next() == Some(name));
    files.into_values().collect()
}

/// The wanted file that this name refers to. `My Exp_Sine (1).vert.txt` refers to `exp-sine.vert`, not `sine.vert`.
pub fn named_for<'a>(name: &str, wanted: &'a [String]) -> Option<&'a String> {
    let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let fits = |wanted: &&String| match wanted.strip_suffix(".frag") {
        Some(stem) => !has_vertex_ending(name) && letters(name).contains(&letters(stem)),
        None => !has_fragment_ending(name) && letters(name).contains(&letters(wanted.trim_end_matches(".vert"))),
    };
    let fitting = wanted.iter().filter(fits);
    fitting.max_by_key(|wanted| (*wanted == name, wanted.len()))
}

/// Whether the file at this path could earn marks. The program's helpers, such as `sea/water.vert`, cannot.
pub fn is_answer(path: &[String], text: &str, wanted: &[String]) -> bool {
    let Some(name) = path.last() else { return false };
    let is_helper = path.last_chunk::<2>().is_some_and(|end| built_in_files().contains_key(&end.join("/")));
    wanted.iter().any(|file| file == name || (!is_helper && may_be_answer_for(file, name, text, wanted)))
}

/// Those of a student's shaders that may be the answer for `file`. The likeliest comes first.
pub fn versions_of(file: &String, wanted: &[String], shaders: &[Version]) -> Vec<Version> {
    let mut found = Vec::new();
    for shader in shaders {
        let name = &shader.path[shader.path.len() - 1];
        if is_answer(&shader.path, &shader.text, wanted) && may_be_answer_for(file, name, &shader.text, wanted) {
            found.push(Version { is_named: named_for(name, wanted).is_some(), ..shader.clone() });
        }
    }
    found.sort_by_key(|version| (!version.is_named, version.path.last() != Some(file), version.path.len()));
    let mut versions: Vec<Version> = Vec::new();
    for version in found {
        // In another folder, the same text may include other files.
        let is_same = |other: &Version| {
            other.text == version.text && (other.folder == version.folder || !version.text.contains("include"))
        };
        if !versions.iter().any(is_same) {
            versions.push(version);
        }
    }
    versions
}

/// Whether a file with this name and text may be the answer for `file`.
fn may_be_answer_for(file: &String, name: &str, text: &str, wanted: &[String]) -> bool {
    let is_for_another_task = named_for(name, wanted).is_some_and(|meant| meant != file);
    let is_built_in_file = built_in_named(name).iter().any(|bytes| fingerprint(&text_of(bytes).0) == fingerprint(text));
    if name != file && (is_for_another_task || is_built_in_file) {
        return false;
    }
    let is_vertex_shader = has_vertex_ending(name) || text.contains("gl_Position");
    let is_fragment_shader = has_fragment_ending(name) || (!is_vertex_shader && text.contains("out vec4"));
    if has_fragment_ending(file) { is_fragment_shader } else { is_vertex_shader }
}
