//! Tells the user what the program has inferred about a shader, and what it could not.

use crate::model::scene::{Role, Scene};
use crate::model::waves::Normals;
use crate::render::pass::ShaderPair;
use crate::shader::{Binding, Kind, Location, Shader, Site};
use crate::support::files::unique;

/// One message for both shaders. None if nothing was inferred.
pub fn note(scene: &Scene, shaders: &ShaderPair) -> Option<String> {
    let mut roles = Vec::new();
    let mut values = Vec::new();
    let is_unset = |name: &String| !scene.uniforms.contains_key(name);
    for shader in shaders.each() {
        for binding in &shader.adaptation.bindings {
            if binding.is_inferred() && !scene.bind.contains_key(&binding.shown_name()) {
                roles.push(format!("{} is {}", binding.shown_name(), binding.role));
            }
        }
        for (name, value) in shader.adaptation.starting_values.iter().filter(|(name, _)| is_unset(name)) {
            let is_short = value.len() < 40;
            values.push(if is_short { format!("{name} = {value}") } else { format!("{name} = (see the panel)") });
        }
        values.extend(
            shader.noise_textures().filter(|name| is_unset(name)).map(|name| format!("{name} = a noise image")),
        );
    }

    let mut lines = Vec::new();
    if !roles.is_empty() {
        lines.push(format!("Roles: {}. To change one, add --set bind.NAME=ROLE.", unique(&roles).join(", ")));
    }
    if !values.is_empty() {
        lines.push(format!(
            "Starting values: {}. To change one, add --set uniforms.NAME=VALUE.",
            unique(&values).join(", ")
        ));
    }
    lines.extend(shaders.vertex.measured_conventions().into_iter().map(String::from));
    if let Some(fragment) = shaders.fragment.as_ref().filter(|fragment| scene.infer && !fragment.is_shipped()) {
        lines.push(format!("The fragment shader is {}. To turn it off, add --set fragment=", fragment.shown));
    }
    (!lines.is_empty()).then(|| format!("this is how {} was read:\n  {}", shaders.vertex.shown, lines.join("\n  ")))
}

pub fn warnings(scene: &Scene, shaders: &ShaderPair) -> Vec<String> {
    let mut warnings = Vec::new();
    for shader in shaders.each() {
        let is_unknown = |binding: &&Binding| {
            binding.is_used && binding.role == Role::None && !scene.bind.contains_key(&binding.shown_name())
        };
        let unknown = shader.adaptation.bindings.iter().filter(is_unknown).filter(|_| shader.conventions.infers);
        warnings.extend(unknown.filter_map(|binding| unknown_role(shader, binding)));
        if let Some(room) = shader.room_for_waves().filter(|room| *room < scene.wave_count()) {
            warnings.push(format!("{} has room for {room} waves, so it draws only the first {room}", shader.shown));
        }
    }
    if shaders.vertex.is_shipped() && (scene.up.is_some() || scene.normal_space.is_some()) {
        warnings.push(format!("up and normal_space do nothing to {}, which is a shipped shader", shaders.vertex.shown));
    }
    if scene.shader_number.is_some() && !matches!(shaders.vertex.location, Location::Embedded(..)) {
        warnings.push(format!("shader_number does nothing, since {} holds only one shader", shaders.vertex.shown));
    }
    let own_fragment = shaders.fragment.as_ref().filter(|fragment| !fragment.is_shipped());
    if let Some(fragment) =
        own_fragment.filter(|_| shaders.vertex.kind == Kind::Foreign && scene.normals != Normals::Tutorial)
    {
        warnings.push(format!(
            "{} reads the shader's own outputs, so it does not show {} normals. The views do, and so does --set fragment=",
            fragment.shown, scene.normals
        ));
    }
    warnings
}

fn unknown_role(shader: &Shader, binding: &Binding) -> Option<String> {
    let (stands_in, likely) = match binding.site {
        Site::Attribute if binding.type_name == "vec2" => ("1 at every vertex", Role::ATexCoords),
        Site::Attribute if binding.type_name.starts_with("vec") => ("1 at every vertex", Role::ANormal),
        Site::Attribute => {
            let place = &binding.place;
            let name = &binding.name;
            return Some(format!("{place}: the plane has no attribute like `{name}`, so it is 1 at every vertex"));
        }
        Site::Uniform if binding.type_name.starts_with("mat") && !binding.has_initialiser() => {
            ("the identity", if shader.adaptation.adds_camera { Role::ModelViewProjection } else { Role::Model })
        }
        _ => return None,
    };
    let choices = Vec::from_iter(binding.choices().iter().map(Role::to_string)).join(", ");
    Some(format!(
        "{}: `{}` has no known role, so it is {stands_in}. To give it one, add {} (the choices are {choices})",
        binding.place,
        binding.shown_name(),
        binding.flag_for(likely)
    ))
}
