//! A small draw that a user's shader must survive before it takes the place of the last good one.

use std::rc::Rc;

use anyhow::{Result, bail};
use glam::{DVec2, DVec4};

use super::capture::{self, CAPTURE, Subject};
use super::frame::{Frame, Pair, Sheet};
use super::gpu::Gpu;
use super::pass::Pass;
use super::sight::Sight;
use super::{sheet, water};
use crate::gl::{Format, Target};
use crate::glsl::{LOOP_BUDGET, RUNAWAY_OUTPUT, Shader, Stage, with_counted_loops};
use crate::scene::{Grid, Scene};
use crate::waves::Normals;

const COUNTING: Pass = Pass { captured: &[RUNAWAY_OUTPUT], ..CAPTURE };
/// Vertices and pixels a side.
const SIDE: u32 = 8;

pub fn try_vertex(gpu: &mut Gpu, scene: &Scene, vertex: &Rc<Shader>) -> Result<()> {
    let scene = bare(scene, &[vertex]);
    let frame = |vertex| {
        let sheet = Sheet::Points { near: scene.grid.offset, filter_edge: None };
        Frame::new(&scene, Sight::of_measurement(&scene), Pair { vertex, fragment: None }, sheet)
    };
    // The loops come first: a compiler may throw away all that follows an endless one, and then fail to link.
    if let Some((counted, loops)) = with_counted_loops(vertex, Stage::Vertex) {
        let (plane, grid) = (scene.grid.placement(), scene.grid);
        let points: Vec<DVec2> = (0..grid.vertex_count()).step_by(3).map(|index| grid.rest_point(index)).collect();
        let subject = Subject::Points { carrier: plane, points: &points };
        // If the copy does not compile, the shader itself says why below.
        let numbers: Vec<f32> =
            capture::run(gpu, &COUNTING, &frame(Rc::new(counted)), plane, subject).unwrap_or_default();
        blame(&loops, numbers.into_iter().map(|number| number as usize))?;
    }
    gpu.programs.bind(Gpu::variant(&CAPTURE, &frame(vertex.clone()))).map(drop)
}

pub fn try_fragment(gpu: &mut Gpu, scene: &Scene, vertex: &Rc<Shader>, fragment: &Rc<Shader>) -> Result<()> {
    let scene = bare(scene, &[vertex, fragment]);
    let frame = |fragment| {
        let shaders = Pair { vertex: vertex.clone(), fragment: Some(fragment) };
        Frame::new(&scene, Sight::of_measurement(&scene), shaders, Sheet::Planes)
    };
    if let Some((counted, loops)) = with_counted_loops(fragment, Stage::Fragment) {
        let (frame, target) = (frame(Rc::new(counted)), Target::with_depth(&gpu.gl, [SIDE; 2], Format::Color)?);
        target.canvas().clear(&gpu.gl, DVec4::ZERO);
        gpu.begin(&frame);
        if let Ok(program) = gpu.bind(&water::WRAPPED, &frame) {
            sheet::draw(gpu, &program, &frame, |_| true)?;
            blame(&loops, target.canvas().read_image(&gpu.gl).rgb.into_iter().map(usize::from))?;
        }
    }
    let frame = frame(fragment.clone());
    gpu.programs.bind(Gpu::variant(water::plain_pass(&frame), &frame)).map(drop)
}

/// The scene's waves and uniforms, on a small plane that fills much of the view.
fn bare(scene: &Scene, shaders: &[&Shader]) -> Scene {
    let Scene { folder, k, time, waves, wind, uniforms, .. } = scene.clone();
    let grid = Grid { vertices: SIDE, ..Grid::default() };
    let mut bare =
        Scene { folder, k, time, waves, wind, uniforms, grid, normals: Normals::Tutorial, ..Scene::default() };
    // Reading past an array's end is undefined. The frame reports an array that is too short.
    while shaders.iter().any(|shader| shader.check_room_for(bare.wave_count()).is_err()) {
        if bare.wind.take().is_none() {
            bare.waves.pop();
        }
    }
    bare
}

fn blame(loops: &[String], mut numbers: impl Iterator<Item = usize>) -> Result<()> {
    if let Some(place) = numbers.find_map(|number| loops.get(number.checked_sub(1)?)) {
        bail!(
            "{place}: this loop was still running after {LOOP_BUDGET} turns; look at its condition and at what counts in it"
        );
    }
    Ok(())
}
