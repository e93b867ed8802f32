//! The water that a scene describes, as the f64 model has it.

use glam::DVec2;

use super::{Grid, Scene, Tiles};
use crate::model::waves::{Cycle, FINITE_DIFFERENCE_STEP, Mode, Placement, Surface, Wave};

impl Scene {
    fn waves_at(&self, time: f64) -> Vec<Wave> {
        let soloing = self.waves.iter().any(|wave| wave.solo);
        let mut waves: Vec<_> = self.waves.iter().map(|wave| wave.at(time, soloing)).collect();
        for mut wave in self.wind.iter().flat_map(|wind| wind.waves(time)) {
            wave.fade *= f64::from(!soloing);
            waves.push(wave);
        }
        waves
    }

    /// The water that things float on at `time`. It is never filtered.
    pub fn surface_at(&self, time: f64) -> Surface {
        Surface {
            mode: self.modelled_mode().unwrap_or(Mode::Flat),
            k: self.k,
            waves: Cycle::waves(self.cycle, time, |time| self.waves_at(time)),
            difference_step: self.actual_difference_step(),
            seabed: self.seabed.clone(),
            frame: self.wave_frame(self.grid.placement()),
            filter_edge: None,
        }
    }

    /// Metres. Finite differences divide f32's rounding of a position by the step, so a larger grid needs a larger one.
    pub fn default_difference_step(&self) -> f64 {
        let growth = self.grid.length / Grid::default().length;
        // A shader from elsewhere may be made for a tiny plane, with waves shorter than the usual step.
        FINITE_DIFFERENCE_STEP * if self.infer { growth } else { growth.max(1.0) }
    }

    pub fn actual_difference_step(&self) -> f64 {
        self.difference_step.unwrap_or(self.default_difference_step())
    }

    /// Only what a vertex shader can see, without the time and the camera. It serves as a key for cached measurements.
    pub fn timeless_surface(&self) -> Scene {
        Scene {
            folder: self.folder.clone(),
            shader_number: self.shader_number,
            infer: self.infer,
            k: self.k,
            space: self.space,
            click: self.click,
            cycle: self.cycle,
            sun: self.sun,
            grid: self.grid,
            mesh: self.mesh.clone(),
            waves: self.waves.clone(),
            planes: self.planes.clone(),
            uniforms: self.uniforms.clone(),
            wind: self.wind.clone(),
            seabed: self.seabed.clone(),
            tiles: self.tiles,
            ..Scene::default()
        }
    }

    pub fn surface(&self) -> Surface {
        self.surface_at(self.time)
    }

    /// The plane that holds a world point at rest, or else the grid's.
    pub fn plane_under(&self, point: DVec2) -> Placement {
        self.placements().find(|plane| self.grid.covers(plane.object_point(point))).unwrap_or(self.grid.placement())
    }

    /// Whether the tiles or a plane lie under a world point.
    pub fn has_water_at(&self, point: DVec2) -> bool {
        let is_on_plane = self.grid.covers(self.plane_under(point).object_point(point));
        self.mesh.is_none() && (self.tiles.is_some() || is_on_plane)
    }

    /// Under a sky, the tiles reach further as the eye rises, so that their edge stays on the horizon.
    pub fn tiles_seen_from(&self, height: f64) -> Option<Tiles> {
        /// Metres.
        const LOW: f64 = 20.0;
        let growth = if self.sky.is_some() { (height / LOW).max(1.0) } else { 1.0 };
        self.tiles.map(|tiles| Tiles { range: tiles.range * growth, ..tiles })
    }

    /// The water at a world point. In object space, each plane has its own.
    pub fn surface_under(&self, point: DVec2, time: f64) -> Surface {
        Surface { frame: self.wave_frame(self.plane_under(point)), ..self.surface_at(time) }
    }

    /// The heights above world points, each on its own plane.
    pub fn heights(&self, time: f64, points: &[[f64; 2]]) -> Vec<f64> {
        if !self.displaces_in_object_space() || self.planes.is_empty() {
            return self.surface_at(time).heights(points);
        }
        let height = |point: DVec2| self.surface_under(point, time).above(point).height;
        points.iter().map(|point| height(DVec2::from(*point))).collect()
    }

    /// The water as one plane's vertex shader computes it.
    pub fn drawn_surface(&self, plane: Placement) -> Surface {
        let filter_edge = self.filter.map(|_| self.grid.edge());
        Surface { frame: self.wave_frame(plane), filter_edge, ..self.surface() }
    }

    fn wave_frame(&self, plane: Placement) -> Placement {
        if self.displaces_in_object_space() { plane } else { Placement::default() }
    }

    pub fn wave_count(&self) -> usize {
        self.waves.len() + self.wind.as_ref().map_or(0, |wind| wind.count as usize)
    }
}
