//! assignment.toml: the weights and tolerances of the steps.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::check::marking::task::Task;
use crate::model::scene::Scene;
use crate::support::files::read_text;

const FILE: &str = "assignment.toml";

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepSettings {
    pub weight: Option<f64>,
    pub metres: Option<f64>,
    pub degrees: Option<f64>,
    pub color: Option<f64>,
}

/// The keys at the top are for every step that does not set its own.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    weight: Option<f64>,
    metres: Option<f64>,
    degrees: Option<f64>,
    color: Option<f64>,
    step: BTreeMap<String, StepSettings>,
}

/// Whether the file holds settings. In older folders a trial scene may have this name. No key is valid in both.
pub fn is_settings_file(path: &Path) -> bool {
    path.ends_with(FILE)
        && !read_text(path).is_ok_and(|text| Scene::parse(&text, &[]).is_ok_and(|scene| scene != Scene::default()))
}

impl Settings {
    pub fn in_folder(folder: &Path) -> Result<Settings> {
        let path = folder.join(FILE);
        if !path.exists() || !is_settings_file(&path) {
            return Ok(Settings::default());
        }
        let settings: Settings = toml::from_str(&read_text(&path)?).with_context(|| path.display().to_string())?;
        for name in settings.step.keys().map(String::as_str).chain([""]) {
            let StepSettings { weight, metres, degrees, color } = settings.of(name);
            ensure!(
                weight.is_none_or(|weight| (0.0..=1e6).contains(&weight)),
                "{FILE}: a weight must be from 0 to 1,000,000"
            );
            ensure!(
                metres.is_none_or(|metres| (1e-5..=100.0).contains(&metres)),
                "{FILE}: metres must be from 0.00001 to 100"
            );
            ensure!(
                degrees.is_none_or(|degrees| (0.001..=90.0).contains(&degrees)),
                "{FILE}: degrees must be from 0.001 to 90"
            );
            ensure!(color.is_none_or(|color| (0.002..=1.0).contains(&color)), "{FILE}: color must be from 0.002 to 1");
        }
        for (name, step) in &settings.step {
            ensure!(
                step.metres.is_none() || name.ends_with("-position"),
                "{FILE}: step.{name} has `metres`, which only a position step uses"
            );
            ensure!(
                step.degrees.is_none() || name.ends_with("-normal"),
                "{FILE}: step.{name} has `degrees`, which only a normal step uses"
            );
            ensure!(
                step.color.is_none() || name.ends_with("-color"),
                "{FILE}: step.{name} has `color`, which only a color step uses"
            );
        }
        Ok(settings)
    }

    pub fn of(&self, step: &str) -> StepSettings {
        let own = self.step.get(step).copied().unwrap_or_default();
        StepSettings {
            weight: own.weight.or(self.weight),
            metres: own.metres.or(self.metres),
            degrees: own.degrees.or(self.degrees),
            color: own.color.or(self.color),
        }
    }

    pub fn has_own_weight(&self, step: &str) -> bool {
        self.step.get(step).is_some_and(|own| own.weight.is_some())
    }

    pub fn check_names(&self, tasks: &[Task]) -> Result<()> {
        let steps = Vec::from_iter(tasks.iter().flat_map(|task| &task.steps).map(|step| step.name.as_str()));
        for name in self.step.keys() {
            ensure!(
                steps.contains(&name.as_str()),
                "{FILE}: there is no step {name:?}; there are {}",
                steps.join(", ")
            );
        }
        Ok(())
    }
}
