//! One figure over the whole screen, for a projector.

use egui::Modifiers;
use egui::{Align, CentralPanel, Context, Frame, Key, Layout, Rect, Ui, UiBuilder, vec2};

use super::card::{self, Framing};
use super::export_dialog::ExportDialog;
use super::host;
use super::look::Look;
use super::page::{self, Page, Wishes};
use super::remote::Remote;
use super::swipe;
use crate::scene::Edit;
use crate::session::{Act, Session};
use crate::worlds::offer;

const MARGIN: f32 = 10.0;

pub struct Enlarged {
    figure: usize,
    /// Whether a control had the keys in the last frame. Escape takes them from it before it closes this.
    had_focus: bool,
    is_new: bool,
    /// The height of the card at its tallest stage, once that has been measured.
    tallest: Option<f32>,
    context: Context,
}

pub enum Outcome {
    Stay,
    Export(Box<ExportDialog>),
    Leave,
}

fn column(room: Rect) -> UiBuilder {
    UiBuilder::new()
        .max_rect(room)
        .layout(Layout::top_down(Align::Min))
}

impl Enlarged {
    pub fn open(context: &Context, figure: usize) -> Self {
        host::fill_screen(context, true);
        context.memory_mut(|memory| memory.stop_text_input());
        Self {
            figure,
            had_focus: false,
            is_new: true,
            tallest: None,
            context: context.clone(),
        }
    }

    /// The figure, if the file still has it and it has ever run.
    fn remote<'a>(&self, session: &'a mut Session) -> Option<Remote<'a>> {
        let document = session.reading().document();
        let is_there =
            self.figure < document.lesson().figures.len() && document.scene(self.figure).is_some();
        is_there.then_some(Remote {
            session,
            figure: self.figure,
        })
    }

    /// A clicker sends the page keys or the arrows. The page keys work whatever has the focus.
    fn obey_keys(&self, ui: &Ui, remote: &mut Remote<'_>) {
        let presses = |key| ui.input(|input| input.num_presses(key) as isize);
        let mut stages = 0;
        if !self.had_focus || !remote.offer().binds(offer::Key::PageDown) {
            stages += presses(Key::PageDown) - presses(Key::PageUp);
        }
        if !self.had_focus {
            stages += presses(Key::ArrowRight) - presses(Key::ArrowLeft);
            if remote.scene().clock().runs()
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Space))
            {
                remote.send(Act::PlayOrPause);
            }
        }
        if stages != 0 {
            let stage = remote.scene().stage().saturating_add_signed(stages);
            let is_early = stage < remote.scene().stages().len();
            remote.send(Act::Edit(Edit::Stage(is_early.then_some(stage))));
        }

        // A handle that has been dragged would keep the arrows.
        let is_released = ui.input(|input| input.pointer.any_released());
        let is_played = !remote.offer().keys.is_empty() || card::has_buttons(remote.scene());
        if is_released && !ui.ctx().text_edit_focused() && !is_played {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
    }

    /// Lays out each stage unseen. The zoom fits the tallest, so that the picture keeps still between them.
    fn measure(&self, ui: &mut Ui, room: Rect, page: &mut Page, session: &mut Session) -> f32 {
        let Some(remote) = self
            .remote(session)
            .filter(|it| !it.scene().stages().is_empty())
        else {
            return 0.0;
        };
        let shown = remote.scene().recipe().stage;
        let mut tallest = 0.0_f32;
        for stage in 0..=remote.scene().stages().len() {
            session.act(self.figure, Act::Edit(Edit::Stage(Some(stage))));
            let mut unseen = ui.new_child(column(room).id_salt(stage).invisible());
            page::show_alone(&mut unseen, page, session, self.figure, Framing::Enlarged);
            tallest = tallest.max(unseen.min_rect().height());
        }
        session.act(self.figure, Act::Edit(Edit::Stage(shown)));
        tallest
    }

    /// The card keeps its shape, and the whole window is zoomed to fit it.
    fn show_zoomed(&mut self, ui: &mut Ui, page: &mut Page, session: &mut Session) -> Wishes {
        let screen = ui.available_rect_before_wrap();
        let corner = screen.center_top() + vec2(-card::WIDTH / 2.0, MARGIN).round();
        let room = Rect::from_min_size(corner, vec2(card::WIDTH, screen.height()));
        let tallest = self
            .tallest
            .unwrap_or_else(|| self.measure(ui, room, page, session));
        self.tallest = Some(tallest);

        let card = ui.scope_builder(column(room).id_salt("card"), |ui| {
            page::show_alone(ui, page, session, self.figure, Framing::Enlarged)
        });
        let size = card.response.rect.size().max(vec2(0.0, tallest));
        let fit = (screen.size() / (size + vec2(2.0, 2.0) * MARGIN)).min_elem();
        if (fit - 1.0).abs() > 0.01 {
            ui.ctx()
                .set_zoom_factor((ui.ctx().zoom_factor() * fit).clamp(0.3, 8.0));
        }
        card.inner
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        page: &mut Page,
        session: &mut Session,
        has_keys: bool,
    ) -> Outcome {
        swipe::nothing_scrolls(ui);
        let escapes =
            has_keys && !self.had_focus && ui.input(|input| input.key_pressed(Key::Escape));
        let is_game = self
            .remote(session)
            .is_some_and(|it| it.offer().close_up.is_some());
        if std::mem::take(&mut self.is_new)
            && let Some(remote) = self.remote(session)
            && card::has_buttons(remote.scene())
        {
            page.give_keys_to(&remote.document().lesson().figures[self.figure].key);
        }
        let screen = CentralPanel::default().frame(Frame::new().fill(Look::of(ui.ctx()).page));
        let shown = screen.show(ui, |ui| {
            if is_game && card::is_small_screen(ui.ctx()) {
                page::show_alone(ui, page, session, self.figure, Framing::Handheld)
            } else {
                self.show_zoomed(ui, page, session)
            }
        });
        if has_keys && let Some(mut remote) = self.remote(session) {
            self.obey_keys(ui, &mut remote);
        }
        self.had_focus = ui.memory(|memory| memory.focused().is_some());
        if escapes || shown.inner.enlarge.is_some() {
            return Outcome::Leave;
        }
        shown
            .inner
            .export
            .map_or(Outcome::Stay, |dialog| Outcome::Export(Box::new(dialog)))
    }
}

impl Drop for Enlarged {
    fn drop(&mut self) {
        host::fill_screen(&self.context, false);
    }
}
