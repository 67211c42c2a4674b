//! The help that the window and the site both show.

use crate::figure::Role;
use crate::script::Sort;

/// Each key, and what it does in a figure.
pub const FIGURE_KEYS: &[(&str, &str)] = &[
    ("← → ↑ ↓", "move a point or a slider, or turn a 3D view"),
    (
        "Shift ↑ ↓",
        "in 3D, slide over the ground; so does Shift with a drag",
    ),
    ("Enter", "type a point’s coordinates"),
    ("Space", "play or pause, unless a button has the focus"),
    ("Ctrl Z  Ctrl Y", "undo and redo in a figure"),
    (
        "PgUp PgDn",
        "the slide before and after; in Enlarge, the stage",
    ),
    (
        "← → Space",
        "walk and jump on a planet, or aim and shoot a ball",
    ),
];

pub const MOTION_NOTE: &str = "With less motion nothing glides, and Play shows a still twice a second, except in a game that you are playing.";

/// The language at a glance. Its lines fit a phone.
pub const REMINDER: &str = "\
v = (3, 4)  # v.x is 3
w = 2 * v + (1, 0)
list = [v, w]  # list[0] is v

# Only a var can change.
var best = length(w)^2
for it in list { best += it.x }
for i in range(0, 3) { best -= i }
while best > 9 { best /= 2 }

if best > 1 and not v == w {
  return best  # the answer
} else if best != 0 {
  return undefined  # no answer
}";

/// The colour of a piece of code.
pub fn role_of(sort: Option<Sort>) -> Role {
    match sort {
        Some(Sort::Keyword) => Role::Normal,
        Some(Sort::Callee) => Role::Force,
        Some(Sort::Literal) => Role::Result,
        Some(Sort::Comment) => Role::Muted,
        None => Role::Ink,
    }
}
