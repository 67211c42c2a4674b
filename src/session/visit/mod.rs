//! A whole visit: the lessons that are open, where the reader is, and what outlasts the run.

mod keeping;
mod notices;
mod opening;

use std::path::Path;
use std::sync::Arc;

use super::attempt::Answer;
use super::drafts::{Drafts, draft_key};
use super::exercise::Try;
use super::hand_in::{BadHandIn, HandIn};
use super::notice::Notice;
use super::player::Act;
use super::progress::{Preferences, Progress};
use super::reading::{Arrival, Reading};
use super::saving::{Outcome, Saving};
use super::storage::{Files, Host};
use super::text::Leftovers;
use crate::figure::Theme;
use crate::lesson::{Address, Error, Extent, Lesson, Place, Selection};

/// A figure of the current lesson that is all there is to see, in a frame on another web page.
struct Embedded {
    figure: usize,
    /// It is put by, so that the frame neither changes it nor takes on the reader's theme and zoom.
    readers_progress: Progress,
}

pub struct Session {
    /// There is always at least one.
    readings: Vec<Reading>,
    current: usize,
    pub progress: Progress,
    drafts: Drafts,
    files: Files,
    notices: Vec<Notice>,
    embedded: Option<Embedded>,
    /// Where in the current lesson the view is to go.
    destination: Option<Place>,
    /// How many readings there have been.
    opened: u64,
}

impl Session {
    /// Opens at the figure that was asked for, or else where the reader left off.
    pub fn new(selection: Selection, host: Host) -> Self {
        let mut session = Self {
            readings: Vec::new(),
            current: 0,
            progress: Progress::load(host.home.clone()),
            drafts: Drafts::load(host.home),
            files: host.files,
            notices: Vec::new(),
            embedded: None,
            destination: None,
            opened: 0,
        };
        let first = Arc::clone(&selection.lessons[0]);
        let extent = selection.extent;
        if !selection.passed_over.0.is_empty() {
            session
                .notices
                .push(Notice::PassedOver(selection.passed_over.clone()));
        }
        let address = selection.address.clone();
        // One built-in lesson opens with the rest of the course round it, since it links to them.
        let wants_course = selection.is_built_in || address.is_some();
        let course = wants_course.then(|| Selection::find(None).ok()).flatten();
        for lesson in course.unwrap_or(selection).lessons {
            session.add(lesson, Arrival::Given);
        }
        let asked_for = session.find(&first.id).unwrap_or(0);
        session.reopen_what_was_brought();

        let mut readings = session.readings.iter();
        let last_read = readings.position(|it| session.progress.was_last_read(it.lesson()));
        match extent {
            Extent::Collection => session.turn_to(last_read.unwrap_or(asked_for), None),
            Extent::Lesson => session.turn_to(asked_for, None),
            Extent::Figure(figure) => {
                session.turn_to(asked_for, Some(Place::at(&first.figures[figure].name)))
            }
        }
        if let Some(mut address) = address {
            address.is_embedded = false;
            session.follow(&address);
        }
        session.keep_drafts();
        session
    }

    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// The index of the lesson that is being read.
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn reading(&self) -> &Reading {
        &self.readings[self.current]
    }

    pub fn embedded_figure(&self) -> Option<usize> {
        self.embedded.as_ref().map(|it| it.figure)
    }

    /// Where the view should scroll to, if the reader has gone somewhere since it last asked.
    pub fn take_destination(&mut self) -> Option<Place> {
        self.destination.take()
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.readings.iter().position(|it| it.lesson().id == id)
    }

    fn index_of(&self, lesson: &Lesson) -> Option<usize> {
        let key = draft_key(lesson, self.files);
        self.readings
            .iter()
            .position(|it| draft_key(it.lesson(), self.files) == key)
    }

    /// What tells a lesson from others that have its title, if there are any.
    pub fn distinction(&self, index: usize) -> Option<&str> {
        self.readings[index]
            .lesson()
            .distinction(self.readings.iter().map(|it| &**it.lesson()))
    }

    /// A lesson's title, with whatever tells it from others.
    pub fn name_of(&self, index: usize) -> String {
        let title = &self.readings[index].lesson().title;
        self.distinction(index)
            .map_or_else(|| title.clone(), |it| format!("{title} ({it})"))
    }

