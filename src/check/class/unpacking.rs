//! Takes the shaders out of a download, and out of the zip files inside it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::archive::{Archive, Entry, Kind, is_zip};
use super::names::upload_named;
use super::versions::{has_shader_ending, is_answer, may_be_shader};
use crate::support::files::{MAX_TEXT_MEBIBYTES, text_of};

/// The deepest nesting of zip files: one for a section, one for a student, and one more inside the student's.
const MOST_NESTING: usize = 3;
/// The limits for one student of a course site, or else for one zip file with all that is inside it.
const MOST_MEBIBYTES: u64 = 512;
const MOST_ENTRIES: usize = 50_000;
const OTHER_ARCHIVES: [&str; 6] = [".rar", ".7z", ".tar", ".gz", ".tgz", ".xz"];

/// One file or folder of a download.
pub struct Found {
    /// The name of each folder or zip file that it is in, and then its own.
    pub path: Vec<String>,
    pub content: Content,
    /// The file may earn marks, or it is unreadable and may hold a file that does.
    pub is_answer: bool,
}

pub enum Content {
    /// A folder or a zip file.
    Folder,
    /// The path of the shader's copy.
    Shader(PathBuf),
    /// The reason why the file cannot be read.
    Unreadable(String),
    /// A report, a picture or a program.
    Other,
}

#[derive(Default)]
struct Usage {
    bytes: u64,
    entries: usize,
}

struct Unpacker<'a> {
    wanted: &'a [String],
    folder: &'a Path,
    found: Vec<Found>,
    /// How much of each quota has been used, by the key from `quota_key`.
    usage: HashMap<String, Usage>,
}

/// `wanted` are the names of the files to mark. The copies go into `folder`.
pub fn unpack(mut archive: Archive, wanted: &[String], folder: &Path) -> Result<Vec<Found>> {
    std::fs::create_dir_all(folder)?;
    let mut unpacker = Unpacker { wanted, folder, found: Vec::new(), usage: HashMap::new() };
    unpacker.add_all(&mut archive, &[], 0);
    Ok(unpacker.found)
}

impl Unpacker<'_> {
    /// `nesting` counts the zip files that the archive's entries are inside, without the download itself.
    fn add_all(&mut self, archive: &mut Archive, parent: &[String], nesting: usize) {
        for entry in std::mem::take(&mut archive.entries) {
            let mut path = [parent, &entry.path].concat();
            path.retain(|name| name != "..");
            let Some(name) = path.last() else { continue };
            let (content, is_answer) = match self.read(archive, &entry, &path, nesting) {
                Ok(read) => read,
                Err(error) => {
                    let may_hold_answer = is_zip(name) || is_other_archive(name) || has_shader_ending(name);
                    (Content::Unreadable(format!("{error:#}")), may_hold_answer)
                }
            };
            self.found.push(Found { path, content, is_answer });
        }
    }

    /// The entry's content, and whether it is an answer.
    fn read(
        &mut self,
        archive: &mut Archive,
        entry: &Entry,
        path: &[String],
        nesting: usize,
    ) -> Result<(Content, bool)> {
        let name = &path[path.len() - 1];
        if entry.kind == Kind::Folder {
            return Ok((Content::Folder, false));
        }
        ensure!(!is_other_archive(name), "only zip files are opened. Unpack it, and mark again");
        if !is_zip(name) && !may_be_shader(name, self.wanted) {
            return Ok((Content::Other, false));
        }
        ensure!(entry.kind != Kind::Link, "it is a link");
        ensure!(entry.kind != Kind::Outside, "its name leads out of the folder");

        let usage = self.usage.entry(quota_key(path)).or_default();
        ensure!(usage.bytes < MOST_MEBIBYTES << 20, "the files before it take over {MOST_MEBIBYTES} MiB");
        let limit = if is_zip(name) { MOST_MEBIBYTES } else { MAX_TEXT_MEBIBYTES };
        // A file that is over the limit still counts, because it was read up to the limit.
        let bytes = archive.read(entry, limit).inspect_err(|_| usage.bytes += limit << 20)?;
        usage.bytes += bytes.len() as u64;
        if is_zip(name) {
            ensure!(nesting < MOST_NESTING, "there are too many zip files inside each other");
            let mut inner = Archive::of_bytes(bytes)?;
            usage.entries += inner.entries.len();
            ensure!(usage.entries <= MOST_ENTRIES, "the zip files hold over {MOST_ENTRIES} files");
            self.add_all(&mut inner, path, nesting + 1);
            return Ok((Content::Folder, false));
        }
        let copy = self.folder.join(self.found.len().to_string());
        std::fs::write(&copy, &bytes)?;
        Ok((Content::Shader(copy), is_answer(path, &text_of(&bytes).0, self.wanted)))
    }
}

/// The quota that a file counts against: its student's on a course site, or else that of its outermost zip file.
fn quota_key(path: &[String]) -> String {
    for (index, name) in path.iter().enumerate() {
        if let Some(upload) = upload_named(name, true) {
            return format!("{} {}", upload.student, upload.id);
        }
        if is_zip(name) {
            return path[..=index].join("/");
        }
    }
    path.join("/")
}

fn is_other_archive(name: &str) -> bool {
    OTHER_ARCHIVES.iter().any(|ending| name.to_lowercase().ends_with(ending))
}
