//! `check` on the exercises.

use serde_json::Value;

use crate::support::{FLAT_WATER, Folder, released_shader_with, shader_with};

type Edits = &'static [(&'static str, &'static str)];

/// Every step that fails, with the mistake that was named.
fn failures(folder: &Folder) -> Vec<(String, Value)> {
    let run = folder.run("check --shaders mine --json");
    let report: Value = serde_json::from_str(&run.out).expect(&run.messages);
    let failed = report["steps"].as_array().unwrap().iter().filter(|step| step["passed"] == false);
    let failed: Vec<_> =
        failed.map(|step| (step["step"].as_str().unwrap().to_owned(), step["mistake"].clone())).collect();
    assert_eq!((run.status, &report["passed"]), (Some(i32::from(!failed.is_empty())), &failed.is_empty().into()));
    failed
}

fn folder_with(name: &str, edits: &[(&str, &str)]) -> Folder {
    Folder::with_shaders(&[(name, shader_with(name, edits))])
}

/// The aspects and messages of the first step that fails, and the mistake that it names.
fn first_failure(folder: &Folder) -> (Vec<String>, String, Value) {
    let report: Value = serde_json::from_str(&folder.run("check --shaders mine --json").out).unwrap();
    let step = report["steps"].as_array().unwrap().iter().find(|step| step["passed"] == false).expect("it passed");
    let field = |name| {
        Vec::from_iter(
            step["findings"].as_array().unwrap().iter().map(|finding| finding[name].as_str().unwrap().to_owned()),
        )
    };
    (field("aspect"), field("message").join("\n"), step["mistake"].clone())
}

/// Gerstner's two tangents, B and T, in place of its normal.
const TANGENTS: Edits = &[
    ("    vec3 n = vec3(0.0, 1.0, 0.0);", "vec3 B = vec3(1, 0, 0), T = vec3(0, 0, 1);"),
    ("n.xz -= D * w * a * cos(theta);", "vec3 d = w * a * vec3(-q * D * sin(theta), cos(theta)).xzy;"),
    ("n.y -= q * w * a * sin(theta);", "B += D.x * d; T += D.y * d;"),
    ("if (length(n) < 1e-12) n = vec3(0.0, 1.0, 0.0);", "vec3 n = cross(T, B);"),
];

#[test]
fn ordinary_typing_errors_are_measured_and_get_no_false_name() {
    const THETA: &str = "w * dot(D, p - center[i]) + phi * iTime + phase[i]";
    let wrong_order = [TANGENTS, &[("cross(T, B)", "cross(B, T)")]].concat();
    let from_zero = [TANGENTS, &[("(1, 0, 0), T = vec3(0, 0, 1)", "(0), T = vec3(0)")]].concat();
    let cases: [(_, &[(&str, &str)], _, _); 13] = [
        ("sine.vert", &[("phi * iTime", "phi * iTime * iTime")], "speed", "do not move at one speed"),
        ("gerstner.vert", &[("pos = aPos", "pos = vec3(0.0)")], "sideways", "the rest position is missing"),
        ("sine.vert", &[("p - center[i])", "p)")], "ring", "directional waves are right"),
        ("sine.vert", &[("i < waveNum", "i <= waveNum")], "sum", "the loop's bound"),
        ("gerstner.vert", &[("i = 0", "i = 1")], "sum", "the first wave is missing"),
        (
            "sine.vert",
            &[("phi * iTime", "w * phi * iTime")],
            "speed",
            "2.176 m/s, and should move along -D at 4.503 m/s",
        ),
        ("sine.vert", &[("phi * iTime", "iTime")], "speed", "a factor of phi"),
        ("sine.vert", &[(THETA, &format!("degrees({THETA})"))], "wavelength", "180 / pi"),
        ("sine.vert", &[("2.0 * PI", "6.28")], "wavelength", "13.007 m apart, and should be 13 m (a ratio of 1.0005"),
        ("sine.vert", &[("2.0 * a * pow(s, k)", "a * cos(theta)")], "level phase", "as cos is from sin"),
        ("sine.vert", &[("k * w * D * a", "vec2(k) * w * a")], "normal", "should lean only along D"),
        ("gerstner.vert", &wrong_order, "normal", "points into the surface"),
        ("gerstner.vert", &from_zero, "normal", "has no length"),
    ];
    for (file, edits, expected, words) in cases {
        let (aspects, messages, named) = first_failure(&folder_with(file, edits));
        assert!(aspects.join(" ") == expected && messages.contains(words), "{edits:?}: {aspects:?} {messages}");
        let true_names = [("points into the surface", "normal-sign-flipped"), ("has no length", "nan")];
        assert!(named.as_str().is_none_or(|name| true_names.contains(&(words, name))), "{edits:?}: {named}");
    }
}

