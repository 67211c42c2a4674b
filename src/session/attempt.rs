//! A reader's attempts at one question, and what is said back.

use crate::lesson::{Calculation, Marking, Question, Task};

pub enum Answer {
    /// The option with this index.
    Choose(usize),
    /// What is typed for each part.
    Check(Vec<String>),
    /// What was typed has been changed, so its marking no longer holds.
    Edit,
    /// Show the answer, or put the figure in the state that solves it.
    Reveal,
    /// Put the figure back as it was when the reader met the goal.
    Recall,
}

#[derive(Clone, Default)]
pub struct Attempt {
    pub chosen: Option<usize>,
    pub has_reached_goal: bool,
    /// One for each part, or none.
    markings: Vec<Marking>,
    is_revealed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    GoalReached,
    Wrong,
    /// The reader has asked to be shown.
    Revealed,
    /// What was typed could not be marked.
    Unread,
}

impl Verdict {
    /// Whether the question now counts as done.
    pub fn is_success(self) -> bool {
        matches!(self, Self::Right | Self::GoalReached)
    }

    /// Whether the question's explanation follows.
    pub fn explains(self) -> bool {
        self.is_success() || self == Self::Revealed
    }
}

pub struct Reply {
    pub verdict: Verdict,
    pub words: String,
}

impl Attempt {
    pub(super) fn answer(&mut self, answer: &Answer, question: &Question) {
        match (answer, &question.task) {
            (&Answer::Choose(option), _) => self.chosen = Some(option),
            (Answer::Check(typed), Task::Calculate(parts)) => {
                let typed = typed
                    .iter()
                    .map(String::as_str)
                    .chain(std::iter::repeat(""));
                self.markings = parts
                    .iter()
                    .zip(typed)
                    .map(|(part, typed)| part.mark(typed))
                    .collect();
                self.is_revealed = false;
            }
            (Answer::Check(_) | Answer::Recall, _) => {}
            (Answer::Edit, _) => self.markings.clear(),
            (Answer::Reveal, _) => self.is_revealed = true,
        }
    }

    pub fn is_begun(&self) -> bool {
        self.chosen.is_some() || !self.markings.is_empty() || self.is_revealed
    }

    /// Whether anything that was typed could be marked.
    pub(super) fn was_read(&self) -> bool {
        self.markings
            .iter()
            .any(|it| !matches!(it, Marking::Unread(_)))
    }

    pub fn reply(&self, question: &Question) -> Option<Reply> {
        let (verdict, words) = match &question.task {
            Task::Choose(options) => {
                let option = options.get(self.chosen?)?;
                let verdict = if option.is_correct {
                    Verdict::Right
                } else {
                    Verdict::Wrong
                };
                (verdict, option.why.as_deref().unwrap_or_default().into())
            }
            Task::Calculate(parts)
                if self.is_revealed
                    && let Some(answer) = Calculation::key(parts) =>
            {
                (Verdict::Revealed, format!("The answer is {answer}."))
            }
            Task::Calculate(_) if self.markings.is_empty() => return None,
            Task::Calculate(parts) => return Some(to_parts(parts, &self.markings)),
            Task::Reach { .. } if self.has_reached_goal => (Verdict::GoalReached, String::new()),
            Task::Reach { .. } if self.is_revealed => (
                Verdict::Revealed,
                "That is one way. Can you find it by hand?".into(),
            ),
            Task::Reach { .. } => return None,
        };
        Some(Reply { verdict, words })
    }
}

fn to_parts(parts: &[Calculation], markings: &[Marking]) -> Reply {
    let mut verdict = Verdict::Right;
    let mut sentences = Vec::new();
    for (part, marking) in parts.iter().zip(markings) {
        sentences.push(part.lettered(&match marking {
            Marking::Right => "is right.".into(),
            Marking::Wrong(slip) => {
                verdict = Verdict::Wrong;
                slip.to_string()
            }
            Marking::Unread(problem) => {
                if verdict == Verdict::Right {
                    verdict = Verdict::Unread;
                }
                problem.clone()
            }
        }));
    }
    sentences.retain(|_| verdict != Verdict::Right);
    let words = sentences.join(" ");
    Reply { verdict, words }
}
