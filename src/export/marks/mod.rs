//! A class's hand-ins as a table of marks.

mod columns;
mod files;
mod report;
mod table;

use rayon::prelude::*;

use super::{Made, Progress};
use crate::lesson::{Error, Selection};
use crate::session::Marker;
use columns::{Row, columns};
pub use files::{HandIns, HandedFile};

#[derive(Debug, thiserror::Error)]
enum NothingToMark {
    #[error("there is no question, exercise or level here to mark")]
    Questions,
    #[error("there is no hand-in there; “Hand in” saves files whose names end in .json")]
    Files,
}

/// A file that cannot be read is a problem. All that is odd about the others is in their rows, and in the remarks.
pub fn marks(
    selection: &Selection,
    hand_ins: &HandIns,
    progress: &Progress,
) -> Result<Made, Error> {
    let mut made = Made::default();
    let columns = columns(selection, &mut made);
    if columns.is_empty() {
        return Err(made
            .problems
            .pop()
            .unwrap_or_else(|| Error::new(NothingToMark::Questions)));
    }
    let faults_of_lesson = made.problems.len();
    let mut students = hand_ins.read(&mut made);
    if students.is_empty() {
        let mut unread = made.problems.into_iter().skip(faults_of_lesson);
        return Err(unread
            .next()
            .unwrap_or_else(|| Error::new(NothingToMark::Files)));
    }
    files::drop_doubles(&mut students, &mut made);

    progress.add_work(students.len() as u64);
    let markers =
        || -> Vec<Marker> { selection.lessons.iter().cloned().map(Marker::new).collect() };
    let rows = students
        .into_par_iter()
        .map_init(markers, |markers, student| {
            progress.advance()?;
            Ok(Row::of(student, &columns, selection, markers))
        });
    let rows: Vec<Row> = rows.collect::<Result<_, Error>>()?;
    made.remarks.extend(report::lines(&columns, &rows));
    made.bytes = table::csv(&columns, &rows)?;
    Ok(made)
}
