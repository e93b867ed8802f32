//! Records the colours of a lecturer's fragment shaders.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3, dvec3};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::other_drivers::{HASH_ADVICE, SINE_ERROR};
use super::settings::{Settings, is_settings_file};
use super::starter::without_solutions;
use super::trials::{Audience, experiments_of, store_initial_uniforms};
use crate::check::marking::colors::{Colors, color_error, load_vertex_shader, read_fragment_shader, rounded};
use crate::check::marking::experiments::Experiment;
use crate::check::marking::task::{Quantity, Step, Task, Trial};
use crate::check::runner::Runner;
use crate::model::scene::{ModeName, Scene, Source};
use crate::model::waves::{Mode, lift};
use crate::render::{Renderer, Sample};
use crate::shader::{FRAGMENT_FILE, Instrument, Library, Location, Shader, is_shipped_text, statement_hashes};
use crate::support::files::tell;

/// The tolerance for each of red, green and blue, on a scale from 0 to 1.
const TOLERANCE: f64 = 0.01;

/// The fragment shaders that are homework. `init` always writes diffuse.frag, so that one must mark a solution.
pub fn fragment_files(library: &Library) -> Result<Vec<String>> {
    let mut files = library.own_fragments().to_vec();
    if library.is_users(FRAGMENT_FILE) {
        let file = library.open(&Location::Library(FRAGMENT_FILE.to_owned()))?;
        if without_solutions(&file.text)?.is_some() {
            files.push(FRAGMENT_FILE.to_owned());
        } else if !is_shipped_text(&file.text) {
            let shown = file.shown;
            tell(format_args!(
                "note: {shown} is not marked. To mark it, rename it or add // BEGIN SOLUTION and // END SOLUTION"
            ));
        }
    }
    Ok(files)
}

pub fn task(
    renderer: &mut Renderer,
    library: &Library,
    folder: &Path,
    file: &str,
    settings: &Settings,
) -> Result<Task> {
    let name = file.trim_end_matches(".frag");
    let own = ModeName::from(name.to_owned());
    let mode = if library.is_users(&own.file()) { own } else { Mode::Gerstner.into() };
    let step = format!("{name}-color");

    renderer.loader.reload(Library::of_answer(folder, file));
    let shader = read_fragment_shader(renderer, file)?;
    for mirror in ["reflectionMap", "refractionMap"] {
        ensure!(
            !shader.uses(mirror),
            "it reads `{mirror}`, which depends on the whole picture, so it cannot be marked"
        );
    }
    renderer.loader.reload(library.clone());
    let scenes = scenes_for(folder, file, &mode)?;
    let vertex = renderer.measure().current_vertex_shader(&scenes[0].1)?;
    let mut trials = Vec::new();
    for audience in [Audience::Students, Audience::Marker] {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(audience as u64);
        let (usual, varied) = experiments_of(renderer, &shader, &scenes, audience)?;
        let further = further_experiments(&usual[usual.len() - 1], &vertex);
        let first_varied = usual.len() + further.len();
        for (index, experiment) in usual.into_iter().chain(further).chain(varied).enumerate() {
            let mut scene = Scene { section: None, ..experiment.scene };
            let mut of_vertex = Scene { uniforms: scenes[0].1.uniforms.clone(), ..scene.clone() };
            store_initial_uniforms(renderer, &vertex, &mut of_vertex)?;
            if shader.reads_other_outputs() {
                scene.uniforms = of_vertex.uniforms.clone().into_iter().chain(scene.uniforms).collect();
            }
            // A low camera, on a random side, tests effects that appear only at grazing angles.
            if index >= first_varied && index % 2 == 1 {
                let way = DVec2::from_angle(random.random_range(0.0..6.3));
                scene.camera.eye = rounded(scene.camera.target + lift(way, 0.2) * 0.5 * scene.grid.length);
            }
            let runner = &mut Runner { renderer, shader: vertex.clone() };
            let samples = samples(runner, &of_vertex, &mut random)?;
            let tolerance = settings.of(&step).color.unwrap_or(TOLERANCE);
            trials.push(Trial {
                hint: Some(format!("it differs from the reference's in the trial \"{}\"", experiment.name)),
                name: experiment.name,
                is_private: audience == Audience::Marker,
                scene: Scene { fragment: None, ..scene },
                colors: Some(Colors { samples, answers: Vec::new(), alphas: Vec::new(), tolerance }),
                ..Trial::default()
            });
        }
    }

    // The colours are recorded just as they will be marked.
    let running =
        load_vertex_shader(renderer, Some(folder).filter(|_| mode.file() == format!("{name}.vert")), &mode, &shader);
    for trial in &mut trials {
        record(renderer, &shader, &running, trial)?;
    }
    let starter = without_solutions(&shader.file_text)?.map_or(Vec::new(), |text| statement_hashes(&text));
    let mut step = Step::new(step, vec![Quantity::Color]);
    step.weight = settings.of(&step.name).weight.unwrap_or(step.weight);
    Ok(Task { starter, fragment: Some(file.to_owned()), ..Task::new(mode, vec![step], trials) })
}

