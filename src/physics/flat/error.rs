//! What a flat world refuses, and the checks that refuse it.

use glam::DVec2;

use crate::geometry::Degenerate;

/// The largest coordinate, size, mass or acceleration, and the reciprocal of the smallest radius or
/// mass.
pub(crate) const LARGEST: f64 = 1e9;

/// Why something could not be put in a world, or changed. The world is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FlatError {
    /// A number is outside its range.
    #[error("`{name}` must be {range}")]
    #[non_exhaustive]
    OutOfRange {
        /// The field or argument.
        name: &'static str,
        /// What it may be, in words.
        range: &'static str,
    },
    /// An outline is not a convex polygon.
    #[error(transparent)]
    Shape(#[from] Degenerate),
    /// No body, obstacle or joint has that index.
    #[error("there is no such body")]
    NoSuchBody,
    /// A joint or a spring has the same body at both ends, or none at either.
    #[error("its two ends must be on different things, and at least one of them a body")]
    SameEnds,
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    range: &'static str,
) -> Result<(), FlatError> {
    if holds {
        Ok(())
    } else {
        Err(FlatError::OutOfRange { name, range })
    }
}

pub(crate) fn require_vector(v: DVec2, name: &'static str) -> Result<(), FlatError> {
    // Put this way round, the test also fails for NaN.
    let is_in_range = v.x.abs() <= LARGEST && v.y.abs() <= LARGEST;
    require(is_in_range, name, "no larger than 1e9")
}

pub(crate) fn require_dt(dt: f64) -> Result<(), FlatError> {
    let is_in_range = (1e-6..=10.0).contains(&dt);
    require(is_in_range, "dt", "from a millionth of a second to 10")
}
