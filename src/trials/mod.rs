//! Test draws that find out what a user's shader does. Nothing here guesses from the shader's text.

mod camera_use;
mod loop_guard;
mod rebase;
mod test_points;
mod unset_variables;

pub use camera_use::CameraUse;
pub use loop_guard::{COUNT_LOOPS, EndlessLoop, LoopGuard};
pub use rebase::Rebase;
pub use unset_variables::unset_variable_warnings;
