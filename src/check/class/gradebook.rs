//! Canvas's gradebook or Moodle's grading worksheet, with one column to fill in.
//!
//! The code that imports it is Canvas's lib/gradebook_importer.rb, and Moodle's mod/assign/feedback/offline/.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::marks::Row;
use super::names::{Site, Upload};
use super::submissions::Submission;
use crate::check::Step;
use crate::support::files::{FileKind, read_bytes, tell};

const MAX_MEBIBYTES: u64 = 64;
const POINTS_POSSIBLE: &str = "Points Possible";
const MOODLE_COLUMNS: [&str; 3] = ["Identifier", "Grade", "Maximum Grade"];
const NAME_COLUMNS: [&str; 4] = ["Student", "LastName", "FirstName", "Full name"];
const EXCUSED: &str = "EX";

pub struct Gradebook {
    site: Site,
    /// The first row holds the headings. Every row has the same length.
    rows: Vec<Vec<String>>,
    separator: u8,
    id_column: usize,
    grade_column: usize,
    /// The lecturer has named the grade column with `--column`, which allows its grades to be replaced.
    is_column_named: bool,
}

impl Gradebook {
    pub fn open(path: &Path, column: Option<&str>) -> Result<Gradebook> {
        let bytes = read_bytes(path, MAX_MEBIBYTES)?;
        Gradebook::parse(&bytes, column).with_context(|| path.display().to_string())
    }

    fn parse(bytes: &[u8], column: Option<&str>) -> Result<Gradebook> {
        // Line ends are left alone, because Moodle would take a comment with other line ends for a new one.
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        ensure!(!is_garbled, "it is not UTF-8 text. Give the file as the site exported it");
        // The sites use a semicolon in languages that write 2,5 for 2.5.
        let separator = text.trim_start().bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let rows = rows_of(&text, separator)?;
        let is_column_named = column.is_some();
        let mut book =
            Gradebook { site: Site::Canvas, rows, separator, id_column: 0, grade_column: 0, is_column_named };

        let is_canvas = book.column("ID").is_some() || book.points_possible().is_some();
        let choices = if is_canvas {
            book.id_column = book.column("ID").context("Canvas's gradebook needs the column ID")?;
            book.points_possible().context("Canvas's gradebook needs the row Points Possible")?;
            Vec::from_iter((0..book.rows[0].len()).filter(|index| book.canvas_title(*index).is_some()))
        } else {
            ensure!(
                MOODLE_COLUMNS.iter().any(|name| book.column(name).is_some()),
                "it is neither Canvas's gradebook, with a column ID and a row Points Possible, nor Moodle's grading \
                 worksheet in English, with the columns Identifier, Grade and Maximum Grade"
            );
            let needed =
                |name| book.column(name).with_context(|| format!("Moodle's worksheet needs the column {name}"));
            let [id, grade, maximum] = MOODLE_COLUMNS.map(needed);
            book.site = Site::Moodle;
            book.id_column = id?;
            maximum?;
            vec![grade?]
        };
        book.grade_column = book.choose_column(&choices, column)?;
        Ok(book)
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.rows.first()?.iter().position(|heading| heading.eq_ignore_ascii_case(name))
    }

    fn points_possible(&self) -> Option<&Vec<String>> {
        self.rows.iter().find(|row| row.iter().any(|cell| cell.trim() == POINTS_POSSIBLE))
    }

    /// The title in an assignment's heading, `Title (ID)`. None for a computed column, whose points say "(read only)".
    fn canvas_title(&self, column: usize) -> Option<&str> {
        let (title, id) = self.rows[0][column].strip_suffix(')')?.rsplit_once(" (")?;
        (id.parse::<u64>().is_ok() && number(&self.points_possible()?[column]).is_some()).then_some(title)
    }

