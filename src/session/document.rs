//! One open lesson: its text, the scenes that the text makes, and the one history of both.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::history::{Gesture, History, Step, Way};
use super::level::{counted_levels, level_key};
use super::text::{Code, Leftovers, Text, Unsaved, UnsavedWork};
use crate::lesson::{Error, Lesson, OpenLesson, check_code};
use crate::scene::{Carry, Refusal, Scene, inherit};

#[derive(Debug, thiserror::Error)]
#[error("The figure's code has an error. Mend that first.")]
pub(super) struct Broken;

pub struct Document {
    text: Text,
    open: OpenLesson,
    /// Why the changes cannot be put in the lesson at all, if they cannot.
    problem: Option<Error>,
    /// By key, the last scene that worked of each figure whose code now has an error.
    last_good: BTreeMap<String, Scene>,
    /// By key, the student's code that the figure of an exercise runs in place of the starter.
    students_code: BTreeMap<String, String>,
    history: History,
    /// By figure, the key of the score of each that is a level.
    levels: BTreeMap<usize, String>,
    /// Those of them that count towards the lesson being done.
    counted: Vec<usize>,
    /// Counts the changes, so that whoever keeps drafts can tell when there is something new.
    changes: u64,
}

/// How a figure differs from its file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    pub is_changed: bool,
    /// How many other versions of the reader's are kept.
    pub aside: usize,
}

impl Document {
    pub(super) fn new(lesson: Arc<Lesson>, work: UnsavedWork) -> (Self, Leftovers) {
        let (text, leftovers) = Text::new(Arc::clone(&lesson), work);
        let mut document = Self {
            text,
            open: OpenLesson::interactive(lesson),
            problem: None,
            last_good: BTreeMap::new(),
            students_code: BTreeMap::new(),
            history: History::default(),
            levels: BTreeMap::new(),
            counted: Vec::new(),
            changes: 0,
        };
        document.rebuild(Carry::Play);
        (document, leftovers)
    }

    /// The lesson as it is shown, with the reader's changes.
    pub fn lesson(&self) -> &Arc<Lesson> {
        &self.open.lesson
    }

    /// The lesson as it was opened or last saved.
    pub fn original(&self) -> &Arc<Lesson> {
        self.text.original()
    }

    pub fn open(&self) -> &OpenLesson {
        &self.open
    }

    pub fn key(&self, figure: usize) -> &str {
        &self.lesson().figures[figure].key
    }

    pub fn code(&self, figure: usize) -> &str {
        self.text.code(figure)
    }

    /// The figure's scene, or while its code has an error, the last one that worked.
    pub fn scene(&self, figure: usize) -> Option<&Scene> {
        self.open
            .scene(figure)
            .ok()
            .or_else(|| self.last_good.get(self.key(figure)))
    }

    /// The same, but it does not start a figure that has not been needed yet.
    pub(super) fn started(&self, figure: usize) -> Option<&Scene> {
        self.open.started(figure)
    }

    /// The scene that the figure has been played in, if it has started, even if its code now has an error.
    pub(super) fn played(&self, figure: usize) -> Option<&Scene> {
        self.started(figure)
            .or_else(|| self.last_good.get(self.key(figure)))
    }

    /// For what is not a step of the history: the clock, the stage and the cameras.
    pub(super) fn scene_mut(&mut self, figure: usize) -> Option<&mut Scene> {
        let last_good = self
            .last_good
            .get_mut(&self.open.lesson.figures[figure].key);
        self.open.scene_mut(figure).ok().or(last_good)
    }

    /// Why the figure's code, as it has been typed, cannot go into the lesson.
    pub fn problem(&self, figure: usize) -> Option<Error> {
        self.text.unsaved(figure).filter(|it| it.is_changed())?;
        let own = check_code(self.code(figure)).map_err(Error::new);
        own.err().or_else(|| self.problem.clone())
    }

    pub fn work(&self, figure: usize) -> Work {
        self.text
            .unsaved(figure)
            .map_or(Work::default(), |it| Work {
                is_changed: it.is_changed(),
                aside: it.aside.len(),
            })
    }

    pub fn has_unsaved_work(&self) -> bool {
        !self.text.work().is_empty()
    }

    pub(super) fn unsaved(&self, figure: usize) -> Unsaved {
        let unsaved = self.text.unsaved(figure).cloned();
        unsaved.unwrap_or_else(|| Unsaved::none(self.code(figure)))
    }

    pub(super) fn levels(&self) -> &BTreeMap<usize, String> {
        &self.levels
    }

    pub(super) fn counted_levels(&self) -> impl Iterator<Item = &String> {
        self.counted
            .iter()
            .filter_map(|figure| self.levels.get(figure))
    }

