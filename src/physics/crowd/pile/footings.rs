//! The contacts between the balls of a pile and the ground, for one slice.

use glam::DVec3;

use super::pairs::would_pass;
use super::particle::Particle;
use super::spring::Spring;
use crate::geometry::Parts;
use crate::physics::crowd::body::{Body, SLOP};
use crate::physics::crowd::friction::{Grip, Roller};
use crate::physics::crowd::ground::{Ground, Separation};
use crate::physics::crowd::slice::Slice;
use crate::physics::crowd::vector::Vector;

/// How far beyond its own travel a ball looks for the ground, in radii. Others may push it that far.
const LOOK_OUT: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Footing<V, S> {
    pub ball: usize,
    pub surface: S,
    /// At the start of the slice.
    pub separation: Separation<V>,
    pub gap: f64,
    /// The total for one substep.
    pub impulse: f64,
    /// The sum over all the substeps.
    pub pushed: f64,
}

/// Adds a footing for each surface that a ball could touch. Returns how far it is sure to be able to move
/// without sinking halfway into any.
pub fn find<G: Ground>(
    ball: usize,
    body: &Body<G::Vector>,
    slice: &Slice<'_, G>,
    footings: &mut Vec<Footing<G::Vector, G::Surface>>,
) -> f64 {
    let center = body.path.position;
    let reach = LOOK_OUT * body.radius + body.path.velocity.length() * slice.length();
    let mut near = Vec::new();
    let found = |surface, separation| near.push((surface, separation));
    slice.ground.near(
        center,
        body.sphere(),
        reach,
        [slice.start, slice.end],
        found,
    );

    let mut clearance = reach;
    for (_, separation) in &near {
        let is_still = separation.velocity == Vector::ZERO;
        clearance = if is_still {
            clearance.min(separation.gap)
        } else {
            f64::NEG_INFINITY
        };
    }

    let nearest_point = |it: &Separation<G::Vector>| center - it.normal * (body.radius + it.gap);
    for &(surface, separation) in &near {
        if slice.ground.catches(surface) {
            continue;
        }
        if !separation.is_flat {
            // A corner that is level with a neighbouring face is only a seam, and must not trip the ball.
            let point = nearest_point(&separation);
            let hides = |(_, face): &(_, Separation<G::Vector>)| {
                face.is_flat && face.normal.dot(point - nearest_point(face)) <= SLOP * body.radius
            };
            let shift = (body.path.velocity - separation.velocity) * slice.length();
            let is_convex = slice.ground.is_convex(surface);
            if near.iter().any(hides)
                || (is_convex && would_pass(center - point, shift, body.radius))
            {
                continue;
            }
        }
        footings.push(Footing {
            ball,
            surface,
            separation,
            gap: separation.gap,
            impulse: 0.0,
            pushed: 0.0,
        });
    }
    (clearance + body.radius / 2.0).max(0.0)
}

impl<V: Vector, S> Footing<V, S> {
    pub fn parting_speed(&self, particle: &Particle<V>) -> f64 {
        self.separation
            .normal
            .dot(particle.velocity - self.separation.velocity)
    }

    fn set_impulse(&mut self, impulse: f64, particle: &mut Particle<V>) {
        particle.push(self.separation.normal * (impulse - self.impulse));
        self.impulse = impulse;
    }

    pub fn push(&mut self, particle: &mut Particle<V>, spring: Spring) {
        let mass = 1.0 / particle.inverse_mass;
        let impulse = spring.push(self.impulse, mass, self.gap, self.parting_speed(particle));
        self.set_impulse(impulse, particle);
    }

    /// `elapsed` is the time since the start of the slice.
    pub fn relax(&mut self, particle: &mut Particle<V>, spring: Spring, elapsed: f64) {
        let moved = particle.moved - self.separation.velocity * elapsed;
        self.gap = self.separation.gap + self.separation.normal.dot(moved);
        let mass = 1.0 / particle.inverse_mass;
        let impulse = spring.relax(self.impulse, mass, self.gap, self.parting_speed(particle));
        self.set_impulse(impulse, particle);
        self.pushed += impulse;
        particle.support += self.separation.normal * impulse;
    }

    /// Applies one substep's friction and rolling resistance.
    pub fn rub(&self, particle: &mut Particle<V>, roller: &mut Roller) {
        let load = self.impulse * particle.inverse_mass;
        let mut velocity = particle.velocity.to_space();
        roller.brake(&mut DVec3::default(), load);
        roller.rub(
            &mut velocity,
            &mut Grip::sudden(self.separation.normal.to_space(), load),
        );
        particle.velocity = V::from_space(velocity);
    }
}
