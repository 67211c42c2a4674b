//! The notebook's controls, drawn in its own style.

use egui::accesskit::{Action, Role as Part};
use egui::{
    Align, Align2, Color32, CursorIcon, EventFilter, Id, Key, Layout, Margin, Rect, Response,
    RichText, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::icons::Icon;
use super::look::{CONTROL_SIZE, Font, Look};
use crate::figure::Role;
pub use crate::worlds::offer::Emphasis;
use crate::worlds::offer::{Scale, Unit};

pub const HEIGHT: f32 = 30.0;
/// Between the controls of a row.
pub const GAP: f32 = 8.0;
const PADDING: f32 = 12.0;

pub fn text_width(ui: &Ui, text: &str) -> f32 {
    ui.painter()
        .layout_no_wrap(
            text.to_owned(),
            Font::Regular.sized(CONTROL_SIZE),
            Color32::PLACEHOLDER,
        )
        .size()
        .x
}

pub fn button_width(ui: &Ui, text: &str) -> f32 {
    (text_width(ui, text) + 2.0 * PADDING).round()
}

/// Rings a widget that has the keyboard, and brings it into view as it gets it.
pub fn show_focus(ui: &Ui, response: &Response, rect: Rect, radius: f32) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            rect,
            radius,
            Stroke::new(2.0, Look::of(ui.ctx()).focus),
            StrokeKind::Outside,
        );
    }
    if response.gained_focus() && !ui.clip_rect().contains_rect(rect) {
        response.scroll_to_me(Some(Align::Center));
    }
}

/// The widget that has the focus, as it was in the last frame.
///
/// Reading its response instead would take the focus from it in a frame that has a click elsewhere.
pub fn focused(ui: &Ui) -> Option<egui::WidgetRect> {
    let id = ui.memory(|memory| memory.focused())?;
    ui.ctx()
        .viewport(|viewport| viewport.prev_pass.widgets.get(id).copied())
}

