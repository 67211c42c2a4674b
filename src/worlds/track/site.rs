//! The place where a track is built.

use glam::{DQuat, DVec3};

use super::world::{Side, TrackWorld};
use crate::figure::{Orbit, View};
use crate::physics::track::{Form, Piece, TrackError};
use crate::scene::Scene;
use crate::worlds::common::only_world;

/// Ends that are nearer than this are joined, in metres.
const JOINED: f64 = 1e-3;
/// How far the ball falls below the view before it starts again, in metres.
const FALL: f64 = 4.0;

/// A track, and the first 3D panel, in which it is built.
pub struct Site<'a> {
    pub world: &'a TrackWorld,
    pub panel: usize,
    pub low: DVec3,
    pub high: DVec3,
    pub orbit: Orbit,
}

impl<'a> Site<'a> {
    pub fn of(scene: &'a Scene) -> Option<Self> {
        let world = only_world(scene)?;
        let mut panels = scene.figure().panels.iter().enumerate();
        panels.find_map(|(panel, it)| match it.view {
            View::Space {
                low, high, orbit, ..
            } => Some(Self {
                world,
                panel,
                low,
                high,
                orbit,
            }),
            _ => None,
        })
    }

    pub fn pieces(&self) -> &'a [Piece] {
        self.world.track.pieces()
    }

    pub fn has_lost_its_ball(&self) -> bool {
        let mut balls = self.world.track.balls().iter().zip(&self.world.starts);
        balls
            .next()
            .is_some_and(|(ball, start)| ball.position.y < self.low.y.min(start.position.y) - FALL)
    }

    /// `old` with a new form or rotation. If its start is joined on, that stays where it is.
    pub fn reshaped(&self, old: &Piece, form: Form, rotation: DQuat) -> Result<Piece, TrackError> {
        let new = Piece::new(form, old.center(), rotation.normalize())?;
        let start = Side::Start.of(old);
        let mut finishes = self.pieces().iter().map(|it| Side::Finish.of(it).point);
        if !finishes.any(|finish| finish.distance(start.point) < JOINED) {
            Ok(new)
        } else if form == old.form() {
            let center = new.center() + start.point - Side::Start.of(&new).point;
            Piece::new(form, center, rotation)
        } else {
            new.starting_at(start)
        }
    }
}
