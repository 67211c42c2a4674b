//! The keys that work anywhere in a card: undo, redo and play.

use egui::{Id, Key, Modifiers, Rect, Ui};

use crate::app::remote::Remote;
use crate::app::widgets;
use crate::session::{Act, Way};
use crate::worlds::offer;

pub fn egui_key(key: offer::Key) -> Option<Key> {
    Some(match key {
        offer::Key::Left => Key::ArrowLeft,
        offer::Key::Right => Key::ArrowRight,
        offer::Key::Up => Key::ArrowUp,
        offer::Key::Down => Key::ArrowDown,
        offer::Key::PageUp => Key::PageUp,
        offer::Key::PageDown => Key::PageDown,
        offer::Key::Space => Key::Space,
        offer::Key::Enter => Key::Enter,
        offer::Key::Delete => Key::Delete,
        offer::Key::Letter(letter) => Key::from_name(&letter.to_string())?,
    })
}

/// Whether the focus is in the card, and not in a field that is being typed in.
pub fn are_within(ui: &Ui, card: Rect) -> bool {
    let is_within = widgets::focused(ui)
        .is_some_and(|it| card.contains(it.rect.center()) && it.layer_id == ui.layer_id());
    is_within && !ui.ctx().text_edit_focused()
}

/// Whether it is the card that was last clicked, with the focus nowhere since.
fn was_last_clicked(ui: &Ui, card: Rect) -> bool {
    let key = Id::unique("the card that was last clicked");
    let own = ui.make_persistent_id("card");
    if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(card) {
        ui.data_mut(|data| data.insert_temp(key, own));
    }
    let is_free =
        ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
    is_free && ui.is_rect_visible(card) && ui.data(|data| data.get_temp(key)) == Some(own)
}

pub fn obey(ui: &Ui, card: Rect, remote: &mut Remote<'_>) {
    if !(was_last_clicked(ui, card) | are_within(ui, card)) {
        return;
    }
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y)
    {
        remote.send(Act::Go(Way::Redo));
    } else if pressed(Modifiers::COMMAND, Key::Z) {
        remote.send(Act::Go(Way::Undo));
    }

    // Space presses a button that has the focus, and a game may have its own use for it.
    let offer = remote.offer();
    let is_on_button = widgets::focused(ui).is_some_and(|it| it.sense.senses_click());
    let is_taken = is_on_button || offer.is_alone || offer.binds(offer::Key::Space);
    if !is_taken && remote.scene().clock().runs() && pressed(Modifiers::NONE, Key::Space) {
        remote.send(Act::PlayOrPause);
    }
}
