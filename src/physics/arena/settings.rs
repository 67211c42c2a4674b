//! What is the same for every ball in an arena: gravity, the step, drag and the bounds.

use glam::DVec2;

use super::{ArenaError, Bounds};
use crate::physics::flat::{LARGEST, require, require_dt, require_vector};

/// What is the same for everything in an arena. Start from the default, and change the fields that
/// you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// In m/s². The default is 9.81 downwards.
    pub gravity: DVec2,
    /// The length of a step in seconds. The default is 1/60.
    pub dt: f64,
    /// Air resistance: an acceleration of −drag × velocity. The default is none.
    pub drag: f64,
    /// The default is no bounds.
    pub bounds: Option<Bounds>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: DVec2::new(0.0, -9.81),
            dt: 1.0 / 60.0,
            drag: 0.0,
            bounds: None,
        }
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), ArenaError> {
        require_vector(self.gravity, "gravity")?;
        require_dt(self.dt)?;
        require((0.0..=LARGEST).contains(&self.drag), "drag", "zero or more")?;
        self.bounds.as_ref().map_or(Ok(()), Bounds::check)
    }
}
