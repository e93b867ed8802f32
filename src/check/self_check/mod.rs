//! Checks a shader that has no reference, by comparing it with itself: its normal with its own surface,
//! and its surface with its mesh.

mod aliasing;
mod normal;
mod normal_samples;
mod runner;
mod spectrum;
mod time_jumps;
mod verdict;
mod vertices;

use anyhow::Result;

use super::report::StepReport;
use crate::render::Renderer;
use crate::scene::Scene;
use crate::waves::Normals;
use runner::Runner;
use verdict::Verdict;

/// The steps `finite`, `normal`, `folds`, `aliasing` and `time`. A shader that does not run gets only `runs`.
pub fn check_by_itself(renderer: &mut Renderer, scene: &Scene) -> Vec<StepReport> {
    steps(renderer, scene).unwrap_or_else(|error| {
        let file = scene.shader.clone().unwrap_or_else(|| renderer.library().shown_name(&scene.mode.file()));
        vec![StepReport::not_run(&file, format!("{error:#}"))]
    })
}

fn steps(renderer: &mut Renderer, scene: &Scene) -> Result<Vec<StepReport>> {
    let mut runner = Runner::new(renderer, scene)?;
    let file = runner.shader.shown.clone();
    let (finite, folds) = vertices::check(&mut runner)?;
    if let Verdict::Fault(_) = finite {
        // Nothing else can be measured reliably.
        return Ok(vec![finite.report("finite", &file)]);
    }
    let normal = match normal::check(&mut runner)? {
        Verdict::Fault(fault) if scene.normals != Normals::Tutorial => Verdict::Note(format!(
            "This scene uses {} normals in place of the shader's, so this does not count: {}",
            scene.normals, fault.finding.message
        )),
        verdict => verdict,
    };
    let verdicts = [
        ("finite", finite),
        ("normal", normal),
        ("folds", folds),
        ("aliasing", aliasing::check(&mut runner)?),
        ("time", time_jumps::check(&mut runner)?),
    ];
    Ok(verdicts.into_iter().map(|(step, verdict)| verdict.report(step, &file)).collect())
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
