//! The pipeline: each pane's passes, in order.

use anyhow::Result;
use glam::{DVec3, Vec3Swizzles};
use strum::VariantArray;

use super::detail::{Cost, Detail};
use super::features::{Features, has_sea_shading};
use super::frame::{Frame, Sheet};
use super::gpu::Gpu;
use super::legend::Legend;
use super::pass::Pass;
use super::port::Port;
use super::programs::Variant;
use super::sampler::Memo;
use super::sea::{self, SeaPasses};
use super::sheet::Reach;
use super::shelf::Shelf;
use super::sight::{Sight, pane_viewports};
use super::{arrows, capture, water};
use crate::gl::{self, Canvas, Format, Gl, Target, Viewport};
use crate::glsl::{FRAGMENT_FILE, Library, Place, Shader, Stage};
use crate::scene::{Panes, PassSurface, Scene, Theme};
use crate::sea::TileLayout;
use crate::waves::{Mode, Normals};

const PLAIN_PASSES: [&Pass; 6] =
    [&water::AS_WRITTEN, &water::WRAPPED, &water::VIEWS, &water::IN_INK, &arrows::ARROWS, &capture::CAPTURE];

pub struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) shelf: Shelf,
    pub(super) memo: Memo,
    pub(super) sea: SeaPasses,
    pub detail: Detail,
    pub(super) last_cost: Option<Cost>,
    port: Port,
    panes: Panes,
    resampled: Option<Target>,
    picture: Option<Target>,
}

impl Renderer {
    pub fn new(gl: &Gl, library: Library) -> Result<Renderer> {
        Ok(Renderer {
            gpu: Gpu::new(gl, library)?,
            shelf: Shelf::new(),
            memo: Memo::default(),
            sea: SeaPasses::new(gl)?,
            detail: Detail::FULL,
            last_cost: None,
            port: Port::new(gl),
            panes: Panes::default(),
            resampled: None,
            picture: None,
        })
    }

    pub fn gl(&self) -> &Gl {
        &self.gpu.gl
    }

    pub fn library(&self) -> &Library {
        &self.gpu.library
    }

    /// Has every file read again when it is next needed. Fails, and keeps the last good ones, if helpers are broken.
    pub fn reload(&mut self, library: Library) -> Result<()> {
        self.shelf.go_stale();
        self.gpu.assets.go_stale();
        self.memo = Memo::default();
        self.gpu.library = library;
        if !self.gpu.library.has_same_helpers(self.gpu.programs.helpers()) {
            let samples = sample_variants(&Library::default(), Features::everything(Normals::Tutorial))?;
            self.gpu.programs.replace_helpers(&self.gpu.library, samples)?;
            self.sea = SeaPasses::new(&self.gpu.gl)?;
        }
        Ok(())
    }

    /// Each pane's label and scene.
    pub fn panes(&mut self, scene: &Scene) -> Vec<(String, Scene)> {
        self.panes.of(scene, self.gpu.library.own_modes())
    }

    /// Clears `canvas`, and draws the scene's panes in the part of it that is `area`. A pane that
    /// fails is left empty, and the first failure is returned after the others are drawn.
    pub fn draw(&mut self, scene: &Scene, canvas: Canvas, area: Viewport) -> Result<()> {
        let mut panes = self.panes(scene);
        panes.iter_mut().for_each(|(_, pane)| self.detail.coarsen(pane));
        if panes.len() > 1 || area != canvas.viewport {
            canvas.clear(self.gl(), DVec3::splat(f64::from(scene.theme == Theme::Light)).extend(1.0));
        }
        let mut outcome = Ok(());
        for ((_, pane), viewport) in panes.iter().zip(pane_viewports(area, panes.len())) {
            if viewport.width == 0 || viewport.height == 0 {
                continue;
            }
            let drawn = self.draw_resampled(pane, Sight::new(pane, viewport, canvas.viewport), canvas.part(viewport));
            if drawn.is_err() {
                canvas.part(viewport).clear(self.gl(), pane.background().extend(1.0));
            }
            outcome = outcome.and(drawn);
        }
        self.gpu.forget_unused_planes();
        outcome.and(gl::check(self.gl()))
    }

    /// An offscreen canvas to draw on and read back. It lasts until the next picture, which a review may draw.
    pub fn picture_canvas(&mut self, size: [u32; 2]) -> Result<Canvas> {
        Ok(Target::sized(&mut self.picture, &self.gpu.gl, size, Format::Color)?.canvas())
    }

    /// The scene with no text over it.
    pub fn picture(&mut self, scene: &Scene, size: [u32; 2]) -> Result<gl::Image> {
        let canvas = self.picture_canvas(size)?;
        self.draw(scene, canvas, canvas.viewport)?;
        Ok(canvas.read_image(self.gl()))
    }

