//! Balls that bounce off one another and lean on one another, in the plane or in space.
//!
//! A crowd is moved from one *event* to the next, and between events each ball follows a parabola.
//! Read the files in this order:
//!
//! | File | What it does |
//! | --- | --- |
//! | `path.rs` | finds when a parabola meets a line or a circle |
//! | `flight.rs` | takes the events in order, with `queue.rs` and `grid.rs` |
//! | `gather.rs` | collects everything that is touching when an event comes |
//! | `impact.rs` | bounces all of that at once, with `solver.rs` |
//! | `island.rs` | finds the forces in the contacts that last, with `support.rs` and `mend.rs` |
//! | `pile/` | takes over when that would be too much work. It is the only part that uses springs |
//! | `step.rs` | puts them together |
//!
//! A crowd knows nothing of walls or ramps. It asks a [`Ground`] about those.

mod aabb;
mod body;
mod budget;
mod cholesky;
mod cluster;
mod contact;
mod flight;
mod friction;
mod gather;
mod graze;
mod grid;
mod ground;
mod impact;
mod island;
mod mend;
mod path;
mod pile;
mod queue;
mod report;
mod slice;
mod slide;
mod solver;
mod sphere;
mod step;
mod support;
mod vector;

pub use aabb::Aabb;
pub use body::{Body, SLOP, State};
pub use cluster::touched_surfaces;
pub use friction::Roller;
pub use graze::grazing_angle_at;
pub use ground::{Bending, Ground, Hit, Partner, Separation};
pub use path::{Path, time_to_close};
pub use report::{Impact, Report};
pub use slice::Slice;
pub use slide::move_and_slide;
pub use sphere::Sphere;
pub use step::Crowd;
