//! Loads a student's file, and runs it in the trials of its task.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};

use super::case::Outcome;
use super::colors::{load_vertex_shader, read_fragment_shader};
use super::judge;
pub use super::judge::Detail;
use super::progress::mark_unstarted_steps;
use super::task::{Purpose, Quantity, Step, Task};
use crate::check::finding::{Aspect, say};
use crate::check::report::StepReport;
use crate::check::runner::{Runner, sine_error, with_sine_error};
use crate::check::self_check::find_normal;
use crate::model::scene::{Role, Scene};
use crate::render::Renderer;
use crate::render::gl::Gl;
use crate::render::pass::Captured;
use crate::shader::{Instrument, Library, Shader};

pub struct Marker {
    /// Its passes are always the built-in ones, so no file of a student's can change how a shader is measured.
    renderer: Renderer,
    /// The most that this driver's `sin` and `cos` are off.
    pub sine_error: f64,
    /// An error that is added to every sine, to imitate a less exact driver.
    injected_error: f64,
    pub detail: Detail,
    /// A lecturer's own folder may have links to files elsewhere. A student's may not.
    pub follows_links: bool,
}

impl Marker {
    pub fn new(gl: &Gl) -> Result<Marker> {
        Marker::with_worse_sine(gl, 0.0)
    }

    pub fn with_worse_sine(gl: &Gl, injected_error: f64) -> Result<Marker> {
        let mut renderer = Renderer::new(gl, Library::default())?;
        let sine_error = sine_error(&mut renderer, injected_error)?;
        Ok(Marker { renderer, sine_error, injected_error, detail: Detail::Explanation, follows_links: false })
    }

    /// Marks the task's file in the student's folder. For an exercise that the folder lacks, it marks the built-in file.
    pub fn mark(&mut self, folder: Option<&Path>, task: &Task) -> Vec<StepReport> {
        let name = task.file();
        let library = self.library_of(folder, task);
        let file = library.shown_name(&name);
        let built_in = task.exercise.is_some_and(|exercise| exercise.reference() == name)
            && !library.is_users(&name)
            && library.find_misnamed(&name).is_none();
        let reports = self.load(if built_in { Library::default() } else { library }, task);
        let reports = reports.and_then(|shader| self.reports(folder, task, shader));
        let reports = reports
            .unwrap_or_else(|error| vec![StepReport::failed(Aspect::Runs, format!("{error:#}")); task.steps.len()]);
        let named = |(step, report): (&Step, StepReport)| StepReport { built_in, ..report.named(&step.name, &file) };
        task.steps.iter().zip(reports).map(named).collect()
    }

    /// What could make the mark differ on another driver, for the task that was marked last.
    pub fn warnings(&mut self, task: &Task) -> Vec<String> {
        let Some(trial) = task.trials.last().filter(|_| task.fragment.is_none()) else { return Vec::new() };
        // A shader that does not run is reported in its marks.
        self.renderer.measure().unset_variable_warnings(&trial.scene).unwrap_or_default()
    }

    pub fn library_of(&self, folder: Option<&Path>, task: &Task) -> Library {
        let library = folder.map(|folder| Library::of_answer(folder, &task.file())).unwrap_or_default();
        if self.follows_links { library } else { library.without_links() }
    }

    /// The task's shader in this library.
    pub fn load(&mut self, library: Library, task: &Task) -> Result<Rc<Shader>> {
        let name = task.file();
        if let Some(miss) = library.find_misnamed(&name) {
            bail!("there is no {name}, but there is {}: move or rename it", miss.display());
        }
        let is_built_in = task.exercise.is_some() && library.folder().is_none();
        ensure!(is_built_in || library.is_users(&name), "there is no {name} in the folder");
        self.renderer.loader.reload(library);
        if task.fragment.is_some() {
            return Ok(with_sine_error(read_fragment_shader(&self.renderer, &name)?, self.injected_error));
        }
        let mut scene = task.trials.first().map_or_else(Scene::default, |trial| trial.scene.clone());
        if let Some(output) = find_normal(&mut self.renderer, &scene)? {
            scene.bind.insert(output, Role::Normal);
        }
        Ok(with_sine_error(self.renderer.measure().current_vertex_shader(&scene)?, self.injected_error))
    }

