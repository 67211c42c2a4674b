//! The contacts between the balls of a pile, for one slice.

use super::links::Links;
use super::particle::Particle;
use super::spring::Spring;
use crate::physics::crowd::body::Body;
use crate::physics::crowd::vector::Vector;

/// Balls may touch in a slice if they are this near, as a share of the distance at which they do touch,
/// once their speed has been allowed for.
const NEAR: f64 = 1.04;
/// They will pass each other by, if they are going to miss by this much.
pub const CLEAR: f64 = 1.1;

/// The part of a contact that the inner loops use.
pub struct Pair<V> {
    pub balls: [u32; 2],
    /// From the second ball to the first. It is the same all through the slice.
    pub normal: V,
    /// At the start of the slice.
    pub start_gap: f64,
    pub gap: f64,
    pub effective_mass: f64,
    /// The total for one substep.
    pub impulse: f64,
    /// The sum over all the substeps.
    pub pushed: f64,
}

/// Where a pair's link is.
#[derive(Clone, Copy)]
pub struct Origin {
    pub colour: u32,
    pub place: u32,
}

/// A contact for each link whose balls could touch. Each takes over its link's force.
pub fn prepare<V: Vector>(
    links: &mut Links<V>,
    bodies: &[Body<V>],
    particles: &[Particle<V>],
    seconds: f64,
    substep: f64,
) -> (Vec<Pair<V>>, Vec<Origin>) {
    let count = links.by_colour.iter().map(Vec::len).sum();
    let mut pairs = Vec::with_capacity(count);
    let mut origins = Vec::with_capacity(count);
    for (colour, links) in (0..).zip(&mut links.by_colour) {
        for (place, link) in (0..).zip(links) {
            let force = std::mem::take(&mut link.force);
            let [a, b] = link.balls.map(|ball| ball as usize);
            let offset = bodies[a].path.position - bodies[b].path.position;
            let distance = offset.length();
            let reach = bodies[a].radius + bodies[b].radius;
            if distance > NEAR * reach {
                let shift = (particles[a].velocity - particles[b].velocity) * seconds;
                let is_too_far = distance > NEAR * reach + shift.length();
                if is_too_far || would_pass(offset, shift, reach) {
                    continue;
                }
            }
            let normal = if distance > 0.0 {
                offset * distance.recip()
            } else {
                arbitrary_direction(a + 2 * b)
            };
            pairs.push(Pair {
                balls: link.balls,
                normal,
                start_gap: distance - reach,
                gap: distance - reach,
                effective_mass: 1.0 / (particles[a].inverse_mass + particles[b].inverse_mass),
                impulse: force * substep,
                pushed: 0.0,
            });
            origins.push(Origin { colour, place });
        }
    }
    (pairs, origins)
}

/// A contact is a flat barrier for the whole slice, which would stop a ball that was going to pass by.
pub fn would_pass<V: Vector>(offset: V, shift: V, reach: f64) -> bool {
    let heading = shift.normalize_or(V::ZERO);
    let miss = offset.reject_from_normalized(heading).length();
    shift != V::ZERO && miss > CLEAR * reach
}

/// Balls on one spot part in directions that depend on which they are, or they would form a line.
fn arbitrary_direction<V: Vector>(seed: usize) -> V {
    let mut direction = V::ZERO;
    for axis in 0..V::AXES {
        direction[axis] = libm::sin((seed * (axis + 1)) as f64 + axis as f64);
    }
    direction.normalize_or(V::UP)
}

impl<V: Vector> Pair<V> {
    pub fn indices(&self) -> [usize; 2] {
        self.balls.map(|ball| ball as usize)
    }

    pub fn parting_speed(&self, particles: &[Particle<V>]) -> f64 {
        let [a, b] = self.indices();
        self.normal
            .dot(particles[a].velocity - particles[b].velocity)
    }

    pub fn apply(&self, impulse: f64, particles: &mut [Particle<V>]) {
        let [a, b] = self.indices();
        particles[a].push(self.normal * impulse);
        particles[b].push(self.normal * -impulse);
    }

    pub fn add_to_support(&self, particles: &mut [Particle<V>]) {
        let [a, b] = self.indices();
        particles[a].support += self.normal * self.impulse;
        particles[b].support -= self.normal * self.impulse;
    }
}

pub fn push<V: Vector>(pairs: &mut [Pair<V>], particles: &mut [Particle<V>], spring: Spring) {
    for pair in pairs {
        let parting_speed = pair.parting_speed(particles);
        let impulse = spring.push(pair.impulse, pair.effective_mass, pair.gap, parting_speed);
        pair.apply(impulse - pair.impulse, particles);
        pair.impulse = impulse;
    }
}

pub fn relax<V: Vector>(pairs: &mut [Pair<V>], particles: &mut [Particle<V>], spring: Spring) {
    for pair in pairs {
        let [a, b] = pair.indices();
        pair.gap = pair.start_gap + pair.normal.dot(particles[a].moved - particles[b].moved);
        let parting_speed = pair.parting_speed(particles);
        let impulse = spring.relax(pair.impulse, pair.effective_mass, pair.gap, parting_speed);
        pair.apply(impulse - pair.impulse, particles);
        pair.impulse = impulse;
        pair.pushed += impulse;
        pair.add_to_support(particles);
    }
}