/// Experiments with a more distant camera and with larger waves, because fog and foam may not show in the usual scene.
fn further_experiments(usual: &Experiment, vertex: &Shader) -> Vec<Experiment> {
    let mut experiments = Vec::new();
    let mut add =
        |what: String, scene| experiments.push(Experiment { name: format!("{}, {what}", usual.name), scene, ..*usual });
    for factor in [3.0, 10.0, 30.0] {
        let mut scene = usual.scene.clone();
        scene.camera.eye = scene.camera.target.lerp(scene.camera.eye, factor);
        add(format!("from {factor} times as far"), scene);
    }
    for factor in [2.0, 4.0].into_iter().filter(|_| vertex.reads_waves()) {
        let mut scene = usual.scene.clone();
        // The wavelength grows with the amplitude, so the waves keep their shape and do not fold over.
        for wave in &mut scene.waves {
            wave.amplitude *= factor;
            wave.wavelength *= factor;
        }
        add(format!("with waves {factor} times as large"), scene);
    }
    experiments.retain(|experiment| experiment.scene.check_limits().is_ok());
    experiments
}

/// The folder's scenes that name the file or are named like it, or else the default plane.
fn scenes_for(folder: &Path, file: &str, mode: &ModeName) -> Result<Vec<(String, Scene)>> {
    let mut scenes = Vec::new();
    for source in Source::all_in(folder).unwrap_or_default() {
        let Some(path) = source.path().filter(|path| !is_settings_file(path)) else { continue };
        let scene = source.load(&[])?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if fragment_of(&scene, &name) == file {
            scenes.push((name, scene));
        }
    }
    if scenes.is_empty() {
        scenes.push(("the plane".to_owned(), Scene { folder: Some(folder.to_owned()), ..Scene::default() }));
    }
    for (_, scene) in &mut scenes {
        let Scene { time, camera, bind, filter, ripples, sky, .. } = scene.clone();
        let plane = Scene { mesh: None, tiles: None, planes: Vec::new(), ..scene.timeless_surface() };
        let mode = mode.clone();
        let fragment = Some(file.to_owned());
        *scene = Scene { mode, fragment, time, camera, bind, filter, ripples, sky, ..plane };
    }
    Ok(scenes)
}

/// The name of the fragment shader that the scene NAME.toml tests. The folder may not have that file.
pub fn fragment_of(scene: &Scene, name: &str) -> String {
    format!("{}.frag", scene.fragment.as_deref().unwrap_or(name).trim_end_matches(".frag"))
}

/// Points all over the reference's surface. Their normals are a little short, as interpolated ones are.
fn samples(vertex: &mut Runner, scene: &Scene, random: &mut Xoshiro256PlusPlus) -> Result<Vec<Sample>> {
    const SAMPLES: usize = 200;
    let grid = scene.grid;
    let mut rests = Vec::new();
    for _ in 0..SAMPLES {
        rests.push(grid.placement().world_point(grid.rest_point(random.random_range(0..grid.vertex_count()))));
    }
    let mut samples = Vec::new();
    for (rest, found) in rests.iter().zip(vertex.vertices(scene, &rests)?) {
        let normal = found.normal.normalize_or(DVec3::Y);
        let pixel = grid.length * random.random_range(0.0005..0.005);
        let along = |way: DVec3| rounded(way.reject_from(normal) * pixel);
        samples.push(Sample {
            position: rounded(found.position),
            normal: rounded(normal * random.random_range(0.9..1.0)),
            derivatives: [along(DVec3::X), along(dvec3(0.0, 0.0, -1.0))],
            rest: (*rest * 1e4).round() / 1e4,
        });
    }
    Ok(samples)
}

/// Stores the reference's colours, without the samples at which another driver could give another colour.
fn record(renderer: &mut Renderer, shader: &Rc<Shader>, mode: &ModeName, trial: &mut Trial) -> Result<()> {
    /// The largest fraction of the samples that may lie on a sharp edge in the colour.
    const MOST_UNSTABLE: f64 = 0.25;
    let Trial { name, scene, colors: Some(stored), .. } = trial else { return Ok(()) };
    let scene = Scene { mode: mode.clone(), ..scene.clone() };
    let mut run = |shader: &Rc<Shader>| renderer.sample_colors(&scene, shader, &stored.samples);
    let colors = run(shader)?;
    ensure!(
        !colors.iter().any(|color| color.is_nan()),
        "it gives NaN in the trial \"{name}\". Look for 0 / 0, or pow or sqrt of a negative number"
    );
    let with_other_sine = run(&shader.instrumented(Instrument::InexactSine(SINE_ERROR)))?;
    let with_other_rounding = run(&shader.instrumented(Instrument::OtherRounding))?;

    let mut samples = Vec::new();
    let mut answer = Vec::new();
    for (index, color) in colors.iter().enumerate() {
        let others = [with_other_sine[index], with_other_rounding[index]];
        if others.iter().all(|other| color_error(color.truncate(), other.truncate()) <= stored.tolerance / 2.0) {
            samples.push(stored.samples[index]);
            answer.push(rounded(color.truncate().clamp(DVec3::ZERO, DVec3::ONE)));
            stored.alphas.push(if shader.writes_alpha() { (color.w.clamp(0.0, 1.0) * 1e4).round() / 1e4 } else { 1.0 });
        }
    }
    ensure!(
        samples.len() as f64 >= (1.0 - MOST_UNSTABLE) * colors.len() as f64,
        "its colour depends on the driver, so a right answer could fail. {HASH_ADVICE}"
    );
    stored.samples = samples;
    stored.answers = vec![answer];
    Ok(())
}
