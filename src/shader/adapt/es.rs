//! From GLSL 330 to the GLSL ES 300 of WebGL 2, which has no blocks of outputs and no initialisers for uniforms.
//!
//! A page must translate what the reader types, so player/glsl/es.js is its twin. A test compares their results.

use crate::shader::declarations::{Storage, declared_by, parts, statements};
use crate::shader::preprocess::comments::split_comments;
use crate::shader::preprocess::text::{Line, Origin, Text};

/// `source` needs no other file. A block's member `Normal` becomes a variable such as `VS_OUT_Normal`.
pub fn to_es(name: &str, source: &str) -> Text {
    let mut text = Text::default();
    for (split, line) in split_comments(source).unwrap_or_default().into_iter().zip(1..) {
        let code = if split.code.trim_start().starts_with("#version") { String::new() } else { split.code };
        let origin = Some(Origin { file: name.into(), line, is_helper: false });
        text.lines.push(Line { code, comment: split.comment, origin });
    }

    let (tokens, mut replacements) = (text.tokens(), Vec::new());
    for statement in statements(&tokens) {
        let Some(first) = declared_by(statement, true).into_iter().next() else { continue };
        if first.storage == Storage::Uniform {
            let initialisers =
                parts(statement, ",").into_iter().flat_map(|part| part.iter().skip_while(|token| token.text != "="));
            replacements.extend(initialisers.map(|token| (*token, String::new())));
        }
        let (Some(block), Storage::In | Storage::Out) = (&first.block, first.storage) else { continue };
        let Some(instance) = &block.instance else { continue };
        let (storage, prefix) = (if first.storage == Storage::In { "in" } else { "out" }, format!("{}_", first.name));
        let loose = block
            .members
            .iter()
            .map(|member| format!("{}{storage} {} {prefix}{}", member.interpolation, member.type_name, member.name));
        replacements.push((statement[0], Vec::from_iter(loose).join("; ")));
        replacements.extend(statement[1..].iter().map(|token| (*token, String::new())));
        for [before, dot] in tokens.array_windows().filter(|[before, dot]| before.text == instance && dot.text == ".") {
            replacements.extend([(*before, prefix.clone()), (*dot, String::new())]);
        }
    }
    // GLSL ES never turns an int into a float, and the tutorial's formula for q has `A[i] * waveNum`.
    for [before, sign, count] in tokens.array_windows() {
        if before.text == "]" && sign.text == "*" && count.text == "waveNum" {
            replacements.push((*count, "float(waveNum)".to_owned()));
        }
    }
    let mut es = Text::default();
    es.push("#version 300 es\nprecision highp float;\nprecision highp int;");
    es.append(&text.replacing(replacements));
    es
}
