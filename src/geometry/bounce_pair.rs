//! Two bodies that bounce off each other.
//!
//! An impulse j along the normal n̂ changes one velocity by j n̂ / m₁, and the other by −j n̂ / m₂, so
//! momentum is kept whatever j is. The speed at which they close in drops by j (1/m₁ + 1/m₂).
//! Newton's rule asks that they part at e times that speed, which gives
//!
//! ```text
//! j = (1 + e) × closing speed / (1/m₁ + 1/m₂)
//! ```

use super::{Degenerate, Vector, direction};

/// A bounce between two bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BouncePair<V> {
    /// The normal, made one unit long.
    pub normal: V,
    /// How fast the gap was closing, along the normal. It is negative if they were parting.
    pub closing_speed: f64,
    /// 1 / (1/m₁ + 1/m₂): the mass of one body that would be as hard to stop as this pair.
    pub effective_mass: f64,
    /// The momentum that the first body gains along the normal, and the other loses.
    pub impulse: f64,
    /// The first body's velocity afterwards.
    pub velocity: V,
    /// The other body's velocity afterwards.
    pub other_velocity: V,
}

/// The velocities of two bodies after they meet. `normal` points to the first, and can have any
/// length. Bodies that are already parting get no impulse.
///
/// ```
/// use carom::{geometry::bounce_pair, glam::dvec2};
/// let hit = bounce_pair(dvec2(4.0, 0.0), 1.0, dvec2(0.0, 0.0), 3.0, dvec2(-1.0, 0.0), 1.0)?;
/// assert!(hit.velocity.abs_diff_eq(dvec2(-2.0, 0.0), 1e-15));
/// assert!(hit.other_velocity.abs_diff_eq(dvec2(2.0, 0.0), 1e-15));
/// # Ok::<(), carom::geometry::Degenerate>(())
/// ```
pub fn bounce_pair<V: Vector>(
    velocity: V,
    mass: f64,
    other_velocity: V,
    other_mass: f64,
    normal: V,
    restitution: f64,
) -> Result<BouncePair<V>, Degenerate> {
    let meeting = Meeting::new(velocity, mass, other_velocity, other_mass, normal)?;
    // An impulse would pull parting bodies back together.
    let impulse = meeting.newtons_impulse(restitution).max(0.0);
    Degenerate::require_finite(&[restitution])?;
    meeting.after(impulse)
}

/// Two bodies just before their bounce. The shortcuts choose the impulse in other ways.
pub(super) struct Meeting<V> {
    before: BouncePair<V>,
    mass: f64,
    other_mass: f64,
}

impl<V: Vector> Meeting<V> {
    pub(super) fn new(
        velocity: V,
        mass: f64,
        other_velocity: V,
        other_mass: f64,
        normal: V,
    ) -> Result<Self, Degenerate> {
        Degenerate::require_finite(&[mass, other_mass])?;
        if mass <= 0.0 || other_mass <= 0.0 {
            return Err(Degenerate::NoMass);
        }
        let normal = direction(normal)?;
        let before = BouncePair {
            normal,
            closing_speed: (other_velocity - velocity).dot(normal),
            effective_mass: 1.0 / (1.0 / mass + 1.0 / other_mass),
            impulse: 0.0,
            velocity,
            other_velocity,
        };
        Degenerate::require_finite(&[before.closing_speed, 1.0 / before.effective_mass])?;
        Ok(Self {
            before,
            mass,
            other_mass,
        })
    }

    /// The impulse that turns the closing speed round, and scales it by `restitution`.
    pub(super) fn newtons_impulse(&self, restitution: f64) -> f64 {
        (1.0 + restitution) * self.before.effective_mass * self.before.closing_speed
    }

    /// The bodies after equal and opposite impulses.
    pub(super) fn after(&self, impulse: f64) -> Result<BouncePair<V>, Degenerate> {
        let before = self.before;
        let velocity = before.velocity + before.normal * (impulse / self.mass);
        let other_velocity = before.other_velocity - before.normal * (impulse / self.other_mass);
        if !velocity.is_finite() || !other_velocity.is_finite() {
            return Err(Degenerate::NotFinite);
        }
        Ok(BouncePair {
            impulse,
            velocity,
            other_velocity,
            ..before
        })
    }
}