    fn choose_column(&self, choices: &[usize], name: Option<&str>) -> Result<usize> {
        let mut fitting = choices.to_vec();
        if let Some(name) = name {
            let is_named_column = |heading: &str| heading.to_lowercase() == name.trim().to_lowercase();
            fitting.retain(|index| {
                is_named_column(&self.rows[0][*index]) || self.canvas_title(*index).is_some_and(is_named_column)
            });
        }
        let list = Vec::from_iter(choices.iter().map(|index| format!("{:?}", self.rows[0][*index]))).join(", ");
        match fitting[..] {
            [column] => Ok(column),
            _ if choices.is_empty() => {
                bail!("it has no column for an assignment. Publish the assignment, and export again")
            }
            _ => bail!("say which column to fill, with --column and one of these: {list}"),
        }
    }

    /// The student's row, or the row of each member if the work is a group's.
    fn rows_for(&self, submission: &Submission) -> Vec<usize> {
        let Some(upload) = submission.upload.as_ref().filter(|upload| upload.site == self.site) else {
            return Vec::new();
        };
        let is_theirs = |row: &Vec<String>| match self.group_column() {
            Some(group) => !upload.student.is_empty() && letters_of(&row[group]) == letters_of(&upload.student),
            None => self.is_row_of(row, upload),
        };
        (1..self.rows.len()).filter(|index| is_theirs(&self.rows[*index])).collect()
    }

    /// Moodle's worksheet has this column when groups hand in the work. The number in a download's name is then the group's.
    fn group_column(&self) -> Option<usize> {
        self.column("Group").filter(|_| self.site == Site::Moodle)
    }

    /// Whether the row has the upload's ID and name. An ID alone may be from another course, or be some other number.
    fn is_row_of(&self, row: &[String], upload: &Upload) -> bool {
        // Moodle writes "Participant 501".
        if row[self.id_column].split_whitespace().last() != Some(&upload.id) {
            return false;
        }
        let mut words = Vec::new();
        for column in NAME_COLUMNS.iter().filter_map(|name| self.column(name)) {
            words.extend(row[column].split([' ', ',', '-']).map(letters_of));
        }
        // A site may drop the letters that are not ASCII from a file's name.
        let ascii = |text: &String| String::from_iter(text.chars().filter(char::is_ascii));
        let mut words = Vec::from_iter(words.iter().map(ascii));
        words.retain(|word| word.len() > 1);
        let in_download = ascii(&letters_of(&upload.student));
        words.is_empty() || words.iter().any(|word| in_download.contains(word))
    }

    /// The most points in this row, as the site wrote it.
    fn maximum(&self, row: usize) -> Option<&String> {
        match self.site {
            Site::Canvas => self.points_possible()?.get(self.grade_column),
            Site::Moodle => self.rows[row].get(self.column("Maximum Grade")?),
        }
    }

    fn has_grade(&self, row: usize) -> bool {
        let is_student = !self.rows[row][self.id_column].trim().is_empty();
        is_student && !["", "-", EXCUSED].contains(&self.rows[row][self.grade_column].trim().to_uppercase().as_str())
    }

    /// Checks that the gradebook can be filled in, before any time is spent on marking.
    pub fn check(&self, submissions: &mut [Submission]) -> Result<()> {
        let mut rows = Vec::new();
        let mut group_ids = std::collections::HashMap::new();
        for submission in submissions {
            let own_rows = self.rows_for(submission);
            let Some(upload) = &mut submission.upload else { continue };
            let is_group = self.group_column().is_some();
            if is_group && *group_ids.entry(letters_of(&upload.student)).or_insert(upload.id.clone()) != upload.id {
                bail!("two groups are called {:?}. Rename one on Moodle, and download again", upload.student);
            }
            // The site would give the feedback page to whoever has that ID, who may be another student.
            if is_group || own_rows.is_empty() {
                upload.page = None;
            }
            rows.extend(own_rows);
        }
        let site = self.site;
        let heading = &self.rows[0][self.grade_column];
        ensure!(
            !rows.is_empty(),
            "no student is in the gradebook. Give {site}'s own download of this homework, whose names have the students' \
             names and IDs"
        );
        let has_points = |row: &usize| self.maximum(*row).and_then(|text| number(text)).is_some_and(|most| most > 0.0);
        ensure!(
            rows.iter().all(has_points),
            "{heading:?} is worth no points. Give it some on {site}, and export again"
        );

        // A worksheet is for one assignment. In Canvas, any grade is a sign that the column is another assignment's.
        let mut at_risk = if site == Site::Moodle { rows } else { (1..self.rows.len()).collect() };
        at_risk.retain(|row| self.has_grade(*row));
        ensure!(
            self.is_column_named || at_risk.is_empty(),
            "the column {heading:?} already has grades. To replace them with this homework's marks, add --column {heading:?}"
        );
        tell(format_args!("note: the marks go into the column {heading:?}"));
        Ok(())
    }

