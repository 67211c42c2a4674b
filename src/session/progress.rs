//! What is kept between runs: questions answered, best scores, the reader's place and settings.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::answers::{Answers, Record};
use super::level::{lesson_key, plain_key};
use super::storage::{Home, Kept, Shelf};
use super::workbook::Workbook;
use crate::lesson::{Lesson, Place, Tab};

pub const ZOOMS: RangeInclusive<f32> = 0.5..=3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub zoom: f32,
    /// When absent, the system decides.
    pub dark: Option<bool>,
    pub reduced_motion: bool,
}

impl Preferences {
    /// It stays at a whole tenth, within [`ZOOMS`].
    pub fn zoom_by(&mut self, change: f32) {
        let tenths = ((self.zoom + change) * 10.0).round();
        self.zoom = (tenths / 10.0).clamp(*ZOOMS.start(), *ZOOMS.end());
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            dark: None,
            reduced_motion: false,
        }
    }
}

/// It is a stored format. [`super::level`] gives its keys.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    version: u32,
    answered: BTreeSet<String>,
    best_shots: BTreeMap<String, u64>,
    places: BTreeMap<String, Place>,
    last_lesson: Option<String>,
    preferences: Preferences,
    /// The labels of the tabs that the reader has chosen, the latest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tabs: Vec<String>,
}

impl Kept for Stored {
    const FILE: &'static str = "progress.json";
    const WHAT: &'static str = "progress";
    const VERSION: u32 = 1;

    fn version(&mut self) -> &mut u32 {
        &mut self.version
    }
}

impl Stored {
    fn add_score(&mut self, level: String, moves: u64) {
        let best = self.best_shots.entry(level).or_insert(moves);
        *best = moves.min(*best);
    }
}

pub struct Progress {
    pub(super) shelf: Shelf<Stored>,
    stored: Stored,
    pub workbook: Workbook,
    pub answers: Answers,
}

impl Progress {
    pub fn load(home: Option<Home>) -> Self {
        let mut shelf = Shelf::<Stored>::new(home.clone());
        let mut stored = shelf.read();
        let zoom = &mut stored.preferences.zoom;
        *zoom = zoom.clamp(*ZOOMS.start(), *ZOOMS.end());
        let workbook = Workbook::load(home.clone());
        Self {
            shelf,
            stored,
            workbook,
            answers: Answers::load(home),
        }
    }

    /// Another window may have been at work since this one last looked, so its work is taken in first.
    fn change(&mut self, change: impl FnOnce(&mut Stored)) {
        let other = self.shelf.read();
        self.stored.answered.extend(other.answered);
        for (level, moves) in other.best_shots {
            self.stored.add_score(level, moves);
        }
        for (lesson, place) in other.places {
            self.stored.places.entry(lesson).or_insert(place);
        }
        for label in other.tabs {
            if !self.stored.tabs.contains(&label) {
                self.stored.tabs.push(label);
            }
        }
        change(&mut self.stored);
        self.shelf.write(&mut self.stored);
    }

    pub fn best(&self, level: &str) -> Option<u64> {
        self.stored.best_shots.get(level).copied()
    }

    pub(super) fn record_win(&mut self, level: &str, moves: u64) {
        if self.best(level).is_none_or(|best| moves < best) {
            self.change(|stored| stored.add_score(level.into(), moves));
        }
    }

    /// A file's score may have been kept with no fingerprint. It goes to the first level that opens
    /// under its name.
    pub(super) fn claim(&mut self, plain_key: &str, level: &str) {
        if plain_key != level && self.best(plain_key).is_some() {
            self.change(|stored| {
                if let Some(moves) = stored.best_shots.remove(plain_key) {
                    stored.add_score(level.into(), moves);
                }
            });
        }
    }

    pub fn is_answered(&self, lesson: &Lesson, question: usize) -> bool {
        let key = plain_key(lesson, &lesson.questions[question].name);
        self.stored.answered.contains(&key)
    }

    pub(super) fn record_answer(&mut self, lesson: &Lesson, question: usize) {
        if !self.is_answered(lesson, question) {
            let key = plain_key(lesson, &lesson.questions[question].name);
            self.record_answers(vec![key]);
        }
    }

    pub(super) fn record_answers(&mut self, keys: Vec<String>) {
        self.change(|stored| stored.answered.extend(keys));
    }

    /// What the reader has tried for a question, in this run or an earlier one.
    pub fn record(&self, lesson: &Lesson, question: usize) -> Option<&Record> {
        let key = plain_key(lesson, &lesson.questions[question].name);
        self.answers.stored().questions.get(&key)
    }

    pub fn place(&self, lesson: &Lesson) -> Place {
        self.stored
            .places
            .get(&lesson_key(lesson))
            .cloned()
            .unwrap_or_default()
    }

    pub fn was_last_read(&self, lesson: &Lesson) -> bool {
        self.stored.last_lesson == Some(lesson_key(lesson))
    }

    pub fn record_place(&mut self, lesson: &Lesson, place: Place) {
        if !self.was_last_read(lesson) || self.place(lesson) != place {
            self.change(|stored| {
                stored.places.insert(lesson_key(lesson), place);
                stored.last_lesson = Some(lesson_key(lesson));
            });
        }
    }

    /// The one whose label the reader chose most lately, in any lesson, or else the first.
    pub fn chosen_tab<'a>(&self, tabs: &'a [Tab]) -> &'a Tab {
        let find = |label: &String| tabs.iter().find(|tab| tab.label == *label);
        self.stored.tabs.iter().find_map(find).unwrap_or(&tabs[0])
    }

    pub fn choose_tab(&mut self, tab: &Tab) {
        self.change(|stored| {
            stored.tabs.retain(|label| *label != tab.label);
            stored.tabs.insert(0, tab.label.clone());
        });
    }

    pub fn preferences(&self) -> Preferences {
        self.stored.preferences
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        if self.stored.preferences != preferences {
            self.change(|stored| stored.preferences = preferences);
        }
    }
}
