//! What a reader does: the documents that are open, play, edits, answers, progress and unsaved work.
//!
//! A view shows a [`Session`] and sends it what the reader does. Nothing here knows how it is shown,
//! or reads a clock.

mod aids;
mod answering;
mod answers;
mod attempt;
mod bench;
mod breaking;
mod buttons;
mod contents;
mod document;
mod drafts;
mod exercise;
mod hand_in;
mod history;
mod homework;
mod level;
mod marker;
mod notice;
mod pinning;
mod player;
mod progress;
mod reading;
mod said;
mod saving;
mod sheets;
mod storage;
#[cfg(test)]
mod tests;
mod text;
mod transport;
mod visit;
mod workbook;

pub use aids::{FIGURE_KEYS, MOTION_NOTE, REMINDER, role_of};
pub use answers::question_fingerprint;
#[cfg(test)]
use attempt::Verdict;
pub use attempt::{Answer, Attempt};
pub use contents::{Listed, contents};
pub use document::{Document, Work};
pub use exercise::{Sheet, Try};
pub use hand_in::{BadHandIn, HandIn};
pub use history::Way;
pub use homework::{Recollection, what_is_handed_in};
pub use level::{counted_levels, level_fingerprint};
pub use marker::{Judged, Marker};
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
