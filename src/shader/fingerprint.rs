//! A hash that is the same for two files that differ only in comments and spacing.
//!
//! Users' folders and copies.rs store these hashes, so this function must never change.

use super::preprocess::comments::split_comments;
use super::preprocess::tokens::{is_directive, is_word_part};

pub fn fingerprint(text: &str) -> u64 {
    // Each word and each symbol of the code, with one space after it.
    let mut normalised = String::new();
    for line in split_comments(text).unwrap_or_default() {
        let mut characters = line.code.chars().peekable();
        while let Some(character) = characters.next() {
            if character.is_whitespace() {
                continue;
            }
            normalised.push(character);
            if !(is_word_part(character) && characters.peek().copied().is_some_and(is_word_part)) {
                normalised.push(' ');
            }
        }
        if is_directive(&line.code) {
            normalised.push('\n');
        }
    }
    // FNV-1a. Rust's own hash may change between compiler versions.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in normalised.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}
