//! Times of impact along a parabola.
//!
//! Between impacts, a ball's centre follows p(t) = p + v t + ½ a t². Grow the obstacle by the
//! ball's radius, and the ball can be taken for that point. A face becomes a line, and a corner or
//! another ball becomes a circle, so those are the only two tests. In space, read plane for line
//! and sphere for circle.
//!
//! A path that dips into something by less than `skin` only grazes it, and does not hit. That is
//! what lets a ball slide over a seam.

use super::aabb::Aabb;
use super::vector::Vector;

/// Each halving of an interval gives one more bit of the answer, and an `f64` stores this many.
const BISECTIONS: u32 = 52;

/// Motion with a steady acceleration, from time zero.
#[derive(Clone, Copy, Debug)]
pub struct Path<V> {
    pub position: V,
    pub velocity: V,
    pub acceleration: V,
}

impl<V: Vector> Path<V> {
    pub fn straight(position: V, velocity: V) -> Self {
        Self {
            position,
            velocity,
            acceleration: V::ZERO,
        }
    }

    pub fn at(&self, time: f64) -> V {
        let mean_velocity = self.velocity + self.acceleration * (time / 2.0);
        self.position + mean_velocity * time
    }

    pub fn velocity_at(&self, time: f64) -> V {
        self.velocity + self.acceleration * time
    }

    /// The rest of the path, timed from `time`.
    pub fn after(&self, time: f64) -> Self {
        Self {
            position: self.at(time),
            velocity: self.velocity_at(time),
            acceleration: self.acceleration,
        }
    }

