//! Draws a page's blocks, one under another.

use egui::{Color32, CursorIcon, Stroke, StrokeKind, WidgetInfo};
use std::sync::Arc;

use egui::accesskit::Role as Part;
use egui::{Align, Align2, Id, Rect, Sense, Ui, UiBuilder, vec2};

use super::state::{Page, Wishes, reading_position};
use crate::app::card::Framing;
use crate::app::icons;
use crate::app::look::CARD_RADIUS;
use crate::app::look::{BODY_SIZE, Font, Look};
use crate::app::prose::{Pointing, Prose, Setting};
use crate::app::remote::Remote;
use crate::app::{code_block, levels, table, tabs, widgets};
use crate::figure::Role;
use crate::lesson::{Block, Error, Inline, Lesson, Listing, Unshown};
use crate::lesson::{Content, plain_text};
use crate::session::Session;

const FOLD_INDENT: f32 = 22.0;

/// Returns what the reader pointed at, and what they asked for.
pub fn show(ui: &mut Ui, page: &mut Page, session: &mut Session) -> (Pointing, Wishes) {
    let lesson = Arc::clone(session.reading().lesson());
    let mut column = Column::new(&lesson, page, session);
    column.blocks(ui, &lesson.blocks, 14.0, true);
    column.strays(ui);
    (column.pointing, column.wishes)
}

/// One figure, or the run of levels that it is in.
pub fn show_figure(ui: &mut Ui, page: &mut Page, session: &mut Session, figure: usize) -> Wishes {
    let lesson = Arc::clone(session.reading().lesson());
    let mut column = Column::new(&lesson, page, session);
    if figure < lesson.figures.len() {
        match &lesson.levels_with(figure)[..] {
            [] => column.figure(ui, figure),
            levels => column.levels(ui, levels),
        }
    }
    column.wishes
}

struct Column<'a> {
    page: &'a mut Page,
    /// As it was when the frame began. An edit in the frame changes only the code of a figure.
    lesson: &'a Lesson,
    session: &'a mut Session,
    pointing: Pointing,
    errors: Vec<Error>,
    wishes: Wishes,
}

impl<'a> Column<'a> {
    fn new(lesson: &'a Lesson, page: &'a mut Page, session: &'a mut Session) -> Self {
        Self {
            lesson,
            page,
            session,
            pointing: Pointing::default(),
            errors: Vec::new(),
            wishes: Wishes::default(),
        }
    }

