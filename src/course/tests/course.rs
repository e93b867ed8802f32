//! What holds for every card.

use super::*;
use crate::course::excerpt::excerpt;
use crate::course::figures::Figures;
use crate::model::scene::built_in::LESSONS;
use crate::render::diagnostics::Diagnostics;
use crate::shader::Library;
use crate::testing::{BASE_WAVE, released, scene, with_renderer};

#[test]
fn every_card_is_whole_in_any_mode_and_has_no_figure_left_open() {
    with_renderer(|renderer| {
        for name in LESSONS.iter().map(|lesson| lesson.name) {
            let mut scene = revealed(name);
            let lesson = scene.lesson.clone().unwrap();
            assert!(!lesson.title.is_empty() && !lesson.question.is_empty(), "{name}");
            let is_challenge = !lesson.hints.is_empty();
            assert_eq!(lesson.formula.is_empty(), is_challenge, "{name}");
            assert!(!is_challenge || (lesson.hints.len() == 3 && lesson.lines.is_empty()), "{name}");
            if [&lesson.text, &lesson.answer].iter().any(|words| words.to_lowercase().contains("press 2")) {
                scene = changed(&scene, &["mode=sine"]);
            }
            let card = Card::of(&scene, renderer).unwrap();
            let quoted = card.excerpt.unwrap().unwrap().lines;
            for part in lesson.lines.iter().chain(&lesson.answer_lines) {
                assert!(quoted.iter().any(|(_, line)| line.contains(part)), "{name} quotes {part:?}");
            }
            for words in [card.text, card.question, card.answer.unwrap()] {
                assert!(!words.is_empty() && !words.contains('{') && !words.contains(" - m"), "{name}: {words}");
            }
            assert_eq!(Diagnostics::of(renderer, &scene).messages(), [""; 0], "{name}");
        }
    });
}

#[test]
fn a_letter_is_explained_once_by_the_first_formula_that_has_it() {
    // The axes, and what the first wave's prose brings in.
    let mut known = Vec::from_iter("x y z D L S A π".split(' ').map(String::from));
    for name in LESSONS.iter().map(|lesson| lesson.name) {
        let lesson = built_in(name).lesson.unwrap();
        for symbol in lesson.symbols.iter().flat_map(|entry| entry.split_once(':').unwrap().0.split(", ")) {
            assert!(!known.iter().any(|known| known == symbol), "{name} explains {symbol} again");
            known.push(symbol.to_owned());
        }
        let formula = lesson
            .formula
            .replace("clip.w", "")
            .replace("m/s", "")
            .replace(" V ", " ")
            .replace("'s", "")
            .replace("φt", "φ t");
        for word in formula.split(|c: char| !c.is_alphabetic() && c != '_').filter(|word| word.chars().count() == 1) {
            assert!(known.iter().any(|known| known == word), "{name} does not explain {word}");
        }
    }
}

#[test]
fn only_sections_and_equations_that_the_chapter_has_are_cited() {
    let sections = [("1.2.1", 1..=2), ("1.2.2", 3..=8), ("1.2.3", 9..=13), ("1.2.4", 14..=14)];
    for name in LESSONS.iter().map(|lesson| lesson.name) {
        let lesson = built_in(name).lesson.unwrap();
        let own = sections.iter().find(|(section, _)| *section == lesson.section);
        assert!(lesson.equations.iter().all(|number| own.is_some_and(|(_, own)| own.contains(number))), "{name}");
        let is_beyond = ["plane", "object-space", "floating", "tiles", "reflection", "refraction"].contains(&name);
        assert!(!is_beyond || lesson.section.is_empty(), "{name} is not in the chapter");
    }
}

#[test]
fn what_would_give_an_answer_away_waits_for_it() {
    with_renderer(|renderer| {
        for (name, before, after) in
            [("exponent", 1, 3), ("dispersion", 1, 2), ("finite-differences", 2, 4), ("torn-cube", 2, 3)]
        {
            let shown = changed(&built_in(name), &["lesson.reveal=true"]);
            assert_eq!([renderer.panes(&built_in(name)).len(), renderer.panes(&shown).len()], [before, after]);
        }
    });
    assert!(["one-wave", "orbits", "too-few-vertices"].iter().all(|name| built_in(name).is_held_still()));
    assert!(!built_in("one-wave").as_shown().travel && revealed("one-wave").travel);
    assert!(!built_in("orbits").as_shown().section.unwrap().orbit && revealed("orbits").section.unwrap().orbit);
}

#[test]
fn every_card_leaves_most_of_the_window_to_the_picture_and_its_panes_differ_at_any_time() {
    with_renderer(|renderer| {
        let mut overlay = crate::app::overlay::Overlay::new(renderer.gl()).unwrap();
        for name in LESSONS.iter().map(|lesson| lesson.name) {
            let canvas = renderer.picture_canvas([1280, 720]).unwrap();
            let card_alone = changed(&revealed(name), &["section={}", "section="]);
            let layout = overlay.lay_out_still(renderer, &card_alone, canvas);
            assert!(layout.water.height > 440, "{name}");
            overlay.paint(layout, canvas);
            for time in [0.0, 5.3, 61.0] {
                if let [first, second, ..] = &panes(renderer, &Scene { time, ..built_in(name) })[..] {
                    let [first, second] = [first, second].map(|pane| picture(renderer, pane));
                    assert!(difference(&first, &second) > 0.005, "{name} at {time}");
                }
            }
        }
    });
}

