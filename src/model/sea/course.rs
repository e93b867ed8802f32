//! Where the boat is at any time: arcs between orders, in closed form, so that seeking is instant.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use crate::model::scene::{Boat, MAX_POSITION, MAX_TIME, Order};
use crate::model::waves::Seabed;

/// Seconds in one step of the boat's physics.
pub const STEP: f64 = 1.0 / 30.0;

/// The boat's position, heading and motion at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoatState {
    pub time: f64,
    pub position: DVec2,
    /// Radians from -z toward +x.
    pub heading: f64,
    pub speed: f64,
    /// Radians per second.
    pub turn: f64,
}

impl BoatState {
    pub fn ahead(&self) -> DVec2 {
        dvec2(self.heading.sin(), -self.heading.cos())
    }

    pub fn starboard(&self) -> DVec2 {
        self.ahead().perp()
    }

    /// From the boat's frame, (x, z) with -z ahead, to the world.
    pub fn world_point(&self, aboard: DVec2) -> DVec2 {
        self.position + self.starboard() * aboard.x - self.ahead() * aboard.y
    }

    fn held_until(self, time: f64) -> BoatState {
        let half_turn = self.turn * (time - self.time) / 2.0;
        let chord_per_arc = if half_turn == 0.0 { 1.0 } else { half_turn.sin() / half_turn };
        let midway = BoatState { heading: self.heading + half_turn, ..self };
        let position = self.position + midway.ahead() * self.speed * (time - self.time) * chord_per_arc;
        BoatState { time, position, heading: self.heading + 2.0 * half_turn, ..self }
    }

    /// Where it stops in the shallows on its way to `until`, if it does. No step is long enough to reach the shallows.
    fn aground(self, until: f64, bed: &Seabed, length: f64) -> Option<BoatState> {
        /// Enough for kilometres along a beach. Out at sea the steps grow, and a few dozen do.
        const MOST_STEPS: usize = 4000;
        /// The water that it needs, under its middle, as a share of its length.
        const DRAUGHT: f64 = 0.16;
        let room = |state: BoatState| bed.sea_room(state.position, DRAUGHT * length);
        // A boat that starts in the shallows may go anywhere but further in.
        let least = room(self).min(0.0);
        // After one full circle, the boat only repeats its path.
        let seconds = (until - self.time).abs().min(TAU / self.turn.abs());
        let mut state = self;
        let mut sailed = 0.0;
        for _ in 0..MOST_STEPS {
            if self.speed == 0.0 || sailed >= seconds {
                break;
            }
            sailed = (sailed + (room(state) - least).max(0.02 * length) / self.speed.abs()).min(seconds);
            let next = self.held_until(self.time + sailed.copysign(until - self.time));
            if room(next) < least {
                return Some(BoatState { speed: 0.0, turn: 0.0, ..state });
            }
            state = next;
        }
        None
    }
}

/// The state at the start, at each order, and wherever the boat runs aground.
pub struct Course(Vec<BoatState>);

impl Course {
    pub fn of(boat: &Boat, bed: Option<&Seabed>) -> Course {
        let heading = boat.heading.to_radians();
        let turn = boat.turn.to_radians();
        let mut state = BoatState { time: boat.start, position: boat.position, heading, speed: boat.speed, turn };
        let aground = |state: BoatState, until| state.aground(until, bed?, boat.length);
        let mut legs = Vec::new();
        // Before the start, it lies where it would have left the shallows.
        if let Some(stop) = aground(state, -MAX_TIME) {
            legs.extend([stop, state.held_until(stop.time)]);
        }
        for order in &boat.course {
            legs.push(state);
            legs.extend(aground(state, order.time));
            let there = legs[legs.len() - 1].held_until(order.time);
            state = BoatState { speed: order.speed, turn: order.turn.to_radians(), ..there };
        }
        legs.push(state);
        legs.extend(aground(state, MAX_TIME));
        Course(legs)
    }

    pub fn at(&self, time: f64) -> BoatState {
        let leg = self.0.partition_point(|leg| leg.time <= time).saturating_sub(1);
        self.0[leg].held_until(time)
    }

    /// The frame of the chase camera: the boat's, but following its heading softly.
    pub fn chase_frame(&self, time: f64) -> BoatState {
        const LAGS: [f64; 5] = [0.0, 0.4, 0.8, 1.2, 1.6];
        let heading = LAGS.iter().map(|lag| self.at(time - lag).heading).sum::<f64>() / LAGS.len() as f64;
        BoatState { heading, ..self.at(time) }
    }
}

/// Gives a new order from the next physics step on, and keeps the later ones. `change` gets the
/// order that was in force.
pub fn steer(boat: &mut Boat, bed: Option<&Seabed>, time: f64, change: impl FnOnce(&mut Order)) {
    let time = ((time / STEP).ceil() * STEP).clamp(boat.start, MAX_TIME);
    let earlier = boat.course.iter().rfind(|order| order.time <= time);
    let in_force = earlier.map_or((boat.speed, boat.turn), |order| (order.speed, order.turn));
    let is_aground = in_force.0 != 0.0 && Course::of(boat, bed).at(time).speed == 0.0;
    let (speed, turn) = if is_aground { (0.0, 0.0) } else { in_force };
    let mut order = Order { time, speed, turn };
    change(&mut order);
    order.speed = Boat::SPEED.clamp(order.speed);
    boat.course.retain(|order| order.time != time);
    boat.course.insert(boat.course.partition_point(|order| order.time < time), order);

    // When the list is full, its oldest order becomes the new start. The path after that does not change.
    if boat.course.len() > Boat::MAX_ORDERS {
        let state = Course::of(boat, bed).at(boat.course[0].time);
        let last = boat.course.remove(0);
        boat.position = state.position.clamp(DVec2::splat(-MAX_POSITION), DVec2::splat(MAX_POSITION));
        boat.heading = state.heading.to_degrees().rem_euclid(360.0);
        boat.start = last.time;
        boat.speed = last.speed;
        boat.turn = last.turn;
    }
}
