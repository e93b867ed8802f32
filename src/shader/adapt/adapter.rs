//! Adapts a shader that has other names or other axes, so that it reads the program's own inputs.
//!
//! Each variable that has a role becomes a plain global. A new `main` sets those from the program's inputs,
//! and then calls the user's `main`. So every pass, and `export`, meets only one form of shader.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use strum::VariantArray;

use super::binding::{Binding, bindings};
use super::conventions::{Conventions, NormalSpace, Plane};
use super::dialects::to_330;
use super::role_values::{in_shaders_axes, rotation_to_y_up, value_of};
use super::roles::Site;
use super::starting_values::starting_value;
use crate::model::scene::Role;
use crate::shader::declarations::{Declaration, Declarations, Storage, declared_by, statements};
use crate::shader::interface::{self, ATTRIBUTES, CLASH_PREFIX};
use crate::shader::kind::Kind;
use crate::shader::preprocess::text::Text;
use crate::shader::preprocess::tokens::{prefixed, tokens, unused_prefix};
use crate::shader::stage::Stage;

#[derive(Clone, Default)]
pub struct Adaptation {
    pub bindings: Vec<Binding>,
    pub kind: Kind,
    /// The shader has no camera matrix, so its `gl_Position` is taken as a position on the plane.
    pub adds_camera: bool,
    /// Each uniform that was given a starting value, and that value.
    pub starting_values: Vec<(String, String)>,
    /// The global that holds the normal in world space.
    pub normal: Option<String>,
}

/// `code` has been preprocessed. A shader that already has the program's form comes back unchanged.
pub fn adapt(as_written: &Text, stage: Stage, is_330: bool, conventions: &Conventions) -> Result<(Text, Adaptation)> {
    let translated = to_330(as_written, stage, is_330);
    let code = &translated.code;
    let all = &Declarations::of(&translated.code);
    let bindings = bindings(code, all, conventions, stage == Stage::Vertex)?;
    let has_camera = bindings.iter().any(|binding| {
        binding.is_used && [Role::Projection, Role::ViewProjection, Role::ModelViewProjection].contains(&binding.role)
    });
    let has_given_axes = conventions.given_up.is_some() || conventions.given_normal_space.is_some();
    let is_foreign = stage == Stage::Vertex && (conventions.infers || has_given_axes || translated.has_implicit_inputs);
    let mut adaptation = Adaptation {
        kind: if is_foreign { Kind::Foreign } else { Kind::Native },
        // The shader may get its camera through a helper file.
        adds_camera: conventions.infers && stage == Stage::Vertex && !has_camera && !all.uses("projection"),
        bindings,
        ..Adaptation::default()
    };
    let mut adapter = Adapter {
        all,
        conventions,
        prefix: unused_prefix("own", &code.names()),
        front: Text::default(),
        renamed: BTreeMap::new(),
    };
    let code = adapter.rewrite(code, &mut adaptation);
    if !is_foreign && code != *as_written {
        adaptation.kind = Kind::Adapted;
    }
    Ok((code, adaptation))
}

struct Adapter<'a> {
    all: &'a Declarations,
    conventions: &'a Conventions,
    prefix: String,
    /// Declarations to go in front of the user's code.
    front: Text,
    /// The new name of each of the user's names that changes.
    renamed: BTreeMap<String, String>,
}

