//! The shots that win a level, kept in its code as a named state.

use super::shot::Shoot;
use crate::scene::{Change, Edit, Outcome, Scene, Tick};
use crate::script::Value;
use crate::worlds::common::Draft;

/// The name of the state.
pub const SOLUTION: &str = "solution";

#[derive(Clone, PartialEq)]
pub struct Solution {
    pub shots: Vec<(Tick, Shoot)>,
    /// A time by which the level is won.
    won_by: Tick,
}

fn is_won(scene: &Scene) -> bool {
    scene
        .standing()
        .is_some_and(|it| it.outcome == Outcome::Won)
}

/// Whether the code has a solution, and playing that wins.
pub fn wins(draft: &Draft, like: &Scene) -> bool {
    let Ok(mut scene) = draft.scene(like) else {
        return false;
    };
    let mut states = scene.states().iter();
    let Some(state) = states.position(|it| it.name.eq_ignore_ascii_case(SOLUTION)) else {
        return false;
    };
    scene.apply(Edit::State(state)).is_ok() && is_won(&scene)
}

impl Solution {
    /// The reader's own shots, if they have won.
    pub fn played(scene: &Scene) -> Option<Self> {
        if !is_won(scene) || scene.is_demonstration() {
            return None;
        }
        let past = scene
            .recipe()
            .log
            .iter()
            .take_while(|it| it.tick <= scene.tick());
        let shots = past.filter_map(|entry| match &entry.change {
            Change::Event(event) => Some((entry.tick, *event.action.get()?)),
            Change::Set(..) => None,
        });
        Some(Self {
            shots: shots.collect(),
            won_by: scene.tick(),
        })
    }

    /// `draft` with this in place of any solution that it has. `None` if its ball has no name.
    pub fn written_in(&self, draft: &Draft) -> Option<Draft> {
        let mut calls = draft.calls().into_iter();
        let ball = calls.find(|call| call.callee == "ball")?.defines?;
        let written = |(tick, shoot): &(Tick, Shoot)| {
            let pull = Value::from(shoot.pull());
            let overwrite = if shoot.overwrite {
                ", overwrite: true"
            } else {
                ""
            };
            format!("shoot({ball}, {pull}, at: {}{overwrite})", tick.seconds())
        };
        let shots: Vec<String> = self.shots.iter().map(written).collect();
        let time = self.won_by.seconds().ceil();
        let line = format!(
            "state(\"{SOLUTION}\", time: {time}, events: [{}])",
            shots.join(", ")
        );

        let mut draft = draft.clone();
        match draft.state(SOLUTION) {
            Some(old) => draft.splice(old.span, &line),
            None => draft.add_line(None, &line),
        }
        Some(draft)
    }
}
