//! A student's program, as something to examine.
//!
//! Its first run has every case, and decides the verdict. Later runs only look for a better case to
//! show, so they are silent and impatient, and have a deadline.

use std::ffi::OsString;
use std::io;
use std::time::{Duration, Instant};

use super::family::is_interrupted;
use super::json;
use super::run::{Run, Trouble};
use crate::cli::output::tell;
use crate::lesson::{Answers, Case, Error, Examinee, Exercise, Failure, Got};

/// What the later runs have between them.
const SEARCH_TIME: Duration = Duration::from_secs(7);
/// The most that is spent on one run that only times the program, or shows what it prints.
const SIDE_RUN: Duration = Duration::from_secs(2);
/// A later run may wait this long for an answer, on top of twice what the program takes to start.
const SHORT_WAIT: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
enum NotRun {
    #[error("cannot run `{}`: {}", .0.display(), .1)]
    Failed(OsString, io::Error),
    #[error("the test was interrupted")]
    Interrupted,
}

pub struct Program<'a> {
    exercise: &'a Exercise,
    /// How the next run is to go.
    run: Run<'a>,
    /// Whether the wait for an answer has been cut down to suit the program.
    is_timed: bool,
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
            run,
            is_timed: false,
            error: None,
        }
    }

    fn ask(&mut self, cases: &[Case]) -> Answers<Trouble> {
        let question = |case| json::input(self.exercise, case).to_string();
        let questions: Vec<String> = cases.iter().map(question).collect();
        self.run.ask(&questions).unwrap_or_else(|error| {
            self.error = Some(error);
            Answers {
                values: Vec::new(),
                trouble: Some(Trouble::Silent),
            }
        })
    }

    /// A run with no input shows how long the program takes to start.
    fn time_its_start(&mut self) {
        if !std::mem::replace(&mut self.is_timed, true) {
            let clock = Instant::now();
            // A program that does not end when its input does would use up all of the time.
            self.run.patience = SIDE_RUN;
            self.ask(&[]);
            self.run.patience = SHORT_WAIT + 2 * clock.elapsed();
        }
    }

    /// Says if it could not be run. Otherwise it runs it on the case that is shown, for the sake of what it prints.
    pub fn finish(mut self, failure: Option<&Failure<Trouble>>) -> Result<(), Error> {
        if is_interrupted() {
            return Err(Error::new(NotRun::Interrupted));
        }
        if let Some(error) = self.error {
            return Err(Error::new(NotRun::Failed(
                self.run.command[0].clone(),
                error,
            )));
        }
        if let Some(failure) = failure
            && !matches!(failure.got, Got::Trouble(Trouble::Hung))
        {
            tell(&"--- running it once more, on the case below ---");
            self.run.is_heard = true;
            self.run.deadline = Some(Instant::now() + SIDE_RUN);
            self.ask(std::slice::from_ref(&failure.case));
        }
        Ok(())
    }
}

impl Examinee for Program<'_> {
    type Trouble = Trouble;
    const STOPS_AT_NAN: bool = true;

    fn answer(&mut self, cases: &[Case]) -> Answers<Trouble> {
        if self.run.deadline.is_some() {
            self.time_its_start();
            return self.ask(cases);
        }
        let answers = self.ask(cases);
        self.run.is_heard = false;
        self.run.deadline = Some(Instant::now() + SEARCH_TIME);
        answers
    }

    /// It is the first, unless the program held some answers back. Then it is found by bisection.
    fn culprit(&mut self, unanswered: &[Case]) -> usize {
        let mut fails = |cases: &[Case]| self.has_time() && self.answer(cases).trouble.is_some();
        if fails(&unanswered[..1]) {
            return 0;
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
        let is_confirmed = fails(&unanswered[suspects.clone()]) && self.has_time();
        if is_confirmed { suspects.start } else { 0 }
    }

    fn has_time(&self) -> bool {
        let is_late = self
            .run
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline);
        !is_late && self.error.is_none() && !is_interrupted()
    }
}
