//! The whole window: contents beside one page.

use egui::{Align, CentralPanel, Frame, Key, Layout, Margin, Panel, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::contents::{self, Jump};
use super::export_dialog::ExportDialog;
use super::look::Look;
use super::page::{Page, Wishes};
use super::progress::Progress;
use super::widgets::{self, Emphasis};
use crate::figure::layout::COLUMN;
use crate::lesson::{Destination, Extent, Selection};

/// The reading column, with the borders of its cards.
const COLUMN_WIDTH: f32 = COLUMN as f32 + 2.0;
const SIDE_MARGIN: f32 = 16.0;

pub struct Notebook {
    pub pages: Vec<Page>,
    pub current: usize,
    pub progress: Progress,
    pub export: Option<ExportDialog>,
    /// In a narrow window, the contents take the place of the page.
    shows_contents: bool,
    starts_at_top: bool,
}

impl Notebook {
    pub fn new(selection: Selection, progress: Progress) -> Self {
        let first = &selection.lessons[0];
        let anchor =
            if let Extent::Figure(index) = selection.extent { Some(first.figures[index].name.clone()) } else { None };
        let id = first.id.clone();
        // One built-in lesson opens with the rest of the course round it, since it links to them.
        let course = selection.is_built_in.then(|| Selection::find(None).ok()).flatten();
        let pages: Vec<Page> = course.unwrap_or(selection).lessons.into_iter().map(Page::new).collect();
        let mut notebook =
            Self { pages, progress, current: 0, export: None, shows_contents: false, starts_at_top: true };
        notebook.jump(Jump { page: notebook.find(&id).unwrap_or(0), anchor });
        notebook
    }

    fn find(&self, id: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.lesson.lesson.id == id)
    }

    fn jump(&mut self, Jump { page, anchor }: Jump) {
        (self.current, self.shows_contents, self.starts_at_top) = (page, false, anchor.is_none());
        self.pages[page].seeking = anchor;
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let look = Look::of(ui.ctx());
        let sidebar = Frame::new().fill(look.sidebar);
        let is_narrow = ui.available_width() < contents::WIDTH + COLUMN_WIDTH + 2.0 * SIDE_MARGIN;
        if is_narrow {
            Panel::top("bar").frame(sidebar.inner_margin(Margin::symmetric(16, 8))).resizable(false).show(ui, |ui| {
                self.shows_contents ^=
                    widgets::button(ui, "Contents", Emphasis::chosen_if(self.shows_contents)).clicked();
            });
        }
        let list = |ui: &mut Ui| contents::show(ui, &self.pages, self.current);
        let fills_window = is_narrow && self.shows_contents;
        let jump = match is_narrow {
            false => {
                Panel::left("contents").frame(sidebar).exact_size(contents::WIDTH).resizable(false).show(ui, list).inner
            }
            true if fills_window => CentralPanel::default().frame(sidebar).show(ui, list).inner,
            true => None,
        };
        if let Some(jump) = jump {
            self.jump(jump);
            ui.ctx().request_repaint();
        }
        if !fills_window {
            let wishes = CentralPanel::default().frame(Frame::new().fill(look.page)).show(ui, |ui| self.page(ui)).inner;
            self.grant(wishes, ui.ctx());
        }
        self.export.take_if(|dialog| !dialog.show(ui.ctx()));
    }

    fn page(&mut self, ui: &mut Ui) -> Wishes {
        let page = &mut self.pages[self.current];
        let mut area = ScrollArea::vertical().id_salt(&page.lesson.lesson.id).auto_shrink(false).animated(false);
        if std::mem::take(&mut self.starts_at_top) {
            area = area.vertical_scroll_offset(0.0);
        }
        let has_keys = self.export.is_none() && ui.memory(|memory| memory.focused().is_none());
        let section = page.section.clone();
        let scrolled = area.show(ui, |ui| {
            if has_keys {
                scroll_by_keys(ui);
            }
            let room = ui.available_rect_before_wrap();
            let width = COLUMN_WIDTH.min(room.width() - 2.0 * SIDE_MARGIN).floor();
            let corner = egui::pos2((room.center().x - width / 2.0).round(), room.top() + 32.0);
            let column = UiBuilder::new().max_rect(Rect::from_min_size(corner, vec2(width, room.height())));
            let wishes = ui
                .scope_builder(column.layout(Layout::top_down(Align::Min)), |ui| page.show(ui, &mut self.progress))
                .inner;
            ui.add_space(96.0);
            wishes
        });
        if page.section != section {
            ui.ctx().request_repaint();
        }
        scrolled.inner
    }

    fn grant(&mut self, wishes: Wishes, context: &egui::Context) {
        self.export = wishes.export.or(self.export.take());
        match wishes.follow {
            Some(Destination::Web(address)) => context.open_url(egui::OpenUrl::new_tab(address)),
            Some(Destination::Place { lesson, anchor }) => {
                if let Some(page) = lesson.map_or(Some(self.current), |id| self.find(&id)) {
                    self.jump(Jump { page, anchor });
                }
            }
            Some(Destination::Tie { .. }) | None => return,
        }
        context.request_repaint();
    }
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
    let down: f32 =
        moves.iter().map(|&(key, distance)| ui.input(|input| input.num_presses(key)) as f32 * distance).sum();
    if down != 0.0 {
        ui.scroll_with_delta(vec2(0.0, -down));
    }
}
