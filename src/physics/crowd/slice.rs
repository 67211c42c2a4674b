//! The stretch of time that a crowd is moved through in one go.

use super::ground::Ground;

/// A part of a step, short enough that most balls have few neighbours in it. All times are counted from
/// the start of the step.
pub struct Slice<'a, G: Ground> {
    pub ground: &'a G,
    pub start: f64,
    pub end: f64,
    /// The length of a step, or of a frame. What is over in far less time than this cannot be seen.
    pub dt: f64,
}

impl<G: Ground> Slice<'_, G> {
    pub fn length(&self) -> f64 {
        self.end - self.start
    }
}
