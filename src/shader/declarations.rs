//! What preprocessed code declares at its top level. The driver judges whether the code is legal.

use std::collections::{BTreeMap, BTreeSet};

use super::preprocess::expression::{Number, evaluate};
use super::preprocess::text::Text;
use super::preprocess::tokens::{Token, closing, is_name, tokens};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Uniform,
    In,
    Out,
    Const,
    /// A global variable with no storage qualifier.
    Global,
    Function,
    Struct,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// For an interface block, the block's name.
    pub name: String,
    pub storage: Storage,
    pub type_name: String,
    /// The interpolation qualifiers, such as `flat`, with a space after each.
    pub interpolation: String,
    /// What is between an array's brackets.
    pub array: Option<String>,
    pub location: Option<u32>,
    pub initialiser: Option<String>,
    pub block: Option<Block>,
    /// An index into the text's lines.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub instance: Option<String>,
    pub members: Vec<Declaration>,
}

#[derive(Clone, Default)]
pub struct Declarations {
    all: Vec<Declaration>,
    /// The names that appear in `main`, in a global's initialiser, or in a function that those can call.
    used: BTreeSet<String>,
    /// The values of constant numbers, and of the components of constant vectors, such as `N.x`.
    constants: BTreeMap<String, Number>,
}

impl Declarations {
    /// `code` has been preprocessed.
    pub fn of(code: &Text) -> Declarations {
        let tokens = code.tokens();
        let mut all = Vec::new();
        let mut bodies: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        let mut unvisited = vec!["main"];
        for statement in statements(&tokens) {
            let declared = declared_by(statement, true);
            match declared.last() {
                Some(function) if function.storage == Storage::Function => {
                    bodies.entry(function.name.clone()).or_default().extend(statement.iter().map(|token| token.text));
                }
                _ => {
                    let initialisers = parts(statement, ",").into_iter().flat_map(after_equals_sign);
                    unvisited.extend(initialisers.map(|token| token.text));
                }
            }
            all.extend(declared);
        }
        let mut used = BTreeSet::new();
        while let Some(name) = unvisited.pop() {
            if used.insert(name.to_owned()) {
                unvisited.extend(bodies.remove(name).unwrap_or_default());
            }
        }
        let mut constants = BTreeMap::new();
        for declaration in &all {
            add_constant(&mut constants, declaration);
        }
        Declarations { all, used, constants }
    }

    pub fn with(&self, storage: Storage) -> impl Iterator<Item = &Declaration> {
        self.all.iter().filter(move |declaration| declaration.storage == storage)
    }

    /// Whether running the shader may read or write this name.
    pub fn uses(&self, name: &str) -> bool {
        self.used.contains(name)
    }

    /// Every name that the code declares in the global scope, apart from `main`.
    pub fn names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for declaration in &self.all {
            names.insert(declaration.name.clone());
            match &declaration.block {
                _ if declaration.storage == Storage::Struct => {}
                Some(Block { instance: Some(instance), .. }) => names.extend([instance.clone()]),
                Some(Block { members, .. }) => names.extend(members.iter().map(|member| member.name.clone())),
                None => {}
            }
        }
        names.retain(|name| name != "main" && !name.starts_with("gl_"));
        names
    }

    /// The members of the variable's type, if that type is a struct.
    pub fn members_of(&self, variable: &Declaration) -> Option<&[Declaration]> {
        let found = self.with(Storage::Struct).find(|declared| declared.name == variable.type_name)?;
        let members = &found.block.as_ref()?.members;
        // A struct that contains itself, or a later struct, could make a caller recurse for ever.
        let is_later = |member: &Declaration| {
            self.with(Storage::Struct)
                .skip_while(|other| other.name != found.name)
                .any(|other| other.name == member.type_name)
        };
        (!members.iter().any(is_later)).then_some(members)
    }

    pub fn shortest_uniform_array(&self) -> Option<usize> {
        self.with(Storage::Uniform).filter_map(|uniform| self.length_of(uniform)).min()
    }

    /// An array's length, if that is an expression of numbers and constants.
    pub fn length_of(&self, array: &Declaration) -> Option<usize> {
        whole_number(array.array.as_ref()?, &self.constants)?.try_into().ok()
    }
}

/// Stores the value of a constant number, or of each component of a constant vector. Any other declaration hides
/// an earlier constant of its name.
pub fn add_constant(constants: &mut BTreeMap<String, Number>, declared: &Declaration) {
    let code = declared.initialiser.as_deref().filter(|_| declared.storage == Storage::Const).unwrap_or_default();
    let mut values = vec![(declared.name.clone(), constant_value(code, constants))];
    let arguments = code.strip_prefix(&format!("{}(", declared.type_name)).and_then(|rest| rest.strip_suffix(')'));
    // A single argument fills the whole vector.
    for (component, argument) in "xyzw".chars().zip(arguments.unwrap_or_default().split(',').cycle()) {
        values.push((format!("{}.{component}", declared.name), constant_value(argument, constants)));
    }
    for (name, value) in values {
        match value {
            Some(value) => constants.insert(name, value),
            None => constants.remove(&name),
        };
    }
}

