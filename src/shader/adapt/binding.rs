//! Decides which role each of a shader's variables has.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::conventions::Conventions;
use super::roles::{Site, is_only_t, role_by_name, roles_for};
use crate::model::scene::Role;
use crate::shader::declarations::{Declaration, Declarations, Storage};
use crate::shader::interface::{self, ATTRIBUTES, NORMAL_OUTPUTS};
use crate::shader::preprocess::text::Text;
use crate::support::choices::Choice;

/// A variable, or one member of a struct, that could have a role.
#[derive(Clone, Debug)]
pub struct Binding {
    /// The name that `[bind]` uses for it: `u_time`, or `waves.speed` for a member.
    pub name: String,
    pub site: Site,
    pub type_name: String,
    pub role: Role,
    /// The variable has the name and the type of one of the program's own inputs, so nothing was inferred.
    pub is_native: bool,
    pub is_used: bool,
    /// `file:line`.
    pub place: String,
    /// three.js or old GLSL declares the variable, and the user's file does not.
    pub is_built_in: bool,
    pub variable: Declaration,
    pub member: Option<String>,
}

pub fn bindings(code: &Text, all: &Declarations, conventions: &Conventions, is_vertex: bool) -> Result<Vec<Binding>> {
    let mut found = Vec::new();
    let mut add = |variable: &Declaration, member: Option<&Declaration>, site| {
        let line = &code.lines[variable.line];
        if line.origin.as_ref().is_some_and(|origin| origin.is_helper) {
            return;
        }
        let innermost = member.unwrap_or(variable);
        let native = native_role(variable, site).filter(|_| member.is_none());
        let mut binding = Binding {
            name: member.map_or(variable.name.clone(), |member| format!("{}.{}", variable.name, member.name)),
            site,
            type_name: innermost.type_name.clone(),
            role: Role::None,
            is_native: native.is_some(),
            is_used: all.uses(&innermost.name),
            place: line.place(),
            is_built_in: line.origin.is_none(),
            variable: variable.clone(),
            member: member.map(|member| member.name.clone()),
        };
        let inferred =
            role_by_name(site, &innermost.type_name, &innermost.name).filter(|_| !conventions.is_users_own(&binding));
        binding.role =
            native.or(inferred).or(role_by_location(variable, site, conventions.infers)).unwrap_or(Role::None);
        found.push(binding);
    };
    for uniform in all.with(Storage::Uniform) {
        let site = if uniform.array.is_some() { Site::WaveArray } else { Site::Uniform };
        match all.members_of(uniform) {
            // A struct with a sampler in it cannot be copied.
            Some(members) if members.iter().any(|member| member.type_name.contains("sampler")) => {}
            Some(members) => members
                .iter()
                .filter(|member| member.array.is_none())
                .for_each(|member| add(uniform, Some(member), site)),
            None => add(uniform, None, site),
        }
    }
    if is_vertex {
        for input in all.with(Storage::In) {
            add(input, None, Site::Attribute);
        }
        for output in all.with(Storage::Out) {
            match &output.block {
                Some(block) => block.members.iter().for_each(|member| add(output, Some(member), Site::Output)),
                None => add(output, None, Site::Output),
            }
        }
        // `[bind]` can also name any other vector among the outputs by its expression, such as `TBN[2]`.
        for (output, name) in interface::vector_outputs(all) {
            if name != output.name && conventions.bind.contains_key(&name) {
                let vector = Declaration { name, type_name: "vec3".to_owned(), ..output.clone() };
                add(&vector, None, Site::Output);
            }
        }
    }
    found.retain(|binding| {
        binding.site == Site::Attribute || roles_for(binding.site, &binding.type_name).next().is_some()
    });
    correct_roles_from_context(&mut found, is_vertex, conventions);
    for binding in &mut found {
        let Some(&role) = conventions.bind.get(&binding.shown_name()).or(conventions.bind.get(&binding.name)) else {
            continue;
        };
        let fits = role == Role::None || roles_for(binding.site, &binding.type_name).any(|row| row.role == role);
        ensure!(
            fits,
            "bind.{}: the {} at {} cannot be {role}; it can be {}",
            binding.name,
            binding.type_name,
            binding.place,
            binding.choices().iter().map(Role::to_string).collect::<Vec<_>>().join(", ")
        );
        binding.is_native &= role == binding.role;
        binding.role = role;
    }
    resolve_ambiguous_names(&mut found, conventions);
    // A helper file may declare iTime for the user's code.
    let reads_helpers_time = found.iter().all(|binding| binding.name != "iTime")
        && all.with(Storage::Uniform).any(|uniform| uniform.name == "iTime")
        && code.lines.iter().any(|line| !line.is_from_helper() && line.mentions("iTime"));
    keep_one_time_uniform(&mut found, conventions, reads_helpers_time);
    Ok(found)
}

