//! The words of a question's slides, and of an exercise's.

use super::text_box::Paragraph;
use crate::export::wording::{literally, one_way};
use crate::figure::Role;
use crate::lesson::{Calculation, Exercise, Question, Task};

const KICKER_SIZE: f64 = 18.0;
const PROMPT_SIZE: f64 = 32.0;
const ANSWER_SIZE: f64 = 28.0;
const REMARK_SIZE: f64 = 24.0;

fn kicker(words: &str) -> Paragraph {
    Paragraph::new(words.to_uppercase(), KICKER_SIZE, Role::Muted)
}

fn plain(words: String) -> Paragraph {
    Paragraph::new(words, ANSWER_SIZE, Role::Ink)
}

fn right(words: String) -> Paragraph {
    Paragraph::new(words, ANSWER_SIZE, Role::Force).bold()
}

pub fn paragraphs(question: &Question, is_answered: bool) -> Vec<Paragraph> {
    let prompt = Paragraph::new(&*question.prompt, PROMPT_SIZE, Role::Ink);
    let mut paragraphs = vec![
        kicker(question.task.name()),
        Paragraph { gap: 0.3, ..prompt },
    ];
    let mut remarks = Vec::new();
    match &question.task {
        Task::Choose(options) => {
            for (option, letter) in options.iter().zip(('a'..='z').cycle()) {
                let words = format!("({letter}) {}", option.text);
                paragraphs.push(match (is_answered, option.is_correct) {
                    (false, _) => plain(words),
                    (true, true) => right(words + " ✓"),
                    (true, false) => Paragraph {
                        role: Role::Muted,
                        ..plain(words)
                    },
                });
                remarks.extend(option.why.as_deref().filter(|_| option.is_correct));
            }
        }
        Task::Calculate(parts) => {
            paragraphs.extend(parts.iter().filter_map(|it| part(it, is_answered)))
        }
        Task::Reach { solution, .. } if is_answered => {
            paragraphs.push(right(literally(&one_way(solution.as_ref()))))
        }
        Task::Reach { .. } => {}
    }
    remarks.extend(question.explanation.as_deref());
    let remarks = remarks.into_iter().filter(|_| is_answered);
    paragraphs.extend(remarks.map(|words| Paragraph::new(words, REMARK_SIZE, Role::Ink)));
    paragraphs
}

fn part(part: &Calculation, is_answered: bool) -> Option<Paragraph> {
    if !is_answered {
        return part.label.is_some().then(|| plain(part.name()));
    }
    let answer = literally(&part.written().unwrap_or_else(|| "undefined".into()));
    Some(right(match part.label {
        Some(_) => format!("{}: {answer}", part.name()),
        None => part.lettered(&answer),
    }))
}

pub fn of_exercise(exercise: &Exercise) -> Vec<Paragraph> {
    let paragraph = |words: &str| plain(words.replace('\n', " ").replace('`', ""));
    let task = exercise.task.split("\n\n").map(paragraph);
    [kicker("Write it")].into_iter().chain(task).collect()
}