/// Gives the arrow keys to a focused widget, where they would otherwise move the focus. Returns the way they point.
pub fn arrow_keys(ui: &Ui, response: &Response) -> Option<Vec2> {
    // A screen reader asks for more or less, which counts as right or left.
    let asked =
        |action| ui.input(|input| input.num_accesskit_action_requests(response.id, action)) as f32;
    let more = asked(Action::Increment) - asked(Action::Decrement);
    if more != 0.0 {
        return Some(vec2(more, 0.0));
    }
    ui.ctx().accesskit_node_builder(response.id, |node| {
        [Action::Increment, Action::Decrement]
            .into_iter()
            .for_each(|action| node.add_action(action))
    });
    if !response.has_focus() {
        return None;
    }
    let filter = EventFilter {
        horizontal_arrows: true,
        vertical_arrows: true,
        ..EventFilter::default()
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
    let way = vec2(
        presses(Key::ArrowRight) - presses(Key::ArrowLeft),
        presses(Key::ArrowDown) - presses(Key::ArrowUp),
    );
    (way != Vec2::ZERO).then_some(way)
}

pub fn button(ui: &mut Ui, text: &str, emphasis: Emphasis) -> Response {
    sized_button(ui, text, emphasis, button_width(ui, text))
}

/// A button that also names the key that does the same.
pub fn keyed_button(ui: &mut Ui, text: &str, key: &str, emphasis: Emphasis) -> Response {
    large_keyed_button(ui, text, key, emphasis, vec2(0.0, HEIGHT))
}

/// One of those that stays pressed for as long as it is held, and is lit while it `is_on`.
pub fn game_button(ui: &mut Ui, text: &str, key: &str, is_on: bool, least: Vec2) -> Response {
    let response = large_keyed_button(ui, text, key, Emphasis::chosen_if(is_on), least);
    response.interact(Sense::click_and_drag())
}

fn large_keyed_button(
    ui: &mut Ui,
    text: &str,
    key: &str,
    emphasis: Emphasis,
    least: Vec2,
) -> Response {
    let muted = Look::of(ui.ctx())
        .muted
        .gamma_multiply(if emphasis == Emphasis::Disabled {
            0.6
        } else {
            1.0
        });
    let hint = ui
        .painter()
        .layout_no_wrap(key.to_owned(), Font::Mono.sized(11.0), muted);
    let aside = if key.is_empty() {
        0.0
    } else {
        hint.size().x + 5.0
    };
    let size = least.max(vec2(button_width(ui, text) + aside, HEIGHT));
    let response = framed_button(ui, text, emphasis, size, aside);
    ui.painter().galley(
        response.rect.right_center() - vec2(hint.size().x + 10.0, hint.size().y / 2.0 - 0.5),
        hint,
        muted,
    );
    response
}

pub fn sized_button(ui: &mut Ui, text: &str, emphasis: Emphasis, width: f32) -> Response {
    framed_button(ui, text, emphasis, vec2(width, HEIGHT), 0.0)
}

/// A button that stays pressed however long it is held, and however the pointer slides.
pub fn held_button(ui: &mut Ui, text: &str, width: f32) -> Response {
    sized_button(ui, text, Emphasis::Plain, width).interact(Sense::click_and_drag())
}

pub fn icon_button(ui: &mut Ui, icon: Icon, emphasis: Emphasis) -> Response {
    let (look, response) = (Look::of(ui.ctx()), sized_button(ui, "", emphasis, HEIGHT));
    let color = if emphasis == Emphasis::Disabled {
        look.muted.gamma_multiply(0.6)
    } else {
        look.ink
    };
    icon.paint(ui.painter(), response.rect.center(), color);
    response
        .accessible_name(icon.name())
        .on_hover_text(icon.name())
}

/// `aside` is kept clear at its right.
fn framed_button(ui: &mut Ui, text: &str, emphasis: Emphasis, size: Vec2, aside: f32) -> Response {
    let (look, enabled) = (Look::of(ui.ctx()), emphasis != Emphasis::Disabled);
    // A button that has just disabled itself keeps the focus, so that the reader keeps their place.
    let id = ui.next_auto_id();
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let idle = if has_focus {
        Sense::focusable_noninteractive()
    } else {
        Sense::hover()
    };
    let (rect, response) =
        ui.allocate_exact_size(size, if enabled { Sense::click() } else { idle });
    response.widget_info(|| match emphasis {
        Emphasis::Chosen => WidgetInfo::selected(Part::Button, true, true, text),
        _ => WidgetInfo::labeled(Part::Button, enabled, text),
    });
    let (fill, outline, ink) = match emphasis {
        Emphasis::Primary => (look.ink, look.ink, look.paper),
        Emphasis::Chosen => (look.border, look.muted, look.ink),
        Emphasis::Disabled => (look.paper, look.border, look.muted.gamma_multiply(0.6)),
        Emphasis::Plain if response.hovered() => (look.page, look.muted, look.ink),
        Emphasis::Plain => (look.paper, look.outline, look.ink),
    };
    ui.painter()
        .rect(rect, 6, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
    ui.painter().text(
        rect.center() - vec2(aside / 2.0, 0.0),
        Align2::CENTER_CENTER,
        text,
        Font::Regular.sized(CONTROL_SIZE),
        ink,
    );
    show_focus(ui, &response, rect, 6.0);
    if enabled {
        response.on_hover_cursor(CursorIcon::PointingHand)
    } else {
        response
    }
}

pub fn switch(ui: &mut Ui, name: &str, is_on: bool) -> Response {
    let look = Look::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(34.0, HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Part::CheckBox, true, is_on, name));
    let track = Rect::from_center_size(rect.center(), vec2(34.0, 20.0));
    ui.painter()
        .rect_filled(track, 10, if is_on { look.ink } else { look.outline });
    ui.painter().circle_filled(
        track.center() + vec2(if is_on { 7.0 } else { -7.0 }, 0.0),
        7.5,
        look.paper,
    );
    show_focus(ui, &response, track, 10.0);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// What the reader asks of a slider.
pub enum Slide {
    /// To this share of the way along.
    To(f64),
    /// By so many steps.
    By(f64),
}

/// `share` places the knob, and `value` is what a screen reader says.
pub fn slider(ui: &mut Ui, name: &str, share: f64, value: f64, width: f32) -> Option<Slide> {
    const KNOB: f32 = 6.5;
    let look = Look::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::drag());
    response.widget_info(|| WidgetInfo::slider(true, value, name));
    let track = Rect::from_center_size(rect.center(), vec2(width - 2.0 * KNOB, 4.0));
    let knob = pos2(egui::lerp(track.x_range(), share as f32), rect.center().y);
    ui.painter().rect_filled(track, 2, look.border);
    ui.painter()
        .rect_filled(track.with_max_x(knob.x), 2, look.ink);
    if response.hovered() || response.dragged() {
        ui.painter()
            .circle_filled(knob, 12.0, look.ink.gamma_multiply(0.1));
    }
    ui.painter()
        .circle(knob, KNOB - 1.0, look.paper, Stroke::new(2.0, look.ink));
    show_focus(
        ui,
        &response,
        Rect::from_center_size(knob, vec2(19.0, 19.0)),
        10.0,
    );
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    let is_tapped = response.drag_stopped() && ui.input(|input| input.pointer.primary_clicked());
    let is_slid = response.dragged() && !super::swipe::is_for_page(ui, &response);
    match response
        .interact_pointer_pos()
        .filter(|_| is_slid || is_tapped)
    {
        Some(pointer) => Some(Slide::To(
            ((pointer.x - track.left()) / track.width())
                .clamp(0.0, 1.0)
                .into(),
        )),
        None => arrow_keys(ui, &response).map(|way| Slide::By((way.x - way.y).into())),
    }
}

/// A short slider with its name and value, for an editor. Returns the value that the reader asks for.
pub fn measure(
    ui: &mut Ui,
    name: &str,
    value: f64,
    Scale {
        low,
        high,
        step,
        unit,
    }: Scale,
) -> Option<f64> {
    group(ui, 164.0, |ui| {
        // Adding zero turns −0 into 0.
        let shown = match unit {
            Unit::Metres => format!("{name} {}", (value * 100.0).round() / 100.0 + 0.0),
            Unit::Degrees => format!("{name} {}°", value.round() + 0.0),
            Unit::Count if value == 0.0 => format!("{name} none"),
            Unit::Count => format!("{name} {value}"),
        };
        group(ui, 100.0, |ui| {
            ui.set_min_width(100.0);
            ui.add(
                egui::Label::new(shown.replace('-', "−"))
                    .selectable(false)
                    .extend(),
            );
        });
        ui.add_space(-8.0);
        let wanted = match slider(
            ui,
            name,
            ((value - low) / (high - low)).clamp(0.0, 1.0),
            value,
            64.0,
        )? {
            Slide::To(share) => low + share * (high - low),
            Slide::By(steps) => value + steps * step,
        };
        Some(((wanted / step).round() * step).clamp(low, high))
    })
}

pub fn text_field(
    ui: &mut Ui,
    id: Id,
    name: &str,
    text: &mut String,
    width: f32,
    align: Align,
) -> Response {
    let edit = TextEdit::singleline(text)
        .id(id)
        .align(Align2([align, Align::Center]));
    let response = ui
        .add_sized([width, HEIGHT], edit.margin(Margin::symmetric(6, 4)))
        .accessible_name(name);
    if response.gained_focus() {
        show_focus(ui, &response, response.rect, 6.0);
    }
    response
}

fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
    state
        .cursor
        .set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(ui.ctx(), id);
}

