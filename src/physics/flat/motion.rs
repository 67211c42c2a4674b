//! The motion of a solid through part of a step: a pivot on a parabola, and a turn about it.
//!
//! A ball is not tested against the solid in each of its places. Instead the ball is carried back into the
//! solid's own frame, where the solid stands still.

use glam::DVec2;

use super::Obstacle;
use crate::geometry::rotate;
use crate::physics::crowd::{Aabb, Bending, Path};

#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// The time in the step from which it is counted. The solid is stored as it stands then.
    pub since: f64,
    pub pivot: Path<DVec2>,
    pub spin: f64,
    pub spin_acceleration: f64,
}

/// Where a moving solid has got to, and how it is moving there.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    start: DVec2,
    pub pivot: Path<DVec2>,
    pub angle: f64,
    pub spin: f64,
    spin_acceleration: f64,
}

impl Motion {
    pub fn turns(&self) -> bool {
        self.spin != 0.0 || self.spin_acceleration != 0.0
    }

    pub fn at(&self, time: f64) -> Frame {
        let seconds = time - self.since;
        let mean_spin = self.spin + self.spin_acceleration * seconds / 2.0;
        Frame {
            start: self.pivot.position,
            pivot: self.pivot.after(seconds),
            angle: mean_spin * seconds,
            spin: self.spin + self.spin_acceleration * seconds,
            spin_acceleration: self.spin_acceleration,
        }
    }

    /// The fastest that it spins before `until`.
    pub fn top_spin(&self, until: f64) -> f64 {
        self.spin.abs().max(self.at(until).spin.abs())
    }

    /// The fastest that any part of the solid's core moves before `until`.
    pub fn top_speed(&self, solid: &Obstacle, until: f64) -> f64 {
        let last_speed = self.at(until).pivot.velocity.length();
        let of_pivot = self.pivot.velocity.length().max(last_speed);
        of_pivot + self.top_spin(until) * solid.furthest_from(self.pivot.position)
    }

    /// The most that any part of the solid's core accelerates before `until`.
    pub fn top_acceleration(&self, solid: &Obstacle, until: f64) -> f64 {
        let top_spin = self.top_spin(until);
        let per_metre = top_spin * top_spin + self.spin_acceleration.abs();
        self.pivot.acceleration.length() + per_metre * solid.furthest_from(self.pivot.position)
    }

    /// A box round all the places of the solid before `until`.
    pub fn swept_aabb(&self, solid: &Obstacle, until: f64) -> Aabb<DVec2> {
        let seconds = until - self.since;
        // A turn moves no point further than along its arc, nor further than across its circle.
        let angle = (self.top_spin(until) * seconds).min(2.0);
        let turned = solid
            .aabb()
            .grown(angle * solid.furthest_from(self.pivot.position));
        let travel = self.pivot.aabb(seconds);
        Aabb {
            low: turned.low + travel.low - self.pivot.position,
            high: turned.high + travel.high - self.pivot.position,
        }
    }
}

impl Frame {
    /// Where a point is in relation to the solid as it is stored.
    pub fn carry_back(&self, point: DVec2) -> DVec2 {
        self.start + rotate(point - self.pivot.position, -self.angle)
    }

    /// v + ω × r, for the point of the frame that is at `point`.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        let arm = point - self.pivot.position;
        self.pivot.velocity + arm.perp() * self.spin
    }

    /// What the frame's own motion adds to the bending of a contact, for a centre at `point` that moves
    /// through the frame at `sliding`.
    pub fn bending(&self, point: DVec2, sliding: DVec2, normal: DVec2) -> Bending<DVec2> {
        let arm = point - self.pivot.position;
        let euler = arm.perp() * self.spin_acceleration;
        let centripetal = -arm * (self.spin * self.spin);
        let coriolis = sliding.perp() * (2.0 * self.spin);
        Bending {
            turning: normal.perp() * self.spin,
            acceleration: normal.dot(self.pivot.acceleration + euler + centripetal + coriolis),
        }
    }
}
