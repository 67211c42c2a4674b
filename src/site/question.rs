//! A question as a form.

use maud::{Markup, PreEscaped, html};

use super::deeds::Deed;
use super::reply::{kicker, reply};
use crate::export::html::Prose;
use crate::lesson::{Calculation, Question, Task, spoken_label};
use crate::session::{Recollection, Said, Session};

pub fn form(writer: &impl Prose, session: &Session, index: usize) -> Markup {
    let lesson = writer.source();
    let question = match writer.open().question(index) {
        Ok(question) => question,
        Err(unshown) => {
            let words = format!(
                "The question “{}” has an error.",
                lesson.questions[index].name
            );
            return html! { p { (PreEscaped(writer.left_out(&words, unshown.into()))) } };
        }
    };
    let label = |words: &str| PreEscaped(writer.label(words));
    let attempt = session.reading().attempt(index);
    let is_done = session.progress.is_answered(lesson, index);
    let recollection = session.reading().recollection(index, &session.progress);
    let said = attempt
        .reply(&question)
        .map(|it| Said::to_an_answer(&it, &question));
    html! {
        (kicker(question.task.name(), is_done))
        fieldset {
            legend { (label(&question.prompt)) }
            .row {
                @match &question.task {
                    Task::Choose(options) => {
                        @for (number, option) in options.iter().enumerate() {
                            @let is_chosen = attempt.chosen == Some(number);
                            // Not every screen reader finds a name in MathML.
                            @let name = option.text.contains('$').then(|| spoken_label(&option.text));
                            label.option.right[is_chosen && option.is_correct].wrong[is_chosen && !option.is_correct] {
                                input type="radio" name="text" value=(number) aria-label=[name] required;
                                span { (label(&option.text)) }
                            }
                        }
                        button.primary.needs-script name=(Deed::Choose) { "Check" }
                    }
                    Task::Calculate(parts) => {
                        @for part in parts {
                            .row.part[parts.len() > 1] {
                                @if !part.name().is_empty() { span { (label(&part.name())) } }
                                input type="text" name="text" aria-label=(part.field_name()) placeholder=[part.form()]
                                    data-typing=(Deed::Edit) autocomplete="off" autocapitalize="off" spellcheck="false";
                                @if let Some(unit) = &part.unit { span.aside { (unit) } }
                            }
                        }
                        button.primary.needs-script name=(Deed::Check) { "Check" }
                        button.needs-script name=(Deed::Reveal) { "Show the answer" }
                    }
                    Task::Reach { solution, .. } => {
                        @if solution.is_some() { button.needs-script name=(Deed::Reveal) { "Show a solution" } }
                        @if let Some(Recollection::Scene) = recollection { button name=(Deed::Recall) { "Show mine" } }
                        span.aside {
                            @if is_done && !attempt.has_reached_goal { "You have done this before." }
                            @else { "Change the figure until this is true." }
                        }
                    }
                }
            }
        }
        div role="status" {
            @if let Some(Recollection::Answer(words)) = &recollection { p.aside.recalled { (label(words)) } }
            @if let Some(said) = &said { (reply(said, |words| writer.label(words))) }
        }
        @if let Some(answer) = answer(&question) {
            details.without-script { summary { "Answer" } p { (label(&answer)) } }
        }
    }
}

/// For a reader who has no script to judge theirs.
fn answer(question: &Question) -> Option<String> {
    let mut sentences = Vec::new();
    match &question.task {
        Task::Choose(options) => {
            for option in options.iter().filter(|it| it.is_correct) {
                sentences.push(format!("{}.", option.text.trim_end_matches('.')));
                sentences.extend(option.why.as_deref().map(str::to_owned));
            }
        }
        Task::Calculate(parts) => sentences.push(format!("{}.", Calculation::key(parts)?)),
        Task::Reach { .. } => {}
    }
    sentences.extend(question.explanation.as_deref().map(str::to_owned));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
