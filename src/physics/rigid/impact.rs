//! Impacts: changes of velocity at one instant, in which nothing moves and gravity plays no part.
//!
//! This is Poisson's law. First the solver finds the impulses that just stop every approach, which is
//! the *compression*. Then each contact gives back its restitution times its impulse. For one smooth
//! contact that is the same as Newton's rule, and it also makes sense with friction, joints and
//! several contacts at once. See Pfeiffer and Glocker, *Multibody Dynamics with Unilateral Contacts*.
//!
//! A bouncy contact that is not being approached waits for the next *round*. So a blow passes down a
//! row of balls one at a time, as it does in Newton's cradle.

use super::constraints::{Clock, Constraint, Law, Owner, System};
use super::islands::Island;
use super::pairs::Other;
use super::part::Part;
use super::report::Timing;
use super::row::{Limit, Row};
use super::solver::Way;
use super::{Bounce, Contact, World};
use crate::physics::Approximation;

/// Bouncy bodies that are jammed together could pass a blow to and fro for ever.
const MOST_ROUNDS: usize = 1000;
/// A share of some impulses that is no more than their rounding.
const ROUNDING: f64 = 1e-12;

/// An impact is dealt with now if it is due within so many seconds.
#[derive(Clone, Copy)]
pub struct Horizon {
    pub for_a_bounce: f64,
    pub for_a_stop: f64,
    pub clock: Clock,
}

impl Horizon {
    fn has_struck(self, constraint: &Constraint, row: &Row, parts: &[Part]) -> bool {
        let Law::Apart { restitution } = constraint.law else {
            return false;
        };
        let soon = if restitution > 0.0 {
            self.for_a_bounce
        } else {
            self.for_a_stop
        };
        let time = constraint.time_of_impact(row, parts, self.clock);
        time.is_some_and(|time| time <= soon) && row.speed(parts) < 0.0
    }

    fn takes_part(self, constraint: &Constraint, row: &Row, parts: &[Part]) -> bool {
        match constraint.law {
            Law::Apart { restitution } => {
                let is_approached = constraint.is_approached(row, parts, self.clock);
                let passes_it_on = restitution == 0.0 || is_approached;
                (constraint.is_touching() && passes_it_on)
                    || self.has_struck(constraint, row, parts)
            }
            Law::Together | Law::Friction { .. } => true,
            // A limited force can do nothing in no time.
            Law::Drive { .. } => false,
        }
    }
}

impl World {
    /// Returns whether there were any.
    pub(super) fn resolve_impacts(&mut self, horizon: Horizon) -> bool {
        let mut has_impacts = false;
        for index in 0..self.system.islands.len() {
            let island = self.system.islands[index].clone();
            let mut rounds = 0;
            while self.is_struck(&island, horizon) {
                if !has_impacts {
                    self.tell_owners(Timing::Lasting);
                    has_impacts = true;
                }
                let is_tired = rounds > 0 && self.budget.is_spent();
                if is_tired || rounds == MOST_ROUNDS {
                    // What is left is stopped by the substep, with no bounce.
                    self.approximations.insert(Approximation::Haste);
                    self.is_wary = true;
                    break;
                }
                if rounds == 0 {
                    self.deflect(&island, horizon);
                }
                self.impact_round(&island, horizon);
                rounds += 1;
            }
        }
        if has_impacts {
            self.tell_owners(Timing::Impact);
        }
        has_impacts
    }

    fn is_struck(&self, island: &Island, horizon: Horizon) -> bool {
        let System {
            rows, constraints, ..
        } = &self.system;
        let mut indices = island.rows.clone();
        let is_struck = |index| horizon.has_struck(&constraints[index], &rows[index], &self.parts);
        let is_jolted = self.has_jolted_joint(island);
        is_jolted || indices.any(is_struck)
    }

    /// A push, or a starting velocity, can ask of a joint what it cannot do.
    fn has_jolted_joint(&self, island: &Island) -> bool {
        let is_jolted = |index: usize| {
            let constraint = &self.system.constraints[index];
            let row = &self.system.rows[index];
            let slowest = constraint.slowest_impact(row, &self.parts, self.clock());
            constraint.law == Law::Together && row.speed(&self.parts).abs() > slowest
        };
        island.has_joints && island.rows.clone().any(is_jolted)
    }

    /// The rows that take part in a round, each with the index of its constraint.
    fn gather(&self, island: &Island, horizon: Horizon) -> (Vec<Row>, Vec<usize>) {
        let mut rows = Vec::new();
        let mut indices: Vec<usize> = Vec::new();
        for index in island.rows.clone() {
            let constraint = &self.system.constraints[index];
            let mut row = self.system.rows[index];
            if !horizon.takes_part(constraint, &row, &self.parts) {
                continue;
            }
            row.aim(0.0, self.limit(constraint, &row, 0.0));
            if let Limit::Friction { points, .. } = &mut row.limit {
                // It has only those of its points that have been gathered.
                let first_point = index - *points;
                *points = indices
                    .iter()
                    .rev()
                    .take_while(|&&it| it >= first_point)
                    .count();
                if *points == 0 {
                    continue;
                }
            }
            rows.push(row);
            indices.push(index);
        }
        (rows, indices)
    }

