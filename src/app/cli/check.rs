//! `gems-water check`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::options::{AssignmentOptions, MarkedSets, ShaderOptions};
use super::output::print;
use crate::check::{Aspect, Detail, Marker, Quantity, Report, StepReport, Task, check_by_itself, sine_error};
use crate::model::scene::{ModeName, Role, Scene, Setting, Source};
use crate::render::Renderer;
use crate::render::diagnostics::Diagnostics;
use crate::render::gl::Headless;
use crate::shader::FRAGMENT_FILE;
use crate::support::files::{FileKind, check_replaceable, quoted, tell, warn_all, write_text};

#[derive(Args)]
pub struct Arguments {
    /// A vertex shader or a scene, to compare with itself. Without one, the exercises or the assignment are marked
    #[arg(conflicts_with_all = ["against", "MarkedSets"])]
    file: Option<PathBuf>,
    /// With FILE: change any scene key, as for the window
    #[arg(long, value_name = "KEY=VALUE", requires = "file")]
    set: Vec<Setting>,
    #[command(flatten)]
    shaders: ShaderOptions,
    #[command(flatten)]
    assignment: AssignmentOptions,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the result as Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    // A folder is checked on the exercises that it has. These flags make them count for --gradescope too.
    #[command(flatten)]
    sets: MarkedSets,
    /// For `mark`: with explanations and pictures
    #[arg(long, hide = true, requires = "only")]
    for_feedback: bool,
    /// For `mark`: only this file's steps, with no explanations
    #[arg(long, hide = true)]
    only: Option<String>,
}

const GRADESCOPE_RESULTS: FileKind = FileKind { name: "a result for Gradescope", sign: "\"tests\":" };

pub fn run(arguments: Arguments) -> Result<()> {
    let report = match &arguments.file {
        Some(file) => check_file(file, &arguments)?,
        None => check_folder(&arguments)?,
    };
    if let Some(path) = &arguments.gradescope {
        check_replaceable(path, GRADESCOPE_RESULTS)?;
        write_text(path, &gradescope_results(&report.steps, &arguments)?)?;
    }
    let all = [&report.steps[..], &report.own_modes].concat();
    let text = if arguments.json {
        serde_json::to_string_pretty(&report)?
    } else {
        describe(&all, &arguments, report.sine_error)
    };
    // The exit status must give the verdict, even if the output pipe is closed.
    let printed = print(text);
    ensure!(report.passed, "{} of {} steps failed", all.iter().filter(|step| step.has_failed()).count(), all.len());
    printed
}

/// The format is that of "Autograder Specifications" in Gradescope's documentation.
fn gradescope_results(steps: &[StepReport], arguments: &Arguments) -> Result<String> {
    let homework = arguments.assignment.homework(|_| false)?;
    let mut tasks = homework.marked_tasks();
    tasks.retain(|task| task.exercise.is_none_or(|exercise| arguments.sets.has(exercise)));
    // A score on private trials would tell a student something about them.
    let visibility = if homework.has_private_trials() { "after_published" } else { "visible" };
    let mut tests = Vec::new();
    let mut total = 0.0;
    let mut public_results = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let marked = tasks.iter().flat_map(|task| &task.steps).find(|marked| marked.name == step.step);
        let Some(weight) = marked.map(|marked| marked.weight).or(arguments.file.as_ref().map(|_| 1.0)) else {
            continue;
        };
        let is_absent = step.built_in && arguments.shaders.shaders.is_some();
        let score = if step.has_passed() && !is_absent { weight } else { 0.0 };
        let output = if is_absent {
            format!("{} is missing", step.file)
        } else {
            step.for_student().explanation_after(&steps[..index]).join("\n")
        };
        let public_result = if step.has_passed() || step.is_private { "passes the public trials" } else { &output };
        public_results.push(format!("{}: {public_result}", step.step));
        tests.push(
            json!({ "name": step.step, "score": score, "max_score": weight, "output": output, "visibility": visibility }),
        );
        total += score;
    }
    let mut results = json!({ "score": total, "stdout_visibility": "hidden", "tests": tests });
    if homework.has_private_trials() {
        results["output"] = json!(public_results.join("\n"));
    }
    Ok(serde_json::to_string_pretty(&results)? + "\n")
}

fn check_file(file: &Path, arguments: &Arguments) -> Result<Report> {
    let mut scene = arguments.shaders.load(&Source::named(file)?, &arguments.set)?;
    let mut offscreen = arguments.shaders.offscreen_with_folder_of(&scene)?;
    let renderer = &mut offscreen.renderer;
    let steps = check_by_itself(renderer, &scene);
    scene.bind.extend(steps.iter().flat_map(|step| step.normal_output.clone()).map(|output| (output, Role::Normal)));
    // A shader that does not run has its error in the report.
    if renderer.measure().current_vertex_shader(&scene).is_ok() {
        let mut diagnostics = Diagnostics::of(renderer, &scene);
        diagnostics.warnings.retain(|warning| steps.iter().all(|step| step.message.as_ref() != Some(warning)));
        diagnostics.messages().into_iter().for_each(tell);
    }
    Ok(Report::new(steps, Vec::new(), sine_error(renderer, 0.0)?))
}

