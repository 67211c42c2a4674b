//! A document, with all that the reader has done to its figures and questions.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::answers::{Given, Record, Tried, question_fingerprint};
use super::attempt::{Answer, Attempt, Verdict};
use super::document::Document;
use super::exercise::{Sheet, Try};
use super::level::{level_key, plain_key};
use super::player::{Act, Player};
use super::progress::Progress;
use super::text::{Leftovers, UnsavedWork};
use crate::figure::Theme;
use crate::lesson::{Lesson, OpenLesson, Saved, Task};
use crate::scene::{Edit, Outcome, Scene};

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
    attempts: BTreeMap<String, Attempt>,
    /// By the key of the exercise's figure.
    sheets: BTreeMap<String, Sheet>,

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

    pub(super) fn answer(&mut self, index: usize, answer: Answer, progress: &mut Progress) {
        let Ok(question) = self.document.open().question(index) else {
            return;
        };
        let block = &self.document.lesson().questions[index];
        let figure = block.figure();
        self.attempts
            .entry(block.name.clone())
            .or_default()
            .answer(&answer, &question);
        let given = match (&answer, &question.task) {
            (&Answer::Choose(chosen), Task::Choose(options)) => {
                options.get(chosen).map(|option| Given::Chosen {
                    number: chosen + 1,
                    text: option.text.to_string(),
                })
            }
            (Answer::Check(typed), _) if self.attempt(index).was_read() => {
                Some(Given::Typed(typed.clone()))
            }
            (Answer::Reveal, _) => Some(Given::Revealed),
            _ => None,
        };
        if let Some(given) = given {
            let reply = self.attempt(index).reply(&question);
            self.keep_try(
                index,
                given,
                reply.is_some_and(|it| it.verdict == Verdict::Right),
                progress,
            );
        }
        if let Answer::Recall = answer {
            self.recall(index, progress);
        }
        if let (
            Answer::Reveal,
            Task::Reach {
                solution: Some(solution),
                ..
            },
            Some(figure),
        ) = (answer, question.task, figure)
        {
            self.act(figure, Act::Show(Edit::Show(solution)), progress);
        }
        self.judge(index, progress);
    }

    /// Records the question as done, if it now is.
    fn judge(&mut self, index: usize, progress: &mut Progress) {
        let Ok(question) = self.document.open().question(index) else {
            return;
        };
        let lesson = self.document.lesson();
        let block = &lesson.questions[index];
        let attempt = self.attempts.entry(block.name.clone()).or_default();
        // A goal that a button has reached is not the reader's doing.
        let scene = block
            .figure()
            .and_then(|figure| self.document.started(figure));
        let is_met = matches!(question.task, Task::Reach { is_met: true, .. });
        let is_reached =
            !attempt.has_reached_goal && is_met && scene.is_some_and(Scene::is_by_hand);
        attempt.has_reached_goal |= is_reached;
        if attempt
            .reply(&question)
            .is_some_and(|it| it.verdict.is_success())
        {
            progress.record_answer(lesson, index);
        }
        if is_reached {
            self.keep_try(index, Given::Reached, true, progress);
        }
    }

    /// The figure as it stands, as a link would hold it. There is nothing to keep of one that is as it opens.
    fn packed(&self, figure: usize) -> Option<String> {
        let scene = self
            .document
            .started(figure)
            .filter(|it| !it.is_as_opened())?;
        Saved::new(self.lesson(), figure, scene, Theme::default())
            .packed()
            .ok()
    }

    fn keep_try(&self, question: usize, answer: Given, was_right: bool, progress: &mut Progress) {
        let original = self.document.original();
        let block = &self.lesson().questions[question];
        let figures = block.figures_read().filter(|_| answer != Given::Revealed);
        let scenes = figures.filter_map(|figure| self.packed(figure)).collect();
        progress.answers.change(|stored| {
            let record = stored
                .questions
                .entry(plain_key(original, &block.name))
                .or_default();
            record.fingerprint = question_fingerprint(original, question);
            record.add(Tried {
                answer,
                scenes,
                was_right,
            });
        });
    }

    /// Only the best win is kept, and only on the level as the lesson has it.
    fn keep_win(&self, figure: usize, moves: u64, progress: &mut Progress) {
        let original = self.document.original();
        let fingerprint = level_key(original, original, figure);
        let key = plain_key(original, &original.figures[figure].name);
        let is_as_good =
            |it: &Tried| matches!(it.answer, Given::Won { moves: kept } if kept <= moves);
        let kept = progress.answers.stored().levels.get(&key);
        let is_bettered =
            kept.is_none_or(|it| it.fingerprint != fingerprint || !it.tries.iter().any(is_as_good));
        if is_bettered && self.document.levels().get(&figure) == Some(&fingerprint) {
            let win = Tried {
                answer: Given::Won { moves },
                scenes: Vec::from_iter(self.packed(figure)),
                was_right: true,
            };
            let record = Record {
                fingerprint,
                attempts: 1,
                tries: vec![win],
            };
            progress
                .answers
                .change(|stored| drop(stored.levels.insert(key, record)));
        }
    }

    fn recall(&mut self, question: usize, progress: &Progress) {
        let record = progress.record(self.lesson(), question);
        let scenes = record
            .and_then(Record::last_answer)
            .into_iter()
            .flat_map(|it| &it.scenes);
        let saved: Vec<Saved> = scenes
            .filter_map(|packed| Saved::unpacked(packed).ok())
            .collect();
        let replayed = self.document.open().replayed(&saved);
        for (figure, scene) in replayed.into_iter().flat_map(OpenLesson::into_scenes) {
            self.show_scene(figure, scene.detached_with(Scene::A_FRAMES_PATIENCE));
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

    fn show_scene(&mut self, figure: usize, scene: Scene) {
        self.set_play_aside(figure);
        self.document.replace_scene(figure, scene);
        self.players
            .insert(self.document.key(figure).into(), Player::default());
    }

    /// So that the answers of a hand-in are seen in their place.
    pub(super) fn forget_attempts(&mut self) {
        self.attempts.clear();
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

// Exercises.
impl Reading {
    /// Nothing if the figure belongs to no exercise, or to one with an error.
    pub fn sheet(&self, figure: usize) -> Option<&Sheet> {
        self.sheets.get(self.document.key(figure))
    }

    /// Gives each exercise the code that has been kept for it.
    pub(super) fn open_exercises(&mut self, progress: &Progress) {
        let lesson = Arc::clone(self.lesson());
        self.sheets.clear();
        for figure in lesson.exercises() {
            let Some(exercise) = lesson.exercise(figure) else {
                continue;
            };
            let entry = progress.workbook.entry(&lesson, figure);
            let is_begun = entry.code.is_some();
            let sheet = Sheet::new(Arc::clone(exercise), entry);
            self.sheets.insert(self.document.key(figure).into(), sheet);
            if is_begun {
                self.show_code(figure);
            }
        }
    }

    pub(super) fn work(&mut self, figure: usize, what: Try<'_>, progress: &mut Progress) {
        let lesson = Arc::clone(self.lesson());
        let Some(sheet) = self.sheets.get_mut(self.document.key(figure)) else {
            return;
        };
        let exercise = Arc::clone(&sheet.exercise);
        let mut failing_case = None;
        progress
            .workbook
            .change(&lesson, figure, |entry| match what {
                Try::Type(code) => {
                    let code = code.replace("\r\n", "\n").replace('\r', "\n");
                    entry.code = (code != exercise.starter.text).then_some(code);
                }
                Try::Test => {
                    if let Some(verdict) = sheet.test() {
                        if verdict.failure.is_none() {
                            entry.pass();
                        }
                        failing_case = verdict.failure.as_ref().map(|it| exercise.preset(&it.case));
                    }
                }
                Try::NextHint => {
                    entry.hints = exercise.hints.len().min(entry.hints.saturating_add(1))
                }
                Try::StartAgain => entry.start_again(),
                Try::BringBack => entry.bring_back(),
            });
        sheet.follow(progress.workbook.entry(&lesson, figure));
        self.show_code(figure);
        if let Some(preset) = failing_case {
            self.act(figure, Act::Show(Edit::Show(preset)), progress);
        }
    }

    /// While the code does not compile, the figure goes on with the last that did.
    fn show_code(&mut self, figure: usize) {
        if let Some(sheet) = self
            .sheets
            .get(self.document.key(figure))
            .filter(|it| it.compiles())
        {
            self.document.run_code(figure, &sheet.code);
        }
        self.try_code(figure);
    }

    fn try_code(&mut self, figure: usize) {
        let sheet = self.sheets.get_mut(self.document.key(figure));
        if let (Some(sheet), Some(scene)) = (sheet, self.document.started(figure)) {
            sheet.try_on(scene);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub done: usize,
    pub all: usize,
}
