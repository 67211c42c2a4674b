//! The whole window: contents beside one page.

use std::collections::BTreeMap;

use egui::{
    Align, CentralPanel, Context, Frame, Key, Layout, Margin, Modifiers, Panel, Rect, ScrollArea,
    Ui, UiBuilder, vec2,
};

use super::card;
use super::contents::{self, Contents, Request};
use super::export_dialog::ExportDialog;
use super::fingers;
use super::hand_in::HandInDialog;
use super::help;
use super::inbox::Inbox;
use super::look::{self, Look};
use super::page::{self, Page};
use super::publisher::publish;
use super::swipe;
use super::whole_screen::{Outcome, Subject, WholeScreen};
use super::widgets::{self, Emphasis};
use crate::figure::Role;
use crate::lesson::{Destination, Place, Selection};
use crate::session::{Arrival, Host, Preferences, ReadingId, Session, ZOOMS};

const SIDE_MARGIN: f32 = 16.0;

pub struct Notebook {
    pub session: Session,
    pub export: Option<ExportDialog>,
    pub hand_in: Option<HandInDialog>,
    pages: BTreeMap<ReadingId, Page>,
    contents: Contents,
    /// In a narrow window, the contents take the place of the page.
    shows_contents: bool,
    shows_help: bool,
    /// The preferences that the window has been given.
    applied: Option<Preferences>,
    whole_screen: Option<WholeScreen>,
    inbox: Inbox,
}

impl Notebook {
    pub fn new(selection: Selection, host: Host) -> Self {
        Self {
            inbox: Inbox::watching(selection.path.clone()),
            session: Session::new(selection, host),
            export: None,
            hand_in: None,
            pages: BTreeMap::new(),
            contents: Contents::default(),
            shows_contents: false,
            shows_help: false,
            applied: None,
            whole_screen: None,
        }
    }

    fn page(&mut self) -> &mut Page {
        self.pages.entry(self.session.reading().id).or_default()
    }

    /// Goes where the session has been sent, and puts away whatever covers that.
    fn follow_session(&mut self) {
        let Some(place) = self.session.take_destination() else {
            return;
        };
        self.page().seeking = Some(place);
        self.shows_contents = false;
        self.whole_screen = None;
        self.export = None;
        self.applied = None;
        let readings = self.session.readings();
        self.pages
            .retain(|id, _| readings.iter().any(|it| it.id == *id));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        fingers::follow(ui.ctx());
        self.inbox.deliver(ui.ctx(), &mut self.session);
        self.follow_session();
        look::follow_fonts(ui.ctx(), &self.session);
        if self.whole_screen.is_some() {
            self.show_whole_screen(ui);
        } else {
            self.show_pages(ui);
        }
    }

    fn show_whole_screen(&mut self, ui: &mut Ui) {
        let Some(whole_screen) = &mut self.whole_screen else {
            return;
        };
        let page = self.pages.entry(self.session.reading().id).or_default();
        match whole_screen.show(ui, page, &mut self.session, self.export.is_none()) {
            Outcome::Stay => {}
            Outcome::Export(dialog) => self.export = Some(*dialog),
            Outcome::Leave => {
                self.whole_screen = None;
                self.applied = None;
                page.seeking = Some(self.session.progress.place(self.session.reading().lesson()));
                ui.ctx().request_repaint();
            }
        }
        self.export.take_if(|dialog| !dialog.show(ui.ctx()));
    }

