//! The versions of a worksheet or a quiz, each with numbers of its own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::Error;
use super::open::{OpenLesson, Unshown};
use super::question::Question;
use super::seeds::{figure_seeds, no_version, seeds, shuffle_seed};
use crate::scene::Scene;

/// A figure costs more to draw than a question does, so it is given up on sooner.
const FIGURE_DRAWS: usize = 256;
/// How many times a question is drawn to see whether it can go with a figure.
const TRIAL_DRAWS: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Versions {
    /// With none, and no seed, the numbers are the notebook's.
    pub count: u32,
    /// The number of the first. Each later one has the next.
    pub seed: Option<u32>,
    /// Whether each has its own order of options.
    pub shuffles: bool,
}

impl Versions {
    pub const MAX: u32 = 100;

    /// There is always one at least.
    pub fn numbers(self) -> Vec<Option<u32>> {
        let first = self.seed.or((self.count > 0).then_some(1));
        let number = |index| first.map(|first| first.wrapping_add(index));
        (0..self.count.max(1)).map(number).collect()
    }

    /// A question of the version that `open` has been set to.
    pub fn question(self, open: &OpenLesson, index: usize) -> Result<Question, Unshown> {
        let mut question = open.question(index)?;
        if self.shuffles {
            question.shuffle(open.version.unwrap_or(0), shuffle_seed(index));
        }
        Ok(question)
    }
}

impl OpenLesson {
    /// Draws the numbers of its figures. Its prose and its questions then follow those.
    pub fn set_version(&mut self, version: Option<u32>) {
        self.version = version;
        let lesson = Arc::clone(&self.lesson);
        let varying = || (0..lesson.figures.len()).filter(|&it| lesson.figures[it].varies());
        varying().for_each(|figure| self.replace(figure, None));
        for figure in varying() {
            if let Some(Err(error)) = version.map(|version| self.draw(figure, version)) {
                self.replace(figure, Some(Err(error)));
            }
        }
    }

    /// Gives it the first numbers that both it and the questions about it allow.
    fn draw(&mut self, figure: usize, version: u32) -> Result<(), Error> {
        let lesson = Arc::clone(&self.lesson);
        let script = lesson.figures[figure]
            .script
            .as_ref()
            .map_err(|fault| lesson.error(fault))?;
        // A question that reads several figures has its say when the last of them is drawn.
        let is_about_it = |&question: &usize| {
            let read = lesson.questions[question].figures_read();
            read.filter(|&it| lesson.figures[it].varies()).last() == Some(figure)
        };
        // One that has an error whatever the numbers are must not take the figure down with it.
        let questions = (0..lesson.questions.len()).filter(is_about_it);
        let notebook = Self::new(Arc::clone(&lesson));
        let questions: Vec<usize> = questions
            .filter(|&it| notebook.question(it).is_ok())
            .collect();

        let mut objection = Ok(());
        for seed in figure_seeds(version, figure).take(FIGURE_DRAWS) {
            let scene = script
                .varied(seed)
                .and_then(|script| Scene::new(script.into(), None));
            let scene = scene.map_err(|fault| lesson.error(&fault))?;
            if let Some(unmet) = scene.unmet() {
                objection = Err(lesson.error(&no_version(unmet.site)));
                continue;
            }
            self.replace(figure, Some(Ok(scene)));
            let allows = |&question: &usize| {
                self.first_allowed(question, seeds(version, question).take(TRIAL_DRAWS))
                    .map(drop)
            };
            objection = questions.iter().try_for_each(allows).map_err(Error::from);
            if objection.is_ok() {
                break;
            }
        }
        objection
    }
}
