//! The names that the program fills in and reads back. docs/shaders.md has the same table.

use super::declarations::{Declaration, Declarations, Storage};
use super::preprocess::text::Line;
use crate::tutorial::water::Wave;

/// The name and the type of each plain uniform.
const FILLED: &[(&str, &str)] = &[
    ("projection", "mat4"),
    ("view", "mat4"),
    ("model", "mat4"),
    ("iTime", "float"),
    ("k", "float"),
    ("waveNum", "int"),
    ("eye", "vec3"),
    ("iClick", "vec3"),
    ("viewProjection", "mat4"),
    ("sunDirection", "vec3"),
    ("sunColor", "vec3"),
    ("skyColor", "vec3"),
    ("hazeColor", "vec3"),
    ("skyMap", "samplerCube"),
];

/// An array's name, the type of its items, and the numbers in one wave's item.
type WaveArray = (&'static str, &'static str, fn(&Wave) -> Vec<f64>);

pub const WAVE_ARRAYS: [WaveArray; 9] = [
    ("L", "float", |wave| vec![wave.wavelength]),
    ("S", "float", |wave| vec![wave.speed]),
    ("A", "float", |wave| vec![wave.amplitude]),
    ("Q", "float", |wave| vec![wave.steepness]),
    ("phase", "float", |wave| vec![wave.phase]),
    ("direction", "vec2", |wave| wave.direction.to_array().into()),
    ("D", "vec2", |wave| wave.direction.to_array().into()),
    ("circular", "bool", |wave| vec![wave.center.is_some().into()]),
    ("center", "vec2", |wave| wave.center.unwrap_or_default().to_array().into()),
];

/// The prefix for one of the program's inputs, when the user's file uses the same name for something else.
pub const CLASH_PREFIX: &str = "wrap_";

/// The inputs that a fragment shader gets from shared/fragment_inputs.glsl, unless the vertex shader writes them.
pub const SURFACE_INPUTS: [&str; 3] = ["vec2 vRest", "float vCompression", "float vDepth"];

pub const POSITION_OUTPUTS: [&str; 3] = ["Position", "vPosition", "FragPos"];
pub const NORMAL_OUTPUTS: [&str; 2] = ["Normal", "vNormal"];

/// The vertex attributes, in the order of their locations.
pub const ATTRIBUTES: [&str; 3] = ["aPos", "aTexCoords", "aNormal"];

/// Which of `ATTRIBUTES` an input is: by its name, or else by its location.
pub fn attribute_of(input: &Declaration) -> Option<usize> {
    let by_location = input.location.map(|location| location as usize).filter(|location| *location < ATTRIBUTES.len());
    ATTRIBUTES.iter().position(|name| *name == input.name).or(by_location)
}

/// The name of the value that the program fills this uniform with, if it does.
/// A `float A` is the user's own: only a `float A[]` is the waves' amplitudes.
pub fn input_of<'a>(uniform: &'a Declaration, line: &Line) -> Option<&'a str> {
    let name = uniform.name.strip_prefix(CLASH_PREFIX).filter(|_| line.is_from_helper()).unwrap_or(&uniform.name);
    is_filled(name, uniform).then_some(name)
}

/// Whether the program has an input of this name, with the type of `uniform`.
pub fn is_filled(name: &str, uniform: &Declaration) -> bool {
    let brackets = if uniform.array.is_some() { "[]" } else { "" };
    filled_form(name).is_some_and(|form| form == format!("{} {name}{brackets}", uniform.type_name))
}

/// The GLSL that declares one of the program's inputs.
pub fn declaration_of(name: &str) -> Option<String> {
    if let Some(location) = ATTRIBUTES.iter().position(|attribute| *attribute == name) {
        return Some(format!("layout(location = {location}) in {} {name};", ["vec3", "vec2", "vec3"][location]));
    }
    Some(format!("uniform {};", filled_form(name)?.replace("[]", "[64]")))
}

/// How the program declares a uniform of this name, if it has one.
pub fn filled_form(name: &str) -> Option<String> {
    if let Some((_, type_name, _)) = WAVE_ARRAYS.iter().find(|(array, ..)| *array == name) {
        return Some(format!("{type_name} {name}[]"));
    }
    let (_, type_name) = FILLED.iter().find(|(filled, _)| *filled == name)?;
    Some(format!("{type_name} {name}"))
}

/// An input or an output, inside or outside a block, with the expression that reads it.
pub struct Variable<'a> {
    pub declaration: &'a Declaration,
    pub expression: String,
}

pub fn variables(declarations: &Declarations, storage: Storage) -> Vec<Variable<'_>> {
    let mut variables = Vec::new();
    for declaration in declarations.with(storage) {
        let Some(block) = &declaration.block else {
            variables.push(Variable { declaration, expression: declaration.name.clone() });
            continue;
        };
        let before = block.instance.as_ref().map_or(String::new(), |instance| format!("{instance}."));
        for member in &block.members {
            variables.push(Variable { declaration: member, expression: format!("{before}{}", member.name) });
        }
    }
    variables
}

/// An expression for each vector that the shader writes: plain ones, a matrix's columns, and last a matrix's rows.
pub fn vector_outputs(declarations: &Declarations) -> Vec<(&Declaration, String)> {
    let mut vectors = Vec::new();
    let mut rows = Vec::new();
    for Variable { declaration, expression } in variables(declarations, Storage::Out) {
        let name = declaration.name.as_str();
        if declaration.array.is_some() || name.starts_with("gl_") || !declarations.uses(name) {
            continue;
        }
        match declaration.type_name.as_str() {
            "vec3" | "vec4" => vectors.push((declaration, expression)),
            "mat3" | "mat3x3" | "mat4" => {
                vectors.extend((0..3).map(|index| (declaration, format!("{expression}[{index}]"))));
                rows.extend((0..3).map(|index| (declaration, format!("transpose({expression})[{index}]"))));
            }
            _ => {}
        }
    }
    vectors.extend(rows);
    vectors
}

/// The expression for the first vec3 output that has one of these names and is written.
pub fn written_output(declarations: &Declarations, names: &[&str]) -> Option<String> {
    let fits = |output: &Declaration| {
        names.contains(&output.name.as_str()) && output.type_name == "vec3" && declarations.uses(&output.name)
    };
    variables(declarations, Storage::Out)
        .into_iter()
        .find(|output| fits(output.declaration))
        .map(|output| output.expression)
}
