//! Handles and orbiting: focusable widgets laid over the picture.

use egui::accesskit::Role as Part;
use egui::{CursorIcon, Key, Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, vec2};
use kurbo::Point;

use super::controls;
use crate::app::look::Look;
use crate::app::remote::Remote;
use crate::app::swipe;
use crate::app::widgets::arrow_keys;
use crate::figure::View;
use crate::figure::layout::{Panels, PlacedHandle};
use crate::scene::{Edit, Pointer};
use crate::script::read_as_text;
use crate::session::Act;

/// The side of the square in which a handle can be caught.
const REACH: f32 = 36.0;
const RADIANS_PER_POINT: f64 = 0.008;
/// How far one press of an arrow key turns a view, as a pull in points.
pub const KEY_PULL: f32 = 12.0;

/// A handle being dragged.
pub struct Grab {
    handle: PlacedHandle,
    /// From the pointer to the handle, so that the handle does not jump.
    offset: kurbo::Vec2,
    last: Point,
}

/// Which handles the reader is attending to.
#[derive(Default)]
pub struct Touch {
    hovered: Option<PlacedHandle>,
    focused: Option<PlacedHandle>,
    pub wants_typing: bool,
}

pub fn on_screen(canvas: Rect, at: Point) -> Pos2 {
    canvas.min + vec2(at.x as f32, at.y as f32)
}

pub fn on_page(canvas: Rect, at: Pos2) -> Point {
    Point::new((at.x - canvas.left()).into(), (at.y - canvas.top()).into())
}

/// The widget over the whole picture, through which a world is played.
pub fn surface_id(ui: &Ui) -> egui::Id {
    ui.make_persistent_id("surface")
}

fn handle_id(ui: &Ui, handle: &PlacedHandle) -> egui::Id {
    ui.make_persistent_id(("handle", &handle.name, handle.panel))
}

pub fn interact(
    ui: &Ui,
    canvas: Rect,
    panels: &Panels,
    remote: &mut Remote<'_>,
    grab: &mut Option<Grab>,
    orbits: bool,
) -> Touch {
    let picture = ui.interact(canvas, ui.make_persistent_id("picture"), Sense::hover());
    picture.widget_info(|| {
        WidgetInfo::labeled(
            Part::Image,
            true,
            remote.scene().figure().alt.as_deref().unwrap_or("Figure"),
        )
    });
    (0..panels.cameras.len())
        .filter(|_| orbits)
        .for_each(|panel| orbit(ui, canvas, panels, panel, remote));

    let level = ui.input(|input| input.modifiers.shift);
    let pointer = |handle: &PlacedHandle, at| Pointer {
        panel: handle.panel,
        camera: &panels.cameras[handle.panel],
        at,
        level,
    };
    // Where grab areas overlap, egui picks the last widget. The reader means the nearest handle.
    let nearest = |at: Point| {
        panels
            .handles
            .iter()
            .rev()
            .min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
    };
    let (mut touch, mut is_dragging) = (Touch::default(), false);
    for handle in &panels.handles {
        let response = handle_widget(ui, canvas, handle, remote);
        is_dragging |= response.dragged();
        if let Some(at) = response.hover_pos() {
            touch.hovered = nearest(on_page(canvas, at)).cloned();
        }
        if let Some(press) = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started())
        {
            let last = on_page(canvas, press);
            *grab = nearest(last).map(|handle| Grab {
                handle: handle.clone(),
                offset: handle.at - last,
                last,
            });
        }
        if let Some(way) = arrow_keys(ui, &response) {
            let direction = kurbo::Vec2::new(way.x.into(), way.y.into()).normalize();
            remote.send(Act::Nudge {
                handle: &handle.name,
                pointer: pointer(handle, handle.at),
                direction,
            });
        }
        if response.has_focus() {
            touch.focused = Some(handle.clone());
            if ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter)) {
                touch.wants_typing = true;
                controls::focus_point(ui, &handle.name);
            }
        }
    }

    if let (
        Some(Grab {
            handle,
            offset,
            last,
        }),
        Some(at),
    ) = (
        grab.as_mut(),
        ui.input(|input| input.pointer.interact_pos()),
    ) {
        let at = on_page(canvas, at);
        if std::mem::replace(last, at) != at && handle.panel < panels.cameras.len() {
            remote.send(Act::Drag {
                handle: &handle.name,
                pointer: pointer(handle, at + *offset),
            });
        }
        touch.hovered = Some(handle.clone());
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    if let Some(Grab { handle, .. }) = grab.take_if(|_| !is_dragging) {
        // The arrow keys can now finish the job.
        let id = handle_id(ui, &handle);
        ui.memory_mut(|memory| memory.request_focus(id));
        remote.send(Act::LetGo);
    }
    touch
}

