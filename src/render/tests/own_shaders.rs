//! A user's shaders while the program runs: reloading them, and floating on them.

use glam::DVec2;

use super::{differing, picture};
use crate::model::scene::Scene;
use crate::model::sea::{Modelled, WaterSurface};
use crate::render::Renderer;
use crate::render::diagnostics::Diagnostics;
use crate::render::draw::sea::Floaters;
use crate::shader::Library;
use crate::testing::{
    built_in, changed, library_of, point_within, random, random_waves, released, scene, shipped, with_renderer,
};

fn reload(renderer: &mut Renderer, files: &[(&str, &str)]) {
    renderer.reload(library_of(files).1).unwrap();
}

/// Computes what the shipped file does, and is not that file.
fn edited_gerstner() -> String {
    shipped("gerstner.vert").replace("theta", "angle")
}

#[test]
fn a_broken_file_keeps_its_last_good_text_and_holds_no_other_file_back() {
    let gerstner = Scene::default();
    let sine = scene("mode = 'sine'");
    let flat = shipped("flat.vert");
    with_renderer(|renderer| {
        let flat_water = picture(renderer, &scene("mode = 'flat'"));
        let waves = picture(renderer, &gerstner);
        reload(renderer, &[("sine.vert", "void main() { oops }"), ("gerstner.vert", &flat)]);
        assert!(picture(renderer, &gerstner) == flat_water && renderer.picture(&sine, [8, 8]).is_err());
        let found = Diagnostics::of(renderer, &gerstner);
        assert!(found.errors.is_empty() && found.other_errors[0].contains("sine.vert:1"));

        let runaway = edited_gerstner().replace("i++", "i--");
        for (broken, cause) in [("oops", "has no main"), (&runaway, "gerstner.vert:33: this loop was still running")] {
            reload(renderer, &[("gerstner.vert", broken)]);
            assert!(
                Diagnostics::of(renderer, &gerstner).errors[0].contains(cause)
                    && picture(renderer, &gerstner) == flat_water
            );
        }
        reload(renderer, &[("gerstner.vert", &edited_gerstner())]);
        assert!(
            Diagnostics::of(renderer, &gerstner).errors.is_empty()
                && differing(&picture(renderer, &gerstner), &waves, 1) == 0
        );
    });
}

#[test]
fn a_pane_that_fails_leaves_the_others_drawn() {
    with_renderer(|renderer| {
        reload(renderer, &[("flat.vert", "")]);
        let canvas = renderer.picture_canvas([300, 100]).unwrap();
        assert!(renderer.draw(&scene("compare = 'modes'"), canvas, canvas.viewport).is_err());
        let row = canvas.read_image(renderer.gl()).rgb[50 * 900..][..900].to_vec();
        assert_eq!([50, 150, 250].map(|x| row[3 * x + 2] > 80), [false, true, true]);
    });
}

#[test]
fn what_floats_on_a_users_shader_is_within_a_millimetre_of_its_surface() {
    with_renderer(|renderer| {
        for (seed, text) in (0..12).zip([edited_gerstner(), released("shaders/gerstner.vert")].iter().cycle()) {
            let mut random = random(seed);
            let middle = [DVec2::ZERO, DVec2::splat(1e6)][seed as usize / 2 % 2];
            let extra = ["", "space = 'object'", "tiles = {}"][seed as usize % 3];
            let wave_middle = if extra.contains("object") { DVec2::ZERO } else { middle };
            let waves = random_waves(&mut random, 0.8, wave_middle.to_array(), 30.0, 2.0);
            let scene = scene(&format!("{extra}\ngrid = {{ offset = {middle}, rotation = 25 }}\n{waves}"));
            reload(renderer, &[("gerstner.vert", text)]);
            assert!(!renderer.measure().follows_model(&scene));

            let points = Vec::from_iter((0..200).map(|_| middle + point_within(&mut random, 40.0)));
            let found = renderer.measure().water(&scene).unwrap().above(31.0, &points).unwrap();
            for (found, exact) in found.iter().zip(Modelled(&scene).above(31.0, &points).unwrap()) {
                assert!((found.height - exact.height).abs() < 1e-3, "seed {seed}: {found:?}, {exact:?}");
            }
        }
    });
}

