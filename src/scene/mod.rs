//! A figure that is alive: its compiled source, its parameters, its worlds and its recipe.
//!
//! A figure runs in two passes. The [`setup`] pass runs every statement with the parameters alone,
//! and builds the worlds at tick zero. Reading simulated state there gives a pending value and
//! marks the statement as live. Each frame then runs just the live statements again, against the
//! worlds as they stand.
//!
//! Nothing here knows a built-in or a world by name. They come in through [`Language`] and [`World`].

mod action;
mod assemble;
mod clock;
mod drag;
mod edits;
mod effect;
mod erased;
mod error;
mod field;
mod history;
mod inherit;
mod inspect;
mod key;
mod keyframes;
mod live;
mod log;
mod moment;
mod order;
mod parameter;
mod pass;
mod random;
mod recipe;
mod routine;
mod rules;
mod script;
mod search;
mod setup;
mod snippet;
mod stored;
mod tick;
mod timeline;
mod version;
mod world;

pub use action::{Action, AnyAction, Event, Hold};
pub use drag::{Pointer, drag, nudge, sliding_plane};
pub use edits::Memento;
pub use effect::{
    Breaks, BuildUp, Choice, Effect, Graph, Hint, Line, NamedState, Playback, Plot, Quantity,
    QuestionPart, Unmet,
};
pub use erased::Erased;
pub use error::{BadValue, Refusal, RunError};
pub use field::{BodyField, Type, WorldField};
pub use inherit::{Carry, inherit};
pub use inspect::{Named, digest, named_bodies, named_values, state_hash};
pub use key::Key;
pub use live::Scene;
pub use log::{Change, Entry, Manner, Values};
pub use moment::Build;
pub use order::{Asked, Order, Samples};
pub use parameter::{Constraint, Control, Parameter, Point, Slider, Space, snap, tidy};
pub use pass::{Following, Language, MAX_THINGS, Pass, depends_on_state};
pub use random::random;
pub use recipe::{Edit, Preset};
pub use routine::{NamedRoutine, Routine};
pub use script::Script;
pub use search::{Finding, Search};
pub use snippet::{Neighbours, Snippet};
pub use stored::StoredScene;
pub use tick::Tick;
#[cfg(test)]
pub use timeline::Timeline;
pub use world::{AnyWorld, Drawing, Handler, Outcome, Standing, Start, Takes, World, WorldKind};
