//! From the browser's address to what the page is to show.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::article;
use super::cards::{Card, Measure};
use super::catalogue::{Catalogue, FRONT, page_url};
use super::screen::Screen;
use super::view::View;
use crate::lesson::{Address, Lesson, Place, decoded};
use crate::session::{Arrival, Session};

/// The ids that are the page's own, and no lesson's, start so.
const OWN_IDS: &str = "carom:";

#[derive(Default, Deserialize)]
pub struct Location {
    pub path: String,
    /// Without its `#`.
    pub fragment: String,
    /// The index of a lesson that the reader has brought, if the link that they followed gave one.
    pub reading: Option<usize>,
    /// That of the article on show.
    pub stamp: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    /// To another page of the site.
    Leave(String),
    Show(Target),
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    pub is_front: bool,
    pub is_embedded: bool,
    pub title: String,
    /// It is there if the one on show is not the right one.
    pub article: Option<String>,
    pub anchor: Option<String>,
}

impl Location {
    /// What it names, if a lone name on a lesson's page is one of that lesson's anchors.
    pub fn address(&self, catalogue: &Catalogue) -> Address {
        match catalogue.on_page(&page_in(&self.path)) {
            Some(entry) => Address::on_page(&entry.id, &self.fragment),
            None => Address::parse(&self.fragment),
        }
    }
}

/// The name of the page, whether or not its server leaves off `.html`.
fn page_in(path: &str) -> String {
    let file = decoded(path.rsplit('/').next().unwrap_or_default());
    match file.strip_suffix(".html").unwrap_or(&file) {
        "" => FRONT.into(),
        name => name.into(),
    }
}

/// On a lesson's page, a name after the `#` is one of its anchors or, failing that, another lesson.
fn address_on(lesson: &Lesson, fragment: &str, session: &Session) -> Address {
    let within = Address::on_page(&lesson.id, fragment);
    let whole = Address::parse(fragment);
    let is_anchor = within
        .anchor
        .as_ref()
        .is_none_or(|it| lesson.has_anchor(it));
    match !is_anchor && session.find(&whole.lesson).is_some() {
        true => whole,
        false => within,
    }
}

/// `measure` gives the height of each of a lesson's cards.
pub fn route(
    session: &mut Session,
    catalogue: &Catalogue,
    location: &Location,
    measure: impl Fn(&Arc<Lesson>) -> Vec<Vec<Measure>>,
) -> Route {
    let own = catalogue.on_page(&page_in(&location.path));
    let own = own.and_then(|entry| session.find(&entry.id));
    let fragment = Some(&*location.fragment).filter(|it| !it.starts_with(OWN_IDS));
    let fragment = fragment.unwrap_or_default();
    let address = match own {
        Some(reading) => address_on(session.readings()[reading].lesson(), fragment, session),
        None => Address::parse(fragment),
    };
    // Its index may have changed, if the page has been loaded again since.
    let is_meant = |&index: &usize| {
        let reading = session.readings().get(index);
        reading.is_some_and(|it| it.arrival != Arrival::Given && it.lesson().id == address.lesson)
    };
    let candidates = location
        .reading
        .map(|it| [it].into_iter().chain(0..session.readings().len()));
    let brought = candidates.and_then(|mut it| it.find(is_meant));

    let has_page = catalogue
        .entry(&address.lesson)
        .is_some_and(|it| it.has_page);
    let is_elsewhere = has_page && session.find(&address.lesson) != own;
    if is_elsewhere && brought.is_none() && !address.is_embedded {
        return Route::Leave(page_url(&address.lesson) + &address.within_page());
    }

    session.take_destination();
    match brought {
        Some(reading) => {
            let place = address.anchor.as_deref().map(Place::at);
            session.turn_to(reading, Some(place.unwrap_or_default()));
        }
        None => session.follow(&address),
    }
    // An address that leads nowhere leaves the page as it was built, with a notice.
    let place = session.take_destination().or_else(|| {
        session.turn_to(own?, Some(Place::default()));
        session.take_destination()
    });
    let view = View {
        session,
        catalogue,
        is_front: place.is_none(),
    };
    let lesson = session.reading().lesson();
    let anchor = place.and_then(|it| lesson.find_anchor(&it.anchor?));
    Route::Show(Target {
        is_front: view.is_front,
        is_embedded: session.embedded_figure().is_some(),
        title: view.title(),
        article: new_article(view, &location.stamp, measure),
        anchor: anchor.map(Into::into),
    })
}

fn new_article(
    view: View<'_>,
    stamp: &str,
    measure: impl Fn(&Arc<Lesson>) -> Vec<Vec<Measure>>,
) -> Option<String> {
    let document = view.session.reading().document();
    let article = match view.session.embedded_figure() {
        Some(figure) => article::embedded(&Screen::new(view), figure),
        None if article::stamp(view) == stamp => return None,
        None if view.is_front => article::front_page(view),
        None => {
            let card = |heights| Card {
                heights,
                ..Card::default()
            };
            let cards: Vec<Card> = measure(document.lesson()).into_iter().map(card).collect();
            article::lesson(&Screen::with(view, document.open(), &cards)).ok()?
        }
    };
    Some(article.into_string())
}
