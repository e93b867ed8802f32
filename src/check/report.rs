//! The result of each step, as `check --json` prints it.

use glam::{DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::finding::{Aspect, Finding, list, number, say};
use super::marking::case::Point;
use super::marking::task::Quantity;
use super::mistakes::{Mistake, MistakeName};

const PRIVATE_FAILURE: &str = "It fails a trial whose values you were not given. \
    The formula must be right for every value of the uniforms, at every place and time.";

/// In JSON it is true, false or null.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, Deserialize, Serialize)]
#[serde(from = "Option<bool>", into = "Option<bool>")]
pub enum Verdict {
    /// It was measured, and found right.
    #[strum(serialize = "passed")]
    Passed,
    #[default]
    #[strum(serialize = "FAILED")]
    Failed,
    #[strum(serialize = "not checked")]
    NotChecked,
}

impl From<Verdict> for Option<bool> {
    fn from(verdict: Verdict) -> Option<bool> {
        (verdict != Verdict::NotChecked).then_some(verdict == Verdict::Passed)
    }
}

impl From<Option<bool>> for Verdict {
    fn from(passed: Option<bool>) -> Verdict {
        passed.map_or(Verdict::NotChecked, |passed| if passed { Verdict::Passed } else { Verdict::Failed })
    }
}

/// Why a failed step needs only one line.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Summary {
    /// With the comment that marks its lines.
    NotStarted(String),
    /// Each with the name of another step.
    SameReason(String),
    BuildsOn(String),
}

/// Where and when something was measured.
#[derive(Clone, Copy)]
pub struct Spot {
    /// The nearest one.
    pub vertex: u32,
    /// World space.
    pub rest: DVec3,
    pub time: f64,
}

impl std::fmt::Display for Spot {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let time = number(self.time);
        if self.rest.y == 0.0 {
            let point = self.rest.xz().to_array().map(|x| (x * 10.0).round() / 10.0);
            write!(f, "at (x, z) = {} and time {time} s", list(point))
        } else {
            write!(f, "at vertex {} and time {time} s", self.vertex)
        }
    }
}

#[derive(Deserialize, Serialize)]
pub struct Report {
    /// No step has failed.
    pub passed: bool,
    pub sine_error: f64,
    pub steps: Vec<StepReport>,
    /// The steps of a folder's other shaders, which earn no marks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_modes: Vec<StepReport>,
}

