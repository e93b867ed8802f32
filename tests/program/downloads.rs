//! However students name and pack their work, each gets their own marks, and honest ones get no flag for copying.

use crate::class::{marked, right, right_in, with_homework, zip_of};

/// It earns only the normal's mark.
pub fn half_right() -> String {
    right(0).replace("sin(angle)", "sin(2.0 * angle)")
}

#[test]
fn names_that_only_look_like_canvas_are_several_students() {
    let folder = with_homework();
    let packed = |text: String| zip_of(&[("wave.vert", text.as_bytes())]);
    folder.write("zips/hw_2026_1001_ann.zip", packed(right(1)));
    folder.write("zips/hw_2026_1002_bob.zip", packed(half_right()));
    folder.write("zips/HW_2026_1003_cy.zip", packed(right(2)));
    assert_eq!(
        marked(&folder, "zips"),
        ["HW_2026_1003_cy,3.5,3.5,", "hw_2026_1001_ann,3.5,3.5,", "hw_2026_1002_bob,1,3.5,"]
    );

    for (class, prefix) in [("loose", ""), ("numbered", "hw_2026_1_")] {
        folder.write(&format!("{class}/{prefix}ann.vert"), right(1));
        folder.write(&format!("{class}/{prefix}bob.vert"), half_right());
        let rows = marked(&folder, class);
        assert!(rows.len() == 2 && rows[0].contains("ann,3.5,") && rows[1].contains("bob,1,"), "{rows:?}");
    }

    // In a real download, one student may hand in two zip files.
    folder.write("canvas/ann_1_11_code.zip", packed(right(1)));
    folder.write("canvas/ann_1_12_report.zip", zip_of(&[("report.pdf", b"")]));
    folder.write("canvas/bob_2_13_code.zip", packed(half_right()));
    assert_eq!(marked(&folder, "canvas"), ["ann,3.5,3.5,", "bob,1,3.5,"]);
}

#[test]
fn the_best_of_a_students_versions_counts_with_a_flag() {
    let folder = with_homework();
    folder.write("class/ann/backup/wave.vert", half_right());
    folder.write("class/ann/final/wave.vert", right(1));
    let ann = "ann,3.5,3.5,\"there are several versions of wave.vert, and the best counts: final/wave.vert\"";
    assert_eq!([marked(&folder, "class"), marked(&folder, "class/ann")], [[ann], [ann]]);
    folder.write("class/bob/wave.vert", folder.read("starter/wave.vert"));
    folder.write("class/bob/work/wave.vert", half_right());
    let bob = "bob,1,3.5,\"there are several versions of wave.vert, and the best counts: work/wave.vert\"";
    assert_eq!(marked(&folder, "class"), [ann, bob]);
}

#[test]
fn a_folder_for_each_section_is_not_one_student() {
    let folder = with_homework();
    folder.write("class/monday/ann/wave.vert", right(1));
    folder.write("class/monday/bob/wave.vert", half_right());
    folder.write("class/tuesday/ann/wave.vert", half_right());
    folder.write("class/tuesday/cy/wave.vert", right(2));
    assert_eq!(marked(&folder, "class"), ["monday/ann,3.5,3.5,", "tuesday/ann,1,3.5,", "bob,1,3.5,", "cy,3.5,3.5,"]);

    for (id, path) in (1..).zip(["monday/ann", "monday/bob", "tuesday/cy", "tuesday/di"]) {
        folder.write(&format!("canvas/{path}_{id}_10{id}_wave.vert"), right(id));
    }
    assert_eq!(marked(&folder, "canvas"), ["ann,3.5,3.5,", "bob,3.5,3.5,", "cy,3.5,3.5,", "di,3.5,3.5,"]);

    for (id, path) in (1..).zip(["ann/part1", "ann/part2", "bob/part1", "bob/part2"]) {
        folder.write(&format!("parts/{path}/wave.vert"), right(id));
    }
    let rows = marked(&folder, "parts");
    assert!(rows.len() == 2 && rows[0].starts_with("ann,3.5,") && rows[1].starts_with("bob,3.5,"), "{rows:?}");
}

