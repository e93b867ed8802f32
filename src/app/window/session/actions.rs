//! What each action does to the session.

use std::time::{Duration, Instant};

use super::{Question, Session};
use crate::app::controls::{Action, Direction, MENU_ROWS, Menu};
use crate::model::scene::{ModeName, Scene, Section, View};
use crate::model::sea::steer;
use crate::shader::SHADING_FILE;
use crate::support::choices::Choice;

/// Seconds that Left and Right move the clock.
const STEP: f64 = 1.0 / 30.0;
/// Degrees per second while J or L is held.
const RUDDER_TURN: f64 = 18.0;
/// How long the program waits for the second press of a key that needs confirming.
const PATIENCE: Duration = Duration::from_secs(3);
/// The same, for the longer question about unsaved tuning.
const READING_TIME: Duration = Duration::from_secs(15);

impl Session {
    pub fn act(&mut self, action: Action, now: Instant) {
        // Advance the clock first, so that the action happens now and not at the time of the last frame.
        self.advance(now);
        self.record();
        if !self.act_in_menu(action) {
            self.carry_out(action, now);
        }
        self.record();
    }

    fn carry_out(&mut self, action: Action, now: Instant) {
        let was_asked = self.was_asked(Question::Replace, now);
        let scene = &mut self.scene;
        let controls = &mut self.controls;
        controls.notice = None;
        match action {
            Action::Mode(index) => {
                if let Some(mode) = ModeName::all(&self.own_modes).into_iter().nth(index) {
                    let opened = self.opened.in_mode(mode.clone());
                    // What key T has chosen stays.
                    if scene.fragment == self.opened.in_mode(scene.mode.clone()).fragment {
                        scene.fragment = opened.fragment;
                    }
                    scene.shader = opened.shader;
                    scene.mode = mode;
                }
            }
            Action::Shading => {
                let own = self.opened.in_mode(scene.mode.clone()).fragment.filter(|name| name != SHADING_FILE);
                let is_on = scene.fragment.as_deref() == Some(SHADING_FILE);
                scene.fragment = if is_on { own } else { Some(SHADING_FILE.to_owned()) };
            }
            Action::NextCompare => scene.compare = scene.compare.next(),
            Action::NextNormals => {
                scene.normals = scene.normals.next();
                controls.notice = Some(format!("{} normals", scene.normals));
            }
            Action::NextView => {
                let next = scene.view.next();
                scene.view = if next == View::Rings && scene.tiles.is_none() { next.next() } else { next };
            }
            Action::Wireframe => scene.wireframe ^= true,
            Action::Arrows => scene.arrows ^= true,
            Action::Section => {
                let section = self.opened.section.unwrap_or_else(|| Section::across(&scene.grid));
                scene.section = scene.section.xor(Some(section));
            }
            Action::Pause => (controls.paused, self.is_paused_by_step) = (!controls.paused, false),
            Action::Step(direction) => {
                self.is_paused_by_step |= !controls.paused;
                controls.paused = true;
                self.move_clock(direction.sign() * STEP);
            }
            Action::Reset => {
                self.is_dropping_tuning = self.has_unsaved_tuning();
                let Scene { text_scale, theme, .. } = self.scene;
                self.scene = Scene { text_scale, theme, before: self.scene.before.clone(), ..self.opened.clone() };
            }
            Action::Lesson(direction) => {
                if let Some(next) = self.playlist.next(direction) {
                    self.go_to(next);
                }
            }
            Action::Sideways(direction) if scene.lesson.is_some() => self.act(Action::Lesson(direction), now),
            Action::Sideways(direction) => self.act(Action::Step(direction), now),
            Action::Menu | Action::MenuColumn => {
                controls.menu = Some(Menu { entries: self.playlist.menu(), highlight: self.playlist.page })
            }
            Action::Open(page) => self.go_to(page),
            Action::Enter => {}
            Action::Reveal => match &mut scene.lesson {
                Some(lesson) if lesson.hints_shown < lesson.hints.len() => lesson.hints_shown += 1,
                Some(lesson) => lesson.reveal = !lesson.reveal,
                None => {}
            },
            Action::EyeLevel => {
                let low = scene.eye_level_camera();
                let earlier = self.camera_above.take().filter(|_| scene.camera == low);
                self.camera_above = earlier.is_none().then_some(scene.camera);
                scene.camera = earlier.unwrap_or(low);
            }
            Action::Panel => controls.panel ^= true,
            Action::Help => controls.help ^= true,
            Action::TextSize(direction) => {
                scene.text_scale = Scene::TEXT_SCALE.clamp(scene.text_scale + direction.sign() * 0.125)
            }
            Action::Save => self.save(was_asked, now),
            Action::SaveToOpenFile => self.save_to_open_file(was_asked, now),
            Action::Undo => {
                let has_moved = self.history.undo();
                self.restore(has_moved, "undo");
            }
            Action::Redo => {
                let has_moved = self.history.redo();
                self.restore(has_moved, "redo");
            }
            Action::Pin => self.wants_pin = scene.before.take().is_none(),
            Action::ShowFinding(index) => {
                if let Some(spot) = controls.verdict.get(index).and_then(|line| line.spot.as_ref()) {
                    spot.show_in(scene);
                    controls.paused = true;
                }
            }
            Action::Replace => self.save(true, now),
            Action::Throttle(direction) => {
                if let Some(boat) = &mut scene.boat {
                    steer(boat, scene.seabed.as_ref(), scene.time, |order| order.speed += direction.sign() * 0.5);
                }
            }
            Action::Rudder(direction) => self.move_rudder(direction, true),
            Action::ReleaseRudder(direction) => self.move_rudder(direction, false),
            Action::Chase => crate::model::sea::toggle_chase(scene),
        }
    }

