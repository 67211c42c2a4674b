//! One step. It is made of substeps, and each of those goes like this:
//!
//! 1. Deal with any impacts that are due.
//! 2. Choose how long the substep is.
//! 3. Apply half of the forces, and solve.
//! 4. Move.
//! 5. Find the contacts.
//! 6. Apply the other half of the forces, and solve.

use std::sync::Arc;

use super::budget::BUILDING_A_SOLID;
use super::part::Part;
use super::scenery::Scenery;
use super::substep::Span;
use super::survey::swing;
use super::{Obstacle, World};
use crate::physics::flat::{Course, Legs, Motion};
use crate::physics::{Approximation, Approximations};

/// A part of a step in which no obstacle reaches a limit or leaves one.
pub struct Stretch {
    /// The obstacles as it starts.
    course: Course,
    pub legs: Legs,
}

impl World {
    /// Moves everything on by `dt`.
    pub fn step(&mut self) {
        self.begin_step();
        let mut now = 0.0;
        while now < self.settings.dt {
            let stretch = self.begin_stretch(now);
            while now < stretch.legs.end {
                now = self.substep(now, &stretch);
            }
        }
        self.end_step();
    }

    /// Returns the time at which it ends.
    fn substep(&mut self, now: f64, stretch: &Stretch) -> f64 {
        let spent_before = self.budget.spent;
        let left = stretch.legs.end - now;

        let mut pace = self.pace(left);
        if self.resolve_impacts(pace.horizon(self.clock())) {
            // Things are now heading elsewhere.
            self.survey();
            pace = self.pace(left);
        }

        let before = self.parts.clone();
        let spring_impulses: Vec<_> = self.joints.iter().map(|joint| joint.impulse).collect();
        let mut span = Span {
            h: self.cut(pace),
            uncut: pace.usual,
        };
        self.first_half(now, span);
        if self.is_surprised(span) {
            // A motor or a hand has taken a body further than its contacts were looked for.
            for (joint, impulse) in self.joints.iter_mut().zip(spring_impulses) {
                joint.impulse = impulse;
            }
            self.go_back(&before, span);
            pace = self.pace(left);
            span = Span {
                h: self.cut(pace),
                uncut: pace.usual,
            };
            self.first_half(now, span);
        }
        self.keep_forces(span);

        let end = if span.h < left {
            now + span.h
        } else {
            stretch.legs.end
        };
        let nudges = self.nudges();
        self.drift(span.h, &nudges);
        self.move_obstacles(stretch, end);
        if nudges.is_empty() {
            self.survey_after(span.h);
        } else {
            self.survey();
        }

        self.second_half(span);
        self.keep_forces(span);

        for (part, before) in self.parts.iter_mut().zip(&before).take(self.bodies.len()) {
            part.note_acceleration(before, span.h, span.uncut);
        }
        self.substeps += 1;
        self.budget.end_substep(spent_before);
        end
    }

    /// Whether any body is about to go beyond its reach.
    fn is_surprised(&self, span: Span) -> bool {
        let mut bodies = self.bodies.iter().zip(&self.parts).zip(&self.reaches);
        let is_surprised = bodies.any(|((body, part), &reach)| {
            let left = reach - swing(&body.shape, part.spin, span.h);
            left < 0.0 || (part.velocity * span.h).length_squared() > left * left
        });
        is_surprised && !self.budget.is_spent()
    }

    /// Takes back the first half of a substep, and looks ahead again with what it has shown.
    fn go_back(&mut self, before: &[Part], span: Span) {
        for (part, before) in self.parts.iter_mut().zip(before) {
            if part.is_free() {
                part.note_acceleration(before, span.h / 2.0, span.uncut / 2.0);
            }
            part.velocity = before.velocity;
            part.spin = before.spin;
        }
        self.survey();
    }

    pub(super) fn begin_step(&mut self) {
        let dt = self.settings.dt;
        self.is_wary = self
            .approximations
            .iter()
            .any(|it| matches!(it, Approximation::Haste | Approximation::Unsettled));
        self.approximations = Approximations::default();
        self.budget.begin_step(self.steps == 0);
        self.substeps = 0;
        self.open_accounts();
        self.load_parts();
        self.aim_hands();

        self.is_rearranged |= self.course.age_gestures(self.time(), dt);
        if self.is_rearranged {
            self.sweep_obstacles();
        }
        if self.course.is_approximate() {
            self.approximations.insert(Approximation::Drive);
        }
    }

    fn load_parts(&mut self) {
        self.total_mass = 0.0;
        self.top_speed = 0.0;
        for (body, part) in self.bodies.iter_mut().zip(&mut self.parts) {
            if let Some(bounds) = self.settings.bounds {
                bounds.bring_within(&mut body.position, body.shape.inner_radius);
            }
            self.is_stale |= body.position != part.position;
            *part = Part {
                acceleration: part.acceleration,
                spin_acceleration: part.spin_acceleration,
                ..body.part()
            };
            self.total_mass += body.mass;
            let rim_speed = part.spin.abs() * body.shape.outer_radius;
            self.top_speed = self
                .top_speed
                .max(part.velocity.abs().element_sum() + rim_speed);
        }
    }

    /// Sets the obstacles off on their next legs, and finds the contacts if they are out of date.
    pub(super) fn begin_stretch(&mut self, now: f64) -> Stretch {
        let stretch = Stretch {
            course: self.course.clone(),
            legs: self.course.legs(now, self.settings.dt),
        };
        let has_movers = !stretch.legs.is_empty() || !self.scenery.movers.is_empty();
        if self.is_rearranged || has_movers {
            self.stand_obstacles(&stretch, now);
            self.is_rearranged = false;
            self.is_stale = true;
        }
        if std::mem::take(&mut self.is_stale) {
            self.survey();
        }
        stretch
    }

    pub(super) fn move_obstacles(&mut self, stretch: &Stretch, time: f64) {
        if !stretch.legs.is_empty() {
            self.course = stretch.course.clone();
            self.course.advance(&stretch.legs, time, self.settings.dt);
            self.stand_obstacles(stretch, time);
        }
    }

    fn stand_obstacles(&mut self, stretch: &Stretch, time: f64) {
        let motions = stretch.course.motions(&stretch.legs, self.settings.dt);
        let course = self.course.clone();
        self.set_scenery(course.obstacles(), motions.collect(), time);
    }

    pub(super) fn set_scenery(
        &mut self,
        obstacles: &[Obstacle],
        motions: Vec<(usize, Motion)>,
        time: f64,
    ) {
        let scenery = Scenery::new(obstacles, self.settings.bounds, motions, self.settings.dt);
        self.budget.spend(BUILDING_A_SOLID * scenery.solids.len());
        self.scenery = Arc::new(scenery);
        self.pairs_are_stale = true;
        self.parts.truncate(self.bodies.len());
        self.parts.extend(self.scenery.parts(time));
    }

    pub(super) fn end_step(&mut self) {
        for (body, part) in self.bodies.iter_mut().zip(&mut self.parts) {
            part.cap_speeds();
            body.follow(part);
            if let Some(bounds) = self.settings.bounds {
                bounds.leave(&mut body.position, body.shape.outer_radius, &mut body.fate);
            }
        }
        self.close_accounts();
        self.steps += 1;
    }
}