    /// One pane, ready to draw.
    pub fn frame<'a>(&mut self, scene: &'a Scene, sight: Sight) -> Result<Frame<'a>> {
        let shaders = self.shelf.pair(&mut self.gpu, scene)?;
        for shader in shaders.each() {
            shader.check_room_for(scene.wave_count())?;
        }
        let sheet = match (self.gpu.assets.mesh(&self.gpu.library, scene)?, scene.tiles_seen_from(sight.camera.eye.y)) {
            (Some(mesh), _) => Sheet::Mesh(mesh),
            (None, Some(tiles)) => Sheet::Tiles(TileLayout::around(sight.camera.eye.xz(), tiles)),
            (None, None) => Sheet::Planes,
        };
        let is_always_wrapped = self.gpu.programs.helpers().has_edited_wrapping();
        Ok(Frame { is_always_wrapped, ..Frame::new(scene, sight, shaders, sheet) })
    }

    /// Draws at another size and scales that to fit: twice the size with `antialias`, and less with less detail.
    fn draw_resampled(&mut self, scene: &Scene, sight: Sight, canvas: Canvas) -> Result<()> {
        const MAX_SIDE: u32 = 8192;
        let mut frame = self.frame(scene, sight)?;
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

    /// The whole pipeline. For the tutorial, every step but the water's finds nothing to do.
    fn draw_pane(&mut self, frame: &Frame, canvas: Canvas) -> Result<()> {
        // First all that reads the GPU back.
        let scene = frame.scene;
        let reach = self.reach(frame)?;
        let legend = self.legend(scene);
        let floaters = self.floaters(scene)?;
        let caster = self.depth_frame(frame, scene.shadows.map(|shadows| shadows.surface))?;
        let prepass = self.depth_frame(frame, scene.prepass.map(|prepass| prepass.surface))?;

        let mut pane = self.sea.begin(&mut self.gpu, frame, floaters, reach);
        self.sea.draw_maps(&mut self.gpu, &mut pane, caster.as_ref(), canvas.viewport)?;
        canvas.clear(&self.gpu.gl, scene.background().extend(1.0));
        self.sea.draw_before_water(&mut self.gpu, &pane)?;
        if let Some(prepass) = prepass {
            water::draw_depth(&mut self.gpu, &prepass, reach, frame.lens())?;
        }
        self.draw_water(frame, reach, legend, canvas.viewport)?;
        self.sea.draw_after_water(&mut self.gpu, &pane)?;
        water::draw_wireframe(&mut self.gpu, frame, reach)?;
        arrows::draw(&mut self.gpu, frame, canvas.viewport)?;
        self.sea.draw_ghosts(&mut self.gpu, &pane)
    }

    fn draw_water(&mut self, frame: &Frame, reach: Reach, legend: Option<Legend>, viewport: Viewport) -> Result<()> {
        let gpu = &mut self.gpu;
        if let Some(legend) = legend {
            return water::draw_view(gpu, frame, reach, &legend);
        }
        if has_sea_shading(frame.scene) {
            return sea::shading::draw(gpu, frame, reach, viewport);
        }
        match Port::files_for(frame) {
            Some(files) => self.port.draw(gpu, frame, files)?,
            None => water::draw_plain(gpu, frame, reach)?,
        }
        sea::shadows::shade(gpu, frame, reach)
    }

    /// The water's vertex and fragment text, as the driver gets it.
    pub fn sources(&mut self, scene: &Scene) -> Result<[String; 2]> {
        let frame = self.frame(scene, Sight::of_measurement(scene))?;
        let pass = match (self.legend(scene), has_sea_shading(scene), Port::files_for(&frame)) {
            (Some(_), ..) => &water::VIEWS,
            (_, true, _) => &sea::shading::SEA,
            (.., Some(files)) => return Ok(files.map(String::from)),
            _ => water::plain_pass(&frame),
        };
        let sources = Gpu::variant(pass, &frame).sources(self.gpu.programs.helpers())?;
        Ok([sources.vertex.source(), sources.fragment.source()])
    }

    /// What a depth-only pass draws, if the scene has that pass.
    fn depth_frame<'a>(&mut self, frame: &Frame<'a>, surface: Option<PassSurface>) -> Result<Option<Frame<'a>>> {
        let vertex = match surface {
            None => return Ok(None),
            Some(PassSurface::Displaced) => frame.shaders.vertex.clone(),
            Some(PassSurface::Flat) => self
                .shelf
                .vertex(&mut self.gpu, &Scene { mode: Mode::Flat.into(), shader: None, ..frame.scene.clone() })?,
        };
        Ok(Some(Frame { clock_period: frame.clock_period, ..frame.displaced_by(vertex) }))
    }
}

/// Each pass with each mode's file of this library.
pub(super) fn sample_variants(library: &Library, features: Features) -> Result<Vec<Variant>> {
    let read = |name: &str, stage| Shader::read(library, &Place::Library(name.to_owned()), stage).map(std::rc::Rc::new);
    let (fragment, mut variants) = (read(FRAGMENT_FILE, Stage::Fragment)?, Vec::new());
    for mode in Mode::VARIANTS {
        let vertex = read(mode.row().file, Stage::Vertex)?;
        for pass in PLAIN_PASSES.into_iter().chain(sea::PASSES) {
            let variant = Variant::new(pass, features, &vertex, Some(&fragment));
            if !variants.contains(&variant) {
                variants.push(variant);
            }
        }
    }
    Ok(variants)
}
