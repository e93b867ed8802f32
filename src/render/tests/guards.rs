//! Endless loops never reach the driver, and variables that are read too early get a warning.

use super::picture;
use crate::model::scene::Scene;
use crate::render::Renderer;
use crate::render::diagnostics::Diagnostics;
use crate::testing::{changed, library_of, scene, shipped, with_renderer};

/// flat.vert, with `code` as its line 11.
fn flat_with(declarations: &str, code: &str) -> String {
    let declared = shipped("flat.vert").replace("view, model;", &format!("view, model; {declarations}"));
    declared.replace("vec3 pos = aPos;", &format!("vec3 pos = aPos;\n{code}"))
}

fn load(renderer: &mut Renderer, file: &str, text: &str) {
    renderer.reload(library_of(&[(file, text)]).1).unwrap();
}

#[test]
fn the_last_good_shader_stays_however_the_endless_loop_is_written() {
    let cases = [
        ("", "#define FOREVER for (;;)\nFOREVER pos.y += 0.001;", 12),
        ("", "for (float x = 0.0; x < 1.0; x += (gl_VertexID == 12346 ? 0.0 : 0.5)) pos.y += 0.001;", 11),
        ("", "while (distance(aPos.xz, vec2(30.0, -60.0)) < 0.1) pos.y += 0.001;", 11),
        ("[tiles]", "while (aPos.x > 500.0) pos.y += 0.001;", 11),
        ("[mesh]", "do { pos.y += 0.001; } while (aPos.y > 9.99);", 11),
        ("[[plane]]\noffset = [100, 0]", "while (aPos.x > 129.9) pos.y += 0.001;", 11),
    ];
    with_renderer(|renderer| {
        for (table, code, line) in cases {
            let scene = scene(table);
            load(renderer, "gerstner.vert", &flat_with("", ""));
            let good = picture(renderer, &scene);
            load(renderer, "gerstner.vert", &flat_with("", code));
            let errors = Diagnostics::of(renderer, &scene).errors;
            assert!(
                errors.len() == 1 && errors[0].contains(&format!("gerstner.vert:{line}: this loop")),
                "{code}: {errors:?}"
            );
            assert!(picture(renderer, &scene) == good, "{code}");
        }
    });
}

#[test]
fn a_value_that_makes_a_good_loop_endless_is_refused() {
    let cases = [
        (
            "uniform float stride = 0.5;",
            "for (float x = 0.0; x < 1.0; x += stride) pos.y += 0.001;",
            "uniforms.stride=0",
        ),
        ("uniform int waveNum;", "for (int i = 0; i != waveNum; i += 2) pos.y += 0.001;", "wind.count=1"),
        ("uniform float iTime;", "while (iTime > 50.0 && aPos.x > 29.0) pos.y += 0.001;", "time=51"),
    ];
    with_renderer(|renderer| {
        for (declarations, code, setting) in cases {
            load(renderer, "gerstner.vert", &flat_with(declarations, code));
            let good = Scene::default();
            let bad = changed(&Scene::default(), &[setting]);
            let before = picture(renderer, &good);
            let drawn = renderer.picture(&bad, [8, 8]).map(drop);
            let measured = renderer.measure().capture(&bad, Default::default(), 0..150).map(drop);
            for error in [drawn.unwrap_err(), measured.unwrap_err()] {
                assert!(error.to_string().contains("gerstner.vert:11: this loop"), "{error}");
            }
            assert!(picture(renderer, &good) == before);
        }
    });
}

#[test]
fn a_fragment_shaders_loop_is_guarded_too() {
    let looping = "uniform float stride = 0.5;\n#define SPIN while (diff < 2.0)\nvoid main() {\nfloat diff = 0.0;\nSPIN diff += stride;";
    let text = shipped("diffuse.frag").replace("float diff = ", "diff = ").replace("void main() {", looping);
    with_renderer(|renderer| {
        load(renderer, "diffuse.frag", &text);
        assert!(Diagnostics::of(renderer, &Scene::default()).errors.is_empty());
        let error = renderer.picture(&scene("uniforms.stride = 0"), [8, 8]).err().unwrap();
        assert!(error.to_string().contains("diffuse.frag:14: this loop"), "{error}");
    });
}

#[test]
fn only_a_variable_that_is_read_before_it_is_set_gets_a_warning() {
    let code = "float sum, later, unused;\nlater = 2.0;\nsum += later;\npos.y = sum;";
    with_renderer(|renderer| {
        load(renderer, "gerstner.vert", &flat_with("", code));
        let warnings = Diagnostics::of(renderer, &Scene::default()).warnings;
        assert!(warnings.len() == 1 && warnings[0].contains("gerstner.vert:11: `sum` is read before"), "{warnings:?}");
    });
}

#[test]
fn twelve_images_and_all_of_the_seas_textures_each_get_a_unit() {
    let names = Vec::from_iter((0..12).map(|index| format!("image{index}")));
    let sum = Vec::from_iter(names.iter().map(|name| format!("textureLod({name}, vec2(0.4), 0.0).r"))).join(" + ");
    let many = flat_with(&format!("uniform sampler2D {};", names.join(", ")), &format!("pos.y = ({sum}) / 2.0;"));
    // Every other sampler gets an image, and the rest are black.
    let settings = Vec::from_iter(names.iter().step_by(2).map(|name| format!("uniforms.{name}=hills.png")));
    let sea = changed(&crate::testing::built_in("sea"), &Vec::from_iter(settings.iter().map(String::as_str)));
    with_renderer(|renderer| {
        load(renderer, "gerstner.vert", &many);
        let found = picture(renderer, &sea);
        load(
            renderer,
            "gerstner.vert",
            &flat_with("uniform sampler2D image0;", "pos.y = 3.0 * textureLod(image0, vec2(0.4), 0.0).r;"),
        );
        assert!(super::differing(&found, &picture(renderer, &sea), 2) < 20);
        assert!(renderer.measure().capture(&sea, Default::default(), 0..1).unwrap()[0].position.y > 0.1);
    });
}
