//! What there is to mark, and how one student did on all of it.

use std::sync::Arc;

use super::files::Student;
use crate::export::Made;
use crate::lesson::{Exercise, Lesson, OpenLesson, Selection};
use crate::session::{
    HandIn, Judged, Marker, counted_levels, level_fingerprint, question_fingerprint,
};

pub struct Column {
    pub heading: String,
    /// Its index in the selection.
    lesson: usize,
    name: String,
    task: Task,
}

enum Task {
    Question { index: usize, fingerprint: String },
    Level { figure: usize, fingerprint: String },
    Exercise(Arc<Exercise>),
}

/// In the order of the lessons. What has an error cannot be marked, and is left out.
pub fn columns(selection: &Selection, made: &mut Made) -> Vec<Column> {
    let mut columns = Vec::new();
    for (index, lesson) in selection.lessons.iter().enumerate() {
        let mut tasks = tasks(lesson, selection, made);
        tasks.sort_by_key(|&(place, ..)| place);
        columns.extend(tasks.into_iter().map(|(_, name, task)| Column {
            heading: match selection.lessons.len() {
                1 => name.into(),
                _ => format!("{}#{name}", lesson.id),
            },
            lesson: index,
            name: name.into(),
            task,
        }));
    }
    columns
}

/// Each with its place in the lesson's text, and its name.
fn tasks<'a>(
    lesson: &'a Arc<Lesson>,
    selection: &Selection,
    made: &mut Made,
) -> Vec<(usize, &'a str, Task)> {
    let open = OpenLesson::new(Arc::clone(lesson));
    let mut tasks = Vec::new();
    for (index, block) in lesson.questions.iter().enumerate() {
        let fingerprint = question_fingerprint(lesson, index);
        match selection
            .has_question(lesson, index)
            .then(|| open.question(index))
        {
            Some(Ok(_)) => tasks.push((
                block.fence.start,
                &*block.name,
                Task::Question { index, fingerprint },
            )),
            Some(Err(unshown)) => made.leave_out(unshown.into()),
            None => {}
        }
    }
    let levels = counted_levels(lesson);
    for figure in selection.figures_of(lesson) {
        let block = &lesson.figures[figure];
        let task = match &block.exercise {
            Some(exercise) => exercise.clone().and_then(|it| {
                it.cases()?;
                Ok(Task::Exercise(it))
            }),
            None if levels.contains(&figure) => Ok(Task::Level {
                figure,
                fingerprint: level_fingerprint(lesson, figure),
            }),
            None => continue,
        };
        match task {
            Ok(task) => tasks.push((block.fence.start, &*block.name, task)),
            Err(fault) => made.leave_out(lesson.error(&fault)),
        }
    }
    tasks
}

pub struct Row {
    pub name: String,
    pub file: String,
    /// For each column. There is nothing where they did not try.
    pub cells: Vec<Option<Judged>>,
    /// At the questions, in all.
    pub attempts: u32,
    /// What is odd about the file, each as the end of a sentence about it.
    pub doubts: Vec<String>,
}

impl Row {
    /// There is a marker for each lesson.
    pub fn of(
        Student {
            file,
            work,
            has_namesake,
        }: Student,
        columns: &[Column],
        selection: &Selection,
        markers: &[Marker],
    ) -> Self {
        let prefixes: Vec<String> = selection.lessons.iter().map(|it| work.prefix(it)).collect();
        let mut outdated = Vec::new();
        let mut attempts = 0_u32;
        let mut cells = Vec::new();
        for column in columns {
            let key = format!("{}{}", prefixes[column.lesson], column.name);
            let marker = &markers[column.lesson];
            cells.push(match &column.task {
                Task::Question { index, fingerprint } => work.questions.get(&key).map(|record| {
                    attempts = attempts.saturating_add(record.attempts);
                    outdated.extend(
                        (record.fingerprint != *fingerprint).then_some(column.heading.clone()),
                    );
                    marker.question(*index, record)
                }),
                Task::Level {
                    figure,
                    fingerprint,
                } => work.levels.get(&key).map(|record| {
                    // The key of a built-in level's score has no fingerprint.
                    let is_other = record
                        .fingerprint
                        .rsplit_once('@')
                        .is_some_and(|(_, own)| own != fingerprint);
                    outdated.extend(is_other.then_some(column.heading.clone()));
                    marker.level(*figure, record)
                }),
                Task::Exercise(exercise) => work
                    .exercises
                    .get(&key)
                    .map(|it| Marker::exercise(exercise, it)),
            });
        }

        let mut doubts = Vec::new();
        if has_namesake {
            doubts.push("is doubled: another file has the same name in it and other work, so each has a row".into());
        }
        if !outdated.is_empty() {
            doubts.push(format!("is outdated: the lesson has changed at {}, and the work is marked by the lesson as it is now", outdated.join(", ")));
        }
        let gone = gone(&work, selection, &prefixes);
        if !gone.is_empty() {
            doubts.push(format!(
                "is outdated: the lesson no longer has {}, so that work earns nothing",
                gone.join(", ")
            ));
        }
        if cells.iter().all(Option::is_none) {
            doubts.push("has no work on what is being marked".into());
        }
        Self {
            name: work.name,
            file,
            cells,
            attempts,
            doubts,
        }
    }

    pub fn total(&self) -> f64 {
        self.cells
            .iter()
            .flatten()
            .fold(0.0, |total, it| total + it.mark)
    }
}

/// The names of what it has work on, and the lessons no longer have.
fn gone(work: &HandIn, selection: &Selection, prefixes: &[String]) -> Vec<String> {
    const MOST_NAMED: usize = 5;
    let mut names = Vec::new();
    for (lesson, prefix) in selection.lessons.iter().zip(prefixes) {
        let is_there = |name: &str| {
            lesson.questions.iter().any(|it| it.name == name) || lesson.figure_index(name).is_ok()
        };
        let own = work.keys().filter_map(|key| key.strip_prefix(prefix));
        names.extend(
            own.filter(|name| !is_there(name))
                .map(|name| name.replace(char::is_control, "?")),
        );
    }
    names.truncate(MOST_NAMED);
    names
}
