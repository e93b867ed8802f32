//! The marks, as a table and as a CSV file.

use std::io::Write;

use anyhow::Result;
use tabwriter::TabWriter;

use super::submissions::Submission;
use crate::check::Step;

pub struct Row {
    pub submission: Submission,
    /// Whether the student passed each step.
    pub passed: Vec<bool>,
}

impl Row {
    /// The marks, and the most that can be earned.
    pub fn marks(&self, steps: &[&Step]) -> [f64; 2] {
        let earned = steps.iter().zip(&self.passed).filter(|(_, passed)| **passed).map(|(step, _)| step.weight).sum();
        // Rounding prints 0.1 + 0.2 as 0.3, and adding 0 turns -0 into 0.
        [earned, steps.iter().map(|step| step.weight).sum()].map(|marks: f64| (marks * 1e6).round() / 1e6 + 0.0)
    }

    fn flags(&self) -> String {
        [&self.submission.flags[..], &self.submission.copy_flags].concat().join("; ")
    }
}

pub fn table(rows: &[Row], steps: &[&Step]) -> Result<String> {
    let mut table = TabWriter::new(Vec::new());
    writeln!(table, "student\tmarks\tsteps\tflags")?;
    for row in rows {
        let ticks: String = row.passed.iter().map(|passed| if *passed { '+' } else { '.' }).collect();
        let [marks, out_of] = row.marks(steps);
        let [name, flags] = [&row.submission.name, &row.flags()].map(|text| text.replace(char::is_control, "?"));
        writeln!(table, "{name}\t{:>5}\t{ticks}\t{flags}", format!("{marks}/{out_of}"))?;
    }
    write!(table, "steps, in order: {}", Vec::from_iter(steps.iter().map(|step| step.name.as_str())).join(", "))?;
    Ok(Vec::from_iter(String::from_utf8(table.into_inner()?)?.lines().map(str::trim_end)).join("\n"))
}

/// The first line of the CSV file. It tells one homework's marks from another's.
pub fn csv_heading(steps: &[&Step]) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let headings =
        ["student", "marks", "out_of", "flags"].into_iter().chain(steps.iter().map(|step| step.name.as_str()));
    csv.write_record(headings.map(escape_formula))?;
    Ok(String::from_utf8(csv.into_inner()?)?)
}

pub fn write_csv(file: &mut dyn Write, rows: &[Row], steps: &[&Step]) -> Result<()> {
    file.write_all(csv_heading(steps)?.as_bytes())?;
    let mut csv = csv::Writer::from_writer(file);
    for row in rows {
        let [marks, out_of] = row.marks(steps).map(|marks| marks.to_string());
        let cells = [escape_formula(&row.submission.name), marks, out_of, escape_formula(&row.flags())];
        csv.write_record(cells.into_iter().chain(row.passed.iter().map(|passed| u8::from(*passed).to_string())))?;
    }
    Ok(csv.flush()?)
}

/// Puts an apostrophe before a cell such as `=1+1`, so that a spreadsheet does not run it. Plain numbers get none.
fn escape_formula(cell: &str) -> String {
    let is_plain = cell.starts_with(char::is_alphabetic) || cell.bytes().all(|byte| byte.is_ascii_digit());
    if is_plain { cell.to_owned() } else { format!("'{cell}") }
}
