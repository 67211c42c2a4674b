//! Lessons as one HTML page that needs no other file, runs no script and prints well.

mod exercises;
mod questions;
mod words;

use std::cell::RefCell;
use std::sync::Arc;

use super::{Progress, Still};
use crate::figure::{Figure, Theme};
use crate::lesson::{
    Alignment, Block, Error, Extent, Lesson, Listing, OpenLesson, Selection, Tab, Table,
};
use crate::render::{Outlines, escaped, svg};
use crate::scene::Control;
use crate::script::{Value, read_as_text};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Handout {
    /// Whether each lesson is followed by its answers.
    pub key: bool,
    /// How many versions of the worksheet to make, each with its own numbers. With none, the questions are as in the app.
    pub variants: u32,
    /// That of the first variant. Each later one has the next.
    pub seed: Option<u32>,
    /// Whether to leave out all but the questions and the figures that they are about.
    pub questions_only: bool,
    /// Whether figures go without their formulas and code, which can give an answer away.
    pub hides_working: bool,
    #[serde(with = "crate::export::theme_by_name")]
    pub theme: Theme,
}

#[derive(Debug, thiserror::Error)]
#[error("that handout would be over 200 MB; ask for fewer lessons or variants")]
struct TooLarge;

pub struct Page {
    pub html: String,
    /// What is wrong with each image, figure or formula that is left out. The page marks their places.
    pub problems: Vec<Error>,
}

/// One lesson being written out.
struct Writer<'a> {
    handout: Handout,
    open: &'a OpenLesson,
    selection: &'a Selection,
    variant: Option<u32>,
    /// What its ids end with, so that each copy of a lesson has its own.
    suffix: String,
    /// The key's entry for each question so far.
    answers: Vec<String>,
    outlines: &'a Outlines,
    progress: &'a Progress,
    problems: &'a RefCell<Vec<Error>>,
}

impl Handout {
    pub const MAX_VARIANTS: u32 = 100;

    pub fn page(&self, selection: &Selection, progress: &Progress) -> Result<Page, Error> {
        let problems = RefCell::default();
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
            let suffix = variant.map_or(String::new(), |variant| format!("--{variant}"));
            let mut writer = Writer {
                handout: *self,
                open,
                selection,
                variant,
                suffix,
                answers: Vec::new(),
                outlines: &outlines,
                progress,
                problems: &problems,
            };
            sheets += &writer.lesson()?;
            keys.extend(self.key.then(|| writer.key()));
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
            problems: problems.into_inner(),
        })
    }
}

fn preformatted(listing: &Listing) -> String {
    format!("<pre><code>{}</code></pre>\n", escaped(&listing.code))
}

