//! The one error that reaches people, from the API, the commands and the notebook.

use std::fmt::Display;
use std::path::Path;

use crate::script::{Fault, Source};

const PREFIX: &str = "error: ";

/// Something that could not be done, worded for the person who asked for it.
///
/// It prints as a whole report, as a compiler's does: `error: …`, then the line at fault if there is one.
/// The wording may change between versions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(format!("{PREFIX}{message}"))
    }

    pub(crate) fn at(source: &Source, fault: &Fault) -> Self {
        Self(source.report(fault))
    }

    pub(crate) fn in_file(verb: &str, path: &Path, problem: impl Display) -> Self {
        Self::new(format!("cannot {verb} {}: {problem}", path.display()))
    }

    /// The same, saying what it is about.
    pub(crate) fn about(self, subject: &str) -> Self {
        Self::new(format!("{subject}: {}", self.message()))
    }

    /// What [`Self::new`] would make it from.
    pub(crate) fn message(&self) -> &str {
        self.0.strip_prefix(PREFIX).unwrap_or(&self.0)
    }

    /// What went wrong, without where.
    pub(crate) fn headline(&self) -> &str {
        self.message().lines().next().unwrap_or_default()
    }
}
