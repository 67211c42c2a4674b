//! The dialog that lists the keys and holds the settings.

use egui::{Context, Id, Modal, RichText, ScrollArea, Ui};

use super::look::{Font, Look};
use super::widgets::{self, Emphasis};
use crate::session::{FIGURE_KEYS, MOTION_NOTE, Preferences};

const KEYS: [(&str, &[(&str, &str)]); 3] = [
    (
        "Reading",
        &[
            ("↑ ↓ PgUp PgDn", "scroll"),
            ("Home  End", "top and bottom of the lesson"),
            ("[  ]", "previous and next lesson"),
            ("/  Ctrl F", "search, or pick a lesson"),
            ("Ctrl + − 0", "larger, smaller and usual text"),
            ("Ctrl V", "open a link that you have copied"),
            ("F5", "present the lesson, from here"),
            ("?  F1", "this help"),
        ],
    ),
    (
        "Controls",
        &[
            (
                "Tab  Shift Tab",
                "next and previous control, starting from what you are reading",
            ),
            ("Space  Enter", "press a button, or follow a link"),
            (
                "Esc",
                "let go of a control, so that the arrows scroll again",
            ),
        ],
    ),
    ("Figures", FIGURE_KEYS),
];

/// Returns whether it stays open.
pub fn show(context: &Context, preferences: &mut Preferences) -> bool {
    let look = Look::of(context);
    let modal = Modal::new(Id::unique("help"))
        .frame(look.card().inner_margin(20))
        .show(context, |ui| {
            ui.set_width(540.0_f32.min(context.content_rect().width() - 60.0));
            ui.label(RichText::new("Keys and settings").font(Font::Bold.sized(18.0)));
            ui.add_space(14.0);
            ScrollArea::vertical()
                .max_height(context.content_rect().height() - 170.0)
                .min_scrolled_height(f32::MAX)
                .show(ui, |ui| {
                    settings(ui, preferences);
                    KEYS.into_iter()
                        .for_each(|(title, keys)| list(ui, title, keys));
                });
            ui.add_space(14.0);
            widgets::row(ui, |ui| {
                widgets::align_right(ui, 80.0);
                !widgets::sized_button(ui, "Close", Emphasis::Plain, 80.0).clicked()
            })
        });
    modal.inner && !modal.should_close()
}

fn settings(ui: &mut Ui, preferences: &mut Preferences) {
    widgets::row(ui, |ui| {
        ui.add_space(2.0);
        ui.label("Text size");
        for (text, name, by) in [("−", "Smaller text", -0.1), ("+", "Larger text", 0.1)] {
            if widgets::sized_button(ui, text, Emphasis::Plain, widgets::HEIGHT)
                .accessible_name(name)
                .clicked()
            {
                preferences.zoom_by(by);
            }
        }
        widgets::caption(ui, &format!("{:.0}%", 100.0 * preferences.zoom));
        widgets::group(ui, 170.0, |ui| {
            ui.add_space(20.0);
            ui.label("Reduce motion");
            preferences.reduced_motion ^=
                widgets::switch(ui, "Reduce motion", preferences.reduced_motion).clicked();
        });
    });
    ui.add_space(4.0);
    ui.label(
        RichText::new(MOTION_NOTE)
            .color(Look::of(ui.ctx()).muted)
            .line_height(Some(20.0)),
    );
}

fn list(ui: &mut Ui, title: &str, keys: &[(&str, &str)]) {
    ui.add_space(16.0);
    widgets::kicker(ui, title);
    for (key, meaning) in keys {
        ui.add_space(6.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui(egui::vec2(130.0, 18.0), |ui| {
                ui.set_width(130.0);
                ui.label(RichText::new(*key).font(Font::Mono.sized(13.0)));
            });
            ui.add(egui::Label::new(*meaning).wrap());
        });
    }
}