impl Writer<'_> {
    fn source(&self) -> &Lesson {
        &self.open.lesson
    }

    /// Keeps the error, and gives what stands on the page in place of the thing that has it.
    fn left_out(&self, words: &str, error: Error) -> String {
        let html = format!(
            "<span class=\"missing\" title=\"{}\">{}</span>",
            escaped(error.headline()),
            escaped(words)
        );
        let mut problems = self.problems.borrow_mut();
        if !problems.contains(&error) {
            problems.push(error);
        }
        html
    }

    fn id(&self, lesson: &str, anchor: Option<&str>) -> String {
        let anchor = anchor.map_or(String::new(), |anchor| format!("--{anchor}"));
        escaped(&format!("{lesson}{anchor}{}", self.suffix).replace(char::is_whitespace, "-"))
    }

    fn lesson(&mut self) -> Result<String, Error> {
        let lesson = Arc::clone(&self.open.lesson);
        let class = if self.handout.questions_only {
            " class=\"worksheet\""
        } else {
            ""
        };
        let mut html = format!("<article id=\"{}\"{class}>\n", self.id(&lesson.id, None));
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
            html += &self.exercise(index);
        }
        Ok(html + "</article>\n")
    }

    fn blocks(&mut self, blocks: &[Block]) -> Result<String, Error> {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> Result<String, Error> {
        Ok(match block {
            Block::Heading {
                level,
                anchor,
                text,
            } => {
                format!(
                    "<h{level} id=\"{}\">{}</h{level}>\n",
                    self.id(&self.source().id, Some(anchor)),
                    self.inlines(text)
                )
            }
            Block::Paragraph(text) => format!("<p>{}</p>\n", self.inlines(text)),
            Block::Code(listing) => preformatted(listing),
            // Paper has no tabs, so each is printed under its label.
            Block::Tabs(tabs) => {
                let labelled = |Tab { label, listing }: &Tab| {
                    format!(
                        "<p class=\"tab\">{}</p>\n{}",
                        escaped(label),
                        preformatted(listing)
                    )
                };
                tabs.iter().map(labelled).collect()
            }
            Block::Quote(blocks) => {
                format!("<blockquote>\n{}</blockquote>\n", self.blocks(blocks)?)
            }
            Block::List { start, items } => {
                let items = items
                    .iter()
                    .map(|item| Ok(format!("<li>{}</li>\n", self.blocks(item)?)))
                    .collect::<Result<String, Error>>()?;
                start.map_or(format!("<ul>\n{items}</ul>\n"), |start| {
                    format!("<ol start=\"{start}\">\n{items}</ol>\n")
                })
            }
            Block::Table(table) => self.table(table),
            Block::Rule => "<hr>\n".into(),
            Block::Alert {
                role,
                title,
                blocks,
            } => format!(
                "<aside class=\"alert\" style=\"--tone: {}\">\n<p class=\"title\">{}</p>\n{}</aside>\n",
                self.color(*role),
                self.inlines(title),
                self.blocks(blocks)?
            ),
            // They often hold answers, so a key shows them all.
            Block::Details {
                summary,
                is_open,
                blocks,
            } => format!(
                "<details{}>\n<summary>{}</summary>\n{}</details>\n",
                if *is_open || self.handout.key {
                    " open"
                } else {
                    ""
                },
                self.inlines(summary),
                self.blocks(blocks)?
            ),
            Block::Figure(index) => self.figure(*index)?,
            Block::Question(index) => self.question(*index)?,
            Block::Exercise(index) => self.exercise(*index),
        })
    }

    fn table(&self, Table { alignments, rows }: &Table) -> String {
        let mut html = "<table>\n".to_owned();
        for (index, cells) in rows.iter().enumerate() {
            let (tag, scope) = if index == 0 {
                ("th", " scope=\"col\"")
            } else {
                ("td", "")
            };
            html += "<tr>";
            for (cell, alignment) in cells.iter().zip(alignments) {
                let side = match alignment {
                    Alignment::Left => "left",
                    Alignment::Center => "center",
                    Alignment::Right => "right",
                };
                html += &format!(
                    "<{tag}{scope} style=\"text-align: {side}\">{}</{tag}>",
                    self.inlines(cell)
                );
            }
            html += "</tr>\n";
        }
        html + "</table>\n"
    }

    /// `tag` sets its ids apart from those of the lesson's other pictures.
    fn drawn(
        &self,
        figure: &Figure,
        still: Still,
        description: &str,
        tag: &str,
    ) -> Result<String, Error> {
        let picture = Still {
            theme: self.handout.theme,
            ..still
        }
        .sheet(figure)?
        .picture(figure);
        let lesson = self
            .selection
            .lessons
            .iter()
            .position(|it| it.id == self.source().id)
            .unwrap_or(0);
        Ok(svg(
            &picture,
            "",
            description,
            &format!("clip-{lesson}-{tag}{}-", self.suffix),
            Some(self.outlines),
        ))
    }

    /// The settings go under the picture, since paper has no sliders to show them.
    fn figure(&self, index: usize) -> Result<String, Error> {
        let name = &self.source().figures[index].name;
        let scene = match self.open.scene(index) {
            Ok(scene) => scene,
            Err(error) => {
                let words = format!("The figure “{name}” has an error.");
                return Ok(format!("<p>{}</p>\n", self.left_out(&words, error.clone())));
            }
        };
        let figure = scene.figure();
        let setting = |it: &crate::scene::Parameter| {
            let value = match (&it.control, &it.value) {
                (Control::Point(_) | Control::Points, _) => return None,
                (Control::Slider(slider), Value::Number(number)) => slider.show(*number),
                (_, Value::Bool(is_on)) => if *is_on { "on" } else { "off" }.into(),
                (_, value) => read_as_text(value, 2).replace('_', " "),
            };
            Some(format!(
                "{}: {}",
                self.label(it.label.as_deref().unwrap_or(&it.name)),
                escaped(&value)
            ))
        };
        let time = scene
            .clock()
            .runs()
            .then(|| format!("Time: {:.2} s", scene.tick().seconds()));
        let settings: Vec<String> = scene
            .parameters()
            .iter()
            .filter_map(setting)
            .chain(time)
            .collect();
        let caption = if settings.is_empty() {
            String::new()
        } else {
            format!("<figcaption>{}.</figcaption>", settings.join(". "))
        };
        let formulas = figure
            .formulas
            .iter()
            .filter(|_| !self.handout.hides_working)
            .map(|latex| format!(" {}.", crate::figure::text::without_roles(latex)));
        let description: String = [figure.alt.as_deref().unwrap_or(name).to_owned()]
            .into_iter()
            .chain(formulas)
            .collect();
        let still = Still {
            working: !self.handout.hides_working,
            ..Still::default()
        };
        let svg = self.drawn(figure, still, &description, &index.to_string())?;
        self.progress.advance()?;
        let id = self.id(&self.source().id, Some(name));
        // A heading may have the same anchor, and links go to that.
        let is_taken = self
            .source()
            .blocks
            .iter()
            .any(|it| matches!(it, Block::Heading { anchor, .. } if anchor == name));
        Ok(format!(
            "<figure{}>{svg}{caption}</figure>\n",
            if is_taken {
                String::new()
            } else {
                format!(" id=\"{id}\"")
            }
        ))
    }
}
