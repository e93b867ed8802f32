//! Waves from wind (section 1.2.3): a pure function of seed and time.

use std::f64::consts::TAU;

use glam::DVec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::keys::{Key, MAX_WAVES, table};

use super::{Shape, Wave, deep_water_speed, smoothstep};

table! {
    Wind {
        seed: u32 = 1 => Key::SEED,
        count: u32 = 4 => Key::within(1.0..=MAX_WAVES as f64).label("count"),
        /// The median. Waves are drawn between half and twice this.
        wavelength: f64 = 20.0 => Key::within(0.002..=50_000.0).slider(1.0..=100.0).log().label("median L"),
        /// A / L, the same for every wave.
        amplitude_ratio: f64 = 0.025 => Key::within(0.0..=0.1).slider(0.0..=0.05).label("A / L"),
        /// Q.
        steepness: f64 = 0.625 => Key::within(0.0..=10.0).slider(0.0..=2.0).label("Q"),
        /// Where the wind blows to, and the crests travel.
        direction: DVec2 = DVec2::new(1.0, 0.0) => Key::DIRECTION.label("toward"),
        /// Degrees each way.
        spread: f64 = 15.0 => Key::within(0.0..=180.0).label("spread"),
        /// Seconds to fade one wave out, and again to fade its successor in.
        fade: f64 = 6.0 => Key::within(0.1..=10_000.0).slider(0.5..=30.0).log().label("fade, s"),
    }
}

impl Wind {
    pub fn waves(&self, time: f64) -> impl Iterator<Item = Wave> {
        (0..self.count).map(move |slot| self.wave(slot, time))
    }

    pub fn wavelength_range(&self) -> [f64; 2] {
        [self.wavelength / 2.0, self.wavelength * 2.0]
    }

    /// Slots take turns to be replaced, two fades apart. At time 0 every wave is whole.
    fn wave(&self, slot: u32, time: f64) -> Wave {
        let count = f64::from(self.count);
        let life = 2.0 * self.fade * count;
        let since_first_swap = time - self.fade * f64::from(2 * slot + 1);
        let generation = (since_first_swap / life).floor();
        let age = since_first_swap - generation * life;

        let mut random = seeded(self.seed, slot, generation as i64);
        // Each slot picks from its own range of wavelengths, so the sea always has long and short waves.
        let band = (f64::from(slot) + random.random::<f64>()) / count;
        // From 2 through 1 to 1/2, without `powf`, whose last digit depends on the platform.
        let wavelength = self.wavelength * (2.0 - band) / (1.0 + band);
        let heading = heading_near(self.direction, self.spread, random.random());
        let phase = TAU * random.random::<f64>();
        Wave {
            shape: Shape::Directional(-heading),
            wavelength,
            speed: deep_water_speed(wavelength),
            amplitude: self.amplitude_ratio * wavelength,
            steepness: self.steepness,
            phase: Wave::phase_at(wavelength, deep_water_speed(wavelength), phase, time),
            fade: smoothstep(0.0, self.fade, age.min(life - age)),
        }
    }
}

/// A generator of its own for each draw, so that seeking needs no history.
pub(super) fn seeded(seed: u32, slot: u32, generation: i64) -> Xoshiro256PlusPlus {
    let stream = Xoshiro256PlusPlus::seed_from_u64(u64::from(seed) << 32 | u64::from(slot)).random::<u64>();
    Xoshiro256PlusPlus::seed_from_u64(stream.wrapping_add_signed(generation))
}

/// A unit vector within `spread` degrees of `direction`; `share` runs from 0 to 1 across that fan.
pub(super) fn heading_near(direction: DVec2, spread: f64, share: f64) -> DVec2 {
    DVec2::from_angle(direction.to_angle() + (spread * (2.0 * share - 1.0)).to_radians())
}
