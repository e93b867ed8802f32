//! Rewrites a compiler's log with the true file and line, and adds hints for common mistakes.

use super::adapt::dialects::NEWER_FEATURES;
use super::preprocess::text::{Line, Text};
use super::preprocess::tokens::{Token, is_directive, is_name, is_word_part, tokens};

/// Words from HLSL, C and older GLSL, and what GLSL 3.30 has for them.
const FOREIGN_WORDS: [(&str, &str); 25] = [
    ("float2", "vec2"),
    ("float3", "vec3"),
    ("float4", "vec4"),
    ("float3x3", "mat3"),
    ("float4x4", "mat4"),
    ("half", "float"),
    ("half2", "vec2"),
    ("half3", "vec3"),
    ("half4", "vec4"),
    ("double", "float"),
    ("lerp", "mix(a, b, t)"),
    ("saturate", "clamp(x, 0.0, 1.0)"),
    ("frac", "fract"),
    ("fmod", "mod"),
    ("rsqrt", "inversesqrt"),
    ("atan2", "atan(y, x)"),
    ("mul", "matrix * vector"),
    ("ddx", "dFdx"),
    ("ddy", "dFdy"),
    ("tex2D", "texture"),
    ("sinf", "sin"),
    ("cosf", "cos"),
    ("powf", "pow"),
    ("M_PI", "a const float PI of your own"),
    ("_Time", "uniform float iTime"),
];

/// Characters that an input method or a word processor may insert, and the ASCII that was meant.
const LOOK_ALIKES: [(&str, &str); 8] =
    [("−–—‐", "-"), ("×∗·", "*"), ("÷∕", "/"), ("。", "."), ("、", ","), ("\u{37e}", ";"), ("π", "PI"), ("θ", "theta")];

/// The error message for the user. `log` is the driver's log from compiling `text`.
pub fn explain(text: &Text, log: &str) -> String {
    const MOST_MESSAGES: usize = 8;
    let mut messages = Vec::new();
    let mut hints = Vec::from_iter(unmatched_bracket(text));
    hints.extend(text.lines.iter().flat_map(non_ascii_hints).take(MOST_MESSAGES));
    let errors = log.lines().filter(|message| !message.trim().is_empty() && !is_warning(message));
    for message in errors.take(MOST_MESSAGES) {
        // A driver reports an error at the end of the source on the line after the last.
        let found = split_line_number(message)
            .and_then(|(number, words)| Some((text.lines.get(number.checked_sub(1)?).or(text.lines.last())?, words)));
        let Some((line, words)) = found else {
            messages.push(message.to_owned());
            continue;
        };
        // If the line needs OpenGL 4, the driver's own message would only confuse the user.
        let is_in_line = |word: &str| line.mentions(word) && declared_type(text, word).is_none();
        if let Some((_, feature)) = NEWER_FEATURES.iter().find(|(word, _)| is_in_line(word)) {
            return format!(
                "{}: this line needs OpenGL 4 for {feature}, and this program has only OpenGL 3.3",
                line.place()
            );
        }
        if let Some(cause) = known_cause(text, line, words).filter(|_| messages.is_empty()) {
            return cause;
        }
        messages.push(format!("{}: {words}", line.place()));
        for hint in hints_for(line, text) {
            let hint = format!("{}: {hint}", line.place());
            if !hints.contains(&hint) {
                hints.push(hint);
            }
        }
    }
    messages.extend(hints.iter().map(|hint| format!("hint: {hint}")));
    messages.join("\n")
}

/// One sentence that replaces the driver's whole log, if the cause is known. `words` is its message about `line`.
fn known_cause(text: &Text, line: &Line, words: &str) -> Option<String> {
    let place = line.place();
    if line.code.contains("${") {
        return Some(format!(
            "{place}: JavaScript fills in `${{...}}` as it runs, so write that value or that code here"
        ));
    }
    let is_missing =
        |word: &&str| word.starts_with("gl_") && tokens(words).contains(word) && words.contains("undeclared");
    if let Some(name) = tokens(&line.code).into_iter().find(is_missing) {
        return Some(format!(
            "{place}: the program has no built-in `{name}`, so check its spelling, or use a uniform in its place"
        ));
    }
    for required in text.lines.iter().filter(|other| other.mentions("glslify") && other.mentions("require")) {
        if tokens(&required.code).get(4).is_some_and(|name| line.mentions(name)) {
            let place = required.place();
            return Some(format!(
                "{place}: this line needs glslify, so run `npx glslify FILE -o out.vert`, and open out.vert"
            ));
        }
    }
    // A `;` is probably missing if the previous line ends with a value, and this line starts a statement.
    let earlier = text.lines.iter().take_while(|other| !std::ptr::eq(*other, line));
    let before = earlier.filter(|other| !other.code.trim().is_empty() && !is_directive(&other.code)).last()?;
    let ending = tokens(&before.code);
    let start = *tokens(&line.code).first()?;
    let is_head = ending.iter().any(|word| ["if", "else", "for", "while", "do"].contains(word)) || ending.len() < 2;
    let ends_value = ending.last()?.ends_with(|last: char| is_word_part(last) || ").]".contains(last));
    let lacks_semicolon = ends_value && !is_head && (is_name(start) || start == "}") && words.contains("syntax");
    let origin = before.origin.as_ref().filter(|_| lacks_semicolon)?;
    Some(format!("{origin}: A `;` is probably missing at the end of line {}.", origin.line))
}

