//! Marks each step: runs the trials, gives the verdict, and has a failure explained.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use base64::prelude::*;

use super::case::Outcome;
use super::pictures::picture;
use super::task::{Purpose, Quantity, Step, Task, Trial};
use crate::check::diagnosis::naming;
use crate::check::diagnosis::normals;
use crate::check::diagnosis::positions;
use crate::check::finding::{Aspect, Finding};
use crate::check::report::{StepReport, Verdict};
use crate::check::runner::{Runner, sine_error, with_sine_error};
use crate::check::self_check::find_normal;
use crate::check::shading::{self, marking::read_fragment_shader};
use crate::model::scene::{self, Scene};
use crate::render::Renderer;
use crate::render::gl::Gl;
use crate::render::pass::Captured;
use crate::shader::{Instrument, Library, Shader};

pub const UNDEFINED_CLAMP: &str = "the result depends on the driver, because a `clamp` gets a lower limit that is above \
    its upper limit. The order of its arguments is clamp(x, lowest, highest)";

pub struct Marker {
    /// Its passes are always the built-in ones, so no file of a student's can change how a shader is measured.
    renderer: Renderer,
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
    /// A lecturer's own folder may have links to files elsewhere. A student's may not.
    pub follows_links: bool,
}

impl Marker {
    pub fn new(gl: &Gl, is_assignment: bool) -> Result<Marker> {
        Marker::with_worse_sine(gl, is_assignment, 0.0)
    }

    pub fn with_worse_sine(gl: &Gl, is_assignment: bool, injected_error: f64) -> Result<Marker> {
        let mut renderer = Renderer::new(gl, Library::default())?;
        let sine_error = sine_error(&mut renderer, injected_error)?;
        Ok(Marker {
            renderer,
            is_assignment,
            sine_error,
            injected_error,
            explains: true,
            draws: false,
            follows_links: false,
        })
    }

    /// Marks the task's file in the student's folder. For an exercise that the folder lacks, it marks the built-in file.
    pub fn mark(&mut self, folder: Option<&Path>, task: &Task) -> Vec<StepReport> {
        let name = task.file();
        let library = folder.map(|folder| Library::of_answer(folder, &name)).unwrap_or_default();
        let library = if self.follows_links { library } else { library.without_links() };
        let file = library.shown_name(&name);
        let built_in = !library.is_users(&name) && library.near_miss(&name).is_none() && !self.is_assignment;
        self.renderer.loader.reload(if built_in { Library::default() } else { library });

        let reports = self
            .reports(folder, task, built_in)
            .unwrap_or_else(|error| vec![StepReport::failed(Aspect::Runs, format!("{error:#}")); task.steps.len()]);
        let named = |(step, report): (&Step, StepReport)| StepReport { built_in, ..report.named(&step.name, &file) };
        task.steps.iter().zip(reports).map(named).collect()
    }

    /// What could make the mark differ on another driver, for the task that was marked last.
    pub fn warnings(&mut self, task: &Task) -> Vec<String> {
        let Some(trial) = task.trials.last() else { return Vec::new() };
        // A shader that does not run is reported in its marks.
        self.renderer.measure().unset_variable_warnings(&trial.scene).unwrap_or_default()
    }

    fn shader(&mut self, task: &Task) -> Result<Rc<Shader>> {
        let mut scene = task.trials.first().map_or_else(Scene::default, |trial| trial.scene.clone());
        if let Some(output) = find_normal(&mut self.renderer, &scene)? {
            scene.bind.insert(output, scene::Role::Normal);
        }
        Ok(with_sine_error(self.renderer.measure().current_vertex_shader(&scene)?, self.injected_error))
    }

    fn reports(&mut self, folder: Option<&Path>, task: &Task, is_built_in: bool) -> Result<Vec<StepReport>> {
        let (library, name) = (self.renderer.library(), task.file());
        if let Some(miss) = library.near_miss(&name) {
            bail!("there is no {name}, but there is {}: move or rename it", miss.display());
        }
        ensure!(is_built_in || library.is_users(&name), "there is no {name} in the folder");
        let shader = match task.fragment {
            Some(_) => with_sine_error(read_fragment_shader(&self.renderer, &name)?, self.injected_error),
            None => self.shader(task)?,
        };
        let mut reports = self.run_trials(folder, task, shader.clone(), self.explains)?;
        if shader.uses("clamp") && reports.iter().any(StepReport::has_passed) {
            let with_other_clamp = self.run_trials(folder, task, shader.instrumented(Instrument::OtherClamp), false)?;
            for (report, other) in reports.iter_mut().zip(with_other_clamp) {
                if report.has_passed() && other.has_failed() {
                    *report = StepReport {
                        worst: report.worst.take(),
                        ..StepReport::failed(Aspect::Finite, UNDEFINED_CLAMP.to_owned())
                    };
                }
            }
        }
        Ok(reports)
    }

