//! What acts on a body from outside the world: a steady force, or a hand.

use glam::DVec2;

use super::constraints::Constraint;
use super::row::Row;

#[derive(Clone, Copy, Debug)]
pub struct SteadyForce {
    pub body: usize,
    pub force: DVec2,
    /// Where it acts, in the body's own frame.
    pub local: DVec2,
    pub seconds_left: f64,
}

/// A force from outside the world: a steady push, or a hand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AppliedForce {
    /// The index of the body that it acts on.
    pub body: usize,
    /// Where it acts.
    pub point: DVec2,
    /// Its mean in the last step, in newtons.
    pub force: DVec2,
}

impl SteadyForce {
    /// In a step that it ends in, it is weaker in proportion.
    pub fn mean(&self, dt: f64) -> DVec2 {
        self.force * (self.seconds_left / dt).min(1.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub body: usize,
    /// The point that is held, in the body's own frame.
    pub local: DVec2,
    pub to: DVec2,
    /// What it wants the point to do in this step.
    pub velocity: DVec2,
    /// Along x and y, for a warm start.
    pub force: DVec2,
    /// So far in this step.
    pub impulse: DVec2,
}

impl Hand {
    pub fn note(&mut self, constraint: &Constraint, row: &Row) {
        self.force[constraint.slot] = constraint.force;
        self.impulse += row.direction * constraint.impulse;
    }
}
