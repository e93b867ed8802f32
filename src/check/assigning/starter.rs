//! The files that students start from: the references, without their solutions.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use crate::check::marking::task::Task;
use crate::shader::{FRAGMENT_FILE, Library, Location, included_names, split_comments};

pub struct StarterFile {
    pub text: String,
    /// The file marks no solution, so students get all of it.
    pub is_whole: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Boundary {
    Begin,
    End,
}

/// Each BEGIN SOLUTION and END SOLUTION in a comment, whatever its case and the punctuation around it.
fn boundaries_in(comment: &str) -> Vec<Boundary> {
    let comment = comment.to_uppercase();
    let words = Vec::from_iter(comment.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty()));
    let mut boundaries = Vec::new();
    for start in 0..words.len() {
        match words[start..] {
            ["BEGIN" | "START", "SOLUTION", ..] | ["BEGIN" | "START", "OF", "SOLUTION", ..] => {
                boundaries.push(Boundary::Begin)
            }
            ["END", "SOLUTION", ..] | ["END", "OF", "SOLUTION", ..] => boundaries.push(Boundary::End),
            ["SOLUTION", "BEGIN" | "START"] => boundaries.push(Boundary::Begin),
            ["SOLUTION", "END"] => boundaries.push(Boundary::End),
            _ => {}
        }
    }
    boundaries
}

/// The text without its solutions. None if it marks no solution.
pub fn without_solutions(text: &str) -> Result<Option<String>> {
    let mut kept = String::new();
    let mut begun_at = None;
    let mut has_solution = false;
    for ((line, split), number) in text.lines().zip(split_comments(text).unwrap_or_default()).zip(1..) {
        let has_code = !split.code.trim().is_empty();
        match (&boundaries_in(&split.comment)[..], begun_at) {
            ([Boundary::Begin, ..], None) if has_code => {
                bail!("line {number}: put BEGIN SOLUTION on a line of its own")
            }
            ([Boundary::Begin], None) => {
                begun_at = Some(number);
                has_solution = true;
                let indent = &line[..line.len() - line.trim_start().len()];
                kept += &format!("{indent}// Your code goes here.\n");
            }
            ([Boundary::End], Some(_)) => begun_at = None,
            ([Boundary::Begin], Some(first)) => bail!("line {first}: this BEGIN SOLUTION has no END SOLUTION"),
            ([Boundary::End], None) => bail!("line {number}: this END SOLUTION has no BEGIN SOLUTION"),
            (_, None) => kept += &format!("{line}\n"),
            (_, Some(_)) => {}
        }
    }
    if let Some(first) = begun_at {
        bail!("line {first}: this BEGIN SOLUTION has no END SOLUTION");
    }
    Ok(has_solution.then_some(kept))
}

/// The starter files by name: each task's file, diffuse.frag, and the files that they include outside their solutions.
pub fn starter_files<'a>(
    library: &Library,
    tasks: impl IntoIterator<Item = &'a Task>,
) -> Result<BTreeMap<String, StarterFile>> {
    let tasks = Vec::from_iter(tasks);
    let mut files = BTreeMap::new();
    let mut wanted = Vec::from_iter(tasks.iter().map(|task| task.file()).chain([FRAGMENT_FILE.to_owned()]));
    while let Some(name) = wanted.pop() {
        if files.contains_key(&name) || !library.is_users(&name) {
            continue;
        }
        let file = library.open(&Location::Library(name.clone()))?;
        let starter = without_solutions(&file.text).with_context(|| file.shown.clone())?;
        // The homework may be a fragment shader alone, for a vertex shader that students are given.
        let has_fragment = |task: &&Task| task.fragment.is_some() && task.mode.file() == name;
        ensure!(
            starter.is_some() || tasks.iter().any(has_fragment) || tasks.iter().all(|task| task.file() != name),
            "{} has no // BEGIN SOLUTION and // END SOLUTION, so its starter file would be the whole answer. \
             Add those lines, or take the file out of the folder",
            file.shown
        );
        let starter = StarterFile { is_whole: starter.is_none(), text: starter.unwrap_or(file.text) };
        wanted.extend(included_names(&starter.text));
        files.insert(name, starter);
    }
    Ok(files)
}

/// A starter file with the text of its includes in their place, so that it needs no other file.
pub fn with_includes(files: &BTreeMap<String, StarterFile>, name: &str) -> String {
    fn add(files: &BTreeMap<String, StarterFile>, name: &str, added: &mut Vec<String>, whole: &mut String) {
        added.push(name.to_owned());
        for line in files[name].text.lines() {
            match included_names(line).pop().filter(|included| files.contains_key(included)) {
                Some(included) if added.contains(&included) => {}
                Some(included) => add(files, &included, added, whole),
                None if line.trim_start().starts_with("#version") && whole.contains("#version") => {}
                None => *whole += &format!("{line}\n"),
            }
        }
    }
    let mut whole = String::new();
    add(files, name, &mut Vec::new(), &mut whole);
    whole
}
