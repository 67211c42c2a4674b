//! What a world reports of the contacts in its last step.

use glam::DVec2;

/// What a body has touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Partner {
    /// The body with this index, which is the lower of the two.
    Body(usize),
    /// The obstacle with this index.
    Obstacle(usize),
    /// An edge of the bounds.
    Edge,
}

/// A point at which the solver pushed on a body. Its partner got the opposite impulses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The body's index.
    pub body: usize,
    /// What it touched.
    pub partner: Partner,
    /// A number that stays the same from step to step, for as long as the point lasts.
    pub id: u64,
    /// Whether it was a blow at one instant, and not a force that lasted.
    pub is_impact: bool,
    /// Where it was.
    pub point: DVec2,
    /// The way out for the body.
    pub normal: DVec2,
    /// How far the two overlapped.
    pub depth: f64,
    /// Along the normal, in N s. It is never negative.
    pub normal_impulse: f64,
    /// Along [`Self::tangent`], in N s.
    pub friction_impulse: f64,
    /// Both together. If the normal turned during the step, this allows for that.
    pub impulse: DVec2,
}

/// The part of a pair's `friction` that acts at one point. The points share it as they share the `load`.
pub(super) fn friction_share(friction: f64, normal_impulse: f64, load: f64) -> f64 {
    if load > 0.0 {
        friction / load * normal_impulse
    } else {
        0.0
    }
}

impl Contact {
    /// The normal, turned a quarter turn anticlockwise.
    pub fn tangent(&self) -> DVec2 {
        self.normal.perp()
    }
}
