//! The model matrix of a plane.

use glam::{DMat2, DMat4, DVec2, DVec3, Vec3Swizzles};

use crate::model::keys::{Key, table};

use super::lift;

table! {
    /// A turn about y, then a shift in x and z.
    #[derive(Copy)]
    Placement {
        offset: DVec2 = DVec2::ZERO => Key::POSITION,
        /// Degrees, counter-clockwise from above.
        rotation: f64 = 0.0 => Key::ANGLE,
    }
}

impl Placement {
    pub fn turn(&self) -> DMat2 {
        if self.rotation == 0.0 {
            return DMat2::IDENTITY;
        }
        DMat2::from_angle(-self.rotation.to_radians())
    }

    pub fn world_point(&self, object: DVec2) -> DVec2 {
        self.turn() * object + self.offset
    }

    pub fn object_point(&self, world: DVec2) -> DVec2 {
        self.turn().transpose() * (world - self.offset)
    }

    pub fn world_direction(&self, object: DVec3) -> DVec3 {
        lift(self.turn() * object.xz(), object.y)
    }

    /// From object space to world space measured from `origin`.
    pub fn matrix(&self, origin: DVec2) -> DMat4 {
        DMat4::from_translation(lift(self.offset - origin, 0.0)) * DMat4::from_rotation_y(self.rotation.to_radians())
    }
}
