//! Lessons as one HTML page that needs no other file, runs no script and prints well.

mod exercises;
mod medium;
mod options;
mod paper;
mod questions;

use std::cell::RefCell;
use std::sync::Arc;

pub use options::Handout;
use paper::Paper;

use super::Progress;
use super::html::{Blocks, Medium, Problems};
use crate::lesson::{Error, Extent, Lesson, OpenLesson, Selection};
use crate::render::{Outlines, escaped};

#[derive(Debug, thiserror::Error)]
#[error("that handout would be over 200 MB; ask for fewer lessons or variants")]
struct TooLarge;

pub struct Page {
    pub html: String,
    /// What is wrong with each image, figure or formula that is left out. The page marks their places.
    pub problems: Vec<Error>,
}

impl Handout {
    pub const MAX_VARIANTS: u32 = 100;

    pub fn page(&self, selection: &Selection, progress: &Progress) -> Result<Page, Error> {
        let problems = Problems::default();
        let first = self.seed.or((self.variants > 0).then_some(1));
        let variants: Vec<Option<u32>> = (0..self.variants.max(1))
            .map(|index| first.map(|it| it.wrapping_add(index)))
            .collect();
        let is_drawn = |&(lesson, it): &(&Lesson, usize)| lesson.figures[it].exercise.is_none();
        progress.add_work((variants.len() * selection.figures().filter(is_drawn).count()) as u64);
        let lessons: Vec<OpenLesson> = selection
            .lessons
            .iter()
            .map(|lesson| OpenLesson::new(Arc::clone(lesson)))
            .collect();
        let (mut sheets, mut keys, outlines) = (String::new(), String::new(), Outlines::default());
        for (variant, open) in variants
            .into_iter()
            .flat_map(|variant| lessons.iter().map(move |open| (variant, open)))
        {
            let writer = Paper {
                handout: *self,
                open,
                selection,
                variant,
                answers: RefCell::default(),
                outlines: &outlines,
                progress,
                problems: &problems,
            };
            sheets += &writer.lesson()?;
            keys.extend(self.key.then(|| questions::key(&writer)));
            if sheets.len() + outlines.bytes() > 200 << 20 {
                return Err(Error::new(TooLarge));
            }
        }
        let title = if let [only] = &selection.lessons[..] {
            &only.title
        } else {
            "Lessons"
        };
        let html = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n<main>\n{sheets}{keys}</main>\n{}</body>\n</html>\n",
            escaped(title),
            include_str!("page.css"),
            outlines.definitions(),
        );
        Ok(Page {
            html,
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
        let mut html = format!("<article id=\"{}\"{class}>\n", self.id_in(&lesson.id, None));
        html.extend(self.variant.map(|variant| {
            format!(
                "<p class=\"variant\">Version {variant}. Name: <span class=\"blank\"></span></p>\n"
            )
        }));
        let figure = if let Extent::Figure(figure) = self.selection.extent {
            Some(figure)
        } else {
            None
        };
        if !self.handout.questions_only && figure.is_none() {
            return Ok(html + &self.blocks(&lesson.blocks)? + "</article>\n");
        }
        html += &format!("<h1>{}</h1>\n", escaped(&lesson.title));
        let mut shown = Vec::from_iter(figure);
        let plain_figure = figure.filter(|&it| lesson.figures[it].exercise.is_none());
        html.extend(plain_figure.map(|figure| self.figure(figure)).transpose()?);
        for (index, question) in lesson
            .questions
            .iter()
            .enumerate()
            .filter(|(_, it)| figure.is_none() || it.figure() == figure)
        {
            if let Some(figure) = question
                .figure()
                .filter(|figure| !shown.contains(figure) && question.reads_figure())
            {
                shown.push(figure);
                html += &self.figure(figure)?;
            }
            html += &self.question(index)?;
        }
        for index in lesson
            .exercises()
            .filter(|&it| figure.is_none_or(|figure| figure == it))
        {
            html += &self.exercise(index)?;
        }
        Ok(html + "</article>\n")
    }
}