    pub(super) fn changes(&self) -> u64 {
        self.changes
    }

    pub fn can_go(&self, figure: usize, way: Way) -> bool {
        self.history.can_go(self.key(figure), way)
    }

    fn step(&self, figure: usize) -> Step {
        Step {
            figure: self.key(figure).into(),
            code: self.unsaved(figure).code,
            scene: self.scene(figure).map(Scene::memento),
            is_switch: false,
        }
    }

    /// Every change to a figure comes through here. It is recorded if it comes to anything, which
    /// even a refused drag may, by going part of the way.
    fn record<T>(
        &mut self,
        figure: usize,
        gesture: Gesture,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let state = |it: &Self| {
            (
                it.scene(figure).map(Scene::revision),
                it.code(figure).to_owned(),
            )
        };
        let is_new = !self.history.is_under_way(self.key(figure), gesture);
        let step = is_new.then(|| self.step(figure));
        let before = state(self);
        let outcome = change(self);
        if state(self) != before {
            self.changes += 1;
            if let Some(step) = step {
                self.history.record(step, gesture);
            }
        }
        outcome
    }

    pub(super) fn change_scene(
        &mut self,
        figure: usize,
        change: impl FnOnce(&mut Scene) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.record(figure, Gesture::Hand, |it| {
            it.scene_mut(figure).map_or(Ok(()), change)
        })
    }

    /// Shows `scene`, which was made from the figure's code, in place of the one that it has.
    pub(super) fn replace_scene(&mut self, figure: usize, scene: Scene) {
        self.record(figure, Gesture::Hand, |it| it.open.put(figure, scene));
        self.lift_the_hand(figure);
    }

    fn change_text(&mut self, figure: usize, carry: Carry, change: impl FnOnce(&mut Unsaved)) {
        if self.lesson().figures[figure].exercise.is_some() {
            // Its code is not the lesson's to change. But an undo may have brought back the student's old code.
            return self.put_students_code(figure);
        }
        let before = self.code(figure).to_owned();
        self.text.change(figure, change);
        self.changes += 1;
        if self.code(figure) != before {
            self.rebuild(carry);
        }
    }

    /// Takes code from the keyboard, whatever is wrong with it.
    pub(super) fn type_code(&mut self, figure: usize, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let gesture = Gesture::Typing {
            lines: text.matches('\n').count(),
        };
        self.record(figure, gesture, |it| {
            it.change_text(figure, Carry::Play, |unsaved| {
                unsaved.code = Code::typed(&text)
            })
        });
    }

    /// Takes code that a drag has written for the reader. The run goes on as it was.
    pub(super) fn retype(&mut self, figure: usize, text: &str) {
        self.record(figure, Gesture::Hand, |it| {
            it.change_text(figure, Carry::Play, |unsaved| {
                unsaved.code = Code::typed(text)
            })
        });
    }

    /// Has the figure of an exercise run this code, which compiles.
    pub(super) fn run_code(&mut self, figure: usize, code: &str) {
        self.students_code
            .insert(self.key(figure).into(), code.into());
        self.put_students_code(figure);
    }

    fn put_students_code(&mut self, figure: usize) {
        let code = self.students_code.get(self.key(figure));
        let (Some(exercise), Some(code)) = (self.lesson().exercise(figure), code) else {
            return;
        };
        let (Ok(script), Ok(old)) = (exercise.figure(code), self.open.scene(figure)) else {
            return;
        };
        if !script.is_same_as(old.script())
            && let Ok(mut new) = Scene::new(script.into(), Some(Scene::A_FRAMES_PATIENCE))
        {
            inherit(&mut new, old, Carry::Play);
            self.open.put(figure, new);
        }
    }

    /// Takes code from a tool, unless it does not run.
    pub(super) fn rewrite(&mut self, figure: usize, text: &str) -> Result<(), Refusal> {
        if self.open.scene(figure).is_err() || self.problem(figure).is_some() {
            return Err(Refusal::because(Broken));
        }
        if text == self.code(figure) {
            return Ok(());
        }
        self.record(figure, Gesture::Hand, |it| {
            let before = it.unsaved(figure);
            it.change_text(figure, Carry::Settings, |unsaved| {
                unsaved.code.text = text.into()
            });
            let Some(error) = it
                .open
                .scene(figure)
                .err()
                .cloned()
                .or_else(|| it.problem(figure))
            else {
                return Ok(());
            };
            it.change_text(figure, Carry::Settings, |unsaved| *unsaved = before);
            Err(error.refusal())
        })
    }

