//! Marks each step: runs the trials, gives the verdict, and has a failure explained.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Result, bail};
use base64::prelude::*;

use super::case::Outcome;
use super::finding::{Aspect, Finding};
use super::pictures::picture;
use super::report::StepReport;
use super::shader_under_test::{ShaderSubject, sine_error, sine_probe};
use super::task::{Quantity, Role, Task, Trial};
use super::{naming, normals, positions};
use crate::glsl::{Instrument, Library, Shader};
use crate::render::Renderer;
use crate::scene::Scene;

pub struct Marker<'a> {
    renderer: &'a mut Renderer,
    /// For an assignment there is no built-in file to fall back on, and no list of mistakes.
    is_assignment: bool,
    /// The most that this driver's `sin` and `cos` are off.
    pub sine_error: f64,
    /// Added to them, to stand in for a worse driver.
    injected_error: f64,
    /// Without, a failed step gets only its verdict, which is quicker.
    pub explains: bool,
    /// With, each step gets pictures of the trial that it fails, or else of the first trial.
    pub draws: bool,
}

impl<'a> Marker<'a> {
    pub fn new(renderer: &'a mut Renderer, is_assignment: bool) -> Result<Marker<'a>> {
        Marker::with_worse_sine(renderer, is_assignment, 0.0)
    }

    pub(super) fn with_worse_sine(
        renderer: &'a mut Renderer,
        is_assignment: bool,
        injected_error: f64,
    ) -> Result<Marker<'a>> {
        let probe = with_sine_error(Rc::new(sine_probe()?), injected_error);
        let sine_error = sine_error(&mut ShaderSubject { renderer, shader: probe })?;
        Ok(Marker { renderer, is_assignment, sine_error, injected_error, explains: true, draws: false })
    }

    pub fn mark(&mut self, task: &Task) -> Vec<StepReport> {
        let (library, name) = (self.renderer.library(), task.mode.file());
        let is_near_miss = library.near_miss(&name).is_some();
        let (file, built_in) =
            (library.shown_name(&name), !library.is_users(&name) && !is_near_miss && !self.is_assignment);
        let mut reports = Vec::from_iter(
            task.steps.iter().map(|step| StepReport { built_in, ..StepReport::failed(&step.name, &file) }),
        );
        if let Err(error) = self.fill_in(task, &mut reports) {
            for report in &mut reports {
                let message = format!("{error:#}");
                (report.passed, report.findings) = (false, vec![Finding::in_words(Aspect::Runs, &message)]);
                report.message = Some(message);
            }
        }
        reports
    }

    /// What could make the task's mark differ on another driver.
    pub fn warnings(&mut self, task: &Task) -> Vec<String> {
        let Some(trial) = task.trials.last() else { return Vec::new() };
        // A shader that does not run is reported in its marks.
        self.renderer.measure().unset_variable_warnings(&trial.scene).unwrap_or_default()
    }

    fn shader(&mut self, task: &Task) -> Result<Rc<Shader>> {
        let (library, name) = (self.renderer.library(), task.mode.file());
        if let Some(miss) = library.near_miss(&name) {
            bail!("there is no {name}, but there is {}: move or rename it", miss.display());
        }
        if self.is_assignment && !library.is_users(&name) {
            bail!("there is no {name} in the folder");
        }
        let scene = task.trials.first().map_or_else(Scene::default, |trial| trial.scene.clone());
        Ok(with_sine_error(self.renderer.measure().current_vertex_shader(&scene)?, self.injected_error))
    }

