//! What a card has no room for, and takes the whole window: the enlarged figure, and the export dialog.

use egui::Ui;

use crate::app::enlarged::{Enlarged, Outcome};
use crate::app::export_dialog::ExportDialog;
use crate::app::page::{Page, Wishes};
use crate::session::Session;

pub struct Stage {
    /// The figure to enlarge, until the stage's own canvas can.
    wanted: Option<usize>,
    enlarged: Option<Enlarged>,
    export: Option<ExportDialog>,
    page: Page,
}

impl Stage {
    pub fn for_wishes(
        Wishes {
            export, enlarge, ..
        }: Wishes,
    ) -> Option<Self> {
        (export.is_some() || enlarge.is_some()).then(|| Self {
            wanted: enlarge,
            enlarged: None,
            export,
            page: Page::default(),
        })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        if let Some(figure) = self.wanted.take() {
            self.enlarged = Some(Enlarged::open(ui.ctx(), figure));
        }
        if let Some(enlarged) = &mut self.enlarged {
            match enlarged.show(ui, &mut self.page, session, self.export.is_none()) {
                Outcome::Stay => {}
                Outcome::Export(dialog) => self.export = Some(*dialog),
                Outcome::Leave => self.enlarged = None,
            }
        }
        self.export.take_if(|dialog| !dialog.show(ui.ctx()));
        self.enlarged.is_some() || self.export.is_some()
    }
}