    /// Returns whether to quit. Presentation remotes send Esc, so a lesson needs two presses.
    pub fn escape(&mut self, is_full_screen: bool, now: Instant) -> bool {
        if self.controls.menu.take().is_some() || std::mem::take(&mut self.controls.help) {
            return false;
        }
        if self.has_unsaved_tuning() || self.has_tuning_in_history() {
            return self.close(now);
        }
        let is_class = is_full_screen || self.scene.lesson.is_some() || self.playlist.has_been_paged;
        if !is_class || self.was_asked(Question::Quit, now) {
            return true;
        }
        self.ask(Question::Quit, "Esc again quits.".to_owned(), now);
        false
    }

    /// The window's close button. Returns whether to quit.
    pub fn close(&mut self, now: Instant) -> bool {
        let words = if self.has_unsaved_tuning() {
            "Your changes are not saved. Ctrl+S saves them. To quit without them, press Esc or close the window again."
        } else if self.has_tuning_in_history() {
            "Changes that you made earlier are not saved. Ctrl+Z brings them back. To quit without them, press Esc or close the window again."
        } else {
            return true;
        };
        if self.was_asked(Question::Discard, now) {
            return true;
        }
        crate::support::files::tell(words);
        self.ask(Question::Discard, words.to_owned(), now);
        false
    }

    pub(super) fn ask(&mut self, question: Question, words: String, now: Instant) {
        self.asked = Some((question, now));
        self.controls.notice = Some(words);
    }

    /// Any key takes the question away.
    fn was_asked(&mut self, question: Question, now: Instant) -> bool {
        let patience = if question == Question::Discard { READING_TIME } else { PATIENCE };
        self.asked.take().is_some_and(|(asked, time)| asked == question && now - time <= patience)
    }

    /// Returns whether the menu took the action. The three buttons of a presentation remote can work the menu.
    fn act_in_menu(&mut self, action: Action) -> bool {
        let Some(Menu { entries, highlight }) = &mut self.controls.menu else { return false };
        let chosen = match action {
            Action::Lesson(direction) | Action::Sideways(direction) => {
                // Some remotes send Left and Right, so these keys also move by one row.
                *highlight = (*highlight as f64 + direction.sign()).rem_euclid(entries.len() as f64) as usize;
                return true;
            }
            Action::Menu => {
                self.controls.menu = None;
                return true;
            }
            Action::MenuColumn => {
                let beside = *highlight + MENU_ROWS;
                *highlight = if beside < entries.len() { beside } else { *highlight % MENU_ROWS };
                return true;
            }
            Action::Reveal | Action::Enter => *highlight,
            Action::Open(page) => page,
            _ => return false,
        };
        self.controls.menu = None;
        self.go_to(chosen);
        true
    }

    /// The rudder follows the latest key that is still down.
    fn move_rudder(&mut self, direction: Direction, is_down: bool) {
        let before = self.rudder.last().copied();
        self.rudder.retain(|held| *held != direction);
        self.rudder.extend(is_down.then_some(direction));
        let now = self.rudder.last().copied();
        if let Some(boat) = self.scene.boat.as_mut().filter(|_| now != before) {
            steer(boat, self.scene.seabed.as_ref(), self.scene.time, |order| {
                order.turn = now.map_or(0.0, |direction| direction.sign() * RUDDER_TURN)
            });
        }
    }
}
