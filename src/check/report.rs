//! The result of one step, as `check --json` prints it.

use serde::Serialize;

use super::case::Point;
use super::finding::Finding;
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
}

impl StepReport {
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
        }
    }
}
