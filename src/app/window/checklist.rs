//! Marks the folder of shaders again after each save, while it holds exercises or an assignment.

use std::rc::Rc;

use crate::app::controls::Checklist;
use crate::check::exercises::exercises;
use crate::check::{Aspect, Assignment, EXERCISES, Marker, Summary, Task};
use crate::render::Renderer;
use crate::shader::{Library, Location};

#[derive(Default)]
pub struct ChecklistUpdater {
    homework: Option<Rc<Assignment>>,
    /// The files as they were last marked.
    marked: Option<Library>,
}

impl ChecklistUpdater {
    pub fn follow(&mut self, homework: Rc<Assignment>) {
        self.homework = Some(homework);
    }

    /// A new list, if the files have changed.
    pub fn update(&mut self, renderer: &mut Renderer) -> Option<Checklist> {
        let library = renderer.library();
        if library.folder().is_none() || self.marked.as_ref() == Some(library) {
            return None;
        }
        self.marked = Some(library.clone());
        // The checklist stays on even after a student deletes the last exercise comment.
        let has_task = |name: &str| {
            library
                .open(&Location::Library(name.to_owned()))
                .is_ok_and(|file| file.text.contains("EXERCISE") || file.text.contains("CHALLENGE"))
        };
        if self.homework.is_none() && EXERCISES.iter().any(|exercise| has_task(exercise.file)) {
            self.homework = exercises(|_| true).ok().map(Rc::new);
        }
        let homework = self.homework.as_ref()?;
        let mut marker = Marker::new(renderer.gl()).ok()?;
        let is_set = |task: &&Task| task.exercise.is_none_or(|exercise| exercise.is_in(library));
        let tasks = homework.tasks.iter().filter(is_set);
        let mut steps = Vec::from_iter(tasks.flat_map(|task| marker.mark(library.folder(), task)));
        steps.retain(|step| !step.built_in && (step.step != "flat" || step.has_failed()));
        // The first step that has its own cause, which a colour's known mistake gives best.
        let first =
            steps.iter().find(|step| step.has_failed() && !matches!(step.summary, Some(Summary::SameReason(_))));
        let first = first.and_then(|step| match step.findings.first()? {
            finding if finding.aspect == Aspect::Color && step.message.is_some() && step.summary.is_none() => {
                Some(format!("{}: {}", step.step, step.message.as_ref()?))
            }
            _ => step.explanation_after(&[]).into_iter().next(),
        });
        Some(Checklist {
            // A compiler's error is on the screen already.
            first_finding: first.and_then(|message| message.lines().next().map(String::from)),
            steps: steps.into_iter().map(|step| (step.step.clone(), step.has_passed())).collect(),
        })
    }
}
