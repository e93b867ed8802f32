//! The surface that a user's shader draws, found by running it on chosen rest points.

use std::rc::Rc;

use anyhow::Result;
use glam::{DMat2, DVec2, DVec3, Vec3Swizzles};

use super::surface::Measure;
use crate::model::scene::Scene;
use crate::model::sea::{Modelled, SurfacePoint, WaterSurface};
use crate::model::waves::{FINITE_DIFFERENCE_STEP, Placement};
use crate::render::pass::{BaseMesh, Frustum, Vertices};
use crate::shader::Shader;

/// Metres sideways. f32 allows little less.
const TOLERANCE: f64 = 2e-5;
const MAX_ROUNDS: usize = 60;
/// Metres. Points further apart than this are not measured from one origin.
const NEIGHBOURHOOD: f64 = 200.0;

pub struct Sampler<'a> {
    measure: Measure<'a>,
    scene: Scene,
    frustum: Frustum,
    vertex: Rc<Shader>,
    /// The mesh's edge length, to see the water as it is drawn. What floats sees no filter.
    pub filter_edge: Option<f64>,
}

/// Newton's method for one point.
struct Search {
    target: DVec2,
    best: SurfacePoint,
    step: DVec2,
}

impl<'a> Measure<'a> {
    pub(super) fn sampler(&mut self, scene: &Scene) -> Result<Sampler<'_>> {
        Sampler::new(Measure { gpu: self.gpu, loader: self.loader, heights: self.heights }, scene)
    }

    /// Where these world rest points of one plane are drawn at `time`.
    pub fn drawn_positions(
        &mut self,
        scene: &Scene,
        time: f64,
        plane: Placement,
        rests: &[DVec2],
    ) -> Result<Vec<DVec3>> {
        if self.follows_model(scene) {
            let surface = Scene { time, ..scene.clone() }.drawn_surface(plane);
            return Ok(rests.iter().map(|rest| surface.position(*rest)).collect());
        }
        let mut sampler = self.sampler(scene)?;
        sampler.filter_edge = scene.filter.map(|_| scene.grid.edge());
        sampler.positions(time, plane, rests)
    }

    /// The water that things float on.
    pub fn water(mut self, scene: &'a Scene) -> Result<Box<dyn WaterSurface + 'a>> {
        if self.follows_model(scene) {
            return Ok(Box::new(Modelled(scene)));
        }
        Ok(Box::new(Sampler::new(self, scene)?))
    }
}

