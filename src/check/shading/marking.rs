//! Runs a fragment shader in its trials, gives each step its verdict, and explains a failure.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use glam::{DVec3, DVec4};

use super::trial::{ColorTrial, FragmentTask, KnownMistake, color_error};
use crate::check::finding::{Aspect, Finding, list, number};
use crate::check::marking::case::Point;
use crate::check::marking::task::{Quantity, Step, Task, slug};
use crate::check::mistakes::Mistake;
use crate::check::report::StepReport;
use crate::model::scene::{ModeName, Scene};
use crate::model::waves::Mode;
use crate::render::Renderer;
use crate::render::pass::compile_alone;
use crate::shader::{Library, Location, Shader, Stage};

pub const WRONG_ALPHA: &str = "red, green and blue are right, but the fourth number of the output is not. That is alpha, \
    and 1 means opaque";

/// What the shader gave in one trial.
struct Outcome<'a> {
    trial: &'a ColorTrial,
    found: Vec<DVec3>,
    has_right_alpha: bool,
}

/// From the renderer's library.
pub fn read_fragment_shader(renderer: &Renderer, file: &str) -> Result<Rc<Shader>> {
    let shader = Shader::read(renderer.library(), &Location::Library(file.to_owned()), Stage::Fragment)?;
    compile_alone(renderer.gl(), &shader, Stage::Fragment)?;
    Ok(Rc::new(shader))
}

/// Loads the vertex shader that goes with `fragment`, and returns its mode.
/// The samples bring the position and the normal, so the folder's NAME.vert runs only if more than those is read.
pub fn load_vertex_shader(renderer: &mut Renderer, folder: Option<&Path>, file: &str, fragment: &Shader) -> ModeName {
    let own = ModeName::from(file.trim_end_matches(".frag").to_owned());
    let library = folder.map(|folder| Library::of_answer(folder, &own.file()).without_links()).unwrap_or_default();
    let is_needed = fragment.reads_other_outputs() && library.is_users(&own.file());
    renderer.loader.reload(if is_needed { library } else { Library::default() });
    if is_needed { own } else { Mode::Gerstner.into() }
}

/// One for each of the task's steps.
pub fn reports(
    renderer: &mut Renderer,
    folder: Option<&Path>,
    shader: &Rc<Shader>,
    task: &Task,
    FragmentTask { file, trials }: &FragmentTask,
) -> Result<Vec<StepReport>> {
    let folder = folder.filter(|_| task.mode.file() == file.replace(".frag", ".vert"));
    let mode = load_vertex_shader(renderer, folder, file, shader);
    let mut outcomes = Vec::new();
    for trial in trials {
        let scene = Scene { mode: mode.clone(), ..trial.scene.clone() };
        let colors = renderer.sample_colors(&scene, shader, &trial.samples)?;
        let is_right = |(alpha, color): (&f64, &DVec4)| (color.w.clamp(0.0, 1.0) - alpha).abs() <= trial.tolerance;
        let has_right_alpha = !shader.writes_alpha() || trial.alphas.iter().zip(&colors).all(is_right);
        outcomes.push(Outcome { trial, found: colors.iter().map(|color| color.truncate()).collect(), has_right_alpha });
    }
    let mut reports = Vec::new();
    for step in &task.steps {
        if !reports.iter().all(StepReport::has_passed) {
            outcomes.retain(|outcome| !outcome.trial.needs_earlier_steps);
        }
        reports.push(report(step, shader, &outcomes));
    }
    Ok(reports)
}

