//! The buttons at the foot of a lecture. They keep their size and place however a figure zooms the window.

use egui::accesskit::Role as Part;
use egui::{Align2, CursorIcon, Id, Rect, Sense, Ui, WidgetInfo, vec2};

use crate::app::look::{Font, Look};
use crate::app::widgets::show_focus;

/// In points at the usual zoom, as are the other lengths here.
const HEIGHT: f32 = 40.0;

#[derive(Clone, Copy)]
pub enum Pressed {
    Step(isize),
    Close,
}

/// The room for the slide, and that for the strip.
pub fn split(ui: &Ui) -> (Rect, Rect) {
    let screen = ui.available_rect_before_wrap();
    screen.split_top_bottom_at_y(screen.bottom() - HEIGHT / ui.ctx().zoom_factor())
}

pub fn show(ui: &Ui, strip: Rect, current: usize, count: usize) -> Option<Pressed> {
    let look = Look::of(ui.ctx());
    let unit = strip.height() / HEIGHT;
    let mut right = strip.right() - 8.0 * unit;
    let mut next_place = |width: f32| {
        right -= width * unit;
        Rect::from_min_size(egui::pos2(right, strip.top()), vec2(width, HEIGHT) * unit)
            .shrink(3.0 * unit)
    };
    let [close, next, number, previous] = [64.0, 48.0, 72.0, 48.0].map(&mut next_place);

    let words = format!("{} / {count}", current + 1);
    let font = |size: f32| Font::Regular.sized(size * unit);
    ui.painter().text(
        number.center(),
        Align2::CENTER_CENTER,
        words,
        font(13.5),
        look.muted,
    );
    let mut pressed = None;
    for (rect, text, size, name, meaning) in [
        (previous, "‹", 22.0, "Previous slide", Pressed::Step(-1)),
        (next, "›", 22.0, "Next slide", Pressed::Step(1)),
        (close, "Close", 13.5, "Close", Pressed::Close),
    ] {
        let response = ui.interact(rect, Id::unique(("lecture", name)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Part::Button, true, name));
        if response.hovered() {
            ui.painter().rect_filled(rect, 6.0 * unit, look.border);
        }
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            text,
            font(size),
            look.muted,
        );
        show_focus(ui, &response, rect, 6.0 * unit);
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            pressed = Some(meaning);
        }
    }
    pressed
}
