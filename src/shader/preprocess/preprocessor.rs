//! The GLSL 3.30 preprocessor. Its result has no macros and no dead branches.
//!
//! The published crates get legal GLSL wrong, so they are not used: glsl-lang-pp 0.8 leaves the inner
//! call of `SQUARE(SQUARE(x))` unexpanded, and pp-rs 0.2 has no `##`.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::expression::{Number, evaluate};
use super::limits::MOST_TOKENS;
use super::macros::{Expander, LONGEST_TOKEN, Macro, MacroToken, macro_tokens};
use super::text::{Define, Line, Text};
use super::tokens::{is_directive, is_name, tokens};
use super::version::Version;

const FADE: &str = "FADE";
/// The limit on the expanded code, which is twice the limit on a file.
const MOST_BYTES: usize = 2 << 20;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The driver's extensions. Each is a macro with the value 1.
    pub extensions: &'a BTreeSet<String>,
    /// Only the lines of the program's own helper files can see these.
    pub helper_defines: &'a [Define],
    /// The name of a GLSL function of the wavelength. The file's `FADE` macro is multiplied by its result.
    pub fade_function: Option<&'a str>,
}

pub struct Preprocessed {
    /// The only directives left in it are `#extension` and `#pragma`.
    pub code: Text,
    /// The file tests whether `FADE` is defined, and then defines it with one parameter.
    pub has_fade: bool,
}

/// One `#if` whose `#endif` has not come yet.
struct Condition {
    line: usize,
    is_live: bool,
    /// The remaining branches are skipped: an earlier one was taken, or the whole `#if` is in a skipped branch.
    skips_later_branches: bool,
    has_else: bool,
}

pub struct Preprocessor<'a> {
    pub version: Option<Version>,
    /// The lines that have been read so far.
    lines: Vec<Line>,
    options: Options<'a>,
    macros: HashMap<Rc<str>, Rc<Macro>>,
    conditions: Vec<Condition>,
    /// Code that is kept but not yet expanded. It waits here because a macro's arguments may span several lines.
    pending: Vec<MacroToken>,
    /// The code of each line of the result. None for a line that is left out.
    output: Vec<Option<String>>,
    made_tokens: usize,
    written_tokens: usize,
    written_bytes: usize,
    /// What `#line` has added to `__LINE__`, and what it has made `__FILE__`.
    line_shift: i64,
    file_number: i64,
    has_tested_fade: bool,
    has_fade: bool,
}

pub fn preprocess(text: &Text, options: Options) -> Result<Preprocessed> {
    let mut preprocessor = Preprocessor::new(options, text.version);
    for line in &text.lines {
        preprocessor.read(line)?;
    }
    preprocessor.write_pending()?;
    if let Some(open) = preprocessor.conditions.last() {
        bail!("{}: this #if has no #endif", text.lines[open.line].place());
    }
    let mut code = Text::default();
    for (line, expanded) in preprocessor.lines.into_iter().zip(preprocessor.output) {
        code.lines.extend(expanded.map(|code| Line { code, ..line }));
    }
    Ok(Preprocessed { code, has_fade: preprocessor.has_fade })
}

impl<'a> Preprocessor<'a> {
    pub fn new(options: Options<'a>, version: Option<Version>) -> Preprocessor<'a> {
        Preprocessor {
            version,
            lines: Vec::new(),
            options,
            macros: HashMap::new(),
            conditions: Vec::new(),
            pending: Vec::new(),
            output: Vec::new(),
            made_tokens: 0,
            written_tokens: 0,
            written_bytes: 0,
            line_shift: 0,
            file_number: 0,
            has_tested_fade: false,
            has_fade: false,
        }
    }

    pub fn read(&mut self, line: &Line) -> Result<()> {
        let index = self.lines.len();
        self.lines.push(line.clone());
        self.output.push(None);
        if is_directive(&line.code) {
            self.directive(index, &macro_tokens(&line.code, index)[1..])?;
        } else if self.is_live() {
            self.output[index] = Some(String::new());
            self.pending.extend(macro_tokens(&line.code, index));
            ensure!(self.pending.len() <= MOST_TOKENS, too_much_code(line));
        }
        Ok(())
    }

    /// Whether the next line is kept, because it is in no skipped branch.
    pub fn is_live(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_live)
    }

