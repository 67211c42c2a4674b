//! The kinds of control that the dialog is made of.

use egui::{Id, Ui};

use crate::app::look::{CONTROL_SIZE, Font, Look};
use crate::app::widgets::{self, Emphasis};
use crate::figure::Theme;
use crate::lesson::{Error, parse_number};

#[derive(Debug, thiserror::Error)]
#[error("{name} must be from {low} to {high}")]
struct OutOfRange {
    name: String,
    low: f64,
    high: f64,
}

pub fn chip(ui: &mut Ui, name: &str, is_on: &mut bool) {
    *is_on ^= widgets::button(ui, name, Emphasis::chosen_if(*is_on)).clicked();
}

/// A number that may be left blank. `usual` then says what it is taken to be.
pub fn optional_number(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<f64>,
    usual: &str,
    [low, high]: [f64; 2],
) -> Result<(), Error> {
    let shown = value.map_or(String::new(), |value| {
        ((value * 1e6).round() / 1e6).to_string()
    });
    let typed = widgets::group(ui, 64.0 + widgets::text_width(ui, name), |ui| {
        let typed = widgets::value_field(ui, Id::unique(name), name, &shown, 52.0);
        if let Some(field) = ui
            .ctx()
            .read_response(Id::unique(name))
            .filter(|it| shown.is_empty() && !it.has_focus())
        {
            let (font, muted) = (Font::Regular.sized(CONTROL_SIZE), Look::of(ui.ctx()).muted);
            ui.painter().text(
                field.rect.center(),
                egui::Align2::CENTER_CENTER,
                usual,
                font,
                muted,
            );
        }
        widgets::caption(ui, name);
        typed
    });
    match typed.as_deref().map(str::trim) {
        None => {}
        Some("") => *value = None,
        Some(typed) => {
            let number = Some(parse_number(typed).map_err(Error::new)?)
                .filter(|it| (low..=high).contains(it));
            *value = Some(number.ok_or_else(|| {
                Error::new(OutOfRange {
                    name: name.into(),
                    low,
                    high,
                })
            })?);
        }
    }
    Ok(())
}

/// The same for a count. A fraction is rounded down.
pub fn optional_count(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<u32>,
    usual: &str,
    range: [u32; 2],
) -> Result<(), Error> {
    let mut number = value.map(f64::from);
    optional_number(ui, name, &mut number, usual, range.map(f64::from))?;
    *value = number.map(|it| it as u32);
    Ok(())
}

pub fn themes(ui: &mut Ui, chosen: &mut Theme, has_dark: bool) {
    for (theme, name) in Theme::ALL
        .into_iter()
        .zip(["Light", "Dark", "Print", "Projector"])
    {
        let is_offered = has_dark || theme != Theme::Dark;
        if is_offered && widgets::button(ui, name, Emphasis::chosen_if(*chosen == theme)).clicked()
        {
            *chosen = theme;
        }
    }
}
