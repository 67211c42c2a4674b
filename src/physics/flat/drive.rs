//! How an obstacle is told to move, and where it has to stop.

use glam::{DVec2, dvec2};

use super::FlatError;
use super::error::{require, require_vector};

/// In radians a second.
const FASTEST_SPIN: f64 = 1e4;
/// In m/s. No ball can go faster.
const FASTEST: f64 = 1e6;
/// A speed changes steadily if it strays from a straight line by less than this share of itself.
const STEADY: f64 = 1e-12;

/// An obstacle's motion, which no ball can change. Start from the default, which is still, and change
/// the fields that you need.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drive {
    /// In m/s.
    pub velocity: DVec2,
    /// In radians a second, anticlockwise.
    pub spin: f64,
    /// What it spins about, before it has travelled. The default is its own centre.
    pub pivot: Option<DVec2>,
    /// Where it stops.
    pub limits: Option<Limits>,
    /// How fast the velocity and the spin change within each step.
    pub(crate) acceleration: DVec2,
    pub(crate) spin_acceleration: f64,
    /// Whether those rates only roughly fit what was asked for.
    pub(crate) is_approximate: bool,
}

/// The least and the most that an obstacle may move from where it was put. At either it stops dead,
/// until it is driven the other way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Limits {
    /// In radians.
    Turn([f64; 2]),
    /// In metres, along the line of its velocity. Rightwards is positive, or upwards if that is upright.
    Travel([f64; 2]),
    /// In metres, along x and along y.
    Offset([DVec2; 2]),
}

impl Drive {
    /// For a step of `dt`, from what was asked for at its middle, and at `apart` seconds on each side.
    pub(crate) fn through([first, middle, last]: [Self; 3], apart: f64, dt: f64) -> Self {
        let mut is_approximate = first.pivot != last.pivot;
        let mut fit = |part: fn(&Self) -> f64| {
            let before = part(&middle) - part(&first);
            let after = part(&last) - part(&middle);
            let size = part(&first).abs() + part(&last).abs();
            is_approximate |= (after - before).abs() > STEADY * size;
            // The gentler of the two slopes, so that a sudden change is not overshot. This is the
            // minmod limiter.
            let change = if before * after <= 0.0 {
                0.0
            } else if before.abs() < after.abs() {
                before
            } else {
                after
            };
            change / apart
        };
        let acceleration = dvec2(fit(|it| it.velocity.x), fit(|it| it.velocity.y));
        let spin_acceleration = fit(|it| it.spin);
        Self {
            velocity: middle.velocity - acceleration * (dt / 2.0),
            spin: middle.spin - spin_acceleration * (dt / 2.0),
            acceleration,
            spin_acceleration,
            is_approximate,
            ..middle
        }
    }

    pub(crate) fn is_still(&self) -> bool {
        self.velocity == DVec2::ZERO
            && self.acceleration == DVec2::ZERO
            && self.spin == 0.0
            && self.spin_acceleration == 0.0
    }

    pub(crate) fn check(&self) -> Result<(), FlatError> {
        let speed = self.velocity.length();
        require(speed <= FASTEST, "velocity", "no faster than a million m/s")?;
        let is_in_range = self.spin.abs() <= FASTEST_SPIN;
        require(
            is_in_range,
            "spin",
            "no faster than 10,000 radians a second",
        )?;
        require_vector(self.pivot.unwrap_or_default(), "pivot")?;
        let is_in_order = match self.limits {
            None => true,
            Some(Limits::Turn([least, most]) | Limits::Travel([least, most])) => least <= most,
            Some(Limits::Offset([least, most])) => least.cmple(most).all(),
        };
        require(is_in_order, "limits", "the least and then the most")
    }
}
