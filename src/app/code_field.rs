//! A field for code in the figure language, with colours and line numbers.

use egui::text::LayoutJob;
use egui::{Align2, Id, Margin, Response, Stroke, TextBuffer, TextEdit, TextFormat, Ui, pos2};

use super::look::{Font, Look};
use crate::figure::Role;
use crate::script::{Span, pieces};
use crate::session::role_of;

const SIZE: f32 = 13.0;
const LINE_HEIGHT: f32 = 19.0;
/// A line is taller than its letters, and this puts its number level with them.
const NUMBER_DROP: f32 = 2.0;

pub struct CodeField<'a> {
    pub id: Id,
    /// For a screen reader.
    pub name: &'a str,
    /// The lines have the numbers that errors give them.
    pub first_line: usize,
    pub error: Option<Span>,
    /// Whether Tab is for the field, and does not move the focus.
    pub takes_tab: bool,
}

/// The code in its colours, with any `error` underlined.
pub fn coloured(code: &str, error: Option<Span>, look: &Look) -> LayoutJob {
    let mut job = LayoutJob::default();
    for piece in pieces(code, error) {
        let color = look.role(role_of(piece.sort));
        let mut format = TextFormat::simple(Font::Mono.sized(SIZE), color);
        format.line_height = Some(LINE_HEIGHT);
        if piece.is_wrong {
            format.underline = Stroke::new(1.5, look.role(Role::Wrong));
            format.background = look.role(Role::Wrong).gamma_multiply(0.12);
        }
        job.append(piece.text, 0.0, format);
    }
    job
}

impl CodeField<'_> {
    pub fn show(self, ui: &mut Ui, code: &mut String) -> Response {
        let look = Look::of(ui.ctx());
        let last_line = self.first_line + code.matches('\n').count();
        let gutter = 12 + 8 * last_line.max(10).to_string().len() as i8;
        let numbers_end = ui.cursor().left() + f32::from(gutter) - 12.0;
        let mut layouter = |ui: &Ui, code: &dyn TextBuffer, width: f32| {
            let mut job = coloured(code.as_str(), self.error, &look);
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let margin = Margin {
            left: gutter,
            ..Margin::ZERO
        };
        let shown = TextEdit::multiline(code)
            .id(self.id)
            .font(Font::Mono.sized(SIZE))
            .frame(egui::Frame::NONE.inner_margin(margin))
            .lock_focus(self.takes_tab)
            .layouter(&mut layouter)
            .desired_width(f32::INFINITY)
            .show(ui);

        let lines = shown
            .galley
            .rows
            .split_inclusive(|row| row.ends_with_newline);
        for (number, rows) in (self.first_line..).zip(lines) {
            let at = pos2(
                numbers_end,
                shown.galley_pos.y + rows[0].pos.y + NUMBER_DROP,
            );
            if ui.clip_rect().expand(20.0).contains(at) {
                let font = Font::Mono.sized(SIZE);
                ui.painter()
                    .text(at, Align2::RIGHT_TOP, number, font, look.muted);
            }
        }
        shown.response.response.accessible_name(self.name)
    }
}
