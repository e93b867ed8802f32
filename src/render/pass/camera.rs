//! What a pane sees: the camera as matrices and rays, and how panes share the picture.

use glam::dcamera::rh::{proj::opengl::perspective, view::look_to_mat4};
use glam::{DMat4, DVec2, DVec3, DVec4, Vec3Swizzles, dvec2, dvec3};

use crate::model::scene::{Camera, Scene};
use crate::model::sea::world_camera;
use crate::model::waves::lift;
use crate::render::gl::Viewport;

/// An aspect ratio. A narrower pane gets a larger vertical field of view, so that the sides are not cut off.
const NARROWEST_VIEW: f64 = 1.45;

/// A camera as the tutorial's two matrices.
#[derive(Clone, Copy)]
pub struct CameraMatrices {
    pub projection: DMat4,
    pub view: DMat4,
}

impl CameraMatrices {
    pub const IDENTITY: CameraMatrices = CameraMatrices { projection: DMat4::IDENTITY, view: DMat4::IDENTITY };

    pub fn view_projection(&self) -> DMat4 {
        self.projection * self.view
    }

    /// The same camera, for positions that are measured from an origin that has moved by `shift`.
    pub fn shifted(self, shift: DVec2) -> CameraMatrices {
        CameraMatrices { view: self.view * DMat4::from_translation(lift(shift, 0.0)), ..self }
    }

    /// A matrix and a point, such that `matrix * gl_Position + point` is the world position.
    pub fn unprojection(&self) -> (DMat4, DVec3) {
        // With perspective, the depth comes from w, because clip z has too few digits. Without it, w is always 1.
        let has_perspective = self.projection.w_axis.w == 0.0;
        let depth = if has_perspective { DVec4::W } else { DVec4::Z };
        let pick = DMat4::from_cols(DVec4::X, DVec4::Y, depth, DVec4::ZERO).transpose();
        let mut forward = pick * self.view_projection();
        forward.w_axis.w = 1.0;
        let backward = forward.inverse();
        (backward * pick, backward.w_axis.truncate())
    }
}

/// The part of the world that a pane shows.
#[derive(Clone, Copy)]
pub struct Frustum {
    /// The camera in world space, even while it follows the boat.
    pub camera: Camera,
    /// The tangents of half the horizontal and half the vertical field of view.
    spread: DVec2,
    near: f64,
    far: f64,
}

impl Frustum {
    /// The frustum of `pane`, which is a part of the whole `picture`.
    pub fn new(scene: &Scene, pane: Viewport, picture: Viewport) -> Frustum {
        let camera = world_camera(scene);
        let widening = (picture.aspect().min(NARROWEST_VIEW) / pane.aspect()).max(1.0);
        let upward = (camera.fov.to_radians() / 2.0).tan() * widening;

        let surface = scene.surface();
        let size = scene.mesh.as_ref().map_or(1.2 * scene.grid.length, |mesh| 2.0 * mesh.radius);
        // In a scene with tiles the planes are not drawn, so their distance does not count.
        let distance_to = |middle: DVec2| camera.eye.distance(lift(middle, 0.0));
        let mut furthest = camera.distance();
        if scene.tiles.is_none() || scene.mesh.is_some() {
            for plane in scene.placements() {
                furthest = furthest.max(distance_to(plane.offset) + size);
            }
        }
        if let Some(tiles) = scene.tiles_seen_from(camera.eye.y) {
            furthest = furthest.max(distance_to(camera.eye.xz()) + tiles.range);
        }
        let far = 2.0 * (furthest + (surface.sideways_reach() + surface.height_range()[1]));
        let near = (0.03 * camera.distance().min(camera.eye.y.abs() + 5.0)).max(1e-6 * far);
        Frustum { camera, spread: dvec2(upward * pane.aspect(), upward), near, far }
    }

    /// The frustum for reading vertices back, where there is no picture. It is that of `render` at its default size.
    pub fn of_measurement(scene: &Scene) -> Frustum {
        let picture = Viewport::of_size([1280, 720]);
        Frustum::new(scene, picture, picture)
    }

    /// The camera's matrices, for world positions that are measured from `origin`.
    pub fn matrices(&self, origin: DVec2) -> CameraMatrices {
        let projection = perspective(2.0 * self.spread.y.atan(), self.spread.x / self.spread.y, self.near, self.far);
        let view = look_to_mat4(self.camera.eye - lift(origin, 0.0), self.camera.forward(), self.camera.up());
        CameraMatrices { projection, view }
    }

    /// The distances of the near and far planes, in metres.
    pub fn depth_range(&self) -> [f64; 2] {
        [self.near, self.far]
    }

    /// The matrix from (x, y, 1), with x and y in -1..1 across the pane, to a ray from the eye.
    pub fn screen_to_ray(&self) -> DMat4 {
        let [x, y, z] = [self.camera.right() * self.spread.x, self.camera.up() * self.spread.y, self.camera.forward()];
        DMat4::from_cols(x.extend(0.0), y.extend(0.0), z.extend(0.0), DVec4::W)
    }

    /// Where a world point appears in the pane, in -1..1 with y up. None if it is behind the eye.
    pub fn project(&self, world: DVec3) -> Option<DVec2> {
        let from_eye = world - self.camera.eye;
        let depth = from_eye.dot(self.camera.forward());
        let across = dvec2(from_eye.dot(self.camera.right()), from_eye.dot(self.camera.up()));
        (depth > self.near).then(|| across / self.spread / depth)
    }
}

/// Whether any of the box from `low` to `high` can be in view.
pub fn box_in_view(view_projection: &DMat4, low: DVec3, high: DVec3) -> bool {
    let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0), (2, 1.0), (2, -1.0)];
    sides.into_iter().all(|(axis, sign)| {
        let plane = view_projection.row(3) + sign * view_projection.row(axis);
        let furthest_in = DVec3::select(dvec3(plane.x, plane.y, plane.z).cmpge(DVec3::ZERO), high, low);
        plane.dot(furthest_in.extend(1.0)) >= 0.0
    })
}

/// `count` panes of one size in reading order, with a thin line between them.
pub fn pane_viewports(area: Viewport, count: usize) -> impl Iterator<Item = Viewport> {
    const GAP: u32 = 2;
    let count = count as u32;
    let (columns, rows) = match (count, area.aspect()) {
        (4, 0.5..2.4) => (2, 2),
        (5.., 0.5..) => (3, count.div_ceil(3)),
        (_, ..0.9) => (1, count),
        _ => (count, 1),
    };
    let share = |length: u32, parts: u32| length.saturating_sub(GAP * (parts - 1)) / parts;
    let width = share(area.width, columns);
    let height = share(area.height, rows);
    (0..count).map(move |pane| Viewport {
        x: area.x + pane % columns * (width + GAP),
        y: area.y + (rows - 1 - pane / columns) * (height + GAP),
        width,
        height,
    })
}
