//! The rectangle in which play takes place, and what its edges do.

use glam::{DVec2, dvec2};

use super::error::{LARGEST, require, require_vector};
use super::{FlatError, Obstacle};

/// A centre this near an edge, in radii, has no side of its own.
const ON_EDGE: f64 = 1e-6;
/// How far the sides of wrapping bounds go on above and below, in heights of the bounds.
/// With no lid, they must go on as far as a ball is likely to.
const SIDE_OVERHANG: f64 = 1e4;

/// How things stand with a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// Nothing has befallen it.
    InPlay,
    /// It has left open bounds. It still moves.
    Escaped,
    /// It has touched a hazard. It stays there, and meets nothing more.
    Caught,
}

/// What happens to a body at the [`Bounds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// It flies on, and has escaped.
    Open,
    /// It bounces.
    Bounce,
    /// It bounces off the sides, and once below the bottom it comes back in at the top.
    Wrap,
}

/// The rectangle in which play takes place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// The bottom left corner.
    pub low: DVec2,
    /// The top right corner.
    pub high: DVec2,
    /// What happens there.
    pub edges: Edges,
}

impl Bounds {
    /// The rectangle with these opposite corners.
    pub fn new(corner: DVec2, opposite: DVec2, edges: Edges) -> Self {
        Self {
            low: corner.min(opposite),
            high: corner.max(opposite),
            edges,
        }
    }

    pub(crate) fn check(&self) -> Result<(), FlatError> {
        require_vector(self.low, "bounds")?;
        require_vector(self.high, "bounds")?;
        let has_area = self.low.x < self.high.x && self.low.y < self.high.y;
        require(has_area, "bounds", "a rectangle with some width and height")
    }

    /// The closed edges, as walls with no thickness.
    pub(crate) fn walls(self) -> Vec<Obstacle> {
        let Self { low, high, edges } = self;
        let overhang = match edges {
            Edges::Open => return Vec::new(),
            Edges::Wrap => SIDE_OVERHANG * (high.y - low.y),
            Edges::Bounce => 0.0,
        };
        let bottom = (low.y - overhang).max(-LARGEST);
        let top = (high.y + overhang).min(LARGEST);
        let mut walls = Vec::new();
        for x in [low.x, high.x] {
            walls.push(Obstacle::wall(dvec2(x, bottom), dvec2(x, top), 0.0));
        }
        if edges == Edges::Bounce {
            for y in [low.y, high.y] {
                walls.push(Obstacle::wall(dvec2(low.x, y), dvec2(high.x, y), 0.0));
            }
        }
        // The bounds have been checked, so no wall is refused.
        walls.into_iter().filter_map(Result::ok).collect()
    }

    /// For a body that was placed outside closed edges, or that they have shrunk past.
    pub(crate) fn bring_within(self, center: &mut DVec2, radius: f64) {
        let Self { low, high, edges } = self;
        let closed_axes = match edges {
            Edges::Open => 0,
            Edges::Wrap => 1,
            Edges::Bounce => 2,
        };
        for axis in 0..closed_axes {
            let on_edge = ON_EDGE * radius;
            let inside = low[axis] + on_edge..high[axis] - on_edge;
            if !inside.contains(&center[axis]) {
                let margin = radius.min((high[axis] - low[axis]) / 2.0);
                let not_too_high = center[axis].min(high[axis] - margin);
                center[axis] = not_too_high.max(low[axis] + margin);
            }
        }
    }

    /// For a body that has gone wholly out of the bounds.
    pub(crate) fn leave(self, center: &mut DVec2, radius: f64, fate: &mut Fate) {
        let low = self.low - radius;
        let high = self.high + radius;
        let is_outside = center.clamp(low, high) != *center;
        match self.edges {
            Edges::Wrap if center.y < low.y => {
                center.y = low.y + (center.y - low.y).rem_euclid(high.y - low.y);
            }
            Edges::Open if is_outside && *fate == Fate::InPlay => *fate = Fate::Escaped,
            _ => {}
        }
    }
}
