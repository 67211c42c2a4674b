//! A finger that sets off up or down over a picture or a slider means to scroll the page.

use egui::scroll_area::ScrollAreaOutput;
use egui::{Id, Response, Ui};

/// How far a finger goes, in points, before its direction is judged.
const THRESHOLD: f32 = 8.0;

/// A press, known by the time at which it began.
#[derive(Clone, Copy, PartialEq)]
struct Press(Option<f64>);

fn page_key() -> Id {
    Id::unique("the page's scroll area")
}

/// The widget through which egui lets a scroll area be dragged.
fn drag_id<T>(area: &ScrollAreaOutput<T>) -> Id {
    area.id.with("area")
}

/// Names the scroll area that swipes are handed to.
pub fn scrolls<T>(ui: &Ui, area: &ScrollAreaOutput<T>) {
    ui.data_mut(|data| data.insert_temp(page_key(), drag_id(area)));
    catch_the_first(ui, area);
}

/// egui lets an area be dragged only once it has seen a touch, which is too late for that touch itself.
pub fn catch_the_first<T>(ui: &Ui, area: &ScrollAreaOutput<T>) {
    let (is_touch, origin, now, press) = ui.input(|input| {
        let pointer = &input.pointer;
        (
            input.any_touches(),
            pointer.press_origin(),
            pointer.latest_pos(),
            Press(pointer.press_start_time()),
        )
    });
    let (true, Some(origin), Some(now)) = (is_touch, origin, now) else {
        return;
    };
    let first = ui.data_mut(|data| *data.get_temp_mut_or(Id::unique("the first touch"), press));
    let is_on_area = area.inner_rect.contains(origin)
        && ui
            .ctx()
            .layer_id_at(origin)
            .is_none_or(|it| it == ui.layer_id());
    let is_free = ui.ctx().dragged_id().is_none();
    if press == first && is_on_area && is_free && (now.y - origin.y).abs() >= THRESHOLD {
        ui.ctx().set_dragged_id(drag_id(area));
    }
}

/// For a view that does not scroll, where every swipe is its widget's.
pub fn nothing_scrolls(ui: &Ui) {
    ui.data_mut(|data| data.remove::<Id>(page_key()));
}

/// For a card on a web page. A swipe that is handed on is left to the browser.
#[cfg(target_arch = "wasm32")]
pub fn the_browser_scrolls(ui: &Ui) {
    ui.data_mut(|data| data.insert_temp(page_key(), Id::unique("the browser's page")));
}

/// Whether there is a control here that takes a finger at once. On any other it depends on which way the finger sets off.
#[cfg(target_arch = "wasm32")]
pub fn is_on_a_handle(context: &egui::Context, at: egui::Pos2) -> bool {
    /// In points: the most that a handle is across, or that a game's button is tall.
    const SMALL: f32 = 64.0;
    let takes_it = |widget: &egui::WidgetRect| {
        let size = widget.interact_rect.size();
        let is_small = size.y <= SMALL && (size.x <= SMALL || widget.sense.senses_click());
        is_small && widget.sense.senses_drag() && widget.interact_rect.contains(at)
    };
    context.viewport(|viewport| {
        let mut layers = viewport.prev_pass.widgets.layers();
        layers.any(|(_, widgets)| widgets.iter().any(takes_it))
    })
}

/// The press whose direction has yet to be judged.
fn undecided_key() -> Id {
    Id::unique("an undecided swipe")
}

/// Whether the finger that is down belongs to a widget.
#[cfg(target_arch = "wasm32")]
pub fn is_held(context: &egui::Context) -> bool {
    let press = Press(context.input(|input| input.pointer.press_start_time()));
    let (page, undecided) =
        context.data(|data| (data.get_temp(page_key()), data.get_temp(undecided_key())));
    context.dragged_id().is_some_and(|id| Some(id) != page) && undecided != Some(press)
}

/// Whether the widget must leave this drag alone: it is the page's, or may yet turn out to be.
pub fn is_for_page(ui: &Ui, response: &Response) -> bool {
    let (is_touch, moved, press) = ui.input(|input| {
        let moved = input
            .pointer
            .latest_pos()
            .zip(input.pointer.press_origin())
            .map(|(now, start)| now - start);
        (
            input.any_touches(),
            moved.unwrap_or_default(),
            Press(input.pointer.press_start_time()),
        )
    });
    if !is_touch
        || !response.is_pointer_button_down_on()
        || ui.data(|data| data.get_temp(response.id)) == Some(press)
    {
        return false;
    }
    if moved.length() < THRESHOLD {
        ui.data_mut(|data| data.insert_temp(undecided_key(), press));
        return true;
    }
    ui.data_mut(|data| data.remove::<Press>(undecided_key()));
    match ui
        .data(|data| data.get_temp(page_key()))
        .filter(|_| moved.y.abs() > moved.x.abs())
    {
        Some(page) => ui.ctx().set_dragged_id(page),
        None => drop(ui.data_mut(|data| data.insert_temp(response.id, press))),
    }
    true
}
