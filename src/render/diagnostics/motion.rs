//! Finds the uniform that would make a still shader move.

use anyhow::Result;
use glam::{DVec2, DVec3};

use crate::model::scene::{Role, Scene, UniformValue};
use crate::render::Renderer;
use crate::render::measure::{TIMES, lattice, positions_at};
use crate::shader::{Binding, Shader, UniformKind};

/// A uniform that has no value, and the role with which the waves move at a speed that can be seen.
pub fn measured_clock(renderer: &mut Renderer, scene: &Scene) -> Result<Option<(String, Role)>> {
    let vertex = renderer.measure().vertex_shader(scene)?;
    let is_time = |binding: &&Binding| binding.role == Role::ITime && binding.is_inferred();
    let Some(time) = vertex.adaptation.bindings.iter().find(is_time) else {
        let is_free = |name: &String| vertex.has_starting_value(name) && !scene.uniforms.contains_key(name);
        let name = if vertex.reads("iTime") { None } else { likely_time(renderer, scene, &vertex)? };
        return Ok(name.filter(is_free).map(|name| (name, Role::ITime)));
    };
    // It counts in milliseconds if a second changes next to nothing, and hundreds of seconds change a lot.
    let first = positions(renderer, scene, 0.0)?;
    let mut change_by = |time| anyhow::Ok(distance(&first, &positions(renderer, scene, time)?));
    let is_slow = 60.0 * change_by(TIMES[1])? < change_by(1000.0)?.max(change_by(300.0)?);
    Ok(is_slow.then(|| (time.name.clone(), Role::Milliseconds)))
}

/// None if the vertices move with time.
pub fn why_still(renderer: &mut Renderer, scene: &Scene, vertex: &Shader) -> Result<Option<String>> {
    let first = positions(renderer, scene, 0.0)?;
    for time in TIMES {
        if distance(&first, &positions(renderer, scene, time)?) > 0.0 {
            return Ok(None);
        }
    }
    Ok(Some(match likely_time(renderer, scene, vertex)? {
        _ if vertex.reads("iTime") => {
            "it gets the time, but its vertices stay where they are. A speed or a height may be 0".to_owned()
        }
        Some(name) => {
            format!("no uniform is known to be the time. `{name}` acts like one, so try --set bind.{name}=iTime")
        }
        None => {
            "it has no uniform for the time. Declare `uniform float iTime;`, or add --set bind.NAME=iTime".to_owned()
        }
    }))
}

/// A time moves the waves, and leaves them as high and as long as they were.
fn likely_time(renderer: &mut Renderer, scene: &Scene, vertex: &Shader) -> Result<Option<String>> {
    let first = rises(&positions(renderer, scene, 0.0)?);
    let mut candidates = Vec::new();
    let roughness = |rises: &[DVec3]| distance(rises, &vec![DVec3::ZERO; rises.len()]);
    for own in vertex.own_uniforms.iter().filter(|own| own.kind == UniformKind::Float && !own.name.contains('[')) {
        let mut changed = scene.clone();
        changed.uniforms.insert(own.name.clone(), UniformValue::Number(TIMES[2]));
        let Ok(other) = positions(renderer, &changed, 0.0).map(|other| rises(&other)) else { continue };
        // A standing wave's height does change with time, so the name counts too.
        let is_named_time = own.name.to_lowercase().contains("time");
        let change = if is_named_time { 0.0 } else { (roughness(&other) / roughness(&first)).ln().abs() };
        if distance(&first, &other) > 0.05 * roughness(&first) && change < 0.5 {
            candidates.push((change, &own.name));
        }
    }
    Ok(candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name.clone()))
}

/// Pairs of positions that rest close together.
fn positions(renderer: &mut Renderer, scene: &Scene, time: f64) -> Result<Vec<DVec3>> {
    let points = lattice(scene, DVec2::ZERO).into_iter().take(300);
    let step = scene.grid.edge() * DVec2::new(0.1, 0.07);
    let rests = Vec::from_iter(points.flat_map(|point| [point, point + step]));
    positions_at(&mut renderer.measure(), scene, time, &rests)
}

/// The difference in height within each pair.
fn rises(pairs: &[DVec3]) -> Vec<DVec3> {
    pairs.as_chunks().0.iter().map(|[a, b]| (a - b) * DVec3::Y).collect()
}

fn distance(a: &[DVec3], b: &[DVec3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).filter(|distance| distance.is_finite()).sum()
}
