//! `gems-water assign`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::options::path_ending_in;
use crate::check::marking::assignment::Assignment;
use crate::check::{Marker, Task, first_failure, make_assignment, read_fragment_shader, starter_files, with_includes};
use crate::export::web::{homework_page, homework_sign};
use crate::render::Renderer;
use crate::render::gl::{Gl, Headless};
use crate::shader::Library;
use crate::support::files::{
    FileKind, check_replaceable, check_writable, quoted, tell, warn_all, write_all_new, write_text,
};

#[derive(Args)]
pub struct Arguments {
    /// Your reference .vert and .frag files, with any trial scenes and assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to hand out. It holds numbers and pictures, and none of your shaders' text
    #[arg(short, long, value_name = "NAME.json")]
    output: PathBuf,
    /// The file to mark with, in place of NAME.private.json. It has more trials, so keep it to yourself
    #[arg(long, value_name = "FILE")]
    private: Option<PathBuf>,
    /// Also write the students' files: yours, without the lines from // BEGIN SOLUTION to // END SOLUTION
    #[arg(long, value_name = "DIR2")]
    starter: Option<PathBuf>,
    /// Also write the homework as one page, for students who have only a browser
    #[arg(long, value_name = "NAME.html", value_parser = |text: &str| path_ending_in(text, &["html", "htm"]))]
    page: Option<PathBuf>,
}

pub fn run(Arguments { folder, output, private, starter, page }: Arguments) -> Result<()> {
    let private = private.unwrap_or_else(|| output.with_extension("private.json"));
    ensure!(!is_within(&private, &output), "--private and -o name the same file");
    ensure!(
        !starter.as_ref().is_some_and(|starter| is_within(&private, starter)),
        "{} would be in the students' folder. Name another place for it with --private",
        private.display()
    );
    let earlier = [earlier_assignment(&output, false)?, earlier_assignment(&private, true)?];
    let library = Library::read(Some(&folder))?;
    warn_all(&library.warnings);
    warn_all(&library.helpers_unused_in_marking());

    // Everything is made before anything is written.
    let context = Headless::new()?;
    let mut assignment = make_assignment(&context.gl, &folder)?;
    let mut page_sign = homework_sign(assignment.id.as_deref());
    for (path, earlier) in [&output, &private].into_iter().zip(earlier) {
        let Some(earlier) = earlier else { continue };
        if let Some(failed) = first_failure(&mut Marker::new(&context.gl)?, &folder, &earlier) {
            bail!(
                "{} is another homework, because {} does not pass its step {}. Students may have it, so it is left as \
                 it is; choose another name, or delete it",
                path.display(),
                folder.display(),
                failed.step
            );
        }
        page_sign = homework_sign(earlier.id.as_deref());
        assignment.id = earlier.id.or(assignment.id);
    }
    if let Some(path) = &page {
        check_replaceable(path, FileKind { name: "the page of this homework", sign: &page_sign })?;
        check_writable(path)?;
    }
    let for_marker = assignment.to_json()?;
    let assignment = assignment.without_private_trials();
    let for_students = assignment.to_json()?;
    let html = page.as_ref().map(|path| page_of(&context.gl, &library, &assignment, path)).transpose()?;
    if let Some(starter) = &starter {
        write_starter(&context.gl, &library, &assignment.tasks, starter)?;
    }
    write_text(&private, &for_marker)?;
    write_text(&output, &for_students)?;
    if let Some((path, html)) = page.zip(html) {
        write_text(&path, &html)?;
        tell(format_args!("students with only a browser open {}", quoted(&path)));
    }

    for task in &assignment.tasks {
        let steps = Vec::from_iter(task.steps.iter().map(|step| step.name.as_str())).join(", ");
        let trials = task.trials.len();
        tell(format_args!("{}: {trials} trials; steps {steps}", task.file()));
    }
    tell(format_args!("students run: gems-water check --shaders DIR --against {}", quoted(&output)));
    tell(format_args!("you run: gems-water mark CLASS --against {}", quoted(&private)));
    tell(format_args!("keep {} to yourself", quoted(&private)));
    Ok(())
}

fn is_within(path: &Path, other: &Path) -> bool {
    let [path, other] = [path, other].map(|path| path.canonicalize().or(std::path::absolute(path)).unwrap_or_default());
    path.starts_with(other)
}

/// It is made from the students' own assignment, so it cannot hold a private trial.
fn page_of(gl: &Gl, library: &Library, assignment: &Assignment, path: &Path) -> Result<String> {
    let files = starter_files(library, &assignment.tasks)?;
    let starters = files.keys().map(|name| (name.clone(), with_includes(&files, name))).collect();
    for (name, _) in files.iter().filter(|(_, file)| file.is_whole) {
        tell(format_args!("note: the page has all of {}, since it marks no solution", library.shown_name(name)));
    }
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    homework_page(&title, &mut Renderer::new(gl, library.clone())?, assignment, &starters)
}

fn write_starter(gl: &Gl, library: &Library, tasks: &[Task], folder: &Path) -> Result<()> {
    let mut new_files = BTreeMap::new();
    for (name, file) in starter_files(library, tasks)? {
        let path = folder.join(&name);
        if file.is_whole {
            tell(format_args!("note: students get all of {}, since it marks no solution", library.shown_name(&name)));
        }
        if std::fs::read(&path).is_ok_and(|bytes| bytes == file.text.as_bytes()) {
            continue;
        }
        let shown = path.display();
        ensure!(
            path.symlink_metadata().is_err(),
            "{shown} exists, and --starter never overwrites: choose a new folder"
        );
        new_files.insert(name, file.text.into_bytes());
    }
    write_all_new(folder, &new_files)?;

    let mut students = Renderer::new(gl, Library::read(Some(folder))?)?;
    for task in tasks {
        let runs = match &task.fragment {
            Some(file) => read_fragment_shader(&students, file),
            None => students.measure().current_vertex_shader(&task.trials[0].scene),
        };
        if let Err(error) = runs {
            tell(format_args!("warning: students will start from a file that does not run. {error:#}"));
        }
    }
    Ok(())
}

/// Only an earlier assignment may be written over, and only by one for the same readers.
fn earlier_assignment(path: &Path, is_private: bool) -> Result<Option<Assignment>> {
    check_writable(path)?;
    if !path.metadata().is_ok_and(|file| file.len() > 0) {
        return Ok(None);
    }
    let kind = match Assignment::open(path) {
        Ok(earlier) if earlier.has_private_trials() == is_private => return Ok(Some(earlier)),
        Ok(_) if is_private => "is the students' assignment",
        Ok(_) => "is a private assignment",
        Err(_) => "is not an assignment",
    };
    bail!("{} exists and {kind}, so it is left as it is; choose another name", path.display())
}