    fn show_pages(&mut self, ui: &mut Ui) {
        self.follow_preferences(ui.ctx());
        let has_dialog = self.export.is_some() || self.hand_in.is_some() || self.shows_help;
        let mut request = if has_dialog { None } else { self.keys(ui) };
        let look = Look::of(ui.ctx());
        let sidebar = Frame::new().fill(look.sidebar);
        let is_narrow = ui.available_width() < contents::WIDTH + card::WIDTH + 2.0 * SIDE_MARGIN;
        self.notice(ui);
        if is_narrow {
            Panel::top("bar")
                .frame(sidebar.inner_margin(Margin::symmetric(16, 8)))
                .resizable(false)
                .show(ui, |ui| {
                    self.shows_contents ^=
                        widgets::button(ui, "Contents", Emphasis::chosen_if(self.shows_contents))
                            .clicked();
                });
        }
        let section = self.page().section.clone();
        let list = |ui: &mut Ui| self.contents.show(ui, &self.session, section.as_deref());
        let fills_window = is_narrow && self.shows_contents;
        request = request.or(match is_narrow {
            false => {
                Panel::left("contents")
                    .frame(sidebar)
                    .exact_size(contents::WIDTH)
                    .resizable(false)
                    .show(ui, list)
                    .inner
            }
            true if fills_window => CentralPanel::default().frame(sidebar).show(ui, list).inner,
            true => None,
        });
        if !fills_window {
            let page = CentralPanel::default().frame(Frame::new().fill(look.page));
            request = request.or(page.show(ui, |ui| self.column(ui, has_dialog)).inner);
        }
        self.export.take_if(|dialog| !dialog.show(ui.ctx()));
        self.hand_in
            .take_if(|dialog| !dialog.show(ui.ctx(), &mut self.session));
        let mut preferences = self.session.progress.preferences();
        self.shows_help = self.shows_help && help::show(ui.ctx(), &mut preferences);
        match &request {
            Some(Request::Jump { page, place }) => {
                self.session.turn_to(*page, place.clone());
                // The keys now belong to the page, from its new place on.
                ui.memory_mut(|memory| memory.stop_text_input());
            }
            Some(Request::Dark(is_dark)) => preferences.dark = Some(*is_dark),
            // A screen reader can press a button that a dialog covers.
            Some(_) if has_dialog => {}
            Some(Request::Help) => self.shows_help = true,
            Some(Request::HandIn) => self.hand_in = Some(HandInDialog::new(&self.session)),
            Some(Request::Teach) => {
                self.export = Some(ExportDialog::of_lessons(&self.session, Some(publish)))
            }
            Some(Request::Present) => {
                self.shows_contents = false;
                self.whole_screen = Some(WholeScreen::open(
                    ui.ctx(),
                    Subject::Lecture,
                    &mut self.session,
                ));
            }
            None => {}
        }
        if request.is_some() || preferences != self.session.progress.preferences() {
            self.session.progress.set_preferences(preferences);
            ui.ctx().request_repaint();
        }
    }

    /// Gives the window any preferences that have changed, or else keeps the zoom that its own keys have set.
    fn follow_preferences(&mut self, context: &Context) {
        let preferences = self.session.progress.preferences();
        if self.applied.replace(preferences) != Some(preferences) {
            look::apply(context, preferences);
        } else if context.zoom_factor() != preferences.zoom {
            self.session.progress.set_preferences(Preferences {
                zoom: context.zoom_factor().clamp(*ZOOMS.start(), *ZOOMS.end()),
                ..preferences
            });
            self.applied = None;
        }
    }

    fn keys(&mut self, ui: &Ui) -> Option<Request> {
        let (is_typing, is_free) = (
            ui.ctx().text_edit_focused(),
            ui.memory(|memory| memory.focused().is_none()),
        );
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let typed = |sign: &str| {
            !is_typing
                && ui.input(|input| {
                    input
                        .events
                        .iter()
                        .any(|it| matches!(it, egui::Event::Text(text) if text == sign))
                })
        };
        if is_free && !self.shows_contents && ui.input(|input| input.key_pressed(Key::Tab)) {
            ui.memory_mut(|memory| memory.request_focus(page::reading_position()));
        }
        if typed("/") || pressed(Modifiers::COMMAND, Key::F) {
            (self.contents.wants_focus, self.shows_contents) = (true, true);
            ui.ctx().request_repaint();
        }
        let turned_to = if typed("[") {
            self.session.current().checked_sub(1)
        } else {
            typed("]").then_some(self.session.current() + 1)
        };
        let turn = turned_to
            .filter(|&page| page < self.session.readings().len())
            .map(|page| Request::Jump { page, place: None });
        let help = (typed("?") || pressed(Modifiers::NONE, Key::F1)).then_some(Request::Help);
        let present = pressed(Modifiers::NONE, Key::F5).then_some(Request::Present);
        turn.or(help).or(present)
    }

