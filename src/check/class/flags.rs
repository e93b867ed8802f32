//! The flags for work that is not the student's own. A flag never takes marks away.

use std::collections::HashMap;

use super::submissions::Submission;
use crate::check::{EXERCISES, Task};
use crate::shader::{fingerprint, hash_without_names, is_shipped_text, own_statements, statement_hashes};

/// Two students may write the same answer by chance if it has fewer statements than this.
const SHORT_ANSWER: usize = 6;
/// With fewer statements than this, an answer that `MANY` students share is the obvious one, or an obvious mistake.
const OBVIOUS_ANSWER: usize = 16;
const MANY: usize = 5;

/// `tasks` has one task for each file.
pub fn add_copy_flags(submissions: &mut [&mut Submission], tasks: &[&Task]) {
    for task in tasks {
        let file = task.file();
        let given = [&task.starter[..], &task.page_starter].concat();
        // For each hash: the students whose file has it, and how many of its statements are not from the starter.
        let mut alike = HashMap::<u64, (Vec<usize>, usize)>::new();
        for (index, submission) in submissions.iter().enumerate() {
            let marked = submission.versions.get(&file).and_then(|versions| versions.first());
            if let Some(text) = marked.map(|version| &version.text).filter(|text| not_own_work(text, task).is_none()) {
                let group =
                    alike.entry(hash_without_names(text)).or_insert_with(|| (Vec::new(), own_statements(text, &given)));
                group.0.push(index);
            }
        }
        for (students, statements) in alike.into_values() {
            if students.len() > 1 && statements >= if students.len() >= MANY { OBVIOUS_ANSWER } else { SHORT_ANSWER } {
                flag_copies(submissions, &students, &file);
            }
        }
    }
}

fn flag_copies(submissions: &mut [&mut Submission], students: &[usize], file: &str) {
    const MOST_NAMES: usize = 5;
    for student in students {
        let others = students.iter().filter(|other| *other != student).take(MOST_NAMES);
        let mut names = Vec::from_iter(others.map(|other| submissions[*other].name.as_str())).join(", ");
        if students.len() - 1 > MOST_NAMES {
            names += &format!(" and {} more", students.len() - 1 - MOST_NAMES);
        }
        submissions[*student].copy_flags.push(format!("{file} is the same as that of {names}"));
    }
}

/// A description of the file, if the student has written none of it.
pub fn not_own_work(text: &str, task: &Task) -> Option<&'static str> {
    if is_shipped_text(text) {
        Some("a copy of the shipped answer")
    } else if EXERCISES.iter().any(|exercise| fingerprint(exercise.starter) == fingerprint(text)) {
        Some("the untouched exercise")
    } else if [&task.starter, &task.page_starter]
        .iter()
        .any(|starter| !starter.is_empty() && **starter == statement_hashes(text))
    {
        Some("the untouched starter file")
    } else {
        None
    }
}
