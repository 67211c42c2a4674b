//! What helps with an exercise: its hints, a reminder of the language, and the solution.

use egui::{Margin, Ui};

use crate::app::code_field::coloured;
use crate::app::look::{Look, color};
use crate::app::prose::Prose;
use crate::app::reply;
use crate::app::widgets::{self, Emphasis};
use crate::figure::Role;
use crate::lesson::{Exercise, sentence_inlines};

/// Its lines fit a phone.
const REMINDER: &str = "\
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

#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Reminder,
    Solution,
}

#[derive(Default)]
pub struct Aids {
    open: Option<Panel>,
}

fn listing(ui: &mut Ui, code: &str) {
    let look = Look::of(ui.ctx());
    let frame = look.card().fill(color(look.palette.shade));
    frame
        .inner_margin(Margin::symmetric(12, 10))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(egui::Label::new(coloured(code, None, &look)).wrap());
        });
}

impl Aids {
    /// `hints` is how many have been asked for. Returns whether one more is.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        exercise: &Exercise,
        hints: usize,
        prose: &mut Prose<'_>,
    ) -> bool {
        let count = exercise.hints.len();
        let wants_hint = widgets::row(ui, |ui| {
            let text = if hints == 0 { "Hint" } else { "Next hint" };
            let width = widgets::button_width(ui, "Next hint");
            let emphasis = Emphasis::enabled_if(hints < count);
            let wants_hint =
                count > 0 && widgets::sized_button(ui, text, emphasis, width).clicked();
            for (text, panel) in [("Language", Panel::Reminder), ("Solution", Panel::Solution)] {
                let is_open = self.open == Some(panel);
                if widgets::button(ui, text, Emphasis::chosen_if(is_open)).clicked() {
                    self.open = (!is_open).then_some(panel);
                }
            }
            wants_hint
        });

        if let Some(panel) = self.open {
            let (code, lead, words) = match panel {
                Panel::Reminder => {
                    let names = format!("`{}`.", exercise.allowed_builtins().join("`, `"));
                    (REMINDER, "You can use", names)
                }
                Panel::Solution => {
                    let words = "Your own code is below, as you left it.".into();
                    (&*exercise.solution.text, "That is one way.", words)
                }
            };
            ui.add_space(10.0);
            listing(ui, code);
            ui.add_space(10.0);
            reply::show(ui, prose, lead, sentence_inlines(&words), Role::Muted);
        }
        for (number, hint) in (1..=hints).zip(&exercise.hints) {
            ui.add_space(10.0);
            let lead = format!("Hint {number} of {count}.");
            reply::show(ui, prose, &lead, sentence_inlines(hint), Role::Muted);
        }
        wants_hint
    }
}
