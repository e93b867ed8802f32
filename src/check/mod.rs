//! Runs a shader and judges it by its numbers alone.
//!
//! `marking` compares it with stored answers, and `diagnosis` explains a failure. `self_check` needs no answers.
//! `shading` marks a fragment shader.
//! `assigning` records a lecturer's answers, and `class` handles a whole class's files.

mod assigning;
mod child_process;
pub mod class;
pub mod diagnosis;
mod finding;
pub mod marking;
mod mistakes;
mod report;
mod runner;
mod self_check;
pub mod shading;

pub use assigning::{first_failure, make_assignment, starter_files, steps_passed_by, with_includes};
pub use child_process::CheckProcess;
pub use finding::Aspect;
pub use marking::exercises::EXERCISES;
pub use marking::homework::Homework;
pub use marking::marker::{Marker, UNDEFINED_CLAMP};
pub use marking::task::{Quantity, Step, Task};
pub use mistakes::Mistake;
pub use report::{Report, StepReport};
pub use runner::sine_error;
pub use self_check::check_by_itself;
pub use shading::exercises::SHADING_EXERCISE;
pub use shading::marking::{WRONG_ALPHA, read_fragment_shader};

#[cfg(all(test, target_os = "linux"))]
mod tests;