#[test]
fn a_lesson_saved_with_the_first_release_opens_and_names_each_line_that_is_gone() {
    let mut texts = vec![include_str!("../../../tests/scenes/version-1.toml").to_owned()];
    for file in std::fs::read_dir("tests/released/scenes").unwrap() {
        texts.push(released(&format!("scenes/{}", file.unwrap().file_name().display())));
    }
    let lessons = Vec::from_iter(texts.iter().map(|text| scene(text)).filter(|scene| scene.lesson.is_some()));
    assert_eq!(lessons.len(), 30);
    for scene in lessons {
        let lesson = scene.lesson.as_ref().unwrap();
        let scene = Scene { folder: Some("tests".into()), ..scene.clone() };
        let warnings = super::super::quote_warnings(&scene, &Library::default()).join("\n");
        for part in &lesson.lines {
            let one_line = crate::model::scene::Lesson { lines: vec![part.clone()], ..lesson.clone() };
            let is_named = |gone: bool| gone == warnings.contains(&format!("{part:?}"));
            match excerpt(&one_line, &scene, &Library::default()) {
                Ok(quoted) => assert!(is_named(quoted.lines.is_empty()), "{}: {part}", lesson.title),
                Err(_) => assert!(warnings.contains("cannot be quoted"), "{}", lesson.title),
            }
        }
    }
}

#[test]
fn figures_are_measured_and_other_braces_stay() {
    with_renderer(|renderer| {
        let mut fill = |scene: &Scene, text| Figures::of(scene).fill(text, renderer);
        let base = scene(BASE_WAVE);
        assert_eq!(
            fill(&base, "{steepness_sum} {speed} {period} {lowest} {highest} {x}"),
            "0.50 1.0 6.3 -0.50 0.50 {x}"
        );
        assert_eq!(fill(&base, "{vertices} {triangles} {edge} {vertices_per_wavelength}"), "22500 44402 0.40 15.6");
        assert_eq!(
            fill(&base, "{scene.wave.0.wavelength} {scene.mode} {scene.nothing} {scene.k"),
            "6.283 gerstner - {scene.k"
        );
        // The steepest slope of this wave is asin(0.5).
        assert_eq!(fill(&base, "{worst_error}"), "0.0");
        assert_eq!(fill(&changed(&base, &["normals=rest"]), "{worst_error}"), "30.0");
        assert_eq!(fill(&changed(&base, &["mode=sine", "k=1"]), "{mean_level}"), "0.50");
    });
}

#[test]
fn a_lesson_saved_with_release_9cd7887_still_quotes_code_for_each_of_its_lines() {
    let mut lessons = 0;
    for file in std::fs::read_dir("tests/released/9cd7887/scenes").unwrap() {
        let scene = scene(&std::fs::read_to_string(file.unwrap().path()).unwrap());
        let Some(lesson) = &scene.lesson else { continue };
        lessons += 1;
        for part in &lesson.lines {
            let one_line = crate::model::scene::Lesson { lines: vec![part.clone()], ..lesson.clone() };
            let quoted = excerpt(&one_line, &scene, &Library::default()).unwrap().lines;
            assert!(!quoted.is_empty(), "{}: {part}", lesson.title);
        }
    }
    assert_eq!(lessons, 42);
}

#[test]
fn the_chapters_in_docs_are_up_to_date_and_their_pictures_are_small() {
    use crate::course::{chapters::Course, markdown};
    let sources = Vec::from_iter(LESSONS.iter().map(crate::model::scene::Source::BuiltIn));
    with_renderer(|renderer| {
        let course =
            Course::of(crate::model::scene::built_in::COURSE_TITLE.to_owned(), &sources, renderer, |_, _| Ok(()))
                .unwrap();
        let in_docs = |name: &str| std::fs::read(format!("docs/course/{name}")).unwrap_or_default();
        for (name, text) in markdown::files(&course) {
            assert!(in_docs(&name) == text, "{name} is out of date: run `gems-water handout --markdown docs/course`");
        }
        let sizes = Vec::from_iter(course.entries.iter().map(|entry| in_docs(&markdown::picture_name(entry)).len()));
        assert!(!sizes.contains(&0) && sizes.iter().sum::<usize>() < 3_000_000, "{sizes:?}");
    });
}

#[test]
fn the_marked_vertex_is_in_view_at_16_9_and_at_4_3_and_the_answer_moves_it_inward() {
    use crate::render::{gl::Viewport, pass::Frustum};
    for size in [[1280, 720], [1024, 768]] {
        let [before, after] = [built_in("matrices"), revealed("matrices")].map(|scene| {
            let frustum = Frustum::new(&scene, Viewport::of_size([size[0], size[1] * 3 / 4]), Viewport::of_size(size));
            frustum.project(crate::model::waves::lift(scene.inspect.unwrap(), 0.0)).unwrap()
        });
        assert!(before.abs().max_element() < 0.9 && after.length() < 0.8 * before.length(), "{before} {after}");
    }
}
