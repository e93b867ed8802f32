//! From GLSL 420 on, an initialiser may be a list in braces. In 330 it has to be a constructor.

use crate::shader::declarations::{Declaration, Declarations, declared_by, parts};
use crate::shader::preprocess::text::Text;
use crate::shader::preprocess::tokens::{Token, closing};

/// `float h[2] = {1.0, 0.4}` becomes `float h[2] = float[](1.0, 0.4)`.
pub fn with_constructors(code: &Text) -> Text {
    let tokens = code.tokens();
    let all = Declarations::of(code);
    let mut replacements = Vec::new();
    let mut statement_start = 0;
    let mut index = 0;
    while index < tokens.len() {
        if tokens[index].text == "{" && index > 0 && tokens[index - 1].text == "=" {
            let end = closing(&tokens, index);
            if let Some(variable) = declared_by(&tokens[statement_start..index], false).pop() {
                replace_list(&tokens[index..=end], &variable, &all, &mut replacements);
            }
            index = end;
        } else if [";", "{", "}"].contains(&tokens[index].text) {
            statement_start = index + 1;
        }
        index += 1;
    }
    code.replacing(replacements)
}

fn replace_list<'a>(
    list: &[Token<'a>],
    variable: &Declaration,
    all: &Declarations,
    found: &mut Vec<(Token<'a>, String)>,
) {
    let [open @ Token { text: "{", .. }, inside @ .., close] = list else { return };
    let brackets = if variable.array.is_some() { "[]" } else { "" };
    found.extend([(*open, format!("{}{brackets}(", variable.type_name)), (*close, ")".to_owned())]);
    found.extend(inside.last().filter(|last| last.text == ",").map(|comma| (*comma, String::new())));
    for (index, item) in parts(inside, ",").into_iter().enumerate() {
        let element = Declaration { array: None, ..variable.clone() };
        let part = match all.members_of(variable).and_then(|members| members.get(index)) {
            _ if variable.array.is_some() => element,
            Some(member) => member.clone(),
            // The item is a column of a matrix.
            None => {
                Declaration { type_name: format!("vec{}", element.type_name.chars().last().unwrap_or('4')), ..element }
            }
        };
        replace_list(item, &part, all, found);
    }
}
