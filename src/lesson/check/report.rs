//! What the checker can find, and the list of what it has found.

use std::sync::Arc;

use unicode_script::{Script, UnicodeScript};

use crate::figure::text::{self, Face, Markup, latex, split_at_maths};
use crate::lesson::remark::Oddity;
use crate::lesson::{Error, Lesson, Level};
use crate::scene::Refusal;
use crate::script::{Fault, Span};

/// The state in which a figure is looked at: a named one, or else the one that it opens in.
#[derive(Clone, Debug)]
pub struct When(pub Option<Arc<str>>);

impl std::fmt::Display for When {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.0 {
            Some(state) => write!(f, "in state `{state}`"),
            None => f.write_str("as the figure opens"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("no font has `{}` (U+{:04X}), so it is drawn as a box", .0, u32::from(*.0))]
    NoGlyph(char),
    #[error("no font has the {} script, so letters such as `{}` (U+{:04X}) are drawn as boxes", .0.script().full_name(), .0, u32::from(*.0))]
    NoScript(char),
    #[error("in maths, `%` hides the rest of its line")]
    Percent,
    #[error("this link is dead: there is no file `{0}` beside this lesson")]
    NoSuchFile(String),
    #[error(
        "Windows forbids a file called `{0}`, so snapshots and exports of this cannot be kept there"
    )]
    ReservedName(String),
    #[error("figure `{0}` moves, but its snapshots test only its start")]
    NoLaterState(String),
    #[error("figure `{0}` has no alt text")]
    FigureWithoutAlt(String),
    #[error("this image has no alt text")]
    ImageWithoutAlt,
    #[error("the search finds no case that breaks it")]
    Unbreakable,
    #[error("{when}, a `require` is not met: {why}")]
    Unmet { when: When, why: String },
    #[error("{0}, {1}")]
    Label(When, LabelFlaw),
    #[error("this link is dead: there is no lesson `{0}` beside this one")]
    NoSuchLesson(String),
    #[error("this link is dead: `{lesson}` has no heading or figure `{anchor}`")]
    NoSuchPlace { lesson: String, anchor: String },
    #[error("this link is dead: no heading, figure or name in the nearest figure is called `{0}`")]
    NoSuchAnchor(String),
    #[error("this answer is undefined")]
    UndefinedAnswer,
    #[error("a unit is not typeset, so this is shown as it was typed")]
    MathsInUnit,
    #[error("this answer looks like radians, but its unit is degrees")]
    RadiansAsDegrees,
    #[error("the usual margin of 0.01 does not suit an answer of this size")]
    UnsuitedMargin,
    #[error("this hint equals the answer, so it is never shown")]
    HintIsAnswer,
    #[error(
        "this hint is not the same sort of number or vector as its answer, so it is never shown"
    )]
    HintOfOtherSort,
    #[error("this goal starts solved")]
    StartsSolved,
    #[error("this goal has no `solution` to prove that it can be reached")]
    NoSolution,
    #[error("this solution does not reach the goal")]
    SolutionMisses,
    #[error("this solution does not reach the goal: there is no figure for it to set")]
    SolutionWithoutFigure,
    #[error("this solution does not reach the goal: {0}")]
    SolutionRefused(Refusal),
    #[error("this solution does not reach the goal without breaking a `require`: {0}")]
    SolutionUnmet(String),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LabelFlaw {
    #[error("the labels “{0}” and “{1}” overlap")]
    Overlap(String, String),
    #[error("the label “{0}” leaves the frame")]
    OutOfFrame(String),
    #[error("the label “{0}” is wider than the frame")]
    TooWide(String),
}

pub struct Finding {
    pub level: Level,
    error: Error,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.level {
            Level::Fault => self.error.fmt(f),
            Level::Note => write!(f, "note: {}", self.error.message()),
        }
    }
}

/// What has been found so far in one lesson.
pub struct Report<'a> {
    pub lesson: &'a Lesson,
    pub findings: Vec<Finding>,
    /// Those that no font has, and that have been named.
    scripts: Vec<Script>,
}

impl<'a> Report<'a> {
    pub fn new(lesson: &'a Lesson) -> Self {
        Self {
            lesson,
            findings: Vec::new(),
            scripts: Vec::new(),
        }
    }

    /// What shows in several states is reported once.
    fn add_error(&mut self, level: Level, error: Error) {
        if !self.findings.iter().any(|it| it.error == error) {
            self.findings.push(Finding { level, error });
        }
    }

