//! Finds what is wrong with a lesson before a reader does.

mod exercises;
mod figures;
mod prose;
mod questions;
mod report;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use report::Finding;
use report::Report;

use super::{Lesson, OpenLesson};

/// Every fault and note in `lesson`, or in just one `figure` of it. Links may lead to any of `neighbours`.
pub fn check(
    lesson: &Arc<Lesson>,
    figure: Option<usize>,
    neighbours: &[Arc<Lesson>],
) -> Vec<Finding> {
    let _fonts = lesson.fonts.usable.lend();
    let mut report = Report::new(lesson);
    for problem in &lesson.fonts.problems {
        report.error(problem.clone());
    }
    let mut open = OpenLesson::new(Arc::clone(lesson));
    for index in figure.map_or(0..lesson.figures.len(), |figure| figure..figure + 1) {
        figures::check(index, &mut report);
        exercises::check(&open, index, &mut report);
    }
    if figure.is_none() {
        prose::check(&open, neighbours, &mut report);
    }
    for index in (0..lesson.questions.len())
        .filter(|&it| figure.is_none() || lesson.questions[it].code.home == figure)
    {
        questions::check(&mut open, index, &mut report);
    }
    if figure.is_none() && lesson.has_versions() {
        questions::check_versions(&mut open, &mut report);
    }
    report.findings
}
