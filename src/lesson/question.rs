//! A question, put together from the lines of its block.

use std::sync::Arc;

use super::marking::Calculation;
use crate::scene::{Choice, Preset, QuestionPart};
use crate::script::{Fault, Span};

#[derive(Debug, thiserror::Error)]
enum Malformed {
    #[error("a question starts with `ask(\"…\")`")]
    NoAsk,
    #[error("a question has only one `ask`")]
    TwoAsks,
    #[error("a question has one `answer`, or one `goal`, or some `option` lines")]
    NotOneKind,
    #[error("no option is marked `correct: true`")]
    NoRightOption,
    #[error("a `hint` goes with an `answer`")]
    StrayHint,
    #[error("a `solution` goes with a `goal`, which has only one")]
    StraySolution,
}

/// A question as it is put to the reader.
#[derive(Clone, Debug)]
pub struct Question {
    pub prompt: Arc<str>,
    pub task: Task,
    pub explanation: Option<Arc<str>>,
    /// The arguments that it is given and has no use for.
    pub ignored: Vec<Fault>,
}

#[derive(Clone, Debug)]
pub enum Task {
    Choose(Vec<Choice>),
    Calculate(Calculation),
    Reach {
        is_met: bool,
        solution: Option<Preset>,
    },
}

impl Task {
    /// What stands over a question of this kind.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Choose(_) => "Predict",
            Self::Calculate(_) => "Work it out",
            Self::Reach { .. } => "Try it",
        }
    }
}

impl Question {
    /// Checks that the parts make one whole question of one kind.
    pub fn from_parts(parts: Vec<QuestionPart>, fence: Span) -> Result<Self, Fault> {
        let mut ignored = Vec::new();
        let mut parts = parts.into_iter().peekable();
        while let Some(QuestionPart::Ignored(fault)) =
            parts.next_if(|it| matches!(it, QuestionPart::Ignored(_)))
        {
            ignored.push(fault);
        }
        let Some(QuestionPart::Ask(prompt)) = parts.next() else {
            return Err(Fault::new(fence, Malformed::NoAsk));
        };
        let mut tasks = Vec::new();
        let mut options = Vec::new();
        let mut hints = Vec::new();
        let mut solutions = Vec::new();
        let mut explanation = None;
        for part in parts {
            match part {
                QuestionPart::Ask(_) => {
                    return Err(Fault::new(fence, Malformed::TwoAsks));
                }
                QuestionPart::Answer {
                    value,
                    within,
                    unit,
                } => {
                    tasks.push(Task::Calculate(Calculation::new(value, within, unit)));
                }
                QuestionPart::Hint(hint) => hints.push(hint),
                QuestionPart::Ignored(fault) => ignored.push(fault),
                QuestionPart::Goal { is_met } => tasks.push(Task::Reach {
                    is_met,
                    solution: None,
                }),
                QuestionPart::Solution(solution) => solutions.push(solution),
                QuestionPart::Option(option) => options.push(option),
                QuestionPart::Explain(text) => explanation = Some(text),
            }
        }
        tasks.extend((!options.is_empty()).then_some(Task::Choose(options)));
        let Ok([mut task]) = <[Task; 1]>::try_from(tasks) else {
            return Err(Fault::new(fence, Malformed::NotOneKind));
        };
        match &mut task {
            Task::Calculate(calculation) => calculation.hints.append(&mut hints),
            Task::Reach { solution, .. } => *solution = solutions.pop(),
            Task::Choose(options) if !options.iter().any(|option| option.is_correct) => {
                return Err(Fault::new(fence, Malformed::NoRightOption));
            }
            Task::Choose(_) => {}
        }
        if !hints.is_empty() {
            Err(Fault::new(fence, Malformed::StrayHint))
        } else if !solutions.is_empty() {
            Err(Fault::new(fence, Malformed::StraySolution))
        } else {
            Ok(Self {
                prompt,
                task,
                explanation,
                ignored,
            })
        }
    }
}
