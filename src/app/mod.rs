//! What a user sees and types: the commands, the window, and the text and panels over the picture.

pub mod cli;
mod controls;
mod keys;
pub mod overlay;
mod window;
