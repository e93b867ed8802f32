//! What follows a change of the scene, and needs the renderer: the fit, the pin, the errors and the warnings.

use anyhow::anyhow;

use super::Session;
use crate::course::quote_warnings;
use crate::model::scene::{Compare, Scene};
use crate::render::Renderer;
use crate::render::diagnostics::Fit;
use crate::render::pass::Frustum;
use crate::render::test_draws::EndlessLoop;
use crate::support::files::tell;

impl Session {
    /// Checks the scene's shaders and files, if the scene has changed since the last check.
    pub fn diagnose(&mut self, renderer: &mut Renderer) {
        if self.read_folder != self.shader_folder() {
            self.reload_shaders(renderer);
        }
        if self.fit(renderer)
            && let Some(fitted) = self.load(|_| Ok(()))
        {
            self.follow_edit(fitted);
        }
        if std::mem::take(&mut self.wants_pin) {
            self.pin(renderer);
        }
        let timeless = |scene: &Scene| Scene { time: 0.0, camera: Default::default(), ..scene.clone() };
        if self.diagnosed.as_ref() == Some(&timeless(&self.scene)) {
            return;
        }
        self.undo_endless_loop(renderer);
        // A shader that was refused for an endless loop may be good with the new scene's values.
        renderer.loader.shaders.mark_failures_stale();
        let mut found = self.diagnostics.updated(renderer, &self.scene);
        found.warnings.extend(quote_warnings(&self.scene, renderer.library()));
        let told = self.diagnostics.messages();
        for message in found.messages() {
            if !told.contains(&message) {
                tell(message);
            }
        }
        let errors = found.errors.iter().chain(&found.other_errors).map(|error| format!("error: {error}"));
        let errors = Vec::from_iter(self.library_error.iter().cloned().chain(errors));
        self.controls.shader_error = (!errors.is_empty()).then(|| errors.join("\n"));
        self.controls.warnings = found.warnings.clone();
        let mut scenes = vec![self.scene.clone()];
        scenes.extend(renderer.panes(&self.scene).into_iter().map(|(_, pane)| pane));
        // The fit may have turned off a broken fragment shader, which comes back when it is mended.
        if self.fits.get(&self.playlist.page).is_some_and(|fit| fit.is_provisional) {
            scenes.extend(self.playlist.current().load(self.given_settings()));
        }
        self.named_files = scenes.iter().flat_map(|scene| renderer.loader.files_of(scene)).collect();
        self.diagnostics = found;
        self.diagnosed = Some(timeless(&self.scene));
    }

    /// Fits the scene to a shader once, so that the plane keeps its size while the file is edited.
    /// Returns whether the scene has to be loaded again.
    pub(super) fn fit(&mut self, renderer: &mut Renderer) -> bool {
        if self.fits.contains_key(&self.playlist.page) {
            return false;
        }
        let fit = Fit::of(renderer, self.playlist.current(), self.given_settings());
        fit.note().into_iter().for_each(tell);
        if let Some(warning) = &fit.warning {
            self.announce(Ok(format!("warning: {warning}")));
        }
        let has_changes = !fit.settings.is_empty();
        self.fits.insert(self.playlist.page, fit);
        has_changes
    }

    /// Keeps the present water, with its shaders' text, as a pane beside the live one.
    fn pin(&mut self, renderer: &mut Renderer) {
        let before = self.scene.unsplit();
        match renderer.frame(&before, Frustum::of_measurement(&before)).map(|frame| frame.shaders) {
            Ok(shaders) => {
                let pin = Some(renderer.loader.shaders.pin(shaders));
                self.scene.before = Some(Box::new(Scene { pin, ..before }));
                self.scene.compare = Compare::Off;
            }
            Err(_) => self.announce(Err(anyhow!("there is no water to pin"))),
        }
    }

    /// Takes back a change of values that has made a good shader's loop endless.
    fn undo_endless_loop(&mut self, renderer: &mut Renderer) {
        let Some(last) = &self.diagnosed else { return };
        let Err(error) = renderer.check_drawable(&self.scene) else { return };
        let Scene { k, waves, wind, uniforms, grid, .. } = last.clone();
        let undone = Scene { k, waves, wind, uniforms, grid, ..self.scene.clone() };
        if error.is::<EndlessLoop>() && renderer.check_drawable(&undone).is_ok() {
            self.scene = undone;
            self.announce(Err(anyhow!("{error}. The change that caused this was undone")));
        }
    }
}
