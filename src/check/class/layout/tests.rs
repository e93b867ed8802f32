//! Classes in generated layouts. No row may hold two students' work, and no student's work may be missing.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Download, students_in};
use crate::check::class::names::upload_named;
use crate::check::class::unpacking::{Content, Found};
use crate::testing::{Random, random};

const WANTED: [&str; 2] = ["sine.vert", "gerstner.vert"];

/// The paths of one student's answers. `{}` stands for the student, and `#` for a number that is the student's own.
const HABITS: [&[&str]; 16] = [
    &["{}/sine.vert", "{}/gerstner.vert"],
    &["{}/sine.vert"],
    &["{}/gerstner.vert"],
    &["{}/old/sine.vert", "{}/final/sine.vert", "{}/v2/gerstner.vert"],
    &["{}/my project/shaders/sine.vert", "{}/my project/shaders/main.vert"],
    &["{}/main.vert"],
    &["{}.zip/sine.vert", "{}.zip/gerstner.vert"],
    &["{}.zip/{}/work.zip/sine.vert"],
    &["{}.glsl"],
    &["{}.vert.txt"],
    &["{}_sine.vert", "{}_gerstner.vert"],
    &["sine-#.vert"],
    &["v1000#/sine.vert"],
    &["hw_2026_#_{}.zip/sine.vert"],
    &["{}_#_1#_sine.vert", "{}_#_2#_sine-1.vert", "{}_#_3#_gerstner.vert"],
    &["{}_#_assignsubmission_file/sine.vert", "{}_#_assignsubmission_file/another try.vert"],
];
const NAMES: [&str; 8] = ["ann", "Ann", "bob", "cy.lee", "王伟", "7", "s2", "Di Old"];
const SECTIONS: [&str; 7] = ["", "late/", "A/", "B.zip/", "new/", "A/monday/", "submissions/"];
const OTHER_FILES: [&str; 4] = ["roster.csv", "notes/readme.txt", "shot_2026_01_a.png", "empty.zip/a.pdf"];

/// Each answer's path, and the number of its student.
fn random_class(random: &mut Random) -> BTreeMap<String, usize> {
    let habits = Vec::from_iter(HABITS.sample(random, 3));
    let section_count = random.random_range(1..4);
    let mut answers = BTreeMap::new();
    let mut student = 100;
    for section in SECTIONS.sample(random, section_count) {
        let student_count = random.random_range(1..5);
        for name in NAMES.sample(random, student_count) {
            student += 1;
            for path in **habits.choose(random).unwrap() {
                answers.insert(
                    format!("{section}{}", path.replace("{}", name).replace('#', &student.to_string())),
                    student,
                );
            }
        }
    }
    answers
}

fn rows_of(answers: &[&str], others: &[&str]) -> Vec<(String, Vec<String>)> {
    let mut found = Vec::new();
    for path in answers.iter().chain(others) {
        let is_answer = answers.contains(path);
        found.push(Found { path: path.split('/').map(String::from).collect(), content: Content::Other, is_answer });
    }
    let wanted = WANTED.map(String::from);
    let download = Download { name: "class", wanted: &wanted, is_whole_class: true, is_from_site: false };
    let mut rows = Vec::new();
    for student in students_in(&download, &found).0 {
        let own_answers = student.files.iter().filter(|file| file.found.is_answer);
        rows.push((student.name, own_answers.map(|file| file.found.path.join("/")).collect()));
    }
    rows
}

#[test]
fn each_student_of_any_layout_gets_one_row_with_all_of_their_work() {
    let mut random = random(35);
    for _ in 0..1000 {
        let class = random_class(&mut random);
        // Among real uploads to Canvas alone, nothing tells the name `hw_2026_...` from that of a student called "hw".
        let has_id = |path: &String| path.split('/').any(|name| upload_named(name, true).is_some());
        if class.keys().all(has_id)
            && class.keys().any(|path| path.contains("hw_"))
            && class.keys().any(|path| path.ends_with("-1.vert"))
        {
            continue;
        }
        let other_count = random.random_range(0..3);
        let others = Vec::from_iter(OTHER_FILES.sample(&mut random, other_count).copied());
        let rows = rows_of(&Vec::from_iter(class.keys().map(String::as_str)), &others);

        let mut marked = Vec::new();
        for (_, paths) in rows.iter().filter(|(_, paths)| !paths.is_empty()) {
            let student = class[&paths[0]];
            let all_of_theirs = Vec::from_iter(class.keys().filter(|path| class[*path] == student));
            assert_eq!(Vec::from_iter(paths), all_of_theirs, "{rows:#?}");
            marked.extend(paths);
        }
        marked.sort();
        assert_eq!(marked, Vec::from_iter(class.keys()), "{rows:#?}");
    }
}

#[test]
fn each_row_is_named_for_its_student() {
    let cases: [(&[&str], &[&str]); 9] = [
        (&["submissions/ann/sine.vert", "submissions/bob/sine.vert"], &["ann", "bob"]),
        (&["ann/sine.vert", "bob/sine.vert", "late/cy/sine.vert", "late/di/sine.vert"], &["ann", "bob", "cy", "di"]),
        (&["A/ann/sine.vert", "B/bob/sine.vert", "B/cy/sine.vert"], &["A/ann", "bob", "cy"]),
        (&["A.zip/ann/sine.vert", "A.zip/bob/sine.vert", "cy.zip/sine.vert"], &["ann", "bob", "cy"]),
        (&["ann/project/sine.vert", "bob/sine.vert"], &["ann", "bob"]),
        (&["ann.glsl", "bob.glsl", "cy.glsl"], &["ann", "bob", "cy"]),
        (&["ann_sine.vert", "bob_sine.vert", "sine.vert"], &["ann_sine", "bob_sine", "class"]),
        (&["ann/sine.vert", "ann/try.vert", "ann/flat.vert"], &["ann", "ann/try"]),
        (&["old/sine.vert", "final/sine.vert", "my-gerstner.vert"], &["class"]),
    ];
    for (answers, expected) in cases {
        let names = Vec::from_iter(rows_of(answers, &["roster.csv"]).into_iter().map(|(name, _)| name));
        assert_eq!(names, expected);
    }
}
