//! Works out which files of a download belong to which student.
//!
//! Two answers belong to one student only if a course site's ID says so, or if no name in their paths could tell two
//! students apart. If we split one student into two rows, the lecturer sees it and no mark is lost. If we merged two
//! students into one row, one of them would lose marks unnoticed.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{Site, Upload};
use super::path_parts::{CanvasIds, Part, parts_of};
use super::unpacking::{Content, Found};

pub struct Student<'a> {
    pub name: String,
    /// The name, followed by the folders between the student's own folder and the answers.
    full_name: String,
    /// The path from the top of the download. It tells two students of the same name apart.
    pub path: String,
    pub files: Vec<StudentFile<'a>>,
}

pub struct StudentFile<'a> {
    /// The path from the student's own folder.
    pub path: Vec<String>,
    pub upload: Option<Upload>,
    pub found: &'a Found,
}

/// What is known about a download before it is opened.
pub struct Download<'a> {
    pub name: &'a str,
    /// The names of the files to mark.
    pub wanted: &'a [String],
    /// This is the only path that was given. So a folder in it is a student, even if no other folder has an answer.
    pub is_whole_class: bool,
    /// The lecturer has given the site's gradebook.
    pub is_from_site: bool,
}

struct Item<'a> {
    parts: Vec<Part>,
    found: &'a Found,
}

struct Splitter<'a> {
    download: &'a Download<'a>,
    canvas_ids: CanvasIds,
    notes: Vec<String>,
}

/// The students in a download, and a note for each folder that was split but could have been one student's.
pub fn students_in<'a>(download: &Download, found: &'a [Found]) -> (Vec<Student<'a>>, Vec<String>) {
    let items = Vec::from_iter(found.iter().map(|found| Item { parts: parts_of(found, download.wanted), found }));
    let answers = items.iter().filter(|item| item.found.is_answer);
    let uploads = Vec::from_iter(answers.map(|item| item.upload(0)));
    let canvas_ids = if download.is_from_site { CanvasIds::Real } else { CanvasIds::of(&uploads) };
    let mut splitter = Splitter { download, canvas_ids, notes: Vec::new() };
    let mut students = splitter.students(&Vec::from_iter(&items), 0);
    students.sort_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));
    (students, splitter.notes)
}

impl Item<'_> {
    /// The outermost upload in the item's path, from this depth on.
    fn upload(&self, depth: usize) -> Option<&Upload> {
        self.parts[depth..].iter().find_map(|part| part.upload.as_ref())
    }

    /// The parts from this depth, up to the last one that may name a student.
    fn owner(&self, depth: usize) -> &[Part] {
        let below = &self.parts[depth..];
        let length = below.iter().rposition(|part| part.may_name_student).map_or(0, |last| last + 1);
        &below[..length]
    }
}

