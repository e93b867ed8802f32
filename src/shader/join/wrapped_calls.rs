//! Copies of a user's code in which some built-in functions act as they may on another driver.

use crate::shader::declarations::{Declarations, Storage};
use crate::shader::preprocess::text::Text;
use crate::shader::preprocess::tokens::Token;

const TYPES: [&str; 4] = ["float", "vec2", "vec3", "vec4"];

/// A built-in function that GLSL leaves undefined for some arguments.
pub struct PartialFunction {
    name: &'static str,
    /// Each argument's name.
    arguments: &'static [&'static str],
    /// GLSL that is true where the result is undefined.
    condition: &'static str,
    /// The message that says what is undefined, and what to write instead.
    pub advice: &'static str,
}

const fn of_x(name: &'static str, condition: &'static str, advice: &'static str) -> PartialFunction {
    PartialFunction { name, arguments: &["x"], condition, advice }
}

const NOT_POSITIVE: &str = "gets 0 or a negative number. Write `max(x, 1e-30)` in place of its argument x";
const BEYOND_ONE: &str = "gets a number outside -1..1. Write `clamp(x, -1.0, 1.0)` in place of its argument x";

static PARTIAL_FUNCTIONS: [PartialFunction; 7] = [
    PartialFunction {
        name: "pow",
        arguments: &["x", "y"],
        // A base that is this close to 0 on one driver can be exactly 0 on another.
        condition: "x < 0.0 || (x == 0.0 && y < 0.0) || (x < 1e-6 && y == 0.0)",
        advice: "gets a negative base, or is pow(0, 0). For a square, write `x * x`. \
                 Otherwise keep the base above 0, with `max(x, 1e-30)`",
    },
    of_x("sqrt", "x < 0.0", "gets a negative number. Write `max(x, 0.0)` in place of its argument x"),
    of_x("inversesqrt", "x <= 0.0", NOT_POSITIVE),
    of_x("log", "x <= 0.0", NOT_POSITIVE),
    of_x("log2", "x <= 0.0", NOT_POSITIVE),
    of_x("asin", "abs(x) > 1.0", BEYOND_ONE),
    of_x("acos", "abs(x) > 1.0", BEYOND_ONE),
];

/// Each call of a `PartialFunction`, except the calls whose result must be a constant.
pub fn partial_calls(code: &Text) -> Vec<(Token<'_>, &'static PartialFunction)> {
    let mut calls = Vec::new();
    for call in calls_of(code, &PARTIAL_FUNCTIONS.each_ref().map(|function| function.name)) {
        calls.extend(PARTIAL_FUNCTIONS.iter().find(|function| function.name == call.text).map(|found| (call, found)));
    }
    calls
}

/// Where its result is undefined, each call gives 0.5. The call whose index is in the uniform `marked` gives 2.75.
pub fn with_marked_call(code: &Text, prefix: &str, marked: &str) -> Text {
    let mut text = Text::default();
    let mut replacements = Vec::new();
    text.push(format!("uniform int {marked};"));
    for (index, (call, function)) in partial_calls(code).into_iter().enumerate() {
        let PartialFunction { name, arguments, condition, .. } = function;
        let wrapper = format!("{prefix}{name}{index}");
        let each = |before: &str, after: &str| {
            Vec::from_iter(arguments.iter().map(|argument| format!("{before}{argument}{after}"))).join(", ")
        };
        let parameters = each("float ", "");
        let values = each("", "");
        let stand_in = format!("{marked} == {index} ? 2.75 : 0.5");
        text.push(format!("float {wrapper}({parameters}) {{ return {condition} ? ({stand_in}) : {name}({values}); }}"));
        for (size, vector) in (2..).zip(&TYPES[1..]) {
            let parts = Vec::from_iter((0..size).map(|part| format!("{wrapper}({})", each("", &format!("[{part}]")))));
            let parameters = each(&format!("{vector} "), "");
            let parts = parts.join(", ");
            text.push(format!("{vector} {wrapper}({parameters}) {{ return {vector}({parts}); }}"));
        }
        replacements.push((call, wrapper));
    }
    text.append(&code.replacing(replacements));
    text
}

/// A copy of the code in which `sin` and `cos` have an error of up to `error`.
pub fn with_inexact_sine(code: &Text, prefix: &str, error: f64) -> Text {
    let inexact = |name: &str| {
        let pace = if name == "sin" { 37 } else { 41 };
        format!("clamp({name}(x) + {error:e} * sin({pace}.0 * x + 1.0), -1.0, 1.0)")
    };
    with_wrappers(code, prefix, &["sin", "cos"], inexact)
}

/// A copy in which the argument of `fract` differs in its last bit, as when a compiler reorders a sum.
pub fn with_other_rounding(code: &Text, prefix: &str) -> Text {
    with_wrappers(code, prefix, &["fract"], |_| "fract(x * 1.0000001)".to_owned())
}

/// A copy in which `clamp` applies its limits in the other order. One macro covers all the types of `clamp`.
pub fn with_other_clamp(code: &Text, prefix: &str) -> Text {
    let mut text = Text::default();
    text.push(format!("#define {prefix}clamp(x, low, high) max(min(x, high), low)"));
    let renamed = calls_of(code, &["clamp"]).into_iter().map(|call| (call, format!("{prefix}clamp")));
    text.append(&code.replacing(renamed.collect()));
    text
}

/// Replaces each of these functions by a wrapper. `result` gives the wrapper's expression in `x`.
fn with_wrappers(code: &Text, prefix: &str, names: &[&str], result: impl Fn(&str) -> String) -> Text {
    let mut text = Text::default();
    for name in names {
        for type_name in TYPES {
            text.push(format!("{type_name} {prefix}{name}({type_name} x) {{ return {}; }}", result(name)));
        }
    }
    let renamed = calls_of(code, names).into_iter().map(|call| (call, format!("{prefix}{}", call.text)));
    text.append(&code.replacing(renamed.collect()));
    text
}

/// The calls of these functions that can be wrapped. A constant or a global can call only a built-in function.
fn calls_of<'a>(code: &'a Text, names: &[&str]) -> Vec<Token<'a>> {
    let declarations = Declarations::of(code);
    let is_redefined = |name| declarations.with(Storage::Function).any(|function| function.name == name);
    let mut calls = Vec::new();
    let mut depth = 0;
    let mut is_constant = false;
    for [token, next] in code.tokens().array_windows() {
        match token.text {
            "{" => (depth, is_constant) = (depth + 1, false),
            "}" => depth -= 1,
            ";" => is_constant = false,
            "const" => is_constant = true,
            name if names.contains(&name) && next.text == "(" && depth > 0 && !is_constant && !is_redefined(name) => {
                calls.push(*token);
            }
            _ => {}
        }
    }
    calls
}
