//! Builds each pass's program, and keeps the programs that have been built.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::{Context, Error, Result, anyhow};

use super::features::Features;
use super::frame::Frame;
use super::stages::{FragmentStage, Pass, VertexStage};
use crate::render::gl::{self, BuildError, Gl, Program, Value};
use crate::shader::{self, Fragment, Library, Shader, Sources, Stage, Text};
use crate::support::cache::Cache;

const MAX_PROGRAMS: usize = 48;

/// Everything that a program's text depends on.
#[derive(Clone, PartialEq)]
pub struct Variant {
    pass: &'static Pass,
    features: Features,
    vertex: Option<Rc<Shader>>,
    fragment: Option<Rc<Shader>>,
}

impl Variant {
    pub fn of(pass: &'static Pass, frame: &Frame) -> Variant {
        Variant::new(pass, frame.features, &frame.shaders.vertex, frame.shaders.fragment.as_ref())
    }

    /// Leaves out what the pass does not use, so that more frames share one program.
    pub fn new(
        pass: &'static Pass,
        mut features: Features,
        vertex: &Rc<Shader>,
        fragment: Option<&Rc<Shader>>,
    ) -> Variant {
        if !pass.displaces() {
            features.displacement = Default::default();
        }
        let fragment = fragment.filter(|_| pass.fragment == FragmentStage::FromScene).cloned();
        let vertex = vertex.switchable.as_ref().filter(|_| !pass.captured.is_empty()).unwrap_or(vertex);
        Variant { pass, features, vertex: pass.displaces().then(|| vertex.clone()), fragment }
    }

    pub fn sources(&self, helpers: &Library) -> Result<Sources> {
        let defines = self.features.defines(self.vertex.as_deref());
        let mode = || self.vertex.as_deref().context("the pass has no mode");
        let fragment = match self.pass.fragment {
            FragmentStage::File(name) => Fragment::Pass(Text::of_helper(helpers, name)?),
            FragmentStage::FromScene => {
                Fragment::FromScene(self.fragment.as_deref().context("the pass has no fragment shader")?)
            }
        };
        let vertex = match self.pass.vertex {
            VertexStage::File(name) => Text::of_helper(helpers, name)?.finished(&defines),
            VertexStage::Mode => mode()?.standing_alone(&defines)?,
            VertexStage::AroundMode(name) => {
                let mut after = Text::default();
                if self.features.has_known_tangents(self.vertex.as_deref()) {
                    after.push("#define FADE labFade");
                    after.append(&Text::of_helper(helpers, "shared/gerstner_tangents.glsl")?);
                }
                let fades = self.features.displacement.filter || self.features.seabed;
                return shader::join(&Text::of_helper(helpers, name)?, mode()?, &after, fragment, &defines, fades);
            }
        };
        let fragment = match fragment {
            Fragment::Pass(text) => text.finished(&defines),
            Fragment::FromScene(shader) => shader.standing_alone(&defines)?,
        };
        Ok(Sources { vertex, fragment, renamed: BTreeMap::new() })
    }

    fn build(&self, gl: &Gl, helpers: &Library) -> Result<PassProgram> {
        let Sources { vertex, fragment, renamed } = self.sources(helpers)?;
        let current_name = |name: &&'static str| renamed.get(*name).map_or(*name, String::as_str);
        let captured = Vec::from_iter(self.pass.captured.iter().map(current_name));
        let mut program = Program::new(gl, &vertex.source(), &fragment.source(), &captured).map_err(|error| {
            let [vertex_file, fragment_file] = self.file_names(helpers);
            match error {
                BuildError::Vertex(log) => compile_error(&vertex_file, &vertex, &log),
                BuildError::Fragment(log) => compile_error(&fragment_file, &fragment, &log),
                BuildError::Link(log) => {
                    anyhow!("{vertex_file} and {fragment_file} do not link:\n{}{}", log.trim(), uniform_limit_hint(gl))
                }
            }
        })?;
        let mut inputs = Vec::new();
        let mut users_uniforms = BTreeSet::new();
        for shader in self.vertex.iter().chain(&self.fragment) {
            inputs.extend(shader.inputs().map(|(input, uniform)| (input.to_owned(), uniform.to_owned())));
            users_uniforms.extend(shader.uniform_names().cloned());
            for own in &shader.own_uniforms {
                program.add_array_item(&own.name);
            }
        }
        Ok(PassProgram { program, renamed, inputs, users_uniforms })
    }

    fn file_names(&self, helpers: &Library) -> [String; 2] {
        let shown =
            |shader: &Option<Rc<Shader>>| shader.as_ref().map(|shader| shader.shown.clone()).unwrap_or_default();
        let vertex = match self.pass.vertex {
            VertexStage::File(name) => helpers.shown_name(name),
            _ => shown(&self.vertex),
        };
        let fragment = match self.pass.fragment {
            FragmentStage::File(name) => helpers.shown_name(name),
            FragmentStage::FromScene => shown(&self.fragment),
        };
        [vertex, fragment]
    }
}

