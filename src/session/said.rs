//! What is said back to a reader, in the same words in the window and on the site.

use super::attempt::{Reply, Verdict};
use super::exercise::Sheet;
use crate::figure::Role;
use crate::lesson::{Exercise, Question};
use crate::script::Fault;

pub struct Said {
    /// It comes first, in bold, and may be empty.
    pub lead: String,
    pub words: String,
    pub role: Role,
}

impl Said {
    fn new(lead: impl Into<String>, words: impl Into<String>, role: Role) -> Self {
        Self {
            lead: lead.into(),
            words: words.into(),
            role,
        }
    }

    pub fn to_an_answer(reply: &Reply, question: &Question) -> Self {
        let (lead, role) = match reply.verdict {
            Verdict::Right => ("Right.", Role::Force),
            Verdict::GoalReached => ("You did it.", Role::Force),
            Verdict::Wrong => ("Not quite.", Role::Wrong),
            Verdict::Revealed | Verdict::Unread => ("", Role::Ink),
        };
        let explanation = question.explanation.as_deref();
        let explanation = explanation.filter(|_| reply.verdict.explains());
        let words = [&reply.words, explanation.unwrap_or_default()].join(" ");
        Self::new(lead, words.trim(), role)
    }

    /// The code's error, or how its last test went. A fault is the author's.
    pub fn to_code(sheet: &Sheet) -> Result<Self, &Fault> {
        let line_of = |fault: &Fault| {
            let before = &sheet.code[..sheet.code.floor_char_boundary(fault.span.start)];
            1 + before.matches('\n').count()
        };
        let mistake = |fault: &Fault| {
            let lead = format!("Line {}.", line_of(fault));
            Ok(Self::new(lead, fault.in_sentences(), Role::Wrong))
        };
        if let Some(fault) = sheet.error() {
            return mistake(fault);
        }
        let verdict = match (&sheet.verdict, &sheet.no_number) {
            (Some(verdict), _) => verdict.as_ref()?,
            (None, Some(fault)) => return mistake(fault),
            (None, None) => {
                let words = "The figure below runs your code as you type. Test tries it on hundreds of cases.";
                return Ok(Self::new("", words, Role::Muted));
            }
        };
        let Some(failure) = &verdict.failure else {
            let cases = verdict.cases;
            let words =
                format!("Your function is right in all {cases} cases, the awkward ones too.");
            return Ok(Self::new("It passes.", words, Role::Force));
        };
        let mut words = sheet.exercise.explain(failure);
        if sheet.is_stale {
            return Ok(Self::new("Before your change:", words, Role::Muted));
        }
        if let Some(fault) = &sheet.no_number {
            words += &format!(" See line {}.", line_of(fault));
        }
        Ok(Self::new("Not yet.", words, Role::Wrong))
    }

    /// The first few of an exercise's hints.
    pub fn hints(exercise: &Exercise, asked_for: usize) -> impl Iterator<Item = Self> {
        let count = exercise.hints.len();
        (1..=asked_for)
            .zip(&exercise.hints)
            .map(move |(number, hint)| {
                Self::new(format!("Hint {number} of {count}."), &**hint, Role::Muted)
            })
    }

    pub fn under_the_reminder(exercise: &Exercise) -> Self {
        let names = format!("`{}`.", exercise.allowed_builtins().join("`, `"));
        Self::new("You can use", names, Role::Muted)
    }

    pub fn under_the_solution() -> Self {
        let words = "Your own code is below, as you left it.";
        Self::new("That is one way.", words, Role::Muted)
    }
}
