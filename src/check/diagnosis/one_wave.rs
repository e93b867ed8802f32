//! Comparing one wave, as measured, with the right one.
//!
//! Each aspect is judged apart from the others: the speed of a wave of the wrong length is not wrong
//! if it is that length's share of the right one. So one mistake gives few findings, and two give two.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};

use super::profile::{Measured, Profile};
use super::wave_probe::{along_and_across, wrapped};
use crate::check::finding::{Aspect, Figure, Finding, list, number, ratio, say};
use crate::model::scene::Scene;

/// `tolerance` is in metres. An irregular wave gives no findings here.
pub fn compare(right: &Measured, found: &Measured, scene: &Scene, tolerance: f64) -> Vec<Finding> {
    match (right, found) {
        (Measured::Wave(right), Measured::Wave(found)) => Comparison { right, found, scene, tolerance }.findings(),
        (Measured::Wave(right), Measured::Still(offset)) => {
            let ([low, high], level) = (right.heights().map(number), number(offset.y));
            let message = say("no-wave", &[&level, &low, &high]);
            vec![Finding::of_numbers(Aspect::Amplitude, right.amplitude(), 0.0, message)]
        }
        _ => Vec::new(),
    }
}

struct Comparison<'a> {
    right: &'a Profile,
    found: &'a Profile,
    scene: &'a Scene,
    tolerance: f64,
}

