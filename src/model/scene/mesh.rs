//! A scene's `[mesh]`.

use serde::{Deserialize, Serialize};

use super::views::Axis;

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum MeshShape {
    #[default]
    Sphere,
    Torus,
    Cube,
}

/// Takes the place of RenderPlane.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Mesh {
    #[serde(with = "crate::support::choices")]
    pub shape: MeshShape,
    /// An OBJ file, in place of the shape.
    pub file: Option<String>,
    /// The file's axis that points up. Without it, that is y.
    pub up: Option<Axis>,
    /// From the origin to the furthest vertex.
    pub radius: f64,
    /// The vertex that the inspector shows.
    pub inspect: Option<u32>,
}

impl Default for Mesh {
    fn default() -> Self {
        Mesh { shape: MeshShape::Sphere, file: None, up: None, radius: 10.0, inspect: None }
    }
}
