//! Separates a file's code from its comments.

use super::tokens::{included_name, is_directive, tokens};

/// One line of a file.
#[derive(Default)]
pub struct SplitLine {
    pub code: String,
    pub comment: String,
}

/// Splits each line into code and comment. `Err` holds the line of a `/*` that is never closed. Drivers never get the
/// comments, because Mesa continues a comment after a backslash, although GLSL 3.30 says not to.
pub fn split_comments(text: &str) -> Result<Vec<SplitLine>, usize> {
    let mut lines: Vec<SplitLine> = Vec::new();
    let mut open_since = None;
    // The index of an earlier line that this line continues.
    let mut continued: Option<usize> = None;
    for (line, number) in text.replace("\r\n", "\n").replace('\r', "\n").lines().zip(1..) {
        let mut split = split_line(line, number, &mut open_since);
        let first = continued.unwrap_or(lines.len());
        let code = std::mem::take(&mut split.code);
        lines.push(split);
        // A line continues after a backslash, as most drivers allow. A directive also continues after a long comment.
        let before_backslash = code.trim_end().strip_suffix('\\');
        lines[first].code += before_backslash.unwrap_or(&code);
        let goes_on = before_backslash.is_some() || (open_since.is_some() && is_directive(&lines[first].code));
        continued = goes_on.then_some(first);
    }
    open_since.map_or(Ok(lines), Err)
}

/// Joins each line that ends in a backslash to the next. Empty lines follow it, so later lines keep their numbers.
pub fn with_continued_lines(text: &str) -> String {
    let mut joined = String::new();
    let mut line_ends = String::new();
    for line in text.lines() {
        line_ends.push('\n');
        match line.strip_suffix('\\') {
            Some(start) => joined += start,
            None => joined.extend([line, &std::mem::take(&mut line_ends)]),
        }
    }
    joined
}

/// `open_since` is the line on which the current `/*` comment began, if one is open.
fn split_line(mut rest: &str, number: usize, open_since: &mut Option<usize>) -> SplitLine {
    let mut split = SplitLine::default();
    // The `//` in `#include "a//b"` starts no comment.
    if let [start, name, _] = rest.splitn(3, '"').collect::<Vec<_>>()[..]
        && open_since.is_none()
        && tokens(start) == ["#", "include"]
    {
        split.code = format!("{start}\"{name}\"");
        rest = &rest[split.code.len()..];
    }
    while !rest.is_empty() {
        if open_since.is_some() {
            let Some((comment, after)) = rest.split_once("*/") else {
                split.comment += rest;
                break;
            };
            split.comment += comment;
            *open_since = None;
            rest = after;
            continue;
        }
        let start =
            rest.as_bytes().array_windows().position(|pair| [b"//", b"/*"].contains(&pair)).unwrap_or(rest.len());
        split.code += &rest[..start];
        let Some(after) = rest[start..].strip_prefix("/*") else {
            split.comment += rest[start..].strip_prefix("//").unwrap_or("");
            break;
        };
        split.code.push(' ');
        *open_since = Some(number);
        rest = after;
    }
    split
}

/// Each file that the text's `#include` lines ask for.
pub fn included_names(text: &str) -> Vec<String> {
    let lines = split_comments(text).unwrap_or_default();
    lines.iter().filter_map(|line| included_name(&line.code)).collect()
}
