//! Finds the shaders in a JavaScript, TypeScript or HTML file.

/// Each shader has empty lines in front, so that its lines keep their numbers.
pub struct Embedded {
    pub vertex: String,
    pub fragment: Option<String>,
}

impl Embedded {
    pub fn first_line(&self) -> usize {
        1 + self.vertex.lines().take_while(|line| line.is_empty()).count()
    }
}

pub(super) fn has_function(text: &str, name: &str) -> bool {
    text.split(name).skip(1).any(|after| after.trim_start().starts_with('('))
}

pub(super) fn has_main(text: &str) -> bool {
    has_function(text, "main")
}

/// In three.js, one of its own files may set it.
pub(super) fn sets_position(text: &str) -> bool {
    text.contains("gl_Position") || text.contains("<project_vertex>")
}

/// One for each vertex shader. A plain GLSL file has none, since GLSL has no strings.
pub fn embedded_shaders(file: &str) -> Vec<Embedded> {
    if !file.contains(['"', '\'', '`']) && !file.contains("<script") {
        return Vec::new();
    }
    let mut texts = texts_in(file);
    texts.retain(|text| has_main(text));
    let mut found = Vec::new();
    for (index, vertex) in texts.iter().enumerate().filter(|(_, text)| sets_position(text)) {
        // The fragment shader is usually the next one.
        let neighbours = [texts.get(index + 1), texts[..index].last()];
        let fragment = neighbours.into_iter().flatten().find(|text| !sets_position(text)).cloned();
        found.push(Embedded { vertex: vertex.clone(), fragment });
    }
    found
}

/// The fragment shader of a file that holds no vertex shader.
pub fn lone_fragment_shader(file: &str) -> Option<String> {
    texts_in(file).into_iter().find(|text| has_main(text)).filter(|_| embedded_shaders(file).is_empty())
}

/// Each string, and each script that is not JavaScript. Strings that are joined into one shader count as one.
fn texts_in(file: &str) -> Vec<String> {
    let mut texts: Vec<String> = Vec::new();
    // What stands between the last string and this place, and the lines of the file and of that string so far.
    let mut rest = file;
    let mut gap = String::from("start");
    let mut line = 0;
    let mut text_line = 0;
    while let Some(first) = rest.chars().next() {
        let end_of = |close: &str| rest.find(close).unwrap_or(rest.len());
        let mut length = first.len_utf8();
        if rest.starts_with("//") && !gap.ends_with(':') {
            length = end_of("\n");
        } else if rest.starts_with("/*") {
            length = (end_of("*/") + 2).min(rest.len());
        } else if rest.starts_with("<script") && is_shader_tag(&rest[..end_of(">")]) {
            length = end_of("</script");
            let (tag, body) = rest[..length].split_once('>').unwrap_or_default();
            texts.push("\n".repeat(line + tag.matches('\n').count()) + body);
            gap.push(first);
        } else if let Some((string, spelled_length)) = string_at(rest) {
            let is_whole = |text: &String| has_main(text) && text.matches('{').count() == text.matches('}').count();
            let is_joined = gap == "+" || (gap == "," && first != '`');
            if !is_joined || texts.last().is_none_or(is_whole) {
                texts.push(String::new());
                text_line = 0;
            }
            let added = "\n".repeat(line.saturating_sub(text_line)) + &string;
            text_line += added.matches('\n').count();
            texts.last_mut().into_iter().for_each(|text| *text += &added);
            length = spelled_length;
            gap = String::new();
        } else if !first.is_whitespace() {
            gap.push(first);
        }
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    texts
}

fn is_shader_tag(tag: &str) -> bool {
    let type_name = tag.split_once("type=").and_then(|(_, rest)| rest.split_whitespace().next());
    type_name.is_some_and(|name| ["shader", "glsl", "vert", "frag", "not"].iter().any(|word| name.contains(word)))
}

/// The string that `code` starts with, and its length in the file.
fn string_at(code: &str) -> Option<(String, usize)> {
    let mut characters = code.char_indices();
    let (_, quote) = characters.next().filter(|(_, first)| ['"', '\'', '`'].contains(first))?;
    let mut string = String::new();
    while let Some((index, character)) = characters.next() {
        match character {
            _ if character == quote => return Some((string, index + 1)),
            // It was an apostrophe in some text.
            '\n' if quote != '`' => return None,
            '\\' => match characters.next()?.1 {
                // `\n\` at the end of a line is one line break.
                '\n' if string.ends_with('\n') => {}
                'n' => string.push('\n'),
                't' | 'r' => string.push(' '),
                other => string.push(other),
            },
            _ => string.push(character),
        }
    }
    None
}
