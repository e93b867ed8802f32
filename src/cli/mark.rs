//! `gems-water mark`: each file of each student in a process of its own, so that a hang or a crash costs only that.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::options::{AssignmentOptions, path_ending_in};
use super::output::print;
use crate::check::{Homework, Step, Task};
use crate::class::{self, Row, Submission, Verdict};
use crate::files::{check_writable, tell, write_atomically, write_new};
use crate::gl::Headless;

/// Ctrl+C has been pressed.
static IS_STOPPED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub struct Arguments {
    /// Each student's folder, or one folder or zip file that holds them all, as Canvas and Moodle deliver it
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    assignment: AssignmentOptions,
    /// Write the marks as CSV too
    #[arg(short, long, value_name = "F.csv", value_parser = |text: &str| path_ending_in(text, &["csv"]))]
    output: Option<PathBuf>,
    /// Start the CSV file with a byte-order mark, which Excel needs for names that are not ASCII
    #[arg(long, requires = "output")]
    excel: bool,
    /// Write a page of feedback for each student into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// For one file of one student
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=3600))]
    time_limit: u64,
}

/// How each file is checked.
struct Checker<'a> {
    /// The names of the files, each with the copy of its part of the assignment.
    files: Vec<(String, Option<PathBuf>)>,
    steps: Vec<&'a Step>,
    temporary: &'a Path,
    time_limit: u64,
    has_feedback: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    // Returning with an error removes the temporary folders, which being killed would not.
    ctrlc::set_handler(|| IS_STOPPED.store(true, Ordering::Relaxed))?;
    let (homework, temporary) = (arguments.assignment.homework()?, tempfile::tempdir()?);
    arguments.output.as_deref().map(check_writable).transpose()?;
    let mut tasks = homework.marked_tasks();
    let steps = Vec::from_iter(tasks.iter().flat_map(|task| &task.steps));
    tasks.dedup_by_key(|task| task.mode.file());
    let has_feedback = arguments.feedback.is_some();
    let files = copy_assignment(&homework, &tasks, temporary.path(), has_feedback)?;
    let wanted = Vec::from_iter(files.iter().map(|(file, _)| file.clone()));
    let checker = Checker { files, steps, temporary: temporary.path(), time_limit: arguments.time_limit, has_feedback };

    let mut submissions = class::gather(&arguments.paths, &wanted, temporary.path())?;
    class::add_flags(&mut submissions, &tasks);
    // Without OpenGL everyone would get 0, so that is an error here.
    drop(Headless::new()?);

    let progress = ProgressBar::new(submissions.len() as u64);
    progress.set_style(ProgressStyle::with_template("{wide_bar} {pos} of {len} marked, {eta} left")?);
    let (pages, feedback) = (class::page_names(&submissions), arguments.feedback.as_deref());
    let mark = |(mut submission, page): (Submission, String)| {
        let verdicts = checker.verdicts(&mut submission);
        ensure!(!IS_STOPPED.load(Ordering::Relaxed), "stopped before the end, so no marks were written");
        let row = Row { submission, passed: verdicts.iter().map(|verdict| verdict.passed).collect() };
        if let Some(folder) = feedback {
            write_new(&folder.join(page), row.feedback(&checker.steps, &verdicts).as_bytes())?;
        }
        progress.inc(1);
        Ok(row)
    };
    let rows = submissions.into_par_iter().zip(pages).with_max_len(1).map(mark).collect::<Result<Vec<_>>>()?;
    progress.finish_and_clear();

    // The table first, so that a file that cannot be written does not lose the work.
    let printed = print(class::table(&rows, &checker.steps));
    if let Some(path) = &arguments.output {
        write_atomically(path, |file| class::write_csv(file, &rows, &checker.steps, arguments.excel))?;
        if !arguments.excel && rows.iter().any(|row| !row.submission.name.is_ascii()) {
            tell(format_args!("note: some names are not ASCII. To open {} in Excel, add --excel", path.display()));
        }
    }
    printed
}

/// The assignment is read once, so it may be moved or changed while the class is marked.
fn copy_assignment(
    homework: &Homework,
    tasks: &[&Task],
    temporary: &Path,
    has_pictures: bool,
) -> Result<Vec<(String, Option<PathBuf>)>> {
    let mut files = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        let mut copy = None;
        if let Homework::Assignment(assignment) = homework {
            let path = copy.insert(temporary.join(format!("task-{index}.json")));
            std::fs::write(path, assignment.json_of_task(task, has_pictures)?)?;
        }
        files.push((task.mode.file(), copy));
    }
    Ok(files)
}

impl Checker<'_> {
    /// One for each step.
    fn verdicts(&self, submission: &mut Submission) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for (file, against) in &self.files {
            let Some(folder) = submission.folders.get(file) else { continue };
            match self.check_apart(folder, file, against.as_deref()) {
                Ok(found) => {
                    if found.iter().all(|verdict| !verdict.has_run) {
                        submission.flags.push(format!("{file} does not compile or does not run"));
                    }
                    verdicts.extend(found);
                }
                Err(error) => submission.flags.push(format!("{file} {error}")),
            }
        }
        let mut of_step = |step: &&Step| match verdicts.iter().position(|verdict| verdict.step == step.name) {
            Some(index) => verdicts.swap_remove(index),
            None => Verdict {
                explanation: vec!["This step could not be run. The note above says why.".to_owned()],
                ..Verdict::default()
            },
        };
        self.steps.iter().map(&mut of_step).collect()
    }

    fn check_apart(&self, folder: &Path, file: &str, against: Option<&Path>) -> Result<Vec<Verdict>> {
        let mut report = tempfile::tempfile_in(self.temporary)?;
        let mut command = Command::new(std::env::current_exe()?);
        // From inside the folder, so that no message has the temporary folder's name.
        command.current_dir(folder).args(["check", "--for-mark", "--shaders", ".", &format!("--only={file}")]);
        command.args(self.has_feedback.then_some("--for-feedback"));
        if let Some(assignment) = against {
            command.arg("--against").arg(std::path::absolute(assignment)?);
        }
        // A process that is killed cannot remove its own temporary files.
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.temporary)));
        let mut child = command.stdin(Stdio::null()).stdout(report.try_clone()?).stderr(Stdio::null()).spawn()?;
        // Explaining a failure takes longer than finding it, and must not cost a student any marks.
        let seconds = self.time_limit * if self.has_feedback { 3 } else { 1 };
        let deadline = Instant::now() + Duration::from_secs(seconds);
        while child.try_wait()?.is_none() {
            if Instant::now() > deadline || IS_STOPPED.load(Ordering::Relaxed) {
                child.kill()?;
                child.wait()?;
                bail!("took over {seconds} s");
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        let mut text = String::new();
        report.rewind()?;
        report.read_to_string(&mut text)?;
        serde_json::from_str(&text).or_else(|_| bail!("crashed the checker ({})", child.wait()?))
    }
}
