//! What is marked, and how: an assignment, its trials, and the comparison with the stored answers.

pub mod assignment;
pub mod case;
pub mod colors;
pub mod experiments;
mod judge;
pub mod marker;
pub mod pictures;
mod progress;
pub mod task;