impl Splitter<'_> {
    /// Divides the items among students. All of the items are in one folder, whose path has `depth` parts.
    fn students<'a>(&mut self, items: &[&Item<'a>], depth: usize) -> Vec<Student<'a>> {
        if self.is_one_student(items, depth) {
            return vec![self.student(items, depth)];
        }
        let mut folders = BTreeMap::<&str, Vec<&Item>>::new();
        let mut loose_answers = BTreeMap::<&str, Vec<&Item>>::new();
        let mut helpers = Vec::new();
        for item in items {
            match item.parts.get(depth) {
                None => {}
                Some(part) if !part.is_file => folders.entry(&part.name).or_default().push(item),
                Some(part) if item.found.is_answer => {
                    // `flat.vert` and `old.vert` stay with a `wave.vert` beside them.
                    let has_named = items.iter().any(|other| self.is_wanted_file(other, depth));
                    let label = if has_named && !part.may_name_student { "" } else { &part.label };
                    loose_answers.entry(label).or_default().push(item);
                }
                Some(_) => helpers.push(*item),
            }
        }

        let mut groups = Vec::new();
        for inside in folders.values() {
            let may_be_included = !loose_answers.is_empty() && !inside.iter().any(|item| item.found.is_answer);
            if may_be_included {
                helpers.extend(inside.iter().filter(|item| item.upload(depth).is_none()));
            }
            if !may_be_included || depth == 0 || inside[0].upload(depth).is_some() {
                groups.push(self.students(inside, depth + 1));
            }
        }
        // If any folder holds several students, all the folders are class sections, even one with a single student.
        let has_sections = groups.len() == 1 || groups.iter().any(|group| group.len() > 1);
        let mut students = Vec::from_iter(groups.into_iter().flatten());
        for student in students.iter_mut().filter(|_| has_sections) {
            student.name = student.full_name.clone();
        }
        for (label, answers) in &loose_answers {
            let mut student = self.student(&[&answers[..], &helpers].concat(), depth);
            if !label.is_empty() {
                let file = &answers[0].parts[depth];
                let is_in_plain_folder = depth > 0 && answers[0].parts[depth - 1].upload.is_none();
                student.name = if is_in_plain_folder {
                    format!("{}/{}", student.name, file.row_name)
                } else {
                    file.row_name.clone()
                };
                student.path = answers[0].found.path.join("/");
            }
            students.push(student);
        }
        for student in &mut students {
            student.full_name = student.name.clone();
        }

        if folders.len() + loose_answers.len() > 1 && (depth > 0 || !loose_answers.is_empty()) {
            let folder = if depth == 0 { self.download.name } else { &items[0].parts[depth - 1].name };
            let count = students.len();
            self.notes
                .push(format!("{folder:?} may hold the work of several students, so it was split into {count} rows"));
        }
        for helper in helpers.iter().filter(|_| loose_answers.is_empty()) {
            if !matches!(helper.found.content, Content::Other) {
                self.notes.push(format!(
                    "{:?} is not inside any student's folder, so it is not used",
                    helper.found.path.join("/")
                ));
            }
        }
        students
    }

    fn is_wanted_file(&self, item: &Item, depth: usize) -> bool {
        item.parts.get(depth).is_some_and(|part| part.is_file && self.download.wanted.contains(&part.name))
    }

    fn has_sites_id(&self, part: &Part) -> bool {
        part.upload.as_ref().is_some_and(|upload| upload.site == Site::Moodle || self.canvas_ids == CanvasIds::Real)
    }

    fn is_one_student(&self, items: &[&Item], depth: usize) -> bool {
        let mut owners = BTreeSet::new();
        let mut inner_ids = BTreeSet::new();
        for answer in items.iter().filter(|item| item.found.is_answer) {
            owners.insert(Vec::from_iter(answer.owner(depth).iter().map(|part| (&part.label, part.is_file))));
            inner_ids.extend(answer.upload(depth).map(|upload| &upload.id));
        }
        if depth > 0 && self.has_sites_id(&items[0].parts[depth - 1]) {
            return inner_ids.len() <= 1;
        }
        let children = Vec::from_iter(items.iter().filter_map(|item| item.parts.get(depth)));
        let has_false_id =
            depth > 0 && self.canvas_ids == CanvasIds::False && items[0].parts[depth - 1].upload.is_some();
        let has_other_name = has_false_id && owners.iter().any(|owner| !owner.is_empty());
        if owners.len() > 1 || has_other_name || children.iter().any(|child| self.has_sites_id(child)) {
            return false;
        }
        let has_student_folders = match owners.first() {
            Some(owner) => owner.iter().any(|(_, is_file)| !is_file),
            None => children.iter().any(|child| !child.is_file),
        };
        !(depth == 0 && self.download.is_whole_class && has_student_folders)
    }

    /// The student whose own folder has `depth` parts in its path.
    fn student<'a>(&self, items: &[&Item<'a>], depth: usize) -> Student<'a> {
        let folder = items.first().map_or(&[][..], |item| &item.parts[..depth]);
        let name = folder.last().map_or(self.download.name, |part| &part.row_name);
        let mut full_name = name.to_owned();
        let is_named_by_site = folder.last().is_some_and(|part| part.upload.is_some());
        if let Some(answer) = items.iter().find(|item| item.found.is_answer && !is_named_by_site) {
            for part in answer.owner(depth).iter().filter(|part| !part.is_file) {
                full_name += &format!("/{}", part.row_name);
            }
        }

        let mut files = Vec::new();
        for item in items.iter().filter(|item| item.parts.len() > depth) {
            let own_parts = item.parts[depth..].iter().filter(|part| part.upload.is_none());
            let path = own_parts.map(|part| part.name.clone()).collect();
            // A picture called `shot_2026_01_a.png` is not an upload to Canvas.
            let is_upload = is_named_by_site || item.found.is_answer;
            files.push(StudentFile { path, upload: item.upload(0).filter(|_| is_upload).cloned(), found: item.found });
        }
        let path = Vec::from_iter(folder.iter().map(|part| part.name.as_str())).join("/");
        Student { name: name.to_owned(), full_name, path, files }
    }
}

#[cfg(test)]
mod tests;
