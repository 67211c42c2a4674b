//! What running a figure leaves behind, in the order that it happened.

use std::sync::Arc;

use glam::DVec2;

use super::log::Entry;
use super::parameter::Parameter;
use super::recipe::Preset;
use super::tick::Tick;
use crate::figure::Samples;
use crate::figure::{Chart, Listing, Mark, Role, Scale, View};
use crate::script::{Fault, Slot, Span};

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
    BuildUp(BuildUp),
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
    /// A chart with one set of bars. If those have no roles, they take the next colour.
    Bars(Box<Chart>),
    /// A condition that does not hold.
    Unmet(Unmet),
    Breaks(Breaks),
    /// Why something is hidden.
    Note(&'static str),
    /// An argument that makes no difference, for the checker.
    Ignored(Fault),
    /// Something scheduled for a world.
    Event(Entry),
    State(NamedState),
    Playback(Playback),
    /// The condition on which playing stops holds now.
    Stop,
    Question(QuestionPart),
}

/// One sample of a value that is recorded against time.
#[derive(Clone, Debug)]
pub struct Plot {
    pub site: Span,
    pub value: Option<f64>,
    pub x_label: Option<Arc<str>>,
    pub y: Scale,
    /// With no points yet.
    pub line: Line,
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub site: Span,
    pub x: Scale,
    pub y: Scale,
    pub line: Line,
}

/// A series, before it has been given its colour.
#[derive(Clone, Debug)]
pub struct Line {
    pub points: Vec<Option<DVec2>>,
    pub mark: Option<DVec2>,
    /// Whether it is broken where it runs off to infinity.
    pub has_poles: bool,
    /// With none, it takes the next colour of its chart.
    pub role: Option<Role>,
    pub dashed: bool,
    pub label: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unmet {
    pub site: Span,
    pub why: Option<Arc<str>>,
}

impl Unmet {
    pub fn reason(&self) -> &str {
        self.why.as_deref().unwrap_or("it gives no reason")
    }
}

#[derive(Clone, Debug)]
pub struct NamedState {
    pub name: Arc<str>,
    pub site: Span,
    pub preset: Preset,
}

/// The condition under which a shortcut has gone wrong.
#[derive(Clone, Debug)]
pub struct Breaks {
    pub site: Span,
    pub holds: bool,
    /// The parameters that a search may change, if not every point and slider.
    pub vary: Option<Vec<Arc<str>>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Playback {
    /// The time at which the figure opens.
    pub start: Tick,
    /// The time at which playing stops.
    pub until: Option<Tick>,
    /// Whether playing stops at each contact too.
    pub pauses: bool,
    /// Whether every change acts from the start.
    pub replays: bool,
    /// Whether it has a condition on which playing stops.
    pub may_stop: bool,
}

/// One line of a question.
#[derive(Clone, Debug)]
pub enum QuestionPart {
    Ask(Arc<str>),
    Answer {
        value: Option<Quantity>,
        within: Option<f64>,
        unit: Option<Arc<str>>,
        label: Option<Arc<str>>,
    },
    Hint(Hint),
    Option(Choice),
    Goal {
        is_met: bool,
    },
    Solution(Preset),
    Explain(Arc<str>),
    Unmet(Unmet),
    Ignored(Fault),
}

/// A number, or the two or three components of a vector.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity(pub Vec<f64>);

impl Quantity {
    pub fn size(&self) -> f64 {
        self.0
            .iter()
            .fold(0.0, |size, &part| libm::hypot(size, part))
    }

    pub fn is_vector(&self) -> bool {
        self.0.len() > 1
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }
}

impl From<f64> for Quantity {
    fn from(number: f64) -> Self {
        Self(vec![number])
    }
}

/// What to say to a known wrong answer.
#[derive(Clone, Debug)]
pub struct Hint {
    pub value: Option<Quantity>,
    pub text: Arc<str>,
    pub site: Span,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub text: Arc<str>,
    pub is_correct: bool,
    pub why: Option<Arc<str>>,
    /// Whether it keeps its place when the others are shuffled.
    pub stays: bool,
}

/// What a figure says about its stages as a whole.
#[derive(Clone, Debug, Default)]
pub struct BuildUp {
    pub first_title: Option<Arc<str>>,
    /// How many layers after the first are shown when the notebook opens it. All are, if absent.
    pub opening_stage: Option<usize>,
}

impl Line {
    /// With these points, and a gap at each pole.
    pub fn through(self, points: impl Iterator<Item = Option<DVec2>>) -> Self {
        let lifted: Vec<_> = points.map(|point| point.map(|it| it.extend(0.0))).collect();
        let Samples { points, has_poles } = Samples::new(&lifted);
        let points = points
            .into_iter()
            .map(|point| point.map(|it| it.truncate()));
        Self {
            points: points.collect(),
            has_poles,
            ..self
        }
    }
}
