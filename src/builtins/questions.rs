use super::call::{Call, Outcome};
use super::exercises::draw;
use super::misuse::Misuse;
use super::page::preset;
use super::table::Table;
use crate::scene::{Choice, Effect, Hint, QuestionPart};
use crate::script::Kind;

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Variation,
            "vary(value, min, max, step: 1)",
            "`value` in the notebook. On each version of a [worksheet](teaching.md#versions) it is a seeded choice \
             from `min` to `max`, in steps of `step`. It works in a figure too, and every question about that figure \
             then has the same numbers as the diagram.",
            "height = vary(20, min: 10, max: 50, step: 5)",
        )
        .runs(vary);
    table
        .add(
            Kind::Question,
            "ask(text)",
            "The question. It comes first.",
            "ask(\"How far is it?\")",
        )
        .runs(|call| {
            let text = call.label("text")?.unwrap_or_default();
            part(call, QuestionPart::Ask(text))
        });
    table
        .add(
            Kind::Question,
            "answer(value, within: none, unit: none, label: none)",
            "The number or vector that answers it. The reader may type an expression, with or without the `unit`. \
             With no `within`, it is right within 0.01 or 5% of its size, whichever is less; each component of a \
             vector has to be. Several make a question in parts, each named by its `label`.",
            "answer(length((3, 4)), within: 0.05, unit: \"m\")",
        )
        .seeing_undefined()
        .runs(|call| {
            let value = call.get("value")?;
            let within = call.maybe("within")?;
            let unit = call.maybe("unit")?;
            if within.is_some_and(|within: f64| within < 0.0) {
                return Err(call.fault("within", Misuse::Rule("`within` cannot be negative")).into());
            }
            let label = call.label("label")?;
            part(call, QuestionPart::Answer { value, within, unit, label })
        });
    table
        .add(
            Kind::Question,
            "hint(value, text)",
            "What to say to a known wrong answer. In a question with parts, it goes after the `answer` that it is for.",
            "hint(7, \"Square the sides first.\")",
        )
        .seeing_undefined()
        .runs(|call| {
            let hint = Hint {
                value: call.get("value")?,
                text: call.label("text")?.unwrap_or_default(),
                site: call.site(),
            };
            part(call, QuestionPart::Hint(hint))
        });
    table
        .add(
            Kind::Question,
            "option(text, correct: false, why: none, stays: false)",
            "One of several answers to choose from. One that `stays`, such as “None of these”, is not moved by `--shuffle`.",
            "option(\"No\", correct: true, why: \"The corner is further away.\")",
        )
        .runs(|call| {
            let text = call.label("text")?.unwrap_or_default();
            let choice = Choice {
                text,
                is_correct: call.get("correct")?,
                why: call.label("why")?,
                stays: call.get("stays")?,
            };
            part(call, QuestionPart::Option(choice))
        });
    table
        .add(
            Kind::Question,
            "goal(condition)",
            "What the reader must make true in the figure.",
            "goal(time > 1)",
        )
        .seeing_undefined()
        .runs(|call| {
            let is_met = call.get::<Option<bool>>("condition")? == Some(true);
            part(call, QuestionPart::Goal { is_met })
        });
    table
        .add(
            Kind::Question,
            "solution(time: none, events: none)",
            "A state that meets the goal, written like `state`.",
            "solution(time: 2)",
        )
        .deferring("events", &[])
        .with_more_names()
        .runs(|call| {
            let solution = preset(call)?;
            part(call, QuestionPart::Solution(solution))
        });
    table
        .add(
            Kind::Question,
            "explain(text)",
            "What to say once it is answered.",
            "explain(\"Pythagoras gives 5.\")",
        )
        .runs(|call| {
            let text = call.label("text")?.unwrap_or_default();
            part(call, QuestionPart::Explain(text))
        });
}

fn part(call: &mut Call<'_, '_>, part: QuestionPart) -> Outcome {
    call.emit(Effect::Question(part))
}

fn vary(call: &mut Call<'_, '_>) -> Outcome {
    let value = call.number("value")?;
    Ok(draw(call)?.unwrap_or(value).into())
}
