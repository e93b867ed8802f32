//! Compares files whatever their names, comments and spacing, to find copies among a class's work.

use std::collections::{BTreeSet, HashMap};

use super::comments::split_comments;
use super::fingerprint::fingerprint;
use super::instrument::is_basic_type;
use super::tokens::{is_name, tokens};

/// The file's tokens, with a number in place of each name that its author could choose.
fn without_names(text: &str) -> Vec<String> {
    let lines = split_comments(text).unwrap_or_default();
    let words = Vec::from_iter(lines.iter().flat_map(|line| tokens(&line.code)));
    let declares = |word: &str| is_basic_type(word) || ["void", "define", "struct"].contains(&word);
    let declared =
        BTreeSet::from_iter(words.array_windows().filter(|[before, _]| declares(before)).map(|[_, word]| *word));

    let (mut numbers, mut result) = (HashMap::new(), Vec::new());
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

/// The same for two files that differ only in names, comments and spacing.
pub fn hash_without_names(text: &str) -> u64 {
    fingerprint(&without_names(text).join(" "))
}

/// For each statement inside a function: a hash in which all names are alike, and its number of tokens.
/// Every shader has the same lines for `gl_Position` and the normal matrix, so those are left out.
fn statements(text: &str) -> Vec<(u64, usize)> {
    let (words, mut depth, mut found) = (without_names(text), 0, Vec::new());
    for statement in words.split_inclusive(|word| [";", "{", "}"].contains(&word.as_str())) {
        let is_usual = statement.iter().any(|word| ["gl_Position", "mat3"].contains(&word.as_str()));
        if depth > 0 && !is_usual {
            let alike = Vec::from_iter(statement.iter().map(|word| if word.starts_with('_') { "_" } else { word }));
            found.push((fingerprint(&alike.join(" ")), statement.len()));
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
    statements(text).into_iter().map(|(hash, _)| hash).collect()
}

/// How many tokens are in statements that the starter file did not have.
pub fn own_tokens(text: &str, starter: &[u64]) -> usize {
    let (mut unused, mut count) = (starter.to_vec(), 0);
    for (hash, length) in statements(text) {
        match unused.iter().position(|other| *other == hash) {
            Some(index) => drop(unused.swap_remove(index)),
            None => count += length,
        }
    }
    count
}
