//! Runs a fragment shader on chosen inputs, and reads its colours back.

use anyhow::Result;
use glam::{DVec2, DVec3, DVec4, Vec3Swizzles, Vec4, dvec4};
use serde::{Deserialize, Serialize};

use crate::render::gl::{self, Format, State, Target, Viewport};
use crate::render::pass::{COLOR_SAMPLE, Frame, Gpu, PointVertex, draw_surface};

/// What one pixel is given, in world space.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Sample {
    pub position: DVec3,
    /// Of any length.
    pub normal: DVec3,
    /// The position's `dFdx` and `dFdy`.
    pub derivatives: [DVec3; 2],
    /// Any other input is what the vertex shader writes for this rest point.
    pub rest: DVec2,
}

/// Each sample gets 2 x 2 pixels, since a GPU takes its derivatives within such a square.
pub fn draw(gpu: &mut Gpu, frame: &Frame, samples: &[Sample]) -> Result<Vec<DVec4>> {
    /// As in inspect/color_sample.vert: the triangle's corners, in pixels from the one that is read.
    const CORNERS: [[f64; 2]; 3] = [[-0.5, -0.5], [3.5, -0.5], [-0.5, 3.5]];
    let target = Target::new(&gpu.gl, [2 * samples.len() as u32, 2], Format::Float)?;
    // A pixel that the shader discards stays magenta.
    target.canvas().clear(&gpu.gl, dvec4(1.0, 0.0, 1.0, 1.0));
    State::FLAT.apply(&gpu.gl);
    let program = gpu.bind(&COLOR_SAMPLE, frame)?;
    program.use_index_attribute(true);
    let plane = frame.scene.grid.placement();
    draw_surface::set_placement(&program, frame, plane, plane);

    for (index, sample) in (0..).zip(samples) {
        let [dx, dy] = sample.derivatives;
        program.set("samplePosition", sample.position);
        program.set("sampleNormal", sample.normal);
        program.set("sampleDx", dx);
        program.set("sampleDy", dy);
        let rests = CORNERS.map(|[x, y]| plane.object_point(sample.rest + (x * dx + y * dy).xz()));
        gpu.points.fill(&PointVertex::loose(frame, plane, plane, &rests));
        target.canvas().part(Viewport { x: 2 * index, y: 0, width: 2, height: 2 }).bind(&gpu.gl);
        gpu.points.draw_instances(3, 1);
    }
    let pixels = target.canvas().read_floats(&gpu.gl);
    gl::check(&gpu.gl)?;
    Ok(pixels.iter().step_by(2).take(samples.len()).map(|pixel| Vec4::from_slice(pixel).as_dvec4()).collect())
}
