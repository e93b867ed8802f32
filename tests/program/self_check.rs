//! `check FILE`, and the own modes of `check --shaders`.

use serde_json::Value;

use crate::support::{Folder, shader_with};

fn half_slope() -> String {
    shader_with("examples/exp-sine.vert", &[("slope += height", "slope += 0.5 * height")])
}

fn json(folder: &Folder, arguments: &str) -> (Option<i32>, Value) {
    let run = folder.run(&format!("check --json {arguments}"));
    (run.status, serde_json::from_str(&run.out).unwrap())
}

#[test]
fn a_file_is_compared_with_itself_and_the_report_has_the_released_shape() {
    let folder = Folder::with_shaders(&[("a.vert", half_slope())]);
    let (status, report) = json(&folder, "mine/a.vert");
    let step = &report["steps"][1];
    assert_eq!((status, &report["passed"], &step["mistake"]), (Some(1), &false.into(), &"slope-scaled".into()));
    assert!(step["message"].as_str().unwrap().contains("slope is 0.50 of the surface's everywhere"));
    assert!(step["worst"]["error"].as_f64().unwrap() > 5.0 && report["sine_error"].is_number());
    assert_eq!(json(&folder, "mine/a.vert --set uniforms.sharpness=0").0, Some(0));
}

#[test]
fn a_normal_that_the_window_replaces_is_still_checked_and_a_missing_one_is_not_checked() {
    let folder = Folder::new();
    folder.copy_in("tests/conventions", ".");
    assert_eq!(json(&folder, "three_js_along_normal.glsl").1["steps"][1]["mistake"], "normal-at-rest");
    assert!(folder.succeed("check webgl.glsl").out.contains("not checked  normal"));
    assert_eq!(json(&folder, "webgl.glsl").1["steps"][1]["passed"], Value::Null);
    for name in ["three_js.glsl", "built_ins.vs", "z_up_world.vert"] {
        assert!(!folder.succeed(&format!("check {name}")).out.contains("note"), "{name}");
    }
}

#[test]
fn own_modes_and_the_fragment_shader_count_in_the_exit_status() {
    let folder = Folder::with_shaders(&[("own.vert", half_slope())]);
    let run = folder.run("check --shaders mine");
    assert!(run.status == Some(1) && run.out.contains("FAILED  own-normal"), "{}", run.out);
    assert!(run.out.lines().filter(|line| line.starts_with("passed")).all(|line| line.contains("own.vert")));

    folder.write("mine/sine.vert", shader_with("sine.vert", &[]));
    let (status, report) = json(&folder, "--shaders mine");
    assert_eq!((status, &report["own_modes"][1]["mistake"]), (Some(1), &"slope-scaled".into()));
    assert_eq!(report["steps"].as_array().unwrap().len(), 6);

    folder.write("frag/sine.vert", shader_with("sine.vert", &[]));
    folder.write("frag/diffuse.frag", shader_with("diffuse.frag", &[("clamp", "clump")]));
    let run = folder.run("check --shaders frag");
    assert!(run.status == Some(1) && run.out.contains("FAILED  fragment"), "{}", run.out);

    std::fs::create_dir(folder.path("empty")).unwrap();
    let run = folder.run("check --shaders empty");
    assert!(run.status == Some(1) && run.out.contains("holds no .vert file") && !run.out.contains("passed"));
}

#[test]
fn a_scenes_shaders_key_is_relative_to_it_and_the_flag_wins() {
    let folder = Folder::with_shaders(&[
        ("work/gerstner.vert", shader_with("flat.vert", &[])),
        ("a.toml", "shaders = 'work'".into()),
    ]);
    folder.write("other/readme.txt", "");
    let height = |flags| folder.probe(&format!("mine/a.toml --at 3,-20 {flags}"))[0][2];
    assert!(height("") == 0.0 && height("--shaders other") != 0.0);
    assert!(folder.render("mine/a.toml") == folder.render("--mode flat"));
    folder.run("dump mine/a.toml --cpu").assert_fails(1, "`shaders` needs OpenGL");
}

