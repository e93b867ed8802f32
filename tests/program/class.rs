//! Graded homework: marks that must be earned, the downloads of course sites, and feedback.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, shader_with};

pub const REFERENCE: &str = "#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform float height = 1.5; // 0..3
uniform vec2 wave = vec2(0.4, 0.3);
uniform bool doubled = false;
out vec3 vPosition, vNormal;
void main() {
    vec3 pos = aPos, n = vec3(0.0, 1.0, 0.0);
    // BEGIN SOLUTION
    float secret = dot(wave, aPos.xz) + iTime;
    float size = doubled ? 2.0 * height : height;
    pos.y = size * sin(secret);
    n.xz = -size * cos(secret) * wave;
    // END SOLUTION
    vPosition = pos;
    vNormal = n;
    gl_Position = projection * view * model * vec4(pos, 1.0);
}
";

/// Right, and written in its own way, which `number` decides.
pub fn right(number: usize) -> String {
    REFERENCE.replace("secret", "angle").replace("+ iTime", &format!("+ iTime + 0.0 * {number}.0"))
}

/// The same in this many statements, which is at least four.
pub fn right_in(statements: usize, number: usize) -> String {
    right(number).replace("    pos.y =", &("    size *= 1.0;\n".repeat(statements - 4) + "    pos.y ="))
}

