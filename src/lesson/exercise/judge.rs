//! Trying a function on every case, and finding a small case that shows its fault.

use std::sync::Arc;

use super::answers::spoiled;
use super::misses::{Miss, NO_NUMBER};
use super::model::{Case, Cases, Exercise, Mistake};
use crate::script::{Fault, Value};

/// How many times a failing case is replaced by a simpler one, at most.
const MAX_SHRINKS: usize = 40;
/// An answer that is out by this much can be seen to be, in a figure.
const PLAIN_GAP: f64 = 0.5;

/// A function that is being tested: code in the figure language, or a program in any other.
pub trait Examinee {
    /// Why it gave no answer.
    type Trouble;

    /// Its answers in order, as far as its first trouble.
    fn answer(&mut self, cases: &[Case]) -> Answers<Self::Trouble>;

    /// Which of the cases that it left unanswered caused the trouble.
    fn culprit(&mut self, _unanswered: &[Case], _trouble: &Self::Trouble) -> usize {
        0
    }

    /// Whether trouble with a simpler case is the trouble that it first had.
    fn is_same(&self, first: &Self::Trouble, later: &Self::Trouble) -> bool;

    /// Whether the trouble may be a division by zero, which stops a program in Python.
    fn may_be_nan(_trouble: &Self::Trouble) -> bool {
        false
    }

    /// Whether it can be asked more, to find a simpler case.
    fn has_time(&self) -> bool;
}

pub struct Answers<Trouble> {
    pub values: Vec<Value>,
    /// Present if there are fewer values than cases.
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Debug)]
pub enum Got<Trouble> {
    Answer(Value),
    Trouble(Trouble),
}

#[derive(Clone, Debug)]
pub struct Failure<Trouble> {
    pub case: Case,
    pub got: Got<Trouble>,
    pub mistake: Option<Arc<Mistake>>,
}

#[derive(Clone, Debug)]
pub struct Verdict<Trouble> {
    /// How many there are in all.
    pub cases: usize,
    pub failure: Option<Failure<Trouble>>,
}

impl Exercise {
    /// A fault is the author's. The student's are in the verdict.
    pub fn examine<E: Examinee>(&self, examinee: &mut E) -> Result<Verdict<E::Trouble>, Fault> {
        let cases = self.cases()?;
        let Answers { values, trouble } = examinee.answer(&cases.all);
        let (answered, unanswered) = cases.all.split_at(values.len());
        let mut misses = Vec::new();
        for (case, answer) in answered.iter().zip(&values) {
            if !self.accepts(case, answer)? {
                misses.push(Miss { case, answer });
            }
        }

        let failure = if !misses.is_empty() {
            self.wrong_answer(misses, answered, cases, examinee)?
        } else if let Some(trouble) = trouble {
            let case = &unanswered[examinee.culprit(unanswered, &trouble)];
            let miss = Miss {
                case,
                answer: &NO_NUMBER,
            };
            let tried = [answered, std::slice::from_ref(case)].concat();
            let may_be_nan = E::may_be_nan(&trouble);
            let failure = Failure {
                case: case.clone(),
                got: Got::Trouble(trouble),
                mistake: self.name_mistake(&[miss], &tried)?.filter(|_| may_be_nan),
            };
            Some(self.shrink(failure, cases, examinee, |_| false)?)
        } else {
            None
        };
        Ok(Verdict {
            cases: cases.all.len(),
            failure,
        })
    }

    fn wrong_answer<E: Examinee>(
        &self,
        mut misses: Vec<Miss<'_>>,
        tried: &[Case],
        cases: &Cases,
        examinee: &mut E,
    ) -> Result<Option<Failure<E::Trouble>>, Fault> {
        let mistake = self.name_mistake(&misses, tried)?;
        let shows_mistake = |miss: Miss<'_>| mistake.as_ref().is_none_or(|it| miss.is_made_by(it));
        misses.retain(|&miss| shows_mistake(miss));

        // The case to show is one whose fault can be seen, with nothing drawn on top of anything else.
        let widest = misses.iter().map(|miss| miss.gap()).fold(0.0, f64::max);
        let least_gap = PLAIN_GAP.min(widest / 2.0);
        misses.retain(|miss| miss.gap() >= least_gap);
        let least_crowding = misses.iter().map(|miss| miss.crowding()).min();
        misses.retain(|miss| Some(miss.crowding()) == least_crowding);
        let cost = |miss: &Miss<'_>| cases.ranges.cost(&miss.case.inputs);
        let Some(first) = misses
            .into_iter()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        else {
            return Ok(None);
        };

        let is_as_telling = |miss: Miss<'_>| {
            spoiled(miss.answer).is_some() == spoiled(first.answer).is_some()
                && miss.gap() >= least_gap
                && miss.crowding() <= first.crowding()
                && shows_mistake(miss)
        };
        let failure = Failure {
            case: first.case.clone(),
            got: Got::Answer(first.answer.clone()),
            mistake: mistake.clone(),
        };
        self.shrink(failure, cases, examinee, is_as_telling)
            .map(Some)
    }

    fn shrink<E: Examinee>(
        &self,
        mut failure: Failure<E::Trouble>,
        cases: &Cases,
        examinee: &mut E,
        is_as_telling: impl Fn(Miss<'_>) -> bool,
    ) -> Result<Failure<E::Trouble>, Fault> {
        for _ in 0..MAX_SHRINKS {
            let simpler = cases.ranges.simpler(&failure.case.inputs).into_iter();
            // A case that the author did not foresee is of no use, but is no reason to give up.
            let candidates: Vec<Case> = simpler.filter_map(|it| self.case(it).ok()?).collect();
            match self.first_to_fail(&candidates, &failure, examinee, &is_as_telling)? {
                Some(simpler) => failure = simpler,
                None => break,
            }
        }
        Ok(failure)
    }

    /// The first of the candidates that fails as `like` did.
    fn first_to_fail<E: Examinee>(
        &self,
        mut candidates: &[Case],
        like: &Failure<E::Trouble>,
        examinee: &mut E,
        is_as_telling: impl Fn(Miss<'_>) -> bool,
    ) -> Result<Option<Failure<E::Trouble>>, Fault> {
        let failure = |case: &Case, got| Failure {
            case: case.clone(),
            got,
            mistake: like.mistake.clone(),
        };
        while !candidates.is_empty() && examinee.has_time() {
            let Answers { values, trouble } = examinee.answer(candidates);
            for (case, answer) in candidates.iter().zip(&values) {
                if !self.accepts(case, answer)? && is_as_telling(Miss { case, answer }) {
                    return Ok(Some(failure(case, Got::Answer(answer.clone()))));
                }
            }
            let Some(trouble) = trouble else { break };
            let unanswered = &candidates[values.len()..];
            if let Got::Trouble(first) = &like.got
                && examinee.is_same(first, &trouble)
            {
                let case = &unanswered[examinee.culprit(unanswered, &trouble)];
                // If time ran out, that may be all that the trouble was.
                return Ok(examinee
                    .has_time()
                    .then(|| failure(case, Got::Trouble(trouble))));
            }
            candidates = &unanswered[1..];
        }
        Ok(None)
    }
}
