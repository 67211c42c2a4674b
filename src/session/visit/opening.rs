//! How lessons come into a visit, and leave it.

use std::sync::Arc;

use super::Session;
use crate::lesson::{Error, Lesson, Place, Selection};
use crate::session::drafts::{Draft, draft_key};
use crate::session::level::{level_key, plain_key};
use crate::session::notice::Notice;
use crate::session::reading::{Arrival, Reading, ReadingId};
use crate::session::storage::Files;
use crate::session::text::UnsavedWork;

impl Session {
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
        // A new file goes after the one that comes before it in its folder.
        let mut next = 0;
        for lesson in lessons {
            let Some(index) = self.index_of(&lesson) else {
                self.insert(next, lesson);
                next += 1;
                continue;
            };
            next = index + 1;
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

    pub(super) fn reopen_what_was_brought(&mut self) {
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
    pub(super) fn add(&mut self, lesson: Arc<Lesson>, arrival: Arrival) -> usize {
        let work = self.drafts.work(&draft_key(&lesson, self.files));
        let reading = self.start_reading(lesson, arrival, work);
        self.readings.push(reading);
        self.readings.len() - 1
    }

    /// Puts one more lesson at this index. The reader stays where they are.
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
    pub(super) fn open_afresh(&mut self, lesson: Arc<Lesson>, arrival: Arrival) -> usize {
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
}
