//! The result of one step, as `check --json` prints it.

use serde::Serialize;

use super::case::Point;
use super::finding::{Aspect, Finding};
use super::mistakes::Mistake;

#[derive(Clone, Serialize)]
pub struct StepReport {
    pub step: String,
    pub passed: bool,
    pub file: String,
    /// The folder has no such file, so the built-in one was marked.
    pub built_in: bool,
    pub mistake: Option<Mistake>,
    /// The mistake in words, or why the shader did not run.
    pub message: Option<String>,
    pub worst: Option<Point>,
    /// Most basic first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// The simplest failing case, line by line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub case: Vec<String>,
    /// That case's name for `--trial`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trial: Option<String>,
    /// About a step that passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Seconds: when `worst` was measured, in a check that has no trials.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// For a feedback page: PNG files in base 64, of the shader's water and then of the expected water.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<String>,
}

impl StepReport {
    /// What is wrong, as lines of text.
    pub fn explanation(&self) -> Vec<String> {
        // Only a check that has no reference gives a time.
        if let (Some(_), Some(message)) = (self.time, &self.message) {
            return vec![self.mistake.map_or(message.clone(), |mistake| format!("{mistake}: {message}"))];
        }
        let mut lines =
            Vec::from_iter(self.findings.iter().map(|finding| format!("{}: {}", finding.aspect, finding.message)));
        if let (Some(mistake), Some(message)) = (self.mistake, &self.message) {
            lines.push(format!("these are the numbers of a known mistake, {mistake}: {message}"));
        }
        lines.extend(
            self.case
                .iter()
                .enumerate()
                .map(|(index, line)| if index == 0 { line.clone() } else { format!("  {line}") }),
        );
        lines
    }

    pub fn not_run(file: &str, why: String) -> StepReport {
        StepReport {
            findings: vec![Finding::in_words(Aspect::Runs, &why)],
            message: Some(why),
            ..StepReport::failed("runs", file)
        }
    }

    pub fn failed(step: &str, file: &str) -> StepReport {
        StepReport {
            step: step.to_owned(),
            passed: false,
            file: file.to_owned(),
            built_in: false,
            mistake: None,
            message: None,
            worst: None,
            findings: Vec::new(),
            case: Vec::new(),
            trial: None,
            note: None,
            time: None,
            pictures: Vec::new(),
        }
    }
}
