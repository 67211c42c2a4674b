//! What a reader does: the documents that are open, play, edits, answers, progress and unsaved work.
//!
//! A view shows a [`Session`] and sends it what the reader does. Nothing here knows how it is shown,
//! or reads a clock.

mod aids;
mod attempt;
mod bench;
mod breaking;
mod buttons;
mod contents;
mod document;
mod drafts;
mod exercise;
mod history;
mod level;
mod notice;
mod player;
mod progress;
mod reading;
mod said;
mod saving;
mod storage;
#[cfg(test)]
mod tests;
mod text;
mod transport;
mod visit;
mod workbook;

pub use aids::{FIGURE_KEYS, MOTION_NOTE, REMINDER, role_of};
#[cfg(test)]
use attempt::Verdict;
pub use attempt::{Answer, Attempt};
pub use contents::{Listed, contents};
pub use document::{Document, Work};
pub use exercise::{Sheet, Try};
pub use history::Way;
pub use player::{Act, Player};
pub use progress::{Preferences, Progress, ZOOMS};
pub use reading::{Arrival, Reading, ReadingId, Tally};
pub use said::Said;
pub use saving::{Doubt, Outcome, Portion, Saving};
#[cfg(not(target_arch = "wasm32"))]
pub use storage::Disk;
#[cfg(target_arch = "wasm32")]
pub use storage::Storage;
pub use storage::{Files, Home, Host};
pub use visit::Session;
pub use workbook::Entry;
