//! A lesson's own fonts, for the scripts that the embedded ones lack.
//!
//! Whoever sets a lesson's text first [lends](Fonts::lend) its fonts to the thread. So no other lesson sees them, and
//! a figure looks the same whatever else is open.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use skrifa::{FontRef, MetadataProvider};

#[derive(Debug, thiserror::Error)]
#[error("it is not a TrueType or OpenType font with outlines; use a .ttf, .otf or .ttc file")]
pub struct NotAFont;

/// A font file. The shaper needs its bytes for good, so each different one is kept until the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OwnFont(usize);

fn kept() -> MutexGuard<'static, Vec<&'static [u8]>> {
    static FILES: Mutex<Vec<&[u8]>> = Mutex::new(Vec::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl OwnFont {
    /// Of a collection, the first font is used.
    pub fn new(bytes: Vec<u8>) -> Result<Self, NotAFont> {
        let font = FontRef::from_index(&bytes, 0).map_err(|_| NotAFont)?;
        if !font.charmap().has_map() || font.outline_glyphs().format().is_none() {
            return Err(NotAFont);
        }
        let mut files = kept();
        if let Some(index) = files.iter().position(|known| **known == *bytes) {
            return Ok(Self(index));
        }
        files.push(bytes.leak());
        Ok(Self(files.len() - 1))
    }

    pub fn bytes(self) -> &'static [u8] {
        kept()[self.0]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fonts {
    /// They are tried in order, after the embedded ones.
    pub files: Vec<OwnFont>,
    /// A tag such as `ja`. Chinese and Japanese draw some characters differently.
    pub language: Option<Arc<str>>,
}

thread_local! {
    static LENT: RefCell<Fonts> = const { RefCell::new(Fonts::NONE) };
}

/// Holds the fonts that were lent before, which come back when it is dropped.
#[must_use]
pub struct Loan(Fonts);

impl Fonts {
    pub const NONE: Self = Self {
        files: Vec::new(),
        language: None,
    };

    pub fn lend(&self) -> Loan {
        Loan(LENT.replace(self.clone()))
    }

    pub(super) fn lent() -> Self {
        LENT.with_borrow(Self::clone)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        LENT.set(std::mem::take(&mut self.0));
    }
}
