//! shading.frag, its exercises, and fragment shaders as homework.

use crate::support::*;

#[test]
fn the_shading_colours_every_mode_and_a_shader_in_another_convention() {
    let folder = Folder::new();
    folder.copy_in("tests/conventions", "other");
    for scene in ["--mode flat", "--mode sine", "--mode gerstner", "other/three_js.glsl"] {
        let plain = folder.render(scene);
        let shaded = folder.render(&format!("{scene} --set fragment=shading.frag"));
        assert!(shaded.difference_over(10, &plain) > 0.1, "{scene}");
        assert_eq!(shaded.count([0, 0, 0]), 0, "{scene}");
    }
    // The water fills the lower half of `shaded`, and some of it glints.
    let shaded = folder.render("shaded --size 640x360");
    assert!(shaded.difference(&folder.render("shaded --size 640x360 --mode flat")) > 0.4);
    assert!(shaded.count([255, 255, 255]) > 200);
    assert!(shader_with("shading.frag", &[]).lines().count() <= 90);
}

#[test]
fn the_shading_exercises_count_only_when_they_are_asked_for() {
    let folder = Folder::new();
    folder.succeed("init class/ann --exercises");
    assert!(!folder.path("class/ann/shading.frag").exists());
    assert!(folder.succeed("init class/ann --exercises --shading").messages.contains("wrote 1 files"));
    let solved =
        shader_with("shading.frag", &[("normalize(P - eye)", "normalize(P - eye) * 1.0"), ("1.0 / gamma", "gamma")]);
    folder.write("class/bob/Shading (1).frag.txt", &solved);
    folder.write("bob/shading.frag", &solved);

    let out = folder.run("check --shaders bob --gradescope results.json").out;
    assert!(
        out.contains("passed  ripples") && out.contains("FAILED  gamma") && out.contains("gamma-inverted"),
        "{out}"
    );
    assert!(!folder.read("results.json").contains("ripples"));
    folder.run("check --shaders bob --shading --gradescope results.json");
    assert!(folder.read("results.json").contains("\"score\": 4.0"));
    folder.render("--shaders bob --trial gamma/one-colour");

    assert!(folder.succeed("mark class/bob").out.contains("0/5"));
    let out = folder.succeed("mark class --shading").out;
    assert!(out.contains("0/10") && out.contains("shading.frag is the untouched") && out.contains("4/10"), "{out}");
}

const STRIPES: &str = "#version 330 core
in vec3 vPosition, vNormal;
in float height;
out vec4 FragColor;
uniform vec3 eye;
uniform float bands = 2.0; // 1..4
void main() {
    vec3 color = vec3(0.0);
    // BEGIN SOLUTION
    float rim = 1.0 - dot(normalize(vNormal), normalize(eye - vPosition));
    color = vec3(rim, 0.5 + 0.5 * sin(bands * height), length(fwidth(vPosition.xz)));
    // END SOLUTION
    FragColor = vec4(color, 1.0);
}
";

#[test]
fn a_fragment_shader_can_be_homework() {
    let folder = Folder::new();
    let vertex = "#version 330 core
        layout(location = 0) in vec3 aPos;
        uniform mat4 projection, view;
        out float height;
        void main() {
            height = sin(0.4 * aPos.x);
            gl_Position = projection * view * vec4(aPos.x, height, aPos.z, 1.0);
        }";
    folder.write("key/stripes.vert", vertex);
    folder.write("key/stripes.frag", STRIPES);
    folder.write("key/diffuse.frag", shader_with("diffuse.frag", &[]));
    folder.write("key/assignment.toml", "step.stripes-color.weight = 3");
    let messages = folder.succeed("assign key -o hw.json --starter class/starter").messages;
    assert!(messages.contains("steps stripes-color") && !messages.contains("diffuse-color"), "{messages}");
    assert!(messages.contains("stripes-position earns no marks"), "{messages}");
    assert!(!folder.read("hw.json").contains("rim") && !folder.read("hw.json").contains("private"));

    // The name of the output that the two shaders share is the student's to choose.
    folder.write("class/right/stripes.vert", vertex.replace("height", "lift"));
    folder.write("class/right/stripes.frag", STRIPES.replace("height", "lift"));
    folder.write("class/short/stripes.vert", vertex);
    folder.write("class/short/stripes.frag", STRIPES.replace("normalize(vNormal)", "vNormal"));
    let out = folder.succeed("mark class --against hw.private.json --feedback pages").out;
    let marks = Vec::from_iter(out.lines().skip(1).take(3).map(|line| line.split_whitespace().nth(1).unwrap()));
    assert_eq!(marks, ["3/3", "0/3", "0/3"], "{out}");
    assert!(folder.read("pages/short.html").contains("expected colour"));

    folder.write("class/short/stripes.frag", STRIPES.replace("bands * height", "2.0 * height"));
    assert!(folder.run("check --shaders class/short --against hw.json").out.contains("another value of bands"));
}

