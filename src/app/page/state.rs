//! What the view remembers of one lesson. None of it is the reader's work, which is in the session.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use egui::{Id, Rect, Ui, UiBuilder, vec2};

use crate::app::card::{Card, Framing, Request};
use crate::app::exercise::ExerciseCard;
use crate::app::export_dialog::ExportDialog;
use crate::lesson::Query;

use crate::app::look::Look;
use crate::app::prose::Memory;
use crate::app::question::QuestionCard;
use crate::app::remote::Remote;
use crate::app::source_editor::SourceEditor;
use crate::app::widgets;
use crate::lesson::{Destination, Lesson, Place};
use crate::scene::Refusal;
use crate::session::Session;

#[derive(Default)]
pub struct Page {
    /// Where to scroll to.
    pub seeking: Option<Place>,
    /// The anchor of the section being read.
    pub section: Option<String>,
    /// The first top-level block that can be seen.
    pub(super) reading: Option<usize>,
    /// These two are by the figure's key, and the next by the question's name.
    cards: BTreeMap<String, Card>,
    pub(super) sources: BTreeMap<String, SourceEditor>,
    pub(super) questions: BTreeMap<String, QuestionCard>,
    /// By the key of the exercise's figure.
    pub(super) exercises: BTreeMap<String, ExerciseCard>,
    /// For each run of levels, by the key of its first, the key of the one that is shown.
    pub(super) levels: BTreeMap<String, String>,

    pub(super) memory: Memory,
    /// The link that the reader pointed at in the last frame.
    pub(super) lit: Option<usize>,
    /// The version of the file that those last two are about.
    original: Weak<Lesson>,
    /// Whether the reader has asked to close it, and been warned of what that would lose.
    pub is_closing: bool,
}

/// What the reader has asked of the notebook from within a page.
#[derive(Default)]
pub struct Wishes {
    pub follow: Option<Destination>,
    pub export: Option<ExportDialog>,
    pub enlarge: Option<usize>,
}

/// A stop for the Tab key at the top of what can be seen, so that Tab goes on from there.
pub fn reading_position() -> Id {
    Id::unique("reading position")
}

impl Page {
    /// Marks the words of a search.
    pub fn highlight(&mut self, query: &Query) {
        self.memory.query.clone_from(query);
    }

    /// The game in the figure with this key takes the focus when it is next shown.
    pub fn give_keys_to(&mut self, figure: &str) {
        self.cards.entry(figure.into()).or_default().wants_keys = true;
    }

    /// Lights the mark that the link with this index is tied to.
    #[cfg(target_arch = "wasm32")]
    pub fn light(&mut self, link: Option<usize>) {
        self.lit = link;
    }

    #[cfg(target_arch = "wasm32")]
    pub fn forget_textures(&mut self) {
        self.cards.values_mut().for_each(Card::forget_textures);
        self.memory = Memory::default();
    }

    pub(super) fn begin_frame(&mut self, session: &Session) {
        let original = Arc::downgrade(session.reading().document().original());
        if !self.original.ptr_eq(&original) {
            self.original = original;

            self.memory = Memory::default();
            self.lit = None;
        }
        self.memory.maths.begin_frame();
    }

    pub(super) fn end_frame(&mut self, ui: &Ui, session: &mut Session) {
        let in_cards = self.cards.values_mut().map(|card| &mut card.saving);
        let in_sources = self.sources.values_mut().map(|source| &mut source.saving);
        for row in in_cards.chain(in_sources) {
            if row.finish(session) {
                ui.ctx().request_repaint();
            }
        }
    }

    /// A figure that has an error shows that, over the last version of it that worked.
    pub(super) fn card(
        &mut self,
        ui: &mut Ui,
        remote: &mut Remote<'_>,
        framing: Framing,
        wishes: &mut Wishes,
    ) {
        let figure = remote.figure;
        let lesson = Arc::clone(remote.document().lesson());
        let key = &lesson.figures[figure].key;
        let error = remote.document().open().scene(figure).err().cloned();
        if let Some(error) = &error
            && remote.document().scene(figure).is_none()
        {
            widgets::error_box(ui, error);
            let has_source = lesson.figures[figure].exercise.is_none();
            self.sources.entry(key.clone()).or_default().is_open = has_source;
            return;
        }

        let lit = match self.lit.map(|link| &lesson.links[link].to) {
            Some(Destination::Tie { figure: tied, name }) if *tied == figure => Some(name.as_str()),
            _ => None,
        };
        let top = ui.cursor().min;
        let card = self.cards.entry(key.clone()).or_default();
        match card.show(ui, remote, framing, &mut self.memory.maths, lit) {
            Some(Request::Export) => {
                let mut scene = remote.scene().detached();
                // What the reader is pointing at is no part of the figure.
                scene.set_preview(None).ok();
                wishes.export = Some(ExportDialog::of_figure(
                    remote.session,
                    figure,
                    scene,
                    Look::of(ui.ctx()).theme,
                ));
            }
            Some(Request::Enlarge) => wishes.enlarge = Some(figure),
            Some(Request::Source) => self.sources.entry(key.clone()).or_default().toggle(),
            Some(Request::OpenNotebook) | None => {}
        }

        if framing == Framing::WithSource && error.is_some() {
            // The editor shows it, where the author is looking.
        } else if let Some(error) = error {
            // It lies on the picture, so that nothing below moves.
            let over = Rect::from_min_size(
                top + vec2(12.0, 12.0),
                vec2(ui.available_width() - 24.0, 0.0),
            );
            widgets::error_box(
                &mut ui.new_child(UiBuilder::new().id_salt("error").max_rect(over)),
                &error,
            );
        } else if let Some(Refusal::Fault(fault)) = &remote.player().refusal {
            widgets::error_box(ui, &remote.document().lesson().error(fault));
        }
    }
}
