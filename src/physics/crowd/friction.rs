//! Spin, and the friction of the ground that causes it. Impulses are for each kilogram.
//!
//! Each friction impulse is a running total, and it is the total that Coulomb's law limits, as in Erin
//! Catto's sequential impulses. Balls do not rub on one another.

use glam::{DQuat, DVec3};

/// A solid sphere's moment of inertia, over its mass and the square of its radius.
const INERTIA: f64 = 2.0 / 5.0;

/// What a ball that can spin has besides its body.
#[derive(Clone, Copy, Debug)]
pub struct Roller {
    pub radius: f64,
    pub friction: f64,
    pub rolling_resistance: f64,
    pub orientation: DQuat,
    pub spin: DVec3,
    /// The rate of change of its spin, for as long as its path lasts.
    pub spin_rate: DVec3,
}

/// A surface that presses on a ball.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    /// Where the impulses act.
    pub normal: DVec3,
    /// Where the ball will touch by the time that they have acted.
    pub end_normal: DVec3,
    pub normal_impulse: f64,
    pub friction_impulse: DVec3,
}

impl Grip {
    /// For a push that is over at once.
    pub fn sudden(normal: DVec3, normal_impulse: f64) -> Self {
        Self {
            normal,
            end_normal: normal,
            normal_impulse,
            friction_impulse: DVec3::ZERO,
        }
    }
}

impl Roller {
    pub fn is_rough(&self) -> bool {
        self.friction > 0.0 || self.rolling_resistance > 0.0
    }

    /// I / m.
    pub fn inertia(&self) -> f64 {
        INERTIA * self.radius * self.radius
    }

    /// ½ (I / m) ω².
    pub fn energy(&self) -> f64 {
        self.inertia() * self.spin.length_squared() / 2.0
    }

    pub fn advance(&mut self, seconds: f64) {
        let mean_spin = self.spin + self.spin_rate * (seconds / 2.0);
        let turn = DQuat::from_scaled_axis(mean_spin * seconds);
        self.orientation = (turn * self.orientation).normalize();
        self.spin += self.spin_rate * seconds;
    }

    /// The velocity of the point that touches a surface. That is at −r n from the centre, so it moves
    /// at v + ω × (−r n).
    pub fn contact_velocity(&self, velocity: DVec3, normal: DVec3) -> DVec3 {
        velocity - self.spin.cross(normal) * self.radius
    }

    /// How it slides over a still surface. This is zero when it rolls.
    pub fn slip(&self, velocity: DVec3, normal: DVec3) -> DVec3 {
        let contact_velocity = self.contact_velocity(velocity, normal);
        contact_velocity.reject_from_normalized(normal)
    }

    /// Brings a grip's friction as near to stopping the slip as its push allows, and returns how much
    /// that changed it.
    pub fn rub(&mut self, velocity: &mut DVec3, grip: &mut Grip) -> f64 {
        let contact_velocity = self.contact_velocity(*velocity, grip.end_normal);
        let slip = contact_velocity.reject_from_normalized(grip.normal);
        // An impulse at the surface changes the slip by itself, and by 1 / INERTIA times as much again
        // through the spin.
        let inverse_effective_mass = 1.0 + 1.0 / INERTIA;
        let to_stop_slip = grip.friction_impulse - slip / inverse_effective_mass;
        // Coulomb's law: friction is at most μ times the push.
        let allowed = to_stop_slip.clamp_length_max(self.friction * grip.normal_impulse);
        let change = allowed - grip.friction_impulse;
        grip.friction_impulse += change;
        *velocity += change;
        // Δω = (−r n × J) / (INERTIA r²).
        self.spin += change.cross(grip.normal) / (INERTIA * self.radius);
        change.length()
    }

    /// The most that rolling resistance can change the spin, under pushes that add up to `load`.
    pub fn most_braking(&self, load: f64) -> f64 {
        self.rolling_resistance * load / (INERTIA * self.radius)
    }

    /// Brings `braking`, the change that rolling resistance has made to the spin, as near to stopping
    /// it as the load allows. Returns how much that changed the speed of its surface.
    pub fn brake(&mut self, braking: &mut DVec3, load: f64) -> f64 {
        let allowed = (*braking - self.spin).clamp_length_max(self.most_braking(load));
        let change = allowed - *braking;
        *braking += change;
        self.spin += change;
        change.length() * self.radius
    }
}
