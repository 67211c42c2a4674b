//! Code to read and copy.

use egui::text::LayoutJob;
use egui::{Margin, Rect, TextFormat, Ui, UiBuilder, pos2};

use super::clipboard::Receipt;
use super::look::{Font, Look, color};
use super::widgets::{self, Emphasis};
use super::{highlight, host};
use crate::lesson::{Listing, Query};

pub const COPY_WIDTH: f32 = 58.0;

pub fn show(ui: &mut Ui, listing: &Listing, query: &Query) {
    let frame = text(ui, listing, query);
    let corner = Rect::from_min_max(pos2(frame.right() - 68.0, frame.top() + 10.0), frame.max);
    copy_button(
        &mut ui.new_child(UiBuilder::new().max_rect(corner)),
        listing,
    );
}

/// The code in its frame, which is returned.
pub fn text(ui: &mut Ui, listing: &Listing, query: &Query) -> Rect {
    let look = Look::of(ui.ctx());
    let format = |color| TextFormat {
        line_height: Some(21.0),
        ..TextFormat::simple(Font::Mono.sized(13.0), color)
    };
    let mut job = LayoutJob::default();
    for line in listing.code.split_inclusive('\n') {
        let (statement, comment) = listing.split_comment(line);
        for (text, color) in [(statement, look.ink), (comment, look.muted)] {
            highlight::append(&mut job, text, &format(color), query, look.highlight());
        }
    }
    let frame = look
        .card()
        .fill(color(look.palette.shade))
        .inner_margin(Margin::symmetric(16, 14))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(egui::Label::new(job).wrap());
        });
    frame.response.rect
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
