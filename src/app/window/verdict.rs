//! Checks the user's own shader after each change. `gems-water check` does that in another process, so the picture never waits.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::session::Session;
use crate::app::controls::{FindingSpot, VerdictLine};
use crate::check::MistakeName::Modelled;
use crate::check::{CheckProcess, Mistake, Report};
use crate::model::scene::{Scene, View};
use crate::render::Renderer;
use crate::shader::{Location, Shader};

/// How long the scene must stay the same before a check starts, and how often a running check is looked at.
const PAUSE: Duration = Duration::from_millis(150);

/// Fields drop in order, so the folder with the scene goes after the process.
struct Running {
    process: CheckProcess,
    _folder: tempfile::TempDir,
}

#[derive(Default)]
pub struct VerdictUpdater {
    /// The shader and the surface that the verdict is about, or will be about.
    subject: Option<(Rc<Shader>, Scene)>,
    starts_at: Option<Instant>,
    running: Option<Running>,
}

impl VerdictUpdater {
    /// When `update` next has something to do.
    pub fn due(&self) -> Option<Instant> {
        (self.running.is_some() || self.starts_at.is_some()).then(|| Instant::now() + PAUSE)
    }

    /// Returns whether the session's verdict has changed.
    pub fn update(&mut self, session: &mut Session, renderer: &mut Renderer) -> bool {
        let subject = subject_of(session, renderer);
        if subject != self.subject {
            // A click on a finding reads the same text again, and must not take the finding away.
            let keeps_lines = match (&self.subject, &subject) {
                (Some((old_shader, old_scene)), Some((shader, scene))) => {
                    old_shader.text == shader.text && old_scene == scene
                }
                _ => false,
            };
            self.running = None;
            self.starts_at = subject.as_ref().map(|_| Instant::now() + PAUSE);
            if !keeps_lines {
                session.controls.verdict =
                    Vec::from_iter(subject.iter().map(|_| plain_line("Checking the shader...".to_owned())));
            }
            self.subject = subject;
            return true;
        }
        let mut result = Ok(None);
        if !session.controls.is_dragging && self.starts_at.take_if(|start| *start <= Instant::now()).is_some() {
            result =
                start(&session.scene_with_its_shaders()).map(|running| self.running = Some(running)).map(|()| None);
        }
        if let Some(running) = &mut self.running {
            result = running.process.report_within(Duration::ZERO);
            self.running.take_if(|_| !matches!(result, Ok(None)));
        }
        session.controls.verdict = match (result, &self.subject) {
            (Ok(Some(report)), Some(_)) => lines(report),
            (Err(_), _) => {
                vec![plain_line("The shader could not be checked. `gems-water check FILE` says why.".to_owned())]
            }
            _ => return false,
        };
        true
    }
}

/// None unless the user's own shader is showing, with no error, and no exercise is being marked.
fn subject_of(session: &Session, renderer: &mut Renderer) -> Option<(Rc<Shader>, Scene)> {
    let scene = &session.scene;
    let controls = &session.controls;
    if scene.lesson.is_some() || !controls.checklist.steps.is_empty() {
        return None;
    }
    let shader = renderer.measure().current_vertex_shader(scene).ok()?;
    let is_users = match &shader.location {
        Location::Disk(_) | Location::Embedded(..) => true,
        Location::Library(name) => renderer.library().is_users(name),
    };
    (is_users && !shader.is_shipped()).then(|| (shader, Scene { click: None, ..scene.timeless_surface() }))
}

fn start(scene: &Scene) -> Result<Running> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("scene.toml");
    std::fs::write(&path, Scene { time: 0.0, ..scene.unsplit() }.to_toml_at(&path)?)?;
    let process = CheckProcess::start(|command| {
        command.arg(path);
    })?;
    Ok(Running { process, _folder: folder })
}

fn plain_line(text: String) -> VerdictLine {
    VerdictLine { text, is_fault: false, spot: None }
}

fn lines(Report { passed, steps, .. }: Report) -> Vec<VerdictLine> {
    let mut lines = Vec::new();
    if passed {
        lines.push(plain_line("✔ The check found no fault in this shader.".to_owned()));
        lines.extend(steps.into_iter().flat_map(|step| step.note).map(plain_line));
        return lines;
    }
    for step in steps.into_iter().filter(|step| step.has_failed()) {
        let view = match step.mistake {
            Some(Modelled(Mistake::Folds)) => View::Compression,
            Some(Modelled(Mistake::Aliased | Mistake::TimeJumps)) => View::Height,
            _ => View::NormalError,
        };
        let spot = step.time.zip(step.worst).map(|(time, worst)| FindingSpot {
            view,
            time,
            rest: worst.rest,
            vertex: worst.vertex,
            replaced_normal: step.normal_output,
        });
        lines.push(VerdictLine { text: step.message.unwrap_or_default(), is_fault: true, spot });
    }
    lines
}