fn handle_widget(ui: &Ui, canvas: Rect, handle: &PlacedHandle, remote: &Remote<'_>) -> Response {
    let area = Rect::from_center_size(on_screen(canvas, handle.at), vec2(REACH, REACH));
    let response = ui.interact(area, handle_id(ui, handle), Sense::drag());
    response.widget_info(|| WidgetInfo {
        current_text_value: remote
            .scene()
            .parameter(&handle.name)
            .map(|parameter| read_as_text(&parameter.value, 2)),
        ..WidgetInfo::labeled(Part::Slider, true, format!("Point {}", handle.name))
    });
    if response.gained_focus() && !ui.clip_rect().contains_rect(area) {
        ui.scroll_to_rect(canvas, None);
    }
    response.on_hover_cursor(CursorIcon::Grab)
}

fn orbit(ui: &Ui, canvas: Rect, panels: &Panels, panel: usize, remote: &mut Remote<'_>) {
    if !matches!(
        remote
            .scene()
            .figure()
            .panels
            .get(panel)
            .map(|panel| panel.view),
        Some(View::Space { .. })
    ) {
        return;
    }
    let frame = panels.cameras[panel].frame;
    let area = Rect::from_min_max(
        on_screen(canvas, frame.origin()),
        on_screen(canvas, Point::new(frame.x1, frame.y1)),
    );
    let response = ui.interact(area, ui.make_persistent_id(("orbit", panel)), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(Part::Slider, true, "Turn the view"));
    let dragged = if swipe::is_for_page(ui, &response) {
        egui::Vec2::ZERO
    } else {
        response.drag_delta()
    };
    let pull = dragged + arrow_keys(ui, &response).unwrap_or_default() * KEY_PULL;
    turn_view(ui, &response, pull, panel, remote);
    response.on_hover_cursor(CursorIcon::Move);
}

/// Orbits a 3D panel by a pull in points. A pinch, or the wheel with Ctrl, zooms it.
pub fn turn_view(
    ui: &Ui,
    response: &Response,
    pull: egui::Vec2,
    panel: usize,
    remote: &mut Remote<'_>,
) {
    let Some(View::Space { orbit, .. }) = remote
        .scene()
        .figure()
        .panels
        .get(panel)
        .map(|panel| panel.view)
    else {
        return;
    };
    let zoom = if response.hovered() {
        ui.input(|input| input.zoom_delta())
    } else {
        1.0
    };
    if pull != egui::Vec2::ZERO || zoom != 1.0 {
        let turn = |points: f32| f64::from(points) * RADIANS_PER_POINT;
        let orbit = orbit
            .turned(-turn(pull.x), turn(pull.y))
            .zoomed(zoom.into());
        remote.send(Act::Edit(Edit::Orbit { panel, orbit }));
    }
}

impl Touch {
    /// Rings the handles where they are now, which is after any edit.
    pub fn paint(&self, ui: &Ui, canvas: Rect, panels: &Panels) {
        let look = Look::of(ui.ctx());
        let orbits = (0..panels.cameras.len()).map(|panel| ui.make_persistent_id(("orbit", panel)));
        let wholes = orbits
            .chain([surface_id(ui)])
            .filter_map(|id| ui.ctx().read_response(id));
        wholes.for_each(|whole| {
            crate::app::widgets::show_focus(ui, &whole, whole.rect.shrink(2.0), 8.0)
        });
        for handle in &panels.handles {
            let center = on_screen(canvas, handle.at);
            // A handle's twins in other panels light up with it.
            if self
                .hovered
                .as_ref()
                .is_some_and(|hovered| hovered.name == handle.name)
            {
                ui.painter().circle_stroke(
                    center,
                    7.0,
                    Stroke::new(9.0, look.ink.gamma_multiply(0.12)),
                );
            }
            if self
                .focused
                .as_ref()
                .is_some_and(|it| (&it.name, it.panel) == (&handle.name, handle.panel))
            {
                ui.painter()
                    .circle_stroke(center, 11.0, Stroke::new(1.5, look.focus));
            }
        }
    }
}
