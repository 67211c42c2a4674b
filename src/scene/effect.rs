//! What running a figure leaves behind, in the order that it happened.

use std::sync::Arc;

use super::recipe::Entry;
use super::{Parameter, Tick, Values};
use crate::figure::{Listing, Mark, Scale, Series, View};
use crate::script::{Slot, Span};

#[derive(Clone, Debug)]
pub enum Effect {
    Alt(Arc<str>),
    /// Frames the current panel, or starts the next.
    View {
        view: Option<View>,
        title: Option<Arc<str>>,
        starts_panel: bool,
    },
    Stage(Arc<str>),
    Parameter(Box<Parameter>),
    /// Shows the parameter in this slot in the current panel too.
    Handle(Slot, Span),
    Mark(Mark),
    /// Shows the bodies of the world with this index.
    Show(usize),
    Formula(Arc<str>),
    Listing(Listing),
    Plot(Box<Plot>),
    Graph(Box<Graph>),
    /// A condition that does not hold.
    Unmet(Unmet),
    /// Why something is hidden.
    Note(&'static str),
    /// Something scheduled for a world.
    Event(Entry),
    State(NamedState),
    Playback(Playback),
    Question(QuestionPart),
}

/// One sample of a value that is recorded against time.
#[derive(Clone, Debug)]
pub struct Plot {
    pub site: Span,
    pub value: Option<f64>,
    pub y: Scale,
    /// With no points yet.
    pub series: Series,
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub x: Scale,
    pub y: Scale,
    pub series: Series,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unmet {
    pub site: Span,
    pub why: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub struct NamedState {
    pub name: Arc<str>,
    pub site: Span,
    pub values: Values,
    /// The opening time, when absent.
    pub tick: Option<Tick>,
    pub events: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Playback {
    /// The time at which the figure opens.
    pub start: Tick,
    /// The time at which playing stops.
    pub until: Option<Tick>,
}

/// One line of a question.
#[derive(Clone, Debug)]
pub enum QuestionPart {
    Ask(Arc<str>),
    Answer,
    Hint,
    Option { text: Arc<str>, correct: bool },
    Goal,
    Solution,
    Explain,
}
