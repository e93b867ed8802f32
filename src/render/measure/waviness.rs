//! What a shader's surface looks like as a whole: how many waves it has, how steep they are, and where it lies.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::bounds::lattice;
use super::surface::Measure;
use crate::model::scene::{Grid, Scene};

/// Seconds. They fall into no pattern that a wave could hide in.
pub const TIMES: [f64; 3] = [0.37, 1.91, 17.3];

#[derive(Default)]
pub struct Waviness {
    /// How many of its main waves fit along the plane's side.
    pub count: f64,
    /// A third of the surface is steeper than this.
    pub slope: f64,
    /// All its points have the same height at each moment, apart from rounding.
    pub is_flat: bool,
    /// The direction (x, z) in which it slopes most.
    pub direction: DVec2,
    /// The least area of a piece, as a share of the usual area. Below 0 the surface folds.
    pub least_area: f64,
    /// The corners of the box that holds it.
    pub low: DVec3,
    pub high: DVec3,
}

impl Waviness {
    /// Whether it is too steep, or too high for its width, to look like water.
    pub fn is_steep(&self) -> bool {
        let size = self.high - self.low;
        self.slope > 1.2 || size.y > 0.3 * size.xz().max_element()
    }
}

/// Where the shader puts these rest points. A small grid keeps the test draws for each new scene quick.
pub fn positions_at(measure: &mut Measure, scene: &Scene, time: f64, rests: &[DVec2]) -> Result<Vec<DVec3>> {
    let scene = Scene { grid: Grid { vertices: 12, ..scene.grid }, ..scene.clone() };
    measure.drawn_positions(&scene, time, scene.grid.placement(), rests)
}

/// All 0 if much of the surface is NaN.
pub fn waviness(measure: &mut Measure, scene: &Scene) -> Result<Waviness> {
    const POINTS: usize = 150;
    let step = scene.grid.length / 2000.0;
    let points = lattice(scene, DVec2::ZERO);
    let mut slopes = Vec::new();
    let mut areas = Vec::new();
    let mut positions = Vec::new();
    let mut squared_heights = 0.0;
    for (points, time) in points.chunks(POINTS).zip(TIMES) {
        let rests = points.iter().flat_map(|point| [DVec2::ZERO, DVec2::X, DVec2::Y].map(|way| point + way * step));
        let mut heights = Vec::new();
        for [here, east, south] in positions_at(measure, scene, time, &Vec::from_iter(rests))?.as_chunks().0 {
            let along_x = (east - here) / step;
            let along_z = (south - here) / step;
            if along_x.is_finite() && along_z.is_finite() {
                slopes.push(dvec2(along_x.y, along_z.y));
                areas.push(along_x.xz().perp_dot(along_z.xz()));
                heights.push(here.y);
                positions.push(*here);
            }
        }
        let level = heights.iter().sum::<f64>() / heights.len() as f64;
        squared_heights += heights.iter().map(|height| (height - level).powi(2)).sum::<f64>();
    }
    if positions.len() < 2 * POINTS {
        return Ok(Waviness::default());
    }
    slopes.sort_by(|a, b| a.length().total_cmp(&b.length()));
    areas.sort_by(f64::total_cmp);
    // A sine wave's slope is w times as large as its height.
    let w = (slopes.iter().map(|slope| slope.length_squared()).sum::<f64>() / (squared_heights + 1e-30)).sqrt();
    // Doubling each angle makes uphill and downhill add up.
    let doubled: DVec2 = slopes.iter().map(|slope| slope.rotate(*slope)).sum();
    // The shader may scale the plane, or mirror it.
    let area = areas[areas.len() / 2];
    Ok(Waviness {
        count: scene.grid.length * w / TAU,
        slope: slopes[slopes.len() * 2 / 3].length() / area.abs().sqrt().max(1e-6),
        is_flat: (squared_heights / positions.len() as f64).sqrt() < 1e-5 * scene.grid.length,
        direction: DVec2::from_angle(doubled.to_angle() / 2.0),
        least_area: (areas[0] / area).min(areas[areas.len() - 1] / area),
        low: positions.iter().copied().fold(DVec3::MAX, DVec3::min),
        high: positions.iter().copied().fold(DVec3::MIN, DVec3::max),
    })
}
