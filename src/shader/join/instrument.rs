//! Small changes to a copy of a user's preprocessed code, so that a test draw can measure something.
//! No picture is drawn with such a copy.

use super::wrapped_calls::{with_inexact_sine, with_marked_call, with_other_clamp, with_other_rounding};
use crate::shader::declarations::{Declarations, Storage, parts};
use crate::shader::own_uniforms::{OwnUniform, UniformKind};
use crate::shader::preprocess::text::Text;
use crate::shader::preprocess::tokens::{Token, closing, is_name, unused_prefix};

/// The most iterations of all loops together, for one vertex or pixel. llvmpipe ends a loop by itself at 65,535.
pub const LOOP_BUDGET: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instrument {
    /// An error of up to this size is added to `sin` and `cos`, to imitate a less exact driver.
    InexactSine(f64),
    /// The argument of `fract` is rounded in another way.
    OtherRounding,
    /// `clamp` gives its lower limit if that is above the upper one. Most drivers give the upper one.
    OtherClamp,
    /// `aPos` is moved by 5 cm along `aNormal`.
    StepAlongNormal,
    /// A call with an undefined result gives a fixed value. The one whose index, in the list of `partial_calls`, is
    /// in the uniform `MARKED_VARIABLE` gives another value.
    MarkUndefinedCall,
    /// Each variable that has no initialiser starts at 0, except the one whose index, in the list of
    /// `unset_variables`, is in the uniform `MARKED_VARIABLE`. That one starts at another value.
    MarkUnsetVariable,
    /// All loops end when they have used up `LOOP_BUDGET`. The output `ENDLESS_LOOP` then holds the
    /// number that `place_of_loop` takes, and otherwise 0.
    CountVertexLoops,
    /// As `CountVertexLoops`, but only a pixel with an endless loop is drawn. Its colour holds that number's bytes.
    CountFragmentLoops,
}

impl Instrument {
    /// docs/shaders.md reserves these two names.
    pub const MARKED_VARIABLE: &str = "labMarkedVariable";
    pub const ENDLESS_LOOP: &str = "labEndlessLoop";

    /// The uniform that this instrument adds, which a scene can set.
    pub fn uniform(self) -> Option<OwnUniform> {
        let name = Instrument::MARKED_VARIABLE.to_owned();
        let uniform = OwnUniform {
            name,
            kind: UniformKind::Int,
            has_initialiser: false,
            range: None,
            starting_image: None,
            place: String::new(),
        };
        matches!(self, Instrument::MarkUnsetVariable | Instrument::MarkUndefinedCall).then_some(uniform)
    }

    pub fn apply(self, code: &Text) -> Text {
        let prefix = unused_prefix("test", &code.names());
        match self {
            Instrument::InexactSine(error) => with_inexact_sine(code, &prefix, error),
            Instrument::OtherRounding => with_other_rounding(code, &prefix),
            Instrument::OtherClamp => with_other_clamp(code, &prefix),
            Instrument::StepAlongNormal => {
                // The first `aPos` is the declaration, which must not change.
                let uses = code.tokens().into_iter().filter(|token| token.text == "aPos").skip(1);
                code.replacing(uses.map(|token| (token, "(aPos + 0.05 * aNormal)".to_owned())).collect())
            }
            Instrument::MarkUndefinedCall => with_marked_call(code, &prefix, Instrument::MARKED_VARIABLE),
            Instrument::MarkUnsetVariable => with_marked_variable(code),
            Instrument::CountVertexLoops | Instrument::CountFragmentLoops => with_counted_loops(code, &prefix, self),
        }
    }
}

/// A local or global variable of a built-in type that is declared with no initialiser.
pub struct UnsetVariable<'a> {
    pub name: Token<'a>,
    type_name: &'a str,
}

pub fn unset_variables(code: &Text) -> Vec<UnsetVariable<'_>> {
    let tokens = code.tokens();
    let mut found = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        let before = |back: usize| index.checked_sub(back).map_or(";", |index| tokens[index].text);
        let qualifiers = usize::from(["highp", "mediump", "lowp"].contains(&before(1)));
        let starts_statement = [";", "{", "}"].contains(&before(qualifiers + 1)) || before(qualifiers + 2) == "for";
        // A struct's or a block's members cannot have initialisers.
        if tokens[index].text == "{" && is_name(before(1)) && !["else", "do"].contains(&before(1)) {
            index = closing(&tokens, index);
        } else if starts_statement && is_basic_type(tokens[index].text) {
            let length = tokens[index + 1..].iter().take_while(|token| ![";", "{"].contains(&token.text)).count();
            for declarator in parts(&tokens[index + 1..][..length], ",") {
                // The adapter's own variables are set before the user's code runs.
                if let [name] = declarator
                    && code.lines[name.line].origin.is_some()
                {
                    found.push(UnsetVariable { name: *name, type_name: tokens[index].text });
                }
            }
        }
        index += 1;
    }
    found
}

