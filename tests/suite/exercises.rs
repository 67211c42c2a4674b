//! `carom exercise test`, on programs that behave in every way. They are in Python, so this needs `python3`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Ran, carom, project};

const CLOSEST: &str = "closest-point#closest";
const PRELUDE: &str = r#"
import json, os, subprocess, sys, time
def closest(case, clamp=True):
    p, a, b = (complex(*case[name]) for name in "pab")
    t = 0 if a == b else ((p - a) / (b - a)).real
    q = a + (max(0, min(1, t)) if clamp else t) * (b - a)
    return [q.real, q.imag]
def line(answer):
    return json.dumps({"answer": answer}) + "\n"
cases = map(json.loads, sys.stdin)
"#;

/// The program itself. What stands for it on the PATH may take far longer to start.
fn python() -> String {
    let found = std::process::Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    String::from_utf8(found.unwrap().stdout)
        .unwrap()
        .trim()
        .into()
}

fn run_in(folder: &Path, program: &str, flags: &[&str]) -> (Ran, Value) {
    fs::write(folder.join("p.py"), format!("{PRELUDE}{program}")).unwrap();
    let python = python();
    let arguments = [
        &["exercise", "test", CLOSEST, "--json"],
        flags,
        &["--", &python, "-S", "p.py"],
    ]
    .concat();
    let ran = carom(folder, &arguments);
    let verdict = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err));
    (ran, verdict)
}

fn run(program: &str) -> (Ran, Value) {
    run_in(tempfile::tempdir().unwrap().path(), program, &[])
}

#[test]
fn a_right_program_passes_whenever_it_prints_and_the_rest_is_passed_on() {
    for program in [
        "for case in cases: print('looking at', case); print({'a': 1}); print(line(closest(case)))",
        "for case in cases: print({'answer_so_far': 'info'}); print('looking', end=' '); print(line(closest(case)))",
        "for case in cases: print('looking at', line(closest(case))); print(line(closest(case)))",
        "print('looking'); sys.stdout.write(''.join([line(closest(case)) for case in cases]))",
        "print('looking', file=sys.stderr)\nfor case in cases: sys.stdout.buffer.write(b'\\xff\\n\\xef\\xbb\\xbf' + line(closest(case)).replace('\\n', '\\r\\n').encode())\nsys.stdout.flush(); time.sleep(99)",
    ] {
        let (ran, verdict) = run(program);
        assert_eq!(
            (ran.status, &verdict["passed"], &verdict["failure"]),
            (0, &json!(true), &Value::Null),
            "{program}"
        );
        assert!(verdict["cases"].as_u64().unwrap() > 300 && ran.err.contains("looking"));
    }
}

#[test]
fn a_wrong_program_gets_a_small_case_a_name_and_a_link_that_draws_both_answers() {
    let (ran, verdict) =
        run("sys.stdout.write(''.join([line(closest(case, False)) for case in cases]))");
    let failure = &verdict["failure"];
    assert_eq!(
        (ran.status, &verdict["passed"], &failure["mistake"]),
        (1, &json!(false), &json!("unclamped"))
    );
    let input = failure["input"].as_object().unwrap();
    assert_eq!(input.keys().collect::<Vec<_>>(), ["p", "a", "b"]);
    let mut numbers = input.values().flat_map(|it| it.as_array().unwrap());
    assert!(
        numbers.all(|it| it.as_i64().is_some_and(|it| it.abs() <= 2)),
        "{failure}"
    );

    let link = failure["link"].as_str().unwrap();
    let drawn = carom(
        project(),
        &["eval", "[p, a, b, mine, right]", "--in", link, "--json"],
    );
    let expected = json!([
        input["p"],
        input["a"],
        input["b"],
        failure["got"],
        failure["expected"]
    ]);
    assert_eq!(
        serde_json::from_str::<Value>(&drawn.out).unwrap(),
        expected,
        "{}",
        drawn.err
    );
}

#[test]
fn trouble_is_blamed_on_the_input_that_caused_it_even_if_answers_were_held_back() {
    let each = |trouble: &str| {
        format!(
            "for case in cases:\n    if case['p'][0] > 4.5: {trouble}\n    else: print(line(closest(case)))"
        )
    };
    let held = |trouble: &str| {
        format!(
            "out = ''\nfor case in cases:\n    if case['p'][0] > 4.5: {trouble}\n    out += line(closest(case))\nprint(out)"
        )
    };
    for (program, reason) in [
        (each("1 / 0"), "crashed"),
        (each("sys.exit()"), "without answering"),
        (each("print(line([float('nan'), 0]))"), "NaN"),
        (each("print(line([None, None]))"), "NaN"),
        (each("print({'answer': [0, 0]})"), "not JSON"),
        (each("print(line({'x': 0}))"), "{x: 0}"),
        (each("pass"), "without answering"),
        (
            each("print(2 * line(closest(case)))"),
            "more than one answer",
        ),
        (held("os._exit(3)"), "crashed"),
    ] {
        let (ran, verdict) = run(&program);
        let failure = &verdict["failure"];
        assert_eq!(
            (ran.status, &failure["mistake"]),
            (1, &Value::Null),
            "{program}"
        );
        assert!(
            failure["input"]["p"][0].as_f64().unwrap() > 4.5,
            "{program}\n{failure}"
        );
        assert!(
            failure["reason"].as_str().unwrap().contains(reason),
            "{program}\n{failure}"
        );
    }
}

