//! Questions with room for an answer, and the key to them.

use super::paper::Paper;
use crate::export::Still;
use crate::export::html::{Medium, Prose};
use crate::lesson::{Error, Question, Task};
use crate::render::escaped;
use crate::scene::{Edit, Preset};
use crate::script::read_as_text;

#[derive(Debug, thiserror::Error)]
#[error("the answer to question `{question}` is undefined{}", version.map_or(String::new(), |it| format!(" in version {it}")))]
struct UndefinedAnswer {
    question: String,
    version: Option<u32>,
}

fn written(
    Preset {
        values,
        tick,
        events,
    }: &Preset,
) -> String {
    let values = values
        .iter()
        .map(|(name, value)| format!("{name} = {}", read_as_text(value, 2)));
    let play = (!events.is_empty()).then(|| "with the moves that the notebook shows".into());
    values
        .chain(tick.map(|tick| format!("at {:.2} s", tick.seconds())))
        .chain(play)
        .collect::<Vec<_>>()
        .join(", ")
}

pub(super) fn question(paper: &Paper<'_>, index: usize) -> Result<String, Error> {
    let Question {
        prompt,
        task,
        explanation,
        ..
    } = paper.open.question_variant(index, paper.variant)?;
    let (mut remarks, mut picture) = (Vec::new(), String::new());
    let (room, answer) = match task {
        Task::Choose(options) => {
            let items: String = options
                .iter()
                .map(|option| format!("<li>{}</li>", paper.label(&option.text)))
                .collect();
            let right = options
                .iter()
                .zip(('a'..='z').cycle())
                .filter(|(option, _)| option.is_correct);
            remarks.extend(
                right
                    .clone()
                    .filter_map(|(option, _)| option.why.as_ref())
                    .map(|why| paper.label(why)),
            );
            let right: Vec<String> = right
                .map(|(option, letter)| format!("({letter}) {}", paper.label(&option.text)))
                .collect();
            (format!("<ol type=\"a\">{items}</ol>"), right.join(", or "))
        }
        Task::Calculate(sum) => {
            let answer = sum.written().ok_or_else(|| {
                Error::new(UndefinedAnswer {
                    question: paper.source().questions[index].name.clone(),
                    version: paper.variant,
                })
            })?;
            remarks.extend(
                sum.written_margin()
                    .map(|margin| format!("Allow {margin} either way.")),
            );
            (
                format!(
                    "<p class=\"sum\">Answer: <span class=\"blank\"></span> {}</p>",
                    escaped(sum.unit.as_deref().unwrap_or_default())
                ),
                escaped(&answer),
            )
        }
        Task::Reach { solution, .. } => {
            let answer = solution.as_ref().map_or("Answers vary.".into(), |it| {
                format!("One way: {}", escaped(&written(it)))
            });
            let figure = paper.source().questions[index]
                .figure()
                .filter(|_| paper.handout.key);
            picture.extend(
                figure
                    .zip(solution)
                    .map(|(figure, it)| solved(paper, figure, it, index))
                    .transpose()?,
            );
            (
                "<p>Mark it on the figure, or describe it: <span class=\"blank\"></span></p>"
                    .into(),
                answer,
            )
        }
    };
    remarks.extend(explanation.map(|text| paper.label(&text)));
    let why: String = remarks
        .iter()
        .map(|text| format!(" <span class=\"why\">{text}</span>"))
        .collect();
    let number = paper.add_answer(format!(
        "<li><strong>{answer}</strong>{why}{picture}</li>\n"
    ));
    let prompt = paper.label(&prompt);
    Ok(format!(
        "<div class=\"question\" role=\"group\" aria-label=\"Question {number}\"><p><strong>{number}.</strong> {prompt}</p>{room}</div>\n"
    ))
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
        "<section class=\"key\">\n<h1>Answer key: {title}{version}</h1>\n<ol>\n{}</ol>\n</section>\n",
        paper.answers.borrow().concat()
    )
}
