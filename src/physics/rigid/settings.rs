//! What is the same for every body in a rigid world: gravity, the step and the bounds.

use glam::DVec2;

use super::{Bounds, RigidError};
use crate::physics::flat::{require_dt, require_vector};

/// What is the same for everything in a rigid world. Start from the default, and change the fields
/// that you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// In m/s². The default is 9.81 downwards.
    pub gravity: DVec2,
    /// The length of a step in seconds. The default is 1/60.
    pub dt: f64,
    /// The default is no bounds.
    pub bounds: Option<Bounds>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: DVec2::new(0.0, -9.81),
            dt: 1.0 / 60.0,
            bounds: None,
        }
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), RigidError> {
        require_vector(self.gravity, "gravity")?;
        require_dt(self.dt)?;
        self.bounds.as_ref().map_or(Ok(()), Bounds::check)
    }
}
