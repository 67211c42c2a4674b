//! Mistakes in a lesson, and how they are shown.

use std::error::Error;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `other`.
    pub fn to(self, other: Span) -> Span {
        Span {
            start: self.start,
            end: other.end,
        }
    }
}

impl From<std::ops::Range<usize>> for Span {
    fn from(range: std::ops::Range<usize>) -> Self {
        Self {
            start: range.start,
            end: range.end,
        }
    }
}

/// A mistake at a place in a [`Source`].
#[derive(Clone, Debug)]
pub struct Fault {
    pub span: Span,
    /// What went wrong. Each stage, and each user of the language, has an error type of its own.
    pub kind: Arc<dyn Error + Send + Sync>,
    /// What to do about it.
    pub help: Option<Box<str>>,
}

/// Kinds of different types cannot be compared, so two faults are equal if a reader would be told the same.
impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        self.span == other.span && self.help == other.help && self.message() == other.message()
    }
}

impl Fault {
    pub fn new(span: Span, kind: impl Error + Send + Sync + 'static) -> Self {
        Self {
            span,
            kind: Arc::new(kind),
            help: None,
        }
    }

    /// What went wrong, in words.
    pub fn message(&self) -> String {
        self.kind.to_string()
    }

    /// The same and then its advice, each with a capital and a full stop.
    pub fn in_sentences(&self) -> String {
        let sentence = |words: &str| -> String {
            let mut characters = words.chars();
            let first = characters.next().into_iter().flat_map(char::to_uppercase);
            let stop = if words.ends_with('?') { "" } else { "." };
            first.chain(characters).chain(stop.chars()).collect()
        };
        let message = sentence(&self.message());
        match &self.help {
            Some(help) => format!("{message} {}", sentence(help)),
            None => message,
        }
    }

    /// Sets the advice, in place of any that it had.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into().into()),
            ..self
        }
    }

    pub fn maybe_help(self, help: Option<&str>) -> Self {
        Self {
            help: help.map(Into::into),
            ..self
        }
    }

    /// Adds "did you mean" if one of `known` is close to `name`.
    pub fn suggesting<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, known) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }

    /// Adds "did you mean", or else lists a short set of choices.
    pub fn offering<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        self.help(suggest(name, known))
    }
}

/// Advice for someone who wrote `name` where only the `known` words will do.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    /// More choices than this would bury the message.
    const MAX_LISTED: usize = 16;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".into(),
        None if known.len() > MAX_LISTED => {
            format!("the choices include {}", known[..MAX_LISTED].join(", "))
        }
        None => format!("the choices are {}", known.join(", ")),
    }
}

/// The first of the `known` words that are fewest slips from `name`, if that is few enough to be a mistyping.
///
/// A slip adds, drops or changes a letter, or swaps two neighbours: this is the optimal string alignment distance.
fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// In bytes. Comparing is quadratic in the length, and nobody mistypes a longer name than this.
    const MAX_LENGTH: usize = 64;
    /// Keeps the answer quick in a figure with a vast number of names.
    const MAX_COMPARED: usize = 2000;
    if name.len() > MAX_LENGTH {
        return None;
    }
    // About one slip in three letters.
    let allowed_slips = (name.chars().count() + 1) / 3;
    let name = name.to_lowercase();

    // Lengths are in bytes, and a letter may take several, so this cheap test is a little generous.
    let has_like_length = |word: &&str| word.len().abs_diff(name.len()) <= allowed_slips + 2;
    let candidates = known.into_iter().filter(has_like_length);
    let mut best = None;
    let mut fewest_slips = allowed_slips + 1;
    for word in candidates.take(MAX_COMPARED) {
        let slips = strsim::osa_distance(&name, &word.to_lowercase());
        if slips < fewest_slips {
            best = Some(word);
            fewest_slips = slips;
        }
    }
    best
}

/// A text that faults point into, and what to call it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// The fault with its file, line and column, the line itself, and any advice.
    pub fn report(&self, fault: &Fault) -> String {
        /// In columns. A longer line is trimmed round the fault.
        const WIDTH: usize = 100;
        let text = &self.text;
        let start = text.floor_char_boundary(fault.span.start);

        // Only the line that the fault starts on is shown, and the underline stops at its end.
        let line_start = match text[..start].rfind('\n') {
            Some(newline) => newline + 1,
            None => 0,
        };
        let line_end = match text[start..].find('\n') {
            Some(length) => start + length,
            None => text.len(),
        };
        let line_number = text[..line_start].matches('\n').count() + 1;
        let end = text.floor_char_boundary(fault.span.end.clamp(start, line_end));
        let underline = AnnotationKind::Primary.span(start - line_start..end - line_start);

        let snippet = Snippet::source(&text[line_start..line_end])
            .path(&self.name)
            .line_start(line_number)
            .annotation(underline);
        let mut group = Level::ERROR.primary_title(fault.message()).element(snippet);
        if let Some(help) = fault.help.as_deref() {
            group = group.element(Level::HELP.message(help));
        }
        Renderer::plain().term_width(WIDTH).render(&[group])
    }
}
