//! Marks the folder of shaders again after each save, while it holds exercises or an assignment.

use std::rc::Rc;

use crate::app::controls::Checklist;
use crate::check::exercises::exercises;
use crate::check::{Aspect, Assignment, EXERCISES, Marker, Summary, Task};
use crate::model::scene::Scene;
use crate::render::Renderer;
use crate::shader::{Library, Location};

#[derive(Default)]
pub struct ChecklistUpdater {
    homework: Option<Rc<Assignment>>,
    /// The files as they were last marked, and the step that the lesson was about then.
    marked: Option<(Library, Option<String>)>,
}

impl ChecklistUpdater {
    pub fn follow(&mut self, homework: Rc<Assignment>) {
        self.homework = Some(homework);
    }

    /// A new list, if the files or the lesson have changed. In the lesson of an exercise, it has only that file's steps.
    pub fn update(&mut self, renderer: &mut Renderer, scene: &Scene) -> Option<Checklist> {
        let lessons_step = scene.lesson.as_ref().and_then(|lesson| lesson.exercise.clone());
        let library = renderer.library();
        let is_marked = self.marked.as_ref().is_some_and(|(files, step)| files == library && *step == lessons_step);
        if library.folder().is_none() || is_marked {
            return None;
        }
        self.marked = Some((library.clone(), lessons_step.clone()));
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
        let has_lessons_step = |task: &&Task| task.steps.iter().any(|step| Some(&step.name) == lessons_step.as_ref());
        let lessons_file = homework.tasks.iter().find(has_lessons_step).map(Task::file);
        let is_shown = |task: &&Task| lessons_file.as_ref().is_none_or(|file| *file == task.file());
        let tasks = homework.tasks.iter().filter(is_set).filter(is_shown);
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
