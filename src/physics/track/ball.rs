//! The body that moves on a track, and the record of it touching something.

use glam::{DQuat, DVec3};

use super::TrackError;
use super::error::{LARGEST, require, require_size, require_vector};
use crate::physics::crowd::Roller;

/// A solid sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball {
    /// Its centre.
    pub position: DVec3,
    /// In m/s.
    pub velocity: DVec3,
    /// Its angular velocity: along the axis, and as long as the rate in radians a second.
    pub spin: DVec3,
    /// How far it has turned.
    pub orientation: DQuat,
    /// In metres.
    pub radius: f64,
    /// In kilograms. It matters only to pushes, and between balls.
    pub mass: f64,
    /// The share of its speed into a surface that it keeps, from 0 to 1.
    pub restitution: f64,
    /// Its Coulomb coefficient: the most that a surface drags on it, as a share of how hard it
    /// presses.
    pub friction: f64,
    /// The torque against its spin, as a share of how hard it presses times its radius. Without it,
    /// a ball rolls for ever.
    pub rolling_resistance: f64,
}

impl Ball {
    /// A still, perfectly elastic ball of 1 kg with no friction.
    pub fn new(position: DVec3, radius: f64) -> Self {
        Self {
            position,
            velocity: DVec3::ZERO,
            spin: DVec3::ZERO,
            orientation: DQuat::IDENTITY,
            radius,
            mass: 1.0,
            restitution: 1.0,
            friction: 0.0,
            rolling_resistance: 0.0,
        }
    }

    /// The energy of its motion, spin and height, in joules. The height is zero at the origin.
    pub fn energy(&self, gravity: DVec3) -> f64 {
        let potential_per_kg = -gravity.dot(self.position);
        let of_travel = self.velocity.length_squared() / 2.0;
        self.mass * (of_travel + self.roller().energy() + potential_per_kg)
    }

    pub(super) fn roller(&self) -> Roller {
        Roller {
            radius: self.radius,
            friction: self.friction,
            rolling_resistance: self.rolling_resistance,
            orientation: self.orientation,
            spin: self.spin,
            spin_rate: DVec3::ZERO,
        }
    }

    /// How its surface slides over a piece whose normal is `normal`. It is zero when the ball
    /// rolls.
    pub fn slip(&self, normal: DVec3) -> DVec3 {
        self.roller().slip(self.velocity, normal)
    }

    pub(super) fn check(&self) -> Result<(), TrackError> {
        require_vector(self.position, "position")?;
        require_vector(self.velocity, "velocity")?;
        require_vector(self.spin, "spin")?;
        require(
            self.orientation.is_normalized(),
            "orientation",
            "of unit length",
        )?;
        require(
            (1e-4..=LARGEST).contains(&self.radius),
            "radius",
            "above zero: from 0.0001 to a million",
        )?;
        require_size(self.mass, "mass")?;
        require(
            (0.0..=1.0).contains(&self.restitution),
            "restitution",
            "from 0 to 1",
        )?;
        require(
            (0.0..=LARGEST).contains(&self.friction),
            "friction",
            "zero or more",
        )?;
        require(
            (0.0..=1.0).contains(&self.rolling_resistance),
            "rolling_resistance",
            "from 0 to 1",
        )
    }
}

/// What a ball is in contact with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Partner {
    /// The ball with this index.
    Ball(usize),
    /// The piece with this index.
    Piece(usize),
}

impl Partner {
    pub(crate) fn piece(self) -> Option<usize> {
        match self {
            Self::Piece(index) => Some(index),
            Self::Ball(_) => None,
        }
    }
}

/// A ball touching something, with the working of the bounce.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The index of the ball.
    pub ball: usize,
    /// What it touches.
    pub partner: Partner,
    /// Whether it has just struck, and is not merely resting, sliding or rolling.
    pub is_impact: bool,
    /// When, in seconds since the start. This can be within a step.
    pub time: f64,
    /// Where the ball's centre was then.
    pub center: DVec3,
    /// Where they touch.
    pub point: DVec3,
    /// The unit normal, towards the ball.
    pub normal: DVec3,
    /// The ball's velocity before.
    pub incoming: DVec3,
    /// The same, after.
    pub outgoing: DVec3,
}
