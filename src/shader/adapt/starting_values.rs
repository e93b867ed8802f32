//! Starting values for the uniforms of a shader that is opened by its path. They suit the tutorial's plane of 60 m.

use crate::shader::declarations::{Declaration, Declarations};

/// The image that a `sampler2D` starts with.
pub const STARTING_IMAGE: &str = "examples/noise.png";

/// A vector gets the value of the first row that has a word in its name. A shorter type takes the first numbers.
#[rustfmt::skip]
const VECTORS: [(&str, [f64; 4]); 12] = [
    ("lightpos sunpos lightlocation", [30.0, 60.0, -90.0, 1.0]),
    ("lightdir sundir tolight halfvector", [0.3, 0.8, -0.5, 0.0]),
    ("ambient emission", [0.15, 0.2, 0.25, 1.0]),
    ("lightcol suncol specular foam intensity", [1.0, 1.0, 1.0, 1.0]),
    ("sky fog horizon", [0.6, 0.75, 0.9, 1.0]),
    ("deep depth dark trough", [0.05, 0.2, 0.4, 1.0]),
    ("surface shallow peak", [0.4, 0.7, 0.9, 1.0]),
    ("color colour diffuse tint albedo", [0.196, 0.346, 0.654, 1.0]),
    ("light sun", [30.0, 60.0, -90.0, 1.0]),
    ("resolution screen viewport", [1280.0, 720.0, 1.0, 1.0]),
    ("freq", [0.4, 0.25, 0.3, 1.0]),
    ("scale size tiling", [1.0, 1.0, 1.0, 1.0]),
];

#[rustfmt::skip]
const NUMBERS: [(&str, f64); 13] = [
    ("linearatt quadraticatt", 0.0),
    ("spotcutoff", 180.0),
    ("gravity", 9.81),
    ("speed opacity alpha", 1.0),
    ("freq wavenumber", 0.4),
    ("length lambda period", 15.0),
    ("steep chop", 0.3),
    ("persistence gain roughness", 0.5),
    ("lacunarity", 2.0),
    ("octave iteration count num", 4.0),
    ("shin", 32.0),
    ("far distance radius", 100.0),
    ("small offset near", 0.2),
];

/// A GLSL constructor for the variable's starting value. None if its type cannot have an initialiser.
pub fn starting_value(variable: &Declaration, all: &Declarations) -> Option<String> {
    value_of(variable, &variable.name, 0, all)
}

/// `index` is the item's index in an array. It is used to give the items different values.
fn value_of(variable: &Declaration, path: &str, index: usize, all: &Declarations) -> Option<String> {
    const LONGEST_ARRAY: usize = 256;
    let type_name = &variable.type_name;
    if variable.array.is_some() {
        let item = Declaration { array: None, ..variable.clone() };
        let length = all.length_of(variable).filter(|length| *length <= LONGEST_ARRAY)?;
        let items: Option<Vec<_>> = (0..length).map(|index| value_of(&item, path, index, all)).collect();
        return Some(format!("{type_name}[]({})", items?.join(", ")));
    }
    if let Some(members) = all.members_of(variable) {
        let values = members.iter().map(|member| value_of(member, &format!("{path}{}", member.name), index, all));
        return Some(format!("{type_name}({})", values.collect::<Option<Vec<_>>>()?.join(", ")));
    }
    // A member's own name is tried before the name of its struct.
    let names = [variable.name.as_str(), path].map(|name| name.to_lowercase().replace(['_'], "").replace("source", ""));
    let has_part = |name: &String, parts: &str| parts.split(' ').any(|part| name.contains(part));
    let number = names.iter().find_map(|name| NUMBERS.iter().find(|(parts, _)| has_part(name, parts)));
    let vector = names.iter().find_map(|name| VECTORS.iter().find(|(parts, _)| has_part(name, parts)));
    let shrink = 1.0 / (1.0 + 0.5 * index as f64);
    // A vector with an unknown name gets a direction. A vec4 is often a direction, a steepness and a wavelength.
    let seed = index + path.bytes().last().map_or(0, usize::from);
    let (sin, cos) = (0.3 + 2.4 * seed as f64).sin_cos();
    let numbers = |count: usize| {
        let direction = if count == 3 { [cos.abs(), 0.5, sin.abs(), 0.0] } else { [cos, sin, 0.2, 20.0 * shrink] };
        let numbers = vector.map_or(direction, |(_, numbers)| *numbers);
        Vec::from_iter(numbers[..count].iter().map(|number| format!("{:?}", (number * 1e3).round() / 1e3))).join(", ")
    };
    Some(match type_name.as_str() {
        "float" => format!("{:?}", (number.map_or(1.0, |(_, number)| *number) * shrink * 1e3).round() / 1e3),
        // The number may be the length of a loop over an array, so it must fit the shortest array.
        "int" | "uint" if number.is_some() => {
            format!("{type_name}({})", all.shortest_uniform_array().unwrap_or(4).min(4))
        }
        "int" | "uint" => format!("{type_name}(1)"),
        "bool" => "true".to_owned(),
        "vec2" => format!("vec2({})", numbers(2)),
        "vec3" => format!("vec3({})", numbers(3)),
        "vec4" => format!("vec4({})", numbers(4)),
        other if other.starts_with("mat") || other.contains("vec") => format!("{other}(1)"),
        _ => return None,
    })
}
