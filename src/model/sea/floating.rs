//! How buoys and the boat sit on the water.

use anyhow::Result;
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::course::STEP;
use super::{BoatState, Course, SurfacePoint, WaterSurface, hull};
use crate::model::scene::{Boat, Buoy, Scene};
use crate::model::waves::{Seabed, lift};

/// Each pose is simulated afresh over this many steps, by which time the start is forgotten to a
/// few parts in a million. So a pose depends on the time alone, not on the frames before it.
const WARM_UP_STEPS: i64 = 120;
/// Radians per second, and the share of critical damping.
const BOB_FREQUENCY: f64 = 4.0;
const DAMPING: f64 = 0.75;

/// Where buoyancy acts, as shares of the length: four pairs, evenly about the middle.
const SAMPLES: [DVec2; 8] = [
    dvec2(-0.07, -0.39),
    dvec2(0.07, -0.39),
    dvec2(-0.15, -0.13),
    dvec2(0.15, -0.13),
    dvec2(-0.15, 0.13),
    dvec2(0.15, 0.13),
    dvec2(-0.13, 0.39),
    dvec2(0.13, 0.39),
];

/// Something afloat, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floater {
    pub position: DVec3,
    pub rotation: DQuat,
    pub size: f64,
    /// The plane that best fits the water around it.
    pub water_height: f64,
    pub water_normal: DVec3,
}

impl Floater {
    pub fn buoys(scene: &Scene, water: &mut dyn WaterSurface) -> Result<Vec<Floater>> {
        let spots = water.above(scene.time, &Vec::from_iter(scene.buoys.iter().map(|buoy| buoy.at)))?;
        Ok(scene.buoys.iter().zip(spots).map(Floater::upright_on).collect())
    }

    /// The buoys as they would sit if the waves were read at their own (x, z); none unless the scene asks.
    pub fn naive_buoys(scene: &Scene, water: &mut dyn WaterSurface) -> Result<Vec<Floater>> {
        let buoys = if scene.naive { &scene.buoys[..] } else { &[] };
        let spots = water.naive(scene.time, &Vec::from_iter(buoys.iter().map(|buoy| buoy.at)))?;
        Ok(buoys.iter().zip(spots).map(Floater::upright_on).collect())
    }

    fn upright_on((buoy, spot): (&Buoy, SurfacePoint)) -> Floater {
        let water_height = spot.height;
        let water_normal = spot.normal;
        let (height, up) = if buoy.fixed { (0.0, DVec3::Y) } else { (water_height, water_normal) };
        let rotation = DQuat::from_rotation_arc(DVec3::Y, up);
        Floater { position: lift(buoy.at, height), rotation, size: buoy.size, water_height, water_normal }
    }

    pub fn boat(boat: &Boat, bed: Option<&Seabed>, time: f64, sea: &mut dyn WaterSurface) -> Result<Floater> {
        let course = Course::of(boat, bed);
        let state = course.at(time);
        let DVec3 { x: roll, y: heave, z: pitch } = attitude(boat, &course, time, sea)?;
        let water = water_plane(boat, &state, sea)?;
        let yaw = DQuat::from_rotation_y(-state.heading);
        let floater = Floater {
            position: lift(state.position, heave),
            rotation: yaw * DQuat::from_rotation_x(-pitch.atan()) * DQuat::from_rotation_z(roll.atan()),
            size: boat.length,
            water_height: water.y,
            water_normal: yaw * dvec3(-water.x, 1.0, -water.z).normalize(),
        };
        Ok(Floater { position: floater.position + DVec3::Y * floater.swamping(time, sea)?.max(0.0), ..floater })
    }

    pub fn world_point(&self, model: DVec3) -> DVec3 {
        self.position + self.rotation * (model * self.size)
    }

    /// How far the hull must rise to keep its upper edge out of the water.
    fn swamping(&self, time: f64, sea: &mut dyn WaterSurface) -> Result<f64> {
        const SPARE_FREEBOARD: f64 = 0.02;
        let rail: Vec<_> = hull::rail_points().map(|point| self.world_point(point)).collect();
        let water = sea.heights(time, &Vec::from_iter(rail.iter().map(|point| point.xz())))?;
        let over = rail.iter().zip(water).map(|(point, water)| water - point.y);
        Ok(over.fold(f64::MIN, f64::max) + SPARE_FREEBOARD * self.size)
    }
}

/// The slope to starboard, the height, and the slope astern of the water under the sample points.
fn water_plane(boat: &Boat, state: &BoatState, sea: &mut dyn WaterSurface) -> Result<DVec3> {
    let samples = SAMPLES.map(|sample| sample * boat.length);
    let heights = sea.heights(state.time, &samples.map(|sample| state.world_point(sample)))?;
    let moment: DVec2 = samples.iter().zip(&heights).map(|(sample, height)| sample * height).sum();
    let inertia: DVec2 = samples.iter().map(|sample| sample * sample).sum();
    Ok(lift(moment / inertia, heights.iter().sum::<f64>() / SAMPLES.len() as f64))
}

/// Roll, heave and pitch, laid out like `water_plane`. Each sample point pushes up in proportion to
/// how deep it is, which sums to a damped spring toward that plane.
fn attitude(boat: &Boat, course: &Course, time: f64, sea: &mut dyn WaterSurface) -> Result<DVec3> {
    const STEEPEST: f64 = 0.7;
    let mut balance = |step: i64| {
        let state = course.at(step as f64 * STEP);
        // The bow lifts with speed, and the boat leans into a turn.
        let trim = dvec3(-0.08 * (state.speed * state.turn).tanh(), 0.0, -0.05 * (state.speed / boat.length).tanh());
        let limit = lift(DVec2::splat(STEEPEST), f64::MAX);
        anyhow::Ok((water_plane(boat, &state, sea)? + trim).clamp(-limit, limit))
    };
    let last = (time / STEP).floor() as i64;
    let mut water = balance(last - WARM_UP_STEPS)?;
    let mut before = water;
    let mut state = water;
    let mut velocity = DVec3::ZERO;
    for step in last - WARM_UP_STEPS..=last {
        let next_water = balance(step + 1)?;
        // Drag acts against the water, half of whose motion reaches down to the keel.
        let drag = 2.0 * DAMPING * BOB_FREQUENCY * (0.5 * (next_water - water) / STEP - velocity);
        velocity += (BOB_FREQUENCY.powi(2) * (water - state) + drag) * STEP;
        before = state;
        state += velocity * STEP;
        water = next_water;
    }
    Ok(before.lerp(state, time / STEP - last as f64))
}
