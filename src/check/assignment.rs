//! A lecturer's own homework: the answers of their reference shaders, as numbers and with no source.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::experiments::{Experiment, experiments, rest_points, section_of};
use super::positions::own_normals;
use super::profile::Measured;
use super::shader_under_test::ShaderSubject;
use super::task::{Answer, Quantity, Role, Step, Task, Trial};
use super::wave_probe::measure;
use crate::diagnostics::Diagnostics;
use crate::files::read_long_text;
use crate::glsl::Instrument;
use crate::glsl::{Place, Shader, UniformKind, built_in_files};
use crate::render::Renderer;
use crate::scene::{ModeName, Scene, Source, UniformValue};
use crate::waves::{degrees_between, lift};

/// The format that this release writes.
const VERSION: u32 = 1;
const MAX_MEBIBYTES: u64 = 256;
/// Of a mesh, in each trial.
const MOST_VERTICES: usize = 600;

#[derive(Deserialize, Serialize)]
pub struct Assignment {
    version: u32,
    pub tasks: Vec<Task>,
    /// The images and meshes that the trials name, in hexadecimal.
    files: BTreeMap<String, String>,
    /// Where those lie while the assignment is open.
    #[serde(skip)]
    _unpacked: Option<tempfile::TempDir>,
}

impl Assignment {
    /// From the renderer's folder of shaders, and any scenes in it.
    pub fn make(renderer: &mut Renderer, folder: &Path) -> Result<Assignment> {
        let mut assignment =
            Assignment { version: VERSION, tasks: Vec::new(), files: BTreeMap::new(), _unpacked: None };
        let library = renderer.library().clone();
        let mut modes = ModeName::all(library.own_modes());
        modes.retain(|mode| library.is_users(&mode.file()));
        ensure!(!modes.is_empty(), "{} holds no .vert file to use as a reference shader", folder.display());
        let scenes = trial_scenes(renderer, folder, &modes)?;
        for mode in &modes {
            let own = scenes.iter().filter(|(_, scene)| scene.mode == *mode).cloned().collect();
            let task = assignment.task(renderer, mode, own).with_context(|| library.shown_name(&mode.file()))?;
            assignment.tasks.push(task);
        }
        Ok(assignment)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    pub fn open(path: &Path) -> Result<Assignment> {
        let text = read_long_text(path, MAX_MEBIBYTES)?;
        Assignment::parse(&text).with_context(|| format!("{} is not an assignment that can be used", path.display()))
    }

    pub(super) fn parse(text: &str) -> Result<Assignment> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = serde_json::from_str(text).context("`gems-water assign` writes one")?;
        ensure!(
            version == VERSION,
            "it has version {version}, and this gems-water reads version {VERSION}; a newer one may read it"
        );
        let mut assignment: Assignment = serde_json::from_str(text)?;

        let folder = tempfile::tempdir()?;
        for (name, digits) in &assignment.files {
            ensure!(
                name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.'),
                "{name:?} is not a valid name for a file in an assignment"
            );
            let byte = |pair: &[u8]| u8::from_str_radix(std::str::from_utf8(pair).ok()?, 16).ok();
            let bytes: Option<Vec<u8>> = digits.as_bytes().chunks(2).map(byte).collect();
            std::fs::write(folder.path().join(name), bytes.with_context(|| format!("{name} is damaged"))?)?;
        }
        ensure!(!assignment.tasks.is_empty(), "it has no tasks");
        for task in &mut assignment.tasks {
            ensure!(!task.trials.is_empty() && !task.steps.is_empty(), "{} has no trials", task.mode.file());
            for trial in &mut task.trials {
                trial.scene.check_limits()?;
                let is_whole = !matches!(&trial.wave, Some(Measured::Wave(profile)) if profile.offsets.is_empty());
                let has_waves = trial.role == Role::Scene || !trial.scene.waves.is_empty();
                ensure!(is_whole && has_waves && !trial.answers.is_empty(), "the trial \"{}\" is damaged", trial.name);
                (trial.scene.mode, trial.scene.folder) = (task.mode.clone(), Some(folder.path().to_owned()));
            }
        }
        Ok(Assignment { _unpacked: Some(folder), ..assignment })
    }

