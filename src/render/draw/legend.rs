//! The colour scale of each view. views.frag paints with it, and the overlay labels it.
//!
//! No scale leans on red against green: each runs dark to light, or blue to orange.

use glam::{DVec3, dvec3};

use crate::model::scene::{Scene, View};
use crate::render::measure::{Measure, height_range};

const RISING: [DVec3; 5] = [
    dvec3(0.1, 0.12, 0.36),
    dvec3(0.2, 0.36, 0.6),
    dvec3(0.3, 0.62, 0.64),
    dvec3(0.72, 0.8, 0.45),
    dvec3(1.0, 0.95, 0.45),
];
const BLUE_TO_ORANGE: [DVec3; 5] = [
    dvec3(0.05, 0.35, 0.85),
    dvec3(0.45, 0.68, 0.95),
    dvec3(0.93, 0.93, 0.92),
    dvec3(1.0, 0.72, 0.35),
    dvec3(0.9, 0.42, 0.02),
];
/// From Okabe and Ito's colour-blind-safe set.
pub const DISTINCT: [DVec3; 5] = [
    dvec3(0.34, 0.71, 0.91),
    dvec3(0.9, 0.62, 0.0),
    dvec3(0.0, 0.62, 0.45),
    dvec3(0.94, 0.89, 0.26),
    dvec3(0.8, 0.47, 0.65),
];
/// Folds are striped too, so they need no colour vision at all.
pub const FOLD_COLOR: DVec3 = dvec3(1.0, 0.92, 0.2);

#[derive(Clone, Copy, PartialEq)]
pub struct Legend {
    pub view: View,
    pub palette: [DVec3; 5],
    /// The values at the palette's two ends.
    pub scale: [f64; 2],
}

impl Legend {
    /// The key to the scene's view; none for the lit one.
    pub fn of_scene(measure: &mut Measure, scene: &Scene) -> Option<Legend> {
        if scene.view != View::Height || measure.follows_model(scene) {
            return Legend::of(scene.view, scene.surface().height_range());
        }
        // A shader that cannot be measured cannot be drawn either, and that is reported.
        Legend::of(scene.view, Legend::steadied(height_range(measure, scene).unwrap_or_default()))
    }

    /// None for the lit view. `heights` are the lowest and highest that the water gets.
    pub fn of(view: View, heights: [f64; 2]) -> Option<Legend> {
        let (palette, scale) = match view {
            View::Lit => return None,
            View::Normals => (BLUE_TO_ORANGE, [-0.6, 0.6]),
            View::NormalError => (RISING, [0.0, 20.0]),
            View::Height => (RISING, if heights[1] - heights[0] > 1e-9 { heights } else { [-1.0, 1.0] }),
            View::Compression => (BLUE_TO_ORANGE, [2.0, 0.0]),
            View::Uv => (BLUE_TO_ORANGE, [0.0, 1.0]),
            View::Rings => (DISTINCT, [0.0, 4.0]),
        };
        Some(Legend { view, palette, scale })
    }

    pub fn title(view: View) -> &'static str {
        match view {
            View::Lit => "",
            View::Normals => "normal: x across, z upward",
            View::NormalError => "degrees from the exact normal",
            View::Height => "height, m",
            View::Compression => "area ÷ area at rest",
            View::Uv => "uv: u across, v upward",
            View::Rings => "ring; the colours then repeat",
        }
    }

    /// Measured heights change with each frame. Rounded outward, they make a scale that holds still.
    pub fn steadied([low, high]: [f64; 2]) -> [f64; 2] {
        let step = 2_f64.powf(((high - low).max(1e-3) / 2.0).log2().floor());
        [(low / step).floor() * step, (high / step).ceil() * step]
    }
}
