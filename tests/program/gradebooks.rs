//! Marks and feedback for Canvas and Moodle, held to the rules of each site's own import code.

use std::io::Read;

use crate::class::{right, with_homework, zip_of};
use crate::downloads::half_right;
use crate::support::Folder;

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Waves (8),Assignments Current Score,Override Score (2026)
,,,,,Manual Posting,Manual Posting,,
    Points Possible,,,,,5.00,10.00,(read only),
\"Lovelace, Ada\",11,12,ada,A,4.00,,80.00,
\"Wang, 伟\",12,11,wei,A,,1.00,,
\"Absent, Al\",13,0013,al,A,EX,2.00,,
\"Ill, Ida\",14,0014,ida,A,,EX,,
";

const MOODLE: &str = "\u{feff}\
Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 501\",\"Ada L\",Submitted,,\"100,00\",-,\"one\r\ntwo\"
\"Participant 50\",\"Ada L\",Submitted,\"3,00\",\"100,00\",\"Monday, 2 March 2026, 9:15 AM\",
\"Participant 1501\",Al,\"No submission\",,\"100,00\",-,
";

fn cells(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Each file's name and text.
fn unzipped(folder: &Folder, name: &str) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path(name)).unwrap()).unwrap();
    Vec::from_iter((0..zip.len()).map(|index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), text)
    }))
}

/// Canvas takes the first two numbers for the student and the attachment, or the two words after "anon".
/// It ignores a file whose last word starts with "link".
fn canvas_owner(name: &str) -> Option<[&str; 2]> {
    let words = Vec::from_iter(name.split('_').filter(|word| *word != "LATE"));
    let numbers = Vec::from_iter(words.iter().copied().filter(|word| word.parse::<u64>().is_ok()));
    let ids = if words[0] == "anon" { &words[1..] } else { &numbers[..] };
    ids.first_chunk().copied().filter(|_| !words[words.len() - 1].starts_with("link"))
}

/// Moodle splits a folder's name at `_`. It needs the ID second, and then the kind and the name of a plugin.
fn moodle_owner(name: &str) -> Option<&str> {
    let (folder, file) = name.split_once('/')?;
    match Vec::from_iter(folder.splitn(5, '_'))[..] {
        [_, id, "assignsubmission", "file" | "onlinetext", ..] if !file.starts_with(['.', '~']) => Some(id),
        _ => None,
    }
}

fn with_canvas_download() -> Folder {
    let folder = with_homework();
    let download = zip_of(&[
        ("lovelaceada_11_101_wave.vert", right(1).as_bytes()),
        ("lovelaceada_11_102_link_2.pdf", b""),
        ("wang伟_LATE_12_103_wave.vert", half_right().as_bytes()),
        ("illida_14_104_wave.vert", right(2).as_bytes()),
        ("left_99_text.html", b""),
    ]);
    folder.write("canvas.zip", download);
    folder.write("grades.csv", CANVAS);
    folder
}

#[test]
fn canvas_gets_its_own_gradebook_back_with_one_column_filled_and_takes_every_page() {
    let folder = with_canvas_download();
    let mark = "mark canvas.zip --against private.json --gradebook grades.csv";
    let messages = folder.succeed(&format!("{mark} --column waves -o up.csv --feedback up.zip")).messages;
    let mut expected = cells(CANVAS);
    (expected[3][6], expected[4][6]) = ("10.00".to_owned(), "2.86".to_owned());
    assert_eq!(cells(&folder.read("up.csv")), expected);
    for warning in ["but is not in the gradebook", "stays excused", "Canvas will not take the page for \"left\""] {
        assert!(messages.contains(warning), "{messages}");
    }
    let pages = unzipped(&folder, "up.zip");
    let owners = Vec::from_iter(pages.iter().map(|(name, _)| canvas_owner(name)));
    assert_eq!(owners, [Some(["14", "104"]), None, Some(["11", "102"]), Some(["12", "103"])]);
    assert!(pages[3].1.contains("You have 1 of 3.5 marks"));

    // With semicolons, decimal commas, and the names in two columns.
    let other = "LastName;FirstName;ID;Section;Waves (8)\nPoints Possible;;;;1.000,00\nWang;伟;12;A;\n";
    folder.write("grades.csv", other);
    folder.succeed(&format!("{mark} -o other.csv"));
    assert_eq!(folder.read("other.csv"), other.replace("A;", "A;285,71"));

    folder.write("anonymous/LATE_anon_x3Fq2_99_wave.vert", right(1));
    folder.succeed("mark anonymous --against private.json --feedback up.zip");
    assert_eq!(canvas_owner(&unzipped(&folder, "up.zip")[0].0), Some(["x3Fq2", "99"]));
}

