//! Cards as one page of HTML that needs no other file.

use base64::prelude::*;
use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};

use super::Card;

const STYLE: &str = include_str!("handout.css");
const CREDIT: &str = "After Mark Finch, “Effective Water Simulation from Physical Models”, GPU Gems (2004), chapter 1. \
                      Section and equation numbers are that chapter’s.";

pub struct Entry {
    pub card: Card,
    /// What `gems-water` opens it by.
    pub name: String,
    pub png: Vec<u8>,
}

pub fn html(title: &str, entries: &[Entry]) -> String {
    let title = text(title);
    let mut page = format!(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n<p class=\"faint\">{CREDIT}</p>\n<nav><ol>\n"
    );
    for (number, entry) in (1..).zip(entries) {
        page += &format!("<li><a href=\"#lesson-{number}\">{}</a></li>\n", text(&entry.card.title));
    }
    page += "</ol></nav>\n";
    for (number, entry) in (1..).zip(entries) {
        page += &section(number, entry);
    }
    page + "</body>\n</html>\n"
}

fn section(number: u32, Entry { card, name, png }: &Entry) -> String {
    let mut html = format!("<section id=\"lesson-{number}\">\n<h2>{number}. {}</h2>\n", text(&card.title));
    html += &format!("<p class=\"faint\"><code>gems-water {}</code> {}</p>\n", text(name), text(&card.source));
    let picture = BASE64_STANDARD.encode(png);
    html += &format!("<img alt=\"{}\" src=\"data:image/png;base64,{picture}\">\n", attribute(&card.title));
    html += &element("p", "text", "", &card.text);
    html += &element("pre", "formula", "", &card.formula);
    html += &element("p", "faint", "", &card.symbols);
    match &card.excerpt {
        Some(Ok(excerpt)) => {
            let lines = String::from_iter(excerpt.lines.iter().map(|(number, line)| format!("\n{number:>3}  {line}")));
            html += &element("pre", "code", &format!("<b>{}</b>", text(&excerpt.heading())), &lines);
        }
        Some(Err(error)) => html += &element("pre", "code", "", &error.to_string()),
        None => {}
    }
    html += &element("p", "question", "<b>Predict:</b> ", &card.question);
    html += &element("p", "answer", "<b>Answer:</b> ", card.answer.as_deref().unwrap_or_default());
    html + "</section>\n"
}

/// Nothing, if there are no words. `lead` is HTML already.
fn element(tag: &str, class: &str, lead: &str, words: &str) -> String {
    if words.is_empty() { String::new() } else { format!("<{tag} class=\"{class}\">{lead}{}</{tag}>\n", text(words)) }
}
