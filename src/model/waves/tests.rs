use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles, dvec2};
use rand::RngExt;

use super::*;
use crate::testing::{BASE_WAVE, Random, built_in, changed, point_within, random, scene};
use strum::VariantArray;

/// One to eight `[[wave]]` tables, also far steeper than a mesh could show: the model has no such limit.
fn wild_waves(random: &mut Random, steepness: f64) -> String {
    String::from_iter((0..random.random_range(1..=8)).map(|_| {
        let mut any_scale = |low: f64, high: f64| random.random_range(low.ln()..high.ln()).exp();
        let wavelength = any_scale(0.5, 200.0);
        let amplitude = any_scale(0.02, 20.0);
        let shape = if random.random_bool(0.25) {
            format!("center = {:?}", [0; 2].map(|_| random.random_range(-30.0..30.0)))
        } else {
            format!("direction = {:?}", [0; 2].map(|_| random.random_range(-3.0..3.0)))
        };
        let steepness = steepness * random.random_range(0.5..1.5_f64).min(1.0);
        let phase = random.random_range(-7.0..7.0);
        format!(
            "[[wave]]\n{shape}\nwavelength = {wavelength}\namplitude = {amplitude}\nsteepness = {steepness}\n\
             phase = {phase}\n"
        )
    }))
}

fn random_surface(seed: u64, steepness: f64) -> Surface {
    let mut random = random(seed);
    scene(&wild_waves(&mut random, steepness)).surface_at(random.random_range(-1e3..1e3))
}

fn points(seed: u64, count: usize, reach: f64) -> Vec<DVec2> {
    let mut random = random(seed);
    (0..count).map(|_| point_within(&mut random, reach)).collect()
}

#[test]
fn the_exact_normal_is_the_positions_derivative() {
    const STEP: f64 = 1e-6;
    for (seed, mode) in (0..60).zip(Mode::VARIANTS.iter().cycle()) {
        let frame = Placement { offset: dvec2(3.0, -4.0), rotation: 25.0 * (seed % 2) as f64 };
        let surface = Surface { mode: *mode, frame, ..random_surface(seed, 0.95) };
        for rest in points(seed, 200, 40.0) {
            let [dx, dz] =
                DVec2::AXES.map(|axis| surface.position(rest + axis * STEP) - surface.position(rest - axis * STEP));
            let error = degrees_between(dz.cross(dx), surface.normal(rest, Normals::Exact));
            assert!(error < 0.1, "seed {seed} at {rest}: {error} degrees");
        }
    }
}

#[test]
fn equation_12_is_exact_for_parallel_waves_and_without_steepness() {
    let tutorial = built_in("tutorial");
    let on_each_wave = |change: &str| {
        let texts = [0, 1, 2, 3].map(|wave| format!("wave.{wave}.{change}"));
        changed(&tutorial, &texts.each_ref().map(String::as_str)).surface()
    };
    let worst = |surface: Surface| {
        let error =
            |rest| degrees_between(surface.normal(rest, Normals::Tutorial), surface.normal(rest, Normals::Exact));
        points(1, 2000, 30.0).into_iter().map(error).fold(0.0, f64::max)
    };
    assert!(worst(on_each_wave("direction=[2, 1]")) < 1e-9);
    assert!(worst(on_each_wave("steepness=0")) < 1e-9);
    assert!(worst(tutorial.surface()) > 10.0);
}

#[test]
fn the_probe_finds_the_particle_that_was_carried_there() {
    let cusp = changed(&scene(BASE_WAVE), &["wave.0.amplitude=1", "wave.0.steepness=1"]).surface();
    let near_the_cusp = (-500..=500).map(|n| dvec2(TAU / 4.0 + f64::from(n) * 1e-3, 0.0)).collect();
    let random_cases = (0..60).map(|seed| (random_surface(seed, 1.0), points(seed, 200, 40.0)));
    let shore = (built_in("cove").surface(), points(1, 3000, 70.0));
    for (case, (surface, rests)) in random_cases.chain([(cusp, near_the_cusp), shore]).enumerate() {
        let positions: Vec<_> = rests.iter().map(|rest| surface.position(*rest)).collect();
        let batch = surface.heights(&Vec::from_iter(positions.iter().map(|position| position.xz().to_array())));
        for (position, batch_height) in positions.iter().zip(batch) {
            let hit = surface.above(position.xz());
            assert!((hit.height - position.y).abs() < 1e-3 && hit.residual < 1e-6, "case {case}: {position}, {hit:?}");
            assert!((batch_height - position.y).abs() < 1e-3, "case {case}: {position}, batch {batch_height}");
        }
    }
}

#[test]
fn the_batch_agrees_with_the_model_far_out_and_over_many_blocks() {
    for (time, middle, reach) in [(1.5, 0.0, 30.0), (1e9, 9e6, 30.0), (-7.0, 0.0, 5e4)] {
        let surface = built_in("tutorial").surface_at(time);
        let points = Vec::from_iter(points(2, 20_003, reach).iter().map(|point| (point + middle).to_array()));
        for (point, height) in points.iter().zip(surface.heights(&points)) {
            assert!((height - surface.above((*point).into()).height).abs() < 1e-3, "{point:?} at {time} s");
        }
        assert!(surface.heights(&[]).is_empty());
    }
}

