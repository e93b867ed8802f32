//! One pane at one instant, as the mode's file sees it.

use std::rc::Rc;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::assets::GpuMesh;
use super::features::{Displacement, Features, Shading};
use super::inputs::{CLOCK_PERIOD, wave_uniforms, waves_seen_from};
use super::sight::{Lens, Sight};
use crate::gl::{Uniforms, Value};
use crate::glsl::{Form, Shader};
use crate::scene::{MAX_WAVES, Scene};
use crate::sea::TileLayout;
use crate::tutorial::water as port;
use crate::waves::{Normals, Placement, Wave, lift};

/// The water's two shaders. What only measures the surface needs no fragment shader.
#[derive(Clone)]
pub struct Pair {
    pub vertex: Rc<Shader>,
    pub fragment: Option<Rc<Shader>>,
}

impl Pair {
    pub fn each(&self) -> impl Iterator<Item = &Rc<Shader>> {
        [&self.vertex].into_iter().chain(&self.fragment)
    }
}

/// What is displaced.
#[derive(Clone)]
pub enum Sheet {
    /// The grid, at each of the scene's placements.
    Planes,
    Tiles(TileLayout),
    Mesh(Rc<GpuMesh>),
    /// Loose rest points, to be read back.
    Points {
        near: DVec2,
        filter_edge: Option<f64>,
    },
}

pub struct Frame<'a> {
    pub scene: &'a Scene,
    pub sight: Sight,
    pub shaders: Pair,
    pub sheet: Sheet,
    pub features: Features,
    /// The world point from which the GPU measures, so that f32 is as good far out as near.
    pub origin: DVec2,
    /// Seconds after which the shaders' `iTime` starts again; perhaps infinity.
    pub clock_period: f64,
    /// With each fade that the shader does not work out itself.
    pub waves: Vec<Wave>,
    /// The user wants to see their edit of shared/main.vert or its like.
    pub is_always_wrapped: bool,
    /// The share of its full resolution at which the sea is drawn.
    pub sea_pixels: f64,
    /// What the arrays hold after the last wave: zeros, as in any GL program, unless this is given.
    pub spare_wave: Option<port::Wave>,
}

impl<'a> Frame<'a> {
    pub fn new(scene: &'a Scene, sight: Sight, shaders: Pair, sheet: Sheet) -> Frame<'a> {
        let vertex = &shaders.vertex;
        let tiles = matches!(sheet, Sheet::Tiles(_));
        let filter_edge = match sheet {
            Sheet::Planes => scene.filter.map(|_| scene.grid.edge()),
            Sheet::Points { filter_edge, .. } => filter_edge,
            Sheet::Tiles(_) | Sheet::Mesh(_) => None,
        };
        let mut waves = scene.surface().waves;
        if let (Some(edge), false) = (filter_edge, vertex.has_fade()) {
            waves.iter_mut().for_each(|wave| wave.fade *= wave.filter_weight(edge));
        }

        // The shipped modes' normals are those of a level plane.
        let misfits = scene.mesh.is_some() && vertex.is_shipped && scene.normals == Normals::Tutorial;
        let displacement = Displacement {
            normals: if misfits { Normals::FiniteDifference } else { scene.normals },
            waves: if vertex.form == Form::Displace { waves.len() } else { 0 },
            rings: vertex.mode.is_some() && scene.waves.iter().any(|wave| wave.center.is_some()),
            filter: tiles || (filter_edge.is_some() && vertex.has_fade()),
            faded_whole: !vertex.has_fade() && vertex.reads_waves() && (tiles || scene.seabed.is_some()),
            raw_normals: false,
        };
        let features = Features {
            displacement,
            tiles,
            mesh: matches!(sheet, Sheet::Mesh(_)),
            seabed: scene.seabed.is_some(),
            regions: scene.seabed.as_ref().map_or(0, |bed| bed.regions.len()),
            shading: Shading::of(scene),
        };

        let fragment_reads_time = shaders.fragment.as_ref().is_some_and(|fragment| fragment.reads("iTime"));
        let clock_period =
            if vertex.can_restart_clock() && !fragment_reads_time { CLOCK_PERIOD } else { f64::INFINITY };
        let origin = origin(scene, &sight, &shaders, &sheet, &waves);
        Frame {
            scene,
            sight,
            shaders,
            sheet,
            features,
            origin,
            clock_period,
            waves,
            is_always_wrapped: false,
            sea_pixels: 1.0,
            spare_wave: None,
        }
    }

    /// The same sheet in the same place, for another shader.
    pub fn displaced_by(&self, vertex: Rc<Shader>) -> Frame<'a> {
        let shaders = Pair { vertex, fragment: None };
        Frame { origin: self.origin, ..Frame::new(self.scene, self.sight, shaders, self.sheet.clone()) }
    }

