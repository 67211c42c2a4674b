//! The record of a ball touching something.

use glam::DVec2;

/// What a ball is in contact with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Partner {
    /// The ball with this index.
    Ball(usize),
    /// The obstacle with this index.
    Obstacle(usize),
    /// An edge of the bounds.
    Edge,
}

/// A ball touching something, with the working of the bounce.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The index of the ball.
    pub ball: usize,
    /// What it touches.
    pub partner: Partner,
    /// Whether it has just struck, and is not merely resting or sliding.
    pub is_impact: bool,
    /// When, in seconds since the start. This can be within a step.
    pub time: f64,
    /// Where the ball's centre was then.
    pub center: DVec2,
    /// The nearest point of the partner's core: a wall's spine, a polygon's boundary, or a centre.
    pub closest: DVec2,
    /// The unit normal, from the partner to the ball.
    pub normal: DVec2,
    /// The overlap. It is zero when the moment of impact was found exactly.
    pub depth: f64,
    /// The ball's velocity before, as the partner sees it.
    pub incoming: DVec2,
    /// The same, after.
    pub outgoing: DVec2,
    /// What it struck, if that was a solid and the time of impact was found exactly.
    pub(super) struck: Option<Struck>,
}

/// A solid, and whether it was struck on a face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Struck {
    pub solid: usize,
    pub is_flat: bool,
}

impl Contact {
    /// The part of the incoming velocity along the normal, which a bounce turns round.
    pub fn normal_part(&self) -> DVec2 {
        self.incoming.project_onto_normalized(self.normal)
    }

    /// The rest of it, which a bounce keeps.
    pub fn tangent_part(&self) -> DVec2 {
        self.incoming - self.normal_part()
    }
}
