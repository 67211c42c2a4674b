//! Keeping a visit's unsaved work safe.

use std::path::Path;
use std::sync::Arc;

use super::Session;
use crate::lesson::Lesson;
use crate::session::drafts::{Brought, Draft, Drafts, draft_key};
use crate::session::notice::Notice;
use crate::session::reading::{Arrival, Reading, ReadingId};
use crate::session::storage::Files;
use crate::session::text::{Code, Leftovers, Unsaved};

impl Session {
    /// Tells of each clash, and gives the work on each figure that is gone a lesson of its own.
    pub(super) fn look_after(&mut self, Leftovers { clashes, orphans }: Leftovers) {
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
    pub(super) fn keep_drafts(&mut self) {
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
