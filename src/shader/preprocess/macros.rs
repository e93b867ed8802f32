//! Macro expansion, by the rules of C, which GLSL follows.
//!
//! Each token carries the names of the macros that made it, and is never expanded by one of those
//! again. That is Dave Prosser's algorithm.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use anyhow::{Result, anyhow, bail, ensure};

use super::text::Line;
use super::tokens::{is_name, tokens, tokens_at};

/// The most tokens that one file's macros may copy while they expand.
const MOST_TOKENS: usize = 1_000_000;
/// The deepest nesting of macro calls inside each other's arguments.
const MOST_DEPTH: usize = 100;
/// The same limits as in the specifications of C and of GLSL ES.
const MOST_PARAMETERS: usize = 127;
pub const LONGEST_TOKEN: usize = 1024;

#[derive(Clone)]
pub struct MacroToken {
    pub text: Rc<str>,
    /// An index into the text's lines. A macro's tokens are on the line that calls it.
    pub line: usize,
    /// The number of spaces before the token.
    pub spaces: usize,
    made_by: BTreeSet<Rc<str>>,
}

pub fn macro_tokens(code: &str, line: usize) -> Vec<MacroToken> {
    let mut found = Vec::new();
    let mut end = 0;
    for (start, text) in tokens_at(code) {
        found.push(MacroToken { text: text.into(), line, spaces: start - end, made_by: BTreeSet::new() });
        end = start + text.len();
    }
    found
}

#[derive(Clone)]
pub struct Macro {
    /// None for a macro that has no brackets.
    pub parameters: Option<Vec<Rc<str>>>,
    pub body: Vec<MacroToken>,
}

impl Macro {
    pub fn constant(value: impl ToString) -> Rc<Macro> {
        Rc::new(Macro { parameters: None, body: macro_tokens(&value.to_string(), 0) })
    }

    /// Parses the tokens that follow the name in a `#define`.
    pub fn parse(after_name: &[MacroToken]) -> Result<Macro> {
        if after_name.first().is_none_or(|first| *first.text != *"(" || first.spaces > 0) {
            return Ok(Macro { parameters: None, body: after_name.to_vec() });
        }
        let Some(close) = after_name.iter().position(|token| *token.text == *")") else {
            bail!("the ( of this macro's parameters is never closed");
        };
        let mut parameters = Vec::new();
        for parameter in after_name[1..close].split(|token| *token.text == *",").filter(|_| close > 1) {
            match parameter {
                [name] if is_name(&name.text) => parameters.push(name.text.clone()),
                _ => bail!("a macro's parameters must be names, with commas between them"),
            }
        }
        ensure!(parameters.len() <= MOST_PARAMETERS, "a macro may have at most {MOST_PARAMETERS} parameters");
        Ok(Macro { parameters: Some(parameters), body: after_name[close + 1..].to_vec() })
    }

    pub fn is_same_as(&self, other: &Macro) -> bool {
        let texts = |of: &Macro| Vec::from_iter(of.body.iter().map(|token| token.text.clone()));
        self.parameters == other.parameters && texts(self) == texts(other)
    }
}

pub struct Expander<'a> {
    /// The text's lines, which give the `file:line` in messages.
    pub lines: &'a [Line],
    /// The macro that a token names, if any.
    pub find: &'a dyn Fn(&MacroToken) -> Option<Rc<Macro>>,
    /// How many tokens macros have made so far.
    pub made: &'a mut usize,
}

