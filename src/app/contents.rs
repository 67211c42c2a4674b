//! The list of lessons, with the sections of the one being read, and the search that takes its place.

use egui::TextFormat;
use std::sync::Arc;

use egui::accesskit::Role as Part;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, CursorIcon, Id, Key, Margin, RichText, ScrollArea, Sense, Ui,
    WidgetInfo, vec2,
};

use super::look::{Font, Look};
use super::{highlight, swipe};
use crate::lesson::Query;

use super::widgets::{self, Emphasis};
use crate::figure::{Role, Theme};
use crate::lesson::{Block, Match, Place, plain_text, search};
use crate::session::{Reading, Session, Tally, contents};

pub const WIDTH: f32 = 260.0;
const MOST_MATCHES: usize = 40;

pub enum Request {
    /// To a place in a lesson, or else to where the reader left it.
    Jump {
        page: usize,
        place: Option<Place>,
    },
    Dark(bool),
    Help,
    HandIn,
    Present,
    Teach,
}

#[derive(Default)]
pub struct Contents {
    query: String,
    /// The words that are highlighted. They stay so on the page that a match leads to.
    pub found: Query,
    matches: Vec<Match>,
    /// How many lessons were searched for them.
    searched: usize,
    /// The page that was current when the list was last shown.
    listed: Option<usize>,
    pub wants_focus: bool,
}

impl Contents {
    /// `section` is the anchor of the section being read.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        section: Option<&str>,
    ) -> Option<Request> {
        let pages = session.readings();
        let look = Look::of(ui.ctx());
        let (room, mut request) = (ui.available_rect_before_wrap(), None);
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(room.height() - 100.0);
        let scrolled = list
            .content_margin(Margin::symmetric(14, 24))
            .show(ui, |ui| {
                inset(ui, |ui| {
                    ui.add(
                        egui::Label::new(
                            RichText::new("carom")
                                .font(Font::Bold.sized(20.0))
                                .color(look.ink),
                        )
                        .selectable(false),
                    );
                });
                ui.add_space(16.0);
                request = self.search_field(ui, pages);
                ui.add_space(20.0);
                let listed = if self.query.trim().is_empty() {
                    let before = self.listed.replace(session.current());
                    lessons(ui, session, section, before != self.listed)
                } else {
                    self.results(ui, session)
                };
                request = request.take().or(listed);
            });
        swipe::catch_the_first(ui, &scrolled);
        egui::Frame::new()
            .inner_margin(Margin::symmetric(14, 16))
            .show(ui, |ui| {
                request = foot(ui).or(request.take());
            });
        if matches!(request, Some(Request::Jump { .. })) {
            if self.query.is_empty() {
                self.found = Query::default();
            }
            self.query.clear();
        }
        request
    }

    fn search_field(&mut self, ui: &mut Ui, pages: &[Reading]) -> Option<Request> {
        let field = widgets::text_field(
            ui,
            Id::unique("search"),
            "Search",
            &mut self.query,
            ui.available_width(),
            Align::Min,
        );
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if self.query.is_empty() {
            let (muted, rect) = (
                Look::of(ui.ctx()).muted,
                field.rect.shrink2(vec2(10.0, 0.0)),
            );
            ui.painter().text(
                rect.left_center(),
                Align2::LEFT_CENTER,
                "Search",
                Font::Regular.sized(13.5),
                muted,
            );
            ui.painter().text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                "/",
                Font::Mono.sized(11.0),
                muted,
            );
        }
        if field.changed() {
            self.found = Query::new(&self.query);
        }
        if field.changed() || pages.len() != self.searched {
            self.searched = pages.len();
            let lessons: Vec<_> = pages.iter().map(|page| Arc::clone(page.lesson())).collect();
            self.matches = search(&lessons, &self.found);
        }
        let was_left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        if was_left_by(Key::Escape) {
            self.query.clear();
        }
        if self.query.is_empty() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.found = Query::default();
        }
        self.matches
            .first()
            .filter(|_| was_left_by(Key::Enter) && !self.query.trim().is_empty())
            .map(jump_to)
    }

    fn results(&self, ui: &mut Ui, session: &Session) -> Option<Request> {
        let look = Look::of(ui.ctx());
        let count = match self.matches.len() {
            0 => "Nothing found".into(),
            1 => "1 section".into(),
            count => format!("{count} sections"),
        };
        inset(ui, |ui| widgets::kicker(ui, &count));
        ui.add_space(7.0);
        let mut request = None;
        for found in self.matches.iter().take(MOST_MATCHES) {
            let title = &session.name_of(found.lesson);
            let text = |words: &str, font: Font, size: f32, color: Color32, max_rows: usize| {
                let mut job = LayoutJob::default();
                let format = TextFormat::simple(font.sized(size), color);
                highlight::append(&mut job, words, &format, &self.found, look.highlight());
                job.wrap = TextWrapping {
                    max_width: ui.available_width() - 20.0,
                    max_rows,
                    ..TextWrapping::default()
                };
                ui.painter().layout_job(job)
            };
            let lines = [
                text(title, Font::Regular, 11.5, look.muted, 1),
                text(&found.section, Font::Medium, 14.0, look.ink, 2),
                text(&found.excerpt, Font::Regular, 12.5, look.muted, 2),
            ];
            let height = lines.iter().map(|line| line.size().y + 2.0).sum::<f32>() + 14.0;
            let response = entry(ui, &format!("{}, in {title}", found.section), height, false);
            lines
                .into_iter()
                .fold(response.rect.min + vec2(10.0, 8.0), |at, line| {
                    let below = at + vec2(0.0, line.size().y + 2.0);
                    ui.painter().galley(at, line, look.ink);
                    below
                });
            request = request.or(response.clicked().then(|| jump_to(found)));
        }
        request
    }
}

