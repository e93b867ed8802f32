//! Runs a vertex shader at some points, and reads its results back through transform feedback.
//!
//! A `Frame` says which shader runs, and with which uniforms. `Vertices` says at which points. Outside the tests,
//! every caller goes through `LoopGuard::capture`, which first makes sure that the shader's loops end.

use std::ops::Range;

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3, Vec4};

use super::draw_surface;
use super::frame::{BaseMesh, Frame};
use super::gpu::Gpu;
use super::points::PointVertex;
use super::stages::{MAIN, ONE_COLOR, Pass};
use crate::model::scene::Grid;
use crate::model::sea::Tile;
use crate::model::waves::{Placement, Vertex, lift};

pub const CAPTURE: Pass =
    Pass { captured: &["vPosition", "vNormal", "gl_Position"], ..Pass::around_mode(MAIN, ONE_COLOR) };

/// One vertex as a shader wrote it, in world space.
#[derive(Clone, Copy, Debug)]
pub struct Captured {
    pub position: DVec3,
    /// The normal is not normalised.
    pub normal: DVec3,
    /// The position according to `gl_Position`. This has fewer exact digits than `position`.
    pub drawn: DVec3,
}

impl Captured {
    /// The position and the normal, which is normalised unless its length is 0.
    pub fn vertex(self) -> Vertex {
        Vertex { position: self.position, normal: self.normal.try_normalize().unwrap_or(self.normal) }
    }
}

/// What the shader runs on.
#[derive(Clone)]
pub enum Vertices<'a> {
    /// These vertices of the frame's mesh, or else of its grid, at this placement.
    Range(Placement, Range<u32>),
    /// These vertices of one of the frame's tiles.
    OfTile(&'a Tile, Range<u32>),
    /// Points whose coordinates are in the space `carrier`. They get their uv from the plane at `plane`.
    Points { carrier: Placement, plane: Placement, points: Vec<PointVertex> },
}

impl<'a> Vertices<'a> {
    /// Any points (x, z) in the space `carrier`. They need not be vertices of the grid.
    pub fn at_points(frame: &Frame, carrier: Placement, plane: Placement, points: &[DVec2]) -> Vertices<'a> {
        Vertices::Points { carrier, plane, points: PointVertex::loose(frame, carrier, plane, points) }
    }

    /// Points in the grid's own space.
    pub fn on_grid(grid: Grid, points: Vec<PointVertex>) -> Vertices<'a> {
        Vertices::Points { carrier: grid.placement(), plane: grid.placement(), points }
    }

    /// At most `most` vertices of the grid, spread over all of it.
    pub fn spread_over(grid: Grid, most: u32) -> Vertices<'a> {
        /// A large prime. Steps of this size reach every vertex, and form no regular pattern that could miss a wave.
        const STEP: u64 = 2_654_435_761;
        let mut points = Vec::new();
        for number in 0..most.min(grid.vertex_count()) {
            let index = u64::from(number) * STEP % u64::from(grid.vertex_count());
            points.push(PointVertex::of_grid(grid, index as u32));
        }
        Vertices::on_grid(grid, points)
    }

    /// All the vertices that the frame draws, with one item for each plane or tile.
    pub fn all_of(frame: &'a Frame) -> Vec<Vertices<'a>> {
        let count = match &frame.base_mesh {
            BaseMesh::Tiles(layout) => {
                let count = (layout.settings.cells + 1).pow(2);
                return layout.tiles.iter().map(|tile| Vertices::OfTile(tile, 0..count)).collect();
            }
            BaseMesh::Mesh(mesh) => mesh.vertex_count(),
            BaseMesh::Planes | BaseMesh::Points { .. } => frame.scene.grid.vertex_count(),
        };
        frame.scene.placements().map(|plane| Vertices::Range(plane, 0..count)).collect()
    }

    pub fn count(&self) -> usize {
        match self {
            Vertices::Range(_, range) | Vertices::OfTile(_, range) => range.len(),
            Vertices::Points { points, .. } => points.len(),
        }
    }

    /// The vertices from index `start` up to `end`, among these vertices.
    pub fn part(&self, start: usize, end: usize) -> Vertices<'a> {
        let within = |range: &Range<u32>| range.start + start as u32..range.start + end as u32;
        match *self {
            Vertices::Range(plane, ref range) => Vertices::Range(plane, within(range)),
            Vertices::OfTile(tile, ref range) => Vertices::OfTile(tile, within(range)),
            Vertices::Points { carrier, plane, ref points } => {
                Vertices::Points { carrier, plane, points: points[start..end].to_vec() }
            }
        }
    }
}

pub fn capture(gpu: &mut Gpu, frame: &Frame, vertices: &Vertices) -> Result<Vec<Captured>> {
    let outputs: Vec<[f32; 10]> = run(gpu, &CAPTURE, frame, vertices)?;
    let origin = lift(frame.origin, 0.0);
    let (clip_to_world, clip_origin) = frame.matrices().unprojection();
    let captured = |outputs: &[f32; 10]| Captured {
        position: Vec3::from_slice(outputs).as_dvec3() + origin,
        normal: Vec3::from_slice(&outputs[3..]).as_dvec3(),
        drawn: (clip_to_world * Vec4::from_slice(&outputs[6..]).as_dvec4()).truncate() + clip_origin + origin,
    };
    Ok(outputs.iter().map(captured).collect())
}

/// The outputs that `pass` captures, for each vertex.
pub fn run<T: bytemuck::Pod>(gpu: &mut Gpu, pass: &'static Pass, frame: &Frame, vertices: &Vertices) -> Result<Vec<T>> {
    let of_grid =
        |grid, range: &Range<u32>| Vec::from_iter(range.clone().map(|index| PointVertex::of_grid(grid, index)));
    gpu.begin(frame);
    let program = gpu.bind(pass, frame)?;
    match (vertices, &frame.base_mesh) {
        (Vertices::Range(plane, range), BaseMesh::Mesh(mesh)) => {
            draw_surface::set_placement(&program, frame, *plane, *plane);
            return gpu.feedback.capture(range.len(), || mesh.triangles.draw_points(range.clone()));
        }
        (Vertices::Range(plane, range), _) => {
            draw_surface::set_placement(&program, frame, *plane, *plane);
            gpu.points.fill(&of_grid(frame.scene.grid, range));
        }
        (Vertices::OfTile(tile, range), BaseMesh::Tiles(layout)) => {
            draw_surface::place_tiles(&program, frame, layout);
            draw_surface::select_tile(&program, layout, tile);
            gpu.points
                .fill(&of_grid(Grid { vertices: layout.settings.cells + 1, length: 1.0, ..Grid::default() }, range));
        }
        (Vertices::OfTile(..), _) => return Ok(Vec::new()),
        (Vertices::Points { carrier, plane, points }, _) => {
            draw_surface::set_placement(&program, frame, *carrier, *plane);
            gpu.points.fill(points);
        }
    }
    program.use_index_attribute(true);
    gpu.feedback.capture(vertices.count(), || gpu.points.draw_points(0..vertices.count() as u32))
}
