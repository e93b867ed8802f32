//! Moving a long time or a far place into `phase[]`, because an f32 cannot hold either.
//!
//! The shipped files always get this. Any other shader gets the true time and place, unless they are
//! very large and test draws show that the shader gives the same surface both ways.

use std::rc::Rc;

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::loop_guard::LoopGuard;
use super::test_points::{FEW_POINTS, MANY_POINTS, is_close};
use crate::model::scene::{Grid, Scene};
use crate::model::waves::{Normals, Shape, Wave};
use crate::render::pass::{BaseMesh, Frame, Gpu, Vertices, has_sea_shading};
use crate::shader::Shader;
use crate::support::cache::Cache;

/// Seconds after which a moved `iTime` starts again.
const CLOCK_PERIOD: f64 = 8.0;
/// Seconds, metres, and radians of the shortest wave. Up to here a user's shader gets the true values.
const LARGEST_TRUE_VALUE: f64 = 1024.0;
/// Metres. On tiles, a user's shader has its origin at a multiple of this.
const BLOCK: f64 = 2048.0;

/// One comparison: the shader at this time and grid offset, as it is and with `origin` and `start_time`.
#[derive(Clone, Copy, PartialEq)]
struct Comparison {
    time: f64,
    start_time: f64,
    offset: DVec2,
    origin: DVec2,
    points: u32,
}

/// Whether the two draws agreed, for each comparison made so far.
pub struct FloatingOrigin(Cache<(Rc<Shader>, Scene, Comparison), bool>);

impl FloatingOrigin {
    pub fn new() -> FloatingOrigin {
        FloatingOrigin(Cache::new(64))
    }

    /// Sets the frame's `start_time` and `origin`.
    pub fn apply(&mut self, gpu: &mut Gpu, guard: &mut LoopGuard, frame: &mut Frame) -> Result<()> {
        let time = frame.scene.time;
        let near = middle_of(frame);
        let is_shipped = frame.shaders.vertex.is_shipped();
        let fragment = frame.shaders.fragment.clone().filter(|_| !has_sea_shading(frame.scene));
        // Only the position and the normal are measured, so the fragment shader must not be able to tell otherwise.
        let fragment_reads = |inputs: &[&str]| {
            let reads =
                |shader: &Shader| shader.reads_other_outputs() || inputs.iter().any(|input| shader.reads(input));
            fragment.as_deref().is_some_and(reads)
        };
        let fragment_sees_time = fragment_reads(&["iTime", "phase"]);
        let fragment_sees_place = fragment.as_ref().is_some_and(|fragment| fragment.reads_position())
            || fragment_reads(&["eye", "iClick", "model", "view", "viewProjection", "phase", "center"]);

        let start_time = start_of_period(time);
        let origin = if is_shipped { near } else { origin_for_user(frame, near) };
        let wants_start_time = !fragment_sees_time && (is_shipped || time.abs() > LARGEST_TRUE_VALUE);
        let wants_origin = !fragment_sees_place && origin != DVec2::ZERO;
        if is_shipped {
            frame.start_time = if wants_start_time { start_time } else { 0.0 };
            frame.origin = if wants_origin { origin } else { DVec2::ZERO };
            return Ok(());
        }

        let unmoved = Comparison { time, start_time: 0.0, offset: near, origin: DVec2::ZERO, points: FEW_POINTS };
        if wants_start_time {
            // A term that is there only for a moment shows in the last comparison, and a narrow one in the others.
            let times = [11.3, 101.7, time.signum() * 2_f64.powf(time.abs().log2().floor())];
            let thorough = times.map(|time| Comparison {
                time,
                start_time: start_of_period(time),
                points: MANY_POINTS,
                ..unmoved
            });
            let now = Comparison { start_time, ..unmoved };
            if self.all_agree(gpu, guard, frame, thorough.into_iter().chain([now]))? {
                frame.start_time = start_time;
            }
        }
        if wants_origin {
            let origins = [dvec2(13.7, -9.1), dvec2(-47.3, 61.9), origin];
            let thorough =
                origins.map(|origin| Comparison { time: 1.3, offset: origin, origin, points: MANY_POINTS, ..unmoved });
            let here = Comparison { origin, ..unmoved };
            if self.all_agree(gpu, guard, frame, thorough.into_iter().chain([here]))? {
                frame.origin = origin;
            }
        }
        Ok(())
    }

