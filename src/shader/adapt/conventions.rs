//! What a shader assumes: the axes of its plane, the space of its normal, and the roles that the scene gives.

use std::collections::{BTreeMap, BTreeSet};

use super::roles::has_name_of_role;
use crate::model::scene::{Axis, Mesh, OutputSpace, Role, Scene};

/// The plane that a shader expects. render/test_draws/conventions.rs finds this out by running it.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::VariantArray)]
pub enum Plane {
    /// The plane lies in xz, and the shader displaces y.
    #[default]
    Level,
    /// The plane stands in xy, and the shader displaces z. The model matrix rotates it to be horizontal.
    Upright,
    /// As `Upright`, in a world where z is up. The view matrix rotates it to be horizontal.
    UprightInWorld,
    /// The plane stands in yz, like a flag, and the shader displaces x. The model matrix rotates it.
    Sideways,
    /// The plane stands in xy, and the shader itself makes it horizontal: y becomes z.
    LaidDown,
    /// As `LaidDown`, but y becomes -z.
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

/// The space of a shader's normal output. render/test_draws/conventions.rs finds this out too.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::VariantArray)]
pub enum NormalSpace {
    #[default]
    World,
    View,
    Object,
    /// The output is the same everywhere, or does not point up, so the normal is measured.
    Unusable,
}

/// The settings that decide how a shader's text is adapted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conventions {
    /// The scene's `infer` key: whether roles are guessed from names.
    pub infers: bool,
    pub bind: BTreeMap<String, Role>,
    /// The uniforms that the scene gives a value. No role is guessed for them.
    pub uniforms_with_values: BTreeSet<String>,
    /// For a fragment shader: the uniforms to which the vertex shader has given a first value.
    pub initialised: BTreeSet<String>,
    /// The up axis and the normal's space, if the scene states them. They are then not measured.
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

    /// These conventions, with the plane and the normal's space left for two uniforms to choose.
    pub fn switchable(&self) -> Conventions {
        let is_usable = self.normal_space != NormalSpace::Unusable;
        let normal_space = if is_usable { NormalSpace::World } else { NormalSpace::Unusable };
        Conventions { plane: Plane::Level, normal_space, is_switchable: true, ..self.clone() }
    }

    pub fn of(scene: &Scene) -> Conventions {
        // Only names that suggest a role are kept. So moving any other slider does not make the shader reload.
        let uniforms_with_values = scene.uniforms.keys().filter(|name| has_name_of_role(name)).cloned().collect();
        Conventions {
            infers: scene.infers_conventions(),
            bind: scene.bind.clone(),
            uniforms_with_values,
            given_up: scene.up,
            given_normal_space: scene.normal_space,
            mesh: scene.mesh.clone().map(|mesh| Mesh { radius: 0.0, inspect: None, ..mesh }),
            ..Conventions::default()
        }
    }
}
