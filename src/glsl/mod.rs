//! Shader files as text: finding them, preprocessing them, reading their declarations, and joining
//! them to a pass. No OpenGL.
//!
//! A user's file is preprocessed by itself before anything else looks at it. So no macro passes between
//! it and the program's own shaders. `gems-water source` prints the result.

mod comments;
mod declarations;
mod explain;
mod expression;
mod extra_varyings;
mod fingerprint;
mod instrument;
mod interface;
mod join;
mod library;
mod macros;
mod preprocess;
mod shader;
mod text;
mod tokens;

pub use explain::explain;
pub use extra_varyings::ExtraVaryings;
pub use fingerprint::fingerprint;
pub use instrument::{Instrument, LOOP_BUDGET, place_of_loop, unset_variables};
pub use interface::{OwnUniform, UniformKind};
pub use join::{Fragment, Sources, join};
pub use library::{EXAMPLES, FRAGMENT_FILE, Library, Place, built_in_files, is_shipped_text};
pub use shader::{Shader, Stage};
pub use text::{Define, Text};

#[cfg(test)]
mod tests;