    fn fill_in(&mut self, task: &Task, reports: &mut [StepReport]) -> Result<()> {
        let shader = self.shader(task)?;
        let mut subject = ShaderSubject { renderer: self.renderer, shader };
        let mut outcomes = Vec::new();
        for trial in &task.trials {
            if self.is_assignment || is_marked_on(&subject.shader, trial) {
                outcomes.push(Outcome { trial, found: subject.run(trial)?, sine_error: self.sine_error });
            }
        }
        let mut of_positions = if self.explains { positions::findings(&mut subject, &outcomes)? } else { Vec::new() };
        if !of_positions.is_empty() {
            of_positions.splice(0..0, ignored_uniforms(&subject.shader, task, self.is_assignment));
        }

        for (step, report) in task.steps.iter().zip(reports) {
            // A wrong position comes first, since the normal is derived from it.
            let first_wrong =
                |quantity: &Quantity| Some((*quantity, outcomes.iter().find(|outcome| !outcome.passes(*quantity))?));
            let failure = step.quantities.iter().find_map(first_wrong);
            let shown = failure.map_or(step.quantities.first().copied(), |(quantity, _)| Some(quantity));
            let points =
                outcomes.iter().flat_map(|outcome| shown.map(|quantity| outcome.points(quantity)).unwrap_or_default());
            report.worst = points.max_by(|a, b| a.error.total_cmp(&b.error));
            report.passed = failure.is_none();
            if let Some((quantity, outcome)) = failure.or(shown.zip(outcomes.first())).filter(|_| self.draws) {
                // A picture that cannot be drawn must not change the mark.
                report.pictures =
                    pictures(subject.renderer, outcome.trial, quantity, self.is_assignment).unwrap_or_default();
            }
            let Some((quantity, simplest)) = failure.filter(|_| self.explains) else { continue };

            if step.quantities.contains(&Quantity::Normal) {
                report.findings = normals::findings(&mut subject, &outcomes, &of_positions)?;
            }
            if quantity == Quantity::Position {
                let of_normals = report.findings.iter().filter(|finding| finding.aspect == Aspect::Normal);
                report.findings = of_positions.iter().chain(of_normals).cloned().collect();
            }
            report.case = simplest.simplest_case(quantity);
            report.trial = Some(format!("{}/{}", step.name, simplest.trial.slug()));
            report.mistake = if self.is_assignment { None } else { naming::mistake(&outcomes, quantity) };
            report.message = report.mistake.and_then(|mistake| mistake.explanation()).map(String::from);
        }
        Ok(())
    }
}

/// The shader's and the expected one. An assignment of version 1 has no expected one.
fn pictures(renderer: &mut Renderer, trial: &Trial, quantity: Quantity, is_assignment: bool) -> Result<Vec<String>> {
    let mut pictures = vec![BASE64_STANDARD.encode(picture(renderer, &trial.scene, quantity)?)];
    if is_assignment {
        pictures.extend(trial.pictures.get(quantity as usize).cloned());
    } else {
        let mut built_in = Renderer::new(renderer.gl(), Library::default())?;
        pictures.push(BASE64_STANDARD.encode(picture(&mut built_in, &trial.scene, quantity)?));
    }
    Ok(pictures)
}

fn with_sine_error(shader: Rc<Shader>, error: f64) -> Rc<Shader> {
    if error == 0.0 { shader } else { shader.instrumented(Instrument::InexactSine(error)) }
}

/// A shader is not marked on rings, phases, speeds or fades that it does not declare.
fn is_marked_on(shader: &Shader, trial: &Trial) -> bool {
    match trial.role {
        Role::Ring => shader.declares("center"),
        Role::Fade => shader.has_fade,
        Role::Phase => shader.declares("phase"),
        Role::Speed => shader.declares("S"),
        _ => true,
    }
}

/// The uniforms that the trials vary, and that the shader never reads.
fn ignored_uniforms(shader: &Shader, task: &Task, is_assignment: bool) -> Option<Finding> {
    let mut ignored = BTreeSet::new();
    for trial in &task.trials {
        for name in trial.scene.uniforms.keys() {
            // The key of an array's item or a struct's member starts with the uniform's name.
            if !shader.uses(name.split(['[', '.']).next().unwrap_or(name)) {
                ignored.insert(name.as_str());
            }
        }
        let input = match trial.role {
            Role::Ring => "center",
            Role::Phase => "phase",
            _ => continue,
        };
        if is_assignment && !shader.reads(input) {
            ignored.insert(input);
        }
    }
    let names = Vec::from_iter(ignored).join(", ");
    let message = format!("the trials set uniforms that your shader does not use: {names}");
    (!names.is_empty()).then(|| Finding::in_words(Aspect::Runs, message))
}
