//! An exercise on the page. Its figure goes under the card that is drawn here.

mod aids;
mod editor;
pub mod indent;

use egui::{Id, Key, Margin, Modifiers, Rect, ScrollArea, Stroke, Ui, vec2};

use super::look::{Look, color};
use super::prose::{Prose, Setting};
use super::reply;
use super::widgets::{self, Emphasis, GAP, HEIGHT};
use crate::lesson::sentence_inlines;
use crate::session::{Entry, Said, Sheet, Try};

/// Longer code scrolls, so that the figure stays in sight.
const MAX_CODE_HEIGHT: f32 = 320.0;
/// Room for two lines of reply, so that the figure keeps still while errors come and go.
const REPLY_HEIGHT: f32 = 48.0;
/// How much of the figure is brought onto the screen when a case opens in it.
const FIGURE_HEIGHT: f32 = 400.0;

#[derive(Default)]
pub struct ExerciseCard {
    editor: editor::Editor,
    aids: aids::Aids,
    /// The code as the editor left it in this frame.
    code: String,
    has_just_tested: bool,
}

fn card(ui: &Ui) -> egui::Frame {
    Look::of(ui.ctx())
        .card()
        .inner_margin(Margin::symmetric(18, 15))
}

impl ExerciseCard {
    /// The task, the code and what is said about it. Returns what the student has just done, in order.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        sheet: &Sheet,
        entry: &Entry,
        prose: &mut Prose<'_>,
    ) -> Vec<Try<'_>> {
        let mut pressed = None;
        self.code.clone_from(&sheet.code);
        card(ui).show(ui, |ui| {
            let done = if entry.has_passed { "  ✓ done" } else { "" };
            widgets::kicker(ui, &format!("Write it{done}"));
            for paragraph in sheet.exercise.task.split("\n\n") {
                ui.add_space(5.0);
                prose.paragraph(ui, &sentence_inlines(paragraph), Setting::BODY);
            }
            ui.add_space(10.0);
            let wants_hint = ui.push_id("aids", |ui| {
                self.aids.show(ui, &sheet.exercise, entry.hints, prose)
            });
            ui.add_space(10.0);

            let id = ui.make_persistent_id("code");
            let has_focus = ui.memory(|memory| memory.has_focus(id));
            let by_keys =
                has_focus && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::Enter));
            let has_escaped = self.code_box(ui, id, sheet);
            ui.add_space(10.0);
            pressed = widgets::row(ui, |ui| self.buttons(ui, id, entry, has_escaped));
            if by_keys {
                pressed = Some(Try::Test);
            } else if wants_hint.inner {
                pressed = Some(Try::NextHint);
            }

            ui.add_space(10.0);
            let reply = ui.scope(|ui| {
                ui.set_min_height(REPLY_HEIGHT);
                match Said::to_code(sheet) {
                    Ok(said) => reply::show(
                        ui,
                        prose,
                        &said.lead,
                        sentence_inlines(&said.words),
                        said.role,
                    ),
                    Err(fault) => widgets::error_box(ui, &prose.lesson.lesson.error(fault)),
                }
            });
            let has_case = sheet.has_failing_case();
            if std::mem::take(&mut self.has_just_tested) {
                let rect = reply.response.rect;
                let below = if has_case { FIGURE_HEIGHT } else { 0.0 };
                let height = (rect.height() + below).min(ui.clip_rect().height() - 2.0 * HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(rect.min, vec2(1.0, height)), None);
            }
        });
        self.has_just_tested = matches!(pressed, Some(Try::Test));
        let typed = (self.code != sheet.code).then_some(Try::Type(&self.code));
        typed.into_iter().chain(pressed).collect()
    }

    /// Returns whether the student has left it by Escape.
    fn code_box(&mut self, ui: &mut Ui, id: Id, sheet: &Sheet) -> bool {
        let look = Look::of(ui.ctx());
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let frame = look
            .card()
            .fill(color(look.palette.shade))
            .stroke(Stroke::new(
                1.0,
                if has_focus { look.focus } else { look.outline },
            ))
            .inner_margin(Margin::symmetric(8, 10));
        let area = ScrollArea::vertical()
            .id_salt("code")
            .max_height(MAX_CODE_HEIGHT)
            .min_scrolled_height(MAX_CODE_HEIGHT);
        let error = sheet
            .error()
            .or(sheet.no_number.as_ref())
            .map(|fault| fault.span);
        let field = |ui: &mut Ui| self.editor.show(ui, id, &mut self.code, error);
        let shown = frame.show(ui, |ui| area.show(ui, field).inner);
        if shown.inner.gained_focus() {
            shown.response.scroll_to_me(None);
        }
        shown.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape))
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        id: Id,
        entry: &Entry,
        takes_focus: bool,
    ) -> Option<Try<'static>> {
        let test = widgets::sized_button(ui, "Test", Emphasis::Primary, 72.0);
        if takes_focus {
            test.request_focus();
        }
        let mut pressed = test.clicked().then_some(Try::Test);
        let mut others = vec![("Start again", Try::StartAgain, entry.code.is_some())];
        if entry.has_other_versions() {
            others.push(("My earlier code", Try::BringBack, true));
        }
        for (text, what, is_possible) in others {
            if widgets::button(ui, text, Emphasis::enabled_if(is_possible)).clicked() {
                editor::keep_for_undo(ui, id, &self.code);
                pressed = Some(what);
            }
        }
        let icons = 2.0 * HEIGHT + GAP;
        let keys = "Ctrl+Enter tests. Esc leaves the code.";
        let room = ui.available_size_before_wrap().x - icons - 2.0 * GAP;
        if self.editor.is_in_use && widgets::text_width(ui, keys) < room {
            widgets::caption(ui, keys);
        }
        widgets::align_right(ui, icons);
        editor::undo_buttons(ui, id, &mut self.code);
        pressed
    }
}
