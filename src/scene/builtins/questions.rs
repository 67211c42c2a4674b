use super::Table;
use super::events::written_events;
use crate::scene::call::{Call, Outcome};
use crate::scene::effect::{Effect, QuestionPart};
use crate::script::Kind;

pub fn register(table: &mut Table) {
    table.add(Kind::Question, "ask(text)", "The question. It comes first.", "ask(\"How far is it?\")").runs(|call| {
        let text = call.label("text")?.unwrap_or_default();
        part(call, QuestionPart::Ask(text))
    });
    table
        .add(
            Kind::Question,
            "answer(value, within: 0.01)",
            "The number that answers it.",
            "answer(length((3, 4)), within: 0.05)",
        )
        .seeing_undefined()
        .runs(|call| {
            call.get::<Option<f64>>("value")?;
            call.number("within")?;
            part(call, QuestionPart::Answer)
        });
    table
        .add(
            Kind::Question,
            "hint(value, text)",
            "What to say to a known wrong answer.",
            "hint(7, \"Square the sides first.\")",
        )
        .seeing_undefined()
        .runs(|call| {
            call.get::<Option<f64>>("value")?;
            call.label("text")?;
            part(call, QuestionPart::Hint)
        });
    table
        .add(
            Kind::Question,
            "option(text, correct: false, why: none)",
            "One of several answers to choose from.",
            "option(\"No\", correct: true, why: \"The corner is further away.\")",
        )
        .runs(|call| {
            call.label("why")?;
            let option =
                QuestionPart::Option { text: call.label("text")?.unwrap_or_default(), correct: call.get("correct")? };
            part(call, option)
        });
    table
        .add(Kind::Question, "goal(condition)", "What the reader must make true in the figure.", "goal(time > 1)")
        .seeing_undefined()
        .runs(|call| {
            call.get::<Option<bool>>("condition")?;
            part(call, QuestionPart::Goal)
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
            call.tick("time")?;
            written_events(call)?;
            part(call, QuestionPart::Solution)
        });
    table
        .add(Kind::Question, "explain(text)", "What to say once it is answered.", "explain(\"Pythagoras gives 5.\")")
        .runs(|call| {
            call.label("text")?;
            part(call, QuestionPart::Explain)
        });
}

fn part(call: &mut Call<'_, '_>, part: QuestionPart) -> Outcome {
    call.emit(Effect::Question(part))
}
