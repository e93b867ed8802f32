//! `gems-water [SCENE]`

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{SceneOptions, ShaderOptions, parse_size};
use crate::app::window::{self, Session};
use crate::render::gl;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    shaders: ShaderOptions,
    /// Open with the clock stopped
    #[arg(long)]
    paused: bool,
    /// The window's size [default: 1280x720, or what fits the screen]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut session =
        Session::open(arguments.scene.source()?, arguments.scene.settings(), arguments.shaders.shaders.clone())?;
    arguments.scene.check_mode(&arguments.shaders, &session.scene)?;
    session.scene.mode.check_among(session.own_modes())?;
    if arguments.scene.is_about_homework() {
        session.checklist.follow(arguments.scene.assignment.homework(|_| true)?);
    }
    session.controls.paused = arguments.paused;
    let remedy =
        format!("to draw without a window: gems-water render {} -o water.png", arguments.scene.scene.display());
    ensure!(gl::has_display(), "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set); {remedy}");
    let event_loop =
        gl::event_loop(gl::Visibility::Shown).map_err(|error| anyhow::anyhow!("{error:#}; or, {remedy}"))?;
    window::run(event_loop, session, arguments.size)
}
