//! A question, put together from the lines of its block.

use std::sync::Arc;

use super::marking::Calculation;
use crate::scene::{Choice, Preset, QuestionPart, Unmet, random};
use crate::script::{Fault, Span};

/// Each has a letter.
const MAX_PARTS: usize = 26;

#[derive(Debug, thiserror::Error)]
enum Malformed {
    #[error("a question starts with `ask(\"…\")`")]
    NoAsk,
    #[error("a question has only one `ask`")]
    TwoAsks,
    #[error("a question has some `answer` lines, or some `option` lines, or one `goal`")]
    NotOneKind,
    #[error("a question can have {MAX_PARTS} parts")]
    TooManyParts,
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
    /// The first `require` that does not hold.
    pub unmet: Option<Unmet>,
}

#[derive(Clone, Debug)]
pub enum Task {
    Choose(Vec<Choice>),
    /// Its parts, of which there is at least one.
    Calculate(Vec<Calculation>),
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
        let mut unmet = None;
        let mut prompt = None;
        let mut calculations: Vec<Calculation> = Vec::new();
        let mut tasks = Vec::new();
        let mut options = Vec::new();
        let mut hints = Vec::new();
        let mut solutions = Vec::new();
        let mut explanation = None;
        for part in parts {
            match part {
                QuestionPart::Ignored(fault) => ignored.push(fault),
                QuestionPart::Unmet(it) => unmet = unmet.or(Some(it)),
                QuestionPart::Ask(text) if prompt.is_none() => prompt = Some(text),
                _ if prompt.is_none() => return Err(Fault::new(fence, Malformed::NoAsk)),
                QuestionPart::Ask(_) => {
                    return Err(Fault::new(fence, Malformed::TwoAsks));
                }
                QuestionPart::Answer {
                    value,
                    within,
                    unit,
                    label,
                } => calculations.push(Calculation {
                    label,
                    hints: std::mem::take(&mut hints),
                    ..Calculation::new(value, within, unit)
                }),
                // A hint is for the answer before it, or else for the first.
                QuestionPart::Hint(hint) => match calculations.last_mut() {
                    Some(calculation) => calculation.hints.push(hint),
                    None => hints.push(hint),
                },
                QuestionPart::Goal { is_met } => tasks.push(Task::Reach {
                    is_met,
                    solution: None,
                }),
                QuestionPart::Solution(solution) => solutions.push(solution),
                QuestionPart::Option(option) => options.push(option),
                QuestionPart::Explain(text) => explanation = Some(text),
            }
        }
        let prompt = prompt.ok_or_else(|| Fault::new(fence, Malformed::NoAsk))?;
        tasks.extend((!calculations.is_empty()).then_some(Task::Calculate(calculations)));
        tasks.extend((!options.is_empty()).then_some(Task::Choose(options)));
        let Ok([mut task]) = <[Task; 1]>::try_from(tasks) else {
            return Err(Fault::new(fence, Malformed::NotOneKind));
        };
        match &mut task {
            Task::Calculate(parts) if parts.len() > MAX_PARTS => {
                return Err(Fault::new(fence, Malformed::TooManyParts));
            }
            Task::Calculate(parts) if parts.len() > 1 => {
                for (part, letter) in parts.iter_mut().zip('a'..) {
                    part.letter = Some(letter);
                }
            }
            Task::Reach { solution, .. } => *solution = solutions.pop(),
            Task::Choose(options) if !options.iter().any(|option| option.is_correct) => {
                return Err(Fault::new(fence, Malformed::NoRightOption));
            }
            Task::Choose(_) | Task::Calculate(_) => {}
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
                unmet,
            })
        }
    }

    /// Puts any options in this version's order. n options have n! orders, and none comes twice in n! versions running.
    pub(super) fn shuffle(&mut self, version: u32, seed: f64) {
        let Task::Choose(all) = &mut self.task else {
            return;
        };
        let mut options: Vec<Choice> = all.iter().filter(|it| !it.stays).cloned().collect();
        // Each digit of the version, in the factorial number system, turns a shorter run of the options.
        let mut rest = version as usize;
        for length in (2..=options.len()).rev() {
            options[..length].rotate_left(rest % length);
            rest /= length;
        }
        // A Fisher–Yates shuffle that is the same for every version then hides that pattern.
        let mut chance = seed;
        for last in (1..options.len()).rev() {
            chance = random(chance);
            options.swap(last, (chance * (last + 1) as f64) as usize);
        }
        for (place, option) in all.iter_mut().filter(|it| !it.stays).zip(options) {
            *place = option;
        }
    }
}
