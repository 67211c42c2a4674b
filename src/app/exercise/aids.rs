//! What helps with an exercise: its hints, a reminder of the language, and the solution.

use egui::{Margin, Ui};

use crate::app::code_field::coloured;
use crate::app::look::{Look, color};
use crate::app::prose::Prose;
use crate::app::reply;
use crate::app::widgets::{self, Emphasis};
use crate::lesson::{Exercise, sentence_inlines};
use crate::session::{REMINDER, Said};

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
            let (code, said) = match panel {
                Panel::Reminder => (REMINDER, Said::under_the_reminder(exercise)),
                Panel::Solution => (&*exercise.solution.text, Said::under_the_solution()),
            };
            ui.add_space(10.0);
            listing(ui, code);
            ui.add_space(10.0);
            reply::show(
                ui,
                prose,
                &said.lead,
                sentence_inlines(&said.words),
                said.role,
            );
        }
        for said in Said::hints(exercise, hints) {
            ui.add_space(10.0);
            reply::show(
                ui,
                prose,
                &said.lead,
                sentence_inlines(&said.words),
                said.role,
            );
        }
        wants_hint
    }
}
