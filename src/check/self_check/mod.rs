//! Checks a shader that has no reference, by comparing it with itself: its normal with its own surface,
//! and its surface with its mesh.

mod aliasing;
mod differences;
mod normal;
mod normal_output;
mod normal_samples;
mod spectrum;
mod subject;
mod time_jumps;
mod vertices;
mod wave_causes;

use anyhow::Result;

use super::finding::Aspect;
use super::report::StepReport;
use super::runner::{sine_error, with_sine_error};
use crate::model::scene::{Role, Scene};
use crate::model::waves::Normals;
use crate::render::Renderer;
use crate::shader::Shader;
pub use normal_output::find_normal;
use subject::Subject;

/// Runs the steps `finite`, `normal`, `folds`, `aliasing` and `time`. A shader that does not run gets only `runs`.
pub fn check_by_itself(renderer: &mut Renderer, scene: &Scene) -> Vec<StepReport> {
    steps(renderer, scene, 0.0).unwrap_or_else(|error| {
        let file = scene.shader.clone().unwrap_or_else(|| renderer.library().shown_name(&scene.mode.file()));
        vec![StepReport::failed(Aspect::Runs, format!("{error:#}")).named("runs", &file)]
    })
}

/// `injected_error` is added to `sin` and `cos`, to imitate a less exact driver.
fn steps(renderer: &mut Renderer, scene: &Scene, injected_error: f64) -> Result<Vec<StepReport>> {
    let sine_error = sine_error(renderer, injected_error)?;
    let normal_output = find_normal(renderer, &scene.unsplit())?;
    let mut scene = scene.clone();
    scene.bind.extend(normal_output.clone().map(|output| (output, Role::Normal)));
    let mut subject = Subject::new(renderer, &scene)?;
    subject.runner.shader = with_sine_error(subject.runner.shader, injected_error);
    let file = subject.runner.shader.shown.clone();

    let (finite, folds) = vertices::check(&mut subject)?;
    let Some(folds) = folds else { return Ok(vec![finite.named("finite", &file)]) };
    let time = time_jumps::check(&mut subject, finite.has_failed())?;
    let mut normal = normal::check(&mut subject, sine_error)?;
    if let Some(reason) = reason_to_ignore_normal(&scene, &subject.runner.shader).filter(|_| normal.has_failed()) {
        normal = StepReport::not_checked(format!("{reason} {}", normal.message.unwrap_or_default()));
    }
    let reports = [
        ("finite", finite),
        ("normal", StepReport { normal_output, ..normal }),
        ("folds", folds),
        ("aliasing", aliasing::check(&mut subject)?),
        ("time", time),
    ];
    Ok(reports.into_iter().map(|(step, report)| report.named(step, &file)).collect())
}

/// The reason, if there is one, why a wrong normal is not the shader's fault.
fn reason_to_ignore_normal(scene: &Scene, shader: &Shader) -> Option<String> {
    if scene.normals != Normals::Tutorial {
        let method = scene.normals;
        return Some(format!("This scene uses {method} normals in place of the shader's, so this does not count:"));
    }
    let name = shader.attribute_without_role()?.shown_name();
    Some(format!("The program does not know the attribute `{name}`, and has filled it with 1. So this does not count:"))
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
