//! The camera, and what the mouse does to it.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec3};

use crate::model::keys::{Key, table};

use super::MAX_POSITION;

table! {
    #[derive(Copy)]
    Camera {
        eye: DVec3 = dvec3(0.0, 45.0, 39.0) => Key::POSITION,
        target: DVec3 = dvec3(0.0, 0.0, -23.0) => Key::POSITION,
        /// Vertical, in degrees.
        fov: f64 = 45.0 => Key::within(0.1..=170.0),
    }
}

impl Camera {
    /// For a world that is `factor` times as large.
    pub fn scaled(self, factor: f64) -> Camera {
        Camera { eye: self.eye * factor, target: self.target * factor, ..self }
    }

    /// Metres between eye and target.
    pub const MIN_DISTANCE: f64 = 1e-6;

    /// For a mesh of this radius at the origin.
    pub fn facing_mesh(radius: f64) -> Camera {
        Camera { eye: dvec3(1.2, 1.1, 2.8) * radius, target: DVec3::ZERO, ..Camera::default() }
    }

    pub fn distance(&self) -> f64 {
        self.eye.distance(self.target)
    }

    pub fn forward(&self) -> DVec3 {
        (self.target - self.eye).normalize()
    }

    /// Looking straight down, x runs to the right and -z up the screen.
    pub fn right(&self) -> DVec3 {
        let forward = self.forward();
        if forward.xz().length() < 1e-9 { DVec3::X } else { forward.cross(DVec3::Y).normalize() }
    }

    pub fn up(&self) -> DVec3 {
        self.right().cross(self.forward())
    }

    /// `drag` is in picture heights, y down.
    pub fn orbit(&mut self, drag: DVec2) {
        const RADIANS_PER_HEIGHT: f64 = 3.0;
        const STEEPEST: f64 = 1.57;
        let turn = drag * RADIANS_PER_HEIGHT;
        let elevation = (-self.forward().y).clamp(-1.0, 1.0).asin();
        let rise = (elevation + turn.y).clamp(-STEEPEST, STEEPEST) - elevation;
        let rotation = DQuat::from_rotation_y(-turn.x) * DQuat::from_axis_angle(self.right(), -rise);
        self.move_to(self.target + rotation * (self.eye - self.target), self.target);
    }

    /// Slides over the water, so that the target follows the pointer.
    pub fn pan(&mut self, drag: DVec2) {
        let metres_per_height = 2.0 * self.distance() * (self.fov.to_radians() / 2.0).tan();
        let ahead = DVec3::Y.cross(self.right()) / self.forward().y.abs().max(0.3);
        let shift = (ahead * drag.y - self.right() * drag.x) * metres_per_height;
        self.move_to(self.eye + shift, self.target + shift);
    }

    pub fn zoom(&mut self, notches: f64) {
        let distance = (self.distance() * 0.9_f64.powf(notches)).clamp(1e-3, 1e6);
        self.move_to(self.target - self.forward() * distance, self.target);
    }

    /// Stays where a saved scene could be opened again.
    fn move_to(&mut self, eye: DVec3, target: DVec3) {
        let within = eye.abs().max(target.abs()).max_element() <= MAX_POSITION;
        if within && eye.distance(target) >= Self::MIN_DISTANCE {
            self.eye = eye;
            self.target = target;
        }
    }
}
