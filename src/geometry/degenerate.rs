//! Input that has no sensible answer, and the checks that catch it.

use std::fmt;

use glam::DVec2;

/// Why a query has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Degenerate {
    /// A direction was needed, and the vector has no length.
    ZeroVector,
    /// A radius, width or size is below zero.
    NegativeSize,
    /// The polygon has a dent or crosses itself.
    NotConvex,
    /// The vertices lie on one line.
    NoArea,
    /// The vertices of a face do not lie in one plane.
    NotFlat,
    /// An input is infinite or not a number, or the answer would be.
    NotFinite,
    /// A mass is zero or less.
    NoMass,
    /// A shortcut divides by zero here. No other query does.
    DividesByZero,
}

impl Degenerate {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::ZeroVector => "a vector of length zero has no direction",
            Self::NegativeSize => "a size cannot be negative",
            Self::NotConvex => "the polygon is not convex",
            Self::NoArea => "the shape has no area",
            Self::NotFlat => "the corners of the face are not in one plane",
            Self::NotFinite => "a number is too large to work with",
            Self::NoMass => "a mass must be above zero",
            Self::DividesByZero => "the shortcut divides by zero",
        }
    }

    pub(super) fn require_finite(numbers: &[f64]) -> Result<(), Self> {
        if numbers.iter().all(|number| number.is_finite()) {
            Ok(())
        } else {
            Err(Self::NotFinite)
        }
    }

    /// Points must be small enough to multiply together. Gives their largest coordinate.
    pub(super) fn require_points(points: &[DVec2]) -> Result<f64, Self> {
        let mut scale: f64 = 0.0;
        for point in points {
            Self::require_finite(&point.to_array())?;
            scale = scale.max(point.abs().max_element());
        }
        // A difference can be 2 × scale, and a cross product has two terms.
        Self::require_finite(&[8.0 * scale * scale])?;
        Ok(scale)
    }

    /// A size must be finite, and zero or more.
    pub(super) fn require_sizes(sizes: &[f64]) -> Result<(), Self> {
        Self::require_finite(sizes)?;
        if sizes.iter().all(|&size| size >= 0.0) {
            Ok(())
        } else {
            Err(Self::NegativeSize)
        }
    }
}

impl fmt::Display for Degenerate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason())
    }
}

impl std::error::Error for Degenerate {}
