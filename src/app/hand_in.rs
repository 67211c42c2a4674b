//! The dialog that saves a student's work as one file, or opens such a file.

use std::path::PathBuf;

use egui::{Align, Context, Id, Key, Label, Modal, RichText, Ui};

use super::background::Job;
use super::file_field::FileField;
use super::host;
use super::look::{Font, Look};
use super::widgets::{self, Emphasis};
use crate::lesson::Error;
use crate::session::{HandIn, Session, what_is_handed_in};

pub struct HandInDialog {
    name: String,
    pub file: FileField,
    problem: Option<Error>,
    picker: Option<Job<Option<PathBuf>>>,
    is_new: bool,
}

impl HandInDialog {
    pub fn new(session: &Session) -> Self {
        let name = session.progress.answers.stored().name.clone();
        Self {
            file: FileField::named(&HandIn::file_name(&name)),
            name,
            problem: None,
            picker: None,
            is_new: true,
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        if let Some(Some(file)) = Job::take_result(&mut self.picker) {
            session.open_hand_in(&file, HandIn::read(&file));
            return false;
        }
        let frame = Look::of(context).card().inner_margin(20);
        let modal = Modal::new(Id::unique("hand in"))
            .frame(frame)
            .show(context, |ui| {
                ui.set_width(520.0_f32.min(context.content_rect().width() - 60.0));
                ui.spacing_mut().item_spacing.y = 12.0;
                ui.label(RichText::new("Hand in your work").font(Font::Bold.sized(18.0)));
                let words = what_is_handed_in(Some(session.reading()), &session.progress);
                ui.add(Label::new(RichText::new(words).line_height(Some(20.0))).wrap());
                let is_entered = self.fields(ui);
                widgets::status(ui, self.problem.clone().map(Err).as_ref());
                widgets::row(ui, |ui| self.actions(ui, session, is_entered))
            });
        modal.inner && !modal.should_close()
    }

    /// Returns whether Enter was pressed after the name.
    fn fields(&mut self, ui: &mut Ui) -> bool {
        let is_entered = widgets::captioned(ui, "Name", |ui| {
            let width = ui.available_size_before_wrap().x - 1.0;
            let field = widgets::text_field(
                ui,
                Id::unique("student"),
                "Your name",
                &mut self.name,
                width,
                Align::Min,
            );
            if std::mem::take(&mut self.is_new) {
                field.request_focus();
            }
            if field.changed() {
                self.file.suggest(&HandIn::file_name(&self.name));
            }
            field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        });
        widgets::captioned(ui, "File", |ui| {
            self.file.show(ui, "File", HandIn::EXTENSION)
        });
        is_entered
    }

    /// Returns whether the dialog stays open.
    fn actions(&mut self, ui: &mut Ui, session: &mut Session, is_entered: bool) -> bool {
        if widgets::button(
            ui,
            "Open a hand-in…",
            Emphasis::enabled_if(self.picker.is_none()),
        )
        .clicked()
        {
            self.picker = Some(host::pick_hand_in(ui.ctx()));
        }
        widgets::align_right(ui, 80.0 + widgets::GAP + 88.0);
        if widgets::sized_button(ui, "Close", Emphasis::Plain, 80.0).clicked() {
            return false;
        }
        let file = self.file.with_extension(HandIn::EXTENSION);
        let is_ready = !self.name.trim().is_empty() && !self.file.is_empty();
        let is_pressed = FileField::save_button(ui, &file, is_ready).clicked();
        // Only the button, which says so, replaces a file.
        if !(is_pressed || (is_entered && is_ready && !file.exists())) {
            return true;
        }
        self.problem = session.hand_in(&self.name, &file).err();
        ui.ctx().request_repaint();
        self.problem.is_some()
    }
}
