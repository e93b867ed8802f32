//! Runs a shader and judges it by its numbers alone.
//!
//! `marking` compares it with stored answers, and `diagnosis` explains a failure. `self_check` needs no answers.
//! `exercises` is the built-in assignment.
//! `assigning` records a lecturer's answers, and `class` handles a whole class's files.

mod assigning;
mod child_process;
pub mod class;
pub mod diagnosis;
pub mod exercises;
mod finding;
pub mod marking;
mod mistakes;
mod report;
mod runner;
mod self_check;

pub use assigning::{first_failure, make_assignment, starter_files, steps_passed_by, with_includes};
pub use child_process::CheckProcess;
pub use exercises::{EXERCISES, Exercise, ExerciseSet};
pub use finding::{Aspect, SENTENCES, named_factors};
pub use marking::assignment::Assignment;
pub use marking::colors::read_fragment_shader;
pub use marking::marker::{Detail, Marker};
pub use marking::task::{Quantity, Step, Task};
pub use mistakes::{Mistake, MistakeName};
pub use report::{Report, StepReport, Summary};
pub use runner::sine_error;
pub use self_check::check_by_itself;

#[cfg(all(test, target_os = "linux"))]
mod tests;
