//! Balls that lean on one another in numbers too great to solve exactly.
//!
//! Each contact is a stiff spring, and the springs are taken one at a time over a few substeps. One sweep
//! over them passes a pile's weight down by only one layer. So each starts from the force that it had last
//! time, which lets the sweeps of many steps add up. This is Erin Catto's *soft step*. See *Solver2D*
//! (2024).

mod ballast;
mod footings;
mod links;
mod pairs;
mod particle;
mod scale;
mod soft_step;
mod spring;

use self::ballast::Ballast;
use self::links::Links;
use self::particle::Particle;
use self::scale::Scale;
use self::soft_step::{Member, SUBSTEPS, SoftStep};
use super::body::{Body, SLOP, State};
use super::friction::Roller;
use super::grid::Grid;
use super::ground::{Ground, Partner};
use super::report::Report;
use super::slice::Slice;
use super::vector::Vector;
use crate::physics::Approximation;

/// What a pile remembers from one slice to the next.
#[derive(Clone, Debug)]
pub struct Pile<V, S> {
    is_member: Vec<bool>,
    links: Links<V>,
    ballast: Ballast,
    /// In the order of their balls.
    ground_loads: Vec<GroundLoad<S>>,
}

#[derive(Clone, Copy, Debug)]
struct GroundLoad<S> {
    ball: usize,
    surface: S,
    force: f64,
}

impl<V: Default, S> Default for Pile<V, S> {
    fn default() -> Self {
        Self {
            is_member: Vec::new(),
            links: Links::default(),
            ballast: Ballast::default(),
            ground_loads: Vec::new(),
        }
    }
}

/// Marks a ball as in the pile. Until that has moved, the best guess is that it keeps its velocity.
pub fn take<V: Vector>(body: &mut Body<V>) {
    body.path.acceleration = V::ZERO;
    body.state = State::Piled {
        end_velocity: body.path.velocity,
    };
}

impl<V: Vector, S: Copy + PartialEq> Pile<V, S> {
    pub fn fit(&mut self, balls: usize) {
        self.is_member.resize(balls, false);
        self.links.fit(balls);
    }

    pub fn clear(&mut self) {
        self.is_member.fill(false);
        self.links.clear();
        self.ballast = Ballast::default();
        self.ground_loads.clear();
    }

    pub fn has(&self, ball: usize) -> bool {
        self.is_member.get(ball) == Some(&true)
    }

    pub fn admit(&mut self, ball: usize) {
        self.is_member[ball] = true;
    }

    pub fn expel(&mut self, ball: usize) {
        if self.has(ball) {
            self.is_member[ball] = false;
            self.ground_loads.retain(|load| load.ball != ball);
            for link in self.links.by_colour.iter_mut().flatten() {
                if link.balls.contains(&(ball as u32)) {
                    link.force = 0.0;
                }
            }
        }
    }

    /// Each ball that is being pushed, and what by.
    pub fn loads(&self) -> impl Iterator<Item = (usize, Partner<S>)> {
        let loaded = self.links.iter().filter(|link| link.force > 0.0);
        let by_balls = loaded.map(|it| (it.balls[0] as usize, Partner::Ball(it.balls[1] as usize)));
        let by_ground = self.ground_loads.iter();
        by_balls.chain(by_ground.map(|load| (load.ball, Partner::Surface(load.surface))))
    }

    /// Roughly the memory that a clone takes, in bytes.
    pub fn footprint(&self) -> usize {
        self.links.footprint() + size_of_val(&self.ground_loads[..])
    }

    pub fn longest_slice(&self, bodies: &[Body<V>], shaking: f64) -> f64 {
        self.scale(bodies, shaking)
            .map_or(f64::INFINITY, |scale| scale.longest_slice())
    }

    fn scale(&self, bodies: &[Body<V>], shaking: f64) -> Option<Scale> {
        let members = bodies
            .iter()
            .zip(&self.is_member)
            .filter(|&(_, &is_member)| is_member);
        Scale::of(members.map(|(body, _)| body), shaking)
    }

