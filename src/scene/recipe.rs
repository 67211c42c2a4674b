//! All the state of a scene. Replaying a recipe on its source gives the same scene, bit for bit.

use std::collections::BTreeMap;

use super::action::Event;
use super::log::{Change, Entry, Log, Manner, Values};
use super::tick::Tick;
use crate::figure::Orbit;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    pub start: Values,
    pub log: Log,
    pub tick: Tick,
    /// The last layer of the build-up that is shown, or all of them.
    pub stage: Option<usize>,
    /// By panel, where the reader has turned it.
    pub orbits: BTreeMap<usize, Orbit>,
}

/// A state that the figure can be put in whole.
#[derive(Clone, Debug)]
pub struct Preset {
    pub values: Values,
    /// The opening time, when absent.
    pub tick: Option<Tick>,
    pub events: Vec<Entry>,
}

/// The only way to change a scene, whether by hand, from the command line or from a test.
#[derive(Clone, Debug)]
pub enum Edit {
    /// From now on, or from the start if that is what the values decide.
    Set(Values),
    /// The same, by a handle or a slider while the figure plays.
    Gesture(Values),
    /// From the start, whatever the time is now.
    Start(Values),
    /// Something that the player does now.
    Play(Event),
    Seek(Tick),
    /// Back to tick zero, keeping the parameters as they are now.
    Restart,
    /// Back to how the figure opens.
    Reset,
    /// To the named state with this index.
    State(usize),
    /// To a state that the figure has no name for: a solution, or a case that a search has found.
    Show(Preset),
    /// The same, for a stored recipe. One slider's range may depend on another, so its values are taken on trust.
    Replay(Preset),
    Stage(Option<usize>),
    Orbit {
        panel: usize,
        orbit: Orbit,
    },
}

impl Edit {
    pub fn set(values: Values, manner: Manner) -> Self {
        match manner {
            Manner::Placed => Self::Set(values),
            Manner::Gesture => Self::Gesture(values),
        }
    }
}

impl Recipe {
    /// Makes `values` hold from the very start, as if they had never been anything else.
    pub(super) fn set_from_start(&mut self, values: Values) {
        let without_them = |entry: &Entry| match &entry.change {
            Change::Set(set, manner) => {
                let rest: Vec<_> = set
                    .iter()
                    .filter(|(name, _)| !values.contains_key(name))
                    .cloned()
                    .collect();
                (!rest.is_empty()).then_some(Entry {
                    tick: entry.tick,
                    change: Change::Set(rest, *manner),
                })
            }
            Change::Event(_) => Some(entry.clone()),
        };
        self.log = self.log.iter().filter_map(without_them).collect();
        self.start.extend(values);
    }

    /// Makes `values` hold from the current tick, and returns the index of the entry that says so.
    pub(super) fn set_from_now(&mut self, mut values: Values, manner: Manner) -> usize {
        // Each stroke of a gesture counts, so those are never merged.
        let is_also_now = |last: &Entry| {
            let is_placed = matches!(last.change, Change::Set(_, Manner::Placed));
            last.tick == self.tick && is_placed && manner == Manner::Placed
        };
        if let Some(Entry {
            change: Change::Set(earlier, _),
            ..
        }) = self.log.pop_if(is_also_now)
        {
            values = earlier.into_iter().chain(values).collect();
        }
        let mut set: Vec<_> = values.into_iter().collect();
        set.shrink_to_fit();
        self.log.push(Entry {
            tick: self.tick,
            change: Change::Set(set, manner),
        });
        self.log.len() - 1
    }

    /// After a rewind, a new edit starts a new future.
    pub(super) fn forget_future(&mut self) {
        while self.log.pop_if(|last| last.tick > self.tick).is_some() {}
    }
}
