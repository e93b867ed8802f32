//! The checker against shaders that it has never seen: seeded faults of known effect, and blind mutations.

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::assigning::make_with_worse_sine;
use super::exercises::exercises;
use super::finding::Aspect::{self, *};
use super::finding::{Figure, Finding};
use super::marking::assignment::Assignment;
use super::marking::task::Task;
use super::{Marker, StepReport};
use crate::render::Renderer;
use crate::testing::planted_mistakes::PLANTED_MISTAKES;
use crate::testing::{Random, library_of, random, released, seeded_cases, shipped, with_renderer};

/// A mode's file in both forms.
fn forms(file: &str) -> [String; 2] {
    [shipped(file), released(&format!("shaders/{file}"))]
}

fn marker(renderer: &Renderer, sine_error: f64) -> Marker {
    Marker::with_worse_sine(renderer.gl(), sine_error).unwrap()
}

fn mark(marker: &mut Marker, tasks: &[Task], file: &str, text: &str) -> Vec<StepReport> {
    let (folder, _) = library_of(&[(file, text)]);
    let tasks = tasks.iter().filter(|task| task.mode.file() == file);
    tasks.flat_map(|task| marker.mark(Some(folder.path()), task)).collect()
}

fn findings(steps: &[StepReport]) -> Vec<&Finding> {
    steps.iter().flat_map(|step| &step.findings).collect()
}

fn aspects(findings: &[&Finding]) -> Vec<Aspect> {
    let mut aspects = Vec::from_iter(findings.iter().map(|finding| finding.aspect));
    aspects.sort();
    aspects.dedup();
    aspects
}

/// Replaces whichever of these the text has, since the two forms spell a line differently.
fn edited(text: &str, spellings: &[&str], edit: impl Fn(&str) -> String) -> String {
    let found =
        spellings.iter().find(|spelling| text.contains(**spelling)).unwrap_or_else(|| panic!("no {spellings:?}"));
    text.replacen(found, &edit(found), 1)
}

/// Plants a fault of this aspect and a random size in gerstner.vert. Returns the text, and what should be measured.
fn plant(text: &str, aspect: Aspect, random: &mut Random) -> (String, Option<f64>) {
    let size = random.random_range(1.05..1.9_f64).powi(*[-1, 1].choose(random).unwrap());
    let height = ["pos.y += ", "position.y += "];
    let theta = ["float theta = "];
    match aspect {
        Wavelength => (edited(text, &["w * dot(D"], |found| format!("{size:?} * {found}")), Some(13.0 / size)),
        Speed => (edited(text, &["phi * iTime", "wave.phase;"], |found| format!("{size:?} * {found}")), None),
        Phase => (edited(text, &theta, |found| format!("{found}{size:?} + ")), Some(size.to_degrees())),
        Amplitude => (
            edited(text, &["a * sin(theta);", "A * sin(theta);"], |found| format!("{size:?} * {found}")),
            Some(1.3 * size),
        ),
        Level => (edited(text, &height, |found| format!("{found}{size:?} + ")), Some(size)),
        Sideways => (edited(text, &["xz += q"], |found| format!("{found} * {:?}", 2.0 * size + 2.0)), None),
        _ => (edited(text, &["xz -= D"], |found| format!("{found} * {size:?}")), None),
    }
}

#[test]
fn one_or_two_planted_faults_give_just_their_findings_with_their_sizes() {
    let tasks = exercises(|_| false).unwrap().tasks;
    with_renderer(|renderer| {
        let mut markers = [0.0, 5e-4].map(|sine_error| marker(renderer, sine_error));
        for seed in 0..28 {
            let (mut random, mut text) = (random(seed), forms("gerstner.vert")[seed as usize % 2].clone());
            let mut planted = match seed / 2 {
                index @ 0..7 => vec![[Wavelength, Speed, Phase, Amplitude, Level, Sideways, Normal][index as usize]],
                _ => [Wavelength, Speed, Phase, Amplitude, Level, Sideways].sample(&mut random, 2).copied().collect(),
            };
            planted.sort();
            let mut sizes = Vec::new();
            for aspect in &planted {
                let size;
                (text, size) = plant(&text, *aspect, &mut random);
                sizes.extend(size.map(|size| (*aspect, size)));
            }
            // Every other pair of forms is on a driver with a poor sine.
            let steps = mark(&mut markers[seed as usize / 2 % 2], &tasks, "gerstner.vert", &text);
            let findings = findings(&steps);
            assert_eq!(aspects(&findings), planted, "seed {seed}: {findings:#?}");
            for (aspect, size) in sizes {
                let Figure::Number(found) = findings.iter().find(|finding| finding.aspect == aspect).unwrap().found
                else {
                    panic!()
                };
                assert!((found / size - 1.0).abs() < 2e-3, "seed {seed}: {aspect} is {found}, not {size}");
            }
        }
    });
}

