//! Undo and redo: a list of the scenes that have been.

use crate::scene::Scene;

const MOST_STEPS: usize = 500;

#[derive(Clone)]
pub struct Snapshot {
    /// In the playlist.
    pub place: usize,
    pub scene: Scene,
}

pub struct Step {
    pub before: Snapshot,
    after: Snapshot,
    /// The step threw away tuning, as a reset or a page turn may.
    pub drops_tuning: bool,
}

pub struct History {
    /// As it was when it was last looked at.
    latest: Snapshot,
    pub done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn new(latest: Snapshot) -> History {
        History { latest, done: Vec::new(), undone: Vec::new() }
    }

    /// Any change since the last call becomes one step. The clock and the camera alone make none.
    pub fn record(&mut self, now: Snapshot, drops_tuning: bool) {
        let before = std::mem::replace(&mut self.latest, now.clone());
        let Scene { time, camera, .. } = before.scene;
        if before.place != now.place || before.scene != (Scene { time, camera, ..now.scene.clone() }) {
            self.done.push(Step { before, after: now, drops_tuning });
            self.undone.clear();
        }
        if self.done.len() > MOST_STEPS {
            self.done.remove(0);
        }
    }

    pub fn undo(&mut self) -> Option<Snapshot> {
        let step = self.done.pop()?;
        self.move_between(&step.after, &step.before);
        self.undone.push(step);
        Some(self.latest.clone())
    }

    pub fn redo(&mut self) -> Option<Snapshot> {
        let step = self.undone.pop()?;
        self.move_between(&step.before, &step.after);
        self.done.push(step);
        Some(self.latest.clone())
    }

    /// The clock and the camera stay as they are, unless the step itself changed the camera or the page.
    fn move_between(&mut self, from: &Snapshot, to: &Snapshot) {
        let Scene { time, camera, .. } = self.latest.scene;
        self.latest = to.clone();
        if from.place == to.place && from.scene.camera == to.scene.camera {
            (self.latest.scene.time, self.latest.scene.camera) = (time, camera);
        }
    }
}
