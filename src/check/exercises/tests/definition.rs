//! An exercise's `.toml` file: its trials, the other right ways to write it, and its known mistakes.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec3};
use serde::Deserialize;

use crate::check::marking::colors::{Colors, rounded};
use crate::check::marking::task::Trial;
use crate::model::scene::{Scene, Setting};
use crate::model::waves::lift;
use crate::render::Sample;

/// Each pair is a piece of a shader's text, and what takes its place.
pub type Edits = Vec<[String; 2]>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definition {
    /// A vertex shader gets its trials from this scene, as in `assign`. A fragment shader's trials start from it.
    pub scene: toml::Table,
    /// For a vertex shader: the keys of a lecturer's assignment.toml.
    pub assignment: toml::Table,
    /// For a vertex shader: the rest points at which the surface has no true normal.
    pub tips: Vec<DVec3>,
    /// For a vertex shader: it is shown with a wrong normal whose cause is not found.
    pub normal_hint: Option<String>,
    /// For a fragment shader: for each of red, green and blue.
    pub tolerance: f64,
    /// Edits to the reference that are right too. One may be taken from each of the lists.
    pub right_ways: Vec<Vec<Edits>>,
    /// The settings for each trial of the whole picture, in place of its step's.
    pub ordinary_values: Vec<Setting>,
    #[serde(rename = "step")]
    pub steps: Vec<StepPlan>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StepPlan {
    pub name: String,
    /// For all of its trials.
    pub set: Vec<Setting>,
    /// Edits to the starter file, after those of the earlier steps.
    pub solution: Edits,
    /// Only for a fragment shader. The simplest comes first.
    #[serde(rename = "trial")]
    pub trials: Vec<TrialPlan>,
    #[serde(rename = "mistake")]
    pub mistakes: Vec<MistakePlan>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MistakePlan {
    pub name: String,
    pub message: String,
    /// Each is one way to make it, as edits to the reference.
    pub ways: Vec<Edits>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrialPlan {
    name: String,
    hint: Option<String>,
    set: Vec<Setting>,
    needs_earlier_steps: bool,
    /// It has ordinary values, and samples at many heights, slopes and distances. It needs the earlier steps.
    is_whole_picture: bool,
    /// Samples, each as three angles in degrees: between the eye's ray and the surface, of the mirrored ray above the
    /// horizon, and of that ray from -z.
    rays: Vec<[f64; 3]>,
    /// Samples on a spiral around the origin, each as the metres in one pixel.
    spiral: Vec<f64>,
    /// Samples, each as its position.
    points: Vec<DVec3>,
    /// For `spiral` and `points`. It points up by default.
    normal: Option<DVec3>,
    /// 1 by default.
    normal_length: Option<f64>,
    /// The metres in one pixel, 0.01 by default.
    pixel: Option<f64>,
}

impl Definition {
    /// Its colours have no answers yet.
    pub fn trial(&self, step: &StepPlan, plan: &TrialPlan) -> Trial {
        const WHOLE_PICTURE: &str = "the simpler trials pass, but the picture is wrong when the uniforms have ordinary \
            values. Look for a variable that stands in the place of another, or a term that is left out";
        let settings = [&if plan.is_whole_picture { &self.ordinary_values } else { &step.set }[..], &plan.set].concat();
        let scene = Scene::parse(&self.scene.to_string(), &settings).unwrap();
        let samples = plan.samples(scene.camera.eye);
        let colors =
            Colors { alphas: vec![1.0; samples.len()], samples, answers: Vec::new(), tolerance: self.tolerance };
        Trial {
            name: plan.name.clone(),
            step: Some(step.name.clone()),
            needs_earlier_steps: plan.needs_earlier_steps || plan.is_whole_picture,
            hint: plan.hint.clone().or(Some(WHOLE_PICTURE.to_owned())),
            scene,
            colors: Some(colors),
            ..Trial::default()
        }
    }
}

impl TrialPlan {
    fn samples(&self, eye: DVec3) -> Vec<Sample> {
        let normal = self.normal.map_or(DVec3::Y, DVec3::normalize);
        let pixel = self.pixel.unwrap_or(0.01);
        let mut samples = Vec::new();
        let mut add = |position: DVec3, normal: DVec3, pixel: f64| {
            let [position, normal] =
                [position, normal * self.normal_length.unwrap_or(1.0)].map(|it| (it * 1e6).round() / 1e6);
            samples.push(Sample {
                position,
                normal,
                derivatives: [DVec3::X * pixel, DVec3::ZERO],
                rest: position.xz(),
            });
        };
        for &[grazing, elevation, heading] in &self.rays {
            let pitched = |degrees: f64| {
                DQuat::from_rotation_y(heading.to_radians())
                    * DQuat::from_rotation_x(degrees.to_radians())
                    * DVec3::NEG_Z
            };
            add(eye + 9.0 * pitched(elevation - 2.0 * grazing), pitched(elevation - grazing + 90.0), pixel);
        }
        for (index, pixel) in (0..).map(f64::from).zip(&self.spiral) {
            add(lift(DVec2::from_angle(2.0 * index) * (0.3 + 0.2 * index), 0.0), normal, *pixel);
        }
        for point in &self.points {
            add(*point, normal, pixel);
        }
        for index in (0..24).map(f64::from).filter(|_| self.is_whole_picture) {
            let position = dvec3(2.5 + 3.0 * (2.4 * index).sin(), 2.0 + 2.0 * (1.7 * index).sin(), -0.9 * index);
            // It is too short, as an interpolated normal is. It leans toward the eye, so that the mirrored ray points up.
            let normal = dvec3(0.15 * (1.1 * index).sin(), 0.9, 0.1 + 0.08 * (0.7 * index).cos());
            add(rounded(position), rounded(normal), (1.0 + 3.0 * index) / 100.0);
        }
        samples
    }
}

/// None if the text lacks a piece that is to be replaced.
pub fn edited(text: &str, edits: &[[String; 2]]) -> Option<String> {
    let mut text = text.to_owned();
    for [from, to] in edits {
        text = text.contains(from).then(|| text.replace(from, to))?;
    }
    Some(text)
}
