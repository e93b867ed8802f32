//! The pipeline: each pane's passes, in order.

use std::rc::Rc;

use anyhow::Result;
use glam::{DVec3, DVec4, Vec3Swizzles};

use super::color_samples::{self, Sample};
use super::detail::Detail;
use super::legend::Legend;
use super::sample_programs::sample_variants;
use super::sea::{self, Floaters, SeaPane, SeaPasses};
use super::{arrows, water};
use crate::model::scene::{Panes, PassSurface, Scene, Theme, View};
use crate::model::waves::{Mode, Normals};
use crate::render::gl::{self, Canvas, Format, Gl, Target, Viewport};
use crate::render::loading::Loader;
use crate::render::measure::{self, HeightCache, Measure};
use crate::render::pass::{
    BaseMesh, Bounds, Features, Frame, Frustum, Gpu, ShaderPair, Variant, has_sea_shading, pane_viewports,
};
use crate::shader::{Library, Shader};

pub struct Renderer {
    gpu: Gpu,
    pub loader: Loader,
    heights: HeightCache,
    sea: SeaPasses,
    pub detail: Detail,
    panes: Panes,
    resampled: Option<Target>,
    picture: Option<Target>,
}

impl Renderer {
    pub fn new(gl: &Gl, library: Library) -> Result<Renderer> {
        Ok(Renderer {
            gpu: Gpu::new(gl, library.clone())?,
            loader: Loader::new(gl, library),
            heights: HeightCache::new(),
            sea: SeaPasses::new(gl)?,
            detail: Detail::FULL,
            panes: Panes::default(),
            resampled: None,
            picture: None,
        })
    }

    /// Clears `canvas`, and draws the scene's panes in the part of it that is `area`. A pane that
    /// fails is left empty, and the first failure is returned after the others are drawn.
    pub fn draw(&mut self, scene: &Scene, canvas: Canvas, area: Viewport) -> Result<()> {
        let mut panes = self.panes(scene);
        for (_, pane) in &mut panes {
            self.detail.coarsen(pane);
        }
        if panes.len() > 1 || area != canvas.viewport {
            canvas.clear(self.gl(), DVec3::splat(f64::from(scene.theme == Theme::Light)).extend(1.0));
        }
        let mut outcome = Ok(());
        for ((_, pane), viewport) in panes.iter().zip(pane_viewports(area, panes.len())) {
            if viewport.width == 0 || viewport.height == 0 {
                continue;
            }
            let drawn = self.draw_resampled(pane, Frustum::new(pane, viewport, canvas.viewport), canvas.part(viewport));
            if drawn.is_err() {
                canvas.part(viewport).clear(self.gl(), pane.background().extend(1.0));
            }
            outcome = outcome.and(drawn);
        }
        self.gpu.forget_unused_planes();
        outcome.and(gl::check(self.gl()))
    }

    /// Draws at another size and scales that to fit: twice the size with `antialias`, and less with less detail.
    fn draw_resampled(&mut self, scene: &Scene, frustum: Frustum, canvas: Canvas) -> Result<()> {
        const MAX_SIDE: u32 = 8192;
        let mut frame = self.frame(scene, frustum)?;
        frame.features.shading.under_water = self.is_under_water(&frame)?;
        let scale = match self.detail.sea_pixels {
            share if share < 1.0 && Detail::is_sea(scene) => share,
            _ if scene.antialias => 2.0,
            _ => 1.0,
        };
        frame.sea_pixels = scale.min(1.0);
        let size = canvas.viewport.size().map(|side| (f64::from(side) * scale).ceil() as u32);
        if scale == 1.0 || size[0].max(size[1]) > Target::max_side(self.gl()).min(MAX_SIDE) {
            return self.draw_pane(&frame, canvas);
        }
        let other = Target::sized(&mut self.resampled, &self.gpu.gl, size, Format::Color)?.canvas();
        self.draw_pane(&frame, other)?;
        other.copy_to(self.gl(), canvas);
        Ok(())
    }

