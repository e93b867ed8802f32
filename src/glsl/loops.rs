//! A copy of a shader whose loops count their turns and give up, for one small trial draw.
//!
//! A loop that never ends would hang a GPU, and llvmpipe cuts it short without a word.

use super::outline::{Storage, Token, closing, live_tokens};
use super::shader::{Shader, Stage};
use super::text::Text;

/// Turns of all loops together, for one vertex or pixel. llvmpipe stops at 65,535.
pub const LOOP_BUDGET: usize = 50_000;
/// The vertex output that holds the number of the runaway loop, from 1; or 0.
pub const RUNAWAY_OUTPUT: &str = "labRunaway";
/// A pixel has 8 bits for that number.
const MOST_LOOPS: usize = 255;

/// The copy, and each loop's `file:line`. None for a shader with no loop. A fragment shader's copy
/// draws only where a loop ran away, with that loop's number in red.
pub fn with_counted_loops(shader: &Shader, stage: Stage) -> Option<(Shader, Vec<String>)> {
    let (tokens, _) = live_tokens(&shader.text);
    let mut places = Vec::new();
    // Line, byte, and what goes in there.
    let mut insertions = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "main" {
            insertions.push((token.line, token.start, "labCounted_".to_owned()));
        }
        let Some([before, after]) = around_condition(&tokens, index).filter(|_| places.len() < MOST_LOOPS) else {
            continue;
        };
        let condition = if after == before + 1 { "true" } else { "" };
        insertions.push((
            tokens[before].line,
            tokens[before].start + 1,
            format!("labTurn({}, ({condition}", places.len()),
        ));
        insertions.push((tokens[after].line, tokens[after].start, "))".to_owned()));
        places.push(shader.text.lines[token.line].place());
    }
    if places.is_empty() {
        return None;
    }
    let mut counted = shader.text.clone();
    insertions.sort_by_key(|(line, start, _)| (*line, *start));
    for (line, start, code) in insertions.into_iter().rev() {
        counted.lines[line].code.insert_str(start, &code);
    }

    let count = places.len();
    let mut text = Text::default();
    // No && in labTurn: with its branch, Mesa 22 unrolls a loop over a short array into an endless one.
    text.push(format!(
        "int labTurns = 0;
        int labRuns[{count}] = int[{count}]({});
        bool labTurn(int loop, bool goesOn) {{
            labRuns[loop] = goesOn ? labRuns[loop] + 1 : 0;
            labTurns += int(goesOn);
            return all(bvec2(goesOn, labTurns < {LOOP_BUDGET}));
        }}",
        vec!["0"; count].join(", ")
    ));
    text.append(&counted);
    if stage == Stage::Vertex {
        text.push(format!("out float {RUNAWAY_OUTPUT};"));
    }
    // The loop to blame is the one that has gone longest without ending.
    text.push("void main() {\nlabCounted_main();\nint labWorst = 0;");
    for index in 1..count {
        text.push(format!("if (labRuns[{index}] > labRuns[labWorst]) labWorst = {index};"));
    }
    text.push(match stage {
        Stage::Vertex => format!("{RUNAWAY_OUTPUT} = labTurns < {LOOP_BUDGET} ? 0.0 : float(labWorst + 1);\n}}"),
        Stage::Fragment => {
            let color = shader.outline.with(Storage::Out).next()?;
            let (name, type_name) = (&color.name, &color.type_name);
            format!("if (labTurns < {LOOP_BUDGET}) discard;\n{name} = {type_name}(float(labWorst + 1) / 255.0);\n}}")
        }
    });

    Some((shader.with_text(text), places))
}

/// If a loop starts at `index`, the tokens just before and just after its condition.
fn around_condition(tokens: &[Token], index: usize) -> Option<[usize; 2]> {
    let open = index + 1;
    if !["for", "while"].contains(&tokens[index].text) || tokens.get(open)?.text != "(" {
        return None;
    }
    let close = closing(tokens, open);
    if tokens[index].text == "while" {
        return Some([open, close]);
    }
    let mut semicolons = (open..close).filter(|index| tokens[*index].text == ";");
    Some([semicolons.next()?, semicolons.next()?])
}
