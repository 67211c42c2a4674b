//! A figure on the page: its picture, charts, working and controls.

mod actions;
mod buttons;
mod canvas;
mod chart;
mod controls;
mod framing;
mod keys;
mod labels;
mod pads;
mod sharing;
mod strips;
mod surface;
mod tools;
mod transport;

use std::time::Duration;

pub use actions::Request;
pub use buttons::are_in as has_buttons;
use egui::{CornerRadius, Margin, Rect, Stroke, StrokeKind, Ui, UiBuilder, vec2};
pub use framing::{Framing, Screen, WIDTH, is_small_screen, set_screen};
use strips::{CloseUp, Shape, Strips, allocate, describe_working, laid_out};
pub use tools::button as tool_button;
use web_time::Instant;

use super::look::{CARD_RADIUS, CONTROL_SIZE, Font, Look};
use super::remote::Remote;
use super::saving::{SavingRow, work_row};
use super::textures::{MathsTextures, Shown};
use super::widgets;
use crate::figure::Role;
use crate::lesson::Saved;
use crate::scene::Refusal;
use crate::session::{Act, Portion, Work};
use crate::worlds::offer::Control;

/// How much of each frame a search may take.
const SEARCH_SLICE: Duration = Duration::from_millis(12);
/// A figure plays while its picture, or this many points of the controls under it, can be seen.
const CONTROLS_HEIGHT: f32 = 300.0;

/// What a card shows that the session has no need to know.
#[derive(Default)]
pub struct Card {
    strips: Option<Strips>,
    panels_texture: Shown,
    chart_textures: Vec<Shown>,
    working_texture: Shown,
    surface: surface::Surface,
    buttons: buttons::Buttons,
    grab: Option<canvas::Grab>,
    /// Where the card was in the last frame.
    rect: Option<Rect>,
    extras: actions::Extras,
    shows_more: bool,
    /// Whether the reader has put away the close-up that a small screen gives a game.
    shows_whole: bool,
    pub wants_keys: bool,
    sharing: sharing::Sharing,
    pub saving: SavingRow,
}

impl Card {
    /// They belong to one canvas, and the card may next be shown on another.
    #[cfg(target_arch = "wasm32")]
    pub fn forget_textures(&mut self) {
        self.panels_texture = Shown::default();
        self.chart_textures.clear();
        self.working_texture = Shown::default();
    }

