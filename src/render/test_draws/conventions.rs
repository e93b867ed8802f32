//! Finds out which way a shader's plane faces, and which space its normal is in.

use std::rc::Rc;

use anyhow::Result;
use glam::DVec3;
use strum::VariantArray;

use super::loop_guard::LoopGuard;
use super::test_points::is_close;
use crate::model::scene::{Axis, Camera, Grid, OutputSpace, Role, Scene, Space};
use crate::render::pass::{BaseMesh, Captured, Frame, Frustum, Gpu, Vertices};
use crate::shader::{Conventions, Kind, Library, NormalSpace, Plane, Shader, Stage};

/// Vertices along a side of the test grid.
const SIDE: usize = 32;

/// The frame's vertex shader, adapted to what the test draws show. Only a shader in another convention is tried.
pub fn with_measured_conventions(
    gpu: &mut Gpu,
    guard: &mut LoopGuard,
    library: &Library,
    frame: &Frame,
) -> Result<Rc<Shader>> {
    let first = frame.shaders.vertex.clone();
    if first.kind != Kind::Foreign {
        return Ok(first);
    }
    let adapted = |conventions| match conventions == first.conventions {
        true => Ok(first.clone()),
        false => Shader::read_with(library, &first.location, Stage::Vertex, &conventions).map(Rc::new),
    };
    let mut test_draw = TestDraw { gpu, guard, frame };
    let mut planes = Plane::VARIANTS.to_vec();
    planes.retain(|plane| first.conventions.given_up.is_none_or(|up| plane.up() == up));
    // Only level water can be laid down. Anything else has the same y as the shader, unless the scene says otherwise.
    if matches!(&frame.base_mesh, BaseMesh::Mesh(mesh) if mesh.geometry.thin_axis() != Some(Axis::Y)) {
        planes.truncate(1);
    }

    let mut best = adapted(Conventions { plane: planes[0], ..first.conventions.clone() })?;
    let mut best_score = 0.0;
    let mut scene = test_scene(frame, frame.scene.grid.length);
    // Its waves may be too small or too large to show on this plane.
    for other in [frame.scene.grid.length, 2.0, 5000.0].map(|length| test_scene(frame, length)) {
        for &plane in &planes {
            if best_score > CLEARLY_WATER {
                break;
            }
            let shader = adapted(Conventions { plane, ..first.conventions.clone() })?;
            let score = likeness_to_water(&test_draw.run(&shader, &other, false)?);
            if score > best_score + 0.05 {
                best = shader;
                best_score = score;
                scene = other.clone();
            }
        }
        if best_score > 0.0 {
            break;
        }
    }
    let normal_space = match first.conventions.given_normal_space {
        Some(OutputSpace::Object) => NormalSpace::Object,
        Some(OutputSpace::World) => NormalSpace::World,
        Some(OutputSpace::View) => NormalSpace::View,
        None => test_draw.normal_space(&best, &scene)?,
    };
    if normal_space != NormalSpace::World {
        best = adapted(Conventions { normal_space, ..best.conventions.clone() })?;
    }
    // A normal that the user has named in `[bind]`, or has given a space, is always used.
    let is_inferred = best.normal.is_some() && best.conventions.bind.values().all(|role| *role != Role::Normal);
    if is_inferred
        && first.conventions.given_normal_space.is_none()
        && best_score > 0.0
        && !has_usable_normals(&test_draw.run(&best, &scene, false)?)
    {
        return adapted(Conventions { normal_space: NormalSpace::Unusable, ..best.conventions.clone() });
    }
    Ok(best)
}

fn test_scene(frame: &Frame, length: f64) -> Scene {
    Scene {
        grid: Grid { vertices: SIDE as u32, length, ..Grid::default() },
        time: 1.3,
        camera: Camera::default().scaled(length / Grid::default().length),
        planes: Vec::new(),
        tiles: None,
        seabed: None,
        mesh: None,
        ..frame.scene.timeless_surface()
    }
}

