//! The body that moves in an arena.

use glam::DVec2;

use super::{ArenaError, Fate};
use crate::physics::flat::{LARGEST, require, require_vector};

/// No ball goes faster than this, in m/s, whatever its own cap. It keeps every product finite.
const TOP_SPEED: f64 = 1e6;
/// How far tutorials let a ball go in a step, in radii. Under one, its centre cannot jump a wall.
const TERMINAL_STEP: f64 = 0.8;

/// A disc that does not spin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// Of its centre, in metres.
    pub position: DVec2,
    /// In metres a second.
    pub velocity: DVec2,
    /// In metres.
    pub radius: f64,
    /// In kilograms.
    pub mass: f64,
    /// The share of its approach speed that it keeps in a bounce, from 0 to 1. Two balls use the
    /// smaller of theirs.
    pub restitution: f64,
    /// A hard limit on its speed. Unlike drag, it does nothing until it is reached.
    pub max_speed: f64,
    pub(super) fate: Fate,
    pub(super) hand: Option<DVec2>,
}

impl Ball {
    /// A perfectly elastic ball of one kilogram, at rest, with no speed cap.
    pub fn new(position: DVec2, radius: f64) -> Self {
        Self {
            position,
            velocity: DVec2::ZERO,
            radius,
            mass: 1.0,
            restitution: 1.0,
            max_speed: f64::INFINITY,
            fate: Fate::InPlay,
            hand: None,
        }
    }

    /// The usual "terminal velocity" of tutorials: 0.8 of the radius a step, so that no step can
    /// jump a wall.
    pub(crate) fn terminal_speed(radius: f64, dt: f64) -> f64 {
        TERMINAL_STEP * radius / dt
    }

    /// Whether it has escaped or been caught.
    pub fn fate(&self) -> Fate {
        self.fate
    }

    /// Where it is being pulled to, while it is held.
    pub fn hand(&self) -> Option<DVec2> {
        self.hand
    }

    pub(super) fn check(&self) -> Result<(), ArenaError> {
        require_vector(self.position, "position")?;
        require_vector(self.velocity, "velocity")?;
        require(
            (1e-6..=LARGEST).contains(&self.radius),
            "radius",
            "from a millionth of a metre to 1e9",
        )?;
        require(
            (1.0 / LARGEST..=LARGEST).contains(&self.mass),
            "mass",
            "from 1e-9 to 1e9",
        )?;
        require(
            (0.0..=1.0).contains(&self.restitution),
            "restitution",
            "from 0 to 1",
        )?;
        require(self.max_speed >= 0.0, "max_speed", "zero or more")
    }

    pub(super) fn speed_cap(&self) -> f64 {
        self.max_speed.min(TOP_SPEED)
    }

    pub(super) fn capped(&self, velocity: DVec2) -> DVec2 {
        velocity.clamp_length_max(self.speed_cap())
    }

    /// A held ball does not bounce.
    pub(super) fn effective_restitution(&self) -> f64 {
        if self.hand.is_some() {
            0.0
        } else {
            self.restitution
        }
    }

    /// A held ball has no weight.
    pub(super) fn felt_gravity(&self, gravity: DVec2) -> DVec2 {
        if self.hand.is_some() {
            DVec2::ZERO
        } else {
            gravity
        }
    }
}

/// What a shot does to the velocity that a ball already has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shot {
    /// Adds to it.
    Added,
    /// Replaces it.
    Overwriting,
}

impl Shot {
    /// The change of velocity for each metre of pull, in m/s.
    pub(crate) const STRENGTH: f64 = 4.0;
    /// The fastest that a shot can leave a ball going, in m/s.
    pub(crate) const TOP_SPEED: f64 = 40.0;
}
