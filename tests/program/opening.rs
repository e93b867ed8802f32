//! A shader that is opened by its path gets a scene that shows its waves, or one sentence that says why not.

use crate::conventions::{folder_with, lifting};
use crate::support::{Folder, Vertex};

const TIME: &str = "uniform float time;";
const THREE_JS_END: &str = "gl_Position = projectionMatrix * modelViewMatrix * vec4(p, 1.0); }";

/// Returns the messages.
#[track_caller]
fn assert_shows_waves(folder: &Folder, file: &str) -> String {
    let messages = folder.succeed(&format!("render {file} --size 160x90 --frames 2 --fps 2 -o a.png")).messages;
    let frames = folder.frames("a.png");
    let water = Vec::from_iter(frames[0].pixels.iter().filter(|pixel| **pixel != frames[0].pixels[0]));
    let mut blues = Vec::from_iter(water.iter().map(|pixel| pixel[2]));
    blues.sort();
    assert!(water.len() > 160 * 90 / 6, "{file}: {messages}");
    assert!(blues[blues.len() * 9 / 10] > blues[blues.len() / 10] + 15, "{file}: {messages}");
    assert!(frames[0].difference_over(3, &frames[1]) > 0.03, "{file}: {messages}");
    messages
}

fn plane_of(vertices: &[Vertex]) -> [f64; 2] {
    [vertices[vertices.len() - 1].rest.y, vertices[0].rest.y]
}

#[test]
fn the_plane_the_camera_the_light_and_the_clock_fit_the_waves() {
    let laid_down = "in vec3 aPos; uniform mat4 projection, view, model; uniform float time; void main() {
        gl_Position = projection * view * model * vec4(aPos.x, sin(0.5 * aPos.x + time) * sin(0.5 * aPos.y), aPos.y, 1); }";
    let cases = [
        (lifting(TIME, "0.08 * sin(6.28 * gl_MultiTexCoord0.x + 3.0 * time)"), "grid.length=2 "),
        (lifting(TIME, "0.05 * sin(20.0 * p.x + time) * sin(14.0 * p.z)"), "grid.length="),
        (lifting(TIME, "9.0 * sin(0.01 * p.x + time)"), "grid.length="),
        (lifting(TIME, "0.05 * sin(0.5 * p.x + time)"), "has uniforms.lightDir"),
        (lifting(TIME, "900.0 + sin(p.x + time)"), "has camera.eye"),
        (lifting(TIME, "sin(p.x + time / 1000.0)"), "bind.time=\"milliseconds\""),
        (laid_down.to_owned(), "writes its height to y"),
        (laid_down.replace("* view ", ""), "model is modelView"),
    ];
    for (text, choice) in cases {
        let messages = assert_shows_waves(&folder_with(&[("a.vert", &text)]), "a.vert");
        assert!(messages.contains(choice) && !messages.contains("warning"), "{choice}: {messages}");
    }
}

#[test]
fn the_fit_yields_to_the_user_and_leaves_a_saved_scene_alone() {
    let text = lifting(TIME, "0.05 * sin(20.0 * p.x + time)");
    let folder = folder_with(&[("a.vert", &text), ("a.toml", "shader = 'a.vert'\ninfer = true")]);
    assert_eq!(plane_of(&folder.dump("a.vert --set grid.length=7")), [-7.0, 0.0]);
    assert_eq!(plane_of(&folder.dump("a.toml")), [-60.0, 0.0]);
}

#[test]
fn check_does_not_blame_the_author_for_starting_values() {
    let height = "a0 * cos(k0 * p.x - time) + a1 * cos(k1 * p.x - time - 1.0); p.x -= a0 * sin(k0 * p.x - time) + a1 * sin(k1 * p.x - time - 1.0)";
    let folder = folder_with(&[("a.vert", &lifting("uniform float time, a0, k0, a1, k1;", height))]);
    assert_shows_waves(&folder, "a.vert");
    folder.succeed("check a.vert");
    assert!(folder.run("check a.vert --set uniforms={a0=1,k0=1,a1=1,k1=1}").out.contains("FAILED  folds"));
}

