//! Axis-aligned bounding boxes: a cheap way to tell that two things are far apart.

use super::vector::Vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb<V> {
    pub low: V,
    pub high: V,
}

impl<V: Vector> Aabb<V> {
    /// The box round nothing. It is inside out, so its union with any box is that box.
    pub fn empty() -> Self {
        Self {
            low: V::splat(f64::INFINITY),
            high: V::splat(f64::NEG_INFINITY),
        }
    }

    /// The smallest box that holds all the points.
    pub fn of(points: &[V]) -> Self {
        let mut aabb = Self::empty();
        for &point in points {
            aabb.low = aabb.low.min(point);
            aabb.high = aabb.high.max(point);
        }
        aabb
    }

    /// The box round a ball.
    pub fn around(center: V, radius: f64) -> Self {
        Self {
            low: center - V::splat(radius),
            high: center + V::splat(radius),
        }
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self {
            low: self.low - V::splat(margin),
            high: self.high + V::splat(margin),
        }
    }

    /// Boxes overlap only if their shadows overlap on every axis. Touching counts.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mut overlaps = true;
        for axis in 0..V::AXES {
            overlaps &= self.low[axis] <= other.high[axis];
            overlaps &= other.low[axis] <= self.high[axis];
        }
        overlaps
    }

    pub fn contains(&self, other: &Self) -> bool {
        let mut contains = true;
        for axis in 0..V::AXES {
            contains &= self.low[axis] <= other.low[axis];
            contains &= other.high[axis] <= self.high[axis];
        }
        contains
    }
}
