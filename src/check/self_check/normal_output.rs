//! Finds the normal among a shader's outputs when no name suggests it, by running the shader with each output in turn.

use anyhow::Result;
use glam::DVec3;

use super::subject::Subject;
use crate::model::scene::{Role, Scene};
use crate::render::Renderer;

/// An output that scores less than this follows the surface's tilt too weakly to be its normal.
const LEAST_LIKENESS: f64 = 0.2;

/// The output that `[bind]` must name as the normal. None if the shader's normal is already used, or if it has none.
pub fn find_normal(renderer: &mut Renderer, scene: &Scene) -> Result<Option<String>> {
    let shader = renderer.measure().current_vertex_shader(scene)?;
    if shader.normal.is_some() {
        return Ok(None);
    }
    if let Some(output) = shader.replaced_normal() {
        return Ok(Some(output));
    }
    let mut outputs = shader.vector_outputs();
    outputs.retain(|output| Some(output) != shader.position.as_ref() && !scene.bind.contains_key(output));

    let mut best = None;
    let mut best_likeness = LEAST_LIKENESS;
    for output in outputs {
        let mut bound = scene.clone();
        bound.bind.insert(output.clone(), Role::Normal);
        let mut likeness = likeness_to_normal(&mut Subject::new(renderer, &bound)?)?;
        // A normal that the shader never tilts scores 0, so it can be recognised only by its name.
        if ["norm", "nrm"].iter().any(|word| output.to_lowercase().contains(word)) {
            likeness = likeness.max(LEAST_LIKENESS + 0.01);
        }
        // A matrix's row can look like its column. The earlier output stays unless a later one is clearly better.
        if likeness > best_likeness {
            best = Some(output);
            best_likeness = likeness + 0.1;
        }
    }
    Ok(best)
}

/// A score from 0 to 1 for how much the output looks like a normal. It is 0 unless the vector points roughly along the
/// rest normal, leans to all sides, and is not a position. Otherwise it says how closely the lean follows the surface's
/// tilt or height, whatever the sign, size or order of the components.
fn likeness_to_normal(subject: &mut Subject) -> Result<f64> {
    let rests = subject.rests.clone();
    let time = subject.scene.time + 1.3;
    let found = subject.at_every_vertex(time)?;
    let exact = subject.exact_normals(time)?;
    let mut leans = Vec::new();
    let mut tilts = Vec::new();
    let mut heights = Vec::new();
    let mut along = 0.0;
    let mut places = Vec::new();
    for (index, [rest, up]) in rests.iter().copied().enumerate() {
        let vector = found[index].normal.normalize_or_zero();
        let height = (found[index].position - rest).dot(up);
        if exact[index].is_finite() && height.is_finite() {
            leans.push(vector.reject_from(up));
            tilts.push(exact[index].reject_from(up));
            places.push(rest.reject_from(up));
            heights.push(DVec3::X * height);
            along += vector.dot(up);
        }
    }
    let stands_upright = (along / leans.len() as f64).abs() > 0.6;
    let lean = deviation(&leans);
    let tilt = deviation(&tilts);
    let leans_to_all_sides = mean(&leans).length() < lean + mean(&tilts).length() && lean > 0.02 * tilt;
    // The lean of a position depends on its place on the plane, and not on the waves.
    let is_position = correlation(&leans, &places) > correlation(&leans, &tilts).max(0.3);
    if !stands_upright || !leans_to_all_sides || is_position {
        return Ok(0.0);
    }
    Ok(correlation(&leans, &tilts).max(0.6 * correlation(&leans, &heights)))
}

fn mean(vectors: &[DVec3]) -> DVec3 {
    vectors.iter().sum::<DVec3>() / vectors.len() as f64
}

/// The root mean square distance from the mean.
fn deviation(vectors: &[DVec3]) -> f64 {
    let mean = mean(vectors);
    (vectors.iter().map(|vector| vector.distance_squared(mean)).sum::<f64>() / vectors.len() as f64).sqrt()
}

/// The fraction of each component of `second` that some component of `first` explains, on average.
fn correlation(first: &[DVec3], second: &[DVec3]) -> f64 {
    let first_mean = mean(first);
    let second_mean = mean(second);
    let mut covariances = [DVec3::ZERO; 3];
    let mut first_squares = DVec3::ZERO;
    let mut second_squares = DVec3::ZERO;
    for (a, b) in first.iter().zip(second) {
        let a = a - first_mean;
        let b = b - second_mean;
        for (axis, covariance) in covariances.iter_mut().enumerate() {
            *covariance += a * b[axis];
        }
        first_squares += a * a;
        second_squares += b * b;
    }
    let mut shares = Vec::new();
    for axis in (0..3).filter(|axis| second_squares[*axis] > 1e-3 * second_squares.max_element()) {
        let squared_correlations = covariances[axis].powf(2.0) / (first_squares + 1e-9) / second_squares[axis];
        shares.push(squared_correlations.max_element());
    }
    shares.iter().sum::<f64>() / shares.len().max(1) as f64
}