#[test]
fn a_shader_that_draws_elsewhere_than_it_says_fails() {
    let unmoved = shader_with("sine.vert", &[("view * model * vec4(pos,", "view * model * vec4(aPos,")]);
    assert!(
        first_failure(&Folder::with_shaders(&[("sine.vert", unmoved)])).1.contains("gl_Position draws a vertex at")
    );
}

#[test]
fn a_misnamed_or_unreadable_file_fails_its_own_steps_and_no_others() {
    for name in ["work/gerstner.vert", "Gerstner.VERT", "gerstner.vert.txt"] {
        let folder = Folder::with_shaders(&[(name, shader_with("gerstner.vert", &[]))]);
        // Where the file system ignores case, the second is no miss.
        if !folder.path("mine/gerstner.vert").exists() {
            assert!(failures(&folder).len() == 2 && first_failure(&folder).1.contains(name), "{name}");
        }
    }
    let oversized = Folder::with_shaders(&[
        ("sine.vert", "/".repeat((1 << 20) + 1)),
        ("gerstner.vert", shader_with("gerstner.vert", &[])),
    ]);
    assert!(failures(&oversized).len() == 3 && first_failure(&oversized).0 == ["runs"]);
}

#[test]
fn correct_shaders_pass_however_they_are_written() {
    let correct: [(&str, Edits); 6] = [
        ("sine.vert", &[("2.0 * a * pow(s, k)", "a * exp2(1.0 + k * log2(s))"), ("= normalize(", "= 7.0 * (")]),
        ("sine.vert", &[("sin(theta) * 0.5 + 0.5", "pow(abs(sin(theta / 2.0 + PI / 4.0)), 2.0)")]),
        ("gerstner.vert", &[("int i = 0; i < waveNum; i++", "int i = waveNum - 1; i >= 0; --i"), ("theta", "angle")]),
        ("gerstner.vert", &[("cos(theta)", "sin(theta + PI / 2.0)")]),
        ("gerstner.vert", &[("vec3 Normal;", "vec3 facing;"), ("vs_out.Normal", "vs_out.facing")]),
        ("gerstner.vert", TANGENTS),
    ];
    for (name, edits) in correct {
        assert_eq!(failures(&folder_with(name, edits)), [], "{edits:?}");
    }
    let displace_files = ["sine.vert", "gerstner.vert"].map(|name| (name, released_shader_with(name, &[])));
    assert_eq!(failures(&Folder::with_shaders(&displace_files)), []);
    assert_eq!(Folder::new().succeed("check").out.matches("passed").count(), 6);
}

#[test]
fn a_failure_gives_a_case_to_work_by_hand_and_a_command_that_opens_it() {
    let folder = folder_with("gerstner.vert", &[("pos.y += a * sin(theta);", "pos.y += a * sin(theta) + 0.002;")]);
    assert_eq!(failures(&folder), [("gerstner-position".to_owned(), Value::Null)]);
    let report = folder.run("check --shaders mine").out;
    let case = "simplest case, \"one wave\": D = (1, 0), L = 13, A = 1.3, S = 4.503, Q = 0.45, t = 0
          at p = (0, 0), w = 0.483, theta = 0 degrees, q = 0.716
          expected position [0.9311, 0.0000, 0.0000]
          found    position [0.9311, 0.0020, 0.0000]";
    assert!(report.contains(case), "{report}");
    let command = report
        .lines()
        .find_map(|line| line.trim().strip_prefix("see it: gems-water "))
        .unwrap()
        .replace("--paused", "");
    let at_origin = &folder.probe(&format!("{command} --at 0.931056,0"))[0];
    assert!((at_origin[2] - 0.002).abs() < 1e-4, "{command}: {at_origin:?}");
}

