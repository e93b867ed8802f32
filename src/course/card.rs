//! A lesson's words as they show now, for the window and the handout alike.

use anyhow::Result;

use super::excerpt::{Excerpt, excerpt};
use super::figures::Figures;
use super::medium::Medium;
use crate::model::scene::{Lesson, Scene};
use crate::render::Renderer;

/// In the prose, each line is a paragraph.
pub struct Card {
    pub title: String,
    /// Where the chapter has it.
    pub source: String,
    pub text: String,
    pub question: String,
    /// Those that have been opened.
    pub hints: Vec<String>,
    /// None until it is revealed.
    pub answer: Option<String>,
    pub formula: String,
    pub symbols: String,
    pub excerpt: Option<Result<Excerpt>>,
}

impl Card {
    pub fn of(scene: &Scene, renderer: &mut Renderer) -> Option<Card> {
        let lesson = scene.lesson.as_ref()?;
        let mut figures = Figures::of(scene);
        let mut prose = |text: &str| paragraphs(&figures.fill(&Medium::Window.text(text), renderer));
        let has_lines = !lesson.lines.is_empty() || (lesson.reveal && !lesson.answer_lines.is_empty());
        Some(Card {
            title: lesson.title.clone(),
            source: source(lesson),
            text: prose(&lesson.text),
            question: prose(&lesson.question),
            hints: lesson
                .hints
                .iter()
                .take(if lesson.reveal { usize::MAX } else { lesson.hints_shown })
                .map(|hint| prose(hint))
                .collect(),
            answer: lesson.reveal.then(|| prose(&lesson.answer)),
            formula: lesson.formula.trim().to_owned(),
            symbols: lesson.symbols.join(";  "),
            excerpt: has_lines.then(|| excerpt(lesson, scene, renderer.library())),
        })
    }
}

/// Each piece of a card's prose, and whether it is code, which stands between backticks.
pub fn code_spans(mut prose: &str) -> Vec<(&str, bool)> {
    let mut spans = Vec::new();
    while let [before, code, after] = Vec::from_iter(prose.splitn(3, '`'))[..] {
        spans.extend([(before, false), (code, true)]);
        prose = after;
    }
    spans.push((prose, false));
    spans
}

/// A single line break is only the file's wrapping; an empty line starts a paragraph.
pub fn paragraphs(text: &str) -> String {
    let unwrapped = text.trim().split("\n\n").map(|paragraph| Vec::from_iter(paragraph.split_whitespace()).join(" "));
    Vec::from_iter(unwrapped).join("\n")
}

fn source(lesson: &Lesson) -> String {
    let mut parts = Vec::new();
    if !lesson.section.is_empty() {
        parts.push(format!("section {}", lesson.section));
    }
    let numbers = Vec::from_iter(lesson.equations.iter().map(u32::to_string)).join(", ");
    match lesson.equations.len() {
        0 => {}
        1 => parts.push(format!("equation {numbers}")),
        _ => parts.push(format!("equations {numbers}")),
    }
    parts.join(", ")
}