    /// The passes, in order. For the tutorial, every step but the water's finds nothing to do.
    fn draw_pane(&mut self, frame: &Frame, canvas: Canvas) -> Result<()> {
        // First all that reads the GPU back.
        let scene = frame.scene;
        let bounds = measure::bounds(&mut self.measure(), frame)?;
        let legend = Legend::of_scene(&mut self.measure(), scene);
        let floaters = Floaters::of(self.measure(), scene)?;
        let caster = self.depth_frame(frame, scene.shadows.map(|shadows| shadows.surface))?;
        let prepass = self.depth_frame(frame, scene.prepass.map(|prepass| prepass.surface))?;

        let mut pane = SeaPane { frame, floaters, bounds, sun: None };
        self.gpu.begin(frame);
        self.sea.draw_maps(&mut self.gpu, &mut pane, caster.as_ref(), canvas.viewport)?;
        canvas.clear(&self.gpu.gl, scene.background().extend(1.0));
        self.sea.draw_before_water(&mut self.gpu, &pane)?;
        if let Some(prepass) = prepass {
            water::draw_depth(&mut self.gpu, &prepass, bounds, prepass.matrices())?;
        }
        self.draw_water(frame, bounds, legend)?;
        self.sea.draw_after_water(&mut self.gpu, &pane)?;
        water::draw_wireframe(&mut self.gpu, frame, bounds)?;
        arrows::draw(&mut self.gpu, frame, canvas.viewport)?;
        self.sea.draw_naive_buoys(&mut self.gpu, &pane)
    }

    fn draw_water(&mut self, frame: &Frame, bounds: Bounds, legend: Option<Legend>) -> Result<()> {
        let gpu = &mut self.gpu;
        if let Some(legend) = legend {
            return water::draw_view(gpu, frame, bounds, &legend);
        }
        if has_sea_shading(frame.scene) {
            return sea::shading::draw(gpu, frame, bounds);
        }
        water::draw_plain(gpu, frame, bounds)?;
        sea::shadows::shade(gpu, frame, bounds)
    }

    /// Only the sea's shading knows what to draw there.
    fn is_under_water(&mut self, frame: &Frame) -> Result<bool> {
        let scene = frame.scene;
        let eye = frame.frustum.camera.eye;
        if !has_sea_shading(scene) || scene.view != View::Lit || !scene.has_water_at(eye.xz()) {
            return Ok(false);
        }
        let heights = self.measure().water(scene)?.heights(scene.time, &[eye.xz()])?;
        Ok(heights[0] > eye.y)
    }

