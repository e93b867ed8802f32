//! The lines of running code that a lesson's card quotes.

use anyhow::Result;

use crate::compat::lesson_quotes;
use crate::glsl::{Library, Place, built_in_files};
use crate::scene::{Lesson, Scene};

/// Where the CPU does a lesson's work.
const RUST: [(&str, &str); 5] = [
    ("src/tutorial/plane.rs", include_str!("../tutorial/plane.rs")),
    ("src/waves/wave.rs", include_str!("../waves/wave.rs")),
    ("src/waves/probe.rs", include_str!("../waves/probe.rs")),
    ("src/waves/wind.rs", include_str!("../waves/wind.rs")),
    ("src/sea/floating.rs", include_str!("../sea/floating.rs")),
];

#[derive(Clone)]
pub struct Excerpt {
    pub file: String,
    /// Each with its line number.
    pub lines: Vec<(usize, String)>,
    /// The strings of the lesson's `lines` that the file does not have.
    pub missing: Vec<String>,
}

pub fn excerpt(lesson: &Lesson, scene: &Scene, library: &Library) -> Result<Excerpt> {
    let asked = lesson.shader.clone().or(scene.shader.clone()).unwrap_or_else(|| scene.mode.file());
    let file = lesson_quotes::file_now(&asked, &lesson.lines).to_owned();
    // The answer quotes the shipped file, and not the student's own.
    let is_answer = lesson.reveal && !lesson.answer_lines.is_empty() && built_in_files().contains_key(&file);
    let library = if is_answer { &Library::default() } else { library };
    let text = text_of(&file, scene, library)?;
    let code = Vec::from_iter((1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.starts_with("//")));

    let (mut parts, mut missing) = (Vec::new(), Vec::new());
    let is_in_file = |part: &&str| code.iter().any(|(_, line)| line.contains(part));
    for part in lesson.lines.iter().chain(lesson.answer_lines.iter().filter(|_| lesson.reveal)) {
        let mut spellings = vec![part.as_str()];
        if !is_in_file(&part.as_str()) {
            spellings = Vec::from_iter(lesson_quotes::other_spellings(&asked, part));
        }
        // A folder from the first release has that release's lines, perhaps for those that were just found.
        for spelling in spellings.clone().into_iter().filter(|spelling| !is_in_file(spelling)) {
            spellings.extend(lesson_quotes::other_spellings(&file, spelling));
        }
        if !spellings.iter().any(is_in_file) {
            missing.push(part.clone());
        }
        parts.extend(spellings);
    }
    let quoted = code.into_iter().filter(|(_, line)| parts.iter().any(|part| line.contains(part)));
    Ok(Excerpt {
        file: library.shown_name(&file),
        missing,
        lines: quoted.map(|(number, line)| (number, line.to_owned())).collect(),
    })
}

/// One for each string of the lesson's `lines` and `answer_lines` that matches nothing.
pub fn quote_warnings(scene: &Scene, library: &Library) -> Vec<String> {
    // A built-in lesson may quote a line that the student has not written yet, or one of another mode.
    let Some(lesson) = scene.lesson.as_ref().filter(|_| scene.folder.is_some()) else {
        return Vec::new();
    };
    match excerpt(&Lesson { reveal: true, ..lesson.clone() }, scene, library) {
        Ok(Excerpt { file, missing, .. }) => {
            missing.iter().map(|part| format!("the lesson quotes {part:?}, but no line of {file} has that")).collect()
        }
        Err(error) => vec![format!("the lesson's code cannot be quoted: {error:#}")],
    }
}

fn text_of(file: &str, scene: &Scene, library: &Library) -> Result<String> {
    if let Some((_, text)) = RUST.iter().find(|(name, _)| *name == file) {
        return Ok(text.to_string());
    }
    let in_library = library.open(&Place::Library(file.to_owned()));
    Ok(in_library.or_else(|_| library.open(&library.locate(file, "vert", scene.folder.as_deref())?))?.text)
}

impl Excerpt {
    pub fn heading(&self) -> String {
        let missing = if self.lines.is_empty() { " no longer has the lines that this lesson quotes" } else { "" };
        format!("{}{missing}", self.file)
    }
}
