//! A user's shaders, in both forms: that they run everywhere, and what is said when they do not.

use crate::support::{FLAT_WATER, Folder, degrees_between, file_with, released_shader_with, shader_with};

const EVERY_PASS: [&str; 12] = [
    "view=normals",
    "view=compression",
    "view=normal-error",
    "wireframe=true",
    "arrows=true",
    "prepass={}",
    "shadows={}",
    "normals=finite-difference",
    "normals=exact",
    "compare=modes",
    "grid.rotation=30",
    "filter={} --set grid.vertices=40",
];

fn typed() -> Folder {
    let folder = Folder::new();
    folder.copy_in("tests/typed", "mine");
    folder
}

fn failure(name: &str, text: String) -> String {
    let run = Folder::with_shaders(&[(name, text)]).run("render --shaders mine --size 64x36 -o a.png");
    run.assert_fails(1, name);
    run.messages
}

#[test]
fn what_is_typed_from_the_tutorial_draws_the_shipped_pictures_in_every_pass() {
    let folder = typed();
    let modes = ["flat", "sine", "gerstner"].map(|mode| format!("mode={mode}"));
    for setting in modes.iter().map(String::as_str).chain(EVERY_PASS) {
        let [mine, shipped] =
            ["--shaders mine", ""].map(|shaders| folder.render(&format!("{shaders} --time 3 --set {setting}")));
        assert!(mine.difference_over(2, &shipped) < 0.002, "{setting}: {}", mine.difference_over(2, &shipped));
    }
    assert_eq!(folder.succeed("check --shaders mine").out.matches("passed").count(), 6);

    // It has no FADE, so the whole of it fades toward the shore and the horizon.
    let island = "--set sky={} --set seabed={} --set tiles={} --set boat={} --set reflection={}";
    assert!(folder.render(&format!("{island} --shaders mine")).difference_over(24, &folder.render(island)) < 0.1);
    let [mine, shipped] = ["--shaders mine", ""].map(|shaders| folder.dump(&format!("{shaders} --set seabed={{}}")));
    assert!(mine.iter().zip(shipped).all(|(mine, shipped)| mine.position.distance(shipped.position) < 1e-3));
    assert!(folder.succeed("source circular --shaders mine").messages.contains("uses no center[]"));
}

#[test]
fn either_kind_of_vertex_shader_works_with_either_kind_of_fragment_shader() {
    let loose =
        [("out VS_OUT { vec3 Position; vec3 Normal; } vs_out;", "out vec3 vPosition, vNormal;"), ("vs_out.", "v")];
    let vertices = [
        shader_with("gerstner.vert", &loose),
        released_shader_with("gerstner.vert", &[]),
        file_with("tests/typed/gerstner.vert", &[]),
    ];
    let fragments = [
        shader_with("diffuse.frag", &[]),
        released_shader_with("diffuse.frag", &[("diff", "light")]),
        file_with("tests/typed/diffuse.frag", &[]),
    ];
    let expected = Folder::new().render("");
    for (vertex, fragment) in
        vertices.iter().flat_map(|vertex| fragments.iter().map(move |fragment| (vertex, fragment)))
    {
        let folder = Folder::with_shaders(&[("gerstner.vert", vertex), ("diffuse.frag", fragment)]);
        assert!(folder.render("--shaders mine").difference(&expected) < 1e-3, "{vertex}\n{fragment}");
    }
}

#[test]
fn a_users_names_never_clash_with_the_laboratorys() {
    let names = "uniform mat4 model;\nuniform float scale = 1.0;\nconst float SKY = 1.0, A = 1.0;\nstruct Rest { float tile; };\n\
        float calls = 0.0;\nfloat move(float center) { calls += 1.0; return center * scale * SKY * A * calls * model[3][3]; }\n// p is";
    let displace = released_shader_with(
        "gerstner.vert",
        &[("// p is", names), ("    return Surface", "position.y = move(position.y);\nreturn Surface")],
    );
    let folder = Folder::with_shaders(&[("gerstner.vert", displace)]);
    for flags in ["", "--set view=height --set compare=normals", "--set view=uv --normals exact", "sea"] {
        let changed = folder.render(&format!("{flags} --shaders mine")).difference_over(40, &folder.render(flags));
        assert!(changed < 0.02, "{flags}: {changed}");
    }
}