    /// Carries out a directive. `tokens` are those after the `#`.
    fn directive(&mut self, line: usize, tokens: &[MacroToken]) -> Result<()> {
        let Some((keyword, rest)) = tokens.split_first() else { return Ok(()) };
        let place = self.lines[line].place();
        match &*keyword.text {
            "if" | "ifdef" | "ifndef" => {
                let skips_later_branches = !self.is_live();
                self.conditions.push(Condition { line, is_live: false, skips_later_branches, has_else: false });
                self.enter_branch(&keyword.text, rest).context(place)
            }
            "elif" | "else" => self.enter_branch(&keyword.text, rest).context(place),
            "endif" => self.conditions.pop().map(drop).with_context(|| format!("{place}: this #endif has no #if")),
            _ if !self.is_live() => Ok(()),
            "extension" | "pragma" => {
                self.output[line] = Some(self.lines[line].code.clone());
                Ok(())
            }
            "define" | "undef" | "line" => {
                // The code above this line must see the macros as they were.
                self.write_pending()?;
                match &*keyword.text {
                    "line" => self.set_line(line, rest).context(place),
                    keyword => self.change_macro(keyword, rest).context(place),
                }
            }
            "error" => bail!("{place}: {}", self.lines[line].code.trim()),
            other => bail!("{place}: GLSL has no directive #{other}"),
        }
    }

    fn enter_branch(&mut self, keyword: &str, rest: &[MacroToken]) -> Result<()> {
        let condition = self.conditions.pop().with_context(|| format!("this #{keyword} has no #if"))?;
        ensure!(!condition.has_else, "this #{keyword} comes after the #else");
        let is_live = match keyword {
            _ if condition.skips_later_branches => false,
            "else" => true,
            "ifdef" => self.is_defined(rest.first())?,
            "ifndef" => !self.is_defined(rest.first())?,
            _ => self.value_of(rest)? != 0,
        };
        let skips_later_branches = condition.skips_later_branches || is_live;
        self.conditions.push(Condition { is_live, skips_later_branches, has_else: keyword == "else", ..condition });
        Ok(())
    }

    fn is_defined(&mut self, name: Option<&MacroToken>) -> Result<bool> {
        let name = name.filter(|name| is_name(&name.text)).context("a macro's name is missing here")?;
        self.has_tested_fade |= *name.text == *FADE;
        Ok(self.find(name).is_some())
    }

    /// The value of an `#if`'s condition. A name that is not a macro counts as 0.
    fn value_of(&mut self, condition: &[MacroToken]) -> Result<i64> {
        // `defined` can also come out of a macro, so it is looked for again afterwards.
        let condition = self.replace_defined(condition)?;
        let condition = self.expand(condition)?;
        let condition = self.replace_defined(&condition)?;
        let words = Vec::from_iter(condition.iter().map(|token| &*token.text));
        if let Some([name, _]) = words.array_windows().find(|[name, next]| is_name(name) && *next == "(") {
            bail!("`{name}` is not a macro, and an #if cannot call a function");
        }
        if let Some(float) = words.iter().find(|word| word.contains('.')) {
            bail!("`{float}` is not a whole number");
        }
        evaluate(&words, &|_| Some(Number::Whole(0)))?.whole().context("this condition is not a whole number")
    }

    fn replace_defined(&mut self, mut rest: &[MacroToken]) -> Result<Vec<MacroToken>> {
        let mut replaced = Vec::new();
        while let Some(token) = rest.split_off_first() {
            if *token.text != *"defined" {
                replaced.push(token.clone());
                continue;
            }
            let has_brackets = rest.first().is_some_and(|next| *next.text == *"(");
            let is_defined = self.is_defined(rest.get(usize::from(has_brackets)))?;
            rest = rest.get(if has_brackets { 3 } else { 1 }..).context("a ( after `defined` is never closed")?;
            replaced.extend(macro_tokens(if is_defined { "1" } else { "0" }, token.line));
        }
        Ok(replaced)
    }

