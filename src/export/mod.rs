//! Files for teachers.

mod files;
mod handout;
mod job;
mod motion;
mod still;

pub use files::write_whole;
pub use handout::Handout;
pub use job::{Export, Format, Progress, Subject};
pub use still::{Sheet, Still};
