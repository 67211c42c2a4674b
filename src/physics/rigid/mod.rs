//! Rigid bodies in the plane: discs and convex polygons that spin, rub, stack and hang from joints.
//!
//! To read the source, start with `step.rs`, which calls all the rest. Then follow one contact through:
//!
//! 1. `pairs.rs` finds the shapes that are near each other, and `collide.rs` finds where they touch.
//! 2. `contact_rows.rs` and `joint_rows.rs` turn them into rows. `row.rs` says what one is.
//! 3. `solver.rs` finds the impulses that keep every row within its limit.
//! 4. `impact.rs` uses that solver for blows, and `substep.rs` for forces that last.
//!
//! `shortcuts.rs` has the plain step that most tutorials teach, and their mistakes.
//!
//! ```
//! use carom::glam::dvec2;
//! use carom::physics::rigid::{Body, Obstacle, Settings, World};
//!
//! let mut world = World::new(Settings::default())?;
//! world.add_obstacle(Obstacle::wall(dvec2(-5.0, 0.0), dvec2(5.0, 0.0), 0.0)?);
//! let mut plank = Body::rectangle(dvec2(0.0, 2.0), dvec2(2.0, 0.5))?;
//! plank.angle = 0.3;
//! let plank = world.add_body(plank)?;
//! for _ in 0..300 {
//!     world.step();
//! }
//! // It has landed on a corner, and fallen flat.
//! assert!(world.bodies()[plank].angle.abs() < 1e-3);
//! # Ok::<(), carom::physics::rigid::RigidError>(())
//! ```

mod applied;
mod body;
mod budget;
mod collide;
mod constraints;
mod contact;
mod contact_rows;
mod dragging;
mod forces;
mod guard;
mod hand;
mod hazards;
mod impact;
mod islands;
mod joint;
mod joint_rows;
mod leap;
mod manifold;
mod nudge;
mod pace;
mod pairs;
mod part;
mod report;
mod row;
mod scenery;
mod settings;
mod shape;
pub mod shortcuts;
mod solver;
mod step;
mod substep;
mod survey;
mod world;

pub use applied::AppliedForce;
pub use body::Body;
pub use contact::{Contact, Partner};
pub use joint::{End, Joint, Link, Motor};
pub use settings::Settings;
pub use world::World;

pub use super::flat::{
    Bounce, Bounds, Drive, Edges, Fate, FlatError as RigidError, Limits, Obstacle,
};
