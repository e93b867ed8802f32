//! Reads each name in the path of a file: could it be the name of a student?

use std::collections::{BTreeMap, BTreeSet};

use super::archive::is_zip;
use super::names::{Site, Upload, name_before_renaming, upload_named};
use super::unpacking::{Content, Found};
use super::versions::built_in_named;

/// These words name a version or a part of someone's work, and never the student.
const COMMON_WORDS: [&str; 33] = [
    "all",
    "assignment",
    "attempt",
    "backup",
    "build",
    "code",
    "copy",
    "draft",
    "ex",
    "examples",
    "exercise",
    "exercises",
    "final",
    "fixed",
    "glsl",
    "homework",
    "hw",
    "lib",
    "my",
    "new",
    "old",
    "part",
    "report",
    "shader",
    "shaders",
    "solution",
    "src",
    "starter",
    "task",
    "test",
    "v",
    "version",
    "work",
];
const SHADER_ENDINGS: [&str; 9] = ["vert", "vs", "vsh", "vertex", "frag", "fs", "fsh", "fragment", "glsl"];

/// One folder on the way to a file, or the file itself. A course site's name for a student counts as a folder.
#[derive(Clone)]
pub struct Part {
    pub name: String,
    /// The name of the student's row of marks, if this part holds all of the student's work.
    pub row_name: String,
    /// The name without the task's name and the ending. It is `ann` for both `ann_sine.vert` and `ann_gerstner.vert`.
    pub label: String,
    /// False for a name such as `old`, `part2` or `sine.vert`.
    pub may_name_student: bool,
    pub is_file: bool,
    pub upload: Option<Upload>,
}

pub fn parts_of(found: &Found, wanted: &[String]) -> Vec<Part> {
    let mut parts = Vec::new();
    for (index, name) in found.path.iter().enumerate() {
        let is_file = index + 1 == found.path.len() && !matches!(found.content, Content::Folder);
        let Some(upload) = upload_named(name, is_file || is_zip(name)) else {
            parts.push(plain_part(name, is_file, wanted));
            continue;
        };
        let student = format!("{} {}", upload.student, upload.id);
        parts.push(Part {
            name: student.clone(),
            row_name: upload.student.clone(),
            label: student,
            may_name_student: true,
            is_file: false,
            upload: Some(upload.clone()),
        });
        if !upload.file.is_empty() {
            let first_name = name_before_renaming(&upload.file).filter(|_| upload.site == Site::Canvas);
            let part = plain_part(first_name.as_ref().unwrap_or(&upload.file), is_file, wanted);
            parts.push(Part { name: upload.file, row_name: without_ending(name).to_owned(), ..part });
        }
    }
    parts
}

fn plain_part(name: &str, is_file: bool, wanted: &[String]) -> Part {
    let stem = if is_file || is_zip(name) { without_ending(name) } else { name };
    let task_words = Vec::from_iter(wanted.iter().flat_map(|file| words_of(without_ending(file))));
    let mut own_words = words_of(stem);
    own_words.retain(|word| !task_words.iter().any(|task_word| task_word.eq_ignore_ascii_case(word)));
    let is_programs_file = is_file && !built_in_named(name).is_empty();
    Part {
        name: name.to_owned(),
        row_name: stem.to_owned(),
        label: if is_file { own_words.join(" ") } else { stem.to_owned() },
        may_name_student: !is_programs_file && !are_common(&own_words),
        is_file,
        upload: None,
    }
}

/// `ann.lee.vert.txt` gives `ann.lee`.
fn without_ending(name: &str) -> &str {
    let Some((stem, _)) = name.rsplit_once('.') else { return name };
    match stem.rsplit_once('.') {
        Some((shorter, ending)) if SHADER_ENDINGS.contains(&ending.to_lowercase().as_str()) => shorter,
        _ => stem,
    }
}

/// Each run of letters, and each run of digits.
fn words_of(name: &str) -> Vec<String> {
    let characters = Vec::from_iter(name.chars());
    let mut words = Vec::new();
    for run in characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic() && a.is_numeric() == b.is_numeric()) {
        if run[0].is_alphanumeric() {
            words.push(String::from_iter(run));
        }
    }
    words
}

/// Whether all the words are common ones or version numbers, as in `v2`. Any other number may identify a student.
fn are_common(words: &[String]) -> bool {
    let mut follows_common_word = false;
    for word in words {
        let is_count = follows_common_word && word.len() <= 2 && word.parse::<u8>().is_ok();
        follows_common_word = COMMON_WORDS.contains(&word.to_lowercase().as_str());
        if !is_count && !follows_common_word {
            return false;
        }
    }
    true
}

/// Whether names that look like Canvas's really are. `hw_2026_1001_ann.zip` looks like a student "hw" with the ID 2026.
#[derive(Clone, Copy, PartialEq)]
pub enum CanvasIds {
    /// Every answer has a name in Canvas's form, and there are several students, each with an ID of their own.
    Real,
    /// There are too few such names to tell.
    Doubtful,
    /// One ID appears with two different students' names.
    False,
}

impl CanvasIds {
    /// `uploads` has an item for each answer in the download.
    pub fn of(uploads: &[Option<&Upload>]) -> CanvasIds {
        const FEWEST_STUDENTS: usize = 3;
        let from_canvas = Vec::from_iter(uploads.iter().flatten().filter(|upload| upload.site == Site::Canvas));
        let mut student_by_id = BTreeMap::new();
        for upload in &from_canvas {
            if *student_by_id.entry(&upload.id).or_insert(&upload.student) != &upload.student {
                return CanvasIds::False;
            }
        }
        let students = BTreeSet::from_iter(student_by_id.into_values());
        let is_real = from_canvas.len() == uploads.len() && students.len() >= FEWEST_STUDENTS;
        if is_real { CanvasIds::Real } else { CanvasIds::Doubtful }
    }
}