/// Compiles a user's shader with nothing added, so that an error is never about the program's code.
pub fn compile_alone(gl: &Gl, shader: &Shader, stage: Stage) -> Result<()> {
    let text = shader.standing_alone(&Features::everything(Default::default()).defines(None))?;
    let compiled = match stage {
        Stage::Vertex => gl::compile_vertex_shader(gl, &text.source()),
        Stage::Fragment => gl::compile_fragment_shader(gl, &text.source()),
    };
    compiled.map_err(|log| compile_error(&shader.shown, &text, &log))
}

fn compile_error(file: &str, text: &Text, log: &str) -> Error {
    anyhow!("{file} does not compile:\n{}", shader::explain(text, log))
}

/// A hint, if the driver allows too few uniforms. OpenGL 3.3 promises only 256 vec4, but most have 1,024 or more.
fn uniform_limit_hint(gl: &Gl) -> String {
    const NEEDED: usize = 9 * 64 + 64;
    match gl::vertex_uniform_room(gl) {
        room if room < NEEDED => format!(
            "\nThis driver has room for {room} vec4 uniforms, and arrays of 64 waves may need {NEEDED}: \
             shorten the arrays in a folder from `gems-water init`"
        ),
        _ => String::new(),
    }
}

/// A linked program, which may hold both the pass's uniforms and the user's.
pub struct PassProgram {
    program: Program,
    /// The new name of each of the pass's names that the user's code has too.
    renamed: BTreeMap<String, String>,
    /// Each value that the user's shaders ask for, and the uniform that gets it.
    inputs: Vec<(String, String)>,
    users_uniforms: BTreeSet<String>,
}

impl PassProgram {
    /// Sets one of the pass's uniforms, and never a user's uniform of the same name.
    pub fn set(&self, name: &str, value: impl Into<Value>) {
        if let Some(new_name) = self.renamed.get(name) {
            self.program.set(new_name, &value.into());
        } else if !self.users_uniforms.contains(name) {
            self.program.set(name, &value.into());
        }
    }

    /// Gives a value to the user's shaders, if they ask for it.
    pub fn fill(&self, name: &str, value: &Value) {
        for (_, uniform) in self.inputs.iter().filter(|(input, _)| input == name) {
            self.program.set(uniform, value);
        }
    }

    /// Chooses whether the vertex shader gets attribute 9 as its `gl_VertexID`.
    pub fn use_index_attribute(&self, is_used: bool) {
        self.set(Sources::HAS_INDEX, i32::from(is_used));
    }

    /// The program itself, for setting the user's own uniforms.
    pub fn raw(&self) -> &Program {
        &self.program
    }
}

pub struct Programs {
    gl: Gl,
    /// The last library whose helper files all compiled.
    helpers: Library,
    /// Errors are cached too. Otherwise a broken shader would be compiled again in every frame.
    built: Cache<Variant, Result<Rc<PassProgram>, String>>,
}

impl Programs {
    pub fn new(gl: &Gl, helpers: Library) -> Programs {
        Programs { gl: gl.clone(), helpers, built: Cache::new(MAX_PROGRAMS) }
    }

    pub fn helpers(&self) -> &Library {
        &self.helpers
    }

    /// Binds the variant's program, and builds it first if it is not in the cache.
    pub fn bind(&mut self, mut variant: Variant) -> Result<Rc<PassProgram>> {
        // A uniform switches `unprojects`, so one program serves for both of its values.
        variant.features.displacement.unprojects = false;
        let built = match self.built.remove(&variant) {
            Some(built) => built,
            None => variant.build(&self.gl, &self.helpers).map(Rc::new).map_err(|error| format!("{error:#}")),
        };
        self.built.insert(variant, built.clone());
        let program = built.map_err(|error| anyhow!(error))?;
        program.program.bind();
        Ok(program)
    }

    /// Switches to new helper files, but only if the programs in use, and `samples`, still build with them.
    pub fn replace_helpers(&mut self, helpers: &Library, samples: Vec<Variant>) -> Result<()> {
        /// The number of recent programs that count as in use. One frame uses fewer than this.
        const IN_USE: usize = 12;
        let text = |variant: &Variant, helpers| {
            variant.sources(helpers).ok().map(|sources| [sources.vertex.source(), sources.fragment.source()])
        };
        let changed = |variant: &Variant| text(variant, helpers) != text(variant, &self.helpers);
        let working = self.built.newest_first().take(IN_USE).filter(|(_, built)| built.is_ok());
        for variant in working.map(|(variant, _)| variant).chain(&samples).filter(|variant| changed(variant)) {
            variant.build(&self.gl, helpers)?;
        }
        self.built.retain(|variant| !changed(variant));
        self.helpers = helpers.clone();
        Ok(())
    }
}
