//! A class's work: finding each student's files in a download, flagging copies, and writing marks and feedback.

mod archive;
mod feedback;
mod flags;
mod gradebook;
mod layout;
mod marks;
mod names;
mod path_parts;
mod submissions;
mod unpacking;
mod versions;

pub use archive::is_zip;
pub use feedback::{FEEDBACK_PAGE, FEEDBACK_ZIP, feedback_zip, page_names};
pub use flags::{add_copy_flags, not_own_work};
pub use gradebook::Gradebook;
pub use marks::{Row, csv_heading, table, write_csv};
pub use submissions::{Submission, gather};
pub use versions::Version;
