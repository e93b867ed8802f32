//! The boat and its course.

use glam::{DVec2, dvec2};

use crate::model::keys::{Key, table, table_without_defaults};

table! {
    /// By default it goes in a circle on the tutorial's plane.
    Boat {
        length: f64 = 7.0 => Key::within(1.0..=100.0).slider(2.0..=30.0).label("length"),
        /// The time at which the next four keys hold.
        start: f64 = 0.0 => Key::TIME,
        position: DVec2 = dvec2(0.0, -13.0) => Key::POSITION,
        /// Degrees from -z toward +x.
        heading: f64 = 90.0 => Key::ANGLE,
        /// m/s; astern if negative.
        speed: f64 = 3.0 => Boat::SPEED.label("first speed"),
        /// Degrees per second, to starboard.
        turn: f64 = -10.0 => Boat::TURN.label("first turn"),
        /// Seconds that the wake lasts.
        wake: f64 = 12.0 => Key::within(0.0..=60.0).slider(0.0..=30.0).label("wake, s"),
        /// Reads the camera in the boat's frame: x to starboard, -z ahead.
        chase: bool = false,
        /// Later changes of speed and turn. Steering adds to them.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        course: Vec<Order> = Vec::new() => Key::list("course", Boat::MAX_ORDERS),
    }
}

table_without_defaults! {
    #[derive(Copy)]
    Order {
        time: f64 => Key::TIME,
        speed: f64 => Boat::SPEED,
        #[serde(default)]
        turn: f64 => Boat::TURN,
    }
}

impl Boat {
    pub const MAX_ORDERS: usize = 4096;
    pub const SPEED: Key = Key::within(-5.0..=30.0).slider(-3.0..=15.0);
    const TURN: Key = Key::within(-90.0..=90.0).slider(-30.0..=30.0);
}