    fn impact_round(&mut self, island: &Island, horizon: Horizon) {
        let (mut rows, indices) = self.gather(island, horizon);
        self.budget.spend(island.rows.len() + 3 * rows.len());

        // Compression.
        let speeds = speeds_of(&rows, &self.parts);
        self.solve_rows(&mut rows, island, Way::Forwards);
        let energy_lost = -Work::of(&rows, &speeds, &self.parts).total();
        self.book_impulses(&rows, &indices);

        // Restitution: each contact pushes with at least its share, and friction and joints react.
        let speeds = speeds_of(&rows, &self.parts);
        let mut is_bouncy = false;
        for (row, &index) in rows.iter_mut().zip(&indices) {
            let compression = std::mem::take(&mut row.impulse);
            if let Law::Apart { restitution } = self.system.constraints[index].law
                && let Limit::Between(_, most) = row.limit
                && restitution * compression > 0.0
            {
                row.limit = Limit::Between(restitution * compression, most);
                row.push(restitution * compression, &mut self.parts);
                is_bouncy = true;
            }
        }
        if !is_bouncy {
            return;
        }
        self.solve_rows(&mut rows, island, Way::Forwards);

        // With friction, or unequal restitutions, the law can give back more than it took.
        let excess = 1.0 - Work::of(&rows, &speeds, &self.parts).share_that_gives(energy_lost);
        if excess > ROUNDING {
            for row in &mut rows {
                row.push(-excess * row.impulse, &mut self.parts);
            }
        }
        self.book_impulses(&rows, &indices);
    }

    fn book_impulses(&mut self, rows: &[Row], indices: &[usize]) {
        for (row, &index) in rows.iter().zip(indices) {
            self.system.constraints[index].impulse += row.impulse;
        }
    }

    /// Gives a body the velocity that an obstacle's own [`Bounce`] rule says.
    fn deflect(&mut self, island: &Island, horizon: Horizon) {
        for index in island.rows.clone() {
            let constraint = &self.system.constraints[index];
            let row = &self.system.rows[index];
            if let Owner::Pair(pair) = constraint.owner
                && let Other::Solid(solid) = self.pairs[pair].other
                && self.scenery.solids[solid].bounce() != Bounce::Mirror
                && horizon.has_struck(constraint, row, &self.parts)
            {
                let contact = self.contact(&self.pairs[pair], constraint.slot);
                let surface = &self.parts[row.b];
                let surface_velocity = surface.velocity_at(contact.point - surface.position);
                let part = &mut self.parts[row.a];
                let incoming = part.velocity - surface_velocity;
                // A corner that is only being swung into it bounces in the usual way.
                if incoming.dot(contact.normal) >= 0.0 {
                    continue;
                }
                let outgoing = self.scenery.solids[solid].deflect(part.position, incoming);
                let change = outgoing.unwrap_or(incoming) - incoming;
                part.velocity += change;
                let impulse = change / part.inverse_mass;
                self.past_contacts.push(Contact {
                    is_impact: true,
                    normal_impulse: impulse.dot(contact.normal).max(0.0),
                    friction_impulse: impulse.dot(contact.tangent()),
                    impulse,
                    ..contact
                });
            }
        }
    }
}

fn speeds_of(rows: &[Row], parts: &[Part]) -> Vec<f64> {
    rows.iter().map(|row| row.speed(parts)).collect()
}

/// A share s of some impulses does the work s × `linear` + s² × `quadratic`.
#[derive(Clone, Copy, Default)]
struct Work {
    linear: f64,
    quadratic: f64,
}

impl Work {
    fn of(rows: &[Row], speeds_before: &[f64], parts: &[Part]) -> Self {
        let mut work = Self::default();
        for (row, before) in rows.iter().zip(speeds_before) {
            // An impulse does work at the mean of the speeds before and after it.
            work.linear += row.impulse * before;
            work.quadratic += row.impulse * (row.speed(parts) - before) / 2.0;
        }
        work
    }

    fn total(self) -> f64 {
        self.linear + self.quadratic
    }

    /// The largest share, up to one, that does no more work than `energy`.
    fn share_that_gives(self, energy: f64) -> f64 {
        if self.total() <= energy {
            return 1.0;
        }
        if energy <= 0.0 {
            return 0.0;
        }
        let discriminant = self.linear * self.linear + 4.0 * self.quadratic.max(0.0) * energy;
        2.0 * energy / (self.linear + discriminant.sqrt())
    }
}
