//! The water's vertex or fragment shader, shipped or the user's: preprocessed, and with its declarations read.

mod reading;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::{Result, bail};

use super::adapt::adapter::{Adaptation, adapt};
use super::adapt::binding::Binding;
use super::adapt::conventions::{Conventions, NormalSpace, Plane};
use super::adapt::role_values::room_for_waves;
use super::adapt::roles::Site;
use super::declarations::{Declaration, Declarations, Storage};
use super::interface::{self, ATTRIBUTES, NORMAL_OUTPUTS, POSITION_OUTPUTS};
use super::join::instrument::Instrument;
use super::kind::Kind;
use super::location::Location;
use super::own_uniforms::OwnUniform;
use super::preprocess::preprocessor::{Options, preprocess};
use super::preprocess::text::{Define, Text};
use super::stage::Stage;
use crate::model::scene::Role;
use crate::model::waves::Mode;

#[derive(Clone)]
pub struct Shader {
    /// The shader's name in messages.
    pub shown: String,
    pub location: Location,
    /// The file as it was read.
    pub file_text: String,
    /// The text with its includes filled in, and its macros not yet expanded.
    pub text: Text,
    /// The text after it is preprocessed, and adapted to the program's inputs.
    pub code: Text,
    /// The shipped mode that has the same code, if there is one.
    pub mode: Option<Mode>,
    pub kind: Kind,
    /// The shader defines `FADE` as the shipped files do, so the program can fade each wave separately.
    pub has_fade: bool,
    pub has_loops: bool,
    /// The shader includes a helper file in which `waveNum` is a constant.
    pub has_constant_wave_count: bool,
    pub conventions: Conventions,
    pub adaptation: Adaptation,
    /// The names of the outputs of a vertex shader, or the inputs of a fragment shader, by their `layout(location)`.
    pub(super) located_varyings: BTreeMap<u32, String>,
    stage: Stage,
    pub own_uniforms: Vec<OwnUniform>,
    pub warnings: Vec<String>,
    /// The expressions that read its world position and its normal, if it writes them.
    pub position: Option<String>,
    pub normal: Option<String>,
    pub(super) declarations: Declarations,
    pub(super) extensions: BTreeSet<String>,
    instruments: Vec<Instrument>,
    /// For a foreign shader: the copy that runs when vertices are read back. See `Conventions::is_switchable`.
    pub switchable: Option<Rc<Shader>>,
}

impl Shader {
    pub fn is_shipped(&self) -> bool {
        self.kind <= Kind::Shipped
    }

    /// Whether both shaders were read from the same text for the same scene, whatever the test draws found later.
    pub fn is_read_like(&self, other: &Shader) -> bool {
        let Conventions { plane, normal_space, .. } = other.conventions;
        self.text == other.text
            && self.file_text == other.file_text
            && other.conventions == Conventions { plane, normal_space, ..self.conventions.clone() }
    }

    /// A copy for a test draw. It gets the same uniforms as this shader.
    pub fn instrumented(&self, instrument: Instrument) -> Rc<Shader> {
        let kind = if self.is_shipped() { Kind::Native } else { self.kind };
        let mut copy = Shader { mode: None, kind, switchable: None, ..self.clone() };
        copy.instruments.push(instrument);
        // The switchable copy has its loops on the same lines. Other instruments' results fit only `self.code`.
        if instrument == Instrument::CountVertexLoops {
            copy.switchable = self.switchable.as_ref().map(|switchable| switchable.instrumented(instrument));
        }
        copy.own_uniforms.extend(instrument.uniform());
        Rc::new(copy)
    }

    /// The code for one program. `defines` reach only the helper files that it includes.
    pub fn expanded(&self, defines: &[Define], fade_function: Option<&str>) -> Result<Text> {
        let options = Options { extensions: &self.extensions, helper_defines: defines, fade_function };
        let mut code = preprocess(&self.text, options)?.code;
        if self.kind >= Kind::Adapted {
            (code, _) = adapt(&code, self.stage, self.text.has_version_330, &self.conventions)?;
        }
        for instrument in &self.instruments {
            code = instrument.apply(&code);
        }
        Ok(code)
    }

