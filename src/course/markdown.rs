//! A course as chapters of Markdown, with each answer folded away. docs/course is made with this.

use std::collections::BTreeMap;

use super::card::code_spans;
use super::chapters::{CREDIT, Course, Entry, listing};
use crate::check::marking::task::slug;
use crate::support::files::FileKind;

pub const CONTENTS_FILE: &str = "README.md";
pub const CONTENTS: FileKind = FileKind {
    name: "a list of chapters from `handout`",
    sign: "`gems-water handout --markdown` writes these pages from the lessons.",
};
pub const CHAPTER: FileKind = FileKind { name: "a chapter from `handout`", sign: "\n---\n\n[Contents](README.md)" };

/// Every file but the lessons' own pictures, by its name.
pub fn files(course: &Course) -> BTreeMap<String, Vec<u8>> {
    let name = |chapter: &[Entry]| {
        let number = course.chapters().take_while(|other| other[0].number <= chapter[0].number).count();
        format!("{number}-{}.md", slug(chapter[0].chapter))
    };
    let mut files = BTreeMap::new();
    let mut contents = format!("# {}\n\n{CREDIT}\n\n", plain(&course.title));
    contents += &format!("{} To change a page, edit its lesson.\n", CONTENTS.sign);
    let mut chapters = course.chapters().peekable();
    while let Some(chapter) = chapters.next() {
        let mut text = format!("# {}\n", chapter[0].chapter);
        contents += &format!("\n## [{}]({})\n\n", chapter[0].chapter, name(chapter));
        for entry in chapter {
            contents += &format!("{}. {}\n", entry.number, plain(&entry.card.title));
            text += &section(entry, &mut files);
        }
        text += CHAPTER.sign;
        text.extend(chapters.peek().map(|next| format!(" · Next: [{}]({})", next[0].chapter, name(next))));
        files.insert(name(chapter), (text + "\n").into_bytes());
    }
    files.insert(CONTENTS_FILE.to_owned(), contents.into_bytes());
    files
}

pub fn picture_name(entry: &Entry) -> String {
    format!("images/{:02}.png", entry.number)
}

/// Adds the images of the lesson's notes to `files`.
fn section(entry: &Entry, files: &mut BTreeMap<String, Vec<u8>>) -> String {
    let Entry { number, card, notes, .. } = entry;
    let image_path = |name: &str| {
        format!("images/{number:02}-{}.png", notes.images.keys().take_while(|other| *other != name).count() + 1)
    };
    files.extend(notes.images.iter().map(|(name, bytes)| (image_path(name), bytes.clone())));

    let title = plain(&card.title);
    let mut parts = vec![format!("## {number}. {title}")];
    parts.extend((!card.source.is_empty()).then(|| format!("*In the chapter: {}*", plain(&card.source))));
    parts.push(format!("![{title}]({})", picture_name(entry)));
    parts.extend((!card.text.is_empty()).then(|| format!("**In short:** {}", prose(&card.text))));
    parts.extend([notes.markdown(image_path).trim().to_owned(), fenced("text", &card.formula), prose(&card.symbols)]);
    if let Some(Ok(excerpt)) =
        card.excerpt.as_ref().filter(|quoted| quoted.as_ref().is_ok_and(|quoted| !quoted.lines.is_empty()))
    {
        parts.push(fenced("c", &format!("// {}\n{}", excerpt.file, listing(&excerpt.lines))));
    }
    parts.extend((!card.question.is_empty()).then(|| format!("**Predict:** {}", prose(&card.question))));
    for (number, hint) in (1..).zip(&entry.hints) {
        parts.extend([format!("<details><summary>Hint {number}</summary>"), prose(hint), "</details>".to_owned()]);
    }
    if !entry.answer.is_empty() || !entry.answer_code.is_empty() {
        parts.extend([
            "<details><summary>Answer</summary>".to_owned(),
            prose(&entry.answer),
            fenced("c", &listing(&entry.answer_code)),
        ]);
        parts.push("</details>".to_owned());
    }
    parts.extend(["Open this lesson:".to_owned(), fenced("sh", &entry.command())]);
    parts.retain(|part| !part.is_empty());
    format!("\n{}\n", parts.join("\n\n"))
}

/// Markdown that shows exactly this text.
fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped += "&lt;",
            '\n' => escaped += "\n\n",
            '\\' | '*' | '_' | '[' | ']' | '$' | '#' | '&' | '`' | '~' | '|' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn prose(text: &str) -> String {
    let span = |(span, is_code): (&str, bool)| {
        if is_code && !span.is_empty() { format!("`{}`", span.replace('\n', " ")) } else { plain(span) }
    };
    code_spans(text).into_iter().map(span).collect()
}

/// The fence is longer than any run of backticks inside it.
fn fenced(language: &str, lines: &str) -> String {
    let longest = lines.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    if lines.is_empty() { String::new() } else { format!("{fence}{language}\n{lines}\n{fence}") }
}
