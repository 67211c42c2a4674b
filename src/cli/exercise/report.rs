//! A verdict on a program, in words or as JSON.

use std::sync::Arc;

use serde_json::json;

use super::id::Found;
use super::json::input;
use super::program::Caveat;
use super::run::Trouble;
use super::wrap::wrapped;
use crate::figure::Theme;
use crate::lesson::{Address, Error, Exercise, Failure, Got, Saved, Verdict};
use crate::scene::{Edit, Scene};
use crate::script::{Reason, Value};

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

pub struct Report<'a> {
    pub exercise: &'a Exercise,
    pub verdict: &'a Verdict<Trouble>,
    pub link: Option<String>,
    pub caveat: Option<Caveat>,
}

impl Report<'_> {
    fn reason(&self, Failure { case, got, .. }: &Failure<Trouble>) -> String {
        let reason = match got {
            Got::Answer(answer) => self.exercise.compare(case, answer),
            Got::Trouble(trouble) => format!(
                "With {}, your program {trouble}.",
                self.exercise.describe(case)
            ),
        };
        match self.caveat {
            Some(caveat) => format!("{reason} {caveat}"),
            None => reason,
        }
    }

    pub fn as_json(&self) -> serde_json::Value {
        let failure = self.verdict.failure.as_ref().map(|failure| {
            json!({
                "input": input(self.exercise, &failure.case),
                "expected": failure.case.expected.to_json(),
                "got": answer(failure).to_json(),
                "mistake": failure.mistake.as_ref().map(|it| &it.name),
                "hint": failure.mistake.as_ref().map(|it| &it.hint),
                "reason": self.reason(failure),
                "link": self.link,
            })
        });
        json!({ "passed": failure.is_none(), "cases": self.verdict.cases, "failure": failure })
    }

    pub fn as_text(&self) -> String {
        let Some(failure) = &self.verdict.failure else {
            return format!(
                "Passed: your program is right in all {} cases.",
                self.verdict.cases
            );
        };
        let got = match &failure.got {
            Got::Trouble(_) => "no answer".into(),
            Got::Answer(Value::Undefined(Reason::Because(_))) => "NaN".into(),
            Got::Answer(answer) => answer.to_json().to_string(),
        };
        let mut text = format!(
            "Failed. {}\n\n  input     {}\n  expected  {}\n  got       {got}\n",
            self.reason(failure),
            input(self.exercise, &failure.case),
            failure.case.expected.to_json(),
        );
        if let Some(mistake) = &failure.mistake {
            text += &format!(
                "\nA known mistake: {}\n{}",
                mistake.name,
                wrapped(&mistake.hint, "  ")
            );
        }
        match &self.link {
            Some(link) if link.starts_with("carom:") => {
                format!("{text}\nSee it drawn:\n  carom \"{link}\"")
            }
            Some(link) => format!("{text}\nSee it drawn:\n  {link}"),
            None => text,
        }
    }
}
