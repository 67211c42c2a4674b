//! Code to read and copy.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Galley, Margin, Rect, TextFormat, Ui, UiBuilder, vec2};

use super::clipboard::Receipt;
use super::look::{Font, Look, color};
use super::widgets::{self, Emphasis, HEIGHT};
use super::{highlight, host};
use crate::lesson::{Listing, Query};

pub const COPY_WIDTH: f32 = 58.0;

const PADDING: Margin = Margin::symmetric(16, 14);
const INSET: f32 = 10.0;

/// The code, with a Copy button in its corner.
pub fn show(ui: &mut Ui, listing: &Listing, query: &Query) {
    let galley = laid_out(ui, listing, query);
    // The button is as tall as two lines. If either would run under it, they start below it.
    let room = ui.available_width() - PADDING.leftf() - COPY_WIDTH - 2.0 * INSET;
    let is_in_the_way = galley.rows.iter().take(2).any(|it| it.size.x > room);
    let frame = framed(ui, galley, if is_in_the_way { HEIGHT } else { 0.0 });
    let corner = frame.right_top() + vec2(-COPY_WIDTH - INSET, INSET);
    let corner = UiBuilder::new().max_rect(Rect::from_min_max(corner, frame.max));
    copy_button(&mut ui.new_child(corner), listing);
}

/// The code alone.
pub fn text(ui: &mut Ui, listing: &Listing, query: &Query) {
    framed(ui, laid_out(ui, listing, query), 0.0);
}

fn laid_out(ui: &Ui, listing: &Listing, query: &Query) -> Arc<Galley> {
    let look = Look::of(ui.ctx());
    let format = |color| TextFormat {
        line_height: Some(21.0),
        ..TextFormat::simple(Font::Mono.sized(13.0), color)
    };
    let mut job = LayoutJob::default();
    job.wrap.max_width =
        ui.available_width() - look.card().inner_margin(PADDING).total_margin().sum().x;
    for line in listing.code.split_inclusive('\n') {
        let (statement, comment) = listing.split_comment(line);
        for (text, color) in [(statement, look.ink), (comment, look.muted)] {
            highlight::append(&mut job, text, &format(color), query, look.highlight());
        }
    }
    ui.painter().layout_job(job)
}

/// Returns where the frame is.
fn framed(ui: &mut Ui, code: Arc<Galley>, space_above: f32) -> Rect {
    let look = Look::of(ui.ctx());
    let frame = look.card().fill(color(look.palette.shade));
    let shown = frame.inner_margin(PADDING).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add_space(space_above);
        ui.label(code);
    });
    shown.response.rect
}

pub fn copy_button(ui: &mut Ui, listing: &Listing) {
    // The button says whether it has worked for as long as the reader stays with it.
    let id = ui.make_persistent_id("copied");
    let mut receipt: Option<Receipt> = ui.data(|data| data.get_temp(id));
    let text = match receipt.as_ref().and_then(Receipt::outcome) {
        None => "Copy",
        Some(Ok(_)) => "✓",
        Some(Err(_)) => "Failed",
    };
    let button = widgets::sized_button(ui, text, Emphasis::Plain, COPY_WIDTH);
    if button.clicked() {
        receipt = Some(host::copy(ui.ctx(), format!("{}\n", listing.code)));
    } else if !button.hovered() && !button.has_focus() {
        receipt = None;
    }
    ui.data_mut(|data| match receipt {
        Some(receipt) => drop(data.insert_temp(id, receipt)),
        None => data.remove::<Receipt>(id),
    });
}