impl Report {
    pub fn new(steps: Vec<StepReport>, own_modes: Vec<StepReport>, sine_error: f64) -> Report {
        Report { passed: !steps.iter().chain(&own_modes).any(StepReport::has_failed), sine_error, steps, own_modes }
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct StepReport {
    pub step: String,
    #[serde(rename = "passed")]
    pub verdict: Verdict,
    pub file: String,
    /// The folder has no such file, so the built-in one was marked.
    pub built_in: bool,
    pub mistake: Option<MistakeName>,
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
    /// It fails only private trials, so its findings, its case and its worst point are not for the student.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_private: bool,
    /// The output that was checked as the normal, where the window does not draw with that one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal_output: Option<String>,
    /// One line that is shown in place of the findings: the step is not started, or it fails because of another step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<Summary>,
    /// About a step that passes, or why a step was not checked.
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
    /// What is wrong, in sentences. A compiler's error has several lines.
    pub fn sentences(&self) -> Vec<String> {
        if self.trial.is_none() {
            let name = self.mistake.as_ref().map_or(String::new(), |mistake| format!("{mistake}: "));
            return Vec::from_iter(self.message.iter().map(|message| format!("{name}{message}")));
        }
        let mut sentences =
            Vec::from_iter(self.findings.iter().map(|finding| format!("{}: {}", finding.aspect, finding.message)));
        sentences.extend(
            self.mistake.as_ref().zip(self.message.as_ref()).map(|(mistake, message)| mistake.sentence(message)),
        );
        sentences
    }

    /// The sentences, and then the simplest case.
    pub fn explanation(&self) -> Vec<String> {
        self.sentences().into_iter().chain((!self.case.is_empty()).then(|| self.case.join("\n  "))).collect()
    }

    /// What is worth saying after the steps before it. Only the first failure in a file is explained in full.
    pub fn explanation_after(&self, earlier: &[StepReport]) -> Vec<String> {
        let failed = Vec::from_iter(earlier.iter().filter(|other| other.has_failed() && other.file == self.file));
        match &self.summary {
            Some(Summary::NotStarted(_)) if !failed.is_empty() => return vec![say("not-started", &[])],
            Some(Summary::NotStarted(comment)) => return vec![say("start-here", &[&self.file, comment])],
            Some(Summary::SameReason(step)) => return vec![say("same-reason", &[step])],
            Some(Summary::BuildsOn(step)) => return vec![say("builds-on", &[step])],
            None => {}
        }
        let is_twin = |other: &&&StepReport| other.trial.is_none() && other.message == self.message;
        if self.trial.is_none() {
            let twin = failed.iter().find(is_twin).filter(|_| self.has_failed());
            return twin.map_or_else(|| self.explanation(), |twin| vec![say("same-reason", &[&twin.step])]);
        }
        // A colour has only one aspect, so `summary` is all that can link two such steps.
        let is_known = |finding: &&Finding| {
            finding.aspect != Aspect::Color
                && failed.iter().flat_map(|other| &other.findings).any(|other| other.aspect == finding.aspect)
        };
        let (known, new): (Vec<_>, Vec<_>) = self.findings.iter().partition(is_known);
        if known.is_empty() {
            return self.explanation();
        }
        let mut lines = vec![say("same-reason", &[&failed[0].step])];
        lines.extend(new.iter().map(|finding| say("also", &[&finding.aspect, &finding.message])));
        lines
    }

    /// A copy with nothing from a private trial.
    pub fn for_student(&self) -> StepReport {
        if !self.is_private {
            return self.clone();
        }
        let message = Some(PRIVATE_FAILURE.to_owned());
        StepReport { message, is_private: true, ..StepReport::default() }.named(&self.step, &self.file)
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Passed
    }

    pub fn has_failed(&self) -> bool {
        self.verdict == Verdict::Failed
    }

    pub fn passed() -> StepReport {
        StepReport { verdict: Verdict::Passed, ..StepReport::default() }
    }

    pub fn passed_with(note: String) -> StepReport {
        StepReport { note: Some(note), ..StepReport::passed() }
    }

    pub fn not_checked(why: impl Into<String>) -> StepReport {
        StepReport { verdict: Verdict::NotChecked, note: Some(why.into()), ..StepReport::default() }
    }

    /// A failure that has no place on the surface.
    pub fn failed(aspect: Aspect, message: String) -> StepReport {
        let findings = vec![Finding::in_words(aspect, &message)];
        StepReport { findings, message: Some(message), ..StepReport::default() }
    }

    /// `values` are the expected and the found normal or position.
    pub fn failed_at(spot: Spot, aspect: Aspect, values: [DVec3; 2], message: String) -> StepReport {
        let [expected, found] = values;
        let quantity = if aspect == Aspect::Normal { Quantity::Normal } else { Quantity::Position };
        let worst = Point {
            scene: format!("time {} s", number(spot.time)),
            vertex: spot.vertex,
            rest: spot.rest.xz(),
            quantity,
            expected,
            found,
            error: quantity.error(expected, found),
        };
        StepReport {
            findings: vec![Finding::of_vectors(aspect, expected, found, message.clone())],
            message: Some(message),
            worst: Some(worst),
            time: Some(spot.time),
            ..StepReport::default()
        }
    }

    pub fn with_mistake(self, mistake: Mistake) -> StepReport {
        StepReport { mistake: Some(mistake.into()), ..self }
    }

    pub fn named(self, step: &str, file: &str) -> StepReport {
        StepReport { step: step.to_owned(), file: file.to_owned(), ..self }
    }
}
