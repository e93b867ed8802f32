//! A `[[wave]]` as users write it.

use glam::DVec2;

use crate::model::keys::{Key, table_without_defaults};

use crate::model::waves::{Shape, Wave, deep_water_speed};

table_without_defaults! {
    #[derive(Copy)]
    WaveSpec {
        direction: Option<DVec2> => Key::DIRECTION,
        /// In place of a direction: a circular wave.
        center: Option<DVec2> => Key::POSITION,
        wavelength: f64 => Key::LENGTH.slider(0.2..=100.0).log().label("L"),
        amplitude: f64 => Key::within(0.0..=10_000.0).slider(0.0..=4.0).label("A"),
        /// Deep water's, where none is given.
        speed: Option<f64> => Key::within(-100_000.0..=100_000.0).slider(0.0..=20.0).label("S"),
        #[serde(default = "default_steepness")]
        steepness: f64 => Key::within(0.0..=10.0).slider(0.0..=2.0).label("Q"),
        #[serde(default)]
        phase: f64 => Key::ANGLE.slider(0.0..=std::f64::consts::TAU).label("phase"),
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        mute: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        solo: bool,
    }
}

fn default_steepness() -> f64 {
    0.5
}

impl WaveSpec {
    pub fn new(direction: [f64; 2], wavelength: f64, amplitude: f64) -> WaveSpec {
        WaveSpec {
            direction: Some(direction.into()),
            center: None,
            wavelength,
            amplitude,
            speed: None,
            steepness: default_steepness(),
            phase: 0.0,
            mute: false,
            solo: false,
        }
    }

    pub fn tutorial_waves() -> Vec<WaveSpec> {
        let waves = [
            WaveSpec::new([1.0, 0.3], 17.0, 1.1),
            WaveSpec::new([0.5, -1.0], 11.0, 0.7),
            WaveSpec::new([0.4, 1.0], 7.0, 0.42),
            WaveSpec::new([-1.0, 0.4], 4.3, 0.22),
        ];
        waves.map(|wave| WaveSpec { steepness: 0.9, ..wave }).to_vec()
    }

    pub fn shape(&self) -> Shape {
        let direction = self.direction.unwrap_or(DVec2::X);
        // Scaled first, so that the length of [1e-200, 0] does not underflow.
        let unit = (direction / direction.abs().max_element()).normalize();
        self.center.map_or(Shape::Directional(unit), Shape::Circular)
    }

    pub fn actual_speed(&self) -> f64 {
        self.speed.unwrap_or_else(|| deep_water_speed(self.wavelength))
    }

    /// `soloing`: some wave of the scene is marked solo.
    pub fn at(&self, time: f64, soloing: bool) -> Wave {
        Wave {
            shape: self.shape(),
            wavelength: self.wavelength,
            speed: self.actual_speed(),
            amplitude: self.amplitude,
            steepness: self.steepness,
            phase: Wave::phase_at(self.wavelength, self.actual_speed(), self.phase, time),
            fade: f64::from(if soloing { self.solo } else { !self.mute }),
        }
    }
}