/// "Normal matrix", "steepness" and "phase" each have two usual meanings. The other roles show which is meant.
fn resolve_ambiguous_names(found: &mut [Binding], conventions: &Conventions) {
    let roles = Vec::from_iter(found.iter().map(|binding| binding.role));
    let has = |role| roles.contains(&role);
    for binding in found {
        let is_guess = !binding.is_native && !conventions.bind.contains_key(&binding.name);
        binding.role = match binding.role {
            // In three.js and in old GLSL, `normalMatrix` is in view space, as it is with no model matrix.
            Role::NormalMatrix if binding.is_built_in || has(Role::ModelView) || !has(Role::Model) => {
                Role::ViewNormalMatrix
            }
            Role::NormalMatrix => Role::WorldNormalMatrix,
            Role::Steepness if is_guess && !has(Role::Amplitude) => Role::Slope,
            Role::Phase if is_guess && !has(Role::Speed) => Role::Phi,
            role => role,
        };
    }
}

/// At most one uniform is guessed to be the time. If both `time` and `t0` were, `sin(time - t0)` would never change.
fn keep_one_time_uniform(found: &mut [Binding], conventions: &Conventions, mut has_time_uniform: bool) {
    let mut guessed = Vec::new();
    for binding in found.iter_mut().filter(|binding| [Role::ITime, Role::Milliseconds].contains(&binding.role)) {
        if binding.is_native || conventions.bind.contains_key(&binding.name) {
            has_time_uniform |= binding.is_used;
        } else {
            guessed.push(binding);
        }
    }
    // The most likely name comes first: `time` before `t`, and `t` before `minT` and `t0`.
    guessed.sort_by_key(|binding| {
        let name = binding.name.to_lowercase();
        let is_numbered = name.ends_with(|last: char| last.is_ascii_digit());
        (!binding.is_used, is_numbered, !name.contains("time"), is_only_t(&name), name.len())
    });
    for binding in guessed.into_iter().skip(usize::from(!has_time_uniform)) {
        binding.role = Role::None;
    }
}

impl Binding {
    /// Whether the variable is used, and its role came from a guess or from `[bind]`.
    pub fn is_inferred(&self) -> bool {
        self.is_used && !self.is_native && self.role != Role::None
    }

    /// The name as the user's file spells it.
    pub fn shown_name(&self) -> String {
        self.name.strip_prefix("legacy_").map_or(self.name.clone(), |name| format!("gl_{name}"))
    }

    pub fn has_initialiser(&self) -> bool {
        self.variable.initialiser.is_some()
    }

    /// The roles that this variable could have.
    pub fn choices(&self) -> Vec<Role> {
        roles_for(self.site, &self.type_name).map(|row| row.role).chain([Role::None]).collect()
    }

    /// The command-line flag that would give the variable this role.
    pub fn flag_for(&self, role: Role) -> String {
        format!("--set bind.{}={role}", self.shown_name())
    }
}

impl Conventions {
    /// The conventions for a vertex shader's fragment shader. A uniform that both declare has the same role in both.
    pub fn for_fragment_shader(
        &self,
        vertex: &Conventions,
        bindings: &[Binding],
        initialised: BTreeSet<String>,
    ) -> Conventions {
        let mut bind = self.bind.clone();
        for binding in bindings.iter().filter(|binding| binding.site == Site::Uniform) {
            let is_slider = binding.is_used && binding.role == Role::None && binding.type_name == "float";
            if is_slider || binding.is_inferred() {
                bind.insert(binding.name.clone(), binding.role);
            }
        }
        Conventions { bind, initialised, plane: vertex.plane, ..self.clone() }
    }

    fn is_users_own(&self, binding: &Binding) -> bool {
        binding.has_initialiser() || self.uniforms_with_values.iter().any(|name| without_indices(name) == binding.name)
    }
}

/// `waves[0].speed` becomes `waves.speed`.
pub fn without_indices(name: &str) -> String {
    name.split(['[', ']']).step_by(2).collect()
}

fn native_role(variable: &Declaration, site: Site) -> Option<Role> {
    let name = variable.name.as_str();
    let is_native = match site {
        Site::Attribute => ATTRIBUTES.contains(&name),
        Site::Uniform | Site::WaveArray => interface::is_filled(name, variable),
        Site::Output => return None,
    };
    Role::named(if name == "D" { "direction" } else { name }).ok().filter(|_| is_native)
}

