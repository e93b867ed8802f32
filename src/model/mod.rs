//! Data and maths, with no OpenGL: the scene, the waves in f64, meshes, and what floats.

pub mod api;
pub mod keys;
pub mod scene;
pub mod sea;
pub mod shapes;
pub mod waves;