/// After Enter the focus rests on the field without typing in it, so that Tab and the figure's keys go on from there.
fn rest_after_enter(ui: &Ui, field: &Response, name: &str) {
    let id = field.id.with("rest");
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        let rest = ui.interact(field.rect, id, Sense::focusable_noninteractive());
        rest.widget_info(|| WidgetInfo::labeled(Part::Label, true, format!("{name}, entered")));
        show_focus(ui, &rest, field.rect, 6.0);
    }
}

/// A field that shows `value` until it is edited. Returns what was typed, once the reader leaves it or presses Enter.
pub fn value_field(ui: &mut Ui, id: Id, name: &str, value: &str, width: f32) -> Option<String> {
    let draft_id = id.with("draft");
    let draft: Option<String> = ui.data(|data| data.get_temp(draft_id));
    let mut text = draft.clone().unwrap_or_else(|| value.to_owned());

    // The focus may come before the field is drawn, or as it is drawn. Either way, typing replaces the value.
    let focus_id = id.with("had focus");
    let is_new = ui.data(|data| data.get_temp(focus_id)) != Some(true);
    if is_new && ui.memory(|memory| memory.has_focus(id)) {
        select_all(ui, id, &text);
    }
    let response = text_field(ui, id, name, &mut text, width, Align::Center);
    let has_focus = response.has_focus();
    let is_untouched = draft.is_none() && !response.changed();
    if is_untouched && ((is_new && has_focus) || response.clicked()) {
        select_all(ui, id, &text);
    }
    ui.data_mut(|data| data.insert_temp(focus_id, has_focus));
    rest_after_enter(ui, &response, name);

    if has_focus {
        if response.changed() {
            ui.data_mut(|data| data.insert_temp(draft_id, text));
        }
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(draft_id));
    (!is_untouched && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add(
        egui::Label::new(RichText::new(text).color(Look::of(ui.ctx()).muted))
            .selectable(false)
            .extend(),
    );
}

/// A caption that may take more than one line of its row.
pub fn remark(ui: &mut Ui, text: &str, role: Role) {
    let text = RichText::new(text).color(Look::of(ui.ctx()).role(role));
    if text_width(ui, text.text()) > ui.available_size_before_wrap().x
        && ui.cursor().left() > ui.max_rect().left()
    {
        ui.end_row();
    }
    let label = egui::Label::new(text).selectable(false);
    let room = vec2(ui.available_size_before_wrap().x, HEIGHT);
    ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
        ui.add(label.wrap())
    });
}