impl Expander<'_> {
    pub fn expand(&mut self, tokens: Vec<MacroToken>, depth: usize) -> Result<Vec<MacroToken>> {
        let mut input = VecDeque::from(tokens);
        let mut output = Vec::new();
        while let Some(name) = input.pop_front() {
            let has_bracket = input.front().is_some_and(|next| *next.text == *"(");
            let called = (self.find)(&name).filter(|found| found.parameters.is_none() || has_bracket);
            let Some(called) = called.filter(|_| !name.made_by.contains(&name.text)) else {
                output.push(name);
                continue;
            };
            let mut arguments = Vec::new();
            let mut made_by = name.made_by.clone();
            if let Some(parameters) = &called.parameters {
                let close;
                (arguments, close) =
                    take_arguments(&mut input, parameters.len()).map_err(|why| self.error(&name, why))?;
                made_by = &made_by & &close.made_by;
            }
            made_by.insert(name.text.clone());

            let mut replacement = self.substitute(&called, &arguments, &name, depth)?;
            self.count(replacement.len() * (made_by.len() - 1) + made_by.len(), &name)?;
            for token in &mut replacement {
                token.spaces = token.spaces.min(1);
            }
            if let Some(first) = replacement.first_mut() {
                first.spaces = name.spaces;
            }
            // The result is read again, together with what follows it.
            for mut token in replacement.into_iter().rev() {
                token.line = name.line;
                token.made_by.extend(made_by.iter().cloned());
                input.push_front(token);
            }
        }
        Ok(output)
    }

    /// The macro's body, with its arguments filled in and each `##` carried out.
    fn substitute(
        &mut self,
        called: &Macro,
        arguments: &[Vec<MacroToken>],
        name: &MacroToken,
        depth: usize,
    ) -> Result<Vec<MacroToken>> {
        ensure!(depth < MOST_DEPTH, self.error(name, "is nested too deeply".to_owned()));
        let is_paste = |index: usize| called.body.get(index).is_some_and(|token| *token.text == *"##");
        let mut result: Vec<MacroToken> = Vec::new();
        // An empty argument leaves nothing to paste onto.
        let mut has_left_side = false;
        for (index, token) in called.body.iter().enumerate().filter(|(index, _)| !is_paste(*index)) {
            let follows_paste = index > 0 && is_paste(index - 1);
            let parameter = called.parameters.iter().flatten().position(|parameter| *parameter == token.text);
            // The argument is counted before it is copied, because a single call could fill the memory.
            let copied = parameter.map_or(&[][..], |parameter| &arguments[parameter]);
            self.count(1 + copied.iter().map(|token| 1 + token.made_by.len()).sum::<usize>(), name)?;
            let mut piece = match parameter {
                None => vec![token.clone()],
                Some(parameter) if follows_paste || is_paste(index + 1) => arguments[parameter].clone(),
                Some(parameter) => self.expand(arguments[parameter].clone(), depth + 1)?,
            };
            let pastes = follows_paste && has_left_side;
            has_left_side = pastes || !piece.is_empty();
            let Some(first) = piece.first_mut() else { continue };
            first.spaces = token.spaces;
            if pastes && let Some(left) = result.pop() {
                let pasted = format!("{}{}", left.text, first.text);
                ensure!(
                    pasted.len() <= LONGEST_TOKEN,
                    self.error(name, format!("pastes a name of more than {LONGEST_TOKEN} characters"))
                );
                self.count(pasted.len() / 16, name)?;
                ensure!(
                    tokens(&pasted).len() == 1,
                    self.error(name, format!("pastes `{pasted}`, which is not one token"))
                );
                *first = MacroToken { text: pasted.into(), ..left };
            }
            result.extend(piece);
        }
        Ok(result)
    }

    fn count(&mut self, tokens: usize, name: &MacroToken) -> Result<()> {
        *self.made += tokens;
        ensure!(*self.made <= MOST_TOKENS, self.error(name, "makes too much code".to_owned()));
        Ok(())
    }

    fn error(&self, name: &MacroToken, why: String) -> anyhow::Error {
        anyhow!("{}: the macro `{}` {why}", self.lines[name.line].place(), name.text)
    }
}

/// Takes a bracket and its contents from the front of `input`. Returns the arguments and the closing bracket.
fn take_arguments(
    input: &mut VecDeque<MacroToken>,
    count: usize,
) -> Result<(Vec<Vec<MacroToken>>, MacroToken), String> {
    let mut arguments = Vec::new();
    let mut argument = Vec::new();
    let mut depth = 0;
    input.pop_front();
    while let Some(token) = input.pop_front() {
        match &*token.text {
            ")" if depth == 0 => {
                if count > 0 || !argument.is_empty() {
                    arguments.push(argument);
                }
                if arguments.len() != count {
                    return Err(format!("takes {count} arguments, but is given {}", arguments.len()));
                }
                return Ok((arguments, token));
            }
            "," if depth == 0 => arguments.push(std::mem::take(&mut argument)),
            text => {
                depth += i32::from(text == "(") - i32::from(text == ")");
                argument.push(token);
            }
        }
    }
    Err("has a ( that is never closed".to_owned())
}
