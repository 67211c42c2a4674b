//! A student's function in the figure language.

use super::answers::spoiled;
use super::judge::{Answers, Examinee};
use super::model::{Case, Exercise};
use super::shape::{Shape, sort_of};
use crate::builtins::ATTEMPT_WORK;
use crate::scene::Routine;
use crate::script::{Fault, Value};
use crate::worlds::language;

/// How many cases, and how many that end in an error, may be tried in all. Each call has a limit of
/// work, so these bound the time for which the page stands still.
const MOST_CALLS: usize = 3_000;
const MOST_ERRORS: usize = 20;

#[derive(Debug, thiserror::Error)]
enum Slip {
    #[error("there is no function called `{0}`")]
    NoFunction(String),
    #[error("`{function}` has to take {count} inputs")]
    OtherInputs { function: String, count: usize },
    #[error("the function ends here without giving an answer")]
    NoReturn,
    #[error("this cannot be worked out, since {0}")]
    NoNumber(&'static str),
    #[error("the answer has to be {wanted}, but this function gives {found}")]
    OtherShape { wanted: String, found: String },
}

#[derive(Clone)]
pub struct Student {
    routine: Routine,
    answer: Shape,
    calls: usize,
    errors: usize,
}

impl Exercise {
    /// The names of the built-ins that a student may call.
    pub fn allowed_builtins(&self) -> Vec<&'static str> {
        let builtins = language().library().signatures().iter();
        builtins
            .filter(|it| !self.bars.bar(it))
            .map(|it| it.name.as_str())
            .collect()
    }
}

impl Student {
    /// `offset` is where `code` starts in its source.
    pub fn compile(exercise: &Exercise, code: &str, offset: usize) -> Result<Self, Fault> {
        let function = exercise.function.clone();
        let inputs: Vec<&str> = exercise.inputs.iter().map(|it| it.name.as_str()).collect();
        let help = format!("start it with `{function}({}) = {{`", inputs.join(", "));

        let functions = Routine::all_in(language(), code, offset, &|it| exercise.bars.bar(it))?;
        let Some(found) = functions.into_iter().find(|it| it.name == function) else {
            return Err(Fault::new((offset..offset).into(), Slip::NoFunction(function)).help(help));
        };
        let routine = found.routine;
        let count = inputs.len();
        if routine.inputs().count() != count {
            let slip = Slip::OtherInputs { function, count };
            return Err(Fault::new(opening(&routine), slip).help(help));
        }
        if let Some(last_line) = routine.loose_end() {
            let help = "add a line that starts with `return`, and then has the answer";
            return Err(Fault::new(last_line, Slip::NoReturn).help(help));
        }
        Ok(Self::of(exercise, routine))
    }

    pub fn of(exercise: &Exercise, routine: Routine) -> Self {
        Self {
            routine,
            answer: exercise.answer,
            calls: 0,
            errors: 0,
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.routine.inputs()
    }

    /// Why and where the answer is spoiled, as by a division by zero, if it is.
    pub fn no_number(&self, inputs: &[Value]) -> Option<Fault> {
        let why = spoiled(&self.call(inputs).ok()?)?;
        let span = self.routine.spoiled_at(inputs, ATTEMPT_WORK)?;
        Some(Fault::new(span, Slip::NoNumber(why)))
    }

    /// The answer is of the right sort, or else undefined.
    pub fn call(&self, inputs: &[Value]) -> Result<Value, Fault> {
        let value = self.routine.call(inputs, None, ATTEMPT_WORK)?;
        let example = self.answer.example();
        if value.is_like(&example) || spoiled(&value).is_some() {
            return Ok(value);
        }
        let slip = Slip::OtherShape {
            wanted: sort_of(&example),
            found: sort_of(&value),
        };
        let advice = match (&example, &value) {
            (Value::Vec2(_), Value::List(_)) => Some("a vector has round brackets: `(x, y)`"),
            (Value::Vec2(_) | Value::Vec3(_), Value::Number(_)) => {
                Some("look at what follows `return`: a number only says how far, and not which way")
            }
            (Value::List(_), _) => Some("a list has square brackets: `[a, b]`"),
            _ => None,
        };
        Err(Fault::new(opening(&self.routine), slip).maybe_help(advice))
    }
}

/// The first character of its body.
fn opening(routine: &Routine) -> crate::script::Span {
    let start = routine.span().start;
    (start..start + 1).into()
}

impl Examinee for Student {
    type Trouble = Fault;

    fn answer(&mut self, cases: &[Case]) -> Answers<Fault> {
        let mut values = Vec::new();
        for case in cases {
            self.calls += 1;
            match self.call(&case.inputs) {
                Ok(value) => values.push(value),
                Err(fault) => {
                    self.errors += 1;
                    let trouble = Some(fault);
                    return Answers { values, trouble };
                }
            }
        }
        Answers {
            values,
            trouble: None,
        }
    }

    fn is_same(&self, first: &Fault, later: &Fault) -> bool {
        first.span == later.span
    }

    fn has_time(&self) -> bool {
        self.calls < MOST_CALLS && self.errors < MOST_ERRORS
    }
}
