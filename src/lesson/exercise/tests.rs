//! The course's exercises against code that is not their own, and exercises that are badly written.

use std::sync::Arc;

use super::shape::numbers;
use super::*;
use crate::lesson::{Block, Lesson, Selection, check};
use crate::script::{Fault, Value};

fn exercise(id: &str) -> Arc<Exercise> {
    let selection = Selection::find(Some(id)).unwrap();
    let (lesson, figure) = selection.only_figure().unwrap();
    Arc::clone(lesson.exercise(figure).unwrap())
}

fn failure(id: &str, code: &str) -> Option<Failure<Fault>> {
    let exercise = exercise(id);
    let mut student =
        Student::compile(&exercise, code, 0).unwrap_or_else(|it| panic!("{code}\n{it:?}"));
    exercise.examine(&mut student).unwrap().failure
}

const CLOSEST: &str = "closest-point#closest";
const REBOUND: &str = "dot-product#rebound_velocity";
const PUSH_OUT: &str = "circle-polygon#push_out";

/// By a ternary search, which knows no dot product.
const BY_SEARCH: &str = "closest(p, a, b) = {
    var low = a\nvar high = b
    while distance(low, high) > 1e-5 {
        if distance(lerp(low, high, 1 / 3), p) < distance(lerp(low, high, 2 / 3), p) { high = lerp(low, high, 2 / 3) } else { low = lerp(low, high, 1 / 3) }
    }\nlow\n}";

/// By the signed area and the nearest point of the outline. It breaks ties the other way from the solution.
const BY_OUTLINE: &str = "
    near(p, a, b) = lerp(a, b, clamp(dot(p - a, b - a) / distance(a, b)^2, 0, 1))
    push_out(c, r, v) = {
        edges = [[v[i], v[(i + 1) % len(v)]] for i in range(0, len(v))]
        way = sign(sum([cross(e[0], e[1]) for e in edges]))
        least = min([distance(c, near(c, e[0], e[1])) for e in edges])
        ties = [e for e in edges if distance(c, near(c, e[0], e[1])) == least]
        edge = ties[len(ties) - 1]
        q = near(c, edge[0], edge[1])
        if min([way * cross(e[1] - e[0], c - e[0]) for e in edges]) >= 0 { return q - r * way * normalize(perp(edge[1] - edge[0])) }
        if least < r { q + r * normalize(c - q) } else { c }
    }";

#[test]
fn right_code_passes_however_it_is_written() {
    for (id, code) in [
        (CLOSEST, BY_SEARCH),
        (
            CLOSEST,
            "closest(p, a, b) = if dot(p - a, b - a) <= 0 { a } else if dot(p - b, a - b) <= 0 { b } else { p - cross(b - a, p - a) / distance(a, b)^2 * perp(b - a) }",
        ),
        (
            REBOUND,
            "rebound_velocity(v, n, e) = {\nturn = atan2(n.y, n.x)\nw = rotate(v, -turn)\nrotate((max(w.x, -e * w.x), w.y), turn)\n}",
        ),
        (PUSH_OUT, BY_OUTLINE),
        (
            "euler#euler_step",
            "euler_step(p, v, f, m, h) = [p + v * h + f * h^2 / m, (m * v + f * h) / m]",
        ),
        (
            "polar-hitbox#shared_angle",
            "shared_angle(c, w, d, v) = clamp((w + v) / 2 - abs((c - d + 180) % 360 - 180), 0, min(w, v))",
        ),
        (
            "plane-line#hit_share",
            "hit_share(p, q, n, d) = if dot(n, p) >= -d and dot(n, q) <= -d and dot(n, q - p) != 0 { -(d + dot(n, p)) / dot(n, q - p) }",
        ),
        (
            "plane-line#is_inside",
            "is_inside(p, v) = {\nvar odd = false\nfor i in range(0, len(v)) {\na = v[i]\nb = v[(i + 1) % len(v)]\nif (a.y > p.y) != (b.y > p.y) and p.x < lerp(a.x, b.x, (p.y - a.y) / (b.y - a.y)) { odd = not odd }\n}\nodd\n}",
        ),
    ] {
        let failure = failure(id, code);
        assert!(failure.is_none(), "{code}\n{failure:?}");
    }
}

