//! Sorts the files of a download by student, and copies each student's shaders into a folder of their own.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::archive::{Archive, Entry, Kind, is_zip};
use super::names::{before_second_upload, upload_named};
use crate::files::{MAX_TEXT_MEBIBYTES, tell};

/// The limits for one student.
const MOST_FILES: usize = 200;
const MOST_ZIPS: usize = 8;
const MOST_ZIP_MEBIBYTES: u64 = 64;
const MOST_NESTING: usize = 2;

#[derive(Default)]
pub struct Submission {
    pub name: String,
    /// For each wanted file that the student has: the folder that holds the copy of it.
    pub folders: BTreeMap<String, PathBuf>,
    /// Each file that was copied, by the student's path for it.
    pub files: Vec<Vec<String>>,
    /// What the student may be told too.
    pub flags: Vec<String>,
    /// These name other students, so only the lecturer sees them.
    pub copy_flags: Vec<String>,
}

/// One student's entries, each with its path from the student's own folder and the number of its upload.
#[derive(Default)]
struct Share {
    is_late: bool,
    entries: Vec<(Vec<String>, u64, Entry)>,
}

/// By the student's name, and what tells two students of one name apart.
type Shares = BTreeMap<(String, String), Share>;

/// `wanted` are the names of the files to mark. The copies go into `temporary`.
pub fn gather(paths: &[PathBuf], wanted: &[String], temporary: &Path) -> Result<Vec<Submission>> {
    let mut found = Vec::new();
    for path in paths {
        let own_name = own_name(path);
        let may_be_class = paths.len() == 1 || !path.is_dir();
        let mut archive = match Archive::open(path, may_be_class) {
            Ok(archive) => archive,
            Err(error) if paths.len() == 1 => return Err(error),
            Err(error) => {
                found.push((
                    path.display().to_string(),
                    Submission { name: own_name, flags: vec![format!("{error:#}")], ..Submission::default() },
                ));
                continue;
            }
        };
        let shares = split_class(&archive.entries, wanted, may_be_class).unwrap_or_else(|| {
            let entries = archive.entries.iter().map(|entry| (entry.path.clone(), 0, entry.clone())).collect();
            Shares::from([((own_name, path.display().to_string()), Share { is_late: false, entries })])
        });
        for ((name, longer_name), share) in shares {
            let mut copier = Copier::new(name, wanted, temporary.join(found.len().to_string()));
            copier.submission.flags.extend(share.is_late.then(|| "late".to_owned()));
            for (path, upload, entry) in share.entries {
                copier.add(&mut archive, &entry, path, upload, 0);
            }
            found.push((longer_name, copier.finish()));
        }
    }
    let mut counts = HashMap::<String, usize>::new();
    for (_, submission) in &found {
        *counts.entry(submission.name.clone()).or_default() += 1;
    }
    let unique = |(longer_name, submission): (String, Submission)| Submission {
        name: if counts[&submission.name] > 1 { longer_name } else { submission.name.clone() },
        ..submission
    };
    Ok(found.into_iter().map(unique).collect())
}

fn own_name(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    upload_named(&name, false).map_or_else(|| without_zip_ending(&name), |upload| upload.student)
}

fn without_zip_ending(name: &str) -> String {
    if is_zip(name) { name[..name.len() - ".zip".len()].to_owned() } else { name.to_owned() }
}

/// None if the entries are all one student's.
fn split_class(entries: &[Entry], wanted: &[String], may_be_plain_class: bool) -> Option<Shares> {
    let is_file_at = |entry: &Entry, depth: usize| entry.kind != Kind::Folder && entry.path.len() == depth + 1;
    let upload_at = |entry: &Entry, depth: usize| upload_named(entry.path.get(depth)?, is_file_at(entry, depth));
    // The wanted files at this depth itself, and then the number in each folder or zip file there.
    let count_at = |depth: usize| {
        let (mut loose, mut inside) = (0, HashMap::<&str, usize>::new());
        for entry in entries.iter().filter(|entry| entry.path.len() > depth) {
            let name = &entry.path[entry.path.len() - 1];
            if wanted.contains(name) && is_file_at(entry, depth) {
                loose += 1;
            } else if wanted.contains(name) || is_zip(name) {
                *inside.entry(&entry.path[depth]).or_default() += 1;
            }
        }
        (loose, Vec::from_iter(inside.into_values()))
    };
    let is_from_site = |depth| entries.iter().any(|entry| upload_at(entry, depth).is_some());

    // Zipping a class's folder puts one more folder around it.
    let has_one_top = entries.iter().all(|entry| entry.path[0] == entries[0].path[0]) && !is_from_site(0);
    let depth = usize::from(has_one_top && (is_from_site(1) || (count_at(1).0 == 0 && count_at(1).1.len() > 1)));
    let (loose, inside) = count_at(depth);
    let has_folders = entries.iter().any(|entry| entry.path.len() > depth && !is_file_at(entry, depth));
    let is_plain_class = inside.len() > 1 || inside.iter().any(|count| *count > loose) || (loose == 0 && has_folders);
    let is_class = is_from_site(depth) || (may_be_plain_class && is_plain_class);
    if !is_class {
        return None;
    }

    let mut shares = Shares::new();
    for entry in entries.iter().filter(|entry| entry.path.len() > depth) {
        let (top, inner) = (&entry.path[depth], entry.path[depth + 1..].to_vec());
        let (key, path, upload) = match upload_at(entry, depth) {
            Some(upload) => {
                let path = if is_file_at(entry, depth) { vec![upload.file.clone()] } else { inner };
                ((upload.student.clone(), format!("{} {}", upload.student, upload.id)), path, upload)
            }
            None if !is_file_at(entry, depth) && top != ".." => ((top.clone(), top.clone()), inner, Default::default()),
            None if is_zip(top) => ((without_zip_ending(top), top.clone()), vec![top.clone()], Default::default()),
            None => {
                let why = if entry.kind == Kind::File {
                    "is not inside any student's folder"
                } else {
                    "is a link, or leads outside"
                };
                tell(format_args!("warning: {:?} {why}, so it is not marked", entry.path.join("/")));
                continue;
            }
        };
        let share = shares.entry(key).or_default();
        share.is_late |= upload.is_late;
        share.entries.push((path, upload.number, entry.clone()));
    }
    // Each upload is copied after the earlier ones.
    shares.values_mut().for_each(|share| share.entries.sort_by_key(|(_, upload, _)| *upload));
    Some(shares)
}