#[test]
fn it_says_when_the_input_is_not_to_blame() {
    for (program, reason) in [
        ("def", "no answer to any case"),
        (
            "for n, case in enumerate(cases): print(line(closest(case) if n == 0 else [9, 9]))",
            "right by itself",
        ),
    ] {
        let (ran, verdict) = run(program);
        let said = verdict["failure"]["reason"].as_str().unwrap();
        assert!(ran.status == 1 && said.contains(reason), "{said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_hangs_fails_and_leaves_nothing_running() {
    let folder = tempfile::tempdir().unwrap();
    let program = "child = subprocess.Popen(['sleep', '999'])\nopen('pids', 'a').write(f'{os.getpid()} {child.pid} ')\n\
        for case in cases:\n    while case['a'] == case['b']: print('x' * 999)\n    print(line(closest(case)))";
    let (ran, verdict) = run_in(folder.path(), program, &["--timeout", "3"]);
    let failure = &verdict["failure"];
    assert_eq!(
        (ran.status, &failure["got"], &failure["mistake"]),
        (1, &Value::Null, &Value::Null)
    );
    assert!(
        failure["reason"]
            .as_str()
            .unwrap()
            .contains("no answer in time")
            && ran.err.len() < 2 << 20
    );
    for pid in fs::read_to_string(folder.path().join("pids"))
        .unwrap()
        .split_whitespace()
    {
        // One that nobody has waited for is still listed, with no command.
        let command = fs::read_to_string(format!("/proc/{pid}/cmdline")).unwrap_or_default();
        assert!(
            !command.contains("p.py") && !command.contains("sleep"),
            "{command}"
        );
    }
}

#[test]
fn what_cannot_be_run_has_status_two_and_no_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.py"), "mine").unwrap();
    for (arguments, words) in [
        (
            &["test", CLOSEST, "--", "./no-such-program"][..],
            "cannot run `./no-such-program`",
        ),
        (&["test", CLOSEST, "--", "mine.py"], "`python3 mine.py`"),
        (&["test", CLOSEST], "COMMAND"),
        (
            &["test", CLOSEST, "--timeout", "0", "--", "true"],
            "seconds",
        ),
        (
            &["test", "closest-point#closets", "--", "true"],
            "did you mean `closest`?",
        ),
        (
            &["test", "closest-point#clamp", "--", "true"],
            "no exercise",
        ),
        (&["test", "closest-point", "--", "true"], "LESSON#NAME"),
        (
            &["new", CLOSEST, "--language", "python", "-o", "mine.py"],
            "exists already",
        ),
    ] {
        let ran = carom(folder.path(), &[&["exercise"], arguments].concat());
        assert!(
            ran.status == 2 && ran.err.contains(words),
            "{arguments:?}: {}",
            ran.err
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("mine.py")).unwrap(),
        "mine"
    );
}

#[test]
fn the_fixed_ids_are_listed_and_so_are_a_teachers_own() {
    let list = |target: &[&str]| -> Vec<Value> {
        serde_json::from_str(
            &carom(
                project(),
                &[&["exercise", "list", "--json"], target].concat(),
            )
            .out,
        )
        .unwrap()
    };
    let course = list(&[]);
    for (id, inputs) in [
        (
            "dot-product#rebound_velocity",
            ["velocity", "normal", "restitution"],
        ),
        (CLOSEST, ["p", "a", "b"]),
        ("circle-polygon#push_out", ["center", "radius", "vertices"]),
    ] {
        assert!(
            course.iter().any(|it| it["id"] == id
                && it["inputs"] == json!(inputs)
                && it["task"].is_string())
        );
    }
    let own = list(&["tests/formats/lessons-1"]);
    for id in [
        own[0]["id"].as_str().unwrap(),
        "tests/formats/lessons-1#middle",
    ] {
        let ran = carom(project(), &["exercise", "test", id, "--", "true"]);
        assert!(
            ran.status == 1 && ran.out.contains("without answering"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_handout_has_the_starter_and_only_its_key_has_the_solution() {
    let folder = tempfile::tempdir().unwrap();
    let lesson = project()
        .join("tests/formats/lessons-1/exercise.md")
        .display()
        .to_string();
    for (flags, has_key) in [
        (&[][..], false),
        (&["--questions-only"], false),
        (&["--key"], true),
    ] {
        assert_eq!(
            carom(
                folder.path(),
                &[&["handout", &lesson, "-o", "h.html"], flags].concat()
            )
            .status,
            0
        );
        let html = fs::read_to_string(folder.path().join("h.html")).unwrap();
        assert!(html.contains("halfway from <code>a</code>") && html.contains("  return a\n"));
        assert_eq!(html.contains("(a + b) / 2"), has_key, "{flags:?}");
    }
}
