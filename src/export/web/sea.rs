//! What a page needs for a scene's sky, ripples, sea bed and wind.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::DVec2;
use serde::Serialize;

use crate::export::plain_scene::rounded;
use crate::export::uniforms::{Values, page_values, plain_frame, values_of};
use crate::model::scene::{Scene, Tiles};
use crate::model::waves::Shape;
use crate::render::Renderer;
use crate::render::gl::Uniforms;
use crate::render::pass::{Frame, light_uniforms, seabed_uniforms};

/// The built-in shaders that the player runs too.
pub const SHARED_SHADERS: [&str; 10] = [
    "inspect/views.frag",
    "shared/screen.vert",
    "shared/seabed.glsl",
    "sea/lattice.glsl",
    "sea/light.glsl",
    "sea/optics.glsl",
    "sea/ripples.frag",
    "sea/sky.frag",
    "sea/sky_faces.frag",
    "sea/terrain.glsl",
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sea {
    /// The uniforms of those shaders.
    values: Values,
    has_sky: bool,
    has_bed: bool,
    ripples: Vec<Ripple>,
    tiles: Option<Tiles>,
}

#[derive(Serialize)]
struct Ripple {
    /// Whole waves across the texture, along x and z.
    repeats: DVec2,
    /// Radians at time 0, and radians a second.
    phase: f64,
    rate: f64,
}

impl Sea {
    pub fn of(frame: &Frame) -> Option<Sea> {
        let Scene { sky, seabed, ripples, tiles, .. } = frame.scene;
        let mut uniforms = Uniforms::default();
        light_uniforms(frame, &mut uniforms);
        seabed_uniforms(frame, &mut uniforms);
        uniforms.set("clouds", sky.unwrap_or_default().clouds);
        let mut waves = Vec::new();
        if let Some(ripples) = ripples {
            uniforms.set("rippleK", ripples.k);
            uniforms.set("rippleWA", TAU * ripples.amplitude_ratio);
            uniforms.set("rippleTile", ripples.tile);
            for wave in ripples.waves(0.0) {
                let (Shape::Directional(d) | Shape::Circular(d)) = wave.shape;
                let repeats = (d * ripples.tile / wave.wavelength).round();
                waves.push(Ripple { repeats, phase: rounded(wave.phase), rate: rounded(wave.w() * wave.speed) });
            }
        }
        let is_needed = sky.is_some() || seabed.is_some() || ripples.is_some() || tiles.is_some();
        let values = values_of(uniforms);
        is_needed.then_some(Sea {
            values,
            has_sky: sky.is_some(),
            has_bed: seabed.is_some(),
            ripples: waves,
            tiles: *tiles,
        })
    }
}

/// The waves at each half second, for a scene in which the wind replaces them. The page plays these in a loop.
pub fn wind_frames(renderer: &mut Renderer, scene: &Scene) -> Result<Vec<Values>> {
    const FRAMES: u32 = 150;
    let mut frames = Vec::new();
    for index in 0..FRAMES {
        let scene = Scene { time: f64::from(index) / 2.0, ..scene.clone() };
        let mut values = page_values(&plain_frame(renderer, &scene)?, Default::default());
        values.retain(|name, _| ["A", "Q", "L", "S", "direction", "phase"].contains(&name.as_str()));
        for number in values.values_mut().flatten() {
            *number = rounded(*number);
        }
        frames.push(values);
    }
    Ok(frames)
}
