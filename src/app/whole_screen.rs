//! What takes the whole screen, for a projector: one figure, or a lecture.

use egui::{CentralPanel, Context, Frame, Key, Ui};

use super::card::{self, Framing};
use super::export_dialog::ExportDialog;
use super::fitted::{FittedCard, obey_clicker};
use super::host;
use super::look::Look;
use super::page::{self, Page};
use super::present::Present;
use super::swipe;
use crate::scene::Edit;
use crate::session::{Act, Session};

#[derive(Clone, Copy)]
pub enum Subject {
    Figure(usize),
    Lecture,
}

enum Showing {
    Figure(FittedCard),
    Lecture(Box<Present>),
}

pub struct WholeScreen {
    showing: Showing,
    /// Whether a control had the keys in the last frame. Escape takes them from it before it closes this.
    had_focus: bool,
    context: Context,
}

pub enum Outcome {
    Stay,
    Export(Box<ExportDialog>),
    Leave,
}

impl WholeScreen {
    pub fn open(context: &Context, subject: Subject, session: &mut Session) -> Self {
        host::fill_screen(context, true);
        context.memory_mut(|memory| memory.stop_text_input());
        let showing = match subject {
            Subject::Figure(figure) => Showing::Figure(FittedCard::new(figure)),
            Subject::Lecture => Showing::Lecture(Present::start(session).into()),
        };
        Self {
            showing,
            had_focus: false,
            context: context.clone(),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        page: &mut Page,
        session: &mut Session,
        has_keys: bool,
    ) -> Outcome {
        swipe::nothing_scrolls(ui);
        let had_focus = self.had_focus;
        let escapes = has_keys && !had_focus && ui.input(|input| input.key_pressed(Key::Escape));
        let look = Look::of(ui.ctx());
        let screen = |fill| CentralPanel::default().frame(Frame::new().fill(fill));
        let outcome = match &mut self.showing {
            Showing::Figure(card) => {
                let outcome = screen(look.page)
                    .show(ui, |ui| enlarged(ui, card, page, session))
                    .inner;
                if has_keys {
                    step_through_stages(ui, card, had_focus, session);
                }
                outcome
            }
            Showing::Lecture(present) => {
                let stays = screen(look.paper)
                    .show(ui, |ui| present.show(ui, page, session, had_focus))
                    .inner;
                if escapes || !stays {
                    present.end(session);
                }
                if stays { Outcome::Stay } else { Outcome::Leave }
            }
        };
        self.had_focus = ui.memory(|memory| memory.focused().is_some());
        if escapes { Outcome::Leave } else { outcome }
    }
}

fn enlarged(ui: &mut Ui, card: &mut FittedCard, page: &mut Page, session: &mut Session) -> Outcome {
    card.offer_keys(page, session);
    let is_game = card
        .remote(session)
        .is_some_and(|it| it.offer().close_up.is_some());
    let wishes = match is_game && card::is_small_screen(ui.ctx()) {
        true => page::show_alone(ui, page, session, card.figure, Framing::Handheld),
        false => card.show(
            ui,
            ui.available_rect_before_wrap(),
            Framing::Enlarged,
            page,
            session,
        ),
    };
    match wishes.export {
        _ if wishes.enlarge.is_some() => Outcome::Leave,
        Some(dialog) => Outcome::Export(dialog.into()),
        None => Outcome::Stay,
    }
}

fn step_through_stages(ui: &Ui, card: &FittedCard, had_focus: bool, session: &mut Session) {
    let Some(mut remote) = card.remote(session) else {
        return;
    };
    let steps = obey_clicker(ui, had_focus, Some(&mut remote));
    if steps != 0 {
        let stage = remote.scene().stage().saturating_add_signed(steps);
        let is_early = stage < remote.scene().stages().len();
        remote.send(Act::Edit(Edit::Stage(is_early.then_some(stage))));
    }
}

impl Drop for WholeScreen {
    fn drop(&mut self) {
        host::fill_screen(&self.context, false);
    }
}
