//! How many vertices a test draw runs on, and how two results are compared.

use crate::render::pass::Captured;

/// Enough for every vertex of the tutorial's grid.
pub const MANY_POINTS: u32 = 23_000;
/// For a test that is repeated in every frame.
pub const FEW_POINTS: u32 = 500;

/// Whether two results are within `tolerance` of each other, or are both not numbers.
pub fn is_close(a: glam::DVec3, b: glam::DVec3, tolerance: glam::DVec3) -> bool {
    (a - b).abs().cmple(tolerance).all() || (!a.is_finite() && !b.is_finite())
}

/// Whether two runs on the same vertices gave exactly the same positions and normals.
pub fn is_same_surface(first: &[Captured], second: &[Captured]) -> bool {
    let is_same = |a, b| is_close(a, b, glam::DVec3::ZERO);
    first.iter().zip(second).all(|(a, b)| is_same(a.position, b.position) && is_same(a.normal, b.normal))
}
