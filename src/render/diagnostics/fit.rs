//! Fits the scene to a shader that is opened by its path, so that a few gentle waves fill the frame.
//!
//! The result is a list of settings. They go before the user's own, so those win.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::Result;
use glam::{DVec2, DVec3, dvec2};

use super::appearance::{changing_share, fault_of_shading, water_colors};
use super::motion::measured_clock;
use crate::model::scene::{Camera, Grid, Scene, Setting, Source, UniformValue};
use crate::model::waves::lift;
use crate::render::Renderer;
use crate::render::measure::{Waviness, lattice, positions_at, shortest_wavelength, waviness};
use crate::render::pass::has_sea_shading;
use crate::shader::{UniformKind, without_indices};

const LENGTHS: [f64; 13] = [60.0, 20.0, 10.0, 100.0, 200.0, 5.0, 2.0, 1.0, 500.0, 0.5, 1000.0, 2000.0, 10_000.0];
/// A change must lower the cost by this much. So a uniform that has little to do with the waves keeps its value.
const LEAST_GAIN: f64 = 0.1;

#[derive(Default)]
pub struct Fit {
    pub settings: Vec<Setting>,
    /// Why the fragment shader beside it is not used.
    pub warning: Option<String>,
    /// A file is broken, so the fit must be made again when one changes.
    pub is_provisional: bool,
}

impl Fit {
    /// Empty for any other source. `given` are the user's settings.
    pub fn of(renderer: &mut Renderer, source: &Source, given: &[Setting]) -> Fit {
        let Some(scene) = source.load(given).ok().filter(|scene| source.is_shader() && scene.infers_conventions())
        else {
            return Fit::default();
        };
        let mut fitter = Fitter { renderer, scene, given, fit: Fit::default() };
        // The diagnostics will report the error.
        let has_failed = fitter.run().is_err();
        Fit { is_provisional: has_failed || fitter.fit.warning.is_some(), ..fitter.fit }
    }

    pub fn note(&self) -> Option<String> {
        let list = Vec::from_iter(self.settings.iter().map(|setting| setting.to_string().replace(' ', ""))).join(" ");
        let note = format!("note: to show its waves, the scene has {list}. To change one, add --set KEY=VALUE");
        (!list.is_empty()).then_some(note)
    }
}

struct Fitter<'a> {
    renderer: &'a mut Renderer,
    /// With the settings so far.
    scene: Scene,
    given: &'a [Setting],
    fit: Fit,
}

