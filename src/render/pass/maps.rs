//! The uniforms through which any shader can read the ripple texture and the two mirrors.

use crate::model::scene::Scene;
use crate::shader::{OwnUniform, UniformKind};

const MAP_UNIFORMS: [(&str, UniformKind); 5] = [
    ("rippleMap", UniformKind::Texture),
    ("rippleTile", UniformKind::Float),
    ("reflectionMap", UniformKind::Texture),
    ("refractionMap", UniformKind::Texture),
    ("viewport", UniformKind::Vec4),
];

/// Whether the program fills this uniform. It does not if the scene or an initialiser gives it a value.
pub fn is_map_uniform(uniform: &OwnUniform, scene: &Scene) -> bool {
    let has_value = uniform.has_initialiser || scene.uniforms.contains_key(&uniform.name);
    !has_value && MAP_UNIFORMS.contains(&(&uniform.name, uniform.kind))
}
