//! What a world says about the steps in which its engine had to approximate.

use crate::figure::{Mark, Role, Shape, Style};
use crate::physics::{Approximation, Approximations};
use crate::script::Value;

pub const EXACT: &str = "Whether every step so far has been exact, apart from rounding.";
pub const APPROXIMATIONS: &str =
    "The ways in which the last step was [not exact](crowds.md#approximations), as words.";

/// Every way in which a run has been less than exact.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exactness(Approximations);

/// Its name in the field `approximations`, and its words in the note. A shortcut needs no note.
fn words(approximation: Approximation) -> (&'static str, Option<&'static str>) {
    match approximation {
        Approximation::Curve => ("curve", Some("curves")),
        Approximation::Friction => ("friction", Some("friction")),
        Approximation::Drag => ("drag", Some("drag")),
        Approximation::Drive => ("drive", Some("an obstacle's speed")),
        Approximation::Pile => ("pile", Some("a pile")),
        Approximation::Squeeze => ("squeeze", Some("a squeezed body")),
        Approximation::Shortcut => ("shortcut", None),
        Approximation::Haste => ("haste", Some("fast impacts")),
        Approximation::Unsettled => ("unsettled", Some("a heavy load")),
        Approximation::Spring => ("spring", Some("a stiff spring")),
    }
}

pub fn approximation_names(approximations: impl Iterator<Item = Approximation>) -> Value {
    Value::list(approximations.map(|it| words(it).0))
}

impl Exactness {
    pub fn note(&mut self, approximations: impl Iterator<Item = Approximation>) {
        self.0.extend(approximations);
    }

    pub fn is_exact(self) -> bool {
        self.0.iter().next().is_none()
    }

    /// The note in the corner of the panel.
    pub fn caveat(self) -> Option<Mark> {
        let causes: Vec<&str> = self.0.iter().filter_map(|it| words(it).1).collect();
        (!causes.is_empty()).then(|| Mark {
            label: Some(format!("Approximate: {}", causes.join(", ")).into()),
            ..Mark::plain(Shape::Caveat, Style::of(Role::Muted))
        })
    }
}