#[test]
fn a_layout_that_could_be_read_in_two_ways_is_split_with_a_note() {
    let folder = with_homework();
    let good = right(1);
    let poor = half_right();
    folder.write("class/roster.csv", "");
    folder.write("class/A.zip", zip_of(&[("1/wave.vert", good.as_bytes()), ("2/wave.vert", poor.as_bytes())]));
    folder.write("class/B/ann.glsl", &good);
    folder.write("class/B/bob.glsl", &poor);
    // Splitting this student's folder must not part the answer from the file that it includes.
    folder.write("class/cy/wave.vert", good.replace("void main", "#include \"lib/one.glsl\"\nvoid main"));
    folder.write("class/cy/lib/one.glsl", "const float ONE = 1.0;");
    folder.write("class/cy/idea.vert", &poor);
    let run = folder.succeed("mark class --against private.json");
    let rows = Vec::from_iter(run.out.lines().map(|row| Vec::from_iter(row.split_whitespace().take(2)).join(" ")));
    assert_eq!(rows[1..7], ["1 3.5/3.5", "2 1/3.5", "B/ann 3.5/3.5", "B/bob 1/3.5", "cy 3.5/3.5", "cy/idea 1/3.5"]);
    assert_eq!(run.messages.matches("was split into 2 rows").count(), 3, "{}", run.messages);
}

#[test]
fn a_worse_second_upload_to_canvas_does_not_replace_a_better_first_one() {
    let folder = with_homework();
    folder.write("canvas/ann_101_1_wave.vert", right(1));
    folder.write("canvas/ann_101_2_wave-2.vert", half_right());
    let ann = "ann,3.5,3.5,\"there are several versions of wave.vert, and the best counts: wave.vert\"";
    assert_eq!(marked(&folder, "canvas"), [ann]);
}

#[test]
fn the_shipped_answer_in_another_folder_does_not_outrank_a_students_own_work() {
    let folder = crate::support::Folder::new();
    folder.succeed("init class/ann/all --all");
    folder.write("class/ann/sine.vert", crate::support::shader_with("sine.vert", &[("2.0 * PI", "PI")]));
    let table = folder.succeed("mark class").out;
    assert!(table.contains("2/5  ...++") && table.contains("gerstner.vert is a copy of the shipped answer"), "{table}");
}

#[test]
fn a_right_answer_earns_full_marks_under_any_name() {
    let folder = with_homework();
    let names = [
        "wave (1).vert",
        "wave.vert.txt",
        "wave-0b1e7c52-9d3a-4f6b-8a21-123456789012.vert",
        "My Wave.VERT",
        "wave.glsl",
        "main.vert",
    ];
    for (id, name) in (1..).zip(names) {
        folder.write(&format!("canvas/s{id}_{id}_10{id}_{name}"), right(id));
    }
    let rows = marked(&folder, "canvas");
    assert!(rows.len() == names.len() && rows.iter().all(|row| row.contains(",3.5,3.5,")), "{rows:?}");
    assert_eq!(rows[2], "s3,3.5,3.5,");

    folder.write("class/ann/shot_2026_01_a.png", "");
    folder.write("class/ann/hw_2026_1001_wave.vert", right(1));
    folder.write("class/bob/wave.vert", right(2));
    for number in 0..210 {
        folder.write(&format!("class/bob/glm/{number}.h"), "");
    }
    folder.write("class/cy/work.rar", "");
    let rows = marked(&folder, "class");
    assert!(rows[0].starts_with("ann,3.5,") && rows[1].starts_with("bob,3.5,"), "{rows:?}");
    assert!(rows[2].contains("only zip files are opened"), "{rows:?}");
}

#[test]
fn only_a_long_answer_that_few_share_is_flagged_as_a_copy() {
    let folder = with_homework();
    let slip = right_in(9, 0).replace("sin(angle)", "cos(angle)");
    let groups =
        [("short", 2, right_in(5, 1)), ("slip", 8, slip), ("copy", 2, right_in(6, 2)), ("ring", 5, right_in(16, 3))];
    for (name, count, text) in groups {
        for student in 0..count {
            folder.write(&format!("class/{name}{student}/wave.vert"), text.replace("size", &format!("size{student}")));
        }
    }
    let rows = marked(&folder, "class");
    assert_eq!(rows.len(), 17);
    for row in rows {
        assert_eq!(row.contains("is the same as"), row.starts_with("copy") || row.starts_with("ring"), "{row}");
    }
}
