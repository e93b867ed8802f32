//! The GLSL expression that gives a variable its role's value, in that variable's own type.

use super::binding::Binding;
use super::conventions::Plane;
use super::roles::{Site, row_of};
use crate::model::scene::{Axis, Role};
use crate::shader::declarations::Declarations;
use crate::shader::preprocess::text::Text;

/// The rotation, as GLSL, that turns the shader's up axis to y.
pub fn rotation_to_y_up(plane: Plane) -> &'static str {
    match plane {
        Plane::Level | Plane::LaidDown | Plane::LaidDownAway => "mat4(1)",
        Plane::Upright | Plane::UprightInWorld => "mat4(1, 0, 0, 0,  0, 0, -1, 0,  0, 1, 0, 0,  0, 0, 0, 1)",
        Plane::Sideways => "mat4(0, 1, 0, 0,  0, 0, 1, 0,  1, 0, 0, 0,  0, 0, 0, 1)",
    }
}

/// The GLSL expression for the value of `binding`. `others` are all of the shader's bindings.
pub fn value_of(binding: &Binding, others: &[Binding], all: &Declarations, plane: Plane) -> String {
    let type_name = binding.type_name.as_str();
    let Some(row) = row_of(binding.role) else { return format!("{type_name}(1)") };
    let value = in_shaders_axes(row.value, plane);
    match (binding.role, type_name) {
        (Role::APos, "vec2") if plane == Plane::Level => format!("{value}.xz"),
        (Role::ATexCoords, "vec3") => format!("vec3({value}, 0.0)"),
        (Role::ATexCoords, "vec4") => format!("vec4({value}, 0.0, 1.0)"),
        (Role::ANormal, "vec4") if !binding.is_native => format!("vec4({value}, 0.0)"),
        (Role::Color, _) => format!("{type_name}(1.0)"),
        (Role::WaveNum, _) => format!("{type_name}(min({value}, {}))", room_for_waves(others, all).unwrap_or(64)),
        _ if binding.site == Site::WaveArray => wave_value(binding, &value, plane),
        (_, "vec4") => format!("vec4({value}, 1.0)"),
        (_, "mat4" | "float") => value,
        _ => format!("{type_name}({value})"),
    }
}

/// The GLSL for one item of a wave array. A loop may read past the last wave, so later items get a flat wave.
fn wave_value(binding: &Binding, value: &str, plane: Plane) -> String {
    let (value, spare) = match (binding.role, binding.type_name.as_str(), plane) {
        (Role::Direction, "float", _) => (format!("atan({value}.y, {value}.x)"), "0.0"),
        (Role::Direction, "vec3", _) if plane.up() == Axis::Y => {
            (format!("vec3({value}, 0.0).xzy"), "vec3(1.0, 0.0, 0.0)")
        }
        (Role::Direction, "vec3", _) => (format!("vec3({value}, 0.0) * vec3(1.0, -1.0, 1.0)"), "vec3(1.0, 0.0, 0.0)"),
        (Role::Direction | Role::Center, _, Plane::Level | Plane::LaidDown) => (value.to_owned(), "vec2(1.0, 0.0)"),
        (Role::Direction | Role::Center, ..) => (format!("{value} * vec2(1.0, -1.0)"), "vec2(1.0, 0.0)"),
        (Role::Circular, ..) => (value.to_owned(), "false"),
        (Role::Amplitude, ..) => (value.to_owned(), "1e-20"),
        (Role::Wavelength | Role::Frequency, ..) => (value.to_owned(), "1.0"),
        _ => (value.to_owned(), "0.0"),
    };
    format!("i < waveNum ? {value} : {spare}")
}

/// The length of the shortest array that gets the scene's waves.
pub fn room_for_waves(bindings: &[Binding], all: &Declarations) -> Option<usize> {
    let arrays = bindings.iter().filter(|binding| binding.site == Site::WaveArray && binding.role != Role::None);
    arrays.filter_map(|binding| all.length_of(&binding.variable)).min()
}

/// Rewrites `expression` to use the axes of a shader that expects this plane.
pub fn in_shaders_axes(expression: &str, plane: Plane) -> String {
    let mut text = Text::default();
    text.push(expression);
    let turn = rotation_to_y_up(plane);
    let turned = text.renaming(|name| match (name, plane) {
        (_, Plane::Level) => None,
        ("aPos" | "aNormal", Plane::LaidDown) => Some(format!("{name}.xzy")),
        ("aPos" | "aNormal", Plane::Sideways) => Some(format!("{name}.yzx")),
        ("aPos" | "aNormal", _) | ("eye", Plane::UprightInWorld) => {
            Some(format!("vec3({name}.x, -{name}.z, {name}.y)"))
        }
        ("model", Plane::Upright | Plane::Sideways) | ("view", Plane::UprightInWorld) => {
            Some(format!("({name} * {turn})"))
        }
        ("model", Plane::UprightInWorld) => Some(format!("(transpose({turn}) * model * {turn})")),
        _ => None,
    });
    turned.source().trim_end().to_owned()
}
