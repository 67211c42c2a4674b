//! Pictures of every figure and named state, kept as baselines and compared with fresh ones.

mod baseline;
mod case;
mod compare;

pub use baseline::{Baselines, Outcome};
pub use compare::Verdict;
