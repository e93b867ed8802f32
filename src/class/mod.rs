//! A class's work: finding each student's files in a download, flagging copies, and writing marks and feedback.

mod archive;
mod feedback;
mod flags;
mod marks;
mod names;
mod submissions;

pub use feedback::page_names;
pub use flags::add_flags;
pub use marks::{Row, Verdict, table, write_csv};
pub use submissions::{Submission, gather};
