//! The course's exercises, which are a built-in assignment. docs/architecture.md says how to add one.
//!
//! `sets/SET/N-NAME.vert` or `.frag` is a starter file. The `.toml` file beside it describes the trials and the known
//! mistakes, and the `.json` file has the numbers that were recorded from it. The set `waves` has no such files, because
//! its answers come from the f64 model.

mod waves;

use std::sync::LazyLock;

use anyhow::Result;
use include_dir::{Dir, include_dir};
use strum::VariantArray;

use super::marking::assignment::Assignment;
pub use super::marking::task::{Exercise, ExerciseSet};
use crate::shader::statement_hashes;

static SETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/check/exercises/sets");

/// In the order of the course.
pub static EXERCISES: LazyLock<Vec<Exercise>> = LazyLock::new(|| {
    let mut exercises = Vec::new();
    for &set in ExerciseSet::VARIANTS {
        let mut files = Vec::from_iter(SETS.get_dir(set.to_string()).into_iter().flat_map(Dir::files));
        files.sort_by_key(|file| file.path());
        for starter in files {
            let name = starter.path().file_name().and_then(|name| name.to_str()?.split_once('-'));
            let Some((_, file)) = name.filter(|(_, file)| file.ends_with(".vert") || file.ends_with(".frag")) else {
                continue;
            };
            let recording = SETS.get_file(starter.path().with_extension("json")).and_then(|json| json.contents_utf8());
            exercises.push(Exercise { set, file, starter: starter.contents_utf8().unwrap_or_default(), recording });
        }
    }
    exercises
});

/// The set `waves`, and those of the other exercises that `is_wanted` chooses.
pub fn exercises(is_wanted: impl Fn(&Exercise) -> bool) -> Result<Assignment> {
    let mut assignment = Assignment::empty();
    assignment.tasks.push(waves::flat_task()?);
    for exercise in EXERCISES.iter().filter(|exercise| exercise.set == ExerciseSet::Waves || is_wanted(exercise)) {
        let tasks = match exercise.recording {
            Some(json) => Assignment::parse(json)?.tasks,
            None => waves::tasks_of(exercise.file)?,
        };
        for mut task in tasks {
            task.exercise = Some(exercise);
            task.starter = statement_hashes(exercise.starter);
            assignment.tasks.push(task);
        }
    }
    Ok(assignment)
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
