//! Collision queries that show their working.
//!
//! Each query returns its intermediate values beside its answer, so a figure can draw every step
//! without computing anything twice. y points up, angles run anticlockwise in radians, and a
//! contact's normal has unit length and points from the obstacle to the ball. Input with no
//! sensible answer gives a [`Degenerate`] that says why.
//!
//! A good order in which to read them is [`project`], [`closest_on_segment`], [`circle_circle()`],
//! [`circle_capsule()`] and [`circle_polygon()`] in the plane, then [`segment_plane()`],
//! [`angle_fan`] and [`segment_cuboid`] in space. Most build on the ones before.
//!
//! The popular but unsound versions of these queries are in [`shortcuts`].

mod circle_capsule;
mod circle_circle;
mod circle_polygon;
mod convex;
mod cuboid;
mod degenerate;
mod face;
mod placement;
mod point_cuboid;
mod polar;
mod projection;
mod rounding;
mod segment;
mod segment_plane;
pub mod shortcuts;
mod vector;

pub use circle_capsule::{CircleCapsule, circle_capsule};
pub use circle_circle::{CircleCircle, circle_circle};
pub use circle_polygon::{CirclePolygon, Region, circle_polygon};
pub use convex::ConvexPolygon;
pub use cuboid::{Cuboid, Face, FaceCrossing, SegmentCuboid, segment_cuboid};
pub use degenerate::Degenerate;
pub use face::{AngleFan, angle_fan, angle_sum, inside_face};
pub use placement::{Placement, Placing, rotate};
pub use point_cuboid::{ClosestOnCuboid, closest_on_cuboid};
pub use polar::{Polar, angular_overlap, angular_width, wrap_angle};
pub use projection::{Projection, angle_between, project, reflect};
use rounding::snap_to_zero;
pub use segment::{ClosestOnSegment, closest_on_segment};
pub use segment_plane::{Crossing, Plane, SegmentPlane, segment_plane};
pub(crate) use vector::Parts;
pub use vector::Vector;
pub(crate) use vector::{length, unit};
