//! A figure that is alive: its compiled source, the built-ins that it calls, its worlds, and its recipe.
//!
//! A figure runs in two passes. The [`setup`] pass runs every statement with the parameters alone, and builds the
//! worlds at tick zero. Reading simulated state there gives a pending value and marks the statement as live. Each
//! frame then runs just the live statements again, against the worlds as they stand.

mod assemble;
mod builtins;
mod call;
mod compile;
mod drag;
mod edits;
mod effect;
mod history;
mod inspect;
mod keyframes;
mod live;
mod log;
mod parameter;
mod pass;
mod play;
mod recipe;
mod search;
mod setup;
mod stored;
#[cfg(test)]
mod tests;
mod timeline;
mod typed;
mod worlds;

pub use compile::{Neighbours, Script, Snippet};
pub use drag::Pointer;
pub use effect::{Choice, Hint, Preset, QuestionPart};
pub use inspect::{Named, digest};
pub use live::{Refusal, Scene};
pub use parameter::{Control, Parameter, Slider};
pub use play::{Aim, Hints};
pub use recipe::{Edit, Tick, Values};
pub use search::{Finding, Search};
pub use stored::StoredScene;
pub use typed::parse_number;
pub use worlds::puzzle::Outcome;
pub use worlds::{Action, planet::PlanetWorld, track::TrackWorld};

/// The most marks, or bodies, that one figure may have.
const MAX_THINGS: usize = 200_000;
