//! The generated boat and buoy, one unit long, as triangles.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};

use super::hull::{self, keel, sheer};

/// Position, normal and colour.
pub type ModelVertex = [[f32; 3]; 3];

const WHITE: DVec3 = dvec3(0.95, 0.94, 0.9);
const NAVY: DVec3 = dvec3(0.1, 0.22, 0.42);
const RED: DVec3 = dvec3(0.66, 0.18, 0.13);
const ORANGE: DVec3 = dvec3(0.98, 0.45, 0.08);
const TEAK: DVec3 = dvec3(0.56, 0.36, 0.2);
const DECK: DVec3 = dvec3(0.78, 0.64, 0.44);
const GLASS: DVec3 = dvec3(0.1, 0.16, 0.2);

const STATIONS: u32 = 16;
const FLOOR: f64 = 0.025;
/// How far along the hull the foredeck starts.
const FOREDECK: f64 = 0.68;

#[derive(Default)]
struct Model(Vec<ModelVertex>);

impl Model {
    /// A smooth strip: `point(u, v)` for u in `steps` from 0 to 1, and v 0 or 1.
    fn strip(&mut self, steps: u32, color: DVec3, point: impl Fn(f64, f64) -> DVec3) {
        let vertex = |u: f64, v: f64| {
            let inner = u.clamp(0.01, 0.99);
            let along = point(inner + 0.01, 0.5) - point(inner - 0.01, 0.5);
            let normal = along.cross(point(inner, 1.0) - point(inner, 0.0)).normalize_or(DVec3::Y);
            [point(u, v), normal, color].map(|value| value.as_vec3().to_array())
        };
        for step in 0..steps {
            let [from, to] = [step, step + 1].map(|step| f64::from(step) / f64::from(steps));
            let corners = [(from, 0.0), (to, 0.0), (to, 1.0), (from, 0.0), (to, 1.0), (from, 1.0)];
            self.0.extend(corners.map(|(u, v)| vertex(u, v)));
        }
    }

    /// A box, centred on x = 0.
    fn block(&mut self, color: DVec3, half_width: f64, [bottom, top]: [f64; 2], [front, back]: [f64; 2]) {
        let low = dvec3(-half_width, bottom, front);
        let high = dvec3(half_width, top, back);
        let at = |share: DVec3| low + (high - low) * share;
        for side in [0.0, 1.0] {
            self.strip(1, color, |u, v| at(dvec3(side, u, v)));
            self.strip(1, color, |u, v| at(dvec3(u, side, v)));
            self.strip(1, color, |u, v| at(dvec3(u, v, side)));
        }
    }

    /// Turns a profile of (radius, height, the colour up to the next point) about the y axis.
    fn lathe(&mut self, profile: &[(f64, f64, DVec3)]) {
        for &[(radius, y, color), (next_radius, next_y, _)] in profile.array_windows() {
            self.strip(16, color, |u, v| {
                let (sin, cos) = (u * TAU).sin_cos();
                dvec3(radius * cos, y, radius * sin).lerp(dvec3(next_radius * cos, next_y, next_radius * sin), v)
            });
        }
    }
}

/// One side of the hull in section, from the keel over the rail and down to the middle of the
/// floor: (across, height, the colour up to the next point).
fn section(along: f64) -> [(f64, f64, DVec3); 10] {
    let keel = keel(along);
    let sheer = sheer(along);
    [
        (0.0, keel, RED),
        (0.55, 0.65 * keel, RED),
        (0.8, 0.2 * keel, RED),
        (0.88, 0.02, NAVY),
        (0.985, sheer - 0.03, WHITE),
        (1.0, sheer - 0.008, TEAK),
        (1.02, sheer, TEAK),
        (0.87, sheer, WHITE),
        (0.78, FLOOR, DECK),
        (0.0, FLOOR, DECK),
    ]
}

pub fn boat() -> Vec<ModelVertex> {
    /// The transom closes the section up to here.
    const RAIL: usize = 6;
    let mut model = Model::default();
    for (row, (.., color)) in section(0.0).into_iter().enumerate().take(9) {
        let on_row = |along: f64, side: f64, v: f64| {
            let [low, high] = [row, row + 1].map(|row| section(along)[row]);
            hull::point(along, side * low.0, low.1).lerp(hull::point(along, side * high.0, high.1), v)
        };
        for side in [-1.0, 1.0] {
            model.strip(STATIONS, color, |along, v| on_row(along, side, v));
        }
        if row < RAIL {
            model.strip(1, color, |u, v| on_row(0.0, 2.0 * u - 1.0, v));
        }
    }
    model.strip(6, DECK, |u, v| {
        let along = FOREDECK + (1.0 - FOREDECK) * u;
        hull::point(along, 0.87 * (2.0 * v - 1.0), sheer(along) - 0.004)
    });
    model.strip(1, WHITE, |u, v| hull::point(FOREDECK, 0.86 * (2.0 * u - 1.0), FLOOR + (sheer(FOREDECK) - FLOOR) * v));
    // The keel and the rudder.
    model.block(RED, 0.008, [-0.135, -0.06], [-0.25, 0.4]);
    model.block(RED, 0.005, [-0.14, -0.01], [0.43, 0.53]);
    // The stern bench, then the wheelhouse with its windows, roof and mast.
    model.block(TEAK, 0.128, [FLOOR, 0.085], [0.42, 0.497]);
    model.block(WHITE, 0.1, [FLOOR, 0.31], [-0.19, 0.04]);
    model.block(GLASS, 0.102, [0.215, 0.285], [-0.175, -0.085]);
    model.block(GLASS, 0.102, [0.215, 0.285], [-0.07, 0.02]);
    model.block(GLASS, 0.085, [0.215, 0.285], [-0.192, 0.0]);
    model.block(TEAK, 0.036, [FLOOR, 0.28], [0.0, 0.042]);
    model.block(GLASS, 0.024, [0.205, 0.265], [0.0, 0.044]);
    model.block(ORANGE, 0.115, [0.31, 0.326], [-0.215, 0.075]);
    model.block(WHITE, 0.006, [0.326, 0.52], [-0.086, -0.074]);
    model.block(WHITE, 0.06, [0.44, 0.449], [-0.084, -0.076]);
    model.0
}

/// A cover over the open hull. Drawn into the depth buffer alone, it keeps water out of the hull.
pub fn depth_mask() -> Vec<ModelVertex> {
    let mut model = Model::default();
    model.strip(STATIONS, WHITE, |along, v| hull::point(along, 2.0 * v - 1.0, sheer(along)));
    model.0
}

pub fn buoy() -> Vec<ModelVertex> {
    let mut model = Model::default();
    model.lathe(&[
        (0.0, -1.0, ORANGE),
        (0.16, -0.95, ORANGE),
        (0.16, -0.78, WHITE),
        (0.06, -0.75, WHITE),
        (0.06, -0.3, GLASS),
        (0.4, -0.2, GLASS),
        (0.5, 0.0, ORANGE),
        (0.5, 0.14, ORANGE),
        (0.3, 0.26, WHITE),
        (0.21, 0.55, ORANGE),
        (0.12, 0.85, ORANGE),
        (0.04, 0.88, WHITE),
        (0.04, 1.1, ORANGE),
        (0.16, 1.1, ORANGE),
        (0.0, 1.38, ORANGE),
    ]);
    model.0
}