#[test]
fn a_shader_that_leaves_the_plane_flat_is_told_so() {
    let vertex = lifting(TIME, "sin(time); p.x += 0.5 * sin(p.z + time)");
    let folder = folder_with(&[("a.vert", &vertex), ("a.frag", "void main() { gl_FragColor = vec4(1); }")]);
    let messages = folder.succeed("render a.vert --size 160x90 -o a.png").messages;
    assert!(messages.contains("leaves the plane flat") && !messages.contains("hides the waves"), "{messages}");
}

#[test]
fn the_scenes_waves_are_lowered_where_a_formula_makes_them_steep() {
    let uniforms = "uniform float time, amplitude[4], frequency[4];";
    let height = "9.0 * amplitude[0] * sin(frequency[0] * p.x + time) + 9.0 * amplitude[1] * sin(frequency[1] * p.z)";
    let messages = assert_shows_waves(&folder_with(&[("a.vert", &lifting(uniforms, height))]), "a.vert");
    assert!(messages.contains("wave.0.amplitude="), "{messages}");
}

#[test]
fn a_falloff_in_three_js_gets_a_centred_plane_and_the_names_of_common() {
    let text = format!(
        "#include <common>\n{TIME} void main() {{ vec3 p = position;
        if (!isOrthographic) p.z += sin(PI * p.x + time) * smoothstep(3.0, 0.0, length(position.xy)); {THREE_JS_END}"
    );
    let folder = folder_with(&[("a.glsl", &text)]);
    assert!(!assert_shows_waves(&folder, "a.glsl").contains("warning"));
    let [far, near] = plane_of(&folder.dump("a.glsl"));
    assert!(far == -near && near < 6.0, "{far} {near}");
}

#[test]
fn diffuse_takes_the_place_of_a_fragment_shader_that_shows_nothing() {
    let vertex = lifting(TIME, "0.2 * sin(p.x + time)");
    let cases = [
        ("oops;", "a.frags:1: "),
        ("discard;", "discards"),
        ("", "one colour"),
        ("gl_FragColor.r = gl_FragCoord.x / 160.0;", "do not follow the waves"),
    ];
    for (body, why) in cases {
        let body = format!("gl_FragColor = vec4(1); {body}");
        let folder = folder_with(&[("a.vert", &vertex), ("a.frags", &format!("void main() {{ {body} }}"))]);
        let messages = assert_shows_waves(&folder, "a.vert");
        assert!(messages.contains("diffuse.frag lights the water") && messages.contains(why), "{messages}");
    }
}

#[test]
fn a_shader_opens_whatever_its_ending_and_from_javascript_with_its_true_lines() {
    let lines = [TIME, "void main() { vec3 p = position;", "p.z += sin(p.x + time);", THREE_JS_END];
    let (vertex, red) =
        (lines.join("\n"), "void main() { gl_FragColor = vec4(1, 0, step(0.5, fract(1.0 / gl_FragCoord.w)), 1); }");
    let files = [
        ("a.vshader", format!("\n{vertex}")),
        ("a.vert.txt", format!("\n{vertex}")),
        ("a.ts", format!("// it's `one`\nmake(\"water\", `{vertex}`,\n`{red}`);")),
        ("a.js", format!("const vertex = [\n'{}'].join('\\n'), fragment = \"{red}\";", lines.join("',\n'"))),
        (
            "a.html",
            format!("<p>It's</p><script type=\"x-shader/x-vertex\">\n{vertex}</script><script>f(`{red}`)</script>"),
        ),
    ];
    for (name, text) in files {
        let folder = folder_with(&[(name, &text), ("a.fshader", red), ("a.frag.txt", red)]);
        assert!(folder.render(&format!("{name} --size 160x90")).count([255, 0, 0]) > 1000, "{name}");
        folder.write(name, text.replace("sin(", "oops("));
        folder.run(&format!("dump {name}")).assert_fails(1, &format!("{name}:4: "));
    }
}