#[test]
fn wrong_code_fails_and_a_known_mistake_is_named_however_it_is_written() {
    let closest =
        |t: &str| format!("closest(p, a, b) = {{\nw = b - a\nt = {t}\nreturn a + t * w\n}}");
    let outline = |from: &str, to: &str| {
        assert!(BY_OUTLINE.contains(from));
        BY_OUTLINE.replace(from, to)
    };
    for (id, code, mistake) in [
        (CLOSEST, closest("dot(p - a, w) / dot(w, w)"), Some("unclamped")),
        (CLOSEST, closest("max(0, min(1, dot(p - a, w) / length(w)^2))"), Some("no_length")),
        (CLOSEST, closest("clamp(dot(p - a, normalize(w)), 0, 1)"), Some("divided_once")),
        (CLOSEST, closest("if length(w) < 0.1 { 0 } else { clamp(dot(p - a, w) / dot(w, w), 0, 1) }"), None),
        (CLOSEST, closest("0.3"), None),
        (CLOSEST, "closest(p, a, b) = undefined".into(), None),
        (REBOUND, "rebound_velocity(v, n, e) = if dot(v, n) < 0 { v - (1 + e) * dot(v, n) * n } else { v }".into(), Some("long_normal")),
        (REBOUND, "rebound_velocity(v, n, e) = if dot(v, n) < -0.05 { v - (1 + e) * dot(v, n) * n / dot(n, n) } else { v }".into(), None),
        (PUSH_OUT, outline(">= 0 {", ">= 1e9 {"), Some("no_inside")),
        (PUSH_OUT, outline("if least < r", "if true"), Some("always_moves")),
        (PUSH_OUT, outline(">= 0 {", "> 0 {"), None),
    ] {
        let failure = failure(id, &code).unwrap_or_else(|| panic!("{code} passes"));
        assert_eq!(failure.mistake.as_ref().map(|it| &*it.name), mistake, "{code}");
    }
    assert!(failure(PUSH_OUT, &outline("way = sign(", "way = 1 + 0 * sign(")).is_some());
}

#[test]
fn an_unclamped_t_is_shown_by_a_short_wall_and_a_point_past_its_end() {
    let code = "closest(p, a, b) = a + dot(p - a, b - a) / dot(b - a, b - a) * (b - a)";
    let Failure {
        case,
        got: Got::Answer(Value::Vec2(theirs)),
        ..
    } = failure(CLOSEST, code).unwrap()
    else {
        panic!("it gives no point");
    };
    let [Value::Vec2(p), Value::Vec2(a), Value::Vec2(b)] = case.inputs[..] else {
        panic!("{case:?}");
    };
    assert!((1.0..1.5).contains(&a.distance(b)), "{case:?}");
    assert!([a, b].map(Value::Vec2).contains(&case.expected));
    assert!(
        [p, a, b].iter().all(|it| it.distance(theirs) > 0.5),
        "{case:?}"
    );
}

