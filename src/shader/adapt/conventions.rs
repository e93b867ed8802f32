//! What a shader expects of its surroundings: its plane, the space of its normal, and the roles that the scene gives.

use std::collections::{BTreeMap, BTreeSet};

use super::roles::has_name_of_role;
use crate::model::scene::{Axis, Mesh, OutputSpace, Role, Scene};

/// The plane that a shader expects. render/test_draws/conventions.rs finds this out by running it.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::VariantArray)]
pub enum Plane {
    /// It lies in xz, and the shader lifts y.
    #[default]
    Level,
    /// It stands in xy, and the shader lifts z. The model matrix lays it down.
    Upright,
    /// The same, in a world where z is up. The view matrix lays it down.
    UprightInWorld,
    /// It stands in yz, as a flag may, and the shader lifts x. The model matrix lays it down.
    Sideways,
    /// It stands in xy, and the shader lays it down itself. Its y becomes z.
    LaidDown,
    /// The same, but its y becomes -z.
    LaidDownAway,
}

impl Plane {
    pub fn up(self) -> Axis {
        match self {
            Plane::Level | Plane::LaidDown | Plane::LaidDownAway => Axis::Y,
            Plane::Upright | Plane::UprightInWorld => Axis::Z,
            Plane::Sideways => Axis::X,
        }
    }
}

/// The space of a shader's normal output. The same file finds this out.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::VariantArray)]
pub enum NormalSpace {
    #[default]
    World,
    View,
    Object,
    /// The output is the same everywhere, or does not point up, so the normal is measured.
    Unusable,
}

/// All that decides how a shader's text is adapted, apart from the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conventions {
    /// The scene's `infer`.
    pub infers: bool,
    pub bind: BTreeMap<String, Role>,
    /// Uniforms that are the user's own, because they are given a value.
    pub valued: BTreeSet<String>,
    /// For a fragment shader: the uniforms to which the vertex shader has given a first value.
    pub initialised: BTreeSet<String>,
    /// What the scene says in place of a measurement.
    pub given_up: Option<Axis>,
    pub given_normal_space: Option<OutputSpace>,
    /// The scene's mesh, with no radius or inspected vertex. Another mesh needs new test draws.
    pub mesh: Option<Mesh>,
    pub plane: Plane,
    pub normal_space: NormalSpace,
    /// Two uniforms choose the plane and the normal's space, so that one program can try them all.
    pub is_switchable: bool,
}

impl Conventions {
    pub const PLANE_UNIFORM: &str = "wrap_plane";
    pub const NORMAL_SPACE_UNIFORM: &str = "wrap_normalSpace";

    /// The same for each plane, and for each space of a usable normal.
    pub fn switchable(&self) -> Conventions {
        let is_usable = self.normal_space != NormalSpace::Unusable;
        let normal_space = if is_usable { NormalSpace::World } else { NormalSpace::Unusable };
        Conventions { plane: Plane::Level, normal_space, is_switchable: true, ..self.clone() }
    }

    pub fn of(scene: &Scene) -> Conventions {
        // Leaving out the other names saves reading the shader again when a slider is first moved.
        let valued = scene.uniforms.keys().filter(|name| has_name_of_role(name)).cloned().collect();
        Conventions {
            infers: scene.infers_conventions(),
            bind: scene.bind.clone(),
            valued,
            given_up: scene.up,
            given_normal_space: scene.normal_space,
            mesh: scene.mesh.clone().map(|mesh| Mesh { radius: 0.0, inspect: None, ..mesh }),
            ..Conventions::default()
        }
    }
}
