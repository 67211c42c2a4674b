//! Draws the controls that a figure's tools offer, whatever they are.

use egui::Ui;

use super::pads::{self, Pad};
use crate::app::remote::Remote;
use crate::app::widgets::{self, Emphasis};
use crate::figure::Role;
use crate::scene::Erased;
use crate::session::Act;
use crate::worlds::Input;
use crate::worlds::offer::{Binding, Button, Control};

/// A button names the key that does the same, if one does.
pub fn button(ui: &mut Ui, button: &Button, keys: &[Binding], remote: &mut Remote<'_>) {
    let binding = keys.iter().find(|it| it.command == button.command);
    let key = binding.map(|it| it.key.label()).unwrap_or_default();
    if widgets::keyed_button(ui, button.text, &key, button.emphasis).clicked() {
        remote.send(Act::Tool(Input::Command(&button.command)));
        ui.ctx().request_repaint();
    }
}

/// What a row has to tell its card.
#[derive(Default)]
pub struct Pressed {
    /// The commands of the buttons that are down.
    pub held: Vec<Erased>,
    pub save: bool,
}

/// Fills a row.
pub fn row<'a>(
    ui: &mut Ui,
    controls: impl Iterator<Item = &'a Control>,
    keys: &[Binding],
    remote: &mut Remote<'_>,
    shows_saving: bool,
) -> Pressed {
    let mut pads = Vec::new();
    let mut save = false;
    for control in controls {
        match control {
            Control::Button(it) => button(ui, it, keys, remote),
            Control::Held(held) => {
                let response = widgets::held_button(ui, held.text, 60.0).accessible_name(held.name);
                pads.push(Pad { held, response });
            }
            Control::Text {
                name,
                value,
                command,
            } => {
                const WIDTH: f32 = 200.0;
                let typed = widgets::group(
                    ui,
                    widgets::text_width(ui, name) + widgets::GAP + WIDTH,
                    |ui| {
                        widgets::caption(ui, name);
                        widgets::value_field(ui, ui.make_persistent_id(name), name, value, WIDTH)
                    },
                );
                if let Some(typed) = typed {
                    remote.send(Act::Tool(Input::Text(command, &typed)));
                }
            }
            Control::Switch {
                name,
                is_on,
                command,
            } => {
                let width = widgets::text_width(ui, name) + 62.0;
                let switch = widgets::group(ui, width, |ui| {
                    ui.add_space(12.0);
                    widgets::caption(ui, name);
                    widgets::switch(ui, name, *is_on)
                });
                if switch.clicked() {
                    remote.send(Act::Tool(Input::Command(command)));
                    ui.ctx().request_repaint();
                }
            }
            Control::Measure {
                name,
                value,
                scale,
                command,
            } => {
                if let Some(value) = widgets::measure(ui, name, *value, *scale) {
                    remote.send(Act::Tool(Input::Measure(command, value)));
                }
            }
            Control::Caption(text) => widgets::remark(ui, text, Role::Muted),
            Control::Status(text) => {
                ui.add_sized(
                    [120.0, widgets::HEIGHT],
                    egui::Label::new(text).selectable(false),
                );
            }
            Control::Save => {
                widgets::align_right(ui, widgets::button_width(ui, "Save…"));
                save = widgets::button(ui, "Save…", Emphasis::chosen_if(shows_saving)).clicked();
            }
            Control::Gap => ui.add_space(widgets::GAP),
            Control::NewRow => ui.end_row(),
        }
    }
    Pressed {
        held: pads::held(ui, &pads),
        save,
    }
}
