//! The field in which a student writes, with its indenting and its undo.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Event, Id, Key, Modifiers, Response, Ui};

use super::indent::{self, Way};
use crate::app::code_field::CodeField;
use crate::app::icons::Icon;
use crate::app::widgets::{self, Emphasis};
use crate::script::Span;

#[derive(Default)]
pub struct Editor {
    /// Tab indents only once the student has typed or clicked here. Until then it goes on down the page.
    pub is_in_use: bool,
    /// What was typed too soon after a line end or a brace to be dealt with in the same frame.
    waiting: Vec<Event>,
}

fn is_enter(event: &Event) -> bool {
    matches!(
        event,
        Event::Key {
            key: Key::Enter,
            pressed: true,
            ..
        }
    )
}

fn is_brace(event: &Event) -> bool {
    matches!(event, Event::Text(text) if text == "}")
}

/// In bytes.
fn selection(ui: &Ui, id: Id, code: &str) -> Option<Range<usize>> {
    let characters = TextEditState::load(ui.ctx(), id)?
        .cursor
        .char_range()?
        .as_sorted_char_range();
    let byte = |index: usize| {
        code.char_indices()
            .nth(index)
            .map_or(code.len(), |(at, _)| at)
    };
    Some(byte(characters.start.into())..byte(characters.end.into()))
}

fn select(ui: &Ui, id: Id, code: &str, bytes: Range<usize>) {
    let cursor = |byte: usize| CCursor::new(code[..byte].chars().count());
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        cursor(bytes.start),
        cursor(bytes.end),
    )));
    state.store(ui.ctx(), id);
}

impl Editor {
    /// Indenting follows the field's own work, so it must be the last thing that happens in a frame.
    fn hold_back_typing(&mut self, events: &mut Vec<Event>) {
        events.splice(0..0, self.waiting.drain(..));
        if let Some(last) = events.iter().position(|it| is_enter(it) || is_brace(it)) {
            let is_typing =
                |it: &mut Event| matches!(it, Event::Text(_) | Event::Paste(_) | Event::Key { .. });
            self.waiting
                .extend(events.extract_if(last + 1.., is_typing));
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        id: Id,
        code: &mut String,
        error: Option<Span>,
    ) -> Response {
        if ui.memory(|memory| memory.has_focus(id)) {
            let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
            self.hold_back_typing(&mut events);
            ui.input_mut(|input| input.events = events);
            if !self.waiting.is_empty() {
                ui.ctx().request_repaint();
            }
        }
        if self.is_in_use {
            // With no Shift asked for, egui would match one with it too, so that goes first.
            for (modifiers, way) in [(Modifiers::SHIFT, Way::Out), (Modifiers::NONE, Way::In)] {
                if ui.input_mut(|input| input.consume_key(modifiers, Key::Tab))
                    && let Some(selected) = selection(ui, id, code)
                {
                    let selected = indent::shift(code, selected, way);
                    select(ui, id, code, selected);
                }
            }
        }
        let field = CodeField {
            id,
            name: "Your code",
            first_line: 1,
            error,
            takes_tab: self.is_in_use,
        };
        let response = field.show(ui, code);
        let is_touched = response.changed() || response.clicked() || response.dragged();
        self.is_in_use = response.has_focus() && (self.is_in_use || is_touched);

        if response.changed()
            && let Some(Range { end: cursor, .. }) = selection(ui, id, code)
        {
            let cursor = if ui.input(|input| input.events.iter().any(is_enter)) {
                indent::after_enter(code, cursor)
            } else if ui.input(|input| input.events.iter().any(is_brace)) {
                indent::after_brace(code, cursor)
            } else {
                return response;
            };
            select(ui, id, code, cursor..cursor);
        }
        response
    }
}

/// For those who have no keyboard. They use the field's own history.
pub fn undo_buttons(ui: &mut Ui, id: Id, code: &mut String) {
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    let history = state.undoer();
    let now = (state.cursor.char_range().unwrap_or_default(), code.clone());
    // The history counts a move of the cursor as a step, and a button that did only that would seem dead.
    let step = |icon| {
        let mut history = history.clone();
        let mut then = now.clone();
        while then.1 == now.1 {
            then = match icon {
                Icon::Undo => history.undo(&then),
                _ => history.redo(&then),
            }?
            .clone();
        }
        Some((history, then))
    };
    let steps = [Icon::Undo, Icon::Redo].map(|icon| (icon, step(icon)));
    for (icon, step) in steps {
        if widgets::icon_button(ui, icon, Emphasis::enabled_if(step.is_some())).clicked()
            && let Some((history, (cursor, text))) = step
        {
            *code = text;
            state.cursor.set_char_range(Some(cursor));
            state.set_undoer(history);
            return state.store(ui.ctx(), id);
        }
    }
}

/// Makes the code as it is now a step to undo to, before a button replaces it.
pub fn keep_for_undo(ui: &Ui, id: Id, code: &str) {
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    let mut history = state.undoer();
    history.add_undo(&(state.cursor.char_range().unwrap_or_default(), code.into()));
    state.set_undoer(history);
    state.store(ui.ctx(), id);
}
