//! Moves the balls of a pile through one slice.

use super::footings::Footing;
use super::pairs::{self, Pair};
use super::particle::Particle;
use super::scale::Scale;
use super::spring::Spring;
use crate::geometry::Parts;
use crate::physics::crowd::body::{Body, SLOP};
use crate::physics::crowd::friction::Roller;
use crate::physics::crowd::ground::{Ground, Partner, Separation};
use crate::physics::crowd::path::Path;
use crate::physics::crowd::report::{Impact, Report};
use crate::physics::crowd::slice::Slice;
use crate::physics::crowd::slide::move_and_slide;
use crate::physics::crowd::vector::Vector;

pub const SUBSTEPS: u32 = 4;
/// The fastest that an overlap is pushed out, in radii for each swing of a spring.
const PUSH_OUT: f64 = 0.1;
/// A spring is shown at most this many times the overlap that its last force would make,
const LEEWAY: f64 = 2.0;
/// and at most this many radii.
const DEEP: f64 = 0.5;
/// The share of any more overlap that is undone in each slice.
const NUDGE: f64 = 0.3;

pub struct SoftStep<'a, G: Ground> {
    pub slice: &'a Slice<'a, G>,
    pub scale: Scale,
    /// The balls that are in the pile.
    pub members: Vec<Member<G::Vector>>,
    /// One for each ball of the crowd.
    pub particles: Vec<Particle<G::Vector>>,
    pub pairs: Vec<Pair<G::Vector>>,
    pub footings: Vec<Footing<G::Vector, G::Surface>>,
}

pub struct Member<V> {
    pub ball: usize,
    /// The impulse of its pull over one substep.
    pub weight: V,
    /// How far it can move without sinking halfway into the ground.
    pub clearance: f64,
}