    fn run_trials(
        &mut self,
        folder: Option<&Path>,
        task: &Task,
        shader: Rc<Shader>,
        explains: bool,
    ) -> Result<Vec<StepReport>> {
        if let Some(fragment) = &task.fragment {
            return shading::marking::reports(&mut self.renderer, folder, &shader, task, fragment);
        }
        let mut runner = Runner { renderer: &mut self.renderer, shader };
        let (mut public, mut private, mut ignored) = (Vec::new(), Vec::new(), BTreeSet::new());
        for trial in &task.trials {
            let outcome = Outcome { trial, found: runner.run(trial)?, sine_error: self.sine_error };
            let is_right = outcome.passes(Quantity::Position) && outcome.passes(Quantity::Normal);
            let input = if self.is_assignment || is_right { None } else { ignored_input(&mut runner, &outcome)? };
            match input {
                Some(input) => ignored.extend([input]),
                None if trial.is_private => private.push(outcome),
                None => public.push(outcome),
            }
        }

        // A failure is explained from the public trials if they show it, since a student may read that.
        let judge = Judge { task, is_assignment: self.is_assignment, explains, draws: self.draws && explains };
        let mut reports = judge.reports(&mut runner, &public)?;
        if !private.is_empty() {
            let of_private = Judge { draws: false, ..judge }.reports(&mut runner, &private)?;
            for (report, of_private) in reports.iter_mut().zip(of_private) {
                if report.has_passed() && of_private.has_failed() {
                    *report = StepReport { is_private: true, ..of_private };
                }
            }
        }
        for report in reports.iter_mut().filter(|report| report.has_passed() && !ignored.is_empty()) {
            let inputs = Vec::from_iter(ignored.iter().copied()).join(", ");
            report.note = Some(format!("These are optional, and do not change your surface: {inputs}."));
        }
        Ok(reports)
    }
}

/// Turns what a shader did in some trials into a report for each step.
#[derive(Clone, Copy)]
struct Judge<'a> {
    task: &'a Task,
    is_assignment: bool,
    explains: bool,
    draws: bool,
}

impl Judge<'_> {
    fn reports(self, runner: &mut Runner, outcomes: &[Outcome]) -> Result<Vec<StepReport>> {
        let mut of_positions = if self.explains { positions::findings(runner, outcomes)? } else { Vec::new() };
        if !of_positions.is_empty() {
            of_positions.splice(0..0, ignored_uniforms(&runner.shader, self.task, self.is_assignment));
        }
        self.task.steps.iter().map(|step| self.report(runner, step, outcomes, &of_positions)).collect()
    }

    fn report(
        self,
        runner: &mut Runner,
        step: &Step,
        outcomes: &[Outcome],
        of_positions: &[Finding],
    ) -> Result<StepReport> {
        // A wrong position comes first, since the normal is derived from it.
        let first_wrong =
            |quantity: &Quantity| Some((*quantity, outcomes.iter().find(|outcome| !outcome.passes(*quantity))?));
        let failure = step.quantities.iter().find_map(first_wrong);
        let shown = failure.map_or(step.quantities.first().copied(), |(quantity, _)| Some(quantity));
        let points =
            outcomes.iter().flat_map(|outcome| shown.map(|quantity| outcome.points(quantity)).unwrap_or_default());
        let mut report = StepReport {
            verdict: if failure.is_none() { Verdict::Passed } else { Verdict::Failed },
            worst: points.max_by(|a, b| a.error.total_cmp(&b.error)),
            ..StepReport::default()
        };
        if let Some((quantity, outcome)) = failure.or(shown.zip(outcomes.first())).filter(|_| self.draws) {
            // A picture that cannot be drawn must not change the mark.
            report.pictures =
                pictures(runner.renderer, outcome.trial, quantity, self.is_assignment).unwrap_or_default();
        }
        let Some((quantity, simplest)) = failure.filter(|_| self.explains) else { return Ok(report) };

        if step.quantities.contains(&Quantity::Normal) {
            report.findings = normals::findings(runner, outcomes, of_positions)?;
        }
        if quantity == Quantity::Position {
            let of_normals = report.findings.iter().filter(|finding| finding.aspect == Aspect::Normal);
            report.findings = of_positions.iter().chain(of_normals).cloned().collect();
        }
        report.case = simplest.simplest_case(quantity);
        report.trial = Some(format!("{}/{}", step.name, simplest.trial.slug()));
        report.mistake = if self.is_assignment { None } else { naming::mistake(outcomes, quantity) };
        report.message = report.mistake.and_then(|mistake| mistake.explanation()).map(String::from);
        Ok(report)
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

/// The optional input that this trial is about, if changing it changes nothing in the shader's output.
fn ignored_input(runner: &mut Runner, outcome: &Outcome) -> Result<Option<&'static str>> {
    let Some((input, scene)) = outcome.trial.with_other_input() else { return Ok(None) };
    // The program itself fades the waves of a shader that has no FADE.
    if outcome.trial.purpose == Purpose::Fade && !runner.shader.has_fade {
        return Ok(Some(input));
    }
    let changed = runner.vertices(&scene, &outcome.trial.points())?;
    let is_same = |(a, b): (&Captured, &Captured)| {
        a.position.abs_diff_eq(b.position, 1e-4) && a.normal.abs_diff_eq(b.normal, 1e-4 * a.normal.length())
    };
    Ok(outcome.found.iter().zip(&changed).all(is_same).then_some(input))
}

/// The uniforms that the trials vary, and that the shader never reads.
fn ignored_uniforms(shader: &Shader, task: &Task, is_assignment: bool) -> Option<Finding> {
    let mut ignored = BTreeSet::new();
    for trial in task.trials.iter().filter(|trial| !trial.is_private) {
        for name in trial.scene.uniforms.keys() {
            // The key of an array's item or a struct's member starts with the uniform's name.
            if !shader.uses(name.split(['[', '.']).next().unwrap_or(name)) {
                ignored.insert(name.as_str());
            }
        }
        let input = match trial.purpose {
            Purpose::Ring => "center",
            Purpose::Phase => "phase",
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
