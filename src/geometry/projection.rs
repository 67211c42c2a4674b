//! What the dot product gives: shadows, bounces and angles.

use super::{Degenerate, Vector, length, unit};

/// A vector split into its shadow on a direction and what is left over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projection<V> {
    /// The signed length of the shadow.
    pub scalar: f64,
    /// The shadow itself.
    pub vector: V,
    /// The part at right angles to the direction.
    pub rejection: V,
}

/// The shadow of `v` on the direction of `onto`: with n̂ = onto / |onto|, it is (v · n̂) n̂.
///
/// ```
/// use carom::{geometry::project, glam::dvec2};
/// let parts = project(dvec2(3.0, 4.0), dvec2(10.0, 0.0))?;
/// assert_eq!((parts.scalar, parts.rejection), (3.0, dvec2(0.0, 4.0)));
/// # Ok::<(), carom::geometry::Degenerate>(())
/// ```
pub fn project<V: Vector>(v: V, onto: V) -> Result<Projection<V>, Degenerate> {
    let direction = direction(onto)?;
    let scalar = v.dot(direction);
    Degenerate::require_finite(&[scalar])?;
    let vector = direction * scalar;
    Ok(Projection {
        scalar,
        vector,
        rejection: v - vector,
    })
}

/// `v` after a bounce: v − (1 + e)(v · n̂) n̂, where e is the restitution.
///
/// A velocity that is already leaving comes back unchanged. `normal` need not have unit length.
///
/// ```
/// use carom::{geometry::reflect, glam::dvec2};
/// assert_eq!(reflect(dvec2(3.0, -4.0), dvec2(0.0, 2.0), 0.5), Ok(dvec2(3.0, 2.0)));
/// ```
pub fn reflect<V: Vector>(v: V, normal: V, restitution: f64) -> Result<V, Degenerate> {
    Degenerate::require_finite(&[restitution])?;
    let parts = project(v, normal)?;
    if parts.scalar >= 0.0 {
        return Ok(v); // Already leaving: a bounce would throw it back in.
    }
    // Keep the part along the surface. Turn the part along the normal round, and scale it.
    Ok(parts.rejection - parts.vector * restitution)
}

/// The angle between two directions, from 0 to π: 2 atan2(|â − b̂|, |â + b̂|).
///
/// The textbook acos(â · b̂) loses half its digits near both ends, and gives NaN when the cosine
/// rounds past 1. This form is William Kahan's.
///
/// ```
/// use carom::{geometry::angle_between, glam::dvec2};
/// assert_eq!(angle_between(dvec2(2.0, 3.0), dvec2(2.0, 3.0)), Ok(0.0));
/// ```
pub fn angle_between<V: Vector>(a: V, b: V) -> Result<f64, Degenerate> {
    let a = direction(a)?;
    let b = direction(b)?;
    // Two unit vectors span a rhombus, whose diagonals are 2 sin(θ/2) and 2 cos(θ/2) long.
    let half_angle = libm::atan2(length(a - b), length(a + b));
    Ok(2.0 * half_angle)
}

/// The unit vector along `v`, or why there is none.
pub(super) fn direction<V: Vector>(v: V) -> Result<V, Degenerate> {
    if !v.is_finite() {
        return Err(Degenerate::NotFinite);
    }
    unit(v).ok_or(Degenerate::ZeroVector)
}