    /// The marks and parameter called `lit` are lit up.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        remote: &mut Remote<'_>,
        framing: Framing,
        maths: &mut MathsTextures,
        lit: Option<&str>,
    ) -> Option<Request> {
        let _fonts = remote.scene().figure().fonts.lend();
        let revision = remote.scene().revision();
        self.buttons.listen(ui, self.rect, remote.scene());
        if let Some(card) = self.rect {
            keys::obey(ui, card, remote);
        }
        let card = Look::of(ui.ctx()).card().show(ui, |ui| {
            let canvas = self.panels(ui, remote, framing, lit);
            if framing == Framing::Handheld {
                self.tell(ui, canvas, remote);
                return self.tool_bars(ui, remote, framing);
            }
            if buttons::are_in(remote.scene()) {
                bar(ui, "buttons", |ui| self.buttons.show(ui, remote));
            }
            // These come before the working, which grows with each stage and would move them from
            // under the pointer.
            if !remote.scene().stages().is_empty() && !framing.is_presented() {
                bar(ui, "stages", |ui| controls::stages(ui, remote, maths));
            }
            // A thumb's buttons come straight under the picture, so that they share a screen with it.
            let is_near = self.shape(ui, remote, framing).close_up.is_some();
            let mut request = is_near
                .then(|| self.tool_bars(ui, remote, framing))
                .flatten();
            self.charts_and_working(ui, canvas, remote, framing, lit);
            if !is_near {
                request = self.tool_bars(ui, remote, framing);
            }
            let request = request.or(self.bars(ui, remote, framing, maths, lit));
            if framing != Framing::WithSource && !framing.is_presented() {
                self.unsaved_work(ui, remote);
            }
            self.tell(ui, canvas, remote);

            // A click on a button takes the focus from everything. The keys should go on playing.
            let was_clicked = ui.input(|input| input.pointer.any_released())
                && ui.rect_contains_pointer(ui.min_rect());
            let is_adrift = was_clicked && ui.memory(|memory| memory.focused().is_none());

            let home = self.buttons.home(ui, remote);
            let is_asked = ui.is_visible() && std::mem::take(&mut self.wants_keys);
            let offer = remote.offer();
            if (is_asked && offer.surface.is_some()) || (is_adrift && offer.keys_follow_buttons()) {
                let id = canvas::surface_id(ui);
                ui.memory_mut(|memory| memory.request_focus(id));
            } else if let Some(id) = home.filter(|_| is_asked || is_adrift) {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            request
        });
        self.rect = Some(card.response.rect);
        if !ui.input(|input| input.pointer.any_down()) {
            remote.send(Act::LiftHand);
        }
        if remote.scene().revision() != revision {
            // The prose above, and perhaps the picture, were painted before the edit.
            ui.ctx().request_repaint();
        }
        card.inner
    }

    fn shape(&self, ui: &Ui, remote: &Remote<'_>, framing: Framing) -> Shape {
        /// In points: the row of buttons under a close-up; and on a page, the bar at the top and the gap below it.
        const ROW: f32 = 54.0;
        const TOP: f32 = 84.0;
        let room = match has_charts_beside(remote, framing) {
            // The charts keep clear of the card's round corner.
            true => (ui.available_width() - f32::from(CARD_RADIUS)) / 2.0,
            false => ui.available_width(),
        };
        let width = room.floor().max(60.0);
        let screen = Screen::of(ui.ctx()).height();
        let height = match framing {
            Framing::Handheld => ui.max_rect().height() - ROW,
            _ => width.min(screen - TOP - ROW),
        };
        let is_wanted =
            framing == Framing::Handheld || (is_small_screen(ui.ctx()) && !self.shows_whole);
        let view = is_wanted.then(|| remote.offer().close_up).flatten();
        Shape {
            width,
            close_up: view.map(|view| CloseUp {
                view,
                height: height.floor().max(120.0),
            }),
        }
    }

    /// Returns where the panels are.
    fn panels(
        &mut self,
        ui: &mut Ui,
        remote: &mut Remote<'_>,
        framing: Framing,
        lit: Option<&str>,
    ) -> Rect {
        let shape = self.shape(ui, remote, framing);
        let theme = Look::of(ui.ctx()).theme;
        let before = laid_out(&mut self.strips, remote.scene(), shape, theme, lit);
        let rect = allocate(ui, &before.panels.picture);

        let has_keys = self.rect.is_some_and(|card| keys::are_within(ui, card));
        let turns_the_view = self
            .surface
            .interact(ui, rect, &before.panels, remote, has_keys);
        let touch = canvas::interact(
            ui,
            rect,
            &before.panels,
            remote,
            &mut self.grab,
            !turns_the_view,
        );
        let moves_labels = self.extras.moves_labels
            && self.shows_more
            && framing.is_on_the_page()
            && shape.close_up.is_none();
        if moves_labels {
            labels::interact(ui, rect, &before.panels, remote);
        }
        self.shows_more |= touch.wants_typing;
        self.extras.values |= touch.wants_typing;

        let clock = Instant::now();
        while remote.player().breaking.is_searching() && clock.elapsed() < SEARCH_SLICE {
            remote.send(Act::Trial);
        }
        let is_in_view = ui.is_rect_visible(rect.with_max_y(rect.bottom() + CONTROLS_HEIGHT));
        if is_in_view || remote.player().breaking.is_busy() {
            remote.send(Act::Pass(ui.input(|input| input.stable_dt).into()));
            if remote.player().is_moving(remote.scene()) {
                ui.ctx().request_repaint();
            }
        }

        let shape = self.shape(ui, remote, framing);
        let strips = laid_out(&mut self.strips, remote.scene(), shape, theme, lit);
        let top = CornerRadius {
            nw: CARD_RADIUS - 1,
            ne: CARD_RADIUS - 1,
            sw: 0,
            se: 0,
        };
        self.panels_texture
            .paint(ui, &strips.panels.picture, rect.min, top);
        touch.paint(ui, rect, &strips.panels);
        if moves_labels {
            labels::outline(ui, rect, &strips.panels);
        }
        if shape.close_up.is_some() {
            let offer = remote.offer();
            let buttons = offer
                .bars
                .iter()
                .flatten()
                .filter_map(|control| match control {
                    Control::Held(held) => Some(held),
                    _ => None,
                });
            self.surface
                .held
                .extend(pads::over(ui, rect, &buttons.collect::<Vec<_>>()));
        }
        rect
    }

    fn charts_and_working(
        &mut self,
        ui: &mut Ui,
        canvas: Rect,
        remote: &Remote<'_>,
        framing: Framing,
        lit: Option<&str>,
    ) {
        let scene = remote.scene();
        let shape = self.shape(ui, remote, framing);
        let strips = laid_out(
            &mut self.strips,
            scene,
            shape,
            Look::of(ui.ctx()).theme,
            lit,
        );
        self.chart_textures
            .resize_with(strips.charts.len(), Shown::default);
        let mut charts = |ui: &mut Ui| {
            for (index, (frame, data)) in
                strips.charts.iter().zip(&scene.figure().charts).enumerate()
            {
                let corner = allocate(ui, &frame.picture).min;
                self.chart_textures[index].paint(ui, &frame.picture, corner, CornerRadius::ZERO);
                chart::show(ui, index, data, frame, corner);
            }
            ui.cursor().top()
        };
        let bottom = match has_charts_beside(remote, framing) {
            true => {
                let beside = canvas.translate(vec2(canvas.width(), 0.0));
                charts(&mut ui.new_child(UiBuilder::new().max_rect(beside)))
            }
            false => charts(ui),
        };
        if framing == framing.whole() {
            let working = allocate(ui, &strips.working);
            self.working_texture
                .paint(ui, &strips.working, working.min, CornerRadius::ZERO);
            describe_working(ui, working, scene.figure());
        }
        ui.add_space((bottom - ui.cursor().top()).max(0.0));
    }

    /// The controls of the figure's tools. On a small screen, the last row of a game's has the ways to see it.
    fn tool_bars(
        &mut self,
        ui: &mut Ui,
        remote: &mut Remote<'_>,
        framing: Framing,
    ) -> Option<Request> {
        let offer = remote.offer();
        let has_pads = self.shape(ui, remote, framing).close_up.is_some();
        let is_shown = |control: &&Control| match control {
            Control::Held(_) | Control::Gap | Control::Caption(_) => !has_pads,
            Control::Save => framing != Framing::Handheld && !framing.is_presented(),
            _ => true,
        };
        let is_pocket_game = offer.close_up.is_some() && is_small_screen(ui.ctx());
        let mut request = None;
        for (index, controls) in offer.bars.iter().enumerate() {
            bar(ui, ("tool", index), |ui| {
                let (last, first): (Vec<_>, Vec<_>) = controls
                    .iter()
                    .filter(is_shown)
                    .partition(|it| matches!(it, Control::Save));
                let pressed = tools::row(
                    ui,
                    first.into_iter(),
                    &offer.keys,
                    remote,
                    self.extras.saving,
                );
                self.surface.held.extend(pressed.held);
                if is_pocket_game && index + 1 == offer.bars.len() {
                    request = actions::pocket(ui, &mut self.shows_whole, framing);
                }
                self.extras.saving ^= tools::row(
                    ui,
                    last.into_iter(),
                    &offer.keys,
                    remote,
                    self.extras.saving,
                )
                .save;
            });
        }
        request
    }

    fn bars(
        &mut self,
        ui: &mut Ui,
        remote: &mut Remote<'_>,
        framing: Framing,
        maths: &mut MathsTextures,
        lit: Option<&str>,
    ) -> Option<Request> {
        let offer = remote.offer();

        if remote.scene().clock().runs() && !offer.is_alone {
            bar(ui, "transport", |ui| transport::controls(ui, remote));
        }
        if controls::has_settings(remote.scene()) {
            bar(ui, "settings", |ui| {
                controls::settings(ui, remote, maths, lit)
            });
        }
        let mut request = bar(ui, "actions", |ui| {
            actions::states(ui, remote);
            actions::usual(ui, remote, &mut self.shows_more, framing)
        });
        if self.shows_more && !framing.is_presented() {
            let has_labels = self
                .strips
                .as_ref()
                .is_some_and(|it| !it.panels.movable.is_empty());
            let was_saving = self.extras.saving;
            let height = ui.min_rect().height() + 2.0;
            bar(ui, "more", |ui| {
                request = request.or(actions::more(
                    ui,
                    remote,
                    &mut self.extras,
                    has_labels,
                    framing,
                ));
                self.sharing.buttons(ui, remote, height);
            });
            self.saving.keeps_values |= self.extras.saving && !was_saving;
            if self.extras.values {
                bar(ui, "values", |ui| controls::points(ui, remote, maths));
            }
        }
        if let Some(Request::OpenNotebook) = request
            && let Err(error) = sharing::open_in_notebook(ui, remote)
        {
            remote.send(Act::Refuse(error.refusal()));
        }
        if remote.player().is_moving(remote.scene()) && ui.is_rect_visible(ui.min_rect()) {
            ui.ctx().request_repaint();
        }
        request
    }

    /// These come last, so that nothing moves from under the pointer when they appear.
    fn unsaved_work(&mut self, ui: &mut Ui, remote: &mut Remote<'_>) {
        let work = remote.document().work(remote.figure);
        let offer = remote.offer();
        if offer.is_making || self.extras.saving || work.is_changed || self.saving.has_news() {
            bar(ui, "saving", |ui| {
                self.saving.show(ui, remote, Portion::WhatWasMade)
            });
        }
        if work != Work::default() {
            bar(ui, "work", |ui| work_row(ui, remote));
        }
    }

    fn tell(&self, ui: &Ui, canvas: Rect, remote: &Remote<'_>) {
        let player = remote.player();
        let differs = self
            .strips
            .as_ref()
            .is_some_and(|it| it.differs_from_stored);
        match &player.refusal {
            // The page shows that with its line.
            Some(Refusal::Fault(_)) => {}
            Some(refusal) => toast(ui, canvas, &refusal.to_string(), Role::Wrong),
            None if differs => toast(ui, canvas, Saved::DIFFERS, Role::Muted),
            None if player.transport.is_paused_at_a_contact(remote.scene()) => toast(
                ui,
                canvas,
                "Paused at a contact. Press Play to go on.",
                Role::Muted,
            ),
            None => {}
        }
    }
}

