//! Runs an exercise's reference, its other right ways and its known mistakes, and keeps their numbers.

use glam::DVec3;

use super::definition::{Definition, edited};
use crate::check::marking::case::Outcome;
use crate::check::marking::colors::{color_error, rounded};
use crate::check::marking::task::{KnownMistake, RecordedMistake};
use crate::check::{Assignment, Marker, Quantity, Step, Task, make_assignment};
use crate::model::waves::Mode;
use crate::render::gl::Gl;
use crate::testing::library_of;

/// The texts that an exercise is recorded from.
pub struct Sources<'a> {
    pub file: &'a str,
    pub reference: String,
    pub starter: &'a str,
    pub definition: String,
}

impl Sources<'_> {
    /// It tells whether a recording is out of date.
    pub fn id(&self) -> String {
        let definition = self.definition.replace("//", "").replace("/*", "");
        format!("{:016x}", crate::shader::fingerprint(&[&self.reference, self.starter, &definition].concat()))
    }
}

pub fn record(gl: &Gl, sources: &Sources) -> Assignment {
    let definition: Definition = toml::from_str(&sources.definition).unwrap();
    let marker = &mut Marker::new(gl).unwrap();
    let is_vertex_shader = sources.file.ends_with(".vert");
    let mut task = if is_vertex_shader {
        vertex_task(gl, sources, &definition)
    } else {
        fragment_task(marker, sources, &definition)
    };

    let mut solution = sources.starter.to_owned();
    for plan in &definition.steps {
        let index = task.steps.iter().position(|step| step.name == plan.name).expect(&plan.name);
        solution = edited(&solution, &plan.solution).expect(&plan.name);
        task.steps[index].solution = (!plan.solution.is_empty()).then(|| solution.clone());
        for mistake in &plan.mistakes {
            task.steps[index]
                .mistakes
                .push(KnownMistake { name: mistake.name.clone(), message: mistake.message.clone() });
            let mut texts = Vec::new();
            for edits in &mistake.ways {
                let wrong = edited(&sources.reference, edits).expect(&mistake.name);
                // A student who makes the mistake may also have written another line in another right way.
                let others = definition.right_ways.iter().flatten().filter_map(|edits| edited(&wrong, edits));
                texts.extend([wrong.clone()].into_iter().chain(others));
            }
            add_mistake(marker, &mut task, &mistake.name, &texts);
        }
    }
    let mut assignment = Assignment::empty();
    assignment.id = Some(sources.id());
    assignment.tasks.push(task);
    assignment
}

fn vertex_task(gl: &Gl, sources: &Sources, definition: &Definition) -> Task {
    /// With more points than this in each trial, the program and the course's page would grow too much.
    const MOST_POINTS: usize = 60;
    let scene_file = sources.file.replace(".vert", ".toml");
    let [scene, settings] = [&definition.scene, &definition.assignment].map(toml::Table::to_string);
    let (folder, _) =
        library_of(&[(sources.file, &sources.reference), (&scene_file, &scene), ("assignment.toml", &settings)]);
    let mut task = make_assignment(gl, folder.path()).unwrap().without_private_trials().tasks.remove(0);
    for trial in &mut task.trials {
        // Every fourth point of the cross-section stays, and so does its middle.
        let count = trial.answers.partition_point(|answer| (answer.vertex as usize) < trial.on_section);
        let others = trial.answers.split_off(count);
        trial.answers.retain(|answer| answer.vertex % 4 == 0);
        trial.answers.extend(others.iter().step_by(others.len().div_ceil(MOST_POINTS) | 1));
        for answer in
            trial.answers.iter_mut().filter(|answer| definition.tips.iter().any(|tip| tip.distance(answer.rest) < 0.05))
        {
            answer.normals = None;
        }
        trial.hint = definition.normal_hint.clone();
        trial.refuses_nan = true;
        trial.pictures.clear();
    }
    task
}

fn fragment_task(marker: &mut Marker, sources: &Sources, definition: &Definition) -> Task {
    let mut task = Task::new(Mode::Gerstner.into(), Vec::new(), Vec::new());
    task.fragment = Some(sources.file.to_owned());
    for step in &definition.steps {
        task.steps.push(Step::new(step.name.clone(), vec![Quantity::Color]));
        task.trials.extend(step.trials.iter().map(|plan| definition.trial(step, plan)));
    }
    let mut right_texts = vec![sources.reference.clone()];
    for choices in &definition.right_ways {
        for text in right_texts.clone() {
            right_texts.extend(choices.iter().map(|edits| edited(&text, edits).unwrap()));
        }
    }
    for text in right_texts {
        let found = Vec::from_iter(outcomes(marker, &task, &text).into_iter().map(|outcome| outcome.colors));
        for (trial, found) in task.trials.iter_mut().zip(found) {
            let answer =
                Vec::from_iter(found.iter().map(|color| rounded(color.truncate().clamp(DVec3::ZERO, DVec3::ONE))));
            let colors = trial.colors.as_mut().unwrap();
            let is_same = |known: &Vec<DVec3>| known.iter().zip(&answer).all(|(a, b)| color_error(*a, *b) < 2e-4);
            if !colors.answers.iter().any(is_same) {
                colors.answers.push(answer);
            }
        }
    }
    task
}

fn outcomes<'a>(marker: &mut Marker, task: &'a Task, text: &str) -> Vec<Outcome<'a>> {
    let (folder, _) = library_of(&[(&task.file(), text)]);
    let shader = marker.load(marker.library_of(Some(folder.path()), task), task).unwrap();
    marker.outcomes(Some(folder.path()), task, &shader).unwrap()
}

/// Adds what each of `texts` gives to each trial that any of them fails.
fn add_mistake(marker: &mut Marker, task: &mut Task, name: &str, texts: &[String]) {
    let mut quantities = Vec::from_iter(task.steps.iter().flat_map(|step| step.quantities.clone()));
    quantities.dedup();
    let mut results = Vec::new();
    let mut failures = Vec::new();
    for text in texts {
        for (index, outcome) in outcomes(marker, task, text).iter().enumerate() {
            for &quantity in &quantities {
                let shown = |value: DVec3| {
                    if quantity == Quantity::Color { value.clamp(DVec3::ZERO, DVec3::ONE) } else { value }
                };
                let values = Vec::from_iter(outcome.points(quantity).iter().map(|point| rounded(shown(point.found))));
                let values = if values.iter().all(|value| value.is_finite()) { values } else { Vec::new() };
                results.push((index, RecordedMistake { name: name.to_owned(), quantity, values }));
                failures.extend((!outcome.passes(quantity)).then_some((index, quantity)));
            }
        }
    }
    results.retain(|(index, recorded)| failures.contains(&(*index, recorded.quantity)));
    for (index, recorded) in results {
        let trial = &mut task.trials[index];
        let tolerance = trial.tolerance(recorded.quantity, 0.0) / 4.0;
        let is_same = |known: &RecordedMistake| {
            let is_near =
                known.values.iter().zip(&recorded.values).all(|(a, b)| known.quantity.error(*a, *b) <= tolerance);
            known.name == name
                && known.quantity == recorded.quantity
                && known.values.len() == recorded.values.len()
                && is_near
        };
        if !trial.needs_earlier_steps && !trial.mistakes.iter().any(is_same) {
            trial.mistakes.push(recorded);
        }
    }
}
