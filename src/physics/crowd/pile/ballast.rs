//! Lets light balls in a pile hold up a heavy one.
//!
//! A spring is only as stiff as its lighter ball is massive, so a heavy ball would sink straight through
//! light ones. A ball that is being squashed is therefore given more inertia, though no more weight, until
//! it can bear its load. When all the balls weigh about the same, none is given any.

use super::pairs::Pair;
use super::particle::Particle;
use super::scale::Scale;
use crate::physics::crowd::body::Body;
use crate::physics::crowd::vector::Vector;

/// The springs can hold up a ball this many times as heavy as the one below, with no help.
const MASS_RATIO: f64 = 4.0;
/// A ball that is squashed by more than this many radii gains inertia.
const SQUASHED: f64 = 0.03;
/// The most that its inertia is multiplied by in a slice.
const FASTEST_GAIN: f64 = 2.0;
/// What it is multiplied by in a slice in which nothing presses on the ball.
const LOSS: f64 = 0.9;
/// Ballast is only there to bear a load. It loses this share of its speed in each slice, or it would fling
/// the load back up.
const DAMPING: f64 = 0.1;

#[derive(Clone, Debug, Default)]
pub struct Ballast {
    /// For each ball, or none at all.
    inertias: Vec<f64>,
}

impl Ballast {
    pub fn inertia<V>(&self, ball: usize, body: &Body<V>) -> f64 {
        match self.inertias.get(ball) {
            Some(inertia) => inertia.max(body.mass),
            None => body.mass,
        }
    }

    /// Learns from the slice that has just been solved.
    pub fn adjust<V: Vector>(
        &mut self,
        pairs: &[Pair<V>],
        particles: &mut [Particle<V>],
        bodies: &[Body<V>],
        scale: Scale,
    ) {
        let most = scale.heaviest / MASS_RATIO;
        if most <= scale.lightest {
            return self.inertias.clear();
        }
        let mut depths = vec![None; bodies.len()];
        for pair in pairs.iter().filter(|pair| pair.impulse > 0.0) {
            for ball in pair.indices() {
                let depth: &mut f64 = depths[ball].get_or_insert(0.0);
                *depth = depth.max(-pair.gap);
            }
        }
        self.inertias.resize(bodies.len(), 0.0);
        for (ball, body) in bodies.iter().enumerate() {
            let old = self.inertia(ball, body);
            let factor = match depths[ball] {
                Some(depth) => (depth / (SQUASHED * body.radius)).clamp(1.0, FASTEST_GAIN),
                None => LOSS,
            };
            let new = (old * factor).min(most).max(body.mass);
            // What is added starts at rest, so that it brings no momentum with it.
            let moving = body.mass + (old.min(new) - body.mass) * (1.0 - DAMPING);
            particles[ball].velocity *= moving / new;
            self.inertias[ball] = if body.is_piled() { new } else { 0.0 };
        }
    }
}