/// Copies one student's shaders, and opens the student's own zip files.
struct Copier<'a> {
    submission: Submission,
    wanted: &'a [String],
    folder: PathBuf,
    zips: usize,
    /// Each copy of a wanted file, with its upload.
    candidates: Vec<(u64, Vec<String>)>,
}

impl<'a> Copier<'a> {
    fn new(name: String, wanted: &'a [String], folder: PathBuf) -> Copier<'a> {
        Copier {
            submission: Submission { name, ..Submission::default() },
            wanted,
            folder,
            zips: 0,
            candidates: Vec::new(),
        }
    }

    /// `nesting` counts the student's zip files that the entry is inside.
    fn add(&mut self, archive: &mut Archive, entry: &Entry, path: Vec<String>, upload: u64, nesting: usize) {
        /// One flag is enough for a zip file with thousands of bad entries.
        const MOST_FLAGS: usize = 4;
        let shown = path.join("/");
        if let Err(error) = self.try_to_add(archive, entry, path, upload, nesting)
            && self.submission.flags.len() < MOST_FLAGS
        {
            self.submission.flags.push(format!("the file {shown} is left out: {error:#}"));
        }
    }

    fn try_to_add(
        &mut self,
        archive: &mut Archive,
        entry: &Entry,
        mut path: Vec<String>,
        upload: u64,
        nesting: usize,
    ) -> Result<()> {
        let Some(name) =
            path.last_mut().filter(|name| entry.kind != Kind::Folder && (is_zip(name) || self.may_be_shader(name)))
        else {
            return Ok(());
        };
        ensure!(entry.kind != Kind::Link, "it is a link");
        ensure!(entry.kind != Kind::Outside, "its name leads out of the folder");
        if is_zip(name) {
            self.zips += 1;
            ensure!(
                self.zips <= MOST_ZIPS && nesting < MOST_NESTING,
                "there are too many zip files, or too many inside each other"
            );
            let mut inner = Archive::of_bytes(archive.read(entry, MOST_ZIP_MEBIBYTES)?)?;
            for entry in std::mem::take(&mut inner.entries) {
                self.add(&mut inner, &entry, [&path[..], &entry.path].concat(), upload, nesting + 1);
            }
            return Ok(());
        }
        ensure!(self.submission.files.len() < MOST_FILES, "there are over {MOST_FILES} shader files");
        if upload > 0 && nesting == 0 && !self.wanted.contains(name) {
            *name = before_second_upload(name).unwrap_or(name.clone());
        }
        let is_wanted = self.wanted.contains(name);
        let (bytes, target) = (archive.read(entry, MAX_TEXT_MEBIBYTES)?, self.on_disk(&path));
        std::fs::create_dir_all(crate::files::folder_of(&target))?;
        std::fs::write(target, bytes)?;
        self.candidates.extend(is_wanted.then(|| (upload, path.clone())));
        self.submission.files.push(path);
        Ok(())
    }

    /// Reports, pictures and compiled programs are not copied.
    fn may_be_shader(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let has_stem = |wanted: &String| {
            name.starts_with(wanted.to_lowercase().trim_end_matches("vert")) && !name.ends_with(".png")
        };
        [".vert", ".frag", ".glsl", ".vs", ".vsh", ".inc", ".h", ".txt"].iter().any(|ending| name.ends_with(ending))
            || self.wanted.iter().any(has_stem)
    }

    /// No part of the path can be a drive or a root.
    fn on_disk(&self, path: &[String]) -> PathBuf {
        let safe = |part: &String| {
            part.replace(|character: char| character.is_control() || r#":*?"<>|/\"#.contains(character), "_")
        };
        path.iter().map(safe).fold(self.folder.clone(), |folder, part| folder.join(part))
    }

    /// Of several files with one name, the latest upload counts, and in that the one nearest the top.
    fn finish(mut self) -> Submission {
        self.candidates.sort_by_key(|(upload, path)| (std::cmp::Reverse(*upload), path.len()));
        for wanted in self.wanted {
            let mut paths = self.candidates.iter().map(|(_, path)| path).filter(|path| path.last() == Some(wanted));
            let Some(chosen) = paths.next() else { continue };
            if paths.any(|other| other != chosen) {
                self.submission
                    .flags
                    .push(format!("there are several files called {wanted}, and {} was marked", chosen.join("/")));
            }
            self.submission.folders.insert(wanted.clone(), self.on_disk(&chosen[..chosen.len() - 1]));
        }
        self.submission
    }
}
