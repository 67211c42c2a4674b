//! What the page and all of its canvases share.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use egui::Context;

use super::stage::Stage;
use crate::app::page::Page;
use crate::session::{ReadingId, Session};
use crate::site::{Catalogue, View};

pub type Shared = Rc<RefCell<Visit>>;

pub struct Visit {
    pub session: Session,
    pub catalogue: Catalogue,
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

    pub fn repaint(&self) {
        self.contexts.iter().for_each(Context::request_repaint);
    }
}