/// The start of a line in either form, and all that a change to it can make wrong.
const LINES: [(&[&str], &[Aspect]); 8] = [
    (&["for (int"], &[Sum, Amplitude]),
    (&["float w ="], &[Wavelength, Amplitude, Speed, Sideways, Sum, Finite]),
    (&["float phi ="], &[Speed, Sum, Finite]),
    (&["float theta ="], &[Wavelength, Direction, Amplitude, Phase, Speed, Shape, Sideways, Sum, Ring, Finite]),
    (&["float a =", "float A ="], &[Amplitude, Level, Phase, Sideways, Sum, Fade, Finite]),
    (&["float q =", "pos.xz +=", "position.xz +="], &[Sideways, Sum, Fade, Finite]),
    (&["pos.y +=", "position.y +=", "H +="], &[Amplitude, Level, Phase, Shape, Sum, Fade, Finite]),
    (
        &["n.xz -=", "n.y -=", "normal.xz -=", "normal.y -=", "slope +=", "vec3 n = vec3(-", "vec3 normal = vec3(-"],
        &[Normal, Finite],
    ),
];

/// What a hand might type in place of what.
const TYPING_ERRORS: [(&str, &str); 28] = [
    (" + ", " - "),
    (" - ", " + "),
    (" * ", " / "),
    (" / ", " * "),
    (" * ", " + "),
    ("+=", "-="),
    ("-=", "+="),
    ("+=", "="),
    ("-=", "="),
    ("sin(", "cos("),
    ("cos(", "sin("),
    ("2.0", "1.0"),
    ("2.0", "4.0"),
    ("1.0", "0.0"),
    ("1.0", "2.0"),
    ("[i]", "[0]"),
    ("w * ", ""),
    (" * w", ""),
    ("q * ", ""),
    ("D * ", "D.yx * "),
    ("(D, ", "(D.yx, "),
    ("k * ", ""),
    ("PI", "3.14"),
    ("i = 0", "i = 1"),
    (" < ", " <= "),
    ("-slope", "slope"),
    ("(theta)", "(-theta)"),
    ("a * ", ""),
];

/// Changes one thing in one line. Returns the text, that line, and what the change can make wrong.
fn mutate(text: &str, random: &mut Random) -> (String, String, &'static [Aspect]) {
    loop {
        let ((starts, aspects), (from, to)) = (LINES.choose(random).unwrap(), TYPING_ERRORS.choose(random).unwrap());
        let lines =
            Vec::from_iter(text.lines().filter(|line| starts.iter().any(|start| line.trim().starts_with(start))));
        let Some(line) = lines.choose(random).map(|line| line.split("//").next().unwrap()) else { continue };
        if let Some((at, _)) = Vec::from_iter(line.match_indices(from)).choose(random) {
            let changed = format!("{}{to}{}", &line[..*at], &line[at + from.len()..]);
            return (text.replacen(line, &changed, 1), changed, aspects);
        }
    }
}

/// `MUTANTS=1000 cargo test --lib blind -- --nocapture` tries more, and prints each.
#[test]
fn blind_mutations_get_a_finding_that_their_line_can_cause_and_no_other() {
    let count = std::env::var("MUTANTS").map_or(80, |count| count.parse().unwrap());
    let (tasks, mut wrong, mut unexplained, mut false_findings) =
        (exercises(|_| false).unwrap().tasks, 0, Vec::new(), Vec::new());
    with_renderer(|renderer| {
        let marker = &mut marker(renderer, 0.0);
        for seed in 0..count {
            let file = ["sine.vert", "gerstner.vert"][seed as usize % 2];
            let (text, line, possible) = mutate(&forms(file)[seed as usize / 2 % 2], &mut random(seed));
            let steps = mark(marker, &tasks, file, &text);
            let aspects = aspects(&findings(&steps));
            println!("{file}: {}\n    {:?}", line.trim(), findings(&steps).first().map(|finding| &finding.message));
            // It may compute the same, or not compile.
            if steps.iter().all(|step| step.has_passed()) || aspects == [Runs] {
                continue;
            }
            wrong += 1;
            if steps.iter().any(|step| step.has_failed() && (step.findings.is_empty() || step.case.is_empty())) {
                unexplained.push(line.clone());
            }
            if !aspects.iter().all(|aspect| possible.contains(aspect)) {
                false_findings.push((
                    line,
                    findings(&steps)
                        .iter()
                        .map(|finding| format!("{}: {}", finding.aspect, finding.message))
                        .collect::<Vec<_>>(),
                ));
            }
        }
    });
    println!("{wrong} wrong shaders, {} unexplained, {} with a false finding", unexplained.len(), false_findings.len());
    assert!(
        wrong > count * 3 / 4 && unexplained.is_empty() && false_findings.is_empty(),
        "{unexplained:#?} {false_findings:#?}"
    );
}

