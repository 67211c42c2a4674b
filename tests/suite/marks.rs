//! `carom marks`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Ran, carom, project};

const SAMPLE: &str = "tests/formats/hand-in-1";

/// A folder with the sample lesson, and `in` for what is handed in.
struct Class(TempDir);

impl Class {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(
            project().join(SAMPLE).join("springs.md"),
            folder.path().join("springs.md"),
        )
        .unwrap();
        fs::create_dir(folder.path().join("in")).unwrap();
        Self(folder)
    }

    fn put(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join("in").join(file), bytes).unwrap();
    }

    /// The sample, under another name and with some change.
    fn add(&self, file: &str, name: &str, change: impl FnOnce(&mut Value)) {
        let mut work: Value = serde_json::from_str(&sample()).unwrap();
        work["name"] = name.into();
        change(&mut work);
        self.put(file, work.to_string());
    }

    /// Each row but the headings, as a CSV reader takes it.
    fn mark(&self) -> (Ran, Vec<Vec<String>>) {
        let ran = carom(
            self.0.path(),
            &["marks", "springs.md", "in", "-o", "marks.csv"],
        );
        let mut table = csv::Reader::from_path(self.0.path().join("marks.csv")).unwrap();
        let headings = table
            .headers()
            .unwrap()
            .iter()
            .take(6)
            .collect::<Vec<_>>()
            .join(" ");
        assert_eq!(
            headings,
            "Name fastest stiffer pull_back spring_force Total"
        );
        let rows = table
            .records()
            .map(|row| row.unwrap().iter().map(Into::into).collect());
        (ran, rows.collect())
    }
}

fn sample() -> String {
    fs::read_to_string(project().join(SAMPLE).join("zoe.json")).unwrap()
}

fn marks(rows: &[Vec<String>]) -> Vec<String> {
    rows.iter().map(|row| row[..6].join("|")).collect()
}

fn set_code(work: &mut Value, body: &str) {
    let code = format!("spring_force(weight, rest, k) = {{\n{body}\n}}");
    work["exercises"]["file:springs#spring_force"] = json!({"code": code, "has_passed": true});
}

#[test]
fn the_sample_is_marked_and_its_mistakes_are_counted() {
    let class = Class::new();
    class.put("zoe.json", sample());
    class.add("b.json", "Bo", |work| work["exercises"] = json!({}));
    let (ran, rows) = class.mark();
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert_eq!(
        marks(&rows),
        ["Bo|0.5|1|1||2.5", "O'Neil, Zoë|0.5|1|1|0|2.5"]
    );
    assert!(
        ran.err
            .contains("2 students, fastest: Chose “At either end”"),
        "{}",
        ran.err
    );
    assert!(
        ran.err
            .contains("1 student, spring_force: Got the hint “This spring pushes")
    );
}

#[test]
fn no_verdict_is_trusted_and_an_endless_loop_costs_only_its_own_mark() {
    let class = Class::new();
    class.add("a.json", "Forger", |work| {
        let mut forge = |name: &str, answer: Value| {
            work["questions"][format!("file:springs#{name}")]["tries"] =
                json!([{"answer": answer, "was_right": true}]);
        };
        forge(
            "fastest",
            json!({"chosen": {"number": 2, "text": "At either end"}}),
        );
        forge("stiffer", json!("reached"));
        forge("pull_back", json!({"typed": ["0, 0", "10"]}));
        set_code(work, "return rest");
    });
    class.add("b.json", "Looper", |work| set_code(work, "while true { }"));
    class.add("c.json", "Solver", |work| {
        set_code(work, "return k * (rest - weight)")
    });
    let (_, rows) = class.mark();
    assert_eq!(
        marks(&rows),
        [
            "Forger|0|0|0.5|0|0.5",
            "Looper|0.5|1|1|0|2.5",
            "Solver|0.5|1|1|1|3.5"
        ]
    );
}

