use proptest::prelude::*;

use super::{Trial, seeded};

#[test]
fn expressions_have_their_values() {
    let trial =
        Trial::new("double(x) = 2 * x\nlength = 7\nboth(a, b) = {\n  c = a + b\n  [c, c]\n}");
    for (expression, value) in [
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2^-1", "0.5"),
        ("-1 % 3", "2"),
        ("-1e-20 % 3", "0"),
        ("10 - 2 - 3 * 2 / 4", "6.5"),
        ("180deg == pi and 90° == pi / 2", "true"),
        ("not 1 > 2 or false", "true"),
        ("3 × −2", "-6"),
        ("(1, 2) * 2 - (1, 1)", "(1, 3)"),
        ("(1, 2, 3).z + [4, 5][1]", "8"),
        ("[x^2 for x in range(0, 5) if x % 2 == 0]", "[0, 4, 16]"),
        ("len(range(0, 0.3, step: 0.1)) + len(range(3, 0))", "3"),
        ("if 1 > 2 { 1 } else if 2 > 1 { 2 } else { 3 }", "2"),
        (r#""a""b" + “\c”"#, r#""a""b\c""#),
        ("{a: 1, b: (2, 3)}.b.y", "3"),
        ("double(double(x: 3))", "12"),
        ("length + length((3, 4))", "12"),
        ("both(1, 2)", "[3, 3]"),
        ("sum([(1, 2), (3, 4)])", "(4, 6)"),
        ("random(1) == random(1) and random(1) != random(2)", "true"),
        (
            "[1 / 0 + 1, sqrt(-1) > 0, (0 / 0, 1), exp(1000), [1][3]]",
            "[undefined, undefined, undefined, undefined, undefined]",
        ),
        (
            "[undefined and false, true and undefined, undefined == undefined]",
            "[undefined, undefined, undefined]",
        ),
        ("if undefined { 1 } else { 2 }", "undefined"),
        ("defined(normalize((0, 0)).x) and 1 / 0 > 0", "false"),
    ] {
        assert_eq!(trial.text(expression), value, "{expression}");
    }
}

#[test]
fn live_values_are_rounded_and_own_up_to_it() {
    let trial = Trial::new("");
    for (template, text) in [
        ("x = `= 0.5`", "x = 0.50"),
        ("x = `= 1 / 3`", "x ≈ 0.33"),
        ("`= 5.3e-11, sig: 3` `= 1e-17`", "5.30 × 10⁻¹¹ 0.00"),
        (
            "`= -0.001` `= -1e-12` `= -2` `= 0.625` `= 2.5, 0`",
            "−0.001 0.00 −2.00 0.63 3",
        ),
        (
            r"a = b = \val{1 / 3} \quad c = \val{1}",
            r"a = b ≈ {0.33} \quad c = {1.00}",
        ),
        (
            r"\val{2} - \role{ink}{\val{-3}} + \val{-1}^2",
            r"{2.00} - \role{ink}{(-3.00)} + (-1.00)^2",
        ),
        (
            r"\val{(1, 2e12)} \val{1 / 0}",
            r"{(1.00,\, 2.00 \times 10^{12})} {\text{undefined}}",
        ),
    ] {
        assert_eq!(trial.value(&format!("\"{template}\"")), text.into());
    }
}

/// Each case is some code, the part of it that the error points at, and words from the message or the advice.
#[test]
fn mistakes_are_pointed_at() {
    for (code, culprit, words) in [
        ("x = 1\nx = 2", "x", "already defined"),
        ("x = 1\nif true { x = 2 }", "x", "already defined"),
        ("y = x\nx = 1", "x", "before it is defined"),
        ("f(x) = f(x)", "f", "before it is defined"),
        ("if true { z = 1 }\ny = z", "z", "inside a block"),
        ("time = 1", "time", "reserved"),
        ("x = “é`= nope`”", "nope", "unknown name"),
        (r#"x = "a ""b"" \val{nope}""#, "nope", "unknown name"),
        ("x = “a ““b”” `= 1”", "`=", "close it"),
        ("speed = 1\ny = sped", "sped", "`speed`"),
        ("marker((0, 0), rol: \"ink\")", "rol", "`role`"),
        (
            "marker((0, 0), role: \"velocty\")",
            "\"velocty\"",
            "`velocity`",
        ),
        ("circle((0, 0))", "circle((0, 0))", "`radius`"),
        ("circle(radius: 1, (0, 0))", "(0, 0)", "before the named"),
        ("circle(1, 2)", "1", "needs a vector"),
        ("x = project((1, 0), (1, 0)).scaler", "scaler", "`scalar`"),
        ("x = (1, 2) * (3, 4)", "(1, 2) * (3, 4)", "dot"),
        ("x = dot((1, 2), (1, 2, 3))", "(1, 2, 3)", "cannot be mixed"),
        ("x = 1 < 2 < 3", "<", "chained"),
        ("x = (1, 2\ny = 3", "(", "never closed"),
        ("a = slider(30, max: 90, unit: \"deg\")", "90", "90deg"),
        ("x = 2pi", "2pi", "2 * pi"),
        ("x = 1e999", "1e999", "too large"),
        ("x = [point(1, 2)]", "point", "name of its own"),
        ("ask(\"?\")", "ask", "question block"),
        ("formula(\"\\val{nope}\")", "nope", "unknown name"),
        ("formula(\"\\frak{\")", "\"\\frak{\"", "typeset"),
        (
            "p = point(1, 2)\nstate(\"s\", q: (1, 1))",
            "state(\"s\", q: (1, 1))",
            "no parameter called `q`",
        ),
        ("state(\"../s\")", "\"../s\"", "cannot name"),
        ("particle((0, 0))", "particle((0, 0))", "motion()"),
        ("motion(dt: 0)", "0", "`dt` must"),
        (
            "motion()\nparticle((0, 0), acceleration: -velocity)\nvelocity = 1",
            "velocity",
            "defines it too",
        ),
        (
            "motion()\nparticle((0, 0), acceleration: 3)",
            "3",
            "is a vector",
        ),
        (
            "motion()\na = particle((0, 0))\nparticle(a.position)",
            "particle(a.position)",
            "simulated state",
        ),
        (
            "motion()\na = particle((0, 0))\nparticle((1, 1), acceleration: a.position)",
            "particle((1, 1), acceleration: a.position)",
            "simulated state",
        ),
        (
            "motion()\nif time < 1 { particle((0, 0)) }",
            "particle((0, 0))",
            "simulated state",
        ),
        (
            "motion()\nx = particle((0, 0)).postion",
            "postion",
            "`position`",
        ),
    ] {
        let fault = Trial::start(code)
            .err()
            .unwrap_or_else(|| panic!("{code} ran"));
        assert_eq!(
            &code[fault.span.start..fault.span.end],
            culprit,
            "{fault:?}"
        );
        assert!(
            format!(
                "{} {}",
                fault.message(),
                fault.help.as_deref().unwrap_or("")
            )
            .contains(words),
            "{fault:?}"
        );
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let doubling = |seed: &str, step: &str| {
        let lines =
            (1..80).map(|n| format!("a{n} = {}", step.replace('@', &format!("a{}", n - 1))));
        format!("a0 = {seed}\n{}", lines.collect::<Vec<_>>().join("\n"))
    };
    let tower: String = (1..400)
        .map(|n| format!("f{n}(x) = f{}(x)\n", n - 1))
        .collect();
    let twins: String = (1..60)
        .map(|n| format!("f{n}(x) = f{0}(x) + f{0}(x)\n", n - 1))
        .collect();
    for (code, words) in [
        (
            format!("x = {}1{}", "(".repeat(65), ")".repeat(65)),
            "nested",
        ),
        (format!("x = {}1", "-".repeat(100_000)), "nested"),
        (format!("x = (1, 2){}", ".x".repeat(100_000)), "nested"),
        (doubling("[1]", "[@, @]"), "more than"),
        (doubling("[1]", "[@]"), "nested"),
        (doubling("\"a\"", "@ + @"), "more than"),
        (format!("f0(x) = x\n{tower}"), "too many functions"),
        (format!("f0(x) = x\n{twins}y = f59(1)"), "too much work"),
        ("x = range(0, 1e18)".into(), "too much work"),
        ("x = integrate((0, 0), steps: 1e15)".into(), "too much work"),
        (
            "for i in range(0, 200001) { marker((i, 0)) }".into(),
            "200000 marks",
        ),
        (
            "arena()\nfor i in range(0, 200001) { ball((i, 0)) }".into(),
            "200000 bodies",
        ),
        (
            "planet(columns: 1000)\ntiles(range(0, 1000), range(0, 201))".into(),
            "200000 bodies or tiles",
        ),
        (
            "motion(dt: 1e-6)\nparticle((0, 0))\nplayback(start: 1e6)".into(),
            "too much work",
        ),
    ] {
        let fault = Trial::start(&code)
            .err()
            .unwrap_or_else(|| panic!("{} ran", &code[..20]));
        assert!(
            fault.message().contains(words),
            "{}: {fault:?}",
            &code[..15]
        );
    }
    assert_eq!(
        Trial::new(&format!("x = {}1{}", "[".repeat(64), "]".repeat(64))).text("len(x)"),
        "1"
    );
    assert_eq!(
        Trial::new(&format!("x = 0{}", " + 1".repeat(100_000))).text("x"),
        "100000"
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_jumble_of_tokens_runs_or_is_refused(tokens in prop::collection::vec(prop::sample::select(vec![
        "x", "=", "(", ")", "[", "]", "{", "}", ",", ":", ".", "\n", "if", "else", "for", "in", "1", "0", "-", "^", "/",
        "\"", "\\val{", "`=", "é", "point", "marker", "(1, 2)", "time", "motion()", "undefined", "range(0, 3)", " ",
    ]), 0..14)) {
        let code = tokens.join(" ");
        if let Err(fault) = Trial::start(&code) {
            let report = crate::script::Source { name: "f.md".into(), text: code }.report(&fault);
            prop_assert!(report.contains("f.md:"), "{report}");
        }
    }
}
