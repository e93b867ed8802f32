//! What a fragment shader is marked against, as plain data.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::check::finding::{list, number};
use crate::check::mistakes::Mistake;
use crate::model::scene::Scene;
use crate::render::Sample;

#[derive(Deserialize, Serialize)]
pub struct FragmentTask {
    pub file: String,
    /// Simplest first.
    pub trials: Vec<ColorTrial>,
}

#[derive(Deserialize, Serialize)]
pub struct ColorTrial {
    /// The step that it belongs to.
    pub step: String,
    pub name: String,
    /// Students must not learn its values.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_private: bool,
    /// It gives the shader its uniforms: `[uniforms]`, the time as `iTime`, and the camera as `eye`.
    pub scene: Scene,
    pub samples: Vec<Sample>,
    /// Each answer has a colour for each sample, and any one of them is right. The first is the usual one.
    pub answers: Vec<Vec<DVec3>>,
    /// For each sample. An assignment from an earlier release has none.
    #[serde(default)]
    pub alphas: Vec<f64>,
    /// It uses the work of the earlier steps too, so it counts only once those pass.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_earlier_steps: bool,
    /// For each of red, green and blue.
    pub tolerance: f64,
    /// What it means if this is the first trial of its step that fails.
    pub hint: String,
    /// The likeliest first. One mistake may be listed several times, with other colours.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<KnownMistake>,
}

#[derive(Deserialize, Serialize)]
pub struct KnownMistake {
    pub name: Mistake,
    pub message: String,
    /// For each sample.
    pub colors: Vec<DVec3>,
}

/// The largest difference in red, green or blue. A screen shows only 0 to 1, so the rest does not count.
pub fn color_error(expected: DVec3, found: DVec3) -> f64 {
    let shown = |color: DVec3| color.clamp(DVec3::ZERO, DVec3::ONE);
    if found.is_nan() { f64::INFINITY } else { (shown(expected) - shown(found)).abs().max_element() }
}

/// To four decimals, which keeps a stored trial short.
pub fn rounded(vector: DVec3) -> DVec3 {
    (vector * 1e4).round() / 1e4
}

impl ColorTrial {
    /// The first line of its simplest case.
    pub fn heading(&self) -> String {
        let mut values = Vec::new();
        for (name, value) in &self.scene.uniforms {
            match value.numbers()[..] {
                ref numbers if numbers.iter().all(|number| *number == 0.0) => {}
                [only] => values.push(format!("{name} = {}", number(only))),
                ref numbers => values.push(format!("{name} = {}", list(numbers))),
            }
        }
        format!("simplest case, \"{}\": {}; any other uniform is 0", self.name, values.join(", "))
    }

    pub fn is_near(&self, expected: &[DVec3], found: &[DVec3]) -> bool {
        expected.iter().zip(found).all(|(expected, found)| color_error(*expected, *found) <= self.tolerance)
    }

    pub fn accepts(&self, found: &[DVec3]) -> bool {
        self.answers.iter().any(|answer| self.is_near(answer, found))
    }

    pub fn is_whole(&self) -> bool {
        let fits = |colors: &Vec<DVec3>| colors.len() == self.samples.len();
        !self.samples.is_empty() && !self.answers.is_empty() && self.answers.iter().all(fits)
    }
}
