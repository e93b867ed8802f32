//! The challenges and the chapter's exercises, from the terminal.

use crate::support::{Folder, shader_with};

const NAMES: [&str; 7] = ["first-wave", "banner", "drop", "own-sea", "jelly", "twist", "hills"];

#[test]
fn the_starters_are_short_and_fail_and_count_only_with_their_flags() {
    let folder = Folder::new();
    folder.succeed("init class/ann --challenges");
    for name in NAMES {
        let starter = folder.read(&format!("class/ann/{name}.vert"));
        assert!(starter.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//")).count() <= 16);
    }
    folder.succeed("init class/ann --exercises --chapter");
    let out = folder.run("check --shaders class/ann").out;
    for step in ["first-wave-position", "hills-normal", "texture-waves", "foam"] {
        assert!(out.contains(&format!("FAILED  {step}")), "{out}");
    }
    folder.write("class/ann/banner.vert", shader_with("lessons/banner.vert", &[]));
    folder.write("class/ann/chapter.frag", shader_with("examples/chapter.frag", &[]));
    for (flags, marks) in [("", " 0/5 "), ("--chapter", " 4/9 "), ("--challenges", " 2/18 ")] {
        let table = folder.succeed(&format!("mark class {flags}")).out;
        assert!(table.contains(marks), "{table}");
    }
}

#[test]
fn a_users_own_file_with_the_name_of_an_exercise_is_no_exercise() {
    let files = [("twist.vert", shader_with("sine.vert", &[])), ("chapter.frag", shader_with("diffuse.frag", &[]))];
    let out = Folder::with_shaders(&files).succeed("check --shaders mine").out;
    assert!(!out.contains("twist-position") && !out.contains("foam"), "{out}");
}

#[test]
fn check_names_the_broken_rule_of_differentiation_with_no_reference() {
    let differences = "cross(moved(aPos + h * T) - pos, moved(aPos + h * B) - pos) / (h * h)";
    let cases = [
        ("banner", "0.075 * sin(theta) + ", "", "", "product-rule"),
        ("banner", " + amplitude * w * cos(theta)", "", "", "product-rule"),
        ("drop", " * aPos.xz / max(r, 1e-6)", " * vec2(1.0)", "", "inner-derivative"),
        ("twist", differences, "moved(aPos + h * aNormal) - pos", "--set mesh.shape=cube", "normal-moved-as-point"),
        ("banner", "vec3(-slope,", "vec3(-2.0 * slope,", "", "slope-scaled"),
    ];
    for (name, from, to, flags, mistake) in cases {
        let folder = Folder::with_shaders(&[("own.vert", shader_with(&format!("lessons/{name}.vert"), &[(from, to)]))]);
        let out = folder.run(&format!("check mine/own.vert --set grid.length=20 --set grid.offset=0,10 {flags}")).out;
        assert!(out.contains(&format!("{mistake}: ")), "{name}: {out}");
    }
}
