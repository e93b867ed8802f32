//! A course as one page of HTML that needs no other file.

use anyhow::Result;
use maud::{Markup, PreEscaped, html};

use super::card::code_spans;
use super::chapters::{CREDIT, Course, Entry, listing};
use crate::support::files::FileKind;
use crate::support::html::{page, png_address};

pub const PAGE: FileKind = FileKind { name: "a handout", sign: "<nav id=\"contents\">" };

/// `pictures` has a PNG for each lesson.
pub fn html(course: &Course, pictures: &[Vec<u8>], has_answers: bool) -> Result<String> {
    let body = html! {
        p.faint { (CREDIT) }
        (contents(course, |entry| format!("lesson-{}", entry.number)))
        @for chapter in course.chapters() {
            h1.chapter { (chapter[0].chapter) }
            @for entry in chapter {
                section id={ "lesson-" (entry.number) } {
                    h2 { (entry.number) ". " (entry.card.title) }
                    (paragraph("faint", "", &entry.card.source))
                    (picture(entry, &pictures[entry.number - 1]))
                    (paragraph("text", "In short:", &entry.card.text))
                    (PreEscaped(entry.notes.html()?))
                    div.card { (card(entry)) @if has_answers { (answer(entry)) } }
                    p.faint { "Open this lesson with " code { (entry.command()) } }
                }
            }
        }
    };
    Ok(page(&course.title, body))
}

/// `id_of` gives the id of a lesson's element.
pub fn contents(course: &Course, id_of: fn(&Entry) -> String) -> Markup {
    html! {
        nav #contents {
            @for chapter in course.chapters() {
                div {
                    b { (chapter[0].chapter) }
                    ol start=(chapter[0].number) {
                        @for entry in chapter { li { a href={ "#" (id_of(entry)) } { (entry.card.title) } } }
                    }
                }
            }
        }
    }
}

pub fn picture(entry: &Entry, png: &[u8]) -> Markup {
    html! { img.still alt=(entry.card.title) src=(png_address(png)); }
}

/// The formula, the quoted code and the question.
fn card(Entry { card, .. }: &Entry) -> Markup {
    html! {
        (block("formula", "", &card.formula))
        (paragraph("faint", "", &card.symbols))
        @match &card.excerpt {
            Some(Ok(excerpt)) => (block("code", &excerpt.file, &listing(&excerpt.lines))),
            Some(Err(error)) => (block("code", "", &error.to_string())),
            None => {}
        }
        (paragraph("question", "Predict:", &card.question))
    }
}

fn answer(entry: &Entry) -> Markup {
    html! { @for hint in &entry.hints { (paragraph("answer", "Hint:", hint)) } (paragraph("answer", "Answer:", &entry.answer)) (block("code", "", &listing(&entry.answer_code))) }
}

/// Nothing, if there are no words.
fn paragraph(class: &str, lead: &str, words: &str) -> Markup {
    html! {
        @if !words.is_empty() {
            p class=(class) {
                @if !lead.is_empty() { b { (lead) } " " }
                @for (span, is_code) in code_spans(words) { @if is_code { code { (span) } } @else { (span) } }
            }
        }
    }
}

pub fn block(class: &str, heading: &str, lines: &str) -> Markup {
    html! { @if !lines.is_empty() { pre class=(class) { @if !heading.is_empty() { b { (heading) } "\n" } (lines) } } }
}
