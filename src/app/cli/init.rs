//! `gems-water init`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::check::{EXERCISES, ExerciseSet};
use crate::model::scene::built_in;
use crate::shader::{EXAMPLES, SHADING_FILE, built_in_files, stamped};
use crate::support::files::{tell, write_new};

#[derive(Args)]
pub struct Arguments {
    /// Made if it is missing. Files that are there already stay as they are
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Leave the key lines of sine.vert and gerstner.vert to the student
    #[arg(long)]
    exercises: bool,
    /// Also shading.frag, which colours the water. With --exercises, its key lines are left to the student
    #[arg(long, conflicts_with = "examples")]
    shading: bool,
    /// With --exercises: also chapter.frag, the chapter's own shading, with its key lines left to the student
    #[arg(long, requires = "exercises")]
    chapter: bool,
    /// A starter file for each of the seven challenges
    #[arg(long, conflicts_with_all = ["examples", "all"])]
    challenges: bool,
    /// The example shaders and their scenes, in place of the tutorial's four files
    #[arg(long, conflicts_with = "exercises")]
    examples: bool,
    /// Also the shaders of the views and the open sea
    #[arg(long, conflicts_with_all = ["examples", "exercises"])]
    all: bool,
}

fn files(arguments: &Arguments) -> BTreeMap<String, &'static [u8]> {
    let mut files = BTreeMap::new();
    for (name, bytes) in built_in_files() {
        match name.strip_prefix(EXAMPLES) {
            Some(example) if arguments.examples => files.insert(example.to_owned(), bytes),
            None if name == SHADING_FILE && !arguments.shading && !arguments.all => None,
            None if arguments.all || !(arguments.examples || name.contains('/')) => files.insert(name, bytes),
            _ => None,
        };
    }
    if arguments.examples {
        files.extend(built_in::EXAMPLES.iter().map(|scene| (format!("{}.toml", scene.name), scene.text.as_bytes())));
    }
    if arguments.challenges && !arguments.exercises {
        files.clear();
    }
    for exercise in EXERCISES.iter() {
        let is_wanted = match exercise.set {
            ExerciseSet::Waves => arguments.exercises,
            ExerciseSet::Shading => arguments.exercises && arguments.shading,
            ExerciseSet::Chapter => arguments.chapter,
            ExerciseSet::Challenges => arguments.challenges,
        };
        if is_wanted {
            files.insert(exercise.file.to_owned(), exercise.starter.as_bytes());
        }
    }
    files
}

pub fn run(arguments: Arguments) -> Result<()> {
    let folder = &arguments.folder;
    let mut written = 0;
    let mut kept = 0;
    for (name, bytes) in files(&arguments) {
        if folder.join(&name).symlink_metadata().is_ok() {
            kept += 1;
        } else {
            let is_shader = [".vert", ".frag", ".glsl"].iter().any(|ending| name.ends_with(ending));
            let text = (arguments.all && is_shader).then(|| stamped(&String::from_utf8_lossy(bytes)));
            write_new(&folder.join(&name), text.as_ref().map_or(bytes, String::as_bytes))?;
            written += 1;
        }
    }
    let folder = folder.display();
    tell(format_args!("wrote {written} files to {folder}"));
    if kept > 0 {
        tell(format_args!("kept {kept} files that exist already; delete a file to get a new copy of it"));
    }
    if arguments.examples {
        tell(format_args!("edit them live: gems-water {folder}  (PageDown steps through the scenes)"));
        return Ok(());
    }
    let scene = match arguments {
        Arguments { challenges: true, .. } => "first-wave ",
        Arguments { chapter: true, .. } => "texture-waves ",
        Arguments { shading: true, .. } => "shaded ",
        _ => "",
    };
    tell(format_args!(
        "edit them live: gems-water {scene}--shaders {folder}  (keys 1, 2, 3 choose the file that runs)"
    ));
    tell(format_args!("check them:     gems-water check --shaders {folder}"));
    Ok(())
}
