//! The colours of sun, sky, haze and deep water, in linear light.

use glam::{DVec3, dvec3};

use super::frame::Frame;
use crate::model::scene::Scene;
use crate::render::gl::Uniforms;

pub fn light_uniforms(frame: &Frame, uniforms: &mut Uniforms) {
    let scene = frame.scene;
    let sun = scene.sun_direction();
    // A low sun shines through more air, which takes out blue first.
    let air = 1.0 / (sun.y + 0.06);
    let transmitted = (dvec3(-0.02, -0.06, -0.13) * air).exp();
    let daylight = 0.55 + 0.45 * (2.5 * sun.y).min(1.0);
    uniforms.set("sunDirection", sun);
    uniforms.set("sunColor", transmitted * 1.45);
    uniforms.set("skyColor", dvec3(0.42, 0.53, 0.7) * daylight);
    uniforms.set("hazeColor", dvec3(0.72, 0.86, 1.08) * transmitted.powf(0.4) * daylight);
    let range = scene.tiles_seen_from(frame.frustum.camera.eye.y).map_or(1e6, |tiles| tiles.range);
    uniforms.set("horizon", range.max(2000.0));
    uniforms.set("deepColor", deep_color(scene));
    uniforms.set("lightFrom", scene.uniform_vec3("lightDir").unwrap_or_default().normalize_or(DVec3::Y));
}

/// With a sky, this is the fraction of the light that deep water reflects. With none, it is the tutorial's colour.
pub fn deep_color(scene: &Scene) -> DVec3 {
    // On a mesh, `waterColor` is the colour of the mesh, and not of the distant sea.
    match (scene.uniform_vec3("waterColor").filter(|_| scene.mesh.is_none()), scene.sky) {
        (None, None) => dvec3(0.196, 0.346, 0.654),
        (None, Some(_)) => dvec3(0.004, 0.043, 0.085),
        (Some(color), None) => color,
        (Some(color), Some(_)) => color.max(DVec3::ZERO).powf(2.2) * 0.35,
    }
}
