//! Finds the pushes of many contacts at once, exactly.
//!
//! A contact can push but not pull, and it pushes only as hard as it must. If contact i has the normal
//! nᵢ and the impulse λᵢ, and must part at a speed of at least bᵢ:
//!
//! ```text
//! each ball's velocity changes by Σ ± λᵢ nᵢ / m
//! λᵢ ≥ 0  and  parting speed ≥ bᵢ,  and for each i, one of the two is an equality
//! ```
//!
//! That is a linear complementarity problem. Once it is known which contacts push, the *active set*,
//! their equalities are ordinary linear equations. So guess the set and solve them. Drop each contact
//! that pulls, add each that is broken, and try again. This is block principal pivoting (Júdice and
//! Pires, 1994). Unlike taking the contacts in turn, it favours none of them, and takes no longer for
//! a heavy ball on a light one.
//!
//! The same problem gives forces from accelerations, and the least shift out of overlaps.

use super::budget::{Allowance, TooMuchWork};
use super::cholesky::Cholesky;
use super::vector::Vector;

/// A ball can touch more things than it needs to, and then many sets of impulses give the same
/// velocities. Making each contact this much softer picks the one that shares the load evenly.
const SOFTNESS: f64 = 1e-10;
/// The error that softness leaves is solved for in turn, at most this many times.
const MAX_REFINEMENTS: u32 = 12;
/// An error below this share of the speeds that were added up is only rounding.
const ROUNDING: f64 = 4e-15;
/// An error above this share of the speeds that were asked for means that there is no answer.
const IMPOSSIBLE: f64 = 1e-6;
/// After this many tries that are no better, only one contact is changed at a time, which is slower
/// but cannot go round in circles (Murty, 1974).
const PATIENCE: u32 = 3;
/// What a row takes besides its part in the factoring, in multiplications.
const ROW_WORK: f64 = 50.0;

#[derive(Clone, Copy, Debug)]
pub struct Row<V> {
    pub ball: usize,
    /// The ball on the other side, unless that is the ground.
    pub other: Option<usize>,
    pub normal: V,
    /// The least that normal · (the ball's velocity − the other's) may be.
    pub least: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// The contacts cannot all be satisfied, as when two walls close on a ball.
    NoRoom,
    TooMuchWork,
}

impl From<TooMuchWork> for Failure {
    fn from(_: TooMuchWork) -> Self {
        Self::TooMuchWork
    }
}

impl<V: Vector> Row<V> {
    /// How much faster than it must the contact parts. Negative means too slowly.
    pub fn excess(&self, velocities: &[V]) -> f64 {
        let other = self.other.map_or(V::ZERO, |other| velocities[other]);
        self.normal.dot(velocities[self.ball] - other) - self.least
    }

    /// Its balls, each with the direction in which it is pushed.
    fn sides(&self) -> impl Iterator<Item = (usize, V)> {
        let other = self.other.map(|other| (other, -self.normal));
        std::iter::once((self.ball, self.normal)).chain(other)
    }

    pub fn push(&self, impulse: f64, masses: &[f64], velocities: &mut [V]) {
        for (ball, direction) in self.sides() {
            velocities[ball] += direction * (impulse / masses[ball]);
        }
    }

    /// How much faster this contact parts for each unit of impulse at `other`.
    fn response_to(&self, other: &Self, masses: &[f64]) -> f64 {
        let mut response = 0.0;
        for (ball, direction) in self.sides() {
            for (other_ball, other_direction) in other.sides() {
                if ball == other_ball {
                    response += direction.dot(other_direction) / masses[ball];
                }
            }
        }
        response
    }
}

/// Applies all the impulses. Where they cancel a velocity, it is left at exactly zero, so that a ball
/// at rest stays at rest.
pub fn apply<V: Vector>(rows: &[Row<V>], impulses: &[f64], masses: &[f64], velocities: &mut [V]) {
    let mut sizes: Vec<V> = velocities.iter().map(|velocity| velocity.abs()).collect();
    for (row, &impulse) in rows.iter().zip(impulses) {
        row.push(impulse, masses, velocities);
        for (ball, direction) in row.sides() {
            sizes[ball] += (direction * (impulse / masses[ball])).abs();
        }
    }
    for (velocity, size) in velocities.iter_mut().zip(sizes) {
        for axis in 0..V::AXES {
            if velocity[axis].abs() <= 4.0 * ROUNDING * size[axis] {
                velocity[axis] = 0.0;
            }
        }
    }
}

