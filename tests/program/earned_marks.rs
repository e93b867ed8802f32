//! No file that students are given earns a mark, and an assignment that they have is not replaced by another.

use crate::class::{REFERENCE, with_homework};
use crate::support::{Folder, shader_with};

fn with_fragment_solution(solution: &str) -> Folder {
    let reference = format!(
        "#version 330 core\nin vec3 vPosition; uniform vec3 eye; out vec4 color;\nvoid main() {{\n\
         color = vec4(0.1, 0.3, 0.6, 1.0);\n// BEGIN SOLUTION\n{solution}\n// END SOLUTION\n}}\n"
    );
    Folder::with_shaders(&[("look.frag", reference)])
}

#[test]
fn the_trials_reach_far_fog_and_high_foam_or_assign_refuses() {
    let assign = "assign mine -o a.json --starter class/ann";
    for solution in [
        "color.r += smoothstep(100.0, 300.0, distance(eye, vPosition));",
        "color.r += smoothstep(2.5, 3.0, vPosition.y);",
    ] {
        let folder = with_fragment_solution(solution);
        folder.succeed(assign);
        folder.write("class/bob/look.frag", folder.read("mine/look.frag"));
        folder.write("class/cy/look.frag", folder.read("mine/look.frag").replace("0.6, 1.0", "0.6, 0.0"));
        let table = folder.succeed("mark class --against a.private.json").out;
        let marks = Vec::from_iter(table.lines().filter_map(|line| line.split_whitespace().nth(1)));
        assert_eq!(marks[1..4], ["0/1", "1/1", "0/1"], "{table}");
    }
    let folder = with_fragment_solution("color.r += step(900.0, vPosition.y);");
    folder.run(assign).assert_fails(1, "its starter file passes every step");
    assert_eq!(folder.names(), ["mine"]);
}

#[test]
fn a_step_that_a_given_file_passes_carries_no_mark() {
    let only_normal =
        REFERENCE.replace("    // BEGIN SOLUTION\n", "").replace("    n.xz", "    // BEGIN SOLUTION\n    n.xz");
    let folder = Folder::with_shaders(&[("wave.vert", &only_normal)]);
    folder.write("mine/assignment.toml", "weight = 2");
    assert!(folder.succeed("assign mine -o a.json --starter ann").messages.contains("wave-position earns no marks"));
    assert!(folder.succeed("mark ann mine --against a.private.json").out.contains("0/2  +."));

    folder.write("mine/assignment.toml", "step.wave-position.weight = 2");
    folder.run("assign mine -o b.json").assert_fails(1, "wave-position has a weight, but the starter file");
    folder.write("mine/assignment.toml", "");
    folder.write("mine/first.vert", REFERENCE);
    folder.run("assign mine -o b.json").assert_fails(1, "given wave.vert, which passes first-position");
}

#[test]
fn a_clamp_with_its_arguments_in_the_wrong_order_fails_in_a_vertex_shader_too() {
    let edits = [("clamp(Q[i]", "clamp(0.0, 1.0, Q[i]"), ("1e-30), 0.0, 1.0)", "1e-30))")];
    let folder = Folder::with_shaders(&[("gerstner.vert", shader_with("gerstner.vert", &edits))]);
    let out = folder.run("check --shaders mine").out;
    assert!(out.contains("FAILED  gerstner-position") && out.contains("clamp(x, lowest, highest)"), "{out}");
}

#[test]
fn assign_replaces_the_same_homework_and_never_another() {
    let folder = with_homework();
    let flags = "-o public.json --private private.json";
    folder.succeed(&format!("assign key {flags} --page page.html"));
    let id = |name: &str| folder.read(name).split("\"id\":").nth(1).unwrap()[..18].to_owned();
    let first_id = id("page.html");
    folder.write("key/wave.vert", REFERENCE.replace("size", "amplitude"));
    folder.succeed(&format!("assign key {flags} --page page.html"));
    assert_eq!([id("page.html"), id("public.json")], [first_id.as_str(); 2]);

    let files = || ["public.json", "private.json", "page.html"].map(|name| folder.read(name));
    let before = files();
    folder.write("other/wave.vert", REFERENCE.replace("+ iTime", "- iTime"));
    folder.run(&format!("assign other {flags}")).assert_fails(1, "public.json is another homework");
    folder.run("assign other -o new.json --page page.html").assert_fails(1, "is not the page of this homework");
    assert!(files() == before && !folder.path("new.json").exists());
}
