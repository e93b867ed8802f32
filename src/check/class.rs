//! A class's folders, and the flags for missing, misnamed and copied files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::exercises::EXERCISES;
use crate::glsl::{Library, Place, fingerprint, is_shipped_text};

pub struct Submission {
    pub name: String,
    pub folder: PathBuf,
}

/// Each folder is a student's. One folder of folders, with no shader of its own, is the class.
pub fn submissions(folders: &[PathBuf]) -> Result<Vec<Submission>> {
    let mut folders = folders.to_vec();
    if let [class] = &folders[..] {
        ensure!(class.is_dir(), "{} is not a folder", class.display());
        let entries = Vec::from_iter(class.read_dir()?.flatten().map(|entry| entry.path()));
        let is_students =
            |path: &&PathBuf| path.is_dir() && !name_of(path).starts_with('.') && name_of(path) != "__MACOSX";
        let inner = Vec::from_iter(entries.iter().filter(is_students).cloned());
        if inner.len() > 1 && !entries.iter().any(|path| path.extension().is_some_and(|end| end == "vert")) {
            folders = inner;
            folders.sort();
        }
    }
    // alice/work and bob/work need more than their last part.
    let is_unique = |path: &Path| folders.iter().filter(|other| name_of(other) == name_of(path)).count() == 1;
    let name = |path: &Path| if is_unique(path) { name_of(path) } else { path.display().to_string() };
    Ok(folders.iter().map(|folder| Submission { name: name(folder), folder: folder.clone() }).collect())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// For each submission, the flags about its `files`.
pub fn flags(submissions: &[Submission], files: &[String]) -> Vec<Vec<String>> {
    let mut flags = vec![Vec::new(); submissions.len()];
    // For each submission, the fingerprint of each file that is the student's own work.
    let mut prints = vec![vec![None; files.len()]; submissions.len()];
    for (index, submission) in submissions.iter().enumerate() {
        let Ok(library) = Library::read(Some(&submission.folder)) else {
            flags[index].push("not a folder that can be read".to_owned());
            continue;
        };
        for (file, print) in files.iter().zip(&mut prints[index]) {
            match own_work(&library, file, &submission.folder) {
                Ok(own) => *print = Some(own),
                Err(flag) => flags[index].push(flag),
            }
        }
    }
    for (index, own) in prints.iter().enumerate() {
        for (place, file) in files.iter().enumerate().filter(|(place, _)| own[*place].is_some()) {
            let twins = (0..prints.len()).filter(|other| *other != index && prints[*other][place] == own[place]);
            let names = Vec::from_iter(twins.map(|other| submissions[other].name.as_str()));
            if !names.is_empty() {
                flags[index].push(format!("{file} is the same as that of {}", names.join(", ")));
            }
        }
    }
    flags
}

/// The file's fingerprint, or else why it is not the student's own work.
fn own_work(library: &Library, file: &str, folder: &Path) -> Result<u64, String> {
    if let Some(miss) = library.near_miss(file) {
        return Err(format!(
            "{file} is misnamed or misplaced as {}",
            miss.strip_prefix(folder).unwrap_or(&miss).display()
        ));
    }
    if !library.is_users(file) {
        return Err(format!("{file} is missing"));
    }
    let text = library.open(&Place::Library(file.to_owned())).map_err(|_| format!("{file} cannot be read"))?.text;
    if is_shipped_text(&text) {
        Err(format!("{file} is a copy of the shipped answer"))
    } else if EXERCISES.iter().any(|(_, exercise)| fingerprint(exercise) == fingerprint(&text)) {
        Err(format!("{file} is the untouched exercise"))
    } else {
        Ok(fingerprint(&text))
    }
}