impl Comparison<'_> {
    fn findings(&self) -> Vec<Finding> {
        let mut findings = vec![self.wavelength(), self.direction(), self.amplitude(), self.sideways()];
        if self.found.has_height() && self.right.has_height() {
            findings.extend([self.level(), self.shape()]);
            // If the crests are turned by a right angle, we cannot tell forward from backward. Then these have no sign.
            if self.found.direction.dot(self.right.direction) > 0.1 {
                findings.extend([self.phase(), self.speed()]);
            }
        }
        findings.into_iter().flatten().collect()
    }

    /// The error in theta that moves a point by about half the tolerance.
    fn angle_tolerance(&self) -> f64 {
        0.5 * self.tolerance / self.right.amplitude().min(self.found.amplitude()).max(0.05)
    }

    fn scale(&self) -> f64 {
        self.found.amplitude() / self.right.amplitude()
    }

    fn ratio(&self, expected: f64, found: f64) -> String {
        ratio(expected, found, self.scene)
    }

    fn wavelength(&self) -> Option<Finding> {
        let (expected, found) = (self.right.wavelength, self.found.wavelength);
        ((found / expected - 1.0).abs() > self.angle_tolerance() / 12.0).then(|| {
            let message = say("wavelength", &[&number(found), &number(expected), &self.ratio(expected, found)]);
            Finding::of_numbers(Aspect::Wavelength, expected, found, message)
        })
    }

    fn direction(&self) -> Option<Finding> {
        let (expected, found) = (self.right.direction, self.found.direction);
        let angle = expected.angle_to(found).abs();
        (angle > self.angle_tolerance()).then(|| {
            let (yours, right, degrees) =
                (list(found.to_array()), list(expected.to_array()), number(angle.to_degrees()));
            let message = say("direction", &[&yours, &degrees, &right]);
            Finding {
                aspect: Aspect::Direction,
                expected: Figure::Direction(expected),
                found: Figure::Direction(found),
                message,
            }
        })
    }

    fn amplitude(&self) -> Option<Finding> {
        let (expected, found) = (self.right.amplitude(), self.found.amplitude());
        ((found - expected).abs() > 0.7 * self.tolerance).then(|| {
            let (yours, right) = (number(2.0 * found), number(2.0 * expected));
            let message = say("amplitude", &[&yours, &right, &self.ratio(expected, found)]);
            Finding::of_numbers(Aspect::Amplitude, expected, found, message)
        })
    }

    fn level(&self) -> Option<Finding> {
        let [right, found] = [self.right, self.found].map(Profile::heights);
        // A wave that is only too high has grown from its middle, from its troughs, or from 0.
        let kept = [
            (right[0] + right[1] - found[0] - found[1]) / 2.0,
            right[0] - found[0],
            self.scale() * right[0] - found[0],
        ];
        kept.iter().all(|gap| gap.abs() > 0.7 * self.tolerance).then(|| {
            let ([low, high], [right_low, right_high]) = (found.map(number), right.map(number));
            let message = say("level", &[&low, &high, &right_low, &right_high]);
            Finding::of_numbers(Aspect::Level, self.right.mean_level(), self.found.mean_level(), message)
        })
    }

    fn phase(&self) -> Option<Finding> {
        let ahead = wrapped(self.found.phase - self.right.phase);
        (ahead.abs() > self.angle_tolerance()).then(|| {
            let degrees = ahead.to_degrees();
            let habit = match degrees.abs().round() as i32 {
                90 => ", as cos is from sin",
                180 => ", which turns it upside down",
                _ => "",
            };
            let [expected, found] = [self.right, self.found].map(|wave| wave.phase.to_degrees());
            let message = say("phase", &[&number(found), &number(expected), &number(degrees.abs()), &habit]);
            Finding::of_numbers(Aspect::Phase, expected, found, message)
        })
    }

    fn speed(&self) -> Option<Finding> {
        let (expected, found) = (self.right.speed(), self.found.speed());
        let allowed = 2.0 * self.angle_tolerance() * (self.found.rate / self.right.rate).abs().max(1.0);
        if (self.found.rate - self.found.early_rate).abs() > 20.0 * allowed
            && (self.right.rate - self.right.early_rate).abs() < allowed
        {
            let early = self.found.early_rate * self.found.wavelength / TAU;
            let [early, later, right] = [early, found, expected].map(number);
            let message = say("uneven-speed", &[&early, &later, &right]);
            return Some(Finding::of_numbers(Aspect::Speed, expected, found, message));
        }
        let is_off = |rate: f64| (self.found.rate - rate).abs() > allowed;
        (is_off(self.right.rate) && is_off(self.right.rate * self.right.wavelength / self.found.wavelength)).then(
            || {
                let yours = match found * expected.signum() {
                    _ if self.found.rate.abs() < allowed => say("crests-still", &[]),
                    ..0.0 => say("crests-backward", &[&number(found.abs())]),
                    _ => say("crests-move", &[&number(found.abs())]),
                };
                let message = say("speed", &[&yours, &number(expected), &self.ratio(expected, found)]);
                Finding::of_numbers(Aspect::Speed, expected, found, message)
            },
        )
    }

    fn shape(&self) -> Option<Finding> {
        // From 0 in the trough to 1 on the crest.
        let share =
            |wave: &Profile, theta: f64| (wave.offset_at(theta).y - wave.heights()[0]) / (2.0 * wave.amplitude());
        let gap = |theta: &f64| (share(self.right, *theta) - share(self.found, *theta)).abs();
        let theta = thetas().max_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        (gap(&theta) > 2.0 * self.angle_tolerance()).then(|| {
            let (expected, found) = (share(self.right, theta), share(self.found, theta));
            let message = match [self.right, self.found].map(|wave| exponent_of(|theta| share(wave, theta))) {
                [Some(right), Some(yours)] => say("exponent", &[&number(yours), &number(right)]),
                _ => say("profile", &[&format!("{:.0}", theta.to_degrees()), &number(found), &number(expected)]),
            };
            Finding::of_numbers(Aspect::Shape, expected, found, message)
        })
    }

    fn sideways(&self) -> Option<Finding> {
        let Comparison { right, found, .. } = *self;
        if self.direction().is_some() {
            return None;
        }
        // The sideways motion may follow the shader's crests or the correct ones. q A may also use a wrong A or w.
        let shifts = [0.0, right.phase - found.phase];
        let gap = |shift: f64, scale: f64| {
            let gaps =
                thetas().map(|theta| found.offset_at(theta - shift).xz().distance(right.offset_at(theta).xz() * scale));
            gaps.fold(0.0, f64::max)
        };
        let stretch = found.wavelength / right.wavelength;
        let clamped = self.scene.waves.first().map_or(1.0, |wave| wave.amplitude / reach(right).max_element());
        let scales = [1.0, self.scale(), stretch.min(clamped)];
        let least_gap = |scale: f64| shifts.map(|shift| gap(shift, scale)).into_iter().fold(f64::MAX, f64::min);
        if !found.has_height() && reach(found).abs_diff_eq(reach(right), self.tolerance) {
            return None;
        }
        if scales
            .iter()
            .filter(|scale| **scale > 1e-3)
            .any(|scale| least_gap(*scale) <= 0.7 * self.tolerance * scale.max(1.0))
        {
            return None;
        }

        let (expected, yours) = (reach(right), reach(found));
        let [right_along, along, across] = [expected.x, yours.x, yours.y].map(number);
        let message = if yours.length() < self.tolerance {
            say("not-sideways", &[&right_along])
        } else if yours.y > self.tolerance + expected.y {
            say("sideways-across", &[&across, &along, &right_along])
        } else if least_gap(-yours.x / expected.x) <= self.tolerance && least_gap(yours.x / expected.x) > self.tolerance
        {
            say("sideways-reversed", &[&along, &right_along])
        } else if (yours.x - expected.x * clamped).abs() < self.tolerance && clamped > 1.01 {
            say("q-is-one", &[&along, &right_along, &number(1.0 / clamped)])
        } else if (yours.x - expected.x).abs() > 0.5 * self.tolerance {
            say("sideways-size", &[&along, &right_along, &self.ratio(expected.x, yours.x)])
        } else {
            say("sideways-moment", &[&along])
        };
        Some(Finding::of_numbers(Aspect::Sideways, expected.length(), yours.length(), message))
    }
}

fn thetas() -> impl Iterator<Item = f64> {
    (0..128).map(|step| TAU * f64::from(step) / 128.0)
}

/// The furthest that a vertex moves along the wave, and across it.
fn reach(wave: &Profile) -> DVec2 {
    wave.offsets.iter().map(|offset| along_and_across(*offset, wave.direction).abs()).fold(DVec2::ZERO, DVec2::max)
}

/// The k of equation 8 that gives this profile, if one does. At theta = 0 that is a half to the power k.
fn exponent_of(share: impl Fn(f64) -> f64) -> Option<f64> {
    let k = (-share(0.0).log2() * 100.0).round() / 100.0;
    thetas().all(|theta| (share(theta) - (theta.sin() * 0.5 + 0.5).powf(k)).abs() < 5e-3).then_some(k)
}
