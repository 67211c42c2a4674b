//! Choosing the work to be marked: a folder on a desktop, and files in a browser.

use egui::{Align, Id, Ui};

use crate::app::background::Job;
use crate::app::host;
use crate::app::widgets::{self, Emphasis};
use crate::export::{HandIns, HandedFile};

#[derive(Default)]
pub struct HandInsField {
    folder: String,
    files: Vec<HandedFile>,
    picker: Option<Job<Option<HandIns>>>,
}

impl HandInsField {
    pub fn is_empty(&self) -> bool {
        self.folder.trim().is_empty() && self.files.is_empty()
    }

    pub fn chosen(&self) -> Option<HandIns> {
        (!self.is_empty()).then(|| match host::HAS_FOLDERS {
            true => HandIns::At(vec![self.folder.trim().into()]),
            false => HandIns::Read(self.files.clone()),
        })
    }

    /// Fills the rest of a row.
    pub fn show(&mut self, ui: &mut Ui) {
        match Job::take_result(&mut self.picker).flatten() {
            Some(HandIns::At(folders)) => {
                self.folder = folders.iter().map(|it| it.to_string_lossy()).collect()
            }
            Some(HandIns::Read(files)) => self.files = files,
            None => {}
        }
        let text = if host::HAS_FOLDERS {
            "Choose folder…"
        } else {
            "Choose files…"
        };
        if host::HAS_FOLDERS {
            let width = ui.available_size_before_wrap().x
                - widgets::button_width(ui, text)
                - widgets::GAP
                - 1.0;
            let id = Id::unique("folder of hand-ins");
            widgets::text_field(
                ui,
                id,
                "Folder of hand-ins",
                &mut self.folder,
                width,
                Align::Min,
            );
        }
        if widgets::button(ui, text, Emphasis::Plain).clicked() {
            self.picker = Some(host::pick_hand_ins(ui.ctx()));
        }
        if !host::HAS_FOLDERS {
            widgets::caption(ui, &format!("{} chosen", self.files.len()));
        }
    }
}
