//! One page for each student. It has no text of the reference's, and no other student's name.

use std::collections::HashSet;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};

use super::marks::{Row, Verdict};
use super::submissions::Submission;
use crate::check::Step;
use crate::html::page;

/// A file name for each student. No two are the same, even on a disk that ignores case.
pub fn page_names(submissions: &[Submission]) -> Vec<String> {
    let (mut taken, mut names) = (HashSet::new(), Vec::new());
    for submission in submissions {
        let is_safe = |character: char| character.is_alphanumeric() || " -_".contains(character);
        let stem = String::from_iter(
            submission.name.chars().take(60).map(|character| if is_safe(character) { character } else { '_' }),
        );
        let (mut name, mut count) = (format!("{stem}.html"), 1);
        while !taken.insert(name.to_lowercase()) {
            count += 1;
            name = format!("{stem} {count}.html");
        }
        names.push(name);
    }
    names
}

impl Row {
    /// `verdicts` has one for each step.
    pub fn feedback(&self, steps: &[&Step], verdicts: &[Verdict]) -> String {
        let [marks, out_of] = self.marks(steps);
        let mut body = format!("<p><b>You have {marks} of {out_of} marks.</b></p>\n");
        for flag in &self.submission.flags {
            body += &format!("<p class=\"faint\">Note: {}</p>\n", text(flag));
        }
        for (step, verdict) in steps.iter().zip(verdicts) {
            let (word, earned) = if verdict.passed { ("passed", step.weight) } else { ("failed", 0.0) };
            body += &format!("<h2 class=\"{word}\">{}: {word}, {earned} of {}</h2>\n", text(&step.name), step.weight);
            // A finding is a sentence. A compiler's messages and the simplest case need their lines kept.
            let (sentences, lines) = verdict.explanation.split_at(
                verdict
                    .explanation
                    .iter()
                    .take_while(|line| !line.contains('\n') && !line.starts_with("simplest case"))
                    .count(),
            );
            for sentence in sentences {
                body += &format!("<p>{}</p>\n", text(sentence));
            }
            if !lines.is_empty() {
                body += &format!("<pre>{}</pre>\n", text(&lines.join("\n")));
            }
            let kind = if step.quantities == [crate::check::Quantity::Normal] {
                "normals, shown as colours"
            } else {
                "surface"
            };
            for (picture, whose) in verdict.pictures.iter().zip(["Your", "The expected"]) {
                body += &format!(
                    "<figure><img alt=\"{whose} {kind}\" src=\"data:image/png;base64,{}\"><figcaption>{whose} {kind}</figcaption></figure>\n",
                    attribute(picture)
                );
            }
        }
        page(&format!("Feedback for {}", self.submission.name), &body)
    }
}
