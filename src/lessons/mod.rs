//! A lesson's card, with what it takes from the running program: live figures, and the lines that it quotes.

mod card;
pub mod course;
mod excerpt;
pub mod figures;
pub mod handout;
pub mod markdown;
mod notes;
mod spaces;

pub use card::{Card, code_spans};
pub use excerpt::quote_warnings;
pub use spaces::Spaces;

#[cfg(all(test, target_os = "linux"))]
mod tests;
