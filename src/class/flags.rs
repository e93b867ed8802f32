//! The flags for missing, misnamed and copied files. A flag never takes marks away.

use std::collections::HashMap;

use super::submissions::Submission;
use crate::check::{EXERCISES, Task};
use crate::files::decode;
use crate::glsl::{built_in_text, fingerprint, hash_without_names, is_shipped_text, own_tokens};

/// With fewer tokens of their own, two students may well write the same. That is about three short lines.
const SHORT_ANSWER: usize = 40;
/// Up to this many tokens, an answer that many students share is simply the obvious one.
const OBVIOUS_ANSWER: usize = 150;

/// `tasks` has one task for each file.
pub fn add_flags(submissions: &mut [Submission], tasks: &[&Task]) {
    for task in tasks {
        let file = task.mode.file();
        // By the hash of their file: the students, and how many tokens of it are their own.
        let mut alike = HashMap::<u64, (Vec<usize>, usize)>::new();
        for (index, submission) in submissions.iter_mut().enumerate() {
            match own_work(submission, task, tasks) {
                Ok(text) => {
                    let group = alike
                        .entry(hash_without_names(&text))
                        .or_insert_with(|| (Vec::new(), own_tokens(&text, &task.starter)));
                    group.0.push(index);
                }
                Err(flag) => submission.flags.push(flag),
            }
        }
        let many = (submissions.len() / 4).max(5);
        for (students, tokens) in alike.into_values() {
            if students.len() > 1 && tokens >= if students.len() >= many { OBVIOUS_ANSWER } else { SHORT_ANSWER } {
                flag_copies(submissions, &students, &file);
            }
        }
    }
}

fn flag_copies(submissions: &mut [Submission], students: &[usize], file: &str) {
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

/// The file's text, or else why it is not the student's own work.
fn own_work(submission: &Submission, task: &Task, all_tasks: &[&Task]) -> Result<String, String> {
    let file = &task.mode.file();
    let Some(folder) = submission.folders.get(file) else {
        let stem = file.trim_end_matches(".vert").to_lowercase();
        let is_like = |path: &&Vec<String>| {
            path.last()
                .map(|name| name.to_lowercase())
                .is_some_and(|name| name.contains(&stem) && !name.ends_with(".frag"))
        };
        let is_other_shader = |name: &&String| {
            name.ends_with(".vert")
                && built_in_text(name).is_none()
                && all_tasks.iter().all(|task| task.mode.file() != **name)
        };
        let other = submission.files.iter().filter_map(|path| path.last()).find(is_other_shader);
        return Err(match (submission.files.iter().find(is_like), other) {
            (Some(path), _) => format!("{file} is misnamed or misplaced as {}", path.join("/")),
            (None, Some(other)) => format!("{file} is missing, and {other} has a name that is not marked"),
            (None, None) => format!("{file} is missing"),
        });
    };
    let (text, _) =
        decode(&folder.join(file), crate::files::MAX_TEXT_MEBIBYTES).map_err(|_| format!("{file} cannot be read"))?;
    if is_shipped_text(&text) {
        Err(format!("{file} is a copy of the shipped answer"))
    } else if EXERCISES.iter().any(|(_, exercise)| fingerprint(exercise) == fingerprint(&text)) {
        Err(format!("{file} is the untouched exercise"))
    } else if !task.starter.is_empty() && crate::glsl::statement_hashes(&text) == task.starter {
        Err(format!("{file} is the untouched starter file"))
    } else {
        Ok(text)
    }
}