#[test]
fn a_comment_swallows_nothing_in_any_encoding() {
    let shipped = shader_with("gerstner.vert", &[]);
    let (before, after) = shipped.split_once("Equation 9.").unwrap();
    for comment in [&b"C:\\work\\"[..], b"\xb3\x5c", "式 9，θ é".as_bytes()] {
        let text = [b"\xef\xbb\xbf", before.as_bytes(), comment, after.replace('\n', "\r\n").as_bytes()].concat();
        let folder = Folder::with_shaders(&[("gerstner.vert", text)]);
        assert_eq!(
            folder.succeed("dump --shaders mine --normals exact").out,
            folder.succeed("dump --normals exact").out
        );
    }
}

#[test]
fn source_prints_the_shipped_files_byte_for_byte() {
    let [vertex, fragment] = ["sine.vert", "diffuse.frag"].map(|name| shader_with(name, &[]));
    let expected = format!("// ==== vertex shader ====\n{vertex}// ==== fragment shader ====\n{fragment}");
    assert_eq!(Folder::new().succeed("source --mode sine").out, expected);
}

#[test]
fn a_compile_error_gives_the_true_file_and_line() {
    let cases = [
        ("gerstner.vert", "pos.y +=", ""),
        ("shared/displaced.glsl", "return moved;", "--set arrows=true"),
        ("diffuse.frag", "FragColor =", ""),
    ];
    for (name, line, flags) in cases {
        let number = shader_with(name, &[]).lines().position(|text| text.contains(line)).unwrap() + 1;
        let folder = Folder::with_shaders(&[(name, shader_with(name, &[(line, &format!("oops = 1; {line}"))]))]);
        folder.run(&format!("render --shaders mine {flags} -o a.png")).assert_fails(1, &format!("{name}:{number}: "));
    }
    assert!(failure("diffuse.frag", "\n".to_owned()).contains("diffuse.frag is empty"));
    let neither = failure("gerstner.vert", released_shader_with("gerstner.vert", &[("displace(", "displase(")]));
    assert!(neither.contains("`void main()`") && neither.contains("`Surface displace(vec2 p)`"));
}

#[test]
fn errors_say_what_to_write() {
    let cases = [
        (("vec3 pos", "float3 pos"), ":30: GLSL 3.30 has no `float3`: write vec3"),
        (("sin(theta);", "lerp(0.0, 1.0, theta);"), "write mix(a, b, t)"),
        (("sin(theta);", "saturate(theta);"), "write clamp(x, 0.0, 1.0)"),
        (("sin(theta);", "frac(theta);"), "write fract"),
        (("sin(theta);", "p.z;"), "the world's z is p.y"),
        (("sin(theta);", "theta^2;"), "write x * x"),
        (("pos = aPos;", "pos = aPos；"), ":30: `；` (U+FF1B) is not a GLSL character: write ;"),
        (("n.y -=", "n.y −="), "write -"),
        (("    }\n    if", "    if"), ":28: this { is never closed"),
        (("// Equation 9.", "/* Equation 9."), ":44: this /* is never closed"),
        (("[64]", "[3]"), "L[3] is too short for this scene's 4 waves"),
        (("i++", "i--"), ":33: this loop was still running"),
        (
            ("    gl_Position =", "float x = 0.0; while (x < 1.0) { pos.y += x; }\ngl_Position ="),
            ":54: this loop was still running",
        ),
        (("aPos;\nout", "aPos;\nin float wet;\n#define PI (3.0 * wet)\nout"), "a mesh has no attribute `wet`"),
    ];
    for (edit, wanted) in cases {
        let message = failure("gerstner.vert", shader_with("gerstner.vert", &[edit]));
        assert!(message.contains(wanted), "{edit:?}: {message}");
    }
    let unwritten = failure(
        "diffuse.frag",
        shader_with("diffuse.frag", &[("out vec4", "in vec3 Normal;\nout vec4"), ("fs_in.Normal", "Normal")]),
    );
    assert!(
        unwritten.contains("diffuse.frag:5: gerstner.vert writes no `vec3 Normal`")
            && unwritten.contains("in vec3 vNormal;")
    );
    let edits = [("out vec4", "uniform vec2 D[2];\nout vec4"), ("* diff", "* diff * D[1].x")];
    assert!(failure("diffuse.frag", shader_with("diffuse.frag", &edits)).contains("D[2] is too short"));
    let endless =
        shader_with("diffuse.frag", &[("    FragColor =", "for (int j = 0; j < 3;) diff *= 0.9;\nFragColor =")]);
    assert!(failure("diffuse.frag", endless).contains("diffuse.frag:12: this loop was still running"));
}