    fn task(&mut self, renderer: &mut Renderer, mode: &ModeName, scenes: Vec<(String, Scene)>) -> Result<Task> {
        let first =
            scenes.first().map_or_else(|| Scene { mode: mode.clone(), ..Scene::default() }, |(_, scene)| scene.clone());
        let shader = renderer.measure().current_vertex_shader(&first)?;
        let mut experiments = Vec::new();
        if shader.reads_waves() && first.mesh.is_none() {
            experiments = experiments_for(&shader, mode, &first)?;
        }
        let scenes = if scenes.is_empty() { vec![("the plane".to_owned(), first)] } else { scenes };
        for (name, scene) in scenes {
            // At time 0 and later, which tells a wrong shape from a wrong motion.
            let later = if scene.time == 0.0 { 1.3 } else { scene.time };
            let times = [(name.clone(), 0.0), (format!("{name}, later"), later)];
            for (name, time) in times
                .into_iter()
                .take(if shader.reads("iTime") || shader.reads("iClick") || shader.reads_waves() { 2 } else { 1 })
            {
                let section = scene.mesh.is_none().then(|| scene.section.unwrap_or_else(|| section_of(&scene)));
                experiments.push(Experiment {
                    name,
                    role: Role::Scene,
                    scene: Scene { time, section, ..scene.clone() },
                    marks_normals: true,
                });
            }
        }

        let mut trials = Vec::new();
        for mut experiment in experiments {
            spell_out_uniforms(renderer, &shader, &mut experiment.scene)?;
            let mut trial = record(&mut ShaderSubject { renderer, shader: shader.clone() }, experiment)?;
            self.take_in_files(renderer, &mut trial.scene)?;
            trials.push(trial);
        }
        let mut steps = vec![Step { name: format!("{mode}-position"), quantities: vec![Quantity::Position] }];
        let tilts = |answer: &Answer| {
            answer.normals.is_some_and(|[normal, _]| degrees_between(normal, answer.rest_normal) > 1.0)
        };
        // A reference that leaves its normal to finite differences asks for none.
        if trials.iter().flat_map(|trial| &trial.answers).any(tilts) {
            steps.push(Step { name: format!("{mode}-normal"), quantities: vec![Quantity::Normal] });
        }
        Ok(Task { mode: mode.clone(), steps, trials })
    }

    /// Copies in the images and meshes that the scene names, and has it name the copies.
    fn take_in_files(&mut self, renderer: &Renderer, scene: &mut Scene) -> Result<()> {
        let folder = scene.folder.take();
        for name in scene.file_names() {
            let extension = if name.to_lowercase().ends_with(".obj") { "obj" } else { "png" };
            let bytes = match renderer.library().locate(name, extension, folder.as_deref())? {
                Place::Disk(path) => std::fs::read(path)?,
                Place::Library(name) => built_in_files()[&name].to_vec(),
            };
            let digits: String = bytes
                .iter()
                .flat_map(|byte| [byte >> 4, byte & 15])
                .filter_map(|digit| char::from_digit(digit.into(), 16))
                .collect();
            let known = self.files.iter().find(|(_, known)| **known == digits).map(|(name, _)| name.clone());
            *name = known.unwrap_or_else(|| format!("{}.{extension}", self.files.len()));
            self.files.insert(name.clone(), digits);
        }
        Ok(())
    }
}

/// Each scene in the folder by its name, with the mode that it tests. Only the keys that affect vertices are kept.
fn trial_scenes(renderer: &mut Renderer, folder: &Path, modes: &[ModeName]) -> Result<Vec<(String, Scene)>> {
    let mut scenes = Vec::new();
    for source in Source::all_in(folder).unwrap_or_default() {
        let (scene, path) = (source.load(&[])?, source.path().unwrap_or(folder));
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
        // A value that no shader of the lecturer's takes is probably a typing error.
        let controls = renderer.measure().controls(&Scene { mode: mode.clone(), shader: None, ..scene.clone() })?;
        for name in scene.uniforms.keys().filter(|name| controls.iter().all(|known| known.uniform.name != **name)) {
            crate::files::tell(format_args!("warning: {source}: its shaders have no uniform `{name}`"));
        }
        // Only what moves a vertex, or shows the trial.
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
            mesh: scene.mesh,
            section: scene.section,
            ..Scene::default()
        };
        scene.drop_parts_that_need_a_plane();
        scenes.push((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), scene));
    }
    Ok(scenes)
}

/// Those of the exercises' experiments that apply to the reference. They get the first scene's uniforms.
fn experiments_for(shader: &Shader, mode: &ModeName, first: &Scene) -> Result<Vec<Experiment>> {
    let mut experiments = experiments(mode, if shader.reads("k") { 2.5 } else { 1.0 })?;
    experiments.retain(|experiment| match experiment.role {
        Role::Ring => shader.reads("center"),
        Role::Fade => shader.has_fade,
        Role::Phase => shader.reads("phase"),
        Role::Speed => shader.reads("S"),
        _ => true,
    });
    for experiment in &mut experiments {
        (experiment.scene.uniforms, experiment.scene.folder) = (first.uniforms.clone(), first.folder.clone());
    }
    Ok(experiments)
}