#[test]
fn the_boat_and_the_buoys_rise_with_a_shader_that_lifts_the_water() {
    let lifted = edited_gerstner().replace("vec3 pos = aPos;", "vec3 pos = aPos + vec3(0.0, 6.0, 0.0);");
    with_renderer(|renderer| {
        for scene in [scene("time = 9\nbuoy = [{}]\n[boat]"), changed(&built_in("sea"), &["buoy=[{}]", "time=9"])] {
            renderer.reload(Library::default()).unwrap();
            let low = Floaters::of(renderer.measure(), &scene).unwrap();
            reload(renderer, &[("gerstner.vert", &lifted)]);
            let high = Floaters::of(renderer.measure(), &scene).unwrap();
            for (low, high) in [(low.boat.unwrap(), high.boat.unwrap()), (low.buoys[0], high.buoys[0])] {
                assert!((high.position.y - low.position.y - 6.0).abs() < 1e-3, "{low:?}, {high:?}");
            }
        }
    });
}

#[test]
fn a_section_of_a_users_shader_is_that_of_the_plane_and_space_that_are_drawn() {
    let seam = changed(&built_in("seam"), &["space=object"]);
    let plane = seam.planes[0];
    let rests = [0.1, 0.5, 0.9].map(|share| plane.world_point(seam.grid.middle() * share * 2.0));
    with_renderer(|renderer| {
        let modelled = renderer.measure().drawn_positions(&seam, 2.0, plane, &rests).unwrap();
        reload(renderer, &[("gerstner.vert", &edited_gerstner())]);
        for (found, modelled) in
            renderer.measure().drawn_positions(&seam, 2.0, plane, &rests).unwrap().iter().zip(modelled)
        {
            assert!(found.abs_diff_eq(modelled, 1e-4));
        }
    });
}

#[test]
fn the_flat_prepass_lies_where_a_users_water_does() {
    let scene = scene("grid.offset = [20, 0]\nprepass.surface = 'flat'");
    with_renderer(|renderer| {
        let expected = picture(renderer, &scene);
        for text in [edited_gerstner(), released("shaders/gerstner.vert")] {
            reload(renderer, &[("gerstner.vert", &text)]);
            assert!(differing(&picture(renderer, &scene), &expected, 2) < 10);
        }
    });
}

#[test]
fn a_uniforms_value_stays_in_its_own_pane_and_its_control_starts_from_the_initialiser() {
    let sphere = built_in("sphere");
    with_renderer(|renderer| {
        let first = picture(renderer, &sphere);
        assert!(differing(&first, &picture(renderer, &changed(&sphere, &["uniforms.height=0"])), 8) > 3000);
        assert!(picture(renderer, &sphere) == first);
        let controls = renderer.measure().controls(&built_in("terrain")).unwrap();
        let found = |name| controls.iter().find(|control| control.uniform.name == name).unwrap();
        assert_eq!(
            (found("height").initial.clone(), found("height").uniform.range),
            (Some(vec![17.0]), Some([0.0, 30.0]))
        );
        assert_eq!([found("octaves"), found("ridges")].map(|control| control.initial.clone().unwrap()[0]), [5.0, 1.0]);
    });
}

#[test]
fn in_a_looped_animation_things_float_on_the_looped_waves() {
    let scene = Scene { cycle: Some(crate::model::waves::Cycle { start: 0.0, seconds: 3.0 }), ..Scene::default() };
    let points = [DVec2::new(3.0, -20.0)];
    with_renderer(|renderer| {
        reload(renderer, &[("gerstner.vert", &edited_gerstner())]);
        let found = renderer.measure().water(&scene).unwrap().heights(2.0, &points).unwrap()[0];
        assert!((found - scene.heights(2.0, &[[3.0, -20.0]])[0]).abs() < 1e-3);
        assert!((found - Scene::default().heights(2.0, &[[3.0, -20.0]])[0]).abs() > 0.1);
    });
}

#[test]
fn an_output_that_depends_on_the_camera_is_the_same_in_a_joined_pass() {
    let vertex = "#version 330 core
        in vec3 aPos; uniform mat4 projection, view; out float depth;
        void main() { depth = -(view * vec4(aPos, 1.0)).z; gl_Position = projection * view * vec4(aPos, 1.0); }";
    let fragment = "#version 330 core
        in float depth; out vec4 color;
        void main() { color = vec4(depth / 120.0); }";
    with_renderer(|renderer| {
        reload(renderer, &[("gerstner.vert", vertex), ("diffuse.frag", fragment)]);
        let alone = picture(renderer, &Scene::default());
        assert!(differing(&alone, &picture(renderer, &scene("normals = 'finite-difference'")), 1) < 5);
    });
}
