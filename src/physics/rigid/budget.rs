//! How much work a step may do.
//!
//! Work is counted in visits to a row, and never by a clock, so every machine makes the same choices.
//! A small scene never comes near these limits. A large one gives up accuracy, and says so.

use super::solver::{Effort, Solved};

/// Once a step has done this much, it is not cut into any more substeps than it has to be.
const STEP: f64 = 150_000.0;
/// The passes of one solve may visit this many rows,
const SOLVE: usize = 40_000;
/// but their number is always between these.
const FEWEST_PASSES: usize = 9;
const MOST_PASSES: usize = 2000;
/// No speed is known to better than this share of the fastest.
const ROUNDING: f64 = 1e-13;
/// The first step has no forces to warm start from, so it may do this many times as much.
const COLD_START: usize = 400;
/// It is also this much stricter, since any error that it leaves would set a tall stack swaying.
const COLD_TOLERANCE: f64 = 1e-3;

/// What other work costs, in visits to a row.
pub const PLACING_A_SHAPE: usize = 12;
pub const COLLIDING_A_PAIR: usize = 12;
pub const BUILDING_A_SOLID: usize = 30;
/// Even a substep with nothing in it.
pub const A_SUBSTEP: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub spent: usize,
    /// What a substep has lately cost.
    substep_cost: usize,
    is_cold: bool,
}

impl Budget {
    pub fn begin_step(&mut self, is_cold: bool) {
        self.spent = 0;
        self.is_cold = is_cold;
    }

    pub fn spend(&mut self, work: usize) {
        self.spent += work;
    }

    pub fn spend_on(&mut self, solved: Solved, rows: usize) {
        // Setting the rows up costs about as much as a pass.
        self.spend((solved.passes + 1) * rows);
    }

    pub fn end_substep(&mut self, spent_before: usize) {
        self.spend(A_SUBSTEP);
        self.substep_cost = self.spent - spent_before;
    }

    /// How many more substeps this step can afford. It may be less than one.
    pub fn substeps_left(&self) -> f64 {
        (STEP - self.spent as f64) / self.substep_cost.max(A_SUBSTEP) as f64
    }

    pub fn is_spent(&self) -> bool {
        self.spent as f64 >= STEP
    }

    /// For a solve in a world with this many rows in all.
    pub fn effort(&self, tolerance: f64, top_speed: f64, rows: usize) -> Effort {
        let strictness = if self.is_cold { COLD_TOLERANCE } else { 1.0 };
        Effort {
            tolerance: strictness * tolerance,
            rounding: ROUNDING * top_speed,
            most_passes: self.most_passes(rows),
        }
    }

    pub fn most_passes(&self, rows: usize) -> usize {
        let visits = if self.is_cold {
            COLD_START * SOLVE
        } else {
            SOLVE
        };
        // A step that is overdrawn gets less and less.
        let overdraft = 1 + self.spent / (visits + STEP as usize);
        (visits / (overdraft * overdraft) / rows.max(1)).clamp(FEWEST_PASSES, MOST_PASSES)
    }
}
