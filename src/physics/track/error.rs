//! What a track refuses, and the checks that refuse it.

use glam::DVec3;

/// The largest coordinate, size, speed or acceleration.
pub(super) const LARGEST: f64 = 1e6;
/// The most balls on a track. Each is tested against every piece.
pub(super) const MAX_BALLS: usize = 10_000;

/// Why something could not be put on a track, or changed. The track is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrackError {
    /// A number is outside its range.
    #[error("`{name}` must be {range}")]
    #[non_exhaustive]
    OutOfRange {
        /// The field or argument.
        name: &'static str,
        /// What it may be, in words.
        range: &'static str,
    },
    /// No ball or piece has that index.
    #[error("there is no such body")]
    NoSuchBody,
    /// The track already has [`Track::MAX_BALLS`](super::Track::MAX_BALLS).
    #[error("a track can have at most {} balls", MAX_BALLS)]
    TooManyBalls,
}

pub(super) fn require(
    holds: bool,
    name: &'static str,
    range: &'static str,
) -> Result<(), TrackError> {
    if holds {
        Ok(())
    } else {
        Err(TrackError::OutOfRange { name, range })
    }
}

pub(super) fn require_vector(v: DVec3, name: &'static str) -> Result<(), TrackError> {
    // Put this way round, the test also fails for NaN.
    let is_in_range = v.x.abs() <= LARGEST && v.y.abs() <= LARGEST && v.z.abs() <= LARGEST;
    require(is_in_range, name, "no larger than a million")
}

pub(super) fn require_size(size: f64, name: &'static str) -> Result<(), TrackError> {
    require(
        (1e-6..=LARGEST).contains(&size),
        name,
        "above zero: from a millionth to a million",
    )
}
