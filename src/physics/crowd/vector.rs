//! What a crowd needs of a vector, so that one piece of code serves the plane and space.

use std::ops::{AddAssign, Index, IndexMut, MulAssign, SubAssign};

use glam::{DVec2, DVec3};

/// [`DVec2`] or [`DVec3`]. The methods are glam's own.
pub trait Vector:
    crate::geometry::Vector
    + AddAssign
    + SubAssign
    + MulAssign<f64>
    + Index<usize, Output = f64>
    + IndexMut<usize>
{
    const AXES: usize;
    const ZERO: Self;
    const UP: Self;

    fn splat(value: f64) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn abs(self) -> Self;
    fn length(self) -> f64;
    fn length_squared(self) -> f64;
    fn normalize_or(self, fallback: Self) -> Self;
    fn clamp_length_max(self, max: f64) -> Self;
    /// The part that is at right angles to a unit vector.
    fn reject_from_normalized(self, normal: Self) -> Self;
    fn to_space(self) -> DVec3;
    fn from_space(vector: DVec3) -> Self;
}

macro_rules! vector {
    ($vector:ty, $axes:expr, $to_space:expr, $from_space:expr) => {
        impl Vector for $vector {
            const AXES: usize = $axes;
            const ZERO: Self = <$vector>::ZERO;
            const UP: Self = <$vector>::Y;

            fn splat(value: f64) -> Self {
                <$vector>::splat(value)
            }
            fn min(self, other: Self) -> Self {
                <$vector>::min(self, other)
            }
            fn max(self, other: Self) -> Self {
                <$vector>::max(self, other)
            }
            fn abs(self) -> Self {
                <$vector>::abs(self)
            }
            fn length(self) -> f64 {
                <$vector>::length(self)
            }
            fn length_squared(self) -> f64 {
                <$vector>::length_squared(self)
            }
            fn normalize_or(self, fallback: Self) -> Self {
                <$vector>::normalize_or(self, fallback)
            }
            fn clamp_length_max(self, max: f64) -> Self {
                <$vector>::clamp_length_max(self, max)
            }
            fn reject_from_normalized(self, normal: Self) -> Self {
                <$vector>::reject_from_normalized(self, normal)
            }
            fn to_space(self) -> DVec3 {
                $to_space(self)
            }
            fn from_space(vector: DVec3) -> Self {
                $from_space(vector)
            }
        }
    };
}
vector!(DVec2, 2, |flat: DVec2| flat.extend(0.0), DVec3::truncate);
vector!(DVec3, 3, std::convert::identity, std::convert::identity);
