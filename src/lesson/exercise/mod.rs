//! Exercises: a function for the student to write, and the search for a case that breaks it.
//!
//! ```text
//! fence ─(parts, read)─▶ Exercise ─(cases)─▶ seeded and edge cases ─(judge, shrink)─▶ Verdict
//!                            └─(figure)─▶ a figure that runs the student's code beside the solution
//! ```

mod answers;
mod cases;
mod figure;
mod judge;
mod misses;
mod model;
mod parts;
mod read;
mod shape;
mod shrink;
mod student;
#[cfg(test)]
mod tests;
mod wording;

#[cfg(not(target_arch = "wasm32"))]
pub use judge::{Answers, Examinee};
pub use judge::{Failure, Got, Verdict};
pub use model::{Case, Exercise};
pub use parts::has_parts;
#[cfg(not(target_arch = "wasm32"))]
pub use shape::{Item, Shape};
pub use student::Student;
