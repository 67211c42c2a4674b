//! The forces that are known before anything is solved: gravity, springs and steady pushes.

use glam::DVec2;

use super::hand::SPIN_DAMPING;
use super::row::Row;
use super::{Joint, Link, World};
use crate::geometry::{rotate, unit};
use crate::physics::Approximation;

/// A spring is stable if it goes through less than 2 radians of its swing in a substep. Past this many,
/// it is made softer.
const STIFFEST: f64 = 1.0;

impl World {
    /// A spring's row, and the distance between its ends.
    fn spring_row(&self, spring: &Joint) -> (Row, f64) {
        let ends = spring.parts(self.ground());
        let points = spring.points(ends.map(|part| &self.parts[part]));
        let apart = points[0] - points[1];
        let direction = unit(apart).unwrap_or(DVec2::Y);
        (
            Row::along(direction, ends, points, &self.parts),
            apart.length(),
        )
    }

    /// For each part, the square of the fastest that its springs could swing it, in radians a second.
    pub(super) fn spring_rates(&self) -> Vec<f64> {
        let mut rates = Vec::new();
        for joint in &self.joints {
            let Link::Spring { stiffness, .. } = joint.link else {
                continue;
            };
            rates.resize(self.parts.len(), 0.0);
            let (_, distance) = self.spring_row(joint);
            let ends = joint.parts(self.ground());
            // ω² = k / m, and twice that if the other end can swing against it.
            let free_ends = ends.iter().filter(|&&it| self.parts[it].is_free()).count();
            for (part, anchor) in ends.into_iter().zip(joint.anchors) {
                let arm = anchor.local.length();
                let turning = self.parts[part].inverse_inertia * arm * (arm + distance);
                let inverse_mass = self.parts[part].inverse_mass + turning;
                rates[part] += stiffness * inverse_mass * free_ends as f64;
            }
        }
        rates
    }

    /// Changes the velocities as these forces do in `seconds`, where a substep is `h` long at the least.
    pub(super) fn kick(&mut self, seconds: f64, h: f64) {
        let gravity = self.settings.gravity;
        for part in self.parts.iter_mut().filter(|part| part.is_free()) {
            part.velocity += gravity * seconds;
        }
        for steady in &self.forces {
            let part = &mut self.parts[steady.body];
            let arm = rotate(steady.local, part.angle);
            part.apply_impulse(steady.mean(self.settings.dt) * seconds, arm);
        }

        let rates = self.spring_rates();
        for index in 0..self.joints.len() {
            let Link::Spring {
                mut stiffness,
                length,
                ..
            } = self.joints[index].link
            else {
                continue;
            };
            let (mut row, distance) = self.spring_row(&self.joints[index]);
            let excess = rates[row.a].max(rates[row.b]) * h * h / (STIFFEST * STIFFEST);
            if excess > 1.0 {
                stiffness /= excess;
                self.approximations.insert(Approximation::Spring);
            }
            // Hooke's law.
            row.push(-stiffness * (distance - length) * seconds, &mut self.parts);
            self.joints[index].impulse += row.direction * row.impulse;
        }
    }

    /// The forces that go against a speed. Each is worked out as a decay, which cannot overshoot.
    pub(super) fn damp(&mut self, seconds: f64) {
        for index in 0..self.joints.len() {
            let Link::Spring { damping, .. } = self.joints[index].link else {
                continue;
            };
            let (mut row, _) = self.spring_row(&self.joints[index]);
            if damping > 0.0 && row.inverse_mass > 0.0 {
                let lost = -libm::expm1(-damping * row.inverse_mass * seconds);
                let impulse = -lost * row.speed(&self.parts) / row.inverse_mass;
                row.push(impulse, &mut self.parts);
                self.joints[index].impulse += row.direction * impulse;
            }
        }
        for hand in &self.hands {
            self.parts[hand.body].spin *= libm::exp(-SPIN_DAMPING * seconds);
        }
    }
}
