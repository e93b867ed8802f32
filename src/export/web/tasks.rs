//! A task's trials as the player marks them: the points, the answers, and the numbers that each known mistake gives.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3Swizzles};
use serde::Serialize;

use super::assets::{Assets, packed};
use super::surface::{Surface, Values, plain_frame, values_of};
use crate::check::diagnosis::known_mistakes::{KNOWN_MISTAKES, MistakeModel, NO_MISTAKE};
use crate::check::diagnosis::naming::Evidence;
use crate::check::marking::task::{Purpose, Trial};
use crate::check::shading::trial::{ColorTrial, KnownMistake};
use crate::check::{Mistake, Quantity, Task};
use crate::model::scene::Scene;
use crate::render::pass::{Frame, PointVertex};
use crate::render::{Renderer, Sample};

/// A known mistake's numbers are kept for one point in this many, which keeps the page small.
const MISTAKE_STRIDE: usize = 23;

#[derive(Serialize)]
pub struct TaskData {
    file: usize,
    steps: Vec<StepData>,
    trials: Vec<TrialData>,
    #[serde(rename = "colorTrials")]
    color_trials: Vec<ColorTrialData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ColorTrialData {
    step: String,
    setting: String,
    surface: Surface,
    samples: Vec<Sample>,
    answers: Vec<Vec<DVec3>>,
    alphas: Vec<f64>,
    needs_earlier_steps: bool,
    tolerance: f64,
    hint: String,
    mistakes: Vec<ColorMistake>,
}

#[derive(Serialize)]
struct ColorMistake {
    name: Mistake,
    sentence: String,
    colors: Vec<DVec3>,
}

#[derive(Serialize)]
struct StepData {
    name: String,
    quantities: Vec<Quantity>,
}

#[derive(Serialize)]
pub struct MistakeData {
    group: Evidence,
    sentence: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TrialData {
    setting: String,
    surface: Surface,
    without_fade: Option<Values>,
    optional: Option<Values>,
    looks_beyond: bool,
    points: String,
    answers: String,
    on_section: Vec<u32>,
    tolerances: [f64; 2],
    gains: [f64; 2],
    mistakes: Option<MistakeNumbers>,
}

#[derive(Serialize)]
struct MistakeNumbers {
    group: Evidence,
    stride: usize,
    right: String,
    /// None where a mistake changes nothing.
    wrong: Vec<Option<String>>,
}

pub fn known_mistakes() -> Vec<MistakeData> {
    let data = |(mistake, _): &(Mistake, _)| MistakeData {
        group: Evidence::for_mistake(*mistake),
        sentence: mistake.sentence(),
    };
    KNOWN_MISTAKES.iter().map(data).collect()
}

impl Assets {
    pub fn task(
        &mut self,
        renderer: &mut Renderer,
        task: &Task,
        starters: &BTreeMap<String, String>,
        is_exercise: bool,
    ) -> Result<TaskData> {
        let public = task.trials.iter().filter(|trial| !trial.is_private);
        let trials = public.map(|trial| self.trial(renderer, trial, is_exercise)).collect::<Result<_>>()?;
        let steps =
            task.steps.iter().map(|step| StepData { name: step.name.clone(), quantities: step.quantities.clone() });
        let public = task.color_trials().iter().filter(|trial| !trial.is_private);
        let color_trials = public.map(|trial| self.color_trial(renderer, task, trial)).collect::<Result<_>>()?;
        let file = self.add_work(starters, &task.file());
        Ok(TaskData { file, steps: steps.collect(), trials, color_trials })
    }

    fn color_trial(&mut self, renderer: &mut Renderer, task: &Task, trial: &ColorTrial) -> Result<ColorTrialData> {
        let scene = scene_of(task, trial);
        let frame = plain_frame(renderer, &scene)?;
        let reads_more = frame.shaders.fragment.as_ref().is_some_and(|shader| shader.reads_other_outputs());
        ensure!(
            !reads_more,
            "a page can check {} only if it reads no input but the position and the normal",
            task.file()
        );
        let mistake = |KnownMistake { name, message, colors }: &KnownMistake| ColorMistake {
            name: *name,
            sentence: name.sentence_with(message),
            colors: colors.clone(),
        };
        Ok(ColorTrialData {
            step: trial.step.clone(),
            setting: trial.heading(),
            surface: self.surface(renderer, &frame, Default::default())?,
            samples: trial.samples.clone(),
            answers: trial.answers.clone(),
            alphas: trial.alphas.clone(),
            needs_earlier_steps: trial.needs_earlier_steps,
            tolerance: trial.tolerance,
            hint: trial.hint.clone(),
            mistakes: trial.mistakes.iter().map(mistake).collect(),
        })
    }