/// On a slide, charts under the picture would make it all too small to read.
fn has_charts_beside(remote: &Remote<'_>, framing: Framing) -> bool {
    let figure = remote.scene().figure();
    framing.is_presented() && !figure.panels.is_empty() && !figure.charts.is_empty()
}

/// The width to lay a card out at, before it is zoomed to fill a screen.
pub fn width_alone(remote: &Remote<'_>, framing: Framing) -> f32 {
    let needs_more = has_charts_beside(remote, framing) && remote.scene().figure().panels.len() > 1;
    if needs_more { WIDTH + 320.0 } else { WIDTH }
}

/// A strip of controls under a rule.
fn bar<T>(
    ui: &mut Ui,
    name: impl std::hash::Hash + std::fmt::Debug,
    add: impl FnOnce(&mut Ui) -> T,
) -> T {
    ui.painter().hline(
        ui.max_rect().x_range(),
        ui.cursor().top() + 0.5,
        Stroke::new(1.0, Look::of(ui.ctx()).border),
    );
    let frame = egui::Frame::new().inner_margin(Margin {
        left: 16,
        right: 16,
        top: 10,
        bottom: 9,
    });
    ui.push_id(name, |ui| frame.show(ui, |ui| widgets::row(ui, add)).inner)
        .inner
}

/// A message over the foot of the picture, where it moves nothing.
fn toast(ui: &Ui, canvas: Rect, message: &str, role: Role) {
    let look = Look::of(ui.ctx());
    let color = look.role(role);
    let galley = ui.painter().layout(
        message.to_owned(),
        Font::Regular.sized(CONTROL_SIZE),
        color,
        canvas.width() - 48.0,
    );
    let rect = Rect::from_center_size(
        canvas.center_bottom() - vec2(0.0, galley.size().y / 2.0 + 16.0),
        galley.size(),
    );
    ui.painter().rect(
        rect.expand2(vec2(10.0, 6.0)),
        6,
        look.paper,
        Stroke::new(1.0, color),
        StrokeKind::Inside,
    );
    ui.painter().galley(rect.min, galley, color);
    // A screen reader says it as it appears.
    let said = ui.interact(rect, ui.make_persistent_id("toast"), egui::Sense::hover());
    said.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Label, true, message));
    ui.ctx()
        .accesskit_node_builder(said.id, |node| node.set_live(egui::accesskit::Live::Polite));
}