    /// Goes to a place in a lesson, or else to where the reader left it.
    pub fn turn_to(&mut self, index: usize, place: Option<Place>) {
        if let Some(embedded) = self.embedded.take() {
            self.progress = embedded.readers_progress;
        }
        let left = std::mem::replace(&mut self.current, index);
        if index != left {
            self.notices
                .retain(|it| !matches!(it, Notice::WorkIsBack(_)));
        }
        if std::mem::take(&mut self.readings[index].has_work_back) {
            self.notices
                .push(Notice::WorkIsBack(self.reading().lesson().title.clone()));
        }
        self.destination =
            Some(place.unwrap_or_else(|| self.progress.place(self.reading().lesson())));
    }

    /// Does something to a figure of the current lesson.
    pub fn act(&mut self, figure: usize, act: Act<'_>) {
        // A draft is not written in every frame of a drag.
        let is_at_rest = matches!(
            act,
            Act::LiftHand | Act::Type(_) | Act::BackToTheOriginal | Act::BringBack | Act::Discard
        );
        self.readings[self.current].act(figure, act, &mut self.progress);
        if is_at_rest {
            self.keep_drafts();
        }
    }

    pub fn answer(&mut self, question: usize, answer: Answer) {
        self.readings[self.current].answer(question, answer, &mut self.progress);
    }

    /// Does something in the exercise that this figure belongs to.
    pub fn work(&mut self, figure: usize, what: Try<'_>) {
        self.readings[self.current].work(figure, what, &mut self.progress);
    }

    pub fn save(&mut self, saving: &Saving) -> Result<Outcome, Error> {
        let mut leftovers = Leftovers::default();
        let outcome = self.readings[self.current].save(saving, self.files, &mut leftovers);
        // Saving takes in any change that was made to the file meanwhile.
        self.readings[self.current].open_exercises(&self.progress);
        self.look_after(leftovers);
        self.keep_drafts();
        outcome
    }

    /// Saves all the student's work as one file, or in a browser downloads it.
    pub fn hand_in(&mut self, name: &str, file: &Path) -> Result<(), Error> {
        let hand_in = HandIn::make(name, &mut self.progress);
        let hand_in = hand_in.map_err(|problem| Error::in_file("save", file, problem))?;
        self.files.write(file, &hand_in.bytes()?)?;
        self.notices
            .retain(|it| !matches!(it, Notice::HandedIn(_) | Notice::Restored(_)));
        self.notices.insert(0, Notice::HandedIn(file.into()));
        Ok(())
    }

    /// Takes in the work in a hand-in, beside any that is here.
    pub fn open_hand_in(&mut self, file: &Path, read: Result<HandIn, BadHandIn>) {
        self.forget_what_did_not_open();
        let hand_in = match read {
            Ok(hand_in) => hand_in,
            Err(problem) => return self.report(Error::in_file("open", file, problem)),
        };
        self.notices.retain(|it| !matches!(it, Notice::Restored(_)));
        self.notices
            .insert(0, Notice::Restored(hand_in.name.clone()));
        hand_in.restore(&mut self.progress);
        for reading in &mut self.readings {
            reading.forget_attempts();
            reading.open_exercises(&self.progress);
        }
    }

    /// Goes to what a link names. If it names nothing here, the reader is told.
    pub fn follow(&mut self, address: &Address) {
        if address.is_whole_course() {
            return;
        }
        self.notices.retain(|it| !matches!(it, Notice::DeadLink(_)));
        if let Err(error) = self.go_to(address) {
            self.notices.insert(0, Notice::DeadLink(error));
        }
        self.keep_drafts();
    }

    fn go_to(&mut self, address: &Address) -> Result<(), Error> {
        let known = self.find(&address.lesson);
        let saved = address.saved()?;
        let is_dark = saved
            .as_ref()
            .is_some_and(|it| it.theme() == Some(Theme::Dark));
        let index = match (known, saved) {
            (Some(index), None) => index,
            (Some(index), Some(saved)) if self.readings[index].restore(&saved) => index,
            // A figure that has changed since, or that is not here at all, opens by itself as it was.
            (_, Some(saved)) => self.open_afresh(address.lesson_of(saved)?.into(), Arrival::Linked),
            (None, None) => return Err(self.no_such_lesson(&address.lesson)),
        };
        let lesson = Arc::clone(self.readings[index].document.original());
        let anchor = address.anchor.clone().filter(|_| lesson.saved.is_none());
        self.turn_to(
            index,
            Some(Place {
                anchor,
                blocks_after: 0,
            }),
        );
        if let Some(figure) = address.figure_in(&lesson)?.filter(|_| address.is_embedded) {
            let readers_progress = std::mem::replace(&mut self.progress, Progress::load(None));
            self.embedded = Some(Embedded {
                figure,
                readers_progress,
            });
            self.progress.set_preferences(Preferences {
                dark: Some(is_dark),
                ..Preferences::default()
            });
        }
        Ok(())
    }
}
