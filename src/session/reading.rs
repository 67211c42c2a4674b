//! A document, with all that the reader has done to its figures and questions.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::attempt::Attempt;
use super::document::Document;
use super::exercise::Sheet;
use super::player::{Act, Player};
use super::progress::Progress;
use super::text::{Leftovers, UnsavedWork};
use crate::lesson::{Lesson, Saved};
use crate::scene::{Outcome, Scene};

/// A view keeps its own state by this. A lesson that is opened afresh gets a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReadingId(pub(super) u64);

/// How a lesson came into the notebook.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    /// With the program, its command line or its site. It will be there next time anyway.
    Given,
    /// It is kept until the reader closes it.
    Dropped,
    /// From a link. It is kept only if the reader works on it.
    Linked,
}

/// What was last saved to some file other than the lesson's own.
#[derive(PartialEq)]
pub(super) struct SavedCopy {
    /// The key of the figure, if it was saved by itself.
    pub figure: Option<String>,
    pub bytes: Vec<u8>,
}

pub struct Reading {
    pub id: ReadingId,
    pub arrival: Arrival,
    pub(super) document: Document,
    /// By the figure's key. Every figure has one.
    players: BTreeMap<String, Player>,
    /// By the question's name.
    pub(super) attempts: BTreeMap<String, Attempt>,
    /// By the key of the exercise's figure.
    pub(super) sheets: BTreeMap<String, Sheet>,

    pub(super) copies: BTreeMap<PathBuf, SavedCopy>,
    /// The document's count of changes, when its draft was last kept.
    pub(super) kept_at: Option<u64>,
    /// Whether that draft could not be written.
    pub(super) is_unkept: bool,
    /// Whether it opened with changes from an earlier run, of which the reader has yet to be told.
    pub(super) has_work_back: bool,
}

impl Reading {
    pub(super) fn new(
        id: ReadingId,
        arrival: Arrival,
        lesson: Arc<Lesson>,
        work: UnsavedWork,
    ) -> (Self, Leftovers) {
        let (document, leftovers) = Document::new(lesson, work);
        let mut figures = 0..document.lesson().figures.len();
        let mut reading = Self {
            has_work_back: figures.any(|it| document.work(it).is_changed),
            id,
            arrival,
            document,
            players: BTreeMap::new(),
            attempts: BTreeMap::new(),
            sheets: BTreeMap::new(),
            copies: BTreeMap::new(),
            kept_at: None,
            is_unkept: false,
        };
        reading.add_players();
        (reading, leftovers)
    }

