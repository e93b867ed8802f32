//! What the built-in lessons quote and claim. Each claim is measured on the shaders that ship.

mod course;
mod exercises;
mod meshes;
mod page;
mod sea;
mod waves;

use glam::{DVec2, DVec3};

use super::Card;
use crate::model::scene::Scene;
use crate::model::waves::Placement;
use crate::render::Renderer;
use crate::render::gl::Image;
use crate::testing::{built_in, changed};

/// The lesson's whole scene, having checked that its card, with the figures filled in, says each of `claims`.
fn claiming(renderer: &mut Renderer, name: &str, claims: &[&str]) -> Scene {
    let card = Card::of(&revealed(name), renderer).unwrap();
    let words = [card.text, card.question, card.answer.unwrap(), card.formula].join(" ").replace('`', "");
    for claim in claims {
        assert!(words.contains(claim), "{name} no longer says {claim:?}: {words}");
    }
    built_in(name).unsplit()
}

fn revealed(name: &str) -> Scene {
    changed(&built_in(name), &["lesson.reveal=true"]).as_shown()
}

fn panes(renderer: &mut Renderer, scene: &Scene) -> Vec<Scene> {
    renderer.panes(scene).into_iter().map(|(_, pane)| pane).collect()
}

fn moved(renderer: &mut Renderer, scene: &Scene, time: f64, rest: DVec2) -> DVec3 {
    let scene = Scene { time, ..scene.clone() };
    renderer.measure().capture_points(&scene, Placement::default(), &[rest]).unwrap()[0].position
}

/// At 1,000 points along x.
fn heights(renderer: &mut Renderer, scene: &Scene, length: f64) -> Vec<f64> {
    let rests = Vec::from_iter((0..1000).map(|step| DVec2::X * length * f64::from(step) / 1000.0));
    renderer
        .measure()
        .capture_points(scene, Placement::default(), &rests)
        .unwrap()
        .iter()
        .map(|at| at.position.y)
        .collect()
}

fn figure(renderer: &mut Renderer, scene: &Scene, name: &str) -> f64 {
    super::figures::Figures::of(scene).fill(&format!("{{{name}}}"), renderer).parse().unwrap()
}

fn picture(renderer: &mut Renderer, scene: &Scene) -> Image {
    renderer.picture(&Scene { antialias: false, ..scene.clone() }, [320, 180]).unwrap()
}

/// The share of the pixels that differ visibly.
fn difference(a: &Image, b: &Image) -> f64 {
    let pairs = a.rgb.chunks(3).zip(b.rgb.chunks(3));
    pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 6)).count() as f64 / (a.rgb.len() / 3) as f64
}

fn middle_pixel(image: &Image) -> [f64; 3] {
    let first = 3 * (image.size[0] * (image.size[1] / 2) + image.size[0] / 2) as usize;
    [0, 1, 2].map(|channel| image.rgb[first + channel].into())
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}
