//! Lessons as one HTML page that needs no other file, runs no script and prints well.

mod exercises;
mod figures;
mod medium;
mod options;
mod paper;
mod questions;

use std::cell::RefCell;
use std::sync::Arc;

pub use options::Handout;
use paper::Paper;

use super::error::{ExportError, MAX_BYTES};
use super::html::{Blocks, Medium, Problems, WebFonts};
use super::{Made, Progress};
use crate::figure::text::OwnFont;
use crate::lesson::{Error, Extent, Lesson, OpenLesson, Selection};
use crate::render::{Outlines, escaped};

impl Handout {
    /// The page marks the place of each image, figure or formula that is left out.
    pub fn page(&self, selection: &Selection, progress: &Progress) -> Result<Made, Error> {
        self.page_with(selection, progress, WebFonts::embedded)
    }

    /// The same, with the lessons' own fonts at these addresses.
    pub fn page_with(
        &self,
        selection: &Selection,
        progress: &Progress,
        address: impl Fn(OwnFont) -> String,
    ) -> Result<Made, Error> {
        let problems = Problems::default();
        let outlines = Outlines::default();
        let fonts = WebFonts::of(selection.lessons.iter().map(|it| &**it));
        let versions = self.versions.numbers();
        let is_drawn = |&(lesson, it): &(&Lesson, usize)| lesson.figures[it].exercise.is_none();
        progress.add_work((versions.len() * selection.figures().filter(is_drawn).count()) as u64);

        let lessons = selection.lessons.iter().cloned();
        let mut lessons: Vec<OpenLesson> = lessons.map(OpenLesson::new).collect();
        let mut sheets = String::new();
        let mut keys = String::new();
        for variant in versions {
            for open in &mut lessons {
                let _fonts = open.lesson.fonts.usable.lend();
                open.set_version(variant);
                let writer = Paper {
                    handout: *self,
                    open,
                    selection,
                    variant,
                    answers: RefCell::default(),
                    outlines: &outlines,
                    fonts: &fonts,
                    progress,
                    problems: &problems,
                };
                sheets += &writer.lesson()?;
                keys.extend(self.key.then(|| questions::key(&writer)));
                if sheets.len() + outlines.bytes() > MAX_BYTES {
                    return Err(Error::new(ExportError::TooLarge));
                }
            }
        }
        let html = format!(
            "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{}{}</style>\n</head>\n<body>\n<main>\n{sheets}{keys}</main>\n{}</body>\n</html>\n",
            selection.lessons[0].fonts.language(),
            escaped(selection.title()),
            include_str!("page.css"),
            fonts.css(address),
            outlines.definitions(),
        );
        Ok(Made {
            bytes: html.into(),
            remarks: Vec::new(),
            problems: problems.into_errors(),
        })
    }
}

impl Paper<'_> {
    fn lesson(&self) -> Result<String, Error> {
        let lesson = Arc::clone(&self.open.lesson);
        let class = if self.handout.questions_only {
            " class=\"worksheet\""
        } else {
            ""
        };
        let mut html = format!(
            "<article id=\"{}\"{class}{}>\n",
            self.id_in(&lesson.id, None),
            self.writing()
        );
        html.extend(self.variant.map(|variant| {
            format!(
                "<p class=\"variant\">Version {variant}. Name: <span class=\"blank\"></span></p>\n"
            )
        }));
        let only = match self.selection.extent {
            Extent::Figure(figure) => Some(figure),
            _ => None,
        };
        if !self.handout.questions_only && only.is_none() {
            return Ok(html + &self.blocks(&lesson.blocks)? + "</article>\n");
        }

        html += &format!("<h1>{}</h1>\n", escaped(&lesson.title));
        if let Some(figure) = only.filter(|&it| lesson.figures[it].exercise.is_none()) {
            html += &self.figure(figure)?;
        }
        for (index, question) in lesson.questions.iter().enumerate() {
            if self.selection.has_question(&lesson, index) {
                let diagram = question.diagram().filter(|_| only.is_none());
                html += &questions::question(self, index, diagram)?;
            }
        }
        for index in lesson
            .exercises()
            .filter(|it| self.selection.figures_of(&lesson).contains(it))
        {
            html += &self.exercise(index)?;
        }
        Ok(html + "</article>\n")
    }
}