/// None if the expression needs a variable, a whole vector or a function that `evaluate` does not know.
pub fn constant_value(code: &str, constants: &BTreeMap<String, Number>) -> Option<Number> {
    evaluate(&tokens(code), &|name| constants.get(name).copied()).ok()
}

pub fn whole_number(code: &str, constants: &BTreeMap<String, Number>) -> Option<i64> {
    constant_value(code, constants)?.whole()
}

fn after_equals_sign<'a, 'b>(declarator: &'a [Token<'b>]) -> &'a [Token<'b>] {
    declarator.iter().position(|token| token.text == "=").map_or(&[], |sign| &declarator[sign + 1..])
}

/// Splits the tokens at each `separator` that is outside all brackets, and after each function's body.
pub fn parts<'a, 'b>(tokens: &'a [Token<'b>], separator: &str) -> Vec<&'a [Token<'b>]> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut index = 0;
    while index < tokens.len() {
        let is_body = tokens[index].text == "{" && index > 0 && tokens[index - 1].text == ")";
        let end = closing(tokens, index);
        if is_body || tokens[index].text == separator {
            parts.push(&tokens[start..if is_body { end + 1 } else { index }]);
            start = end + 1;
        }
        index = end + 1;
    }
    parts.push(&tokens[start..]);
    parts
}

pub fn statements<'a, 'b>(tokens: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
    parts(tokens, ";")
}

/// Joins the tokens into code again, with a space only where the source had a gap.
pub fn to_code(tokens: &[Token]) -> String {
    let mut code = String::new();
    let mut end = None;
    for token in tokens {
        if end.is_some_and(|end| end != (token.line, token.start)) {
            code.push(' ');
        }
        code += token.text;
        end = Some((token.line, token.start + token.text.len()));
    }
    code
}

/// If `tokens` starts with the bracket `open`, removes that pair of brackets and returns what was inside.
fn take_bracket<'a, 'b>(tokens: &mut &'a [Token<'b>], open: &str) -> Option<&'a [Token<'b>]> {
    tokens.first().filter(|first| first.text == open)?;
    let end = closing(tokens, 0);
    let inside = tokens.get(1..end).unwrap_or_default();
    *tokens = &tokens[end + 1..];
    Some(inside)
}

/// The variables, the function, the struct or the block that one statement declares.
pub fn declared_by(mut rest: &[Token], may_be_block: bool) -> Vec<Declaration> {
    let mut shared = Declaration {
        name: String::new(),
        storage: Storage::Global,
        type_name: String::new(),
        interpolation: String::new(),
        array: None,
        location: None,
        initialiser: None,
        block: None,
        line: 0,
    };
    let mut is_struct = false;
    while shared.type_name.is_empty() {
        let Some((first, after)) = rest.split_first() else { return Vec::new() };
        rest = after;
        shared.line = first.line;
        match first.text {
            "precision" => return Vec::new(),
            "layout" => {
                let inside = to_code(take_bracket(&mut rest, "(").unwrap_or_default());
                let number = inside.split_once('=').and_then(|(_, number)| whole_number(number, &BTreeMap::new()));
                shared.location = number.and_then(|number| number.try_into().ok());
            }
            "uniform" => shared.storage = Storage::Uniform,
            "in" | "attribute" => shared.storage = Storage::In,
            "out" => shared.storage = Storage::Out,
            "const" => shared.storage = Storage::Const,
            "flat" | "smooth" | "noperspective" | "centroid" => shared.interpolation += &format!("{} ", first.text),
            "invariant" | "highp" | "mediump" | "lowp" => {}
            "struct" => is_struct = true,
            type_name => shared.type_name = type_name.to_owned(),
        }
    }

    let mut declarations = Vec::new();
    if let Some(inside) = take_bracket(&mut rest, "{") {
        let named = Declaration { name: shared.type_name.clone(), ..shared.clone() };
        // A member cannot be a block. This also limits the recursion, so deep brackets cannot overflow the stack.
        let statements = if may_be_block { statements(inside) } else { Vec::new() };
        let members = statements.into_iter().flat_map(|member| declared_by(member, false)).collect();
        if !is_struct && may_be_block {
            let instance = rest.first().map(|token| token.text.to_owned());
            return vec![Declaration { block: Some(Block { instance, members }), ..named }];
        }
        declarations.push(Declaration {
            storage: Storage::Struct,
            block: Some(Block { instance: None, members }),
            ..named
        });
    }
    shared.array = take_bracket(&mut rest, "[").map(to_code);
    for declarator in parts(rest, ",") {
        let Some((name, mut after)) = declarator.split_first() else { continue };
        if !is_name(name.text) {
            continue;
        }
        let mut declaration = Declaration { name: name.text.to_owned(), line: name.line, ..shared.clone() };
        if take_bracket(&mut after, "(").is_some() {
            declaration.storage = Storage::Function;
        }
        declaration.array = take_bracket(&mut after, "[").map(to_code).or(declaration.array);
        declaration.initialiser =
            after.split_first().filter(|(first, _)| first.text == "=").map(|(_, value)| to_code(value));
        declarations.push(declaration);
    }
    declarations
}
