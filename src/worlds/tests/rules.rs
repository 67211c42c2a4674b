//! Moving obstacles and the rules of a game, as a figure writes them.

use glam::dvec2;

use super::Trial;
use crate::figure::Shape;
use crate::scene::{Edit, state_hash};
use crate::script::Value;

const JUGGLE: &str = "arena(gravity: (0, -10))
go = button(\"Go\", key: \"space\")
b = ball((0, 5))
falls = when(b.position.y < 0, events: [place(b, (b.position.x + 1, 5))])
kicks = when(go, events: [push(b, (1, 0))])
lift = wall((50, 0), (51, 0), velocity: (0, falls.count))";

impl Trial {
    fn number(&self, expression: &str) -> f64 {
        match self.value(expression) {
            Value::Number(number) => number,
            other => panic!("{expression} is {other}"),
        }
    }

    fn assert_near(&self, expression: &str, expected: f64) {
        let got = self.number(expression);
        assert!(
            (got - expected).abs() < 1e-9,
            "{expression} is {got}, not {expected}"
        );
    }

    fn caveat(&self) -> Option<String> {
        let mut marks = self.scene.figure().panels[0].marks.iter();
        let caveat = marks.find(|mark| mark.shape == Shape::Caveat)?;
        caveat.label.as_deref().map(String::from)
    }
}

#[test]
fn a_rule_acts_once_each_time_that_its_condition_becomes_true() {
    let mut trial = Trial::new(JUGGLE);
    // The ball is just above zero or just below it after 60 steps, and is put back within one more.
    trial.seek(3.5);
    assert_eq!(
        trial.text("[falls.count, b.position.x, kicks.count]"),
        "[3, 3, 0]"
    );
    trial.set("go", true);
    trial.seek(3.8);
    assert_eq!(trial.text("[kicks.count, b.velocity.x]"), "[1, 1]");
    assert_eq!(trial.scene.recipe().log.len(), 1);
    trial.seek(0.5);
    assert_eq!(
        trial.text("[falls.count, kicks.count, go]"),
        "[0, 0, false]"
    );
}

#[test]
fn a_game_comes_out_the_same_in_one_jump_or_in_many() {
    let play = |stops: &[f64]| {
        let mut trial = Trial::new(JUGGLE);
        for (time, is_down) in [(0.5, true), (1.004, false), (2.0, true), (4.0, false)] {
            stops.iter().for_each(|share| trial.seek(time - share));
            trial.seek(time);
            trial.set("go", is_down);
        }
        (
            state_hash(&trial.scene),
            trial.text("[lift.center, falls.count, kicks.count]"),
        )
    };
    assert_eq!(play(&[]), play(&[0.41, 0.333, 0.02, 0.011, 0.003]));
}

#[test]
fn a_rule_may_read_a_moving_obstacle_and_one_obstacle_may_follow_another() {
    let mut trial = Trial::new(
        "arena()\nlead = disc((0, 0), 1, velocity: (2, 0))\nchaser = disc((0, 5), 1, velocity: (0, if lead.center.x > 0.99 { 1 } else { 0 }))\nfar = when(lead.center.x > 3)",
    );
    trial.seek(2.0);
    trial.assert_near("chaser.center.y", 6.5);
    assert_eq!(trial.text("far.count"), "1");
}

#[test]
fn a_change_of_velocity_acts_from_that_moment_and_limits_stop_it() {
    let mut trial = Trial::new(
        "v = slider(1, min: -9, max: 9)\narena()\np = block((0, 0), (1, 1), velocity: (v, 0), limits: [-2, 5])",
    );
    trial.seek(1.0);
    trial.set("v", -1.0);
    trial.seek(1.5);
    trial.assert_near("p.center.x", 0.5);
    trial.seek(9.0);
    trial.assert_near("p.center.x", -2.0);
}

#[test]
fn a_flipper_that_is_moved_in_mid_swing_keeps_to_its_pivot() {
    let mut trial = Trial::new(
        "p = point(1, 1)\narena()\nf = wall(p, p + (2, 0), spin: pi / 2, pivot: p, limits: [0, pi])",
    );
    trial.seek(1.0);
    trial.set("p", dvec2(4.0, -1.0));
    trial.assert_near("distance(f.vertices[1], (4, 1))", 0.0);
    trial.seek(3.0);
    trial.assert_near(
        "distance(f.vertices[0], p) + distance(f.vertices[1], (2, -1))",
        0.0,
    );
}

#[test]
fn a_speed_that_follows_the_clock_is_exact_only_if_it_changes_steadily() {
    for (speed, travel, within, caveat) in [
        ("3 * time", 6.0, 1e-9, None),
        ("if time < 1 { 2 } else { -1 }", 1.0, 1e-9, None),
        (
            "cos(time)",
            libm::sin(2.0),
            1e-4,
            Some("Approximate: an obstacle's speed"),
        ),
    ] {
        let mut trial = Trial::new(&format!(
            "w = arena()\np = disc((0, 0), 1, velocity: ({speed}, 0))"
        ));
        trial.seek(2.0);
        assert!(
            (trial.number("p.center.x") - travel).abs() < within,
            "{speed}"
        );
        assert_eq!(trial.caveat().as_deref(), caveat);
        assert_eq!(trial.value("w.exact"), caveat.is_none().into());
    }
}

#[test]
fn a_world_says_what_its_last_step_gave_up_and_remembers_it() {
    for scene in [
        "w = arena()\ndisc((0, 0), 1)\nball((0.1, 1.5), restitution: 0)",
        "w = track()\nramp((-1, 0, 0), (2, 2, 2))\nball((0.1, 1.5, 0), restitution: 0)",
    ] {
        let mut trial = Trial::new(scene);
        assert_eq!(
            (trial.text("w.exact").as_str(), trial.caveat()),
            ("true", None)
        );
        trial.seek(0.3);
        assert_eq!(trial.text("w.approximations"), "[\"curve\"]");
        trial.seek(3.0);
        assert_eq!(trial.text("[w.exact, w.approximations]"), "[false, []]");
        assert_eq!(trial.caveat().unwrap(), "Approximate: curves");
    }
}

#[test]
fn place_works_in_every_world() {
    for (scene, position) in [
        (
            "arena(gravity: (0, 0))\nhazard((0, 0), 1)\nb = ball((0, 0))",
            "(0, 9)",
        ),
        (
            "track(gravity: (0, 0, 0))\nb = ball((0, 0, 0))",
            "(0, 9, 1)",
        ),
        ("motion()\nb = particle((0, 0))", "(0, 9)"),
        ("planet(gravity: 0)\nb = walker(8, 0)", "(0, 9)"),
    ] {
        let event = format!("place(b, {position}, velocity: {position} / 9, at: 1)");
        let mut trial = Trial::new(&format!("{scene}\n{event}"));
        trial.seek(2.0);
        trial.assert_near(&format!("distance(b.position, {position} * 10 / 9)"), 0.0);
    }
}

#[test]
fn only_a_gesture_in_an_arena_that_strikes_has_a_speed() {
    type Make = fn(crate::scene::Values) -> Edit;
    for (strikes, edit, speed) in [
        (true, Edit::Gesture as Make, 6.0),
        (true, Edit::Set, 0.0),
        (false, Edit::Gesture, 0.0),
    ] {
        let mut trial = Trial::new(&format!(
            "x = slider(0, min: 0, max: 9)\narena(gravity: (0, 0), strikes: {strikes})\nwall((x, -1), (x, 1))\nb = ball((2.52, 0))"
        ));
        // 3 m/s, in a jerk at every third step.
        for jerk in 1..=20 {
            trial.seek(f64::from(jerk) / 20.0);
            let values = [("x".into(), (0.15 * f64::from(jerk)).into())];
            trial.scene.apply(edit(values.into())).unwrap();
        }
        trial.seek(1.5);
        trial.assert_near("b.velocity.x", speed);
        assert!(trial.number("b.position.x") > 3.49);
    }
}

#[test]
fn mistakes_in_a_game_are_named_before_it_is_played() {
    for (line, words) in [
        ("when(1)", "condition"),
        (
            "when(true, events: push(b, (1, 0)))",
            "write each event out",
        ),
        ("when(true, events: [3])", "write each event out"),
        (
            "when(true, events: [push(b, (1, 0), at: 2)])",
            "leave out `at`",
        ),
        (
            "when(b.position.y < 0, events: [jump(b)])",
            "needs a body of the `planet`",
        ),
        (
            "when(true, events: [place(b, (1e7, 0))])",
            "no larger than a million",
        ),
        ("k = button(\"Go\", key: \"shift\")", "a letter, a digit"),
        (
            "disc((0, 0), 1, spin: 1, limits: [1, 0])",
            "the least and then the most",
        ),
        ("disc((0, 0), 1, spin: 1, limits: [1])", "two numbers"),
        ("disc((0, 0), 1, spin: 1, limits: [0, time])", "simulat"),
        ("disc((0, 0), 1, spin: 1e9)", "10,000 radians"),
        ("disc((time, 0), 1, spin: 1)", "simulat"),
    ] {
        let fault = Trial::start(&format!("arena()\nb = ball((0, 3))\n{line}")).err();
        let message = fault
            .unwrap_or_else(|| panic!("{line} is accepted"))
            .message();
        assert!(message.contains(words), "{line}: {message}");
    }
}
