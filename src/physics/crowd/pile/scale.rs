//! The sizes of a pile, from which all its thresholds come. So a pile of peas acts like one of boulders.

use crate::physics::crowd::body::Body;
use crate::physics::crowd::vector::Vector;

/// The springs swing once in this share of √(r / g), which is about the time to fall half a radius. A
/// ball's own weight then squeezes one by a thousandth of its radius or less.
const PERIOD: f64 = 0.15;
/// An impact slower than this share of √(g r) does not bounce, or a pile would never stop trembling.
const RESTING_SPEED: f64 = 0.4;
/// No ball may go further than this many radii in a slice, or it could miss another.
const LONGEST_TRAVEL: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The mean.
    pub radius: f64,
    /// The strongest pull.
    gravity: f64,
    /// The most that the ground accelerates. To the springs, that is more gravity.
    shaking: f64,
    pub heaviest: f64,
    pub lightest: f64,
    /// The greatest speed, in radii a second.
    haste: f64,
}

impl Scale {
    /// There is none if there are no balls.
    pub fn of<'a, V: Vector + 'a>(
        bodies: impl Iterator<Item = &'a Body<V>>,
        shaking: f64,
    ) -> Option<Self> {
        let mut count = 0.0;
        let mut radii = 0.0;
        let mut pull_squared: f64 = 0.0;
        let mut haste_squared: f64 = 0.0;
        let mut heaviest: f64 = 0.0;
        let mut lightest = f64::INFINITY;
        for body in bodies {
            count += 1.0;
            radii += body.radius;
            pull_squared = pull_squared.max(body.pull.length_squared());
            let speed_squared = body.path.velocity.length_squared();
            haste_squared = haste_squared.max(speed_squared / (body.radius * body.radius));
            heaviest = heaviest.max(body.mass);
            lightest = lightest.min(body.mass);
        }
        (count > 0.0).then(|| Self {
            radius: radii / count,
            gravity: pull_squared.sqrt(),
            shaking,
            heaviest,
            lightest,
            haste: haste_squared.sqrt(),
        })
    }

    /// The time of one swing of a spring.
    pub fn period(&self, dt: f64) -> f64 {
        let load = self.gravity + self.shaking;
        (PERIOD * (self.radius / load).sqrt()).min(dt)
    }

    pub fn longest_slice(&self) -> f64 {
        self.period(f64::INFINITY).min(LONGEST_TRAVEL / self.haste)
    }

    pub fn resting_speed(&self, dt: f64) -> f64 {
        let unnoticed = 1e-8 * self.radius / dt;
        RESTING_SPEED * (self.gravity * self.radius).sqrt() + unnoticed
    }
}
