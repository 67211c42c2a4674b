//! Strings with live values in them: `\val{expr}` in maths and `` `= expr` `` in text.

use super::error::SyntaxError;
use super::reading::{Notation, read};
use super::rounding::Precision;
use super::signs::{ROUNDED, Stretch, Writing, settle_signs};
use super::{Fault, Span, Value};

/// The place of one live value. `E` is an expression, before or after checking.
#[derive(Debug)]
pub struct Hole<E> {
    pub value: E,
    pub notation: Notation,
    pub precision: Precision,
}

/// Fixed pieces of text with one hole between each pair.
#[derive(Debug)]
pub struct Template<E> {
    pub pieces: Vec<String>,
    pub holes: Vec<Hole<E>>,
    /// Whether it is one stretch of a line of prose. It then keeps its [`ROUNDED`] marks, since
    /// the sign beside a number may be in another stretch.
    pub is_prose: bool,
}

/// How a hole is written.
struct Delimiters {
    notation: Notation,
    opening: &'static str,
    closing: char,
}

const DELIMITERS: [Delimiters; 2] = [
    Delimiters {
        notation: Notation::Latex,
        opening: "\\val{",
        closing: '}',
    },
    Delimiters {
        notation: Notation::Text,
        opening: "`=",
        closing: '`',
    },
];

const DEGREES: &str = "^\\circ";

impl<E> Template<E> {
    /// A live value that stands by itself in prose.
    pub fn of(hole: Hole<E>) -> Self {
        Self {
            pieces: vec![String::new(); 2],
            holes: vec![hole],
            is_prose: true,
        }
    }

    /// Splits `text`. `offset_of` says where a byte of it is in its source. `parse_hole` is given each hole's code and its offset.
    pub fn parse(
        text: &str,
        offset_of: impl Fn(usize) -> usize,
        mut parse_hole: impl FnMut(&str, usize, Notation) -> Result<Hole<E>, Fault>,
    ) -> Result<Self, Fault> {
        let mut pieces = Vec::new();
        let mut holes = Vec::new();
        let mut piece_start = 0;
        for (hole_start, _) in text.match_indices(['\\', '`']) {
            if hole_start < piece_start {
                continue; // This is a part of the last hole.
            }
            let rest = &text[hole_start..];
            let Some(delimiters) = DELIMITERS.iter().find(|it| rest.starts_with(it.opening)) else {
                continue;
            };
            let closing = delimiters.closing;
            let code_start = hole_start + delimiters.opening.len();
            let Some(code_length) = find_closing(&text[code_start..], closing) else {
                let span = Span::from(offset_of(hole_start)..offset_of(code_start));
                let fault = Fault::new(span, SyntaxError::UnclosedLiveValue);
                return Err(fault.help(format!("close it with {closing}")));
            };
            let code_end = code_start + code_length;
            let code = &text[code_start..code_end];
            pieces.push(text[piece_start..hole_start].to_owned());
            holes.push(parse_hole(
                code,
                offset_of(code_start),
                delimiters.notation,
            )?);
            piece_start = code_end + closing.len_utf8();
        }
        pieces.push(text[piece_start..].to_owned());
        Ok(Self {
            pieces,
            holes,
            is_prose: false,
        })
    }

    /// The same template, with each hole's expression passed through `change`.
    pub fn try_map<F>(
        self,
        mut change: impl FnMut(E) -> Result<F, Fault>,
    ) -> Result<Template<F>, Fault> {
        let mut holes = Vec::new();
        for hole in self.holes {
            holes.push(Hole {
                value: change(hole.value)?,
                notation: hole.notation,
                precision: hole.precision,
            });
        }
        Ok(Template {
            pieces: self.pieces,
            holes,
            is_prose: self.is_prose,
        })
    }

    /// The text with `values`, one for each hole, rounded for reading.
    pub fn fill(&self, values: &[Value]) -> String {
        let mut text = self.pieces[0].clone();
        for (index, (hole, value)) in self.holes.iter().zip(values).enumerate() {
            let reading = read(value, hole.notation, hole.precision);
            if !reading.is_exact {
                text.push(ROUNDED);
            }
            let shown = reading.text;
            let after = &self.pieces[index + 1];
            match hole.notation {
                Notation::Text => text.push_str(&format!("{shown}{after}")),
                Notation::Latex => push_latex(&mut text, &shown, after),
            }
        }
        if self.is_prose {
            return text;
        }
        let has_latex = self.holes.iter().any(|it| it.notation == Notation::Latex);
        let has_dollars = self.pieces.iter().any(|piece| piece.contains('$'));
        let writing = if has_latex && !has_dollars {
            Writing::Latex
        } else {
            Writing::Label
        };
        let mut line = [Stretch { text, writing }];
        settle_signs(&mut line);
        std::mem::take(&mut line[0].text)
    }
}

/// Adds a value and the piece `after` it, with brackets round a negative number that would be misread without them.
fn push_latex(latex: &mut String, shown: &str, after: &str) {
    // A degree sign belongs to the number: it is no power, and goes inside any brackets.
    let unit = if after.starts_with(DEGREES) {
        DEGREES
    } else {
        ""
    };
    let after = &after[unit.len()..];

    // `2 - -3` is a muddle, and `-3^2` is not the square of −3.
    let is_negative = shown.starts_with('-');
    let is_raised = after.starts_with('^');
    // Nor is 2 × 10⁻⁵ one thing under a power, or after a stroke.
    let is_product = shown.contains("\\times");
    let is_divisor = latex.trim_end_matches([ROUNDED, ' ']).ends_with('/');
    if (is_negative && (ends_with_operator(latex) || is_raised))
        || (is_product && (is_raised || is_divisor))
    {
        latex.push_str(&format!("({shown}{unit}){after}"));
    } else {
        latex.push_str(&format!("{{{shown}}}{unit}{after}"));
    }
}

fn ends_with_operator(latex: &str) -> bool {
    const OPERATORS: [&str; 4] = ["-", "+", "\\times", "\\cdot"];
    let mut latex = latex.trim_end_matches(ROUNDED);
    // Look back past a `\role{name}{`: a change of colour does not part a number from the operator before it.
    if let Some(rest) = latex.strip_suffix("}{")
        && let Some((before, role)) = rest.rsplit_once("\\role{")
        && role.chars().all(char::is_alphanumeric)
    {
        latex = before;
    }
    let latex = latex.trim_end();
    OPERATORS.iter().any(|operator| latex.ends_with(operator))
}

/// Where the first `closing` is that no braces enclose.
fn find_closing(text: &str, closing: char) -> Option<usize> {
    let mut depth = 0;
    for (index, c) in text.char_indices() {
        match c {
            _ if c == closing && depth <= 0 => return Some(index),
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
    }
    None
}
