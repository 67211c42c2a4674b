//! A student's code for each exercise, kept beside their progress. It is a stored format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::level::{lesson_key, plain_key};
use super::storage::{Home, Kept, Shelf};
use crate::lesson::Lesson;

/// The work on one exercise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// With none, the student has the starter.
    pub code: Option<String>,
    /// Versions that have been put by, the latest last. The one on show may be among them.
    pub earlier: Vec<String>,
    /// How many hints they have asked for.
    pub hints: usize,
    pub has_passed: bool,
}

impl Entry {
    /// Puts a version last among the earlier ones. None is ever taken out.
    fn keep(&mut self, version: String) {
        self.earlier.retain(|it| *it != version);
        self.earlier.push(version);
    }

    fn is_shown(&self, version: &String) -> bool {
        self.code.as_ref() == Some(version)
    }

    pub fn has_other_versions(&self) -> bool {
        !self.earlier.iter().all(|it| self.is_shown(it))
    }

    /// Code that has passed is kept, whatever is typed over it.
    pub(super) fn pass(&mut self) {
        self.has_passed = true;
        if let Some(code) = self.code.clone() {
            self.keep(code);
        }
    }

    pub(super) fn start_again(&mut self) {
        if let Some(code) = self.code.take() {
            self.keep(code);
        }
    }

    /// Shows the latest of the other versions. The one that it replaces goes to the back of the queue.
    pub(super) fn bring_back(&mut self) {
        let version = self.earlier.iter().rfind(|it| !self.is_shown(it)).cloned();
        if let Some(replaced) = version.and_then(|it| self.code.replace(it)) {
            self.keep(replaced);
            self.earlier.rotate_right(1);
        }
    }

    /// Takes in what another window has done since both knew `common`.
    fn merge(&mut self, theirs: Self, common: &Self) {
        for version in theirs.earlier {
            if !self.earlier.contains(&version) {
                self.keep(version);
            }
        }
        if self.code == common.code {
            self.code = theirs.code;
        } else if let Some(code) = theirs.code.filter(|it| !common.is_shown(it)) {
            self.keep(code);
        }
        self.hints = self.hints.max(theirs.hints);
        self.has_passed |= theirs.has_passed;
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    version: u32,
    /// By [`plain_key`].
    exercises: BTreeMap<String, Entry>,
}

impl Kept for Stored {
    const FILE: &'static str = "exercises.json";
    const WHAT: &'static str = "code for the exercises";
    const VERSION: u32 = 1;

    fn version(&mut self) -> &mut u32 {
        &mut self.version
    }
}

pub struct Workbook {
    pub(super) shelf: Shelf<Stored>,
    entries: BTreeMap<String, Entry>,
    /// What this window last read or wrote.
    synced: BTreeMap<String, Entry>,
}

impl Workbook {
    pub(super) fn load(home: Option<Home>) -> Self {
        let mut shelf = Shelf::<Stored>::new(home);
        let entries = shelf.read().exercises;
        let synced = entries.clone();
        Self {
            shelf,
            entries,
            synced,
        }
    }

    pub fn entry(&self, lesson: &Lesson, figure: usize) -> Entry {
        let key = plain_key(lesson, &lesson.figures[figure].name);
        self.entries.get(&key).cloned().unwrap_or_default()
    }

    pub(super) fn change(
        &mut self,
        lesson: &Lesson,
        figure: usize,
        change: impl FnOnce(&mut Entry),
    ) {
        self.change_entry(plain_key(lesson, &lesson.figures[figure].name), change);
    }

    /// The work on every exercise that has any, with what other windows have done.
    pub(super) fn all(&mut self) -> BTreeMap<String, Entry> {
        for key in self.shelf.read().exercises.into_keys() {
            self.change_entry(key, |_| {});
        }
        let mut all = self.entries.clone();
        all.retain(|_, entry| entry.code.is_some() || !entry.earlier.is_empty());
        all
    }

    /// Shows the code from a hand-in. What was on show is kept among the earlier versions.
    pub(super) fn take_in(&mut self, entries: BTreeMap<String, Entry>) {
        for (key, theirs) in entries {
            self.change_entry(key, |entry| {
                if theirs.code.is_some() && theirs.code != entry.code {
                    entry.start_again();
                }
                entry.merge(theirs, &Entry::default());
            });
        }
    }

    fn change_entry(&mut self, key: String, change: impl FnOnce(&mut Entry)) {
        let entry = self.entries.entry(key.clone()).or_default();
        change(entry);

        let mut stored = self.shelf.read();
        if let Some(theirs) = stored.exercises.remove(&key) {
            entry.merge(theirs, self.synced.entry(key.clone()).or_default());
        }
        let entry = entry.clone();
        // This puts back any others too, if the file has been damaged.
        for (key, entry) in &self.entries {
            stored
                .exercises
                .entry(key.clone())
                .or_insert_with(|| entry.clone());
        }
        if self.shelf.write(&mut stored) {
            self.synced.insert(key, entry);
        }
    }

    /// The code for any exercise that this lesson once had, and now has not or cannot show.
    pub fn strays(&self, lesson: &Lesson) -> Vec<Stray<'_>> {
        let prefix = format!("{}#", lesson_key(lesson));
        let is_shown = |name| {
            lesson
                .figure_index(name)
                .is_ok_and(|it| lesson.exercise(it).is_some())
        };
        let mut strays = Vec::new();
        for (key, entry) in &self.entries {
            if let Some(exercise) = key.strip_prefix(&prefix).filter(|name| !is_shown(name)) {
                let others = entry.earlier.iter().filter(|it| !entry.is_shown(it));
                let versions = entry.code.iter().chain(others);
                strays.extend(versions.map(|code| Stray { exercise, code }));
            }
        }
        strays
    }
}

#[derive(Debug, PartialEq)]
pub struct Stray<'a> {
    pub exercise: &'a str,
    pub code: &'a str,
}
