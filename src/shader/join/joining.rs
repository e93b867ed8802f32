//! Joins a user's vertex shader to a pass, which can then call it as a function.
//!
//! Both are preprocessed first, each by itself. The result has three parts:
//!
//! 1. The pass's code. Each of its global names that stands anywhere in the user's code gets a prefix.
//! 2. The user's code. Its `main` gets another name, and its attributes become plain variables.
//! 3. `labRunMode`, which sets those variables, calls that `main`, and hands back what it wrote.

use std::collections::BTreeMap;

use anyhow::Result;

use super::extra_varyings::ExtraVaryings;
use super::instrument::is_basic_type;
use crate::shader::declarations::{Declarations, Storage, declared_by, statements};
use crate::shader::interface::attribute_of;
use crate::shader::preprocess::preprocessor::{Options, preprocess};
use crate::shader::preprocess::text::{Define, Text};
use crate::shader::preprocess::tokens::{prefixed, unused_prefix};
use crate::shader::water_shader::Shader;

/// shared/displaced.glsl declares these two functions.
const RUN_FUNCTION: &str = "labRunMode";
const FADE_FUNCTION: &str = "labFade";

pub enum Fragment<'a> {
    /// The pass's own fragment shader.
    Pass(Text),
    /// diffuse.frag, or the one that the scene names.
    FromScene(&'a Shader),
}

/// A program's two shaders, ready for the driver.
pub struct Sources {
    pub vertex: Text,
    pub fragment: Text,
    /// The new name of each of the pass's names that had to change.
    pub renamed: BTreeMap<String, String>,
}

/// `after` follows the user's code and may read its names. With `fades`, the user's `FADE` calls the pass.
pub fn join(
    pass: &Text,
    user: &Shader,
    after: &Text,
    fragment: Fragment,
    defines: &[Define],
    fades: bool,
) -> Result<Sources> {
    let expand = |text: &Text| {
        let mut whole = text.finished(defines);
        whole.lines.remove(0); // the #version line
        let options = Options { extensions: &user.extensions, helper_defines: &[], fade_function: None };
        anyhow::Ok(preprocess(&whole, options)?.code)
    };
    let pass = expand(pass)?;
    let after = expand(after)?;
    let mut users_names = user.expanded(defines, None)?.names();
    let mut passes_names = Declarations::of(&pass).names();
    let (fragment_code, extra) = match &fragment {
        Fragment::Pass(text) => (expand(text)?, ExtraVaryings::default()),
        Fragment::FromScene(shader) => (shader.expanded(defines, None)?, ExtraVaryings::between(user, shader)?),
    };
    match fragment {
        Fragment::Pass(_) => passes_names.extend(Declarations::of(&fragment_code).names()),
        Fragment::FromScene(_) => users_names.extend(fragment_code.names()),
    }

    let prefix = unused_prefix("lab", &(&users_names | &passes_names));
    let clashes = passes_names.intersection(&users_names);
    let renamed = BTreeMap::from_iter(clashes.map(|name| (name.clone(), prefixed(&prefix, name))));
    let passes_name = |name: &str| renamed.get(name).cloned().unwrap_or(name.to_owned());
    let passes_main = format!("{prefix}main");

    let mut vertex =
        pass.renaming(|name| if name == "main" { Some(passes_main.clone()) } else { renamed.get(name).cloned() });
    let code = user.expanded(defines, fades.then(|| passes_name(FADE_FUNCTION)).as_deref())?;
    append_as_function(&mut vertex, &code, &extra, &prefix);
    vertex.append(&after);
    append_runner(&mut vertex, user, &code, &passes_name(RUN_FUNCTION), &prefix);
    vertex.push(extra.declarations.join("\n"));
    vertex.push(format!("void main() {{\n    {passes_main}();"));
    vertex.push(extra.statements(&passes_name("vPosition"), &passes_name("vNormal")).join("\n"));
    for name in &extra.from_pass {
        vertex.push(format!("    {name} = {};", passes_name(name)));
    }
    vertex.push("}");

    let fragment = match fragment {
        Fragment::Pass(_) => fragment_code.renaming(|name| renamed.get(name).cloned()),
        Fragment::FromScene(_) => fragment_code,
    };
    Ok(Sources { vertex: vertex.finished(&[]), fragment: fragment.finished(&[]), renamed })
}