#[test]
fn the_longest_of_a_files_shaders_opens_unless_a_key_chooses_another() {
    let lifted = |height: &str| format!("void main() {{ vec3 p = position; p.z += {height}; {THREE_JS_END}");
    let folder = folder_with(&[("a.js", &format!("f(`{}`);\ng(`{}`);", lifted("1.0"), lifted("1.0 + 1.0")))]);
    let messages = folder.succeed("dump a.js --set grid.vertices=2").messages;
    assert!(messages.contains("1 at line 1, 2 at line 2. The longest is used (shader_number=2)"), "{messages}");
    for (setting, height) in [("", 2.0), ("--set shader_number=1", 1.0)] {
        let vertices = folder.dump(&format!("a.js --set grid.vertices=2 --set up=z {setting}"));
        assert!((vertices[0].position.y - height).abs() < 1e-3, "{vertices:?}");
    }
    folder.run("dump a.js --set shader_number=3").assert_fails(1, "a.js holds 2 vertex shaders");
}

#[test]
fn newer_older_and_bundled_glsl_opens() {
    let samplers = "#version 330\nuniform samplerCube sky; uniform sampler3D mist; uniform sampler2DShadow shade;";
    let cases = [
        ("#version 460\nconst float h[2] = {1.0, 0.4};", "h[0] + h[1]"),
        (
            "#version 330\n#extension GL_ARB_shading_language_420pack : enable
          struct W { vec2 d; float a; }; const W w[] = {{{1, 0}, 1.0}, {{0, 1}, 0.4},};",
            "w[0].a + w[1].a * w[1].d.y",
        ),
        ("#version 420\nvec2 d[2] = { vec2(1, 0), vec2(0, 1) };", "d[0].x + 0.4 * d[1].y"),
        ("#version 420\nconst mat2 m = { vec2(sqrt(1.0), 0), vec2(0, sqrt(0.16)) };", "m[0].x + m[1].y"),
        ("#version 450\n#extension GL_GOOGLE_include_directive : require\n#include lib/wave;", "HEIGHT"),
        ("#version 120", "1.4 * sign(gl_LightModel.ambient.x * gl_LightSource[1].diffuse.z * gl_Fog.end)"),
        (samplers, "1.4 + 1e-9 * (texture(sky, p.xyz).x + texture(mist, p.xyz).x + texture(shade, p.xyz))"),
    ];
    for (declarations, height) in cases {
        let folder =
            folder_with(&[("a.vert", &lifting(declarations, height)), ("lib/wave.glsl", "#define HEIGHT 1.4")]);
        assert!((folder.dump("a.vert --set grid.vertices=4")[0].position.y - 1.4).abs() < 1e-3, "{declarations}");
    }
}

#[test]
fn a_jpeg_is_read_with_its_bottom_row_first() {
    let folder =
        folder_with(&[("a.vert", &lifting("uniform sampler2D map;", "texture2D(map, gl_MultiTexCoord0.xy).r"))]);
    folder.copy_in("tests/images", ".");
    let vertices = folder.dump("a.vert --set grid.vertices=4 --set uniforms.map=white-top.jpg");
    assert!(vertices[0].position.y < 0.05 && vertices[15].position.y > 0.95, "{vertices:?}");
}

#[test]
fn the_scenes_keys_override_the_measured_axes() {
    let folder = Folder::new();
    folder.copy_in("tests/conventions", ".");
    let dump = |flags| folder.dump(&format!("three_js.glsl --time 1.3 --set grid.vertices=9 {flags}"));
    let (measured, given, wrong_space) =
        (dump(""), dump("--set up=z --set normal_space=view"), dump("--set normal_space=object"));
    assert!(measured[5].position == given[5].position && measured[5].normal == given[5].normal);
    assert!(measured[5].normal.distance(wrong_space[5].normal) > 0.3);
    assert!(measured[5].position.y != 0.0 && dump("--set up=y").iter().all(|vertex| vertex.position.y.abs() < 1e-4));
}

