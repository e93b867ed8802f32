//! A file that is dropped on the window.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::Session;
use crate::model::scene::shader_file::{GLTF_ENDINGS, has_ending, is_fragment_shader};
use crate::model::scene::{Camera, Mesh, Scene, Source, UniformValue};
use crate::render::Renderer;
use crate::shader::UniformKind;

impl Session {
    /// If the file cannot be used, the window says why and keeps what it shows.
    pub fn open_dropped(&mut self, path: &Path, renderer: &mut Renderer) {
        let opened = self.try_to_open(path, renderer).map(|()| format!("opened {}", path.display()));
        self.announce(opened);
        self.record();
    }

    fn try_to_open(&mut self, path: &Path, renderer: &mut Renderer) -> Result<()> {
        // The file may have changed since it was last open, while nothing was watching it.
        renderer.loader.shaders.mark_stale();
        renderer.loader.assets.mark_stale();
        let name = path.to_str().context("the file's name is not Unicode")?.to_owned();
        let scene = if has_ending(path, &["png", "jpg", "jpeg"]) {
            self.with_image(name, renderer)?
        } else if has_ending(path, &["obj"]) || has_ending(path, &GLTF_ENDINGS) {
            let mesh =
                Mesh { file: Some(name), up: None, inspect: None, ..self.scene.mesh.clone().unwrap_or_default() };
            let mut scene = Scene { camera: Camera::facing_mesh(mesh.radius), mesh: Some(mesh), ..self.scene.clone() };
            scene.light_new_mesh();
            scene
        } else if is_fragment_shader(path) {
            Scene { fragment: Some(name), ..self.scene.clone() }
        } else {
            // A shader that does not compile still opens, so that it can be mended while the window watches it.
            let source = Source::File(path.to_owned());
            source.load(&[])?;
            let page = self.playlist.add(source);
            self.fits.remove(&page);
            self.go_to(page);
            return Ok(());
        };
        scene.check_limits()?;
        renderer.check_drawable(&scene)?;
        self.scene = scene;
        Ok(())
    }

    /// The image goes to the shaders' first sampler. If they have none, it becomes a height map.
    fn with_image(&self, name: String, renderer: &mut Renderer) -> Result<Scene> {
        for mut scene in [self.scene.clone(), Source::named(Path::new("height-map"))?.load(&[])?] {
            let controls = renderer.measure().controls(&scene.unsplit()).unwrap_or_default();
            if let Some(sampler) = controls.into_iter().find(|control| control.uniform.kind == UniformKind::Texture) {
                scene.uniforms.insert(sampler.uniform.name, UniformValue::File(name));
                return Ok(scene);
            }
        }
        bail!("no shader has a sampler2D for {name}")
    }
}
