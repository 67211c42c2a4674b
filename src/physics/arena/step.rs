//! One step: hand the balls to the crowd, move the obstacles with them, and take the balls back.

use std::sync::Arc;

use glam::DVec2;

use super::contact::Struck;
use super::scenery::Scenery;
use super::{Arena, Ball, Census, Contact, Fate, Partner};
use crate::physics::crowd::{self, Body, Impact, Path, Report, Slice, Sphere, State};
use crate::physics::flat::Legs;
use crate::physics::{Approximation, Approximations};

/// How much of the way to the hand a held ball goes in a step.
const GRIP: f64 = 0.4;
/// How fast it goes at most: in m/s, or for a large ball in radii a second.
const HAND_SPEED: f64 = 60.0;
const HAND_RADII: f64 = 120.0;

impl Arena {
    /// Moves everything on by `dt`.
    pub fn step(&mut self) {
        self.begin_step();
        for (index, ball) in self.balls.iter_mut().enumerate() {
            // A pile's springs need their overlaps.
            if ball.fate != Fate::Caught
                && !self.crowd.is_piled(index)
                && !self.scenery.ease_out(ball)
            {
                self.approximations.insert(Approximation::Squeeze);
            }
        }

        let mut bodies = self.bodies();
        let mut report = Report::default();
        let mut now = 0.0;
        while now < self.settings.dt {
            now = self.run_leg(&mut bodies, now, &mut report);
        }

        for (ball, body) in self.balls.iter_mut().zip(&bodies) {
            ball.position = body.path.position;
            ball.velocity = body.path.velocity;
            if body.state == State::Caught {
                ball.fate = Fate::Caught;
            }
        }
        self.take_report(&report);
        self.end_step();
    }

    /// Sweeps any obstacles that have been put elsewhere, and applies hands and the first half of the drag.
    pub(super) fn begin_step(&mut self) {
        let dt = self.settings.dt;
        self.is_rearranged |= self.course.age_gestures(self.time(), dt);
        self.sweep_obstacles();
        self.contacts.clear();
        self.census = Census::default();
        self.approximations = Approximations::default();

        if self.course.is_approximate() {
            self.approximations.insert(Approximation::Drive);
        }

        self.apply_half_of_drag();
        for ball in &mut self.balls {
            if ball.fate == Fate::Caught {
                continue;
            }
            if let Some(hand) = ball.hand {
                let wanted = (hand - ball.position) * GRIP / dt;
                let top_speed = HAND_SPEED.max(HAND_RADII * ball.radius);
                ball.velocity = ball.capped(wanted.clamp_length_max(top_speed));
            }
            if let Some(bounds) = self.settings.bounds {
                bounds.bring_within(&mut ball.position, ball.radius);
            }
        }
    }

    pub(super) fn end_step(&mut self) {
        self.apply_half_of_drag();
        for ball in &mut self.balls {
            if let Some(bounds) = self.settings.bounds {
                bounds.leave(&mut ball.position, ball.radius, &mut ball.fate);
            }
            if self.scenery.has_hazard_at(ball.position, ball.radius) {
                ball.fate = Fate::Caught;
                ball.velocity = DVec2::ZERO;
            }
        }
        if self.course.is_moving() {
            self.loops.forget();
        } else {
            for contact in &self.contacts {
                self.loops.observe(contact, &self.scenery);
            }
        }
        self.steps += 1;
    }

    /// Half before the step and half after makes the error second order.
    fn apply_half_of_drag(&mut self) {
        let kept = libm::exp(-self.settings.drag * self.settings.dt / 2.0);
        for ball in &mut self.balls {
            if kept < 1.0 && ball.velocity != DVec2::ZERO {
                self.approximations.insert(Approximation::Drag);
            }
            ball.velocity = ball.capped(ball.velocity * kept);
        }
    }

    pub(super) fn bodies(&self) -> Vec<Body<DVec2>> {
        self.balls.iter().map(|ball| self.body(ball)).collect()
    }

    fn body(&self, ball: &Ball) -> Body<DVec2> {
        let dt = self.settings.dt;
        // At the speed cap, gravity only does what the cap lets it.
        let gravity = ball.felt_gravity(self.settings.gravity);
        let unchecked = ball.velocity + gravity * dt;
        let path = Path {
            position: ball.position,
            velocity: ball.velocity,
            acceleration: gravity + (ball.capped(unchecked) - unchecked) / dt,
        };
        let sphere = Sphere::on(&path, ball.radius, dt);
        let mut body = Body::new(path, sphere, ball.mass, ball.effective_restitution());
        if ball.fate == Fate::Caught {
            body.state = State::Caught;
            body.path.acceleration = DVec2::ZERO;
        }
        body
    }

    /// Moves the balls and the obstacles on from `start`, until the step ends or an obstacle reaches a
    /// limit. Returns when that is.
    fn run_leg(
        &mut self,
        bodies: &mut [Body<DVec2>],
        start: f64,
        report: &mut Report<DVec2, usize>,
    ) -> f64 {
        let dt = self.settings.dt;
        let legs = self.course.legs(start, dt);
        let end = legs.end;

        let mut scenery = Arc::clone(&self.scenery);
        if !legs.is_empty() {
            Arc::make_mut(&mut scenery).set_in_motion(self.course.motions(&legs, dt), end);
            report.extra_work += scenery.solids.len() as f64;
        }
        let stretch = Slice {
            ground: &*scenery,
            start,
            end,
            dt,
        };
        self.crowd.advance(bodies, &mut [], &stretch, report);
        self.move_obstacles(&legs);
        end
    }

    /// Takes the obstacles to the end of their legs.
    pub(super) fn move_obstacles(&mut self, legs: &Legs) {
        if legs.is_empty() {
            return;
        }
        self.course.advance(legs, legs.end, self.settings.dt);
        // They have already pushed the balls on their way, so there is nothing to sweep.
        self.scenery = Arc::new(Scenery::new(self.obstacles(), self.settings.bounds));
        self.is_rearranged = false;
    }

    pub(super) fn take_report(&mut self, report: &Report<DVec2, usize>) {
        for impact in &report.impacts {
            self.contacts.push(self.contact(impact));
        }
        self.approximations.extend(report.approximations.iter());
        self.census = Census {
            cell_size: self.crowd.cell_size().unwrap_or(0.0),
            pair_tests: report.pair_tests,
            extra_work: report.extra_work,
        };
    }

    fn contact(&self, impact: &Impact<DVec2, usize>) -> Contact {
        let separation = impact.separation;
        let (partner, partner_radius) = match impact.partner {
            crowd::Partner::Ball(other) => (Partner::Ball(other), self.balls[other].radius),
            crowd::Partner::Surface(solid) => (
                self.scenery.partner(solid),
                self.scenery.solids[solid].radius(),
            ),
        };
        let depth = if impact.is_exact {
            0.0
        } else {
            -separation.gap
        };
        let distance = self.balls[impact.ball].radius + partner_radius - depth;
        let struck = impact.partner.surface().filter(|_| impact.is_exact);
        Contact {
            ball: impact.ball,
            partner,
            is_impact: true,
            time: self.time() + impact.time,
            center: impact.center,
            closest: impact.center - separation.normal * distance,
            normal: separation.normal,
            depth,
            incoming: impact.incoming - separation.velocity,
            outgoing: impact.outgoing - impact.partner_outgoing,
            struck: struck.map(|solid| Struck {
                solid,
                is_flat: separation.is_flat,
            }),
        }
    }
}
