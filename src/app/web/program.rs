//! The calls that a page's script makes. `web/site/carom.d.ts` gives their types.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::futures::future_to_promise;
use js_sys::{Function, Promise};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::lessons;
use super::painter::Painter;
use super::stage::Stage;
use super::visit::{Shared, Visit};
use crate::app::exercise::indent::{self, Way};
use crate::app::export_dialog::ExportDialog;
use crate::app::host::{LocalStorage, page};
use crate::app::slot::card_heights;
use crate::app::whole_screen::Subject;
use crate::export::{Handout, Progress};
use crate::figure::Theme;
use crate::lesson::{Address, Lesson, Place, Query, Selection};
use crate::session::{Files, HandIn, Home, Host, Session};
use crate::site::{self, Catalogue, Location, Part, Route};

/// What the keys in local storage start with.
const HOME: &str = "carom";

#[wasm_bindgen]
pub struct Program(Shared);

fn json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}

impl Program {
    async fn start(
        catalogue: String,
        location: String,
        is_embedded: bool,
    ) -> Result<Self, JsError> {
        let mut catalogue: Catalogue = serde_json::from_str(&catalogue)?;
        let (listed, problems) = lessons::listed().await;
        let urls = catalogue
            .entries
            .iter()
            .flat_map(|it| it.fonts.values().cloned());
        let fonts = lessons::fonts(urls.collect()).await;
        let location: Location = serde_json::from_str(&location)?;
        // Reading every lesson would hold up the first figure, so the others wait if they can.
        let address = location.address(&catalogue);
        let own = catalogue
            .entries
            .iter()
            .position(|it| it.id == address.lesson);
        let own = own.filter(|_| listed.is_empty() && location.reading.is_none());
        let alone = own.and_then(|index| {
            Some((
                index,
                lessons::built(&catalogue.entries[index], &fonts).ok()?,
            ))
        });
        let alone = alone.filter(|(_, lesson)| address.figure_in(lesson).is_ok());
        let (mut lessons, waiting) = match alone {
            Some((own, lesson)) => (
                vec![lesson],
                (0..catalogue.entries.len())
                    .filter(|&it| it != own)
                    .collect(),
            ),
            None => (
                catalogue
                    .entries
                    .iter()
                    .map(|entry| lessons::built(entry, &fonts))
                    .collect::<Result<_, _>>()?,
                VecDeque::new(),
            ),
        };
        for lesson in listed {
            lessons::add(lesson, &mut lessons, &mut catalogue);
        }

        let home = Home {
            storage: &LocalStorage,
            folder: HOME.into(),
        };
        let host = Host {
            // A frame has nowhere to tell of damaged work, so it must not be the one to set it aside.
            home: (!is_embedded).then_some(home),
            files: Files::Downloaded(page::save),
        };
        let mut session = Session::new(Selection::these(lessons), host);
        problems.into_iter().for_each(|it| session.report(it));
        Ok(Self(Rc::new(RefCell::new(Visit {
            session,
            catalogue,
            waiting,
            fonts,
            is_front: true,
            cards: Default::default(),
            lit: None,
            stage: None,
            contexts: Vec::new(),
        }))))
    }
}

#[wasm_bindgen]
impl Program {
    /// Reads the site's lessons and the reader's work, and comes to a program. A frame on another page leaves that work alone.
    pub fn open(catalogue: String, location: String, is_embedded: bool) -> Promise {
        future_to_promise(
            async move { Ok(Self::start(catalogue, location, is_embedded).await?.into()) },
        )
    }

    /// Reads one more of the lessons that have waited. Returns whether there was one.
    #[wasm_bindgen(js_name = readMore)]
    pub fn read_more(&self) -> bool {
        self.0.borrow_mut().read_one()
    }

    /// Follows the browser's address. `width` is the one that cards are laid out at, or 0 if none can be live.
    pub fn route(&self, location: &str, width: u32, is_first: bool) -> Result<String, JsError> {
        let visit = &mut *self.0.borrow_mut();
        if !is_first || visit.session.readings().len() > 1 {
            visit.read_all();
        }
        let widths = Vec::from_iter((width > 0).then_some(width));
        let location = serde_json::from_str(location)?;
        let measure = |lesson: &_| card_heights(lesson, &widths);
        let route = site::route(&mut visit.session, &visit.catalogue, &location, measure);
        if let Route::Show(target) = &route {
            visit.is_front = target.is_front;
            visit.stage = None;
            visit.lit = None;
            let reading = visit.session.reading();
            let lesson = reading.lesson();
            let figure = target
                .anchor
                .as_ref()
                .and_then(|it| lesson.figure_index(it).ok());
            if let Some(&first) = figure
                .map(|it| lesson.levels_with(it))
                .unwrap_or_default()
                .first()
            {
                visit.cards.entry((reading.id, first)).or_default().seeking =
                    target.anchor.as_deref().map(Place::at);
            }
            if let Some(entry) = visit.view().entry(visit.session.current()) {
                lessons::fetch_images(lesson, entry);
            }
            visit.repaint();
        }
        json(&route)
    }

    /// The address of the current lesson, and its index if the reader has brought it.
    pub fn here(&self) -> Result<String, JsError> {
        let visit = self.0.borrow();
        let current = visit.session.current();
        let view = visit.view();
        json(
            &serde_json::json!({ "url": view.url(current, None), "reading": view.brought(current) }),
        )
    }

