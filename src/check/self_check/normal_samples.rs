//! The shader's normal at many points, beside each normal that could be worked out from its surface.

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::runner::Runner;
use super::verdict::Place;

/// Seconds after the scene's time.
const TIMES: [f64; 3] = [0.4, 1.3, 7.7];
const POINTS: usize = 400;

#[derive(Clone, Copy)]
pub struct Sample {
    pub place: Place,
    pub position: DVec3,
    /// The shader's, of unit length.
    pub normal: DVec3,
    /// The normal if there were no waves.
    pub up: DVec3,
}

/// How a normal is worked out from the two tangents.
#[derive(Clone, Copy, PartialEq)]
pub enum Formula {
    CrossProduct,
    Equation12,
    /// As if the vertices moved only up and down.
    HeightsOnly,
}

/// One way to get normals from the surface, with its normal for each sample.
pub struct Reference {
    pub formula: Formula,
    /// Metres, of the differences that give the tangents.
    pub step: f64,
    pub normals: Vec<DVec3>,
}

pub struct Samples {
    pub all: Vec<Sample>,
    /// The first is the most exact.
    pub references: Vec<Reference>,
    /// The plane is level and stays near its rest position, so formulas in x and z apply to it.
    pub is_water: bool,
}

impl Samples {
    pub fn take(runner: &mut Runner) -> Result<Samples> {
        if runner.mesh.is_some() {
            return Samples::on_mesh(runner);
        }
        let (rests, mut all) = (runner.scattered(POINTS), Vec::new());
        for time in TIMES.map(|delay| runner.scene.time + delay) {
            for (rest, found) in rests.iter().zip(runner.run(time, &rests)?) {
                let (place, normal) = (runner.place(*rest, time), found.normal.normalize_or_zero());
                all.push(Sample { place, position: found.position, normal, up: DVec3::Y });
            }
        }
        let mut references = references(runner, &all, |sample| sample.place.rest.xz())?;
        let mean = references[0].normals.iter().sum::<DVec3>().normalize_or_zero();
        let is_level = mean.y.abs() > 0.9;
        // Water faces up, even if the shader mirrors it. Anything else may face either way.
        let agreement: f64 =
            all.iter().zip(&references[0].normals).map(|(sample, exact)| sample.normal.dot(*exact)).sum();
        let side = if is_level { mean.y.signum() } else { agreement.signum() };
        let is_water = is_level && side > 0.0;
        references.retain(|reference| is_water || reference.formula == Formula::CrossProduct);
        for normal in references.iter_mut().flat_map(|reference| &mut reference.normals) {
            *normal *= side;
        }
        for sample in all.iter_mut().filter(|_| !is_level) {
            sample.up = mean * side;
        }
        Ok(Samples { all, references, is_water })
    }

    fn on_mesh(runner: &mut Runner) -> Result<Samples> {
        let (rests, mut all, mut normals) = (runner.rest_vertices(), Vec::new(), Vec::new());
        for time in TIMES.map(|delay| runner.scene.time + delay) {
            let (found, exact) = (runner.run(time, &[])?, runner.exact_normals(time)?);
            // With an odd stride, the samples do not all fall in the same few columns.
            for index in (0..rests.len()).step_by(rests.len().div_ceil(POINTS) | 1) {
                let [rest, up] = rests[index];
                let (place, normal) =
                    (Place { vertex: index as u32, rest, time }, found[index].normal.normalize_or_zero());
                all.push(Sample { place, position: found[index].position, normal, up });
                normals.push(exact[index]);
            }
        }
        Ok(Samples {
            all,
            references: vec![Reference { formula: Formula::CrossProduct, step: 0.0, normals }],
            is_water: false,
        })
    }
}

/// Central, forward and backward differences around the rest point that `centre` gives for each sample.
/// The steps run from very short to two edges of the mesh.
pub fn references(runner: &mut Runner, samples: &[Sample], centre: fn(&Sample) -> DVec2) -> Result<Vec<Reference>> {
    const WAYS: [DVec2; 5] = [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
    /// For x and for z, the indices into `WAYS` to go from and to.
    const STENCILS: [[[usize; 2]; 2]; 5] =
        [[[2, 1], [4, 3]], [[0, 1], [0, 3]], [[0, 1], [4, 0]], [[2, 0], [0, 3]], [[2, 0], [4, 0]]];
    let grid = runner.scene.grid;
    let mut steps = vec![grid.length / 6000.0, grid.length / 20_000.0, grid.length / 3000.0];
    steps
        .extend((-7..=2).map(|power| grid.edge() * 2_f64.sqrt().powi(power)).filter(|step| *step < grid.length / 50.0));

    let mut references = Vec::new();
    for step in steps {
        let mut around = Vec::new();
        for at_one_time in samples.chunk_by(|a, b| a.place.time == b.place.time) {
            let rests =
                Vec::from_iter(at_one_time.iter().flat_map(|sample| WAYS.map(|way| centre(sample) + way * step)));
            around.extend(runner.run(at_one_time[0].place.time, &rests)?.iter().map(|found| found.position));
        }
        for stencil in STENCILS {
            let tangents = |five: &[DVec3; 5]| {
                stencil.map(|[from, to]| (five[to] - five[from]) / (WAYS[from].distance(WAYS[to]) * step))
            };
            let tangents = Vec::from_iter(around.as_chunks().0.iter().map(tangents));
            for formula in [Formula::CrossProduct, Formula::Equation12, Formula::HeightsOnly] {
                let normals = tangents.iter().map(|[dx, dz]| formula.normal(*dx, *dz)).collect();
                references.push(Reference { formula, step, normals });
            }
        }
    }
    Ok(references)
}

impl Formula {
    /// From dP/dx and dP/dz.
    fn normal(self, dx: DVec3, dz: DVec3) -> DVec3 {
        let normal = match self {
            Formula::CrossProduct => dz.cross(dx),
            // Equation 12 keeps only the terms of the cross product that are linear in the waves.
            Formula::Equation12 => DVec3::new(-dx.y, dx.x + dz.z - 1.0, -dz.y),
            Formula::HeightsOnly => DVec3::new(-dx.y, 1.0, -dz.y),
        };
        normal.normalize_or_zero()
    }
}
