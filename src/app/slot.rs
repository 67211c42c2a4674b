//! One card by itself, as a web page gives it a canvas.

use std::sync::Arc;

use egui::{Align, Context, Layout, Pos2, RawInput, Rect, Ui, UiBuilder, vec2};

use super::card::{self, Framing, Screen};
use super::look;
use super::page::{self, Page, Wishes};
use crate::lesson::{Lesson, Selection};
use crate::session::{Act, Host, Session};
use crate::site::Measure;

/// In points. It is more than any card needs.
const ROOM: f32 = 20_000.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub figure: usize,
    /// In points.
    pub width: f32,
    pub is_embedded: bool,
}

impl Slot {
    /// The screen that a card this wide is taken to be on. Its height must not depend on the real one.
    pub fn usual_screen(self) -> Screen {
        Screen::of_size(vec2(self.width + 32.0, 800.0))
    }

    /// Returns what the reader has asked for, and the card's height.
    pub fn show(self, ui: &mut Ui, page: &mut Page, session: &mut Session) -> (Wishes, f32) {
        let room = UiBuilder::new()
            .max_rect(Rect::from_min_size(Pos2::ZERO, vec2(self.width, ROOM)))
            .layout(Layout::top_down(Align::Min))
            .id_salt((session.reading().id, self.figure));
        let shown = ui.scope_builder(room, |ui| match self.is_embedded {
            true => page::show_alone(ui, page, session, self.figure, Framing::Embedded),
            false => page::show_in_place(ui, page, session, self.figure),
        });
        (shown.inner, shown.response.rect.height())
    }
}

/// For each figure, the height of its card as it opens, at each of these widths.
pub fn card_heights(lesson: &Arc<Lesson>, widths: &[u32]) -> Vec<Vec<Measure>> {
    /// Text is a little wider on some screens, and a row that only just fits may wrap there. In points.
    const DOUBT: f32 = 2.0;
    let mut session = Session::new(Selection::these(vec![Arc::clone(lesson)]), Host::default());
    let context = Context::default();
    look::install(&context);
    look::follow_fonts(&context, &session);

    let mut heights = Vec::new();
    for figure in 0..lesson.figures.len() {
        reach_the_opening(&mut session, figure);
        let mut height_at = |width: f32| {
            let slot = Slot {
                figure,
                width,
                is_embedded: false,
            };
            unseen_height(&context, slot, &mut session)
        };
        let measure = |&width: &u32| Measure {
            width,
            height: height_at(width as f32).max(height_at(width as f32 - DOUBT)),
        };
        heights.push(widths.iter().map(measure).collect());
    }
    heights
}

/// A figure that opens late in its run gets there over several frames, and shows other controls until it has.
fn reach_the_opening(session: &mut Session, figure: usize) {
    const MOST_FRAMES: usize = 100;
    for _ in 0..MOST_FRAMES {
        let scene = session.reading().document().scene(figure);
        if scene.is_none_or(|it| it.clock().bound_for().is_none()) {
            return;
        }
        session.act(figure, Act::Pass(0.0));
    }
}

fn unseen_height(context: &Context, slot: Slot, session: &mut Session) -> f32 {
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(slot.width, ROOM))),
        ..RawInput::default()
    };
    let mut height = 0.0;
    card::set_screen(context, Some(slot.usual_screen()));
    let mut output = context.run_ui(input, |ui| {
        ui.set_invisible();
        height = slot.show(ui, &mut Page::default(), session).1;
    });
    output.textures_delta.clear();
    height
}
