//! The shipped shaders, read back by transform feedback, against the f64 model.

use glam::{DVec2, Vec3Swizzles};
use rand::RngExt;

use crate::random_scenes::{BASE_WAVE, random, random_waves};
use crate::support::{Folder, degrees_between, released_shader_with, shader_with};

const NORMALS: [&str; 3] = ["tutorial", "exact", "finite-difference"];

/// `cargo test --test program accuracy -- --nocapture` prints the errors.
fn assert_agreement(scene: &str, flags: &str) {
    assert_agreement_of(&Folder::with_scene(scene), "", flags, 0.1);
}

fn assert_agreement_of(folder: &Folder, shaders: &str, flags: &str, most_degrees: f64) {
    let scene = folder.read("scene.toml");
    let [gpu, cpu] = [shaders, "--cpu"].map(|side| folder.dump(&format!("scene.toml {flags} {side}")));
    assert_eq!((gpu.len(), cpu.len()), (22_500, 22_500));
    let (mut metres, mut degrees) = (0.0_f64, 0.0_f64);
    for (gpu, cpu) in gpu.iter().zip(&cpu) {
        assert!(gpu.position.is_finite() && gpu.normal.is_normalized(), "{gpu:?} in\n{scene}");
        metres = metres.max(gpu.position.distance(cpu.position));
        degrees = degrees.max(degrees_between(gpu.normal, cpu.normal));
    }
    println!("{:.3} mm {degrees:.4} degrees {flags}", metres * 1000.0);
    assert!(
        metres <= 0.001 && degrees <= most_degrees,
        "{metres} m and {degrees} degrees apart with {flags} in\n{scene}"
    );
}

/// Each of the three normal methods meets near and far, early and late. `shader` is a user's file for the mode.
fn assert_random_scenes_agree(mode: &str, scenes: u64, shader: Option<&str>) {
    for seed in 0..scenes {
        let mut random = random(seed);
        let time = [random.random_range(-100.0..100.0), 1e9][seed as usize % 2];
        let offset = [[0.0, 0.0], [1e6, -1e6 + 0.37]][seed as usize / 2 % 2];
        let normals = NORMALS[seed as usize % 3];
        // For 0.1 degrees, differences over 1 cm need a small grid. The next test has the whole range.
        let is_measured = normals == "finite-difference" || (normals == "exact" && shader.is_some());
        let length = 1000_f64.powf(random.random_range(0.5..1.2)).min(if is_measured { 15.0 } else { 1000.0 });
        let (k, rotation) = (random.random_range(1.0..6.0), random.random_range(0.0..360.0));
        let space = if seed % 5 == 4 { "object" } else { "world" };
        let middle = if space == "world" { offset } else { [0.0; 2] };
        let reach = if is_measured || seed / 4 % 2 == 0 { 0.5 * length } else { 1000.0 };
        // And they stand in for the derivative only where a wave is much longer than that.
        let edge = if is_measured && normals == "exact" { 2.0 } else { length / 149.0 };
        let steepness = if is_measured { 0.8 } else { 0.95 };
        let waves = random_waves(&mut random, steepness, middle, reach, edge);
        let grid = format!("grid = {{ length = {length}, offset = {offset:?}, rotation = {rotation} }}");
        let folder = Folder::with_scene(&format!("time = {time}\nk = {k}\nspace = \"{space}\"\n{grid}\n{waves}"));
        shader.iter().for_each(|text| folder.write(&format!("mine/{mode}.vert"), text));
        assert_agreement_of(
            &folder,
            shader.map_or("", |_| "--shaders mine"),
            &format!("--mode {mode} --normals {normals}"),
            // An edited file gets the true time, and finite differences magnify f32's rounding of phi t.
            if shader.is_some() && normals == "finite-difference" && time != 1e9 { 1.0 } else { 0.1 },
        );
    }
}

#[test]
fn finite_differences_are_within_a_degree_on_grids_up_to_a_kilometre() {
    for seed in 0..24 {
        let mut random = random(100 + seed);
        let length = [60.0, 1000.0, 1000_f64.powf(random.random_range(0.4..1.0))][seed as usize % 3];
        let time = [random.random_range(-100.0..100.0), 1e9][seed as usize / 3 % 2];
        let offset = [[0.0, 0.0], [1e6, -1e6 + 0.37]][seed as usize / 6 % 2];
        let waves = random_waves(&mut random, 0.95, offset, 1000.0, length / 149.0);
        let grid = format!("grid = {{ length = {length}, offset = {offset:?}, rotation = {} }}", seed * 15);
        let folder = Folder::with_scene(&format!("time = {time}\n{grid}\n{waves}"));
        let mode = ["gerstner", "sine"][seed as usize % 2];
        assert_agreement_of(&folder, "", &format!("--mode {mode} --normals finite-difference"), 1.0);
    }
    // The steepest and shortest wave of the range.
    for length in [60.0, 1000.0] {
        let wavelength = 2.0 * length / 149.0 * 1.01;
        let wave = format!(
            "direction = [1, 0.7], wavelength = {wavelength}, amplitude = {}, steepness = 0.95",
            wavelength / 5.0
        );
        let folder = Folder::with_scene(&format!("time = 7.9\ngrid.length = {length}\nwave = [{{ {wave} }}]"));
        assert_agreement_of(&folder, "", "--normals finite-difference", 1.0);
    }
}

