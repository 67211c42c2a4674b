//! Moving a figure's labels by hand. Each move is written into its code.

use egui::accesskit::Role as Part;
use egui::{CursorIcon, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

use super::canvas::{on_page, on_screen};
use crate::app::look::Look;
use crate::app::remote::Remote;
use crate::app::widgets::{arrow_keys, show_focus};
use crate::figure::layout::{MovableLabel, Panels};
use crate::lesson::spoken_label;
use crate::scene::Pointer;
use crate::session::Act;

/// How far one press of an arrow key moves a label, in points.
const KEY_STEP: f32 = 4.0;

fn area(canvas: Rect, label: &MovableLabel) -> Rect {
    let size = Vec2::new(label.rect.width() as f32, label.rect.height() as f32);
    Rect::from_center_size(on_screen(canvas, label.rect.center()), size).expand(4.0)
}

pub fn interact(ui: &Ui, canvas: Rect, panels: &Panels, remote: &mut Remote<'_>) {
    for (index, label) in panels.movable.iter().enumerate() {
        let area = area(canvas, label);
        let id = ui.make_persistent_id(("label", index));
        let response = ui.interact(area, id, Sense::drag());
        let name = format!("Label {}", spoken_label(&label.text));
        response.widget_info(|| WidgetInfo::labeled(Part::Slider, true, &name));
        show_focus(ui, &response, area, 4.0);

        if let Some(press) = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started())
        {
            let offset = area.center() - press;
            ui.data_mut(|data| data.insert_temp(id, offset));
            response.request_focus();
        }
        let offset: Vec2 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let pointer = response
            .interact_pointer_pos()
            .filter(|_| response.drag_delta() != Vec2::ZERO);
        let nudged = arrow_keys(ui, &response).map(|way| area.center() + way * KEY_STEP);
        if let Some(middle) = pointer.map(|at| at + offset).or(nudged) {
            let pointer = Pointer {
                panel: label.panel,
                camera: &panels.cameras[label.panel],
                at: on_page(canvas, middle),
                level: false,
            };
            let call = label.call.clone();
            remote.send(Act::PinLabel { call, pointer });
        }
        response.on_hover_cursor(CursorIcon::Move);
    }
}

/// Shows which can be moved.
pub fn outline(ui: &Ui, canvas: Rect, panels: &Panels) {
    let stroke = Stroke::new(1.0, Look::of(ui.ctx()).focus.gamma_multiply(0.6));
    for label in &panels.movable {
        ui.painter()
            .rect_stroke(area(canvas, label), 4, stroke, StrokeKind::Inside);
    }
}