/// The buttons under the list.
fn foot(ui: &mut Ui) -> Option<Request> {
    let mut request = None;
    widgets::row(ui, |ui| {
        for (text, meaning) in [
            ("Hand in", Request::HandIn),
            ("Present", Request::Present),
            ("Teach…", Request::Teach),
        ] {
            if widgets::sized_button(ui, text, Emphasis::Plain, 71.0).clicked() {
                request = Some(meaning);
            }
        }
        ui.end_row();
        let is_dark = Look::of(ui.ctx()).theme == Theme::Dark;
        if widgets::sized_button(
            ui,
            if is_dark { "Light" } else { "Dark" },
            Emphasis::Plain,
            71.0,
        )
        .clicked()
        {
            request = Some(Request::Dark(!is_dark));
        }
        if widgets::keyed_button(ui, "Keys and settings", "?", Emphasis::Plain).clicked() {
            request = Some(Request::Help);
        }
    });
    request
}

fn jump_to(found: &Match) -> Request {
    Request::Jump {
        page: found.lesson,
        place: Some(found.place.clone()),
    }
}

fn inset(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    egui::Frame::new()
        .inner_margin(Margin::symmetric(10, 0))
        .show(ui, add);
}

/// `has_turned` if the reader has just come to the current page, whose entry is then brought into view.
fn lessons(
    ui: &mut Ui,
    session: &Session,
    section: Option<&str>,
    has_turned: bool,
) -> Option<Request> {
    let pages = session.readings();
    let (look, mut request) = (Look::of(ui.ctx()), None);
    for (index, listed) in contents(session).into_iter().enumerate() {
        let lesson = pages[index].lesson();
        let is_current = index == session.current();
        if let Some(name) = listed.group {
            ui.add_space(if index > 0 { 18.0 } else { 0.0 });
            inset(ui, |ui| widgets::kicker(ui, name));
            ui.add_space(7.0);
        }
        let title = match listed.number {
            Some(number) => format!("{number}  {}", listed.title),
            None => listed.title.into(),
        };
        let font = if is_current {
            Font::Bold
        } else {
            Font::Regular
        };
        let Tally { done, all } = listed.tally;
        let aside = listed.aside;
        let response = match aside {
            Some(aside) => entry(ui, &format!("{title} ({aside})"), 46.0, is_current),
            None => entry(ui, &title, 32.0, is_current),
        };
        if is_current && has_turned {
            // Its first few sections come too.
            ui.scroll_to_rect(
                response.rect.with_max_y(response.rect.bottom() + 200.0),
                None,
            );
        }
        let first_line = response.rect.with_max_y(response.rect.top() + 32.0);
        line(
            ui,
            first_line.with_max_x(first_line.right() - 34.0),
            &title,
            font.sized(14.0),
            look.ink,
            10.0,
        );
        if let Some(aside) = aside {
            line(
                ui,
                response.rect.with_min_y(first_line.bottom() - 10.0),
                aside,
                Font::Regular.sized(11.5),
                look.muted,
                28.0,
            );
        }
        if all > 0 {
            let (tick, color) = if done == all {
                ("✓ ", look.role(Role::Force))
            } else {
                ("", look.muted)
            };
            let at = first_line.right_center() - vec2(10.0, 0.0);
            ui.painter().text(
                at,
                Align2::RIGHT_CENTER,
                format!("{tick}{done}/{all}"),
                font.sized(12.0),
                color,
            );
            ui.ctx().accesskit_node_builder(response.id, |node| {
                node.set_description(format!("{done} of {all} done"))
            });
        }
        if response.clicked() {
            request = Some(Request::Jump {
                page: index,
                place: is_current.then(Place::default),
            });
        }
        for block in lesson.blocks.iter().filter(|_| is_current) {
            let Block::Heading {
                level: 2,
                anchor,
                text,
            } = block
            else {
                continue;
            };
            let (font, color) = if section == Some(anchor) {
                (Font::Bold, look.ink)
            } else {
                (Font::Regular, look.muted)
            };
            let response = entry(ui, &plain_text(text), 25.0, false);
            line(
                ui,
                response.rect,
                &plain_text(text),
                font.sized(13.0),
                color,
                28.0,
            );
            if response.clicked() {
                request = Some(Request::Jump {
                    page: index,
                    place: Some(Place {
                        anchor: Some(anchor.clone()),
                        blocks_after: 0,
                    }),
                });
            }
        }
    }
    request
}

/// A row that can be chosen, with nothing written in it yet.
fn entry(ui: &mut Ui, name: &str, height: f32, is_current: bool) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Part::Link, true, name));
    let strength = if is_current {
        1.0
    } else if response.hovered() {
        0.55
    } else {
        0.0
    };
    ui.painter()
        .rect_filled(rect, 6, Look::of(ui.ctx()).paper.gamma_multiply(strength));
    widgets::show_focus(ui, &response, rect, 6.0);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

fn line(ui: &Ui, rect: egui::Rect, text: &str, font: egui::FontId, color: Color32, indent: f32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width() - indent - 6.0);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(
        rect.left_center() + vec2(indent, -galley.size().y / 2.0),
        galley,
        color,
    );
}
