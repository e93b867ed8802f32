//! All that a user should be told about a scene's shaders and files.

use anyhow::{Result, ensure};

use super::cost::{self, Cost};
use super::{appearance, conventions, fragment_inputs};
use crate::model::scene::built_in;
use crate::model::scene::{Axis, ModeName, Scene, UniformValue};
use crate::model::shapes::Geometry;
use crate::render::Renderer;
use crate::render::pass::{BaseMesh, Frustum, ShaderPair, fits, has_sea_shading, is_map_uniform};
use crate::shader::{Binding, OwnUniform, Shader, UniformKind};
use crate::support::files::{tell, unique};

#[derive(Clone, Default, PartialEq)]
pub struct Diagnostics {
    /// The scene is not drawn as its files now say.
    pub errors: Vec<String>,
    /// In modes that are not showing.
    pub other_errors: Vec<String>,
    pub warnings: Vec<String>,
    /// What the program has inferred.
    pub notes: Vec<String>,
    /// A shader in another convention draws no water at all.
    pub is_blank: bool,
    cost: Option<Cost>,
}

impl Diagnostics {
    pub fn of(renderer: &mut Renderer, scene: &Scene) -> Diagnostics {
        Diagnostics::default().updated(renderer, scene)
    }

    /// For a scene that has changed since these were made.
    pub fn updated(&self, renderer: &mut Renderer, scene: &Scene) -> Diagnostics {
        let mut found = Diagnostics { warnings: renderer.library().warnings.clone(), ..Diagnostics::default() };
        let panes = renderer.panes(scene);
        let mut declared = Vec::new();
        for (_, pane) in &panes {
            declared.extend(found.add_pane(renderer, pane, scene.lesson.is_some()));
        }
        declared.extend(found.add_other_modes(renderer, scene));

        // A broken shader may be the one that declares a uniform.
        let given = panes.iter().flat_map(|(_, pane)| pane.uniforms.keys()).filter(|_| found.errors.is_empty());
        for name in given.filter(|name| !declared.contains(name)) {
            let known = unique(&declared).join(", ");
            found
                .warnings
                .push(format!("uniforms.{name}: no shader has a uniform of its own by this name; they have {known}"));
        }
        found.warnings.extend(unknown_binds(renderer, &panes));
        found.cost = cost::estimate(renderer, scene, self.cost).unwrap_or_default();
        found.warnings.extend(found.high_cost().map(|cost| cost.warning()));
        for messages in [&mut found.errors, &mut found.other_errors, &mut found.warnings, &mut found.notes] {
            *messages = unique(messages);
        }
        found
    }

    /// Only where a frame takes seconds.
    pub fn high_cost(&self) -> Option<Cost> {
        self.cost.filter(Cost::is_high)
    }

    /// For a command: prints the warnings and notes, and fails if there is an error.
    pub fn report(mut self) -> Result<()> {
        let errors = std::mem::take(&mut self.errors);
        self.messages().into_iter().for_each(tell);
        ensure!(errors.is_empty(), errors.join("\n"));
        Ok(())
    }

    /// As they are printed.
    pub fn messages(&self) -> Vec<String> {
        let errors = self.errors.iter().map(|error| format!("error: {error}"));
        let warnings = self.other_errors.iter().chain(&self.warnings).map(|warning| format!("warning: {warning}"));
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        notes.chain(errors).chain(warnings).collect()
    }

    /// Returns the names of the own uniforms that the pane's shaders declare.
    fn add_pane(&mut self, renderer: &mut Renderer, scene: &Scene, is_lesson: bool) -> Vec<String> {
        let mut declared = Vec::new();
        match renderer.frame(scene, Frustum::of_measurement(scene)) {
            Ok(frame) => {
                for shader in frame.shaders.each() {
                    self.warnings.extend_from_slice(&shader.warnings);
                    for own in shader.own_uniforms.iter().filter(|own| !is_map_uniform(own, scene)) {
                        declared.push(own.name.clone());
                        // The two shaders share a uniform of one name, and its initialiser too.
                        let mut twins = frame.shaders.each().flat_map(|shader| &shader.own_uniforms);
                        let has_initialiser = twins.any(|twin| twin.name == own.name && twin.has_initialiser);
                        self.add_uniform(renderer, scene, &OwnUniform { has_initialiser, ..own.clone() });
                    }
                }
                self.warnings.extend(renderer.measure().unset_variable_warnings(scene).unwrap_or_default());
                self.warnings.extend(ignored_parts_of_waves(scene, &frame.shaders.vertex));
                self.warnings.extend(ignored_shading(scene, &frame.shaders));
                self.warnings.extend(fragment_inputs::warnings(scene, &frame.shaders, is_lesson));
                self.notes.extend(conventions::note(scene, &frame.shaders));
                self.warnings.extend(conventions::warnings(scene, &frame.shaders));
                let appearance = appearance::of(renderer, scene, &frame.shaders).unwrap_or_default();
                self.warnings.extend(appearance.warnings);
                self.is_blank |= appearance.is_blank && scene.infers_conventions();
                if let BaseMesh::Mesh(mesh) = &frame.base_mesh {
                    let file = scene.mesh.as_ref().and_then(|mesh| mesh.file.as_deref()).unwrap_or_default();
                    self.warnings.extend(mesh.geometry.warning.iter().map(|warning| format!("{file}: {warning}")));
                    self.warnings.extend(standing_mesh(scene, &mesh.geometry));
                }
            }
            Err(error) => self.errors.push(format!("{error:#}")),
        }
        self.errors.extend(renderer.loader.shaders.errors(scene));
        self.errors.extend(renderer.loader.assets.mesh_error(scene));
        declared
    }

