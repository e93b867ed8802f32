//! Finds calls such as `pow(-1.0, 2.0)`, for which GLSL promises no result.

use anyhow::Result;

use super::loop_guard::LoopGuard;
use super::test_points::{MANY_POINTS, is_same_surface};
use crate::model::scene::{Scene, UniformValue};
use crate::render::pass::{BaseMesh, Frame, Gpu, Vertices};
use crate::shader::{Instrument, partial_calls};

/// Each call gets two different values for an undefined result in turn. The message is about the first call for which
/// that changes the surface.
pub fn undefined_call(gpu: &mut Gpu, guard: &mut LoopGuard, frame: &Frame) -> Result<Option<String>> {
    let shader = &frame.shaders.vertex;
    let calls = partial_calls(&shader.code);
    if calls.is_empty() {
        return Ok(None);
    }
    let copy = shader.instrumented(Instrument::MarkUndefinedCall);
    let mut scene = Scene { seabed: None, tiles: None, ..frame.scene.clone() };
    let vertices = match &frame.base_mesh {
        BaseMesh::Mesh(mesh) => Vertices::Range(scene.grid.placement(), 0..mesh.vertex_count()),
        _ => Vertices::spread_over(scene.grid, MANY_POINTS),
    };
    let mut surface_with_marked = |index: f64| {
        scene.uniforms.insert(Instrument::MARKED_VARIABLE.to_owned(), UniformValue::Number(index));
        let mut test = frame.for_test(&scene);
        test.shaders.vertex = copy.clone();
        guard.capture(gpu, &test, &vertices)
    };

    let unmarked = surface_with_marked(-1.0)?;
    for (index, (call, function)) in calls.iter().enumerate() {
        let marked = surface_with_marked(index as f64)?;
        if !is_same_surface(&unmarked, &marked) {
            let place = shader.code.lines[call.line].place();
            let name = call.text;
            let advice = function.advice;
            return Ok(Some(format!("{place}: the result depends on the driver, because `{name}` {advice}")));
        }
    }
    Ok(None)
}
