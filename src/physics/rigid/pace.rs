//! How long the next substep is.
//!
//! A quiet scene takes a whole step at once. A step is cut up where things turn or swing quickly, and
//! at the moment of each impact. That last is the *continuous collision* that stops a fast body at a
//! thin wall.

use super::constraints::Clock;
use super::impact::Horizon;
use super::pairs::Other;
use super::{Link, World};
use crate::physics::Approximation;

/// The most that a substep should take, in radians: of the turn of a polygon that is near something,
const TURN: f64 = 0.1;
/// of the turn of a joint, and of the swing of a spring.
const SWING: f64 = 0.04;
/// A taut chain rings like a string, and is only stable if it goes through less than this of that.
const RINGING: f64 = 0.5;
/// To stay stable, a step may have this many substeps, whatever its budget.
pub const MOST_FOR_STABILITY: f64 = 64.0;
/// A substep is a sliver if it is less than this share of what the scene could take.
const SLIVER: f64 = 0.25;
/// An impact that is due within this share of a step is due now.
const INSTANT: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The length of a substep that no impact cuts short.
    pub length: f64,
    /// The same, unless that is only a sliver at the end of a step.
    pub usual: f64,
    /// Whether the budget allows a cut at an impact.
    pub can_cut: bool,
    /// Whether it is longer than it should be.
    pub is_hasty: bool,
}

/// Substeps a second.
#[derive(Default)]
struct Rates {
    for_accuracy: f64,
    for_stability: f64,
}

impl Pace {
    pub fn horizon(self, clock: Clock) -> Horizon {
        let dt = clock.dt;
        // With no cut to wait for, a bounce is made early, from a little way off. That keeps its energy.
        let for_a_bounce = if self.can_cut {
            INSTANT * dt
        } else {
            self.length
        };
        Horizon {
            for_a_bounce,
            for_a_stop: INSTANT * dt,
            clock,
        }
    }
}

impl World {
    /// For a stretch that has `left` seconds to go.
    pub(super) fn pace(&self, left: f64) -> Pace {
        let mut rates = Rates::default();
        self.add_rates_of_contacts(&mut rates);
        self.add_rates_of_joints(&mut rates);

        let wanted = left * rates.for_accuracy.max(rates.for_stability);
        let needed = left
            * rates
                .for_stability
                .min(MOST_FOR_STABILITY / self.settings.dt);
        let affordable = self.budget.substeps_left();
        let count = (wanted.min(affordable).max(needed) - INSTANT)
            .ceil()
            .max(1.0);
        Pace {
            length: left / count,
            usual: (left / count).max(SLIVER * self.settings.dt.min(left / wanted)),
            can_cut: affordable >= count + 1.0,
            is_hasty: wanted > 2.0 * count,
        }
    }

    fn add_rates_of_contacts(&self, rates: &mut Rates) {
        let dt = self.settings.dt;
        let mut fastest_spin: f64 = 0.0;
        for pair in self.pairs.iter().filter(|pair| !pair.manifold.is_empty()) {
            let [a, b] = self.parts_of(pair);
            let is_polygon = |body: usize| self.bodies[body].radius() == 0.0;
            if is_polygon(a) {
                fastest_spin = fastest_spin.max(self.parts[a].coming_spin(dt));
            }
            if matches!(pair.other, Other::Solid(_)) || is_polygon(b) {
                fastest_spin = fastest_spin.max(self.parts[b].coming_spin(dt));
            }
        }
        rates.for_accuracy = rates.for_accuracy.max(fastest_spin / TURN);
    }

    fn add_rates_of_joints(&self, rates: &mut Rates) {
        if self.joints.is_empty() {
            return;
        }
        let spring_rate = self.spring_rates().into_iter().fold(0.0, f64::max).sqrt();
        let mut swing_rate = spring_rate;
        let mut ringing_squared: f64 = 0.0;
        for (index, joint) in self.joints.iter().enumerate() {
            let [a, b] = joint.parts(self.ground()).map(|part| &self.parts[part]);
            let force = self.joint_load(index);
            // A force that pulls on an arm swings the body like a pendulum: ω² = F r / I.
            for (part, anchor) in [a, b].into_iter().zip(joint.anchors) {
                let arm = anchor.local.length();
                if arm > 0.0 {
                    swing_rate = swing_rate.max(part.coming_spin(self.settings.dt));
                    ringing_squared = ringing_squared.max(2.0 * force * arm * part.inverse_inertia);
                }
            }
            // A rod or a rope is itself a pendulum: ω² = F / m l.
            if let Link::Rod(length) | Link::Rope(length) = joint.link {
                let speed = (a.velocity - b.velocity).length();
                swing_rate = swing_rate.max(speed / length);
                let inverse_mass = a.inverse_mass + b.inverse_mass;
                ringing_squared = ringing_squared.max(2.0 * force * inverse_mass / length);
            }
        }
        rates.for_accuracy = rates.for_accuracy.max(swing_rate / SWING);
        let ringing_rate = ringing_squared.sqrt().max(swing_rate);
        rates.for_stability = ringing_rate / RINGING;
    }

    fn joint_load(&self, index: usize) -> f64 {
        let [along, across, ..] = self.joints[index].forces;
        along.abs() + across.abs()
    }

    /// The length of the next substep: up to the next impact, if that is sooner and can be afforded.
    /// Marks the constraints whose impacts come within the pace's length.
    pub(super) fn cut(&mut self, pace: Pace) -> f64 {
        let dt = self.settings.dt;
        let clock = self.clock();
        let mut soonest = f64::INFINITY;
        for (constraint, row) in self.system.constraints.iter_mut().zip(&self.system.rows) {
            constraint.is_arriving = false;
            if constraint.force <= 0.0
                && let Some(time) = constraint.time_of_impact(row, &self.parts, clock)
                && time <= pace.length * (1.0 + INSTANT)
            {
                constraint.is_arriving = true;
                // One that is due now has been given up on, and a cut would not help it.
                if time > INSTANT * dt {
                    soonest = soonest.min(time);
                }
            }
        }
        if pace.is_hasty || (soonest < pace.length && !pace.can_cut) {
            self.approximations.insert(Approximation::Haste);
            self.is_wary = true;
        }
        if pace.can_cut {
            soonest.min(pace.length)
        } else {
            pace.length
        }
    }
}
