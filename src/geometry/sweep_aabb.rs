//! A moving box against a still one, with their sides along the axes.
//!
//! Grow the still box by the size of the moving one, and shrink that to a point. The grown box is
//! where two slabs cross: the strip between its left and right sides, and the strip between its top
//! and bottom. The point is in the box while it is in both. So it comes in when it enters the later
//! slab, unless it has left the other by then. The method is Kay and Kajiya's, from *Ray Tracing
//! Complex Scenes* (1986).

use glam::DVec2;

use super::{Degenerate, Touch, snap_to_zero};

/// When a moving point is between two parallel lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Slab {
    /// It crosses one line and then the other, at these shares of its step. They may be outside
    /// [0, 1].
    Crossed {
        /// The u at which it comes in.
        entry: f64,
        /// The u at which it goes out.
        exit: f64,
    },
    /// It does not move on this axis, and is between the lines all the time.
    Inside,
    /// It does not move on this axis, and is on one of the lines.
    Flush,
    /// It does not move on this axis, and is never between the lines.
    Outside,
}

/// How a moving box meets a still one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweptAabb {
    /// The sum of the two sizes: the box that the moving centre must stay out of.
    pub grown_size: DVec2,
    /// When the centre is within the grown box's width, and within its height.
    pub slabs: [Slab; 2],
    /// Where it first touches. `None` is a miss.
    pub first: Option<Touch>,
}

/// A box whose centre goes from `p1` to `p2`, against a still box at `center`.
///
/// Sliding flush or leaving is no hit, and arriving at u = 1 is one. A box that starts overlapping
/// hits at u = 0, with the nearest way out as its normal, unless it is leaving. Exactly corner to
/// corner, the normal is along y.
///
/// ```
/// use carom::{geometry::sweep_aabb, glam::{DVec2, dvec2}};
/// let fall = sweep_aabb(dvec2(0.25, 4.0), dvec2(0.25, -4.0), DVec2::ONE, DVec2::ZERO, DVec2::ONE)?;
/// assert_eq!(fall.first.map(|touch| (touch.u, touch.normal)), Some((0.375, DVec2::Y)));
/// # Ok::<(), carom::geometry::Degenerate>(())
/// ```
pub fn sweep_aabb(
    p1: DVec2,
    p2: DVec2,
    size: DVec2,
    center: DVec2,
    other_size: DVec2,
) -> Result<SweptAabb, Degenerate> {
    let sweep = BoxSweep::new(p1, p2, size, center, other_size)?;
    Ok(sweep.through(sweep.slabs()))
}

/// A point that moves past a grown box. The shortcuts read its slabs in other ways.
pub(super) struct BoxSweep {
    p1: DVec2,
    p2: DVec2,
    center: DVec2,
    grown_size: DVec2,
    /// The size of the numbers, which sets the size of their rounding errors.
    scale: f64,
}

impl BoxSweep {
    pub(super) fn new(
        p1: DVec2,
        p2: DVec2,
        size: DVec2,
        center: DVec2,
        other_size: DVec2,
    ) -> Result<Self, Degenerate> {
        Degenerate::require_sizes(&[size.x, size.y, other_size.x, other_size.y])?;
        let grown_size = size + other_size;
        Ok(Self {
            p1,
            p2,
            center,
            grown_size,
            scale: Degenerate::require_points(&[p1, p2, center, grown_size])?,
        })
    }

    pub(super) fn slabs(&self) -> [Slab; 2] {
        [self.slab(0), self.slab(1)]
    }

    fn slab(&self, axis: usize) -> Slab {
        let step = self.snapped(self.p2[axis] - self.p1[axis]);
        if step == 0.0 {
            // There is nothing to divide by, and no need: it stays where it starts.
            let depth = self.starting_depth(axis);
            return if depth > 0.0 {
                Slab::Inside
            } else if depth == 0.0 {
                Slab::Flush
            } else {
                Slab::Outside
            };
        }
        let u_at = |side: f64| {
            if self.snapped(side - self.p2[axis]) == 0.0 {
                return 1.0; // It ends on this side, and the division might round to just past that.
            }
            self.snapped(side - self.p1[axis]) / step + 0.0 // Adding zero turns −0 into 0.
        };
        let half_size = self.grown_size[axis] / 2.0;
        let at_low_side = u_at(self.center[axis] - half_size);
        let at_high_side = u_at(self.center[axis] + half_size);
        Slab::Crossed {
            entry: at_low_side.min(at_high_side),
            exit: at_low_side.max(at_high_side),
        }
    }

    /// The answer that follows from these slabs.
    pub(super) fn through(&self, slabs: [Slab; 2]) -> SweptAabb {
        let starts_inside = self.starting_depth(0) > 0.0 && self.starting_depth(1) > 0.0;
        let first = if starts_inside {
            self.way_out()
        } else {
            self.way_in(slabs)
        };
        SweptAabb {
            grown_size: self.grown_size,
            slabs,
            first,
        }
    }

    fn way_in(&self, slabs: [Slab; 2]) -> Option<Touch> {
        let step = self.p2 - self.p1;
        let (axis, entry) = match slabs {
            [Slab::Crossed { entry, .. }, Slab::Inside] => (0, entry),
            [Slab::Inside, Slab::Crossed { entry, .. }] => (1, entry),
            [
                Slab::Crossed {
                    entry: x_entry,
                    exit: x_exit,
                },
                Slab::Crossed {
                    entry: y_entry,
                    exit: y_exit,
                },
            ] => {
                // A u is as uncertain as the step that it was divided by is short.
                let u_scale = self.scale / step.abs().min_element();
                let is_before = |one: f64, other: f64| snap_to_zero(other - one, u_scale) > 0.0;
                if !is_before(x_entry, y_exit) || !is_before(y_entry, x_exit) {
                    return None; // It has left one slab by the time it enters the other.
                }
                if is_before(y_entry, x_entry) {
                    (0, x_entry)
                } else {
                    (1, y_entry)
                }
            }
            _ => return None,
        };
        let mut normal = DVec2::ZERO;
        normal[axis] = -step[axis].signum();
        (0.0..=1.0).contains(&entry).then_some(Touch {
            u: entry,
            center: self.p1 + step * entry,
            normal,
        })
    }

    fn way_out(&self) -> Option<Touch> {
        let is_shallower_in_x = self.starting_depth(0) < self.starting_depth(1);
        let axis = if is_shallower_in_x { 0 } else { 1 };
        let is_on_low_side = self.p1[axis] < self.center[axis];
        let mut normal = DVec2::ZERO;
        normal[axis] = if is_on_low_side { -1.0 } else { 1.0 };
        let is_leaving = self.snapped((self.p2 - self.p1).dot(normal)) > 0.0;
        (!is_leaving).then_some(Touch {
            u: 0.0,
            center: self.p1,
            normal,
        })
    }

    /// How far inside a slab the point starts.
    fn starting_depth(&self, axis: usize) -> f64 {
        let offset = (self.p1[axis] - self.center[axis]).abs();
        self.snapped(self.grown_size[axis] / 2.0 - offset)
    }

    fn snapped(&self, distance: f64) -> f64 {
        snap_to_zero(distance, self.scale)
    }
}
