//! Prose as HTML, for handouts and for the site. A [`Medium`] supplies what differs between paper and a screen.

mod blocks;
mod caption;
mod fonts;
mod maths;
mod medium;
mod words;

pub use blocks::Blocks;
pub use caption::caption;
pub use fonts::WebFonts;
pub use maths::outlined;
pub use medium::{Medium, Problems};
pub use words::Prose;
