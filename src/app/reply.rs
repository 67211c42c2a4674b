//! What is said back to an answer.

use egui::accesskit::Live;
use egui::{Rect, Ui, UiBuilder, vec2};

use super::look::Look;
use super::prose::{Prose, Setting};
use crate::figure::Role;
use crate::lesson::{Inline, label_inlines};

const REPLY: Setting = Setting {
    size: 15.0,
    line_height: 24.0,
    ..Setting::BODY
};

/// The `verdict` in bold and then the `words`, behind a bar in a colour. A screen reader says it as soon as it changes.
pub fn show(ui: &mut Ui, prose: &mut Prose<'_>, verdict: &str, words: Vec<Inline>, role: Role) {
    let in_bold = |inline| Inline {
        bold: true,
        ..inline
    };
    let verdict = label_inlines(verdict).into_iter().map(in_bold);
    let inlines: Vec<_> = verdict.chain(label_inlines(" ")).chain(words).collect();

    let room = ui.available_rect_before_wrap();
    let inner = UiBuilder::new().max_rect(room.with_min_x(room.left() + 14.0));
    let said = ui
        .scope_builder(inner, |ui| prose.paragraph(ui, &inlines, REPLY))
        .inner;
    ui.ctx()
        .accesskit_node_builder(said.id, |node| node.set_live(Live::Polite));
    let bar = Rect::from_min_size(room.min, vec2(3.0, said.rect.height()));
    ui.painter()
        .rect_filled(bar, 2, Look::of(ui.ctx()).role(role));
}
