//! A mesh as shaders/glsl/shared/rest.glsl reads it.

use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::model::scene::Axis;

/// The three attributes of one point on a surface.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Corner {
    pub position: Vec3,
    pub uv: Vec2,
    pub normal: Vec3,
}

impl Corner {
    pub fn new(position: DVec3, uv: DVec2, normal: DVec3) -> Corner {
        Corner { position: position.as_vec3(), uv: uv.as_vec2(), normal: normal.as_vec3() }
    }
}

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    pub corner: Corner,
    /// For finite differences: one step along a tangent t, and one along t x normal.
    pub neighbours: [Corner; 2],
}

impl MeshVertex {
    /// The floats in each attribute.
    pub const LAYOUT: [i32; 9] = [3, 2, 3, 3, 2, 3, 3, 2, 3];
}

pub struct Geometry {
    pub vertices: Vec<MeshVertex>,
    /// Triangles, counter-clockwise from outside.
    pub indices: Vec<u32>,
    /// About the file that it was read from.
    pub warning: Option<String>,
}

impl Geometry {
    /// The share of the radius between those of `spread_vertices`.
    pub const SPREAD: f64 = 0.2;

    /// The indices of some of the vertices, no two of them much nearer than `SPREAD`.
    pub fn spread_vertices(&self) -> Vec<usize> {
        /// More would only take longer.
        const CANDIDATES: usize = 30_000;
        let radius = self.vertices.iter().map(|vertex| vertex.corner.position.length()).fold(0.0, f32::max);
        let position = |index: usize| self.vertices[index].corner.position;
        let mut chosen = Vec::new();
        for index in (0..self.vertices.len()).step_by(self.vertices.len().div_ceil(CANDIDATES)) {
            let is_clear_of =
                |other: &usize| position(*other).distance(position(index)) >= Self::SPREAD as f32 * radius;
            if chosen.iter().rev().all(is_clear_of) {
                chosen.push(index);
            }
        }
        chosen
    }

    /// Turns the mesh so that this axis becomes y.
    pub fn turn_up(&mut self, up: Axis) {
        let turned = |vector: Vec3| match up {
            Axis::X => Vec3::new(vector.z, vector.x, vector.y),
            Axis::Y => vector,
            Axis::Z => Vec3::new(vector.x, vector.z, -vector.y),
        };
        for vertex in &mut self.vertices {
            for corner in vertex.neighbours.iter_mut().chain([&mut vertex.corner]) {
                corner.position = turned(corner.position);
                corner.normal = turned(corner.normal);
            }
        }
    }

    /// For a grid or a terrain: the axis along which it is thin. None for a solid. A mesh is centred on the origin.
    pub fn thin_axis(&self) -> Option<Axis> {
        let reach = self.vertices.iter().map(|vertex| vertex.corner.position.abs()).fold(Vec3::ZERO, Vec3::max);
        let middle_reach = reach.element_sum() - reach.min_element() - reach.max_element();
        (reach.min_element() < 0.2 * middle_reach).then(|| [Axis::X, Axis::Y, Axis::Z][reach.min_position()])
    }

    /// Metres from a vertex to its neighbours. At the default radius it is the plane's 0.01.
    pub fn step(radius: f64) -> f64 {
        radius / 1000.0
    }
}
