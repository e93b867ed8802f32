//! All that a user should be told about a scene's shaders and files, and the controls that its shaders ask for.

use std::path::PathBuf;

use anyhow::Result;

use super::detail::Cost;
use super::features::has_sea_shading;
use super::frame::Pair;
use super::gpu::{Gpu, fits};
use super::renderer::Renderer;
use super::sight::Sight;
use super::water;
use crate::files::unique;
use crate::glsl::{Form, OwnUniform, Place, Shader, UniformKind};
use crate::scene::{ModeName, Scene, UniformValue};

#[derive(Clone, Default, PartialEq)]
pub struct Review {
    /// The scene is not drawn as its files now say.
    pub errors: Vec<String>,
    /// In modes that are not showing.
    pub other_errors: Vec<String>,
    pub warnings: Vec<String>,
    /// Only where a frame takes seconds.
    pub cost: Option<Cost>,
}

impl Review {
    /// As they are printed.
    pub fn messages(&self) -> Vec<String> {
        let errors = self.errors.iter().map(|error| format!("error: {error}"));
        let others = self.other_errors.iter().map(|error| format!("warning: {error}"));
        errors.chain(others).chain(self.warnings.iter().map(|warning| format!("warning: {warning}"))).collect()
    }
}

/// A uniform of the user's, with what it is while the scene gives it no value.
pub struct Control {
    pub uniform: OwnUniform,
    /// None if the shaders never use it.
    pub initial: Option<Vec<f64>>,
}

impl Renderer {
    pub fn review(&mut self, scene: &Scene) -> Review {
        let mut review = Review { warnings: self.library().warnings.clone(), ..Review::default() };
        let (panes, mut declared) = (self.panes(scene), Vec::new());
        for (_, pane) in &panes {
            match self.frame(pane, Sight::of_measurement(pane)) {
                Ok(frame) => self.review_pane(pane, &frame.shaders, &mut review, &mut declared),
                Err(error) => review.errors.push(format!("{error:#}")),
            }
            review.errors.extend(self.shelf.errors(pane));
            review.errors.extend(self.gpu.assets.mesh_error(pane));
        }
        for mode in ModeName::all(self.library().own_modes()) {
            let other = Scene { mode, shader: None, fragment: None, ..scene.clone() };
            if self.library().is_users(&other.mode.file()) {
                let vertex = self.vertex_shader(&other);
                declared.extend(vertex.iter().flat_map(|vertex| &vertex.own_uniforms).map(|own| own.name.clone()));
                review
                    .other_errors
                    .extend(self.shelf.errors(&other).into_iter().filter(|error| !review.errors.contains(error)));
            }
        }
        if let Some(keyless) = self.library().own_modes().get(6..).filter(|keyless| !keyless.is_empty()) {
            review.warnings.push(format!("keys end at 9, so only --mode and the panel reach {}", keyless.join(", ")));
        }
        // A broken shader may be the one that declares it.
        let given = panes.iter().flat_map(|(_, pane)| pane.uniforms.keys()).filter(|_| review.errors.is_empty());
        for name in given.filter(|name| !declared.contains(name)) {
            review.warnings.push(format!(
                "uniforms.{name}: no shader has a uniform of its own by this name; they have {}",
                unique(&declared).join(", ")
            ));
        }
        let cost = self.cost(scene).unwrap_or_default();
        review.warnings.extend(cost.map(|cost| cost.warning()));
        Review {
            cost,
            errors: unique(&review.errors),
            other_errors: unique(&review.other_errors),
            warnings: unique(&review.warnings),
        }
    }

    /// Whether each pane has shaders, a mesh and images to be drawn with, if only the last good ones.
    pub fn check_drawable(&mut self, scene: &Scene) -> Result<()> {
        for (_, pane) in self.panes(scene) {
            let frame = self.frame(&pane, Sight::of_measurement(&pane))?;
            for own in frame.shaders.each().flat_map(|shader| &shader.own_uniforms) {
                if let (UniformKind::Texture, Some(UniformValue::File(name))) = (own.kind, pane.uniforms.get(&own.name))
                {
                    self.gpu.assets.texture(&self.gpu.library, &pane, name)?;
                }
            }
        }
        Ok(())
    }