fn report(step: &Step, shader: &Shader, outcomes: &[Outcome]) -> StepReport {
    let outcomes = Vec::from_iter(outcomes.iter().filter(|outcome| outcome.trial.step == step.name));
    let failed = Vec::from_iter(outcomes.iter().copied().filter(|outcome| !outcome.trial.accepts(&outcome.found)));
    // The public trials come first, so a failure is explained from one of them if they show it.
    let Some(first) = failed.first() else {
        let points = outcomes.iter().filter(|outcome| !outcome.trial.is_private).map(|outcome| outcome.worst());
        let worst = points.max_by(|a, b| a.error.total_cmp(&b.error));
        if outcomes.iter().all(|outcome| outcome.has_right_alpha) {
            return StepReport { worst, ..StepReport::passed() };
        }
        return StepReport { worst, ..StepReport::failed(Aspect::Color, WRONG_ALPHA.to_owned()) };
    };
    let (trial, worst) = (first.trial, first.worst());
    let mut report = StepReport {
        case: first.case(&worst),
        trial: Some(format!("{}/{}", step.name, slug(&trial.name))),
        is_private: trial.is_private,
        ..StepReport::default()
    };
    let mut message = trial.hint.clone();
    if worst.found.is_nan() {
        (report.mistake, report.message) = (Some(Mistake::Nan), Mistake::Nan.explanation().map(String::from));
    } else if let Some(known) = known_mistake(&failed) {
        (report.mistake, report.message) = (Some(known.name), Some(known.message.clone()));
        // The hint is a guess, and the known mistake has been measured.
        message = format!("it is up to {} off, on a scale of 0 to 1", number(worst.error));
    } else if worst.found == DVec3::ZERO {
        message += ". The colour is exactly black, which is how some drivers draw a NaN";
    }
    report.findings.extend(unknown_uniforms(shader, trial));
    report.findings.push(Finding::of_vectors(Aspect::Color, worst.expected, worst.found, message));
    StepReport { worst: Some(worst), ..report }
}

/// The first one whose colours are those of every failed trial that lists mistakes.
fn known_mistake<'a>(failed: &[&Outcome<'a>]) -> Option<&'a KnownMistake> {
    let shows = |outcome: &Outcome, name: Mistake| {
        let Outcome { trial, found, .. } = outcome;
        let is_it = |known: &KnownMistake| known.name == name && trial.is_near(&known.colors, found);
        trial.mistakes.is_empty() || trial.mistakes.iter().any(is_it)
    };
    failed[0].trial.mistakes.iter().find(|known| failed.iter().all(|outcome| shows(outcome, known.name)))
}

fn unknown_uniforms(shader: &Shader, trial: &ColorTrial) -> Option<Finding> {
    let is_declared = |name: &&str| shader.own_uniforms.iter().any(|own| own.name == *name);
    let is_fragment_shaders = |_: &&str| !shader.reads_other_outputs();
    let names = trial.scene.uniforms.keys().map(String::as_str).filter(is_fragment_shaders);
    let names = Vec::from_iter(names.filter(|name| !is_declared(name))).join(", ");
    let message = format!("the trials set uniforms that your shader does not have: {names}");
    (!names.is_empty()).then(|| Finding::in_words(Aspect::Runs, message))
}

impl Outcome<'_> {
    /// The worst sample, against the answer that it passes or else against the usual one.
    fn worst(&self) -> Point {
        let ColorTrial { answers, samples, name, .. } = self.trial;
        let answer = answers.iter().find(|answer| self.trial.is_near(answer, &self.found)).unwrap_or(&answers[0]);
        let error = |index: usize| color_error(answer[index], self.found[index]);
        let index = (0..samples.len()).max_by(|a, b| error(*a).total_cmp(&error(*b))).unwrap_or(0);
        Point {
            scene: name.clone(),
            vertex: index as u32,
            rest: samples[index].rest,
            quantity: Quantity::Color,
            expected: answer[index],
            found: self.found[index],
            error: error(index),
        }
    }

    /// All that is needed to work out the colour at this point.
    fn case(&self, point: &Point) -> Vec<String> {
        let (scene, sample) = (&self.trial.scene, self.trial.samples[point.vertex as usize]);
        let [eye, position, normal] = [scene.camera.eye, sample.position, sample.normal].map(|it| list(it.to_array()));
        vec![
            self.trial.heading(),
            format!("eye = {eye}, position = {position}, normal = {normal}, t = {}", number(scene.time)),
            format!("expected colour {:.4}", point.expected + 0.0),
            format!("found    colour {:.4}", point.found + 0.0),
        ]
    }
}
