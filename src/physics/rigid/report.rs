//! Keeping account of what the solver has done, for warm starts and for whoever asks.

use super::constraints::{Constraint, Law, Owner};
use super::contact::friction_share;
use super::manifold::Memory;
use super::pairs::{Other, Pair};
use super::{AppliedForce, Contact, Partner, World};

/// How some impulses were applied.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Impact,
    Lasting,
    /// In one solve, in which the constraints that were arriving had impacts.
    Mixed,
}

impl World {
    /// Tells each contact, joint and hand what its rows have done since it was last told.
    pub(super) fn tell_owners(&mut self, timing: Timing) {
        let mut system = std::mem::take(&mut self.system);
        let mut start = 0;
        for owned in system.constraints.chunk_by_mut(|a, b| a.owner == b.owner) {
            let with_rows = owned.iter().zip(&system.rows[start..]);
            match owned[0].owner {
                Owner::Hand(hand) => with_rows.for_each(|(it, row)| self.hands[hand].note(it, row)),
                Owner::Joint(joint) => {
                    with_rows.for_each(|(it, row)| self.joints[joint].note(it, row))
                }
                Owner::Pair(pair) => self.tell_pair(pair, owned, timing),
            }
            start += owned.len();
            for constraint in owned {
                constraint.impulse = 0.0;
            }
        }
        self.system = system;
    }

    fn tell_pair(&mut self, index: usize, constraints: &[Constraint], timing: Timing) {
        let (normals, friction) = match constraints {
            [normals @ .., last] if matches!(last.law, Law::Friction { .. }) => {
                (normals, Some(last))
            }
            _ => (constraints, None),
        };
        self.pairs[index].manifold.friction_force = friction.map_or(0.0, |it| it.force);

        let load: f64 = normals.iter().map(|normal| normal.impulse).sum();
        let friction = friction.map_or(0.0, |it| it.impulse);
        for (slot, normal) in normals.iter().enumerate() {
            let direction = self.pairs[index].manifold.normal;
            let point = &mut self.pairs[index].manifold.points_mut()[slot];
            point.gap = normal.gap;
            let memory = &mut point.memory;
            memory.force = normal.force;
            if normal.impulse <= 0.0 {
                continue;
            }
            if memory.id == 0 {
                self.last_contact_id += 1;
                memory.id = self.last_contact_id;
            }
            let friction_impulse = friction_share(friction, normal.impulse, load);
            let impulse = direction * normal.impulse + direction.perp() * friction_impulse;
            if timing == Timing::Lasting || (timing == Timing::Mixed && !normal.is_arriving) {
                memory.normal_impulse += normal.impulse;
                memory.friction_impulse += friction_impulse;
                memory.impulse += impulse;
            } else {
                let impact = Contact {
                    is_impact: true,
                    normal_impulse: normal.impulse,
                    friction_impulse,
                    impulse,
                    ..self.contact(&self.pairs[index], slot)
                };
                self.past_contacts.push(impact);
            }
        }
    }

    /// One point of a pair, with its lasting impulses so far.
    pub(super) fn contact(&self, pair: &Pair, slot: usize) -> Contact {
        let point = pair.manifold.points()[slot];
        let Memory {
            id,
            normal_impulse,
            friction_impulse,
            impulse,
            ..
        } = point.memory;
        let partner = match pair.other {
            Other::Body(other) => Partner::Body(other),
            Other::Solid(solid) => self.scenery.partner(solid),
        };
        Contact {
            body: pair.body,
            partner,
            id,
            is_impact: false,
            point: point.position,
            normal: pair.manifold.normal,
            depth: -point.gap,
            normal_impulse,
            friction_impulse,
            impulse,
        }
    }

    /// Keeps what a pair has done for the report, since its points are about to be forgotten.
    pub(super) fn file_contacts(&mut self, pair: &Pair) {
        for (slot, point) in pair.manifold.points().iter().enumerate() {
            if point.memory.normal_impulse > 0.0 {
                self.past_contacts.push(self.contact(pair, slot));
            }
        }
    }

    pub(super) fn open_accounts(&mut self) {
        self.past_contacts.clear();
        self.applied_forces.clear();
        for pair in &mut self.pairs {
            for point in pair.manifold.points_mut() {
                point.memory = Memory {
                    id: point.memory.id,
                    force: point.memory.force,
                    ..Memory::default()
                };
            }
        }
    }

    /// Turns the step's impulses into mean forces.
    pub(super) fn close_accounts(&mut self) {
        self.tell_owners(Timing::Lasting);
        let dt = self.settings.dt;
        for joint in &mut self.joints {
            joint.force = std::mem::take(&mut joint.impulse) / dt;
            joint.torque = std::mem::take(&mut joint.angular_impulse) / dt;
            joint.follow(&self.bodies);
        }
        let mut report = |body: usize, local, force| {
            let point = self.bodies[body].to_world(local);
            self.applied_forces
                .push(AppliedForce { body, point, force });
        };
        for steady in &mut self.forces {
            report(steady.body, steady.local, steady.mean(dt));
            steady.seconds_left -= dt;
        }
        for hand in &mut self.hands {
            report(
                hand.body,
                hand.local,
                std::mem::take(&mut hand.impulse) / dt,
            );
        }
        // Rounding must not leave a sliver of a force for one more step.
        self.forces.retain(|steady| steady.seconds_left > 1e-9 * dt);
    }

    /// Every point at which the last step pushed on a body: its impacts, and the contacts that lasted.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        let present = self.pairs.iter().flat_map(move |pair| {
            let slots = 0..pair.manifold.points().len();
            slots.map(move |slot| self.contact(pair, slot))
        });
        let pushing = present.filter(|contact| contact.normal_impulse > 0.0);
        self.past_contacts.iter().copied().chain(pushing)
    }

    /// The impacts of the last step, in the order in which they happened.
    pub fn impacts(&self) -> impl Iterator<Item = Contact> {
        self.past_contacts.iter().copied().filter(|it| it.is_impact)
    }
}
