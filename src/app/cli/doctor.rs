//! `gems-water doctor`

use anyhow::{Context, Result, ensure};

use super::options::ShaderOptions;
use super::output::print;
use super::screenshot::screenshot;
use crate::app::overlay::Overlay;
use crate::check::exercises::exercises;
use crate::check::{Marker, sine_error};
use crate::model::scene::{Scene, Setting};
use crate::render::Renderer;
use crate::render::gl;

const SIZE: [u32; 2] = [320, 200];
/// Near enough to see every part.
const STAGE: &str = "camera = { eye = [0, 9, 2], target = [0, 0, -22] }\ntime = 1\n";

/// Each pass's name, the scene that it needs, and the setting that turns it on, which must change the picture.
const PASSES: &[(&str, &str, &str)] = &[
    ("flat", "", "mode=flat"),
    ("sine", "", "mode=sine"),
    ("Gerstner", "mode = 'flat'", "mode=gerstner"),
    ("64 waves", "", "wind.count=60"),
    ("exact normals", "normals = 'rest'", "normals=exact"),
    ("finite differences", "normals = 'rest'", "normals=finite-difference"),
    ("views", "", "view=compression"),
    ("wireframe", "", "wireframe=true"),
    ("arrows", "", "arrows=true"),
    ("antialiasing", "", "antialias=true"),
    ("mesh", "", "mesh.shape=torus"),
    ("own texture", "shader = 'height-map'", "uniforms.terrain=hills.png"),
    ("ripples", "", "ripples={}"),
    ("sea bed", "", "seabed={}"),
    ("sky", "", "sky={}"),
    ("tiles", "", "tiles={}"),
    ("boat and wake", "", "boat={}"),
    ("foam", "", "foam={}"),
    ("reflection", "boat = {}", "reflection={}"),
    ("refraction", "seabed = {}", "refraction={}"),
    ("shadows", "boat = {}", "shadows={}"),
    ("prepass", "prepass = {}", "prepass.surface=flat"),
    ("text", "", "lesson.title=Text"),
];

pub fn run() -> Result<()> {
    let system = std::env::consts::OS;
    let processor = std::env::consts::ARCH;
    print(format_args!("gems-water {} on {system}, {processor}", env!("CARGO_PKG_VERSION")))?;
    let mut offscreen = match ShaderOptions::default().offscreen() {
        Ok(offscreen) => offscreen,
        Err(error) => return print("verdict: NOT READY").and(Err(error)),
    };
    let renderer = &mut offscreen.renderer;
    let limits = gl::limits(renderer.gl()).map(|(name, limit)| (name, limit.to_string()));
    for (name, value) in gl::names(renderer.gl()).into_iter().chain(limits) {
        print(format_args!("{name:<28} {value}"))?;
    }

    let mut failed = Vec::new();
    let mut report = |name: &'static str, result: Result<String>| {
        failed.extend(result.is_err().then_some(name));
        print(format_args!("{name:<28} {}", result.unwrap_or_else(|error| format!("FAILED: {error:#}"))))
    };
    report("sin and cos", sine_error(renderer, 0.0).map(|error| format!("up to {error:.1e} off")))?;
    report("check", mark_shipped_shaders(renderer))?;
    for (name, scene, setting) in PASSES {
        report(name, try_pass(renderer, scene, setting))?;
    }
    let window = if gl::has_display() { "" } else { ", but for the window: there is no display" };
    print(if failed.is_empty() { format!("verdict: READY{window}") } else { "verdict: NOT READY".to_owned() })?;
    ensure!(
        failed.is_empty(),
        "{} failed; {}, or send all of this with a bug report",
        failed.join(", "),
        gl::DRIVER_REMEDY
    );
    Ok(())
}

fn mark_shipped_shaders(renderer: &mut Renderer) -> Result<String> {
    let homework = exercises(|exercise| exercise.reference() == exercise.file)?;
    let mut marker = Marker::new(renderer.gl())?;
    for step in homework.tasks.iter().flat_map(|task| marker.mark(None, task)) {
        let finding = step.findings.first().map_or("", |finding| &finding.message);
        ensure!(step.has_passed(), "{} on the shipped shader: {finding}", step.step);
    }
    Ok("ok".to_owned())
}

fn try_pass(renderer: &mut Renderer, scene: &str, setting: &str) -> Result<String> {
    let without = Scene::parse(&format!("{STAGE}{scene}"), &[])?;
    let with = without.with(&[setting.parse::<Setting>().ok().context("a bad setting")?])?;
    let mut overlay = Overlay::new(renderer.gl())?;
    let before = screenshot(renderer, &mut overlay, &without, SIZE)?;
    let after = screenshot(renderer, &mut overlay, &with, SIZE)?;
    ensure!(after.rgb.chunks(3).any(|pixel| *pixel != after.rgb[..3]), "the picture is blank");
    ensure!(before.rgb != after.rgb, "it changes nothing in the picture");
    Ok("ok".to_owned())
}
