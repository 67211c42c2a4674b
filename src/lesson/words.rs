//! Prose as it reads now, with its numbers filled in and its maths set.
//!
//! The page, the handout and the checker all read it from here, so they cannot disagree.

use std::rc::Rc;

use super::document::{Content, Destination, Image, Inline};
use super::error::Error;
use super::open::{OpenLesson, Unshown};
use crate::builtins::Misuse;
use crate::figure::Role;
use crate::figure::text::{Markup, Typeset, split_definitions, typeset};
use crate::script::{Fault, Stretch, Writing, settle_signs};

pub enum Words<'a> {
    Text(String),
    Code(&'a str),
    Break,
    /// `live` is its index among the lesson's live values.
    Value {
        live: usize,
        text: String,
    },
    Maths {
        latex: String,
        markup: Markup,
        set: Rc<Typeset>,
    },
    Image(&'a Image),
    Tick(bool),
    Anchor(&'a str),
}

impl OpenLesson {
    /// What each piece of a line reads as. They are read together, since an `=` in one may stand
    /// beside a rounded number in the next.
    pub fn line<'a>(&self, inlines: &'a [Inline]) -> Vec<Result<Words<'a>, Unshown>> {
        let mut stretches = Vec::new();
        let mut outcomes = Vec::new();
        for Inline { content, .. } in inlines {
            let (text, writing) = match *content {
                Content::Text(ref text) => (Ok(text.clone()), Writing::Words),
                Content::Value(live) => (self.live_text(live), Writing::Words),
                Content::Maths {
                    live: Some(live), ..
                } => (self.live_text(live), Writing::Latex),
                Content::Maths { ref source, .. } => (Ok(source.clone()), Writing::Latex),
                // These stand in for what they are like in a sentence.
                Content::Code(_) => (Ok(" code ".into()), Writing::Words),
                _ => (Ok(". ".into()), Writing::Words),
            };
            stretches.push(Stretch {
                text: text.clone().unwrap_or_default(),
                writing,
            });
            outcomes.push(text.map(drop));
        }
        settle_signs(&mut stretches);

        let pieces = inlines.iter().zip(stretches).zip(outcomes);
        let words = pieces.map(|((inline, stretch), outcome)| {
            outcome.and_then(|()| self.words(&inline.content, stretch.text))
        });
        words.collect()
    }

    fn words<'a>(&self, content: &'a Content, text: String) -> Result<Words<'a>, Unshown> {
        Ok(match *content {
            Content::Text(_) => Words::Text(text),
            Content::Code(ref code) => Words::Code(code),
            Content::Break => Words::Break,
            Content::Value(live) => Words::Value { live, text },
            Content::Maths { live, display, .. } => {
                self.maths(text, live, display).map_err(Unshown::Own)?
            }
            Content::Image(ref image) => Words::Image(image),
            Content::Tick(is_done) => Words::Tick(is_done),
            Content::Anchor(ref anchor) => Words::Anchor(anchor),
        })
    }

    fn maths(
        &self,
        mut latex: String,
        live: Option<usize>,
        display: bool,
    ) -> Result<Words<'static>, Error> {
        let lesson = &self.lesson;
        let _fonts = lesson.fonts.usable.lend();
        if let Some(live) = live {
            let bound = &lesson.lives[live];
            let numbered = lesson.equations.numbered(live, &latex);
            latex = numbered.map_err(|kind| lesson.error(&Fault::new(bound.span, kind)))?;
            if let Ok(snippet) = &bound.snippet {
                latex = snippet.macros.in_maths(&split_definitions(&latex).1);
            }
        }
        let markup = if display {
            Markup::DisplayMaths
        } else {
            Markup::InlineMaths
        };
        let set = typeset(&latex, markup).map_err(|problem| {
            let advice = problem.advice();
            let kind = Misuse::Typeset(problem);
            match live {
                Some(live) => {
                    lesson.error(&Fault::new(lesson.lives[live].span, kind).maybe_help(advice))
                }
                None => Error::new(kind),
            }
        })?;
        Ok(Words::Maths { latex, markup, set })
    }

    /// A line as a label is written: its words, with its maths between dollar signs.
    pub fn as_label(&self, inlines: &[Inline]) -> String {
        let words = self.line(inlines).into_iter().map(|words| match words {
            Ok(Words::Text(text) | Words::Value { text, .. }) => text.replace('$', "\\$"),
            Ok(Words::Code(code)) => code.replace('$', "\\$"),
            Ok(Words::Maths { latex, .. }) => format!("${}$", latex.trim()),
            Ok(Words::Image(image)) => image.alt.replace('$', "\\$"),
            Ok(Words::Break) => " ".into(),
            Ok(Words::Tick(_) | Words::Anchor(_)) => String::new(),
            Err(_) => "?".into(),
        });
        words.collect::<String>().trim().into()
    }

    /// The mistakes in the live values, the maths and the questions, as things stand.
    pub fn prose_errors(&self) -> Vec<Error> {
        let words = self.lesson.lines().flat_map(|line| self.line(line));
        let questions = (0..self.lesson.questions.len()).filter_map(|it| self.question(it).err());
        words
            .filter_map(Result::err)
            .chain(questions)
            .filter_map(Unshown::own)
            .collect()
    }

    /// The colour of the mark that a link's words are tied to, while that mark is drawn.
    pub fn link_role(&self, link: usize) -> Option<Role> {
        let Destination::Tie { figure, name } = &self.lesson.links[link].to else {
            return None;
        };
        self.scene(*figure).ok()?.role(name)
    }
}
