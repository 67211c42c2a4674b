//! One lesson as a column of blocks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use egui::{Align, Align2, Layout, Margin, Rect, RichText, Stroke, Ui, UiBuilder, pos2, vec2};

use super::card::{Card, Origin, Request};
use super::export_dialog::ExportDialog;
use super::level_editor::LevelEditor;
use super::levels;
use super::look::{BODY_SIZE, Font, Look, color};
use super::progress::Progress;
use super::prose::{Memory, Pointing, Prose, Setting, label_inlines};
use super::widgets::{self, Emphasis};
use crate::lesson::{Block, Destination, Error, Inline, Lesson, OpenLesson, Table};
use crate::scene::Outcome;

pub struct Page {
    pub lesson: OpenLesson,
    /// The heading or figure to scroll to.
    pub seeking: Option<String>,
    /// The anchor of the section being read.
    pub section: Option<String>,
    cards: Vec<Card>,
    /// For each run of levels, by its first figure, the one that is shown.
    levels: BTreeMap<usize, usize>,
    /// By figure. An editor is kept when it is closed, so that no work is lost.
    editors: BTreeMap<usize, LevelEditor>,
    editing: BTreeSet<usize>,
    memory: Memory,
    /// The link that the reader pointed at in the last frame.
    lit: Option<usize>,
}

/// What the reader has asked of the notebook from within a page.
#[derive(Default)]
pub struct Wishes {
    pub follow: Option<Destination>,
    pub export: Option<ExportDialog>,
}

impl Page {
    pub fn new(lesson: Arc<Lesson>) -> Self {
        let cards = lesson.figures.iter().map(|_| Card::default()).collect();
        Self {
            lesson: OpenLesson::new(lesson),
            seeking: None,
            section: None,
            cards,
            levels: BTreeMap::new(),
            editors: BTreeMap::new(),
            editing: BTreeSet::new(),
            memory: Memory::default(),
            lit: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, progress: &mut Progress) -> Wishes {
        let lesson = Arc::clone(&self.lesson.lesson);
        self.memory.maths.begin_frame();
        self.section = None;
        let mut column =
            Column { page: self, progress, pointing: Pointing::default(), errors: Vec::new(), export: None };
        column.blocks(ui, &lesson.blocks, 14.0);
        let Column { pointing, export, .. } = column;
        self.seeking = None;
        if std::mem::replace(&mut self.lit, pointing.at) != pointing.at {
            ui.ctx().request_repaint();
        }
        Wishes { follow: pointing.clicked.map(|link| lesson.links[link].clone()), export }
    }
}

struct Column<'a> {
    page: &'a mut Page,
    progress: &'a mut Progress,
    pointing: Pointing,
    errors: Vec<Error>,
    export: Option<ExportDialog>,
}

