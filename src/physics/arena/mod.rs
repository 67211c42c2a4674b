//! Balls, walls and obstacles in the plane.
//!
//! Balls are moved along exact parabolas from one impact to the next, and no centre ever crosses a
//! wall that is still. [`Arena::approximations`] says when a step has had to be less than exact.
//!
//! To read the source, start with `cast.rs`, which finds one ball's next impact. The balls are moved
//! by the code in `physics/crowd`, which `step.rs` calls. The obstacles are in `physics/flat`.
//!
//! ```
//! use carom::glam::dvec2;
//! use carom::physics::arena::{Arena, Ball, Obstacle, Settings};
//!
//! let mut arena = Arena::new(Settings::default())?;
//! arena.add_obstacle(Obstacle::wall(dvec2(-5.0, 0.0), dvec2(5.0, 0.0), 0.0)?);
//! let mut ball = Ball::new(dvec2(0.0, 2.0), 0.5);
//! ball.restitution = 0.5;
//! let ball = arena.add_ball(ball)?;
//! for _ in 0..300 {
//!     arena.step();
//! }
//! assert!(arena.balls()[ball].position.abs_diff_eq(dvec2(0.0, 0.5), 1e-9));
//! # Ok::<(), carom::physics::arena::ArenaError>(())
//! ```

mod ball;
mod cast;
mod contact;
mod depenetration;
mod dragging;
mod ground;
mod loops;
mod scenery;
mod settings;
pub mod shortcuts;
mod step;
mod world;

pub use ball::{Ball, Shot};
pub use contact::{Contact, Partner};
pub use loops::{Lap, Verdict};
pub use settings::Settings;
pub use world::{Arena, Census};

pub use super::flat::{
    Bounce, Bounds, Drive, Edges, Fate, FlatError as ArenaError, Limits, Obstacle,
};
