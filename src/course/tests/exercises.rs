//! The exercise cards: their places in the course, their solutions, and what each says of a slip.

use super::*;
use crate::check::exercises::exercises;
use crate::check::{Detail, EXERCISES, Marker};
use crate::model::scene::built_in::LESSONS;
use crate::testing::{library_of, shipped, with_renderer};

fn failed_steps(renderer: &mut Renderer, file: &str, text: &str) -> Vec<String> {
    let (folder, library) = library_of(&[(file, text)]);
    renderer.reload(library).unwrap();
    let mut marker = Marker::new(renderer.gl()).unwrap();
    marker.detail = Detail::Verdict;
    let steps = Vec::from_iter(
        exercises(|_| false).unwrap().tasks.iter().flat_map(|task| marker.mark(Some(folder.path()), task)),
    );
    steps.into_iter().filter(|step| step.has_failed()).map(|step| step.step).collect()
}

fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (from, to) in edits {
        assert!(text.contains(from), "{from}");
        text = text.replace(from, to);
    }
    text
}

#[test]
fn no_card_quotes_a_solution_before_its_exercise_is_revealed_and_the_exercises_hold_none() {
    with_renderer(|renderer| {
        let mut quote = |scene: &Scene| {
            let excerpt = Card::of(scene, renderer).unwrap().excerpt.map(Result::unwrap);
            Vec::from_iter(excerpt.into_iter().flat_map(|excerpt| excerpt.lines).map(|(_, line)| line))
        };
        let (mut seen, mut solutions) = (Vec::new(), 0);
        for name in LESSONS.iter().map(|lesson| lesson.name) {
            let (before, after) = (quote(&built_in(name)), quote(&revealed(name)));
            for line in after.iter().filter(|line| name.starts_with("exercise") && !before.contains(line)) {
                assert!(!seen.contains(line), "an earlier card gives away {name}: {line}");
                assert!(EXERCISES.iter().all(|exercise| !exercise.starter.contains(line)), "{line}");
                solutions += 1;
            }
            seen.extend(after);
        }
        assert_eq!(solutions, 22);
    });
}

#[test]
fn the_sine_cards_solutions_pass_step_by_step_and_their_slips_do_as_they_say() {
    with_renderer(|renderer| {
        let (height, slope) = ("pos.y += a * (sin(theta) + 1.0);", "slope += w * D * a * cos(theta);");
        let scene = claiming(renderer, "exercise-1", &[height, "the same shade of blue"]);
        claiming(renderer, "exercise-2", &[slope, "Will the picture show it? No."]);
        claiming(renderer, "exercise-3", &["Only the step exponent fails"]);
        let first = edited(
            EXERCISES[0].starter,
            &[
                ("w = 0.0", "w = 2.0 * PI / L[i]"),
                ("phi = 0.0", "phi = S[i] * w"),
                ("theta = 0.0", "theta = w * dot(D, p - center[i]) + phi * iTime + phase[i]"),
                ("pos.y += 0.0;", height),
            ],
        );
        assert_eq!(failed_steps(renderer, "sine.vert", &first), ["sine-normal", "exponent"]);
        let quoted = Card::of(&revealed("exercise-3"), renderer).unwrap().excerpt.unwrap().unwrap().lines;
        assert!(quoted.iter().any(|(_, line)| line.starts_with("slope += k")), "the answer is not the student's file");
        let unshaded = picture(renderer, &scene);
        assert!(unshaded.rgb.chunks(3).all(|pixel| pixel == [50, 88, 167] || pixel[2] < 40));

        let second = |normal| edited(&first, &[("slope += vec2(0.0);", slope), ("n = vec3(0.0, 1.0, 0.0)", normal)]);
        assert_eq!(failed_steps(renderer, "sine.vert", &second("n = vec3(-slope.x, 1.0, -slope.y)")), ["exponent"]);
        let right = picture(renderer, &scene);
        assert_eq!(
            failed_steps(renderer, "sine.vert", &second("n = vec3(slope.x, 1.0, slope.y)")),
            ["sine-normal", "exponent"]
        );
        assert_eq!(difference(&right, &picture(renderer, &scene)), 0.0);

        let no_k = edited(&shipped("sine.vert"), &[("slope += k * ", "slope += ")]);
        assert_eq!(failed_steps(renderer, "sine.vert", &no_k), ["exponent"]);
    });
}

#[test]
fn the_gerstner_cards_slips_do_as_they_say() {
    with_renderer(|renderer| {
        let several = claiming(renderer, "exercise-4", &["No, since waveNum is 1", "their crests can loop"]);
        claiming(renderer, "exercise-5", &["has no x or z part and points straight up", "wrong on the slopes"]);
        let parallel = "wave=[{ wavelength = 9, amplitude = 1, steepness = 0.9 }, { wavelength = 7, amplitude = 1, steepness = 0.9 }]";
        let several = changed(&several, &[parallel]);
        let one = changed(&several, &["wave=[{ wavelength = 16, amplitude = 2 }]"]);
        let (crest, slope) = (DVec2::X * 4.0, DVec2::X * 2.0);
        let at = |renderer: &mut Renderer, rest| {
            renderer.measure().capture_points(&one, Placement::default(), &[rest]).unwrap()[0]
        };
        let right = [at(renderer, crest), at(renderer, slope)];

        let slips = edited(&shipped("gerstner.vert"), &[(" * waveNum,", ","), ("n.y -= q * w * a * sin(theta);", "")]);
        failed_steps(renderer, "gerstner.vert", &slips);
        assert!(at(renderer, slope).position.distance(right[1].position) < 1e-4);
        assert!(at(renderer, crest).normal.distance(right[0].normal) < 1e-3);
        assert!(at(renderer, slope).normal.distance(right[1].normal) > 0.1);
        let all = renderer.measure().capture(&several, Placement::default(), 0..several.grid.vertex_count()).unwrap();
        let footprint =
            |i: usize| (all[i + 1].position - all[i].position).cross(all[i + 150].position - all[i].position).y;
        assert!((0..149 * 150).filter(|i| i % 150 < 149).any(|i| footprint(i) < 0.0));
    });
}