impl Column<'_> {
    fn prose(&mut self) -> Prose<'_> {
        let Page { lesson, memory, .. } = &mut *self.page;
        Prose { lesson, memory, pointing: &mut self.pointing, errors: &mut self.errors }
    }

    fn blocks(&mut self, ui: &mut Ui, blocks: &[Block], gap: f32) {
        let lesson = Arc::clone(&self.page.lesson.lesson);
        let level = |block: &Block| {
            if let Block::Figure(figure) = *block { lesson.is_level(figure).then_some(figure) } else { None }
        };
        for (index, block) in blocks.iter().enumerate() {
            if index > 0 && level(block).and(level(&blocks[index - 1])).is_some() {
                continue;
            }
            let levels: Vec<usize> = blocks[index..].iter().map_while(level).collect();
            if index > 0 {
                ui.add_space(match (&blocks[index - 1], block) {
                    (_, Block::Heading { .. }) => 36.0,
                    (Block::Heading { .. }, _) => 8.0,
                    (Block::Figure(_) | Block::Question(_), _) => 18.0,
                    _ => gap,
                });
            }
            ui.push_id(index, |ui| if levels.is_empty() { self.block(ui, block) } else { self.levels(ui, &levels) });
            for error in self.errors.drain(..) {
                ui.add_space(8.0);
                widgets::error_box(ui, &error);
            }
        }
    }

    fn block(&mut self, ui: &mut Ui, block: &Block) {
        let look = Look::of(ui.ctx());
        match block {
            Block::Heading { level, anchor, text } => self.heading(ui, *level, anchor, text),
            Block::Paragraph(inlines) => drop(self.prose().paragraph(ui, inlines, Setting::BODY)),
            Block::Code(code) => code_block(ui, code),
            Block::Quote(blocks) => {
                let rect = indented(ui, 20.0, |ui| self.blocks(ui, blocks, 10.0));
                ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 2, look.outline);
            }
            Block::List { start, items } => {
                for (index, item) in (0..).zip(items) {
                    ui.add_space(if index > 0 { 4.0 } else { 0.0 });
                    let rect = ui.push_id(index, |ui| indented(ui, 28.0, |ui| self.blocks(ui, item, 6.0))).inner;
                    let bullet = start.map_or("•".into(), |start| format!("{}.", start.saturating_add(index)));
                    let at = rect.min + vec2(19.0, Setting::BODY.line_height / 2.0);
                    ui.painter().text(at, Align2::RIGHT_CENTER, bullet, Font::Regular.sized(BODY_SIZE), look.muted);
                }
            }
            Block::Table(table) => self.table(ui, table),
            Block::Rule => drop(ui.separator()),
            Block::Figure(index) => self.figure(ui, *index),
            Block::Question(index) => self.question(ui, *index),
        }
    }

    fn scroll_here_if_sought(&mut self, ui: &Ui, anchor: &str, top: egui::Pos2) {
        if self.page.seeking.take_if(|sought| sought == anchor).is_some() {
            ui.scroll_to_rect(Rect::from_min_size(top - vec2(0.0, 28.0), vec2(1.0, 1.0)), Some(Align::Min));
        }
    }

    fn heading(&mut self, ui: &mut Ui, level: usize, anchor: &str, text: &[Inline]) {
        let size = [32.0, 24.0, 18.5].get(level - 1).copied().unwrap_or(BODY_SIZE);
        let rect = self.prose().paragraph(ui, text, Setting { size, line_height: 1.35 * size, bold: true, align: 0.0 });
        self.scroll_here_if_sought(ui, anchor, rect.min);
        if level == 2 && rect.top() < egui::lerp(ui.clip_rect().y_range(), 0.4) {
            self.page.section = Some(anchor.to_owned());
        }
    }

    fn figure(&mut self, ui: &mut Ui, index: usize) {
        let lesson = Arc::clone(&self.page.lesson.lesson);
        self.scroll_here_if_sought(ui, &lesson.figures[index].name, ui.cursor().min);
        let lit = match self.page.lit.map(|link| &lesson.links[link]) {
            Some(Destination::Tie { figure, name }) if *figure == index => Some(name.as_str()),
            _ => None,
        };
        let Page { lesson: open, cards, memory, .. } = &mut *self.page;
        match open.scene_mut(index) {
            Ok(scene) => match cards[index].show(
                ui,
                scene,
                Some(Origin { lesson: &lesson, figure: index }),
                &mut memory.maths,
                lit,
            ) {
                Some(Request::Export(figure)) => {
                    self.export = Some(ExportDialog::new(&lesson, index, *figure, Look::of(ui.ctx()).theme))
                }
                Some(Request::Report(fault)) => self.errors.push(lesson.error(&fault)),
                None => {}
            },
            Err(error) => widgets::error_box(ui, &error),
        }
    }

    fn levels(&mut self, ui: &mut Ui, figures: &[usize]) {
        let lesson = Arc::clone(&self.page.lesson.lesson);
        let sought =
            figures.iter().copied().find(|&figure| self.page.seeking.as_ref() == Some(&lesson.figures[figure].name));
        let mut current = sought.or(self.page.levels.get(&figures[0]).copied()).unwrap_or(figures[0]);
        self.scroll_here_if_sought(ui, &lesson.figures[current].name, ui.cursor().min);
        let own_play = self.page.lesson.scene(current).ok().filter(|scene| !scene.is_demonstration());
        let win = own_play
            .and_then(|scene| scene.puzzle())
            .filter(|(_, standing)| matches!(standing.outcome, Outcome::Won { .. }));
        if let Some((_, standing)) = win {
            self.progress.record_win(&levels::key(&lesson, current), standing.shots);
        }
        self.errors.extend(self.progress.trouble.clone());
        let is_editing = self.page.editing.contains(&current);
        if levels::bar(ui, &lesson, figures, &mut current, self.progress, win.is_some(), is_editing)
            && !self.page.editing.remove(&current)
        {
            self.start_editing(current);
        }
        self.page.levels.insert(figures[0], current);
        ui.push_id(current, |ui| {
            match self.page.editors.get_mut(&current).filter(|_| self.page.editing.contains(&current)) {
                Some(editor) => editor.show(ui, &mut self.page.memory.maths),
                None => self.figure(ui, current),
            }
        });
    }

    fn start_editing(&mut self, figure: usize) {
        if let Ok(editor) = LevelEditor::new(&self.page.lesson.lesson, figure) {
            self.page.editors.entry(figure).or_insert(editor);
            self.page.editing.insert(figure);
        }
    }

    fn question(&mut self, ui: &mut Ui, index: usize) {
        let question = match self.page.lesson.question(index) {
            Ok(question) => question,
            Err(error) => return self.errors.extend(error),
        };
        Look::of(ui.ctx()).card().inner_margin(Margin::symmetric(18, 15)).show(ui, |ui| {
            widgets::kicker(ui, if question.options.is_empty() { "Question" } else { "Predict" });
            ui.add_space(3.0);
            self.prose().paragraph(ui, &label_inlines(&question.prompt), Setting::BODY);
            for (option, letter) in question.options.iter().zip(('a'..='z').cycle()) {
                self.prose().paragraph(ui, &label_inlines(&format!("({letter}) {option}")), Setting::BODY);
            }
        });
    }

    fn table(&mut self, ui: &mut Ui, table: &Table) {
        const GUTTER: f32 = 28.0;
        let look = Look::of(ui.ctx());
        let setting = |row: usize, align| Setting { size: 15.0, line_height: 23.0, bold: row == 0, align };
        let mut widths = vec![0.0_f32; table.alignments.len()];
        for (row, cells) in table.rows.iter().enumerate() {
            for (width, cell) in widths.iter_mut().zip(cells) {
                *width = width.max(self.prose().measure(ui, cell, setting(row, 0.0)));
            }
        }
        squeeze(&mut widths, ui.available_width() - GUTTER * (table.alignments.len() as f32 - 1.0));
        for (row, cells) in table.rows.iter().enumerate() {
            ui.add_space(6.0);
            let line = ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.x = GUTTER;
                for ((cell, &width), &align) in cells.iter().zip(&widths).zip(&table.alignments) {
                    self.prose().set(ui, cell, setting(row, align), width);
                }
            });
            ui.add_space(6.0);
            let stroke = Stroke::new(1.0, if row == 0 { look.muted } else { look.border });
            ui.painter().hline(line.response.rect.x_range(), ui.cursor().top() - 0.5, stroke);
        }
    }
}

