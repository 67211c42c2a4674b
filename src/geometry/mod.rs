//! Collision queries that show their working.
//!
//! Each query returns its intermediate values beside its answer, so a figure can draw every step
//! without computing anything twice. y points up, angles run anticlockwise in radians, and a
//! contact's normal has unit length and points from the obstacle to the ball. Input with no
//! sensible answer gives a [`Degenerate`] that says why.
//!
//! A good order in which to read them is [`project`], [`closest_on_segment`], [`circle_circle()`],
//! [`circle_capsule()`] and [`circle_polygon()`] in the plane, then [`segment_plane()`],
//! [`angle_fan`] and [`segment_cuboid`] in space. Most build on the ones before. The queries for
//! two bodies come last: [`bounce_pair()`], [`segment_segment()`], [`sweep_circle()`],
//! [`sweep_aabb()`] and [`polygon_polygon()`].
//!
//! The popular but faulty versions of these queries are in [`shortcuts`].

mod bounce_pair;
mod circle_capsule;
mod circle_circle;
mod circle_polygon;
mod clipping;
mod convex;
mod cuboid;
mod degenerate;
mod face;
mod placement;
mod point_cuboid;
mod polar;
mod polygon_polygon;
mod projection;
mod rounding;
mod segment;
mod segment_plane;
mod segment_segment;
pub mod shortcuts;
mod sweep_aabb;
mod sweep_circle;
mod vector;

pub use bounce_pair::{BouncePair, bounce_pair};
pub use circle_capsule::{CircleCapsule, circle_capsule};
pub use circle_circle::{CircleCircle, circle_circle};
pub use circle_polygon::{CirclePolygon, Region, circle_polygon};
pub(crate) use clipping::{Outline, Separation, clip};
pub use convex::ConvexPolygon;
pub use cuboid::{Cuboid, Face, FaceCrossing, SegmentCuboid, segment_cuboid};
pub use degenerate::Degenerate;
pub use face::{AngleFan, angle_fan, angle_sum, inside_face};
pub use placement::{Placement, Placing, rotate};
pub use point_cuboid::{ClosestOnCuboid, closest_on_cuboid};
pub use polar::{Polar, angular_overlap, angular_width, wrap_angle};
pub use polygon_polygon::{
    Axis, ContactPoint, Manifold, Owner, PolygonPolygon, Shadow, polygon_polygon,
};
use projection::direction;
pub use projection::{Projection, angle_between, project, reflect};
use rounding::snap_to_zero;
pub use segment::{ClosestOnSegment, closest_on_segment};
pub use segment_plane::{Crossing, Plane, SegmentPlane, segment_plane};
pub use segment_segment::{LineCrossing, SegmentSegment, segment_segment};
pub use sweep_aabb::{Slab, SweptAabb, sweep_aabb};
pub use sweep_circle::{SweptCircle, Touch, sweep_circle};
pub(crate) use vector::Parts;
pub use vector::Vector;
pub(crate) use vector::{length, unit};
