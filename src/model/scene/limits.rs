//! What a scene may hold. A value out of range is refused, never clamped.
//!
//! Each key's own range stands beside its field. Only the rules between keys are here.

use anyhow::{Context, Result, ensure};
use glam::DVec2;

use super::{Camera, Scene};
use crate::model::keys::{Field, Key, MAX_TIME, MAX_WAVES, Table};

impl Scene {
    pub fn check_limits(&self) -> Result<()> {
        const MAX_PANES: usize = 4;
        self.check_limits_of_whole()?;
        let keeps_shaders = |other: Scene| {
            ensure!(other.shaders == self.shaders, "`shaders` is for the whole scene; use `shader` to name one file");
            Ok(())
        };
        self.revealed().and_then(keeps_shaders).context("lesson.on_reveal")?;
        check_length("", &Key::list("pane", MAX_PANES), self.panes.len())?;
        for (index, pane) in self.panes.iter().enumerate() {
            self.pane_scene(pane).and_then(keeps_shaders).with_context(|| format!("pane[{index}].set"))?;
        }
        Ok(())
    }

    /// Checks everything except the panes, which report their own errors.
    pub fn check_limits_of_whole(&self) -> Result<()> {
        const MAX_UNIFORM: f64 = 1e9;
        check_table("", &mut self.clone())?;
        ensure!(self.camera.distance() >= Camera::MIN_DISTANCE, "camera.eye is at camera.target: move one of them");
        for (name, value) in &self.uniforms {
            let fits = value.numbers().iter().all(|number| number.abs() <= MAX_UNIFORM);
            ensure!(fits, "uniforms.{name} is out of range: allowed are numbers within {MAX_UNIFORM:e}");
        }
        if let Some(click) = self.click {
            check_numbers("", &Key::POSITION.named("click"), &[click.x, click.y])?;
            check_numbers("", &Key::TIME.named("click"), &[click.z])?;
        }
        if self.mesh.is_some() {
            // A mesh's vertex is five times the size of a plane's.
            let vertices = Key::within(2.0..=1024.0).named("vertices, with [mesh],");
            check_numbers("grid.", &vertices, &[self.grid.vertices.into()])?;
        }
        for (index, wave) in self.waves.iter().enumerate() {
            ensure!(
                wave.direction.is_none() || wave.center.is_none(),
                "wave[{index}].direction and wave[{index}].center are both given: a wave has one or the other"
            );
        }
        let count = self.wave_count();
        ensure!(count <= MAX_WAVES, "wind.count and [[wave]] make {count} waves, but at most {MAX_WAVES} are allowed");
        if let Some(section) = &self.section {
            let length = Key::LENGTH.named("from to section.to: the distance");
            check_numbers("section.", &length, &[section.from.distance(section.to)])?;
        }
        if let Some(tiles) = &self.tiles {
            ensure!(tiles.cells % 2 == 0, "tiles.cells = {} is odd: allowed are even numbers", tiles.cells);
        }
        if let Some(boat) = &self.boat {
            let time = Key::within(boat.start..=MAX_TIME).named("time");
            for (index, order) in boat.course.iter().enumerate() {
                check_numbers(&format!("boat.course[{index}]."), &time, &[order.time])?;
            }
            ensure!(boat.course.is_sorted_by_key(|order| order.time), "boat.course is not in order of time");
        }
        Ok(())
    }
}

/// `prefix` is the start of the table's keys, such as `wave[2].`.
fn check_table(prefix: &str, table: &mut dyn Table) -> Result<()> {
    for (key, field) in table.fields() {
        match field {
            Field::Absent | Field::Switch(_) => {}
            Field::Whole(number) => check_numbers(prefix, &key, &[f64::from(*number)])?,
            Field::Number(number) => check_numbers(prefix, &key, &[*number])?,
            Field::Point(direction) if key.is_direction => ensure!(
                direction.is_finite() && *direction != DVec2::ZERO,
                "{prefix}direction = {direction} points nowhere: allowed is any finite [x, z] but [0, 0]"
            ),
            Field::Point(point) => check_numbers(prefix, &key, &point.to_array())?,
            Field::Vector(vector) => check_numbers(prefix, &key, &vector.to_array())?,
            Field::Table(inner) => check_table(&format!("{prefix}{}.", key.name), inner)?,
            Field::List(tables) => {
                check_length(prefix, &key, tables.len())?;
                for (index, inner) in tables.into_iter().enumerate() {
                    check_table(&format!("{prefix}{}[{index}].", key.name), inner)?;
                }
            }
        }
    }
    Ok(())
}

fn check_numbers(prefix: &str, Key { name, allowed, .. }: &Key, numbers: &[f64]) -> Result<()> {
    for number in numbers {
        let shown = || if number.abs() < 1e15 { number.to_string() } else { format!("{number:e}") };
        let [low, high] = [allowed.start(), allowed.end()];
        ensure!(allowed.contains(number), "{prefix}{name} = {} is out of range: allowed are {low} to {high}", shown());
    }
    Ok(())
}

fn check_length(prefix: &str, Key { name, allowed, .. }: &Key, length: usize) -> Result<()> {
    let most = allowed.end();
    ensure!(length as f64 <= *most, "{prefix}{name}: there are {length}, but at most {most} are allowed");
    Ok(())
}
