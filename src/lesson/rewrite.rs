//! Putting new code in a lesson's figures, and leaving every other byte of its file as it was.

use std::collections::{BTreeMap, VecDeque};

use super::decode::Written;
use super::error::Error;
use super::fonts::FontSource;
use super::model::{FigureBlock, Lesson};

#[derive(Debug, thiserror::Error)]
#[error("a line of backticks or tildes would end the figure")]
pub struct FenceInCode;

/// Whether `code` can stand inside a figure's fences.
pub fn check_code(code: &str) -> Result<(), FenceInCode> {
    let mut lines = code.split(['\n', '\r']).map(str::trim_start);
    if lines.any(|line| line.starts_with("```") || line.starts_with("~~~")) {
        return Err(FenceInCode);
    }
    Ok(())
}

/// A line of a file. The last one may have no end.
#[derive(Clone)]
struct Line<'a> {
    words: String,
    end: Option<&'a str>,
}

fn lines(mut text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    while let Some(at) = text.find(['\r', '\n']) {
        let length = if text[at..].starts_with("\r\n") { 2 } else { 1 };
        lines.push(Line {
            words: text[..at].into(),
            end: Some(&text[at..at + length]),
        });
        text = &text[at + length..];
    }
    if !text.is_empty() {
        lines.push(Line {
            words: text.into(),
            end: None,
        });
    }
    lines
}

/// Replaces the lines of `figure`'s code among `lines`, which are those of the whole file.
fn replace(lines: &mut Vec<Line<'_>>, lesson: &Lesson, figure: &FigureBlock, code: &str) {
    let before_fence = &lesson.source.text[..figure.fence.start];
    let fence = before_fence.matches('\n').count();
    let count = lesson.source.text[figure.code.start..figure.code.end]
        .lines()
        .count();
    let old = fence + 1..(fence + 1 + count).min(lines.len());

    // In a quote or a list, new lines are marked or indented as the opening fence is.
    let lead = before_fence.rsplit('\n').next().unwrap_or_default().chars();
    let lead: String = lead
        .map(|c| if matches!(c, '>' | '\t') { c } else { ' ' })
        .collect();
    let end = Some(lines[fence].end.unwrap_or("\n"));
    lines[fence].end = end;

    let mut unchanged: BTreeMap<&str, VecDeque<Line<'_>>> = BTreeMap::new();
    for (code, line) in figure.text.split('\n').zip(&lines[old.clone()]) {
        unchanged.entry(code).or_default().push_back(line.clone());
    }
    let new =
        code.split('\n').map(
            |code| match unchanged.get_mut(code).and_then(VecDeque::pop_front) {
                Some(line) => Line {
                    end: line.end.or(end),
                    ..line
                },
                None => Line {
                    words: format!("{lead}{code}"),
                    end,
                },
            },
        );
    lines.splice(old, new);
}

/// `lesson` with new code for some of its figures, by their keys. Each must pass [`check_code`].
pub fn with_code(lesson: &Lesson, codes: &BTreeMap<&str, &str>) -> Result<Lesson, Error> {
    let mut lines = lines(&lesson.written.text);
    // From the last, so that the line numbers of the others hold.
    for figure in lesson.figures.iter().rev() {
        if let Some(code) = codes.get(figure.key.as_str()) {
            replace(&mut lines, lesson, figure, code);
        }
    }
    let pieces = lines
        .iter()
        .flat_map(|line| [&line.words, line.end.unwrap_or_default()]);
    let written = Written {
        text: pieces.collect(),
        encoding: lesson.written.encoding,
    };
    let mut new = Lesson::of(
        &lesson.source.name,
        written,
        FontSource::Given(&lesson.fonts.files),
    )?;
    if new.figures.len() != lesson.figures.len() {
        return Err(Error::new(FenceInCode));
    }
    new.origin = lesson.origin;
    new.fonts.problems.clone_from(&lesson.fonts.problems);
    new.fetched_images.clone_from(&lesson.fetched_images);
    Ok(new)
}
