//! The scenes that a reference is recorded in: the lecturer's own, the wave experiments, and other values of each uniform.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::dvec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::settings::is_settings_file;
use crate::check::marking::experiments::{Experiment, experiments, section_of};
use crate::check::marking::task::Purpose;
use crate::model::scene::{ModeName, Scene, Source, UniformValue};
use crate::render::Renderer;
use crate::render::diagnostics::Diagnostics;
use crate::shader::{OwnUniform, Shader, UniformKind};
use crate::support::files::tell;

/// Who a trial is for. Marking has its own trials, so a student cannot pass by copying the public answers.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Students,
    Marker,
}

/// The experiments with the reference's usual values, and those with other values.
pub fn experiments_of(
    renderer: &mut Renderer,
    shader: &Shader,
    scenes: &[(String, Scene)],
    audience: Audience,
) -> Result<(Vec<Experiment>, Vec<Experiment>)> {
    let first = &scenes[0].1;
    let mut usual = Vec::new();
    if shader.reads_waves() && first.mesh.is_none() {
        usual = experiments_for(shader, &first.mode, first)?;
    }
    let moves = shader.reads("iTime") || shader.reads("iClick") || shader.reads_waves();
    for (name, scene) in scenes {
        // Each scene is tried at time 0 and later, to tell a wrong shape from a wrong motion.
        usual.push(in_scene(name.clone(), Scene { time: 0.0, ..scene.clone() }));
        let later = Scene { time: if scene.time == 0.0 { 1.3 } else { scene.time }, ..scene.clone() };
        usual.extend(moves.then(|| in_scene(format!("{name}, later"), later)));
    }
    for experiment in &mut usual {
        store_initial_uniforms(renderer, shader, &mut experiment.scene)?;
        if audience == Audience::Marker {
            experiment.scene.time *= 1.17;
            for wave in &mut experiment.scene.waves {
                wave.amplitude *= 0.87;
                wave.wavelength *= 1.09;
            }
        }
    }
    let base = usual.iter().filter(|experiment| experiment.purpose == Purpose::Scene).nth(usize::from(moves));
    let mut varied = base.map_or(Vec::new(), |base| variations(shader, &base.scene, audience));
    for experiment in usual.iter_mut().chain(&mut varied).filter(|_| audience == Audience::Marker) {
        experiment.name.insert_str(0, "private, ");
    }
    Ok((usual, varied))
}

fn in_scene(name: String, scene: Scene) -> Experiment {
    let section = scene.mesh.is_none().then(|| scene.section.unwrap_or_else(|| section_of(&scene)));
    Experiment { name, purpose: Purpose::Scene, scene: Scene { section, ..scene }, marks_normals: true }
}

/// Experiments with other values: first for one uniform at a time, so that a finding can name it, and then for all.
fn variations(shader: &Shader, base: &Scene, audience: Audience) -> Vec<Experiment> {
    /// Only this many uniforms get an experiment of their own. The others change only in the mixtures.
    const MOST_SINGLE: usize = 12;
    const MIXTURES: usize = 6;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(audience as u64);
    let is_variable = |own: &&OwnUniform| own.kind != UniformKind::Texture && base.uniforms.contains_key(&own.name);
    let uniforms = Vec::from_iter(shader.own_uniforms.iter().filter(is_variable));

    let mut varied = Vec::new();
    for own in uniforms.iter().take(MOST_SINGLE) {
        let mut scene = base.clone();
        // The new value is near the end of the range that is further from the usual value.
        let usual = base.uniforms[&own.name].numbers()[0];
        let [low, high] = range_of(own, usual);
        let share =
            if usual - low < high - usual { random.random_range(0.7..1.0) } else { random.random_range(0.0..0.3) };
        scene.uniforms.insert(own.name.clone(), value_at(own, &base.uniforms[&own.name], |_| share));
        varied.push(in_scene(format!("another value of {}", own.name), scene));
    }
    for mixture in 0..MIXTURES {
        let mut scene = Scene { time: random.random_range(2.0..20.0), ..base.clone() };
        for (index, own) in uniforms.iter().enumerate() {
            // Over all the mixtures, each number visits every part of its range.
            let share = |part: usize| {
                (((mixture + 5 * index + 2 * part) % MIXTURES) as f64 + random.random_range(0.0..1.0)) / MIXTURES as f64
            };
            scene.uniforms.insert(own.name.clone(), value_at(own, &base.uniforms[&own.name], share));
        }
        if shader.reads("k") {
            scene.k = random.random_range(1.0..6.0);
        }
        if shader.reads("iClick") {
            let at = scene
                .grid
                .placement()
                .world_point(scene.grid.rest_point(random.random_range(0..scene.grid.vertex_count())));
            scene.click = Some(dvec3(at.x, at.y, scene.time - random.random_range(0.5..4.0)));
        }
        varied.push(in_scene(format!("mixture {}", mixture + 1), scene));
    }
    varied
}

/// The uniform's range: the one in its comment, or else a range around its usual value.
fn range_of(own: &OwnUniform, usual: f64) -> [f64; 2] {
    match own.range {
        _ if own.kind == UniformKind::Bool => [0.0, 1.0],
        Some(range) => range,
        None if own.kind.holds_whole_numbers() => [(usual - 2.0).max(usual.min(1.0)), usual + 2.0],
        None if usual == 0.0 => [0.0, 1.0],
        None => [usual - usual.abs() / 2.0, usual + usual.abs() / 2.0],
    }
}

