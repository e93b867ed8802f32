//! A lecturer's own homework: the answers of their reference shaders, as numbers and with no source.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use super::experiments::rest_points;
use super::task::{Answer, Purpose, Quantity, Step, Task, Trial};
use crate::check::diagnosis::profile::Measured;
use crate::model::scene::Scene;
use crate::render::Renderer;
use crate::support::files::read_long_text;

/// The format that this release writes. Version 1 has no weights, tolerances, pictures or starter.
/// Versions 1 and 2 do not say which trials are private, and have no fragment shaders.
const VERSION: u32 = 3;
const MAX_MEBIBYTES: u64 = 256;

#[derive(Deserialize, Serialize)]
pub struct Assignment {
    version: u32,
    /// A page keeps the student's work under it. It stays the same when the lecturer writes the same homework again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub tasks: Vec<Task>,
    /// The images and meshes that the trials name, in hexadecimal.
    files: BTreeMap<String, String>,
    /// Where those lie while the assignment is open.
    #[serde(skip)]
    _unpacked: Option<tempfile::TempDir>,
}

impl Assignment {
    pub fn empty() -> Assignment {
        Assignment { version: VERSION, id: None, tasks: Vec::new(), files: BTreeMap::new(), _unpacked: None }
    }

    /// An assignment of only one of its tasks, which is quicker to read.
    pub fn json_of_task(&self, task: &Task, has_pictures: bool) -> Result<String> {
        let mut task = serde_json::to_value(task)?;
        for trial in task["trials"].as_array_mut().into_iter().flatten().filter(|_| !has_pictures) {
            trial["pictures"] = serde_json::json!([]);
        }
        Ok(serde_json::json!({ "version": self.version, "tasks": [task], "files": self.files }).to_string())
    }

    pub fn has_private_trials(&self) -> bool {
        self.tasks.iter().flat_map(|task| &task.trials).any(|trial| trial.is_private)
            || self.tasks.iter().flat_map(Task::color_trials).any(|trial| trial.is_private)
    }

    /// The assignment that students get.
    pub fn without_private_trials(mut self) -> Assignment {
        for task in &mut self.tasks {
            task.trials.retain(|trial| !trial.is_private);
            if let Some(fragment) = &mut task.fragment {
                fragment.trials.retain(|trial| !trial.is_private);
            }
        }
        self
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    pub fn open(path: &Path) -> Result<Assignment> {
        let text = read_long_text(path, MAX_MEBIBYTES)?;
        Assignment::parse(&text).with_context(|| format!("{} is not an assignment that can be used", path.display()))
    }

    pub fn parse(text: &str) -> Result<Assignment> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = serde_json::from_str(text).context("`gems-water assign` writes one")?;
        ensure!(
            (1..=VERSION).contains(&version),
            "it has version {version}, and this gems-water reads versions 1 to {VERSION}; a newer one may read it"
        );
        let mut assignment: Assignment = serde_json::from_str(text)?;

        let folder = tempfile::tempdir()?;
        for (name, digits) in &assignment.files {
            ensure!(
                name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.'),
                "{name:?} is not a valid name for a file in an assignment"
            );
            let byte = |pair: &[u8]| u8::from_str_radix(std::str::from_utf8(pair).ok()?, 16).ok();
            let bytes: Option<Vec<u8>> = digits.as_bytes().chunks(2).map(byte).collect();
            std::fs::write(folder.path().join(name), bytes.with_context(|| format!("{name} is damaged"))?)?;
        }
        ensure!(!assignment.tasks.is_empty(), "it has no tasks");
        for task in &mut assignment.tasks {
            let has_trials = |step: &Step| match task.fragment {
                Some(_) => task.color_trials().iter().any(|trial| trial.step == step.name),
                None => !task.trials.is_empty() && !step.quantities.contains(&Quantity::Color),
            };
            ensure!(!task.steps.is_empty() && task.steps.iter().all(has_trials), "{} has no trials", task.file());
            ensure!(task.steps.iter().all(|step| step.weight >= 0.0), "a weight of {} is damaged", task.file());
            for trial in task.fragment.iter_mut().flat_map(|fragment| &mut fragment.trials) {
                trial.scene.check_limits()?;
                ensure!(trial.is_whole(), "the trial \"{}\" is damaged", trial.name);
                (trial.scene.mode, trial.scene.folder) = (task.mode.clone(), Some(folder.path().to_owned()));
            }
            for trial in &mut task.trials {
                trial.scene.check_limits()?;
                let is_whole = !matches!(&trial.wave, Some(Measured::Wave(profile)) if profile.offsets.is_empty());
                let has_waves = trial.purpose == Purpose::Scene || !trial.scene.waves.is_empty();
                ensure!(is_whole && has_waves && !trial.answers.is_empty(), "the trial \"{}\" is damaged", trial.name);
                trial.is_private |= version == 2 && has_private_points(trial);
                (trial.scene.mode, trial.scene.folder) = (task.mode.clone(), Some(folder.path().to_owned()));
            }
        }
        Ok(Assignment { _unpacked: Some(folder), ..assignment })
    }

    /// Copies in the images and meshes that the scene names, and has it name the copies.
    pub fn take_in_files(&mut self, renderer: &Renderer, scene: &mut Scene) -> Result<()> {
        let folder = scene.folder.take();
        for name in scene.file_names() {
            let extension = if name.to_lowercase().ends_with(".obj") { "obj" } else { "png" };
            let bytes = renderer.library().locate(name, extension, folder.as_deref())?.bytes()?;
            let digits: String = bytes
                .iter()
                .flat_map(|byte| [byte >> 4, byte & 15])
                .filter_map(|digit| char::from_digit(digit.into(), 16))
                .collect();
            let known = self.files.iter().find(|(_, known)| **known == digits).map(|(name, _)| name.clone());
            *name = known.unwrap_or_else(|| format!("{}.{extension}", self.files.len()));
            self.files.insert(name.clone(), digits);
        }
        Ok(())
    }
}

/// A private trial skips a mesh's first vertex, and moves its points on a plane.
fn has_private_points(trial: &Trial) -> bool {
    if trial.scene.mesh.is_some() {
        return trial.answers[0].vertex == 1;
    }
    let (public, _) = rest_points(&trial.scene);
    let is_moved = |answer: &Answer| {
        public.get(answer.vertex as usize).is_some_and(|point| point.distance(answer.rest.xz()) > 1e-3)
    };
    trial.answers.iter().any(is_moved)
}