#[test]
fn flat_water_agrees() {
    assert_random_scenes_agree("flat", 4, None);
}

#[test]
fn sine_water_agrees() {
    assert_random_scenes_agree("sine", 24, None);
}

#[test]
fn gerstner_water_agrees() {
    assert_random_scenes_agree("gerstner", 24, None);
}

#[test]
fn edited_files_agree_too_in_both_forms() {
    for (mode, file) in [("sine", "sine.vert"), ("gerstner", "gerstner.vert")] {
        assert_random_scenes_agree(mode, 12, Some(&shader_with(file, &[("theta", "angle")])));
        assert_random_scenes_agree(mode, 12, Some(&released_shader_with(file, &[("theta", "angle")])));
    }
}

#[test]
fn wind_depth_filtering_and_64_waves_agree() {
    let everything = "time = 17\n[wind]\nwavelength = 3\n[seabed]\nregion = [{ amplitude = 0.2 }]\n[filter]";
    for (normals, mode) in NORMALS.into_iter().zip(["sine", "gerstner", "gerstner"]) {
        assert_agreement(everything, &format!("--mode {mode} --normals {normals}"));
    }
    let far = "--set grid.offset=1e6,1e6 --set seabed.center=1e6,999950 --set seabed.shore=island --time 1e9";
    assert_agreement(everything, far);
    assert_agreement("[wind]\ncount = 64\nspread = 180", "--normals exact");
    assert_agreement("", "--normals rest");
}

#[test]
fn the_picture_is_the_same_far_out_and_much_later() {
    // Two 8 m waves at 4 m/s repeat every 8 m and every 2 s.
    let waves = "wave = [{ wavelength = 8, amplitude = 0.9, speed = 4 }, \
        { direction = [0, 1], wavelength = 8, amplitude = 0.6, speed = 4 }]";
    let folder = Folder::with_scene(waves);
    let far = "--set grid.offset=1e6,1e6 --set camera.eye=1e6,45,1000039 --set camera.target=1e6,0,999977";
    for mode in ["sine", "gerstner"] {
        let near = folder.render(&format!("scene.toml --mode {mode} --time -0.015625"));
        assert!(
            near.difference(&folder.render(&format!("scene.toml --mode {mode} --time 999999999.984375 {far}"))) < 1e-4
        );
        assert!(near.difference(&folder.render(&format!("scene.toml --mode {mode}"))) > 0.01);
    }
}

#[test]
fn the_probe_lands_on_the_vertices_that_the_gpu_drew() {
    let folder = Folder::new();
    for scene in ["tutorial", "depth", "wind"] {
        let vertices = folder.dump(&format!("{scene} --time 31 --normals exact --set grid.vertices=14"));
        let points = String::from_iter(vertices.iter().map(|v| format!(" --at {},{}", v.position.x, v.position.z)));
        for (vertex, row) in vertices.iter().zip(folder.probe(&format!("{scene} --time 31 {points}"))) {
            assert!(
                (row[2] - vertex.position.y).abs() < 1e-3 && DVec2::from_slice(&row[6..]).distance(vertex.rest) < 1e-3
            );
        }
        let points: Vec<_> = vertices.iter().map(|vertex| vertex.position.xz().to_array()).collect();
        let heights = gems_water::Water::open(scene).unwrap().heights(31.0, &points).unwrap();
        assert!(vertices.iter().zip(heights).all(|(vertex, height)| (height - vertex.position.y).abs() < 1e-3));
    }
}

#[test]
fn the_library_refuses_what_it_cannot_answer() {
    let water = gems_water::Water::from_toml(&format!("\u{feff}{}", BASE_WAVE.replace('\n', "\r\n"))).unwrap();
    assert!(!water.crests_can_loop(0.0));
    assert!(water.probe(f64::NAN, [0.0, 0.0]).unwrap_err().to_string().contains("time"));
    assert!(water.heights(0.0, &[[0.0, 0.0], [f64::NAN, 0.0]]).unwrap_err().to_string().contains("point"));
    assert!(gems_water::Water::from_toml("k = 0").unwrap_err().to_string().contains("1 to 32"));
}

#[test]
fn the_seam_opens_in_object_space_and_closes_in_world_space() {
    let widest_gap = |space: &str| {
        let vertices = Folder::new().dump(&format!("seam --set space={space}"));
        let (left, right) = vertices.split_at(vertices.len() / 2);
        let gaps = left.iter().filter(|vertex| vertex.rest.x.abs() < 1e-4).map(|vertex| {
            right.iter().find(|twin| twin.rest.distance(vertex.rest) < 1e-4).unwrap().position.distance(vertex.position)
        });
        gaps.reduce(f64::max).unwrap()
    };
    assert!(widest_gap("object") > 1.0 && widest_gap("world") < 1e-4);
}