impl Adapter<'_> {
    /// Whether the variable gets its value from the new `main`.
    fn is_assigned(&self, binding: &Binding) -> bool {
        let depends_on_plane = [Role::APos, Role::ANormal, Role::Model, Role::View, Role::ViewProjection, Role::Eye]
            .contains(&binding.role);
        let needs_no_rotation =
            (self.conventions.plane == Plane::Level && !self.conventions.is_switchable) || !depends_on_plane;
        match binding.site {
            Site::Output => false,
            Site::Attribute if binding.role == Role::None => {
                self.conventions.infers || self.conventions.bind.contains_key(&binding.name)
            }
            // A vec2 position is (x, z), where OpenGL alone would give (x, y).
            Site::Attribute if binding.type_name == "vec2" && binding.role == Role::APos => {
                self.conventions.infers || !binding.is_native
            }
            Site::Attribute => {
                let default_attribute = interface::attribute_of(&binding.variable).map(|index| ATTRIBUTES[index]);
                !needs_no_rotation
                    || default_attribute != Some(binding.role.into())
                    || (self.conventions.infers && !binding.is_native)
            }
            Site::Uniform | Site::WaveArray => binding.role != Role::None && !(binding.is_native && needs_no_rotation),
        }
    }

    fn rewrite(&mut self, code: &Text, adaptation: &mut Adaptation) -> Text {
        let assigned = Vec::from_iter(adaptation.bindings.iter().filter(|binding| self.is_assigned(binding)).cloned());
        // A struct uniform is kept, because its other members still need it. The user's code reads a copy.
        for binding in &assigned {
            let name = &binding.variable.name;
            if binding.member.is_some() || interface::declaration_of(name).is_some() {
                self.renamed.insert(name.clone(), prefixed(&self.prefix, name));
            }
        }
        let code = self.rewrite_declarations(code, &assigned, adaptation);

        if self.conventions.is_switchable {
            self.front.push(format!(
                "uniform int {}, {};",
                Conventions::PLANE_UNIFORM,
                Conventions::NORMAL_SPACE_UNIFORM
            ));
        }
        let mut main = Main::default();
        let structs = assigned.iter().filter(|binding| binding.member.is_some());
        for name in BTreeSet::from_iter(structs.map(|binding| &binding.variable.name)) {
            main.before.push(format!("{} = {name};", self.renamed[name]));
        }
        for binding in assigned.iter().filter(|binding| binding.is_used) {
            let value = self.by_plane(|plane| value_of(binding, &adaptation.bindings, self.all, plane));
            let value = self.declare_inputs_of(&value, &assigned);
            let variable = self.new_name(&binding.variable.name);
            let member = binding.member.as_ref().map_or(String::new(), |member| format!(".{}", self.new_name(member)));
            main.before.push(match binding.site {
                Site::WaveArray => {
                    format!("for (int i = 0; i < {variable}.length(); i++) {variable}[i]{member} = {value};")
                }
                _ => format!("{variable}{member} = {value};"),
            });
        }
        if adaptation.adds_camera {
            let camera = self.by_plane(|plane| in_shaders_axes("projection * view * model", plane));
            let camera = self.declare_inputs_of(&camera, &assigned);
            main.after.push(format!("gl_Position = {camera} * gl_Position;"));
        }
        self.add_normal(adaptation, &assigned, &mut main);
        self.with_main(&code, main)
    }

    /// Removes `uniform` or `in` from each assigned variable, and gives the other uniforms their starting values.
    fn rewrite_declarations(&mut self, code: &Text, assigned: &[Binding], adaptation: &mut Adaptation) -> Text {
        let tokens = code.tokens();
        let mut replacements = Vec::new();
        for statement in statements(&tokens) {
            let declared = declared_by(statement, true);
            let is_plain = |variable: &Declaration| {
                matches!(variable.storage, Storage::Uniform | Storage::In) && variable.block.is_none()
            };
            if declared.is_empty() || !declared.iter().all(is_plain) {
                continue;
            }
            let mut has_changed = false;
            let mut parts = Vec::new();
            for variable in &declared {
                let binding = assigned.iter().find(|binding| binding.variable.name == variable.name);
                let keeps_qualifier = binding.is_none_or(|binding| binding.member.is_some());
                let starting = self.starting_value(variable, code).filter(|_| keeps_qualifier);
                has_changed |= binding.is_some() || starting.is_some();
                if keeps_qualifier {
                    // Every use of the struct is renamed to its copy. `KEEP` protects the uniform itself from that.
                    let name =
                        if binding.is_some() { format!("{KEEP}{}", variable.name) } else { variable.name.clone() };
                    parts.push(declaration(variable, &name, starting.as_ref().or(variable.initialiser.as_ref())));
                }
                if binding.is_some() {
                    parts.push(declaration(
                        &Declaration { storage: Storage::Global, ..variable.clone() },
                        &variable.name,
                        None,
                    ));
                }
                let is_reported = binding.is_none() && self.all.uses(&variable.name);
                adaptation
                    .starting_values
                    .extend(starting.filter(|_| is_reported).map(|value| (variable.name.clone(), value)));
            }
            if has_changed {
                replacements.push((statement[0], parts.join("; ")));
                replacements.extend(statement[1..].iter().map(|token| (*token, String::new())));
            }
        }
        code.replacing(replacements)
            .renaming(|name| name.strip_prefix(KEEP).map(String::from).or(self.renamed.get(name).cloned()))
    }

    fn starting_value(&self, variable: &Declaration, code: &Text) -> Option<String> {
        let is_in_helper_file = code.lines[variable.line].origin.as_ref().is_some_and(|origin| origin.is_helper);
        let is_filled = interface::is_filled(&variable.name, variable)
            && self.conventions.bind.get(&variable.name) != Some(&Role::None);
        let has_value =
            variable.initialiser.is_some() || self.conventions.initialised.contains(&variable.name) || is_filled;
        let needs_one =
            self.conventions.infers && variable.storage == Storage::Uniform && !has_value && !is_in_helper_file;
        starting_value(variable, self.all).filter(|_| needs_one)
    }

    fn add_normal(&mut self, adaptation: &mut Adaptation, assigned: &[Binding], main: &mut Main) {
        let Some(output) = adaptation.bindings.iter().find(|binding| binding.role == Role::Normal) else { return };
        if output.is_native && adaptation.kind != Kind::Foreign {
            return;
        }
        let to_world_from = |space| match space {
            NormalSpace::View => "transpose(mat3(view))".to_owned(),
            NormalSpace::Object => self.by_plane(|plane| format!("mat3(model * {})", rotation_to_y_up(plane))),
            NormalSpace::World | NormalSpace::Unusable => "mat3(1.0)".to_owned(),
        };
        let turn = match self.conventions.normal_space {
            NormalSpace::Unusable => return,
            _ if self.conventions.is_switchable => chosen_by(Conventions::NORMAL_SPACE_UNIFORM, to_world_from) + " * ",
            NormalSpace::World => String::new(),
            space => to_world_from(space) + " * ",
        };
        let instance = output.variable.block.as_ref().and_then(|block| block.instance.as_ref());
        let written = instance.map_or(String::new(), |instance| format!("{instance}."))
            + output.member.as_ref().unwrap_or(&output.name);
        let normal = format!("{}worldNormal", self.prefix);
        let turn = self.declare_inputs_of(&turn, assigned);
        self.front.push(format!("vec3 {normal} = vec3(0.0);"));
        main.after.push(format!("{normal} = normalize({turn}vec3({written}));"));
        adaptation.normal = Some(normal);
    }

    /// The expression that `value` gives for the shader's plane.
    fn by_plane(&self, value: impl Fn(Plane) -> String) -> String {
        if self.conventions.is_switchable {
            chosen_by(Conventions::PLANE_UNIFORM, value)
        } else {
            value(self.conventions.plane)
        }
    }

    fn new_name<'n>(&'n self, name: &'n str) -> &'n str {
        self.renamed.get(name).map_or(name, String::as_str)
    }

    /// Declares the program's inputs that `expression` reads. Returns `expression`, with clashing names changed.
    fn declare_inputs_of(&mut self, expression: &str, assigned: &[Binding]) -> String {
        let mut text = Text::default();
        text.push(expression);
        let mut clashes = BTreeSet::new();
        for name in tokens(expression) {
            let Some(declaration) = interface::declaration_of(name) else { continue };
            let is_free = !self.all.names().contains(name)
                || assigned.iter().any(|binding| binding.variable.name == name && binding.member.is_none());
            let mut users = self
                .all
                .with(Storage::Uniform)
                .chain(self.all.with(Storage::In))
                .filter(|variable| variable.name == name);
            let is_declared =
                users.any(|variable| variable.storage == Storage::In || interface::is_filled(name, variable));
            if !is_free && is_declared && self.conventions.bind.get(name) != Some(&Role::None) {
                continue;
            }
            let declaration = if is_free {
                declaration
            } else {
                declaration.replace(&format!(" {name}"), &format!(" {CLASH_PREFIX}{name}"))
            };
            if !is_free {
                clashes.insert(name);
            }
            if self.front.lines.iter().all(|line| line.code != declaration) {
                self.front.push(declaration);
            }
        }
        text.renaming(|name| clashes.contains(name).then(|| format!("{CLASH_PREFIX}{name}")))
            .source()
            .trim_end()
            .to_owned()
    }

    fn with_main(&self, code: &Text, main: Main) -> Text {
        if main.before.is_empty() && main.after.is_empty() {
            return code.clone();
        }
        let users_main = format!("{}main", self.prefix);
        let mut text = self.front.clone();
        text.append(&code.renaming(|name| (name == "main").then(|| users_main.clone())));
        text.push("void main() {");
        // The user's initialisers run again, because they may read a variable that was set just above.
        let declarations = Declarations::of(code);
        let initialisers = declarations
            .with(Storage::Global)
            .filter_map(|global| Some(format!("{} = {};", global.name, global.initialiser.as_ref()?)));
        for statement in
            main.before.into_iter().chain(initialisers).chain([format!("{users_main}();")]).chain(main.after)
        {
            text.push(format!("    {statement}"));
        }
        text.push("}");
        text
    }
}

