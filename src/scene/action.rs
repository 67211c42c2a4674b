//! What a player does to a world. Each world's folder defines its own actions.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::erased::Erased;
use crate::script::Object;

/// Links and PNGs store an action as its name and its fields, so neither may ever change.
pub trait Action: Serialize + DeserializeOwned + Debug + PartialEq + Send + Sync + 'static {
    /// Also the name of the built-in that schedules it.
    const NAME: &'static str;
    /// Whether it is done to a body, and not to the world as a whole.
    const NEEDS_BODY: bool = true;
    const HOLD: Option<Hold> = None;
    /// Whether it carries the body to another place, so that its trail starts afresh.
    const BREAKS_TRAIL: bool = false;
}

/// For an action whose effect lasts until another ends it, such as picking a ball up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Begins,
    Ends,
}

/// What is the same for every action of one type. Sharing it keeps a long log small.
#[derive(Debug)]
pub struct ActionKind {
    pub name: &'static str,
    pub hold: Option<Hold>,
    pub(super) breaks_trail: bool,
    write: fn(&Erased) -> serde_json::Value,
    pub(super) read: fn(serde_json::Value) -> Option<AnyAction>,
}

impl ActionKind {
    pub(super) const fn of<A: Action>() -> &'static Self {
        const {
            &Self {
                name: A::NAME,
                hold: A::HOLD,
                breaks_trail: A::BREAKS_TRAIL,
                write: |action| serde_json::json!(action.get::<A>()),
                read: |fields| serde_json::from_value::<A>(fields).ok().map(AnyAction::new),
            }
        }
    }
}

/// An action of any type.
#[derive(Clone, Debug)]
pub struct AnyAction {
    pub kind: &'static ActionKind,
    value: Erased,
}

impl AnyAction {
    pub fn new<A: Action>(action: A) -> Self {
        Self {
            kind: ActionKind::of::<A>(),
            value: Erased::new(action),
        }
    }

    pub fn get<A: Action>(&self) -> Option<&A> {
        self.value.get()
    }

    /// Null if it has none.
    pub(super) fn fields(&self) -> serde_json::Value {
        (self.kind.write)(&self.value)
    }
}

impl PartialEq for AnyAction {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// An action, and the world or body that it is done to.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub target: Object,
    pub action: AnyAction,
}

impl Event {
    pub fn new(target: Object, action: impl Action) -> Self {
        Self {
            target,
            action: AnyAction::new(action),
        }
    }
}
