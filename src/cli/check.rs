//! `gems-water check`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{AssignmentOptions, ShaderOptions};
use super::output::print;
use crate::check::{Marker, Quantity, StepReport};
use crate::files::{tell, warn_all};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    shaders: ShaderOptions,
    #[command(flatten)]
    assignment: AssignmentOptions,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// For `mark`: only this file's steps, and only their verdicts
    #[arg(long, hide = true)]
    only: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let homework = arguments.assignment.homework()?;
    let mut offscreen = arguments.shaders.offscreen()?;
    warn_all(&offscreen.renderer.library().warnings);
    let mut marker = Marker::new(&mut offscreen.renderer, homework.is_assignment())?;
    marker.explains = arguments.only.is_none();
    let mut steps = Vec::new();
    for task in homework.tasks() {
        if arguments.only.as_ref().is_some_and(|only| *only != task.mode.file()) {
            continue;
        }
        steps.extend(marker.mark(task));
        if marker.explains {
            warn_all(&marker.warnings(task));
        }
    }

    let (folder, failed) = (&arguments.shaders.shaders, steps.iter().filter(|step| !step.passed).count());
    if let Some(folder) = folder.as_ref().filter(|_| steps.iter().all(|step| step.built_in)) {
        tell(format_args!("warning: {} holds no mode's file, so only the built-in ones were marked", folder.display()));
    }
    let report = if arguments.json {
        let report = serde_json::json!({ "passed": failed == 0, "sine_error": marker.sine_error, "steps": steps });
        serde_json::to_string_pretty(&report)?
    } else {
        describe(&steps, &arguments, marker.sine_error)
    };
    // The exit status must give the verdict, even if the output pipe is closed.
    let printed = print(report);
    ensure!(failed == 0, "{failed} of {} steps failed", steps.len());
    printed
}

fn describe(steps: &[StepReport], arguments: &Arguments, sine_error: f64) -> String {
    /// Below this, the allowance is lost in the rounding.
    const NOTABLE_SINE_ERROR: f64 = 1e-5;
    let mut lines = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let verdict = if step.passed { "passed" } else { "FAILED" };
        let mut heading = format!("{verdict}  {:<18} {}", step.step, step.file);
        if step.built_in && arguments.shaders.shaders.is_some() {
            heading += " (not in the folder, so this is the built-in one)";
        }
        match step.worst.as_ref().filter(|_| step.passed) {
            Some(worst) if worst.quantity == Quantity::Position => {
                heading += &format!(", worst {:.3} mm off", worst.error * 1000.0)
            }
            Some(worst) => heading += &format!(", worst {:.3} degrees off", worst.error),
            None => {}
        }
        lines.push(heading);
        let details = details(step, &steps[..index], arguments);
        lines.extend(details.iter().flat_map(|detail| detail.lines()).map(|line| format!("        {line}")));
    }
    if sine_error > NOTABLE_SINE_ERROR {
        lines.push(format!("This driver's sin and cos are up to {sine_error:.1e} off, which was allowed for."));
    }
    lines.join("\n")
}

fn details(step: &StepReport, earlier: &[StepReport], arguments: &Arguments) -> Vec<String> {
    let words = |step: &StepReport| {
        Vec::from_iter(step.findings.iter().map(|finding| format!("{}: {}", finding.aspect, finding.message)))
    };
    let mut details = words(step);
    if let Some(twin) = earlier.iter().find(|other| !step.passed && words(other) == details) {
        return vec![format!("for the same reason as {}", twin.step)];
    }
    if let (Some(mistake), Some(message)) = (step.mistake, &step.message) {
        details.push(format!("these are the numbers of a known mistake, {mistake}: {message}"));
    }
    details.extend(
        step.case.iter().enumerate().map(|(index, line)| if index == 0 { line.clone() } else { format!("  {line}") }),
    );
    if let Some(trial) = &step.trial {
        let flag = |name, path: &Option<PathBuf>| {
            path.as_ref().map_or(String::new(), |path| format!(" --{name} {}", quoted(path)))
        };
        let (shaders, against) =
            (flag("shaders", &arguments.shaders.shaders), flag("against", &arguments.assignment.against));
        details.push(format!("see it: gems-water{shaders}{against} --trial {} --paused", quoted(Path::new(trial))));
    }
    details
}

/// As sh and PowerShell both read it.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        text
    } else if text.contains('\'') {
        format!("\"{text}\"")
    } else {
        format!("'{text}'")
    }
}
