//! What the pile's inner loops need of a ball, kept small so that a great many fit in the cache.

use crate::physics::crowd::vector::Vector;

#[derive(Clone, Copy)]
pub struct Particle<V> {
    pub velocity: V,
    /// Since the start of the slice.
    pub moved: V,
    /// The sum of its contacts' impulses in the last substep. The next starts from them, which is called
    /// *warm starting*.
    pub support: V,
    pub inverse_mass: f64,
}

impl<V: Vector> Particle<V> {
    pub fn new(velocity: V, mass: f64) -> Self {
        Self {
            velocity,
            moved: V::ZERO,
            support: V::ZERO,
            inverse_mass: 1.0 / mass,
        }
    }

    pub fn push(&mut self, impulse: V) {
        self.velocity += impulse * self.inverse_mass;
    }
}
