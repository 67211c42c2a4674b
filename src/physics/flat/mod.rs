//! What the flat worlds share: obstacles, how those move, and the bounds.

mod aabb_tree;
mod bounds;
mod course;
mod drive;
mod error;
mod gesture;
mod motion;
mod mover;
mod obstacle;

pub use aabb_tree::AabbTree;
pub use bounds::{Bounds, Edges, Fate};
pub use course::{Course, HasCourse, Legs};
pub use drive::{Drive, Limits};
pub use error::FlatError;
pub(crate) use error::{LARGEST, require, require_dt, require_vector};
pub use motion::Motion;
pub use obstacle::{Bounce, Obstacle};
pub(crate) use obstacle::{ClosestPoint, Face};
