//! Moves the balls of a pile through one slice.

use super::footings::Footing;
use super::pairs::{self, Pair};
use super::particle::Particle;
use super::scale::Scale;
use super::spring::Spring;
use crate::geometry::Parts;
use crate::physics::crowd::body::Body;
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
/// No spring acts on an overlap of more radii than this.
const DEEP: f64 = 0.5;
/// The share of such an overlap that is undone in each slice.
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
    /// A spring suits an overlap that a load has made. For any other it would fling the balls apart, so
    /// those are hidden from the springs, and undone by the shifts that this returns.
    pub fn take_over_overlaps(&mut self) -> Vec<G::Vector> {
        let deep = DEEP * self.scale.radius;
        let is_unearned = |gap: f64, impulse: f64| (gap < -deep) | ((gap < 0.0) & (impulse == 0.0));
        let mut nudges = vec![Vector::ZERO; self.particles.len()];
        for pair in &mut self.pairs {
            if is_unearned(pair.gap, pair.impulse) {
                let [a, b] = pair.indices();
                let shift = pair.normal * (-NUDGE * pair.gap * pair.effective_mass);
                nudges[a] += shift * self.particles[a].inverse_mass;
                nudges[b] -= shift * self.particles[b].inverse_mass;
                pair.gap = 0.0;
                pair.start_gap = 0.0;
            }
        }
        for footing in &mut self.footings {
            if is_unearned(footing.gap, footing.impulse) {
                nudges[footing.ball] += footing.separation.normal * (-NUDGE * footing.gap);
                footing.gap = 0.0;
                footing.separation.gap = 0.0;
            }
        }
        nudges
    }

    pub fn solve(&mut self, rollers: &mut [Roller]) {
        let substep = self.slice.length() / f64::from(SUBSTEPS);
        let hertz = 1.0 / self.scale.period(self.slice.dt).max(self.slice.length());
        let top_speed = PUSH_OUT * self.scale.radius * hertz;
        let between_balls = Spring::new(hertz, substep, top_speed);
        // The ground has the whole pile's weight on it, and only one ball to move.
        let with_ground = Spring::new(2.0 * hertz, substep, top_speed);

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
            let shortfall = restitution * closing_speed - pair.parting_speed(&self.particles);
            pair.apply(
                pair.effective_mass * shortfall.max(0.0),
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
                let shortfall = body.restitution * closing_speed - footing.parting_speed(particle);
                particle.velocity += normal * shortfall.max(0.0);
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
