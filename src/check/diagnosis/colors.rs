//! What is wrong with a fragment shader's colours.

use glam::DVec3;

use crate::check::finding::{Aspect, Finding, number, say};
use crate::check::marking::case::Outcome;
use crate::check::marking::task::Quantity;
use crate::shader::Shader;

/// `outcome` is the first that fails. A known mistake says more than the trial's hint, and takes its place.
pub fn findings(shader: &Shader, outcome: &Outcome, has_known_mistake: bool) -> Vec<Finding> {
    let Some(worst) = outcome.worst(Quantity::Color) else { return Vec::new() };
    if worst.error <= outcome.tolerance(Quantity::Color) {
        return vec![Finding::in_words(Aspect::Color, say("wrong-alpha", &[]))];
    }
    let mut message = match &outcome.trial.hint {
        Some(hint) if !has_known_mistake || worst.found.is_nan() => hint.clone(),
        _ => say("color-off", &[&number(worst.error)]),
    };
    if worst.found == DVec3::ZERO && !has_known_mistake {
        message += &say("exactly-black", &[]);
    }
    let mut findings = Vec::from_iter(unknown_uniforms(shader, outcome));
    findings.push(Finding::of_vectors(Aspect::Color, worst.expected, worst.found, message));
    findings
}

fn unknown_uniforms(shader: &Shader, outcome: &Outcome) -> Option<Finding> {
    let mut names = Vec::from_iter(outcome.trial.scene.uniforms.keys().map(String::as_str));
    names.retain(|name| shader.own_uniforms.iter().all(|own| own.name != *name));
    let message = say("unknown-uniforms", &[&names.join(", ")]);
    // The trial of a shader that reads other outputs also sets the vertex shader's uniforms.
    (!names.is_empty() && !shader.reads_other_outputs()).then(|| Finding::in_words(Aspect::Runs, message))
}
