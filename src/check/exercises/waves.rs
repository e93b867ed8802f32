//! Exercises 1 to 5, with their answers from the f64 model.

use anyhow::Result;
use glam::DVec3;

use crate::check::diagnosis::wave_probe::measure;
use crate::check::marking::experiments::{Experiment, experiments, rest_points};
use crate::check::marking::task::Quantity::{Normal, Position};
use crate::check::marking::task::{Answer, Exercise, ExerciseSet, Purpose, Quantity, Step, Task, Trial};
use crate::check::runner::Model;
use crate::model::waves::{Mode, Normals, Surface, lift};

/// flat.vert is checked too, but students get all of it, so it earns no mark.
pub fn flat_task() -> Result<Task> {
    static FLAT: Exercise = Exercise { set: ExerciseSet::Waves, file: "flat.vert", starter: "", recording: None };
    let mut flat = task(Mode::Flat, 1.0, &[("flat", &[Position, Normal])])?;
    flat.trials.truncate(2);
    flat.steps[0].weight = 0.0;
    flat.exercise = Some(&FLAT);
    Ok(flat)
}

pub fn tasks_of(file: &str) -> Result<Vec<Task>> {
    if file == Mode::Gerstner.row().file {
        return Ok(vec![task(
            Mode::Gerstner,
            1.0,
            &[("gerstner-position", &[Position]), ("gerstner-normal", &[Normal])],
        )?]);
    }
    Ok(vec![
        task(Mode::Sine, 1.0, &[("sine-height", &[Position]), ("sine-normal", &[Normal])])?,
        task(Mode::Sine, 2.5, &[("exponent", &[Position, Normal])])?,
    ])
}

fn task(mode: Mode, k: f64, steps: &[(&str, &[Quantity])]) -> Result<Task> {
    let steps = steps.iter().map(|(name, quantities)| Step::new(name.to_string(), quantities.to_vec()));
    let trials = experiments(&mode.into(), k)?.into_iter().map(trial).collect::<Result<_>>()?;
    Ok(Task::new(mode.into(), steps.collect(), trials))
}

fn trial(Experiment { name, purpose, scene, marks_normals }: Experiment) -> Result<Trial> {
    let surface = scene.drawn_surface(scene.grid.placement());
    let (points, on_section) = rest_points(&scene);
    let mut answers = Vec::new();
    for (vertex, rest) in (0..).zip(points) {
        // GLSL leaves pow(0, 0) undefined, and the tutorial's own text reaches it in a trough.
        if surface.mode == Mode::Sine && surface.waves_at(rest).any(|wave| wave.theta.sin() < -0.998) {
            continue;
        }
        let normals =
            marks_normals.then(|| [Normals::Tutorial, Normals::Exact].map(|method| surface.normal(rest, method)));
        answers.push(Answer {
            vertex,
            rest: lift(rest, 0.0),
            rest_normal: DVec3::Y,
            position: surface.position(rest),
            normals,
        });
    }
    let is_measured = matches!(purpose, Purpose::OneWave | Purpose::Speed | Purpose::Phase);
    let wave = is_measured.then(|| measure(&mut Model, &scene)).transpose()?;
    Ok(Trial { name, purpose, gains: gains(&surface), scene, answers, on_section, wave, ..Trial::default() })
}

/// From the derivatives of equations 8, 9 and 12 by `sin` and by `cos`.
fn gains(surface: &Surface) -> [f64; 2] {
    let sum = |factor: &dyn Fn(f64) -> f64| {
        surface.waves.iter().map(|wave| wave.amplitude * wave.fade * factor(wave.w())).sum::<f64>()
    };
    let (amplitudes, slopes, k) = (sum(&|_| 1.0), sum(&|w| w), surface.k);
    match surface.mode {
        Mode::Flat => [0.0, 0.0],
        Mode::Sine => [k * amplitudes, (k * (k + 1.0) / 2.0 * slopes).to_degrees()],
        // The shorter a normal is before normalising, the more an error turns it.
        Mode::Gerstner => {
            [2_f64.sqrt() * amplitudes, (2_f64.sqrt() * slopes / (1.0 - surface.steepness_sum())).to_degrees()]
        }
    }
}
