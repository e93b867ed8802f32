//! What the tutorial leaves open: the waves, the camera, and which shaders go with which key.

use std::f64::consts::TAU;

use glam::dcamera::rh::view::look_at_mat4;
use glam::{DMat4, DVec2, DVec3, dvec2, dvec3};

use super::water::{Scene, ShaderFile, Wave};

macro_rules! shader {
    ($name:literal) => {
        ShaderFile { name: $name, text: include_str!(concat!("../../shaders/glsl/", $name)) }
    };
}

/// The name, vertex shader and fragment shader of keys 1, 2 and 3.
pub const MODES: &[(&str, ShaderFile, ShaderFile)] = &[
    ("flat", shader!("flat.vert"), shader!("diffuse.frag")),
    ("sine", shader!("sine.vert"), shader!("diffuse.frag")),
    ("Gerstner", shader!("gerstner.vert"), shader!("diffuse.frag")),
];
pub const FIRST_MODE: usize = 2;

pub const PLANE_VERTICES: u32 = 150;
pub const PLANE_LENGTH: f64 = 60.0;
pub const BACKGROUND: [f32; 3] = [0.1, 0.1, 0.12];
/// Degrees from the bottom of the picture to its top.
pub const FIELD_OF_VIEW: f64 = 45.0;
/// The nearest and furthest metres that are drawn.
pub const DEPTH_RANGE: [f64; 2] = [1.0, 400.0];

pub fn scene() -> Scene {
    Scene {
        waves: vec![
            deep_water_wave(dvec2(1.0, 0.3), 17.0, 1.1),
            deep_water_wave(dvec2(0.5, -1.0), 11.0, 0.7),
            deep_water_wave(dvec2(0.4, 1.0), 7.0, 0.42),
            deep_water_wave(dvec2(-1.0, 0.4), 4.3, 0.22),
        ],
        k: 2.5,
        model: DMat4::IDENTITY,
        view: look_at_mat4(dvec3(0.0, 45.0, 39.0), dvec3(0.0, 0.0, -23.0), DVec3::Y),
    }
}

fn deep_water_wave(direction: DVec2, wavelength: f64, amplitude: f64) -> Wave {
    let speed = (9.8 * wavelength / TAU).sqrt(); // equation 13
    Wave { direction: direction.normalize(), center: None, wavelength, speed, amplitude, steepness: 0.9, phase: 0.0 }
}
