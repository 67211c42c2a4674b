//! The ways round a site: its contents, its front page and the results of a search.

use std::sync::Arc;

use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::view::View;
use crate::lesson::{Block, Lesson, Query, plain_text, search};
use crate::session::{Listed, Tally, contents as listed};

const MOST_MATCHES: usize = 40;

/// The anchor and the words of each.
fn sections(lesson: &Lesson) -> impl Iterator<Item = (&str, String)> {
    lesson.blocks.iter().filter_map(|block| match block {
        Block::Heading {
            level: 2,
            anchor,
            text,
        } => Some((anchor.as_str(), plain_text(text))),
        _ => None,
    })
}

fn name(entry: &Listed<'_>) -> Markup {
    let Tally { done, all } = entry.tally;
    html! {
        span.name {
            @if let Some(number) = entry.number { span.count { (number) } " " }
            (entry.title)
            @if let Some(aside) = entry.aside { " " small { "(" (aside) ")" } }
        }
        @if all > 0 {
            " "
            span.tally.needs-script.done[done == all] {
                @if done == all { "✓ " } (done) "/" (all) span.unseen { " done" }
            }
        }
    }
}

/// Each group's name, if it has one, over what `item` makes of its lessons.
fn groups(
    view: View<'_>,
    heading: impl Fn(&str) -> Markup,
    item: impl Fn(usize, &Listed<'_>) -> Markup,
) -> Markup {
    let entries: Vec<_> = listed(view.session).into_iter().enumerate().collect();
    html! {
        @for group in entries.chunk_by(|_, (_, next)| next.group.is_none()) {
            @if let Some(name) = group[0].1.group { (heading(name)) }
            ul { @for (index, entry) in group { li { (item(*index, entry)) } } }
        }
    }
}

pub fn contents(view: View<'_>) -> Markup {
    let item = |index: usize, entry: &Listed<'_>| {
        let is_current = !view.is_front && index == view.session.current();
        html! {
            a.lesson href=(view.url(index, None)) data-reading=[view.brought(index)]
                aria-current=[is_current.then_some("page")] { (name(entry)) }
            @if is_current {
                ul {
                    @for (anchor, words) in sections(view.session.reading().lesson()) {
                        li data-section=(anchor) { (view.link(index, Some(anchor), "section", html! { (words) })) }
                    }
                }
            }
        }
    };
    groups(view, |name| html! { p.kicker { (name) } }, item)
}

pub fn front(view: View<'_>) -> Markup {
    let session = view.session;
    let readings = session.readings();
    let last_read = readings
        .iter()
        .position(|it| session.progress.was_last_read(it.lesson()));
    let next = last_read.unwrap_or(0);
    let invitation = match last_read {
        Some(reading) => format!("Go on with “{}” ›", session.name_of(reading)),
        None => "Start at the beginning ›".into(),
    };
    let place = session.progress.place(readings[next].lesson());
    let item = |index: usize, entry: &Listed<'_>| {
        let sections: Vec<String> = sections(readings[index].lesson())
            .map(|(_, words)| words)
            .collect();
        view.link(
            index,
            None,
            "sheet",
            html! { (name(entry)) " " span.aside { (sections.join("\u{a0}· ")) } },
        )
    };
    html! {
        h1 { (view.catalogue.title) }
        p { "Every figure is live. Drag it, and the formulas and the numbers follow." }
        p { (view.link(next, place.anchor.as_deref(), "button primary", html! { (invitation) })) }
        (groups(view, |name| html! { h2.kicker { (name) } }, item))
    }
}

/// Each link takes the words along, and the block that has them, so that its page can mark them.
pub fn results(view: View<'_>, typed: &str) -> Markup {
    let readings = view.session.readings();
    let lessons: Vec<_> = readings.iter().map(|it| Arc::clone(it.lesson())).collect();
    let matches = search(&lessons, &Query::new(typed));
    let words = utf8_percent_encode(typed, NON_ALPHANUMERIC);
    html! {
        p.kicker role="status" {
            @match matches.len() { 0 => "Nothing found", 1 => "1 section", count => { (count) " sections" } }
        }
        ul {
            @for found in matches.iter().take(MOST_MATCHES) {
                @let url = view.url(found.lesson, found.place.anchor.as_deref());
                @let (page, fragment) = url.split_at(url.find('#').unwrap_or(url.len()));
                @let block = lessons[found.lesson].block_at(&found.place);
                li {
                    a.match href={ (page) "?q=" (words) "&block=" (block) (fragment) } data-reading=[view.brought(found.lesson)] {
                        small { (view.session.name_of(found.lesson)) } " "
                        strong { (found.section) } " "
                        span.aside { (found.excerpt) }
                    }
                }
            }
        }
    }
}
