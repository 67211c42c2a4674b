//! The one error that reaches people, from the API, the commands and the notebook.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::scene::Refusal;
use crate::script::{Fault, Source};

const PREFIX: &str = "error: ";

/// Something that could not be done, worded for the person who asked for it.
///
/// It prints as a whole report, as a compiler's does: `error: …`, then the line at fault if there
/// is one. The wording may change between versions.
pub struct Error(AssertUnwindSafe<Arc<Report>>);

type Kind = Box<dyn std::error::Error + Send + Sync>;

struct Report {
    cause: Cause,
    /// Worked out when they are first wanted.
    words: OnceLock<String>,
}

/// What went wrong, and where.
#[derive(Debug)]
enum Cause {
    Plain(Kind),
    InFile {
        kind: Kind,
        verb: &'static str,
        path: PathBuf,
    },
    InSource {
        fault: Fault,
        source: Arc<Source>,
    },
    About {
        error: Error,
        subject: String,
    },
}

impl Error {
    fn of(cause: Cause) -> Self {
        let words = OnceLock::new();
        Self(AssertUnwindSafe(Arc::new(Report { cause, words })))
    }

    pub(crate) fn new(kind: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::of(Cause::Plain(Box::new(kind)))
    }

    pub(crate) fn at(source: &Arc<Source>, fault: &Fault) -> Self {
        Self::of(Cause::InSource {
            fault: fault.clone(),
            source: Arc::clone(source),
        })
    }

    pub(crate) fn in_file(
        verb: &'static str,
        path: &Path,
        kind: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        Self::of(Cause::InFile {
            kind: Box::new(kind),
            verb,
            path: path.into(),
        })
    }

    /// The same, saying what it is about.
    pub(crate) fn about(self, subject: &str) -> Self {
        Self::of(Cause::About {
            error: self,
            subject: subject.into(),
        })
    }

    /// As the reason for refusing an edit, which has room for one line.
    pub(crate) fn refusal(self) -> Refusal {
        #[derive(Debug, thiserror::Error)]
        #[error("{}", .0.headline())]
        struct Headline(Error);
        Refusal::because(Headline(self))
    }

    /// What went wrong, if that is a `K`.
    pub(crate) fn kind<K: std::error::Error + 'static>(&self) -> Option<&K> {
        match &self.0.cause {
            Cause::Plain(kind) | Cause::InFile { kind, .. } => kind.downcast_ref(),
            Cause::InSource { fault, .. } => fault.kind.downcast_ref(),
            Cause::About { error, .. } => error.kind(),
        }
    }

    fn words(&self) -> &str {
        self.0.words.get_or_init(|| match &self.0.cause {
            Cause::Plain(kind) => format!("{PREFIX}{kind}"),
            Cause::InFile { kind, verb, path } => {
                format!("{PREFIX}cannot {verb} {}: {kind}", path.display())
            }
            Cause::InSource { fault, source } => source.report(fault),
            Cause::About { error, subject } => format!("{PREFIX}{subject}: {}", error.message()),
        })
    }

    /// The report, without the word "error".
    pub(crate) fn message(&self) -> &str {
        self.words().strip_prefix(PREFIX).unwrap_or(self.words())
    }

    /// What went wrong, without the line at fault.
    pub(crate) fn headline(&self) -> &str {
        self.message().lines().next().unwrap_or_default()
    }
}

impl Clone for Error {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

/// Two errors are equal if a reader would be told the same.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl Eq for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Error").field(&self.words()).finish()
    }
}

impl std::error::Error for Error {}