/// Mesa unrolls such a loop. Where that leaves an endless one, softpipe hangs as a GPU would, and llvmpipe hides it.
#[cfg(target_os = "linux")]
#[test]
fn the_trial_draw_ends_when_the_waves_just_fill_the_arrays() {
    let folder = Folder::with_shaders(&[("gerstner.vert", shader_with("gerstner.vert", &[("[64]", "[4]")]))]);
    let mut command = std::process::Command::new("timeout");
    command.args(["60", crate::support::PROGRAM, "dump", "--set", "grid.vertices=2", "--shaders"]);
    command.arg(folder.path("mine")).envs([("GALLIUM_DRIVER", "softpipe"), ("LIBGL_ALWAYS_SOFTWARE", "1")]);
    let run = crate::support::Run::of(&mut command);
    assert_eq!((run.status, run.out.lines().count()), (Some(0), 5), "{}", run.messages);
}

#[test]
fn a_broken_mode_is_reported_and_leaves_the_others_running() {
    let folder = Folder::with_shaders(&[
        ("sine.vert", "void main() { oops }".to_owned()),
        ("gerstner.vert", shader_with("flat.vert", &[])),
    ]);
    assert!(folder.succeed("render --shaders mine -o a.png").messages.contains("sine.vert:1"));
    assert!(folder.picture("a.png").count(FLAT_WATER) > 100_000);
    folder.run("render --shaders mine --mode sine -o a.png").assert_fails(1, "sine.vert:1");
}

#[test]
fn an_edited_fragment_shader_shades_the_water_or_the_user_is_told_what_does() {
    let folder = Folder::with_shaders(&[(
        "diffuse.frag",
        shader_with("diffuse.frag", &[("waterColor * diff", "1.0, 0.0, 0.0")]),
    )]);
    assert!(folder.render("--shaders mine").count([255, 0, 0]) > 10_000);
    for part in ["ripples={}", "boat={}"] {
        assert!(
            folder
                .succeed(&format!("source --shaders mine --set {part}"))
                .messages
                .contains("sea/water.frag shades this scene")
        );
    }
    assert!(folder.render("--shaders mine --set boat={} --set fragment=diffuse.frag").count([255, 0, 0]) > 10_000);
}

#[test]
fn a_displacement_of_ones_own_is_shaded_by_finite_differences_and_reaches_every_pass() {
    let height = "sin(0.3 * p.x + iTime) * cos(0.2 * p.y)";
    let displace = format!(
        "#include \"shared/wave.glsl\"\nSurface displace(vec2 p) {{ return Surface(vec3(p.x, {height}, p.y), vec3(0, 1, 0)); }}"
    );
    let complete = format!(
        "in vec3 aPos; uniform mat4 projection, view, model; uniform float iTime;
        void main() {{ vec2 p = aPos.xz; gl_Position = projection * view * model * vec4(p.x, {height}, p.y, 1); }}"
    );
    for (own, flat) in
        [(displace, released_shader_with("flat.vert", &[])), (complete, file_with("tests/typed/flat.vert", &[]))]
    {
        let folder = Folder::with_shaders(&[("gerstner.vert", own)]);
        for vertex in folder.dump("--shaders mine --normals finite-difference --time 20 --set grid.offset=40,7") {
            let ((sin_x, cos_x), (sin_z, cos_z)) =
                ((0.3 * vertex.rest.x + 20.0).sin_cos(), (0.2 * vertex.rest.y).sin_cos());
            assert!((vertex.position.y - sin_x * cos_z).abs() < 1e-3);
            assert!(degrees_between(vertex.normal, glam::dvec3(-0.3 * cos_x * cos_z, 1.0, 0.2 * sin_x * sin_z)) < 0.1);
        }
        let probed = &folder.probe("--shaders mine --time 20 --at 3,-7")[0];
        assert!((probed[2] - 20.9_f64.sin() * 1.4_f64.cos()).abs() < 1e-4, "{probed:?}");

        // With the flat formula in Gerstner's file, any pass that kept the built-in one would show.
        folder.write("mine/gerstner.vert", flat);
        let still = "--set wave=[{wavelength=9,amplitude=0}]";
        for extra in [
            "view=normals",
            "view=compression",
            "wireframe=true",
            "arrows=true",
            "prepass={}",
            "shadows={}",
            "tiles={}",
        ] {
            let edited = folder.render(&format!("--shaders mine --set {extra}"));
            assert!(edited.difference(&folder.render(&format!("{still} --set {extra}"))) < 0.01, "{extra}");
        }
        assert!(folder.render("cove --shaders mine").difference(&folder.render("cove")) > 0.1);
    }
}
