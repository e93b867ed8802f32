//! Compares files whatever their names, comments and spacing, to find copies among a class's work.

use std::collections::{BTreeSet, HashMap};

use super::fingerprint::fingerprint;
use super::join::instrument::is_basic_type;
use super::preprocess::comments::split_comments;
use super::preprocess::tokens::{is_name, tokens};

/// The file's tokens, with a number in place of each name that its author could choose.
fn without_names(text: &str) -> Vec<String> {
    let lines = split_comments(text).unwrap_or_default();
    let words = Vec::from_iter(lines.iter().flat_map(|line| tokens(&line.code)));
    let declares = |word: &str| is_basic_type(word) || ["void", "define", "struct"].contains(&word);
    let declared =
        BTreeSet::from_iter(words.array_windows().filter(|[before, _]| declares(before)).map(|[_, word]| *word));

    let mut numbers = HashMap::new();
    let mut result = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let is_built_in_call = words.get(index + 1) == Some(&"(") && !declared.contains(word);
        let is_swizzle = index > 0 && words[index - 1] == "." && word.chars().all(|part| "xyzwrgbastpq".contains(part));
        if is_name(word) && !is_basic_type(word) && !is_built_in_call && !is_swizzle && !word.starts_with("gl_") {
            let next = numbers.len();
            result.push(format!("_{}", numbers.entry(*word).or_insert(next)));
        } else {
            result.push(word.to_string());
        }
    }
    result
}

/// A hash that is the same for two files that differ only in names, comments and spacing.
pub fn hash_without_names(text: &str) -> u64 {
    fingerprint(&without_names(text).join(" "))
}

/// The tokens of each statement inside a function, with `_` for every name. A `{` or a `}` also ends a statement. Every
/// shader has the same lines for `gl_Position` and the normal matrix, so those are left out.
fn statements(text: &str) -> Vec<Vec<String>> {
    let words = without_names(text);
    let mut depth = 0;
    let mut found = Vec::new();
    for statement in words.split_inclusive(|word| [";", "{", "}"].contains(&word.as_str())) {
        let is_usual = statement.iter().any(|word| ["gl_Position", "mat3"].contains(&word.as_str()));
        if depth > 0 && !is_usual {
            let alike = statement.iter().map(|word| if word.starts_with('_') { "_" } else { word });
            found.push(alike.map(String::from).collect());
        }
        match statement.last().map(String::as_str) {
            Some("{") => depth += 1,
            Some("}") => depth -= 1,
            _ => {}
        }
    }
    found
}

pub fn statement_hashes(text: &str) -> Vec<u64> {
    statements(text).iter().map(|statement| fingerprint(&statement.join(" "))).collect()
}

/// How many statements the file has that the starter file did not have.
pub fn own_statements(text: &str, starter: &[u64]) -> usize {
    let mut unused = starter.to_vec();
    let mut open_brackets = 0;
    let mut count = 0;
    for statement in statements(text) {
        let times = |wanted: &str| statement.iter().filter(|word| *word == wanted).count() as isize;
        open_brackets += times("(") - times(")");
        // The `;` in the head of a `for` loop ends no statement.
        let is_whole = times(";") == 1 && open_brackets == 0;
        // With no starter file, only arithmetic counts as the student's own. Copying or transforming a value does not.
        let is_formula =
            times("vec4") == 0 && statement.iter().any(|word| ["+", "-", "*", "/"].contains(&word.as_str()));
        let hash = fingerprint(&statement.join(" "));
        if let Some(index) = unused.iter().position(|other| *other == hash) {
            unused.swap_remove(index);
        } else if is_whole && (is_formula || !starter.is_empty()) {
            count += 1;
        }
    }
    count
}
