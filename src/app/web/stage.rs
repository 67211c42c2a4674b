//! What a card has no room for, and takes the whole window: an enlarged figure, a lecture and the export dialog.

use egui::Ui;

use crate::app::export_dialog::ExportDialog;
use crate::app::page::{Page, Wishes};
use crate::app::whole_screen::{Outcome, Subject, WholeScreen};
use crate::session::Session;

pub struct Stage {
    /// What is to fill the screen, until the stage's own canvas can.
    wanted: Option<Subject>,
    screen: Option<WholeScreen>,
    export: Option<ExportDialog>,
    page: Page,
}

impl Stage {
    pub fn of(wanted: Option<Subject>, export: Option<ExportDialog>) -> Self {
        Self {
            wanted,
            screen: None,
            export,
            page: Page::default(),
        }
    }

    pub fn for_wishes(
        Wishes {
            export, enlarge, ..
        }: Wishes,
    ) -> Option<Self> {
        let is_needed = export.is_some() || enlarge.is_some();
        is_needed.then(|| Self::of(enlarge.map(Subject::Figure), export))
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        if let Some(subject) = self.wanted.take() {
            self.screen = Some(WholeScreen::open(ui.ctx(), subject, session));
        }
        if let Some(screen) = &mut self.screen {
            match screen.show(ui, &mut self.page, session, self.export.is_none()) {
                Outcome::Stay => {}
                Outcome::Export(dialog) => self.export = Some(*dialog),
                Outcome::Leave => self.screen = None,
            }
        }
        self.export.take_if(|dialog| !dialog.show(ui.ctx()));
        self.screen.is_some() || self.export.is_some()
    }
}