pub fn is_basic_type(name: &str) -> bool {
    const STEMS: [&str; 9] = ["float", "int", "uint", "bool", "vec", "ivec", "uvec", "bvec", "mat"];
    let stem = name.trim_end_matches(['2', '3', '4', 'x']);
    STEMS.contains(&stem) && (stem == name) != (stem.ends_with("vec") || stem == "mat")
}

fn with_marked_variable(code: &Text) -> Text {
    let marked = Instrument::MARKED_VARIABLE;
    let mut initialisers = Vec::new();
    for (index, UnsetVariable { name, type_name }) in unset_variables(code).into_iter().enumerate() {
        initialisers.push((name, format!("{} = {type_name}({marked} == {index} ? 2.75 : 0.0)", name.text)));
    }
    let mut text = Text::default();
    text.push(format!("uniform int {marked};"));
    text.append(&code.replacing(initialisers));
    text
}

fn with_counted_loops(code: &Text, prefix: &str, instrument: Instrument) -> Text {
    let tokens = code.tokens();
    let mut replacements = Vec::new();
    let mut lines = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "main" {
            replacements.push((*token, format!("{prefix}main")));
        }
        let Some([before, after]) = around_condition(&tokens, index) else { continue };
        let value = if after == before + 1 { "true" } else { "" };
        replacements
            .push((tokens[before], format!("{} {prefix}goesOn({}, ({value}", tokens[before].text, lines.len())));
        replacements.push((tokens[after], format!(")){}", tokens[after].text)));
        lines.push(number_of_line(code, token.line));
    }
    let count = lines.len().max(1);

    let mut text = Text::default();
    // `goesOn` avoids &&. With that branch, Mesa 22 unrolls a loop over a short array into an endless loop.
    text.push(format!(
        "int {prefix}total, {prefix}iterations[{count}], {prefix}endless = 0;
        bool {prefix}goesOn(int loop, bool condition) {{
            {prefix}iterations[loop] = condition ? {prefix}iterations[loop] + 1 : 0;
            {prefix}total += int(condition);
            return all(bvec2(condition, {prefix}total < {LOOP_BUDGET}));
        }}"
    ));
    text.append(&code.replacing(replacements));
    let result = Instrument::ENDLESS_LOOP;
    if instrument == Instrument::CountVertexLoops {
        text.push(format!("out float {result};"));
    }
    text.push(format!("void main() {{\n{prefix}total = 0;"));
    for index in 0..count {
        text.push(format!("{prefix}iterations[{index}] = 0;"));
    }
    // The loop that is reported is the one with the most iterations since it last ended.
    text.push(format!("{prefix}main();\nint {prefix}most = -1, {prefix}line = 0;"));
    for (index, line) in lines.iter().enumerate() {
        let iterations = format!("{prefix}iterations[{index}]");
        text.push(format!(
            "if ({iterations} > {prefix}most) {{ {prefix}most = {iterations}; {prefix}line = {line}; }}"
        ));
    }
    text.push(format!("if ({prefix}total >= {LOOP_BUDGET}) {prefix}endless = {prefix}line;"));
    if instrument == Instrument::CountVertexLoops {
        text.push(format!("{result} = float({prefix}endless);"));
    } else if let Some(color) = Declarations::of(code).with(Storage::Out).next() {
        let bytes = format!("vec4(ivec4({prefix}endless) >> ivec4(0, 8, 16, 24) & 255) / 255.0");
        text.push(format!("if ({prefix}endless == 0) discard;\n{} = {}({bytes});", color.name, color.type_name));
    }
    text.push("}");
    text
}

/// The number of a line, counted from 1. Lines that the program generated are not counted.
fn number_of_line(code: &Text, index: usize) -> usize {
    code.lines[..=index].iter().filter(|line| line.origin.is_some()).count()
}

/// The `file:line` of the loop whose number `ENDLESS_LOOP` held. `code` is the code before it was instrumented.
pub fn place_of_loop(code: &Text, number: usize) -> Option<String> {
    Some(code.lines.iter().filter(|line| line.origin.is_some()).nth(number.checked_sub(1)?)?.place())
}

/// If a loop starts at `index`: the indices of the tokens just before and just after its condition.
fn around_condition(tokens: &[Token], index: usize) -> Option<[usize; 2]> {
    let open = index + 1;
    if !["for", "while"].contains(&tokens[index].text) || tokens.get(open)?.text != "(" {
        return None;
    }
    let close = closing(tokens, open);
    let mut semicolons = (open..close).filter(|index| tokens[*index].text == ";");
    let [before, after] =
        if tokens[index].text == "for" { [semicolons.next()?, semicolons.next()?] } else { [open, close] };
    // A condition may declare a variable: `while (bool more = ...)`.
    let declares = after > before + 3 && tokens[before + 1].text == "bool" && tokens[before + 3].text == "=";
    (after > before).then_some([if declares { before + 3 } else { before }, after])
}