fn is_same(a: &Captured, b: &Captured) -> bool {
    is_close(a.normal, b.normal, DVec3::splat(1e-4))
}

fn mean_normal(vertices: &[Captured]) -> DVec3 {
    vertices.iter().map(|vertex| vertex.normal).filter(|normal| normal.is_finite()).sum::<DVec3>().normalize_or_zero()
}

/// For level water with waves in it.
fn has_usable_normals(vertices: &[Captured]) -> bool {
    mean_normal(vertices).y > 0.5 && !vertices.iter().all(|vertex| is_same(vertex, &vertices[0]))
}

struct TestDraw<'a> {
    gpu: &'a mut Gpu,
    guard: &'a mut LoopGuard,
    frame: &'a Frame<'a>,
}

impl TestDraw<'_> {
    /// The test grid's vertices, row by row. Without the camera, the shader's view and projection are the identity.
    fn run(&mut self, shader: &Rc<Shader>, scene: &Scene, has_camera: bool) -> Result<Vec<Captured>> {
        let mut test = Frame { frustum: Frustum::of_measurement(scene), ..self.frame.for_test(scene) };
        test.shaders.vertex = shader.clone();
        test.features.displacement.unprojects = has_camera;
        let all = Vertices::Range(scene.grid.placement(), 0..scene.grid.vertex_count());
        self.guard.capture(self.gpu, &test, &all)
    }

    fn normal_space(&mut self, shader: &Rc<Shader>, scene: &Scene) -> Result<NormalSpace> {
        if shader.normal.is_none() {
            return Ok(NormalSpace::World);
        }
        let plain = self.run(shader, scene, false)?;
        let is_as_before =
            |other: Vec<Captured>| plain.iter().zip(&other).filter(|(a, b)| is_same(a, b)).count() > SIDE * SIDE / 2;
        if !is_as_before(self.run(shader, scene, true)?) {
            return Ok(NormalSpace::View);
        }
        let is_object = if shader.conventions.plane.up() == Axis::Y {
            let turned = Scene { space: Space::Object, grid: Grid { rotation: 90.0, ..scene.grid }, ..scene.clone() };
            is_as_before(self.run(shader, &turned, false)?)
        } else {
            mean_normal(&plain).abs().max_position() != 1
        };
        Ok(if is_object { NormalSpace::Object } else { NormalSpace::World })
    }
}

/// Above this score, no other plane can do much better.
const CLEARLY_WATER: f64 = 1.55;

/// 0 unless the surface lies level and has waves in its height. Otherwise it is the share of the
/// bending that is vertical, plus 1 if the height bends along both axes. A mirrored surface gets half of that.
fn likeness_to_water(vertices: &[Captured]) -> f64 {
    let at = |column: usize, row: usize| vertices[row * SIDE + column].position;
    let finite = |vector: DVec3| if vector.is_finite() { vector } else { DVec3::ZERO };
    let mut across = DVec3::ZERO;
    let mut along = DVec3::ZERO;
    let mut bend_across = DVec3::ZERO;
    let mut bend_along = DVec3::ZERO;
    for line in 0..SIDE {
        for index in 1..SIDE - 1 {
            across += finite(at(index + 1, line) - at(index, line));
            along += finite(at(line, index + 1) - at(line, index));
            bend_across += finite(at(index - 1, line) - 2.0 * at(index, line) + at(index + 1, line)).abs();
            bend_along += finite(at(line, index - 1) - 2.0 * at(line, index) + at(line, index + 1)).abs();
        }
    }
    let shorter = across.length().min(along.length());
    let longer = across.length().max(along.length());
    let is_level = across.cross(along).normalize_or_zero().y.abs() > 0.7 && shorter > 0.02 * longer;
    let rounding = 1e-6 * longer * SIDE as f64;
    let bend = bend_across + bend_along;
    if !is_level || bend.y <= rounding {
        return 0.0;
    }
    let score = bend.y / bend.length() + f64::from(bend_across.y.min(bend_along.y) > rounding);
    if across.cross(along).y > 0.0 { score } else { score / 2.0 }
}