impl Fitter<'_> {
    fn run(&mut self) -> Result<()> {
        self.choose_clock()?;
        let mut waves = Waviness::default();
        if self.scene.mesh.is_none() && self.scene.tiles.is_none() {
            self.choose_size_and_values()?;
            self.choose_amplitudes()?;
            self.choose_offset()?;
            // On the first plane, the waves may have been too long to tell which uniform moves them.
            self.choose_clock()?;
            waves = self.waves_of(&self.scene.clone());
            self.choose_camera(&waves)?;
        }
        self.try_fragment_shader(&waves)?;
        self.choose_light(&waves)
    }

    fn is_given(&self, key: &str) -> bool {
        self.given.iter().any(|setting| setting.overlaps(key))
    }

    /// Leaves a key alone that the user has set.
    fn set(&mut self, key: &str, value: String) -> Result<()> {
        if !self.is_given(key) {
            let setting: Setting = format!("{key}={value}").parse().map_err(anyhow::Error::msg)?;
            self.scene = self.scene.with(std::slice::from_ref(&setting))?;
            self.fit.settings.push(setting);
        }
        Ok(())
    }

    fn choose_clock(&mut self) -> Result<()> {
        match measured_clock(self.renderer, &self.scene)? {
            Some((name, role)) => self.set(&format!("bind.{name}"), format!("\"{role}\"")),
            None => Ok(()),
        }
    }

    /// A value that is tried may make a loop endless, which is no fault of the shader.
    fn waves_of(&mut self, scene: &Scene) -> Waviness {
        waviness(&mut self.renderer.measure(), scene).unwrap_or_default()
    }

    fn is_aliased(&mut self, scene: &Scene) -> Result<bool> {
        let shortest = shortest_wavelength(&mut self.renderer.measure(), scene)?;
        Ok(shortest.and_then(|wavelength| scene.grid.aliasing(wavelength)).is_some())
    }

    /// Changes one thing at a time, and keeps each change that brings the waves nearer to a few gentle ones.
    fn choose_size_and_values(&mut self) -> Result<()> {
        let mut best = self.scene.clone();
        let first = self.waves_of(&best);
        let is_fine =
            (0.8..30.0).contains(&first.count) && first.slope >= 0.015 && !first.is_steep() && first.least_area > 0.2;
        let is_fine = is_fine && !self.is_aliased(&best)?;
        if is_fine && first.count < 10.0 {
            return Ok(());
        }
        let guessed = self.guessed_numbers()?;
        // All at once, since each new name makes the shader be read again.
        best.uniforms.extend(guessed.iter().map(|(name, value)| (name.clone(), UniformValue::Number(*value))));
        let mut variables = Vec::from_iter(guessed.keys().map(|name| without_indices(name)));
        variables.dedup();

        let mut least = cost(&first);
        for _ in 0..2 {
            // Where the waves can hardly be seen, only another plane can help.
            let count = if self.waves_of(&best).slope > 1e-3 { 12 } else { 0 };
            for variable in variables.iter().take(count) {
                let scenes = [0.5, 2.0, 0.2, 5.0, 0.05].map(|factor| with_scaled(&best, variable, factor));
                self.keep_best(&mut best, &mut least, scenes);
            }
            let scenes = LENGTHS.map(|length| with_length(&best, length));
            if !is_fine && !self.is_given("grid.length") {
                self.keep_best(&mut best, &mut least, scenes);
            }
        }
        // Short waves may ride on the main ones.
        if self.is_aliased(&best)? && !self.is_given("grid.length") {
            for share in [0.5, 0.25, 0.1] {
                let smaller = with_length(&best, rounded(best.grid.length * share));
                if self.waves_of(&smaller).count > 0.8 && !self.is_aliased(&smaller)? {
                    best = smaller;
                    break;
                }
            }
        }
        // What is left of a flat surface is only rounding.
        if self.waves_of(&best).slope < 2e-4 {
            return Ok(());
        }
        if best.grid.length != self.scene.grid.length {
            self.set("grid.length", best.grid.length.to_string())?;
        }
        for (name, value) in guessed {
            let chosen = best.uniforms[&name].numbers()[0];
            if chosen != value {
                self.set(&format!("uniforms.{name}"), chosen.to_string())?;
            }
        }
        Ok(())
    }

    /// The scene's waves are gentle in the tutorial's formula, but another formula may make them steep.
    fn choose_amplitudes(&mut self) -> Result<()> {
        let slope = self.waves_of(&self.scene.clone()).slope;
        if slope > 1.2 && self.renderer.measure().vertex_shader(&self.scene)?.reads_waves() && !self.is_given("wave") {
            for (index, wave) in self.scene.waves.clone().iter().enumerate() {
                self.set(&format!("wave.{index}.amplitude"), rounded(wave.amplitude * 0.5 / slope).to_string())?;
            }
        }
        Ok(())
    }

    fn keep_best(&mut self, best: &mut Scene, least: &mut f64, others: impl IntoIterator<Item = Scene>) {
        for other in others {
            if *least <= LEAST_GAIN {
                return;
            }
            let cost = cost(&self.waves_of(&other));
            if cost < *least - LEAST_GAIN {
                *best = other;
                *least = cost;
            }
        }
    }

    /// Each float of the vertex shader's whose value the program has guessed from its name.
    fn guessed_numbers(&mut self) -> Result<BTreeMap<String, f64>> {
        let mut measure = self.renderer.measure();
        let mut guessed = BTreeMap::new();
        let vertex = measure.vertex_shader(&self.scene)?;
        for control in measure.controls(&Scene { fragment: None, ..self.scene.clone() })? {
            let name = control.uniform.name;
            let kind = control.uniform.kind;
            if kind == UniformKind::Float
                && vertex.has_starting_value(&name)
                && !self.scene.uniforms.contains_key(&name)
            {
                guessed.extend(control.initial.map(|numbers| (name, rounded(numbers[0]))));
            }
        }
        Ok(guessed)
    }

    /// RenderPlane has the origin on its edge. A shader with rings, or with a falloff, expects it in the middle.
    fn choose_offset(&mut self) -> Result<()> {
        let scene = self.scene.clone();
        let grid = self.scene.grid;
        let centred = with_length(&scene, grid.length);
        let points = &lattice(&centred, DVec2::ZERO)[..200];
        let mut heights = |change: fn(DVec2) -> DVec2| {
            let rests = Vec::from_iter(points.iter().copied().map(change));
            let positions = positions_at(&mut self.renderer.measure(), &centred, 1.91, &rests)?;
            anyhow::Ok(Vec::from_iter(positions.iter().map(|position| position.y)))
        };
        let own = heights(|point| point)?;
        let turned = heights(|point| point.rotate(DVec2::from_angle(1.0)))?;
        let distance = |others: &[f64]| own.iter().zip(others).map(|(a, b)| (a - b).abs()).sum::<f64>();
        let gain = self.waves_of(&centred).slope / self.waves_of(&scene).slope;
        // Rings that are drawn from uv go with the plane, and the slope then stays as it is.
        let has_rings = distance(&turned) < 0.01 * distance(&own[1..]) && (gain - 1.0).abs() > 1e-4;
        if has_rings || gain > 1.3 || self.fit.settings.iter().any(|setting| setting.overlaps("grid.length")) {
            self.set("grid.offset", format!("0,{}", grid.length / 2.0))?;
        }
        Ok(())
    }

    /// The tutorial's camera, moved and scaled to the box that the waves fill.
    fn choose_camera(&mut self, waves: &Waviness) -> Result<()> {
        let grid = self.scene.grid;
        let tutorial = Grid::default();
        let middle = waves.low.midpoint(waves.high);
        let sides = (waves.high - waves.low) * DVec3::new(1.0, 2.0, 1.0);
        let is_as_plane = (0.7..1.3).contains(&(sides.max_element() / grid.length));
        let size = if is_as_plane { grid.length } else { sides.max_element() };
        let is_in_place = middle.distance(lift(grid.middle(), 0.0)) < 0.15 * size;
        if size < 1e-4 || (is_as_plane && is_in_place) && self.fit.settings.iter().all(|set| !set.overlaps("grid")) {
            return Ok(());
        }
        let camera = Camera::default();
        for (key, point) in [("camera.eye", camera.eye), ("camera.target", camera.target)] {
            let moved = middle + (point - lift(tutorial.middle(), 0.0)) * size / tutorial.length;
            // To a hundredth of the size.
            let decimals = (2.0 - size.log10().floor()).max(0.0) as usize;
            self.set(key, format!("{:.decimals$}", moved))?;
        }
        Ok(())
    }

    fn try_fragment_shader(&mut self, waves: &Waviness) -> Result<()> {
        let Some(name) = self.scene.fragment.clone().filter(|_| !self.is_given("fragment")) else { return Ok(()) };
        let fault = match water_colors(self.renderer, &self.scene).map(|colors| fault_of_shading(&colors)) {
            Err(error) => Some(format!("{error:#}")),
            // There are no waves to hide.
            Ok(_) if waves.is_flat => None,
            Ok(Some(fault)) => Some(format!("it {fault}")),
            Ok(None) => self.hides_motion()?.then(|| "its colours do not follow the waves".to_owned()),
        };
        let Some(fault) = fault else { return Ok(()) };
        // If this shows nothing either, the fault is the vertex shader's.
        if !water_colors(self.renderer, &Scene { fragment: None, ..self.scene.clone() })?.is_empty() {
            self.fit.warning =
                Some(format!("diffuse.frag lights the water in place of the fragment shader in {name}: {fault}"));
            self.set("fragment", "\"\"".to_owned())?;
        }
        Ok(())
    }

    /// Whether a plain low light shows much more of the motion. An unlit texture on low waves shows almost none.
    fn hides_motion(&mut self) -> Result<bool> {
        let own = changing_share(self.renderer, &self.scene)?;
        if own > 0.1 {
            return Ok(false);
        }
        let low_light = "uniforms.lightDir=[1, 0.6, 0.5]".parse().map_err(anyhow::Error::msg)?;
        let plain = Scene { fragment: None, ..self.scene.with(&[low_light])? };
        Ok(changing_share(self.renderer, &plain)? > 0.1 + 3.0 * own)
    }

    /// A light from above shows only steep slopes. A low one shows gentle slopes too, but leaves the water darker.
    fn choose_light(&mut self, waves: &Waviness) -> Result<()> {
        let vertex = self.renderer.measure().vertex_shader(&self.scene)?;
        let has_own_light = self.scene.fragment.is_some() || has_sea_shading(&self.scene) || vertex.uses("lightDir");
        let is_gentle = !waves.is_flat && (1e-4..0.55).contains(&waves.slope);
        if has_own_light || self.is_given("uniforms.lightDir") || !is_gentle {
            return Ok(());
        }
        let (sin, cos) = (4.0 * waves.slope).clamp(0.01, 0.9).sin_cos();
        self.set("uniforms.lightDir", format!("{:.3}", lift(waves.direction * cos, sin)))?;
        if sin < 0.7 && !vertex.uses("waterColor") {
            self.set("uniforms.waterColor", format!("{:.2}", DVec3::new(0.196, 0.346, 0.654) * 0.8 / sin))?;
        }
        Ok(())
    }
}

/// 0 for a few gentle waves that do not fold.
fn cost(waves: &Waviness) -> f64 {
    let outside = |value: f64, range: RangeInclusive<f64>| {
        let value = value.max(1e-4);
        (value / value.clamp(*range.start(), *range.end())).ln().abs()
    };
    let folding = (1.0 + 10.0 * (0.4 - waves.least_area).max(0.0)).ln();
    2.0 * outside(waves.count, 1.0..=7.0) + outside(waves.count, 2.5..=7.0) + outside(waves.slope, 0.15..=0.7) + folding
}

/// With the origin in its middle.
fn with_length(scene: &Scene, length: f64) -> Scene {
    let mut scene = scene.clone();
    scene.resize_plane(length);
    scene.grid.offset = dvec2(0.0, length / 2.0);
    scene
}

/// The items of an array are scaled together.
fn with_scaled(scene: &Scene, variable: &str, factor: f64) -> Scene {
    let mut scene = scene.clone();
    for (_, value) in scene.uniforms.iter_mut().filter(|(name, _)| without_indices(name) == variable) {
        *value = UniformValue::Number(rounded(value.numbers()[0] * factor));
    }
    scene
}

/// To three digits.
fn rounded(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}
