//! One canvas. A browser allows only a few, so the script lends each to whichever card is near the screen.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Context, Event, FullOutput, Pos2, RawInput, Rect, Ui, vec2};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::input::Inputs;
use super::mirror::mirror;
use super::stage::Stage;
use super::visit::{Shared, Visit};
use crate::app::card::{self, Screen};
use crate::app::slot::Slot;
use crate::app::{fingers, look, swipe};
use crate::session::{Preferences, ReadingId};

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Job {
    #[default]
    Idle,
    /// It is laid out `width` points wide, and scaled to fill the canvas. `window` is the browser's size.
    Card {
        figure: usize,
        width: f32,
        window: [f32; 2],
    },
    Stage,
}

/// What the script is told after each frame.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    /// That of the card, in points.
    height: f32,
    mirror: String,
    /// The widget that has the focus.
    focus: String,
    /// Whether some of what the reader has done is yet to be dealt with.
    is_busy: bool,
    has_stage: bool,
}

#[derive(Default)]
struct State {
    job: Job,
    inputs: Inputs,
    /// The card whose textures this canvas holds.
    card: Option<(ReadingId, usize)>,
    /// The preferences that egui has been given.
    applied: Option<Preferences>,
}

#[wasm_bindgen]
pub struct Painter {
    runner: eframe::WebRunner,
    context: Context,
    state: Rc<RefCell<State>>,
    visit: Shared,
}

/// The same canvas, as eframe sees it.
struct Canvas {
    element: HtmlCanvasElement,
    state: Rc<RefCell<State>>,
    visit: Shared,
    report: Report,
    on_frame: Function,
}

impl Painter {
    pub async fn start(
        visit: Shared,
        element: HtmlCanvasElement,
        on_frame: Function,
    ) -> Result<Self, JsValue> {
        let state = Rc::<RefCell<State>>::default();
        let canvas = Canvas {
            element: element.clone(),
            state: Rc::clone(&state),
            visit: Rc::clone(&visit),
            report: Report::default(),
            on_frame,
        };
        let made = Rc::<RefCell<Context>>::default();
        let context = Rc::clone(&made);
        let options = eframe::WebOptions {
            should_prevent_default: Box::new(move |event| {
                keeps_from_page(&context.borrow(), event)
            }),
            ..eframe::WebOptions::default()
        };
        let context = Rc::clone(&made);
        let create = Box::new(move |creation: &eframe::CreationContext<'_>| {
            look::install(&creation.egui_ctx);
            creation.egui_ctx.enable_accesskit();
            context.replace(creation.egui_ctx.clone());
            Ok(Box::new(canvas) as Box<dyn eframe::App>)
        });
        let runner = eframe::WebRunner::new();
        runner.start(element, options, create).await?;
        let context = made.borrow().clone();
        visit.borrow_mut().contexts.push(context.clone());
        Ok(Self {
            runner,
            context,
            state,
            visit,
        })
    }
}

#[wasm_bindgen]
impl Painter {
    /// Gives it a [`Job`], as JSON.
    pub fn show(&self, job: &str) -> Result<(), JsError> {
        let job = serde_json::from_str(job)?;
        let mut state = self.state.borrow_mut();
        if job == Job::Idle {
            let mut visit = self.visit.borrow_mut();
            if let Some(page) = state.card.and_then(|card| visit.cards.get_mut(&card)) {
                page.forget_textures();
            }
            *state = State::default();
            self.context.memory_mut(|memory| memory.stop_text_input());
        }
        state.job = job;
        self.context.request_repaint();
        Ok(())
    }

    /// Passes on an [`Input`](super::input::Input), as JSON.
    pub fn tell(&self, input: &str) -> Result<(), JsError> {
        let input = serde_json::from_str(input)?;
        self.state.borrow_mut().inputs.add(input);
        self.context.request_repaint();
        Ok(())
    }

    /// Whether the finger that is down has hold of something, so that the page must not scroll.
    #[wasm_bindgen(js_name = isHeld)]
    pub fn is_held(&self) -> bool {
        swipe::is_held(&self.context)
    }

