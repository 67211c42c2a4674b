//! The names of the pieces of a page that change as the reader works.

use serde::{Deserialize, Serialize};

/// An element gives its name as JSON, in `data-part`. The numbers are indices into the current lesson.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// A paragraph, heading or cell that has live values or coloured words.
    Line(usize),
    Question(usize),
    /// By its figure.
    Exercise(usize),
    /// By its place among all the blocks.
    Tabs(usize),
    /// What follows the lesson.
    Ending,
    Front,
    Contents,
    Settings,
    HandIn,
    Notice,
}

impl std::fmt::Display for Part {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}
