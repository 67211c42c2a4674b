//! Buttons that act for as long as they are held: in a row, or as thumb pads over the picture.

use egui::accesskit::Role as Part;
use egui::{Align2, Key, Rect, Response, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::app::fingers;
use crate::app::look::{Font, Look};
use crate::scene::Erased;
use crate::worlds::offer::{Held, Thumb};

/// The side of a thumb pad, and the room round it, in points.
const PAD: f32 = 60.0;
const MARGIN: f32 = 8.0;

/// A button as it has been laid out.
pub struct Pad<'a> {
    pub held: &'a Held,
    pub response: Response,
}

/// Whether each is down, by a finger, the mouse or, if it `hears_space` and has the focus, Space.
pub fn are_down(ui: &Ui, pads: &[&Response], hears_space: bool) -> Vec<bool> {
    let fingers = fingers::down(ui.ctx());
    let is_space_down = hears_space && ui.input(|input| input.key_down(Key::Space));
    let is_down = |response: &&Response| {
        let is_pressed =
            fingers.is_empty() && (response.is_pointer_button_down_on() || response.clicked());
        is_pressed || (response.has_focus() && is_space_down)
    };
    let mut down: Vec<bool> = pads.iter().map(is_down).collect();

    let is_covered = ui.memory(|memory| memory.top_modal_layer().is_some());
    let under = |at| pads.iter().position(|it| it.interact_rect.contains(at));
    for finger in fingers.iter().filter(|_| !is_covered) {
        // A thumb may roll on to the next button. If it slips off them all, it still holds its first.
        if let Some(first) = under(finger.origin) {
            down[under(finger.at).unwrap_or(first)] = true;
            // The page must not take the finger for a swipe.
            ui.ctx().set_dragged_id(pads[first].id);
        }
    }
    if down.contains(&true) {
        ui.ctx().request_repaint();
    }
    down
}

fn are_held(ui: &Ui, pads: &[Pad<'_>]) -> Vec<bool> {
    let responses: Vec<&Response> = pads.iter().map(|pad| &pad.response).collect();
    are_down(ui, &responses, true)
}

/// The commands of those that are down.
pub fn held(ui: &Ui, pads: &[Pad<'_>]) -> Vec<Erased> {
    let pairs = pads.iter().zip(are_held(ui, pads));
    pairs
        .filter(|(_, is_down)| *is_down)
        .map(|(pad, _)| pad.held.command.clone())
        .collect()
}

/// Lays them in the bottom corners of the picture, and returns the commands of those that are down.
pub fn over(ui: &Ui, canvas: Rect, buttons: &[&Held]) -> Vec<Erased> {
    let stride = PAD + MARGIN;
    let on_the_right = buttons.iter().filter(|it| it.thumb == Thumb::Right).count();
    let mut left = canvas.left() + MARGIN;
    let mut right = canvas.right() - stride * on_the_right as f32;
    let mut pads = Vec::new();
    for &held in buttons {
        let x = if held.thumb == Thumb::Left {
            &mut left
        } else {
            &mut right
        };
        let rect = Rect::from_min_size(pos2(*x, canvas.bottom() - stride), vec2(PAD, PAD));
        *x += stride;
        let response = ui.interact(
            rect,
            ui.make_persistent_id(("pad", held.name)),
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Part::Button, true, held.name));
        pads.push(Pad { held, response });
    }

    let look = Look::of(ui.ctx());
    for (Pad { held, response }, is_down) in pads.iter().zip(are_held(ui, &pads)) {
        let (fill, ink) = if is_down {
            (look.ink, look.paper)
        } else {
            (look.paper, look.ink)
        };
        let center = response.rect.center();
        ui.painter().circle(
            center,
            PAD / 2.0,
            fill.gamma_multiply(0.85),
            Stroke::new(1.0, look.muted),
        );
        let size = if held.text.chars().count() == 1 {
            24.0
        } else {
            14.0
        };
        ui.painter().text(
            center,
            Align2::CENTER_CENTER,
            held.text,
            Font::Medium.sized(size),
            ink,
        );
        crate::app::widgets::show_focus(ui, response, response.rect, PAD / 2.0);
    }
    held(ui, &pads)
}
