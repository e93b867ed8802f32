//! The waves, as the uniforms that the water's vertex shader reads.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use crate::model::scene::{MAX_WAVES, Scene};
use crate::model::waves::{Placement, Shape, Wave};
use crate::render::gl::{Uniforms, Value};
use crate::shader::WAVE_ARRAYS;
use crate::tutorial::water as port;

/// The waves as they are in the space `seen_from`, for a shader whose `iTime` is `clock`.
/// Each fade scales A and Q together, which leaves q as it was.
pub fn waves_seen_from(waves: &[Wave], seen_from: Placement, clock: f64) -> Vec<port::Wave> {
    let convert = |wave: &Wave| {
        let mut phase = wave.phase - Wave::phase_at(wave.wavelength, wave.speed, 0.0, clock);
        let (direction, center) = match wave.shape {
            Shape::Directional(d) => {
                phase += (d.dot(seen_from.offset) / wave.wavelength).fract() * TAU;
                (seen_from.turn().transpose() * d, None)
            }
            Shape::Circular(center) => (DVec2::X, Some(seen_from.object_point(center))),
        };
        port::Wave {
            direction,
            center,
            wavelength: wave.wavelength,
            speed: wave.speed,
            amplitude: (wave.amplitude * wave.fade).max(Wave::LEAST_AMPLITUDE),
            steepness: wave.steepness * wave.fade,
            phase: (phase + PI).rem_euclid(TAU) - PI,
        }
    };
    waves.iter().map(convert).collect()
}

/// Restores the phase that the scene lists for each wave, if the wave's phase differs from it only by whole turns.
pub fn with_starting_phases(mut waves: Vec<port::Wave>, scene: &Scene) -> Vec<port::Wave> {
    for (wave, listed) in waves.iter_mut().zip(&scene.waves) {
        let turns = (listed.phase - wave.phase) / TAU;
        // A looped animation has phases of its own.
        if (turns - turns.round()).abs() < 1e-5 {
            wave.phase = listed.phase;
        }
    }
    waves
}

/// Each array is filled to its end with `spare`, so that no earlier scene's waves are left in it.
pub fn wave_uniforms(waves: &[port::Wave], spare: port::Wave, uniforms: &mut Uniforms) {
    uniforms.set("waveNum", waves.len() as i32);
    for (name, _, numbers_of) in WAVE_ARRAYS {
        let all = waves.iter().chain(std::iter::repeat(&spare)).take(MAX_WAVES);
        uniforms.set(name, Value(all.flat_map(numbers_of).collect()));
    }
}
