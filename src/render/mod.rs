//! From a scene to pixels. The window, `render` and the tests all draw through `Renderer`.

mod arrows;
mod detail;
pub mod legend;
mod renderer;
mod sample_programs;
mod sea;
mod water;

pub use detail::Detail;
pub use renderer::Renderer;

#[cfg(all(test, target_os = "linux"))]
mod tests;
