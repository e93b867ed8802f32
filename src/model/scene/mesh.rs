//! A scene's `[mesh]`.

use super::views::Axis;
use crate::model::keys::{Key, table};

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum MeshShape {
    #[default]
    Sphere,
    Torus,
    Cube,
}

table! {
    /// Takes the place of RenderPlane.
    Mesh {
        #[serde(with = "crate::support::choices")]
        shape: MeshShape = MeshShape::Sphere,
        /// An OBJ file, in place of the shape.
        file: Option<String> = None,
        /// The file's axis that points up. Without it, that is y.
        up: Option<Axis> = None,
        /// From the origin to the furthest vertex.
        radius: f64 = 10.0 => Mesh::RADIUS.label("radius"),
        /// The vertex that the inspector shows.
        inspect: Option<u32> = None,
    }
}

impl Mesh {
    pub const RADIUS: Key = Key::within(0.01..=10_000.0).slider(1.0..=50.0);
}
