//! The rows of a rod, a rope and a hinge.

use glam::DVec2;

use super::constraints::{Constraint, Law, Owner, System};
use super::part::Part;
use super::row::Row;
use super::{Joint, Link, World};
use crate::geometry::unit;

/// A rope and a limit stop dead.
const NO_BOUNCE: Law = Law::Apart { restitution: 0.0 };

/// The slots of a hinge. The first two hold its pin, and a rod or a rope has only the first.
const ALONG: usize = 0;
const ACROSS: usize = 1;
const MOTOR: usize = 2;
const LOWER_LIMIT: usize = 3;
const UPPER_LIMIT: usize = 4;

impl Constraint {
    /// Whether it is a rod, a rope or the pin of a hinge.
    pub fn holds_ends(&self) -> bool {
        matches!(self.owner, Owner::Joint(_)) && self.slot <= ACROSS
    }
}

impl Joint {
    /// The gap of a row that holds its ends, when those are at `points`.
    fn gap(&self, direction: DVec2, points: [DVec2; 2]) -> f64 {
        let apart = points[0] - points[1];
        match self.link {
            Link::Rod(length) | Link::Spring { length, .. } => apart.length() - length,
            Link::Rope(length) => length - apart.length(),
            Link::Hinge { .. } => apart.dot(direction),
        }
    }

    /// A row measures along a straight line, but a joint's ends go round in arcs. This is how much more
    /// the gap will grow in `seconds` than the row's speed says. It is where centripetal force comes from.
    pub(super) fn bend(
        &self,
        constraint: &Constraint,
        row: &Row,
        parts: &[Part],
        seconds: f64,
    ) -> f64 {
        let mut a = parts[row.a];
        let mut b = parts[row.b];
        a.drift(seconds);
        b.drift(seconds);
        let later_gap = self.gap(row.direction, self.points([&a, &b]));
        later_gap - (constraint.gap + row.speed(parts) * seconds)
    }

    pub(super) fn note(&mut self, constraint: &Constraint, row: &Row) {
        self.forces[constraint.slot] = constraint.force;
        if constraint.holds_ends() {
            self.impulse += row.direction * constraint.impulse;
        } else {
            self.angular_impulse += row.lever_a * constraint.impulse;
        }
    }
}

impl World {
    pub(super) fn add_joint_rows(&self, index: usize, system: &mut System) {
        let joint = &self.joints[index];
        let ends = joint.parts(self.ground());
        let [a, b] = ends.map(|part| &self.parts[part]);
        let points = joint.points([a, b]);
        let shapes = joint
            .bodies()
            .into_iter()
            .flatten()
            .map(|it| &self.bodies[it].shape);
        let slop = shapes
            .clone()
            .map(|it| it.slop())
            .fold(f64::INFINITY, f64::min);

        let mut add = |slot, row: Row, law, gap| {
            let mut constraint = Constraint::new(law, Owner::Joint(index), slot, slop);
            constraint.gap = gap;
            constraint.force = joint.forces[slot];
            system.add(row, constraint);
        };
        let mut hold = |slot, direction, law| {
            let row = Row::along(direction, ends, points, &self.parts);
            add(slot, row, law, joint.gap(direction, points));
        };

        let outwards = unit(points[0] - points[1]).unwrap_or(DVec2::Y);
        let (limits, motor) = match joint.link {
            Link::Spring { .. } => return,
            Link::Rod(_) => return hold(ALONG, outwards, Law::Together),
            Link::Rope(_) => return hold(ALONG, -outwards, NO_BOUNCE),
            Link::Hinge { limits, motor } => (limits, motor),
        };

        // Any two directions would hold a pin. These two do not disturb each other.
        let arm = if a.is_free() {
            points[0] - a.position
        } else {
            points[1] - b.position
        };
        let along = unit(arm).unwrap_or(DVec2::X);
        hold(ALONG, along, Law::Together);
        hold(ACROSS, along.perp(), Law::Together);

        // Angles are measured as arcs, at the distance of the rim.
        let lever = shapes
            .map(|it| it.outer_radius)
            .fold(f64::INFINITY, f64::min);
        let angle = a.angle - b.angle - joint.first_angle;
        let [least, most] = limits.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let room = [(least - angle) * lever, (most - angle) * lever];
        let forwards = Row::turning(lever, ends, &self.parts);
        if let Some(motor) = motor {
            let law = Law::Drive {
                speed: motor.speed * lever,
                strength: motor.torque / lever,
                room,
            };
            add(MOTOR, forwards, law, 0.0);
        }
        if limits.is_some() {
            let backwards = Row::turning(-lever, ends, &self.parts);
            add(LOWER_LIMIT, forwards, NO_BOUNCE, -room[0]);
            add(UPPER_LIMIT, backwards, NO_BOUNCE, room[1]);
        }
    }
}
