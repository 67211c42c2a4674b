//! A substep in which nothing is struck: velocity Verlet, with constraints.
//!
//! ```text
//! v += a h / 2, and solve so that the new positions will be allowed
//! x += v h
//! v += a h / 2, and solve so that the new velocities are allowed
//! ```
//!
//! This is Andersen's RATTLE (1983). It follows a parabola exactly, and a pendulum keeps its energy.

use super::World;
use super::constraints::{Constraint, Law, Owner};
use super::islands::Island;
use super::pace::MOST_FOR_STABILITY;
use super::pairs::Other;
use super::row::{Limit, Row};
use super::solver::{Way, solve};
use crate::physics::Approximation;

/// A miss is good enough if it would take a step to add up to this many slops.
const TOLERANCE: f64 = 0.02;
/// A solve that ends with a miss of this many tolerances is reported.
const UNSETTLED: f64 = 10.0;
/// A joint gives like a spring on which all the world's mass would swing this many radians in a step.
/// That is too little to see, and it gives an answer even to joints that pull against each other.
const JOINT_RATE: f64 = 30.0;
/// A joint that is out by more than this many slops is left to the nudges, which add no speed.
pub const JOINT_PLAY: f64 = 4.0;
/// A moving obstacle pushes with no more than this many times the momentum that the whole world could
/// have. Beyond that it is crushing something, and goes through it.
const CRUSH: f64 = 100.0;
/// A solve of one pass is only trusted this far. Otherwise its small errors would feed one another.
const ONE_PASS: f64 = 0.5;
/// How many times a joint's bend is worked out. Each time is from a better guess at the velocities.
const BEND_ROUNDS: usize = 2;

/// The length of a substep, and the length that it would have had if no impact had cut it short.
#[derive(Clone, Copy)]
pub struct Span {
    pub h: f64,
    pub uncut: f64,
}

impl Constraint {
    /// The speed that its row has to have, or at least have, for the next `h` seconds.
    pub fn target(&self, h: f64) -> f64 {
        let bend = self.curvature * h / 2.0;
        match self.law {
            _ if self.holds_ends() => {
                let play = JOINT_PLAY * self.slop;
                let most = if self.law == Law::Together {
                    play
                } else {
                    f64::INFINITY
                };
                -self.gap.clamp(-play, most) / h
            }
            // The bounce comes after this substep, and needs all of the speed.
            Law::Apart { restitution } if self.is_arriving && restitution > 0.0 => {
                -(self.gap + self.slop / 2.0).max(0.0) / h - bend
            }
            // A contact that bears a load stays as it is, so that a stack is not for ever shuffling.
            Law::Apart { .. } if self.force > 0.0 => -(self.gap - self.slop).max(0.0) / h - bend,
            Law::Apart { .. } => -self.gap.max(0.0) / h - bend,
            Law::Together | Law::Friction { .. } => 0.0,
            Law::Drive { speed, room, .. } => {
                let [behind, ahead] = room.map(|it| if it.abs() <= self.slop { 0.0 } else { it });
                speed.clamp(behind.min(0.0) / h, ahead.max(0.0) / h)
            }
        }
    }
}

impl World {
    /// Finds the velocities at which the parts go through the substep.
    pub(super) fn first_half(&mut self, now: f64, span: Span) {
        let Span { h, .. } = span;
        for (part, mover) in self.parts[self.bodies.len()..]
            .iter_mut()
            .zip(self.scenery.parts(now + h / 2.0))
        {
            // Its velocity in the middle of the substep is its mean.
            part.velocity = mover.velocity;
            part.spin = mover.spin;
        }
        self.damp(h / 2.0);
        self.kick(h / 2.0, self.settings.dt / MOST_FOR_STABILITY);

        // A spring's impulse in half a substep is k × stretch × h / 2, and its stretch is speed × h.
        let joint_rate = JOINT_RATE / self.settings.dt;
        let softness = 2.0 / (self.total_mass * joint_rate * joint_rate * h * h);
        for index in 0..self.system.rows.len() {
            let constraint = &self.system.constraints[index];
            let limit = self.limit(constraint, &self.system.rows[index], h / 2.0);
            let row = &mut self.system.rows[index];
            row.aim(constraint.target(h), limit);
            if constraint.holds_ends() {
                row.softness = softness;
            } else if self.is_wary && matches!(constraint.law, Law::Apart { .. }) {
                // A substep that is too long for its curvature would be thrown outwards by it.
                row.target = row.target.min(0.0);
            }
            // The warm start: the force is likely to be what it was.
            row.push(constraint.force * h / 2.0, &mut self.parts);
        }

        for index in 0..self.system.islands.len() {
            let island = self.system.islands[index].clone();
            if !island.has_joints {
                self.solve_island(index, Way::Forwards);
                continue;
            }
            for _ in 0..BEND_ROUNDS {
                self.allow_for_bends(&island, h);
                self.solve_island(index, Way::Forwards);
            }
        }
    }