    /// Works out where each of its balls ends the slice, and lets go of those that no longer lean on any.
    pub fn advance<G>(
        &mut self,
        bodies: &mut [Body<V>],
        rollers: &mut [Roller],
        grid: &Grid<V>,
        slice: &Slice<'_, G>,
        report: &mut Report<V, S>,
    ) where
        G: Ground<Vector = V, Surface = S>,
    {
        for (is_member, body) in self.is_member.iter_mut().zip(&*bodies) {
            *is_member = body.is_piled();
        }
        let shaking = slice.ground.top_acceleration(slice.end);
        let Some(scale) = self.scale(bodies, shaking) else {
            return self.clear();
        };
        report.approximations.insert(Approximation::Pile);
        report.note(self.links.update(grid, &self.is_member));

        let substep = slice.length() / f64::from(SUBSTEPS);
        let particles = self.particles(bodies);
        let (pairs, origins) =
            pairs::prepare(&mut self.links, bodies, &particles, slice.length(), substep);
        let mut step = SoftStep {
            slice,
            scale,
            members: Vec::with_capacity(bodies.len()),
            particles,
            pairs,
            footings: Vec::new(),
        };
        for (ball, body) in bodies
            .iter()
            .enumerate()
            .filter(|(_, body)| body.is_piled())
        {
            step.members.push(Member {
                ball,
                weight: body.pull * (body.mass * substep),
                clearance: footings::find(ball, body, slice, &mut step.footings),
            });
        }
        for footing in &mut step.footings {
            footing.impulse = self.ground_force(footing.ball, footing.surface) * substep;
        }

        let nudges = step.take_over_overlaps();
        step.solve(rollers);
        step.bounce(bodies, report);
        self.ballast
            .adjust(&step.pairs, &mut step.particles, bodies, scale);
        step.finish(bodies, &nudges);

        for (pair, origin) in step.pairs.iter().zip(origins) {
            let link = &mut self.links.by_colour[origin.colour as usize][origin.place as usize];
            link.force = pair.impulse / substep;
        }
        self.ground_loads.clear();
        for footing in step.footings.iter().filter(|footing| footing.impulse > 0.0) {
            self.ground_loads.push(GroundLoad {
                ball: footing.ball,
                surface: footing.surface,
                force: footing.impulse / substep,
            });
        }
        self.let_go(&step, &nudges);
    }

    fn particles(&self, bodies: &[Body<V>]) -> Vec<Particle<V>> {
        let particle = |(ball, body): (usize, &Body<V>)| {
            Particle::new(body.path.velocity, self.ballast.inertia(ball, body))
        };
        bodies.iter().enumerate().map(particle).collect()
    }

    fn ground_force(&self, ball: usize, surface: S) -> f64 {
        let first = self.ground_loads.partition_point(|load| load.ball < ball);
        let mut own = self.ground_loads[first..]
            .iter()
            .take_while(|load| load.ball == ball);
        own.find(|load| load.surface == surface)
            .map_or(0.0, |load| load.force)
    }

    /// A ball stays if another presses on it or overlaps it, or if it is beside such a ball.
    fn let_go<G>(&mut self, step: &SoftStep<'_, G>, nudges: &[V])
    where
        G: Ground<Vector = V, Surface = S>,
    {
        let least_nudge = SLOP * step.scale.radius / 4.0;
        let is_nudged = |nudge: &V| nudge.extent() > least_nudge;
        let mut is_pressed: Vec<bool> = nudges.iter().map(is_nudged).collect();
        for pair in &step.pairs {
            for ball in pair.indices() {
                is_pressed[ball] |= pair.impulse > 0.0;
            }
        }
        self.is_member.fill(false);
        for pair in &step.pairs {
            let [a, b] = pair.indices();
            let stays = is_pressed[a] | is_pressed[b];
            self.is_member[a] |= stays;
            self.is_member[b] |= stays;
        }
    }
}