    pub fn lens(&self) -> Lens {
        self.sight.lens(self.origin)
    }

    pub fn eye(&self) -> DVec3 {
        self.sight.camera.eye - lift(self.origin, 0.0)
    }

    pub fn reads_click(&self) -> bool {
        self.shaders.vertex.reads("iClick")
            || self.shaders.fragment.as_ref().is_some_and(|fragment| fragment.reads("iClick"))
    }

    /// The shaders' `iTime`.
    pub fn clock(&self) -> f64 {
        self.scene.time % self.clock_period
    }

    /// Where the mode's file has its x = z = 0, in the space of the waves.
    fn wave_origin(&self) -> Placement {
        Placement {
            offset: if self.scene.displaces_in_object_space() { DVec2::ZERO } else { self.origin },
            rotation: 0.0,
        }
    }

    pub fn shader_waves(&self) -> Vec<port::Wave> {
        waves_seen_from(&self.waves, self.wave_origin(), self.clock())
    }

    /// All that the mode's file may declare, but for the three matrices.
    pub fn inputs(&self) -> Uniforms {
        /// Seconds: so long ago that any ripple has died.
        const NO_CLICK: f64 = 1e6;
        let mut uniforms = Uniforms::default();
        uniforms.set("iTime", self.clock());
        uniforms.set("k", self.scene.k);
        uniforms.set("eye", self.eye());
        uniforms.set(
            "iClick",
            match self.scene.click.filter(|click| click.z <= self.scene.time) {
                Some(click) => (click.xy() - self.origin).extend(self.scene.time - click.z),
                None => dvec3(0.0, 0.0, NO_CLICK),
            },
        );
        if self.shaders.vertex.form == Form::Complete {
            wave_uniforms(&self.shader_waves(), self.spare_wave, &mut uniforms);
            return uniforms;
        }
        // A `displace` file is promised A apart from its fade, and all of phi t in the phase.
        let whole = Vec::from_iter(self.waves.iter().map(|wave| Wave { speed: 0.0, fade: 1.0, ..*wave }));
        wave_uniforms(&waves_seen_from(&whole, self.wave_origin(), 0.0), self.spare_wave, &mut uniforms);
        let muted = self.waves.iter().map(|wave| 1.0 - wave.fade).chain(std::iter::repeat(0.0));
        uniforms.set("muted", Value(muted.take(MAX_WAVES).collect()));
        uniforms
    }

    /// Whether the tutorial's `model * aPos` is all that the sheet needs, so that no pass has to call the mode's file.
    pub fn needs_no_wrapping(&self) -> bool {
        let Displacement { normals, filter, .. } = self.features.displacement;
        let in_place = self.scene.placements().all(|plane| plane == Placement { offset: self.origin, rotation: 0.0 });
        // Passes that must land on the very same depths need the very same code.
        let has_second_pass = self.scene.prepass.is_some() || self.scene.shadows.is_some();
        let is_plain = normals == Normals::Tutorial && !filter && !self.features.seabed && !has_second_pass;
        is_plain && !self.is_always_wrapped && (in_place || self.scene.displaces_in_object_space())
    }
}

/// The shipped shaders get the nearest origin. A user's may use its position as it likes, so that is
/// the true one wherever f32 can hold it.
fn origin(scene: &Scene, sight: &Sight, shaders: &Pair, sheet: &Sheet, waves: &[Wave]) -> DVec2 {
    /// Metres.
    const BLOCK: f64 = 2048.0;
    /// Metres, and radians of the shortest wave.
    const NEAR: f64 = 1024.0;
    let near = match sheet {
        Sheet::Planes | Sheet::Mesh(_) => scene.grid.offset,
        Sheet::Tiles(layout) => layout.origin,
        Sheet::Points { near, .. } => *near,
    };
    // Points must fall in the same block as the tiles that are drawn around them.
    let eye = sight.camera.eye.xz();
    let block =
        ((if scene.tiles.is_some() && eye.distance(near) < BLOCK { eye } else { near }) / BLOCK).round() * BLOCK;
    let is_near = near.length() * waves.iter().map(Wave::w).fold(1.0, f64::max) <= NEAR;

    let Pair { vertex, fragment } = shaders;
    if vertex.is_shipped && fragment.as_ref().is_none_or(|fragment| fragment.is_shipped) {
        near
    } else if vertex.form == Form::Displace {
        block
    } else if !vertex.reads("phase") && !vertex.is_shipped {
        DVec2::ZERO
    } else if scene.tiles.is_some() {
        block
    } else if is_near {
        DVec2::ZERO
    } else {
        near
    }
}