    fn allow_for_bends(&mut self, island: &Island, h: f64) {
        for index in island.rows.clone() {
            let constraint = &self.system.constraints[index];
            let row = &mut self.system.rows[index];
            if let Owner::Joint(joint) = constraint.owner
                && constraint.holds_ends()
            {
                let bend = self.joints[joint].bend(constraint, row, &self.parts, h);
                row.target = constraint.target(h) - bend / h;
            }
        }
    }

    /// Finds the velocities at the end of the substep. The rows are for the new positions.
    pub(super) fn second_half(&mut self, span: Span) {
        let Span { h, .. } = span;
        let dt = self.settings.dt;
        let clock = self.clock();
        for index in 0..self.system.rows.len() {
            let constraint = &self.system.constraints[index];
            let row = &self.system.rows[index];
            let (target, is_held) = match constraint.law {
                Law::Apart { .. } => {
                    let is_landing = || !constraint.is_approached(row, &self.parts, clock);
                    (
                        0.0,
                        constraint.force > 0.0 || (constraint.is_touching() && is_landing()),
                    )
                }
                Law::Together | Law::Friction { .. } => (0.0, true),
                // It has its full speed until it is at the very end of its room.
                Law::Drive { .. } => (constraint.target(f64::MIN_POSITIVE), true),
            };
            let limit = if is_held {
                self.limit(constraint, row, h / 2.0)
            } else {
                Limit::IDLE
            };
            self.system.rows[index].aim(target, limit);
        }

        self.kick(h / 2.0, dt / MOST_FOR_STABILITY);
        for (row, constraint) in self.system.rows.iter_mut().zip(&self.system.constraints) {
            row.push(constraint.force * h / 2.0, &mut self.parts);
        }
        for index in 0..self.system.islands.len() {
            self.solve_island(index, Way::Backwards);
        }
        self.damp(h / 2.0);
    }

    /// Books the impulses of half a substep, and keeps their forces for the next warm start.
    pub(super) fn keep_forces(&mut self, span: Span) {
        let per_second = 2.0 / span.h;
        for island in &self.system.islands {
            // A sliver of a substep says little about the forces, so it only counts for its share.
            let mut trust = span.h / span.uncut;
            if island.passes == 1 {
                trust *= ONE_PASS;
            }
            let rows = &self.system.rows[island.rows.clone()];
            for (constraint, row) in self.system.constraints[island.rows.clone()]
                .iter_mut()
                .zip(rows)
            {
                constraint.impulse += row.impulse;
                constraint.force += trust * (row.impulse * per_second - constraint.force);
                // An impulse that stops an arrival is no guide to the force that comes after it.
                if constraint.is_arriving | (row.impulse == 0.0) {
                    constraint.force = 0.0;
                }
            }
        }
    }

    /// The limit of a row that acts for `seconds`.
    pub(super) fn limit(&self, constraint: &Constraint, row: &Row, seconds: f64) -> Limit {
        if row.b > self.ground()
            && let Law::Apart { .. } = constraint.law
            && let Owner::Pair(pair) = constraint.owner
            && let Other::Solid(solid) = self.pairs[pair].other
        {
            let falling = self.settings.gravity.length() * self.settings.dt;
            let speed = falling + self.top_speed + self.scenery.movers[&solid].top_speed;
            return Limit::Between(0.0, CRUSH * self.total_mass * speed);
        }
        constraint.law.limit(seconds)
    }

    /// Solves an island's rows, as they have been aimed.
    fn solve_island(&mut self, index: usize, way: Way) {
        let island = &self.system.islands[index].clone();
        let mut rows = std::mem::take(&mut self.system.rows);
        let of_island = &mut rows[island.rows.clone()];
        if self.is_wary {
            self.leaper.temper(of_island, &mut self.parts);
            self.budget.spend(2 * of_island.len());
        }
        self.system.islands[index].passes = self.solve_rows(of_island, island, way);
        self.system.rows = rows;
    }

    /// Returns how many passes it took.
    pub(super) fn solve_rows(&mut self, rows: &mut [Row], island: &Island, way: Way) -> usize {
        let tolerance = TOLERANCE * island.slop / self.settings.dt;
        // Under a heavy body, a pass changes little even when the answer is still far off.
        let stricter = tolerance / island.mass_ratio.sqrt();
        let effort = self
            .budget
            .effort(stricter, self.top_speed, self.system.constraints.len());
        let solved = solve(rows, &mut self.parts, &mut self.leaper, effort, way);
        self.budget.spend_on(solved, rows.len());
        if solved.error > UNSETTLED * tolerance {
            self.approximations.insert(Approximation::Unsettled);
            self.is_wary = true;
        }
        solved.passes
    }
}
