//! Runs the reference in one scene, and keeps what it gives.

use anyhow::{Result, ensure};
use base64::prelude::*;
use glam::{DVec2, DVec3};

use super::other_drivers::{SINE_ERROR, keep_stable_points};
use super::trials::Audience;
use crate::check::diagnosis::positions::own_normals;
use crate::check::diagnosis::profile::Measured;
use crate::check::diagnosis::wave_probe::measure;
use crate::check::marking::experiments::{Experiment, rest_points};
use crate::check::marking::pictures::picture;
use crate::check::marking::task::{Answer, Purpose, Quantity, Trial};
use crate::check::runner::{PositionSource, Runner};
use crate::model::scene::Scene;
use crate::model::waves::{FINITE_DIFFERENCE_STEP, Normals, lift};
use crate::render::pass::Captured;
use crate::shader::Instrument;

/// The most vertices of a mesh that one trial uses.
const MOST_VERTICES: usize = 600;
/// The largest tolerance for a normal, after it is widened to allow for finite differences.
const MOST_DEGREES: f64 = 2.0;

pub struct Recorder<'a> {
    pub reference: Runner<'a>,
    /// The tolerances that the lecturer has set.
    pub metres: Option<f64>,
    pub degrees: Option<f64>,
    /// The largest error of this driver's `sin` and `cos`.
    pub sine_error: f64,
}

impl Recorder<'_> {
    pub fn record(&mut self, experiment: Experiment, audience: Audience) -> Result<Trial> {
        let Experiment { name, purpose, scene, marks_normals } = experiment;
        let (answers, on_section) = self.unanswered_points(&scene, audience)?;
        let [metres, degrees] = Quantity::usual_tolerances();
        let mut trial = Trial {
            name,
            purpose,
            is_private: audience == Audience::Marker,
            scene,
            answers,
            on_section,
            tolerances: [self.metres.unwrap_or(metres), self.degrees.unwrap_or(degrees)],
            ..Trial::default()
        };

        let is_valid = |found: &Captured| found.position.is_finite() && found.normal.try_normalize().is_some();
        let is_valid = self.reference.run(&trial)?.iter().all(is_valid);
        ensure!(is_valid, "in \"{}\" it gives NaN, infinity or a normal of no length", trial.name);
        keep_stable_points(&mut self.reference, &mut trial)?;
        self.fill_in_answers(&mut trial, marks_normals)?;

        if matches!(purpose, Purpose::OneWave | Purpose::Speed | Purpose::Phase) {
            let mut wave = measure(&mut self.reference, &trial.scene)?;
            if let Measured::Wave(profile) = &mut wave {
                for offset in &mut profile.offsets {
                    *offset = rounded(*offset);
                }
            }
            trial.wave = Some(wave);
        }
        // The pictures are for feedback, which never shows a private trial.
        for quantity in [Quantity::Position, Quantity::Normal].into_iter().filter(|_| !trial.is_private) {
            trial.pictures.push(BASE64_STANDARD.encode(picture(self.reference.renderer, &trial.scene, quantity)?));
        }
        Ok(trial)
    }

    /// The trial's points, with no answers yet, and how many of them lie along the cross-section.
    fn unanswered_points(&mut self, scene: &Scene, audience: Audience) -> Result<(Vec<Answer>, usize)> {
        let unanswered =
            |vertex, rest, rest_normal| Answer { vertex, rest, rest_normal, position: rest, normals: None };
        let Some(mesh) = self.reference.renderer.measure().mesh(scene)? else {
            let (mut points, on_section) = rest_points(scene);
            // Private trials have other points, which are still on the grid.
            let middle = scene.grid.placement().world_point(scene.grid.middle());
            for point in points[on_section..].iter_mut().filter(|_| audience == Audience::Marker) {
                *point = point.lerp(middle, 0.037);
            }
            let answers = (0..).zip(points).map(|(index, rest)| unanswered(index, lift(rest, 0.0), DVec3::Y));
            return Ok((answers.collect(), on_section));
        };
        let vertices = &mesh.geometry.vertices;
        let model = scene.grid.placement().matrix(Default::default());
        // With an odd stride, the samples do not all fall in the same few columns of a grid.
        let stride = vertices.len().div_ceil(MOST_VERTICES) | 1;
        let mut answers = Vec::new();
        for (index, vertex) in (0..).zip(vertices).skip(audience as usize).step_by(stride) {
            let [rest, normal] = [vertex.corner.position, vertex.corner.normal].map(|vector| vector.as_dvec3());
            answers.push(unanswered(index, rounded(model.transform_point3(rest)), model.transform_vector3(normal)));
        }
        Ok((answers, 0))
    }

    fn fill_in_answers(&mut self, trial: &mut Trial, marks_normals: bool) -> Result<()> {
        let found = self.reference.run(trial)?;
        let (exact, forward) = measured_normals(&mut self.reference, trial)?;
        for (index, answer) in trial.answers.iter_mut().enumerate() {
            answer.position = rounded(found[index].position);
            answer.normals = marks_normals.then_some([found[index].normal.normalize(), exact[index]].map(rounded));
        }
        if self.degrees.is_none() {
            trial.tolerances[1] = allow_finite_differences(trial, &forward);
        }

        // Add an error to sin and cos, and see how far the answers move. A real driver's errors may add up worse.
        let mut inexact = self.reference.instrumented(Instrument::InexactSine(SINE_ERROR));
        let other = inexact.run(trial)?;
        let (other_exact, _) = measured_normals(&mut inexact, trial)?;
        for (index, answer) in trial.answers.iter().enumerate() {
            let metres = Quantity::Position.error(found[index].position, other[index].position);
            let of_formula = Quantity::Normal.error(found[index].normal, other[index].normal);
            let of_differences = Quantity::Normal.error(exact[index], other_exact[index]);
            let degrees = if answer.normals.is_some() { of_formula.max(of_differences) } else { 0.0 };
            trial.gains[0] = trial.gains[0].max(2.0 * metres / SINE_ERROR);
            trial.gains[1] = trial.gains[1].max(2.0 * degrees.min(MOST_DEGREES) / SINE_ERROR);
        }
        // The recorded answers include this driver's error, so the tolerances must allow for it.
        trial.tolerances = [Quantity::Position, Quantity::Normal].map(|of| trial.tolerance(of, self.sine_error));
        Ok(())
    }
}

