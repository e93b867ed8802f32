//! What one step of the check has found.

use glam::{DVec3, Vec3Swizzles};

use crate::check::case::Point;
use crate::check::finding::{Aspect, Finding, list, number};
use crate::check::mistakes::Mistake;
use crate::check::report::StepReport;
use crate::check::task::Quantity;

pub enum Verdict {
    Sound,
    /// It passes, and there is something to know.
    Note(String),
    Fault(Box<Fault>),
}

pub struct Fault {
    pub finding: Finding,
    mistake: Option<Mistake>,
    place: Place,
    quantity: Quantity,
    /// Expected and found.
    values: [DVec3; 2],
}

/// Where and when something was measured.
#[derive(Clone, Copy)]
pub struct Place {
    /// The nearest one.
    pub vertex: u32,
    /// World space.
    pub rest: DVec3,
    pub time: f64,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let time = number(self.time);
        if self.rest.y == 0.0 {
            write!(
                f,
                "at (x, z) = {} and time {time} s",
                list(self.rest.xz().to_array().map(|x| (x * 10.0).round() / 10.0))
            )
        } else {
            write!(f, "at vertex {} and time {time} s", self.vertex)
        }
    }
}

impl Verdict {
    /// `values` are the expected and the found normal or position.
    pub fn fault(
        aspect: Aspect,
        mistake: Option<Mistake>,
        place: Place,
        values: [DVec3; 2],
        message: String,
    ) -> Verdict {
        let quantity = if aspect == Aspect::Normal { Quantity::Normal } else { Quantity::Position };
        let finding = Finding::of_vectors(aspect, values[0], values[1], message);
        Verdict::Fault(Box::new(Fault { finding, mistake, place, quantity, values }))
    }

    pub fn report(self, step: &str, file: &str) -> StepReport {
        let failed = StepReport::failed(step, file);
        match self {
            Verdict::Sound => StepReport { passed: true, ..failed },
            Verdict::Note(note) => StepReport { passed: true, note: Some(note), ..failed },
            Verdict::Fault(fault) => {
                let Fault { finding, mistake, place, quantity, values: [expected, found] } = *fault;
                let worst = Point {
                    scene: format!("time {} s", number(place.time)),
                    vertex: place.vertex,
                    rest: place.rest.xz(),
                    quantity,
                    expected,
                    found,
                    error: quantity.error(expected, found),
                };
                let message = Some(finding.message.clone());
                StepReport {
                    mistake,
                    message,
                    worst: Some(worst),
                    time: Some(place.time),
                    findings: vec![finding],
                    ..failed
                }
            }
        }
    }
}