    /// The text that the driver gets when no pass is joined to the shader.
    pub fn standing_alone(&self, defines: &[Define]) -> Result<Text> {
        if self.kind != Kind::Verbatim {
            return Ok(self.expanded(defines, None)?.finished(&[]));
        }
        let mut text = Text::default();
        text.push(&self.file_text);
        Ok(text)
    }

    /// Each uniform, with the name of the value that the program fills it with, if any.
    fn uniforms(&self) -> impl Iterator<Item = (&Declaration, Option<&str>)> {
        let uniforms = self.declarations.with(Storage::Uniform);
        uniforms.map(|uniform| (uniform, self.input_of(uniform)))
    }

    fn input_of<'a>(&self, uniform: &'a Declaration) -> Option<&'a str> {
        let line = &self.code.lines[uniform.line];
        let is_unbound = self.conventions.bind.get(&uniform.name) == Some(&Role::None) && !line.is_from_helper();
        interface::input_of(uniform, line).filter(|_| !is_unbound)
    }

    /// The name of the shader's normal output, if the program has replaced it with a measured normal.
    pub fn replaced_normal(&self) -> Option<String> {
        let output = self.adaptation.bindings.iter().find(|binding| binding.role == Role::Normal)?;
        (self.conventions.normal_space == NormalSpace::Unusable).then(|| output.name.clone())
    }

    /// An attribute that the shader reads, and that the program fills with 1 because it has no role.
    pub fn attribute_without_role(&self) -> Option<&Binding> {
        let mut attributes = self.adaptation.bindings.iter().filter(|binding| binding.site == Site::Attribute);
        attributes.find(|binding| binding.is_used && binding.role == Role::None)
    }

    /// For a vertex shader: each vector that it writes, as `[bind]` names it.
    pub fn vector_outputs(&self) -> Vec<String> {
        interface::vector_outputs(&self.declarations).into_iter().map(|(_, name)| name).collect()
    }

    /// Whether the shader runs as it is written, with no helper file and no change of names.
    pub fn is_in_programs_form(&self) -> bool {
        !matches!(self.kind, Kind::Adapted | Kind::Foreign) && !self.text.lines.iter().any(|line| line.is_from_helper())
    }

    /// What the program found by running the shader, in sentences.
    pub fn measured_conventions(&self) -> Vec<&'static str> {
        if self.kind != Kind::Foreign {
            return Vec::new();
        }
        let plane = match self.conventions.plane {
            Plane::Level => "It is drawn with y up (up=y).",
            Plane::Upright | Plane::UprightInWorld => {
                "It lifts z, so its plane stands in xy and is then laid down (up=z)."
            }
            Plane::Sideways => "It lifts x, so its plane stands in yz and is then laid down (up=x).",
            Plane::LaidDown | Plane::LaidDownAway => {
                "It reads a plane that stands in xy, and writes its height to y (up=y)."
            }
        };
        let normal = match self.conventions.normal_space {
            NormalSpace::Unusable => {
                "Its normal does not follow the surface, so the program measures one, unless you set normal_space."
            }
            _ if self.normal.is_none() => {
                "No output's name shows that it is the normal, so the picture uses a measured one, unless you set \
                 bind.NAME=normal."
            }
            NormalSpace::View => "Its normal is in view space (normal_space=view).",
            NormalSpace::World => "Its normal is in world space (normal_space=world).",
            NormalSpace::Object => "Its normal is in object space (normal_space=object).",
        };
        let camera = "No uniform is known to be its camera, so the program applies one afterwards, unless you set \
                      bind.NAME=modelViewProjection.";
        [plane, normal].into_iter().chain(self.adaptation.adds_camera.then_some(camera)).collect()
    }

    /// How many waves fit in the shader's wave arrays.
    pub fn room_for_waves(&self) -> Option<usize> {
        room_for_waves(&self.adaptation.bindings, &self.declarations)
    }

    /// Whether the program has given this uniform, or this item of one, a starting value.
    pub fn has_starting_value(&self, name: &str) -> bool {
        self.adaptation.starting_values.iter().any(|(variable, _)| name.split(['[', '.']).next() == Some(variable))
    }

    /// The samplers that the shader reads, and that hold noise while the scene gives them no image.
    pub fn noise_textures(&self) -> impl Iterator<Item = &String> {
        let textures = self.own_uniforms.iter().filter(|own| own.starting_image.is_some());
        textures.map(|own| &own.name).filter(|name| self.uses(name))
    }

    /// The uniforms that have an initialiser.
    pub fn initialised_uniforms(&self) -> BTreeSet<String> {
        let initialised = self.declarations.with(Storage::Uniform).filter(|uniform| uniform.initialiser.is_some());
        initialised.map(|uniform| uniform.name.clone()).collect()
    }

    /// The name of each value that the program fills in, and the name of the uniform that gets it.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.uniforms().filter_map(|(uniform, input)| Some((input?, uniform.name.as_str())))
    }

    /// Whether the shader uses this input of the program's.
    pub fn reads(&self, input: &str) -> bool {
        self.inputs().any(|(declared, uniform)| declared == input && self.declarations.uses(uniform))
    }

    /// Whether the shader uses the scene's waves.
    pub fn reads_waves(&self) -> bool {
        self.reads("A")
    }

    /// Whether running the shader may read or write this name, such as `gl_VertexID`.
    pub fn uses(&self, name: &str) -> bool {
        self.declarations.uses(name)
    }

    /// For a fragment shader: whether it uses the world position.
    pub fn reads_position(&self) -> bool {
        self.used_inputs().any(|name| POSITION_OUTPUTS.contains(&name))
    }

    /// For a fragment shader: whether it uses an output of the vertex shader other than the position and the normal.
    pub fn reads_other_outputs(&self) -> bool {
        self.used_inputs().any(|name| !POSITION_OUTPUTS.contains(&name) && !NORMAL_OUTPUTS.contains(&name))
    }

    /// For a fragment shader: whether its output has a fourth number.
    pub fn writes_alpha(&self) -> bool {
        self.declarations.with(Storage::Out).any(|output| output.type_name == "vec4")
    }

    fn used_inputs(&self) -> impl Iterator<Item = &str> {
        let inputs = interface::variables(&self.declarations, Storage::In);
        inputs.into_iter().map(|input| input.declaration.name.as_str()).filter(|name| self.uses(name))
    }

    pub fn uniform_names(&self) -> impl Iterator<Item = &String> {
        self.declarations.with(Storage::Uniform).map(|uniform| &uniform.name)
    }

    pub fn check_room_for(&self, waves: usize) -> Result<()> {
        for (uniform, _) in self.uniforms().filter(|(uniform, input)| input.is_some() && self.uses(&uniform.name)) {
            if let Some(length) = self.declarations.length_of(uniform).filter(|length| *length < waves) {
                let place = self.code.lines[uniform.line].place();
                let name = &uniform.name;
                bail!("{place}: {name}[{length}] is too short for this scene's {waves} waves; make it {name}[64]");
            }
        }
        Ok(())
    }

    /// Whether a plain OpenGL program would give each attribute the data that its name asks for.
    pub fn has_usual_attributes(&self) -> bool {
        self.declarations.with(Storage::In).all(|input| match input.location {
            Some(location) => interface::attribute_of(input) == Some(location as usize),
            None => interface::attribute_of(input).is_some(),
        })
    }

    /// For a vertex shader: whether it has the attribute `aNormal`.
    pub fn reads_rest_normal(&self) -> bool {
        self.attributes().any(|(_, index)| ATTRIBUTES[index] == "aNormal")
    }

    /// For a vertex shader: the name of each input, and which of `ATTRIBUTES` it is.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, usize)> {
        let inputs = self.declarations.with(Storage::In);
        inputs.filter_map(|input| Some((input.name.as_str(), interface::attribute_of(input)?)))
    }
}

/// Two shaders are equal when they have the same text, conventions and instruments.
impl PartialEq for Shader {
    fn eq(&self, other: &Shader) -> bool {
        std::ptr::eq(self, other)
            || (self.instruments == other.instruments
                && self.conventions == other.conventions
                && self.text == other.text)
    }
}
