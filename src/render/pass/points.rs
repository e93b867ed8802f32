//! Vertices that do not come from RenderPlane's own buffer: the bases of arrows, and points to be read back.

use glam::{DMat4, DVec2, DVec3, dvec3};

use super::frame::Frame;
use crate::model::scene::Grid;
use crate::model::waves::{Placement, lift};
use crate::tutorial::plane::PlaneVertex;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct PointVertex {
    pub attributes: PlaneVertex,
    /// The value that the vertex shader gets as `gl_VertexID`.
    pub index: f32,
}

impl PointVertex {
    /// aPos and aTexCoords as in RenderPlane, and the index as attribute 9.
    pub const LAYOUT: [i32; 10] = [3, 2, 0, 0, 0, 0, 0, 0, 0, 1];

    pub fn of_grid(grid: Grid, index: u32) -> PointVertex {
        PointVertex { attributes: grid.vertex(index), index: index as f32 }
    }

    /// A vertex for each of `points`, which are (x, z) in the space `carrier`. Each gets its uv, and the index of the
    /// nearest grid vertex, from the plane at `plane`.
    pub fn loose(frame: &Frame, carrier: Placement, plane: Placement, points: &[DVec2]) -> Vec<PointVertex> {
        let grid = frame.scene.grid;
        let mut to_uv = rest_to_uv(frame, plane);
        if !frame.scene.displaces_in_object_space() {
            to_uv *= carrier.matrix(frame.origin);
        }
        let mut vertices = Vec::new();
        for point in points {
            let uv = to_uv.transform_point3(lift(*point, 0.0));
            let last = f64::from(grid.vertices - 1);
            let [column, row] = [uv.x, uv.z].map(|share| (share * last).round().clamp(0.0, last));
            let attributes = [point.x, 0.0, point.y, uv.x, uv.z].map(|number| number as f32);
            vertices.push(PointVertex { attributes, index: (column + row * (last + 1.0)) as f32 });
        }
        vertices
    }
}

/// The matrix from the shader's aPos to (u, 0, v). On tiles, the uv of a grid at the origin continues past its edges.
pub fn rest_to_uv(frame: &Frame, plane: Placement) -> DMat4 {
    let scale = dvec3(1.0, 0.0, -1.0) / frame.scene.grid.length;
    let object_to_uv = DMat4::from_translation(DVec3::X / 2.0) * DMat4::from_scale(scale);
    if frame.scene.tiles.is_some() {
        // A mirrored texture repeats every 2 units of uv. Removing whole repeats keeps the shift small enough for f32.
        let shift = lift(frame.origin, 0.0) * scale;
        DMat4::from_translation(shift - (shift / 2.0).round() * 2.0) * object_to_uv
    } else if frame.scene.displaces_in_object_space() {
        object_to_uv
    } else {
        object_to_uv * plane.matrix(frame.origin).inverse()
    }
}
