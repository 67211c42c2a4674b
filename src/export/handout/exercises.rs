//! An exercise on paper: its task and its starter, with its solution in the key.

use super::paper::Paper;
use crate::export::html::{Medium, Prose};
use crate::render::escaped;

pub(super) fn exercise(paper: &Paper<'_>, figure: usize) -> String {
    let block = &paper.open.lesson.figures[figure];
    let exercise = match &block.exercise {
        Some(Ok(exercise)) => exercise,
        Some(Err(fault)) => {
            let words = format!("The exercise “{}” has an error.", block.name);
            return format!(
                "<p>{}</p>\n",
                paper.left_out(&words, paper.source().error(fault))
            );
        }
        None => return String::new(),
    };
    let solution = escaped(&exercise.solution.text);
    let number = paper.add_answer(format!(
        "<li>One solution:<pre><code>{solution}</code></pre></li>\n"
    ));

    let paragraph = |words| paper.sentence(words);
    let task: Vec<String> = exercise.task.split("\n\n").map(paragraph).collect();
    format!(
        "<div class=\"question exercise\" id=\"{}\" role=\"group\" aria-label=\"Exercise {number}\">\
             <p><strong>{number}.</strong> {}</p><pre><code>{}</code></pre></div>\n",
        paper.id(&block.name),
        task.join("</p><p>"),
        escaped(&exercise.starter.text),
    )
}
