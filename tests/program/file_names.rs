//! Every name in the repository, and every name that the program makes, works on Windows, macOS and Linux.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

use crate::class::{right, with_homework, zip_of};
use crate::support::{Run, project_file};

/// The rules are from Microsoft's "Naming Files, Paths, and Namespaces". Windows and macOS both ignore case.
fn assert_portable(paths: &[String]) {
    let mut seen = HashSet::new();
    for path in paths {
        assert!(seen.insert(path.to_lowercase()), "{path} differs from another name only in case");
        for name in path.split('/') {
            let stem = name.split('.').next().unwrap().trim_end().to_lowercase();
            let is_port = (0..10).any(|port| stem == format!("com{port}") || stem == format!("lpt{port}"));
            assert!(!is_port && !["con", "prn", "aux", "nul"].contains(&stem.as_str()), "{path} names a device");
            assert!(!name.contains(|sign: char| sign < ' ' || r#"<>:"\|?*"#.contains(sign)), "{path}");
            assert!(!name.ends_with(['.', ' ']) && name.len() <= 255, "{path}");
        }
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn git(arguments: &str) -> String {
    let run = Run::of(Command::new("git").current_dir(project_file("")).args(arguments.split(' ')));
    assert_eq!(run.status, Some(0), "{}", run.messages);
    run.out
}

/// Another test holds docs/course to what `handout --markdown` writes, so this covers the chapters' names too.
#[test]
#[ignore = "needs Git and a clone; tests/run.sh runs it"]
fn every_tracked_file_can_be_checked_out_on_every_system() {
    /// Git for Windows allows 260 characters, and the user's own folders need some of them.
    const LONGEST_PATH: usize = 120;
    let paths = Vec::from_iter(git("ls-files -z").split_terminator('\0').map(String::from));
    assert!(paths.len() > 500 && paths.iter().all(|path| path.len() <= LONGEST_PATH));
    assert_portable(&paths);
    assert!(!git("ls-files --format=%(objectmode)").contains("120000"), "Windows does not check out links");
    for line in git("ls-files --eol").lines() {
        assert!(line.contains("eol=lf") && !line.starts_with("i/crlf"), "{line}");
    }
}

#[test]
fn a_page_of_feedback_has_a_portable_name_whatever_the_student_is_called() {
    let folder = with_homework();
    let long_name = "王".repeat(200);
    let students = ["Aux", "con", "COM1", "a:b?", "a*b|", "Ann", "ann", "J. R. Jr.", "nul ", &long_name];
    let paths = students.map(|student| format!("{student}/wave.vert"));
    let answer = right(1);
    folder.write("class.zip", zip_of(&paths.each_ref().map(|path| (path.as_str(), answer.as_bytes()))));
    let table = folder.succeed("mark class.zip --against private.json --feedback pages").out;
    let pages = names_in(&folder.path("pages"));
    assert!(pages.len() == students.len() && table.matches("3.5/3.5").count() == students.len(), "{table}");
    assert_portable(&pages);
}
