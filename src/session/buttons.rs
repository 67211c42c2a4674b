//! Keeps a figure's `button` parameters true for as long as the reader holds them.

use std::sync::Arc;

use super::bench::Bench;
use crate::scene::{Edit, Refusal, Tick, Values};
use crate::script::Value;
use crate::worlds::Desk;

#[derive(Default)]
pub struct Buttons {
    /// Those that the reader is holding, each with the tick at which it went down.
    held: Vec<(Arc<str>, Tick)>,
}

impl Buttons {
    /// `down` names every button that is down in this frame.
    pub fn hold(&mut self, down: &[Arc<str>], bench: &mut Bench<'_>) -> Result<(), Refusal> {
        let scene = bench.scene();
        let now = scene.tick();
        let is_playing = bench.transport.is_playing();
        // After a rewind into a press and then an edit, nothing in the log lets the button go.
        let has_future = scene.recipe().log.last().is_some_and(|it| it.tick > now);
        let is_live = is_playing && !has_future && !scene.is_demonstration();

        let mut changes = Values::new();
        let mut is_pressed = false;
        let mut held = Vec::new();
        for button in scene.parameters().iter().filter(|it| it.is_button()) {
            let name = &button.name;
            let since = self
                .held
                .iter()
                .find(|(it, _)| it == name)
                .map(|&(_, tick)| tick);
            // However short a tap is, it lasts for a step.
            let is_down = down.contains(name) || (is_playing && since == Some(now));
            if is_down {
                is_pressed |= since.is_none();
                held.push((Arc::clone(name), since.unwrap_or(now)));
            }
            let has_changed = is_down != since.is_some();
            if (has_changed || is_live) && button.value != Value::Bool(is_down) {
                changes.insert(Arc::clone(name), is_down.into());
            }
        }
        self.held = held;

        let clock = scene.clock();
        let is_over = clock.end().is_some_and(|end| now >= end);
        if is_pressed && clock.runs() && !is_over {
            bench.set_playing(true);
        }
        if changes.is_empty() {
            return Ok(());
        }
        bench.apply(Edit::Set(changes))
    }
}
