//! Moves a ball out of the solids that it overlaps, with no change of velocity.
//!
//! A push out of one solid can be a push through another. So every move here is swept, and keeps
//! the ball's centre on its own side of every core.

use glam::DVec2;

use super::Ball;
use super::scenery::{Overlap, Scenery};
use crate::physics::crowd::{Path, SLOP, Sphere, move_and_slide};

/// How many pushes a ball gets before it is taken to be stuck.
const MAX_PUSHES: u32 = 40;
/// An overlap no deeper than this many skins needs no push. A grazing path leaves less.
const CLEAR: f64 = 4.0;
/// How many ways out a buried ball tries, which bounds the work in a heap of obstacles.
const MAX_ESCAPES: usize = 64;
/// The sine of the narrowest wedge that is solved exactly. The way out grows as one over this.
const NARROWEST_WEDGE: f64 = 0.01;

impl Scenery {
    /// Where a ball gets to, if it tries to move by `shift`.
    fn slide(&self, ball: &Ball, shift: DVec2) -> DVec2 {
        // The whole shift takes a time of one.
        let path = Path::straight(ball.position, shift);
        let sphere = Sphere::on(&path, ball.radius, 1.0);
        move_and_slide(self, path, sphere, 0.0, 1.0).position
    }

    /// Moves a ball out of whatever it overlaps. Returns whether it got clear.
    pub fn ease_out(&self, ball: &mut Ball) -> bool {
        let skin = Sphere::at(ball.position, ball.radius).skin;
        let mut overlaps = Vec::new();
        for _ in 0..MAX_PUSHES {
            if self.is_no_deeper_than(CLEAR * skin, ball.position, ball.radius) {
                return true;
            }
            // What the ball only touches counts too, or it would be passed back and forth across a
            // wedge.
            overlaps = self.overlaps(ball.position, ball.radius + skin).collect();
            // The way out of a narrow wedge is long, so go only a diameter at a time, unless it is
            // in deeper than that.
            let longest = overlaps[0].depth.max(2.0 * ball.radius);
            let shift = way_out(&overlaps).clamp_length_max(longest);
            let before = ball.position;
            ball.position = self.slide(ball, shift);
            if ball.position.distance(before) <= skin {
                break; // The pushes cancel, or the way is blocked.
            }
        }
        let only_touches = overlaps
            .iter()
            .all(|overlap| overlap.depth <= SLOP * ball.radius);
        only_touches || self.escape(ball)
    }

    fn is_no_deeper_than(&self, depth: f64, center: DVec2, radius: f64) -> bool {
        self.overlaps(center, radius)
            .all(|overlap| overlap.depth <= depth)
    }

    /// For a ball that is stuck more than half buried: tries each side of what buries it, nearest
    /// first.
    fn escape(&self, ball: &mut Ball) -> bool {
        let mut shifts = self.escape_shifts(ball);
        shifts.truncate(MAX_ESCAPES);
        shifts.sort_by(|a, b| a.length().total_cmp(&b.length()));
        for shift in shifts {
            let position = self.slide(ball, shift);
            if self.is_no_deeper_than(SLOP * ball.radius, position, ball.radius) {
                ball.position = position;
                return true;
            }
        }
        false
    }

    /// Shifts that would each take the ball just past one side of a solid that buries it.
    fn escape_shifts(&self, ball: &Ball) -> Vec<DVec2> {
        let mut shifts = Vec::new();
        for overlap in self.overlaps(ball.position, ball.radius) {
            if overlap.depth <= ball.radius {
                continue;
            }
            let obstacle = &self.solids[overlap.solid];
            let reach = ball.radius + obstacle.radius();
            let shift_past = |point: DVec2, direction: DVec2| {
                let height = direction.dot(ball.position - point);
                direction * (reach - height)
            };
            for face in obstacle.faces() {
                shifts.push(shift_past(face.start, face.normal));
            }
            // A disc has no faces, so try going up, right and left of each corner too.
            for &corner in obstacle.vertices() {
                for direction in [DVec2::Y, DVec2::X, DVec2::NEG_X] {
                    shifts.push(shift_past(corner, direction));
                }
            }
        }
        shifts
    }
}

/// One shift that answers all the overlaps as well as it can.
fn way_out(overlaps: &[Overlap]) -> DVec2 {
    if let [a, b] = overlaps {
        let determinant = a.normal.perp_dot(b.normal);
        let is_wedge = a.normal.dot(b.normal) < 0.0 && determinant.abs() > NARROWEST_WEDGE;
        if is_wedge {
            // Go to where both sides just touch: solve shift · normal = depth for the two, by
            // Cramer's rule.
            return (a.normal.perp() * b.depth - b.normal.perp() * a.depth) / determinant;
        }
    }
    // The average leaves a squeezed ball in the middle of its gap, as far as it can be from passing
    // through.
    let mut total = DVec2::ZERO;
    for overlap in overlaps {
        total += overlap.normal * overlap.depth;
    }
    total / overlaps.len() as f64
}