/// A value in the uniform's range. `share` gives each component's place in that range, from 0 to 1.
fn value_at(own: &OwnUniform, usual: &UniformValue, mut share: impl FnMut(usize) -> f64) -> UniformValue {
    let mut numbers = usual.numbers();
    for (part, number) in numbers.iter_mut().enumerate() {
        let [low, high] = range_of(own, *number);
        *number = if own.kind.holds_whole_numbers() || own.kind == UniformKind::Bool {
            (low + (high - low) * share(part)).round()
        } else {
            // Avoid the ends of the range, where a formula may divide by 0. Four digits are easy to work with by hand.
            format!("{:.3e}", low + (high - low) * (0.05 + 0.9 * share(part))).parse().unwrap_or(*number)
        };
    }
    match usual {
        UniformValue::Vector(_) => UniformValue::Vector(numbers),
        UniformValue::Bool(_) => UniformValue::Bool(numbers[0] != 0.0),
        _ => UniformValue::Number(numbers[0]),
    }
}

/// Each scene in the folder by its name, with the mode that it tests. Only the keys that affect vertices are kept.
/// `is_for_colors` picks those that test only a fragment shader, and they are left out.
pub fn scenes_in(
    renderer: &mut Renderer,
    folder: &Path,
    modes: &[ModeName],
    is_for_colors: impl Fn(&Scene, &str) -> bool,
) -> Result<Vec<(String, Scene)>> {
    let mut scenes = Vec::new();
    for source in Source::all_in(folder)
        .unwrap_or_default()
        .into_iter()
        .filter(|source| !source.path().is_some_and(is_settings_file))
    {
        let scene = source.load(&[])?;
        let path = source.path().unwrap_or(folder);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if is_for_colors(&scene, &name) {
            continue;
        }
        let named = scene.shader.as_ref().map(|name| ModeName::from(name.trim_end_matches(".vert").to_owned()));
        let mode = match (named, modes) {
            (None, [only]) => only.clone(),
            (named, _) => named.unwrap_or(scene.mode.clone()),
        };
        ensure!(
            modes.contains(&mode),
            "{source}: its shader, {}, is not in {}; name one with `shader`",
            mode.file(),
            folder.display()
        );
        // A value for a uniform that the lecturer's shaders do not have is probably a typing error.
        let controls = renderer.measure().controls(&Scene { mode: mode.clone(), shader: None, ..scene.clone() })?;
        for name in scene.uniforms.keys().filter(|name| controls.iter().all(|known| known.uniform.name != **name)) {
            tell(format_args!("warning: {source}: its shaders have no uniform `{name}`"));
        }
        // Keep only the keys that move a vertex, or that are needed to show the trial.
        let mut scene = Scene {
            mode,
            folder: scene.folder,
            k: scene.k,
            time: scene.time,
            space: scene.space,
            click: scene.click,
            grid: scene.grid,
            camera: scene.camera,
            waves: scene.waves,
            wind: scene.wind,
            filter: scene.filter,
            seabed: scene.seabed,
            uniforms: scene.uniforms,
            bind: scene.bind,
            mesh: scene.mesh,
            section: scene.section,
            ..Scene::default()
        };
        scene.drop_parts_that_need_a_plane();
        scenes.push((name, scene));
    }
    Ok(scenes)
}

/// The exercises' experiments that apply to this reference. They get the first scene's uniforms.
fn experiments_for(shader: &Shader, mode: &ModeName, first: &Scene) -> Result<Vec<Experiment>> {
    let mut experiments = experiments(mode, if shader.reads("k") { 2.5 } else { 1.0 })?;
    experiments.retain(|experiment| match experiment.purpose {
        Purpose::Ring => shader.reads("center"),
        Purpose::Fade => shader.has_fade,
        Purpose::Phase => shader.reads("phase"),
        Purpose::Speed => shader.reads("S"),
        _ => true,
    });
    for experiment in &mut experiments {
        experiment.scene.uniforms = first.uniforms.clone();
        experiment.scene.folder = first.folder.clone();
    }
    Ok(experiments)
}

/// Writes the reference's initialisers into the scene, so that a student's own initialisers do not matter.
pub fn store_initial_uniforms(renderer: &mut Renderer, shader: &Shader, scene: &mut Scene) -> Result<()> {
    let controls = renderer.measure().controls(scene)?;
    scene.uniforms.retain(|name, _| shader.own_uniforms.iter().any(|own| own.name == *name));
    for control in controls.into_iter().filter(|control| shader.own_uniforms.contains(&control.uniform)) {
        let value = match (control.uniform.kind, control.initial) {
            (UniformKind::Texture, _) | (_, None) => continue,
            (UniformKind::Bool, Some(numbers)) => UniformValue::Bool(numbers[0] != 0.0),
            (UniformKind::Float | UniformKind::Int | UniformKind::Uint, Some(numbers)) => {
                UniformValue::Number(numbers[0])
            }
            (_, Some(numbers)) => UniformValue::Vector(numbers),
        };
        scene.uniforms.entry(control.uniform.name).or_insert(value);
    }
    let errors = Diagnostics::of(renderer, scene).errors;
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(())
}
