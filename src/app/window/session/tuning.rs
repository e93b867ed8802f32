//! The user's tuning: undoing it, saving it, and knowing whether any is unsaved.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::{Question, Session};
use crate::app::window::history::Snapshot;
use crate::app::window::saving;
use crate::model::scene::Scene;
use crate::support::files::unused_name;

/// The scene without the choices that are only a way of looking at it.
fn tuning_of(scene: &Scene) -> Scene {
    let plain = Scene::default();
    let mut tuning = Scene {
        time: plain.time,
        camera: plain.camera,
        mode: plain.mode,
        normals: plain.normals,
        view: plain.view,
        compare: plain.compare,
        theme: plain.theme,
        text_scale: plain.text_scale,
        wireframe: false,
        arrows: false,
        shader: None,
        fragment: None,
        section: None,
        inspect: None,
        click: None,
        lesson: None,
        before: None,
        ..scene.clone()
    };
    tuning.marks.tangents = None;
    // A click on a finding names the normal output, in order to show it.
    tuning.bind.retain(|_, role| *role != crate::model::scene::Role::Normal);
    if let Some(mesh) = &mut tuning.mesh {
        mesh.inspect = None;
    }
    if let Some(boat) = &mut tuning.boat {
        boat.course = Vec::new();
        boat.chase = false;
    }
    tuning
}

impl Session {
    fn is_unsaved(&self, scene: &Scene) -> bool {
        let tuning = tuning_of(scene);
        !self.saved.values().any(|saved| *saved == tuning)
    }

    pub fn has_unsaved_tuning(&self) -> bool {
        tuning_of(&self.scene) != tuning_of(&self.opened) && self.is_unsaved(&self.scene)
    }

    /// Tuning that a reset or a page turn has put aside, and that only undo can bring back.
    pub(super) fn has_tuning_in_history(&self) -> bool {
        self.history.done.iter().any(|step| step.drops_tuning && self.is_unsaved(&step.before.scene))
    }

    /// Makes one undo step of all that has changed since the last call. A drag that is not over makes none yet.
    pub fn record(&mut self) {
        if !self.controls.is_dragging {
            let now = Snapshot { page: self.playlist.page, scene: self.scene.clone() };
            self.history.record(now, std::mem::take(&mut self.is_dropping_tuning));
        }
    }

    /// Shows the scene that undo or redo has moved to.
    pub(super) fn restore(&mut self, has_moved: bool, what: &str) {
        if !has_moved {
            self.controls.notice = Some(format!("There is nothing to {what}."));
            return;
        }
        if self.history.latest.page != self.playlist.page {
            self.go_to(self.history.latest.page);
        }
        self.scene = self.history.latest.scene.clone();
        self.is_dropping_tuning = false;
    }

    fn open_scene_file(&self) -> Option<PathBuf> {
        self.playlist.current().path().filter(|_| !self.playlist.current().is_shader()).map(Path::to_owned)
    }

    /// Ctrl+S.
    pub(super) fn save_to_open_file(&mut self, may_replace: bool, now: Instant) {
        let Some(path) = self.open_scene_file() else {
            return self.save(may_replace, now);
        };
        // The file may have an edit that the window has not shown yet.
        if let Some(file) = self.load(|_| Ok(())) {
            self.follow_edit(file);
        }
        // A key or a flag that only hides a part of the scene must not delete that part from the file.
        let mut scene = self.scene_with_its_shaders();
        if let Ok(file) = self.playlist.current().load(&[]) {
            if scene.shader.is_none() && file.shader.is_some() {
                scene.mode = file.mode;
                scene.shader = file.shader;
                scene.fragment = file.fragment;
            }
            scene.section = scene.section.or(file.section);
            scene.lesson = scene.lesson.or(file.lesson);
        }
        if self.save_as(&scene, &path) {
            // The file now holds the command line's changes, or what the user has made of them.
            self.settings.1.clear();
            self.opened = self.load(|_| Ok(())).unwrap_or(scene);
            self.last_read.insert(self.playlist.page, self.opened.clone());
        }
    }

    /// Key S.
    pub(super) fn save(&mut self, may_replace: bool, now: Instant) {
        let typed = self.controls.save_name.trim();
        let path = PathBuf::from(if typed.is_empty() { unused_name("scene", "toml") } else { typed.to_owned() });
        if path.exists() && !may_replace {
            return self.ask(
                Question::Replace,
                format!("{} exists. Press S again to replace it.", path.display()),
                now,
            );
        }
        if path.exists()
            && self.open_scene_file().is_some_and(|open| open.canonicalize().ok() == path.canonicalize().ok())
        {
            return self.save_to_open_file(may_replace, now);
        }
        self.save_as(&self.scene_with_its_shaders(), &path);
    }

    /// Returns whether it was saved.
    fn save_as(&mut self, scene: &Scene, path: &Path) -> bool {
        let result = saving::save(scene, path);
        let is_saved = result.is_ok();
        if is_saved {
            self.saved.insert(path.to_owned(), tuning_of(&self.scene));
        }
        let about_pin = if self.scene.before.is_some() { ", without the \"before\" pane" } else { "" };
        self.announce(result.map(|message| message + about_pin));
        is_saved
    }

    /// With the `--shaders` flag written into it.
    pub fn scene_with_its_shaders(&self) -> Scene {
        let flag = self.shaders_flag.as_ref().and_then(|folder| std::path::absolute(folder).ok());
        let shaders = flag.map(|folder| folder.to_string_lossy().into_owned()).or(self.scene.shaders.clone());
        Scene { shaders, ..self.scene.clone() }
    }
}
