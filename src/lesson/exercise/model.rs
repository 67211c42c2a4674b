//! An exercise, once its parts have been read.

use std::sync::{Arc, OnceLock};

use super::shape::Shape;
use super::shrink::Ranges;
use crate::figure::text::Macros;
use crate::scene::Routine;
use crate::script::{Fault, Signature, Span, Value};

/// The most work that one call of any of the author's code may do.
pub(super) const AUTHORS_WORK: u64 = crate::builtins::ATTEMPT_WORK;

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub inputs: Vec<Value>,
    /// What the solution gives.
    pub expected: Value,
}

#[derive(Debug)]
pub struct Cases {
    /// The odd ones come last, so that a program that one of them crashes has shown its other faults.
    pub all: Vec<Case>,
    pub(super) ranges: Ranges,
}

#[derive(Debug)]
pub struct Input {
    pub name: String,
    pub shape: Shape,
}

/// A wrong way to write the function, which students are known to take.
#[derive(Debug)]
pub struct Mistake {
    pub name: String,
    /// What to say to someone whose results match.
    pub hint: String,
    pub routine: Routine,
    pub line: Span,
}

/// Some code, and where it starts in the lesson.
#[derive(Debug)]
pub struct Listing {
    pub text: String,
    pub offset: usize,
}

/// Which built-ins a student may not call.
#[derive(Debug, Default)]
pub struct Bars {
    /// Elementary ones that are barred all the same.
    pub without: Vec<String>,
    /// Others that are allowed.
    pub with: Vec<String>,
}

impl Bars {
    pub fn bar(&self, builtin: &Signature) -> bool {
        let is_allowed = builtin.is_elementary || self.with.contains(&builtin.name);
        !is_allowed || self.without.contains(&builtin.name)
    }
}

#[derive(Debug)]
pub struct Exercise {
    /// What the student's function is to be called.
    pub function: String,
    pub inputs: Vec<Input>,
    pub answer: Shape,
    /// Whether the answer is sometimes that there is none.
    pub may_have_none: bool,

    /// These and the hints may hold `code` and $maths$.
    pub task: String,
    pub hints: Vec<String>,
    pub starter: Listing,
    pub solution: Listing,
    pub mistakes: Vec<Arc<Mistake>>,
    pub bars: Bars,

    pub(super) solver: Routine,
    /// Gives a list of inputs for each seed.
    pub(super) maker: Routine,
    pub(super) allowed: Option<Routine>,
    pub(super) also_right: Option<Routine>,
    pub(super) edge_cases: Vec<Case>,
    /// They are made when they are first needed.
    pub(super) cases: OnceLock<Result<Cases, Fault>>,

    pub(super) picture: Listing,
    pub(super) macros: Macros,
}
