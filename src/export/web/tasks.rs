//! A task's trials as the player marks them: the points, the answers, and the numbers that each known mistake gives.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3, Vec3Swizzles, Vec4Swizzles};
use serde::Serialize;
use serde_json::{Value, json};

use super::assets::{Assets, index_in, packed};
use super::surface::Surface;
use crate::check::diagnosis::known_mistakes::{KNOWN_MISTAKES, MistakeModel, NO_MISTAKE};
use crate::check::diagnosis::naming::Evidence;
use crate::check::diagnosis::profile::Measured;
use crate::check::marking::case::conditions;
use crate::check::marking::task::{Purpose, Trial};
use crate::check::{Mistake, Task, named_factors};
use crate::export::uniforms::{Values, page_values, plain_frame};
use crate::model::scene::Scene;
use crate::render::pass::{Frame, PointVertex};
use crate::render::{Renderer, Sample};
use crate::shader::{Library, Location, Shader, Stage};

/// A modelled mistake's numbers are kept for one point in this many, which keeps the page small.
const MISTAKE_STRIDE: usize = 23;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskData {
    file: usize,
    is_modelled: bool,
    steps: Value,
    trials: Vec<TrialData>,
}

/// player/data.js describes each field.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TrialData {
    name: String,
    step: Option<String>,
    needs_earlier_steps: bool,
    refuses_nan: bool,
    hint: Option<String>,
    purpose: Purpose,
    heading: String,
    conditions: String,
    factors: Vec<(&'static str, f64)>,
    at_time_zero: Option<usize>,
    surface: Surface,
    has_mesh: bool,
    wave_count: usize,
    moves_sideways: bool,
    without_fade: Option<Values>,
    optional: Option<(&'static str, Values)>,
    points: usize,
    answers: String,
    vertices: Vec<u32>,
    on_section: usize,
    tolerances: [f64; 2],
    wave: Option<Measured>,
    colors: Value,
    surface_inputs: Vec<DVec2>,
    mistakes: Value,
    modelled: Option<ModelledMistakes>,
}

#[derive(Serialize)]
struct ModelledMistakes {
    group: Evidence,
    stride: usize,
    right: String,
    /// None where a mistake changes nothing.
    wrong: Vec<Option<String>>,
}

/// In the order of `ModelledMistakes::wrong`, and then the one for a NaN.
pub fn modelled_mistakes() -> Vec<Value> {
    let mistakes = KNOWN_MISTAKES.iter().map(|(mistake, _)| *mistake).chain([Mistake::Nan]);
    mistakes
        .map(|name| json!({ "name": name, "group": Evidence::for_mistake(name), "message": name.explanation() }))
        .collect()
}

impl Assets {
    /// `renderer` runs the right answer.
    pub fn task(
        &mut self,
        renderer: &mut Renderer,
        task: &Task,
        starters: &BTreeMap<String, String>,
    ) -> Result<TaskData> {
        let public = Vec::from_iter(task.trials.iter().filter(|trial| !trial.is_private));
        let trials = public.iter().map(|trial| self.trial(renderer, task, trial, &public)).collect::<Result<_>>()?;
        let steps = task
            .steps
            .iter()
            .map(|step| json!({ "name": step.name, "quantities": step.quantities, "mistakes": step.mistakes }));
        Ok(TaskData {
            file: self.add_work(starters, &task.file()),
            is_modelled: task.is_modelled(),
            steps: steps.collect(),
            trials,
        })
    }

    fn trial(&mut self, renderer: &mut Renderer, task: &Task, trial: &Trial, all: &[&Trial]) -> Result<TrialData> {
        let scene = &scene_of(task, trial);
        ensure!(
            scene.seabed.is_none() || task.fragment.is_some(),
            "the trial \"{}\" has a [seabed], with which a page cannot check a vertex shader",
            trial.name
        );
        let frame = plain_frame(renderer, scene)?;
        let spare = trial.spare_wave();
        let mut optional = None;
        if let Some((input, other)) = trial.with_other_input().filter(|_| task.is_modelled()) {
            optional = Some((input, page_values(&plain_frame(renderer, &other)?, spare)));
        }
        // The program fades the waves itself for a shader that has no FADE.
        let faded = Frame { waves: scene.drawn_surface(scene.grid.placement()).waves, ..frame.clone() };
        let mut answers = Vec::new();
        for answer in &trial.answers {
            let [by_formula, exact] = answer.normals.unwrap_or_default();
            answers.extend([answer.position, by_formula, exact].map(|vector| vector.as_vec3()));
        }
        let mut wave = trial.wave.clone();
        if let Some(Measured::Wave(profile)) = &mut wave {
            profile.offsets.iter_mut().for_each(|offset| *offset = (*offset * 1e6).round() / 1e6);
        }
        let samples = trial.colors.as_ref().map_or(&[][..], |colors| &colors.samples);
        Ok(TrialData {
            name: trial.name.clone(),
            step: trial.step.clone(),
            needs_earlier_steps: trial.needs_earlier_steps,
            refuses_nan: trial.refuses_nan,
            hint: trial.hint.clone(),
            purpose: trial.purpose,
            heading: trial.heading(),
            conditions: conditions(&trial.scene, &all[0].scene),
            factors: named_factors(scene),
            at_time_zero: all.iter().position(|other| other.scene == Scene { time: 0.0, ..trial.scene.clone() }),
            surface: self.surface(renderer, &frame, spare)?,
            has_mesh: scene.mesh.is_some(),
            wave_count: scene.waves.len(),
            moves_sideways: scene.modelled_mode().is_some_and(|mode| mode.moves_sideways()),
            without_fade: scene.filter.map(|_| page_values(&faded, spare)),
            optional,
            points: index_in(&mut self.points, packed(&attributes(renderer, &frame, trial)?)),
            answers: packed(&answers),
            vertices: trial.answers.iter().map(|answer| answer.vertex).collect(),
            on_section: trial.on_section,
            tolerances: trial.tolerances,
            wave,
            colors: json!(trial.colors),
            surface_inputs: surface_inputs(renderer, &frame, samples)?,
            mistakes: json!(trial.mistakes),
            modelled: Evidence::in_trial(trial)
                .filter(|_| task.is_modelled())
                .map(|group| mistake_numbers(trial, group)),
        })
    }
}

/// The trial's scene, with the shaders that give the right answer.
pub fn scene_of(task: &Task, trial: &Trial) -> Scene {
    let reference = task.exercise.filter(|_| !task.is_modelled()).map(|exercise| exercise.reference());
    match &task.fragment {
        Some(file) => Scene { fragment: reference.or(Some(file.clone())), ..trial.scene.clone() },
        None => Scene { shader: reference, ..trial.scene.clone() },
    }
}

/// `vCompression` and `vDepth` for each sample. With these, the page needs no vertex shader to check colours.
fn surface_inputs(renderer: &mut Renderer, frame: &Frame, samples: &[Sample]) -> Result<Vec<DVec2>> {
    let Some(fragment) = frame.shaders.fragment.as_ref().filter(|_| !samples.is_empty()) else { return Ok(Vec::new()) };
    ensure!(
        !fragment.reads_other_outputs() || frame.shaders.vertex.is_shipped(),
        "a page cannot check {}, because it reads more of your vertex shader than the position and the normal",
        fragment.shown
    );
    let location = Location::Library("inspect/surface_inputs.frag".to_owned());
    let probe = Rc::new(Shader::read(&Library::default(), &location, Stage::Fragment)?);
    let inputs = renderer.sample_colors(frame.scene, &probe, samples)?;
    Ok(inputs.into_iter().map(|numbers| (numbers.xy() * 1e4).round() / 1e4).collect())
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

fn mistake_numbers(trial: &Trial, group: Evidence) -> ModelledMistakes {
    let scene = &trial.scene;
    let surface = scene.drawn_surface(scene.grid.placement());
    let numbers = |model: &MistakeModel| {
        let points = trial.answers.iter().step_by(MISTAKE_STRIDE);
        let vertices = points.map(|answer| model.vertex(&surface, scene.time, answer.rest.xz()));
        packed(&Vec::from_iter(vertices.map(|vertex| [vertex.position, vertex.normal].map(|it: DVec3| it.as_vec3()))))
    };
    let right = numbers(&NO_MISTAKE);
    let wrong = |(mistake, model): &(Mistake, MistakeModel)| {
        Some(numbers(model)).filter(|wrong| *wrong != right && Evidence::for_mistake(*mistake) == group)
    };
    ModelledMistakes { group, stride: MISTAKE_STRIDE, wrong: KNOWN_MISTAKES.iter().map(wrong).collect(), right }
}
