//! An exercise on paper: its task and its starter, with its solution in the key.

use super::Writer;
use crate::lesson::sentence_inlines;
use crate::render::escaped;

impl Writer<'_> {
    pub(super) fn exercise(&mut self, figure: usize) -> String {
        let block = &self.open.lesson.figures[figure];
        let exercise = match &block.exercise {
            Some(Ok(exercise)) => exercise,
            Some(Err(fault)) => {
                let words = format!("The exercise “{}” has an error.", block.name);
                return format!(
                    "<p>{}</p>\n",
                    self.left_out(&words, self.source().error(fault))
                );
            }
            None => return String::new(),
        };
        let solution = escaped(&exercise.solution.text);
        self.answers.push(format!(
            "<li>One solution:<pre><code>{solution}</code></pre></li>\n"
        ));

        let number = self.answers.len();
        let paragraph = |words| self.inlines(&sentence_inlines(words));
        let task: Vec<String> = exercise.task.split("\n\n").map(paragraph).collect();
        format!(
            "<div class=\"question exercise\" id=\"{}\" role=\"group\" aria-label=\"Exercise {number}\">\
             <p><strong>{number}.</strong> {}</p><pre><code>{}</code></pre></div>\n",
            self.id(&self.source().id, Some(&block.name)),
            task.join("</p><p>"),
            escaped(&exercise.starter.text),
        )
    }
}
