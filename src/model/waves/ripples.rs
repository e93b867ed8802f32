//! Texture waves (section 1.2.4): short equation-8 waves that repeat across one tile.

use std::f64::consts::TAU;

use glam::DVec2;
use rand::RngExt;

use crate::model::keys::{Key, MAX_WAVES, table};

use super::wind::{heading_near, seeded};
use super::{Shape, Wave, deep_water_speed};

/// The slope texture's side.
pub const RIPPLE_TEXELS: u32 = 256;
/// Waves per tile: the shortest spans 4 texels.
const MAX_REPEATS: f64 = RIPPLE_TEXELS as f64 / 4.0;

table! {
    Ripples(ripples) {
        seed: u32 = 1 => Key::SEED,
        count: u32 = 16 => Key::within(1.0..=MAX_WAVES as f64).label("count"),
        /// Metres covered by the texture.
        tile: f64 = 12.0 => Key::within(0.1..=1000.0).slider(2.0..=60.0).log().label("tile"),
        /// The median. Waves are drawn between a third and three times this.
        wavelength: f64 = 1.0 => Key::within(ripples.tile / MAX_REPEATS..=ripples.tile).log().label("median L"),
        /// A / L.
        amplitude_ratio: f64 = 0.005 => Key::within(0.0..=0.1).slider(0.0..=0.05).label("A / L"),
        k: f64 = 1.5 => Key::within(1.0..=32.0).log().label("k"),
        /// Where the crests travel.
        direction: DVec2 = DVec2::new(1.0, 0.0) => Key::DIRECTION.label("toward"),
        /// Degrees each way.
        spread: f64 = 100.0 => Key::within(0.0..=180.0).label("spread"),
        /// Shows the slope texture in a corner of the picture.
        show: bool = false => Key::PLAIN.label("texture in the picture"),
    }
}

impl Ripples {
    pub fn waves(&self, time: f64) -> impl Iterator<Item = Wave> {
        (0..self.count).map(move |slot| {
            let mut random = seeded(self.seed, slot, 0);
            let band = (f64::from(slot) + random.random::<f64>()) / f64::from(self.count);
            let wanted = self.wavelength * (3.0 - 2.0 * band) / (1.0 + 2.0 * band);
            // Golden-ratio steps keep waves of like length apart in heading.
            let share = (f64::from(slot) * 0.618_034 + 0.2 * random.random::<f64>()).fract();
            let d = -heading_near(self.direction, self.spread, share);
            // Whole numbers of waves along x and along z make the texture tile. Rounding can add 0.71.
            let repeats = (d * (self.tile / wanted).clamp(1.0, MAX_REPEATS - 1.0)).round();
            let wavelength = self.tile / repeats.length();
            let phase = TAU * random.random::<f64>();
            Wave {
                shape: Shape::Directional(repeats.normalize()),
                wavelength,
                speed: deep_water_speed(wavelength),
                amplitude: self.amplitude_ratio * wavelength,
                steepness: 0.0,
                phase: Wave::phase_at(wavelength, deep_water_speed(wavelength), phase, time),
                fade: 1.0,
            }
        })
    }
}