#[test]
fn a_fragment_shader_alone_runs_on_gerstners_waves_unless_its_colour_depends_on_the_driver() {
    let folder = Folder::new();
    let reference = STRIPES.replace("in float height", "in float vCompression").replace("height", "vCompression");
    folder.write("key/foam.frag", &reference);
    folder.write("key/calm.toml", "fragment = 'foam.frag'\nuniforms.bands = 3");
    folder.succeed("assign key -o hw.json");
    folder.succeed("check --shaders key --against hw.private.json");
    folder.write("mine/foam.frag", "#include \"shading.frag\"");
    assert!(folder.run("check --shaders mine --against hw.json").out.contains("can include only its own files"));

    folder.write("key/foam.frag", reference.replace("vec3(rim", "vec3(fract(sin(vPosition.x) * 43758.5453)"));
    folder.run("assign key -o hw.json").assert_fails(1, "depends on the driver");
}

/// The colour in the middle of the picture, for a fragment shader that declares `inputs` and draws `color`.
fn middle_color(folder: &Folder, inputs: &str, color: &str, arguments: &str) -> ([u8; 3], String) {
    let main = format!("void main() {{ FragColor = vec4({color}, 1.0); }}");
    folder.write("mine.frag", format!("#version 330 core\n{inputs}\nout vec4 FragColor;\n{main}"));
    let run = folder.succeed(&format!("render scene.toml --size 65x65 {arguments} -o a.png"));
    (folder.picture("a.png").pixels[32 * 65 + 32], run.messages)
}

#[test]
fn any_fragment_shader_can_read_the_seas_inputs_and_its_own_values_win() {
    // Straight down on a crest at x = 2, where q w A is 0.5.
    let folder = Folder::with_scene(
        "fragment = 'mine.frag'
        camera = { eye = [2, 9, -30], target = [2, 0, -30] }
        wave = [{ direction = [1, 0], wavelength = 8, amplitude = 1, steepness = 0.5 }]",
    );
    let near = |found: [u8; 3], expected: [u8; 3]| found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2);
    let surface = "in vec2 vRest; in float vCompression, vDepth;";
    let own = shader_with("gerstner.vert", &[("void main() {", "out float vDepth;\nvoid main() { vDepth = aPos.x;")]);
    folder.write("own.vert", own);
    let color = "vRest.x / 10.0, vCompression, vDepth / 10.0";
    let (found, messages) = middle_color(&folder, surface, color, "");
    assert!(near(found, [51, 128, 255]) && messages.contains("needs the table [seabed]"), "{found:?} {messages}");
    let (found, _) = middle_color(&folder, surface, color, "--set seabed={depth=3,radius=900,center=[0,-900]}");
    assert!(near(found, [51, 128, 102]), "{found:?}");
    let (found, messages) = middle_color(&folder, surface, color, "--set shader=own.vert");
    assert!(near(found, [51, 128, 51]) && !messages.contains("seabed"), "{found:?} {messages}");

    let maps =
        "uniform samplerCube skyMap; uniform sampler2D rippleMap; uniform float rippleTile; uniform vec4 viewport;";
    let color = "rippleTile / 10.0, gl_FragCoord.x * viewport.z, \
        texture(skyMap, vec3(0, 1, 0)).b > 0.1 && length(textureLod(rippleMap, vec2(0.3), 0.0).rg) > 0.0";
    let (found, messages) = middle_color(&folder, maps, color, "--set sky={} --set ripples.tile=4");
    assert!(near(found, [102, 128, 255]) && !messages.contains("needs"), "{found:?} {messages}");
    let (found, messages) = middle_color(&folder, maps, color, "--set uniforms.rippleTile=2");
    assert!(near(found, [51, 128, 0]) && messages.contains("[sky]") && messages.contains("[ripples]"), "{messages}");
}

#[test]
fn the_chapters_starter_file_runs_in_its_lesson_and_lacks_only_the_ripples() {
    let starter = file_with("src/check/exercises/sets/chapter/1-chapter.frag", &[]);
    let messages = Folder::with_shaders(&[("chapter.frag", starter)])
        .succeed("render foam --shaders mine --size 96x54 -o a.png")
        .messages;
    assert!(messages.lines().count() == 1 && messages.contains("read `rippleMap`"), "{messages}");
}
