//! Makes an assignment from a lecturer's reference shaders.

mod recording;
mod settings;
mod starter;
mod trials;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::assignment::Assignment;
use super::self_check::check_by_itself;
use super::shader_under_test::ShaderSubject;
use super::task::{Answer, Quantity, Step, Task};
use crate::files::tell;
use crate::glsl::{is_shipped_text, statement_hashes};
use crate::render::Renderer;
use crate::scene::{ModeName, Scene};
use crate::waves::{Mode, degrees_between};
use settings::Settings;
pub use starter::starter_files;
pub use trials::Audience;

/// From the renderer's folder of shaders, and any scenes and settings in it.
pub fn make_assignment(renderer: &mut Renderer, folder: &Path, audience: Audience) -> Result<Assignment> {
    let library = renderer.library().clone();
    let mut modes = ModeName::all(library.own_modes());
    modes.retain(|mode| library.is_users(&mode.file()));
    ensure!(!modes.is_empty(), "{} holds no .vert file to use as a reference shader", folder.display());
    // `init` copies flat.vert beside the other modes.
    let flat = ModeName::from(Mode::Flat);
    if modes.len() > 1
        && modes[0] == flat
        && crate::files::read_text(&folder.join(flat.file())).is_ok_and(|text| is_shipped_text(&text))
    {
        modes.remove(0);
        audience
            .warn(format!("{} has no waves, so it is not part of the assignment", library.shown_name(&flat.file())));
    }

    let settings = Settings::in_folder(folder)?;
    let scenes = trials::scenes_in(renderer, folder, &modes, audience)?;
    let mut assignment = Assignment::empty();
    for mode in &modes {
        let own = scenes.iter().filter(|(_, scene)| scene.mode == *mode).cloned().collect();
        let mut task =
            task(renderer, mode, own, &settings, audience).with_context(|| library.shown_name(&mode.file()))?;
        for trial in &mut task.trials {
            assignment.take_in_files(renderer, &mut trial.scene)?;
        }
        assignment.tasks.push(task);
    }
    settings.check_names(&assignment.tasks)?;
    Ok(assignment)
}

fn task(
    renderer: &mut Renderer,
    mode: &ModeName,
    mut scenes: Vec<(String, Scene)>,
    settings: &Settings,
    audience: Audience,
) -> Result<Task> {
    if scenes.is_empty() {
        scenes.push(("the plane".to_owned(), Scene { mode: mode.clone(), ..Scene::default() }));
    }
    let shader = renderer.measure().current_vertex_shader(&scenes[0].1)?;
    let (position_step, normal_step) = (format!("{mode}-position"), format!("{mode}-normal"));
    let tolerances = [settings.of(&position_step).metres, settings.of(&normal_step).degrees];
    let (usual, varied) = trials::experiments_of(renderer, &shader, &scenes, audience)?;

    let mut reference = ShaderSubject { renderer, shader: shader.clone() };
    let mut trials = Vec::new();
    for experiment in usual {
        trials.push(recording::record(&mut reference, experiment, tolerances, audience)?);
    }
    let moves = |answer: &Answer| answer.position.distance(answer.rest) > trials[0].tolerances[0];
    ensure!(
        trials.iter().flat_map(|trial| &trial.answers).any(moves),
        "it does not move any vertex, so a flat plane would pass. Give its uniforms values that make waves, with initialisers or in a trial scene"
    );
    for experiment in varied {
        let name = experiment.name.clone();
        match recording::record(&mut reference, experiment, tolerances, audience) {
            Ok(mut trial) => {
                // There are many of these trials, so each gets fewer points.
                trial.answers = Vec::from_iter(
                    (0..)
                        .zip(trial.answers)
                        .filter(|(index, _)| *index < trial.on_section || index % 3 == 0)
                        .map(|(_, answer)| answer),
                );
                trials.push(trial);
            }
            Err(error) => audience.warn(format!("{}: the trial \"{name}\" is left out: {error:#}", shader.shown)),
        }
    }

    let tilts =
        |answer: &Answer| answer.normals.is_some_and(|[normal, _]| degrees_between(normal, answer.rest_normal) > 1.0);
    // A reference that leaves its normal to finite differences asks for none.
    let has_normal = trials.iter().flat_map(|trial| &trial.answers).any(tilts);
    let mut steps = vec![Step::new(position_step, vec![Quantity::Position])];
    steps.extend(has_normal.then(|| Step::new(normal_step, vec![Quantity::Normal])));
    for step in &mut steps {
        step.weight = settings.of(&step.name).weight.unwrap_or(step.weight);
    }
    if audience == Audience::Students {
        warn_of_faults(renderer, &scenes[0].1, has_normal);
    }
    let starter = starter::without_solutions(&shader.file_text)?.map_or(Vec::new(), |text| statement_hashes(&text));
    Ok(Task { mode: mode.clone(), steps, trials, starter })
}

fn warn_of_faults(renderer: &mut Renderer, scene: &Scene, has_normal: bool) {
    for step in check_by_itself(renderer, scene).into_iter().filter(|step| !step.passed) {
        let consequence =
            if step.step == "normal" && !has_normal { " So the assignment has no step for the normal." } else { "" };
        tell(format_args!("warning: {}: {}{consequence}", step.file, step.message.unwrap_or_default()));
    }
}