/// Writes the reference's initialisers into the scene, so that a student's own do not matter.
fn spell_out_uniforms(renderer: &mut Renderer, shader: &Shader, scene: &mut Scene) -> Result<()> {
    let controls = renderer.measure().controls(scene)?;
    scene.uniforms.retain(|name, _| shader.own_uniforms.iter().any(|own| own.name == *name));
    for control in controls.into_iter().filter(|control| shader.own_uniforms.contains(&control.uniform)) {
        let value = match (control.uniform.kind, control.initial) {
            (UniformKind::Texture, _) | (_, None) => continue,
            (UniformKind::Bool, Some(numbers)) => UniformValue::Bool(numbers[0] != 0.0),
            (UniformKind::Float | UniformKind::Int, Some(numbers)) => UniformValue::Number(numbers[0]),
            (_, Some(numbers)) => UniformValue::Vector(numbers),
        };
        scene.uniforms.entry(control.uniform.name).or_insert(value);
    }
    let errors = Diagnostics::of(renderer, scene).errors;
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(())
}

/// Runs the reference, and keeps what it gives.
fn record(reference: &mut ShaderSubject, Experiment { name, role, scene, marks_normals }: Experiment) -> Result<Trial> {
    let unanswered = |vertex, rest, rest_normal| Answer { vertex, rest, rest_normal, position: rest, normals: None };
    let (mut answers, mut on_section) = (Vec::new(), 0);
    if let Some(mesh) = reference.renderer.measure().mesh(&scene)? {
        let (vertices, model) = (&mesh.geometry.vertices, scene.grid.placement().matrix(Default::default()));
        // With an odd stride, the samples do not all fall in the same few columns of a grid.
        for (index, vertex) in (0..).zip(vertices).step_by(vertices.len().div_ceil(MOST_VERTICES) | 1) {
            let [rest, normal] = [vertex.own.position, vertex.own.normal].map(|vector| vector.as_dvec3());
            answers.push(unanswered(index, model.transform_point3(rest), model.transform_vector3(normal)));
        }
    } else {
        let points;
        (points, on_section) = rest_points(&scene);
        answers.extend((0..).zip(points).map(|(index, rest)| unanswered(index, lift(rest, 0.0), DVec3::Y)));
    }
    let mut trial = Trial { name, role, scene, answers, on_section, gains: [0.0; 2], wave: None };

    let found = reference.run(&trial)?;
    let is_sound = found.iter().all(|found| found.position.is_finite() && found.normal.try_normalize().is_some());
    ensure!(is_sound, "in \"{}\" it gives NaN, infinity or a normal of no length", trial.name);
    let exact =
        if trial.scene.mesh.is_none() { own_normals(reference, &trial.scene, &trial.points())? } else { Vec::new() };
    let rounded = |vector: DVec3| (vector * 1e6).round() / 1e6;
    for (index, (answer, found)) in trial.answers.iter_mut().zip(&found).enumerate() {
        let normal = found.normal.normalize();
        let normals = [normal, exact.get(index).copied().unwrap_or(normal)].map(rounded);
        let rest = if trial.scene.mesh.is_some() { rounded(answer.rest) } else { lift(answer.rest.xz(), 0.0) };
        *answer =
            Answer { rest, position: rounded(found.position), normals: marks_normals.then_some(normals), ..*answer };
    }

    // Add an error to sin and cos, and see how far the answers move. A real driver's errors may add up worse.
    const SPOILED_BY: f64 = 1e-3;
    let spoiled = ShaderSubject {
        shader: reference.shader.instrumented(Instrument::InexactSine(SPOILED_BY)),
        renderer: reference.renderer,
    }
    .run(&trial)?;
    for (found, spoiled) in found.iter().zip(spoiled) {
        let errors = [found.position.distance(spoiled.position), degrees_between(found.normal, spoiled.normal)];
        trial.gains = [0, 1].map(|quantity| trial.gains[quantity].max(2.0 * errors[quantity] / SPOILED_BY));
    }
    if matches!(role, Role::OneWave | Role::Speed | Role::Phase) {
        let mut wave = measure(reference, &trial.scene)?;
        if let Measured::Wave(profile) = &mut wave {
            for offset in &mut profile.offsets {
                *offset = rounded(*offset);
            }
        }
        trial.wave = Some(wave);
    }
    Ok(trial)
}
