//! Finds out how much a reference's result could differ on another driver, and refuses one that is not reliable.

use anyhow::{Result, bail, ensure};
use glam::DVec3;

use crate::check::marking::task::{Quantity, Trial};
use crate::check::runner::Runner;
use crate::model::scene::Scene;
use crate::render::pass::Captured;
use crate::shader::Instrument;

/// About the error of `sin` and `cos` on a GPU.
pub const SINE_ERROR: f64 = 2e-4;
/// The largest fraction of the points that may lie on a step or a crease, where a tiny error changes the result.
const MOST_UNSTABLE: f64 = 0.05;

pub const HASH_ADVICE: &str = "For random numbers, use a hash of whole numbers, as `random` in terrain.vert does. \
    `gems-water init DIR --examples` writes that file";

/// Refuses a result that GLSL leaves undefined.
pub fn check_is_defined(reference: &mut Runner, scene: &Scene) -> Result<()> {
    let mut measure = reference.renderer.measure();
    if let Some(message) =
        measure.unset_variable_warnings(scene)?.into_iter().chain(measure.undefined_call(scene)?).next()
    {
        bail!(message);
    }
    Ok(())
}

/// Removes from the trial each point at which another driver could give a very different result.
pub fn keep_stable_points(reference: &mut Runner, trial: &mut Trial) -> Result<()> {
    const UNSTABLE_DEGREES: f64 = 5.0;
    let found = reference.run(trial)?;
    let with_other_sine = reference.instrumented(Instrument::InexactSine(SINE_ERROR)).run(trial)?;
    let with_other_rounding = reference.instrumented(Instrument::OtherRounding).run(trial)?;

    // Marking measures the sine's error and widens the tolerance for it. It cannot do that for different rounding.
    let limits = [trial.tolerances[0] + 0.1 * displacement_span(trial, &found), UNSTABLE_DEGREES];
    let causes = [
        (
            with_other_sine,
            limits,
            "a tiny error in `sin` or `cos` changes it a lot, as in `fract(sin(x) * 43758.5453)`",
        ),
        (
            with_other_rounding,
            trial.tolerances,
            "it takes `fract` of a large number, whose last digits each driver rounds in its own way",
        ),
    ];
    let mut is_stable = vec![true; found.len()];
    for (other, [metres, degrees], cause) in causes {
        let mut unstable = 0.0;
        for (index, (found, other)) in found.iter().zip(other).enumerate() {
            let has_moved = Quantity::Position.error(found.position, other.position) > metres;
            if has_moved || Quantity::Normal.error(found.normal, other.normal) > degrees {
                is_stable[index] = false;
                unstable += 1.0;
            }
        }
        ensure!(
            unstable <= MOST_UNSTABLE * found.len() as f64,
            "its result depends on the driver, so a right answer could fail: {cause}. {HASH_ADVICE}"
        );
    }
    let mut is_stable = is_stable.into_iter();
    trial.answers.retain(|_| is_stable.next() == Some(true));
    Ok(())
}

/// The range of the displacements, in metres, along the axis where that range is largest.
fn displacement_span(trial: &Trial, found: &[Captured]) -> f64 {
    let mut low = DVec3::MAX;
    let mut high = DVec3::MIN;
    for (answer, found) in trial.answers.iter().zip(found) {
        low = low.min(found.position - answer.rest);
        high = high.max(found.position - answer.rest);
    }
    (high - low).max_element()
}