    pub fn add(&mut self, level: Level, fault: &Fault) {
        self.add_error(level, self.lesson.error(fault));
    }

    pub fn error(&mut self, error: Error) {
        self.add_error(Level::Fault, error);
    }

    pub fn note(&mut self, fault: Fault) {
        self.add(Level::Note, &fault);
    }

    /// Notes a name that Windows keeps for a device, whatever extension follows it.
    pub fn file_name(&mut self, name: &str, span: Span) {
        let lower = name.to_lowercase();
        let stem = lower.split('.').next().unwrap_or_default().trim_end();
        let is_port = matches!(
            stem.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        );
        if is_port || matches!(stem, "con" | "prn" | "aux" | "nul") {
            self.note(
                Fault::new(span, Flaw::ReservedName(name.into())).help("give it another name"),
            );
        }
    }

    pub fn fault(&mut self, fault: Fault) {
        self.error(self.lesson.error(&fault));
    }

    /// Where `words` first stand within `span`, or else the whole of it.
    pub fn locate(&self, words: &str, span: Span) -> Span {
        let within = self
            .lesson
            .source
            .text
            .get(span.start..span.end)
            .unwrap_or_default();
        within.find(words).map_or(span, |at| {
            (span.start + at..span.start + at + words.len()).into()
        })
    }

    /// A script is named once, and a sign wherever it stands.
    pub fn missing_glyph(&mut self, glyph: char, span: Span) {
        let flaw = match glyph.script() {
            script if self.scripts.contains(&script) => return,
            script if !is_written_in_carom(script) => {
                self.scripts.push(script);
                Flaw::NoScript(glyph)
            }
            _ => Flaw::NoGlyph(glyph),
        };
        let help = "put a font that has it beside the lesson, and name that in the front matter, as `fonts: [my-font.ttf]`";
        let help = matches!(flaw, Flaw::NoScript(_)).then_some(help);
        self.fault(Fault::new(self.locate(&glyph.to_string(), span), flaw).maybe_help(help));
    }

    /// After a number, a percentage was surely meant. Elsewhere it may be a comment.
    fn percent_signs(&mut self, formula: &str, span: Span) {
        for at in latex::comments(formula) {
            let follows_number = formula[..at]
                .trim_end_matches('}')
                .ends_with(|c: char| c.is_ascii_digit());
            let line = formula[at..].lines().next().unwrap_or_default();
            let fault = Fault::new(self.locate(line, span), Flaw::Percent)
                .help("write `\\%` for a percent sign");
            self.add(
                if follows_number {
                    Level::Fault
                } else {
                    Level::Note
                },
                &fault,
            );
        }
    }

    /// `words` are a part of a label that is outside its maths.
    fn raw_commands(&mut self, words: &str, span: Span) {
        let is_maths = |it: &latex::Command<'_>| it.name.len() > 1 && latex::is_command(it.name);
        if let Some(command) = latex::commands(words).find(is_maths) {
            let at = self.locate(&words[command.start..command.end], span);
            self.fault(
                Fault::new(at, Oddity::RawLatex(command.name.into())).help("write maths as `$…$`"),
            );
        }
    }

    /// For text that is known to typeset.
    pub fn glyphs(&mut self, words: &str, markup: Markup, span: Span) {
        match markup {
            Markup::InlineMaths | Markup::DisplayMaths => self.percent_signs(words, span),
            Markup::Mixed(_) => {
                let mut rest = words;
                while let Some((before, formula, after)) = split_at_maths(rest) {
                    self.raw_commands(before, span);
                    self.percent_signs(formula, span);
                    rest = after;
                }
                self.raw_commands(rest, span);
            }
            Markup::Plain(_) => {}
        }
        text::typeset_or_source(words, markup)
            .missing
            .iter()
            .for_each(|&glyph| self.missing_glyph(glyph, span));
    }

    pub fn label_glyphs(&mut self, words: &str, span: Span) {
        self.glyphs(words, Markup::Mixed(Face::Regular), span);
    }
}

/// Whether the fonts have the script, if not its every letter. Signs and emoji are `Common`.
pub fn is_written_in_carom(script: Script) -> bool {
    matches!(
        script,
        Script::Latin
            | Script::Greek
            | Script::Cyrillic
            | Script::Common
            | Script::Inherited
            | Script::Unknown
    )
}