#[test]
fn what_cannot_open_gets_one_sentence() {
    let glslify = lifting("#pragma glslify: noise = require(glsl-noise/simplex/2d)", "noise(p.xz)");
    let cases = [
        ("a.shader", "Shader \"Water\" { SubShader { CGPROGRAM ENDCG } }", "is a Unity shader"),
        ("a.gdshader", "shader_type spatial;\nvoid vertex() {}", "is a Godot shader"),
        ("a.wgsl", "@vertex fn main() -> @builtin(position) vec4<f32> {}", "is a WGSL shader"),
        ("a.js", "import vertex from './a.vert';", "no string or script tag"),
        ("a.js", "`void main() {\ngl_Position = vec4(${height}); }`", "a.js:2: JavaScript fills in"),
        ("a.glb", "glTF", "Export it as OBJ"),
        ("a.vert", &glslify, "a.vert:1: this line needs glslify"),
        ("a.vert", &lifting("", "gl_BackMaterial.shininess"), "no built-in `gl_BackMaterial`"),
        ("a.vert", &lifting("", "1.0\n\nfloat x = 1.0"), "A `;` is probably missing at the end of line 3."),
    ];
    for (name, text, cause) in cases {
        let run = folder_with(&[(name, text)]).run(&format!("dump {name}"));
        run.assert_fails(1, cause);
        assert!(run.messages.lines().count() <= 2, "{}", run.messages);
    }
    let folder = folder_with(&[("boat.glb", "glTF")]);
    folder.run("dump --set mesh.file=boat.glb").assert_fails(1, "This is a glTF file. Export it as OBJ");
    folder.run("render -o v.mp4").assert_fails(2, "ffmpeg -framerate 30 -i frame%04d.png -pix_fmt yuv420p v.mp4");
}

#[test]
fn a_fragment_shader_in_its_own_script_is_used() {
    let vertex = format!("export default `{}`;", lifting(TIME, "sin(p.x + time)"));
    let red = "void main() { gl_FragColor = vec4(1, 0, step(0.5, fract(1.0 / gl_FragCoord.w)), 1); }";
    let fragment = format!("// The water's colour.\nexport default `\n{red}`;");
    let folder = folder_with(&[("vertex.shader.js", &vertex), ("fragment.shader.js", &fragment)]);
    assert!(folder.render("vertex.shader.js --size 160x90").count([255, 0, 0]) > 1000);
    folder.write("fragment.shader.js", fragment.replace("fract", "oops"));
    assert!(folder.succeed("dump vertex.shader.js --set grid.vertices=4").messages.contains("fragment.shader.js:3: "));
}

#[test]
fn steep_waves_from_the_programs_noise_name_their_texture() {
    let uniforms = "uniform float time; uniform sampler2D bumps;";
    for (height, is_steep) in [("40.0", true), ("1.0", false)] {
        let text = lifting(uniforms, &format!("{height} * texture2D(bumps, 0.02 * p.xz + 0.1 * time).r"));
        let messages = folder_with(&[("a.vert", &text)]).succeed("render a.vert --size 64x36 -o a.png").messages;
        assert_eq!(messages.contains("the texture `bumps`"), is_steep, "{messages}");
    }
    // Noise that is read by uv becomes gentle on a larger plane.
    let text = lifting(uniforms, "40.0 * texture2D(bumps, gl_MultiTexCoord0.xy + 0.1 * time).r");
    let messages = assert_shows_waves(&folder_with(&[("a.vert", &text)]), "a.vert");
    assert!(messages.contains("grid.length=") && !messages.contains("warning"), "{messages}");
}