    fn notice(&mut self, ui: &mut Ui) {
        let (notice, button) = match self.session.notice() {
            _ if self.inbox.is_opening() => ("Opening…".into(), "Stop"),
            Some(notice) => (notice.to_string(), "Dismiss"),
            None => return,
        };
        let frame = Frame::new()
            .fill(Look::of(ui.ctx()).paper)
            .inner_margin(Margin::symmetric(16, 10));
        Panel::bottom("notice")
            .frame(frame)
            .resizable(false)
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    if widgets::button(ui, button, Emphasis::Plain).clicked()
                        && !self.inbox.stop_opening()
                    {
                        self.session.dismiss_notice();
                    }
                    ui.add(egui::Label::new(notice).wrap());
                });
            });
    }

    /// The current lesson, in a column that scrolls.
    fn column(&mut self, ui: &mut Ui, has_dialog: bool) -> Option<Request> {
        let session = &mut self.session;
        let current = session.current();
        let title = |index: usize| {
            (index < session.readings().len()).then(|| (index, session.name_of(index)))
        };
        let neighbours = [current.checked_sub(1).and_then(title), title(current + 1)];
        let page = self.pages.entry(session.reading().id).or_default();
        page.highlight(&self.contents.found);
        let area = ScrollArea::vertical()
            .id_salt(session.reading().id)
            .auto_shrink(false)
            .animated(false);
        let has_keys = !has_dialog && ui.memory(|memory| memory.focused().is_none());
        let section = page.section.clone();
        let scrolled = area.show(ui, |ui| {
            let room = ui.available_rect_before_wrap();
            let width = card::WIDTH.min(room.width() - 2.0 * SIDE_MARGIN).floor();
            let corner = egui::pos2((room.center().x - width / 2.0).round(), room.top() + 32.0);
            let column =
                UiBuilder::new().max_rect(Rect::from_min_size(corner, vec2(width, room.height())));
            let shown = ui.scope_builder(column.layout(Layout::top_down(Align::Min)), |ui| {
                let wishes = page::show(ui, page, session);
                let turn = turn_the_page(ui, neighbours);
                closing_row(ui, session, &mut page.is_closing);
                (wishes, turn)
            });
            ui.add_space(96.0);
            // This comes last, or an editor on the page would take the scroll for itself.
            if has_keys {
                scroll_by_keys(ui);
            }
            shown.inner
        });
        swipe::scrolls(ui, &scrolled);
        if page.section != section {
            ui.ctx().request_repaint();
        }
        let (wishes, turn) = scrolled.inner;
        self.whole_screen = wishes
            .enlarge
            .map(|figure| WholeScreen::open(ui.ctx(), Subject::Figure(figure), &mut self.session));
        self.export = wishes.export.or(self.export.take());
        turn.or_else(|| match wishes.follow? {
            Destination::Web(address) => {
                ui.ctx().open_url(egui::OpenUrl::new_tab(address));
                None
            }
            Destination::Place { lesson, anchor } => {
                let page = lesson.map_or(Some(current), |id| self.session.find_linked(&id))?;
                Some(Request::Jump {
                    page,
                    place: Some(Place {
                        anchor,
                        blocks_after: 0,
                    }),
                })
            }
            Destination::File(file) => {
                // Opening it would start another program.
                self.session.report_link_to_file(file);
                ui.ctx().request_repaint();
                None
            }
            Destination::Tie { .. } => None,
        })
    }
}

/// A lesson that was dropped on the notebook stays in it until it is closed here.
fn closing_row(ui: &mut Ui, session: &mut Session, is_closing: &mut bool) {
    if session.reading().arrival == Arrival::Given || session.readings().len() == 1 {
        return;
    }
    ui.add_space(24.0);
    widgets::row(ui, |ui| {
        let text = if *is_closing {
            "Close it and discard them"
        } else {
            "Close this lesson"
        };
        if *is_closing {
            widgets::remark(ui, "It has changes that are not saved.", Role::Ink);
        }
        if widgets::button(ui, text, Emphasis::Plain).clicked() {
            if *is_closing || !session.reading().holds_work() {
                session.close();
            }
            *is_closing = true;
            ui.ctx().request_repaint();
        } else if *is_closing && widgets::button(ui, "Keep it open", Emphasis::Primary).clicked() {
            *is_closing = false;
        }
    });
}

/// The links to the lessons before and after, each given as its index and title.
fn turn_the_page(ui: &mut Ui, [previous, next]: [Option<(usize, String)>; 2]) -> Option<Request> {
    ui.add_space(40.0);
    let page = widgets::row(ui, |ui| {
        let back = previous.filter(|(_, title)| {
            widgets::button(ui, &format!("‹ Previous: {title}"), Emphasis::Plain).clicked()
        });
        let on = next.filter(|(_, title)| {
            let text = format!("Next: {title} ›");
            widgets::align_right(ui, widgets::button_width(ui, &text));
            widgets::button(ui, &text, Emphasis::Primary).clicked()
        });
        back.or(on)
    });
    page.map(|(page, _)| Request::Jump {
        page,
        place: Some(Place::default()),
    })
}

fn scroll_by_keys(ui: &Ui) {
    let screenful = 0.85 * ui.clip_rect().height();
    let moves = [
        (Key::ArrowDown, 52.0),
        (Key::ArrowUp, -52.0),
        (Key::PageDown, screenful),
        (Key::PageUp, -screenful),
        (Key::End, 1e7),
        (Key::Home, -1e7),
    ];
    let down: f32 = moves
        .iter()
        .map(|&(key, distance)| ui.input(|input| input.num_presses(key)) as f32 * distance)
        .sum();
    if down != 0.0 {
        ui.scroll_with_delta(vec2(0.0, -down));
    }
}
