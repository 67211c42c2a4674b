//! What fills the main column: a lesson with what follows it, or the front page.

use maud::{Markup, PreEscaped, html};

use super::cards;
use super::code::coloured;
use super::contents::front;
use super::deeds::Deed;
use super::part::Part;
use super::screen::Screen;
use super::view::View;
use crate::export::html::{Blocks, Medium};
use crate::lesson::{Block, Error, relative_url};
use crate::scene::digest;
use crate::session::Arrival;

/// It is the same for two articles only if their parts have the same names.
pub fn stamp(view: View<'_>) -> String {
    if view.is_front {
        return "front".into();
    }
    let reading = view.session.reading();
    let lesson = reading.document().original();
    let origin = format!("{} {:?} {:?}", lesson.id, lesson.origin, reading.arrival);
    digest(origin.bytes().chain(lesson.source.text.bytes()))
}

pub fn front_page(view: View<'_>) -> Markup {
    html! { article.front data-stamp=(stamp(view)) data-part=(Part::Front) { (front(view)) } }
}

/// The children of its `.blocks` are the lesson's own blocks, one for one.
pub fn lesson(screen: &Screen<'_>) -> Result<Markup, Error> {
    let lesson = screen.source();
    let has_title = lesson
        .blocks
        .iter()
        .any(|it| matches!(it, Block::Heading { level: 1, .. }));
    Ok(html! {
        article lang=(lesson.fonts.language()) data-stamp=(stamp(screen.view)) {
            @if !has_title { h1 { (lesson.title) } }
            .blocks { (PreEscaped(screen.blocks(&lesson.blocks)?)) }
            form.ending lang="en" method="dialog" data-part=(Part::Ending) { (ending(screen.view)) }
        }
    })
}

/// One figure with nothing round it, for a frame on another page.
pub fn embedded(screen: &Screen<'_>, figure: usize) -> Markup {
    let card = cards::Card {
        is_alone: true,
        ..Default::default()
    };
    html! {
        article data-stamp="embedded" {
            h1.unseen { (screen.source().title) }
            (PreEscaped(cards::figure(screen, figure, &card, "")))
        }
    }
}

pub fn ending(view: View<'_>) -> Markup {
    let session = view.session;
    let reading = session.reading();
    let current = session.current();
    let next = Some(current + 1).filter(|&it| it < session.readings().len());
    let is_as_built = view.has_page(current)
        && view
            .entry(current)
            .is_some_and(|it| it.text.is_some() || reading.lesson().is_built_in());
    html! {
        // A student's code outlasts its exercise.
        @for stray in session.progress.workbook.strays(reading.lesson()) {
            p.aside { "Your code for “" (stray.exercise) "”, an exercise that this lesson does not show now:" }
            pre.source { (coloured(stray.code, None)) }
        }
        nav.row.turn aria-label="Previous and next" {
            @if let Some(previous) = current.checked_sub(1) {
                (view.link(previous, None, "button previous", html! { "‹ Previous: " (session.name_of(previous)) }))
            }
            @if let Some(next) = next {
                (view.link(next, None, "button primary next", html! { "Next: " (session.name_of(next)) " ›" }))
            }
        }
        p.aside {
            @let words = "This lesson as a plain page to print, with its answers";
            @if is_as_built {
                a href=(relative_url(&format!("handouts/{}.html", reading.lesson().id))) { (words) }
            } @else {
                a.handout href="#" { (words) }
            }
        }
        @if reading.arrival != Arrival::Given {
            @if reading.holds_work() {
                details {
                    summary { "Close this lesson" }
                    p { "It has changes that are not saved." }
                    button name=(Deed::Close) { "Close it and discard them" }
                }
            } @else {
                button name=(Deed::Close) { "Close this lesson" }
            }
        }
    }
}
