//! Solves the linear equations of a set of contacts, by Cholesky's method.
//!
//! Their matrix A is symmetric, so it can be written as L Lᵀ, where L is zero above its diagonal.
//! Then A x = b is two sweeps of substitution. Two contacts affect each other only if they share a
//! ball, so each row of A starts with a run of zeros. The same row of L does too, and only the rest is
//! stored. That is the *envelope* method of George and Liu, *Computer Solution of Large Sparse
//! Positive Definite Systems*. It makes a row of a thousand balls as cheap as a thousand pairs.

use std::ops::Range;

pub struct Cholesky {
    /// For each row of L, the column where it starts. It ends on the diagonal.
    first_columns: Vec<usize>,
    /// For each row, where it starts in `values`.
    starts: Vec<usize>,
    values: Vec<f64>,
}

impl Cholesky {
    /// Roughly how many multiplications [`Self::factor`] will take.
    pub fn work(first_columns: &[usize]) -> f64 {
        let mut work = 0.0;
        for (row, first) in first_columns.iter().enumerate() {
            let width = (row - first) as f64;
            work += width * width / 2.0;
        }
        work
    }

    /// `entry` gives the matrix by row and column. Its diagonal is raised by the share `softness`,
    /// which makes it solvable even if one equation repeats others.
    pub fn factor(
        first_columns: Vec<usize>,
        softness: f64,
        entry: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let mut factor = Self {
            starts: Vec::with_capacity(first_columns.len()),
            values: Vec::new(),
            first_columns,
        };
        for row in 0..factor.first_columns.len() {
            factor.starts.push(factor.values.len());
            let first = factor.first_columns[row];
            for column in first..row {
                let shared = first.max(factor.first_columns[column])..column;
                let known = dot(factor.part(row, &shared), factor.part(column, &shared));
                let value = (entry(row, column) - known) / factor.diagonal(column);
                factor.values.push(value);
            }
            let so_far = factor.part(row, &(first..row));
            let own = entry(row, row);
            let square = (own - dot(so_far, so_far)).max(0.0) + softness * own;
            factor.values.push(square.sqrt());
        }
        factor
    }

    /// Turns b into x.
    pub fn solve(&self, b: &mut [f64]) {
        // L y = b, from the top down.
        for row in 0..b.len() {
            let columns = self.first_columns[row]..row;
            let known = dot(self.part(row, &columns), &b[columns]);
            b[row] = (b[row] - known) / self.diagonal(row);
        }
        // Lᵀ x = y, from the bottom up.
        for row in (0..b.len()).rev() {
            b[row] /= self.diagonal(row);
            let columns = self.first_columns[row]..row;
            for (column, value) in columns.clone().zip(self.part(row, &columns)) {
                b[column] -= value * b[row];
            }
        }
    }

    fn part(&self, row: usize, columns: &Range<usize>) -> &[f64] {
        let start = self.starts[row] + columns.start - self.first_columns[row];
        &self.values[start..start + columns.len()]
    }

    fn diagonal(&self, row: usize) -> f64 {
        self.values[self.starts[row] + row - self.first_columns[row]]
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
