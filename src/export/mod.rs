//! A cargo project of the user's own: the port as it is, with their shaders and a scene.rs of their values.

mod own_uniforms;
mod project;
mod scene_file;
mod shader_text;
mod uniforms;

pub use project::Project;
