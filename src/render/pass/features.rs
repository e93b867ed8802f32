//! Each optional effect has a `#define`, which is 0 when the scene does not use it. Then it costs nothing.

use crate::model::scene::Scene;
use crate::model::waves::{Mode, Normals};
use crate::shader::{Define, Shader};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Features {
    pub displacement: Displacement,
    pub tiles: bool,
    pub mesh: bool,
    pub seabed: bool,
    pub regions: usize,
    pub shading: Shading,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Displacement {
    pub normals: Normals,
    /// The number of waves. It is 0 unless the shader includes shared/wave.glsl, where waveNum is a constant.
    pub waves: usize,
    pub rings: bool,
    /// The filter's weight is computed for each vertex.
    pub filter: bool,
    /// The shader has no `FADE`, so its whole displacement is faded, in place of each wave.
    pub faded_whole: bool,
    /// An included helper file leaves the normal's length as the shader wrote it.
    pub raw_normals: bool,
    /// The shader has no position output, so the position is computed from `gl_Position` and the real camera.
    pub unprojects: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shading {
    ripples: usize,
    sky: bool,
    boat: bool,
    foam: bool,
    reflection: bool,
    refraction: bool,
    shadows: bool,
    /// The eye is below the surface.
    pub under_water: bool,
}

impl Shading {
    pub fn of(scene: &Scene) -> Shading {
        Shading {
            ripples: scene.ripples.as_ref().map_or(0, |ripples| ripples.count as usize),
            sky: scene.sky.is_some(),
            boat: scene.boat.is_some(),
            foam: scene.foam.is_some(),
            reflection: scene.reflection.is_some(),
            refraction: scene.refraction.is_some(),
            shadows: scene.shadows.is_some(),
            under_water: false,
        }
    }
}

/// Whether sea/water.frag takes the place of diffuse.frag.
pub fn has_sea_shading(scene: &Scene) -> bool {
    let has_parts = scene.seabed.is_some() || Shading::of(scene) != Shading::default();
    has_parts && scene.fragment.is_none() && scene.mesh.is_none()
}

impl Features {
    /// Features that turn on every branch of the sea's shaders, so that compiling them checks all of their code.
    pub fn everything(normals: Normals) -> Features {
        let on = true;
        Features {
            displacement: Displacement { normals, waves: 2, rings: on, filter: on, ..Default::default() },
            tiles: on,
            mesh: false,
            seabed: on,
            regions: 1,
            shading: Shading {
                ripples: 2,
                sky: on,
                boat: on,
                foam: on,
                reflection: on,
                refraction: on,
                shadows: on,
                under_water: false,
            },
        }
    }

    /// The `#define`s for these features. `vertex` is the water's vertex shader, if the pass has one.
    pub fn defines(&self, vertex: Option<&Shader>) -> Vec<Define> {
        let Features { displacement, shading, .. } = *self;
        let mode = vertex.and_then(|vertex| vertex.mode).filter(|_| !self.mesh);
        vec![
            ("WAVE_NUM", displacement.waves),
            ("KNOWN_TANGENTS", self.has_known_tangents(vertex).into()),
            ("IS_SHIPPED", vertex.is_some_and(|vertex| vertex.is_shipped()).into()),
            ("HEIGHT_FIELD", mode.is_some_and(|mode| !mode.moves_sideways()).into()),
            ("WRITES_POSITION", vertex.is_some_and(|vertex| vertex.position.is_some()).into()),
            ("WRITES_NORMAL", vertex.is_some_and(|vertex| vertex.normal.is_some()).into()),
            ("EXACT_NORMALS", (displacement.normals == Normals::Exact).into()),
            ("FINITE_DIFFERENCE_NORMALS", (displacement.normals == Normals::FiniteDifference).into()),
            ("REST_NORMALS", (displacement.normals == Normals::Rest).into()),
            ("RINGS", displacement.rings.into()),
            ("FILTER", displacement.filter.into()),
            ("FADED_WHOLE", displacement.faded_whole.into()),
            ("RAW_NORMALS", displacement.raw_normals.into()),
            ("TILES", self.tiles.into()),
            ("MESH", self.mesh.into()),
            ("SEABED", self.seabed.into()),
            ("REGION_NUM", self.regions),
            ("RIPPLES", (shading.ripples > 0).into()),
            ("RIPPLE_NUM", shading.ripples),
            ("SKY", shading.sky.into()),
            ("BOAT", shading.boat.into()),
            ("FOAM", shading.foam.into()),
            ("REFLECTION", shading.reflection.into()),
            ("REFRACTION", shading.refraction.into()),
            ("UNDER_WATER", shading.under_water.into()),
            ("SHADOWS", shading.shadows.into()),
        ]
    }

    /// Whether shared/gerstner_tangents.glsl describes this shader.
    pub fn has_known_tangents(&self, vertex: Option<&Shader>) -> bool {
        !self.mesh && vertex.is_some_and(|vertex| vertex.mode == Some(Mode::Gerstner))
    }
}