fn append_as_function(vertex: &mut Text, code: &Text, extra: &ExtraVaryings, prefix: &str) {
    let tokens = code.tokens();
    let mut replacements = Vec::new();
    for statement in statements(&tokens) {
        let Some(declared) =
            declared_by(statement, true).into_iter().next().filter(|found| found.storage == Storage::In)
        else {
            continue;
        };
        // The qualifiers are the tokens before the type: `layout(...)` and `in`.
        let qualifiers = statement.iter().take_while(|token| token.text != declared.type_name);
        replacements.extend(qualifiers.map(|token| (*token, String::new())));
    }
    let mut code = without_output_redeclarations(&code.replacing(replacements));
    // `gl_VertexID` becomes a variable, since a pass may run the code for an arrow's base or for any other point.
    code = code.renaming(|name| match name {
        "main" => Some(format!("{prefix}usersMain")),
        "gl_VertexID" => Some(format!("{prefix}vertexID")),
        "gl_InstanceID" => Some("0".to_owned()),
        _ => extra.conflicting_blocks.iter().any(|block| block == name).then(|| format!("{prefix}users{name}")),
    });
    if code.mentions(&format!("{prefix}vertexID")) {
        vertex.push(format!("int {prefix}vertexID;"));
    }
    vertex.append(&code);
}

/// Removes any declaration of `gl_Position`. The pass has already used it, and GLSL forbids declaring it after that.
fn without_output_redeclarations(code: &Text) -> Text {
    let tokens = code.tokens();
    let mut replacements = Vec::new();
    for statement in statements(&tokens) {
        let has = |name| statement.iter().any(|token| token.text == name);
        let is_redeclaration = has("gl_PerVertex") || (has("gl_Position") && !has("{"));
        if !is_redeclaration {
            continue;
        }
        let semicolon = tokens.element_offset(&statement[statement.len() - 1]).and_then(|last| tokens.get(last + 1));
        replacements.extend(statement.iter().chain(semicolon).map(|token| (*token, String::new())));
        // An array that is indexed by a variable needs its length.
        let members =
            declared_by(statement, true).into_iter().flat_map(|found| found.block).flat_map(|block| block.members);
        for length in members.filter_map(|member| member.array).filter(|length| !length.is_empty()) {
            let last = replacements.len() - 1;
            replacements[last].1 = format!("out float gl_ClipDistance[{length}];");
        }
    }
    code.replacing(replacements)
}

fn append_runner(vertex: &mut Text, user: &Shader, code: &Text, function: &str, prefix: &str) {
    let [rest, rest_normal, uv, position, normal, clip] =
        ["Rest", "RestNormal", "Uv", "Position", "Normal", "Clip"].map(|name| format!("{prefix}run{name}"));
    let reads_index = code.mentions("gl_VertexID");
    if reads_index {
        // render/pass/points.rs supplies this attribute, for points that are not drawn from the grid's buffer.
        vertex.push(format!("layout(location = 9) in float {prefix}index;\nuniform bool {};", Sources::HAS_INDEX));
    }
    vertex.push(format!(
        "void {function}(vec3 {rest}, vec3 {rest_normal}, vec2 {uv}, out vec3 {position}, out vec3 {normal}, out vec4 {clip}) {{"
    ));
    if reads_index {
        vertex.push(format!("    {prefix}vertexID = {} ? int({prefix}index) : gl_VertexID;", Sources::HAS_INDEX));
    }
    // OpenGL fills the components that an attribute lacks with 0, and the fourth with 1.
    let attributes =
        [format!("vec4({rest}, 1.0)"), format!("vec4({uv}, 0.0, 1.0)"), format!("vec4({rest_normal}, 1.0)")];
    let declarations = Declarations::of(code);
    for input in declarations.with(Storage::In) {
        if let Some(attribute) = attribute_of(input) {
            vertex.push(format!("    {} = {}({});", input.name, input.type_name, attributes[attribute]));
        }
    }
    // A pass may call the shader several times for one vertex, so each call resets the user's globals.
    for global in declarations.with(Storage::Global).filter(|global| code.lines[global.line].origin.is_some()) {
        let zero =
            (is_basic_type(&global.type_name) && global.array.is_none()).then(|| format!("{}(0)", global.type_name));
        if let Some(value) = global.initialiser.clone().or(zero) {
            vertex.push(format!(
                "    {} = {};",
                global.name,
                value.replace("gl_VertexID", &format!("{prefix}vertexID"))
            ));
        }
    }
    vertex.push(format!("    {prefix}usersMain();"));
    vertex.push(format!("    {position} = {};", user.position.as_ref().unwrap_or(&rest)));
    vertex.push(format!("    {normal} = {};", user.normal.as_ref().unwrap_or(&rest_normal)));
    vertex.push(format!("    {clip} = gl_Position;\n}}"));
}

impl Sources {
    /// A bool uniform: true when attribute 9 holds each vertex's index, in place of `gl_VertexID`.
    pub const HAS_INDEX: &str = "labHasIndexAttribute";
}
