//! Wrong answers, and the known mistake that would give them.

use std::sync::Arc;

use super::answers::{agree, gap};
use super::model::{AUTHORS_WORK, Case, Exercise, Mistake};
use super::shrink::crowding;
use crate::script::{Fault, Reason, Value};

/// To be named, a mistake has to give this share of the student's wrong answers,
const SHARE_EXPLAINED: f64 = 2.0 / 3.0;
/// and the student this share of the mistake's.
const SHARE_SHARED: f64 = 0.75;

/// A wrong answer, and its case.
#[derive(Clone, Copy)]
pub struct Miss<'a> {
    pub case: &'a Case,
    pub answer: &'a Value,
}

impl Miss<'_> {
    /// Answers of different sorts are as far apart as can be.
    pub fn gap(self) -> f64 {
        gap(self.answer, &self.case.expected).unwrap_or(f64::INFINITY)
    }

    pub fn crowding(self) -> usize {
        crowding(
            self.case
                .inputs
                .iter()
                .chain([self.answer, &self.case.expected]),
        )
    }

    pub fn is_made_by(self, mistake: &Mistake) -> bool {
        agree(self.answer, &mistake.answer(self.case))
    }
}

/// What a function that stops is taken to give.
pub const NO_NUMBER: Value = Value::Undefined(Reason::Because("it stops"));

impl Mistake {
    fn answer(&self, case: &Case) -> Value {
        let outcome = self.routine.call(&case.inputs, None, AUTHORS_WORK);
        outcome.unwrap_or(NO_NUMBER)
    }
}

impl Exercise {
    /// The mistake that explains the most misses, if it explains them well enough.
    pub(super) fn name_mistake(
        &self,
        misses: &[Miss<'_>],
        tried: &[Case],
    ) -> Result<Option<Arc<Mistake>>, Fault> {
        let mut best = None;
        let mut most = 0;
        for mistake in &self.mistakes {
            let explained = misses
                .iter()
                .filter(|miss| miss.is_made_by(mistake))
                .count();
            if explained <= most || (explained as f64) < SHARE_EXPLAINED * misses.len() as f64 {
                continue;
            }
            let mut own_misses = 0;
            for case in tried {
                own_misses += usize::from(!self.accepts(case, &mistake.answer(case))?);
            }
            if explained as f64 >= SHARE_SHARED * own_misses as f64 {
                best = Some(Arc::clone(mistake));
                most = explained;
            }
        }
        Ok(best)
    }
}
