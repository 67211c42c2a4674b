//! The time of impact of a sphere, following a parabola, with a part.
//!
//! Both methods here are conservative advancement: measure the gap, go forward by a time in which
//! the sphere cannot have closed it, and measure again. See Brian Mirtich, *Impulse-based Dynamic
//! Simulation of Rigid Body Systems* (1996).

use glam::DVec3;

use super::part::Part;
use crate::physics::crowd::{Path, Sphere, time_to_close};

/// When the sphere first hits the part, if that is by `limit`. One that starts in an
/// overlap hits only by going deeper.
pub(super) fn time_of_impact(
    part: &Part,
    path: &Path<DVec3>,
    sphere: Sphere,
    limit: f64,
) -> Option<f64> {
    if part.is_convex() {
        by_tangent_planes(part, path, sphere, limit)
    } else {
        by_marching(part, path, sphere, limit)
    }
}

/// A convex part lies wholly behind the tangent plane at its nearest point, so the sphere is safe
/// until it reaches that plane. For a face that is the answer, and for an edge or a corner a few
/// repeats close in on it.
fn by_tangent_planes(part: &Part, path: &Path<DVec3>, sphere: Sphere, limit: f64) -> Option<f64> {
    /// A bound on the work. Stopping short is safe.
    const MAX_PLANES: u32 = 100;

    let Sphere { radius, skin } = sphere;
    let mut time = 0.0;
    let mut separation = part.separation(path.position, radius);
    let start_depth = (-separation.gap).max(0.0);
    for _ in 0..MAX_PLANES {
        let gap = separation.gap + start_depth;
        // Along the normal, this is a fall in one dimension to a skin's depth behind the plane.
        let speed = separation.normal.dot(path.velocity_at(time));
        let acceleration = separation.normal.dot(path.acceleration);
        // If it never gets there, it never reaches the part.
        let wait = time_to_close((gap + skin).max(0.0), speed, acceleration)?;
        if time + wait > limit {
            return None;
        }
        if gap <= skin && speed < 0.0 {
            break;
        }
        // A ball that is clear of the plane stops on it. One that is on it must be let past.
        let to_plane = time_to_close(gap, speed, acceleration).filter(|_| gap > skin);
        time += to_plane.unwrap_or(wait);
        separation = part.separation(path.at(time), radius);
    }
    Some(time)
}

/// The sphere is safe for as far as the gap is wide. Close in, short strides find an overlap, and
/// halving times it.
fn by_marching(part: &Part, path: &Path<DVec3>, sphere: Sphere, limit: f64) -> Option<f64> {
    /// The share of the gap that one stride covers. Far from a twisted part, the gap can be judged
    /// too wide.
    const CAUTION: f64 = 0.6;
    /// Strides in step with the gap would never arrive, so none is shorter than the radius over
    /// this.
    const STRIDES_PER_RADIUS: f64 = 16.0;
    /// The shortest stride of a sphere with no radius, in metres.
    const SHORTEST_STRIDE: f64 = 1e-6;
    /// Bounds on the work.
    const MAX_STRIDES: u32 = 2000;
    const MAX_BISECTIONS: u32 = 48;

    let Sphere { radius, skin } = sphere;
    let gap_at = |time: f64| part.separation(path.at(time), radius).gap;
    let shortest_stride = (radius / STRIDES_PER_RADIUS).max(SHORTEST_STRIDE);
    let mut clear_time = 0.0;
    let mut gap = gap_at(clear_time);
    let hit_gap = gap.min(0.0) - skin;

    // Narrows an interval that starts clear and ends in a hit, until the hit is less than a skin
    // too deep.
    let bisect = |mut clear_time: f64, mut hit_time: f64| {
        for _ in 0..MAX_BISECTIONS {
            let middle = clear_time.midpoint(hit_time);
            let gap = gap_at(middle);
            if gap < hit_gap {
                hit_time = middle;
                if gap >= hit_gap - skin {
                    break;
                }
            } else {
                clear_time = middle;
            }
        }
        hit_time
    };

    // Most parts are too far off to get even halfway to.
    if gap > 0.0 && path.time_to_go(gap / 2.0).is_none_or(|time| time > limit) {
        return None;
    }
    for _ in 0..MAX_STRIDES {
        let stride = (CAUTION * gap).max(shortest_stride);
        let next_time = match path.after(clear_time).time_to_go(stride) {
            Some(wait) => limit.min(clear_time + wait),
            None => limit,
        };
        gap = gap_at(next_time);
        if gap < hit_gap {
            return Some(bisect(clear_time, next_time));
        }
        if next_time >= limit {
            return None;
        }
        clear_time = next_time;
    }
    // Stopping short is safe: the ball finds nothing there, and goes on.
    Some(clear_time)
}
