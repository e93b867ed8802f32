//! GPU Gems chapter 1, "Effective Water Simulation from Physical Models" by Mark Finch, in Rust and
//! raw OpenGL.
//!
//! The crate is mostly a program. As a library it answers one question, with no OpenGL: where is the
//! water's surface above a point?
//!
//! ```
//! let water = gems_water::Water::from_toml(
//!     "[[wave]]
//!      wavelength = 6.283185307179586
//!      amplitude = 0.5",
//! )?;
//! // The particle that rests at x = 0 has been carried to x = 0.5.
//! let probe = water.probe(0.0, [0.5, 0.0])?;
//! assert!(probe.height.abs() < 1e-6 && probe.rest[0].abs() < 1e-6);
//!
//! let heights = water.heights(0.0, &[[0.5, 0.0], [std::f64::consts::FRAC_PI_2, 0.0]])?;
//! assert!(heights[0].abs() < 1e-3 && (heights[1] - 0.5).abs() < 1e-3);
//! # Ok::<(), gems_water::Error>(())
//! ```

#![warn(missing_docs)]

mod app;
mod check;
mod course;
mod export;
mod model;
mod render;
mod shader;
mod support;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod testing;
/// The port. Its main.rs is `cargo run --example tutorial`; the program draws with the rest.
mod tutorial {
    pub mod plane;
    #[cfg(test)]
    #[allow(dead_code, reason = "only main.rs uses it all")]
    pub mod scene;
    pub mod water;
}

#[doc(hidden)]
pub use app::cli::run;
pub use model::api::{Error, Probe, Water};
