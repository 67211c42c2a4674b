//! A lesson's own LaTeX commands, which outlast the formula that defines them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::latex::{self, command, group, split_at_maths};
use super::own_fonts::Fonts;

/// The most that one formula or figure may draw on.
const MAX_USED: usize = 200;

/// A command, and where its definition ends.
pub struct Definition<'a> {
    name: &'a str,
    /// Written with `\def`, which replaces any built-in command of the same name as MathJax would.
    pub text: String,
    pub rest: &'a str,
}

impl<'a> Definition<'a> {
    /// The one that `latex` starts with.
    pub fn at_start_of(latex: &'a str) -> Option<Self> {
        let (word, rest) = command(latex)?;
        let is_starred = rest.starts_with('*');
        let rest = rest.trim_start_matches('*').trim_start();
        let name_in = |text: &'a str| match group(text) {
            Some((inside, rest)) => Some((command(inside.trim())?.0, rest)),
            None => command(text),
        };
        let (name, meaning, rest) = match word {
            "newcommand" | "renewcommand" | "providecommand" => {
                let (name, rest) = name_in(rest)?;
                let (count, rest) = match rest.trim_start().as_bytes() {
                    [b'[', count @ b'0'..=b'9', b']', ..] => {
                        (count - b'0', &rest.trim_start()[3..])
                    }
                    _ => (0, rest),
                };
                let inputs: String = (1..=count).map(|it| format!("#{it}")).collect();
                let (body, rest) = group(rest)?;
                (name, format!("{inputs}{{{body}}}"), rest)
            }
            "DeclareMathOperator" => {
                let (name, rest) = name_in(rest)?;
                let (words, rest) = group(rest)?;
                let star = if is_starred { "*" } else { "" };
                (name, format!("{{\\operatorname{star}{{{words}}}}}"), rest)
            }
            "def" | "gdef" => {
                let (name, rest) = command(rest)?;
                let after = rest.trim_start_matches(|c: char| c == '#' || c.is_ascii_digit());
                let inputs = &rest[..rest.len() - after.len()];
                let (body, rest) = group(after)?;
                (name, format!("{inputs}{{{body}}}"), rest)
            }
            _ => return None,
        };
        let text = format!("\\def\\{name}{meaning}");
        Some(Self { name, text, rest })
    }
}

/// Parts a formula into the definitions that it makes, and what is left to be drawn.
pub fn split_definitions(latex: &str) -> (Vec<Definition<'_>>, Cow<'_, str>) {
    let mut definitions = Vec::new();
    let mut left = String::new();
    let mut taken = 0;
    // One that is inside braces lasts only until they close.
    for found in latex::commands(latex).filter(|it| it.depth == 0) {
        if found.start >= taken
            && let Some(definition) = Definition::at_start_of(&latex[found.start..])
        {
            left.push_str(&latex[taken..found.start]);
            taken = latex.len() - definition.rest.len();
            definitions.push(definition);
        }
    }
    if definitions.is_empty() {
        return (definitions, latex.into());
    }
    (definitions, (left + &latex[taken..]).into())
}

/// Every definition in a lesson, by name, with where each stands.
#[derive(Debug, Default)]
pub struct Definitions {
    meanings: BTreeMap<String, Vec<(usize, String)>>,
    /// They go wherever the lesson's commands do.
    pub fonts: Fonts,
}

impl Definitions {
    /// Formulas must be added in the order in which they stand.
    pub fn add_those_of(&mut self, latex: &str, offset: usize) {
        for Definition { name, text, .. } in split_definitions(latex).0 {
            self.meanings
                .entry(name.into())
                .or_default()
                .push((offset, text));
        }
    }

    /// Those that `text` needs. Each name has the meaning that it was last given before `offset`, or else its first.
    pub fn used_by(&self, text: &str, offset: usize) -> Macros {
        let mut used = BTreeMap::new();
        let mut unread = vec![text];
        while let Some(text) = unread.pop().filter(|_| !self.meanings.is_empty()) {
            // This may be a figure's code, in which `%` starts no comment.
            let names = text
                .match_indices('\\')
                .filter_map(|(at, _)| command(&text[at..]));
            for (name, meanings) in names.filter_map(|(name, _)| self.meanings.get_key_value(name))
            {
                let earlier = meanings.partition_point(|(at, _)| *at <= offset);
                let (_, meaning) = &meanings[earlier.saturating_sub(1)];
                if used.len() < MAX_USED && used.insert(name, meaning.as_str()).is_none() {
                    unread.push(meaning);
                }
            }
        }
        Macros {
            latex: used.into_values().collect(),
            fonts: self.fonts.clone(),
        }
    }
}

/// The definitions that one piece of a lesson needs, as LaTeX to go in front of its maths.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Macros {
    latex: String,
    pub fonts: Fonts,
}

impl Macros {
    pub const NONE: &Self = &Self {
        latex: String::new(),
        fonts: Fonts::NONE,
    };

    pub fn latex(&self) -> &str {
        &self.latex
    }

    pub fn in_maths(&self, latex: &str) -> String {
        format!("{}{latex}", self.latex)
    }

    /// For words with maths between dollar signs.
    pub fn in_label(&self, mut label: &str) -> String {
        let mut whole = String::new();
        while let Some((words, latex, rest)) = split_at_maths(label) {
            whole += &format!("{words}${}$", self.in_maths(latex));
            label = rest;
        }
        whole + label
    }
}
