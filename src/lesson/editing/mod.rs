//! Changing a figure's source from the page. Only literal lines are rewritten, and the rest of the file stays as it was.

mod draft;
mod level;
mod planet;
mod track;

pub use draft::Draft;
pub use level::{PALETTE, Piece};
