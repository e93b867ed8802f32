//! One figure's data: its modes, its panes and its sliders.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{DVec2, DVec3};
use serde::Serialize;

use super::assets::{Assets, File, index_in};
use super::es::{page_texts, warn_if_not_webgl};
use super::sea::wind_frames;
use super::sliders::{Slider, sliders};
use super::surface::Surface;
use crate::export::uniforms::{Values, plain_frame};
use crate::model::scene::{Buoy, Camera, Compare, Marks, Scene, Section, View};
use crate::render::Renderer;
use crate::render::pass::has_sea_shading;

/// What a figure is to show.
pub struct Showing<'a> {
    /// The browser keeps the reader's edits under this name.
    pub name: &'a str,
    pub scene: &'a Scene,
    /// What it shows with a lesson's answer.
    pub revealed: Option<&'a Scene>,
    pub exercise: Option<Exercise<'a>>,
    /// Splits a pane's label into plain text and live numbers.
    pub label: &'a dyn Fn(&str, &Scene, &mut Renderer) -> Vec<TextPiece>,
}

#[derive(Serialize)]
pub struct Exercise<'a> {
    /// By their names. Each takes the place of the file that has the answer.
    #[serde(skip)]
    pub starters: &'a BTreeMap<String, String>,
    /// The reader edits these.
    pub files: Vec<String>,
    pub steps: Vec<String>,
    pub expected: Option<Expected>,
}

/// How the page shows the water that a right answer draws.
#[derive(Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", tag = "kind")]
pub enum Expected {
    /// It runs this text in place of the student's file. A challenge shows the two waters beside each other.
    Shader { text: String, has_normal: bool, is_beside: bool },
    /// A PNG file's address. Homework has this, since its page must not hold the reference.
    Picture { address: String },
}

#[derive(Serialize)]
pub struct TextPiece {
    pub text: String,
    /// The name of the live number that takes the text's place, such as `speed`.
    pub number: Option<String>,
}