    /// As seen from a point that follows `other`.
    pub fn relative_to(&self, other: &Self) -> Self {
        Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            acceleration: self.acceleration - other.acceleration,
        }
    }

    /// A parabola stays within the triangle of its ends and the point where their tangents meet.
    pub fn aabb(&self, horizon: f64) -> Aabb<V> {
        let tangents_meet = self.position + self.velocity * (horizon / 2.0);
        Aabb::of(&[self.position, tangents_meet, self.at(horizon)])
    }

    /// The least time in which it can go `distance`. There is none if it never moves.
    pub fn time_to_go(&self, distance: f64) -> Option<f64> {
        // At worst, the velocity and the acceleration both point straight at the goal.
        time_to_close(
            distance,
            -self.velocity.length(),
            -self.acceleration.length(),
        )
    }

    /// When it comes down through the line that is `height` behind it along `normal`, if that is
    /// before `horizon`.
    pub fn time_to_line(&self, normal: V, height: f64, skin: f64, horizon: f64) -> Option<f64> {
        // Along the normal, this is a fall in one dimension.
        let speed = self.velocity.dot(normal);
        let acceleration = self.acceleration.dot(normal);
        // Pulled away from the line, it is lowest where it turns back. Otherwise a crossing still
        // shows at the end.
        let lowest_time = if acceleration > 0.0 {
            (-speed / acceleration).clamp(0.0, horizon)
        } else {
            horizon
        };
        let lowest_height = height + (speed + acceleration * lowest_time / 2.0) * lowest_time;
        if lowest_height > -skin {
            return None;
        }

        let time = time_to_close(height, speed, acceleration)?;
        (0.0..=horizon).contains(&time).then_some(time)
    }

    /// When it comes within `radius` of the origin. From inside, that is as soon as it goes any
    /// deeper.
    ///
    /// |p(t)|² = r² is a quartic in t, whose closed form loses too many digits. So time is cut into
    /// stretches in which the distance only grows or only shrinks. The first stretch that ends
    /// inside the circle holds the impact, and no other root, so bisection finds it.
    pub fn time_to_circle(&self, radius: f64, skin: f64, horizon: f64) -> Option<f64> {
        // Most paths are ruled out here: the acceleration bends them off a straight line by ½ |a|
        // t² at most.
        let most_bend = self.acceleration.length() * horizon * horizon / 2.0;
        if self.straight_miss(horizon) - most_bend > radius - skin {
            return None;
        }
        let radius = radius.min(self.position.length());
        if self.acceleration == V::ZERO {
            let goes_in = self.straight_miss(horizon) < radius - skin;
            return goes_in.then(|| self.straight_time_to_circle(radius));
        }

        let is_outside = |time: f64| self.at(time).length_squared() > radius * radius;
        let mut start = 0.0;
        for end in self.monotonic_stretches(horizon) {
            if self.at(end).length() < radius - skin {
                return Some(bisect(start, end, is_outside));
            }
            start = end;
        }
        None
    }

    /// How near it would come to the origin by `horizon`, with no acceleration.
    pub fn straight_miss(&self, horizon: f64) -> f64 {
        let approach = -self.position.dot(self.velocity);
        let nearest_time = if approach > 0.0 {
            (approach / self.velocity.length_squared()).min(horizon)
        } else {
            0.0
        };
        (self.position + self.velocity * nearest_time).length()
    }

    /// The earlier root of |p + v t|² = r², for a straight path that is known to hit.
    fn straight_time_to_circle(&self, radius: f64) -> f64 {
        // The equation is a t² − 2 b t + c = 0.
        let a = self.velocity.length_squared();
        let b = -self.position.dot(self.velocity);
        let c = (self.position.length_squared() - radius * radius).max(0.0);
        let discriminant = (b * b - a * c).max(0.0);
        // This is (b − √D) / a, without the subtraction.
        c / (b + discriminant.sqrt())
    }

    /// Rising times, ending at `horizon`, between which the distance from the origin only grows or
    /// only shrinks.
    fn monotonic_stretches(&self, horizon: f64) -> Vec<f64> {
        // The distance turns where position · velocity is zero. That is a cubic in time, so it has
        // at most one root between the roots of its derivative, a t² + 2 b t + c.
        let a = 1.5 * self.acceleration.length_squared();
        let b = 1.5 * self.velocity.dot(self.acceleration);
        let c = self.velocity.length_squared() + self.position.dot(self.acceleration);
        let root = (b * b - a * c).max(0.0).sqrt();
        // Unlike `clamp`, this turns a NaN into zero.
        let within_horizon = |time: f64| time.max(0.0).min(horizon);
        let first_bend = within_horizon((-b - root) / a);
        let second_bend = within_horizon((-b + root) / a);

        let is_leaving = |time: f64| self.at(time).dot(self.velocity_at(time)) > 0.0;
        let mut ends = Vec::new();
        let mut start = 0.0;
        for end in [first_bend, second_bend, horizon] {
            let was_leaving = is_leaving(start);
            if is_leaving(end) != was_leaving {
                ends.push(bisect(start, end, |time| is_leaving(time) == was_leaving));
            }
            ends.push(end);
            start = end;
        }
        ends
    }
}

/// The time at which gap + speed t + ½ acceleration t² comes down through zero, if it ever does.
///
/// That is the root (−v − √D) / a, where D = v² − 2 a h. Each of the two forms below avoids the
/// subtraction that would lose digits.
pub fn time_to_close(gap: f64, speed: f64, acceleration: f64) -> Option<f64> {
    let discriminant = speed * speed - 2.0 * acceleration * gap;
    if discriminant < 0.0 {
        None
    } else if speed < 0.0 {
        // It is closing, and does not turn back in time.
        Some(2.0 * gap / (discriminant.sqrt() - speed))
    } else if acceleration < 0.0 {
        // It is leaving, but is pulled back.
        Some((speed + discriminant.sqrt()) / -acceleration)
    } else {
        None
    }
}

/// The last time at which `holds`, or `start` if it never does.
fn bisect(mut start: f64, mut end: f64, holds: impl Fn(f64) -> bool) -> f64 {
    if !holds(start) {
        return start;
    }
    for _ in 0..BISECTIONS {
        let middle = start.midpoint(end);
        if holds(middle) {
            start = middle;
        } else {
            end = middle;
        }
    }
    start
}
