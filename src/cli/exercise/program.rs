//! A student's program, as something to examine.
//!
//! Its first run has every case, and decides the verdict. Later runs only look for a better case to
//! show, so they are silent and impatient, and have a deadline.

use std::ffi::OsString;
use std::io;
use std::mem::discriminant;
use std::path::Path;
use std::time::{Duration, Instant};

use super::family::is_interrupted;
use super::json;
use super::run::{Ran, Run, Trouble};
use crate::cli::output::tell;
use crate::lesson::{Answers, Case, Error, Examinee, Exercise, Failure, Got};

/// What the later runs have between them.
const SEARCH_TIME: Duration = Duration::from_secs(7);
/// The most that is spent on one run that only times the program, or shows what it prints.
const SIDE_RUN: Duration = Duration::from_secs(2);
/// After a hang, a later run may wait this long for an answer, on top of twice the longest that the program has needed.
const SHORT_WAIT: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
enum NotRun {
    #[error("cannot run `{}`: {}", .0.display(), .1)]
    Failed(OsString, io::Error),
    #[error(
        "cannot run `{0}` by itself; put what runs it first, as in `python3 {0}`, or write `./{0}`"
    )]
    OnlyAFile(String),
    #[error("the test was interrupted")]
    Interrupted,
}

/// Why the case that is shown may not be to blame.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Caveat {
    #[error("It gave no answer to any case, so the input may not matter.")]
    NeverAnswers,
    #[error(
        "It gets this case right by itself, so it may be keeping something from one line to the next."
    )]
    RightAlone,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    FirstRun,
    /// The first run has hung, so later ones must not be waited for long.
    AfterAHang,
    Searching,
}

pub struct Program<'a> {
    exercise: &'a Exercise,
    phase: Phase,
    /// How the next run is to go.
    run: Run<'a>,
    /// The longest wait for an answer, if it has given any.
    slowest: Option<Duration>,
    /// How many answers the last run gave that were not passed on.
    withheld: usize,
    error: Option<io::Error>,
}

impl<'a> Program<'a> {
    pub fn new(exercise: &'a Exercise, command: &'a [OsString], timeout: Duration) -> Self {
        let run = Run {
            command,
            shape: exercise.answer,
            patience: timeout,
            deadline: None,
            is_heard: true,
        };
        Self {
            exercise,
            phase: Phase::FirstRun,
            run,
            slowest: None,
            withheld: 0,
            error: None,
        }
    }

    fn ask(&mut self, cases: &[Case]) -> Answers<Trouble> {
        let question = |case| json::input(self.exercise, case).to_string();
        let questions: Vec<String> = cases.iter().map(question).collect();
        let Ran {
            mut values,
            trouble,
            slowest,
        } = self.run.ask(&questions).unwrap_or_else(|error| {
            self.error = Some(error);
            Ran {
                values: Vec::new(),
                trouble: Some(Trouble::Silent),
                slowest: Duration::ZERO,
            }
        });
        if !values.is_empty() {
            self.slowest = self.slowest.max(Some(slowest));
        }
        // If an answer was left out or given twice, there is no telling which is whose.
        self.withheld = 0;
        if let Some(Trouble::Silent | Trouble::Garbled(_) | Trouble::Extra) = trouble {
            self.withheld = std::mem::take(&mut values).len();
        }
        Answers { values, trouble }
    }

    /// A run with no input shows how long the program takes to start.
    fn time_its_start(&mut self) {
        let clock = Instant::now();
        self.run.patience = SIDE_RUN;
        self.ask(&[]);
        self.run.patience = SHORT_WAIT + 2 * clock.elapsed().max(self.slowest.unwrap_or_default());
    }

    fn not_run(&mut self) -> Option<NotRun> {
        let program = self.run.command[0].clone();
        match self.error.take() {
            _ if is_interrupted() => Some(NotRun::Interrupted),
            Some(_) if Path::new(&program).is_file() && Path::new(&program).iter().count() == 1 => {
                Some(NotRun::OnlyAFile(program.to_string_lossy().into()))
            }
            error => Some(NotRun::Failed(program, error?)),
        }
    }

    /// Says if it could not be run. Otherwise it runs it on the case that is shown, for the sake of what it prints.
    pub fn finish(mut self, failure: Option<&Failure<Trouble>>) -> Result<Option<Caveat>, Error> {
        if let Some(why) = self.not_run() {
            return Err(Error::new(why));
        }
        let case = match failure {
            None => return Ok(None),
            Some(_) if self.slowest.is_none() => return Ok(Some(Caveat::NeverAnswers)),
            Some(Failure {
                got: Got::Trouble(Trouble::Hung),
                ..
            }) => return Ok(None),
            Some(Failure { case, .. }) => case,
        };
        tell(&"--- running it once more, on the case below ---");
        self.run.is_heard = true;
        self.run.deadline = Some(Instant::now() + SIDE_RUN);
        let values = self.ask(std::slice::from_ref(case)).values;
        let is_right = values
            .iter()
            .any(|it| self.exercise.accepts(case, it) == Ok(true));
        Ok(is_right.then_some(Caveat::RightAlone))
    }
}

impl Examinee for Program<'_> {
    type Trouble = Trouble;

    fn answer(&mut self, cases: &[Case]) -> Answers<Trouble> {
        if self.phase == Phase::AfterAHang {
            self.phase = Phase::Searching;
            self.time_its_start();
        }
        let answers = self.ask(cases);
        if self.phase == Phase::FirstRun {
            self.phase = match answers.trouble {
                Some(Trouble::Hung) => Phase::AfterAHang,
                _ => Phase::Searching,
            };
            self.run.patience = SIDE_RUN + 2 * self.slowest.unwrap_or_default();
            self.run.is_heard = false;
            self.run.deadline = Some(Instant::now() + SEARCH_TIME);
        }
        answers
    }

    /// It is the one after the last answer, unless the program held answers back or skipped one.
    /// Then it is found by bisection.
    fn culprit(&mut self, unanswered: &[Case], trouble: &Trouble) -> usize {
        let likeliest = self.withheld.min(unanswered.len() - 1);
        let mut fails = |cases: &[Case]| {
            let later = self
                .has_time()
                .then(|| self.answer(cases).trouble)
                .flatten();
            later.is_some_and(|later| discriminant(&later) == discriminant(trouble))
                && self.has_time()
        };
        if fails(&unanswered[likeliest..=likeliest]) {
            return likeliest;
        }
        let mut suspects = 0..unanswered.len();
        while suspects.len() > 1 {
            let middle = suspects.start.midpoint(suspects.end);
            if fails(&unanswered[suspects.start..middle]) {
                suspects.end = middle;
            } else {
                suspects.start = middle;
            }
        }
        // The trouble may have had nothing to do with any one case.
        if fails(&unanswered[suspects.clone()]) {
            suspects.start
        } else {
            likeliest
        }
    }

    /// Until it has answered something, there is no telling a hang from a slow start.
    fn is_same(&self, first: &Trouble, later: &Trouble) -> bool {
        let is_in_doubt = matches!(later, Trouble::Hung) && self.slowest.is_none();
        discriminant(first) == discriminant(later) && !is_in_doubt
    }

    fn may_be_nan(trouble: &Trouble) -> bool {
        matches!(trouble, Trouble::Crashed(_))
    }

    fn has_time(&self) -> bool {
        let is_late = self
            .run
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline);
        !is_late && self.error.is_none() && !is_interrupted()
    }
}
