//! `gems-water mark`: each file of each student in a process of its own, so that a hang or a crash costs only that.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::options::{AssignmentOptions, MarkedSets, path_ending_in};
use super::output::print;
use crate::check::class::{self, Gradebook, Row, Submission, Version};
use crate::check::{Aspect, Assignment, CheckProcess, Step, StepReport, Task};
use crate::render::gl::Headless;
use crate::support::files::{FileKind, check_replaceable, check_writable, tell, write_keeping_earlier};

/// Ctrl+C has been pressed.
static IS_STOPPED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub struct Arguments {
    /// Each student's folder, or one folder or zip file that holds them all, as Canvas and Moodle deliver it
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    assignment: AssignmentOptions,
    #[command(flatten)]
    sets: MarkedSets,
    /// Write the marks as CSV too
    #[arg(short, long, value_name = "F.csv", value_parser = |text: &str| path_ending_in(text, &["csv"]))]
    output: Option<PathBuf>,
    /// Start the CSV file with a byte-order mark, which Excel needs for names that are not ASCII
    #[arg(long, requires = "output")]
    excel: bool,
    /// Canvas's gradebook or Moodle's grading worksheet. -o then writes a copy with the marks filled in, to upload
    #[arg(long, value_name = "FILE", requires = "output")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill. It is needed if there are several assignments, or to replace grades
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Write a page of feedback for each student into this folder, or into a zip file to upload to Canvas or Moodle
    #[arg(long, value_name = "DIR|NAME.zip")]
    feedback: Option<PathBuf>,
    /// For one file of one student
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=3600))]
    time_limit: u64,
}

/// How each file is checked.
struct Checker<'a> {
    /// One task for each file, with the copy of its part of the assignment.
    files: Vec<(&'a Task, Option<PathBuf>)>,
    steps: Vec<&'a Step>,
    temporary: &'a Path,
    time_limit: u64,
    has_feedback: bool,
}

/// One version of one file, checked.
struct Attempt {
    version: Version,
    reports: Vec<StepReport>,
    /// Why it earns nothing.
    failure: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    // Returning with an error removes the temporary folders, which being killed would not.
    ctrlc::set_handler(|| IS_STOPPED.store(true, Ordering::Relaxed))?;
    let homework = arguments.assignment.homework(|exercise| arguments.sets.has(exercise))?;
    let temporary = tempfile::tempdir()?;
    if !homework.is_built_in() && !homework.has_private_trials() {
        tell("warning: students have all of this assignment's trials. Mark with the private file from `assign`");
    }
    let column = arguments.column.as_deref();
    let mut gradebook = arguments.gradebook.as_deref().map(|path| Gradebook::open(path, column)).transpose()?;
    let mut tasks = homework.marked_tasks();
    let steps = Vec::from_iter(tasks.iter().flat_map(|task| &task.steps));
    tasks.dedup_by_key(|task| task.file());
    let has_feedback = arguments.feedback.is_some();
    let files = copy_assignment(&homework, &tasks, temporary.path(), has_feedback)?;
    let wanted = Vec::from_iter(tasks.iter().map(|task| task.file()));
    let checker = Checker { files, steps, temporary: temporary.path(), time_limit: arguments.time_limit, has_feedback };

    let mut submissions = class::gather(&arguments.paths, &wanted, gradebook.is_some(), temporary.path())?;
    let page_names = class::page_names(&submissions);
    if let Some(gradebook) = &gradebook {
        gradebook.check(&mut submissions)?;
    }
    check_outputs(&arguments, gradebook.as_ref(), &page_names, &checker.steps)?;
    // Without OpenGL everyone would get 0, so that is an error here.
    drop(Headless::new()?);

    let progress = ProgressBar::new(submissions.len() as u64);
    progress.set_style(ProgressStyle::with_template("{wide_bar} {pos} of {len} marked, {eta} left")?);
    let mark = |(mut submission, page_name): (Submission, String)| {
        let reports = checker.reports(&mut submission);
        ensure!(!IS_STOPPED.load(Ordering::Relaxed), "stopped before the end, so no marks were written");
        let row = Row { submission, passed: reports.iter().map(|report| report.has_passed()).collect() };
        let page = row.feedback(&checker.steps, &reports);
        progress.inc(1);
        Ok((row, (page_name, page)))
    };
    let (mut rows, pages): (Vec<_>, Vec<_>) =
        submissions.into_par_iter().zip(page_names).with_max_len(1).map(mark).collect::<Result<_>>()?;
    progress.finish_and_clear();
    class::add_copy_flags(&mut Vec::from_iter(rows.iter_mut().map(|row| &mut row.submission)), &tasks);

    // The table first, so that a file that cannot be written does not lose the work.
    let printed = print(class::table(&rows, &checker.steps)?);
    if let Some(gradebook) = &mut gradebook {
        // A gradebook does not say which homework it is for, so only the students' files can show this mistake.
        let mut marked = rows.iter().flat_map(|row| &row.submission.versions);
        ensure!(
            marked.any(|(file, best)| best[0].path.last() == Some(file))
                || rows.iter().any(|row| row.passed.contains(&true)),
            "no student has {}, so no marks were written. Is --against missing, or the wrong file?",
            wanted.join(" or ")
        );
        gradebook.fill(&rows, &checker.steps);
    }
    if let Some(path) = &arguments.output {
        let mut csv = Vec::from(if arguments.excel { "\u{feff}" } else { "" });
        match &gradebook {
            Some(gradebook) => gradebook.write(&mut csv)?,
            None => class::write_csv(&mut csv, &rows, &checker.steps)?,
        }
        write_keeping_earlier(path, &csv)?;
        if !arguments.excel && gradebook.is_none() && rows.iter().any(|row| !row.submission.name.is_ascii()) {
            tell(format_args!("note: some names are not ASCII. To open {} in Excel, add --excel", path.display()));
        }
    }
    match &arguments.feedback {
        Some(path) if class::is_zip(&path.to_string_lossy()) => {
            write_keeping_earlier(path, &class::feedback_zip(&rows, &pages)?)?
        }
        Some(folder) => {
            pages.iter().try_for_each(|(name, page)| write_keeping_earlier(&folder.join(name), page.as_bytes()))?
        }
        None => {}
    }
    printed
}

