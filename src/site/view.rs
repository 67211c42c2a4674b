//! All that a page is written from, and the addresses that lead round the site.

use maud::{Markup, html};

use super::catalogue::{Catalogue, Entry, page_url};
use crate::lesson::Address;
use crate::session::{Arrival, Session};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub session: &'a Session,
    pub catalogue: &'a Catalogue,
    /// Whether the front page is on show, and not the session's current lesson.
    pub is_front: bool,
}

impl<'a> View<'a> {
    /// There is none for a lesson that the reader has brought.
    pub fn entry(&self, reading: usize) -> Option<&'a Entry> {
        let reading = &self.session.readings()[reading];
        let entry = self.catalogue.entry(&reading.lesson().id);
        entry.filter(|_| reading.arrival == Arrival::Given)
    }

    pub fn has_page(&self, reading: usize) -> bool {
        self.entry(reading).is_some_and(|it| it.has_page)
    }

    /// A lesson with no page of its own is shown on the front page.
    pub fn url(&self, reading: usize, anchor: Option<&str>) -> String {
        let lesson = self.session.readings()[reading].lesson();
        let address = Address::of_place(&lesson.id, anchor.map(Into::into));
        if self.has_page(reading) {
            return page_url(&lesson.id) + &address.within_page();
        }
        // A figure that came by a link is kept nowhere else, so its address has to carry it.
        let saved = lesson.saved.as_ref();
        let scene = saved.and_then(|saved| Address::of_scene(&lesson.id, saved).ok());
        format!("./#{}", scene.unwrap_or(address))
    }

    /// Two lessons may have one id, so a link to one that the reader has brought also gives its index.
    pub fn brought(&self, reading: usize) -> Option<usize> {
        self.entry(reading).is_none().then_some(reading)
    }

    pub fn link(&self, reading: usize, anchor: Option<&str>, class: &str, words: Markup) -> Markup {
        html! {
            a class=(class) href=(self.url(reading, anchor)) data-reading=[self.brought(reading)] { (words) }
        }
    }

    /// For the browser's tab.
    pub fn title(&self) -> String {
        let site = &self.catalogue.title;
        let lesson = &self.session.reading().lesson().title;
        match self.is_front || lesson == site {
            true => site.clone(),
            false => format!("{lesson} – {site}"),
        }
    }
}
