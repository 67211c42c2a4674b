//! What a figure's code can tell its worlds in mid-run.

use super::action::Event;
use super::erased::Erased;

/// Which orders a pass is run for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asked {
    /// What the rules do, and what the figure dictates to its own worlds.
    Rules,
    /// How the parts of this world are to move, at a time within its next step.
    Steering { world: usize, time: f64 },
}

#[derive(Debug)]
pub enum Order {
    /// It has events only if the condition has just become true.
    Rule {
        index: usize,
        holds: bool,
        events: Vec<Event>,
    },
    Steer {
        part: usize,
        sample: Erased,
    },
    /// For a world whose steps are worked out by the figure's own code.
    Dictate {
        world: usize,
        step: Erased,
    },
}

/// What a part is told at the start of a step, in its middle and at its end.
pub struct Samples {
    pub first: Erased,
    pub middle: Erased,
    pub last: Erased,
}

impl Samples {
    /// How far inside the step the first and the last are, as a share of it.
    pub const INSET: f64 = 1e-4;
}

/// How things stand with one `when`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rule {
    /// Whether its condition was true before the last step.
    pub held: bool,
    /// How often that has become true.
    pub count: u64,
}

impl Rule {
    pub fn note(&mut self, holds: bool) {
        self.count += u64::from(holds && !self.held);
        self.held = holds;
    }
}