    fn all_agree(
        &mut self,
        gpu: &mut Gpu,
        guard: &mut LoopGuard,
        frame: &Frame,
        comparisons: impl Iterator<Item = Comparison>,
    ) -> Result<bool> {
        for mut comparison in comparisons {
            let mut scene =
                Scene { normals: Normals::Tutorial, seabed: None, mesh: None, ..frame.scene.timeless_surface() };
            scene.grid = Grid { offset: DVec2::ZERO, ..scene.grid };
            if comparison.points == MANY_POINTS && comparison.origin == DVec2::ZERO {
                // The tiles' middle moves with the camera, and must not make each frame a new question.
                comparison.offset = (comparison.offset / scene.grid.length).round() * scene.grid.length;
            }
            let key = (frame.shaders.vertex.clone(), scene, comparison);
            if !*self.0.get_or_make(key, |(_, scene, _)| agrees(gpu, guard, frame, scene, comparison))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn start_of_period(time: f64) -> f64 {
    time - time % CLOCK_PERIOD
}

/// A world point near all that the frame draws.
fn middle_of(frame: &Frame) -> DVec2 {
    match &frame.base_mesh {
        BaseMesh::Planes | BaseMesh::Mesh(_) => frame.scene.grid.offset,
        BaseMesh::Tiles(layout) => layout.origin,
        BaseMesh::Points { near, .. } => *near,
    }
}

/// The origin that a user's shader may get, if it passes the comparisons.
fn origin_for_user(frame: &Frame, near: DVec2) -> DVec2 {
    if frame.scene.tiles.is_some() {
        // Points must fall in the same block as the tiles that are drawn around them.
        let eye = frame.frustum.camera.eye.xz();
        let middle = if eye.distance(near) < BLOCK { eye } else { near };
        return (middle / BLOCK).round() * BLOCK;
    }
    let greatest_w = frame.waves.iter().map(Wave::w).fold(1.0, f64::max);
    if near.length() * greatest_w > LARGEST_TRUE_VALUE { near } else { DVec2::ZERO }
}

/// Draws both ways, and compares.
fn agrees(gpu: &mut Gpu, guard: &mut LoopGuard, frame: &Frame, scene: &Scene, comparison: Comparison) -> Result<bool> {
    let Comparison { time, start_time, offset, origin, points } = comparison;
    let scene = Scene { time, grid: Grid { offset, ..scene.grid }, ..scene.clone() };
    let mut test = frame.for_test(&scene);
    for wave in &mut test.waves {
        make_resolvable(wave, time, offset.length());
    }
    let vertices = Vertices::spread_over(scene.grid, points);
    let as_it_is = guard.capture(gpu, &test, &vertices)?;
    test.start_time = start_time;
    test.origin = origin;
    let moved = guard.capture(gpu, &test, &vertices)?;

    let (metres, slope) = rounding_errors(&test);
    let sideways = metres + 5e-7 * (offset.length() + scene.grid.length);
    let mut other_normals = 0;
    for (a, b) in as_it_is.iter().zip(&moved) {
        if !is_close(a.position, b.position, dvec3(sideways, metres + 5e-7 * a.position.y.abs(), sideways)) {
            return Ok(false);
        }
        other_normals += usize::from(!is_close(a.vertex().normal, b.vertex().normal, DVec3::splat(slope)));
    }
    // At a cusp, rounding alone can turn a normal right round.
    Ok(other_normals <= moved.len() / 100)
}

/// With the true time and place, f32 could not resolve this wave's theta, and there would be nothing to compare
/// with. So it is made slower and longer. Whatever else the shader does with the time and place stays as it is.
fn make_resolvable(wave: &mut Wave, time: f64, distance: f64) {
    /// Radians.
    const LARGEST_ANGLE: f64 = 60.0;
    let starting_phase = wave.phase - Wave::phase_at(wave.wavelength, wave.speed, 0.0, time);
    wave.wavelength *= (wave.w() * distance / LARGEST_ANGLE).max(1.0);
    wave.speed /= (wave.w() * (wave.speed * time).abs() / LARGEST_ANGLE).max(1.0);
    wave.phase = Wave::phase_at(wave.wavelength, wave.speed, starting_phase, time);
}

/// How far f32's rounding of each theta can move a position, in metres, and a unit normal.
fn rounding_errors(frame: &Frame) -> (f64, f64) {
    let scene = frame.scene;
    let mut metres = 1e-5;
    let mut slope = 1e-4;
    for wave in &frame.waves {
        let to_centre = match wave.shape {
            Shape::Circular(center) => center.length(),
            Shape::Directional(_) => 0.0,
        };
        let distance = scene.grid.offset.length() + scene.grid.length + to_centre + (wave.speed * scene.time).abs();
        let radians = 2e-5 + 4e-7 * wave.w() * distance;
        metres += wave.amplitude * scene.k.sqrt() * radians;
        slope += 4.0 * wave.w() * wave.amplitude * scene.k * radians;
    }
    (metres, slope)
}
