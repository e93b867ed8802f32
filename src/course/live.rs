//! The course as one page with running water, in which the exercises can be done.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use maud::{Markup, html};

use super::chapters::{Course, Entry};
use super::figures::Figures;
use super::handout;
use crate::check::shading::exercises::SHADING_EXERCISE;
use crate::check::{EXERCISES, Homework, Task};
use crate::export::web::{Exercise, Page, Showing, VIEWS};
use crate::model::scene::Scene;
use crate::render::Renderer;
use crate::shader::{Library, SHADING_FILE};

/// The water at the top of the page: where the course leads.
const FIRST_SCENE: &str = "
    fragment = 'shading.frag'
    background = [0.76, 0.86, 0.96]
    grid = { length = 130, vertices = 180 }
    camera = { eye = [0, 13, -6], target = [0, 0, -42] }
    uniforms.hazeDistance = 85
    lesson.sliders = ['wave.0.amplitude', 'uniforms.rippleSlope']";
/// More vertices than this around a sphere or a cube would make the page large.
const MESH_VERTICES: u32 = 72;

/// `pictures` has a PNG for each lesson. `load_shaders` gives the renderer a scene's folder of shaders.
pub fn html(
    course: &Course,
    pictures: &[Vec<u8>],
    renderer: &mut Renderer,
    load_shaders: impl Fn(&mut Renderer, &Scene) -> Result<()>,
) -> Result<String> {
    let (mut page, exercises) = (Page::default(), Homework::with_shading()?);
    let vertex_starters = EXERCISES.map(|(name, text)| (name.to_owned(), text.to_owned()));
    let vertex_starters = BTreeMap::from(vertex_starters);
    // The shading exercises run on the shipped waves, so that they need none of the earlier answers.
    let shading_starters = BTreeMap::from([(SHADING_FILE.to_owned(), SHADING_EXERCISE.to_owned())]);
    let starters_of = |task: &Task| if task.fragment.is_some() { &shading_starters } else { &vertex_starters };
    let built_in = &mut Renderer::new(renderer.gl(), Library::default())?;
    let is_set = |name: &String| course.entries.iter().any(|entry| step_of(entry) == Some(name));
    for task in exercises.marked_tasks().into_iter().filter(|task| task.steps.iter().any(|step| is_set(&step.name))) {
        page.add_task(built_in, task, starters_of(task), true)?;
    }
    let first = Scene::parse(FIRST_SCENE, &[])?;
    let first = page.add_water(
        built_in,
        Showing { name: "first", scene: &first, revealed: None, exercise: None, shows_code: false },
    )?;

    let section = |entry: &Entry| {
        load_shaders(renderer, &entry.scenes[0])?;
        let exercise = |step: &String| {
            let task =
                exercises.marked_tasks().into_iter().find(|task| task.steps.iter().any(|known| known.name == *step));
            let task = task.with_context(|| format!("lesson.exercise: `gems-water check` has no step {step:?}"))?;
            anyhow::Ok(Exercise { starters: starters_of(task), file: task.file(), steps: vec![step.clone()] })
        };
        let player =
            step_of(entry).map(exercise).transpose().and_then(|exercise| player(&mut page, renderer, entry, exercise));
        let player = player.with_context(|| entry.name.clone())?;
        Ok(html! {
            (handout::picture(entry, &pictures[entry.number - 1]))
            (handout::text(entry)?)
            div.card {
                (handout::card(entry))
                @if !entry.answer.is_empty() || !entry.answer_code.is_empty() {
                    details.reveal {
                        summary { @if step_of(entry).is_some() { "Show the answer and the solution" } @else { "Show the answer" } }
                        (handout::answer(entry))
                    }
                }
            }
            @if let Some(player) = player { (player) }
        })
    };
    let body = html! {
        (first)
        p.with-scripts {
            "Drag the water to turn it. You can edit each shader on this page, and this browser keeps your changes. \
             To hand in your work, press " b { "Download" } " once for each different file that the exercises use."
        }
        p.with-scripts {
            "You need no other program. The lessons also describe the desktop program, so skip its commands, keys and \
             mouse clicks. Where a lesson speaks of a tick or of " code { "gems-water check" } ", press " b { "Check" }
            ". Buoys and other marks show only in the still pictures."
        }
        (handout::contents_and_chapters(course, section)?)
        a.back href="#contents" { "Contents" }
    };
    page.id = Some(format!("course {}", course.title));
    page.into_html(&course.title, body)
}

fn step_of(entry: &Entry) -> Option<&String> {
    entry.scenes[0].lesson.as_ref()?.exercise.as_ref()
}

/// None for a lesson whose water needs more than a mesh and two shaders.
fn player(
    page: &mut Page,
    renderer: &mut Renderer,
    entry: &Entry,
    exercise: Option<Exercise>,
) -> Result<Option<Markup>> {
    let [scene, revealed] = entry.scenes.clone().map(|mut scene| {
        if scene.mesh.is_some() {
            scene.grid.vertices = scene.grid.vertices.min(MESH_VERTICES);
        }
        // A page does not draw B, T and N at one point, so it shows the normals everywhere.
        scene.arrows |= scene.marks.tangents.is_some();
        scene
    });
    let panes = [renderer.panes(&scene), renderer.panes(&revealed)].concat();
    if panes.iter().any(|(_, pane)| pane.needs_more_than_two_shaders() || !VIEWS.contains(&pane.view)) {
        return Ok(None);
    }
    let showing = Showing {
        name: &entry.name,
        scene: &scene,
        revealed: Some(&revealed),
        shows_code: exercise.is_some(),
        exercise,
    };
    page.add_labelled_water(renderer, showing, &|label, pane, renderer| Figures::of(pane).fill(label, renderer))
        .map(Some)
}