impl TextPiece {
    /// `fill` gives the first value of a slot such as `{speed}`. Braces that it leaves as they are stay plain text.
    pub fn split(mut text: &str, mut fill: impl FnMut(&str) -> String) -> Vec<TextPiece> {
        let mut pieces = Vec::new();
        while let Some((before, rest)) = text.split_once('{')
            && let Some((name, after)) = rest.split_once('}')
        {
            let value = fill(&format!("{{{name}}}"));
            pieces.push(TextPiece { text: before.to_owned(), number: None });
            pieces.push(TextPiece { number: (!value.starts_with('{')).then(|| name.to_owned()), text: value });
            text = after;
        }
        pieces.push(TextPiece { text: text.to_owned(), number: None });
        pieces
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Figure {
    name: String,
    modes: Vec<Mode>,
    mode: usize,
    /// The scene without the panes' changes. The sliders and the numbers in the text belong to it.
    whole: Pane,
    panes: Vec<Pane>,
    revealed_panes: Option<Vec<Pane>>,
    sliders: Vec<Slider>,
    time: f64,
    is_still: bool,
    exercise: Option<serde_json::Value>,
}

#[derive(Serialize)]
struct Mode {
    title: String,
    vertex: usize,
    fragment: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Pane {
    label: Vec<Vec<TextPiece>>,
    /// None where the pane follows the mode.
    vertex: Option<usize>,
    fragment: Option<usize>,
    #[serde(flatten)]
    surface: Surface,
    /// The keys of the sliders that do not move it, because it sets them itself.
    fixed_keys: Vec<String>,
    is_deep_water: Vec<bool>,
    wind_frames: Vec<Values>,
    normals: String,
    view: String,
    wireframe: bool,
    arrows: bool,
    arrows_per_row: u32,
    camera: Camera,
    eye_level: Camera,
    background: DVec3,
    section: Option<Section>,
    marks: Marks,
    inspect: Option<DVec2>,
    travel: bool,
    buoys: Vec<Buoy>,
    naive: bool,
    shows_ripples: bool,
}

impl Assets {
    pub fn figure(&mut self, renderer: &mut Renderer, showing: Showing) -> Result<Figure> {
        let no_starters = BTreeMap::new();
        let starters = showing.exercise.as_ref().map_or(&no_starters, |exercise| exercise.starters);
        let scene = Scene { lesson: showing.scene.lesson.clone(), ..showing.scene.unsplit() };

        let (mut choices, mut mode) = scene.modes_on_three_keys();
        // A lesson about the scene's own shader needs no other mode, and neither does homework.
        let is_about_one = if scene.lesson.is_some() { scene.shader.is_some() } else { showing.exercise.is_some() };
        if scene.mesh.is_some() || is_about_one {
            choices = vec![scene.mode.clone()];
            mode = 0;
        }
        let mut modes = Vec::new();
        for other in choices.into_iter().map(|choice| scene.in_mode(choice)) {
            let [vertex, fragment] = self.add_shaders(renderer, &other, starters)?;
            modes.push(Mode { title: other.title().to_owned(), vertex, fragment });
        }
        let sliders = sliders(&plain_frame(renderer, &scene)?, &renderer.measure().controls(&scene)?)?;
        let whole = self.pane(renderer, &scene, &modes[mode], starters)?;

        let mut panes_of = |split: &Scene| {
            let mut panes = Vec::new();
            for (index, (label, scene)) in renderer.panes(split).into_iter().enumerate() {
                let mut pane = self.pane(renderer, &scene, &modes[mode], starters)?;
                pane.label = label.lines().map(|line| (showing.label)(line, &scene, renderer)).collect();
                let own = split.panes.get(index).filter(|_| split.compare == Compare::Off);
                for Slider { key, .. } in &sliders {
                    let is_fixed = own.is_some_and(|own| own.set.iter().any(|setting| setting.overlaps(key)));
                    pane.fixed_keys.extend(is_fixed.then(|| key.clone()));
                }
                if scene.wind.is_some() && scene.tiles.is_none() {
                    pane.wind_frames = wind_frames(renderer, &scene)?;
                }
                panes.push(pane);
            }
            // Where each of several panes has its own value, the slider moves the last one.
            if let [earlier @ .., last] = &mut panes[..]
                && !earlier.is_empty()
            {
                last.fixed_keys.retain(|key| earlier.iter().any(|pane| !pane.fixed_keys.contains(key)));
            }
            anyhow::Ok(panes)
        };
        let panes = panes_of(showing.scene)?;
        let differs =
            |revealed: &&Scene| revealed.panes != showing.scene.panes || revealed.unsplit() != scene.unsplit();
        let revealed_panes = showing.revealed.filter(differs).map(panes_of).transpose()?;
        Ok(Figure {
            name: showing.name.to_owned(),
            modes,
            mode,
            whole,
            panes,
            revealed_panes,
            sliders,
            time: scene.time,
            is_still: showing.scene.is_held_still(),
            exercise: showing.exercise.as_ref().map(serde_json::to_value).transpose()?,
        })
    }

    fn add_shaders(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        starters: &BTreeMap<String, String>,
    ) -> Result<[usize; 2]> {
        let files = page_texts(&plain_frame(renderer, scene)?, renderer.library())?;
        let known = self.files.len();
        let indices = files.map(|(name, text)| match starters.contains_key(&name) {
            true => self.add_work(starters, &name),
            false => index_in(&mut self.files, File { name, text, is_work: false }),
        });
        if self.files.len() > known {
            warn_if_not_webgl(
                renderer,
                &indices.map(|index| (self.files[index].name.clone(), self.files[index].text.clone())),
            );
        }
        Ok(indices)
    }

    fn pane(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        mode: &Mode,
        starters: &BTreeMap<String, String>,
    ) -> Result<Pane> {
        let [vertex, fragment] = self.add_shaders(renderer, scene, starters)?;
        let frame = plain_frame(renderer, scene)?;
        let mut surface = self.surface(renderer, &frame, Default::default())?;
        surface.mesh = self.add_mesh(renderer, scene)?;
        Ok(Pane {
            label: Vec::new(),
            vertex: Some(vertex).filter(|vertex| *vertex != mode.vertex),
            fragment: Some(fragment).filter(|fragment| *fragment != mode.fragment),
            surface,
            fixed_keys: Vec::new(),
            is_deep_water: scene.waves.iter().map(|wave| wave.speed.is_none()).collect(),
            wind_frames: Vec::new(),
            normals: frame.features.displacement.normals.to_string(),
            view: scene.view.to_string(),
            wireframe: scene.wireframe,
            arrows: scene.arrows,
            arrows_per_row: scene.arrows_per_row,
            camera: scene.camera,
            eye_level: scene.eye_level_camera(),
            background: scene.background(),
            section: scene.section,
            marks: scene.marks,
            inspect: scene.inspect,
            travel: scene.travel,
            buoys: scene.buoys.clone(),
            naive: scene.naive,
            shows_ripples: scene.ripples.as_ref().is_some_and(|ripples| ripples.show),
        })
    }
}

/// Whether a page can draw all of it. The sea's own shading, the boat, the mirrors and the depth passes need the program.
pub fn can_draw(scene: &Scene) -> bool {
    let Scene { boat, reflection, refraction, shadows, prepass, view, .. } = scene;
    let has_other_pass =
        boat.is_some() || reflection.is_some() || refraction.is_some() || shadows.is_some() || prepass.is_some();
    !has_other_pass && !has_sea_shading(scene) && *view != View::Rings
}
