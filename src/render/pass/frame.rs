//! All that the water's shaders get as input, for one pane at one instant.

use std::rc::Rc;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::camera::{CameraMatrices, Frustum};
use super::features::{Displacement, Features, Shading};
use super::mesh::GpuMesh;
use super::stages::{AS_WRITTEN, JOINED, Pass, WITH_INPUTS};
use super::wave_uniforms::{wave_uniforms, waves_seen_from, with_starting_phases};
use crate::model::scene::Scene;
use crate::model::sea::TileLayout;
use crate::model::waves::{Normals, Placement, Wave, lift};
use crate::render::gl::{Texture, Uniforms};
use crate::shader::{ExtraVaryings, Kind, Shader};
use crate::tutorial::water as port;

/// The water's two shaders. A frame that only measures the surface has no fragment shader.
#[derive(Clone)]
pub struct ShaderPair {
    pub vertex: Rc<Shader>,
    pub fragment: Option<Rc<Shader>>,
}

impl ShaderPair {
    pub fn each(&self) -> impl Iterator<Item = &Rc<Shader>> {
        [&self.vertex].into_iter().chain(&self.fragment)
    }

    /// Which of `vRest`, `vCompression` and `vDepth` the fragment shader reads and the vertex shader does not write.
    pub fn surface_inputs(&self) -> Vec<String> {
        let extra = self.fragment.as_ref().and_then(|fragment| ExtraVaryings::between(&self.vertex, fragment).ok());
        extra.map_or(Vec::new(), |extra| extra.from_pass)
    }
}

/// What the vertex shader displaces.
#[derive(Clone)]
pub enum BaseMesh {
    /// The grid, at each of the scene's placements.
    Planes,
    Tiles(TileLayout),
    Mesh(Rc<GpuMesh>),
    /// Single rest points near `near`, whose results are read back and not drawn.
    Points {
        near: DVec2,
        filter_edge: Option<f64>,
    },
}

impl BaseMesh {
    /// Single points on this plane of the scene, with the same filter as its grid.
    pub fn points_on(scene: &Scene, plane: Placement) -> BaseMesh {
        BaseMesh::Points { near: plane.offset, filter_edge: scene.filter.map(|_| scene.grid.edge()) }
    }
}

#[derive(Clone)]
pub struct Frame<'a> {
    pub scene: &'a Scene,
    pub frustum: Frustum,
    pub shaders: ShaderPair,
    pub base_mesh: BaseMesh,
    pub features: Features,
    /// The world point from which the shaders measure positions. render/test_draws/floating_origin.rs may move it, to suit f32.
    pub origin: DVec2,
    /// The time from which the shaders' `iTime` counts. floating_origin.rs may move this too.
    pub start_time: f64,
    /// The scene's waves. Any fade that the shader does not compute itself is already applied to them.
    pub waves: Vec<Wave>,
    /// The scene's image for each `sampler2D` of the user's that has one, by the uniform's name.
    pub textures: Vec<(String, Rc<Texture>)>,
    /// The resolution at which the sea is drawn, as a fraction of the full resolution.
    pub sea_pixels: f64,
    /// The wave that fills the arrays after the last real one. It is all zeros by default, as in any OpenGL program.
    pub spare_wave: port::Wave,
}

