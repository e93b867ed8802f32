//! Marks the files that students are given. None of them may pass a step that carries a mark.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::settings::Settings;
use super::starter::starter_files;
use crate::check::marking::assignment::Assignment;
use crate::check::marking::marker::{Detail, Marker};
use crate::check::marking::task::Task;
use crate::shader::Library;
use crate::support::files::{tell, write_new};

/// The steps with a mark that the file `name` would pass, if it were handed in for this task with the other `files`.
pub fn steps_passed_by(
    marker: &mut Marker,
    task: &Task,
    name: &str,
    files: &BTreeMap<String, String>,
) -> Result<Vec<String>> {
    if Path::new(name).extension() != Path::new(&task.file()).extension() {
        return Ok(Vec::new());
    }
    let folder = tempfile::tempdir()?;
    for (other, text) in files {
        write_new(&folder.path().join(other), text.as_bytes())?;
    }
    write_new(&folder.path().join(task.file()), files[name].as_bytes())?;
    marker.detail = Detail::Verdict;
    let mut passed = Vec::new();
    for (step, report) in task.steps.iter().zip(marker.mark(Some(folder.path()), task)) {
        // If only a private trial fails, then `check` tells the student that the step has passed.
        if step.weight > 0.0 && (report.has_passed() || report.is_private) {
            passed.push(step.name.clone());
        }
    }
    Ok(passed)
}

/// Gives the weight 0 to each step that its starter file passes. It is an error if another given file passes a step.
pub fn keep_only_earned_marks(
    marker: &mut Marker,
    library: &Library,
    settings: &Settings,
    assignment: &mut Assignment,
) -> Result<()> {
    let mut given = BTreeMap::new();
    for tasks in assignment.tasks.iter().map(|task| assignment.tasks.iter().filter(|other| other.mode == task.mode)) {
        // A reference that marks no solution has no starter file, unless it is given for a fragment shader.
        given.extend(starter_files(library, tasks).unwrap_or_default());
    }
    for task in &assignment.tasks {
        given.extend(starter_files(library, [task]).into_iter().flatten().filter(|(_, file)| !file.is_whole));
    }
    let texts = BTreeMap::from_iter(given.iter().map(|(name, file)| (name.clone(), file.text.clone())));

    for task in &mut assignment.tasks {
        let file = task.file();
        let shown = library.shown_name(&file);
        if let Some(starter) = given.get(&file) {
            let passed = steps_passed_by(marker, task, &file, &texts)?;
            for step in task.steps.iter_mut().filter(|step| passed.contains(&step.name)) {
                let name = &step.name;
                ensure!(
                    !settings.has_own_weight(name),
                    "{name} has a weight, but the starter file of {shown} passes it"
                );
                tell(format_args!("note: {name} earns no marks, since the file that students are given passes it"));
                step.weight = 0.0;
            }
            ensure!(
                starter.is_whole || passed.is_empty() || task.steps.iter().any(|step| step.weight > 0.0),
                "{shown}: its starter file passes every step, because the solution changes nothing in any trial. \
                 Add a trial scene in which it does, with another camera, other waves or other values"
            );
        }
        for name in texts.keys().filter(|name| **name != file) {
            if let Some(step) = steps_passed_by(marker, task, name, &texts)?.first() {
                bail!(
                    "students are given {name}, which passes {step}. Take that answer out of {name}, or give {step} the weight 0"
                );
            }
        }
    }
    Ok(())
}