    fn trial(&mut self, renderer: &mut Renderer, trial: &Trial, is_exercise: bool) -> Result<TrialData> {
        let (scene, spare) = (&trial.scene, trial.spare_wave());
        ensure!(scene.seabed.is_none(), "the trial \"{}\" has a [seabed], which a page cannot run", trial.name);
        let frame = plain_frame(renderer, scene)?;
        let surface = self.surface(renderer, &frame, spare)?;

        let mut optional = None;
        if let Some((_, other)) = trial.with_other_input().filter(|_| is_exercise) {
            optional = Some(values_of(&plain_frame(renderer, &other)?, spare));
        }
        // The program fades the waves itself for a shader that has no FADE.
        let faded = Frame { waves: scene.drawn_surface(scene.grid.placement()).waves, ..frame.clone() };
        let mut answers = Vec::new();
        for answer in &trial.answers {
            answers.push(answer.position.as_vec3());
            answers.extend(answer.normals.unwrap_or([DVec3::ZERO; 2]).map(|normal| normal.as_vec3()));
        }
        let on_section =
            trial.answers.iter().map(|answer| answer.vertex).filter(|step| (*step as usize) < trial.on_section);
        let group = Evidence::in_trial(trial).filter(|_| is_exercise);
        Ok(TrialData {
            setting: trial.heading(),
            surface,
            without_fade: (scene.filter.is_some() && !is_exercise).then(|| values_of(&faded, spare)),
            optional,
            looks_beyond: trial.purpose == Purpose::Bound,
            points: packed(&attributes(renderer, &frame, trial)?),
            answers: packed(&answers),
            on_section: on_section.collect(),
            tolerances: trial.tolerances,
            gains: trial.gains,
            mistakes: group.map(|group| mistake_numbers(scene, trial, group)),
        })
    }
}

/// The trial's scene, with the task's two shaders.
pub fn scene_of(task: &Task, trial: &ColorTrial) -> Scene {
    Scene { mode: task.mode.clone(), fragment: Some(task.file()), ..trial.scene.clone() }
}

/// aPos, aTexCoords and aNormal for each of the trial's answers.
fn attributes(renderer: &mut Renderer, frame: &Frame, trial: &Trial) -> Result<Vec<[f32; 8]>> {
    if let Some(mesh) = renderer.measure().mesh(&trial.scene)? {
        let corners = trial.answers.iter().filter_map(|answer| mesh.geometry.vertices.get(answer.vertex as usize));
        return Ok(corners.map(|vertex| bytemuck::cast(vertex.corner)).collect());
    }
    let plane = trial.scene.grid.placement();
    let points = Vec::from_iter(trial.points().into_iter().map(|rest| plane.object_point(rest)));
    let with_normal = |PointVertex { attributes: [x, y, z, u, v], .. }| [x, y, z, u, v, 0.0, 1.0, 0.0];
    Ok(PointVertex::loose(frame, plane, plane, &points).into_iter().map(with_normal).collect())
}

fn mistake_numbers(scene: &Scene, trial: &Trial, group: Evidence) -> MistakeNumbers {
    let surface = scene.drawn_surface(scene.grid.placement());
    let numbers = |model: &MistakeModel| {
        let points = trial.answers.iter().step_by(MISTAKE_STRIDE);
        let vertices = points.map(|answer| model.vertex(&surface, scene.time, answer.rest.xz()));
        packed(&Vec::from_iter(vertices.map(|vertex| [vertex.position.as_vec3(), vertex.normal.as_vec3()])))
    };
    let right = numbers(&NO_MISTAKE);
    let wrong = |(mistake, model): &(Mistake, MistakeModel)| {
        Some(numbers(model)).filter(|wrong| *wrong != right && Evidence::for_mistake(*mistake) == group)
    };
    MistakeNumbers { group, stride: MISTAKE_STRIDE, wrong: KNOWN_MISTAKES.iter().map(wrong).collect(), right }
}
