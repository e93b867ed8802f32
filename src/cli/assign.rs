//! `gems-water assign`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::ShaderOptions;
use crate::check::Assignment;
use crate::files::{tell, warn_all, write_text};

#[derive(Args)]
pub struct Arguments {
    /// Your reference .vert files, and any trial scenes
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to hand out. It holds numbers, and none of your shaders' text
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(Arguments { folder, output }: Arguments) -> Result<()> {
    let mut offscreen = ShaderOptions { shaders: Some(folder.clone()) }.offscreen()?;
    warn_all(&offscreen.renderer.library().warnings);
    let assignment = Assignment::make(&mut offscreen.renderer, &folder)?;
    write_text(&output, &assignment.to_json()?)?;
    for task in &assignment.tasks {
        let steps = Vec::from_iter(task.steps.iter().map(|step| step.name.as_str())).join(", ");
        tell(format_args!("{}: {} trials; steps {steps}", task.mode.file(), task.trials.len()));
    }
    tell(format_args!("students run: gems-water check --shaders DIR --against {}", output.display()));
    Ok(())
}
