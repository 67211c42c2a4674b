//! The platformer and the pinball table, played from start to finish.

use rayon::prelude::*;

use super::*;

impl Visit {
    fn is(&self, condition: &str) -> bool {
        self.value(condition).parse().unwrap()
    }

    fn number(&self, expression: &str) -> f64 {
        self.value(expression).parse().unwrap()
    }

    /// Holds these buttons until the condition is met, which must be within ten seconds.
    fn hold_until(&mut self, buttons: &[&str], condition: &str) {
        self.hold(buttons);
        for _ in 0..600 {
            if self.is(condition) {
                return;
            }
            self.act(Act::Pass(1.0 / 60.0));
        }
        panic!("{condition} never holds: {}", self.value("s.state"));
    }

    /// Jumps to the left, lets go above `x`, and lands.
    fn hop_to(&mut self, x: f64) {
        self.hold_until(&["left", "jump"], "s.state.in_air > 0");
        self.hold_until(&["left"], &format!("s.state.p.x < {x}"));
        self.hold_until(&[], "s.state.in_air == 0");
    }

    /// Plunges, and flips at any ball that is near a flipper, until the condition is met or the time is up.
    fn play_pinball(&mut self, seconds: f64, until: &str) -> bool {
        let wishes = "[now.p.x > 3 and now.p.y < 1 and now.pull < 0.7, \
            now.p.y < 1.45 and now.v.y < 1 and now.p.x < 0 and now.p.x > -1, \
            now.p.y < 1.45 and now.v.y < 1 and now.p.x > 0 and now.p.x < 1]";
        while self.number("time") < seconds {
            if self.is(until) {
                return true;
            }
            let wishes: Vec<bool> = serde_json::from_str(&self.value(wishes)).unwrap();
            let buttons = ["plunge", "left", "right"].into_iter().zip(wishes);
            let held: Vec<_> = buttons.filter_map(|(it, on)| on.then_some(it)).collect();
            self.hold(&held);
            self.act(Act::Pass(1.0 / 30.0));
        }
        false
    }
}

#[test]
fn the_platformer_can_be_won_with_no_fall() {
    let mut visit = Visit::built_in("platformer#game");
    visit.hold_until(&["right"], "s.state.p.x > 2.1");
    visit.hold_until(&["right", "jump"], "s.state.in_air > 0");
    visit.hold_until(&["right"], "s.state.p.x > 5");
    visit.hold_until(&[], "s.state.in_air == 0 and lift(time).x < 6.7");
    visit.hold_until(&["right"], "s.state.p.x > 6.6");
    visit.hold_until(&[], "s.state.is_riding and lift(time).x > 11.3");
    visit.hold_until(&["right"], "s.state.p.x > 18");
    assert_eq!(visit.number("s.state.p.y"), 3.0, "the top of the hill");

    visit.hold_until(&["jump"], "s.state.in_air > 0");
    visit.hold_until(&[], "s.state.in_air == 0");
    assert_eq!(visit.number("s.state.p.y"), 5.0, "up through a ledge");
    for (edge, landing) in [(17.2, 14.2), (13.2, 10.0), (8.0, 5.4), (4.6, 2.0)] {
        visit.hold_until(&["left"], &format!("s.state.p.x < {edge}"));
        visit.hop_to(landing);
    }
    visit.hold_until(&["left"], "has_won");
    assert_eq!(visit.number("s.state.falls"), 0.0);
}

const IS_OFF_THE_TABLE: &str = "now.p.x < -3 or now.p.x > 3.6 or now.p.y > 10.1";

#[test]
fn a_game_of_pinball_scores_keeps_its_ball_on_the_table_and_ends_after_three() {
    let mut visit = Visit::built_in("pinball#table");
    let has_ended = visit.play_pinball(600.0, &format!("now.ball > 3 or {IS_OFF_THE_TABLE}"));
    assert!(has_ended && visit.is("now.ball == 4"));
    let score = visit.number("now.score");
    assert!(score > 1000.0, "{score}");

    visit.hold_until(&["plunge"], "now.ball == 1");
    assert_eq!(visit.number("now.score"), 0.0);
    assert_eq!(visit.number("now.best"), score);
}

#[test]
fn each_switch_of_the_pinball_table_changes_the_game() {
    let play = |switch: Option<&str>| {
        let mut visit = Visit::built_in("pinball#table");
        if let Some(name) = switch {
            visit.act(Act::Edit(Edit::Set([(name.into(), true.into())].into())));
        }
        visit.play_pinball(30.0, "false");
        visit.value("[now.score, now.p.x, now.p.y, now.angle]")
    };
    let switches = [
        "raw_normal",
        "unchecked",
        "end_only",
        "no_ends",
        "no_lever_arm",
        "unclamped_friction",
    ];
    let plain = play(None);
    assert_eq!(play(None), plain);
    switches
        .into_par_iter()
        .for_each(|switch| assert_ne!(play(Some(switch)), plain, "{switch}"));
}