#[test]
fn every_lesson_has_an_exercise_whose_mistakes_come_out_in_round_numbers() {
    let mut awkward = Vec::new();
    let course = Selection::find(Some(concat!(env!("CARGO_MANIFEST_DIR"), "/lessons")));
    for lesson in &course.unwrap().lessons[1..=13] {
        assert!(
            (1..=2).contains(&lesson.exercises().count()),
            "{}",
            lesson.id
        );
        for exercise in lesson.exercises().map(|it| lesson.exercise(it).unwrap()) {
            assert!(exercise.mistakes.len() >= 3 && !exercise.hints.is_empty());
            assert!(exercise.cases().unwrap().all.len() > 300);
            let mut starter = Student::compile(exercise, &exercise.starter.text, 0).unwrap();
            let failure = exercise.examine(&mut starter).unwrap().failure.unwrap();
            assert!(failure.mistake.is_none(), "{}", exercise.function);
            for mistake in &exercise.mistakes {
                let mut student = Student::of(exercise, mistake.routine.clone());
                let failure = exercise.examine(&mut student).unwrap().failure.unwrap();
                assert_eq!(
                    failure.mistake.map(|it| it.name.clone()),
                    Some(mistake.name.clone())
                );
                let numbers = numbers(&Value::list(failure.case.inputs));
                if numbers.iter().any(|it| (4.0 * it).fract() != 0.0) {
                    awkward.push(format!("{}, {}: {numbers:?}", lesson.id, mistake.name));
                }
            }
        }
    }
    assert_eq!(awkward, [""; 0]);
}

#[test]
fn a_beginners_slip_is_named_at_its_place() {
    let exercise = exercise(CLOSEST);
    let in_body = [
        ("if a = b { return a }", "=", "`==`"),
        ("if a == b && true { return a }", "&", "`and`"),
        ("if !(a == b) { return a }", "!", "`not`"),
        ("return a;", ";", "no semicolon"),
        ("if a == b:", ":", "no colon"),
        ("if (a == b) return a", "return", "between `{` and `}`"),
        (
            "if true { return a } elif true { return b }",
            "elif",
            "`else if`",
        ),
        ("float t = 1", "t", "no type"),
        ("let t = 1", "t", "no type"),
        ("// why", "/", "`#`"),
        ("t = 1 // why", "/", "`#`"),
        ("t = 2 ** 2", "*", "`^`"),
        ("var i = 0\ni++\nreturn a", "\n", "`i += 1`"),
        ("t = a.dot(b)", "(", "`dot(a, b)`"),
        ("t = a == b ? 1 : 0", "?", "if c { a } else { b }"),
        ("t = 1 if a == b else 0", "if", "if c { a } else { b }"),
        ("return Vector2(0, 0)", "Vector2", "`(x, y)`"),
        ("return None", "None", "`undefined`"),
        ("t = 1\nif t > 0 { t = 0 }\nreturn a", "t", "`var t = …`"),
        ("var q = a\nq.x = 1", "=", "make a new whole"),
        ("answer = a + b", "a + b", "`return`"),
        ("return a + 1", "a + 1", "no direction"),
        ("return a * b", "a * b", "`dot(a, b)`"),
        ("return a[0]", "a", "`v.x`"),
        ("return a.length", "length", "`length(v)`"),
        (
            "return dot(a, b)",
            "{",
            "has to be a 2D vector, but this function gives a number",
        ),
        ("return [0, 0]", "{", "round brackets"),
        (
            "return closest_on_segment(a, b, p).point",
            "closest_on_segment",
            "cannot be used",
        ),
        ("return project(p, a).vector", "project", "cannot be used"),
        ("marker(a)", "marker", "cannot be used"),
        ("while true { }\nreturn a", "while true", "too long"),
        ("return range(0, 1e12)", "range(0, 1e12)", "too much work"),
    ];
    let in_body =
        in_body.map(|(body, at, words)| (format!("closest(p, a, b) = {{\n{body}\n}}"), at, words));
    let whole = [
        (
            "def closest(p, a, b):\n  return a",
            "closest",
            "starts with its name",
        ),
        ("closest(p, a, b) {\n}", "{", "`=` before"),
        ("nearest(p, a, b) = a", "", "`closest(p, a, b) = {`"),
        ("closest(p) = p", "p", "3 inputs"),
        ("", "", "no function"),
    ];
    let inputs = &exercise.edge_cases()[0].inputs;
    for (code, at, words) in in_body
        .into_iter()
        .chain(whole.map(|(code, at, words)| (code.into(), at, words)))
    {
        let fault = Student::compile(&exercise, &code, 0)
            .and_then(|it| it.call(inputs))
            .unwrap_err();
        let said = format!(
            "{}; {}",
            fault.message(),
            fault.help.as_deref().unwrap_or_default()
        );
        assert!(said.contains(words), "{code}: {said}");
        assert_eq!(&code[fault.span.start..fault.span.end], at, "{code}");
    }
}

