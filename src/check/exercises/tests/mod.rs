//! Holds each exercise's recorded numbers to the files that they came from. `tests/run.sh --record` writes them again.

mod definition;
mod recording;
mod shading;
mod shading_model;

use std::path::PathBuf;

use definition::{Definition, edited};
use recording::{Sources, record};

use super::{EXERCISES, Exercise, ExerciseSet, SETS, exercises};
use crate::check::{Assignment, Marker, StepReport, Task};
use crate::testing::{library_of, shipped, with_renderer};

/// Its `.toml` file, and the texts that it is recorded from.
fn sources_of(exercise: &Exercise) -> (PathBuf, Sources<'_>) {
    let mut files = SETS.get_dir(exercise.set.to_string()).unwrap().files();
    let starter = files.find(|file| file.contents() == exercise.starter.as_bytes()).unwrap();
    let path = PathBuf::from("src/check/exercises/sets").join(starter.path()).with_extension("toml");
    let definition = std::fs::read_to_string(&path).unwrap();
    (
        path,
        Sources {
            file: exercise.file,
            reference: shipped(&exercise.reference()),
            starter: exercise.starter,
            definition,
        },
    )
}

fn recorded_exercises() -> impl Iterator<Item = &'static Exercise> {
    EXERCISES.iter().filter(|exercise| exercise.set != ExerciseSet::Waves)
}

fn is_up_to_date(exercise: &Exercise) -> bool {
    let id = exercise.recording.and_then(|json| Assignment::parse(json).ok()?.id);
    id == Some(sources_of(exercise).1.id())
}

fn task_of(file: &str) -> Task {
    exercises(|exercise| exercise.file == file).unwrap().tasks.pop().unwrap()
}

fn mark(marker: &mut Marker, task: &Task, text: &str) -> Vec<StepReport> {
    let (folder, _) = library_of(&[(&task.file(), text)]);
    marker.mark(Some(folder.path()), task)
}

#[test]
#[ignore = "it writes into the source; tests/run.sh --record runs it"]
fn record_the_exercises() {
    with_renderer(|renderer| {
        for exercise in recorded_exercises().filter(|exercise| !is_up_to_date(exercise)) {
            let (path, sources) = sources_of(exercise);
            std::fs::write(path.with_extension("json"), record(renderer.gl(), &sources).to_json().unwrap()).unwrap();
        }
    });
}

/// The reference passes, the starter passes one more step with each solution, and each known mistake is named.
fn assert_marks_rightly(marker: &mut Marker, task: &Task, sources: &Sources) {
    let definition: Definition = toml::from_str(&sources.definition).unwrap();
    let mut passed = |text: &str| Vec::from_iter(mark(marker, task, text).iter().map(StepReport::has_passed));
    assert!(!passed(&sources.reference).contains(&false), "{}", sources.file);
    assert!(!passed(sources.starter).contains(&true), "{}", sources.file);
    for (index, step) in task.steps.iter().enumerate() {
        if let Some(solution) = &step.solution {
            assert_eq!(
                passed(solution),
                Vec::from_iter((0..task.steps.len()).map(|other| other <= index)),
                "{}",
                step.name
            );
        }
    }
    for step in &definition.steps {
        for mistake in &step.mistakes {
            let reports = mark(marker, task, &edited(&sources.reference, &mistake.ways[0]).unwrap());
            let report = reports.iter().find(|report| report.step == step.name).unwrap();
            let name = report.mistake.as_ref().map(ToString::to_string);
            assert_eq!(name.as_ref(), Some(&mistake.name), "{:?}", report.explanation());
        }
    }
}

#[test]
fn each_recorded_exercise_is_up_to_date_and_marks_rightly_on_a_worse_driver() {
    with_renderer(|renderer| {
        let mut marker = Marker::with_worse_sine(renderer.gl(), 2e-4).unwrap();
        for exercise in recorded_exercises() {
            assert!(is_up_to_date(exercise), "{} has changed: run tests/run.sh --record", exercise.file);
            assert_marks_rightly(&mut marker, &task_of(exercise.file), &sources_of(exercise).1);
        }
    });
}

#[test]
fn a_new_vertex_exercise_needs_only_a_reference_and_a_list_of_mistakes() {
    let starter = "#version 330 core
        in vec3 aPos; out vec3 vPosition; uniform mat4 projection, view; uniform float iTime;
        void main() { vPosition = aPos + vec3(0, 0.0, 0); gl_Position = projection * view * vec4(vPosition, 1); }";
    let definition = "[[step]]
        name = 'swell-position'
        mistake = [{ name = 'backward', message = 'it runs backward', ways = [[['+ iTime', '- iTime']]] }]";
    let reference = starter.replace("0.0", "sin(0.3 * aPos.x + iTime)");
    let sources = Sources { file: "swell.vert", reference, starter, definition: definition.to_owned() };
    with_renderer(|renderer| {
        let recording = Assignment::parse(&record(renderer.gl(), &sources).to_json().unwrap()).unwrap();
        assert_marks_rightly(&mut Marker::new(renderer.gl()).unwrap(), &recording.tasks[0], &sources);
    });
}