#[test]
fn under_a_loop_the_probe_still_ends_on_the_surface() {
    for seed in 0..20 {
        let surface = random_surface(seed, 10.0);
        for point in points(seed, 40, 40.0) {
            let hit = surface.above(point);
            let found = surface.position(hit.rest);
            assert!(found.xz().distance(point) < 1e-3, "seed {seed}: {found} is not over {point}");
        }
    }
}

#[test]
fn wind_keeps_to_its_lengths_steepness_and_spread() {
    for seed in 0..20 {
        let wind = Wind { seed, count: 7, direction: dvec2(-1.0, 2.0), ..Wind::default() };
        for wave in [-1e9, 0.0, 77.7, 1e9].into_iter().flat_map(|time| wind.waves(time)) {
            let Shape::Directional(d) = wave.shape else { panic!("a ring") };
            assert!((10.0..=40.0).contains(&wave.wavelength));
            assert!((wave.amplitude / wave.wavelength - 0.025).abs() < 1e-12);
            assert!((-d).angle_to(wind.direction).abs().to_degrees() <= 15.0 + 1e-9);
        }
    }
}

#[test]
fn wind_replaces_one_wave_at_a_time_and_nothing_pops() {
    const STEP: f64 = 0.01;
    let wind = Wind::default();
    let mut replaced = 0;
    for time in (-3000..15_000).map(|step| f64::from(step) * STEP) {
        assert!(wind.waves(time).filter(|wave| wave.fade < 1.0 - 1e-9).count() <= 1, "at {time} s");
        for (before, after) in wind.waves(time).zip(wind.waves(time + STEP)) {
            assert!((before.fade - after.fade).abs() < 0.003, "at {time} s");
            if (before.wavelength, before.shape) == (after.wavelength, after.shape) {
                let turned = (after.phase - before.phase).rem_euclid(TAU);
                assert!((turned / STEP - (9.8 * before.w()).sqrt()).abs() < 1e-6, "equation 13, at {time} s");
            } else {
                assert!(before.fade.max(after.fade) < 1e-4, "a live wave changed at {time} s");
                replaced += 1;
            }
        }
    }
    assert_eq!(replaced, 15);
}

/// Saved scenes depend on these draws, on every platform and with every version of `rand`.
#[test]
fn a_seed_always_gives_the_same_waves() {
    let wind = Wind::default();
    let ripples = Ripples::default();
    let waves = wind.waves(100.0).take(2).chain(ripples.waves(0.0).take(1));
    let drawn = Vec::from_iter(waves.map(|wave| format!("{:.6} {:.6}", wave.wavelength, wave.phase)));
    assert_eq!(drawn, ["38.948872 5.320519", "26.478727 1.230899", "2.910428 0.139709"]);
}

#[test]
fn every_ripple_repeats_a_whole_number_of_times_and_spans_four_texels() {
    for (seed, wavelength) in (0..30).zip([12.0 / 64.0, 1.0, 12.0].into_iter().cycle()) {
        for wave in (Ripples { seed, wavelength, count: 64, ..Ripples::default() }).waves(3.0) {
            let Shape::Directional(d) = wave.shape else { panic!("a ring") };
            let repeats = d * 12.0 / wave.wavelength;
            assert!(repeats.abs_diff_eq(repeats.round(), 1e-9) && wave.wavelength >= 4.0 * 12.0 / 256.0, "{wave:?}");
        }
    }
}

#[test]
fn depth_and_filter_scale_sideways_motion_with_the_height() {
    let whole = scene(BASE_WAVE).surface();
    // Three edges per wavelength: half way between gone and whole.
    let filtered = Surface { filter_edge: Some(TAU / 3.0), ..whole.clone() };
    let bed = Seabed::default();
    let shoaling = Surface { seabed: Some(bed.clone()), ..whole.clone() };
    let rests = points(3, 2000, 70.0);
    for &rest in &rests {
        assert!(filtered.offset(rest).abs_diff_eq(0.5 * whole.offset(rest), 1e-12));
        assert!(shoaling.offset(rest).abs_diff_eq((bed.depth_at(rest) / 2.0).min(1.0) * whole.offset(rest), 1e-12));
    }
    for depths in [0.0..=0.0, 0.5..=1.5, 2.0..=8.0] {
        assert!(rests.iter().any(|rest| depths.contains(&bed.depth_at(*rest))));
    }
}

#[test]
fn the_least_depth_nearby_is_a_true_bound() {
    let mut random = random(4);
    for (seed, shore) in (0..2000).zip(Shore::VARIANTS.iter().cycle()) {
        let bed = Seabed { seed, shore: *shore, ..Seabed::default() };
        let middle = point_within(&mut random, 90.0);
        let step = point_within(&mut random, 6.0);
        assert!(bed.least_depth_near(middle, step.length()) <= bed.depth_at(middle + step), "seed {seed}");
    }
}
