//! What is under the figure of an exercise: its hints, a reminder of the language, and the solution.

use egui::{Margin, Ui};

use crate::app::code_field::coloured;
use crate::app::look::{Look, color};
use crate::app::prose::Prose;
use crate::app::reply;
use crate::app::widgets::{self, Emphasis};
use crate::figure::Role;
use crate::lesson::{Exercise, sentence_inlines};

const REMINDER: &str = "\
v = (3, 4)                  # a vector: v.x, v.y
w = 2 * v + (1, 0)          # a name is given one value
var best = 0                # but a var can change
best += length(w)^2
if best > 9 and not w.x == 0 {
  return best               # this is the answer
} else if best != 1 {
  return undefined          # there is no answer
}
list = [v, w]               # list[0] is v
for it in list { best += it.x }
for i in range(0, len(list)) { best += i }
while best > 1 { best /= 2 }";

#[derive(Default)]
pub struct Aids {
    shows_reminder: bool,
    shows_solution: bool,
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
            for (text, is_shown) in [
                ("The language", &mut self.shows_reminder),
                ("A solution", &mut self.shows_solution),
            ] {
                *is_shown ^= widgets::button(ui, text, Emphasis::chosen_if(*is_shown)).clicked();
            }
            wants_hint
        });

        for (number, hint) in (1..=hints).zip(&exercise.hints) {
            ui.add_space(10.0);
            let lead = format!("Hint {number} of {count}.");
            reply::show(ui, prose, &lead, sentence_inlines(hint), Role::Muted);
        }
        if self.shows_reminder {
            ui.add_space(10.0);
            listing(ui, REMINDER);
            ui.add_space(10.0);
            let names = format!("`{}`.", exercise.allowed_builtins().join("`, `"));
            reply::show(
                ui,
                prose,
                "You can use",
                sentence_inlines(&names),
                Role::Muted,
            );
        }
        if self.shows_solution {
            ui.add_space(10.0);
            listing(ui, &exercise.solution.text);
        }
        wants_hint
    }
}