fn role_by_location(variable: &Declaration, site: Site, infers: bool) -> Option<Role> {
    let location = variable.location.filter(|_| site == Site::Attribute)?;
    match (location, variable.type_name.as_str()) {
        (1, "vec3") if infers => Some(Role::ANormal),
        (2, "vec2") if infers => Some(Role::ATexCoords),
        (1.., "float" | "vec4") if infers => None,
        _ => [Role::APos, Role::ATexCoords, Role::ANormal].get(location as usize).copied(),
    }
}

/// Corrects the roles that were guessed from single names, by looking at which other roles the shader has.
fn correct_roles_from_context(found: &mut [Binding], is_vertex: bool, conventions: &Conventions) {
    let has = |found: &[Binding], role| found.iter().any(|binding| binding.role == role && binding.is_used);
    let change = |found: &mut [Binding], from, to| {
        // Even a uniform with the program's own name, such as `view`, may be the product of two matrices.
        let may_change_native = conventions.infers && [Role::ViewProjection, Role::ModelView].contains(&to);
        for binding in
            found.iter_mut().filter(|binding| binding.role == from && (may_change_native || !binding.is_native))
        {
            binding.role = to;
            binding.is_native = false;
        }
    };
    // One array alone, such as `speed[3]`, is not a list of waves.
    let is_wave_array = |binding: &Binding| binding.site == Site::WaveArray && binding.role != Role::None;
    if found.iter().filter(|binding| is_wave_array(binding)).count() < 2 {
        for binding in found.iter_mut().filter(|binding| is_wave_array(binding) && !binding.is_native) {
            binding.role = Role::None;
        }
        change(found, Role::WaveNum, Role::None);
    }
    if !is_vertex {
        return;
    }
    // If no variable has one of these roles yet, a variable whose name contains the word gets it.
    for (role, word) in [(Role::ITime, "time"), (Role::ANormal, "normal"), (Role::Normal, "normal")] {
        let has_word = |binding: &&mut Binding| {
            let is_free = binding.role == Role::None && binding.is_used && !conventions.is_users_own(binding);
            let name = binding.name.to_lowercase().replace("normaliz", "");
            is_free && binding.choices().contains(&role) && name.contains(word)
        };
        let is_taken = has(found, role) || (role == Role::ITime && has(found, Role::Milliseconds));
        let candidates = Vec::from_iter(found.iter_mut().filter(has_word));
        // Among several outputs, only a measurement can tell which one is the normal.
        let is_unambiguous = role != Role::Normal || candidates.len() == 1;
        if let Some(first) = candidates.into_iter().next().filter(|_| conventions.infers && is_unambiguous && !is_taken)
        {
            first.role = role;
        }
    }
    // A shader needs a position. If no name suggests one, the first vector attribute without a role is used.
    let is_vector_without_role = |binding: &&mut Binding| {
        binding.site == Site::Attribute && binding.role == Role::None && binding.type_name.starts_with("vec")
    };
    if conventions.infers
        && !has(found, Role::APos)
        && let Some(first) = found.iter_mut().find(is_vector_without_role)
    {
        first.role = Role::APos;
    }
    // With no projection, the outermost matrix must hold the whole camera.
    if ![Role::Projection, Role::ViewProjection, Role::ModelViewProjection].into_iter().any(|role| has(found, role)) {
        let whole = [
            (Role::View, Role::ViewProjection),
            (Role::ModelView, Role::ModelViewProjection),
            (Role::Model, Role::ModelViewProjection),
        ];
        if let Some((from, to)) = whole.into_iter().find(|(from, _)| has(found, *from)) {
            change(found, from, to);
        }
    }
    // With a projection and no view matrix, the view must be part of the model or the projection matrix.
    let has_view = [Role::View, Role::ModelView, Role::ViewProjection, Role::ModelViewProjection];
    if !has_view.into_iter().any(|role| has(found, role)) {
        let (from, to) = if has(found, Role::Model) {
            (Role::Model, Role::ModelView)
        } else {
            (Role::Projection, Role::ViewProjection)
        };
        change(found, from, to);
    }
    // Only one output can be the normal. An output with one of the program's own names is preferred.
    let is_normal = |binding: &Binding| binding.role == Role::Normal && binding.is_used;
    let has_programs_name =
        |binding: &Binding| NORMAL_OUTPUTS.contains(&binding.member.as_deref().unwrap_or(&binding.name));
    let chosen = found
        .iter()
        .position(|binding| is_normal(binding) && has_programs_name(binding))
        .or(found.iter().position(is_normal));
    for (index, binding) in found.iter_mut().enumerate().filter(|(_, binding)| binding.role == Role::Normal) {
        binding.role = if Some(index) == chosen { Role::Normal } else { Role::None };
        binding.is_native = has_programs_name(binding) && binding.type_name == "vec3";
    }
}
