//! A hand that holds a body by one point, and pulls that point towards it with a limited force.

use glam::DVec2;

use super::World;
use super::applied::Hand;
use super::constraints::{Constraint, Law, Owner, System};
use super::row::Row;
use crate::geometry::rotate;

/// How much of the way to the hand the point goes in a step.
const GRIP: f64 = 0.4;
/// The most that a hand can accelerate its body: in m/s², or for a large body in radii a second squared.
const ACCELERATION: f64 = 500.0;
const ACCELERATION_IN_RADII: f64 = 500.0;
/// The rate at which a held body loses its spin, for each second. Without it, it would swing for ever.
pub const SPIN_DAMPING: f64 = 12.0;

impl World {
    /// Gives each hand its velocity for the whole of the next step.
    pub(super) fn aim_hands(&mut self) {
        for index in 0..self.hands.len() {
            let hand = self.hands[index];
            let way = hand.to - self.bodies[hand.body].to_world(hand.local);
            // It goes no faster than it could stop from, with half of its strength.
            let stoppable = (self.hand_acceleration(&hand) * way.length()).sqrt();
            let velocity = way * (GRIP / self.settings.dt);
            self.hands[index].velocity = velocity.clamp_length_max(stoppable);
            self.is_stale = true;
        }
    }

    fn hand_acceleration(&self, hand: &Hand) -> f64 {
        let for_its_size = ACCELERATION_IN_RADII * self.bodies[hand.body].shape.outer_radius;
        ACCELERATION.max(for_its_size) + self.settings.gravity.length()
    }

    pub(super) fn add_hand_rows(&self, index: usize, system: &mut System) {
        let hand = &self.hands[index];
        let body = &self.bodies[hand.body];
        let part = &self.parts[hand.body];
        let point = part.position + rotate(hand.local, part.angle);
        for (slot, direction) in DVec2::AXES.into_iter().enumerate() {
            let law = Law::Drive {
                speed: hand.velocity[slot],
                strength: body.mass * self.hand_acceleration(hand),
                room: [f64::NEG_INFINITY, f64::INFINITY],
            };
            let row = Row::along(
                direction,
                [hand.body, self.ground()],
                [point; 2],
                &self.parts,
            );
            let mut constraint = Constraint::new(law, Owner::Hand(index), slot, body.shape.slop());
            constraint.force = hand.force[slot];
            system.add(row, constraint);
        }
    }
}