/// Narrows the widest columns until they all fit in `room`.
fn squeeze(widths: &mut [f32], room: f32) {
    let mut order: Vec<usize> = (0..widths.len()).collect();
    order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    let mut left = room;
    for (done, &column) in order.iter().enumerate() {
        widths[column] = widths[column].min(left / (order.len() - done) as f32).max(16.0);
        left -= widths[column];
    }
}

/// Returns the rectangle taken, indent included.
fn indented(ui: &mut Ui, indent: f32, add: impl FnOnce(&mut Ui)) -> Rect {
    let outer = ui.available_rect_before_wrap();
    let inner = outer.with_min_x((outer.left() + indent).min(outer.right() - 60.0).max(outer.left()));
    ui.scope_builder(UiBuilder::new().max_rect(inner), add).response.rect.with_min_x(outer.left())
}

fn code_block(ui: &mut Ui, code: &str) {
    let look = Look::of(ui.ctx());
    let frame = look.card().fill(color(look.palette.shade)).inner_margin(Margin::symmetric(16, 14)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(code).font(Font::Mono.sized(13.0)).line_height(Some(21.0)).color(look.ink));
    });
    let rect = frame.response.rect;
    let corner = Rect::from_min_max(pos2(rect.right() - 68.0, rect.top() + 10.0), rect.max);
    if widgets::button(&mut ui.new_child(UiBuilder::new().max_rect(corner)), "Copy", Emphasis::Plain).clicked() {
        ui.ctx().copy_text(code.to_owned());
    }
}