    /// Changes one version of the code for another.
    fn switch(&mut self, figure: usize, change: impl FnOnce(&mut Unsaved)) {
        self.record(figure, Gesture::Hand, |it| {
            it.change_text(figure, Carry::Settings, change)
        });
        self.history
            .mark_as_switch(&self.open.lesson.figures[figure].key);
    }

    pub(super) fn back_to_the_original(&mut self, figure: usize) {
        let original = Code::typed(&self.original().figures[figure].text);
        self.switch(figure, |unsaved| unsaved.switch_to(original));
    }

    pub(super) fn take_back_what_tools_made(&mut self, figure: usize) {
        let typed = Code::typed(&self.unsaved(figure).code.typed);
        self.switch(figure, |unsaved| unsaved.switch_to(typed));
    }

    /// Shows the latest version that is aside. The one on show goes to the back of the queue.
    pub(super) fn bring_back(&mut self, figure: usize) {
        self.switch(figure, |unsaved| {
            let Some(text) = unsaved.aside.pop() else {
                return;
            };
            if unsaved.is_changed() {
                unsaved.aside.insert(0, unsaved.code.text.clone());
            }
            unsaved.code = Code {
                text,
                typed: unsaved.original.clone(),
            };
        });
    }

    pub(super) fn set_aside(&mut self, figure: usize, text: String) {
        self.change_text(figure, Carry::Play, |unsaved| unsaved.set_aside(text));
    }

    /// Drops the latest version that is aside.
    pub(super) fn discard(&mut self, figure: usize) {
        self.change_text(figure, Carry::Play, |unsaved| drop(unsaved.aside.pop()));
    }

    pub(super) fn lift_the_hand(&mut self, figure: usize) {
        self.history
            .lift_the_hand(&self.open.lesson.figures[figure].key);
    }

    /// Goes to just before or just after one gesture: code, clock and all.
    pub(super) fn go(&mut self, figure: usize, way: Way) -> Result<(), Refusal> {
        let Some(Step {
            code,
            scene: memento,
            is_switch,
            ..
        }) = self.history.go(self.step(figure), way)
        else {
            return Ok(());
        };
        if let (Some(scene), Some(memento)) = (self.scene_mut(figure), memento) {
            scene.restore(memento)?;
        }
        // The scene is now that of the old code, so the rebuild keeps it as it is.
        self.change_text(figure, Carry::Play, |unsaved| {
            if is_switch {
                unsaved.switch_to(code);
            } else {
                unsaved.code = code;
            }
        });
        Ok(())
    }

    /// Takes a new version of the file, and keeps the reader's changes on top of it.
    pub(super) fn follow(&mut self, lesson: Arc<Lesson>) -> Leftovers {
        let old = Arc::clone(self.lesson());
        let (text, leftovers) = Text::new(lesson, self.text.work().clone());
        self.text = text;
        self.changes += 1;
        self.rebuild(Carry::Play);
        // An undo must not take back what somebody else has done.
        for was in &old.figures {
            let mut figures = self.open.lesson.figures.iter();
            if !figures.any(|is| is.key == was.key && is.text == was.text) {
                self.history.forget(&was.key);
            }
        }
        leftovers
    }

    /// Reads the text again. A figure whose code is the same keeps its scene, and any other inherits.
    fn rebuild(&mut self, carry: Carry) {
        let lesson = self.text.lesson();
        self.problem = lesson.as_ref().err().cloned();
        let lesson = lesson.unwrap_or_else(|_| Arc::clone(self.original()));

        let old = std::mem::replace(&mut self.open, OpenLesson::interactive(Arc::clone(&lesson)));
        let old_lesson = Arc::clone(&old.lesson);
        for (figure, scene) in old.into_scenes() {
            self.last_good
                .insert(old_lesson.figures[figure].key.clone(), scene);
        }
        for (figure, block) in lesson.figures.iter().enumerate() {
            let Some(old) = self.last_good.remove(&block.key) else {
                continue;
            };
            if block
                .script
                .as_ref()
                .is_ok_and(|it| it.is_same_as(old.script()))
            {
                self.open.put(figure, old);
            } else if let Ok(new) = self.open.scene_mut(figure) {
                inherit(new, &old, carry);
            } else {
                self.last_good.insert(block.key.clone(), old);
            }
        }
        for figure in lesson.exercises() {
            if self.open.started(figure).is_some() {
                self.put_students_code(figure);
            }
        }

        let levels = (0..lesson.figures.len()).filter(|&it| lesson.is_level(it));
        let with_key = |figure| (figure, level_key(self.text.original(), &lesson, figure));
        self.levels = levels.map(with_key).collect();
        self.counted = counted_levels(self.text.original());
    }
}
