//! Shader text with its includes filled in, which knows where each line came from.

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use super::tokens::{Token, is_directive, is_name, tokens, tokens_at};
use super::version::Version;
use crate::shader::location::Location;

const VERSION: &str = "#version 330 core";

/// A macro that the program defines for its own helper files, with its value.
pub type Define = (&'static str, usize);

#[derive(Clone, PartialEq)]
pub struct Origin {
    pub file: Rc<str>,
    pub line: usize,
    /// The file is a helper: one of those under shared/, sea/ or inspect/, edited or not.
    pub is_helper: bool,
}

#[derive(Clone, PartialEq)]
pub struct Line {
    pub code: String,
    pub comment: String,
    /// None for a line that the program generated.
    pub origin: Option<Origin>,
}

/// A shader's lines. They have no `#version` line until `finished` adds one.
#[derive(Clone, Default, PartialEq)]
pub struct Text {
    pub lines: Vec<Line>,
    /// The files that have been included. Each is included only once, at its first `#include`.
    pub included: Vec<Location>,
    /// The version that the user's file states.
    pub version: Option<Version>,
    /// The place of a `#version` line that asked for a version other than 330.
    pub other_version: Option<Origin>,
    pub has_version_330: bool,
    /// A warning for each `#include` that was skipped.
    pub left_out: Vec<String>,
}

impl Text {
    /// Adds generated lines.
    pub fn push(&mut self, code: impl AsRef<str>) {
        for line in code.as_ref().lines() {
            self.lines.push(Line { code: line.to_owned(), comment: String::new(), origin: None });
        }
    }

    pub fn append(&mut self, other: &Text) {
        self.lines.extend_from_slice(&other.lines);
    }

    /// Appends `other`, and renames some of its names with a `#define` before it and an `#undef` after it.
    pub fn append_renamed(&mut self, other: &Text, renames: &[(String, String)]) {
        for (name, new_name) in renames {
            self.push(format!("#define {name} {new_name}"));
        }
        self.append(other);
        for (name, _) in renames {
            self.push(format!("#undef {name}"));
        }
    }

    /// The tokens of every line that is not a directive.
    pub fn tokens(&self) -> Vec<Token<'_>> {
        let mut found = Vec::new();
        for (index, line) in self.lines.iter().enumerate().filter(|(_, line)| !is_directive(&line.code)) {
            for (start, text) in tokens_at(&line.code) {
                found.push(Token { text, line: index, start });
            }
        }
        found
    }

    /// Every identifier in the text.
    pub fn names(&self) -> BTreeSet<String> {
        self.tokens().iter().map(|token| token.text).filter(|text| is_name(text)).map(String::from).collect()
    }

    /// A copy in which each of these tokens is replaced by some code. The tokens must come from this text.
    pub fn replacing(&self, mut replacements: Vec<(Token, String)>) -> Text {
        let mut text = self.clone();
        // The last token is replaced first, so that no replacement moves a token that is still to be replaced.
        replacements.sort_by_key(|(token, _)| (token.line, token.start));
        for (token, code) in replacements.iter().rev() {
            text.lines[token.line].code.replace_range(token.start..token.start + token.text.len(), code);
        }
        text
    }

    /// A copy in which each identifier is renamed, if `new_name` returns a name for it.
    pub fn renaming(&self, new_name: impl Fn(&str) -> Option<String>) -> Text {
        self.replacing(self.tokens().into_iter().filter_map(|token| Some((token, new_name(token.text)?))).collect())
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.lines.iter().any(|line| line.mentions(word))
    }

    /// A copy that starts with `#version`, then any `#extension` and `#pragma` lines, then the `defines` that it uses.
    pub fn finished(&self, defines: &[Define]) -> Text {
        let goes_on_top = |line: &&Line| matches!(tokens(&line.code)[..], ["#", "extension" | "pragma", ..]);
        let mut whole = Text::default();
        whole.push(VERSION);
        whole.lines.extend(self.lines.iter().filter(goes_on_top).cloned());
        for (name, value) in defines.iter().filter(|(name, _)| self.mentions(name)) {
            whole.push(format!("#define {name} {value}"));
        }
        whole.lines.extend(self.lines.iter().filter(|line| !goes_on_top(line)).cloned());
        whole
    }

    /// What the driver gets: the code alone, in ASCII.
    pub fn source(&self) -> String {
        let mut source = String::new();
        for line in &self.lines {
            source.extend(line.code.trim_end().chars().map(to_ascii));
            source.push('\n');
        }
        source
    }

    /// The code with its comments, in ASCII, for a file that a person will read.
    pub fn commented(&self) -> String {
        let mut text = String::new();
        for Line { code, comment, .. } in &self.lines {
            text.extend(code.chars().map(to_ascii));
            if !comment.is_empty() {
                text += "//";
                text.extend(
                    comment.trim_end_matches(|end: char| end == '\\' || end.is_whitespace()).chars().map(to_ascii),
                );
            }
            text.push('\n');
        }
        text
    }
}

impl Line {
    pub fn mentions(&self, word: &str) -> bool {
        self.code.contains(word) && tokens(&self.code).contains(&word)
    }

    pub fn is_from_helper(&self) -> bool {
        self.origin.as_ref().is_none_or(|origin| origin.is_helper)
    }

    /// `file:line`.
    pub fn place(&self) -> String {
        self.origin.as_ref().map_or_else(|| format!("at `{}`", self.code.trim()), Origin::to_string)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Some drivers refuse any byte that is not ASCII. A `?` in its place gives an error on the right line.
fn to_ascii(character: char) -> char {
    match character {
        ' '..='~' => character,
        _ if character.is_whitespace() => ' ',
        _ => '?',
    }
}