#[test]
fn the_exercises_compile_and_pass_step_by_step_as_they_are_solved() {
    let folder = Folder::new();
    folder.succeed("init mine --exercises");
    assert!(folder.render("--shaders mine").count(FLAT_WATER) > 10_000);
    const THETA: [(&str, &str); 3] = [
        ("w = 0.0", "w = 2.0 * PI / L[i]"),
        ("phi = 0.0", "phi = S[i] * w"),
        ("theta = 0.0", "theta = w * dot(D, p - center[i]) + phi * iTime + phase[i]"),
    ];
    let solutions: [(&str, &str, Edits); 5] = [
        ("sine-height", "sine", &[THETA[0], THETA[1], THETA[2], ("y += 0.0", "y += a * (sin(theta) + 1.0)")]),
        (
            "sine-normal",
            "sine",
            &[("+= vec2(0.0)", "+= w * D * a * cos(theta)"), ("0.0, 1.0, 0.0", "-slope.x, 1, -slope.y")],
        ),
        (
            "exponent",
            "sine",
            &[
                (
                    "pos.y += a * (sin(theta) + 1.0)",
                    "float s = max(sin(theta) * 0.5 + 0.5, 1e-30); pos.y += 2.0 * a * pow(s, k)",
                ),
                ("a * cos", "a * k * pow(s, k - 1.0) * cos"),
            ],
        ),
        (
            "gerstner-position",
            "gerstner",
            &[
                THETA[0],
                THETA[1],
                THETA[2],
                ("q = 0.0", "q = min(Q[i] / (w * A[i] * waveNum), 1.0)"),
                ("pos += vec3(0.0)", "pos += a * vec3(q * D * cos(theta), sin(theta)).xzy"),
            ],
        ),
        ("gerstner-normal", "gerstner", &[("+= vec3(0.0)", "-= w * a * vec3(D * cos(theta), q * sin(theta)).xzy")]),
    ];
    for (solved, (step, mode, edits)) in solutions.into_iter().enumerate() {
        let failed = failures(&folder);
        assert_eq!((failed[0].0.as_str(), failed.len()), (step, 5 - solved));
        let name = format!("mine/{mode}.vert");
        folder.write(&name, edits.iter().fold(folder.read(&name), |text, (from, to)| text.replace(from, to)));
    }
    assert_eq!(failures(&folder), []);
}

#[test]
fn only_the_students_own_formula_earns_marks() {
    let folder = Folder::new();
    folder.succeed("init mine --exercises");
    let raised =
        ("vPosition = vertex.position;", "vPosition = vertex.position + vec3(0.0, 100.0 * step(90.0, aPos.x), 0.0);");
    folder.write("mine/shared/main.vert", shader_with("shared/main.vert", &[raised]));
    assert_eq!(failures(&folder).len(), 5);
    assert!(folder.run("check --shaders mine").messages.contains("main.vert is edited"));

    for name in ["gerstner.vert/", "./x/../gerstner.vert", "examples/exp-sine.vert", "shared/gerstner_tangents.glsl"] {
        assert_eq!(failures(&Folder::with_shaders(&[("gerstner.vert", format!("#include \"{name}\""))])).len(), 2);
    }
    let own =
        [("gerstner.vert", "#include \"lib/all.glsl\"".into()), ("lib/all.glsl", shader_with("gerstner.vert", &[]))];
    assert_eq!(failures(&Folder::with_shaders(&own)), []);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_earns_nothing() {
    let folder = Folder::with_shaders(&[("sine.vert", "#include \"key/sine.vert\"")]);
    for name in ["sine.vert", "gerstner.vert"] {
        folder.write(&format!("key/{name}"), shader_with(name, &[]));
    }
    for (target, link) in [("key", "mine/key"), ("key/gerstner.vert", "mine/gerstner.vert")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    assert!(folder.run("check --shaders mine --gradescope results.json").out.contains("is a link out of the folder"));
    assert_eq!(serde_json::from_str::<Value>(&folder.read("results.json")).unwrap()["score"], 0.0);
}

#[test]
fn an_input_that_a_shader_declares_and_ignores_costs_no_marks() {
    let ignoring: Edits =
        &[(" + phase[i]", ""), (" * FADE(L[i])", ""), ("S[i] * w", "sqrt(9.8 * w)"), ("phase[64]", "phase[1]")];
    let run = folder_with("sine.vert", ignoring).succeed("check --shaders mine");
    assert!(run.out.contains("does not use FADE, S[], phase[]. That is allowed"), "{}", run.out);
    assert_eq!(failures(&folder_with("sine.vert", &[("+ phase[i]", "- phase[i]")])).len(), 3);
}