    /// What a depth-only pass draws, if the scene has that pass.
    fn depth_frame<'a>(&mut self, frame: &Frame<'a>, surface: Option<PassSurface>) -> Result<Option<Frame<'a>>> {
        if surface != Some(PassSurface::Flat) {
            return Ok(surface.map(|_| frame.clone()));
        }
        let flat = Scene { mode: Mode::Flat.into(), shader: None, pin: None, ..frame.scene.clone() };
        let shaders = ShaderPair { vertex: self.loader.vertex_shader(&mut self.gpu, &flat)?, fragment: None };
        let flat = Frame::new(frame.scene, frame.frustum, shaders, frame.base_mesh.clone());
        let flat = self.loader.complete(&mut self.gpu, flat)?;
        self.loader.loop_guard.check_frame(&mut self.gpu, &flat)?;
        Ok(Some(flat))
    }

    /// An offscreen canvas to draw on and read back. It lasts until the next picture, which `Diagnostics` may draw.
    pub fn picture_canvas(&mut self, size: [u32; 2]) -> Result<Canvas> {
        Ok(Target::sized(&mut self.picture, &self.gpu.gl, size, Format::Color)?.canvas())
    }

    /// The scene with no text over it.
    pub fn picture(&mut self, scene: &Scene, size: [u32; 2]) -> Result<gl::Image> {
        let canvas = self.picture_canvas(size)?;
        self.draw(scene, canvas, canvas.viewport)?;
        Ok(canvas.read_image(self.gl()))
    }

    /// The slopes in the ripple texture, bottom row first; none where the scene has no ripples.
    pub fn ripple_slopes(&mut self, scene: &Scene) -> Result<Vec<[f32; 4]>> {
        let frame = self.frame(scene, Frustum::of_measurement(scene))?;
        self.gpu.begin(&frame);
        let canvas = self.sea.ripples.draw(&mut self.gpu, &frame)?;
        Ok(canvas.map(|canvas| canvas.read_floats(self.gl())).unwrap_or_default())
    }

    /// What `fragment` gives for each sample, with the scene's uniforms and its vertex shader's other outputs.
    pub fn sample_colors(&mut self, scene: &Scene, fragment: &Rc<Shader>, samples: &[Sample]) -> Result<Vec<DVec4>> {
        let vertex = self.measure().current_vertex_shader(scene)?;
        let shaders = ShaderPair { vertex, fragment: Some(fragment.clone()) };
        let frame = Frame::new(scene, Frustum::of_measurement(scene), shaders, BaseMesh::Planes);
        let frame = self.loader.complete(&mut self.gpu, frame)?;
        self.loader.loop_guard.check_frame(&mut self.gpu, &frame)?;
        self.gpu.begin(&frame);
        self.sea.sky.prepare(&mut self.gpu, &frame)?;
        self.sea.ripples.draw(&mut self.gpu, &frame)?;
        color_samples::draw(&mut self.gpu, &frame, samples)
    }

    /// The water's vertex and fragment text, as the driver gets it.
    pub fn sources(&mut self, scene: &Scene) -> Result<[String; 2]> {
        let frame = self.frame(scene, Frustum::of_measurement(scene))?;
        let pass = match scene.view {
            View::Lit if has_sea_shading(scene) => &sea::shading::SEA,
            View::Lit => frame.plain_pass(),
            _ => &water::VIEWS,
        };
        let sources = Variant::of(pass, &frame).sources(self.gpu.programs.helpers())?;
        Ok([sources.vertex.source(), sources.fragment.source()])
    }

    /// Each pane's label and scene.
    pub fn panes(&mut self, scene: &Scene) -> Vec<(String, Scene)> {
        self.panes.of(scene, self.loader.library.own_modes())
    }

    /// One pane, ready to draw.
    pub fn frame<'a>(&mut self, scene: &'a Scene, frustum: Frustum) -> Result<Frame<'a>> {
        self.loader.frame(&mut self.gpu, scene, frustum)
    }

    /// Whether each pane has shaders, a mesh and images to be drawn with, if only the last good ones.
    pub fn check_drawable(&mut self, scene: &Scene) -> Result<()> {
        for (_, pane) in self.panes(scene) {
            self.frame(&pane, Frustum::of_measurement(&pane))?;
        }
        Ok(())
    }

    /// Has every file read again when it is next needed. Fails, and keeps the last good ones, if helpers are broken.
    pub fn reload(&mut self, library: Library) -> Result<()> {
        self.loader.reload(library);
        self.heights = HeightCache::new();
        if !self.library().has_same_helpers(self.gpu.programs.helpers()) {
            let samples = sample_variants(&Library::default(), Features::everything(Normals::Tutorial))?;
            self.gpu.programs.replace_helpers(&self.loader.library, samples)?;
            self.sea = SeaPasses::new(&self.gpu.gl)?;
        }
        Ok(())
    }

    /// For asking about the surface, with this renderer's shaders.
    pub fn measure(&mut self) -> Measure<'_> {
        Measure { gpu: &mut self.gpu, loader: &mut self.loader, heights: &mut self.heights }
    }

    pub fn gl(&self) -> &Gl {
        &self.gpu.gl
    }

    pub fn library(&self) -> &Library {
        &self.loader.library
    }
}
