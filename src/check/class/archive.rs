//! A folder or a zip file, as one list of entries. Both are untrusted: nothing here writes a file or follows a student's link.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::support::files::note_input;

/// The most entries in a class's download, and also in a student's own zip file.
const MOST_ENTRIES: usize = 50_000;
const MOST_DEPTH: usize = 12;

trait Bytes: Read + Seek {}
impl<T: Read + Seek> Bytes for T {}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Folder,
    Link,
    /// The entry's name has `..`, which would lead out of the folder.
    Outside,
}

#[derive(Clone)]
pub struct Entry {
    /// The name of each folder that the entry is in, and then its own name.
    pub path: Vec<String>,
    pub kind: Kind,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Disk(PathBuf),
    InZip(usize),
}

pub struct Archive {
    zip: Option<ZipArchive<Box<dyn Bytes>>>,
    pub entries: Vec<Entry>,
}

/// Whether editors, macOS or build tools leave files of this name behind.
fn is_junk_file(name: &str) -> bool {
    (name.starts_with('.') && name != "..") || ["__MACOSX", "node_modules"].contains(&name)
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

impl Archive {
    /// Opens a folder or a zip file. With `may_be_class`, links to folders at the top level are followed.
    pub fn open(path: &Path, may_be_class: bool) -> Result<Archive> {
        note_input(path);
        if !path.is_dir() {
            ensure!(
                path.is_file() && is_zip(&path.to_string_lossy()),
                "{} is not a folder or a zip file",
                path.display()
            );
            return Archive::of_zip(Box::new(BufReader::new(File::open(path)?)))
                .with_context(|| path.display().to_string());
        }
        let mut entries = Vec::new();
        add_folder(path, &[], may_be_class, &mut entries).with_context(|| format!("cannot read {}", path.display()))?;
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Archive { zip: None, entries })
    }

    pub fn of_bytes(zip: Vec<u8>) -> Result<Archive> {
        Archive::of_zip(Box::new(Cursor::new(zip)))
    }

    fn of_zip(bytes: Box<dyn Bytes>) -> Result<Archive> {
        let mut zip = ZipArchive::new(bytes).context("it is not a whole zip file")?;
        ensure!(zip.len() <= MOST_ENTRIES, "it has over {MOST_ENTRIES} files");
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let Ok(file) = zip.by_index_raw(index) else { continue };
            // macOS writes names in UTF-8, but does not set the zip file's flag for that.
            let name =
                std::str::from_utf8(file.name_raw()).map(String::from).or_else(|_| file.name().map(String::from))?;
            let path =
                Vec::from_iter(name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).map(String::from));
            let kind = match () {
                _ if path.iter().any(|part| part == "..") => Kind::Outside,
                _ if file.is_symlink() => Kind::Link,
                _ if file.is_dir() => Kind::Folder,
                _ => Kind::File,
            };
            if (1..=MOST_DEPTH).contains(&path.len()) && !path.iter().any(|part| is_junk_file(part)) {
                entries.push(Entry { path, kind, source: Source::InZip(index) });
            }
        }
        Ok(Archive { zip: Some(zip), entries })
    }

    /// Reads an entry's bytes. It stops at the limit, whatever size the zip file claims.
    pub fn read(&mut self, entry: &Entry, most_mebibytes: u64) -> Result<Vec<u8>> {
        let limit = most_mebibytes << 20;
        let mut bytes = Vec::new();
        match (&entry.source, &mut self.zip) {
            (Source::Disk(path), _) => {
                note_input(path);
                File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?
            }
            (Source::InZip(index), zip) => zip
                .as_mut()
                .context("no zip file is open")?
                .by_index(*index)?
                .take(limit + 1)
                .read_to_end(&mut bytes)?,
        };
        ensure!(bytes.len() as u64 <= limit, "it is over the limit of {most_mebibytes} MiB");
        Ok(bytes)
    }
}

fn add_folder(folder: &Path, path: &[String], follows_top_links: bool, entries: &mut Vec<Entry>) -> Result<()> {
    for found in folder.read_dir()?.flatten() {
        let name = found.file_name().to_string_lossy().into_owned();
        let Some(kind) = found.file_type().ok().filter(|_| !is_junk_file(&name)) else { continue };
        let kind = match () {
            // Only the lecturer can have made a link at the top level, so that link is safe to follow.
            _ if kind.is_dir() || (path.is_empty() && follows_top_links && found.path().is_dir()) => Kind::Folder,
            _ if kind.is_file() => Kind::File,
            _ => Kind::Link,
        };
        let path = [path, &[name]].concat();
        if kind == Kind::Folder && path.len() < MOST_DEPTH {
            // An unreadable folder counts as empty, so that it affects only one student's marks.
            add_folder(&found.path(), &path, false, entries).ok();
        }
        entries.push(Entry { path, kind, source: Source::Disk(found.path()) });
    }
    Ok(())
}