fn rounded(vector: DVec3) -> DVec3 {
    (vector * 1e6).round() / 1e6
}

/// For each answer: the surface's exact normal, and the one from the course's forward differences.
fn measured_normals(reference: &mut Runner, trial: &Trial) -> Result<(Vec<DVec3>, Vec<DVec3>)> {
    let scene = &trial.scene;
    if scene.mesh.is_none() {
        let steps = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|way| way * FINITE_DIFFERENCE_STEP);
        let around = Vec::from_iter(trial.points().iter().flat_map(|rest| steps.map(|step| rest + step)));
        let normal = |[here, along_x, along_z]: &[DVec3; 3]| (along_z - here).cross(along_x - here).normalize_or_zero();
        let forward = reference.positions(scene, &around)?.as_chunks().0.iter().map(normal).collect();
        return Ok((own_normals(reference, scene, &trial.points())?, forward));
    }
    let mut by = |normals| {
        let all = reference.vertices(&Scene { normals, ..scene.clone() }, &[])?;
        anyhow::Ok(trial.answers.iter().map(|answer| all[answer.vertex as usize].normal).collect())
    };
    Ok((by(Normals::Exact)?, by(Normals::FiniteDifference)?))
}

/// A tolerance, in degrees, that lets forward differences pass. They fail at creases, so no normal is marked there.
fn allow_finite_differences(trial: &mut Trial, forward: &[DVec3]) -> f64 {
    let error = |(answer, forward): (&Answer, &DVec3)| {
        answer.normals.map_or(0.0, |[_, exact]| Quantity::Normal.error(exact, *forward))
    };
    let errors = Vec::from_iter(trial.answers.iter().zip(forward).map(error));
    let mut sorted = errors.clone();
    sorted.sort_by(f64::total_cmp);
    // A student may step in other directions, and so have a larger error at the same place.
    let degrees = (trial.tolerances[1] + 3.0 * sorted[sorted.len() * 95 / 100]).min(MOST_DEGREES);
    for (answer, error) in trial.answers.iter_mut().zip(errors) {
        answer.normals = answer.normals.filter(|_| error < degrees / 2.0);
    }
    degrees
}
