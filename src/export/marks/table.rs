//! The marks as CSV.

use csv::{QuoteStyle, WriterBuilder};

use super::columns::{Column, Row};
use crate::lesson::Error;

/// Excel reads a file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Whether it is a month, or the start of one, and then only numbers: `March 3` or `Sept-20`.
fn is_like_a_date(text: &str) -> bool {
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = text[..text.len() - rest.len()].to_lowercase();
    let is_month = word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(&word));
    is_month && rest.contains(char::is_numeric) && !rest.contains(char::is_alphabetic)
}

/// A spreadsheet would take `=1+1` for a formula, `007` for a number, `1-2` or `May 2` for a date,
/// and `True` for a truth. An apostrophe keeps them as text.
fn as_text(text: &str) -> String {
    let is_truth = ["true", "false"]
        .iter()
        .any(|it| text.eq_ignore_ascii_case(it));
    let starts_with_no_letter = text.starts_with(|c: char| !c.is_alphabetic());
    match starts_with_no_letter || is_truth || is_like_a_date(text) {
        true => format!("'{text}"),
        false => text.into(),
    }
}

fn number(mark: f64) -> String {
    ((mark * 100.0).round() / 100.0).to_string()
}

pub fn csv(columns: &[Column], rows: &[Row]) -> Result<Vec<u8>, Error> {
    // With all text quoted, a spreadsheet that splits at semicolons cannot find a formula inside a name.
    let mut file = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    let mut headings = vec!["Name".to_owned()];
    headings.extend(columns.iter().map(|it| as_text(&it.heading)));
    headings.extend(["Total", "Attempts", "File", "Notes"].map(Into::into));
    file.write_record(headings).map_err(Error::new)?;

    for row in rows {
        let mut notes: Vec<String> = row
            .doubts
            .iter()
            .map(|doubt| format!("The file {doubt}."))
            .collect();
        let mut cells = vec![as_text(&row.name)];
        for (cell, column) in row.cells.iter().zip(columns) {
            cells.push(cell.as_ref().map_or(String::new(), |it| number(it.mark)));
            if cell.as_ref().is_some_and(|it| it.saw_answer) {
                notes.push(format!("Asked to see the answer to {}.", column.heading));
            }
        }
        cells.extend([
            number(row.total()),
            row.attempts.to_string(),
            as_text(&row.file),
            notes.join(" "),
        ]);
        file.write_record(cells).map_err(Error::new)?;
    }
    file.into_inner()
        .map_err(|error| Error::new(error.into_error()))
}
