//! Measures the shortest wave that a shader draws, from differences of the height along short lines.
//!
//! With a step h, each second difference multiplies a sine wave by -4 sin^2(w h / 2). So the fourth difference,
//! divided by the second, gives w. Both are largest for the shortest wave.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use glam::DVec2;

use super::bounds::lattice;
use super::surface::Measure;
use crate::model::scene::Scene;

const DIRECTIONS: u32 = 8;
const LINES: usize = 60;

/// None if no wave is steep enough to be seen.
pub fn shortest_wavelength(measure: &mut Measure, scene: &Scene) -> Result<Option<f64>> {
    let step = scene.grid.edge() / 8.0;
    let mut rests = Vec::new();
    // A wave looks shortest along the line that crosses its crests.
    for direction in 0..DIRECTIONS {
        let way = DVec2::from_angle(PI * f64::from(direction) / f64::from(DIRECTIONS)) * step;
        for middle in lattice(scene, DVec2::ZERO).into_iter().take(LINES) {
            rests.extend([-2.0, -1.0, 0.0, 1.0, 2.0].map(|steps| middle + way * steps));
        }
    }
    let positions = measure.drawn_positions(scene, scene.time + 1.3, scene.grid.placement(), &rests)?;
    let heights = Vec::from_iter(positions.iter().map(|position| position.y));
    Ok(heights.chunks(5 * LINES).filter_map(|lines| wavelength_along(lines.as_chunks().0, step)).reduce(f64::min))
}

fn wavelength_along(lines: &[[f64; 5]], step: f64) -> Option<f64> {
    const LEAST_SLOPE: f64 = 0.015;
    // A cliff or a crease is no wave. It spoils only a few lines, so the median passes it over.
    let median = |difference: fn(&[f64; 5]) -> f64| {
        let mut sizes = Vec::from_iter(lines.iter().map(|line| difference(line).abs()));
        sizes.retain(|size| size.is_finite());
        sizes.sort_by(f64::total_cmp);
        sizes.get(sizes.len() / 2).copied().unwrap_or(f64::NAN)
    };
    let first = median(|[_, _, c, d, _]| d - c);
    let second = median(|[_, b, c, d, _]| b - 2.0 * c + d);
    let fourth = median(|[a, b, c, d, e]| a - 4.0 * b + 6.0 * c - 4.0 * d + e);
    let factor = (fourth / second).clamp(0.0, 4.0);
    let w = 2.0 * (factor.sqrt() / 2.0).asin() / step;
    // Rounding, and the fine detail of a noise, also look like short waves. They have little of the slope.
    let slope = w * second / factor;
    (slope > LEAST_SLOPE && slope > 0.3 * first / step).then_some(TAU / w)
}
