//! Keeps an endless loop away from the driver, where it could freeze the whole desktop.
//!
//! Before a user's shader runs, a copy that counts its iterations and stops runs on the same vertices.
//! The driver says which uniforms and attributes that count depends on. The copy runs again only when
//! one of those changes.

use std::fmt;
use std::rc::Rc;

use anyhow::Result;
use glam::{DVec2, DVec4, Vec3Swizzles};

use crate::model::scene::{Grid, Scene};
use crate::render::gl::{Format, State, Target};
use crate::render::pass::capture::{self, capture};
use crate::render::pass::{
    BaseMesh, Captured, Frame, Frustum, Gpu, ONE_COLOR, Pass, ShaderPair, Vertices, draw_surface,
};
use crate::shader::{Instrument, LOOP_BUDGET, Shader, place_of_loop};
use crate::support::cache::Cache;

pub const COUNT_LOOPS: Pass =
    Pass { captured: &[Instrument::ENDLESS_LOOP], ..Pass::around_mode("inspect/count_loops.vert", ONE_COLOR) };

/// An error. It holds the loop's `file:line`.
#[derive(Clone, Debug)]
pub struct EndlessLoop(String);

/// All that decides how long a vertex shader's loops run.
#[derive(PartialEq)]
struct LoopInputs {
    shader: Rc<Shader>,
    uniforms: Vec<f32>,
    /// For loops that depend on the vertex: the scene, and the camera's place if the tiles follow it.
    layout: Option<(Scene, DVec2)>,
}

pub struct LoopGuard {
    /// Each shader's counting copy.
    copies: Cache<Rc<Shader>, Rc<Shader>>,
    vertex_results: Cache<LoopInputs, Option<EndlessLoop>>,
    fragment_results: Cache<([Rc<Shader>; 2], Scene), Option<EndlessLoop>>,
}

impl LoopGuard {
    pub fn new() -> LoopGuard {
        LoopGuard { copies: Cache::new(16), vertex_results: Cache::new(16), fragment_results: Cache::new(16) }
    }

    /// Checks both shaders, for all that the frame draws.
    pub fn check_frame(&mut self, gpu: &mut Gpu, frame: &Frame) -> Result<()> {
        self.check_vertex_shader(gpu, frame, None)?;
        self.check_fragment_shader(gpu, frame)
    }

    /// Checks the vertex shader, and then reads these vertices back.
    pub fn capture(&mut self, gpu: &mut Gpu, frame: &Frame, vertices: &Vertices) -> Result<Vec<Captured>> {
        self.check_vertex_shader(gpu, frame, Some(vertices))?;
        capture(gpu, frame, vertices)
    }

    fn check_vertex_shader(&mut self, gpu: &mut Gpu, frame: &Frame, only: Option<&Vertices>) -> Result<()> {
        let shader = frame.shaders.vertex.clone();
        if shader.is_shipped() || !shader.has_loops {
            return Ok(());
        }
        let copy = self.copy_of(&shader, Instrument::CountVertexLoops)?;
        let mut frame = Frame { shaders: ShaderPair { vertex: copy, fragment: None }, ..frame.clone() };
        frame.features.shading = Default::default();
        frame.features.displacement.raw_normals = false;

        gpu.begin(&frame);
        let program = gpu.bind(&COUNT_LOOPS, &frame)?;
        let plane = frame.scene.grid.placement();
        draw_surface::set_placement(&program, &frame, plane, plane);
        // Another plane has another `model`, and another image has the same sampler.
        let depends_on_vertex = program.raw().has_active_attributes()
            || shader.uses("gl_VertexID")
            || !frame.scene.planes.is_empty()
            || !frame.textures.is_empty();
        let layout = (frame.scene.timeless_surface(), frame.frustum.camera.eye.xz() * f64::from(frame.features.tiles));
        let inputs =
            LoopInputs { shader, uniforms: program.raw().active_values(), layout: depends_on_vertex.then_some(layout) };

        let all = only.map_or_else(|| Vertices::all_of(&frame), |vertices| vec![vertices.clone()]);
        let found = match (depends_on_vertex, only) {
            (true, Some(_)) => first_endless_loop(gpu, &frame, &all)?,
            (true, None) => self.vertex_results.get_or_make(inputs, |_| first_endless_loop(gpu, &frame, &all))?.clone(),
            (false, _) => {
                let Some(first) = all.iter().find(|vertices| vertices.count() > 0) else { return Ok(()) };
                self.vertex_results
                    .get_or_make(inputs, |_| first_endless_loop(gpu, &frame, &[first.part(0, 1)]))?
                    .clone()
            }
        };
        found.map_or(Ok(()), |endless| Err(endless.into()))
    }

