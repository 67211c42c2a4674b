//! A card that keeps its shape, with the whole window zoomed so that it fills some room.

use egui::{Align, Key, Layout, Modifiers, Rect, Ui, UiBuilder, vec2};

use super::card::{self, Framing};
use super::page::{self, Page, Wishes};
use super::remote::Remote;
use crate::scene::Edit;
use crate::session::{Act, Session};
use crate::worlds::offer;

const MARGIN: f32 = 10.0;

pub struct FittedCard {
    pub figure: usize,
    is_new: bool,
    /// The height of the card at its tallest stage, once that has been measured.
    tallest: Option<f32>,
}

fn column(room: Rect) -> UiBuilder {
    UiBuilder::new()
        .max_rect(room)
        .layout(Layout::top_down(Align::Min))
}

impl FittedCard {
    pub fn new(figure: usize) -> Self {
        Self {
            figure,
            is_new: true,
            tallest: None,
        }
    }

    /// The figure, if the file still has it and it has ever run.
    pub fn remote<'a>(&self, session: &'a mut Session) -> Option<Remote<'a>> {
        let document = session.reading().document();
        let figure = self.figure;
        let is_there = figure < document.lesson().figures.len() && document.scene(figure).is_some();
        is_there.then_some(Remote { session, figure })
    }

    /// A game that has buttons takes the keys as it first appears.
    pub fn offer_keys(&mut self, page: &mut Page, session: &mut Session) {
        if std::mem::take(&mut self.is_new)
            && let Some(remote) = self.remote(session)
            && card::has_buttons(remote.scene())
        {
            page.give_keys_to(&remote.document().lesson().figures[self.figure].key);
        }
    }

    /// Lays out each stage unseen. The zoom fits the tallest, so that the picture keeps still between them.
    fn measure(
        &self,
        ui: &mut Ui,
        room: Rect,
        framing: Framing,
        page: &mut Page,
        session: &mut Session,
    ) -> f32 {
        let Some(remote) = self.remote(session) else {
            return 0.0;
        };
        let shown = remote.scene().recipe().stage;
        let last = remote.scene().stages().len();
        if last == 0 && framing == framing.whole() {
            return 0.0;
        }
        let mut tallest = 0.0_f32;
        for stage in 0..=last {
            session.act(
                self.figure,
                Act::Edit(Edit::Stage((stage < last).then_some(stage))),
            );
            let mut unseen = ui.new_child(column(room).id_salt(stage).invisible());
            page::show_alone(&mut unseen, page, session, self.figure, framing.whole());
            tallest = tallest.max(unseen.min_rect().height());
        }
        session.act(self.figure, Act::Edit(Edit::Stage(shown)));
        tallest
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        framing: Framing,
        page: &mut Page,
        session: &mut Session,
    ) -> Wishes {
        let width = self
            .remote(session)
            .map_or(card::WIDTH, |it| card::width_alone(&it, framing));
        let corner = (room.center_top() + vec2(-width / 2.0, MARGIN)).round();
        let place = Rect::from_min_size(corner, vec2(width, room.height()));
        let tallest = self
            .tallest
            .unwrap_or_else(|| self.measure(ui, place, framing, page, session));
        self.tallest = Some(tallest);

        let card = ui.scope_builder(column(place).id_salt(("card", self.figure)), |ui| {
            page::show_alone(ui, page, session, self.figure, framing)
        });
        let size = card.response.rect.size().max(vec2(0.0, tallest));
        let fit = (room.size() / (size + vec2(2.0, 2.0) * MARGIN)).min_elem();
        if (fit - 1.0).abs() > 0.01 {
            ui.ctx()
                .set_zoom_factor((ui.ctx().zoom_factor() * fit).clamp(0.2, 8.0));
        }
        card.inner
    }
}

/// How many steps on the keys ask to go. A clicker sends the page keys or the arrows, and the page keys work whatever
/// has the focus. Space plays the figure, if there is one.
pub fn obey_clicker(ui: &Ui, had_focus: bool, remote: Option<&mut Remote<'_>>) -> isize {
    let presses = |key| ui.input(|input| input.num_presses(key) as isize);
    let has_own_use = remote
        .as_ref()
        .is_some_and(|it| it.offer().binds(offer::Key::PageDown));
    let mut steps = 0;
    if !had_focus || !has_own_use {
        steps += presses(Key::PageDown) - presses(Key::PageUp);
    }
    if !had_focus {
        steps += presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    }
    let Some(remote) = remote else {
        return steps;
    };
    let runs = remote.scene().clock().runs();
    if !had_focus && runs && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Space)) {
        remote.send(Act::PlayOrPause);
    }

    // A handle that has been dragged would keep the arrows.
    let is_released = ui.input(|input| input.pointer.any_released());
    let is_played = !remote.offer().keys.is_empty() || card::has_buttons(remote.scene());
    if is_released && !ui.ctx().text_edit_focused() && !is_played {
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    steps
}
