//! `var`, `while`, `return`, `attempt`, `points` and `simulate`.

use glam::dvec2;

use super::*;
use crate::scene::{StoredScene, state_hash};

fn value(code: &str, expression: &str) -> String {
    Trial::new(code).text(expression)
}

/// The text that is blamed, and all that is said about it.
fn fault(code: &str) -> (&str, String) {
    let Err(fault) = Trial::start(code) else {
        panic!("{code} runs");
    };
    let words = format!(
        "{}; {}",
        fault.message(),
        fault.help.as_deref().unwrap_or_default()
    );
    (&code[fault.span.start..fault.span.end], words)
}

#[test]
fn a_function_can_change_its_own_variables_and_leave_early() {
    let gcd = "gcd(a, b) = {\nvar x = a\nvar y = b\nwhile y != 0 {\nrest = x % y\nx = y\ny = rest\n}\nreturn x\n}";
    assert_eq!(
        value(gcd, "[gcd(84, 36), gcd(7, 0), gcd(gcd(8, 12), gcd(6, 10))]"),
        "[12, 7, 2]"
    );
    let find =
        "find(rows) = {\nfor row in rows { for x in row { if x > 2 { return x } } }\nreturn -1\n}";
    assert_eq!(value(find, "[find([[1], [5, 9]]), find([[1]])]"), "[5, -1]");
    let updates =
        "p = (1, 1)\nf(q) = {\nvar r = q\nr += (2, 0)\nr *= 2\nr -= (0, 1)\nr /= 1 + 1\nr\n}";
    assert_eq!(value(updates, "[f(p), p]"), "[(3, 0.5), (1, 1)]");
    let inner = "f(x) =\n{\ng(y) = { return y + 1 }\nif x > 0\n{\nreturn\n}\nreturn 10 * g(x)\n}";
    assert_eq!(value(inner, "[f(0), f(1)]"), "[10, undefined]");
}

#[test]
fn a_choice_that_cannot_be_made_leaves_the_whole_call_undefined() {
    for body in [
        "if x > 0 { return 1 }\n2",
        "var y = 2\nif x > 0 { y = 1 }\ny",
        "var y = 2\nfor i in range(0, x) { y += 1 }\ny",
        "while x > 0 { }\n2",
    ] {
        let code = format!("f(x) = {{\n{body}\n}}");
        assert_eq!(value(&code, "f(1 / 0)"), "undefined", "{body}");
        // So the clock cannot slip into a world's start unnoticed.
        assert!(
            fault(&format!("{code}\narena()\nball((f(time), 0))"))
                .1
                .contains("`time`")
        );
    }
    assert_eq!(value("f(x) = {\ny = if x > 0 { 1 }\n2\n}", "f(1 / 0)"), "2");
}

#[test]
fn the_new_words_keep_any_meaning_that_a_lesson_has_given_them() {
    for (code, expected) in [
        ("return = 5\nf(x) = { return - x }\ny = f(1)", "4"),
        (
            "f(return) = { return - 1 }\ng(x) = { return -x }\ny = f(5) + g(1)",
            "3",
        ),
        ("while(x) = 2 * x\nf(x) = { while(x) }\ny = f(2)", "4"),
        ("f(x) = {\nreturn(a) = a + 1\nreturn(x)\n}\ny = f(2)", "3"),
        (
            "f(l) = [if true { return + 1 } for return in l]\ny = f([1])",
            "[2]",
        ),
        ("f(x) = {\nvar = [x]\nvar [0]\n}\ny = f(7)", "7"),
        (
            "if true { return = 1 }\nf(x) = {\nreturn -x\n0\n}\ny = f(2)",
            "-2",
        ),
    ] {
        assert_eq!(value(code, "y"), expected, "{code}");
    }
    let mut own_state = Trial::new("state = 4\ns = simulate(0, next: state + 1, dt: 1)");
    own_state.seek(3.0);
    assert_eq!(own_state.text("s.state"), "5");
}

#[test]
fn nothing_outside_a_call_can_change() {
    for (code, culprit, words) in [
        ("var x = 1", "x", "only inside a function"),
        ("while true { }", "while", "only inside a function"),
        ("return 1", "return", "only inside a function"),
        ("x = 1\nf() = { x += 1 }", "x", "cannot be changed"),
        ("f(x) = { x = 1 }", "x", "var new_x = x"),
        (
            "f() = {\nvar x = 1\ng() = { x = 2 }\nx\n}",
            "x",
            "another function",
        ),
        (
            "f() = {\nvar x = 1\nintegrate((0, 0), acceleration: { x = 2 })\n}",
            "x",
            "another function",
        ),
    ] {
        let (blamed, said) = fault(code);
        assert!(
            blamed == culprit && said.contains(words),
            "{code}: {blamed}: {said}"
        );
    }
}

