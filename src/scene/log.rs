//! A recipe's log. Copies share their chunks, so an hour of play is as cheap to copy as a second.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::action::Event;
use super::tick::Tick;
use crate::script::Value;

const CHUNK: usize = 256;

/// Parameters by name. One that is absent has its default.
pub type Values = BTreeMap<Arc<str>, Value>;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub tick: Tick,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A list takes far less room than a map, and a long drag leaves thousands of these.
    Set(Vec<(Arc<str>, Value)>, Manner),
    Event(Event),
}

/// How a parameter came by its new value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// It was typed, or changed while the figure was paused. What it moves has no speed.
    Placed,
    /// A handle or a slider was moved while the figure played.
    Gesture,
}

/// In order of tick. Every chunk but the last is full, and none is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log(Vec<Arc<Vec<Entry>>>);

impl Log {
    pub fn len(&self) -> usize {
        self.0
            .last()
            .map_or(0, |last| (self.0.len() - 1) * CHUNK + last.len())
    }

    pub fn get(&self, index: usize) -> Option<&Entry> {
        self.0.get(index / CHUNK)?.get(index % CHUNK)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn last(&self) -> Option<&Entry> {
        self.0.last()?.last()
    }

    pub fn push(&mut self, entry: Entry) {
        match self.0.last_mut().filter(|last| last.len() < CHUNK) {
            Some(last) => Arc::make_mut(last).push(entry),
            None => self.0.push(Arc::new(vec![entry])),
        }
    }

    pub fn pop_if(&mut self, is_wanted: impl FnOnce(&Entry) -> bool) -> Option<Entry> {
        self.last().filter(|last| is_wanted(last))?;
        let entry = Arc::make_mut(self.0.last_mut()?).pop();
        self.0.pop_if(|last| last.is_empty());
        entry
    }
}

impl FromIterator<Entry> for Log {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut log = Self::default();
        entries.into_iter().for_each(|entry| log.push(entry));
        log
    }
}