const HALF: &str = include_str!("../../../tests/formats/lessons-1/exercise.md");

fn findings(text: &str) -> Vec<String> {
    let lesson = Arc::new(Lesson::parse("t.md", text).unwrap());
    check(&lesson, None, &[])
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn the_checker_proves_an_exercise_and_points_at_what_is_wrong_with_it() {
    assert_eq!(findings(HALF), [""; 0]);
    for (from, to, words) in [
        (
            "  return a\n",
            "  return (a + b) / 2\n",
            "the starter passes already",
        ),
        (
            "middle(a, b) = a + b",
            "middle(a, b) = (b + a) * 0.5",
            "this mistake passes every test",
        ),
        (
            "middle(a, b) = (b - a) / 2",
            "middle(a, b) = b + a",
            "never named",
        ),
        ("middle(a, b) = a + b", "middle(a) = a", "the same inputs"),
        (
            "middle(a, b) = a + b",
            "middle(a, b) = a + 1",
            "cannot combine",
        ),
        (
            "return (a + b) / 2",
            "return lerp(a, b, 0.5)",
            "cannot be used",
        ),
        (
            "return (a + b) / 2",
            "return (a + b) / 2 / distance(a, b)",
            "division by zero",
        ),
        ("--- inputs", "--- input", "did you mean `inputs`?"),
        ("--- figure", "--- solution", "only one `--- solution`"),
        (
            "--- without lerp",
            "--- without lerb",
            "did you mean `lerp`?",
        ),
        (
            "--- without lerp",
            "--- allowed\na == b",
            "fewer than one in",
        ),
        ("--- mistake sum:", "--- mistake sum", "a name and a hint"),
        ("b = (pick", "c = (pick", "every input"),
        (
            "b = (pick(-4, 4), pick(-2, 2))",
            "b = pick(-4, 4)",
            "not of the sort",
        ),
        ("{a: (1, 1), b: (1, 1)}", "{a: (1, 1)}", "edge case 1"),
        ("b = point(2, 1)", "b = (2, 1)", "cannot show the case"),
        (
            "b = point(2, 1)",
            "b = point(2, 1, on: circle((0, 0), 1))",
            "it moves `b`",
        ),
        ("segment(a, b)", "segment(a, c)", "t.md:35:12"),
        ("halfway from", "$\\nonsense$", "nonsense"),
    ] {
        assert!(HALF.contains(from), "{from}");
        let found = findings(&HALF.replacen(from, to, 1));
        assert!(
            found.iter().any(|it| it.contains(words)),
            "{to}: {found:#?}"
        );
    }
}

#[test]
fn an_exercise_reads_alike_in_a_quote_with_other_line_ends_and_through_a_word_processor() {
    let quoted: String = HALF.lines().map(|line| format!("> {line}\n")).collect();
    for text in [
        quoted,
        HALF.replace('\n', "\r\n"),
        HALF.replace("--- s", "— S"),
    ] {
        assert_eq!(findings(&text), [""; 0]);
        let lesson = Lesson::parse("t.md", &text).unwrap();
        assert_eq!(
            lesson.exercise(0).unwrap().starter.text,
            "middle(a, b) = {\n  return a\n}"
        );
    }
}

#[test]
fn a_fence_with_no_name_or_no_parts_stays_code() {
    for text in [
        HALF.replace("exercise middle", "exercise"),
        "```exercise 1\nAdd 2 and 2.\n```".into(),
    ] {
        let lesson = Lesson::parse("t.md", &text).unwrap();
        assert!(lesson.figures.is_empty() && matches!(lesson.blocks.last(), Some(Block::Code(_))));
    }
}