impl<'a> Frame<'a> {
    /// A frame with no textures, whose origin and start time have not been moved.
    pub fn new(scene: &'a Scene, frustum: Frustum, shaders: ShaderPair, base_mesh: BaseMesh) -> Frame<'a> {
        let vertex = &shaders.vertex;
        let tiles = matches!(base_mesh, BaseMesh::Tiles(_));
        let filter_edge = match base_mesh {
            BaseMesh::Planes => scene.filter.map(|_| scene.grid.edge()),
            BaseMesh::Points { filter_edge, .. } => filter_edge,
            BaseMesh::Tiles(_) | BaseMesh::Mesh(_) => None,
        };
        let mut waves = scene.surface().waves;
        if let (Some(edge), false) = (filter_edge, vertex.has_fade) {
            for wave in &mut waves {
                wave.fade *= wave.filter_weight(edge);
            }
        }

        // The shipped modes' normals are those of a level plane.
        let has_wrong_normals = scene.mesh.is_some() && vertex.is_shipped();
        let has_no_normals = vertex.kind == Kind::Foreign && vertex.normal.is_none();
        let measures_normals = scene.normals == Normals::Tutorial && (has_wrong_normals || has_no_normals);
        let displacement = Displacement {
            normals: if measures_normals { Normals::FiniteDifference } else { scene.normals },
            waves: if vertex.has_constant_wave_count { waves.len() } else { 0 },
            rings: vertex.mode.is_some() && scene.waves.iter().any(|wave| wave.center.is_some()),
            filter: tiles || (filter_edge.is_some() && vertex.has_fade),
            faded_whole: !vertex.has_fade && vertex.reads_waves() && (tiles || scene.seabed.is_some()),
            raw_normals: false,
            unprojects: false,
        };
        let features = Features {
            displacement,
            tiles,
            mesh: matches!(base_mesh, BaseMesh::Mesh(_)),
            seabed: scene.seabed.is_some(),
            regions: scene.seabed.as_ref().map_or(0, |bed| bed.regions.len()),
            shading: Shading::of(scene),
        };
        Frame {
            scene,
            frustum,
            shaders,
            base_mesh,
            features,
            origin: DVec2::ZERO,
            start_time: 0.0,
            waves,
            textures: Vec::new(),
            sea_pixels: 1.0,
            spare_wave: port::Wave::default(),
        }
    }

    /// A frame for a test draw: the same vertex shader, camera and textures, for single points of another scene.
    pub fn for_test<'b>(&self, scene: &'b Scene) -> Frame<'b> {
        let shaders = ShaderPair { vertex: self.shaders.vertex.clone(), fragment: None };
        let points = BaseMesh::Points { near: scene.grid.offset, filter_edge: None };
        let mut frame = Frame::new(scene, self.frustum, shaders, points);
        frame.features.displacement.unprojects = self.features.displacement.unprojects;
        frame.textures = self.textures.clone();
        frame
    }

    pub fn matrices(&self) -> CameraMatrices {
        self.frustum.matrices(self.origin)
    }

    pub fn eye(&self) -> DVec3 {
        self.frustum.camera.eye - lift(self.origin, 0.0)
    }

    /// Whether either shader uses this input of the program's.
    pub fn reads(&self, input: &str) -> bool {
        self.shaders.each().any(|shader| shader.reads(input))
    }

    /// The shaders' `iTime`.
    pub fn clock(&self) -> f64 {
        self.scene.time - self.start_time
    }

    /// The point, in the space of the waves, at which the vertex shader has x = z = 0.
    fn wave_origin(&self) -> Placement {
        let offset = if self.scene.displaces_in_object_space() { DVec2::ZERO } else { self.origin };
        Placement { offset, rotation: 0.0 }
    }

    fn shader_waves(&self) -> Vec<port::Wave> {
        let waves = waves_seen_from(&self.waves, self.wave_origin(), self.clock());
        let is_unshifted = self.start_time == 0.0 && self.wave_origin().offset == DVec2::ZERO;
        // A user's shader gets the scene's own phases. A shipped one gets them in -pi..pi, where it is more exact.
        if is_unshifted && !self.shaders.vertex.is_shipped() { with_starting_phases(waves, self.scene) } else { waves }
    }

    /// The uniforms that the water's shaders may declare, apart from the matrices and the light.
    pub fn inputs(&self) -> Uniforms {
        /// Seconds since the last click, when there was none. Any ripple has died out by then.
        const NO_CLICK: f64 = 1e6;
        let click = match self.scene.click.filter(|click| click.z <= self.scene.time) {
            Some(click) => (click.xy() - self.origin).extend(self.scene.time - click.z),
            None => dvec3(0.0, 0.0, NO_CLICK),
        };
        let mut uniforms = Uniforms::default();
        uniforms.set("iTime", self.clock());
        uniforms.set("k", self.scene.k);
        uniforms.set("eye", self.eye());
        uniforms.set("iClick", click);
        wave_uniforms(&self.shader_waves(), self.spare_wave, &mut uniforms);
        uniforms
    }

    /// The pass for water with no view and no sea shading. The two shaders run with nothing added wherever they can.
    pub fn plain_pass(&self) -> &'static Pass {
        let scene = self.scene;
        let vertex = &self.shaders.vertex;
        let Displacement { normals, filter, .. } = self.features.displacement;
        let is_in_place = scene.placements().all(|plane| plane == Placement { offset: self.origin, rotation: 0.0 });
        // Two passes get exactly the same depths only if they run exactly the same code.
        let has_second_pass = scene.prepass.is_some() || scene.shadows.is_some();
        let links_with = |fragment| ExtraVaryings::between(vertex, fragment).is_ok_and(|extra| extra.is_empty());
        // A foreign shader's own fragment shader never sees the pass's normal.
        let needs_joining = (normals != Normals::Tutorial && vertex.kind != Kind::Foreign)
            || filter
            || self.features.seabed
            || has_second_pass
            || !(is_in_place || scene.displaces_in_object_space())
            || !vertex.has_usual_attributes()
            || !self.shaders.fragment.as_deref().is_some_and(links_with);
        if needs_joining { self.joined_pass() } else { &AS_WRITTEN }
    }

    pub fn joined_pass(&self) -> &'static Pass {
        if self.shaders.surface_inputs().is_empty() { &JOINED } else { &WITH_INPUTS }
    }
}
