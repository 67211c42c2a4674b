//! Words and maths as outlines. Fonts come from crates or the lesson, never from the system, so every machine draws the same.

mod error;
mod fonts;
pub mod latex;
mod line;
mod macros;
mod maths;
mod own_fonts;
mod plain;
mod words_in_maths;
mod wrap;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

pub use error::TypesetError;
pub use fonts::Face;
pub use fonts::{MONO, SANS, symbols};
pub use latex::split_at_maths;
pub use line::Typeset;
pub use macros::{Definition, Definitions, Macros, split_definitions};
pub use maths::mended;
pub use own_fonts::{Fonts, OwnFont};
pub use plain::{has_glyph, unbreakable_pieces};
pub use wrap::wrap;

/// The longest label or formula, in bytes.
const MAX_LENGTH: usize = 8000;
/// How much larger maths is set than the text round it, since its fonts run small.
pub const MATHS_SCALE: f64 = 1.14;

/// How a piece of text is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Markup {
    /// Every character as it is.
    Plain(Face),
    /// Text, with maths between dollar signs.
    Mixed(Face),
    InlineMaths,
    DisplayMaths,
}

/// Sets `text`, or says what is wrong with its LaTeX.
pub fn typeset(text: &str, markup: Markup) -> Result<Rc<Typeset>, TypesetError> {
    const KEPT: usize = 2048;
    thread_local! {
        static CACHE: RefCell<BTreeMap<(Markup, String, Fonts), Rc<Typeset>>> = RefCell::default();
    }
    if text.len() > MAX_LENGTH {
        return Err(TypesetError::TooLong { limit: MAX_LENGTH });
    }
    let key = (markup, text.to_owned(), Fonts::lent());
    if let Some(known) = CACHE.with_borrow(|cache| cache.get(&key).cloned()) {
        return Ok(known);
    }
    // A letter and its accent may be saved as one character or as two.
    let text: &str = &text.nfc().collect::<String>();
    let fresh = Rc::new(match markup {
        Markup::Plain(face) => plain::set(text, face),
        Markup::Mixed(face) => mixed(text, face)?,
        Markup::InlineMaths | Markup::DisplayMaths => {
            maths::set(text, markup == Markup::DisplayMaths)?
        }
    });
    CACHE.with_borrow_mut(|cache| {
        if cache.len() >= KEPT {
            cache.clear();
        }
        cache.insert(key, Rc::clone(&fresh));
    });
    Ok(fresh)
}

/// Sets `text`, or if its LaTeX is bad, shows it as it was typed.
pub fn typeset_or_source(text: &str, markup: Markup) -> Rc<Typeset> {
    typeset(text, markup).unwrap_or_else(|_| {
        Rc::new(plain::set(
            &text[..text.floor_char_boundary(80)],
            Face::Mono,
        ))
    })
}

fn mixed(text: &str, face: Face) -> Result<Typeset, TypesetError> {
    let mut line = Typeset::default();
    let mut rest = text;
    while let Some((words, latex, after)) = split_at_maths(rest) {
        line.append(plain::set(&words.replace("\\$", "$"), face), 1.0);
        line.append(maths::set(latex, false)?, MATHS_SCALE * 1.06);
        rest = after;
    }
    line.append(plain::set(&rest.replace("\\$", "$"), face), 1.0);
    Ok(line)
}

/// LaTeX as other programs know it, with each role's colour left out, and any definitions.
pub fn without_roles(latex: &str) -> String {
    let (_, latex) = split_definitions(latex);
    let mut pieces = latex.split("\\role{");
    let first = pieces.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('}').map_or(piece, |(_, rest)| rest)))
        .collect()
}