    fn prose(&mut self) -> Prose<'_> {
        Prose {
            lesson: self.session.reading().document().open(),
            memory: &mut self.page.memory,
            pointing: &mut self.pointing,
            errors: &mut self.errors,
        }
    }

    fn blocks(&mut self, ui: &mut Ui, blocks: &[Block], gap: f32, is_top_level: bool) {
        let lesson = self.lesson;
        let level = |block: &Block| {
            if let Block::Figure(figure) = *block {
                lesson.is_level(figure).then_some(figure)
            } else {
                None
            }
        };
        let sought = self
            .page
            .seeking
            .as_ref()
            .filter(|_| is_top_level)
            .map(|place| lesson.block_at(place));
        for (index, block) in blocks.iter().enumerate() {
            if index > 0 && level(block).and(level(&blocks[index - 1])).is_some() {
                continue;
            }
            let levels: Vec<usize> = blocks[index..].iter().map_while(level).collect();
            if index > 0 {
                ui.add_space(match (&blocks[index - 1], block) {
                    (_, Block::Heading { .. }) => 36.0,
                    (Block::Heading { .. }, _) => 8.0,
                    (Block::Figure(_) | Block::Question(_) | Block::Exercise(_), _) => 18.0,
                    _ => gap,
                });
            }
            let top = ui.cursor().min;
            if sought.is_some_and(|sought| (index..index + levels.len().max(1)).contains(&sought)) {
                ui.scroll_to_rect(
                    Rect::from_min_size(
                        top - vec2(0.0, if index == 0 { 32.0 } else { 28.0 }),
                        vec2(1.0, 1.0),
                    ),
                    Some(Align::Min),
                );
            }
            // How tall a block is can only be known once it is drawn, so this goes by the last frame.
            let id = ui.make_persistent_id(("height", index));
            let is_seen = top.y + ui.data(|data| data.get_temp(id)).unwrap_or(0.0)
                > ui.clip_rect().top() + 40.0;
            if is_top_level && is_seen && self.page.reading.is_none() {
                self.page.reading = Some(index);
                let sense = if ui.memory(|memory| memory.has_focus(reading_position())) {
                    Sense::focusable_noninteractive()
                } else {
                    Sense::hover()
                };
                ui.interact(
                    Rect::from_min_size(top, vec2(1.0, 1.0)),
                    reading_position(),
                    sense,
                );
            }
            let shown = ui.push_id(index, |ui| {
                if levels.is_empty() {
                    self.block(ui, block)
                } else {
                    self.levels(ui, &levels)
                }
            });
            ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
            for error in self.errors.drain(..) {
                ui.add_space(8.0);
                widgets::error_box(ui, &error);
            }
        }
    }

    fn block(&mut self, ui: &mut Ui, block: &Block) {
        let look = Look::of(ui.ctx());
        match block {
            Block::Heading {
                level,
                anchor,
                text,
            } => self.heading(ui, *level, anchor, text),
            Block::Paragraph(inlines) => drop(self.prose().paragraph(ui, inlines, Setting::BODY)),
            Block::Code(listing) => code_block::show(ui, listing, &self.page.memory.query),
            Block::Tabs(set) => {
                tabs::show(ui, set, &mut self.session.progress, &self.page.memory.query)
            }
            Block::Quote(blocks) => {
                behind_a_bar(ui, look.outline, |ui| self.blocks(ui, blocks, 10.0, false))
            }
            Block::Alert {
                role,
                title,
                blocks,
            } => behind_a_bar(ui, look.role(*role), |ui| {
                self.prose().paragraph(
                    ui,
                    title,
                    Setting {
                        bold: true,
                        role: *role,
                        ..Setting::BODY
                    },
                );
                self.blocks(ui, blocks, 10.0, false);
            }),
            Block::Details {
                summary,
                is_open,
                blocks,
            } => {
                if self.fold(ui, block, summary, *is_open) {
                    ui.add_space(6.0);
                    indented(ui, FOLD_INDENT, |ui| self.blocks(ui, blocks, 10.0, false));
                }
            }
            Block::List { start, items } => self.list(ui, *start, items),
            Block::Table(table) => table::show(ui, &mut self.prose(), table),

            Block::Rule => drop(ui.separator()),
            Block::Figure(index) => {
                let top = ui.cursor().top();
                self.figure(ui, *index);
                // The words of a figure are in its picture, so the whole card is marked.
                if self.page.memory.query.matches(self.lesson, block) {
                    let card = ui.min_rect().with_min_y(top);
                    ui.painter().rect_stroke(
                        card,
                        CARD_RADIUS,
                        Stroke::new(4.0, look.highlight()),
                        StrokeKind::Outside,
                    );
                }
            }
            Block::Question(index) => self.question(ui, *index),
            Block::Exercise(figure) => self.exercise(ui, *figure),
        }
    }

    fn list(&mut self, ui: &mut Ui, start: Option<u64>, items: &[Vec<Block>]) {
        for (index, item) in (0..).zip(items) {
            ui.add_space(if index > 0 { 4.0 } else { 0.0 });
            // The box of a task takes the place of its bullet.
            let first = item
                .first()
                .and_then(|block| block.lines().first()?.first());
            let is_task =
                start.is_none() && first.is_some_and(|it| matches!(it.content, Content::Tick(_)));
            let indent = if is_task { 8.0 } else { 28.0 };
            let shown = ui.push_id(index, |ui| {
                indented(ui, indent, |ui| self.blocks(ui, item, 6.0, false))
            });
            let bullet = match start {
                Some(start) => format!("{}.", start.saturating_add(index)),
                None if is_task => continue,
                None => "•".into(),
            };
            let at = shown.inner.min + vec2(19.0, Setting::BODY.line_height / 2.0);
            ui.painter().text(
                at,
                Align2::RIGHT_CENTER,
                bullet,
                Font::Regular.sized(BODY_SIZE),
                Look::of(ui.ctx()).muted,
            );
        }
    }

    /// The line that opens and shuts `block`. Returns whether it is open.
    fn fold(&mut self, ui: &mut Ui, block: &Block, summary: &[Inline], starts_open: bool) -> bool {
        let id = ui.make_persistent_id("fold");
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(starts_open);
        if let Some(place) = &self.page.seeking {
            let is_linked = place.blocks_after == 0
                && self
                    .lesson
                    .anchors_in(block)
                    .any(|it| place.anchor.as_deref() == Some(it));
            is_open |= is_linked || self.page.memory.query.matches(self.lesson, block);
        }

        let line = ui.scope_builder(
            UiBuilder::new().id_salt("summary").sense(Sense::click()),
            |ui| {
                indented(ui, FOLD_INDENT, |ui| {
                    drop(self.prose().paragraph(ui, summary, Setting::BODY))
                })
            },
        );
        let response = line.response.on_hover_cursor(CursorIcon::PointingHand);
        is_open ^= response.clicked();
        response
            .widget_info(|| WidgetInfo::selected(Part::Button, true, is_open, plain_text(summary)));
        widgets::show_focus(ui, &response, line.inner, 4.0);
        let marker = line.inner.min + vec2(7.0, Setting::BODY.line_height / 2.0);
        icons::fold_marker(ui.painter(), marker, is_open, Look::of(ui.ctx()).muted);
        ui.data_mut(|data| data.insert_temp(id, is_open));
        is_open
    }

    fn heading(&mut self, ui: &mut Ui, level: usize, anchor: &str, text: &[Inline]) {
        let size = [32.0, 24.0, 18.5]
            .get(level - 1)
            .copied()
            .unwrap_or(BODY_SIZE);
        let heading = self.prose().paragraph(
            ui,
            text,
            Setting {
                size,
                line_height: 1.35 * size,
                bold: true,
                ..Setting::BODY
            },
        );
        ui.ctx().accesskit_node_builder(heading.id, |node| {
            node.set_role(Part::Heading);
            node.set_level(level);
            node.set_label(plain_text(text));
        });
        if level == 2 && heading.rect.top() < egui::lerp(ui.clip_rect().y_range(), 0.4) {
            self.page.section = Some(anchor.to_owned());
        }
    }

    fn figure(&mut self, ui: &mut Ui, figure: usize) {
        let key = &self.lesson.figures[figure].key;
        let shows_source = self.page.sources.get(key).is_some_and(|it| it.is_open);
        let framing = if shows_source {
            Framing::WithSource
        } else {
            Framing::Page
        };
        let remote = &mut Remote {
            session: self.session,
            figure,
        };
        self.page.card(ui, remote, framing, &mut self.wishes);
        if let Some(editor) = self.page.sources.get_mut(key).filter(|it| it.is_open) {
            // The editor keeps the keyboard whether or not the figure above it has an error.
            let id = Id::unique(("source", remote.session.reading().id, key));
            ui.scope_builder(UiBuilder::new().scope_id(id), |ui| editor.show(ui, remote));
        }
    }

    fn levels(&mut self, ui: &mut Ui, figures: &[usize]) {
        let key = |figure: usize| &self.lesson.figures[figure].key;
        let find =
            |wanted: Option<&String>| figures.iter().copied().find(|&it| Some(key(it)) == wanted);
        let first = figures[0];
        let sought = find(self.page.seeking.as_ref().and_then(|it| it.anchor.as_ref()));
        let figure = sought
            .or(find(self.page.levels.get(key(first))))
            .unwrap_or(first);
        let wanted = levels::bar(
            ui,
            figures,
            &mut Remote {
                session: self.session,
                figure,
            },
        );
        if let Some(wanted) = wanted {
            self.page.give_keys_to(key(wanted));
        }
        let figure = wanted.unwrap_or(figure);
        self.page
            .levels
            .insert(key(first).clone(), key(figure).clone());
        ui.push_id(figure, |ui| self.figure(ui, figure));
    }

    /// An exercise that has an error has no sheet, and its figure shows the error.
    fn exercise(&mut self, ui: &mut Ui, figure: usize) {
        let reading = self.session.reading();
        if let Some(sheet) = reading.sheet(figure) {
            let entry = self.session.progress.workbook.entry(self.lesson, figure);
            let key = self.lesson.figures[figure].key.clone();
            let card = self.page.exercises.entry(key).or_default();
            let mut prose = Prose {
                lesson: reading.document().open(),
                memory: &mut self.page.memory,
                pointing: &mut self.pointing,
                errors: &mut self.errors,
            };
            for what in card.show(ui, sheet, &entry, &mut prose) {
                self.session.work(figure, what);
                ui.ctx().request_repaint();
            }
            ui.add_space(widgets::GAP);
        }
        ui.push_id("figure", |ui| self.figure(ui, figure));
    }

    /// A student's code outlasts its exercise.
    fn strays(&mut self, ui: &mut Ui) {
        let strays = self.session.progress.workbook.strays(self.lesson);
        for (index, stray) in strays.iter().enumerate() {
            ui.add_space(24.0);
            let words = format!(
                "Your code for “{}”, an exercise that this lesson does not show now:",
                stray.exercise
            );
            widgets::row(ui, |ui| widgets::remark(ui, &words, Role::Muted));
            let listing = Listing {
                language: String::new(),
                code: stray.code.into(),
            };
            ui.push_id(("stray", index), |ui| {
                code_block::show(ui, &listing, &self.page.memory.query)
            });
        }
    }

    fn question(&mut self, ui: &mut Ui, index: usize) {
        let reading = self.session.reading();
        let open = reading.document().open();
        let card = self
            .page
            .questions
            .entry(self.lesson.questions[index].name.clone())
            .or_default();
        match open.question(index) {
            Ok(question) => card.last_put = Some(question),
            Err(Unshown::Own(error)) => return self.errors.push(error),
            // While its figure has an error it stays as it was, so that nothing below moves.
            Err(Unshown::Figure(_)) => {}
        }
        let Some(question) = card.last_put.clone() else {
            return;
        };
        let is_done = self.session.progress.is_answered(self.lesson, index);
        let mut prose = Prose {
            lesson: open,
            memory: &mut self.page.memory,
            pointing: &mut self.pointing,
            errors: &mut self.errors,
        };
        let attempt = reading.attempt(index);
        let recollection = reading.recollection(index, &self.session.progress);
        if let Some(answer) = card.show(ui, &question, &attempt, is_done, recollection, &mut prose)
        {
            self.session.answer(index, answer);
            ui.ctx().request_repaint();
        }
    }
}

fn behind_a_bar(ui: &mut Ui, color: Color32, add: impl FnOnce(&mut Ui)) {
    let rect = indented(ui, 20.0, add);
    ui.painter()
        .rect_filled(rect.with_max_x(rect.left() + 3.0), 2, color);
}

/// Returns the rectangle taken, indent included.
fn indented(ui: &mut Ui, indent: f32, add: impl FnOnce(&mut Ui)) -> Rect {
    let outer = ui.available_rect_before_wrap();
    let inner = outer.with_min_x(
        (outer.left() + indent)
            .min(outer.right() - 60.0)
            .max(outer.left()),
    );
    ui.scope_builder(UiBuilder::new().max_rect(inner), add)
        .response
        .rect
        .with_min_x(outer.left())
}
