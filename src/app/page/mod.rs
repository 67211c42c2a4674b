//! One lesson on the screen.

mod column;
mod state;

use std::sync::Arc;

use egui::Ui;
pub use state::{Page, Wishes, reading_position};

use super::card::Framing;
use super::remote::Remote;
use crate::session::Session;

/// Shows the session's current lesson, whose page this is.
pub fn show(ui: &mut Ui, page: &mut Page, session: &mut Session) -> Wishes {
    let lesson = Arc::clone(session.reading().lesson());
    let _fonts = lesson.fonts.usable.lend();
    page.begin_frame(session);
    page.section = None;
    page.reading = None;
    let (pointing, wishes) = column::show(ui, page, session);
    if page.seeking.take().is_some() {
        // A scroll takes effect in the frame after it is asked for.
        ui.ctx().request_repaint();
    } else if let Some(block) = page.reading {
        session
            .progress
            .record_place(&lesson, lesson.place_of(block));
    }
    if std::mem::replace(&mut page.lit, pointing.at) != pointing.at {
        ui.ctx().request_repaint();
    }
    page.end_frame(ui, session);
    Wishes {
        follow: pointing.clicked.map(|link| lesson.links[link].to.clone()),
        ..wishes
    }
}

/// Shows one figure as the page would: with its source, and with any levels that follow it.
pub fn show_in_place(ui: &mut Ui, page: &mut Page, session: &mut Session, figure: usize) -> Wishes {
    page.begin_frame(session);
    let wishes = column::show_figure(ui, page, session, figure);
    page.seeking = None;
    page.end_frame(ui, session);
    wishes
}

/// Shows one figure, with nothing round it.
pub fn show_alone(
    ui: &mut Ui,
    page: &mut Page,
    session: &mut Session,
    figure: usize,
    framing: Framing,
) -> Wishes {
    let mut wishes = Wishes::default();
    page.begin_frame(session);
    // The file may have lost figures since this one was picked.
    if figure < session.reading().lesson().figures.len() {
        page.card(ui, &mut Remote { session, figure }, framing, &mut wishes);
    }
    page.end_frame(ui, session);
    wishes
}
