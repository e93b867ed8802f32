//! Refuses preprocessed code that would make a driver's compiler run out of time, memory or stack.
//! docs/shaders.md states each limit.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, bail, ensure};

use super::expression::Number;
use super::text::Text;
use super::tokens::{Token, closing, is_name, tokens};
use crate::shader::declarations::{
    Declaration, Storage, add_constant, constant_value, declared_by, parts, statements, to_code, whole_number,
};

/// The most tokens in a shader, and in a function after all of its calls are inlined.
pub const MOST_TOKENS: usize = 200_000;
/// The deepest nesting of brackets, and of calls.
const MOST_DEPTH: usize = 100;
/// The most operators in one expression. A compiler needs stack for each level of the expression's tree.
const MOST_OPERATORS: usize = 4_000;
/// The most global variables, functions and structs.
const MOST_GLOBALS: usize = 4_000;
/// The most numbers in all arrays and structs together.
const MOST_NUMBERS: i64 = 65_536;

pub fn check_limits(code: &Text) -> Result<()> {
    let tokens = code.tokens();
    // This check comes first, because deep brackets would make the other checks slow.
    check_expressions(code, &tokens)?;
    let mut globals = statements(&tokens).into_iter().flat_map(|statement| declared_by(statement, true));
    if let Some(extra) = globals.nth(MOST_GLOBALS) {
        bail!("{}: a shader may declare at most {MOST_GLOBALS} global names", code.lines[extra.line].place());
    }
    check_calls(code, &tokens)?;
    check_variables(code, &tokens)
}

/// The counts of operators inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// The number of operators since the last `,` or `;`.
    operators: usize,
    /// The longest chain of operators in any inner bracket since the last `,` or `;`.
    inner_chain: usize,
    longest_chain: usize,
}

fn check_expressions(code: &Text, tokens: &[Token]) -> Result<()> {
    let mut level = Level::default();
    let mut outer_levels = Vec::new();
    for token in tokens {
        match token.text {
            "(" | "[" | "{" => outer_levels.push(std::mem::take(&mut level)),
            ")" | "]" | "}" => {
                let inner = std::mem::replace(&mut level, outer_levels.pop().unwrap_or_default());
                level.inner_chain = level.inner_chain.max(inner.longest_chain);
            }
            "," | ";" => {}
            text if text == "." || !text.starts_with(|first: char| first.is_alphanumeric() || "_.".contains(first)) => {
                level.operators += 1;
            }
            _ => {}
        }
        level.longest_chain = level.longest_chain.max(level.operators + level.inner_chain);
        if [",", ";", "}"].contains(&token.text) {
            level.operators = 0;
            level.inner_chain = 0;
        }
        let line = &code.lines[token.line];
        ensure!(outer_levels.len() <= MOST_DEPTH, "{}: brackets are nested more than {MOST_DEPTH} deep", line.place());
        ensure!(
            level.longest_chain <= MOST_OPERATORS,
            "{}: this expression has more than {MOST_OPERATORS} operators in a row. Use a loop",
            line.place()
        );
    }
    Ok(())
}

/// A function's name, and the number of its arguments.
type Signature<'a> = (&'a str, usize);

struct Function<'a> {
    name: Token<'a>,
    signature: Signature<'a>,
    tokens: usize,
    calls: Vec<Signature<'a>>,
}

fn functions<'a>(tokens: &[Token<'a>]) -> Vec<Function<'a>> {
    let mut functions = Vec::new();
    for statement in statements(tokens) {
        // Other braces hold a struct's members or an initialiser.
        let starts_body = |[before, brace]: &[Token; 2]| before.text == ")" && brace.text == "{";
        let Some(heading_end) = statement.array_windows().position(starts_body) else { continue };
        let mut calls = Vec::new();
        for (index, [name, next]) in statement.array_windows().enumerate() {
            if is_name(name.text) && next.text == "(" {
                let end = closing(statement, index + 1);
                let arguments = statement.get(index + 2..end).unwrap_or_default();
                // If a `;` is missing, the calls of a global's initialiser come before the heading.
                if end >= heading_end {
                    calls.push((*name, (name.text, parts(arguments, ",").len())));
                }
            }
        }
        // A function's own heading looks like a call.
        if let [(name, signature), calls @ ..] = &calls[..] {
            let calls = calls.iter().map(|(_, signature)| *signature).collect();
            functions.push(Function { name: *name, signature: *signature, tokens: statement.len(), calls });
        }
    }
    functions
}

