//! Questions as a file for Moodle's question bank.
//!
//! The format is that which Moodle's importer reads, in `question/format/xml/format.php`.

mod answers;
mod words;

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::error::{ExportError, MAX_BYTES};
use super::wording::settings;
use super::{Made, Progress, Still};
use crate::figure::layout::COLUMN;
use crate::lesson::{Error, Lesson, OpenLesson, Selection, Task, Versions};
use crate::render::{encode_png, escaped};
use answers::Body;
use words::{html_of, text};

/// Each question keeps its own files, so all can use one name.
const PICTURE: &str = "figure.png";

#[derive(Debug, thiserror::Error)]
#[error("there is no question here with an `answer` or with options, so there is no quiz to write")]
struct NoQuestions;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quiz {
    pub versions: Versions,
}

impl Quiz {
    pub fn xml(&self, selection: &Selection, progress: &Progress) -> Result<Made, Error> {
        let mut made = Made::default();
        let mut questions = String::new();
        let count: usize = selection.lessons.iter().map(|it| it.questions.len()).sum();
        progress.add_work((count * self.versions.numbers().len()) as u64);
        for lesson in &selection.lessons {
            let written = self.lesson(lesson, selection, progress, &mut made)?;
            for (block, versions) in lesson
                .questions
                .iter()
                .zip(written)
                .filter(|(_, it)| !it.is_empty())
            {
                questions += &category(lesson, selection, &block.name).0;
                questions += &versions;
            }
            for figure in lesson
                .exercises()
                .filter(|it| selection.figures_of(lesson).contains(it))
            {
                let name = &lesson.figures[figure].name;
                made.remarks.push(format!(
                    "Left out {}#{name}: it is an exercise, and Moodle cannot run its code.",
                    lesson.id
                ));
            }
            if questions.len() > MAX_BYTES {
                return Err(Error::new(ExportError::TooLarge));
            }
        }
        if questions.is_empty() {
            return Err(made
                .problems
                .pop()
                .unwrap_or_else(|| Error::new(NoQuestions)));
        }
        made.bytes =
            format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n{questions}</quiz>\n")
                .into();
        Ok(made)
    }

    /// For each question, all of its versions. One that is always the same has only one.
    fn lesson(
        &self,
        lesson: &Arc<Lesson>,
        selection: &Selection,
        progress: &Progress,
        made: &mut Made,
    ) -> Result<Vec<String>, Error> {
        let mut open = OpenLesson::new(Arc::clone(lesson));
        let mut written = vec![String::new(); lesson.questions.len()];
        for (round, version) in self.versions.numbers().into_iter().enumerate() {
            open.set_version(version);
            for (index, block) in lesson.questions.iter().enumerate() {
                progress.advance()?;
                let varies = lesson.question_varies(index);
                if !selection.has_question(lesson, index) || (round > 0 && !varies) {
                    continue;
                }
                match self.question(&open, index, version.filter(|_| varies)) {
                    Ok(Some(xml)) => written[index] += &xml.0,
                    Ok(None) if round > 0 => {}
                    Ok(None) => made.remarks.push(format!(
                        "Left out {}#{}: it is a goal, which needs the live figure.",
                        lesson.id, block.name
                    )),
                    Err(problem) => made.leave_out(problem),
                }
            }
            if written.iter().map(String::len).sum::<usize>() > MAX_BYTES {
                return Err(Error::new(ExportError::TooLarge));
            }
        }
        Ok(written)
    }

    /// Nothing for a goal.
    fn question(
        &self,
        open: &OpenLesson,
        index: usize,
        version: Option<u32>,
    ) -> Result<Option<Markup>, Error> {
        let block = &open.lesson.questions[index];
        let question = open.question(index)?;
        let Body {
            kind,
            blanks,
            answers,
        } = match &question.task {
            Task::Reach { .. } => return Ok(None),
            Task::Choose(options) => answers::choice(options, self.versions.shuffles),
            Task::Calculate(parts) => answers::calculation(parts).ok_or_else(|| {
                let question = block.name.clone();
                Error::new(ExportError::UndefinedAnswer { question, version })
            })?,
        };
        let diagram = block
            .diagram()
            .map(|figure| diagram(open, figure))
            .transpose()?;
        let (picture, png) = diagram.flatten().unzip();
        let words = format!(
            "<div lang=\"{}\"><p>{}</p>{}{blanks}</div>",
            open.lesson.fonts.language(),
            html_of(&question.prompt),
            picture.unwrap_or_default()
        );
        let explanation = question.explanation.as_deref().map(html_of);
        let name = version.map_or(block.name.clone(), |it| {
            format!("{}, version {it}", block.name)
        });
        Ok(Some(html! {
            question type=(kind) {
                name { (text(&name)) }
                questiontext format="html" {
                    (text(&words))
                    @if let Some(png) = png {
                        file name=(PICTURE) path="/" encoding="base64" { (STANDARD.encode(png)) }
                    }
                }
                generalfeedback format="html" { (text(&explanation.unwrap_or_default())) }
                (answers)
            }
            "\n"
        }))
    }
}

/// The questions that follow it go in the category. A quiz can then take one of them at random.
fn category(lesson: &Lesson, selection: &Selection, question: &str) -> Markup {
    let others = selection.lessons.iter().map(|it| &**it);
    let title = match lesson.distinction(others) {
        Some(distinction) => format!("{} ({distinction})", lesson.title),
        None => lesson.title.clone(),
    };
    // A slash in a name is written twice, and the spaces keep it from the slashes between names.
    // Moodle would take out anything between angle brackets.
    let title = title.replace('/', "//").replace('<', "‹").replace('>', "›");
    let padding = if title.starts_with('/') || title.ends_with('/') {
        " "
    } else {
        ""
    };
    let path = format!("$course$/top/{padding}{title}{padding}/{question}");
    html! { question type="category" { category { (text(&path)) } } "\n" }
}

/// The HTML that shows the figure, and its PNG. It has no formulas, since those would give the answer away.
fn diagram(open: &OpenLesson, figure: usize) -> Result<Option<(String, Vec<u8>)>, Error> {
    let mut scene = open.scene(figure).map_err(Error::clone)?.detached();
    scene.hold_back_stages();
    if scene.figure().panels.is_empty() && scene.figure().charts.is_empty() {
        return Ok(None);
    }
    let still = Still {
        working: false,
        handles: false,
        scale: 1.5,
        ..Still::default()
    };
    let png = encode_png(&still.draw(scene.figure())?, &[], None).map_err(Error::new)?;
    let alt = scene
        .figure()
        .alt
        .as_deref()
        .unwrap_or(&open.lesson.figures[figure].name);
    let mut html = format!(
        "<p><img src=\"@@PLUGINFILE@@/{PICTURE}\" alt=\"{}\" width=\"{COLUMN}\" class=\"img-fluid\"></p>",
        words::outside_blanks(&escaped(alt))
    );
    let settings: Vec<String> = settings(&scene).iter().map(|it| html_of(it)).collect();
    if !settings.is_empty() {
        html += &format!("<p><small>{}.</small></p>", settings.join(". "));
    }
    Ok(Some((html, png)))
}
