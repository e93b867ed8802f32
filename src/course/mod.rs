//! The course. `lessons/` has its text. The code makes the cards, the handout and the chapters from that.

mod card;
pub mod chapters;
mod excerpt;
pub mod figures;
pub mod handout;
pub mod live;
pub mod markdown;
mod medium;
mod notes;
mod spaces;

pub use card::{Card, code_spans};
pub use excerpt::quote_warnings;
pub use spaces::Spaces;

#[cfg(all(test, target_os = "linux"))]
mod tests;