    pub fn file_kind(&self) -> FileKind<'_> {
        FileKind { name: "a gradebook", sign: &self.rows[0][0] }
    }

    pub fn fill(&mut self, marked: &[Row], steps: &[&Step]) {
        let decimal_sign = self.decimal_sign();
        // If a student is in two downloads, the better mark is written last.
        let mut marked = Vec::from_iter(marked);
        marked.sort_by(|a, b| a.marks(steps)[0].total_cmp(&b.marks(steps)[0]));
        for student in marked {
            let name = &student.submission.name;
            let [marks, out_of] = student.marks(steps);
            let rows = self.rows_for(&student.submission);
            if rows.is_empty() {
                tell(format_args!(
                    "warning: {name:?} has {marks} of {out_of} marks, but is not in the gradebook with that name and ID"
                ));
            }
            for row in rows {
                if self.rows[row][self.grade_column].trim().eq_ignore_ascii_case(EXCUSED) {
                    tell(format_args!("warning: {name:?} has {marks} of {out_of} marks, but stays excused"));
                    continue;
                }
                let maximum = self.maximum(row).and_then(|text| number(text)).unwrap_or(0.0);
                let share = if out_of > 0.0 { marks / out_of } else { 0.0 };
                // Both sites show two decimals.
                self.rows[row][self.grade_column] = format!("{:.2}", share * maximum).replace('.', decimal_sign);
            }
        }
    }

    /// The decimal sign that the file uses, taken from the first maximum or grade that has decimals.
    fn decimal_sign(&self) -> &'static str {
        for row in 1..self.rows.len() {
            for cell in self.maximum(row).into_iter().chain([&self.rows[row][self.grade_column]]) {
                if let Some(index) = decimal_sign_in(cell.trim()).filter(|_| number(cell).is_some()) {
                    return if cell.trim()[index..].starts_with(',') { "," } else { "." };
                }
            }
        }
        if self.separator == b';' { "," } else { "." }
    }

    pub fn write(&self, file: &mut dyn std::io::Write) -> Result<()> {
        let mut csv = csv::WriterBuilder::new().delimiter(self.separator).from_writer(file);
        for row in &self.rows {
            csv.write_record(row)?;
        }
        Ok(csv.flush()?)
    }
}

/// The file's rows, without the empty lines, and without spaces around the headings.
fn rows_of(text: &str, separator: u8) -> Result<Vec<Vec<String>>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    let mut rows: Vec<Vec<String>> = Vec::new();
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record?;
        if record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        let Some(headings) = rows.first() else {
            rows.push(record.iter().map(|heading| heading.trim().to_owned()).collect());
            continue;
        };
        let line = record.position().map_or(0, csv::Position::line);
        ensure!(
            record.len() == headings.len(),
            "line {line} has {} cells, but there are {} headings",
            record.len(),
            headings.len()
        );
        rows.push(record.iter().map(String::from).collect());
    }
    Ok(rows)
}

/// A name in lower case, without spaces and punctuation, so that it can be compared.
fn letters_of(name: &str) -> String {
    name.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

/// The index of the decimal sign. The sites write at most two decimals, so the sign in 1,000 or 1.000 marks thousands.
fn decimal_sign_in(text: &str) -> Option<usize> {
    let index = text.rfind([',', '.'])?;
    let marks_thousands = text[index + 1..].len() == 3 && !["", "0"].contains(&&text[..index]);
    (!marks_thousands).then_some(index)
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let (whole, decimals) = decimal_sign_in(text).map_or((text, ""), |index| (&text[..index], &text[index + 1..]));
    format!("{}.{decimals}", whole.replace([',', '.', ' ', '\u{a0}'], "")).parse().ok()
}
