//! What the keyboard and a screen reader do to the [mirror](super::mirror), as egui's events.

use std::collections::VecDeque;

use egui::accesskit::{Action, ActionData, ActionRequest, NodeId, TreeId};
use egui::{Context, Event, Key, Modifiers, RawInput};
use serde::Deserialize;

/// A widget is named as the mirror's `data-widget` has it.
#[derive(Deserialize)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum Input {
    Focus {
        widget: String,
    },
    /// The focus has left the card altogether.
    Blur,
    Click {
        widget: String,
    },
    Type {
        widget: String,
        text: String,
    },
    Key {
        key: String,
        is_down: bool,
        shift: bool,
        command: bool,
        alt: bool,
    },
}

#[derive(Default)]
pub struct Inputs {
    waiting: VecDeque<Input>,
    /// Whether the browser's focus is in the mirror.
    has_focus: bool,
    /// A widget claims its keys only in the frame after it has had the focus.
    idle_frames: u8,
}

fn request(action: Action, widget: &str, data: Option<ActionData>) -> Option<Event> {
    Some(Event::AccessKitActionRequest(ActionRequest {
        action,
        target_node: NodeId(widget.parse().ok()?),
        target_tree: TreeId::ROOT,
        data,
    }))
}

impl Inputs {
    pub fn add(&mut self, input: Input) {
        // What has been overtaken need not take up frames.
        self.waiting.pop_back_if(|last| match (&*last, &input) {
            (Input::Focus { .. }, Input::Focus { .. }) => true,
            (Input::Type { widget: a, .. }, Input::Type { widget: b, .. }) => a == b,
            _ => false,
        });
        self.waiting.push_back(input);
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty() || self.idle_frames > 0
    }

    /// Gives a frame one of them, or else a run of keys.
    pub fn feed(&mut self, context: &Context, raw: &mut RawInput) {
        if self.idle_frames > 0 {
            self.idle_frames -= 1;
        } else if let Some(input) = self.waiting.pop_front() {
            let is_key = |it: &mut Input| matches!(it, Input::Key { .. });
            let has_run = matches!(input, Input::Key { .. });
            self.pass_on(input, context, &mut raw.events);
            while let Some(key) = self.waiting.pop_front_if(|it| has_run && is_key(it)) {
                self.pass_on(key, context, &mut raw.events);
            }
            context.request_repaint();
        }
        if self.is_busy() {
            context.request_repaint();
        }
        // eframe sees only whether the canvas itself has the focus.
        raw.focused |= self.has_focus;
    }

    fn pass_on(&mut self, input: Input, context: &Context, events: &mut Vec<Event>) {
        match input {
            Input::Focus { widget } => {
                self.has_focus = true;
                self.idle_frames = 1;
                events.extend(request(Action::Focus, &widget, None));
            }
            Input::Blur => {
                self.has_focus = false;
                context.memory_mut(|memory| memory.stop_text_input());
                events.push(Event::WindowFocused(false));
            }
            Input::Click { widget } => events.extend(request(Action::Click, &widget, None)),
            Input::Type { widget, text } => {
                let value = ActionData::Value(text.into());
                events.extend(request(Action::SetValue, &widget, Some(value)));
            }
            Input::Key {
                key,
                is_down,
                shift,
                command,
                alt,
            } => {
                let modifiers = Modifiers {
                    shift,
                    command,
                    ctrl: command,
                    alt,
                    mac_cmd: false,
                };
                events.push(Event::ModifiersChanged(modifiers));
                events.extend(Key::from_name(&key).map(|key| Event::Key {
                    key,
                    physical_key: None,
                    pressed: is_down,
                    repeat: false,
                    modifiers,
                }));
            }
        }
    }
}
