//! A case and its answers in words, for the page and for the command line. Code is between backticks.

use super::answers::{is_none, spoiled};
use super::judge::{Failure, Got};
use super::model::{Case, Exercise};
use super::shape::{brief, sort_of};
use crate::script::{Fault, Value};

impl Exercise {
    /// Such as "`p = (2, 1)` and `a = (0, 0)`".
    pub fn describe(&self, case: &Case) -> String {
        let named = self.inputs.iter().zip(&case.inputs);
        let mut inputs: Vec<String> = named
            .map(|(input, value)| format!("`{} = {}`", input.name, brief(value)))
            .collect();
        let last = inputs.pop().unwrap_or_default();
        if inputs.is_empty() {
            return last;
        }
        format!("{} and {last}", inputs.join(", "))
    }

    /// What a student is told of a failure in the figure language.
    pub fn explain(&self, Failure { case, got, mistake }: &Failure<Fault>) -> String {
        let words = match got {
            Got::Answer(answer) => self.compare(case, answer),
            Got::Trouble(fault) => format!(
                "With {}, it stops. {}",
                self.describe(case),
                fault.in_sentences()
            ),
        };
        match mistake {
            Some(mistake) => format!("{} {words}", mistake.hint),
            None => words,
        }
    }

    /// What went wrong, for an answer that is not accepted.
    pub fn compare(&self, case: &Case, answer: &Value) -> String {
        let expected = match &case.expected {
            none if is_none(none) => "there is no answer".into(),
            value if self.also_right.is_some() => format!("a right answer is `{}`", brief(value)),
            value => format!("the answer is `{}`", brief(value)),
        };
        let yours = match answer {
            _ if let Some(why) = spoiled(answer) => format!("cannot be worked out: {why}."),
            Value::Undefined(_) if self.may_have_none => "gives none.".into(),
            Value::Undefined(_) => {
                "gives none. Does every way through it end in a `return`?".into()
            }
            _ if !self.answer.fits(answer) => {
                let wanted = sort_of(&self.answer.example());
                format!("gives `{}`, which is not {wanted}.", brief(answer))
            }
            _ => format!("gives `{}`.", brief(answer)),
        };
        format!(
            "With {}, {expected}, but yours {yours}",
            self.describe(case)
        )
    }
}
