//! What a reader is shown of their own kept answers.

use super::answers::{Given, Record};
use super::progress::Progress;
use super::reading::Reading;

/// A question's last answer, from an earlier run or from a hand-in.
pub enum Recollection {
    /// As a label.
    Answer(String),
    /// The scene that met its goal, which [`super::Answer::Recall`] brings back.
    Scene,
}

impl Reading {
    /// Nothing once the question has been tried in this run.
    pub fn recollection(&self, question: usize, progress: &Progress) -> Option<Recollection> {
        let record = progress.record(self.lesson(), question)?;
        let attempt = self.attempt(question);
        if attempt.has_reached_goal {
            return None;
        }
        let words = match &record.last_answer()?.answer {
            Given::Reached => return Some(Recollection::Scene),
            _ if attempt.is_begun() => return None,
            Given::Typed(parts) => parts.join("; ").replace('$', "\\$"),
            Given::Chosen { text, .. } => text.clone(),
            Given::Won { .. } | Given::Revealed => return None,
        };
        Some(Recollection::Answer(format!("Your last answer: {words}")))
    }
}

/// What a hand-in would hold, and how much of it is from this lesson, for the student to look over first.
pub fn what_is_handed_in(reading: Option<&Reading>, progress: &Progress) -> String {
    let mut words = "The file holds your name, and your answers and code for every lesson. Give it to your teacher, \
                     or open it in carom on another machine to go on there.".to_owned();
    let Some(lesson) = reading.map(Reading::lesson) else {
        return words;
    };
    let questions = 0..lesson.questions.len();
    let record = |question| progress.record(lesson, question);
    let answered = questions
        .clone()
        .filter(|&it| record(it).and_then(Record::last_answer).is_some());
    let entries = lesson
        .exercises()
        .map(|it| progress.workbook.entry(lesson, it));
    let written = entries.filter(|it| it.code.is_some() || !it.earlier.is_empty());
    if !questions.is_empty() {
        words += &format!(
            " In this lesson you have answered {} of {}.",
            answered.count(),
            questions.len()
        );
    }
    if lesson.exercises().next().is_some() {
        words += &format!(
            " You have written code for {} of {}.",
            written.count(),
            lesson.exercises().count()
        );
    }
    let is_only_ticked =
        |it| progress.is_answered(lesson, it) && !record(it).is_some_and(Record::is_done);
    if questions.clone().any(is_only_ticked) {
        words +=
            " An older carom kept only the tick for some of its questions, so answer those again.";
    }
    words
}
