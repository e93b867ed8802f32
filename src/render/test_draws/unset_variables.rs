//! Finds variables that a vertex shader reads before it sets them. What they hold depends on the driver.

use anyhow::Result;

use super::loop_guard::LoopGuard;
use super::test_points::{FEW_POINTS, is_same_surface};
use crate::model::scene::{Scene, UniformValue};
use crate::model::waves::Normals;
use crate::render::pass::{Frame, Gpu, Vertices};
use crate::shader::{Instrument, Shader, unset_variables};

/// Each variable with no initialiser gets two different first values in turn. If the surface changes, it was read.
pub fn unset_variable_warnings(gpu: &mut Gpu, guard: &mut LoopGuard, frame: &Frame) -> Result<Vec<String>> {
    let shader = &frame.shaders.vertex;
    let mut variables = Vec::from_iter(unset_variables(&shader.code).into_iter().enumerate());
    // The program sets these itself, and to try them would take one more compile.
    variables.retain(|(_, variable)| !has_role(shader, variable.name.text, variable.name.line));
    if variables.is_empty() {
        return Ok(Vec::new());
    }
    let copy = shader.instrumented(Instrument::MarkUnsetVariable);
    let mut scene =
        Scene { time: 1.3, normals: Normals::Tutorial, seabed: None, mesh: None, ..frame.scene.timeless_surface() };
    let vertices = Vertices::spread_over(scene.grid, FEW_POINTS);
    let mut surface_with_marked = |index: f64| {
        scene.uniforms.insert(Instrument::MARKED_VARIABLE.to_owned(), UniformValue::Number(index));
        let mut test = frame.for_test(&scene);
        test.shaders.vertex = copy.clone();
        guard.capture(gpu, &test, &vertices)
    };

    let unmarked = surface_with_marked(-1.0)?;
    let mut warnings = Vec::new();
    for (index, variable) in variables {
        let marked = surface_with_marked(index as f64)?;
        if !is_same_surface(&unmarked, &marked) {
            let place = shader.code.lines[variable.name.line].place();
            let name = variable.name.text;
            warnings.push(format!(
                "{place}: `{name}` is read before it is set. Some drivers start it at 0 and others do not, so give it a first value"
            ));
        }
    }
    Ok(warnings)
}

/// Whether this is an input that the adapter has made a plain variable of, perhaps with a prefix.
fn has_role(shader: &Shader, name: &str, line: usize) -> bool {
    let place = shader.code.lines[line].place();
    let unprefixed = name.split_once('_').map_or(name, |(_, rest)| rest);
    shader
        .adaptation
        .bindings
        .iter()
        .any(|binding| binding.place == place && [name, unprefixed].contains(&&*binding.name))
}
