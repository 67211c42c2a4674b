//! Picking a body up with the pointer.

use glam::DVec2;

use super::actions::{Grab, Release};
use super::tool::{Desk, Touch};
use crate::scene::{Change, Event, Hold, Refusal, Scene, World};
use crate::script::Object;

pub struct Hand {
    body: Object,
    panel: usize,
    last: Option<DVec2>,
}

impl Hand {
    pub fn on(body: Object, panel: usize) -> Self {
        Self {
            body,
            panel,
            last: None,
        }
    }

    /// A hand that keeps still adds nothing to the log.
    pub fn follow(&mut self, touch: Touch<'_>, desk: &mut dyn Desk) -> Result<(), Refusal> {
        let Some(to) = touch
            .in_panel(self.panel)
            .filter(|&to| self.last != Some(to))
        else {
            return Ok(());
        };
        self.last = Some(to);
        desk.play(Event::new(self.body, Grab { to: to.into() }))
    }

    pub fn let_go(self, desk: &mut dyn Desk) -> Result<(), Refusal> {
        desk.play(Event::new(self.body, Release))
    }
}

/// The body of a `W` that was last taken hold of, if nothing in the log ever lets it go.
///
/// That is so after a rewind into the middle of a hold, and then an edit.
pub fn left_held<W: World>(scene: &Scene) -> Option<Object> {
    let log = &scene.recipe().log;
    if scene.is_demonstration() || log.last()?.tick > scene.tick() {
        return None;
    }
    let (hold, body) = log.iter().rev().find_map(|entry| match &entry.change {
        Change::Event(event) => Some((event.action.kind.hold?, event.target)),
        Change::Set(..) => None,
    })?;
    scene.worlds().get(body.world)?.get::<W>()?;
    (hold == Hold::Begins).then_some(body)
}