pub fn with_homework() -> Folder {
    let folder = Folder::new();
    folder.write("key/wave.vert", REFERENCE);
    folder.write("key/assignment.toml", "[step.wave-position]\nweight = 2.5\n");
    folder.succeed("assign key -o public.json --private private.json --starter starter");
    folder
}

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        match name.split_once(" -> ") {
            Some((link, target)) => zip.add_symlink(link, target, SimpleFileOptions::default()).unwrap(),
            None => {
                zip.start_file(*name, SimpleFileOptions::default()).map(|()| zip.write_all(bytes).unwrap()).unwrap()
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

/// The rows of the marks file, without the heading and the steps.
pub fn marked(folder: &Folder, arguments: &str) -> Vec<String> {
    folder.succeed(&format!("mark {arguments} --against private.json -o marks.csv"));
    folder.read("marks.csv").lines().skip(1).map(|row| row[..row.len() - 4].to_owned()).collect()
}

#[test]
fn a_typed_in_value_fails_and_the_private_trials_share_no_answer() {
    let folder = with_homework();
    let typed = [
        ("? 2.0 * height : height", "? 3.0 : 1.5"),
        ("dot(wave,", "dot(vec2(0.4, wave.y),"),
        ("doubled ?", "false ?"),
        ("+ iTime", "+ min(iTime, 1.3)"),
    ];
    for (edit, against) in typed.into_iter().zip(["public", "private"].into_iter().cycle()) {
        folder.write("mine/wave.vert", REFERENCE.replace(edit.0, edit.1));
        assert!(
            folder.run(&format!("check --shaders mine --against {against}.json")).out.starts_with("FAILED"),
            "{edit:?}"
        );
    }
    folder.write("mine/wave.vert", REFERENCE.replace("? 2.0 * height : height", "? 3.0 : 1.5"));
    assert!(folder.run("check --shaders mine --against public.json").out.contains("does not use: height\n"));
    folder.write("mine/wave.vert", right(1));
    folder.succeed("check --shaders mine --against public.json");

    let [public, private] =
        ["public.json", "private.json"].map(|name| serde_json::from_str::<Value>(&folder.read(name)).unwrap());
    let [public, all] = [public, private].map(|file| file["tasks"][0]["trials"].as_array().unwrap().clone());
    assert!(all.len() == 2 * public.len() && all.starts_with(&public));
    for (a, b) in public.iter().zip(&all[public.len()..]) {
        assert_ne!(a["answers"], b["answers"], "{}", a["name"]);
    }
    assert!(
        !folder.read("starter/wave.vert").contains("secret")
            && folder.read("starter/wave.vert").contains("vPosition = pos;")
    );

    folder.write("mine/wave.vert", right(1).replace("-size * cos", "size * cos"));
    assert_eq!(folder.run("check --shaders mine --against private.json --gradescope results.json").status, Some(1));
    let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert_eq!((&results["score"], &results["tests"][1]["max_score"]), (&2.5.into(), &1.0.into()));
    assert!(results["tests"][1]["output"].as_str().unwrap().contains("uphill"));
}

#[test]
fn assign_refuses_what_would_lose_work_or_mark_nothing_and_warns_of_a_wrong_normal() {
    let folder = Folder::new();
    let assign = |reference: &str, settings: &str, flags: &str| {
        folder.write("key/wave.vert", reference);
        folder.write("key/assignment.toml", settings);
        folder.run(&format!("assign key {flags}"))
    };
    assign(&REFERENCE.replace("1.5;", "0.0;"), "", "-o a.json").assert_fails(1, "a flat plane would pass");
    assign(REFERENCE, "", "-o key/wave.vert").assert_fails(1, "is not an assignment");
    assign(REFERENCE, "", "-o a.json --starter key").assert_fails(1, "never overwrites");
    assign(&REFERENCE.replace("SOLUTION", ""), "", "-o a.json --starter out").assert_fails(1, "the whole answer");
    assign(&REFERENCE.replace("// END", "//"), "", "-o a.json").assert_fails(1, "line 11: this BEGIN SOLUTION");
    assign(REFERENCE, "step.wav-normal.weight = 2", "-o a.json").assert_fails(1, "there is no step \"wav-normal\"");
    assert_eq!(folder.names(), ["key"]);
    let messages = assign(&REFERENCE.replace("-size * cos", "-cos"), "", "-o a.json").messages;
    assert!(messages.contains("warning") && messages.contains("degrees from the surface's"), "{messages}");
    let needs_solution = REFERENCE.replace("vPosition = pos;", "vPosition = pos + 0.0 * size;");
    let messages = assign(&needs_solution, "", "-o a.json --starter out").messages;
    assert!(messages.contains("students will start from a file that does not run"), "{messages}");
}

#[test]
fn on_a_mesh_forward_differences_pass_unless_the_lecturer_sets_a_tighter_tolerance() {
    let folder = Folder::new();
    let with_normal = |normal: &str| {
        let bump =
            "vec3 bump(vec3 p) { return p * (1.0 + 0.1 * height * sin(frequency * p.x + iTime)); }\nvoid main() {";
        let steps = "vec3 pos = bump(aPos), b = normalize(cross(aNormal, vec3(0.3, 0.8, 0.5))), t = cross(aNormal, b);";
        let edits = [
            ("void main() {", bump),
            ("vec3 pos = aPos + aNormal * height * wave.x * wave.y * wave.z;", steps),
            ("n = aNormal", normal),
        ];
        shader_with("examples/sphere.vert", &edits)
    };
    folder.write(
        "key/ball.vert",
        with_normal(
            "n = cross(bump(aPos + 0.01 * b) - bump(aPos - 0.01 * b), bump(aPos + 0.01 * t) - bump(aPos - 0.01 * t))",
        ),
    );
    folder.write("key/ball.toml", "mesh = {}\ngrid.vertices = 60");
    folder.write("mine/ball.vert", with_normal("n = cross(bump(aPos + 0.01 * b) - pos, bump(aPos + 0.01 * t) - pos)"));
    for (settings, status) in [("", 0), ("degrees = 0.1", 1)] {
        folder.write("key/assignment.toml", settings);
        folder.succeed("assign key -o a.json");
        let run = folder.run("check --shaders mine --against a.json");
        assert_eq!(run.status, Some(status), "{}", run.out);
    }
    folder.write("mine/ball.vert", folder.read("key/ball.vert").replace("0.1 * height", "0.25 * height"));
    let out = folder.run("check --shaders mine --against a.json").out;
    assert!(out.contains("(a ratio of 2.5)") && !out.contains("factor of"), "{out}");
}

#[test]
fn a_canvas_download_is_marked_with_feedback_that_keeps_names_and_code_as_text() {
    let folder = with_homework();
    let [a, b, c, d] = [1, 2, 3, 4].map(|number| right_in(6, number));
    let renamed = a.replace("angle", "w").replace("size", "amp").replace("    ", "\t") + "// mine\n";
    let (wrong, broken) = (b.replace("sin(angle)", "sin(2.0 * angle)"), b.replace("pos.y =", "<script>"));
    let own_zip = zip_of(&[("hw/src/wave.vert", c.as_bytes()), ("__MACOSX/hw/src/._wave.vert", b"junk")]);
    let starter = folder.read("starter/wave.vert");
    let download = zip_of(&[
        ("ada_11_101_wave.vert", a.as_bytes()),
        ("bo_LATE_12_102_wave.vert", wrong.as_bytes()),
        ("bo_LATE_12_150_wave-1.vert", b.as_bytes()),
        ("cy_13_103_wave.vert", renamed.as_bytes()),
        ("cy_14_104_wave.vert", broken.as_bytes()),
        ("王伟_15_105_作业.zip", &own_zip),
        ("di_16_106_wave.vert.txt", d.as_bytes()),
        ("ed_17_107_wave.vert", starter.as_bytes()),
        ("flo_18_108_wave.vert", starter.as_bytes()),
        ("gus_19_109_wave.vert", wrong.as_bytes()),
        ("hal_20_110_homework.vert", right(5).as_bytes()),
    ]);
    folder.write("submissions.zip", download);
    let expected = [
        "ada,3.5,3.5,wave.vert is the same as that of cy 13",
        "bo,3.5,3.5,\"late; there are several versions of wave.vert, and the best counts: wave-1.vert\"",
        "cy 13,3.5,3.5,wave.vert is the same as that of ada",
        "cy 14,0,3.5,wave.vert does not compile or does not run",
        "di,3.5,3.5,wave.vert.txt was marked as wave.vert",
        "ed,0,3.5,wave.vert is the untouched starter file",
        "flo,0,3.5,wave.vert is the untouched starter file",
        "gus,1,3.5,",
        "hal,3.5,3.5,homework.vert was marked as wave.vert",
        "王伟,3.5,3.5,",
    ];
    assert_eq!(marked(&folder, "submissions.zip --feedback pages"), expected);
    assert_eq!(folder.path("pages").read_dir().unwrap().count(), 10);
    let page = |name| folder.read(&format!("pages/{name}.html"));
    assert!(page("gus").contains("another shape") && page("gus").matches("data:image/png").count() == 4);
    assert!(!page("ada").contains("cy 13") && !page("gus").contains("secret"));
    assert!(page("cy 14").contains("does not compile") && !page("cy 14").contains("<script"));

    let run = folder.succeed("mark submissions.zip --against private.json -o marks.csv");
    assert!(run.messages.contains("--excel") && folder.read("marks.csv").starts_with("student,"));
    folder.succeed("mark submissions.zip --against private.json -o marks.csv --excel");
    assert!(folder.read("marks.csv").starts_with("\u{feff}student,"));
}

#[test]
fn a_hostile_file_in_a_moodle_download_costs_only_its_own_students_marks() {
    let folder = with_homework();
    let good = right(1);
    let nested = (0..3).fold(zip_of(&[("wave.vert", good.as_bytes())]), |inner, _| zip_of(&[("a.zip", &inner)]));
    let link = format!("wave.vert -> {}", folder.path("key/wave.vert").display());
    let huge = good.clone() + &" ".repeat(2 << 20);
    let download = zip_of(&[
        ("Ada L_1_assignsubmission_file_/wave.vert", good.as_bytes()),
        ("Bo_2_assignsubmission_file/a.zip", &zip_of(&[("../../../../wave.vert", good.as_bytes())])),
        ("Cy_3_assignsubmission_file/a.zip", &zip_of(&[(&link, b"")])),
        ("Di_4_assignsubmission_file/a.zip", &nested),
        ("Ed_5_assignsubmission_file/a.zip", b"not a zip"),
        ("Flo_6_assignsubmission_file/wave.vert", huge.as_bytes()),
        ("=<b>_7_assignsubmission_onlinetext/onlinetext.html", b""),
    ]);
    folder.write("moodle.zip", download);
    std::fs::create_dir(folder.path("tmp")).unwrap();
    let run = crate::support::Run::of(
        folder.command("mark moodle.zip --against private.json --feedback pages").env("TMPDIR", folder.path("tmp")),
    );
    let causes = [
        "is missing",
        "3.5/3.5",
        "leads out of the folder",
        "it is a link",
        "inside each other",
        "not a whole zip",
        "over the limit",
    ];
    for (row, cause) in run.out.lines().skip(1).zip(causes) {
        assert!(row.contains(cause) && row.contains("0/3.5") != row.starts_with("Ada L "), "{cause}: {}", run.out);
    }
    assert_eq!((run.out.lines().count(), folder.path("tmp").read_dir().unwrap().count()), (9, 0));
    assert!(folder.read("pages/__b_.html").contains("Feedback for =&lt;b&gt;") && !folder.path("wave.vert").exists());
}

#[test]
fn a_plain_class_may_have_one_student_a_stray_file_or_numbers_for_names() {
    let folder = with_homework();
    folder.write("class/20231234/wave.vert", right(1));
    assert_eq!(marked(&folder, "class"), ["20231234,3.5,3.5,"]);
    assert_eq!(marked(&folder, "class/20231234"), ["20231234,3.5,3.5,"]);
    folder.write("class/wave.vert", REFERENCE);
    folder.write("class/bo/work/wave.vert", right(2));
    assert_eq!(marked(&folder, "class"), ["20231234,3.5,3.5,", "bo,3.5,3.5,", "class,3.5,3.5,"]);
    std::fs::remove_file(folder.path("class/wave.vert")).unwrap();
    // One short line each, which many would write alike.
    for name in ["20231234", "bo/work"] {
        folder.write(
            &format!("class/{name}/wave.vert"),
            folder.read("starter/wave.vert").replace("// Your code goes here.", "pos.y = height * sin(aPos.x);"),
        );
    }
    assert_eq!(marked(&folder, "class"), ["20231234,0,3.5,", "bo,0,3.5,"]);
}

#[cfg(unix)]
#[test]
fn the_assignment_is_read_once_and_an_interrupt_leaves_nothing_behind() {
    let folder = with_homework();
    for student in 0..12 {
        folder.write(&format!("class/{student}/wave.vert"), right(student));
    }
    std::fs::create_dir(folder.path("tmp")).unwrap();
    for is_interrupted in [true, false] {
        let mut command = folder.command("mark class --against private.json -o marks.csv");
        let mut child = command.env("TMPDIR", folder.path("tmp")).stdout(std::process::Stdio::null()).spawn().unwrap();
        let has_begun =
            || folder.path("tmp").read_dir().unwrap().flatten().any(|entry| entry.path().join("0").exists());
        crate::support::wait_for("the students' copies", has_begun);
        match is_interrupted {
            true => drop(std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap()),
            false => std::fs::remove_file(folder.path("private.json")).unwrap(),
        }
        assert_eq!(child.wait().unwrap().code(), Some(if is_interrupted { 1 } else { 0 }));
        assert_eq!(
            (folder.path("tmp").read_dir().unwrap().count(), folder.path("marks.csv").exists()),
            (0, !is_interrupted)
        );
    }
    assert_eq!(folder.read("marks.csv").matches(",3.5,3.5,").count(), 12);
}

#[cfg(unix)]
#[test]
fn a_lecturers_link_to_a_students_folder_is_followed_and_a_students_own_link_is_not() {
    let folder = with_homework();
    folder.write("elsewhere/wave.vert", right(1));
    folder.write("class/bo/notes.txt", "");
    std::os::unix::fs::symlink(folder.path("elsewhere"), folder.path("class/ada")).unwrap();
    std::os::unix::fs::symlink(folder.path("key"), folder.path("class/bo/work")).unwrap();
    assert_eq!(marked(&folder, "class"), ["ada,3.5,3.5,", "bo,0,3.5,wave.vert is missing"]);
}
