//! Expected values worked out elsewhere: by GEOS, in exact fractions and from closed forms.

use serde_json::Value;

use crate::{carom_with_input, lesson_with, project};

fn agrees(got: &Value, want: &Value, within: f64) -> bool {
    match (got, want) {
        (Value::Object(got), Value::Object(want)) => want
            .iter()
            .all(|(key, want)| got.get(key).is_some_and(|got| agrees(got, want, within))),
        (Value::Array(got), Value::Array(want)) => {
            got.len() == want.len()
                && got
                    .iter()
                    .zip(want)
                    .all(|(got, want)| agrees(got, want, within))
        }
        (Value::Number(got), Value::Number(want)) => {
            (got.as_f64().unwrap() - want.as_f64().unwrap()).abs() <= within
        }
        _ => got == want,
    }
}

fn check(set: &str) {
    let text = std::fs::read_to_string(project().join(format!("tests/cases/{set}.jsonl"))).unwrap();
    let cases: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(!cases.is_empty(), "{set} has no cases");
    let folder = tempfile::tempdir().unwrap();
    for batch in cases.chunk_by(|a, b| (&a["figure"], &a["time"]) == (&b["figure"], &b["time"])) {
        let lines = batch[0]["figure"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|line| line.as_str().unwrap());
        std::fs::write(
            folder.path().join("case.md"),
            lesson_with(&lines.collect::<Vec<_>>().join("\n")),
        )
        .unwrap();
        let time = batch[0]["time"].as_f64().unwrap_or(0.0).to_string();
        let input: Vec<&str> = batch
            .iter()
            .map(|case| case["expr"].as_str().unwrap())
            .collect();
        let ran = carom_with_input(
            folder.path(),
            &["eval", "-", "--json", "--in", "case.md#f", "--time", &time],
            &input.join("\n"),
        );
        assert_eq!(ran.status, 0, "{}", ran.err);
        assert_eq!(ran.out.lines().count(), batch.len(), "{}", ran.err);
        for (case, line) in batch.iter().zip(ran.out.lines()) {
            let got = serde_json::from_str(line).unwrap();
            assert!(
                agrees(&got, &case["expect"], case["within"].as_f64().unwrap()),
                "{case}\ngot {got}"
            );
        }
    }
}

#[test]
fn geometry() {
    check("geometry");
}

#[test]
fn arena() {
    check("arena");
}

#[test]
fn motion() {
    check("motion");
}

#[test]
fn planet() {
    check("planet");
}

#[test]
fn track() {
    check("track");
}

#[test]
fn classroom() {
    check("classroom");
}

#[test]
fn paddles() {
    check("paddles");
}

#[test]
fn pairs() {
    check("pairs");
}

#[test]
fn rigid() {
    check("rigid");
}