#[test]
fn on_a_driver_whose_sine_is_5e_4_off_right_files_pass_and_every_planted_mistake_is_named() {
    let tasks = exercises(|_| false).unwrap().tasks;
    with_renderer(|renderer| {
        // The driver's own error can add to the injected one, or take away from it.
        let (own_error, marker) = (marker(renderer, 0.0).sine_error, &mut marker(renderer, 5e-4));
        assert!((marker.sine_error - 5e-4).abs() < own_error + 1e-5, "{}", marker.sine_error);
        assert!(marker.sine_error > 4.9e-4 - own_error && marker.sine_error != own_error);
        for file in ["sine.vert", "gerstner.vert"] {
            let typed = std::fs::read_to_string(format!("tests/typed/{file}")).unwrap();
            for text in forms(file).into_iter().chain([typed]) {
                let steps = mark(marker, &tasks, file, &text);
                assert!(steps.iter().all(|step| step.has_passed()), "{:#?}", findings(&steps));
                // Or the test would show nothing.
                assert!(steps.iter().any(|step| step.worst.as_ref().unwrap().error > 0.001));
            }
        }
        for (file, mistake, edits) in PLANTED_MISTAKES {
            let text = edits.iter().fold(shipped(file), |text, (from, to)| text.replace(from, to));
            let steps = mark(marker, &tasks, file, &text);
            let failed = steps.iter().find(|step| step.has_failed()).unwrap_or_else(|| panic!("{edits:?} passed"));
            assert_eq!(failed.mistake.as_ref().map(ToString::to_string).as_deref(), Some(*mistake), "{edits:?}");
            assert!(!failed.findings.is_empty(), "{edits:?}");
        }
    });
}

#[test]
fn an_assignment_from_a_driver_with_a_poor_sine_passes_right_work_on_any_driver() {
    let right = shipped("examples/exp-sine.vert");
    let (key, _) = library_of(&[("own.vert", &right)]);
    with_renderer(|renderer| {
        let assignment = make_with_worse_sine(renderer.gl(), key.path(), 1.2e-4).unwrap();
        for sine_error in [0.0, -2e-4] {
            let marker = &mut Marker::with_worse_sine(renderer.gl(), sine_error).unwrap();
            let steps = mark(marker, &assignment.tasks, "own.vert", &right);
            assert!(steps.len() == 2 && steps.iter().all(StepReport::has_passed), "{:#?}", findings(&steps));
            let steps = mark(marker, &assignment.tasks, "own.vert", &right.replace("2.0 * A[i]", "2.02 * A[i]"));
            assert!(steps[0].has_failed());
        }
    });
}

const VERSION_1: &str = include_str!("../../tests/assignments/version-1.json");

/// The number of trials in each task, and of answers in each trial.
fn shape_of(assignment: &Assignment) -> Vec<Vec<usize>> {
    assignment.tasks.iter().map(|task| task.trials.iter().map(|trial| trial.answers.len()).collect()).collect()
}

proptest! {
    #![proptest_config(seeded_cases(60))]

    #[test]
    fn a_damaged_assignment_loses_no_answer_or_is_refused_with_the_place_of_the_damage(at in 0..VERSION_1.len() - 9, cut in 0..9_usize, junk in "[-0-9e.,\\[\\]{}\"a-z]{0,5}") {
        match Assignment::parse(&[&VERSION_1[..at], &junk, &VERSION_1[at + cut..]].concat()) {
            Ok(assignment) => {
                prop_assert_eq!(shape_of(&assignment), shape_of(&Assignment::parse(VERSION_1).unwrap()));
                prop_assert!(assignment.tasks[0].trials.iter().all(|trial| trial.scene.check_limits().is_ok()));
            }
            Err(error) => {
                // The file is one line. A reader can notice damage only at it or after it.
                let message = format!("{error:#}");
                let column = message.rsplit_once("line 1 column ").and_then(|(_, column)| column.parse::<usize>().ok());
                let names_a_value = ["out of range", "is damaged", "has version"].iter().any(|words| message.contains(words));
                prop_assert!(names_a_value || column.is_some_and(|column| column >= at), "{message}");
            }
        }
    }
}
