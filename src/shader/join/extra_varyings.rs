//! Gives a fragment shader the inputs that it reads, in whichever style the vertex shader writes them.

use anyhow::{Result, bail};

use crate::shader::declarations::{Block, Declaration, Storage};
use crate::shader::interface::{NORMAL_OUTPUTS, POSITION_OUTPUTS, SURFACE_INPUTS, variables};
use crate::shader::kind::Kind;
use crate::shader::preprocess::text::Text;
use crate::shader::preprocess::tokens::{prefixed, unused_prefix};
use crate::shader::water_shader::Shader;

/// The outputs that must be added to a vertex shader, so that it links with a fragment shader.
#[derive(Default)]
pub struct ExtraVaryings {
    /// The vertex shader's blocks that must be renamed, because the fragment shader's block has other members.
    pub conflicting_blocks: Vec<String>,
    pub declarations: Vec<String>,
    /// The `SURFACE_INPUTS` that the pass must compute.
    pub from_pass: Vec<String>,
    /// The prefix for new names. No name in either shader starts with it.
    prefix: String,
    /// Each output to set, and the value that it gets.
    copies: Vec<(String, Value)>,
    /// The fragment shader reads an input that the vertex shader does not supply in the form that is needed.
    supplies_missing_input: bool,
}

enum Value {
    Position,
    Normal,
    Output(String),
}

impl ExtraVaryings {
    pub fn between(vertex: &Shader, fragment: &Shader) -> Result<ExtraVaryings> {
        let mut extra = ExtraVaryings {
            prefix: unused_prefix("bridge", &(&vertex.code.names() | &fragment.code.names())),
            ..ExtraVaryings::default()
        };
        for input in fragment.declarations.with(Storage::In).filter(|input| !input.name.starts_with("gl_")) {
            let same_named = vertex.declarations.with(Storage::Out).find(|output| output.name == input.name);
            match &input.block {
                Some(block) => extra.add_block(vertex, fragment, input, block, same_named)?,
                None => extra.add_variable(vertex, fragment, input, same_named)?,
            }
        }
        Ok(extra)
    }

    /// Whether the two shaders link with nothing added.
    pub fn is_empty(&self) -> bool {
        self.declarations.is_empty() && !self.supplies_missing_input
    }

    fn reads(&self, surface_input: &str) -> bool {
        self.from_pass.iter().any(|name| name == surface_input)
    }

    fn add_variable(
        &mut self,
        vertex: &Shader,
        fragment: &Shader,
        input: &Declaration,
        same_named: Option<&Declaration>,
    ) -> Result<()> {
        if same_named.is_none() {
            self.declarations.push(format!("{}out {};", input.interpolation, typed_name(input)));
        }
        if !fragment.declarations.uses(&input.name) {
            return Ok(());
        }
        // Newer GLSL matches an output to an input by their locations, whatever their names.
        let location = fragment.located_varyings.iter().find(|(_, name)| **name == input.name);
        let same_location = location.and_then(|(location, _)| vertex.located_varyings.get(location));
        if let Some(output) = same_location.filter(|_| same_named.is_none()) {
            self.copies.push((input.name.clone(), Value::Output(output.clone())));
            return Ok(());
        }
        let is_written = same_named.is_some() && vertex.declarations.uses(&input.name);
        if is_written && vertex.kind == Kind::Foreign {
            return Ok(());
        }
        // As in any GL program, a `Normal` outside a block is not the same variable as `vs_out.Normal`.
        let gets_standard_value = is_written || ["vPosition", "vNormal"].contains(&input.name.as_str());
        match standard_value(input) {
            Some(value) if gets_standard_value => self.copies.push((input.name.clone(), value)),
            _ if is_written => {}
            _ if SURFACE_INPUTS.contains(&typed_name(input).as_str()) => self.from_pass.push(input.name.clone()),
            _ => bail!(nothing_writes(vertex, fragment, input)),
        }
        self.supplies_missing_input |= !is_written;
        Ok(())
    }

    fn add_block(
        &mut self,
        vertex: &Shader,
        fragment: &Shader,
        input: &Declaration,
        block: &Block,
        same_named: Option<&Declaration>,
    ) -> Result<()> {
        let same = same_named
            .and_then(|same_named| same_named.block.as_ref())
            .filter(|other| members_of(other) == members_of(block));
        let instance = match same {
            Some(same) => same.instance.clone(),
            None => {
                let instance = format!("{}out{}", self.prefix, self.declarations.len());
                self.conflicting_blocks.extend(same_named.map(|same_named| same_named.name.clone()));
                self.declarations.push(format!("out {} {{ {}}} {instance};", input.name, members_of(block)));
                Some(instance)
            }
        };
        for member in block.members.iter().filter(|member| fragment.declarations.uses(&member.name)) {
            let target =
                instance.as_ref().map_or(member.name.clone(), |instance| format!("{instance}.{}", member.name));
            let mut offered = variables(&vertex.declarations, Storage::Out).into_iter();
            let written = offered.find(|output| typed_name(output.declaration) == typed_name(member));
            let written = written.filter(|_| vertex.declarations.uses(&member.name));
            self.supplies_missing_input |= written.is_none();
            // A foreign shader's outputs reach its own fragment shader as they are. diffuse.frag needs world space.
            let is_foreign = vertex.kind == Kind::Foreign;
            self.supplies_missing_input |= is_foreign && fragment.is_shipped();
            let standard = standard_value(member).filter(|_| !is_foreign || fragment.is_shipped() || written.is_none());
            match standard.or(written.map(|output| Value::Output(output.expression))) {
                Some(value) => self.copies.push((target, value)),
                None => bail!(nothing_writes(vertex, fragment, member)),
            }
        }
        Ok(())
    }