    /// One for each of the task's trials.
    pub fn outcomes<'a>(
        &mut self,
        folder: Option<&Path>,
        task: &'a Task,
        shader: &Rc<Shader>,
    ) -> Result<Vec<Outcome<'a>>> {
        let mut mode = task.mode.clone();
        if task.fragment.is_some() {
            // Only a vertex shader with the same name is the student's to write.
            let folder = folder.filter(|_| mode.file() == task.file().replace(".frag", ".vert"));
            mode = load_vertex_shader(&mut self.renderer, folder, &mode, shader);
        }
        let mut outcomes = Vec::new();
        for trial in &task.trials {
            let sine_error = self.sine_error;
            let mut outcome =
                Outcome { trial, found: Vec::new(), colors: Vec::new(), has_right_alpha: true, sine_error };
            if let Some(colors) = &trial.colors {
                let scene = Scene { mode: mode.clone(), ..trial.scene.clone() };
                outcome.colors = self.renderer.sample_colors(&scene, shader, &colors.samples)?;
                for (alpha, color) in colors.alphas.iter().zip(&outcome.colors).filter(|_| shader.writes_alpha()) {
                    outcome.has_right_alpha &= (color.w.clamp(0.0, 1.0) - alpha).abs() <= colors.tolerance;
                }
            } else {
                outcome.found = Runner { renderer: &mut self.renderer, shader: shader.clone() }.run(trial)?;
            }
            outcomes.push(outcome);
        }
        Ok(outcomes)
    }

    fn reports(&mut self, folder: Option<&Path>, task: &Task, shader: Rc<Shader>) -> Result<Vec<StepReport>> {
        let mut reports = self.judge(folder, task, shader.clone(), self.detail)?;
        mark_unstarted_steps(&mut reports, task, &shader.file_text);
        if shader.uses("clamp") && reports.iter().any(StepReport::has_passed) {
            let with_other_clamp =
                self.judge(folder, task, shader.instrumented(Instrument::OtherClamp), Detail::Verdict)?;
            for (report, other) in reports.iter_mut().zip(with_other_clamp) {
                if report.has_passed() && other.has_failed() {
                    let failed = StepReport::failed(Aspect::Finite, say("undefined-clamp", &[]));
                    *report = StepReport { worst: report.worst.take(), ..failed };
                }
            }
        }
        Ok(reports)
    }

    fn judge(
        &mut self,
        folder: Option<&Path>,
        task: &Task,
        shader: Rc<Shader>,
        detail: Detail,
    ) -> Result<Vec<StepReport>> {
        let outcomes = self.outcomes(folder, task, &shader)?;
        let mut runner = Runner { renderer: &mut self.renderer, shader };
        let mut public = Vec::new();
        let mut private = Vec::new();
        let mut ignored = BTreeSet::new();
        for outcome in outcomes {
            let input = if task.is_modelled() { ignored_input(&mut runner, &outcome)? } else { None };
            match input {
                Some(input) => ignored.extend([input]),
                None if outcome.trial.is_private => private.push(outcome),
                None => public.push(outcome),
            }
        }

        // A failure is explained from the public trials if they show it, since a student may read that.
        let mut reports = judge::reports(&mut runner, task, &public, detail)?;
        if !private.is_empty() {
            let detail = if detail == Detail::Pictures { Detail::Explanation } else { detail };
            for (report, of_private) in reports.iter_mut().zip(judge::reports(&mut runner, task, &private, detail)?) {
                if report.has_passed() && of_private.has_failed() {
                    *report = StepReport { is_private: true, ..of_private };
                }
            }
        }
        for report in reports.iter_mut().filter(|report| report.has_passed() && !ignored.is_empty()) {
            let inputs = Vec::from_iter(ignored.iter().copied()).join(", ");
            report.note = Some(say("optional-inputs", &[&inputs]));
        }
        Ok(reports)
    }
}

/// The optional input that this trial is about, if the trial fails and that input changes nothing in the shader's output.
fn ignored_input(runner: &mut Runner, outcome: &Outcome) -> Result<Option<&'static str>> {
    let Some((input, scene)) = outcome.trial.with_other_input() else { return Ok(None) };
    if outcome.passes(Quantity::Position) && outcome.passes(Quantity::Normal) {
        return Ok(None);
    }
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
