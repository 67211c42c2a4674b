//! What is noticed as a lesson is read, and kept for the checker.

use crate::script::{Fault, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// A reader would see something wrong.
    Fault,
    /// Advice.
    Note,
}

#[derive(Clone, Debug)]
pub struct Remark {
    pub level: Level,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Oddity {
    #[error("this comment is never closed")]
    UnclosedComment,
    #[error("this maths is never closed, so it is shown as it was typed")]
    UnclosedMaths,
    #[error("this is shown as it was typed, since there is a space inside its dollar signs")]
    SpacedMaths,
    #[error("`\\{0}` is outside any maths, so it is shown as it was typed")]
    RawLatex(String),
    #[error("this maths is indented as code is, so it is shown as it was typed")]
    IndentedMaths,
    #[error("this HTML is shown as text")]
    Html,
    #[error("this is Obsidian's own way to show a file, and is shown as it was typed")]
    WikiEmbed,
    #[error("this is Obsidian's own way to link, and is shown as it was typed")]
    WikiLink,
    #[error("this is hidden as front matter, but cannot be read: {0}")]
    BadFrontMatter(String),
    #[error("in the front matter, `{0}` is not the tag of a language, so it is ignored")]
    NotALanguage(String),
    #[error("in the front matter, `{0}` is not the name of a font file, so it is ignored")]
    NotAFontFile(String),
    #[error("this is shown as code, since it does not compute: {}", .0.message())]
    NotAValue(Fault),
    #[error("this is shown as code, since an exercise has both a name and parts")]
    HalfAnExercise,
}

impl Oddity {
    pub fn at(self, span: impl Into<Span>) -> Remark {
        let (level, help) = match &self {
            Self::UnclosedComment => (Level::Fault, "end it with `-->`"),
            Self::UnclosedMaths => (
                Level::Fault,
                "close it as it was opened, give each `{` its `}`, and write `\\$` for a dollar",
            ),
            Self::SpacedMaths => (Level::Fault, "write `$x$`, or `\\$` for a dollar"),
            Self::RawLatex(_) => (
                Level::Fault,
                "write maths as `$…$`, and headings, lists and emphasis in Markdown; \
                 to show a command itself, put it between backticks",
            ),
            Self::IndentedMaths => (
                Level::Fault,
                "take the indent away; or if it is meant as code, put it between lines of ```",
            ),
            Self::Html => (
                Level::Note,
                "the tags that work are `sub`, `sup`, `br`, `img`, `details` and `summary`",
            ),
            Self::WikiLink => (Level::Note, "write `[words](lesson.md)`"),
            Self::WikiEmbed => (Level::Note, "write `![description](file.png)`"),
            Self::BadFrontMatter(_) => (
                Level::Note,
                "if it is meant to be seen, take away the line of signs above it",
            ),
            Self::NotALanguage(_) => (
                Level::Note,
                "write one such as `lang: ja` or `lang: zh-Hans`",
            ),
            Self::NotAFontFile(_) => (
                Level::Note,
                "carom uses no font of the system; put a .ttf, .otf or .ttc file beside the lesson, and name that",
            ),
            Self::HalfAnExercise => (
                Level::Note,
                "write `exercise NAME`, and start each part with a line such as `--- starter`",
            ),
            Self::NotAValue(fault) => (Level::Note, fault.help.as_deref().unwrap_or_default()),
        };
        let help = help.to_owned();
        Remark {
            level,
            fault: Fault::new(span.into(), self).help(help),
        }
    }
}
