//! The benchmarks that draw a frame.

use std::path::Path;

use anyhow::{Error, Result, ensure};
use glam::{DMat4, DVec2, DVec4};

use super::timing::{Benchmark, Row, interleave};
use crate::model::scene::{MAX_WAVES, Scene, Source, Tiles, WaveSpec};
use crate::model::waves::{Mode, Placement};
use crate::render::Renderer;
use crate::render::gl::{self, Canvas, Format, Gl, Image, Target};
use crate::render::pass::{Frustum, waves_seen_from};
use crate::shader::Library;
use crate::shader::SHADING_FILE;
use crate::tutorial::plane::RenderPlane;
use crate::tutorial::water as port;

const SIZE: [u32; 2] = [1280, 720];

pub fn run(name: Benchmark, gl: &Gl) -> Result<Row> {
    let tutorial = Scene::default();
    let sea = Source::named(Path::new("sea"))?.load(&[])?;
    let further = sea.tiles.map(|tiles| Tiles { range: 10.0 * tiles.range, ..tiles });
    // With no baseline scene, the baseline is the same scene drawn by the bare port.
    let (scene, baseline_scene) = match name {
        Benchmark::Floor => (tutorial.clone(), Some(Scene { mode: Mode::Flat.into(), ..tutorial })),
        Benchmark::ManyWaves => (Scene { waves: many_waves(), ..tutorial }, None),
        Benchmark::Shaded => (Scene { fragment: Some(SHADING_FILE.to_owned()), ..tutorial.clone() }, Some(tutorial)),
        Benchmark::Sea => (sea, Some(tutorial)),
        Benchmark::SeaRange => (Scene { tiles: further, ..sea.clone() }, Some(sea)),
        _ => (tutorial, None),
    };

    let target = Target::with_depth(gl, SIZE, Format::Color)?;
    let canvas = target.canvas();
    let at = |scene: &Scene, frame: u32| Scene { time: scene.time + f64::from(frame) / 60.0, ..scene.clone() };
    // One renderer serves both scenes, as it does when a key switches between them.
    let renderer = std::cell::RefCell::new(Renderer::new(gl, Library::default())?);
    let draw = |scene: &Scene| renderer.borrow_mut().draw(scene, canvas, canvas.viewport).map(|()| gl::finish(gl));
    let bare_port = BarePort::new(gl, &scene, canvas)?;

    let ours = |frame| draw(&at(&scene, frame));
    let baseline = |frame| match &baseline_scene {
        Some(scene) => draw(&at(scene, frame)),
        None => {
            bare_port.draw(gl, canvas, f64::from(frame) / 60.0);
            Ok(())
        }
    };
    if baseline_scene.is_none() {
        let first = ours(90).map(|()| canvas.read_image(gl))?;
        let second = baseline(90).map(|()| canvas.read_image(gl))?;
        ensure!(alike(&first, &second), "{name}: the baseline draws another picture");
    }
    interleave(name, ours, baseline)
}

/// src/tutorial with nothing around it: all is worked out once, and a frame only clears and draws.
struct BarePort {
    program: glow::Program,
    plane: RenderPlane,
    scene: port::Scene,
    projection: DMat4,
    background: DVec4,
}

impl BarePort {
    fn new(gl: &Gl, scene: &Scene, canvas: Canvas) -> Result<BarePort> {
        let vertex =
            port::ShaderFile { name: "gerstner.vert", text: include_str!("../../../../shaders/glsl/gerstner.vert") };
        let fragment =
            port::ShaderFile { name: "diffuse.frag", text: include_str!("../../../../shaders/glsl/diffuse.frag") };
        let matrices = Frustum::new(scene, canvas.viewport, canvas.viewport).matrices(DVec2::ZERO);
        let waves = waves_seen_from(&scene.surface().waves, Placement::default(), 0.0);
        Ok(BarePort {
            program: port::compile(gl, &vertex, &fragment).map_err(Error::msg)?,
            plane: RenderPlane::new(gl, scene.grid.vertices, scene.grid.length).map_err(Error::msg)?,
            scene: port::Scene { waves, k: scene.k, model: DMat4::IDENTITY, view: matrices.view },
            projection: matrices.projection,
            background: scene.background().extend(1.0),
        })
    }

    fn draw(&self, gl: &Gl, canvas: Canvas, time: f64) {
        canvas.clear(gl, self.background);
        port::set_uniforms(gl, self.program, &self.scene, self.projection, time);
        self.plane.draw();
        gl::finish(gl);
    }
}

/// The same, but for rounding and the odd pixel on an outline.
fn alike(a: &Image, b: &Image) -> bool {
    a.rgb.iter().zip(&b.rgb).filter(|(a, b)| a.abs_diff(**b) > 1).count() < a.rgb.len() / 5000
}

fn many_waves() -> Vec<WaveSpec> {
    Vec::from_iter((0..MAX_WAVES).map(|i| {
        let direction = DVec2::from_angle(2.4 * i as f64);
        let wavelength = 3.0 + 0.3 * i as f64;
        WaveSpec { steepness: 0.9, ..WaveSpec::new(direction.to_array(), wavelength, 0.008 * wavelength) }
    }))
}
