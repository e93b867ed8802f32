//! Undo and redo: a list of the scenes that have been.

use crate::model::scene::Scene;

const MOST_STEPS: usize = 500;

#[derive(Clone)]
pub struct Snapshot {
    /// In the playlist.
    pub page: usize,
    pub scene: Scene,
}

pub struct Step {
    pub before: Snapshot,
    after: Snapshot,
    /// The step threw away tuning, as a reset or a page turn may.
    pub drops_tuning: bool,
}

impl Step {
    /// The clock and the camera alone make no step.
    fn changes_something(&self) -> bool {
        let Scene { time, camera, .. } = self.before.scene;
        self.before.page != self.after.page || self.before.scene != Scene { time, camera, ..self.after.scene.clone() }
    }
}

pub struct History {
    /// As it was when it was last looked at.
    pub latest: Snapshot,
    pub done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn new(latest: Snapshot) -> History {
        History { latest, done: Vec::new(), undone: Vec::new() }
    }

    /// Any change since the last call becomes one step.
    pub fn record(&mut self, now: Snapshot, drops_tuning: bool) {
        let before = std::mem::replace(&mut self.latest, now.clone());
        let step = Step { before, after: now, drops_tuning };
        if step.changes_something() {
            self.done.push(step);
            self.undone.clear();
        }
        if self.done.len() > MOST_STEPS {
            self.done.remove(0);
        }
    }

    /// Changes every scene of one page, so that this change is no step and cannot be undone.
    pub fn rewrite(&mut self, page: usize, change: impl Fn(&Scene) -> Scene) {
        let steps = self.done.iter_mut().chain(&mut self.undone);
        for snapshot in steps.flat_map(|step| [&mut step.before, &mut step.after]).chain([&mut self.latest]) {
            if snapshot.page == page {
                snapshot.scene = change(&snapshot.scene);
            }
        }
        self.done.retain(Step::changes_something);
        self.undone.retain(Step::changes_something);
    }

    /// Moves `latest` back by one step. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(step) = self.done.pop() else { return false };
        self.move_between(&step.after, &step.before);
        self.undone.push(step);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(step) = self.undone.pop() else { return false };
        self.move_between(&step.before, &step.after);
        self.done.push(step);
        true
    }

    /// The clock and the camera stay as they are, unless the step itself changed the camera or the page.
    fn move_between(&mut self, from: &Snapshot, to: &Snapshot) {
        let Scene { time, camera, .. } = self.latest.scene;
        self.latest = to.clone();
        if from.page == to.page && from.scene.camera == to.scene.camera {
            self.latest.scene.time = time;
            self.latest.scene.camera = camera;
        }
    }
}
