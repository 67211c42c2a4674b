//! What the reader has yet to be told, one notice at a time.

use super::Session;
use crate::lesson::Error;
use crate::script::suggest;
use crate::session::notice::Notice;

#[derive(Debug, thiserror::Error)]
#[error("there is no lesson called `{name}` here; {advice}")]
struct NoSuchLesson {
    name: String,
    advice: String,
}

impl Session {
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

    pub(super) fn forget_what_did_not_open(&mut self) {
        self.notices
            .retain(|it| !matches!(it, Notice::NotOpened(_)));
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

    pub(super) fn no_such_lesson(&self, id: &str) -> Error {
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
}