impl<'a> Sampler<'a> {
    fn new(mut measure: Measure<'a>, scene: &Scene) -> Result<Sampler<'a>> {
        let vertex = measure.vertex_shader(scene)?;
        let frustum = Frustum::of_measurement(scene);
        // Only the surface matters, so that one program serves and the cache outlasts a turn of the camera.
        let mut surface = Scene { mesh: None, ..scene.timeless_surface() };
        if vertex.reads("eye") {
            surface.camera = frustum.camera;
        }
        Ok(Sampler { measure, scene: surface, frustum, vertex, filter_edge: None })
    }

    /// Where the shader puts these world rest points, which belong to the plane at `plane`.
    pub fn positions(&mut self, time: f64, plane: Placement, rests: &[DVec2]) -> Result<Vec<DVec3>> {
        /// Metres. Rounding to this lets nearby questions share one origin.
        const ROUNDING: f64 = 32.0;
        let scene = Scene { time, ..self.scene.clone() };
        let first = rests.first().copied().unwrap_or_default();
        let is_on_plane =
            scene.tiles.is_none() && first.distance(plane.offset) <= 2.0 * scene.grid.length + NEIGHBOURHOOD;
        let near = if is_on_plane { plane.offset } else { (first / ROUNDING).round() * ROUNDING };
        let base_mesh = BaseMesh::Points { near, filter_edge: self.filter_edge };
        let frame = self.measure.frame(&scene, self.frustum, self.vertex.clone(), base_mesh)?;

        let carrier =
            if scene.displaces_in_object_space() { plane } else { Placement { offset: frame.origin, rotation: 0.0 } };
        let points = Vec::from_iter(rests.iter().map(|rest| carrier.object_point(*rest)));
        let captured = self.measure.run(&frame, &Vertices::at_points(&frame, carrier, plane, &points))?;
        Ok(captured.iter().map(|captured| captured.position).collect())
    }

    /// Each point's position, dP/dx and dP/dz.
    fn with_tangents(&mut self, time: f64, plane: Placement, rests: &[DVec2]) -> Result<Vec<[DVec3; 3]>> {
        const CROSS: [DVec2; 5] = [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
        let around = Vec::from_iter(rests.iter().flat_map(|rest| CROSS.map(|way| rest + way * FINITE_DIFFERENCE_STEP)));
        let span = 2.0 * FINITE_DIFFERENCE_STEP;
        let tangents =
            |&[here, east, west, south, north]: &[DVec3; 5]| [here, (east - west) / span, (south - north) / span];
        Ok(self.positions(time, plane, &around)?.as_chunks().0.iter().map(tangents).collect())
    }

    /// Newton's method on all the points at once, with one draw for each round. A step that does not help is halved.
    fn search(&mut self, time: f64, plane: Placement, points: &[DVec2]) -> Result<Vec<SurfacePoint>> {
        let start = |&target: &DVec2| {
            let best = SurfacePoint { height: f64::NAN, normal: DVec3::Y, rest: target, residual: f64::INFINITY };
            Search { target, best, step: DVec2::ZERO }
        };
        let mut searches: Vec<_> = points.iter().map(start).collect();
        for round in 0..MAX_ROUNDS {
            let is_open = |search: &&mut Search| {
                round == 0 || (search.best.residual > TOLERANCE && search.step.length() > TOLERANCE / 10.0)
            };
            let open: Vec<_> = searches.iter_mut().filter(is_open).collect();
            if open.is_empty() {
                break;
            }
            let rests = Vec::from_iter(open.iter().map(|search| search.best.rest - search.step));
            for (search, found) in open.into_iter().zip(self.with_tangents(time, plane, &rests)?) {
                search.take(found);
            }
        }
        Ok(searches.into_iter().map(|search| search.best).collect())
    }

    /// Runs `find` on each run of points that are near each other and on one plane.
    fn by_plane(
        &mut self,
        points: &[DVec2],
        mut find: impl FnMut(&mut Self, Placement, &[DVec2]) -> Result<Vec<SurfacePoint>>,
    ) -> Result<Vec<SurfacePoint>> {
        let mut spots = Vec::new();
        while let Some(first) = points.get(spots.len()) {
            let plane = self.scene.plane_under(*first);
            let is_with_first =
                |point: &&DVec2| point.distance(*first) <= NEIGHBOURHOOD && self.scene.plane_under(**point) == plane;
            let count = points[spots.len()..].iter().take_while(is_with_first).count().max(1);
            spots.extend(find(self, plane, &points[spots.len()..][..count])?);
        }
        Ok(spots)
    }
}

impl Search {
    fn take(&mut self, [position, dx, dz]: [DVec3; 3]) {
        let miss = position.xz() - self.target;
        if miss.length() < self.best.residual {
            let rest = self.best.rest - self.step;
            let normal = dz.cross(dx).normalize_or(DVec3::Y);
            self.best = SurfacePoint { height: position.y, normal, rest, residual: miss.length() };
            let jacobian = DMat2::from_cols(dx.xz(), dz.xz());
            // In a fold the Jacobian points the wrong way, and the plain step back serves.
            self.step = if jacobian.determinant() > 1e-4 { jacobian.inverse() * miss } else { miss };
        } else {
            self.step /= 2.0;
        }
    }
}

impl WaterSurface for Sampler<'_> {
    fn above(&mut self, time: f64, points: &[DVec2]) -> Result<Vec<SurfacePoint>> {
        self.by_plane(points, |sampler, plane, points| sampler.search(time, plane, points))
    }

    fn heights(&mut self, time: f64, points: &[DVec2]) -> Result<Vec<f64>> {
        let water = (self.scene.clone(), self.vertex.clone());
        if let Some(heights) = self.measure.heights.get(&water, time, points) {
            return Ok(heights);
        }
        let heights = Vec::from_iter(self.above(time, points)?.iter().map(|point| point.height));
        self.measure.heights.insert(water, time, points, heights.clone());
        Ok(heights)
    }

    fn naive(&mut self, time: f64, points: &[DVec2]) -> Result<Vec<SurfacePoint>> {
        self.by_plane(points, |sampler, plane, points| {
            let spot = |([position, dx, dz], &rest): ([DVec3; 3], &DVec2)| SurfacePoint {
                height: position.y,
                normal: dz.cross(dx).normalize_or(DVec3::Y),
                rest,
                residual: 0.0,
            };
            Ok(sampler.with_tangents(time, plane, points)?.into_iter().zip(points).map(spot).collect())
        })
    }
}