    pub fn destroy(self) {
        self.visit
            .borrow_mut()
            .contexts
            .retain(|it| *it != self.context);
        self.runner.destroy();
    }
}

/// The page scrolls as usual, except under a finger that has come down on a handle or on a game's button.
fn keeps_from_page(context: &Context, event: &Event) -> bool {
    match event {
        Event::MouseWheel { modifiers, .. } => modifiers.ctrl,
        Event::PointerButton {
            pos, pressed: true, ..
        } => swipe::is_on_a_handle(context, *pos),
        Event::PointerMoved(_) => false,
        _ => true,
    }
}

impl Canvas {
    fn card(&mut self, ui: &mut Ui, figure: usize, width: f32, window: [f32; 2]) {
        let visit = &mut *self.visit.borrow_mut();
        let Visit { session, cards, .. } = visit;
        let slot = Slot {
            figure,
            width,
            is_embedded: session.embedded_figure().is_some(),
        };
        // A phone on its side has no room for a card of the usual height.
        let window = Screen::of_size(window.into());
        let is_real = slot.is_embedded || window.is_low();
        card::set_screen(
            ui.ctx(),
            Some(if is_real { window } else { slot.usual_screen() }),
        );
        swipe::the_browser_scrolls(ui);

        let key = (session.reading().id, figure);
        self.state.borrow_mut().card = Some(key);
        let page = cards.entry(key).or_default();
        page.light(visit.lit);
        let (wishes, height) = slot.show(ui, page, session);
        self.report.height = height;
        visit.stage = Stage::for_wishes(wishes).or(visit.stage.take());
    }
}

impl eframe::App for Canvas {
    fn raw_input_hook(&mut self, context: &Context, raw: &mut RawInput) {
        let mut state = self.state.borrow_mut();
        let preferences = self.visit.borrow().session.progress.preferences();
        if state.applied.replace(preferences) != Some(preferences) {
            look::apply_style(context, preferences);
            context.options_mut(|options| options.zoom_factor = preferences.zoom);
        }

        // Where the pixel ratio is emulated, eframe is told the wrong size. So it is worked out from the CSS size.
        let rect = self.element.get_bounding_client_rect();
        let size = vec2(rect.width() as f32, rect.height() as f32).max(vec2(1.0, 1.0));
        let pixels = (size * eframe::web::native_pixels_per_point()).round();
        let present = vec2(self.element.width() as f32, self.element.height() as f32);
        if (pixels - present).abs().max_elem() > 1.0 {
            self.element.set_width(pixels.x as u32);
            self.element.set_height(pixels.y as u32);
        }
        if let Job::Card { width, .. } = state.job {
            context.options_mut(|options| options.zoom_factor = (size.x / width).max(0.1));
        }
        let drawn = vec2(self.element.width() as f32, self.element.height() as f32);
        let points = drawn / eframe::web::native_pixels_per_point() / context.zoom_factor();
        raw.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, points));
        state.inputs.feed(context, raw);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        fingers::follow(ui.ctx());
        look::follow_fonts(ui.ctx(), &self.visit.borrow().session);
        let job = self.state.borrow().job;
        match job {
            Job::Idle => {}
            Job::Card {
                figure,
                width,
                window,
            } => self.card(ui, figure, width, window),
            Job::Stage => {
                card::set_screen(ui.ctx(), None);
                let Visit { stage, session, .. } = &mut *self.visit.borrow_mut();
                stage.take_if(|stage| !stage.show(ui, session));
            }
        }
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let mut report = std::mem::take(&mut self.report);
        if self.state.borrow().job == Job::Idle {
            return;
        }
        if let Some(update) = &output.platform_output.accesskit_update {
            report.mirror = mirror(update, context.zoom_factor());
            report.focus = update.focus.0.to_string();
        }
        report.is_busy = self.state.borrow().inputs.is_busy();
        report.has_stage = self.visit.borrow().stage.is_some();
        let json = serde_json::to_string(&report).unwrap_or_default();
        self.on_frame.call1(&JsValue::NULL, &json.into()).ok();
    }

    /// The page shows through a card's round corners, and behind a dialog.
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        [0.0; 4]
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
