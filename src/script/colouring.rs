//! What each stretch of some code is, for an editor to colour it by. The code may be unfinished.

use std::ops::Range;

use super::lexer::tokenize;
use super::token::{KEYWORDS, SOFT_KEYWORDS, Token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Keyword,
    /// The name of what is called.
    Callee,
    /// A number or a string.
    Literal,
    Comment,
}

/// A stretch of code that looks the same throughout.
pub struct Piece<'a> {
    pub text: &'a str,
    pub sort: Option<Sort>,
    pub is_wrong: bool,
}

/// All of the code, in order, with the place of any `error` marked. There is at least one piece.
pub fn pieces(code: &str, error: Option<super::fault::Span>) -> Vec<Piece<'_>> {
    // An error at the end of a line or of the code has nothing under it, so it takes the character before.
    let error = error.map(|span| {
        let start = code.floor_char_boundary(span.start);
        let end = code.floor_char_boundary(span.end.max(start));
        match code[start..end].trim() {
            "" => code.floor_char_boundary(start.saturating_sub(1))..start,
            _ => start..end,
        }
    });
    let sorts = sorts(code);
    let stretches = sorts.iter().map(|(bytes, _)| bytes).chain(&error);
    let ends = stretches.flat_map(|it| [it.start, it.end]);
    let mut cuts: Vec<usize> = ends.chain([0, code.len()]).collect();
    cuts.sort_unstable();

    let mut pieces = Vec::new();
    for pair in cuts.windows(2) {
        let (start, end) = (pair[0], pair[1]);
        let next = sorts.get(sorts.partition_point(|(bytes, _)| bytes.end <= start));
        let within = next.filter(|(bytes, _)| bytes.start <= start);
        if start < end || code.is_empty() {
            pieces.push(Piece {
                text: &code[start..end],
                sort: within.map(|(_, sort)| *sort),
                is_wrong: error.as_ref().is_some_and(|it| it.contains(&start)),
            });
        }
    }
    pieces
}

/// The bytes of each stretch that is of some [`Sort`], in order.
fn sorts(code: &str) -> Vec<(Range<usize>, Sort)> {
    let mut found = Vec::new();
    let mut start = 0;
    for line in code.split('\n') {
        // Up to a mistake, a line can still be read.
        let lexemes = tokenize(line, start)
            .or_else(|fault| tokenize(&line[..fault.span.start - start], start))
            .unwrap_or_default();
        let mut end_of_tokens = start;
        for pair in lexemes.windows(2) {
            let bytes = pair[0].span.start..pair[0].span.end;
            end_of_tokens = bytes.end;
            let sort = match &pair[0].token {
                token
                    if KEYWORDS
                        .iter()
                        .chain(&SOFT_KEYWORDS)
                        .any(|word| token.is(word)) =>
                {
                    Sort::Keyword
                }
                Token::Word(_) if pair[1].token.is("(") => Sort::Callee,
                Token::Number(_) | Token::Text(_) => Sort::Literal,
                _ => continue,
            };
            found.push((bytes, sort));
        }
        let end = start + line.len();
        if let Some(at) = code[end_of_tokens..end].find('#') {
            found.push((end_of_tokens + at..end, Sort::Comment));
        }
        start = end + 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unfinished_code_is_coloured_as_far_as_it_goes() {
        let code = "if f(2) && x # é\n  return \"#\" # why\n\"open";
        let found: Vec<_> = sorts(code)
            .into_iter()
            .map(|(bytes, sort)| (&code[bytes], sort))
            .collect();
        let expected = [
            ("if", Sort::Keyword),
            ("f", Sort::Callee),
            ("2", Sort::Literal),
            ("# é", Sort::Comment),
            ("return", Sort::Keyword),
            ("\"#\"", Sort::Literal),
            ("# why", Sort::Comment),
        ];
        assert_eq!(found, expected);
    }
}
