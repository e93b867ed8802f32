//! Warnings for a fragment shader that reads a part of the scene that is off, or leaves one out that is on.

use crate::model::scene::Scene;
use crate::render::pass::{ShaderPair, is_map_uniform};
use crate::shader::Location;

pub fn warnings(scene: &Scene, shaders: &ShaderPair, is_lesson: bool) -> Vec<String> {
    let Some(fragment) = &shaders.fragment else { return Vec::new() };
    let mut read = shaders.surface_inputs();
    read.extend(fragment.reads("skyMap").then(|| "skyMap".to_owned()));
    for own in fragment.own_uniforms.iter().filter(|own| is_map_uniform(own, scene) && fragment.uses(&own.name)) {
        read.push(own.name.clone());
    }
    let reads = |input: &str| read.iter().any(|name| name == input);

    let shown = &fragment.shown;
    let mut warnings = Vec::new();
    // The built-in lessons run one shader, and turn its parts on one at a time.
    let is_built_in_lesson = is_lesson && fragment.location == Location::Library(shown.clone());
    for (input, table, is_on) in [
        ("vDepth", "seabed", scene.seabed.is_some()),
        ("skyMap", "sky", scene.sky.is_some()),
        ("rippleMap", "ripples", scene.ripples.is_some()),
        ("rippleTile", "ripples", scene.ripples.is_some() || reads("rippleMap")),
        ("reflectionMap", "reflection", scene.reflection.is_some()),
        ("refractionMap", "refraction", scene.refraction.is_some()),
    ] {
        if reads(input) && !is_on && !is_built_in_lesson {
            warnings.push(format!(
                "{shown} reads `{input}`, which needs the table [{table}]. Add it to the scene, or add --set \"{table}={{}}\""
            ));
        }
    }

    let mut unread = Vec::new();
    for (input, table, is_on) in [
        ("rippleMap", "ripples", scene.ripples.is_some()),
        ("vCompression", "foam", scene.foam.is_some()),
        ("reflectionMap", "reflection", scene.reflection.is_some()),
        ("refractionMap", "refraction", scene.refraction.is_some()),
    ] {
        if is_on && !reads(input) {
            unread.push(format!("`{input}` for [{table}]"));
        }
    }
    if let Some(name) = scene.fragment.as_ref().filter(|_| !unread.is_empty()) {
        let unread = unread.join(", ");
        warnings
            .push(format!("{name} shades the water, so some parts do not show on it. It would have to read {unread}"));
    }
    warnings
}