#[test]
fn moodle_gets_its_worksheet_back_with_only_the_grades_changed_and_takes_every_page() {
    let folder = with_homework();
    folder.write("moodle/Ada L_501_assignsubmission_file/wave.vert", right(1));
    folder.write("moodle/Ada L_50_assignsubmission_file_wave.vert", half_right());
    folder.write("sheet.csv", MOODLE);
    let mark = "mark moodle --against private.json --gradebook sheet.csv -o up.csv --feedback up.zip";
    folder.run(mark).assert_fails(1, "add --column \"Grade\"");
    // The second run gives the same files, so there is nothing to keep.
    for _ in 0..2 {
        assert!(!folder.succeed(&format!("{mark} --column Grade")).messages.contains("earlier"));
    }
    // Moodle skips a grade over the maximum, and one whose "Last modified" is older than its own.
    let mut expected = cells(MOODLE);
    (expected[1][3], expected[2][3]) = ("100,00".to_owned(), "28,57".to_owned());
    assert_eq!(cells(&folder.read("up.csv")), expected);
    let pages = unzipped(&folder, "up.zip");
    assert_eq!(Vec::from_iter(pages.iter().map(|(name, _)| moodle_owner(name))), [Some("50"), Some("501")]);
    assert_eq!(pages[1].0, "Ada L_501_assignsubmission_file/feedback.html");
}

#[test]
fn a_groups_mark_goes_to_its_members_and_not_to_the_participant_with_its_number() {
    let folder = with_homework();
    folder.write("moodle/Team A_7_assignsubmission_file/wave.vert", right(1));
    let mark = "mark moodle --against private.json --gradebook sheet.csv -o up.csv";
    let sheet = "Identifier,Full name,Group,Grade,Maximum Grade
Participant 5,Ann,Team A,?,10.00
Participant 6,Bob,Team A,?,10.00
Participant 7,Cy,Team B,,10.00
";
    folder.write("sheet.csv", sheet.replace('?', ""));
    folder.succeed(mark);
    assert_eq!(folder.read("up.csv"), sheet.replace('?', "10.00"));
    folder.write("sheet.csv", sheet.replace('?', "").replace("Group", "Status"));
    folder.run(mark).assert_fails(1, "no student is in the gradebook");
}

#[test]
fn a_gradebook_is_read_as_it_was_meant() {
    let folder = with_homework();
    folder.write("canvas/wang_12_103_wave.vert", half_right());
    let cases = [
        ("Student,ID,Waves (8)\nPoints Possible,,\"1,000\"\nWang,12,\n", "Wang,12,285.71"),
        ("Student;ID;Waves (8)\nPoints Possible;;5\nAl;13;3,5\nWang;12;\n", "Wang;12;1,43"),
        ("ID,Student,Waves (8)\n,Points Possible,7\n12,Wang,\n", "12,Wang,2.00"),
        (" Student , ID , Waves (8) \n   \nPoints Possible,,7\nWang,12,\n \n", "Wang,12,2.00"),
    ];
    for (index, (book, last_line)) in cases.into_iter().enumerate() {
        folder.write("grades.csv", book);
        folder.succeed(&format!(
            "mark canvas --against private.json --gradebook grades.csv --column Waves -o {index}.csv"
        ));
        assert_eq!(folder.read(&format!("{index}.csv")).lines().last(), Some(last_line));
    }
}

#[test]
fn a_gradebook_that_would_get_wrong_marks_is_refused() {
    let folder = with_canvas_download();
    folder.write("sheet.csv", MOODLE.replace("501", "11"));
    folder.write("worthless.csv", CANVAS.replace("10.00", "0.00"));
    folder.write("notes.csv", "a,b\n");
    folder.write("midterm.csv", "Student,ID,Midterm (55)\nPoints Possible,,10\nAda Lovelace,11,\nAl,13,7\n");
    folder.write("others.csv", "Student,ID,Waves (8)\nPoints Possible,,10\nGrace Hopper,11,\n");
    folder.write("no-id.csv", CANVAS.replace(",ID,", ",Number,"));
    folder.write("no-maximum.csv", MOODLE.replace("Maximum Grade", "Most"));
    let cases = [
        ("grades.csv -o up.csv", "one of these: \"Essay (7)\", \"Waves (8)\"\n"),
        ("grades.csv --column Section -o up.csv", "one of these"),
        ("grades.csv --column Waves -o grades.csv", "is an input"),
        ("midterm.csv -o up.csv", "\"Midterm (55)\" already has grades"),
        ("others.csv -o up.csv", "no student is in the gradebook"),
        ("no-id.csv -o up.csv", "needs the column ID"),
        ("no-maximum.csv -o up.csv", "needs the column Maximum Grade"),
        ("worthless.csv --column Waves -o up.csv", "is worth no points"),
        ("sheet.csv -o up.csv", "no student is in the gradebook"),
        ("notes.csv -o up.csv", "neither Canvas's gradebook"),
    ];
    for (flags, cause) in cases {
        folder.run(&format!("mark canvas.zip --against private.json --gradebook {flags}")).assert_fails(1, cause);
    }
    let forgotten = folder.run("mark canvas.zip --gradebook grades.csv --column Waves -o up.csv");
    assert!(
        forgotten.status == Some(1) && forgotten.messages.contains("Is --against missing"),
        "{}",
        forgotten.messages
    );
    assert!(!folder.path("up.csv").exists() && folder.read("grades.csv") == CANVAS);
}
