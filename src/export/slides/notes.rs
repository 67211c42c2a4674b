//! A slide's prose, as the speaker's notes.

use crate::export::wording::{bullet, read_out};
use crate::lesson::{Block, Inline, OpenLesson, Shows, Slide};

/// A line for each paragraph.
pub fn notes(open: &OpenLesson, slide: &Slide) -> Vec<String> {
    let mut lines = Vec::new();
    if let Shows::Exercise(figure) = slide.shows
        && let Some(exercise) = open.lesson.exercise(figure)
    {
        lines.push("One solution:".into());
        lines.extend(exercise.solution.text.lines().map(Into::into));
    }
    for &block in &slide.notes {
        lines.extend(block_lines(open, &open.lesson.blocks[block]));
    }
    lines
}

fn all_lines(open: &OpenLesson, blocks: &[Block]) -> Vec<String> {
    blocks
        .iter()
        .flat_map(|block| block_lines(open, block))
        .collect()
}

fn block_lines(open: &OpenLesson, block: &Block) -> Vec<String> {
    let words = |line: &[Inline]| read_out(&open.as_label(line));
    let mut lines = Vec::new();
    match block {
        Block::Table(table) => {
            for row in &table.rows {
                let cells: Vec<String> = row.iter().map(|cell| words(cell)).collect();
                lines.push(cells.join(" | "));
            }
        }
        Block::List { start, items } => {
            for (index, item) in (0..).zip(items) {
                let bullet = bullet(*start, index);
                let mut item = all_lines(open, item).into_iter();
                lines.extend(item.next().map(|first| format!("{bullet} {first}")));
                lines.extend(item);
            }
        }
        _ => lines.extend(block.lines().into_iter().map(words)),
    }
    if let Block::Quote(blocks) | Block::Alert { blocks, .. } | Block::Details { blocks, .. } =
        block
    {
        lines.extend(all_lines(open, blocks));
    }
    // Of code in several languages, the first will do.
    let code = block
        .listings()
        .into_iter()
        .take(1)
        .flat_map(|it| it.code.lines());
    lines.extend(code.map(Into::into));
    lines
}
