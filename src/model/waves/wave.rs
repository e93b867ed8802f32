//! One wave: the twin of the first lines in the loops of sine.vert and gerstner.vert.

use std::f64::consts::TAU;

use glam::DVec2;

use super::smoothstep;

/// m/s², as in the chapter.
const GRAVITY: f64 = 9.8;

/// Equation 13, as a speed in m/s.
pub fn deep_water_speed(wavelength: f64) -> f64 {
    (GRAVITY * wavelength / TAU).sqrt()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// The unit direction D. Crests travel along -D.
    Directional(DVec2),
    /// The centre C. Rings travel outward.
    Circular(DVec2),
}

/// A wave at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub shape: Shape,
    pub wavelength: f64,
    pub speed: f64,
    pub amplitude: f64,
    /// Q.
    pub steepness: f64,
    /// `phi t + phase`, within one turn.
    pub phase: f64,
    /// A weight on both A and q A: 0 when muted, between 0 and 1 while the wind replaces it.
    pub fade: f64,
}

/// A wave at one instant and one rest point, in the chapter's symbols, with every weight applied.
#[derive(Clone, Copy, Debug)]
pub struct WaveAt {
    pub d: DVec2,
    pub w: f64,
    pub a: f64,
    pub q: f64,
    pub theta: f64,
    /// How q changes along D, per metre: only near a ring's centre.
    pub q_slope: f64,
    /// 1 / r: how fast a ring's D turns along its crest.
    pub curvature: f64,
}

impl Wave {
    /// What a shader gets in place of 0, so that the tutorial's `Q / (w A n)` is never 0 / 0.
    pub const LEAST_AMPLITUDE: f64 = 1e-20;

    /// `phi t + phase`. Reduced here, in f64, because an f32 time is centimetres off after a day.
    pub fn phase_at(wavelength: f64, speed: f64, phase: f64, time: f64) -> f64 {
        ((speed * time / wavelength).rem_euclid(1.0) * TAU + phase).rem_euclid(TAU)
    }

    pub fn w(&self) -> f64 {
        TAU / self.wavelength
    }

    /// `Q / (w A n)`, before the tutorial's clamp.
    pub fn unclamped_q(&self, wave_count: usize) -> f64 {
        self.steepness / (self.w() * self.amplitude * wave_count as f64).max(1e-30)
    }

    pub fn q(&self, wave_count: usize) -> f64 {
        self.unclamped_q(wave_count).min(1.0)
    }

    /// Section 1.3.3: whole at four mesh edges per wavelength, gone at two.
    pub fn filter_weight(&self, edge: f64) -> f64 {
        (self.wavelength / (2.0 * edge) - 1.0).clamp(0.0, 1.0)
    }

    /// The wave at rest point `p`, scaled by a further `weight` from depth or filtering.
    pub fn at(&self, p: DVec2, wave_count: usize, weight: f64) -> WaveAt {
        let w = self.w();
        let a = self.amplitude * self.fade * weight;
        let q = self.q(wave_count);
        match self.shape {
            Shape::Directional(d) => {
                let theta = w * d.dot(p) + self.phase;
                WaveAt { d, w, a, q, theta, q_slope: 0.0, curvature: 0.0 }
            }
            Shape::Circular(center) => {
                let r = p.distance(center);
                let curvature = if r > 1e-6 { 1.0 / r } else { 0.0 };
                // Sideways motion fades inside one wavelength, or the centre would fold.
                let t = (r / self.wavelength).min(1.0);
                WaveAt {
                    d: (center - p) * curvature,
                    w,
                    a,
                    q: q * smoothstep(0.0, 1.0, t),
                    theta: -w * r + self.phase,
                    q_slope: -q * 6.0 * t * (1.0 - t) / self.wavelength,
                    curvature,
                }
            }
        }
    }
}