    fn add_players(&mut self) {
        for figure in &self.document.lesson().figures {
            self.players.entry(figure.key.clone()).or_default();
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn lesson(&self) -> &Arc<Lesson> {
        self.document.lesson()
    }

    pub fn player(&self, figure: usize) -> &Player {
        &self.players[self.document.key(figure)]
    }

    pub fn attempt(&self, question: usize) -> Attempt {
        let attempt = self.attempts.get(&self.lesson().questions[question].name);
        attempt.cloned().unwrap_or_default()
    }

    /// The reader's best score on the level as it now is.
    pub fn best(&self, figure: usize, progress: &Progress) -> Option<u64> {
        progress.best(self.document.levels().get(&figure)?)
    }

    /// The moves that it took, if the level stands won by the reader's own play.
    pub fn own_win(&self, figure: usize) -> Option<u64> {
        let scene = self
            .document
            .started(figure)
            .filter(|it| !it.is_demonstration())?;
        let standing = scene.standing()?;
        (standing.outcome == Outcome::Won).then_some(standing.moves)
    }

    /// How many of its questions, exercises and levels are done, and how many there are.
    pub fn tally(&self, progress: &Progress) -> Tally {
        let lesson = self.lesson();
        let levels = || self.document.counted_levels();
        let answered = (0..lesson.questions.len()).filter(|&it| progress.is_answered(lesson, it));
        let won = levels().filter_map(|level| progress.best(level));
        let passed = lesson
            .exercises()
            .filter(|&it| progress.workbook.entry(lesson, it).has_passed);
        Tally {
            done: answered.count() + passed.count() + won.count(),
            all: lesson.questions.len() + lesson.exercises().count() + levels().count(),
        }
    }

    pub(super) fn act(&mut self, figure: usize, act: Act<'_>, progress: &mut Progress) {
        let revision = |it: &Self| it.document.started(figure).map(Scene::revision);
        let before = revision(self);
        let was_won = self.own_win(figure).is_some();
        let may_lose_play = matches!(
            act,
            Act::BackToTheOriginal | Act::BringBack | Act::Reset | Act::Show(_) | Act::Type(_)
        );
        let played = may_lose_play.then(|| self.played(figure)).flatten();
        let player = self
            .players
            .entry(self.document.key(figure).into())
            .or_default();
        player.act(
            &mut self.document,
            figure,
            act,
            progress.preferences().reduced_motion,
        );
        self.keep_if_lost(figure, played);
        if revision(self) == before {
            return;
        }
        self.try_code(figure);
        if let (Some(moves), Some(level)) =
            (self.own_win(figure), self.document.levels().get(&figure))
        {
            progress.record_win(level, moves);
            if !was_won {
                self.keep_win(figure, moves, progress);
                // An edited level is kept with its solution.
                self.kept_at = None;
            }
        }
        for question in 0..self.lesson().questions.len() {
            if self.lesson().questions[question].figure() == Some(figure) {
                self.judge(question, progress);
            }
        }
    }

    /// Takes a new version of its file.
    pub(super) fn follow(&mut self, lesson: Arc<Lesson>) -> Leftovers {
        let mut played = BTreeMap::new();
        for figure in 0..self.lesson().figures.len() {
            let key = self.document.key(figure).to_owned();
            if lesson.figures.iter().any(|it| it.key == key) {
                played.extend(self.played(figure).map(|code| (key, code)));
            } else {
                // The figure is about to go, and only what is aside will be rescued.
                self.set_play_aside(figure);
            }
        }
        let leftovers = self.document.follow(lesson);
        self.add_players();
        for figure in 0..self.lesson().figures.len() {
            self.keep_if_lost(figure, played.remove(self.document.key(figure)));
        }
        leftovers
    }

    /// Puts a figure at a saved moment, if the lesson has that very figure. Returns whether it has.
    pub(super) fn restore(&mut self, saved: &Saved) -> bool {
        let Some((figure, scene)) = self.document.open().restored(saved) else {
            return false;
        };
        self.show_scene(figure, scene);
        true
    }

    pub(super) fn show_scene(&mut self, figure: usize, scene: Scene) {
        self.set_play_aside(figure);
        self.document.replace_scene(figure, scene);
        self.players
            .insert(self.document.key(figure).into(), Player::default());
    }

    /// The code of what has been made in play, such as a dug planet, if anything has.
    fn played(&self, figure: usize) -> Option<String> {
        let player = self.player(figure);
        let holds_work = player.holds_work(&self.document, figure);
        holds_work.then(|| player.written(&self.document, figure).draft.code().into())
    }

    /// `played` is from before a change, which may have wiped it.
    fn keep_if_lost(&mut self, figure: usize, played: Option<String>) {
        if let Some(code) = played
            && !self.player(figure).holds_work(&self.document, figure)
        {
            self.document.set_aside(figure, code);
        }
    }

    fn set_play_aside(&mut self, figure: usize) {
        if let Some(code) = self.played(figure) {
            self.document.set_aside(figure, code);
        }
    }

    /// All that would be lost if it were closed now.
    pub(super) fn unsaved_work(&self) -> UnsavedWork {
        let mut work = UnsavedWork::new();
        for figure in 0..self.lesson().figures.len() {
            let mut unsaved = self.document.unsaved(figure);
            if let Some(code) = self.played(figure) {
                unsaved.set_aside(code);
            } else if unsaved.code.is_by_a_tool() && self.document.started(figure).is_some() {
                // A track is kept with its sliders, and a level with its solution.
                let written = self.player(figure).written(&self.document, figure);
                unsaved.code.text = written.draft.code().into();
            }
            if !unsaved.is_empty() {
                work.insert(self.document.key(figure).into(), unsaved);
            }
        }
        work
    }

    /// Whether closing it would lose anything.
    pub fn holds_work(&self) -> bool {
        let holds = |figure| self.player(figure).holds_work(&self.document, figure);
        self.document.has_unsaved_work() || (0..self.lesson().figures.len()).any(holds)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub done: usize,
    pub all: usize,
}
