//! The facts of a lesson's words: its answers, and the live values in its prose.

use std::sync::Arc;

use super::facts::{BETWEEN_PARTS, Fact, Section};
use super::state::written;
use super::wording::{list, number, quoted};
use crate::lesson::{
    Calculation, Content, Error, Inline, Lesson, OpenLesson, Question, Task, Words,
};
use crate::scene::Quantity;

/// In place of a figure's name, in the name of the case. No figure can be called so.
pub const ANSWERS: &str = "@answers";

fn is_live(inline: &Inline) -> bool {
    match &inline.content {
        Content::Maths { source, .. } => source.contains("\\val") || source.contains("`="),
        content => matches!(content, Content::Value(_)),
    }
}

/// The name of the lesson's case, if it has anything to keep.
pub fn case_name(lesson: &Lesson) -> Option<String> {
    let has_any = !lesson.questions.is_empty() || lesson.inlines().any(is_live);
    has_any.then(|| format!("{}/{ANSWERS}", lesson.id))
}

pub fn facts(lesson: &Arc<Lesson>) -> Result<Vec<Fact>, Error> {
    let open = OpenLesson::new(Arc::clone(lesson));
    let mut facts = Vec::new();
    for (index, block) in lesson.questions.iter().enumerate() {
        let parts = parts(open.question(index)?).join(BETWEEN_PARTS);
        facts.push(Fact::new(
            Section::Answers,
            format!("question {}", block.name),
            parts,
        ));
    }
    for line in lesson.lines().filter(|line| line.iter().any(is_live)) {
        for (inline, words) in line
            .iter()
            .zip(open.line(line))
            .filter(|(inline, _)| is_live(inline))
        {
            let (Content::Value(live)
            | Content::Maths {
                live: Some(live), ..
            }) = inline.content
            else {
                continue;
            };
            if let Words::Value { text, .. } | Words::Maths { latex: text, .. } = words? {
                let span = lesson.lives[live].span;
                let source = lesson
                    .source
                    .text
                    .get(span.start..span.end)
                    .unwrap_or_default();
                // A subject ends at its first ` = `.
                let subject = one_line(source).replace(" = ", "=");
                facts.push(Fact::new(Section::Prose, subject, one_line(&text)));
            }
        }
    }
    Ok(facts)
}

fn one_line(text: &str) -> String {
    quoted(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn parts(
    Question {
        prompt,
        task,
        explanation,
        ..
    }: Question,
) -> Vec<String> {
    let mut parts = vec![format!("ask {}", quoted(&prompt))];
    match task {
        Task::Calculate(sums) => parts.extend(sums.iter().flat_map(calculation)),
        Task::Choose(options) => {
            let right = options.iter().filter(|it| it.is_correct);
            parts.push(format!("right {}", list(right.map(|it| quoted(&it.text)))));
            parts.push(format!(
                "options {}",
                list(options.iter().map(|it| quoted(&it.text)))
            ));
        }
        Task::Reach { is_met, solution } => {
            let values = solution.iter().flat_map(|it| &it.values);
            parts.push(format!("met {is_met}"));
            parts.push(format!(
                "solution {}",
                list(values.map(|(name, it)| format!("{name}: {}", written(it))))
            ));
            parts.extend(
                solution
                    .and_then(|it| it.tick)
                    .map(|tick| format!("time {}", number(tick.seconds()))),
            );
        }
    }
    parts.extend(explanation.map(|text| format!("explain {}", quoted(&text))));
    parts
}

fn calculation(sum: &Calculation) -> Vec<String> {
    let maybe = |value: &Option<Quantity>| match value {
        Some(Quantity(parts)) if let [number] = parts[..] => exact(number),
        Some(Quantity(parts)) => list(parts.iter().copied().map(exact)),
        None => "undefined".into(),
    };
    let parts = [
        format!("answer {}", maybe(&sum.answer)),
        format!("within {}", exact(sum.within)),
        format!("unit {}", quoted(sum.unit.as_deref().unwrap_or_default())),
        format!(
            "hints {}",
            list(sum.hints.iter().map(|hint| maybe(&hint.value)))
        ),
    ];
    let label = sum
        .label
        .iter()
        .map(|label| format!("label {}", quoted(label)));
    let lettered = |part: String| {
        sum.letter
            .map_or(part.clone(), |letter| format!("{letter}:{part}"))
    };
    parts.into_iter().chain(label).map(lettered).collect()
}

/// To twelve figures, however small it is: an answer may be 1.6 × 10⁻¹⁹, and there is no hash beside it.
fn exact(value: f64) -> String {
    let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    format!("{:?}", rounded + 0.0)
}
