//! The size of a ball, and the least length that matters to it.

use super::path::Path;
use super::vector::Vector;

/// The skin is this share of the radius,
const OF_RADIUS: f64 = 4e-10;
/// plus this share of the largest coordinate. An `f64` has about 16 digits, and a few are lost on the way
/// to a gap.
const OF_EXTENT: f64 = 4e-15;

#[derive(Clone, Copy, Debug)]
pub struct Sphere {
    pub radius: f64,
    /// It comes from the scene's own sizes, so a scene in millimetres behaves as it does in metres.
    pub skin: f64,
}

impl Sphere {
    pub fn at<V: Vector>(center: V, radius: f64) -> Self {
        Self::on(&Path::straight(center, V::ZERO), radius, 0.0)
    }

    /// For a ball that is going to follow `path` for some `seconds`.
    pub fn on<V: Vector>(path: &Path<V>, radius: f64, seconds: f64) -> Self {
        let extent = path.position.extent() + path.velocity.extent() * seconds;
        Self {
            radius,
            skin: OF_RADIUS * radius + OF_EXTENT * extent,
        }
    }
}
