//! A figure on the page: its picture, charts, working and controls.

mod canvas;
mod chart;
mod controls;
mod field;
mod transport;

pub use canvas::on_page;

use egui::{CornerRadius, Margin, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use kurbo::Size;

use super::look::{CARD_RADIUS, CONTROL_SIZE, Font, Look};
use super::textures::{MathsTextures, Shown};
use super::widgets;
use crate::figure::layout::{self, ChartFrame, Panels};
use crate::figure::{Picture, Role, Theme};
use crate::scene::{Edit, Refusal, Scene};
use crate::script::Fault;

pub enum Request {
    Export,
    /// The figure's code failed on the last edit.
    Report(Fault),
}

#[derive(Default)]
pub struct Card {
    strips: Option<Strips>,
    /// The panels, the working, then each chart.
    textures: Vec<Shown>,
    field: field::Field,
    grab: Option<canvas::Grab>,
    transport: transport::Transport,
    shows_values: bool,
    refusal: Option<Refusal>,
}

/// The figure as it is laid out, and what that depends on.
struct Strips {
    revision: u64,
    width: f32,
    theme: Theme,
    lit: Option<String>,
    panels: Panels,
    charts: Vec<ChartFrame>,
    working: Picture,
}

/// A scene, with somewhere to leave word of an edit that it refuses.
struct Editor<'a> {
    scene: &'a mut Scene,
    refusal: &'a mut Option<Refusal>,
}

impl Editor<'_> {
    /// Returns whether the edit was made.
    fn apply(&mut self, edit: Edit) -> bool {
        *self.refusal = self.scene.apply(edit).err();
        self.refusal.is_none()
    }
}

fn laid_out<'a>(
    strips: &'a mut Option<Strips>,
    scene: &Scene,
    width: f32,
    theme: Theme,
    lit: Option<&str>,
) -> &'a Strips {
    let revision = scene.revision();
    strips.take_if(|old| (old.revision, old.width, old.theme, old.lit.as_deref()) != (revision, width, theme, lit));
    strips.get_or_insert_with(|| {
        let (figure, points) = (scene.figure(), f64::from(width));
        let panels = layout::panels(figure, Size::new(points, layout::panels_height(figure, points)), theme, lit);
        let charts = figure.charts.iter().map(|chart| layout::chart_frame(chart, points, theme)).collect();
        let working = layout::working(figure, points, theme);
        Strips { revision, width, theme, lit: lit.map(str::to_owned), panels, charts, working }
    })
}

fn allocate(ui: &mut Ui, picture: &Picture) -> Rect {
    ui.allocate_exact_size(vec2(picture.size.width as f32, picture.size.height as f32), Sense::hover()).0
}

impl Card {
    /// The marks and parameter called `lit` are lit up.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        maths: &mut MathsTextures,
        lit: Option<&str>,
    ) -> Option<Request> {
        let revision = scene.revision();
        let export = Look::of(ui.ctx()).card().show(ui, |ui| {
            let canvas = self.pictures(ui, scene, lit);
            let mut editor = Editor { scene, refusal: &mut self.refusal };
            if editor.scene.has_balls() {
                bar(ui, "field", |ui| self.field.controls(ui, &mut editor, &mut self.transport));
            }
            if editor.scene.runs() {
                bar(ui, "transport", |ui| self.transport.controls(ui, &mut editor));
            }
            if controls::has_settings(editor.scene) {
                bar(ui, "settings", |ui| controls::settings(ui, &mut editor, maths, lit));
            }
            let pressed = bar(ui, "actions", |ui| controls::actions(ui, editor.scene, &mut self.shows_values));
            match &pressed {
                Some(controls::Action::GoTo(edit)) => {
                    self.transport = transport::Transport::default();
                    editor.apply(edit.clone());
                }
                Some(action @ (controls::Action::Undo | controls::Action::Redo)) => {
                    self.transport.set_playing(false);
                    let is_undo = matches!(action, controls::Action::Undo);
                    *editor.refusal = (if is_undo { editor.scene.undo() } else { editor.scene.redo() }).err();
                }
                _ => {}
            }
            if self.shows_values {
                bar(ui, "values", |ui| controls::points(ui, &mut editor, maths));
            }
            if let Some(Refusal::Value(message)) = &self.refusal {
                toast(ui, canvas, message);
            }
            matches!(pressed, Some(controls::Action::Export))
        });
        if !ui.input(|input| input.pointer.any_down()) {
            scene.end_gesture();
        }
        if scene.revision() != revision {
            // The prose above, and perhaps the picture, were painted before the edit.
            ui.ctx().request_repaint();
        }
        match &self.refusal {
            _ if export.inner => Some(Request::Export),
            Some(Refusal::Fault(fault)) => Some(Request::Report(fault.clone())),
            _ => None,
        }
    }

    /// Returns where the panels are.
    fn pictures(&mut self, ui: &mut Ui, scene: &mut Scene, lit: Option<&str>) -> Rect {
        let (width, theme) = (ui.available_width().floor().max(60.0), Look::of(ui.ctx()).theme);
        let before = laid_out(&mut self.strips, scene, width, theme, lit);
        let rect = allocate(ui, &before.panels.picture);
        let mut editor = Editor { scene, refusal: &mut self.refusal };
        self.field.interact(ui, rect, &before.panels, &mut editor, &mut self.transport);
        let touch = canvas::interact(ui, rect, &before.panels, &mut editor, &mut self.grab);
        self.shows_values |= touch.wants_typing;
        if ui.is_rect_visible(rect.with_max_y(rect.bottom() + 300.0)) {
            self.transport.advance(ui, &mut editor);
        }

        let strips = laid_out(&mut self.strips, scene, width, theme, lit);
        self.textures.resize_with(2 + strips.charts.len(), Shown::default);
        let top = CornerRadius { nw: CARD_RADIUS - 1, ne: CARD_RADIUS - 1, sw: 0, se: 0 };
        self.textures[0].paint(ui, &strips.panels.picture, rect.min, top);
        touch.paint(ui, rect, &strips.panels);
        for (index, (frame, data)) in strips.charts.iter().zip(&scene.figure().charts).enumerate() {
            let corner = allocate(ui, &frame.picture).min;
            self.textures[2 + index].paint(ui, &frame.picture, corner, CornerRadius::ZERO);
            chart::show(ui, index, data, frame, corner);
        }
        let corner = allocate(ui, &strips.working).min;
        self.textures[1].paint(ui, &strips.working, corner, CornerRadius::ZERO);
        rect
    }
}

/// A strip of controls under a rule.
pub fn bar<T>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top() + 0.5, Stroke::new(1.0, Look::of(ui.ctx()).border));
    let frame = egui::Frame::new().inner_margin(Margin { left: 16, right: 16, top: 10, bottom: 9 });
    ui.push_id(name, |ui| frame.show(ui, |ui| widgets::row(ui, add)).inner).inner
}

/// A message over the foot of the picture, where it moves nothing.
fn toast(ui: &Ui, canvas: Rect, message: &str) {
    let look = Look::of(ui.ctx());
    let color = look.role(Role::Wrong);
    let galley =
        ui.painter().layout(message.to_owned(), Font::Regular.sized(CONTROL_SIZE), color, canvas.width() - 48.0);
    let rect = Rect::from_center_size(canvas.center_bottom() - vec2(0.0, galley.size().y / 2.0 + 16.0), galley.size());
    ui.painter().rect(rect.expand2(vec2(10.0, 6.0)), 6, look.paper, Stroke::new(1.0, color), StrokeKind::Inside);
    ui.painter().galley(rect.min, galley, color);
}