    /// The statements that set the outputs, given the expressions for the world position and normal.
    pub fn statements(&self, position: &str, normal: &str) -> Vec<String> {
        let mut statements = Vec::new();
        for (target, value) in &self.copies {
            let value = match value {
                Value::Position => position,
                Value::Normal => normal,
                Value::Output(expression) => expression,
            };
            if value != target {
                statements.push(format!("    {target} = {value};"));
            }
        }
        statements
    }

    /// The `mat4` uniform that `extend` declares, if it needs one: the inverse of `projection * view`.
    pub fn clip_to_world(&self, vertex: &Shader) -> Option<String> {
        let needs_position =
            self.reads("vCompression") || self.copies.iter().any(|(_, value)| matches!(value, Value::Position));
        (needs_position && vertex.position.is_none() && !self.is_empty()).then(|| format!("{}clipToWorld", self.prefix))
    }

    /// For an exported project: the vertex shader's `text`, with whatever it needs to link with the fragment shader.
    pub fn extend(&self, vertex: &Shader, text: &Text) -> Text {
        if self.is_empty() {
            return text.clone();
        }
        let prefix = &self.prefix;
        // `vCompression` needs two neighbouring points, so the shader's position must be a variable that can move.
        let attribute = vertex.attributes().find(|(_, index)| *index == 0).map_or("aPos", |(name, _)| name);
        let needs_neighbours = self.reads("vCompression");
        let mut replacements = Vec::new();
        let mut is_declared = false;
        for token in text.tokens() {
            let is_moved = needs_neighbours && token.text == attribute && std::mem::replace(&mut is_declared, true);
            if is_moved || token.text == "main" || self.conflicting_blocks.iter().any(|name| name == token.text) {
                replacements.push((token, prefixed(prefix, token.text)));
            }
        }
        let moved = prefixed(prefix, attribute);
        let mut extended = Text::default();
        extended.push(if needs_neighbours { format!("vec3 {moved};") } else { String::new() });
        extended.append(&text.replacing(replacements));
        extended.push(self.declarations.join("\n"));
        let mut position = vertex.position.clone().unwrap_or_default();
        if let Some(matrix) = self.clip_to_world(vertex) {
            extended.push(format!("uniform mat4 {matrix};"));
            position = format!("vec3({matrix} * gl_Position)");
        }
        extended.push("void main() {");
        if needs_neighbours {
            extended.push(format!(
                "    {moved} = {attribute} + vec3(0.02, 0.0, 0.0);\n    {prefix}main();\n    vec3 {prefix}x = {position};\n    \
                 {moved} = {attribute} + vec3(0.0, 0.0, 0.02);\n    {prefix}main();\n    vec3 {prefix}z = {position};\n    \
                 {moved} = {attribute};"
            ));
        }
        extended.push(format!("    {prefix}main();"));
        for input in &self.from_pass {
            extended.push(match input.as_str() {
                "vRest" => format!("    vRest = {attribute}.xz;"),
                "vDepth" => "    vDepth = 1e4; // there is no sea bed".to_owned(),
                _ => format!("    {input} = cross({prefix}z - {position}, {prefix}x - {position}).y / (0.02 * 0.02);"),
            });
        }
        extended.push(self.statements(&position, vertex.normal.as_deref().unwrap_or("vec3(0.0, 1.0, 0.0)")).join("\n"));
        extended.push("}");
        extended
    }
}

fn standard_value(input: &Declaration) -> Option<Value> {
    let is_one_of = |names: &[&str]| input.type_name == "vec3" && names.contains(&input.name.as_str());
    match (is_one_of(&POSITION_OUTPUTS), is_one_of(&NORMAL_OUTPUTS)) {
        (true, _) => Some(Value::Position),
        (_, true) => Some(Value::Normal),
        _ => None,
    }
}

fn typed_name(variable: &Declaration) -> String {
    let array = variable.array.as_ref().map_or(String::new(), |length| format!("[{length}]"));
    format!("{} {}{array}", variable.type_name, variable.name)
}

fn members_of(block: &Block) -> String {
    block.members.iter().map(|member| format!("{}{}; ", member.interpolation, typed_name(member))).collect()
}

fn nothing_writes(vertex: &Shader, fragment: &Shader, input: &Declaration) -> String {
    let mut offers = vec![
        "in VS_OUT { vec3 Position; vec3 Normal; } fs_in;".to_owned(),
        "in vec3 vPosition;".to_owned(),
        "in vec3 vNormal;".to_owned(),
    ];
    offers.extend(SURFACE_INPUTS.map(|input| format!("in {input};")));
    for output in vertex.declarations.with(Storage::Out).filter(|output| !output.name.starts_with("gl_")) {
        let offer = match &output.block {
            Some(block) => format!("in {} {{ {}}} fs_in;", output.name, members_of(block)),
            None if vertex.declarations.uses(&output.name) => {
                format!("{}in {};", output.interpolation, typed_name(output))
            }
            None => continue,
        };
        if !offers.contains(&offer) {
            offers.push(offer);
        }
    }
    let place = fragment.code.lines[input.line].place();
    format!(
        "{place}: {} writes no `{}`. A fragment shader can read these:\n    {}",
        vertex.shown,
        typed_name(input),
        offers.join("\n    ")
    )
}
