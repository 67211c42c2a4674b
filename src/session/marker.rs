//! Judging handed-in work again, against the teacher's own lesson. No verdict or code of a figure in the file is used.

use std::sync::Arc;

use super::answers::{Given, Record, Tried};
use super::workbook::Entry;
use crate::lesson::{
    Exercise, Got, Lesson, Marking, OpenLesson, Question, Saved, Slip, Student, Task,
};
use crate::scene::Outcome;

/// The most versions of one student's code that are tried.
const MAX_VERSIONS: usize = 10;

/// How a student did on one question, level or exercise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judged {
    /// From 0 to 1, for their best try.
    pub mark: f64,
    /// Each different one, in any of their tries, as a label.
    pub mistakes: Vec<String>,
    /// Whether they asked to be shown before they had it right.
    pub saw_answer: bool,
}

impl Judged {
    fn right() -> Self {
        Self {
            mark: 1.0,
            ..Self::default()
        }
    }

    fn wrong(mistake: impl Into<String>) -> Self {
        Self {
            mistakes: vec![mistake.into()],
            ..Self::default()
        }
    }

    fn add(&mut self, later: Self) {
        self.mark = self.mark.max(later.mark);
        for mistake in later.mistakes {
            if !self.mistakes.contains(&mistake) {
                self.mistakes.push(mistake);
            }
        }
    }
}

/// It keeps the lesson's figures as they open, so one can mark many students.
pub struct Marker(OpenLesson);

impl Marker {
    pub fn new(lesson: Arc<Lesson>) -> Self {
        Self(OpenLesson::new(lesson))
    }

    /// What they tried once they had it right was only curiosity, and once they had been shown it was only copying.
    fn best(record: &Record, judge: impl Fn(&Tried) -> Judged) -> Judged {
        let mut best = Judged::default();
        for tried in &record.tries {
            if best.mark == 1.0 {
                break;
            }
            if tried.answer == Given::Revealed {
                best.saw_answer = true;
                break;
            }
            best.add(judge(tried));
        }
        best
    }

    /// The lesson with its figures as the student had them, if they can be had so.
    fn replayed(&self, tried: &Tried) -> Option<OpenLesson> {
        let scenes = tried
            .scenes
            .iter()
            .map(|packed| Saved::unpacked(packed).ok());
        self.0.replayed(
            &scenes
                .take(self.0.lesson.figures.len())
                .collect::<Option<Vec<_>>>()?,
        )
    }

    pub fn question(&self, index: usize, record: &Record) -> Judged {
        let mut judged = Self::best(record, |tried| {
            let question = match tried.scenes.is_empty() {
                true => self.0.question(index).ok(),
                false => self
                    .replayed(tried)
                    .and_then(|open| open.question(index).ok()),
            };
            question.map_or_else(|| Judged::wrong(NOT_REPLAYED), |it| judge(&it, tried))
        });
        // Trying every option earns nothing.
        if let Ok(Task::Choose(options)) = self.0.question(index).map(|it| it.task) {
            let wrong = options.iter().filter(|it| !it.is_correct).count().max(1);
            judged.mark *= (1.0 - judged.mistakes.len() as f64 / wrong as f64).max(0.0);
        }
        judged
    }

    pub fn level(&self, figure: usize, record: &Record) -> Judged {
        Self::best(record, |tried| {
            let standing = self
                .replayed(tried)
                .and_then(|open| open.scene(figure).ok()?.standing());
            match standing.is_some_and(|it| it.outcome == Outcome::Won) {
                true => Judged::right(),
                false => Judged::wrong(NOT_REPLAYED),
            }
        })
    }

    /// Code that once passed is kept, so each earlier version is tried if the latest fails.
    pub fn exercise(exercise: &Exercise, entry: &Entry) -> Judged {
        let mut versions = entry
            .code
            .iter()
            .chain(entry.earlier.iter().rev())
            .take(MAX_VERSIONS);
        let latest = versions
            .next()
            .map(|code| examine(exercise, code))
            .unwrap_or_default();
        let mut others = versions.filter(|&code| Some(code) != entry.code.as_ref());
        match latest.mark < 1.0 && others.any(|code| examine(exercise, code).mark == 1.0) {
            true => Judged::right(),
            false => latest,
        }
    }
}

const NOT_REPLAYED: &str = "Their scene does not give that result in this lesson's figure.";

fn judge(question: &Question, tried: &Tried) -> Judged {
    match (&question.task, &tried.answer) {
        (Task::Choose(options), Given::Chosen { number, text }) => {
            let by_text = options.iter().find(|it| *it.text == **text);
            match by_text.or_else(|| options.get(number.checked_sub(1)?)) {
                Some(option) if option.is_correct => Judged::right(),
                Some(option) => Judged::wrong(format!("Chose “{}”", option.text)),
                None => Judged::default(),
            }
        }
        (Task::Calculate(parts), Given::Typed(typed)) => {
            let mut judged = Judged::default();
            let mut right = 0;
            for (part, typed) in parts.iter().zip(typed) {
                let mistake = match part.mark(typed) {
                    Marking::Right => {
                        right += 1;
                        continue;
                    }
                    Marking::Unread(_) => continue,
                    Marking::Wrong(Slip::Other) => format!(
                        "Answered {}",
                        typed.split_whitespace().collect::<Vec<_>>().join(" ")
                    ),
                    Marking::Wrong(slip) => format!("Got the hint “{slip}”"),
                };
                judged.mistakes.push(part.lettered(&mistake));
            }
            judged.mark = f64::from(right) / parts.len() as f64;
            judged
        }
        (Task::Reach { is_met: true, .. }, Given::Reached) if !tried.scenes.is_empty() => {
            Judged::right()
        }
        (Task::Reach { .. }, Given::Reached) => Judged::wrong(NOT_REPLAYED),
        // It has become another kind of question since.
        _ => Judged::default(),
    }
}

/// Each call of a student's function has a limit of work, so an endless loop soon fails.
fn examine(exercise: &Exercise, code: &str) -> Judged {
    let Ok(mut student) = Student::compile(exercise, code, 0) else {
        return Judged::wrong("Their code has an error, and does not run.");
    };
    match exercise
        .examine(&mut student)
        .map(|verdict| verdict.failure)
    {
        Ok(None) => Judged::right(),
        Ok(Some(failure)) => Judged::wrong(match (failure.mistake, failure.got) {
            (Some(mistake), _) => format!("Got the hint “{}”", mistake.hint),
            (None, Got::Trouble(fault)) => format!("Their code stops: {}.", fault.message()),
            (None, Got::Answer(_)) => "Their code gives a wrong answer.".into(),
        }),
        // The fault is the author's, and has been reported.
        Err(_) => Judged::default(),
    }
}