/// A GLSL expression that chooses among the variants' values, by the index that `uniform` holds.
fn chosen_by<T: VariantArray + Copy>(uniform: &str, value: impl Fn(T) -> String) -> String {
    let first = value(T::VARIANTS[0]);
    let mut chosen = first.clone();
    for (index, variant) in T::VARIANTS.iter().enumerate().filter(|(_, variant)| value(**variant) != first) {
        chosen = format!("({uniform} == {index} ? ({}) : ({chosen}))", value(*variant));
    }
    chosen
}

/// A temporary prefix that protects a name from being renamed.
const KEEP: &str = "wrap_keep_";

/// The statements of the new `main`, before and after it calls the user's.
#[derive(Default)]
struct Main {
    before: Vec<String>,
    after: Vec<String>,
}

/// The GLSL that declares `variable` under this name, without the final `;`.
fn declaration(variable: &Declaration, name: &str, initialiser: Option<&String>) -> String {
    let qualifier = match (variable.storage, variable.location) {
        (Storage::Uniform, _) => "uniform ".to_owned(),
        (Storage::In, Some(location)) => format!("layout(location = {location}) in "),
        (Storage::In, None) => "in ".to_owned(),
        _ => String::new(),
    };
    let array = variable.array.as_ref().map_or(String::new(), |length| format!("[{length}]"));
    let initialiser = initialiser.map_or(String::new(), |value| format!(" = {value}"));
    format!("{qualifier}{} {name}{array}{initialiser}", variable.type_name)
}
