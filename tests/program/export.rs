//! What `export` writes. tests/program/window builds such a project and looks at its picture.

use serde_json::Value;

use crate::support::{Folder, file_with, released_shader_with, shader_with};

#[test]
fn it_holds_the_port_and_the_shaders_as_they_are_and_never_overwrites() {
    let folder = Folder::new();
    assert!(!folder.succeed("export mine").messages.contains("left out"));
    for name in ["main.rs", "plane.rs", "water.rs"] {
        assert_eq!(folder.read(&format!("mine/src/{name}")), file_with(&format!("src/tutorial/{name}"), &[]));
    }
    assert_eq!(folder.read("mine/shaders/glsl/gerstner.vert"), shader_with("gerstner.vert", &[]));
    folder.write("other/src/water.rs", "precious");
    folder.run("export other").assert_fails(1, "never overwrites");
    assert!(folder.read("other/src/water.rs") == "precious" && !folder.path("other/Cargo.toml").exists());
}

#[test]
fn it_says_what_it_leaves_out_and_fills_in_includes() {
    let folder = Folder::with_shaders(&[
        ("gerstner.vert", released_shader_with("gerstner.vert", &[])),
        ("sine.vert", "oops".to_owned()),
    ]);
    let messages = folder.succeed("export out sea --shaders mine").messages;
    for part in ["[tiles]", "[boat]", "[sky]", "the wind's changes", "the sine mode"] {
        assert!(messages.contains(&format!("left out: {part}")), "{messages}");
    }
    let shader = folder.read("out/shaders/glsl/gerstner.vert");
    assert!(!shader.contains("#include") && shader.contains("// Equation 9.") && shader.contains("void main"));
}

#[test]
fn uniforms_json_gives_the_scenes_water_by_the_shaders_formula() {
    let folder = Folder::new();
    let scene =
        "--mode sine --time 1234.5 --set k=1 --set grid.offset=40,7 --set grid.rotation=30 --set grid.vertices=2";
    folder.succeed(&format!("export out {scene} --set uniforms.waterColor=1,0,0"));
    let uniforms: Value = serde_json::from_str(&folder.read("out/uniforms.json")).unwrap();
    let of = |name: &str, i: usize| uniforms[name][i].as_f64().unwrap();
    let mut height = 0.0;
    for i in 0..uniforms["waveNum"].as_u64().unwrap() as usize {
        // The first vertex has aPos = (-30, 0, 0).
        let along =
            -30.0 * uniforms["direction"][i][0].as_f64().unwrap() + of("S", i) * uniforms["iTime"].as_f64().unwrap();
        height += of("A", i) * ((std::f64::consts::TAU / of("L", i) * along + of("phase", i)).sin() + 1.0);
    }
    assert!((height - folder.dump(&format!("{scene} --cpu"))[0].position.y).abs() < 1e-5);
    assert_eq!((of("waterColor", 0), of("lightDir", 1), of("model", 15)), (1.0, 1.0, 1.0));
}

#[test]
fn an_exported_shader_is_ascii_and_asks_for_version_330() {
    let body = shader_with("flat.vert", &[("#version 330 core", "// Café, 水面")]);
    for version in ["", "#version 300 es\nprecision highp float;\n", "#version 460\n", "\u{feff}#version 330 core\n"] {
        let folder = Folder::with_shaders(&[("gerstner.vert", format!("{version}{body}"))]);
        assert!(folder.succeed("export out --shaders mine").messages.contains("not ASCII"));
        let text = folder.read("out/shaders/glsl/gerstner.vert");
        assert!(
            text.is_ascii() && text.starts_with("#version 330 core\n") && text.matches("#version").count() == 1,
            "{text}"
        );
    }
}