impl<G: Ground> SoftStep<'_, G> {
    /// The springs between balls, and those against the ground.
    fn springs(&self) -> [Spring; 2] {
        let hertz = 1.0 / self.scale.period(self.slice.dt).max(self.slice.length());
        let top_speed = PUSH_OUT * self.scale.radius * hertz;
        // The ground has the whole pile's weight on it, and only one ball to move.
        [hertz, 2.0 * hertz].map(|hertz| Spring::new(hertz, self.substep(), top_speed))
    }

    fn substep(&self) -> f64 {
        self.slice.length() / f64::from(SUBSTEPS)
    }

    /// A spring suits an overlap that its load has made. Any more would fling the balls apart, so that is
    /// hidden from the spring, and undone by the shifts that this returns.
    pub fn take_over_overlaps(&mut self) -> Vec<G::Vector> {
        let [between_balls, with_ground] = self.springs();
        let deepest = DEEP * self.scale.radius;
        let mut nudges = vec![Vector::ZERO; self.particles.len()];
        for pair in &mut self.pairs {
            let earned = LEEWAY * between_balls.depth_under(pair.impulse, pair.effective_mass);
            let excess = -pair.gap - earned.min(deepest);
            if excess > 0.0 {
                let [a, b] = pair.indices();
                let shift = pair.normal * (NUDGE * excess * pair.effective_mass);
                nudges[a] += shift * self.particles[a].inverse_mass;
                nudges[b] -= shift * self.particles[b].inverse_mass;
                pair.gap += excess;
                pair.start_gap += excess;
            }
        }
        for footing in &mut self.footings {
            let mass = 1.0 / self.particles[footing.ball].inverse_mass;
            let earned = LEEWAY * with_ground.depth_under(footing.impulse, mass);
            let excess = -footing.gap - earned.min(deepest);
            if excess > 0.0 {
                // A lift makes energy, so an overlap that is no more than touching is left.
                let lift = NUDGE * (excess - SLOP * self.scale.radius).max(0.0);
                nudges[footing.ball] += footing.separation.normal * lift;
                footing.gap += excess;
                footing.separation.gap += excess;
            }
        }
        nudges
    }

    pub fn solve(&mut self, rollers: &mut [Roller]) {
        let substep = self.substep();
        let [between_balls, with_ground] = self.springs();
        let particles = &mut self.particles[..];
        for pair in &self.pairs {
            pair.add_to_support(particles);
        }
        for footing in &self.footings {
            particles[footing.ball].support += footing.separation.normal * footing.impulse;
        }
        for done in 1..=SUBSTEPS {
            for member in &self.members {
                let particle = &mut particles[member.ball];
                particle.push(member.weight + particle.support);
                particle.support = Vector::ZERO;
            }
            // The ground comes last, so that it has the last word.
            pairs::push(&mut self.pairs, particles, between_balls);
            for footing in &mut self.footings {
                footing.push(&mut particles[footing.ball], with_ground);
                if let Some(roller) = rollers.get_mut(footing.ball) {
                    footing.rub(&mut particles[footing.ball], roller);
                }
            }
            for member in &self.members {
                let particle = &mut particles[member.ball];
                particle.moved += particle.velocity * substep;
            }
            pairs::relax(&mut self.pairs, particles, between_balls);
            for footing in &mut self.footings {
                let elapsed = substep * f64::from(done);
                footing.relax(&mut particles[footing.ball], with_ground, elapsed);
            }
        }
    }

    /// The contacts have only stopped the balls. This gives back the speed that each impact should keep.
    /// `bodies` are still as they were at the start.
    pub fn bounce(
        &mut self,
        bodies: &[Body<G::Vector>],
        report: &mut Report<G::Vector, G::Surface>,
    ) {
        let least_speed = self.scale.resting_speed(self.slice.dt);
        let time = self.slice.end;
        for pair in &mut self.pairs {
            let [a, b] = pair.indices();
            let incoming = bodies[a].path.velocity;
            let closing_speed = pair.normal.dot(bodies[b].path.velocity - incoming);
            if closing_speed <= least_speed || pair.pushed == 0.0 {
                continue;
            }
            let restitution = bodies[a].restitution.min(bodies[b].restitution);
            let blow = Blow {
                closing_speed,
                parting_speed: pair.parting_speed(&self.particles),
                taken: pair.pushed / pair.effective_mass,
            };
            pair.apply(
                pair.effective_mass * blow.rebound(restitution),
                &mut self.particles,
            );
            report.impacts.push(Impact {
                ball: a,
                partner: Partner::Ball(b),
                time,
                center: bodies[a].path.position + self.particles[a].moved,
                separation: Separation {
                    normal: pair.normal,
                    gap: pair.gap,
                    is_flat: false,
                    velocity: bodies[b].path.velocity,
                },
                incoming,
                outgoing: self.particles[a].velocity,
                partner_outgoing: self.particles[b].velocity,
                is_exact: false,
            });
        }

        for footing in &self.footings {
            let body = &bodies[footing.ball];
            let Separation {
                normal, velocity, ..
            } = footing.separation;
            let incoming = body.path.velocity - velocity;
            let closing_speed = -normal.dot(incoming);
            if closing_speed <= least_speed || footing.pushed == 0.0 {
                continue;
            }
            let particle = &mut self.particles[footing.ball];
            let center = body.path.position + particle.moved;
            if let Some(outgoing) =
                self.slice
                    .ground
                    .deflect(footing.surface, center, incoming, time)
            {
                particle.velocity = velocity + outgoing;
            } else {
                let blow = Blow {
                    closing_speed,
                    parting_speed: footing.parting_speed(particle),
                    taken: footing.pushed * particle.inverse_mass,
                };
                particle.velocity += normal * blow.rebound(body.restitution);
            }
            report.impacts.push(Impact {
                ball: footing.ball,
                partner: Partner::Surface(footing.surface),
                time,
                center,
                separation: Separation {
                    gap: footing.gap,
                    ..footing.separation
                },
                incoming: body.path.velocity,
                outgoing: particle.velocity,
                partner_outgoing: velocity,
                is_exact: false,
            });
        }
    }

    /// Sets each ball on the straight line to where it ends the slice.
    pub fn finish(&self, bodies: &mut [Body<G::Vector>], nudges: &[G::Vector]) {
        let seconds = self.slice.length();
        for member in &self.members {
            let body = &mut bodies[member.ball];
            let particle = &self.particles[member.ball];
            let shift = particle.moved + nudges[member.ball].clamp_length_max(body.radius / 2.0);
            if shift.length_squared() < member.clearance * member.clearance {
                body.head_for(body.path.position + shift, particle.velocity, seconds);
            } else {
                let path = Path::straight(body.path.position, shift / seconds);
                let slide = move_and_slide(
                    self.slice.ground,
                    path,
                    body.sphere(),
                    self.slice.start,
                    seconds,
                );
                body.head_for(slide.position, slide.unblocked(particle.velocity), seconds);
            }
        }
    }
}

/// An impact that the springs have dealt with.
struct Blow {
    /// At the start of the slice.
    closing_speed: f64,
    /// At its end.
    parting_speed: f64,
    /// The speed that this contact's own impulses have taken away.
    taken: f64,
}

impl Blow {
    /// The parting speed to add.
    fn rebound(&self, restitution: f64) -> f64 {
        let by_newtons_rule = restitution * self.closing_speed - self.parting_speed;
        // If other contacts did most of the stopping, that would make energy. Poisson's rule gives back
        // only a share of what this one took.
        let still_closing = (-self.parting_speed).max(0.0);
        let by_poissons_rule = still_closing + restitution * (self.taken + still_closing);
        by_newtons_rule.min(by_poissons_rule).max(0.0)
    }
}
