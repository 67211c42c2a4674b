//! A figure's source under the figure, to read, change and save.

use egui::{Margin, TextEdit, Ui};

use super::look::{Font, Look, color};
use super::saving::Saving;
use super::widgets::{self, Emphasis};
use crate::lesson::{Draft, Lesson};

pub struct SourceEditor {
    /// As it was when the editor opened.
    original: String,
    code: String,
    /// The figure's code in the lesson when this last looked, by which a change from outside is noticed.
    known: String,
    saving: Saving,
}

impl SourceEditor {
    pub fn new(lesson: &Lesson, figure: usize) -> Self {
        let code = Draft::whole(lesson, figure).code().trim_end().to_owned();
        Self { original: code.clone(), known: code.clone(), code, saving: Saving::as_copy(lesson) }
    }

    /// Returns the text of the whole lesson, if the reader has changed it.
    pub fn show(&mut self, ui: &mut Ui, lesson: &Lesson, figure: usize) -> Option<String> {
        let (look, mut draft) = (Look::of(ui.ctx()), Draft::whole(lesson, figure));
        if self.known != draft.code().trim_end() {
            self.known = draft.code().trim_end().into();
            self.code.clone_from(&self.known);
        }
        let card = look.card().fill(color(look.palette.shade)).inner_margin(Margin::symmetric(16, 12)).show(ui, |ui| {
            // Tab is left to move the focus, so that the keyboard is never trapped here.
            let field = TextEdit::multiline(&mut self.code).font(Font::Mono.sized(13.0)).frame(egui::Frame::NONE);
            let mut has_changed = ui
                .add(field.id_salt("source").desired_width(f32::INFINITY))
                .accessible_name("Source of the figure")
                .changed();
            ui.add_space(12.0);
            widgets::row(ui, |ui| {
                if widgets::button(ui, "Revert", Emphasis::enabled_if(self.code != self.original)).clicked() {
                    (self.code, has_changed) = (self.original.clone(), true);
                }
                self.saving.show(ui, || Ok(draft.clone()));
            });
            has_changed
        });
        if !card.inner {
            return None;
        }
        self.saving.status = draft.set_code(&self.code).err().map(Err);
        self.known = draft.code().trim_end().into();
        Some(draft.text)
    }
}
