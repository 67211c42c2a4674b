//! Taking out overlaps, and closing joints that have come apart.
//!
//! To push bodies apart with a velocity would throw them. So the same rows are solved again, for a
//! *nudge* to each position, and the velocities never hear of it. This is often called a split impulse.

use super::World;
use super::constraints::{Constraint, Law};
use super::part::Part;
use super::row::Limit;
use super::shape::SLOP;
use super::solver::{Effort, Way, solve};
use super::substep::JOINT_PLAY;

/// The most that a nudge moves a body, in inner radii, and turns it, in radians.
pub const MOST: f64 = 0.25;
/// An overlap is taken down to this many slops, so that it still touches.
const LEFT_OVER: f64 = 0.25;
/// Rows that ask for the impossible share the error, if each is this soft beside its inverse mass.
const SOFTNESS: f64 = 1e-3;
const MOST_PASSES: usize = 40;

impl Constraint {
    fn needs_a_nudge(&self) -> bool {
        let play = if self.holds_ends() { JOINT_PLAY } else { 1.0 };
        match self.law {
            Law::Apart { .. } => self.gap < -play * self.slop,
            Law::Together => self.gap.abs() > play * self.slop,
            Law::Friction { .. } | Law::Drive { .. } => false,
        }
    }

    /// How far its gap is to grow, and its limit.
    fn nudge(&self) -> (f64, Limit) {
        let most = MOST * self.slop / SLOP;
        match self.law {
            Law::Apart { .. } => {
                let allowed = self.gap.clamp(-LEFT_OVER * self.slop, 0.0);
                ((allowed - self.gap).min(most), self.law.limit(0.0))
            }
            Law::Together => ((-self.gap).clamp(-most, most), Limit::FREE),
            Law::Friction { .. } | Law::Drive { .. } => (0.0, Limit::IDLE),
        }
    }
}

impl World {
    /// A part for each body, whose velocity and spin are its nudge. It is empty if nothing needs one.
    pub(super) fn nudges(&mut self) -> Vec<Part> {
        let mut nudges = Vec::new();
        for island in &self.system.islands {
            let constraints = &self.system.constraints[island.rows.clone()];
            if !constraints.iter().any(Constraint::needs_a_nudge) {
                continue;
            }
            if nudges.is_empty() {
                nudges.extend(self.parts.iter().map(Part::at_rest));
            }
            let mut rows = Vec::new();
            for (&row, constraint) in self.system.rows[island.rows.clone()]
                .iter()
                .zip(constraints)
            {
                let (target, limit) = constraint.nudge();
                if limit != Limit::IDLE {
                    let mut row = row;
                    row.aim(target, limit);
                    row.softness = SOFTNESS * row.inverse_mass;
                    if constraint.holds_ends() {
                        // A row is a straight line, so the further a joint has to go the less it can be trusted.
                        row.softness += target.abs() * SLOP / constraint.slop * row.inverse_mass;
                    }
                    rows.push(row);
                }
            }
            let most_passes = self.budget.most_passes(self.system.rows.len());
            let effort = Effort {
                tolerance: LEFT_OVER * LEFT_OVER * island.slop,
                rounding: 0.0,
                most_passes: most_passes.min(MOST_PASSES),
            };
            let solved = solve(
                &mut rows,
                &mut nudges,
                &mut self.leaper,
                effort,
                Way::Forwards,
            );
            self.budget.spend_on(solved, rows.len());
        }

        // A body in a narrow wedge would be sent a long way.
        for (nudge, body) in nudges.iter_mut().zip(&self.bodies) {
            let moving = nudge.velocity.length() / body.shape.inner_radius;
            let excess = moving.max(nudge.spin.abs()) / (2.0 * MOST);
            if excess > 1.0 {
                nudge.velocity /= excess;
                nudge.spin /= excess;
            }
        }
        nudges
    }
}
