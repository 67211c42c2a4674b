//! A figure's source under the figure, to read, change and save.

use egui::{Margin, ScrollArea, Ui};

use super::code_field::CodeField;
use super::look::{Look, color};
use super::remote::Remote;
use super::saving::{SavingRow, work_row};
use super::widgets;
use crate::session::{Act, Portion, Work};

/// Longer code scrolls, so that the figure stays in sight.
const MAX_HEIGHT: f32 = 230.0;

#[derive(Default)]
pub struct SourceEditor {
    pub is_open: bool,
    wants_to_be_seen: bool,
    had_error: bool,
    pub saving: SavingRow,
}

impl SourceEditor {
    pub fn toggle(&mut self) {
        self.is_open ^= true;
        self.wants_to_be_seen = self.is_open;
    }

    pub fn show(&mut self, ui: &mut Ui, remote: &mut Remote<'_>) {
        let look = Look::of(ui.ctx());
        let lesson = remote.document().lesson();
        let before = &lesson.source.text[..lesson.figures[remote.figure].code.start];
        let first_line = 1 + before.matches('\n').count();

        ui.add_space(8.0);
        let frame = look.card().fill(color(look.palette.shade));
        let card = frame
            .inner_margin(Margin::symmetric(16, 12))
            .show(ui, |ui| {
                let mut code = remote.document().code(remote.figure).to_owned();
                let area = ScrollArea::vertical()
                    .max_height(MAX_HEIGHT)
                    .min_scrolled_height(MAX_HEIGHT);
                // Tab is left to move the focus, so that the keyboard is never trapped here.
                let field = |ui: &mut Ui| CodeField {
                    id: ui.make_persistent_id("source"),
                    name: "Source of the figure",
                    first_line,
                    error: None,
                    takes_tab: false,
                };
                if area
                    .show(ui, |ui| field(ui).show(ui, &mut code).changed())
                    .inner
                {
                    remote.send(Act::Type(&code));
                    ui.ctx().request_repaint();
                }
                self.error(ui, remote);
                ui.add_space(12.0);
                widgets::row(ui, |ui| self.saving.show(ui, remote, Portion::Source));
                if remote.document().work(remote.figure) != Work::default() {
                    ui.add_space(widgets::GAP);
                    widgets::row(ui, |ui| work_row(ui, remote));
                }
                let problem = remote.document().problem(remote.figure);
                widgets::status(ui, problem.map(Err).as_ref());
            });
        if std::mem::take(&mut self.wants_to_be_seen) {
            card.response.scroll_to_me(None);
        }
    }

    /// It comes straight under the code, and is brought onto the screen as it appears.
    fn error(&mut self, ui: &mut Ui, remote: &Remote<'_>) {
        let document = remote.document();
        // A figure that has never run shows its error in its own place.
        let has_card = document.scene(remote.figure).is_some();
        let error = document
            .open()
            .scene(remote.figure)
            .err()
            .filter(|_| has_card);
        let had_error = std::mem::replace(&mut self.had_error, error.is_some());
        if let Some(error) = error {
            ui.add_space(12.0);
            let shown = ui.scope(|ui| widgets::error_box(ui, error));
            if !had_error {
                shown.response.scroll_to_me(None);
            }
        }
    }
}
