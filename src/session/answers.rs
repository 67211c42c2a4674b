//! Each answer that a student has given. It is a stored format, and a part of that of a hand-in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::level::fingerprint;
use super::storage::{Home, Kept, Shelf};
use crate::lesson::Lesson;
use crate::scene::digest;

/// How many tries are kept for one question.
pub const MAX_TRIES: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Given {
    /// What was typed for each part.
    Typed(Vec<String>),
    /// `number` counts from 1. The text still finds the option if the author has changed their order.
    Chosen {
        number: usize,
        text: String,
    },
    /// The figure was brought to meet a goal.
    Reached,
    Won {
        moves: u64,
    },
    /// The student asked to be shown.
    Revealed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    pub answer: Given,
    /// Each figure that it depends on and that the student had changed, packed as it is in a link.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scenes: Vec<String>,
    /// What the student was told. It gives them their tick back, and counts for nothing in marking.
    #[serde(default)]
    pub was_right: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// That of the question when it was last tried. For a level, it is the key of its score.
    #[serde(default)]
    pub fingerprint: String,
    /// How many tries there have been, kept or not.
    #[serde(default)]
    pub attempts: u32,
    /// The latest is last.
    pub tries: Vec<Tried>,
}

/// It changes with the question's code, or that of a figure that it reads, but not with their spacing or comments.
pub fn question_fingerprint(lesson: &Lesson, question: usize) -> String {
    let block = &lesson.questions[question];
    let span = block.code.span;
    let own = lesson
        .source
        .text
        .get(span.start..span.end)
        .unwrap_or_default();
    let figures = block
        .figures_read()
        .map(|it| lesson.figures[it].text.as_str());
    digest(
        [own]
            .into_iter()
            .chain(figures)
            .flat_map(|code| fingerprint(code).into_bytes()),
    )
}

impl Record {
    pub(super) fn add(&mut self, tried: Tried) {
        if self.tries.last() != Some(&tried) {
            self.attempts = self
                .attempts
                .saturating_add(u32::from(tried.answer != Given::Revealed));
            self.keep(tried);
        }
    }

    /// To make room, the oldest wrong answer goes.
    fn keep(&mut self, tried: Tried) {
        if self.tries.len() >= MAX_TRIES {
            let is_wrong = |it: &Tried| !it.was_right && it.answer != Given::Revealed;
            self.tries
                .remove(self.tries.iter().position(is_wrong).unwrap_or(0));
        }
        self.tries.push(tried);
    }

    fn merge(&mut self, other: Self) {
        let mut added = 0;
        for tried in other.tries {
            if !self.tries.contains(&tried) {
                added += u32::from(tried.answer != Given::Revealed);
                self.keep(tried);
                self.fingerprint.clone_from(&other.fingerprint);
            }
        }
        self.attempts = other.attempts.max(self.attempts.saturating_add(added));
    }

    pub fn last_answer(&self) -> Option<&Tried> {
        self.tries.iter().rfind(|it| it.answer != Given::Revealed)
    }

    pub fn is_done(&self) -> bool {
        self.tries.iter().any(|it| it.was_right)
    }
}

/// The keys are those of [`super::level::plain_key`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    version: u32,
    /// The student's, as they last handed in.
    pub name: String,
    /// How many times they have.
    pub handed_in: u32,
    pub questions: BTreeMap<String, Record>,
    pub levels: BTreeMap<String, Record>,
}

impl Kept for Stored {
    const FILE: &'static str = "answers.json";
    const WHAT: &'static str = "list of answers";
    const VERSION: u32 = 1;

    fn version(&mut self) -> &mut u32 {
        &mut self.version
    }
}

pub(super) fn merge(ours: &mut BTreeMap<String, Record>, theirs: BTreeMap<String, Record>) {
    for (key, record) in theirs {
        match ours.get_mut(&key) {
            Some(own) => own.merge(record),
            None => drop(ours.insert(key, record)),
        }
    }
}

pub struct Answers {
    pub(super) shelf: Shelf<Stored>,
    stored: Stored,
    /// What this window last read or wrote.
    synced: Stored,
}

impl Answers {
    pub(super) fn load(home: Option<Home>) -> Self {
        let mut shelf = Shelf::<Stored>::new(home);
        let stored = shelf.read();
        let synced = stored.clone();
        Self {
            shelf,
            stored,
            synced,
        }
    }

    pub fn stored(&self) -> &Stored {
        &self.stored
    }

    /// Another window may have been at work since this one last looked, so its work is taken in first.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Stored)) {
        let other = self.shelf.read();
        if other != self.synced {
            self.stored.handed_in = self.stored.handed_in.max(other.handed_in);
            merge(&mut self.stored.questions, other.questions);
            merge(&mut self.stored.levels, other.levels);
        }
        change(&mut self.stored);
        if self.shelf.write(&mut self.stored) {
            self.synced = self.stored.clone();
        }
    }
}
