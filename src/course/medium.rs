//! One text serves both the window and the page. `[[window: ...]]` and `[[page: ...]]` mark the words that only one shows.

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// Also the handout and the chapters in Markdown, whose readers have the program.
    Window,
    Page,
}

impl Medium {
    pub fn text(self, both: &str) -> String {
        let mut pieces = both.split("[[");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let marked = [(Medium::Window, "window:"), (Medium::Page, "page:")]
                .into_iter()
                .find_map(|(medium, sign)| Some((medium, piece.strip_prefix(sign)?.split_once("]]")?)));
            text += &match marked {
                Some((medium, (words, rest))) if medium == self => format!("{}{rest}", words.trim_start_matches(' ')),
                Some((_, (_, rest))) => rest.to_owned(),
                None => format!("[[{piece}"),
            };
        }
        if self == Medium::Page { without_commands(&text) } else { text }
    }
}

/// Leaves out each block of code that runs the program.
fn without_commands(markdown: &str) -> String {
    let mut kept = String::new();
    for (index, piece) in markdown.split("```").enumerate() {
        let is_block = index % 2 == 1;
        if !is_block {
            kept += piece;
        } else if !piece.lines().any(|line| line.trim_start_matches("$ ").starts_with("gems-water")) {
            kept += &format!("```{piece}```");
        }
    }
    kept
}
