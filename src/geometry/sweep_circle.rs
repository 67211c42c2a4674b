//! A moving circle against a wall.
//!
//! The circle touches the wall when its centre is one radius away. So grow the wall by that radius,
//! and shrink the circle to a point. The grown wall is a capsule, with two flat faces and two round
//! ends, and the centre p1 + u s hits whichever it reaches first.
//!
//! * A face is reached when the height above the wall's line has dropped to the radius r.
//! * An end at c is reached when |p1 + u s − c|² = r². With m = p1 − c, that is the quadratic
//!   (s · s) u² + 2 (m · s) u + m · m − r² = 0, and the smaller root is the way in.
//!
//! See Ericson, *Real-Time Collision Detection*.

use glam::DVec2;

use super::{Degenerate, circle_capsule, closest_on_segment, length, snap_to_zero, unit};

/// The moment at which a moving shape touches a still one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The share of the way from `p1` to `p2`.
    pub u: f64,
    /// Where the moving shape's centre is then: p1 + u (p2 − p1).
    pub center: DVec2,
    /// From the still shape to the moving one.
    pub normal: DVec2,
}

/// How a moving circle meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweptCircle {
    /// The sum of the two radii, by which the wall is grown.
    pub reach: f64,
    /// Where the step comes onto a flat face from outside.
    pub face: Option<Touch>,
    /// Where the step comes onto the circles round `a` and round `b` from outside.
    pub ends: [Option<Touch>; 2],
    /// The earliest of those, or the start if it begins in contact. `None` is a miss.
    pub first: Option<Touch>,
}

/// A circle whose centre goes from `p1` to `p2`, against the capsule from `a` to `b`.
///
/// One that starts overlapping hits at u = 0, with the nearest way out as its normal, unless it is
/// leaving. One that only slides along the wall, or grazes an end, does not hit.
///
/// ```
/// use carom::{geometry::sweep_circle, glam::dvec2};
/// let [a, b] = [dvec2(0.0, 0.0), dvec2(4.0, 0.0)];
/// let fall = sweep_circle(dvec2(1.0, 5.0), dvec2(1.0, -3.0), 1.0, a, b, 0.0)?;
/// assert_eq!(fall.first.map(|touch| (touch.u, touch.normal)), Some((0.5, dvec2(0.0, 1.0))));
/// # Ok::<(), carom::geometry::Degenerate>(())
/// ```
pub fn sweep_circle(
    p1: DVec2,
    p2: DVec2,
    radius: f64,
    a: DVec2,
    b: DVec2,
    capsule_radius: f64,
) -> Result<SweptCircle, Degenerate> {
    let start = circle_capsule(p1, radius, a, b, capsule_radius)?;
    let reach = start.reach;
    let scale = Degenerate::require_points(&[p1, p2, a, b, DVec2::splat(reach)])?;
    let step = Step {
        p1,
        p2,
        reach,
        scale,
    };

    let depth = snap_to_zero(start.depth, scale);
    if depth >= 0.0 {
        // The distance to a capsule never falls again once it has begun to rise.
        let outward = snap_to_zero((p2 - p1).dot(start.normal), scale);
        let hit = outward < 0.0 || (outward == 0.0 && depth > 0.0);
        return Ok(SweptCircle {
            reach,
            face: None,
            ends: [None, None],
            first: hit.then(|| step.touch(0.0, start.normal)),
        });
    }

    let face = step.onto_face(a, b);
    let ends = [step.onto_end(a), step.onto_end(b)];
    let touches = [face, ends[0], ends[1]].into_iter().flatten();
    Ok(SweptCircle {
        reach,
        face,
        ends,
        first: touches.min_by(|one, other| one.u.total_cmp(&other.u)),
    })
}

/// The path of a centre that starts outside the grown wall.
struct Step {
    p1: DVec2,
    p2: DVec2,
    reach: f64,
    /// The size of the numbers, which sets the size of their rounding errors.
    scale: f64,
}

impl Step {
    fn touch(&self, u: f64, normal: DVec2) -> Touch {
        let center = self.p1 + (self.p2 - self.p1) * u;
        Touch { u, center, normal }
    }

    fn onto_face(&self, a: DVec2, b: DVec2) -> Option<Touch> {
        // Only the face on the starting side can be reached first.
        let left = unit((b - a).perp())?;
        let starts_left = (self.p1 - a).dot(left) >= 0.0;
        let normal = if starts_left { left } else { -left };
        let gap_at = |p: DVec2| snap_to_zero((p - a).dot(normal) - self.reach, self.scale);
        let start_gap = gap_at(self.p1);
        let end_gap = gap_at(self.p2);
        if start_gap <= 0.0 || end_gap > 0.0 {
            return None;
        }
        let touch = self.touch(start_gap / (start_gap - end_gap), normal);

        // The face is only as long as the wall.
        let t = closest_on_segment(a, b, touch.center).t_raw?;
        let overshoot = (t - t.clamp(0.0, 1.0)) * length(b - a);
        (snap_to_zero(overshoot, self.scale) == 0.0).then_some(touch)
    }

    /// The smaller root of the quadratic, found by Pythagoras so that a long step loses no digits.
    fn onto_end(&self, end: DVec2) -> Option<Touch> {
        let step = self.p2 - self.p1;
        let heading = unit(step)?;
        let to_end = end - self.p1;
        let ahead = to_end.dot(heading);
        let aside = heading.perp_dot(to_end).abs();
        let passes_by = snap_to_zero(aside - self.reach, self.scale) >= 0.0;
        if ahead <= 0.0 || passes_by {
            return None;
        }

        // The path cuts a chord from the circle, and comes in half a chord before its middle.
        let half_chord = ((self.reach - aside) * (self.reach + aside)).sqrt();
        let distance = (ahead - half_chord).max(0.0);
        let falls_short = snap_to_zero(distance - length(step), self.scale) > 0.0;
        if falls_short {
            return None;
        }
        let u = (distance / length(step)).min(1.0);
        let normal = unit(step * u - to_end).unwrap_or(-heading);
        Some(self.touch(u, normal))
    }
}
