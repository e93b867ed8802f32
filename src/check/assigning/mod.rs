//! Makes an assignment from a lecturer's reference shaders.

mod fragments;
mod given_files;
mod other_drivers;
mod recording;
mod settings;
mod starter;
mod trials;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::finding::Aspect;
use super::marking::assignment::Assignment;
use super::marking::marker::{Detail, Marker};
use super::marking::task::{Answer, Quantity, Step, Task, Trial};
use super::report::StepReport;
use super::runner::{Runner, sine_error, with_sine_error};
use super::self_check::check_by_itself;
use crate::model::scene::{ModeName, Scene};
use crate::model::waves::{Mode, degrees_between};
use crate::render::Renderer;
use crate::render::gl::Gl;
use crate::shader::{FRAGMENT_FILE, Library, Location, fingerprint, is_shipped_text, statement_hashes};
use crate::support::files::{read_text, tell};
pub use given_files::steps_passed_by;
use recording::Recorder;
use settings::Settings;
pub use starter::{starter_files, with_includes};
use trials::Audience;

/// Makes public and private trials from a folder of reference shaders, and from any scenes and settings in it.
pub fn make_assignment(gl: &Gl, folder: &Path) -> Result<Assignment> {
    make_with_worse_sine(gl, folder, 0.0)
}

pub(super) fn make_with_worse_sine(gl: &Gl, folder: &Path, injected_error: f64) -> Result<Assignment> {
    let library = Library::read(Some(folder))?;
    let fragment_files = fragments::fragment_files(&library)?;
    let modes = modes_in(&library, folder, !fragment_files.is_empty())?;
    // The renderer uses the built-in helper files, as it does in marking.
    let renderer = &mut Renderer::new(gl, Library::default())?;
    let sine_error = sine_error(renderer, injected_error)?;
    let settings = Settings::in_folder(folder)?;
    renderer.loader.reload(library.clone());
    let is_for_colors = |scene: &Scene, name: &str| {
        let file = fragments::fragment_of(scene, name);
        let has_vertex_task = modes.iter().any(|mode| mode.file() == file.replace(".frag", ".vert"));
        fragment_files.contains(&file) && scene.shader.is_none() && !has_vertex_task
    };
    let scenes = trials::scenes_in(renderer, folder, &modes, is_for_colors)?;

    let mut assignment = Assignment::empty();
    for mode in &modes {
        renderer.loader.reload(Library::of_answer(folder, &mode.file()));
        let own = scenes.iter().filter(|(_, scene)| scene.mode == *mode).cloned().collect();
        let mut task = task(renderer, mode, own, &settings, [sine_error, injected_error])
            .with_context(|| library.shown_name(&mode.file()))?;
        for trial in &mut task.trials {
            assignment.take_in_files(renderer, &mut trial.scene)?;
        }
        assignment.tasks.push(task);
    }
    for file in &fragment_files {
        let mut task =
            fragments::task(renderer, &library, folder, file, &settings).with_context(|| library.shown_name(file))?;
        for trial in &mut task.trials {
            assignment.take_in_files(renderer, &mut trial.scene)?;
        }
        assignment.tasks.push(task);
    }
    for task in &mut assignment.tasks {
        if let Ok(files) = starter_files(&library, [&*task])
            && files.keys().any(|name| *name != task.file() && name != FRAGMENT_FILE)
        {
            task.page_starter = statement_hashes(&with_includes(&files, &task.file()));
        }
    }
    settings.check_names(&assignment.tasks)?;

    // The assignment is saved and read back, so that the references are marked exactly as a student's files will be.
    let mut assignment = Assignment::parse(&assignment.to_json()?)?;
    let mut marker = Marker::with_worse_sine(gl, injected_error)?;
    if let Some(failed) = first_failure(&mut marker, folder, &assignment) {
        bail!("{} fails its own step {}: {}", failed.file, failed.step, failed.message.unwrap_or_default());
    }
    given_files::keep_only_earned_marks(&mut marker, &library, &settings, &mut assignment)?;

    let mut references = String::new();
    for task in &assignment.tasks {
        references += &library.open(&Location::Library(task.file()))?.text;
    }
    assignment.id = Some(format!("{:016x}", fingerprint(&references)));
    Ok(assignment)
}

/// The first step of the assignment that the references in this folder fail.
pub fn first_failure(marker: &mut Marker, folder: &Path, assignment: &Assignment) -> Option<StepReport> {
    marker.detail = Detail::Verdict;
    marker.follows_links = true;
    assignment.tasks.iter().flat_map(|task| marker.mark(Some(folder), task)).find(StepReport::has_failed)
}

