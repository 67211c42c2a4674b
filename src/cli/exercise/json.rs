//! The lines that go to a program, and those that come back.

use glam::{DVec2, DVec3};
use serde_json::Value as Json;

use crate::lesson::{Case, Exercise, Item, Shape};
use crate::script::{Reason, Value};

const NAN: Value = Value::Undefined(Reason::Because(
    "it is NaN or infinite, as after a division by zero",
));

pub fn input(exercise: &Exercise, case: &Case) -> Json {
    let named = exercise.inputs.iter().zip(&case.inputs);
    named
        .map(|(input, value)| (input.name.clone(), value.to_json()))
        .collect()
}

pub enum Line<'a> {
    /// It may follow something that was printed with no line end.
    Answer {
        before: &'a str,
        value: Value,
    },
    /// It was meant as an answer, but is not JSON.
    Garbled,
    Other,
}

/// JSON has no way to write these, so each language has its own.
fn mentions_nan(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic() && c != '∞');
    words.any(|word| ["nan", "inf", "infinity", "∞"].contains(&word))
}

/// What follows the key, if the text starts like an answer. It may have Python's quotes, or JavaScript's lack of them.
fn after_key(text: &str) -> Option<&str> {
    const PADDING: [char; 3] = [' ', '"', '\''];
    let key = text.strip_prefix('{')?.trim_start_matches(PADDING);
    key.strip_prefix("answer")?
        .trim_start_matches(PADDING)
        .strip_prefix(':')
}

pub fn read(line: &str, shape: Shape) -> Line<'_> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let answer_in = |text: &str| match serde_json::from_str::<Json>(text) {
        Ok(object) => object.get("answer").map(|it| value(it, shape)),
        Err(_) => after_key(text)
            .filter(|rest| mentions_nan(rest))
            .map(|_| NAN),
    };
    for start in [Some(0), line.rfind("{\"answer\"")].into_iter().flatten() {
        let (before, rest) = line.split_at(start);
        if let Some(value) = answer_in(rest) {
            return Line::Answer { before, value };
        }
    }
    after_key(line).map_or(Line::Other, |_| Line::Garbled)
}

/// What does not have the `shape` is read as it stands, and will be wrong.
fn value(json: &Json, shape: Shape) -> Value {
    let (Shape::One(item) | Shape::List(item)) = shape;
    match json {
        Json::Null => Value::NOTHING,
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_f64().map_or(NAN, Value::from),
        Json::String(text) if mentions_nan(text) => NAN,
        Json::String(text) => text.as_str().into(),
        Json::Object(fields) => Value::record(
            fields
                .iter()
                .map(|(name, it)| (name.clone(), value(it, shape))),
        ),
        // JavaScript writes NaN as null.
        Json::Array(items) if items.iter().any(Json::is_null) => NAN,
        Json::Array(items) => {
            let numbers: Option<Vec<f64>> = items.iter().map(Json::as_f64).collect();
            match (shape, numbers.as_deref()) {
                (Shape::One(Item::Vec2), Some(&[x, y])) => DVec2::new(x, y).into(),
                (Shape::One(Item::Vec3), Some(&[x, y, z])) => DVec3::new(x, y, z).into(),
                _ => Value::list(items.iter().map(|it| value(it, Shape::One(item)))),
            }
        }
    }
}
