//! No command replaces one of its own inputs, or a file of a kind that it would not have written there.

use crate::class::{right, with_homework, zip_of};
use crate::downloads::half_right;
use crate::support::Folder;

#[track_caller]
fn assert_keeps(folder: &Folder, file: &str, command: &str, cause: &str) {
    let before = std::fs::read(folder.path(file)).unwrap();
    folder.run(command).assert_fails(1, cause);
    assert!(std::fs::read(folder.path(file)).unwrap() == before, "{command}");
}

#[test]
fn dump_and_render_keep_their_inputs_and_files_of_other_kinds() {
    let folder = Folder::new();
    folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3");
    assert_keeps(&folder, "m.obj", "dump --set mesh.file=m.obj -o ./m.obj", "is an input");
    assert_keeps(&folder, "m.obj", "dump -o m.obj", "is not a mesh from `dump`");
    folder.succeed("render --size 8x8 -o map1.png");
    let render = "render height-map --set uniforms.terrain=map1 --size 8x8";
    assert_keeps(&folder, "map1.png", &format!("{render} -o map1.png"), "is an input");
    assert_keeps(&folder, "map1.png", &format!("{render} --frames 2 -o map%d.png"), "is an input");
    assert!(!folder.path("map0.png").exists());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("m.obj", folder.path("link.obj")).unwrap();
        assert_keeps(&folder, "m.obj", "dump --set mesh.file=m.obj -o link.obj", "is an input");
    }

    let (dump, render) = ("dump --cpu --set grid.vertices=2", "render --size 8x8");
    for (command, file) in [(dump, "a.csv"), (dump, "a.obj"), (render, "a.png"), (render, "a.gif")] {
        let command = format!("{command} -o {file}");
        folder.succeed(&command);
        folder.succeed(&command);
        folder.write(file, "student,marks\n");
        assert_keeps(&folder, file, &command, "exists and is not");
    }
}

#[test]
fn mark_keeps_its_download_and_the_marks_of_another_homework() {
    let folder = with_homework();
    folder.write("class.zip", zip_of(&[("ann/wave.vert", right(1).as_bytes())]));
    let mark = "mark class.zip --against private.json";
    folder.succeed(&format!("{mark} -o marks.csv --excel"));
    assert_keeps(&folder, "marks.csv", "mark class.zip -o marks.csv", "is not this homework's marks");
    assert_keeps(&folder, "class.zip", &format!("{mark} --feedback class.zip"), "is an input");
    folder.write("other.zip", zip_of(&[("bob/wave.vert", b"")]));
    assert_keeps(&folder, "other.zip", &format!("{mark} --feedback other.zip"), "is not a zip file of feedback");
    folder.write("site/ann.html", "<p>Ann's own page");
    assert_keeps(&folder, "site/ann.html", &format!("{mark} --feedback site"), "is not a page of feedback");
}

#[test]
fn earlier_marks_and_feedback_and_edits_to_them_survive_a_second_run() {
    let folder = with_homework();
    folder.write("A/ann/wave.vert", right(1));
    folder.write("B/ann/wave.vert", half_right());
    let flags = "--against private.json -o m.csv --feedback";
    folder.succeed(&format!("mark A {flags} pages"));
    let edited = folder.read("m.csv").replace("3.5,3.5", "3,3.5");
    folder.write("m.csv", &edited);
    let page = folder.read("pages/ann.html");

    assert!(folder.succeed(&format!("mark B {flags} pages")).messages.contains("now in m.earlier-1.csv"));
    assert!(folder.read("m.earlier-1.csv") == edited && folder.read("pages/ann.earlier-1.html") == page);
    assert!(folder.read("m.csv").contains("ann,1,3.5"));
    folder.succeed(&format!("mark B {flags} pages.zip"));
    folder.succeed(&format!("mark A {flags} pages.zip"));
    assert!(folder.read("m.earlier-1.csv") == edited && folder.read("m.earlier-2.csv").contains("ann,1,3.5"));
    assert!(folder.path("pages.earlier-1.zip").exists() && !folder.path("m.earlier-3.csv").exists());
}

#[test]
fn handout_replaces_only_its_own_files_and_reads_any_line_ends() {
    let folder = Folder::new();
    folder.write("course/1.toml", "grid.vertices = 40\n[lesson]\ntitle = 'One'");
    folder.write("course/1.md", "Text.\r\r```c\rfloat a;\r```\r");
    folder.write("course/README.md", "Mine");
    folder.write("course/images/01.png", "");
    folder.succeed("render --size 8x8 -o course/images/01.png");
    let handout = "handout course --markdown course";
    assert_keeps(&folder, "course/README.md", handout, "README.md exists and is not");
    std::fs::remove_file(folder.path("course/README.md")).unwrap();
    assert_keeps(&folder, "course/images/01.png", handout, "01.png exists and is not");
    assert!(!folder.path("course/1-lessons.md").exists());

    for command in ["handout course --markdown out", "handout course -o a.html"].repeat(2) {
        folder.succeed(command);
    }
    assert!(folder.read("a.html").contains("<code class=\"language-c\">float a;\n</code>"));
    folder.write("index.html", "<p>Mine");
    assert_keeps(&folder, "index.html", "handout course -o index.html", "is not a handout");
}
