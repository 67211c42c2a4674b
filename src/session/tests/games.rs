//! Figures that are played with buttons and gestures.

use super::*;
use crate::scene::{StoredScene, state_hash};

const GAME: &str = "# T\n\n```figure f\nview(x: [-1, 9], y: [-3, 3])
go = button(\"Go\")\nstop = button(\"Stop\")\np = point(0, 0, snap: 0)
arena(gravity: (0, 0), strikes: true)\nblock(p, (1, 2))\nb = ball((3.02, 0))\npresses = when(go)\n```\n";

impl Visit {
    pub(super) fn hold(&mut self, names: &[&str]) {
        let down: Vec<Arc<str>> = names.iter().map(|&name| name.into()).collect();
        self.act(Act::Hold(&down));
    }

    /// Drags `p` to 3 in twenty frames.
    fn swing(&mut self) {
        for frame in 1..=20 {
            self.act(Act::Pass(0.050_001));
            self.drag_handle("p", DVec3::X * 0.15 * f64::from(frame));
        }
        self.wait(1);
    }
}

#[test]
fn a_press_starts_the_figure_and_the_shortest_tap_counts() {
    let mut visit = Visit::on_file(GAME);
    visit.hold(&["go", "stop"]);
    visit.hold(&["stop"]);
    assert_eq!(visit.value("[go, stop]"), "[true, true]");
    visit.wait(1);
    visit.hold(&["stop"]);
    assert_eq!(visit.value("[go, stop, presses.count]"), "[false, true, 1]");
}

#[test]
fn a_rewind_replays_the_presses_but_leaves_none_stuck() {
    let mut visit = Visit::on_file(GAME);
    visit.hold(&["go"]);
    visit.wait(1);
    visit.hold(&[]);
    visit.act(Act::Seek(Tick::nearest(0.5)));
    visit.act(Act::PlayOrPause);
    visit.hold(&[]);
    assert_eq!(visit.value("go"), "true");
    // This drops the release from the log.
    visit.drag_handle("p", DVec3::NEG_X);
    visit.hold(&[]);
    assert_eq!(visit.value("go"), "false");
}

#[test]
fn a_drag_strikes_only_while_the_figure_plays_and_is_stored_so() {
    let mut paused = Visit::on_file(GAME);
    paused.act(Act::Seek(Tick::nearest(0.5)));
    paused.swing();
    paused.act(Act::Seek(Tick::nearest(1.0)));
    assert_eq!(
        paused.value("[round(b.position.x), b.velocity.x]"),
        "[4, 0]"
    );

    let mut visit = Visit::on_file(GAME);
    visit.hold(&["go"]);
    visit.swing();
    assert_eq!(visit.value("round(b.velocity.x)"), "6");
    let written = serde_json::to_string(&StoredScene::of(visit.scene())).unwrap();
    let stored: StoredScene = serde_json::from_str(&written).unwrap();
    let mut scene = Visit::on_file(GAME).scene().detached();
    stored.restore(&mut scene).unwrap();
    assert_eq!(state_hash(&scene), state_hash(visit.scene()));
}
