//! A figure's `button` parameters, which are held by the pointer, by fingers or by keys.

use std::sync::Arc;

use egui::{Event, EventFilter, Id, Rect, Ui, Vec2, vec2};

use super::canvas::surface_id;
use super::framing::is_small_screen;
use super::keys::{self, egui_key};
use super::pads;
use crate::app::remote::Remote;
use crate::app::widgets;
use crate::scene::{Control, Key, Parameter, Scene};
use crate::script::Value;
use crate::session::Act;

/// A thumb needs more room than a pointer. In points.
const LEAST_WIDTH: f32 = 88.0;
const THUMB_HEIGHT: f32 = 56.0;

#[derive(Default)]
pub struct Buttons {
    /// Their widgets, in the last frame.
    ids: Vec<Id>,
    /// The picture's widget, if a tool gives it one.
    surface: Option<Id>,
    /// Those whose keys are down in this frame.
    keyed: Vec<Arc<str>>,
}

fn of(scene: &Scene) -> impl Iterator<Item = (&Parameter, Option<Key>)> {
    scene
        .shown_parameters()
        .iter()
        .filter_map(|it| match it.control {
            Control::Button(key) => Some((it, key)),
            _ => None,
        })
}

pub fn are_in(scene: &Scene) -> bool {
    of(scene).next().is_some()
}

/// On a small screen the buttons share the whole row, so that the outer ones lie under the thumbs.
fn least_size(ui: &Ui, count: usize) -> Vec2 {
    if !is_small_screen(ui.ctx()) {
        return vec2(LEAST_WIDTH, widgets::HEIGHT);
    }
    let share = (ui.max_rect().width() + widgets::GAP) / count as f32 - widgets::GAP;
    vec2(share.floor().max(THUMB_HEIGHT), THUMB_HEIGHT)
}

impl Buttons {
    /// Where the focus should go so that the keys play the game.
    pub fn home(&mut self, ui: &Ui, remote: &Remote<'_>) -> Option<Id> {
        let first = self
            .ids
            .first()
            .copied()
            .filter(|_| are_in(remote.scene()))?;
        self.surface = remote.offer().surface.map(|_| surface_id(ui));
        Some(self.surface.unwrap_or(first))
    }

    /// Takes the presses of their keys, before anything else in the card can hear them.
    pub fn listen(&mut self, ui: &Ui, card: Option<Rect>, scene: &Scene) {
        self.keyed.clear();
        let is_within = card.is_some_and(|card| keys::are_within(ui, card));
        let Some(focused) = widgets::focused(ui).filter(|_| is_within) else {
            return;
        };
        if ui.input(|input| input.modifiers.command || input.modifiers.alt) {
            return;
        }
        let is_on_game = Some(focused.id) == self.surface || self.ids.contains(&focused.id);
        for (button, key) in of(scene) {
            // Any other widget keeps the keys that work it.
            let is_free = match key {
                Some(Key::Letter(_)) => true,
                Some(Key::Space | Key::Enter) => is_on_game,
                _ => is_on_game || !focused.sense.senses_drag(),
            };
            let Some(key) = key.filter(|_| is_free).and_then(egui_key) else {
                continue;
            };
            // Left to themselves, the arrows would move the focus.
            let arrows = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..EventFilter::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(focused.id, arrows));
            if ui.input(|input| input.key_down(key) || input.key_pressed(key)) {
                self.keyed.push(Arc::clone(&button.name));
            }
        }
        // Two buttons may share a key, so none is taken until all have heard it.
        let heard = of(scene).filter(|(button, _)| self.keyed.contains(&button.name));
        let taken: Vec<_> = heard.filter_map(|(_, key)| egui_key(key?)).collect();
        let is_taken =
            |event: &Event| matches!(event, Event::Key { key, .. } if taken.contains(key));
        ui.input_mut(|input| input.events.retain(|event| !is_taken(event)));
    }

    /// Fills a row.
    pub fn show(&mut self, ui: &mut Ui, remote: &mut Remote<'_>) {
        let mut names = Vec::new();
        let mut responses = Vec::new();
        let size = least_size(ui, of(remote.scene()).count());
        for (button, key) in of(remote.scene()) {
            let text = button.label.as_deref().unwrap_or(&button.name);
            // A phone has no keys, and no room for their names.
            let key = key.filter(|_| !is_small_screen(ui.ctx()));
            let key = key.map(Key::label).unwrap_or_default();
            let is_on = button.value == Value::Bool(true);
            responses.push(widgets::game_button(ui, text, &key, is_on, size));
            names.push(Arc::clone(&button.name));
        }
        self.ids = responses.iter().map(|response| response.id).collect();

        let hears_space = of(remote.scene()).all(|(_, key)| key != Some(Key::Space));
        let are_down = pads::are_down(ui, &responses.iter().collect::<Vec<_>>(), hears_space);
        let mut down = std::mem::take(&mut self.keyed);
        let pressed = names.into_iter().zip(are_down);
        down.extend(pressed.filter_map(|(name, is_down)| is_down.then_some(name)));
        remote.send(Act::Hold(&down));
    }
}
