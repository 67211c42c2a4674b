//! The fence of an exercise, cut at its `--- heading` lines.

use crate::lesson::markdown::Fenced;
use crate::script::{Fault, Span};

#[derive(Debug, thiserror::Error)]
enum BadPart {
    #[error("an exercise has no part called `{0}`")]
    Unknown(String),
    #[error("an exercise has only one `--- {0}`")]
    Twice(&'static str),
    #[error("this exercise has no `--- {0}`")]
    Missing(&'static str),
    #[error("nothing may follow `--- {0}` on its line")]
    Trailing(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Starter,
    Solution,
    Inputs,
    EdgeCases,
    Allowed,
    AlsoRight,
    Without,
    With,
    Hint,
    Mistake,
    Figure,
}

impl Heading {
    /// `without` comes before `with`, which starts it.
    const NAMED: [(&str, Self); 11] = [
        ("starter", Self::Starter),
        ("solution", Self::Solution),
        ("inputs", Self::Inputs),
        ("edge cases", Self::EdgeCases),
        ("allowed", Self::Allowed),
        ("also right", Self::AlsoRight),
        ("without", Self::Without),
        ("with", Self::With),
        ("hint", Self::Hint),
        ("mistake", Self::Mistake),
        ("figure", Self::Figure),
    ];

    fn name(self) -> &'static str {
        let named = Self::NAMED.into_iter().find(|(_, it)| *it == self);
        named.map_or("", |(name, _)| name)
    }

    fn holds_only_code(self) -> bool {
        !matches!(
            self,
            Self::Without | Self::With | Self::Hint | Self::Mistake
        )
    }
}

#[derive(Debug)]
pub struct Part {
    pub heading: Heading,
    /// Where its first line is.
    pub line: Span,
    /// What follows the heading on that line.
    pub remark: String,
    /// The lines below, as a reader would see them.
    pub text: String,
    /// The same, with blanks for any Markdown round them, and where those start.
    pub code: String,
    pub offset: usize,
}

impl Part {
    /// For a part that is prose.
    pub fn words(&self) -> String {
        format!("{}\n{}", self.remark, self.text).trim().into()
    }
}

pub struct Parts {
    /// What comes before the first heading.
    pub task: String,
    all: Vec<Part>,
    fence: Span,
}

/// What follows the rule, if the line starts with one. A word processor turns that into a dash.
fn after_rule(line: &str) -> Option<&str> {
    let line = line.trim();
    let rest = line.trim_start_matches(['-', '–', '—']);
    let is_rule = line.starts_with("---") || line.starts_with('—');
    is_rule.then(|| rest.trim())
}

/// Whether a fence is meant as an exercise, and is not just code under that name.
pub fn has_parts(text: &str) -> bool {
    let mut headings = text.lines().filter_map(after_rule);
    headings.any(|words| heading(words, Span::default()).is_ok())
}

/// The heading that `words` start with, and the rest of them.
fn heading(words: &str, line: Span) -> Result<(Heading, &str), Fault> {
    for (name, heading) in Heading::NAMED {
        let Some((start, rest)) = words.split_at_checked(name.len()) else {
            continue;
        };
        if !start.eq_ignore_ascii_case(name) || rest.starts_with(char::is_alphanumeric) {
            continue;
        }
        let rest = rest
            .trim_start_matches(':')
            .trim_end_matches(['-', '—'])
            .trim();
        if heading.holds_only_code() && !rest.is_empty() {
            let fault = Fault::new(line, BadPart::Trailing(name));
            return Err(fault.help("start its code on the next line"));
        }
        return Ok((heading, rest));
    }
    let fault = Fault::new(line, BadPart::Unknown(words.into()));
    let first_word = words.split(' ').next().unwrap_or_default();
    Err(fault.offering(first_word, Heading::NAMED.map(|(name, _)| name)))
}

impl Parts {
    pub fn of(fenced: &Fenced) -> Result<Self, Fault> {
        let mut task = String::new();
        let mut all: Vec<Part> = Vec::new();
        let mut offset = fenced.code.offset;
        for (plain, code) in fenced
            .plain
            .split('\n')
            .zip(fenced.code.text.split_inclusive('\n'))
        {
            let line = (offset..offset + code.trim_end().len()).into();
            offset += code.len();
            match (after_rule(plain), all.last_mut()) {
                (Some(words), _) => {
                    let (heading, remark) = heading(words, line)?;
                    all.push(Part {
                        heading,
                        line,
                        remark: remark.into(),
                        text: String::new(),
                        code: String::new(),
                        offset,
                    });
                }
                (None, Some(part)) => {
                    part.text.extend([plain, "\n"]);
                    part.code += code;
                }
                (None, None) => task.extend([plain, "\n"]),
            }
        }
        Ok(Self {
            task: task.trim().into(),
            all,
            fence: fenced.fence,
        })
    }

    pub fn each(&self, heading: Heading) -> impl Iterator<Item = &Part> {
        self.all.iter().filter(move |part| part.heading == heading)
    }

    pub fn maybe(&self, heading: Heading) -> Result<Option<&Part>, Fault> {
        let mut parts = self.each(heading);
        let first = parts.next();
        match parts.next() {
            Some(second) => Err(Fault::new(second.line, BadPart::Twice(heading.name()))),
            None => Ok(first),
        }
    }

    pub fn only(&self, heading: Heading) -> Result<&Part, Fault> {
        let missing = || Fault::new(self.fence, BadPart::Missing(heading.name()));
        self.maybe(heading)?.ok_or_else(missing)
    }
}