fn check_outputs(
    arguments: &Arguments,
    gradebook: Option<&Gradebook>,
    page_names: &[String],
    steps: &[&Step],
) -> Result<()> {
    if let Some(path) = &arguments.output {
        let marks = FileKind { name: "this homework's marks", sign: &class::csv_heading(steps)? };
        check_replaceable(path, gradebook.map_or(marks, Gradebook::file_kind))?;
        check_writable(path)?;
    }
    match &arguments.feedback {
        Some(path) if class::is_zip(&path.to_string_lossy()) => check_replaceable(path, class::FEEDBACK_ZIP),
        Some(folder) => {
            page_names.iter().try_for_each(|name| check_replaceable(&folder.join(name), class::FEEDBACK_PAGE))
        }
        None => Ok(()),
    }
}

/// The assignment is read once, so it may be moved or changed while the class is marked.
fn copy_assignment<'a>(
    assignment: &Assignment,
    tasks: &[&'a Task],
    temporary: &Path,
    has_pictures: bool,
) -> Result<Vec<(&'a Task, Option<PathBuf>)>> {
    let mut files = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        let mut copy = None;
        if task.exercise.is_none() {
            let path = copy.insert(temporary.join(format!("task-{index}.json")));
            std::fs::write(path, assignment.json_of_task(task, has_pictures)?)?;
        }
        files.push((*task, copy));
    }
    Ok(files)
}

impl Checker<'_> {
    /// One for each step.
    fn reports(&self, submission: &mut Submission) -> Vec<StepReport> {
        let mut reports = Vec::new();
        for (task, against) in &self.files {
            let file = task.file();
            let versions = submission.versions.remove(&file).unwrap_or_default();
            let has_several = versions.iter().filter(|version| version.is_named).count() > 1;
            let Some(best) = self.best_attempt(versions, task, against.as_deref()) else {
                submission.flags.push(format!("{file} is missing"));
                continue;
            };
            let path = best.version.path.join("/");
            if has_several {
                submission.flags.push(format!("there are several versions of {file}, and the best counts: {path}"));
            } else if best.version.path.last() != Some(&file) {
                submission.flags.push(format!("{path} was marked as {file}"));
            }
            submission
                .flags
                .extend(class::not_own_work(&best.version.text, task).map(|what| format!("{file} is {what}")));
            submission.flags.extend(best.failure.map(|failure| format!("{file} {failure}")));
            submission.versions.insert(file, vec![best.version]);
            reports.extend(best.reports);
        }
        let mut of_step = |step: &&Step| match reports.iter().position(|report| report.step == step.name) {
            Some(index) => reports.swap_remove(index),
            None => StepReport::failed(Aspect::Runs, "This step could not be run. The note above says why.".to_owned()),
        };
        self.steps.iter().map(&mut of_step).collect()
    }

    fn best_attempt(&self, versions: Vec<Version>, task: &Task, against: Option<&Path>) -> Option<Attempt> {
        let mut best = None;
        for version in versions {
            let (reports, failure) = match self.check_apart(&version, &task.file(), against) {
                Ok(reports) if reports.iter().any(|report| report.worst.is_some()) => (reports, None),
                Ok(reports) => (reports, Some("does not compile or does not run".to_owned())),
                Err(error) => (Vec::new(), Some(error.to_string())),
            };
            let has_passed =
                |step: &&&Step| reports.iter().any(|report| report.has_passed() && report.step == step.name);
            let marks: f64 = self.steps.iter().filter(has_passed).map(|step| step.weight).sum();
            let is_own = class::not_own_work(&version.text, task).is_none();
            // `init --all` writes the shipped answers too. Such a folder must not outrank the student's own work.
            let is_handed_in = is_own || !version.folder.join("shared/main.vert").exists();
            let rank = (version.is_named || marks > 0.0, is_handed_in, marks, is_own, failure.is_none());
            let is_perfect = is_own && failure.is_none() && reports.iter().all(|report| report.has_passed());
            if best.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
                best = Some((rank, Attempt { version, reports, failure }));
            }
            if is_perfect {
                break;
            }
        }
        best.map(|(_, attempt)| attempt)
    }

    fn check_apart(&self, version: &Version, file: &str, against: Option<&Path>) -> Result<Vec<StepReport>> {
        ensure!(!IS_STOPPED.load(Ordering::Relaxed), "was not marked");
        let folder = &version.folder;
        std::fs::write(folder.join(file), &version.text)?;
        let against = against.map(std::path::absolute).transpose()?;
        let mut process = CheckProcess::start(|command| {
            // From inside the folder, so that no message has the temporary folder's name.
            command.current_dir(folder).args(["--shaders", ".", &format!("--only={file}")]);
            command.args(self.has_feedback.then_some("--for-feedback"));
            if let Some(assignment) = against {
                command.arg("--against").arg(assignment);
            }
            // A process that is killed cannot remove its own temporary files.
            command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.temporary)));
        })?;
        // Explaining a failure takes longer than finding it, and must not cost a student any marks.
        let seconds = self.time_limit * if self.has_feedback { 3 } else { 1 };
        let report = process.report_within(Duration::from_secs(seconds))?;
        Ok(report.with_context(|| format!("took over {seconds} s"))?.steps)
    }
}