    /// A fragment shader is tried on two small pictures. The first is of the default plane, where water is sure to
    /// show. The second is of the frame itself, because a loop may depend on the time, the place or the camera.
    fn check_fragment_shader(&mut self, gpu: &mut Gpu, frame: &Frame) -> Result<()> {
        let Some(shader) = frame.shaders.fragment.as_ref().filter(|shader| shader.has_loops && !shader.is_shipped())
        else {
            return Ok(());
        };
        let copy = self.copy_of(shader, Instrument::CountFragmentLoops)?;
        let grid = Grid { vertices: 16, ..Grid::default() };
        let scene =
            Scene { grid, planes: Vec::new(), tiles: None, seabed: None, mesh: None, ..frame.scene.timeless_surface() };
        let key = ([frame.shaders.vertex.clone(), shader.clone()], scene);
        let mut found = match self.fragment_results.remove(&key) {
            Some(found) => found,
            None => {
                let mut small = Frame { frustum: Frustum::of_measurement(&key.1), ..frame.for_test(&key.1) };
                small.base_mesh = BaseMesh::Planes;
                self.check_vertex_shader(gpu, &small, None)?;
                endless_fragment_loop(gpu, small, &copy)?
            }
        };
        self.fragment_results.insert(key, found.clone());
        if found.is_none() {
            found = endless_fragment_loop(gpu, frame.clone(), &copy)?;
        }
        found.map_or(Ok(()), |endless| Err(endless.into()))
    }

    fn copy_of(&mut self, shader: &Rc<Shader>, instrument: Instrument) -> Result<Rc<Shader>> {
        Ok(self.copies.get_or_make(shader.clone(), |shader| anyhow::Ok(shader.instrumented(instrument)))?.clone())
    }
}

/// Draws the frame with `copy`, the counting copy of its fragment shader.
fn endless_fragment_loop(gpu: &mut Gpu, mut frame: Frame, copy: &Rc<Shader>) -> Result<Option<EndlessLoop>> {
    /// Pixels. Each one may use up the whole budget.
    const SIDE: u32 = 32;
    frame.shaders.fragment = Some(copy.clone());
    let target = Target::with_depth(&gpu.gl, [SIDE; 2], Format::Color)?;
    target.canvas().clear(&gpu.gl, DVec4::ZERO);
    State::FLAT.apply(&gpu.gl);
    gpu.begin(&frame);
    let program = gpu.bind(frame.joined_pass(), &frame)?;
    draw_surface::draw(gpu, &program, &frame, |_| true)?;
    let image = target.canvas().read_image(&gpu.gl);
    let number_in = |&[red, green, blue]: &[u8; 3]| u32::from_le_bytes([red, green, blue, 0]) as usize;
    Ok(first_loop_among(copy, image.rgb.as_chunks().0.iter().map(number_in)))
}

/// The first draws are small, since a loop that is endless everywhere uses its whole budget at every vertex.
fn first_endless_loop(gpu: &mut Gpu, frame: &Frame, all: &[Vertices]) -> Result<Option<EndlessLoop>> {
    const LARGEST_DRAW: usize = 16_384;
    let mut size = 64;
    for vertices in all {
        let mut start = 0;
        while start < vertices.count() {
            let end = vertices.count().min(start + size);
            let numbers: Vec<f32> = capture::run(gpu, &COUNT_LOOPS, frame, &vertices.part(start, end))?;
            let found = first_loop_among(&frame.shaders.vertex, numbers.into_iter().map(|number| number as usize));
            if found.is_some() {
                return Ok(found);
            }
            start = end;
            size = LARGEST_DRAW.min(8 * size);
        }
    }
    Ok(None)
}

fn first_loop_among(shader: &Shader, mut numbers: impl Iterator<Item = usize>) -> Option<EndlessLoop> {
    place_of_loop(&shader.code, numbers.find(|number| *number > 0)?).map(EndlessLoop)
}

impl fmt::Display for EndlessLoop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = &self.0;
        write!(
            f,
            "{place}: this loop was still running after {LOOP_BUDGET} iterations. Check its condition and its counter"
        )
    }
}

impl std::error::Error for EndlessLoop {}