#[test]
fn a_name_is_never_a_formula_a_number_or_a_date() {
    let class = Class::new();
    for (index, name) in [
        "=1+1",
        "+44",
        "-A1",
        "@x",
        "007",
        "March 3",
        "Sept-20",
        "May Li 2",
        "\t=2",
        "Al \"Q\";=3\nB",
        "李雷",
    ]
    .into_iter()
    .enumerate()
    {
        class.add(&format!("{index}.json"), name, |_| {});
    }
    let names: Vec<String> = class
        .mark()
        .1
        .into_iter()
        .map(|row| row[0].clone())
        .collect();
    assert_eq!(
        names,
        [
            "'+44",
            "'-A1",
            "'007",
            "'=1+1",
            "'=2",
            "'@x",
            "Al \"Q\";=3 B",
            "'March 3",
            "May Li 2",
            "'Sept-20",
            "李雷"
        ]
    );
}

#[test]
fn damaged_doubled_and_outdated_files_are_named_and_the_rest_are_marked() {
    let class = Class::new();
    class.put("cut.json", &sample()[..500]);
    class.put("essay.docx", b"PK\x03\x04\xff");
    class.add("future.json", "F", |work| work["version"] = 2.into());
    class.add("early.json", "ann  lee", |work| {
        work["questions"] = json!({})
    });
    class.add("late.json", "Ann Lee", |work| work["number"] = 2.into());
    class.add("old.json", "Old", |work| {
        work["questions"]["file:springs#fastest"]["fingerprint"] = "0".into()
    });
    // As Notepad saves it again.
    class.put(
        "windows.json",
        format!("\u{feff}{}", sample().replace('\n', "\r\n")),
    );
    let (ran, rows) = class.mark();
    assert_eq!(ran.status, 2);
    assert_eq!(
        marks(&rows),
        [
            "Ann Lee|0.5|1|1|0|2.5",
            "O'Neil, Zoë|0.5|1|1|0|2.5",
            "Old|0.5|1|1|0|2.5"
        ]
    );
    for words in [
        "cut.json: it is damaged",
        "essay.docx: it is not a file that",
        "future.json: it was saved by a newer carom",
        "early.json is doubled",
        "old.json is outdated: the lesson has changed at fastest",
    ] {
        assert!(ran.err.contains(words), "{words} is not in {}", ran.err);
    }
}

#[test]
fn work_on_a_renamed_question_is_named_as_unmarked() {
    let class = Class::new();
    class.put("a.json", sample().replace("#fastest", "#quickest"));
    let (ran, rows) = class.mark();
    assert_eq!(marks(&rows), ["O'Neil, Zoë||1|1|0|2"]);
    assert!(ran.err.contains("no longer has quickest"), "{}", ran.err);
}

#[test]
fn two_students_of_one_name_both_keep_their_marks() {
    let class = Class::new();
    for (file, typed) in [("a.json", "1"), ("b.json", "10")] {
        class.add(file, "Sam", |work| {
            work["questions"]["file:springs#pull_back"]["tries"] =
                json!([{"answer": {"typed": ["", typed]}}]);
        });
    }
    let (ran, rows) = class.mark();
    assert_eq!(marks(&rows), ["Sam|0.5|1|0|0|1.5", "Sam|0.5|1|0.5|0|2"]);
    assert!(ran.err.contains("b.json is doubled"));
}

#[test]
fn with_nothing_to_mark_the_old_table_is_left_alone() {
    let class = Class::new();
    let table = class.0.path().join("marks.csv");
    fs::write(&table, "old").unwrap();
    let ran = carom(
        class.0.path(),
        &["marks", "springs.md", "in", "-o", "marks.csv"],
    );
    assert!(
        ran.status == 2 && ran.err.contains("no hand-in"),
        "{}",
        ran.err
    );
    assert_eq!(fs::read_to_string(table).unwrap(), "old");
}