    fn change_macro(&mut self, keyword: &str, rest: &[MacroToken]) -> Result<()> {
        let name = rest.first().filter(|name| is_name(&name.text)).context("a macro's name is missing here")?;
        if keyword == "undef" {
            self.macros.remove(&name.text);
            return Ok(());
        }
        let mut defined = Macro::parse(&rest[1..])?;
        if let (FADE, Some([wavelength]), true) = (&*name.text, defined.parameters.as_deref(), self.has_tested_fade) {
            self.has_fade = true;
            if let Some(function) = self.options.fade_function {
                let before = macro_tokens(&format!("({function}({wavelength}) * ("), 0);
                defined.body = [before, defined.body, macro_tokens("))", 0)].concat();
            }
        }
        let is_new_meaning = self.macros.get(&name.text).is_some_and(|old| !old.is_same_as(&defined));
        ensure!(!is_new_meaning, "the macro `{}` is already defined as something else", name.text);
        self.macros.insert(name.text.clone(), Rc::new(defined));
        Ok(())
    }

    /// Carries out `#line`, which changes only `__LINE__` and `__FILE__`. Messages always give the true line.
    fn set_line(&mut self, line: usize, rest: &[MacroToken]) -> Result<()> {
        let expanded = self.expand(rest.to_vec())?;
        let mut numbers = expanded.iter().map(|token| token.text.parse::<i32>().ok().map(i64::from));
        let number = numbers.next().flatten().context("#line needs a line number")?;
        let next_line = self.version.unwrap_or(Version::UNSTATED).line_after_directive(number);
        self.line_shift = next_line - 1 - self.true_line(line);
        self.file_number = numbers.next().flatten().unwrap_or(self.file_number);
        Ok(())
    }

    fn true_line(&self, line: usize) -> i64 {
        self.lines[line].origin.as_ref().map_or(0, |origin| origin.line as i64)
    }

    fn find(&self, name: &MacroToken) -> Option<Rc<Macro>> {
        if let Some(found) = self.macros.get(&name.text) {
            return Some(found.clone());
        }
        if let Some(value) = self.version.unwrap_or(Version::UNSTATED).macro_value(&name.text, self.options.extensions)
        {
            return Some(Macro::constant(value));
        }
        match &*name.text {
            "__LINE__" => Some(Macro::constant(self.true_line(name.line) + self.line_shift)),
            "__FILE__" => Some(Macro::constant(self.file_number)),
            _ if !self.lines[name.line].is_from_helper() => None,
            name => self
                .options
                .helper_defines
                .iter()
                .find(|define| define.0 == name)
                .map(|define| Macro::constant(define.1)),
        }
    }

    fn expand(&mut self, tokens: Vec<MacroToken>) -> Result<Vec<MacroToken>> {
        let mut made = self.made_tokens;
        let expanded =
            Expander { lines: &self.lines, find: &|name| self.find(name), made: &mut made }.expand(tokens, 0);
        self.made_tokens = made;
        expanded
    }

    fn write_pending(&mut self) -> Result<()> {
        let pending = std::mem::take(&mut self.pending);
        let mut last: Rc<str> = "".into();
        for token in self.expand(pending)? {
            let line = &self.lines[token.line];
            self.written_tokens += 1;
            self.written_bytes += token.text.len();
            ensure!(self.written_tokens <= MOST_TOKENS && self.written_bytes <= MOST_BYTES, too_much_code(line));
            ensure!(
                token.text.len() <= LONGEST_TOKEN,
                "{}: a name or a number may have at most {LONGEST_TOKEN} characters",
                line.place()
            );
            let code = self.output[token.line].get_or_insert_default();
            // Two tokens from different macros must not run together, as `-` and `-` would.
            let would_merge = token.spaces == 0
                && !code.is_empty()
                && (tokens(&format!("{last}{}", token.text)) != [&*last, &*token.text] || *last == *"/");
            code.extend(std::iter::repeat_n(' ', token.spaces.max(usize::from(would_merge))));
            code.push_str(&token.text);
            last = token.text;
        }
        Ok(())
    }
}

fn too_much_code(line: &Line) -> String {
    format!("{}: with its macros expanded, a shader may have at most {MOST_TOKENS} tokens and 2 MiB", line.place())
}