/// Limits the size of each function after inlining. A GPU has no call stack, so its compiler inlines every call.
fn check_calls(code: &Text, tokens: &[Token]) -> Result<()> {
    let mut functions = functions(tokens);
    let mut sizes: HashMap<Signature, usize> = HashMap::from_iter(functions.iter().map(|found| (found.signature, 0)));
    for function in &mut functions {
        function.calls.retain(|called| sizes.contains_key(called));
    }
    // Each round follows the calls one level deeper.
    for depth in 0.. {
        let mut deeper = HashMap::new();
        for Function { name, signature, tokens, calls } in &functions {
            let size = calls.iter().fold(*tokens, |size, called| size.saturating_add(sizes[called]));
            ensure!(
                size <= MOST_TOKENS,
                "{}: with a copy of each function that it calls, `{}` has more than {MOST_TOKENS} tokens. Use a loop \
                 in place of repeated calls, and let no function call itself",
                code.lines[name.line].place(),
                name.text
            );
            // Overloads can have the same signature here. Using the smallest one never refuses a good shader.
            let smallest = deeper.entry(*signature).or_insert(size);
            *smallest = size.min(*smallest);
        }
        let growing = functions.iter().find(|function| deeper[&function.signature] > sizes[&function.signature]);
        let Some(Function { name, .. }) = growing else { break };
        if depth > MOST_DEPTH {
            let place = code.lines[name.line].place();
            let name = name.text;
            bail!("{place}: the calls in `{name}` go more than {MOST_DEPTH} deep. In GLSL no function may call itself");
        }
        sizes = deeper;
    }
    Ok(())
}

/// The values of the constants and the sizes of the structs that have been declared so far.
#[derive(Default)]
struct Sizes {
    constants: BTreeMap<String, Number>,
    /// The largest number in each constant's initialiser.
    largest: HashMap<String, i64>,
    structs: HashMap<String, i64>,
}

impl Sizes {
    /// How many numbers a variable holds.
    fn of(&self, variable: &Declaration) -> i64 {
        let type_name = variable.type_name.as_str();
        let side = |digit: char| digit.to_digit(10).map_or(1, i64::from);
        let item = match (self.structs.get(type_name), type_name.strip_prefix("mat")) {
            (Some(size), _) => *size,
            (_, Some(sides)) => sides.chars().next().map_or(1, side) * sides.chars().last().map_or(1, side),
            _ if type_name.contains("vec") => type_name.chars().last().map_or(1, side),
            _ => 1,
        };
        let length = variable.array.as_ref().map_or(1, |length| self.estimate(length));
        item.saturating_mul(length.max(1))
    }

    /// Estimates an array's length. Some expressions, such as `SIZES[1]`, are beyond `evaluate`. For those, the
    /// estimate is the largest number that the expression is made from.
    fn estimate(&self, code: &str) -> i64 {
        let value = |code: &str| constant_value(code, &self.constants).map(|number| number.as_float() as i64);
        // The numbers in an array say nothing about `array.length()`.
        let without_lengths = code.replace(".length", "_length");
        let parts =
            tokens(&without_lengths).into_iter().filter_map(|token| value(token).or(self.largest.get(token).copied()));
        value(code).or(parts.max()).unwrap_or(1)
    }
}

fn check_variables(code: &Text, all: &[Token]) -> Result<()> {
    let too_large = |line: usize| {
        format!("{}: arrays and structs may hold at most {MOST_NUMBERS} numbers in all", code.lines[line].place())
    };
    let mut sizes = Sizes::default();
    let mut total = 0_i64;
    let mut start = 0;
    while start < all.len() {
        let statement = next_statement(&all[start..]);
        start += statement.len() + 1;
        for declared in declared_by(statement, true) {
            add_constant(&mut sizes.constants, &declared);
            if let (Storage::Const, Some(code)) = (declared.storage, &declared.initialiser) {
                sizes.largest.insert(declared.name.clone(), sizes.estimate(code));
            }
            if let (Storage::Struct, Some(block)) = (declared.storage, &declared.block) {
                let size = block.members.iter().fold(0_i64, |size, member| size.saturating_add(sizes.of(member)));
                ensure!(size <= MOST_NUMBERS, too_large(declared.line));
                sizes.structs.insert(declared.name, size);
            } else if ["return", "else", "do"].contains(&declared.type_name.as_str()) {
                // `return a[9]` looks like a declaration, but is not one.
            } else if declared.array.is_some() || sizes.structs.contains_key(&declared.type_name) {
                total = total.saturating_add(sizes.of(&declared));
                ensure!(total <= MOST_NUMBERS, too_large(declared.line));
            }
        }
        // A parameter has a length too, and an array with no length gets one from its largest index.
        for (open, bracket) in statement.iter().enumerate().filter(|(_, token)| token.text == "[") {
            let inside = statement.get(open + 1..closing(statement, open)).unwrap_or_default();
            let length = whole_number(&to_code(inside), &sizes.constants);
            ensure!(length.unwrap_or(0) <= MOST_NUMBERS, too_large(bracket.line));
        }
    }
    Ok(())
}

/// The tokens up to the next `;` or brace, at any depth. A struct's own braces are part of its statement.
fn next_statement<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let mut end = 0;
    while let Some(token) = tokens.get(end) {
        match token.text {
            "{" if end >= 2 && tokens[end - 2].text == "struct" => end = closing(tokens, end),
            ";" | "{" | "}" => break,
            _ => {}
        }
        end += 1;
    }
    &tokens[..end]
}
