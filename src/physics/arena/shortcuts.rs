//! The shortcuts that tutorials take with bouncing and with finding loops, faults and all. Do not
//! use these in a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::scenery::Scenery;
use super::{Arena, Contact, Fate, Partner};
use crate::geometry::circle_circle;
use crate::physics::Approximation;
use crate::physics::crowd::Report;

/// The share of its whole velocity that a ball keeps in a bounce, whatever its restitution.
const DAMPING: f64 = 0.6;
/// How many hits [`SameShapesTwice`] remembers, which bounds its work.
const MAX_HITS: usize = 256;
/// How many cells [`CellVisitedThrice`] remembers before it gives up, which bounds its memory.
const MAX_CELLS: usize = 4096;

/// Steps, looks for overlaps, pushes out by the depth, then reflects and damps by 0.6.
///
/// It reflects balls that are already leaving, never comes to rest, drifts in energy, and pushes a
/// ball out on the wrong side once a step is longer than its radius plus half the wall's thickness.
pub fn step_by_pushing_out(arena: &mut Arena) {
    arena.begin_step();
    arena.approximations.insert(Approximation::Shortcut);
    let settings = arena.settings;
    // Obstacles jump to where they end the step, and their speed plays no part in a bounce.
    let mut now = 0.0;
    while now < settings.dt {
        let legs = arena.course.legs(now, settings.dt);
        arena.move_obstacles(&legs);
        now = legs.end;
    }
    // A semi-implicit Euler step, with no look at what is in the way.
    for ball in &mut arena.balls {
        if ball.fate != Fate::Caught {
            let gravity = ball.felt_gravity(settings.gravity);
            ball.velocity = ball.capped(ball.velocity + gravity * settings.dt);
            ball.position += ball.velocity * settings.dt;
        }
    }
    let time = arena.time() + settings.dt;
    let scenery = Arc::clone(&arena.scenery);
    push_balls_apart(arena, time);
    push_out_of_solids(arena, &scenery, time);
    arena.end_step();
}

/// The fault: this never asks whether the ball is approaching, and it damps the tangent part too.
fn reflect_and_damp(velocity: DVec2, normal: DVec2) -> DVec2 {
    velocity.reflect(normal) * DAMPING
}

fn push_balls_apart(arena: &mut Arena, time: f64) {
    let mut report = Report::default();
    let mut bodies = arena.bodies();
    let pairs = arena.crowd.near_pairs(&mut bodies, &mut report);
    arena.take_report(&report);
    for [first, second] in pairs {
        let Ok([a, b]) = arena.balls.get_disjoint_mut([first, second]) else {
            continue;
        };
        let found = match circle_circle(a.position, a.radius, b.position, b.radius) {
            Ok(found) if found.hit => found,
            _ => continue,
        };
        let incoming = a.velocity - b.velocity;
        let outgoing = reflect_and_damp(incoming, found.normal);
        arena.contacts.push(Contact {
            ball: first,
            partner: Partner::Ball(second),
            is_impact: true,
            time,
            center: a.position,
            closest: b.position,
            normal: found.normal,
            depth: found.depth,
            incoming,
            outgoing,
            struck: None,
        });

        // The lighter ball takes more of the shift and of the change, which keeps the momentum.
        let a_share = b.mass / (a.mass + b.mass);
        let b_share = 1.0 - a_share;
        let shift = found.normal * found.depth;
        a.position += shift * a_share;
        b.position -= shift * b_share;
        let change = outgoing - incoming;
        a.velocity += change * a_share;
        b.velocity -= change * b_share;
    }
}

fn push_out_of_solids(arena: &mut Arena, scenery: &Scenery, time: f64) {
    for (index, ball) in arena.balls.iter_mut().enumerate() {
        // Every overlap is measured from where the step left the ball, before any push.
        for overlap in scenery.overlaps(ball.position, ball.radius) {
            let outgoing = reflect_and_damp(ball.velocity, overlap.normal);
            arena.contacts.push(Contact {
                ball: index,
                partner: scenery.partner(overlap.solid),
                is_impact: true,
                time,
                center: ball.position,
                closest: overlap.closest,
                normal: overlap.normal,
                depth: overlap.depth,
                incoming: ball.velocity,
                outgoing,
                struck: None,
            });
            ball.position += overlap.normal * overlap.depth;
            ball.velocity = outgoing;
        }
    }
}

/// Calls it a loop when the first ball hits the same shapes twice in the same order, wherever on
/// them it hits.
#[derive(Clone, Debug, Default)]
pub struct SameShapesTwice {
    /// The latest first.
    hits: Vec<Partner>,
    sees_loop: bool,
}

impl SameShapesTwice {
    /// Call this after each step. Once it has said yes, it always does.
    pub fn observe(&mut self, arena: &Arena) -> bool {
        for contact in arena.impacts() {
            if contact.ball == 0 && !self.sees_loop {
                self.hits.insert(0, contact.partner);
                self.hits.truncate(MAX_HITS);
                self.sees_loop = self.has_just_repeated();
            }
        }
        self.sees_loop
    }

    /// Whether the last two or more hits match the same number before them.
    fn has_just_repeated(&self) -> bool {
        let longest_lap = self.hits.len() / 2;
        (2..=longest_lap).any(|lap| self.hits[..lap] == self.hits[lap..2 * lap])
    }
}

/// Calls it a loop when the first ball has entered any square metre of a grid three times.
#[derive(Clone, Debug, Default)]
pub struct CellVisitedThrice {
    visits: BTreeMap<[i64; 2], u8>,
    current: Option<[i64; 2]>,
    sees_loop: bool,
}

impl CellVisitedThrice {
    /// Call this after each step. Once it has said yes, it always does.
    pub fn observe(&mut self, arena: &Arena) -> bool {
        if self.sees_loop || self.visits.len() >= MAX_CELLS {
            return self.sees_loop;
        }
        let Some(ball) = arena.balls.first() else {
            return false;
        };
        let corner = ball.position.floor();
        let cell = [corner.x as i64, corner.y as i64];
        // Staying in a cell is not another visit.
        if self.current != Some(cell) {
            self.current = Some(cell);
            let visits = self.visits.entry(cell).or_default();
            *visits += 1;
            self.sees_loop = *visits >= 3;
        }
        self.sees_loop
    }
}
