//! Particles that move under forces and hit nothing.
//!
//! ```
//! use carom::glam::dvec2;
//! use carom::physics::motion::{Method, Particle, State};
//!
//! let mut ball = Particle::new(State::new(dvec2(0.0, 0.0), dvec2(2.0, 0.0)), Method::Verlet);
//! for step in 0..4 {
//!     ball.step(f64::from(step) * 0.25, 0.25, |_, _| dvec2(0.0, -10.0))?;
//! }
//! assert_eq!(ball.state.position, dvec2(2.0, -5.0));
//! # Ok::<(), carom::physics::motion::MotionError>(())
//! ```

mod integrators;
mod particle;
pub mod shortcuts;

pub use integrators::{Method, State};
pub use particle::{MotionError, Particle};
