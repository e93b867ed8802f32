//! `gems-water assign`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::options::ShaderOptions;
use crate::check::{Audience, Homework, make_assignment, starter_files};
use crate::files::{check_writable, quoted, tell, warn_all, write_all_new, write_text};
use crate::glsl::Library;
use crate::render::Renderer;

#[derive(Args)]
pub struct Arguments {
    /// Your reference .vert files, with any trial scenes and assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to hand out. It holds numbers and pictures, and none of your shaders' text
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also write an assignment with other trials. Keep it to yourself, and mark with it
    #[arg(long, value_name = "FILE2")]
    private: Option<PathBuf>,
    /// Also write the students' files: yours, without the lines from // BEGIN SOLUTION to // END SOLUTION
    #[arg(long, value_name = "DIR2")]
    starter: Option<PathBuf>,
}

pub fn run(Arguments { folder, output, private, starter }: Arguments) -> Result<()> {
    for path in [&output].into_iter().chain(&private) {
        check_may_replace(path)?;
    }
    let is_same = |private: &PathBuf| std::path::absolute(private).ok() == std::path::absolute(&output).ok();
    ensure!(!private.as_ref().is_some_and(is_same), "--private and -o name the same file");
    let mut offscreen = ShaderOptions { shaders: Some(folder.clone()) }.offscreen()?;
    let renderer = &mut offscreen.renderer;
    warn_all(&renderer.library().warnings);

    // Everything is made before anything is written.
    let assignment = make_assignment(renderer, &folder, Audience::Students)?;
    let for_marker = private.as_ref().map(|_| make_assignment(renderer, &folder, Audience::Marker)).transpose()?;
    if let Some(starter) = &starter {
        let mut files = starter_files(renderer.library(), &assignment.tasks)?;
        files.retain(|name, bytes| std::fs::read(starter.join(name)).ok().as_ref() != Some(bytes));
        for path in files.keys().map(|name| starter.join(name)) {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists, and --starter never overwrites: choose a new folder",
                path.display()
            );
        }
        write_all_new(starter, &files)?;
        let mut students = Renderer::new(renderer.gl(), Library::read(Some(starter))?)?;
        for trial in assignment.tasks.iter().filter_map(|task| task.trials.first()) {
            if let Err(error) = students.measure().current_vertex_shader(&trial.scene) {
                tell(format_args!("warning: students will start from a file that does not run. {error:#}"));
            }
        }
    }
    write_text(&output, &assignment.to_json()?)?;
    if let Some((path, for_marker)) = private.as_ref().zip(for_marker) {
        write_text(path, &for_marker.to_json()?)?;
    }

    for task in &assignment.tasks {
        let steps = Vec::from_iter(task.steps.iter().map(|step| step.name.as_str())).join(", ");
        tell(format_args!("{}: {} trials; steps {steps}", task.mode.file(), task.trials.len()));
    }
    tell(format_args!("students run: gems-water check --shaders DIR --against {}", quoted(&output)));
    tell(format_args!("you run: gems-water mark CLASS --against {}", quoted(private.as_ref().unwrap_or(&output))));
    Ok(())
}

/// Only an earlier assignment may be written over.
fn check_may_replace(path: &Path) -> Result<()> {
    let is_free = path.metadata().map_or(true, |file| file.len() == 0) || Homework::open(Some(path)).is_ok();
    ensure!(is_free, "{} exists and is not an assignment, so it is left as it is; choose another name", path.display());
    check_writable(path)
}