#[test]
fn the_loop_that_would_not_end_is_the_one_that_is_blamed() {
    let nested = |outer: &str, inner: &str| {
        format!(
            "f() = {{\nvar i = 0\nwhile i < 9 {{\n{outer}\nvar j = 0\nwhile j < 99 {{ {inner} }}\n}}\n}}\nf()"
        )
    };
    assert_eq!(fault(&nested("", "j += 1")).0, "while i < 9");
    assert_eq!(fault(&nested("i += 1", "")).0, "while j < 99");
    assert_eq!(fault(&nested("range(0, 1e15)", "")).0, "range(0, 1e15)");
}

#[test]
fn an_attempt_that_fails_costs_the_figure_nothing_more() {
    let code = "f() = { while true { } }\nall = [attempt(f()), attempt(range(0, 1e15)), attempt(1, like: (0, 0)), attempt([2], like: [0])]";
    assert_eq!(value(code, "all"), "[undefined, undefined, undefined, [2]]");
}

#[test]
fn a_list_of_points_can_be_set_whole_dragged_and_stored() {
    let code = "corners = points([(0, 0), (1, 0)])";
    let mut trial = Trial::new(code);
    trial.set("corners", Value::list([dvec2(1.0, 1.0); 3]));
    trial.set("corners_3", dvec2(5.0, 6.0));
    assert_eq!(trial.scene.figure().panels[0].handles.len(), 3);
    let json = serde_json::to_string(&StoredScene::of(&trial.scene)).unwrap();
    let mut again = Trial::new(code);
    serde_json::from_str::<StoredScene>(&json)
        .unwrap()
        .restore(&mut again.scene)
        .unwrap();
    assert_eq!(again.text("corners"), "[(1, 1), (1, 1), (5, 6)]");
    assert!(
        trial
            .scene
            .apply(Edit::Set([("corners".into(), Value::list([1.0]))].into()))
            .is_err()
    );
}

#[test]
fn a_simulation_sees_the_clock_and_other_worlds_as_its_step_begins() {
    let code = "motion(dt: 0.1)\np = particle((0, 0), velocity: (1, 0))\nx = p.position.x
        s = simulate([], next: state + [(time, round(100 * x), dt)], dt: 0.5)
        count = simulate(0, next: {\nvar n = state\nn += len(s.state)\nreturn n\n}, dt: 0.5)";
    let mut trial = Trial::new(code);
    trial.seek(1.7);
    assert_eq!(
        trial.text("s.state"),
        "[(0, 0, 0.5), (0.5, 50, 0.5), (1, 100, 0.5)]"
    );
    assert_eq!(trial.text("[count.state, s.time]"), "[3, 1.5]");
}

#[test]
fn a_simulation_is_played_rewound_and_stored_like_any_world() {
    let code = "go = button()\nfrom = slider(0, min: 0, max: 9)\ns = simulate(from, next: if go { state + 1 } else { state }, dt: 0.25)";
    let mut trial = Trial::new(code);
    for (time, is_down) in [(1.0, true), (2.0, false)] {
        trial.seek(time);
        trial.set("go", is_down);
    }
    for (time, state) in [(3.0, "4"), (1.6, "2"), (0.5, "0"), (2.9, "4")] {
        trial.seek(time);
        assert_eq!(trial.text("s.state"), state, "at {time}");
    }
    let mut again = Trial::new(code);
    let opening_hash = state_hash(&again.scene);
    StoredScene::of(&trial.scene)
        .restore(&mut again.scene)
        .unwrap();
    assert_eq!(state_hash(&again.scene), state_hash(&trial.scene));
    assert_ne!(state_hash(&again.scene), opening_hash);

    trial.set("from", 5.0);
    assert!(trial.text("s.state").parse::<f64>().unwrap() >= 5.0);
}

#[test]
fn a_simulation_only_works_out_values() {
    for (code, words) in [
        (
            "simulate(0, next: marker((0, 0)))",
            "only works out a value",
        ),
        (
            "arena()\nb = ball((0, 0))\nsimulate(0, next: push(b, (1, 0)))",
            "only works out a value",
        ),
        ("arena()\nsimulate(0, next: ball((0, 0)))", "`time`"),
        (
            "arena()\nsimulate([ball((0, 0))], next: state)",
            "cannot hold",
        ),
        ("simulate(0, next: { var y = state })", "gives no value"),
        ("simulate({t: time}, next: state)", "`time`"),
        ("simulate(0, next: state + (1, 1))", "cannot combine"),
    ] {
        let (_, said) = fault(code);
        assert!(said.contains(words), "{code}: {said}");
    }
    let mut growing = Trial::new("s = simulate([1], next: state + state)");
    assert!(growing.scene.apply(Edit::Seek(Tick::nearest(9.0))).is_err());
    assert_eq!(growing.text("s.state"), "[1]");
}
