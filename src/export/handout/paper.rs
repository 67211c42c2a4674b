//! One lesson being written out for a handout.

use std::cell::RefCell;

use super::options::Handout;
use crate::export::html::{Problems, WebFonts};
use crate::export::{Progress, Still};
use crate::figure::Figure;
use crate::lesson::{Error, OpenLesson, Selection};
use crate::render::{Outlines, escaped, svg};

pub(super) struct Paper<'a> {
    pub handout: Handout,
    pub open: &'a OpenLesson,
    pub selection: &'a Selection,
    pub variant: Option<u32>,
    /// The key's entry for each question so far.
    pub answers: RefCell<Vec<String>>,
    pub outlines: &'a Outlines,
    pub fonts: &'a WebFonts,
    pub progress: &'a Progress,
    pub problems: &'a Problems,
}

impl Paper<'_> {
    /// What its ids end with, so that each copy of a lesson has its own.
    fn suffix(&self) -> String {
        self.variant
            .map_or(String::new(), |variant| format!("--{variant}"))
    }

    pub fn id_in(&self, lesson: &str, anchor: Option<&str>) -> String {
        let anchor = anchor.map_or(String::new(), |anchor| format!("--{anchor}"));
        let id = format!("{lesson}{anchor}{}", self.suffix());
        escaped(&id.replace(char::is_whitespace, "-"))
    }

    /// The attributes that give an element the lesson's language and fonts.
    pub fn writing(&self) -> String {
        let lesson = &self.open.lesson;
        let style = self
            .fonts
            .style(lesson)
            .map(|style| format!(" style=\"{style}\""));
        format!(
            " lang=\"{}\"{}",
            lesson.fonts.language(),
            style.unwrap_or_default()
        )
    }

    /// Adds an entry to the key, and returns the number of its question.
    pub fn add_answer(&self, answer: String) -> usize {
        let mut answers = self.answers.borrow_mut();
        answers.push(answer);
        answers.len()
    }

    /// `tag` sets its ids apart from those of the lesson's other pictures.
    pub fn drawn(
        &self,
        figure: &Figure,
        still: Still,
        description: &str,
        tag: &str,
    ) -> Result<String, Error> {
        let theme = self.handout.theme;
        let picture = Still { theme, ..still }.sheet(figure)?.picture(figure);
        let mut lessons = self.selection.lessons.iter();
        let lesson = lessons.position(|it| it.id == self.open.lesson.id);
        let prefix = format!("clip-{}-{tag}{}-", lesson.unwrap_or(0), self.suffix());
        Ok(svg(&picture, "", description, &prefix, Some(self.outlines)))
    }
}