/// The impulse of each row.
pub fn solve<V: Vector>(
    rows: &[Row<V>],
    masses: &[f64],
    velocities: &[V],
    allowance: &mut Allowance,
) -> Result<Vec<f64>, Failure> {
    if let [row] = rows {
        // This is the usual case, and the textbook's formula.
        let impulse = -row.excess(velocities) / row.response_to(row, masses);
        return Ok(vec![impulse.max(0.0)]);
    }
    let problem = Problem::new(rows, masses, velocities);
    // Start by guessing that every contact pushes, unless it is parting already.
    let is_parting = |row: &Row<V>| row.excess(velocities) > ROUNDING * problem.scale;
    let mut is_active: Vec<bool> = rows.iter().map(|row| !is_parting(row)).collect();
    let mut fewest_wrong = usize::MAX;
    let mut tries_left = PATIENCE;
    loop {
        let trial = problem.try_active_set(&is_active, allowance)?;
        let Some(&last_wrong) = trial.wrong.last() else {
            let is_solved = trial.error <= IMPOSSIBLE * problem.scale;
            return is_solved.then_some(trial.impulses).ok_or(Failure::NoRoom);
        };
        if trial.wrong.len() < fewest_wrong {
            fewest_wrong = trial.wrong.len();
            tries_left = PATIENCE;
        }
        if tries_left > 0 {
            tries_left -= 1;
            for row in trial.wrong {
                is_active[row] = !is_active[row];
            }
        } else {
            is_active[last_wrong] = !is_active[last_wrong];
        }
    }
}

struct Problem<'a, V> {
    rows: &'a [Row<V>],
    masses: &'a [f64],
    velocities: &'a [V],
    /// The largest speed in it.
    scale: f64,
}

/// What comes of letting one set of contacts push.
struct Trial {
    impulses: Vec<f64>,
    /// The rows that are in the set and pull, or are not in it and are broken.
    wrong: Vec<usize>,
    /// The most by which a row of the set misses its speed.
    error: f64,
}

impl<'a, V: Vector> Problem<'a, V> {
    fn new(rows: &'a [Row<V>], masses: &'a [f64], velocities: &'a [V]) -> Self {
        let mut scale: f64 = 0.0;
        for row in rows {
            scale = scale.max(row.least.abs());
            for (ball, _) in row.sides() {
                scale = scale.max(velocities[ball].extent());
            }
        }
        Self {
            rows,
            masses,
            velocities,
            scale,
        }
    }

    fn try_active_set(
        &self,
        is_active: &[bool],
        allowance: &mut Allowance,
    ) -> Result<Trial, Failure> {
        let active: Vec<usize> = (0..self.rows.len()).filter(|&row| is_active[row]).collect();
        let equations = self.factor(&active, allowance)?;

        let mut impulses = vec![0.0; self.rows.len()];
        let mut velocities = self.velocities.to_vec();
        let mut error = f64::INFINITY;
        let mut shortfalls = Vec::with_capacity(active.len());
        for _ in 0..MAX_REFINEMENTS {
            shortfalls.clear();
            shortfalls.extend(
                active
                    .iter()
                    .map(|&row| -self.rows[row].excess(&velocities)),
            );
            let error_before = error;
            error = shortfalls.iter().fold(0.0, |most, it| it.abs().max(most));
            // If a round has not helped, what is left is rounding, or cannot be met at all.
            if error == 0.0 || error > error_before / 2.0 {
                break;
            }
            equations.solve(&mut shortfalls);
            for (&row, &impulse) in active.iter().zip(&shortfalls) {
                impulses[row] += impulse;
                self.rows[row].push(impulse, self.masses, &mut velocities);
            }
        }

        let tolerance = 1000.0 * ROUNDING * self.scale;
        let mut wrong = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let as_a_speed = if is_active[index] {
                impulses[index] * row.response_to(row, self.masses)
            } else {
                row.excess(&velocities)
            };
            if as_a_speed < -tolerance {
                wrong.push(index);
            }
            impulses[index] = impulses[index].max(0.0);
        }
        Ok(Trial {
            impulses,
            wrong,
            error,
        })
    }

    fn factor(&self, active: &[usize], allowance: &mut Allowance) -> Result<Cholesky, Failure> {
        // An equation's first term is from the earliest contact that shares a ball with it.
        let mut earliest = vec![usize::MAX; self.masses.len()];
        let mut first_columns = Vec::with_capacity(active.len());
        for (place, &row) in active.iter().enumerate() {
            let mut first = place;
            for (ball, _) in self.rows[row].sides() {
                earliest[ball] = earliest[ball].min(place);
                first = first.min(earliest[ball]);
            }
            first_columns.push(first);
        }
        let for_each_row = ROW_WORK * self.rows.len() as f64;
        allowance.spend(Cholesky::work(&first_columns) + for_each_row)?;
        let response = |row: usize, column: usize| {
            self.rows[active[row]].response_to(&self.rows[active[column]], self.masses)
        };
        Ok(Cholesky::factor(first_columns, SOFTNESS, response))
    }
}
