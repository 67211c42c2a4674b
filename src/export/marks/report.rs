//! What the teacher is told beside the table: the odd files, and the commonest mistakes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::columns::{Column, Row};
use crate::export::wording::read_out;

const MOST_MISTAKES: usize = 10;
/// In characters. A student can type anything.
const LONGEST_MISTAKE: usize = 160;

fn students(count: usize) -> String {
    format!("{count} student{}", if count == 1 { "" } else { "s" })
}

pub fn lines(columns: &[Column], rows: &[Row]) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows {
        lines.extend(
            row.doubts
                .iter()
                .map(|doubt| format!("{} {doubt}.", row.file)),
        );
    }
    let mean = rows.iter().map(Row::total).sum::<f64>() / rows.len() as f64;
    lines.push(format!(
        "Marked {}. The mean is {mean:.1} out of {}.",
        students(rows.len()),
        columns.len()
    ));

    let mut counts = BTreeMap::<(usize, &str), usize>::new();
    for row in rows {
        for (column, cell) in row.cells.iter().enumerate() {
            for mistake in cell.iter().flat_map(|it| &it.mistakes) {
                *counts.entry((column, mistake)).or_default() += 1;
            }
        }
    }
    let mut commonest = Vec::from_iter(counts);
    commonest.sort_by_key(|&(_, count)| Reverse(count));
    if !commonest.is_empty() {
        lines.push("The commonest mistakes, in any attempt:".into());
    }
    for ((column, mistake), count) in commonest.into_iter().take(MOST_MISTAKES) {
        let words: String = read_out(mistake)
            .replace(char::is_control, " ")
            .chars()
            .take(LONGEST_MISTAKE)
            .collect();
        lines.push(format!(
            "  {}, {}: {words}",
            students(count),
            columns[column].heading
        ));
    }
    lines
}
