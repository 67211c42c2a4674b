//! The simulated worlds. They share [`geometry`](crate::geometry), and the arena and the track also
//! share the code that moves a crowd of balls, in the folder `crowd`. The arena and the rigid world share
//! their obstacles, in `flat`.
//!
//! Every world takes fixed steps and reads no clock, so the same input gives the same bits on every
//! machine.

mod approximation;
pub mod arena;
mod crowd;
pub(crate) mod flat;
pub mod motion;
pub mod planet;
pub mod rigid;
pub mod track;

pub use approximation::Approximation;
pub(crate) use approximation::Approximations;
