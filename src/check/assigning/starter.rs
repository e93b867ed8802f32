//! The files that students start from: the references, without their solutions.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use crate::check::task::Task;
use crate::glsl::Library;

/// None if the text marks no solution.
pub fn without_solutions(text: &str) -> Result<Option<String>> {
    let (mut kept, mut begun_at, mut has_solution) = (String::new(), None, false);
    for (line, number) in text.lines().zip(1..) {
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let words = Vec::from_iter(comment.split_whitespace().take(2).map(str::to_uppercase)).join(" ");
        match (words.trim_end_matches([':', '.']), begun_at) {
            ("BEGIN SOLUTION", None) => {
                ensure!(code.trim().is_empty(), "line {number}: put // BEGIN SOLUTION on a line of its own");
                (begun_at, has_solution) = (Some(number), true);
                kept += &format!("{code}// Your code goes here.\n");
            }
            ("END SOLUTION", Some(_)) => begun_at = None,
            ("BEGIN SOLUTION", Some(first)) => bail!("line {first}: this // BEGIN SOLUTION has no // END SOLUTION"),
            ("END SOLUTION", None) => bail!("line {number}: this // END SOLUTION has no // BEGIN SOLUTION"),
            (_, None) => kept += &format!("{line}\n"),
            (_, Some(_)) => {}
        }
    }
    if let Some(first) = begun_at {
        bail!("line {first}: this // BEGIN SOLUTION has no // END SOLUTION");
    }
    Ok(has_solution.then_some(kept))
}

/// Each of the folder's shaders and included files, by its name.
pub fn starter_files(library: &Library, tasks: &[Task]) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for (name, file) in library.users_files() {
        let starter = without_solutions(&file.text).with_context(|| file.shown.clone())?;
        ensure!(
            starter.is_some() || tasks.iter().all(|task| task.mode.file() != *name),
            "{} has no // BEGIN SOLUTION and // END SOLUTION, so its starter file would be the whole answer",
            file.shown
        );
        files.insert(name.clone(), starter.unwrap_or(file.text.clone()).into_bytes());
    }
    Ok(files)
}