    fn review_pane(&mut self, scene: &Scene, shaders: &Pair, review: &mut Review, declared: &mut Vec<String>) {
        for shader in shaders.each() {
            review.warnings.extend_from_slice(&shader.warnings);
            for own in &shader.own_uniforms {
                declared.push(own.name.clone());
                self.review_value(scene, own, review);
            }
        }
        review.warnings.extend(ignored_parts_of_waves(scene, &shaders.vertex));
        if let Some(fragment) =
            shaders.fragment.as_ref().filter(|fragment| !fragment.is_shipped && has_sea_shading(scene))
        {
            let shown = &fragment.shown;
            review.warnings.push(format!(
                "sea/water.frag shades this scene, and {shown} does not; --set fragment=diffuse.frag uses yours"
            ));
        }
        let shading_parts =
            [scene.ripples.is_some(), scene.foam.is_some(), scene.reflection.is_some(), scene.refraction.is_some()];
        if let Some(name) = scene.fragment.as_ref().filter(|_| shading_parts.contains(&true)) {
            review.warnings.push(format!(
                "{name} shades the water, so ripples, foam, reflection and refraction do not show on it"
            ));
        }
    }

    fn review_value(&mut self, scene: &Scene, own: &OwnUniform, review: &mut Review) {
        let OwnUniform { name, kind, place, .. } = own;
        match scene.uniforms.get(name) {
            Some(value) if !fits(value, *kind) => {
 let article = if *kind == UniformKind::Int { "an" } else { "a" };
                review.errors.push(format!("uniforms.{name}: {place} declares {article} {kind}, so give it {}", wanted_form(*kind)));
            }
            Some(UniformValue::File(file)) => {
                self.gpu.assets.texture(&self.gpu.library, scene, file).ok();
                review.errors.extend(self.gpu.assets.texture_error(scene, file));
            }
            None if !own.has_initialiser => review.warnings.push(format!(
                "{place}: `{name}` has no value, so it is 0; give it {} with --set uniforms.{name}=..., or in the panel",
                wanted_form(*kind)
            )),
            _ => {}
        }
    }

    /// Those of the first pane's shaders, in the order in which they are declared.
    pub fn controls(&mut self, scene: &Scene) -> Result<Vec<Control>> {
        let frame = self.frame(scene, Sight::of_measurement(scene))?;
        let program = self.gpu.programs.bind(Gpu::variant(water::plain_pass(&frame), &frame))?;
        let mut controls: Vec<Control> = Vec::new();
        for uniform in frame.shaders.each().flat_map(|shader| &shader.own_uniforms) {
            if controls.iter().all(|control| control.uniform.name != uniform.name) {
                controls.push(Control {
                    uniform: uniform.clone(),
                    initial: program.raw().initial(&uniform.name).map(Vec::from),
                });
            }
        }
        Ok(controls)
    }

    /// The files on disk that the scene names.
    pub fn files_of(&self, scene: &Scene) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for name in scene.clone().file_names() {
            for extension in ["vert", "frag", "png", "obj"] {
                if let Ok(Place::Disk(path)) = self.library().locate(name, extension, scene.folder.as_deref()) {
                    files.push(path);
                }
            }
        }
        files
    }
}

fn wanted_form(kind: UniformKind) -> String {
    match kind {
        UniformKind::Float => "a number".to_owned(),
        UniformKind::Int => "a whole number".to_owned(),
        UniformKind::Bool => "true or false".to_owned(),
        UniformKind::Texture => "a PNG file's name".to_owned(),
        _ => format!("a list of {} numbers", kind.components()),
    }
}

fn ignored_parts_of_waves(scene: &Scene, vertex: &Shader) -> Vec<String> {
    let has_phases = scene.wind.is_some() || scene.waves.iter().any(|wave| wave.phase != 0.0);
    let has_rings = scene.waves.iter().any(|wave| wave.center.is_some());
    let parts = [(has_phases, "phase", "phases"), (has_rings, "center", "circular waves")];
    let ignored = parts.into_iter().filter(|(is_there, array, _)| {
        *is_there && vertex.reads_waves() && vertex.form == Form::Complete && !vertex.reads(array)
    });
    ignored
        .map(|(_, array, part)| format!("{} uses no {array}[], so it does not draw this scene's {part}", vertex.shown))
        .collect()
}
