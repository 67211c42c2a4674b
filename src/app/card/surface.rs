//! The pointer and the keys on a picture, turned into the inputs of whichever tool has it.

use egui::accesskit::Role as Part;
use egui::{CursorIcon, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetInfo};

use super::canvas::{self, on_page, surface_id};
use super::keys::egui_key;
use crate::app::remote::Remote;
use crate::app::{swipe, widgets};
use crate::figure::View;
use crate::figure::layout::Panels;
use crate::scene::Erased;
use crate::session::Act;
use crate::worlds::offer::{Binding, Cursor, Grip, Key, When};
use crate::worlds::{Input, Touch};

#[derive(Default)]
pub struct Surface {
    /// Present from a press to its release: whether it is of the secondary button.
    press: Option<bool>,
    had_focus: bool,
    /// The commands of the buttons under the picture that were held down in the last frame.
    pub held: Vec<Erased>,
}

/// The way that an arrow key points on the page.
fn arrow(key: Key) -> Option<Vec2> {
    match key {
        Key::Left => Some(Vec2::LEFT),
        Key::Right => Some(Vec2::RIGHT),
        Key::Up => Some(Vec2::UP),
        Key::Down => Some(Vec2::DOWN),
        _ => None,
    }
}

fn is_holding(remote: &Remote<'_>) -> bool {
    remote.offer().surface.is_some_and(|it| it.is_holding)
}

impl Surface {
    /// `has_keys` is whether the focus is anywhere in the card. Returns whether it turns the 3D view itself.
    pub fn interact(
        &mut self,
        ui: &Ui,
        canvas: Rect,
        panels: &Panels,
        remote: &mut Remote<'_>,
        has_keys: bool,
    ) -> bool {
        let offer = remote.offer();
        let Some(surface) = offer.surface else {
            return false;
        };
        let sense = match surface.grip {
            Grip::Pull => Sense::drag(),
            Grip::Paint | Grip::Pick => Sense::click_and_drag(),
        };
        let response = ui.interact(canvas, surface_id(ui), sense);
        response.widget_info(|| WidgetInfo::labeled(Part::Canvas, true, surface.name));
        self.point(ui, &response, surface.grip, panels, remote);
        let arrows = widgets::arrow_keys(ui, &response).unwrap_or_default();
        self.keys(ui, &response, &offer.keys, arrows, has_keys, remote);

        // A drag or an arrow that the tool has no use for turns a 3D view, or scrolls the page.
        let is_free = !is_holding(remote) && !swipe::is_for_page(ui, &response);
        let panels = &remote.scene().figure().panels;
        let space = panels
            .iter()
            .position(|it| matches!(it.view, View::Space { .. }));
        let Some(panel) = space.filter(|_| surface.grip == Grip::Pick) else {
            return false;
        };
        if is_free {
            let uses_arrows = offer.keys.iter().any(|it| arrow(it.key).is_some());
            let keyed = if uses_arrows {
                Vec2::ZERO
            } else {
                arrows * canvas::KEY_PULL
            };
            canvas::turn_view(ui, &response, response.drag_delta() + keyed, panel, remote);
        }
        true
    }

    fn point(
        &mut self,
        ui: &Ui,
        response: &Response,
        grip: Grip,
        panels: &Panels,
        remote: &mut Remote<'_>,
    ) {
        let (origin, is_down, is_shifted, is_secondary) = ui.input(|input| {
            let pointer = &input.pointer;
            let is_secondary = pointer.secondary_down() || pointer.secondary_released();
            (
                pointer.press_origin(),
                pointer.any_down(),
                input.modifiers.shift,
                is_secondary,
            )
        });
        let is_secondary = self.press.unwrap_or(is_secondary);
        let touch = |at: Pos2| Touch {
            cameras: &panels.cameras,
            at: on_page(response.rect, at),
            is_secondary,
            is_shifted,
        };
        let here = response.interact_pointer_pos();
        remote.send(Act::Tool(Input::Hover(response.hover_pos().map(touch))));
        let takes_finger = remote.offer().surface.is_some_and(|it| it.takes_finger);
        let mut send = |input| remote.send(Act::Tool(input));
        if here.is_some() {
            response.request_focus();
        }
        let press = match grip {
            Grip::Pull | Grip::Pick => origin.or(here).filter(|_| response.drag_started()),
            Grip::Paint => here.filter(|_| {
                self.press.is_none() && (takes_finger || !swipe::is_for_page(ui, response))
            }),
        };
        if let Some(at) = press {
            self.press = Some(is_secondary);
            send(Input::Press(touch(at)));
        }
        if self.press.is_some() {
            if let Some(at) = here {
                if grip == Grip::Paint && is_down {
                    // egui would let go of a finger that rests before it moves.
                    ui.ctx().set_dragged_id(response.id);
                }
                send(Input::Drag(touch(at)));
            }
            if !is_down || here.is_none() {
                self.press = None;
                send(Input::Release);
            }
        } else if let Some(at) = here.filter(|_| response.clicked_by(egui::PointerButton::Primary))
        {
            send(Input::Click(touch(at)));
        }

        if let Some(cursor) = remote.offer().surface.and_then(|it| it.cursor)
            && response.hovered()
        {
            ui.ctx().set_cursor_icon(match cursor {
                Cursor::Grab => CursorIcon::Grab,
                Cursor::Aim => CursorIcon::Crosshair,
                Cursor::Add => CursorIcon::Copy,
            });
        }
    }

    /// `arrows` adds up the presses of the arrow keys, and what a screen reader has asked for.
    fn keys(
        &mut self,
        ui: &Ui,
        response: &Response,
        keys: &[Binding],
        arrows: Vec2,
        has_keys: bool,
        remote: &mut Remote<'_>,
    ) {
        let has_focus = response.has_focus();
        // With Ctrl, a key is the window's.
        let is_plain = !ui.input(|input| input.modifiers.command);

        let mut held = std::mem::take(&mut self.held);
        for Binding { key, command, when } in keys {
            let is_heard = is_plain && (has_focus || (has_keys && *when == When::PressedInCard));
            let heard = egui_key(*key).filter(|_| is_heard);
            let presses = match arrow(*key) {
                Some(way) => arrows.dot(way).max(0.0) as usize,
                None => heard.map_or(0, |key| ui.input(|input| input.num_presses(key))),
            };
            if *when != When::Held {
                for _ in 0..presses {
                    remote.send(Act::Tool(Input::Command(command)));
                    ui.ctx().request_repaint();
                }
            } else if presses > 0 || heard.is_some_and(|key| ui.input(|input| input.key_down(key)))
            {
                held.push(command.clone());
            }
        }
        remote.send(Act::Tool(Input::Held(&held)));
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            remote.send(Act::Tool(Input::Blur));
        }
    }
}
