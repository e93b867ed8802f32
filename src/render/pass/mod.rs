//! What every pass shares: building its program, setting its uniforms, and sending vertices through it.
//!
//! A `Frame` holds all the inputs of the water's shaders. `Gpu::bind` gives them to a pass's program. Then
//! `draw_surface::draw` draws the water, or `capture` reads its vertices back.

mod camera;
pub mod capture;
pub mod draw_surface;
mod features;
mod frame;
mod gpu;
mod light_uniforms;
mod maps;
mod mesh;
mod points;
mod programs;
mod seabed_uniforms;
mod stages;
mod wave_uniforms;

pub use camera::{CameraMatrices, Frustum, pane_viewports};
pub use capture::{Captured, Vertices};
pub use draw_surface::Bounds;
pub use features::{Features, has_sea_shading};
pub use frame::{BaseMesh, Frame, ShaderPair};
pub use gpu::{Gpu, closed_axes, fits, set_camera};
pub use light_uniforms::{deep_color, light_uniforms};
pub use maps::is_map_uniform;
pub use mesh::GpuMesh;
pub use points::PointVertex;
#[cfg(test)]
pub use programs::Programs;
pub use programs::{PassProgram, Variant, compile_alone};
pub use seabed_uniforms::seabed_uniforms;
pub use stages::{AS_WRITTEN, COLOR_SAMPLE, JOINED, MAIN, ONE_COLOR, Pass, SCREEN, WITH_INPUTS};
pub use wave_uniforms::{waves_seen_from, with_starting_phases};
