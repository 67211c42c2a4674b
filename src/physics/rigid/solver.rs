//! The solver: the impulses that bring every row to its target speed, as nearly as its limits allow.
//!
//! One row is easy. Rows that share a body undo each other, so the solver goes over them again and
//! again. That is Gauss–Seidel, which Catto calls *sequential impulses* (*Iterative Dynamics with
//! Temporal Coherence*, 2005).
//!
//! Under a heavy load each pass gains only a little. So after a pass each way, `leap.rs` carries the
//! impulses much further in the direction that they are going.

use super::leap::Leaper;
use super::part::Part;
use super::row::{Limit, Row};

/// A few rows cost next to nothing, so the solver starts out asking far more than the tolerance. It asks
/// less and less, until after this many visits to a row the tolerance will do.
const PATIENCE: f64 = 3_000.0;
/// A leap costs about as much as this many passes.
const LEAP: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Forwards,
    Backwards,
}

/// When to stop.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// A miss of a target by less than this, in m/s, is good enough.
    pub tolerance: f64,
    /// And nothing finer than this can be had.
    pub rounding: f64,
    pub most_passes: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Solved {
    pub passes: usize,
    /// The largest change that the last pass made to a row's speed.
    pub error: f64,
}

/// What a pass has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The largest change to a row's speed.
    error: f64,
    /// How far it has gone down the bowl that `leap.rs` describes.
    descent: f64,
}

/// Solves one row as if it were the only one.
#[inline(always)]
fn solve_row(index: usize, rows: &mut [Row], parts: &mut [Part], progress: &mut Progress) {
    let (least, most) = limits(index, rows);
    let row = &mut rows[index];
    let inverse_mass = row.inverse_mass + row.softness;
    let effective_mass = 1.0 / inverse_mass;
    let miss = row.miss(parts);
    let wanted = row.impulse + miss * effective_mass;

    // It is the total that is clamped, so a pass can take back what an earlier one overdid.
    row.is_clamped = (wanted <= least) | (wanted >= most);
    let at_least = if wanted < least { least } else { wanted };
    let allowed = if at_least > most { most } else { at_least };
    let change = allowed - row.impulse;
    row.push(change, parts);
    row.impulse = allowed;

    progress.descent += change * (miss - change * inverse_mass / 2.0);
    let error = (change * row.inverse_mass).abs();
    if error > progress.error {
        progress.error = error;
    }
}

#[inline(always)]
fn limits(index: usize, rows: &[Row]) -> (f64, f64) {
    match rows[index].limit {
        Limit::Between(least, most) => (least, most),
        Limit::Friction {
            coefficient,
            points,
        } => {
            let mut pressure = rows[index - 1].impulse;
            if points == 2 {
                pressure += rows[index - 2].impulse;
            }
            let most = coefficient * pressure.max(0.0);
            (-most, most)
        }
    }
}

/// Solves each row in turn.
pub fn pass(rows: &mut [Row], parts: &mut [Part], way: Way) -> Progress {
    let mut progress = Progress::default();
    for count in 0..rows.len() {
        let index = match way {
            Way::Forwards => count,
            Way::Backwards => rows.len() - 1 - count,
        };
        solve_row(index, rows, parts, &mut progress);
    }
    progress
}

/// The first pass goes this `way`. Solves that follow one another should take turns, since small errors
/// grow if every pass goes the same way.
pub fn solve(
    rows: &mut [Row],
    parts: &mut [Part],
    leaper: &mut Leaper,
    effort: Effort,
    way: Way,
) -> Solved {
    let count = rows.len();
    let is_good = |error: f64, passes: usize| {
        let weariness = ((passes * count) as f64 / PATIENCE).min(1.0);
        error
            <= effort
                .rounding
                .max(weariness * weariness * effort.tolerance)
    };
    let mut passes = 0;
    if way == Way::Backwards {
        let error = pass(rows, parts, way).error;
        passes += 1;
        if is_good(error, passes) {
            return Solved { passes, error };
        }
    }
    leaper.begin();
    let mut depth = 0.0;
    let mut best_depth = f64::NEG_INFINITY;
    loop {
        leaper.mark(rows);
        let Progress { error, descent } = pass(rows, parts, Way::Forwards);
        passes += 1;
        if is_good(error, passes) {
            return Solved { passes, error };
        }

        // A leap pays no heed to limits, and getting back within them can cost more than it gained.
        depth += descent;
        if depth >= best_depth {
            best_depth = depth;
            leaper.keep(rows);
        }
        if passes >= effort.most_passes {
            leaper.go_back(rows, parts);
            return Solved { passes, error };
        }

        depth += pass(rows, parts, Way::Backwards).descent;
        depth += leaper.leap(rows, parts);
        passes += 1 + LEAP;
    }
}
