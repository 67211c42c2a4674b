//! An exercise as a form. Its figure goes under it.

use maud::{Markup, PreEscaped, html};

use super::code::coloured;
use super::deeds::Deed;
use super::reply::{kicker, reply};
use crate::export::html::Prose;
use crate::session::{REMINDER, Said, Session};

#[derive(Clone, Copy, PartialEq)]
pub enum Editor {
    /// Until the program has put in the student's own code, typing would be over the wrong text.
    Locked,
    Open,
}

pub fn form(writer: &impl Prose, session: &Session, figure: usize, editor: Editor) -> Markup {
    let lesson = writer.source();
    // An exercise that has an error has no sheet, and its figure shows the error.
    let Some(sheet) = session.reading().sheet(figure) else {
        return html! {};
    };
    let exercise = &sheet.exercise;
    let entry = session.progress.workbook.entry(lesson, figure);
    let say = |said: &Said| reply(said, |words| writer.sentence(words));
    let error = sheet.error().or(sheet.no_number.as_ref());
    html! {
        (kicker("Write it", entry.has_passed))
        @for paragraph in exercise.task.split("\n\n") {
            p { (PreEscaped(writer.sentence(paragraph))) }
        }
        details {
            summary { "Language" }
            pre.source { (coloured(REMINDER, None)) }
            (say(&Said::under_the_reminder(exercise)))
        }
        details {
            summary { "Solution" }
            pre.source { (coloured(&exercise.solution.text, None)) }
            (say(&Said::under_the_solution()))
        }
        // The field's own letters are clear, and lie exactly over the coloured ones.
        .editor {
            pre.source aria-hidden="true" { (coloured(&sheet.code, error.map(|it| it.span))) }
            textarea name="text" aria-label="Your code" data-typing=(Deed::Type) readonly[editor == Editor::Locked]
                rows="1" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" translate="no" {
                // HTML drops a line end that comes first.
                "\n" (sheet.code)
            }
        }
        .row.needs-script {
            button.primary name=(Deed::Test) { "Test" }
            @if !exercise.hints.is_empty() {
                button name=(Deed::Hint) aria-disabled=(entry.hints >= exercise.hints.len()) {
                    @if entry.hints == 0 { "Hint" } @else { "Next hint" }
                }
            }
            button name=(Deed::StartAgain) aria-disabled=(entry.code.is_none()) { "Start again" }
            button name=(Deed::BringBack) hidden[!entry.has_other_versions()] { "My earlier code" }
            button type="button" data-edit="undo" { "Undo" }
            button type="button" data-edit="redo" { "Redo" }
            span.aside.keys { "Ctrl+Enter tests. Esc leaves the code." }
        }
        .needs-script role="status" {
            @for said in Said::hints(exercise, entry.hints) { (say(&said)) }
        }
        .verdict.needs-script.has-case[sheet.has_failing_case()] role="status" {
            @match Said::to_code(sheet) {
                Ok(said) => (say(&said)),
                Err(fault) => pre.missing { (lesson.error(fault)) }
            }
        }
    }
}
