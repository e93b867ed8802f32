//! Drawing with less than a scene asks for, which only the window does.

use crate::model::scene::Scene;
use crate::render::pass::has_sea_shading;

/// Each is a share of the whole, along one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// For the sea only: the tutorial's water is always drawn in full.
    pub sea_pixels: f64,
    pub sea_tiles: f64,
    /// For a scene of so many vertices that the window would stop answering.
    pub mesh: f64,
}

impl Detail {
    pub const FULL: Detail = Detail { sea_pixels: 1.0, sea_tiles: 1.0, mesh: 1.0 };

    pub fn is_sea(pane: &Scene) -> bool {
        has_sea_shading(pane) && !pane.wireframe && pane.view == crate::model::scene::View::Lit
    }

    pub fn coarsen(self, pane: &mut Scene) {
        /// Fewer would filter out the waves that the boat rides.
        const FEWEST_SEA_CELLS: f64 = 8.0;
        let sea_share = if Detail::is_sea(pane) { self.sea_tiles } else { 1.0 };
        pane.grid.vertices = (f64::from(pane.grid.vertices) * self.mesh).max(2.0) as u32;
        if let Some(tiles) = &mut pane.tiles {
            let cells = f64::from(tiles.cells);
            let fewer = (cells * sea_share).max(FEWEST_SEA_CELLS).min(cells) * self.mesh;
            let even = (fewer / 2.0).round().max(1.0) * 2.0;
            // The tiles keep their size.
            tiles.cells = even as u32;
            tiles.edge = tiles.edge * cells / even;
        }
    }
}
