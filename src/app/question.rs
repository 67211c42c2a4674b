//! A question on the page.

use egui::accesskit::Role as Part;
use egui::{
    Align, Align2, CursorIcon, Key, Margin, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use super::look::{CONTROL_SIZE, Font, Look};
use super::prose::{Prose, Setting};
use super::reply;
use super::widgets::{self, Emphasis};
use crate::figure::Role;
use crate::lesson::{Calculation, Question, Task, label_inlines};
use crate::scene::Choice;
use crate::session::{Answer, Attempt, Recollection, Said};

const OPTION: Setting = Setting {
    size: 14.5,
    line_height: 22.0,
    ..Setting::BODY
};

#[derive(Default)]
pub struct QuestionCard {
    /// What is typed for each part.
    typed: Vec<String>,
    /// The question, as it was when it last worked.
    pub last_put: Option<Question>,
}

impl QuestionCard {
    /// Returns what the reader has just answered, if anything.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        question: &Question,
        attempt: &Attempt,
        is_done: bool,
        recollection: Option<Recollection>,
        prose: &mut Prose<'_>,
    ) -> Option<Answer> {
        let frame = Look::of(ui.ctx())
            .card()
            .inner_margin(Margin::symmetric(18, 15));
        let typed = &mut self.typed;
        let card = frame.show(ui, move |ui| {
            let kicker = question.task.name();
            let done = if is_done { "  ✓ done" } else { "" };
            widgets::kicker(ui, &format!("{kicker}{done}"));
            ui.add_space(3.0);
            prose.paragraph(ui, &label_inlines(&question.prompt), Setting::BODY);
            ui.add_space(8.0);
            let answer = widgets::row(ui, |ui| match &question.task {
                Task::Choose(options) => choose(ui, options, attempt.chosen, prose),
                Task::Calculate(parts) => calculate(ui, parts, typed, prose),
                Task::Reach { is_met, solution } => {
                    let is_wanted = solution.is_some()
                        && widgets::button(ui, "Show a solution", Emphasis::Plain).clicked();
                    let has_own = matches!(recollection, Some(Recollection::Scene));
                    if has_own && widgets::button(ui, "Show mine", Emphasis::Plain).clicked() {
                        return Some(Answer::Recall);
                    }
                    if !attempt.has_reached_goal && !is_met && !is_done {
                        widgets::caption(ui, "Change the figure until this is true.");
                    } else if !attempt.has_reached_goal && is_done {
                        widgets::caption(ui, "You have done this before.");
                    }
                    is_wanted.then_some(Answer::Reveal)
                }
            });
            if let Some(Recollection::Answer(words)) = &recollection {
                ui.add_space(8.0);
                prose.paragraph(
                    ui,
                    &label_inlines(words),
                    Setting {
                        role: Role::Muted,
                        ..OPTION
                    },
                );
            }
            if let Some(reply) = attempt.reply(question) {
                ui.add_space(10.0);
                let said = Said::to_an_answer(&reply, question);
                reply::show(ui, prose, &said.lead, label_inlines(&said.words), said.role);
            }
            answer
        });
        card.inner
    }
}

fn choose(
    ui: &mut Ui,
    options: &[Choice],
    chosen: Option<usize>,
    prose: &mut Prose<'_>,
) -> Option<Answer> {
    let look = Look::of(ui.ctx());
    let padding = vec2(12.0, 4.0);
    let mut answer = None;
    for (index, option) in options.iter().enumerate() {
        let inlines = label_inlines(&option.text);
        let size = prose.extent(
            ui,
            &inlines,
            OPTION,
            ui.max_rect().width() - 2.0 * padding.x - 1.0,
        );
        let (rect, response) = ui.allocate_exact_size(size + 2.0 * padding, Sense::click());
        if response.clicked() {
            answer = Some(Answer::Choose(index));
        }
        let is_chosen = chosen == Some(index);
        response
            .widget_info(|| WidgetInfo::selected(Part::RadioButton, true, is_chosen, &option.text));
        let tone = look.role(if option.is_correct {
            Role::Force
        } else {
            Role::Wrong
        });
        let (fill, outline) = match (is_chosen, response.hovered()) {
            (true, _) => (tone.gamma_multiply(0.1), Stroke::new(1.5, tone)),
            (false, true) => (look.page, Stroke::new(1.0, look.muted)),
            (false, false) => (look.paper, Stroke::new(1.0, look.outline)),
        };
        ui.painter()
            .rect(rect, 6, fill, outline, StrokeKind::Inside);
        prose.paint(
            ui,
            &inlines,
            OPTION,
            Rect::from_min_size(rect.min + padding, size),
        );
        widgets::show_focus(ui, &response, rect, 6.0);
        response.on_hover_cursor(CursorIcon::PointingHand);
    }
    answer
}

/// Each part has a line of its own. A lone answer shares one with the buttons.
fn calculate(
    ui: &mut Ui,
    parts: &[Calculation],
    typed: &mut Vec<String>,
    prose: &mut Prose<'_>,
) -> Option<Answer> {
    typed.resize(parts.len(), String::new());
    let mut is_entered = false;
    let mut is_changed = false;
    for (part, typed) in parts.iter().zip(typed.iter_mut()) {
        let field = blank(ui, part, typed, prose);
        is_changed |= field.changed();
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            // Tab should go on from here, and a second try needs no reaching for the mouse.
            field.request_focus();
            is_entered = true;
        }
        if parts.len() > 1 {
            ui.end_row();
        }
    }
    let is_checked = widgets::button(ui, "Check", Emphasis::Plain).clicked() || is_entered;
    if widgets::button(ui, "Show the answer", Emphasis::Plain).clicked() {
        return Some(Answer::Reveal);
    }
    if is_checked {
        return Some(Answer::Check(typed.clone()));
    }
    is_changed.then_some(Answer::Edit)
}

/// The part's name, its field and its unit.
fn blank(ui: &mut Ui, part: &Calculation, typed: &mut String, prose: &mut Prose<'_>) -> Response {
    let name = label_inlines(&part.name());
    if !name.is_empty() {
        let size = prose.extent(ui, &name, OPTION, ui.max_rect().width() - 1.0);
        let (rect, _) =
            ui.allocate_exact_size(size.max(vec2(0.0, widgets::HEIGHT)), Sense::hover());
        prose.paint(
            ui,
            &name,
            OPTION,
            Rect::from_center_size(rect.center(), size),
        );
    }
    let id = ui.make_persistent_id(("answer", part.letter));
    let field = widgets::text_field(ui, id, &part.field_name(), typed, 150.0, Align::Min);
    if let Some(form) = part.form().filter(|_| typed.is_empty()) {
        let at = field.rect.left_center() + vec2(8.0, 0.0);
        ui.painter().text(
            at,
            Align2::LEFT_CENTER,
            form,
            Font::Regular.sized(CONTROL_SIZE),
            Look::of(ui.ctx()).muted,
        );
    }
    if let Some(unit) = &part.unit {
        widgets::caption(ui, unit);
    }
    field
}