    /// Opens a file that has been dropped on the page. Returns whether it is a lesson, and could be read.
    pub fn bring(&self, name: &str, bytes: &[u8]) -> bool {
        let visit = &mut *self.0.borrow_mut();
        visit.read_all();
        visit.repaint();
        if HandIn::is_one(name.as_ref()) {
            visit
                .session
                .open_hand_in(name.as_ref(), HandIn::from_bytes(bytes));
            return false;
        }
        let read = Lesson::from_bytes(name, bytes).map(|lesson| Selection::lesson(lesson.into()));
        let is_read = read.is_ok();
        visit.session.open(read);
        is_read
    }

    /// Makes the stage ready to `present` the lesson, or with the dialog in which to `teach` it.
    #[wasm_bindgen(js_name = setStage)]
    pub fn set_stage(&self, purpose: &str) {
        let visit = &mut *self.0.borrow_mut();
        visit.read_all();
        if purpose == "present" {
            visit.stage = Some(Stage::of(Some(Subject::Lecture), None));
            return;
        }
        for (index, reading) in visit.session.readings().iter().enumerate() {
            if let Some(entry) = visit.view().entry(index) {
                lessons::fetch_images(reading.lesson(), entry);
            }
        }
        visit.stage = Some(Stage::of(
            None,
            Some(ExportDialog::of_lessons(&visit.session, None)),
        ));
    }

    /// The place on this site of what a pasted link names, if the text is a link.
    pub fn linked(&self, text: &str) -> Option<String> {
        let mut address = Address::in_link(text)?;
        address.is_embedded = false;
        Some(format!("./#{address}"))
    }

    /// The inside of a part, as it stands.
    pub fn part(&self, part: &str) -> Result<Option<String>, JsError> {
        let visit = self.0.borrow();
        let part = serde_json::from_str(part)?;
        // These name other lessons, so until all have been read they stay as they were built.
        if !visit.waiting.is_empty()
            && matches!(
                part,
                Part::Line(_) | Part::Contents | Part::Ending | Part::Front
            )
        {
            return Ok(None);
        }
        Ok(site::write(visit.view(), part).map(|it| it.into_string()))
    }

    /// Does what a button or a field of that part is named for.
    pub fn obey(&self, part: &str, deed: &str, text: &str) -> Result<(), JsError> {
        let visit = &mut *self.0.borrow_mut();
        visit.read_all();
        let deed = serde_json::from_value(deed.into())?;
        site::obey(&mut visit.session, serde_json::from_str(part)?, deed, text);
        visit.repaint();
        Ok(())
    }

    /// The reader's theme and text size.
    pub fn preferences(&self) -> Result<String, JsError> {
        json(&self.0.borrow().session.progress.preferences())
    }

    /// Keeps the reader's place, which is at this top-level block.
    #[wasm_bindgen(js_name = readTo)]
    pub fn read_to(&self, block: usize) {
        let session = &mut self.0.borrow_mut().session;
        let lesson = session.reading().lesson().clone();
        session
            .progress
            .record_place(&lesson, lesson.place_of(block));
    }

    /// Lights the mark that the link with this index is tied to.
    pub fn light(&self, link: Option<usize>) {
        let visit = &mut *self.0.borrow_mut();
        let count = visit.session.reading().lesson().links.len();
        visit.lit = link.filter(|&it| it < count);
        visit.repaint();
    }

    /// The sections that have these words.
    pub fn search(&self, typed: &str) -> String {
        let visit = &mut *self.0.borrow_mut();
        visit.read_all();
        site::results(visit.view(), typed).into_string()
    }

    /// Whether a search for `typed` would mark this text.
    pub fn touches(&self, typed: &str, text: &str) -> bool {
        Query::new(typed).touches(text)
    }

    /// A figure as it stands, as SVG.
    pub fn still(&self, figure: usize, width: f64, is_dark: bool) -> Option<String> {
        let visit = self.0.borrow();
        let document = visit.session.reading().document();
        document.lesson().figures.get(figure)?;
        let theme = if is_dark { Theme::Dark } else { Theme::Light };
        Some(site::inline_still(
            document.scene(figure)?.figure(),
            width,
            theme,
            figure,
        ))
    }

    /// The current lesson as a plain page, with its answers.
    pub fn handout(&self) -> Result<String, JsError> {
        let lesson = self.0.borrow().session.reading().lesson().clone();
        let handout = Handout {
            key: true,
            ..Handout::default()
        };
        let page = handout.page(&Selection::lesson(lesson), &Progress::default())?;
        Ok(String::from_utf8(page.bytes)?)
    }

    /// Indents code in which `key` has just been typed, or Tab pressed. It is given, and returned, as what comes
    /// before the selection, the selection and what comes after it.
    pub fn indent(&self, key: &str, before: &str, selected: &str, after: &str) -> Vec<String> {
        let mut code = [before, selected, after].concat();
        let selection = before.len()..before.len() + selected.len();
        let at = |cursor: usize| cursor..cursor;
        let selection = match key {
            "Enter" => at(indent::after_enter(&mut code, selection.end)),
            "}" => at(indent::after_brace(&mut code, selection.end)),
            "Tab" => indent::shift(&mut code, selection, Way::In),
            _ => indent::shift(&mut code, selection, Way::Out),
        };
        [
            &code[..selection.start],
            &code[selection.clone()],
            &code[selection.end..],
        ]
        .map(Into::into)
        .into()
    }

    /// Starts eframe on a canvas. It comes to a [`Painter`].
    pub fn painter(&self, canvas: HtmlCanvasElement, on_frame: Function) -> Promise {
        let starting = Painter::start(Rc::clone(&self.0), canvas, on_frame);
        future_to_promise(async { starting.await.map(JsValue::from) })
    }
}
