//! Normal arrows, on every few vertices.

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::model::scene::{Theme, View};
use crate::model::shapes::Geometry;
use crate::model::waves::Placement;
use crate::render::gl::{State, Viewport};
use crate::render::pass::{BaseMesh, Frame, Gpu, ONE_COLOR, Pass, PointVertex, draw_surface};

pub const ARROWS: Pass = Pass::around_mode("inspect/arrows.vert", ONE_COLOR);
const ARROW_VERTICES: usize = 9;

pub fn draw(gpu: &mut Gpu, frame: &Frame, viewport: Viewport) -> Result<()> {
    let scene = frame.scene;
    let grid = frame.scene.grid;
    if !scene.arrows {
        return Ok(());
    }
    let stride = grid.vertices.div_ceil(scene.arrows_per_row);
    let per_row = grid.vertices.div_ceil(stride);
    let spacing = scene.mesh.as_ref().map_or(f64::from(stride) * grid.edge(), |mesh| Geometry::SPREAD * mesh.radius);

    let program = gpu.bind(&ARROWS, frame)?;
    let ink = match scene.view {
        View::Lit if scene.theme == Theme::Light => DVec3::new(1.0, 0.5, 0.05),
        View::NormalError | View::Height if scene.theme == Theme::Light => DVec3::new(0.95, 0.25, 0.1),
        View::Lit => DVec3::new(1.0, 0.85, 0.3),
        View::NormalError | View::Height => DVec3::ONE,
        _ => DVec3::ZERO,
    };
    program.set("ink", ink.extend(1.0));
    program.set("viewportSize", DVec2::from(viewport.size().map(f64::from)));
    program.set("arrowSpacing", spacing);
    program.set("arrowEdge", scene.tiles.map_or(grid.edge(), |tiles| tiles.edge));
    program.use_index_attribute(true);

    let mut feet = Vec::new();
    for row in 0..per_row {
        for column in 0..per_row {
            feet.push(PointVertex::of_grid(grid, (row * grid.vertices + column) * stride));
        }
    }
    gpu.arrow_feet.fill(&feet);
    State::OPAQUE.apply(&gpu.gl);

    // On the open sea, the arrows cover one grid's worth around what the camera looks at.
    let under_target = ((frame.frustum.camera.target.xz() - grid.middle()) / spacing).round() * spacing;
    let planes = match frame.base_mesh {
        BaseMesh::Tiles(_) => vec![Placement { offset: under_target, rotation: 0.0 }],
        _ => scene.placements().collect(),
    };
    for plane in planes {
        draw_surface::set_placement(&program, frame, plane, plane);
        let feet = match &frame.base_mesh {
            BaseMesh::Mesh(mesh) => &mesh.arrow_feet,
            _ => &gpu.arrow_feet,
        };
        feet.draw_instances(ARROW_VERTICES, feet.vertex_count());
    }
    Ok(())
}
