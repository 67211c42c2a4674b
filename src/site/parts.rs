//! Writes one part of a page as it stands now.

use maud::{Markup, PreEscaped, html};

use super::deeds::Deed;
use super::exercise::Editor;
use super::part::Part;
use super::screen::Screen;
use super::view::View;
use super::{article, code, contents, exercise, hand_in, question, settings};
use crate::export::html::Prose;
use crate::lesson::{Block, Unshown};

/// What goes inside its element. With nothing, it is to stay as it is.
pub fn write(view: View<'_>, part: Part) -> Option<Markup> {
    let session = view.session;
    let screen = Screen::new(view);
    let lesson = &screen.open.lesson;
    Some(match part {
        Part::Line(line) => PreEscaped(screen.inlines(lesson.lines().nth(line)?)),
        Part::Question(index) => {
            lesson.questions.get(index)?;
            // While its figure has an error it stays as it was, so that nothing below moves.
            if let Err(Unshown::Figure(_)) = screen.open.question(index) {
                return None;
            }
            question::form(&screen, session, index)
        }
        Part::Exercise(figure) => {
            lesson.figures.get(figure)?;
            exercise::form(&screen, session, figure, Editor::Open)
        }
        Part::Tabs(block) => match lesson.all_blocks().nth(block)? {
            Block::Tabs(tabs) => code::tabs(tabs, &session.progress),
            _ => return None,
        },
        Part::Ending => article::ending(view),
        Part::Front => contents::front(view),
        Part::Contents => contents::contents(view),
        Part::Settings => settings::settings(session.progress.preferences()),
        Part::HandIn => hand_in::form(view),
        Part::Notice => html! {
            @if let Some(notice) = session.notice() {
                p { (notice) }
                button name=(Deed::Dismiss) { "Dismiss" }
            }
        },
    })
}
