//! Splits the surface's slope into straight waves, and measures how much of each one the shader's normal has.
//!
//! A `DVec2` is used as a complex number here, and `rotate` multiplies two of them. A slope is dH/dx + i dH/dz.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use glam::{DVec2, Vec3Swizzles, dvec2};

use super::subject::Subject;

/// The number of samples along a side.
const SIDE: usize = 96;
const MOST_WAVES: usize = 20;

pub struct Wave {
    /// The wave vector w D, in radians per metre.
    pub vector: DVec2,
    /// The wave's greatest slope in the surface.
    pub slope: f64,
    /// The wave's slope in the shader's normal, as a fraction of `slope`.
    pub share: f64,
}

/// The Hann window, which keeps one wave from leaking into the measurement of another.
fn hann(index: usize, count: usize) -> f64 {
    (PI * (index as f64 + 0.5) / count as f64).sin().powi(2)
}

/// The surface's waves, with the steepest first. Empty if the surface is not mostly a sum of straight waves.
pub fn waves(subject: &mut Subject, time: f64) -> Result<Vec<Wave>> {
    let grid = subject.scene.grid;
    let spacing = grid.length / SIDE as f64;
    let step = grid.length / 6000.0;
    let corner = grid.placement().world_point(grid.middle()) - grid.length / 2.0;
    let mut rests = Vec::new();
    for index in 0..SIDE * SIDE {
        let rest = corner + dvec2((index % SIDE) as f64, (index / SIDE) as f64) * spacing;
        rests.extend([DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|way| rest + way * step));
    }
    let mut surface = Vec::new();
    let mut normal = Vec::new();
    for [here, east, west, south, north] in subject.run(time, &rests)?.as_chunks().0 {
        surface.push(dvec2(east.position.y - west.position.y, south.position.y - north.position.y) / (2.0 * step));
        let unit = here.normal.normalize_or_zero();
        normal.push(-unit.xz() / unit.y.max(0.2));
    }

    let mut surface = Field::new(surface);
    let mut normal = Field::new(normal);
    let energy = surface.energy();
    let mut frequencies = Vec::new();
    while frequencies.len() < MOST_WAVES && surface.energy() > 3e-4 * energy {
        let frequency = surface.refined(surface.strongest(), 0.5);
        frequencies.push(frequency);
        surface.fit(frequencies.len() - 1, frequency);
        // Waves that are close together disturb each other's fits, so fit them all again.
        for (index, frequency) in frequencies.iter_mut().enumerate() {
            surface.unfit(index, *frequency);
            *frequency = surface.refined(*frequency, 0.06);
            surface.fit(index, *frequency);
        }
    }
    if surface.energy() > 0.03 * energy || !energy.is_finite() {
        return Ok(Vec::new());
    }
    for _ in 0..4 {
        for (index, frequency) in frequencies.iter().enumerate() {
            normal.unfit(index, *frequency);
            normal.fit(index, *frequency);
        }
    }

    let mut waves = Vec::new();
    for ((frequency, [a, b]), [c, d]) in frequencies.iter().zip(surface.fitted).zip(normal.fitted) {
        let share = (a.dot(c) + b.dot(d)) / (a.length_squared() + b.length_squared());
        waves.push(Wave { vector: frequency * TAU / grid.length, slope: a.length() + b.length(), share });
    }
    waves.sort_by(|a, b| b.slope.total_cmp(&a.slope));
    Ok(waves)
}

/// Slopes on a square of samples. A frequency is in cycles along that square's side.
struct Field {
    /// The slopes that remain after the fitted waves have been subtracted.
    rest: Vec<DVec2>,
    window: Vec<f64>,
    /// For each wave, the factors on exp(i theta) and on exp(-i theta).
    fitted: Vec<[DVec2; 2]>,
}

fn conjugate(number: DVec2) -> DVec2 {
    dvec2(number.x, -number.y)
}

/// exp(i theta) along one side.
fn phasors(cycles: f64) -> Vec<DVec2> {
    (0..SIDE).map(|index| DVec2::from_angle(TAU * cycles * index as f64 / SIDE as f64)).collect()
}

impl Field {
    fn new(rest: Vec<DVec2>) -> Field {
        // Each side's weights add up to 1.
        let window = Vec::from_iter((0..SIDE).map(|index| 2.0 * hann(index, SIDE) / SIDE as f64));
        Field { rest, window, fitted: vec![[DVec2::ZERO; 2]; MOST_WAVES] }
    }

    fn energy(&self) -> f64 {
        let weighted = |(index, slope): (usize, &DVec2)| {
            slope.length_squared() * self.window[index % SIDE] * self.window[index / SIDE]
        };
        self.rest.iter().enumerate().map(weighted).sum()
    }

    /// The windowed sum of `values` times exp(-i theta).
    fn project(&self, values: &[DVec2], phasors: &[DVec2]) -> DVec2 {
        let mut sum = DVec2::ZERO;
        for ((value, phasor), weight) in values.iter().zip(phasors).zip(&self.window) {
            sum += value.rotate(conjugate(*phasor)) * weight;
        }
        sum
    }

    fn along_rows(&self, cycles: f64) -> Vec<DVec2> {
        let phasors = phasors(cycles);
        self.rest.chunks(SIDE).map(|row| self.project(row, &phasors)).collect()
    }

    fn factor(&self, frequency: DVec2) -> DVec2 {
        self.project(&self.along_rows(frequency.x), &phasors(frequency.y))
    }

    /// The strongest whole-number frequency. A real wave also has the negative frequency, so only half are searched.
    fn strongest(&self) -> DVec2 {
        let half = SIDE as i32 / 2;
        let columns = Vec::from_iter((-half..half).map(|cycles| (f64::from(cycles), phasors(cycles.into()))));
        let mut best = (0.0, DVec2::ZERO);
        for across in (0..half).map(f64::from) {
            let rows = self.along_rows(across);
            for (along, phasors) in &columns {
                let strength = self.project(&rows, phasors).length();
                if strength > best.0 {
                    best = (strength, dvec2(across, *along));
                }
            }
        }
        best.1
    }

    /// Refines a frequency. Along each axis, it moves to the top of a parabola through three amplitudes.
    fn refined(&self, mut frequency: DVec2, step: f64) -> DVec2 {
        for way in [DVec2::X, DVec2::Y] {
            let [before, here, after] =
                [-step, 0.0, step].map(|shift| self.factor(frequency + way * shift).length().ln());
            let shift = step * (before - after) / (2.0 * (before - 2.0 * here + after));
            if shift.is_finite() {
                frequency += way * shift.clamp(-0.6, 0.6);
            }
        }
        frequency
    }

    /// Measures the wave at this frequency, and subtracts it from the field.
    fn fit(&mut self, wave: usize, frequency: DVec2) {
        for (side, frequency) in [frequency, -frequency].into_iter().enumerate() {
            self.fitted[wave][side] = self.factor(frequency);
            self.add(-self.fitted[wave][side], frequency);
        }
    }

    /// Adds a wave that `fit` has subtracted back to the field.
    fn unfit(&mut self, wave: usize, frequency: DVec2) {
        self.add(self.fitted[wave][0], frequency);
        self.add(self.fitted[wave][1], -frequency);
    }

    fn add(&mut self, factor: DVec2, frequency: DVec2) {
        let across = phasors(frequency.x);
        for (row, along) in self.rest.chunks_mut(SIDE).zip(phasors(frequency.y)) {
            let start = factor.rotate(along);
            for (slope, phasor) in row.iter_mut().zip(&across) {
                *slope += start.rotate(*phasor);
            }
        }
    }
}