fn modes_in(library: &Library, folder: &Path, has_fragments: bool) -> Result<Vec<ModeName>> {
    let mut modes = ModeName::all(library.own_modes());
    modes.retain(|mode| library.is_users(&mode.file()));
    ensure!(
        !modes.is_empty() || has_fragments,
        "{} holds no .vert file or .frag file to use as a reference shader",
        folder.display()
    );
    // `init` copies flat.vert beside the other modes.
    let flat = ModeName::from(Mode::Flat);
    let is_shipped = |name: &str| read_text(&folder.join(name)).is_ok_and(|text| is_shipped_text(&text));
    if (modes.len() > 1 || has_fragments) && modes.first() == Some(&flat) && is_shipped(&flat.file()) {
        modes.remove(0);
        let shown = library.shown_name(&flat.file());
        tell(format_args!("warning: {shown} has no waves, so it is not part of the assignment"));
    }
    Ok(modes)
}

fn task(
    renderer: &mut Renderer,
    mode: &ModeName,
    mut scenes: Vec<(String, Scene)>,
    settings: &Settings,
    [sine_error, injected_error]: [f64; 2],
) -> Result<Task> {
    if scenes.is_empty() {
        scenes.push(("the plane".to_owned(), Scene { mode: mode.clone(), ..Scene::default() }));
    }
    let shader = renderer.measure().current_vertex_shader(&scenes[0].1)?;
    let position_step = format!("{mode}-position");
    let normal_step = format!("{mode}-normal");
    let mut recorder = Recorder {
        reference: Runner { renderer, shader: with_sine_error(shader.clone(), injected_error) },
        metres: settings.of(&position_step).metres,
        degrees: settings.of(&normal_step).degrees,
        sine_error,
    };
    let mut trials = record_all(&mut recorder, &scenes, Audience::Students)?;
    trials.extend(record_all(&mut recorder, &scenes, Audience::Marker)?);

    let tilts =
        |answer: &Answer| answer.normals.is_some_and(|[normal, _]| degrees_between(normal, answer.rest_normal) > 1.0);
    // If the reference never tilts its normal, the assignment has no step for the normal.
    let has_normal = trials.iter().flat_map(|trial| &trial.answers).any(tilts);
    let mut steps = vec![Step::new(position_step, vec![Quantity::Position])];
    steps.extend(has_normal.then(|| Step::new(normal_step, vec![Quantity::Normal])));
    for step in &mut steps {
        step.weight = settings.of(&step.name).weight.unwrap_or(step.weight);
    }
    warn_of_faults(renderer, &scenes[0].1, has_normal);
    let starter = starter::without_solutions(&shader.file_text)?.map_or(Vec::new(), |text| statement_hashes(&text));
    Ok(Task { starter, ..Task::new(mode.clone(), steps, trials) })
}

fn record_all(recorder: &mut Recorder, scenes: &[(String, Scene)], audience: Audience) -> Result<Vec<Trial>> {
    let Runner { renderer, shader } = &mut recorder.reference;
    let (usual, varied) = trials::experiments_of(renderer, shader, scenes, audience)?;
    for experiment in usual.iter().chain(&varied) {
        other_drivers::check_is_defined(&mut recorder.reference, &experiment.scene)?;
    }
    let mut trials = Vec::new();
    for experiment in usual {
        trials.push(recorder.record(experiment, audience)?);
    }
    let moves = |answer: &Answer| answer.position.distance(answer.rest) > trials[0].tolerances[0];
    ensure!(
        trials.iter().flat_map(|trial| &trial.answers).any(moves),
        "it does not move any vertex, so a flat plane would pass. Give its uniforms values that make waves, with initialisers or in a trial scene"
    );
    for experiment in varied {
        let name = experiment.name.clone();
        match recorder.record(experiment, audience) {
            Ok(mut trial) => {
                // There are many of these trials, so each gets fewer points.
                let on_section = trial.on_section;
                let mut index = 0;
                trial.answers.retain(|answer| {
                    index += 1;
                    (answer.vertex as usize) < on_section || index % 3 == 1
                });
                trials.push(trial);
            }
            Err(error) => {
                let shown = &recorder.reference.shader.shown;
                tell(format_args!("warning: {shown}: the trial \"{name}\" is left out: {error:#}"));
            }
        }
    }
    Ok(trials)
}

fn warn_of_faults(renderer: &mut Renderer, scene: &Scene, has_normal: bool) {
    for step in check_by_itself(renderer, scene).into_iter().filter(|step| step.has_failed()) {
        let is_about_normal = step.findings.iter().any(|finding| finding.aspect == Aspect::Normal);
        let consequence =
            if is_about_normal && !has_normal { " So the assignment has no step for the normal." } else { "" };
        tell(format_args!("warning: {}: {}{consequence}", step.file, step.message.unwrap_or_default()));
    }
}
