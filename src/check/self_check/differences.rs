//! Normals from finite differences of the shader's own positions, with each of the usual stencils.

use anyhow::Result;
use glam::{DMat2, DVec2, DVec3, Vec3Swizzles, dvec2};

use super::subject::Subject;
use crate::check::report::Spot;

const X: DVec2 = DVec2::X;
const Z: DVec2 = DVec2::Y;
const FORWARD: &[DVec2] = &[DVec2::ZERO, X, Z];
pub const CENTRAL: &[DVec2] = &[X, DVec2::NEG_X, Z, DVec2::NEG_Y];
const TRIANGLE: &[DVec2] = &[X, dvec2(-0.5, 0.866), dvec2(-0.5, -0.866)];
/// The four corners, and then the four sides twice. Sobel's filter has all twelve, and Prewitt's the first eight.
#[rustfmt::skip]
const SOBEL: &[DVec2] = &[
    dvec2(1.0, 1.0), dvec2(1.0, -1.0), dvec2(-1.0, 1.0), dvec2(-1.0, -1.0),
    X, DVec2::NEG_X, Z, DVec2::NEG_Y,
    X, DVec2::NEG_X, Z, DVec2::NEG_Y,
];

/// The points around a vertex at which a shader evaluates its surface, to take finite differences.
#[derive(Clone, Copy)]
pub struct Stencil {
    pub points: &'static [DVec2],
    /// The rotation of the points, in radians.
    pub angle: f64,
    /// The step in metres, along x and along z.
    pub step: DVec2,
}

/// How a normal is worked out from the two tangents.
#[derive(Clone, Copy, PartialEq)]
pub enum Formula {
    CrossProduct,
    Equation12,
    /// The formula that ignores sideways motion.
    HeightsOnly,
}

impl Stencil {
    pub fn new(points: &'static [DVec2], step: f64) -> Stencil {
        Stencil { points, angle: 0.0, step: DVec2::splat(step) }
    }

    /// Each usual pattern, in each of its usual directions.
    pub fn all_with(step: f64) -> Vec<Stencil> {
        let patterns =
            [(CENTRAL, 2, 45.0), (FORWARD, 8, 45.0), (TRIANGLE, 4, 90.0), (SOBEL, 1, 0.0), (&SOBEL[..8], 1, 0.0)];
        let mut stencils = Vec::new();
        for (points, directions, degrees) in patterns {
            for index in 0..directions {
                let angle = f64::to_radians(f64::from(index) * degrees);
                stencils.push(Stencil { angle, ..Stencil::new(points, step) });
            }
        }
        stencils
    }

    /// Stencils that are a little longer, shorter or rotated. `change` is a fraction of the step, and also radians.
    pub fn neighbours(self, change: f64) -> Vec<Stencil> {
        let mut neighbours = Vec::new();
        for change in [change, -change] {
            for axes in [DVec2::ONE, X, Z] {
                neighbours.push(Stencil { step: self.step * (1.0 + change * axes), ..self });
            }
            neighbours.push(Stencil { angle: self.angle + change, ..self });
        }
        neighbours
    }

    fn offsets(self) -> Vec<DVec2> {
        self.points.iter().map(|point| DVec2::from_angle(self.angle).rotate(*point) * self.step).collect()
    }

    /// dP/dx and dP/dz at each spot: those of the plane that best fits the positions at the stencil's points.
    pub fn tangents(self, subject: &mut Subject, spots: &[Spot]) -> Result<Vec<[DVec3; 2]>> {
        let offsets = self.offsets();
        let middle = offsets.iter().sum::<DVec2>() / offsets.len() as f64;
        let arms = Vec::from_iter(offsets.iter().map(|offset| offset - middle));
        let spread: DMat2 = arms.iter().map(|arm| DMat2::from_cols(arm * arm.x, arm * arm.y)).sum();
        let weights = Vec::from_iter(arms.iter().map(|arm| spread.inverse() * arm));

        let mut tangents = Vec::new();
        for around in positions_around(subject, spots, &offsets)?.chunks(offsets.len()) {
            let mut dx = DVec3::ZERO;
            let mut dz = DVec3::ZERO;
            for (position, weight) in around.iter().zip(&weights) {
                dx += position * weight.x;
                dz += position * weight.y;
            }
            tangents.push([dx, dz]);
        }
        Ok(tangents)
    }
}

/// For each spot in turn, the shader's position at each of these offsets from it.
pub fn positions_around(subject: &mut Subject, spots: &[Spot], offsets: &[DVec2]) -> Result<Vec<DVec3>> {
    let mut positions = Vec::new();
    for at_one_time in spots.chunk_by(|a, b| a.time == b.time) {
        let mut rests = Vec::new();
        for spot in at_one_time {
            rests.extend(offsets.iter().map(|offset| spot.rest.xz() + offset));
        }
        positions.extend(subject.run(at_one_time[0].time, &rests)?.iter().map(|found| found.position));
    }
    Ok(positions)
}

impl Formula {
    /// The unit normal that this formula gives for two tangents.
    pub fn normal(self, [dx, dz]: [DVec3; 2]) -> DVec3 {
        let normal = match self {
            Formula::CrossProduct => dz.cross(dx),
            // Equation 12 keeps only the terms of the cross product that are linear in the waves.
            Formula::Equation12 => DVec3::new(-dx.y, dx.x + dz.z - 1.0, -dz.y),
            Formula::HeightsOnly => DVec3::new(-dx.y, 1.0, -dz.y),
        };
        normal.normalize_or_zero()
    }
}
