//! Anything that an impulse can act on, as a step sees it.
//!
//! A world's parts are its bodies, then the ground, then each obstacle that is moving. The ground and
//! the obstacles have an inverse mass of zero, so the same sums serve for all of them.

use glam::DVec2;

/// In m/s, and in radians a second. They keep every product finite.
const TOP_SPEED: f64 = 1e6;
const TOP_SPIN: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Part {
    pub velocity: DVec2,
    pub spin: f64,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    pub position: DVec2,
    pub angle: f64,
    /// How its velocity and spin have lately been changing. They are only used to look ahead.
    pub acceleration: DVec2,
    pub spin_acceleration: f64,
}

impl Part {
    pub fn is_free(&self) -> bool {
        self.inverse_mass > 0.0
    }

    /// v + ω × r, for the point that is at `arm` from its centre.
    pub fn velocity_at(&self, arm: DVec2) -> DVec2 {
        self.velocity + arm.perp() * self.spin
    }

    pub fn apply_impulse(&mut self, impulse: DVec2, arm: DVec2) {
        self.velocity += impulse * self.inverse_mass;
        self.spin += arm.perp_dot(impulse) * self.inverse_inertia;
    }

    pub fn at_rest(&self) -> Self {
        Self {
            velocity: DVec2::ZERO,
            spin: 0.0,
            ..*self
        }
    }

    /// From what it was like `seconds` ago. That counts for less if it is less than the `usual` time.
    pub fn note_acceleration(&mut self, before: &Self, seconds: f64, usual: f64) {
        let unexpected = self.velocity - before.velocity - self.acceleration * seconds;
        self.acceleration += unexpected / usual;
        let unexpected_spin = self.spin - before.spin - self.spin_acceleration * seconds;
        self.spin_acceleration += unexpected_spin / usual;
    }

    /// How fast it is likely to be spinning, on the whole, in the next `seconds`.
    pub fn coming_spin(&self, seconds: f64) -> f64 {
        let mean = self.spin + self.spin_acceleration * seconds / 2.0;
        self.spin.abs().max(mean.abs())
    }

    pub fn drift(&mut self, seconds: f64) {
        self.position += self.velocity * seconds;
        self.angle += self.spin * seconds;
    }

    pub fn cap_speeds(&mut self) {
        self.velocity = self.velocity.clamp_length_max(TOP_SPEED);
        self.spin = self.spin.clamp(-TOP_SPIN, TOP_SPIN);
    }
}
