//! A contact as a stiff, heavily damped spring.

use std::f64::consts::TAU;

const DAMPING_RATIO: f64 = 10.0;

/// A damped spring, integrated implicitly over one substep. See Catto, *Soft Constraints* (2011).
#[derive(Clone, Copy)]
pub struct Spring {
    /// One over the length of a substep.
    per_second: f64,
    /// The speed that it asks for, for each metre of overlap.
    bias_rate: f64,
    /// The share of a rigid contact's impulse that it does without.
    give: f64,
    /// The fastest that it pushes out of an overlap.
    top_speed: f64,
}

impl Spring {
    pub fn new(hertz: f64, substep: f64, top_speed: f64) -> Self {
        let angular_frequency = TAU * hertz;
        let damping = 2.0 * DAMPING_RATIO + substep * angular_frequency;
        let stiffness = substep * angular_frequency * damping;
        Self {
            per_second: 1.0 / substep,
            bias_rate: angular_frequency / damping,
            give: 1.0 / (1.0 + stiffness),
            top_speed,
        }
    }

    /// How far it is squashed, when it gives this impulse in every substep.
    pub fn depth_under(&self, impulse: f64, effective_mass: f64) -> f64 {
        impulse * self.give / ((1.0 - self.give) * self.bias_rate * effective_mass)
    }

    /// A contact's new total impulse. Across a gap, it only stops the balls from closing more than the gap.
    pub fn push(&self, impulse: f64, effective_mass: f64, gap: f64, parting_speed: f64) -> f64 {
        let is_open = gap > 0.0;
        let rate = if is_open {
            self.per_second
        } else {
            self.bias_rate
        };
        let firmness = if is_open { 1.0 } else { 1.0 - self.give };
        let bias = at_least(gap * rate, -self.top_speed);
        let rigid = impulse - effective_mass * (parting_speed + bias);
        at_least(firmness * rigid, 0.0)
    }

    /// The same with no spring, which takes back the speed that pushing out of an overlap has added.
    pub fn relax(&self, impulse: f64, effective_mass: f64, gap: f64, parting_speed: f64) -> f64 {
        let bias = at_least(gap * self.per_second, 0.0);
        at_least(impulse - effective_mass * (parting_speed + bias), 0.0)
    }
}

/// `f64::max` in one instruction, since it need not look out for NaN.
fn at_least(value: f64, least: f64) -> f64 {
    if value > least { value } else { least }
}
