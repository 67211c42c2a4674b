//! Joining a student's code to the figures of a lesson's exercises.

use std::sync::Arc;

use super::exercise::{Sheet, Try};
use super::player::Act;
use super::progress::Progress;
use super::reading::Reading;
use crate::scene::Edit;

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

    pub(super) fn try_code(&mut self, figure: usize) {
        let sheet = self.sheets.get_mut(self.document.key(figure));
        if let (Some(sheet), Some(scene)) = (sheet, self.document.started(figure)) {
            sheet.try_on(scene);
        }
    }
}
