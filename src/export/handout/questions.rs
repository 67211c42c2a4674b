//! Questions with room for an answer, and the key to them.

use super::figures::diagram;
use super::paper::Paper;
use crate::export::Still;
use crate::export::error::ExportError;
use crate::export::html::{Medium, Prose};
use crate::export::wording::one_way;
use crate::lesson::{Calculation, Error, Task};
use crate::render::escaped;
use crate::scene::{Choice, Edit, Preset};

/// A diagram beside its question is half a page wide. Its type is set larger, so that it is about 8 points once it has shrunk.
const SMALL_DIAGRAM_TYPE: f64 = 16.0;

/// What a task comes to on the sheet and in the key, as HTML.
struct Printed {
    room: String,
    answer: String,
    remarks: Vec<String>,
}

/// The figure `beside` it is drawn small.
pub(super) fn question(
    paper: &Paper<'_>,
    index: usize,
    beside: Option<usize>,
) -> Result<String, Error> {
    let question = paper.handout.versions.question(paper.open, index)?;
    let mut picture = String::new();
    let Printed {
        room,
        answer,
        mut remarks,
    } = match question.task {
        Task::Choose(options) => choice(paper, &options),
        Task::Calculate(parts) => calculation(paper, &parts).ok_or_else(|| {
            Error::new(ExportError::UndefinedAnswer {
                question: paper.source().questions[index].name.clone(),
                version: paper.variant,
            })
        })?,
        Task::Reach { solution, .. } => {
            let answer = escaped(&one_way(solution.as_ref()));
            let figure = paper.source().questions[index].figure();
            if let (Some(figure), Some(solution), true) = (figure, solution, paper.handout.key) {
                picture = solved(paper, figure, solution, index)?;
            }
            Printed {
                room: blank("Mark it on the figure, or describe it:", ""),
                answer,
                remarks: Vec::new(),
            }
        }
    };
    remarks.extend(question.explanation.map(|text| paper.label(&text)));
    let why: String = remarks
        .iter()
        .map(|text| format!(" <span class=\"why\">{text}</span>"))
        .collect();
    let number = paper.add_answer(format!(
        "<li><strong>{answer}</strong>{why}{picture}</li>\n"
    ));

    let small = Still {
        type_size: Some(SMALL_DIAGRAM_TYPE),
        ..Still::default()
    };
    let figure = beside.map(|figure| diagram(paper, figure, small, &format!("q{index}"), ""));
    Ok(format!(
        "<div class=\"question\" role=\"group\" aria-label=\"Question {number}\">\
         <div class=\"task\"><p><strong>{number}.</strong> {}</p>{room}</div>{}</div>\n",
        paper.label(&question.prompt),
        figure.transpose()?.unwrap_or_default()
    ))
}

fn blank(before: &str, after: &str) -> String {
    format!("<p class=\"sum\">{before} <span class=\"blank\"></span> {after}</p>")
}

fn choice(paper: &Paper<'_>, options: &[Choice]) -> Printed {
    let mut items = String::new();
    let mut right = Vec::new();
    let mut remarks = Vec::new();
    for (option, letter) in options.iter().zip(('a'..='z').cycle()) {
        let text = paper.label(&option.text);
        items += &format!("<li>{text}</li>");
        if option.is_correct {
            right.push(format!("({letter}) {text}"));
            remarks.extend(option.why.as_deref().map(|why| paper.label(why)));
        }
    }
    Printed {
        room: format!("<ol type=\"a\">{items}</ol>"),
        answer: right.join(", or "),
        remarks,
    }
}

/// Nothing if an answer is undefined.
fn calculation(paper: &Paper<'_>, parts: &[Calculation]) -> Option<Printed> {
    let mut room = String::new();
    let mut remarks = Vec::new();
    for part in parts {
        let name = match (&part.label, part.form()) {
            (Some(_), None) => paper.label(&part.name()),
            (Some(_), Some(form)) => format!("{}, as {form}", paper.label(&part.name())),
            (None, Some(form)) => part.lettered(&format!("Answer, as {form}")),
            (None, None) => part.lettered("Answer"),
        };
        room += &blank(
            &format!("{name}:"),
            &escaped(part.unit.as_deref().unwrap_or_default()),
        );
        let margin = part.written_margin();
        remarks.extend(margin.map(|margin| part.lettered(&format!("Allow {margin} either way."))));
    }
    Some(Printed {
        room,
        answer: escaped(&Calculation::key(parts)?),
        remarks,
    })
}

fn solved(
    paper: &Paper<'_>,
    figure: usize,
    solution: Preset,
    question: usize,
) -> Result<String, Error> {
    let mut scene = paper.open.scene(figure).map_err(Error::clone)?.detached();
    scene
        .apply(Edit::Show(solution))
        .map_err(|refusal| paper.source().refusal(refusal))?;
    let still = Still {
        working: false,
        ..Still::default()
    };
    let svg = paper.drawn(
        scene.figure(),
        still,
        "The figure, with that done.",
        &format!("key{question}"),
    )?;
    Ok(format!("<figure>{svg}</figure>"))
}

/// It starts a page, so that it can be kept back.
pub(super) fn key(paper: &Paper<'_>) -> String {
    if paper.answers.borrow().is_empty() {
        return String::new();
    }
    let version = paper
        .variant
        .map_or(String::new(), |variant| format!(", version {variant}"));
    let title = escaped(&paper.source().title);
    format!(
        "<section class=\"key\"{}>\n<h1>Answer key: {title}{version}</h1>\n<ol>\n{}</ol>\n</section>\n",
        paper.writing(),
        paper.answers.borrow().concat()
    )
}
