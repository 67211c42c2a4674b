//! A whole visit: the lessons that are open, where the reader is, and what outlasts the run.

use std::path::Path;
use std::sync::Arc;

use super::attempt::Answer;
use super::drafts::{Brought, Draft, Drafts, draft_key};
use super::exercise::Try;
use super::hand_in::{BadHandIn, HandIn};
use super::level::{level_key, plain_key};
use super::notice::Notice;
use super::player::Act;
use super::progress::{Preferences, Progress};
use super::reading::{Arrival, Reading, ReadingId};
use super::saving::{Outcome, Saving};
use super::storage::{Files, Host};
use super::text::{Code, Leftovers, Unsaved, UnsavedWork};
use crate::figure::Theme;
use crate::lesson::{Address, Error, Extent, Lesson, Place, Selection};
use crate::script::suggest;

#[derive(Debug, thiserror::Error)]
#[error("there is no lesson called `{name}` here; {advice}")]
struct NoSuchLesson {
    name: String,
    advice: String,
}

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

    fn reopen_what_was_brought(&mut self) {
        for brought in self.drafts.brought() {
            let lesson = match brought.lesson(self.files) {
                Ok(lesson) => Arc::new(lesson),
                Err(error) => {
                    self.notices.push(Notice::NotOpened(error));
                    continue;
                }
            };
            match self.index_of(&lesson) {
                None => drop(self.add(lesson, Arrival::Dropped)),
                // It has been given this time, and is still kept for the times when it is not.
                Some(index) if matches!(self.files, Files::OnDisk) => {
                    self.readings[index].arrival = Arrival::Dropped
                }
                // In a browser, it was dropped over a lesson of the site that has the same name.
                Some(index) => {
                    let work = self.drafts.work(&draft_key(&lesson, self.files));
                    self.readings[index] = self.start_reading(lesson, Arrival::Dropped, work);
                }
            }
        }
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

    /// The first thing that the reader has yet to be told.
    pub fn notice(&self) -> Option<&Notice> {
        self.notices
            .iter()
            .chain(&self.progress.shelf.notices)
            .chain(&self.progress.workbook.shelf.notices)
            .chain(&self.progress.answers.shelf.notices)
            .chain(&self.drafts.shelf.notices)
            .next()
    }

    pub fn dismiss_notice(&mut self) {
        let queues = [
            &mut self.notices,
            &mut self.progress.shelf.notices,
            &mut self.progress.workbook.shelf.notices,
            &mut self.progress.answers.shelf.notices,
            &mut self.drafts.shelf.notices,
        ];
        if let Some(queue) = queues.into_iter().find(|it| !it.is_empty()) {
            queue.remove(0);
        }
    }

    /// Tells the reader, before anything else, that something could not be opened.
    pub fn report(&mut self, error: Error) {
        self.notices.insert(0, Notice::NotOpened(error));
    }

    fn forget_what_did_not_open(&mut self) {
        self.notices
            .retain(|it| !matches!(it, Notice::NotOpened(_)));
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.readings.iter().position(|it| it.lesson().id == id)
    }

    /// The lesson that a link in the prose names. If it is not here, the reader is told.
    pub fn find_linked(&mut self, id: &str) -> Option<usize> {
        self.notices.retain(|it| !matches!(it, Notice::DeadLink(_)));
        let found = self.find(id);
        if found.is_none() {
            self.notices
                .insert(0, Notice::DeadLink(self.no_such_lesson(id)));
        }
        found
    }

    fn no_such_lesson(&self, id: &str) -> Error {
        let ids = self.readings.iter().map(|it| &*it.lesson().id);
        Error::new(NoSuchLesson {
            name: id.into(),
            advice: suggest(id, ids),
        })
    }

    /// Tells the reader that a link leads to a file that the notebook cannot open.
    pub fn report_link_to_file(&mut self, file: String) {
        self.notices
            .retain(|it| !matches!(it, Notice::LinkToFile(_)));
        self.notices.insert(0, Notice::LinkToFile(file));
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

    fn index_of(&self, lesson: &Lesson) -> Option<usize> {
        let key = draft_key(lesson, self.files);
        self.readings
            .iter()
            .position(|it| draft_key(it.lesson(), self.files) == key)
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

    /// Opens a file that the reader has dropped, as it is saved, even if it is open already.
    pub fn open(&mut self, read: Result<Selection, Error>) {
        self.forget_what_did_not_open();
        match read {
            Err(error) => self.report(error),
            Ok(selection) => {
                for lesson in selection.lessons {
                    let index = self.open_afresh(lesson, Arrival::Dropped);
                    self.turn_to(index, Some(Place::default()));
                }
            }
        }
        self.keep_drafts();
    }

    /// Takes in files that have been saved elsewhere. If they cannot be read, nothing changes.
    pub fn follow_files(&mut self, read: Result<Selection, Error>) {
        self.forget_what_did_not_open();
        let lessons = match read {
            Ok(selection) => selection.lessons,
            Err(error) => return self.report(error),
        };
        for lesson in lessons {
            let Some(index) = self.index_of(&lesson) else {
                self.add(lesson, Arrival::Given);
                continue;
            };
            if lesson.saved.is_some() {
                self.open_afresh(lesson, Arrival::Given);
            } else if lesson.written != self.readings[index].document.original().written {
                let leftovers = self.readings[index].follow(lesson);
                self.readings[index].open_exercises(&self.progress);
                self.look_after(leftovers);
            }
        }
        self.keep_drafts();
    }

    /// Takes the current lesson out of the notebook, and its unsaved work with it.
    pub fn close(&mut self) {
        if self.readings.len() > 1 {
            let closed = self.readings.remove(self.current);
            self.drafts
                .keep(&draft_key(closed.lesson(), self.files), Draft::default());
            self.turn_to(self.current.saturating_sub(1), None);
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

    fn start_reading(
        &mut self,
        lesson: Arc<Lesson>,
        arrival: Arrival,
        work: UnsavedWork,
    ) -> Reading {
        for figure in (0..lesson.figures.len()).filter(|&it| lesson.is_level(it)) {
            let plain = plain_key(&lesson, &lesson.figures[figure].name);
            self.progress
                .claim(&plain, &level_key(&lesson, &lesson, figure));
        }
        let problems = lesson.fonts.problems.iter().cloned();
        self.notices.extend(problems.map(Notice::NoFont));
        self.opened += 1;
        let (mut reading, leftovers) = Reading::new(ReadingId(self.opened), arrival, lesson, work);
        reading.open_exercises(&self.progress);
        self.look_after(leftovers);
        reading
    }

    /// Adds a lesson that is not open, with any draft that it has. Returns its index.
    fn add(&mut self, lesson: Arc<Lesson>, arrival: Arrival) -> usize {
        let work = self.drafts.work(&draft_key(&lesson, self.files));
        let reading = self.start_reading(lesson, arrival, work);
        self.readings.push(reading);
        self.readings.len() - 1
    }

    /// Puts one more of a site's lessons at this index. The reader stays where they are.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn insert(&mut self, index: usize, lesson: Arc<Lesson>) {
        let reading = self.reading().id;
        // It is there already if the reader has dropped a file of the same name over it.
        let known = self.index_of(&lesson);
        let from = known.unwrap_or_else(|| self.add(lesson, Arrival::Given));
        let moved = self.readings.remove(from);
        self.readings.insert(index.min(self.readings.len()), moved);
        self.current = self
            .readings
            .iter()
            .position(|it| it.id == reading)
            .unwrap_or(0);
        self.keep_drafts();
    }

    /// Shows `lesson` just as it is. Any work on a lesson of the same name is kept aside.
    fn open_afresh(&mut self, lesson: Arc<Lesson>, arrival: Arrival) -> usize {
        let known = self.index_of(&lesson);
        let mut work = match known {
            Some(index) => self.readings[index].unsaved_work(),
            None => self.drafts.work(&draft_key(&lesson, self.files)),
        };
        for figure in &lesson.figures {
            if let Some(unsaved) = work.get_mut(&figure.key) {
                unsaved.start_again_from(&figure.text);
            }
        }
        let mut reading = self.start_reading(lesson, arrival, work);
        let Some(index) = known else {
            self.readings.push(reading);
            return self.readings.len() - 1;
        };
        if matches!(self.files, Files::OnDisk) {
            reading.arrival = self.readings[index].arrival;
        }
        self.readings[index] = reading;
        index
    }

    /// Tells of each clash, and gives the work on each figure that is gone a lesson of its own.
    fn look_after(&mut self, Leftovers { clashes, orphans }: Leftovers) {
        self.notices.extend(clashes.into_iter().map(Notice::Clash));
        for (key, unsaved) in orphans {
            let mut aside = unsaved.versions();
            let Some(text) = aside.pop() else { continue };
            let name = if crate::script::is_file_safe_name(&key) {
                key.replace(' ', "_")
            } else {
                "figure".into()
            };
            let around = Lesson::text_round(&format!("My {name}"), &name, "");
            let is_free = |lesson: &Lesson| {
                self.index_of(lesson).is_none()
                    && self.drafts.work(&draft_key(lesson, self.files)).is_empty()
                    && !Path::new(&lesson.source.name).exists()
            };
            let mut lessons = (1..1000).filter_map(|number| {
                Lesson::from_bytes(&format!("my-{name}-{number}.md"), around.as_bytes()).ok()
            });
            let Some(lesson) = lessons.find(is_free) else {
                continue;
            };

            // It is unsaved work still, so it is a change to an empty figure.
            let unsaved = Unsaved {
                original: String::new(),
                code: Code::typed(&text),
                aside,
            };
            self.opened += 1;
            let (reading, _) = Reading::new(
                ReadingId(self.opened),
                Arrival::Dropped,
                lesson.into(),
                [(name, unsaved)].into(),
            );
            self.readings.push(reading);
            self.notices.push(Notice::Rescued(key));
        }
    }

    /// Writes down the unsaved work of each lesson that has changed. A frame on another page keeps none.
    fn keep_drafts(&mut self) {
        let has_changed = |it: &Reading| it.kept_at != Some(it.document.changes());
        if self.embedded.is_some() || !self.readings.iter().any(has_changed) {
            return;
        }
        // The last go first, and a failure stops the rest: a rescued figure must be safe before its
        // old draft lets go of it. Those that are left are tried again with the next change.
        let mut is_failing = false;
        for reading in self.readings.iter_mut().rev() {
            if has_changed(reading) || reading.is_unkept {
                is_failing = is_failing || !keep_draft(reading, &mut self.drafts, self.files);
                reading.is_unkept = is_failing;
                reading.kept_at = Some(reading.document.changes());
            }
        }
    }
}

/// Returns whether it was written.
fn keep_draft(reading: &mut Reading, drafts: &mut Drafts, files: Files) -> bool {
    let original = Arc::clone(reading.document.original());
    let figures = reading.unsaved_work();
    let is_brought = match reading.arrival {
        Arrival::Given => false,
        Arrival::Dropped => true,
        Arrival::Linked => !figures.is_empty(),
    };
    let brought = is_brought.then(|| Brought::of(&original, files)).flatten();
    let Some(theirs) = drafts.keep(&draft_key(&original, files), Draft { brought, figures }) else {
        return false;
    };
    for version in theirs {
        if let Some(figure) = original
            .figures
            .iter()
            .position(|it| it.key == version.figure)
        {
            reading.document.set_aside(figure, version.code);
        }
    }
    true
}