fn is_warning(message: &str) -> bool {
    let lower = message.to_lowercase();
    lower.find("warning").is_some_and(|warning| lower.find("error").is_none_or(|error| warning < error))
}

/// Reads Mesa's `0:12(5): text`, NVIDIA's `0(12) : text`, and the `ERROR: 0:12: text` of other drivers.
fn split_line_number(message: &str) -> Option<(usize, &str)> {
    let rest = message.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let digits = rest.find(|c: char| !c.is_ascii_digit())?;
    Some((rest[..digits].parse().ok()?, rest.split_once(':')?.1.trim()))
}

fn hints_for(line: &Line, text: &Text) -> Vec<String> {
    let words = tokens(&line.code);
    let mut hints = Vec::new();
    for (foreign, glsl) in FOREIGN_WORDS {
        if words.contains(&foreign) && declared_type(text, foreign).is_none() {
            hints.push(format!("GLSL 3.30 has no `{foreign}`: write {glsl}"));
        }
    }
    if let Some((_, exponent)) = line.code.split_once('^').or(line.code.split_once("**")) {
        // pow gives no defined result for a negative base, which a square often has.
        let is_square = tokens(exponent).first().is_some_and(|first| first.parse() == Ok(2.0));
        let advice = if is_square { "x * x for a square" } else { "pow(x, s), where x is not negative" };
        hints.push(format!("GLSL has no operator for a power: write {advice}"));
    }
    for [name, dot, parts] in words.array_windows() {
        if *dot == "." && parts.contains('z') && declared_type(text, name) == Some("vec2") {
            hints.push(format!("`{name}` is a vec2, so it has only .x and .y: the world's z is {name}.y"));
        }
    }
    hints
}

fn non_ascii_hints(line: &Line) -> Vec<String> {
    let mut hints = Vec::new();
    for odd in line.code.chars().filter(|character| !character.is_ascii() && !character.is_whitespace()) {
        let remedy =
            ascii_equivalent(odd).map_or("GLSL code is plain ASCII".to_owned(), |ascii| format!("write {ascii}"));
        hints.push(format!("{}: `{odd}` (U+{:04X}) is not a GLSL character: {remedy}", line.place(), u32::from(odd)));
    }
    hints
}

/// The type in the first declaration of a variable or function of this name.
fn declared_type<'a>(text: &'a Text, name: &str) -> Option<&'a str> {
    const TYPES: [&str; 7] = ["float", "int", "bool", "vec2", "vec3", "vec4", "void"];
    let users = text.lines.iter().filter(|line| !line.is_from_helper());
    let words: Vec<_> = users.flat_map(|line| tokens(&line.code)).collect();
    words.array_windows().find(|[before, word]| *word == name && TYPES.contains(before)).map(|[before, _]| *before)
}

fn ascii_equivalent(odd: char) -> Option<String> {
    /// The distance from the full-width characters, U+FF01 to U+FF5E, to their ASCII forms.
    const FULL_WIDTH: u32 = 0xfee0;
    let narrowed = u32::from(odd).checked_sub(FULL_WIDTH).and_then(char::from_u32).filter(char::is_ascii_graphic);
    let listed =
        LOOK_ALIKES.iter().find(|(look_alikes, _)| look_alikes.contains(odd)).map(|(_, ascii)| ascii.to_string());
    narrowed.map(String::from).or(listed)
}

/// A message about the first unmatched bracket. A compiler reports one late, perhaps in another file.
fn unmatched_bracket(text: &Text) -> Option<String> {
    let mut open: Vec<Token> = Vec::new();
    let never_closed =
        |token: &Token| format!("{}: this {} is never closed", text.lines[token.line].place(), token.text);
    for token in text.tokens() {
        let opener = match token.text {
            "(" | "[" | "{" => {
                open.push(token);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ => continue,
        };
        match open.pop() {
            Some(last) if last.text == opener => {}
            Some(last) if last.text != "{" => return Some(never_closed(&last)),
            _ => return Some(format!("{}: this {} closes nothing", text.lines[token.line].place(), token.text)),
        }
    }
    open.first().map(never_closed)
}
