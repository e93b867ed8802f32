//! All that exists only so that files from earlier releases still open.
//!
//! Those files are `displace` shaders, folders with copies of the old helpers, and lessons that quote
//! the old shaders. tests/released has examples of each.

pub mod displace;
pub mod lesson_quotes;
pub mod shader_folder;
