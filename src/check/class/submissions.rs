//! Copies each student's shaders from a download into a folder of their own.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::archive::{Archive, is_zip};
use super::layout::{Download, Student, StudentFile, students_in};
use super::names::{Site, Upload, name_before_renaming, upload_named};
use super::unpacking::{Content, unpack};
use super::versions::{Version, named_for, versions_of};
use crate::support::files::{MAX_TEXT_MEBIBYTES, folder_of, portable_name, read_bytes, tell, text_of};

/// The most shader files for one student.
const MOST_FILES: usize = 200;
/// The most versions of one wanted file that are tried.
const MOST_VERSIONS: usize = 8;
/// The most flags about files that are left out. A zip file may have thousands of bad entries.
const MOST_FLAGS: usize = 4;

#[derive(Default)]
pub struct Submission {
    pub name: String,
    /// The student's latest upload, if the download is from a course site.
    pub upload: Option<Upload>,
    /// The versions of each wanted file. After marking, only the version that counts is left.
    pub versions: BTreeMap<String, Vec<Version>>,
    /// The flags that the student may see too.
    pub flags: Vec<String>,
    /// The flags about copying. They name other students, so only the lecturer sees them.
    pub copy_flags: Vec<String>,
}

/// `wanted` are the names of the files to mark. The copies go into `temporary`.
pub fn gather(paths: &[PathBuf], wanted: &[String], is_from_site: bool, temporary: &Path) -> Result<Vec<Submission>> {
    let is_whole_class = paths.len() == 1;
    // Each submission, with a longer name to use if another submission has the same name.
    let mut gathered = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let (name, own_upload) = owner_of(path, is_from_site);
        let archive = match Archive::open(path, is_whole_class) {
            Ok(archive) => archive,
            Err(error) if is_whole_class => return Err(error),
            Err(error) => {
                let flags = vec![format!("{error:#}")];
                let submission = Submission { name, upload: own_upload, flags, ..Submission::default() };
                gathered.push((submission, path.display().to_string()));
                continue;
            }
        };
        let found = unpack(archive, wanted, &temporary.join(format!("download-{index}")))?;
        let (students, notes) = students_in(&Download { name: &name, wanted, is_whole_class, is_from_site }, &found);
        for note in notes {
            tell(format_args!("note: {note}"));
        }
        let is_one_student = students.len() == 1;
        for student in students {
            let longer_name = match student.path.as_str() {
                "" => path.display().to_string(),
                inside if is_whole_class => inside.to_owned(),
                inside => format!("{}/{inside}", path.display()),
            };
            let mut submission = submission_of(student, wanted, &temporary.join(gathered.len().to_string()));
            if is_one_student && own_upload.is_some() {
                submission.name = name.clone();
                submission.upload = own_upload.clone();
            }
            gathered.push((submission, longer_name));
        }
    }

    let mut counts = HashMap::<String, usize>::new();
    for (submission, _) in &gathered {
        *counts.entry(submission.name.clone()).or_default() += 1;
    }
    let mut submissions = Vec::new();
    for (mut submission, longer_name) in gathered {
        if counts[&submission.name] > 1 {
            submission.name = longer_name;
        }
        submissions.push(submission);
    }
    Ok(submissions)
}

/// The student's name and upload, assuming that the path holds one student's work.
fn owner_of(path: &Path, is_from_site: bool) -> (String, Option<Upload>) {
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    match upload_named(&name, is_from_site && path.is_file()) {
        Some(upload) => (upload.student.clone(), Some(upload)),
        None if is_zip(&name) => (name[..name.len() - ".zip".len()].to_owned(), None),
        None => (name.into_owned(), None),
    }
}

fn submission_of(mut student: Student, wanted: &[String], folder: &Path) -> Submission {
    student.files.sort_by_key(|file| file.upload.as_ref().map(|upload| upload.number));
    let uploads = Vec::from_iter(student.files.iter().filter_map(|file| file.upload.as_ref()));
    let upload = uploads.last().copied().cloned();
    let mut submission = Submission { name: student.name, upload, ..Submission::default() };
    if uploads.iter().any(|upload| upload.is_late) {
        submission.flags.push("late".to_owned());
    }

    let mut shaders = Vec::new();
    for file in &student.files {
        if let Err(error) = copy_shader(file, wanted, folder, &mut shaders)
            && submission.flags.len() < MOST_FLAGS
        {
            submission.flags.push(format!("the file {} is left out: {error:#}", file.path.join("/")));
        }
    }
    for file in wanted {
        let mut versions = versions_of(file, wanted, &shaders);
        if versions.get(MOST_VERSIONS).is_some_and(|version| version.is_named) {
            submission.flags.push(format!("only {MOST_VERSIONS} of the versions of {file} were tried"));
        }
        versions.truncate(MOST_VERSIONS);
        submission.versions.insert(file.clone(), versions);
    }
    submission
}

/// If the file is a shader, this copies it into the student's `folder` and adds it to `shaders`.
fn copy_shader(file: &StudentFile, wanted: &[String], folder: &Path, shaders: &mut Vec<Version>) -> Result<()> {
    let source = match &file.found.content {
        Content::Shader(source) => source,
        Content::Unreadable(reason) => bail!("{reason}"),
        Content::Folder | Content::Other => return Ok(()),
    };
    let Some(name) = file.path.last() else { return Ok(()) };
    // A likely answer has a higher limit, so that a library's many headers cannot use up its place.
    let most = if named_for(name, wanted).is_some() { 2 * MOST_FILES } else { MOST_FILES };
    ensure!(shaders.len() < most, "there are over {MOST_FILES} shader files");

    let bytes = read_bytes(source, MAX_TEXT_MEBIBYTES)?;
    let mut paths = vec![file.path.clone()];
    // Canvas renames a second upload. It also gets its original name, unless that would hide an earlier answer.
    let is_renamed = file.path.len() == 1 && file.upload.as_ref().is_some_and(|upload| upload.site == Site::Canvas);
    if let Some(first) = name_before_renaming(name).filter(|_| is_renamed && !wanted.contains(name)) {
        let hides_answer = file.found.is_answer && shaders.iter().any(|shader| shader.path == [first.as_str()]);
        paths.extend((!hides_answer).then(|| vec![first]));
    }
    for path in paths {
        let mut copy = folder.to_owned();
        for name in &path {
            copy.push(if cfg!(windows) { portable_name(name) } else { name.clone() });
        }
        let folder = folder_of(&copy).to_owned();
        std::fs::create_dir_all(&folder)?;
        std::fs::write(&copy, &bytes)?;
        shaders.push(Version { path, folder, text: text_of(&bytes).0, is_named: false });
    }
    Ok(())
}
