//! A lesson's card, with what it takes from the running program: live figures, and the lines that it quotes.

mod card;
mod excerpt;
pub mod figures;
pub mod handout;
mod spaces;

pub use card::Card;
pub use spaces::Spaces;

#[cfg(all(test, target_os = "linux"))]
mod tests;
