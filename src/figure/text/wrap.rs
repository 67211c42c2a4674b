//! Breaking words and maths into lines.

use super::latex::split_at_maths;
use super::plain::unbreakable_pieces;

/// Greedy line breaking of a label. Its maths is never broken, and `fits` says whether a line is short enough.
pub fn wrap(label: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for piece in pieces(label) {
        let longer = format!("{line}{piece}");
        if line.is_empty() || fits(longer.trim_end()) {
            line = longer;
        } else {
            lines.push(line.trim_end().into());
            line = piece;
        }
    }
    lines.push(line.trim_end().into());
    lines
}

/// A line may end after any of them. Each has the space that follows it.
fn pieces(label: &str) -> Vec<String> {
    let mut pieces = vec![String::new()];
    let mut rest = label;
    loop {
        let maths = split_at_maths(rest);
        let words = maths.map_or(rest, |(words, _, _)| words);
        for word in words.split_inclusive(' ') {
            for (index, part) in unbreakable_pieces(word).into_iter().enumerate() {
                add(&mut pieces, part, index > 0);
            }
        }
        let Some((_, latex, after)) = maths else {
            return pieces;
        };
        add(&mut pieces, &format!("${latex}$"), false);
        rest = after;
    }
}

fn add(pieces: &mut Vec<String>, part: &str, may_start_line: bool) {
    match pieces.last_mut() {
        Some(last) if !may_start_line && !last.ends_with(' ') => *last += part,
        _ => pieces.push(part.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn a_line_breaks_at_spaces_and_between_characters_but_never_in_maths_or_before_a_stop() {
        let within = |most: usize| move |line: &str| line.chars().count() <= most;
        assert_eq!(
            wrap("Is $a + b$, or c?", within(6)),
            ["Is", "$a + b$,", "or c?"]
        );
        assert_eq!(
            wrap("球が落ちる。次に", within(5)),
            ["球が落ち", "る。次に"]
        );
    }
}
