//! Runs the reference in one scene, and keeps what it gives.

use anyhow::{Result, ensure};
use base64::prelude::*;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::trials::Audience;
use crate::check::experiments::{Experiment, rest_points};
use crate::check::pictures::picture;
use crate::check::positions::own_normals;
use crate::check::profile::Measured;
use crate::check::shader_under_test::{ShaderSubject, ShaderUnderTest};
use crate::check::task::{Answer, Quantity, Role, Trial};
use crate::check::wave_probe::measure;
use crate::glsl::Instrument;
use crate::scene::Scene;
use crate::waves::{FINITE_DIFFERENCE_STEP, Normals, degrees_between, lift};

/// Of a mesh, in each trial.
const MOST_VERTICES: usize = 600;

/// `metres` and `degrees` are the tolerances that the lecturer has set.
pub fn record(
    reference: &mut ShaderSubject,
    Experiment { name, role, scene, marks_normals }: Experiment,
    [metres, degrees]: [Option<f64>; 2],
    audience: Audience,
) -> Result<Trial> {
    let unanswered = |vertex, rest, rest_normal| Answer { vertex, rest, rest_normal, position: rest, normals: None };
    let (mut answers, mut on_section) = (Vec::new(), 0);
    if let Some(mesh) = reference.renderer.measure().mesh(&scene)? {
        let (vertices, model) = (&mesh.geometry.vertices, scene.grid.placement().matrix(Default::default()));
        // With an odd stride, the samples do not all fall in the same few columns of a grid.
        for (index, vertex) in
            (0..).zip(vertices).skip(audience as usize).step_by(vertices.len().div_ceil(MOST_VERTICES) | 1)
        {
            let [rest, normal] = [vertex.own.position, vertex.own.normal].map(|vector| vector.as_dvec3());
            answers.push(unanswered(index, model.transform_point3(rest), model.transform_vector3(normal)));
        }
    } else {
        let mut points;
        (points, on_section) = rest_points(&scene);
        if audience == Audience::Marker {
            // Other points, which are still on the grid.
            let middle = scene.grid.placement().world_point(scene.grid.middle());
            points[on_section..].iter_mut().for_each(|point| *point = point.lerp(middle, 0.037));
        }
        answers.extend((0..).zip(points).map(|(index, rest)| unanswered(index, lift(rest, 0.0), DVec3::Y)));
    }
    let mut trial = Trial {
        name,
        role,
        scene,
        answers,
        on_section,
        gains: [0.0; 2],
        wave: None,
        tolerances: Quantity::usual_tolerances(),
        pictures: Vec::new(),
    };

    let found = reference.run(&trial)?;
    let is_sound = found.iter().all(|found| found.position.is_finite() && found.normal.try_normalize().is_some());
    ensure!(is_sound, "in \"{}\" it gives NaN, infinity or a normal of no length", trial.name);
    let (exact, forward) = measured_normals(reference, &trial)?;
    let rounded = |vector: DVec3| (vector * 1e6).round() / 1e6;
    for (index, (answer, found)) in trial.answers.iter_mut().zip(&found).enumerate() {
        let normal = found.normal.normalize();
        let normals = [normal, exact[index]].map(rounded);
        let rest = if trial.scene.mesh.is_some() { rounded(answer.rest) } else { lift(answer.rest.xz(), 0.0) };
        *answer =
            Answer { rest, position: rounded(found.position), normals: marks_normals.then_some(normals), ..*answer };
    }
    let degrees = degrees.unwrap_or_else(|| allow_finite_differences(&mut trial, &forward));
    trial.tolerances = [metres.unwrap_or(trial.tolerances[0]), degrees];

    // Add an error to sin and cos, and see how far the answers move. A real driver's errors may add up worse.
    const SPOILED_BY: f64 = 1e-3;
    let spoiled = ShaderSubject {
        shader: reference.shader.instrumented(Instrument::InexactSine(SPOILED_BY)),
        renderer: reference.renderer,
    }
    .run(&trial)?;
    for (found, spoiled) in found.iter().zip(spoiled) {
        let errors = [found.position.distance(spoiled.position), degrees_between(found.normal, spoiled.normal)];
        trial.gains = [0, 1].map(|quantity| trial.gains[quantity].max(2.0 * errors[quantity] / SPOILED_BY));
    }
    if matches!(role, Role::OneWave | Role::Speed | Role::Phase) {
        let mut wave = measure(reference, &trial.scene)?;
        if let Measured::Wave(profile) = &mut wave {
            for offset in &mut profile.offsets {
                *offset = rounded(*offset);
            }
        }
        trial.wave = Some(wave);
    }
    for quantity in [Quantity::Position, Quantity::Normal] {
        trial.pictures.push(BASE64_STANDARD.encode(picture(reference.renderer, &trial.scene, quantity)?));
    }
    Ok(trial)
}

/// For each answer: the surface's exact normal, and the one from the course's forward differences.
fn measured_normals(reference: &mut ShaderSubject, trial: &Trial) -> Result<(Vec<DVec3>, Vec<DVec3>)> {
    let scene = &trial.scene;
    if scene.mesh.is_none() {
        let steps = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|way| way * FINITE_DIFFERENCE_STEP);
        let around = Vec::from_iter(trial.points().iter().flat_map(|rest| steps.map(|step| rest + step)));
        let normal = |[here, along_x, along_z]: &[DVec3; 3]| (along_z - here).cross(along_x - here).normalize_or_zero();
        let forward = reference.positions(scene, &around)?.as_chunks().0.iter().map(normal).collect();
        return Ok((own_normals(reference, scene, &trial.points())?, forward));
    }
    let mut by = |normals| {
        let mut measure = reference.renderer.measure();
        let count = measure.vertex_count(scene)?;
        let all = measure.capture(&Scene { normals, ..scene.clone() }, scene.grid.placement(), 0..count)?;
        anyhow::Ok(trial.answers.iter().map(|answer| all[answer.vertex as usize].normal).collect())
    };
    Ok((by(Normals::Exact)?, by(Normals::FiniteDifference)?))
}

/// The degrees that let a normal from forward differences pass. It stops marking the normal at creases, where they cannot.
fn allow_finite_differences(trial: &mut Trial, forward: &[DVec3]) -> f64 {
    const MOST_DEGREES: f64 = 2.0;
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
