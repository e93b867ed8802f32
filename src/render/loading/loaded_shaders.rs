//! The water's shaders that are in use. Each file stands by itself: a broken one leaves its last good
//! text running, and the others alone.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;

use super::last_good::LastGood;
use crate::model::scene::Scene;
use crate::model::scene::embedded::embedded_shaders;
use crate::render::pass::ShaderPair;
use crate::shader::{Conventions, FRAGMENT_FILE, Kind, Library, Location, Shader, Stage, Text};

#[derive(Clone, PartialEq)]
enum Name {
    InLibrary(String),
    /// As a scene gives it, with that scene's folder and `shader_number`.
    InScene(String, Option<PathBuf>, Option<u32>),
}

impl Name {
    fn of_vertex(scene: &Scene) -> Name {
        Name::given(scene, &scene.shader).unwrap_or_else(|| Name::InLibrary(scene.mode.file()))
    }

    fn of_fragment(scene: &Scene) -> Name {
        Name::given(scene, &scene.fragment).unwrap_or_else(|| Name::InLibrary(FRAGMENT_FILE.to_owned()))
    }

    fn given(scene: &Scene, name: &Option<String>) -> Option<Name> {
        Some(Name::InScene(name.clone()?, scene.folder.clone(), scene.shader_number))
    }

    fn read(&self, library: &Library, stage: Stage, conventions: &Conventions) -> Result<Rc<Shader>> {
        Shader::read_with(library, &self.locate(library, stage)?, stage, conventions).map(Rc::new)
    }

    fn locate(&self, library: &Library, stage: Stage) -> Result<Location> {
        let extension = if stage == Stage::Vertex { "vert" } else { "frag" };
        let (mut location, number) = match self {
            Name::InLibrary(name) => (Location::Library(name.clone()), None),
            Name::InScene(name, folder, number) => (library.locate(name, extension, folder.as_deref())?, *number),
        };
        if let Location::Disk(path) = &location
            && !embedded_shaders(&library.open(&location)?.text).is_empty()
        {
            location = Location::Embedded(path.clone(), stage, number.unwrap_or(1));
        }
        Ok(location)
    }
}

/// The files on disk that the scene's two shaders include, even if those do not compile.
pub fn included_files(library: &Library, scene: &Scene) -> Vec<PathBuf> {
    let vertex = Name::of_vertex(scene).locate(library, Stage::Vertex);
    let fragment = Name::of_fragment(scene).locate(library, Stage::Fragment);
    vertex.iter().chain(&fragment).flat_map(|location| Text::included_files(library, location)).collect()
}

pub struct LoadedShaders {
    vertices: LastGood<(Name, Conventions), Rc<Shader>>,
    /// A fragment shader is good only with a vertex shader that feeds it.
    pairs: LastGood<([Name; 2], Conventions), [Rc<Shader>; 2]>,
    /// By a scene's `pin`. No file changes these.
    pinned: Vec<ShaderPair>,
}

impl LoadedShaders {
    pub fn new() -> LoadedShaders {
        LoadedShaders { vertices: LastGood::new(64), pairs: LastGood::new(64), pinned: Vec::new() }
    }

    /// Keeps the shaders as they are now. Returns the `pin` for a scene that is to use them.
    pub fn pin(&mut self, shaders: ShaderPair) -> usize {
        self.pinned.push(shaders);
        self.pinned.len() - 1
    }

    pub fn mark_stale(&mut self) {
        self.vertices.mark_stale();
        self.pairs.mark_stale();
    }

    pub fn mark_failures_stale(&mut self) {
        self.vertices.mark_failures_stale();
        self.pairs.mark_failures_stale();
    }

    /// A new text takes the place of the last good one only if `test` accepts it.
    /// `test` gives back the shader to use, which it may have adapted further.
    pub fn vertex(
        &mut self,
        library: &Library,
        scene: &Scene,
        test: impl FnOnce(Rc<Shader>) -> Result<Rc<Shader>>,
    ) -> Result<Rc<Shader>> {
        if let Some(pin) = scene.pin {
            return Ok(self.pinned[pin].vertex.clone());
        }
        if scene.shader.is_none() {
            scene.mode.check_among(library.own_modes())?;
        }
        let name = Name::of_vertex(scene);
        let conventions = Conventions::of(scene);
        let mut is_new = false;
        let load = |last: Option<&Rc<Shader>>| {
            let vertex = name.read(library, Stage::Vertex, &conventions)?;
            if let Some(same) = last.filter(|last| last.is_read_like(&vertex)) {
                return Ok(same.clone());
            }
            is_new = true;
            if vertex.kind == Kind::Verbatim { Ok(vertex) } else { test(vertex) }
        };
        let vertex =
            self.vertices.get_or_similar((name.clone(), conventions.clone()), |(other, _)| *other == name, load);
        if is_new {
            self.pairs.mark_stale();
        }
        vertex
    }

    /// The same for the scene's fragment shader, with this vertex shader.
    pub fn pair(
        &mut self,
        library: &Library,
        scene: &Scene,
        vertex: Rc<Shader>,
        test: impl FnOnce(ShaderPair) -> Result<()>,
    ) -> Result<ShaderPair> {
        if let Some(pin) = scene.pin {
            return Ok(self.pinned[pin].clone());
        }
        let names = [Name::of_vertex(scene), Name::of_fragment(scene)];
        let conventions = Conventions::of(scene);
        let load = |last: Option<&[Rc<Shader>; 2]>| {
            let conventions = conventions.for_fragment_shader(
                &vertex.conventions,
                &vertex.adaptation.bindings,
                vertex.initialised_uniforms(),
            );
            let pair = [vertex, names[1].read(library, Stage::Fragment, &conventions)?];
            if pair.iter().any(|shader| shader.kind != Kind::Verbatim) && last != Some(&pair) {
                test(ShaderPair { vertex: pair[0].clone(), fragment: Some(pair[1].clone()) })?;
            }
            Ok(pair)
        };
        let key = (names.clone(), conventions.clone());
        let [vertex, fragment] = self.pairs.get_or_similar(key, |(others, _)| *others == names, load)?;
        Ok(ShaderPair { vertex, fragment: Some(fragment) })
    }

    pub fn vertex_error(&self, scene: &Scene) -> Option<String> {
        self.vertices.error(&(Name::of_vertex(scene), Conventions::of(scene)))
    }

    /// Why the scene's files, as they now are, are not the ones that run.
    pub fn errors(&self, scene: &Scene) -> Vec<String> {
        let names = [Name::of_vertex(scene), Name::of_fragment(scene)];
        self.vertex_error(scene).into_iter().chain(self.pairs.error(&(names, Conventions::of(scene)))).collect()
    }
}