/// Small capitals over a group of things.
pub fn kicker(ui: &mut Ui, text: &str) {
    let text = RichText::new(text.to_uppercase())
        .size(11.0)
        .extra_letter_spacing(0.9)
        .color(Look::of(ui.ctx()).muted);
    ui.add(egui::Label::new(text).selectable(false));
}

/// Controls that stay together when their row wraps.
pub fn group<T>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui_with_layout(
        vec2(width, HEIGHT),
        Layout::left_to_right(Align::Center),
        add,
    )
    .inner
}

/// A row of controls that wraps.
pub fn row<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let layout = Layout::left_to_right(Align::Center).with_main_wrap(true);
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), layout, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        add(ui)
    });
    row.inner
}

/// A row of a dialog, which starts with what it is about.
pub fn captioned<T>(ui: &mut Ui, text: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    const CAPTION_WIDTH: f32 = 60.0;
    row(ui, |ui| {
        group(ui, CAPTION_WIDTH, |ui| {
            ui.set_min_width(CAPTION_WIDTH);
            caption(ui, text);
        });
        add(ui)
    })
}

/// Pushes the next `width` of a row to its right end, on a new line if need be.
pub fn align_right(ui: &mut Ui, width: f32) {
    if ui.available_size_before_wrap().x < width {
        ui.end_row();
    }
    ui.add_space((ui.available_size_before_wrap().x - width - 0.5).max(0.0));
}

/// How the last thing that the reader tried turned out.
pub fn status(ui: &mut Ui, status: Option<&Result<String, crate::lesson::Error>>) {
    let (text, role) = match status {
        Some(Ok(message)) => (message.clone(), Role::Force),
        Some(Err(error)) => (error.to_string(), Role::Wrong),
        None => return,
    };
    ui.label(
        RichText::new(text)
            .line_height(Some(24.0))
            .color(Look::of(ui.ctx()).role(role)),
    );
}

/// A mistake in the lesson, shown where the thing that it spoils would be.
pub fn error_box(ui: &mut Ui, error: &impl std::fmt::Display) {
    let look = Look::of(ui.ctx());
    let color = look.role(Role::Wrong);
    look.card()
        .stroke(Stroke::new(1.0, color.gamma_multiply(0.5)))
        .inner_margin(16)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(
                RichText::new(error.to_string())
                    .font(Font::Mono.sized(12.5))
                    .line_height(Some(19.0))
                    .color(color),
            );
        });
}
