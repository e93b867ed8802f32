//! The water in sea/water.frag's colours.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{Vec3Swizzles, dvec4};

use crate::render::gl::{Blend, State};
use crate::render::pass::Frame;
use crate::render::pass::Gpu;
use crate::render::pass::Pass;
use crate::render::pass::{Bounds, draw_surface};

pub const SEA: Pass = Pass::around_mode("sea/water.vert", "sea/water.frag");
pub const UNDERSIDE: Pass = Pass::around_mode("sea/water.vert", "sea/underside.frag");
/// Lines of surf a second.
const SURF_FREQUENCY: f64 = 0.2;

pub fn draw(gpu: &mut Gpu, frame: &Frame, bounds: Bounds) -> Result<()> {
    let scene = frame.scene;
    let program = gpu.bind(if frame.features.shading.under_water { &UNDERSIDE } else { &SEA }, frame)?;
    let right = frame.frustum.camera.right().xz();
    program.set("screenAxes", dvec4(right.x, right.y, right.y, -right.x));
    program.set("reflectionBend", scene.reflection.unwrap_or_default().bend);
    program.set("refractionBend", scene.refraction.unwrap_or_default().bend);
    if let Some(foam) = scene.foam {
        program.set("foamCrests", foam.crests);
        program.set("foamShore", foam.shore);
        let frequency = scene.cycle.map_or(SURF_FREQUENCY, |cycle| cycle.frequency(SURF_FREQUENCY));
        program.set("surfPhase", (scene.time * frequency).rem_euclid(1.0) * TAU);
    }
    // Only shallows let anything through.
    let blend = if scene.seabed.is_some() { Blend::Alpha } else { Blend::Replace };
    State { blend, ..State::OPAQUE }.apply(&gpu.gl);
    draw_surface::draw(gpu, &program, frame, bounds.in_view(frame.matrices()))
}
