//! Files for teachers.

mod files;
mod still;

pub use files::write_whole;
pub use still::{Still, png};
