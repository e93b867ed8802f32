//! From a scene to a `Frame`: its files are loaded, and its shaders are tested.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use glam::Vec3Swizzles;

use super::assets::Assets;
use super::loaded_shaders::{LoadedShaders, included_files};
use crate::model::scene::Scene;
use crate::model::sea::TileLayout;
use crate::render::gl::{self, Gl};
use crate::render::pass::capture::CAPTURE;
use crate::render::pass::{BaseMesh, Frame, Frustum, Gpu, GpuMesh, ShaderPair, Variant, compile_alone};
use crate::render::test_draws::{CameraUse, FloatingOrigin, LoopGuard, with_measured_conventions};
use crate::shader::{Library, Location, Shader, Stage};

pub struct Loader {
    pub library: Library,
    pub shaders: LoadedShaders,
    pub assets: Assets,
    pub loop_guard: LoopGuard,
    camera_use: CameraUse,
    floating_origin: FloatingOrigin,
}

impl Loader {
    pub fn new(gl: &Gl, mut library: Library) -> Loader {
        library.extensions = gl::extensions(gl);
        Loader {
            library,
            shaders: LoadedShaders::new(),
            assets: Assets::new(gl),
            loop_guard: LoopGuard::new(),
            camera_use: CameraUse::new(),
            floating_origin: FloatingOrigin::new(),
        }
    }

    /// Has every file read again when it is next needed.
    pub fn reload(&mut self, mut library: Library) {
        library.extensions = std::mem::take(&mut self.library.extensions);
        self.library = library;
        self.shaders.mark_stale();
        self.assets.mark_stale();
        // An image or a mesh may have changed under the same name.
        self.loop_guard = LoopGuard::new();
        self.camera_use = CameraUse::new();
        self.floating_origin = FloatingOrigin::new();
    }

    /// The one that runs, which may be the last good text of a broken file.
    pub fn vertex_shader(&mut self, gpu: &mut Gpu, scene: &Scene) -> Result<Rc<Shader>> {
        let Loader { library, shaders, assets, loop_guard, .. } = self;
        shaders.vertex(library, scene, |vertex| {
            let shaders = ShaderPair { vertex, fragment: None };
            let frame = test_new_shaders(gpu, library, assets, loop_guard, scene, shaders)?;
            with_measured_conventions(gpu, loop_guard, library, &frame)
        })
    }

    pub fn mesh(&mut self, scene: &Scene) -> Result<Option<Rc<GpuMesh>>> {
        self.assets.mesh(&self.library, scene)
    }

    /// One pane, ready to draw.
    pub fn frame<'a>(&mut self, gpu: &mut Gpu, scene: &'a Scene, frustum: Frustum) -> Result<Frame<'a>> {
        let frame = self.unchecked_frame(gpu, scene, frustum)?;
        let frame = self.complete(gpu, frame)?;
        self.loop_guard.check_frame(gpu, &frame)?;
        Ok(frame)
    }

    /// With its shaders and its base mesh, but not yet safe to draw.
    pub fn unchecked_frame<'a>(&mut self, gpu: &mut Gpu, scene: &'a Scene, frustum: Frustum) -> Result<Frame<'a>> {
        let vertex = self.vertex_shader(gpu, scene)?;
        let Loader { library, shaders, assets, loop_guard, .. } = self;
        let pair = shaders.pair(library, scene, vertex, |new| {
            test_new_shaders(gpu, library, assets, loop_guard, scene, new).map(drop)
        })?;
        Ok(Frame::new(scene, frustum, pair, base_mesh(self.mesh(scene)?, scene, frustum)))
    }

    /// Gives a new frame its textures, and its shaders their camera, time and place.
    pub fn complete<'a>(&mut self, gpu: &mut Gpu, mut frame: Frame<'a>) -> Result<Frame<'a>> {
        for shader in frame.shaders.each() {
            shader.check_room_for(frame.waves.len())?;
        }
        frame.textures = self.assets.textures(&self.library, frame.scene, &frame.shaders)?;
        self.camera_use.apply(gpu, &mut self.loop_guard, &mut frame)?;
        self.floating_origin.apply(gpu, &mut self.loop_guard, &mut frame)?;
        Ok(frame)
    }

    /// The files on disk that the scene names, and those that its shaders include.
    pub fn files_of(&self, scene: &Scene) -> Vec<PathBuf> {
        let mut files = included_files(&self.library, scene);
        for name in scene.clone().file_names() {
            for extension in ["vert", "frag", "png", "obj"] {
                if let Ok(Location::Disk(path)) = self.library.locate(name, extension, scene.folder.as_deref()) {
                    files.push(path);
                }
            }
        }
        files
    }
}

fn base_mesh(mesh: Option<Rc<GpuMesh>>, scene: &Scene, frustum: Frustum) -> BaseMesh {
    let eye = frustum.camera.eye;
    match (mesh, scene.tiles_seen_from(eye.y)) {
        (Some(mesh), _) => BaseMesh::Mesh(mesh),
        (None, Some(tiles)) => BaseMesh::Tiles(TileLayout::around(eye.xz(), tiles)),
        (None, None) => BaseMesh::Planes,
    }
}

/// What a new text must pass before it takes the place of the last good one: it compiles, its loops end, and it links.
fn test_new_shaders<'a>(
    gpu: &mut Gpu,
    library: &Library,
    assets: &mut Assets,
    loop_guard: &mut LoopGuard,
    scene: &'a Scene,
    shaders: ShaderPair,
) -> Result<Frame<'a>> {
    match &shaders.fragment {
        None => compile_alone(&gpu.gl, &shaders.vertex, Stage::Vertex)?,
        Some(fragment) => compile_alone(&gpu.gl, fragment, Stage::Fragment)?,
    }
    // A missing file or a short array is the scene's fault, and `Loader::frame` reports it.
    let frustum = Frustum::of_measurement(scene);
    let mesh = assets.mesh(library, scene).unwrap_or_default();
    let mut frame = Frame::new(scene, frustum, shaders, base_mesh(mesh, scene, frustum));
    frame.textures = assets.textures(library, scene, &frame.shaders).unwrap_or_default();
    // The loops come before linking: a compiler may throw away all that follows an endless one, and then fail to link.
    if frame.shaders.each().all(|shader| shader.check_room_for(scene.wave_count()).is_ok()) {
        loop_guard.check_frame(gpu, &frame)?;
    }
    let pass = if frame.shaders.fragment.is_some() { frame.plain_pass() } else { &CAPTURE };
    gpu.programs.bind(Variant::of(pass, &frame))?;
    Ok(frame)
}
