//! A move against a wall, both of them segments.
//!
//! The lines cross where p1 + u (p2 − p1) = a + t (b − a). The cross product of a vector with itself
//! is zero, so crossing both sides with one direction leaves the other unknown alone:
//!
//! ```text
//! u = (a − p1) × (b − a)   / (p2 − p1) × (b − a)
//! t = (a − p1) × (p2 − p1) / (p2 − p1) × (b − a)
//! ```
//!
//! Each top line is worked out from how far the ends of one segment lie to the side of the other, so
//! an end that is on the line gives exactly 0 or 1. See Ericson, *Real-Time Collision Detection*.

use glam::DVec2;

use super::{Degenerate, closest_on_segment, length, snap_to_zero};

/// A point that two lines share.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineCrossing {
    /// The share of the way from `p1` to `p2`. It may be outside [0, 1].
    pub u: f64,
    /// The share of the way from `a` to `b`. It may be outside [0, 1].
    pub t: f64,
    /// p1 + u (p2 − p1).
    pub point: DVec2,
}

/// How two segments meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SegmentSegment {
    /// (p2 − p1) × (b − a), which both u and t are divided by.
    pub cross: f64,
    /// Whether `cross` is zero. A segment of no length is parallel to every other.
    pub parallel: bool,
    /// Where the endless lines cross. Parallel segments have one only if they overlap, and it is the
    /// first point of the move that is on the wall.
    pub crossing: Option<LineCrossing>,
    /// Whether the segments share a point. Their ends count.
    pub hit: bool,
}

/// The move from `p1` to `p2` against the wall from `a` to `b`.
///
/// ```
/// use carom::{geometry::segment_segment, glam::dvec2};
/// let fall = segment_segment(dvec2(1.0, 3.0), dvec2(1.0, -1.0), dvec2(0.0, 0.0), dvec2(4.0, 0.0))?;
/// assert_eq!(fall.crossing.map(|crossing| (crossing.u, crossing.t)), Some((0.75, 0.25)));
/// # Ok::<(), carom::geometry::Degenerate>(())
/// ```
pub fn segment_segment(
    p1: DVec2,
    p2: DVec2,
    a: DVec2,
    b: DVec2,
) -> Result<SegmentSegment, Degenerate> {
    let scale = Degenerate::require_points(&[p1, p2, a, b])?;
    let step = p2 - p1;
    let wall = b - a;
    // The error in each vector is multiplied by the length of the other.
    let cross_of =
        |v: DVec2, w: DVec2| snap_to_zero(v.perp_dot(w), scale * (length(v) + length(w)));

    let cross = cross_of(step, wall);
    if cross == 0.0 {
        let crossing = first_shared_point(p1, p2, a, b, scale);
        return Ok(SegmentSegment {
            cross,
            parallel: true,
            crossing,
            hit: crossing.is_some(),
        });
    }

    let u = share(cross_of(a - p1, wall), cross_of(a - p2, wall), cross);
    let t = share(cross_of(a - p1, step), cross_of(b - p1, step), cross);
    let point = p1 + step * u;
    Degenerate::require_finite(&[t, point.x, point.y])?;
    Ok(SegmentSegment {
        cross,
        parallel: false,
        crossing: Some(LineCrossing { u, t, point }),
        hit: (0.0..=1.0).contains(&u) && (0.0..=1.0).contains(&t),
    })
}

/// How far along a segment it crosses a line, from how far its ends are to the side of that line.
fn share(start_side: f64, end_side: f64, cross: f64) -> f64 {
    if end_side == 0.0 && start_side != 0.0 {
        return 1.0; // It ends on the line, and the division might round to just past that.
    }
    start_side / cross + 0.0 // Adding zero turns −0 into 0.
}

/// Where a move first touches a wall that is parallel to it.
fn first_shared_point(
    p1: DVec2,
    p2: DVec2,
    a: DVec2,
    b: DVec2,
    scale: f64,
) -> Option<LineCrossing> {
    // An overlap begins where the move does, or at an end of the wall.
    let mut first: Option<LineCrossing> = None;
    for point in [p1, a, b] {
        let on_move = closest_on_segment(p1, p2, point);
        let on_wall = closest_on_segment(a, b, point);
        let is_shared = snap_to_zero(on_move.distance + on_wall.distance, scale) == 0.0;
        if is_shared && first.is_none_or(|first| on_move.t < first.u) {
            first = Some(LineCrossing {
                u: on_move.t,
                t: on_wall.t,
                point,
            });
        }
    }
    first
}