    /// The user's files that other keys would show. Returns the names of their own uniforms.
    fn add_other_modes(&mut self, renderer: &mut Renderer, scene: &Scene) -> Vec<String> {
        let mut declared = Vec::new();
        for mode in ModeName::all(renderer.library().own_modes()) {
            if !renderer.library().is_users(&mode.file()) {
                continue;
            }
            let other = Scene { mode, shader: None, fragment: None, ..scene.clone() };
            if let Ok(vertex) = renderer.measure().vertex_shader(&other) {
                declared.extend(vertex.own_uniforms.iter().map(|own| own.name.clone()));
            }
            let errors = renderer.loader.shaders.errors(&other);
            self.other_errors.extend(errors.into_iter().filter(|error| !self.errors.contains(error)));
        }
        // A challenge needs no key, because its lesson opens it.
        let is_challenge = |mode: &str| built_in::LESSONS.iter().any(|lesson| lesson.name == mode);
        let mut keyless = Vec::from_iter(renderer.library().own_modes().iter().skip(6).map(String::as_str));
        keyless.retain(|mode| !is_challenge(mode));
        if !keyless.is_empty() {
            self.warnings.push(format!(
                "the keys for modes end at 9, so use --mode or the panel to choose {}",
                keyless.join(", ")
            ));
        }
        declared
    }

    fn add_uniform(&mut self, renderer: &Renderer, scene: &Scene, own: &OwnUniform) {
        let OwnUniform { name, kind, place, .. } = own;
        let form = wanted_form(*kind);
        match scene.uniforms.get(name) {
            Some(value) if !fits(value, *kind) => {
                let article = if kind.to_string().starts_with('i') { "an" } else { "a" };
                self.errors.push(format!("uniforms.{name}: {place} declares {article} {kind}, so give it {form}"));
            }
            Some(UniformValue::File(file)) => self.errors.extend(renderer.loader.assets.texture_error(scene, file)),
            None if !own.has_initialiser && own.starting_image.is_none() => self.warnings.push(format!(
                "{place}: `{name}` has no value, so it is 0; give it {form} with --set uniforms.{name}=..., or in the panel"
            )),
            _ => {}
        }
    }
}

/// One warning for each name in `[bind]` that no shader of the scene has.
fn unknown_binds(renderer: &mut Renderer, panes: &[(String, Scene)]) -> Vec<String> {
    let mut known = Vec::new();
    let mut warnings = Vec::new();
    for (_, pane) in panes.iter().filter(|(_, pane)| !pane.bind.is_empty()) {
        let Ok(frame) = renderer.frame(pane, Frustum::of_measurement(pane)) else { return warnings };
        known.extend(frame.shaders.each().flat_map(|shader| &shader.adaptation.bindings).map(Binding::shown_name));
    }
    for name in panes.iter().flat_map(|(_, pane)| pane.bind.keys()).filter(|name| !known.contains(name)) {
        warnings.push(format!(
            "bind.{name}: no shader has a variable by this name; they have {}",
            unique(&known).join(", ")
        ));
    }
    warnings
}

/// It may be a grid from an editor in which z is up, or a flag that is meant to stand. Only the user knows which.
fn standing_mesh(scene: &Scene, geometry: &Geometry) -> Option<String> {
    let file = scene.mesh.as_ref().filter(|mesh| mesh.up.is_none())?.file.as_ref()?;
    let axis = match geometry.thin_axis()? {
        Axis::X => "x",
        Axis::Y => return None,
        Axis::Z => "z",
    };
    Some(format!(
        "{file} is flat and stands upright, because y is up here. To lay it down, add --set mesh.up={axis}. If it is \
         meant to stand, add --set mesh.up=y"
    ))
}

fn wanted_form(kind: UniformKind) -> String {
    match kind {
        UniformKind::Float => "a number".to_owned(),
        UniformKind::Int => "a whole number".to_owned(),
        UniformKind::Uint => "a whole number, 0 or more".to_owned(),
        UniformKind::Bool => "true or false".to_owned(),
        UniformKind::Texture => "a PNG or JPEG file's name".to_owned(),
        _ if kind.holds_whole_numbers() => format!("a list of {} whole numbers", kind.components()),
        _ => format!("a list of {} numbers", kind.components()),
    }
}

fn ignored_parts_of_waves(scene: &Scene, vertex: &Shader) -> Vec<String> {
    let has_phases = scene.wind.is_some() || scene.waves.iter().any(|wave| wave.phase != 0.0);
    let has_rings = scene.waves.iter().any(|wave| wave.center.is_some());
    let mut warnings = Vec::new();
    for (is_in_scene, array, part) in [(has_phases, "phase", "phases"), (has_rings, "center", "circular waves")] {
        if is_in_scene && vertex.reads("A") && !vertex.reads(array) {
            warnings.push(format!("{} uses no {array}[], so it does not draw this scene's {part}", vertex.shown));
        }
    }
    warnings
}

/// The sea's shading and a fragment shader of the user's cannot both colour the water.
fn ignored_shading(scene: &Scene, shaders: &ShaderPair) -> Option<String> {
    let shown = &shaders.fragment.as_ref().filter(|fragment| !fragment.is_shipped() && has_sea_shading(scene))?.shown;
    Some(format!(
        "sea/water.frag shades this scene, so {shown} is not used; to use it, add --set fragment=diffuse.frag"
    ))
}
