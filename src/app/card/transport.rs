//! Play, pause and step. Wall time only decides how many fixed steps to take.

use egui::{RichText, Ui};

use super::Editor;
use crate::app::look::{Font, Look};
use crate::app::widgets::{self, Emphasis};
use crate::scene::{Edit, Tick};

/// After a stall, the figure slows down instead of rushing to catch up.
const LONGEST_FRAME: f32 = 0.1;

#[derive(Default)]
pub struct Transport {
    is_playing: bool,
    /// Until the reader has played or stepped, Play starts from the beginning, though the figure opened later on.
    is_under_way: bool,
    /// Wall time that has not yet added up to a step.
    owed: f64,
}

impl Transport {
    /// Call this on each frame in which the figure can be seen.
    pub fn advance(&mut self, ui: &Ui, editor: &mut Editor<'_>) {
        if !self.is_playing {
            return;
        }
        self.owed += f64::from(ui.input(|input| input.stable_dt).min(LONGEST_FRAME));
        let beats = (self.owed / editor.scene.beat()).floor();
        self.owed -= beats * editor.scene.beat();
        if beats > 0.0 {
            let (next, end) = (editor.scene.beats_away(beats as i64), editor.scene.end());
            // Playing on must not wipe a message that the reader has yet to see.
            let stopped = editor.scene.apply(Edit::Seek(end.map_or(next, |end| next.min(end)))).err();
            self.is_playing = stopped.is_none() && end.is_none_or(|end| next < end);
            *editor.refusal = stopped.or(editor.refusal.take());
        }
        ui.ctx().request_repaint();
    }

    pub fn controls(&mut self, ui: &mut Ui, editor: &mut Editor<'_>) {
        let (tick, end) = (editor.scene.tick(), editor.scene.end());
        let is_over = end.is_some_and(|end| tick >= end);
        if widgets::sized_button(ui, if self.is_playing { "Pause" } else { "Play" }, Emphasis::Primary, 64.0).clicked()
        {
            if !self.is_playing && (is_over || !self.is_under_way) {
                editor.apply(Edit::Restart);
            }
            *self = Self { is_playing: !self.is_playing, is_under_way: true, owed: 0.0 };
            ui.ctx().request_repaint();
        }
        for (text, beats, is_possible) in [("‹ Step", -1, tick > Tick::ZERO), ("Step ›", 1, !is_over)] {
            if widgets::button(ui, text, Emphasis::enabled_if(is_possible)).clicked() {
                *self = Self { is_under_way: true, ..Self::default() };
                editor.apply(Edit::Seek(editor.scene.beats_away(beats)));
            }
        }
        if widgets::button(ui, "To start", Emphasis::enabled_if(tick > Tick::ZERO)).clicked() {
            editor.apply(Edit::Restart);
        }
        let clock = RichText::new(format!("{:7.2} s", editor.scene.tick().seconds())).font(Font::Mono.sized(13.0));
        widgets::align_right(ui, 72.0);
        ui.add(egui::Label::new(clock.color(Look::of(ui.ctx()).ink)).selectable(false).extend());
    }
}
