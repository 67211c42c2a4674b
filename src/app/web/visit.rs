//! What the page and all of its canvases share.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use egui::Context;

use super::lessons;
use super::stage::Stage;
use crate::app::page::Page;
use crate::lesson::FontFiles;
use crate::session::{ReadingId, Session};
use crate::site::{Catalogue, View};

pub type Shared = Rc<RefCell<Visit>>;

pub struct Visit {
    pub session: Session,
    pub catalogue: Catalogue,
    /// The entries of the catalogue that are not yet in the session, in order.
    pub waiting: VecDeque<usize>,
    /// The lessons' own, by their addresses.
    pub fonts: FontFiles,
    pub is_front: bool,
    /// What each card remembers, by its lesson and its figure. It outlasts the canvas that it was shown on.
    pub cards: BTreeMap<(ReadingId, usize), Page>,
    /// The link in the prose that the reader is pointing at.
    pub lit: Option<usize>,
    pub stage: Option<Stage>,
    /// That of each canvas.
    pub contexts: Vec<Context>,
}

impl Visit {
    pub fn view(&self) -> View<'_> {
        View {
            session: &self.session,
            catalogue: &self.catalogue,
            is_front: self.is_front,
        }
    }

    /// Returns whether a lesson was waiting.
    pub fn read_one(&mut self) -> bool {
        let Some(index) = self.waiting.pop_front() else {
            return false;
        };
        match lessons::built(&self.catalogue.entries[index], &self.fonts) {
            Ok(lesson) => self.session.insert(index, lesson),
            Err(error) => self.session.report(error),
        }
        true
    }

    pub fn read_all(&mut self) {
        while self.read_one() {}
    }

    pub fn repaint(&self) {
        self.contexts.iter().for_each(Context::request_repaint);
    }
}