fn check_folder(arguments: &Arguments) -> Result<Report> {
    let library = arguments.shaders.library()?;
    let homework = arguments.assignment.homework(|exercise| match &arguments.only {
        Some(file) => exercise.file == file,
        None => arguments.sets.has(exercise) || exercise.is_in(&library),
    })?;
    let folder = arguments.shaders.shaders.as_deref();
    warn_all(&library.warnings);
    warn_all(&library.helpers_unused_in_marking());
    let context = Headless::new()?;
    let mut marker = Marker::new(&context.gl)?;
    if arguments.only.is_some() {
        marker.detail = if arguments.for_feedback { Detail::Pictures } else { Detail::Verdict };
    }
    let mut steps = Vec::new();
    for task in &homework.tasks {
        if arguments.only.as_ref().is_some_and(|only| *only != task.file()) {
            continue;
        }
        steps.extend(marker.mark(folder, task));
        if marker.detail != Detail::Verdict {
            warn_all(&marker.warnings(task));
        }
    }
    let mut own_modes = Vec::new();
    if let Some(folder) = folder.filter(|_| homework.is_built_in() && arguments.only.is_none()) {
        let renderer = &mut Renderer::new(&context.gl, library)?;
        own_modes = check_own_modes(renderer, folder, &homework.tasks);
        let steps_are_absent = steps.iter().all(|step| step.built_in);
        if steps_are_absent {
            if own_modes.is_empty() {
                let message = format!("{} holds no .vert file, so there is nothing to check", folder.display());
                own_modes.push(StepReport::failed(Aspect::Runs, message).named("runs", &folder.display().to_string()));
            }
            steps.append(&mut own_modes);
        }
        // A folder with only later exercises is not meant to have the files of exercises 1 to 5.
        let has_waves =
            homework.tasks.iter().any(|task| task.is_modelled() && renderer.library().is_users(&task.file()));
        if !has_waves && !steps_are_absent && arguments.gradescope.is_none() && !arguments.json {
            steps.retain(|step| !step.built_in);
        }
        own_modes.extend(check_fragment_shader(renderer));
    }
    Ok(Report::new(steps, own_modes, marker.sine_error))
}

/// A step only if the folder's diffuse.frag cannot be drawn with one of its vertex shaders that runs.
fn check_fragment_shader(renderer: &mut Renderer) -> Option<StepReport> {
    let library = renderer.library().clone();
    let mut modes = ModeName::all(library.own_modes());
    modes.retain(|mode| library.is_users(&mode.file()) && library.is_users(FRAGMENT_FILE));
    for mode in modes {
        let scene = Scene { mode, ..Scene::default() };
        if let (Ok(_), Err(error)) = (renderer.measure().vertex_shader(&scene), renderer.check_drawable(&scene)) {
            let file = library.shown_name(FRAGMENT_FILE);
            return Some(StepReport::failed(Aspect::Runs, format!("{error:#}")).named("fragment", &file));
        }
    }
    None
}

/// NAME.vert is checked in the scene NAME.toml, if that is beside it and names it.
fn check_own_modes(renderer: &mut Renderer, folder: &Path, marked: &[Task]) -> Vec<StepReport> {
    let mut steps = Vec::new();
    for name in renderer.library().own_modes().to_vec() {
        let mode = ModeName::Own(name.clone());
        if marked.iter().any(|task| task.mode == mode) {
            continue;
        }
        let beside = Source::File(folder.join(format!("{name}.toml"))).load(&[]).ok();
        let beside = beside.filter(|scene| scene.shader == Some(mode.file()));
        let scene = beside.unwrap_or(Scene { mode, ..Scene::default() });
        for step in check_by_itself(renderer, &scene) {
            steps.push(StepReport { step: format!("{name}-{}", step.step), ..step });
        }
    }
    steps
}

fn describe(steps: &[StepReport], arguments: &Arguments, sine_error: f64) -> String {
    /// Below this, the allowance is lost in the rounding.
    const NOTABLE_SINE_ERROR: f64 = 1e-5;
    let mut lines = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        if step.built_in && arguments.shaders.shaders.is_some() {
            lines.push(format!("absent  {:<18} {} is not in the folder", step.step, step.file));
            continue;
        }
        // The files' names stand in one column.
        let mut heading = format!("{:<26} {}", format!("{}  {}", step.verdict, step.step), step.file);
        match step.worst.as_ref().filter(|_| step.has_passed()) {
            Some(worst) if worst.quantity == Quantity::Position => {
                heading += &format!(", worst {:.3} mm off", worst.error * 1000.0)
            }
            Some(worst) if worst.quantity == Quantity::Color => heading += &format!(", worst {:.4} off", worst.error),
            Some(worst) => heading += &format!(", worst {:.3} degrees off", worst.error),
            None => {}
        }
        lines.push(heading);
        let details = details(step, &steps[..index], arguments);
        lines.extend(details.iter().flat_map(|detail| detail.lines()).map(|line| format!("        {line}")));
    }
    if sine_error > NOTABLE_SINE_ERROR {
        lines.push(format!("This driver's sin and cos are up to {sine_error:.1e} off, which was allowed for."));
    }
    lines.join("\n")
}

fn details(step: &StepReport, earlier: &[StepReport], arguments: &Arguments) -> Vec<String> {
    let mut details = Vec::from_iter(step.note.iter().map(|note| format!("note: {note}")));
    let explanation = step.explanation_after(earlier);
    let is_in_full = explanation == step.explanation();
    details.extend(explanation);
    if let Some(output) = &step.normal_output {
        details.push(format!(
            "note: The normal was read from `{output}`. To name another output, add --set bind.NAME=normal"
        ));
    }
    if let Some(trial) = step.trial.as_ref().filter(|_| is_in_full) {
        let flag = |name, path: &Option<PathBuf>| {
            path.as_ref().map_or(String::new(), |path| format!(" --{name} {}", quoted(path)))
        };
        let shaders = flag("shaders", &arguments.shaders.shaders);
        let against = flag("against", &arguments.assignment.against);
        details.push(format!("see it: gems-water{shaders}{against} --trial {} --paused", quoted(Path::new(trial))));
    }
    details
}
