//! Where `vary` gets its numbers. Teachers have printed keys from these, so they never change.

use crate::script::{Fault, Span};

/// How many times the numbers are drawn, if a `require` keeps ruling them out.
const DRAWS: u32 = 1024;
/// How many seeds each version has. Its questions take theirs from the start, and its figures from half way.
const PLACES: usize = 65_536;

#[derive(Debug, thiserror::Error)]
#[error("this rules out every version that was tried")]
pub struct NoVersion;

pub fn no_version(require: Span) -> Fault {
    Fault::new(require, NoVersion).help("loosen it, or narrow the ranges of `vary`")
}

/// Those of a question, in the order in which they are tried.
pub fn seeds(version: u32, place: usize) -> impl Iterator<Item = f64> {
    let first = f64::from(version) * PLACES as f64 + place as f64;
    (0..DRAWS).map(move |draw| first + f64::from(draw) / f64::from(DRAWS))
}

pub fn figure_seeds(version: u32, figure: usize) -> impl Iterator<Item = f64> {
    seeds(version, PLACES / 2 + figure)
}

/// It is below zero, so that the order of the options tells nothing of the numbers.
pub fn shuffle_seed(question: usize) -> f64 {
    -1.0 - question as f64
}
