//! The work of a world's steps, smoothed.
//!
//! The timeline judges a whole run by one step, so a rare hard one must not count for too much. Its work
//! is owed instead, and paid off a little in each step.

/// The share of what is owed that each step pays.
const INSTALMENT: f64 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Workload {
    owed: f64,
}

impl Workload {
    /// Adds a step's work, and returns what to charge for it.
    pub fn charge(&mut self, work: f64) -> u64 {
        self.owed += work;
        let paid = INSTALMENT * self.owed;
        self.owed -= paid;
        paid as u64
    }
}
