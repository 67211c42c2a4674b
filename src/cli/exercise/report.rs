//! A verdict on a program, in words or as JSON.

use std::sync::Arc;

use serde_json::json;

use super::id::Found;
use super::json::input;
use super::run::Trouble;
use super::starter::wrapped;
use crate::figure::Theme;
use crate::lesson::{Address, Error, Exercise, Failure, Got, Saved, Verdict};
use crate::scene::{Edit, Scene};
use crate::script::Value;

fn answer(failure: &Failure<Trouble>) -> &Value {
    match &failure.got {
        Got::Answer(answer) => answer,
        Got::Trouble(_) => &Value::NOTHING,
    }
}

/// It opens the exercise's figure at the case, with both answers drawn.
pub fn link(
    found: &Found,
    failure: &Failure<Trouble>,
    site: Option<&str>,
) -> Result<String, Error> {
    let Found {
        lesson,
        figure,
        exercise,
    } = found;
    let script = exercise.figure_of_case(&failure.case, answer(failure));
    let scene = script.and_then(|script| Scene::new(Arc::new(script), None));
    let mut scene = scene.map_err(|fault| lesson.error(&fault))?;
    let at_the_case = Edit::Show(exercise.preset(&failure.case));
    scene
        .apply(at_the_case)
        .map_err(|refusal| lesson.refusal(refusal))?;
    let saved = Saved::new(lesson, *figure, &scene, Theme::default());
    Ok(Address::of_scene(&lesson.id, &saved)?.link(site))
}

fn reason(exercise: &Exercise, Failure { case, got, .. }: &Failure<Trouble>) -> String {
    match got {
        Got::Answer(answer) => exercise.compare(case, answer),
        Got::Trouble(trouble) => {
            format!("With {}, your program {trouble}.", exercise.describe(case))
        }
    }
}

pub fn as_json(
    exercise: &Exercise,
    verdict: &Verdict<Trouble>,
    link: Option<String>,
) -> serde_json::Value {
    let failure = verdict.failure.as_ref().map(|failure| {
        json!({
            "input": input(exercise, &failure.case),
            "expected": failure.case.expected.to_json(),
            "got": answer(failure).to_json(),
            "mistake": failure.mistake.as_ref().map(|it| &it.name),
            "hint": failure.mistake.as_ref().map(|it| &it.hint),
            "reason": reason(exercise, failure),
            "link": link,
        })
    });
    json!({ "passed": failure.is_none(), "cases": verdict.cases, "failure": failure })
}

pub fn as_text(exercise: &Exercise, verdict: &Verdict<Trouble>, link: Option<String>) -> String {
    let Some(failure) = &verdict.failure else {
        return format!(
            "Passed: your program is right in all {} cases.",
            verdict.cases
        );
    };
    let got = match answer(failure) {
        Value::Undefined(_) if !exercise.may_have_none => "no answer".into(),
        answer => answer.to_json().to_string(),
    };
    // The table says all that there is to say of an answer that is only wrong.
    let is_odd = answer(failure).holds(&|it| matches!(it, Value::Undefined(_)));
    let why = if is_odd {
        reason(exercise, failure)
    } else {
        "It gives a wrong answer.".into()
    };
    let mut text = format!(
        "Failed. {why}\n\n  input     {}\n  expected  {}\n  got       {got}\n",
        input(exercise, &failure.case),
        failure.case.expected.to_json(),
    );
    if let Some(mistake) = &failure.mistake {
        text += &format!(
            "\nA known mistake: {}\n{}",
            mistake.name,
            wrapped(&mistake.hint, "  ")
        );
    }
    match link {
        Some(link) if link.starts_with("carom:") => {
            text + &format!("\nSee it drawn:\n  carom \"{link}\"")
        }
        Some(link) => text + &format!("\nSee it drawn:\n  {link}"),
        None => text,
    }
}
