//! Shader text with its includes filled in, which knows where each line came from.

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};

use super::comments::split_comments;
use super::library::{Library, Place, built_in_text, is_for_scenes, stays_inside};
use super::tokens::{Token, included_name, is_directive, is_name, tokens, tokens_at};
use crate::compat::displace;
use crate::compat::shader_folder::included_now;
use crate::files::folder_of;

const VERSION: &str = "#version 330 core";

/// A macro that the program defines for its own helper files, with its value.
pub type Define = (&'static str, usize);

#[derive(Clone, PartialEq)]
pub struct Origin {
    pub file: Rc<str>,
    pub line: usize,
    /// The file is one of those under shared/, sea/ or inspect/, edited or not.
    pub is_helper: bool,
}

#[derive(Clone, PartialEq)]
pub struct Line {
    pub code: String,
    pub comment: String,
    /// None for a line that the program generated.
    pub origin: Option<Origin>,
}

/// Without a `#version` line, until `finished`.
#[derive(Clone, Default, PartialEq)]
pub struct Text {
    pub lines: Vec<Line>,
    /// Each file goes in once, where it is first asked for.
    included: Vec<Place>,
    /// A `#version` line that asked for something else than 330.
    pub other_version: Option<Origin>,
    pub has_version_330: bool,
    /// A warning for each `#include` that was skipped.
    pub left_out: Vec<String>,
}

impl Text {
    pub fn of(library: &Library, place: &Place) -> Result<Text> {
        let mut text = Text::default();
        text.include(library, place)?;
        Ok(text)
    }

    pub fn of_helper(library: &Library, name: &str) -> Result<Text> {
        Text::of(library, &Place::Library(name.to_owned()))
    }

    /// A pass's vertex shader. One that the user has edited gets shared/wave.glsl too, as in the first release.
    pub fn of_pass(library: &Library, name: &str) -> Result<Text> {
        let text = Text::of_helper(library, name)?;
        let is_edited =
            text.included.iter().any(|place| matches!(place, Place::Library(name) if library.is_users(name)));
        if !is_edited {
            return Ok(text);
        }
        let mut text = Text::of_helper(library, displace::INTERFACE_FILE)?;
        text.include(library, &Place::Library(name.to_owned()))?;
        Ok(text)
    }

    pub fn include(&mut self, library: &Library, place: &Place) -> Result<()> {
        if self.included.contains(place) {
            return Ok(());
        }
        self.included.push(place.clone());
        let file = library.open(place)?;
        let is_shader = !file.shown.ends_with(".glsl");
        ensure!(!is_shader || !file.text.trim().is_empty(), "{} is empty", file.shown);
        let lines =
            split_comments(&file.text).map_err(|line| anyhow!("{}:{line}: this /* is never closed", file.shown))?;
        let is_helper = matches!(place, Place::Library(name) if is_helpers_name(name));
        let shown: Rc<str> = file.shown.into();
        for (split, line) in lines.into_iter().zip(1..) {
            let origin = Origin { file: shown.clone(), line, is_helper };
            if let Some(name) = included_name(&split.code) {
                let included = included_place(place, &name);
                // three.js has files of its own, such as <common>. Most of them only adjust the final colour.
                if matches!(place, Place::Disk(_))
                    && split.code.contains('<')
                    && !name.contains('.')
                    && library.open(&included).is_err()
                {
                    self.left_out.push(format!("{origin}: <{name}> is part of three.js, so this line is left out"));
                    continue;
                }
                self.include(library, &included).with_context(|| origin.to_string())?;
            } else if let ["#", "version", rest @ ..] = &tokens(&split.code)[..] {
                if !matches!(rest, ["330"] | ["330", "core"]) {
                    self.other_version = Some(origin);
                } else if !origin.is_helper {
                    self.has_version_330 = true;
                }
            } else {
                self.lines.push(Line { code: split.code, comment: split.comment, origin: Some(origin) });
            }
        }
        Ok(())
    }

    /// The lines that `include` would add. Files that this text has already are left out of them.
    pub fn read_next(&mut self, library: &Library, place: &Place) -> Result<Text> {
        let start = self.lines.len();
        self.include(library, place)?;
        Ok(Text { lines: self.lines.split_off(start), ..Text::default() })
    }

    /// Adds generated lines.
    pub fn push(&mut self, code: impl AsRef<str>) {
        for line in code.as_ref().lines() {
            self.lines.push(Line { code: line.to_owned(), comment: String::new(), origin: None });
        }
    }

    pub fn append(&mut self, other: &Text) {
        self.lines.extend_from_slice(&other.lines);
    }

    /// Adds `other`, with a macro around it for each name that is to change.
    pub fn append_renamed(&mut self, other: &Text, renames: &[(String, String)]) {
        for (name, new_name) in renames {
            self.push(format!("#define {name} {new_name}"));
        }
        self.append(other);
        for (name, _) in renames {
            self.push(format!("#undef {name}"));
        }
    }

    /// Those of every line that is not a directive.
    pub fn tokens(&self) -> Vec<Token<'_>> {
        let mut found = Vec::new();
        for (index, line) in self.lines.iter().enumerate().filter(|(_, line)| !is_directive(&line.code)) {
            for (start, text) in tokens_at(&line.code) {
                found.push(Token { text, line: index, start });
            }
        }
        found
    }

    /// Every identifier in it.
    pub fn names(&self) -> BTreeSet<String> {
        self.tokens().iter().map(|token| token.text).filter(|text| is_name(text)).map(String::from).collect()
    }

    /// A copy in which each of these tokens, which must be its own, is replaced by some code.
    pub fn replacing(&self, mut replacements: Vec<(Token, String)>) -> Text {
        let mut text = self.clone();
        // From the end, so that no replacement moves the place of the next one.
        replacements.sort_by_key(|(token, _)| (token.line, token.start));
        for (token, code) in replacements.iter().rev() {
            text.lines[token.line].code.replace_range(token.start..token.start + token.text.len(), code);
        }
        text
    }

    /// A copy in which each identifier that `new_name` answers for is changed.
    pub fn renaming(&self, new_name: impl Fn(&str) -> Option<String>) -> Text {
        self.replacing(self.tokens().into_iter().filter_map(|token| Some((token, new_name(token.text)?))).collect())
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.lines.iter().any(|line| line.mentions(word))
    }

    /// With the version on top, then any `#extension` and `#pragma` lines, then those of `defines` that it mentions.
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

    /// For a person to keep: the code with its comments, in ASCII.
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

fn is_helpers_name(name: &str) -> bool {
    name.contains('/') && !is_for_scenes(name) && built_in_text(name).is_some()
}

/// A file that a scene names may have its includes beside it.
fn included_place(including: &Place, name: &str) -> Place {
    let name = included_now(name);
    match including {
        Place::Disk(path) if !is_helpers_name(name) && folder_of(path).join(name).exists() => {
            let path = folder_of(path).join(name);
            // One file must have one name, or two files that include each other through `..` would never end.
            Place::Disk(if stays_inside(name) { path } else { path.canonicalize().unwrap_or(path) })
        }
        _ => Place::Library(name.to_owned()),
    }
}

/// Some drivers refuse any other byte. `?` is then an error on the right line.
fn to_ascii(character: char) -> char {
    match character {
        ' '..='~' => character,
        _ if character.is_whitespace() => ' ',
        _ => '?',
    }
}