#[test]
fn an_output_that_cannot_be_written_is_found_first_and_leaves_nothing() {
    let folder = Folder::new();
    // The shader's error would come first if anything were drawn.
    folder.run("render --set shader=none --frames 9000 -o gone/a.gif").assert_fails(1, "cannot write gone/a.gif");
    folder.write("out/src", "a file where export needs a folder");
    folder.run("export out").assert_fails(1, "out/src");
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn pow_of_a_negative_number_gets_one_message_with_its_line() {
    let square = ("pos.y += height;", "pos.y += height + 0.001 * pow(aPos.x, 2.0);");
    let folder = Folder::with_shaders(&[("a.vert", shader_with("examples/exp-sine.vert", &[square]))]);
    for command in ["check mine/a.vert", "dump mine/a.vert", "render mine/a.vert --size 64x64 -o a.png"] {
        let run = folder.run(command);
        let all = run.out + &run.messages;
        assert_eq!(
            all.matches("a.vert:22: the result depends on the driver").count(),
            1,
            "{command}: {}",
            run.messages
        );
        assert!(all.contains("write `x * x`") && run.messages.matches("warning").count() <= 1, "{}", run.messages);
    }
}

/// A folder with a.vert, in which `body` changes the position `p` and the normal `n`.
fn folder_with_body(declarations: &str, body: &str) -> Folder {
    let folder = Folder::new();
    let text = format!(
        "#version 330 core
        in vec3 aPos; out vec3 vNormal; uniform mat4 projection, view, model; uniform float iTime; {declarations}
        void main() {{ vec3 p = aPos, n = vec3(0, 1, 0); float t = iTime; {body}
        vNormal = n; gl_Position = projection * view * model * vec4(p, 1.0); }}"
    );
    folder.write("a.vert", text);
    folder
}

fn normal_step(body: &str) -> Value {
    json(&folder_with_body("", body), "a.vert").1["steps"][1].clone()
}

#[test]
fn a_normal_with_another_phase_is_told_from_a_forward_difference() {
    for phase in ["0.1", "0.2", "-0.3"] {
        let step = normal_step(&format!("p.y = sin(0.5 * p.x + t); n.x = -0.5 * cos(0.5 * p.x + t + {phase});"));
        assert_eq!(step["mistake"], "normal-out-of-phase", "{phase}: {step}");
    }
    for length in ["0.20", "0.80"] {
        let step = normal_step(&format!(
            "p.y = sin(0.5 * p.x + t); n.x = (p.y - sin(0.5 * (p.x + {length}) + t)) / {length};"
        ));
        assert!(step["passed"] == true && step["note"].as_str().unwrap().contains(length), "{step}");
    }
}

#[test]
fn the_worst_point_and_the_share_are_measured_against_the_true_normal() {
    // Each wave is (x + sideways * cos(theta), sin(theta)), with a normal whose angle is 0.3 too large.
    for sideways in [0.0, 1.6] {
        let error_at = |theta: f64| {
            let tilt = |theta: f64| (0.5 * theta.cos()).atan2(1.0 - 0.5 * sideways * theta.sin());
            (tilt(theta + 0.3) - tilt(theta)).abs().to_degrees()
        };
        let errors = Vec::from_iter((0..3600).map(|tenths| error_at((f64::from(tenths) / 10.0).to_radians())));
        let worst = errors.iter().copied().fold(0.0, f64::max);
        let percent = errors.iter().filter(|error| **error > 1.0).count() as f64 / 36.0;

        let step = normal_step(&format!(
            "float a = 0.5 * p.x + t; p.y = sin(a); p.x += {sideways:?} * cos(a);
            n.xy = vec2(-0.5 * cos(a + 0.3), 1.0 - 0.5 * {sideways:?} * sin(a + 0.3));"
        ));
        let message = step["message"].as_str().unwrap();
        let share: f64 = message.split("wrong at ").nth(1).unwrap().split('%').next().unwrap().parse().unwrap();
        assert!((step["worst"]["error"].as_f64().unwrap() - worst).abs() < 0.1, "{worst}: {message}");
        assert!((share - percent).abs() < 2.0, "{percent}: {message}");
    }
}

#[test]
fn a_tilted_normal_on_a_flat_surface_gets_only_the_measurement() {
    let step = normal_step("n.x = 0.3;");
    assert!(step["mistake"].is_null() && step["message"].as_str().unwrap().contains("16.7 degrees"), "{step}");
}

#[test]
fn a_few_undefined_results_do_not_hide_the_other_steps() {
    let wave = "float d = length(p.xz - vec2(0, -30)) / 40.0; p.y = sin(0.5 * p.x + t) + 0.001 * pow(1.0 - d, 2.0);";
    for (sign, mistake) in [("-", Value::Null), ("", "normal-sign-flipped".into())] {
        let (_, report) =
            json(&folder_with_body("", &format!("{wave} n.x = {sign}0.5 * cos(0.5 * p.x + t);")), "a.vert");
        let steps = report["steps"].as_array().unwrap();
        assert!(steps[0]["mistake"] == "nan" && steps[1]["mistake"] == mistake, "{report}");
        assert!(steps[1]["passed"] == mistake.is_null() && steps.len() == 5, "{report}");
        assert!(steps[2..].iter().all(|step| step["passed"] == true), "{report}");
    }
}

#[test]
fn an_input_with_normal_in_its_name_gets_that_role_and_an_invented_one_is_not_checked() {
    for (name, verdict) in [("normal_MC", "passed"), ("meshNormalIn3d", "passed"), ("richtung", "not checked")] {
        let folder = folder_with_body(&format!("in vec3 {name};"), &format!("p.y += sin(t); n = {name};"));
        let run = folder.succeed("check a.vert");
        assert!(run.out.contains(&format!("{verdict}  normal")), "{name}: {}", run.out);
    }
}

#[test]
fn render_and_check_agree_about_an_output_with_normal_in_its_name() {
    let folder = folder_with_body("", "p.y = sin(0.5 * p.x + t); n.x = 0.5 * cos(0.5 * p.x + t);");
    folder.write("a.vert", folder.read("a.vert").replace("vNormal", "varyingNormal"));
    let run = folder.run("check a.vert");
    assert!(run.out.contains("normal-sign-flipped") && run.messages.contains("varyingNormal is normal"));
    // The picture has the same wrong normal.
    let vertex = folder.dump("a.vert --set grid.vertices=9")[0];
    assert!((vertex.normal.x / vertex.normal.y - 0.5 * (0.5 * vertex.rest.x).cos()).abs() < 1e-3, "{vertex:?}");
}
