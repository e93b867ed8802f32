//! Draws the displaced surface: the planes, the tiles or the mesh.

use anyhow::Result;
use glam::{DMat4, DVec2, DVec3, dvec4};

use super::camera::{CameraMatrices, box_in_view};
use super::frame::{BaseMesh, Frame};
use super::gpu::Gpu;
use super::points::rest_to_uv;
use super::programs::PassProgram;
use crate::model::sea::{Tile, TileLayout};
use crate::model::shapes::Geometry;
use crate::model::waves::{Placement, Seabed, lift};
use crate::render::gl;

/// How far a vertex can move from its rest position. Culling has to allow for this.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub sideways: f64,
    pub heights: [f64; 2],
}

impl Bounds {
    /// A test of whether any vertex that rests between two corners can be in view of `matrices`.
    pub fn in_view(&self, matrices: CameraMatrices) -> impl Fn([DVec2; 2]) -> bool {
        let view_projection = matrices.view_projection();
        let Bounds { sideways, heights: [bottom, top] } = *self;
        move |[low, high]| box_in_view(&view_projection, lift(low - sideways, bottom), lift(high + sideways, top))
    }
}

/// Draws the frame's base mesh. A tile is drawn only if `wanted` accepts its corners.
pub fn draw(gpu: &mut Gpu, program: &PassProgram, frame: &Frame, wanted: impl Fn([DVec2; 2]) -> bool) -> Result<()> {
    match &frame.base_mesh {
        BaseMesh::Planes => {
            let plane = gpu.plane(frame.scene.grid.vertices, frame.scene.grid.length)?;
            // RenderPlane has no normals.
            gl::set_constant_attribute(&gpu.gl, 2, DVec3::Y);
            for placement in frame.scene.placements() {
                set_placement(program, frame, placement, placement);
                plane.draw();
            }
        }
        BaseMesh::Mesh(mesh) => {
            for placement in frame.scene.placements() {
                set_placement(program, frame, placement, placement);
                mesh.triangles.draw();
            }
        }
        BaseMesh::Tiles(layout) => {
            let cells = layout.settings.cells;
            // Each coarse vertex must be an even vertex of the fine mesh, because stitching never moves those.
            let coarse_cells = if cells % 4 == 0 { 2 } else { 1 };
            let fine = gpu.plane(cells + 1, 1.0)?;
            let coarse = gpu.plane(coarse_cells + 1, 1.0)?;
            place_tiles(program, frame, layout);
            for tile in &layout.tiles {
                if wanted(layout.corners(tile).map(|at| at + layout.origin - frame.origin)) {
                    select_tile(program, layout, tile);
                    if is_level(frame, layout, tile) { coarse.draw() } else { fine.draw() }
                }
            }
        }
        BaseMesh::Points { .. } => {}
    }
    Ok(())
}

/// Far out the filter leaves no wave, so a tile needs only a few triangles. A thin crack between
/// two such tiles cannot be seen, because the sky behind it is painted as far sea.
fn is_level(frame: &Frame, layout: &TileLayout, tile: &Tile) -> bool {
    let scene = frame.scene;
    let edge = layout.least_filter_edge(tile);
    let [low, high] = layout.corners(tile).map(|corner| corner + layout.origin);
    let is_deep = |bed: &Seabed| {
        bed.regions.is_empty()
            && bed.least_depth_near(low.midpoint(high), low.distance(high) / 2.0) >= 1.5 * bed.clear_depth
    };
    let has_waves = frame.waves.iter().any(|wave| wave.filter_weight(edge) > 0.0);
    let is_far = edge > 8.0 * layout.settings.edge;
    is_far
        && !has_waves
        && scene.sky.is_some()
        && frame.shaders.vertex.mode.is_some()
        && scene.seabed.as_ref().is_none_or(is_deep)
}

/// Sets the model matrices. The attributes are in the space `carrier`, and get their uv from the plane at `plane`.
pub fn set_placement(program: &PassProgram, frame: &Frame, carrier: Placement, plane: Placement) {
    let scene = frame.scene;
    let model = carrier.matrix(frame.origin);
    let [before, after] =
        if scene.displaces_in_object_space() { [DMat4::IDENTITY, model] } else { [model, DMat4::IDENTITY] };
    program.set("model", model);
    program.set("modelBefore", before);
    program.set("modelAfter", after);
    program.fill("model", &after.into());
    program.set("restToUv", rest_to_uv(frame, plane));
    let step = scene.actual_difference_step();
    program.set("differenceStep", scene.mesh.as_ref().map_or(step, |mesh| Geometry::step(mesh.radius)));
    program.set("fineSteps", scene.default_difference_step() / step);
    program.set("longestWave", frame.waves.iter().map(|wave| wave.wavelength).fold(0.0, f64::max));
    program.set(
        "gridEdge",
        match &frame.base_mesh {
            BaseMesh::Tiles(layout) => layout.settings.edge,
            BaseMesh::Points { filter_edge: Some(edge), .. } => *edge,
            _ => scene.grid.edge(),
        },
    );
}

pub fn place_tiles(program: &PassProgram, frame: &Frame, layout: &TileLayout) {
    let settings = layout.settings;
    let placement = Placement { offset: layout.origin, rotation: 0.0 };
    set_placement(program, frame, placement, placement);
    program.set("tileViewer", layout.viewer);
    program.set("tileCells", f64::from(settings.cells));
    program.set("tileRange", settings.range / settings.edge);
    program.set("tileStitch", f64::from(settings.stitch));
}

pub fn select_tile(program: &PassProgram, layout: &TileLayout, tile: &Tile) {
    // RenderPlane's rows run toward -z, so its first vertex has the greatest z.
    let edge = tile.size / f64::from(layout.settings.cells);
    program.set("tile", dvec4(tile.low.x, tile.low.y + tile.size, edge, tile.ring.into()));
}
