//! Balls that lasting contacts join, and the parabolas that they follow next.
//!
//! On flat faces, and in a stack that stands, the forces are steady and the parabolas are exact. Where a
//! normal turns, so do the forces. The parabolas are then kept short, and `mend.rs` tidies up after them:
//!
//! 1. Choose a span of time in which no normal turns far.
//! 2. Find the forces for that span.
//! 3. End the span early if a skid ends, or if a ball runs off the end of a face.
//! 4. Look at where that leaves the balls. If they have strayed, halve the span and go back to 2.

use super::budget::Allowance;
use super::cluster::Cluster;
use super::ground::{Bending, Ground, Partner};
use super::slice::Slice;
use super::solver::Failure;
use super::support::Support;
use super::vector::Vector;

/// How far a normal may turn along one parabola, in radians.
pub const MAX_TURN: f64 = 0.03;
/// One that has turned by less than this has not turned.
const LEAST_TURN: f64 = 1e-9;
/// How far it may end from where it was expected to, in radians.
const MAX_SURPRISE: f64 = 0.002;
/// How far a ball may sink into what it follows, in radii.
const MAX_SINKING: f64 = 1e-4;
/// How far it may go along a curved surface, in radii. The shape ahead is known only roughly.
const MAX_CURVED_TRAVEL: f64 = 0.5;
/// No span is shorter than this share of a step.
const SHORTEST_SPAN: f64 = 1e-10;
/// The forces over this share of a span stand for those at its first instant.
const INSTANT: f64 = 1e-6;
/// The rounding error in an energy, as a share of the terms that it is made from.
const ENERGY_ROUNDING: f64 = 1e-14;
/// What it takes to try a span, besides solving it, in the solver's multiplications.
const TRIAL: f64 = 300.0;

#[derive(Clone, Debug)]
pub struct Island<V, S> {
    /// As it sets off.
    pub start: Cluster<V, S>,
    pub support: Support<V>,
    /// When it needs new parabolas.
    pub until: f64,
    pub has_steady_friction: bool,
}

impl<V: Vector, S: Copy> Island<V, S> {
    pub fn plan<G>(
        cluster: &Cluster<V, S>,
        slice: &Slice<'_, G>,
        allowance: &mut Allowance,
    ) -> Result<Self, Failure>
    where
        G: Ground<Vector = V, Surface = S>,
    {
        let shortest = SHORTEST_SPAN * slice.dt;
        let time_left = slice.end - cluster.time;
        let velocities = cluster.velocities();
        let mut bendings = Vec::new();
        for contact in &cluster.contacts {
            let mut bending = contact.bending(&cluster.members, slice.ground);
            // A contact may be parting too slowly to count. That is taken up by the end of the slice.
            let parting_speed = (-contact.closing_speed(&velocities)).max(0.0);
            bending.acceleration -= parting_speed / time_left.max(INSTANT * slice.dt);
            bendings.push(bending);
        }
        let mut span = longest_span(cluster, &bendings, time_left).max(shortest);
        let is_straight = bendings.iter().all(|bending| bending.turning == V::ZERO);

        while span >= shortest {
            allowance.spend(TRIAL)?;
            let mut support = Support::solve(cluster, &bendings, span, allowance)?;
            if is_straight && !support.is_steady(&cluster.members, slice.dt) {
                let at_first = Support::solve(cluster, &bendings, INSTANT * span, allowance)?;
                let time_to_grip = at_first.time_to_grip(&cluster.members, slice.dt);
                if time_to_grip < span {
                    span = time_to_grip.max(shortest);
                    support = Support::solve(cluster, &bendings, span, allowance)?;
                }
            }
            let mut island = Self {
                start: cluster.clone(),
                has_steady_friction: support.is_steady(&cluster.members, slice.dt),
                until: cluster.time + span,
                support,
            };
            island.support.launch(&mut island.start.members);
            span = island.time_on_faces(slice.ground, span, shortest);
            island.until = cluster.time + span;
            if island.can_be_trusted(slice.ground, &bendings) {
                return Ok(island);
            }
            span /= 2.0;
        }
        Err(Failure::NoRoom)
    }

    /// Each ball that is being pushed, and what by.
    pub fn loads(&self) -> impl Iterator<Item = (usize, Partner<S>)> {
        let members = &self.start.members;
        let contacts = self.start.contacts.iter().zip(&self.support.forces);
        let pushing = contacts.filter(|&(_, &force)| force > 0.0);
        pushing.map(|(it, _)| (members[it.member].index, it.partner_in_crowd(members)))
    }

    /// How much of `span` passes before a ball runs off the end of a face that holds it.
    fn time_on_faces<G>(&self, ground: &G, mut span: f64, precision: f64) -> f64
    where
        G: Ground<Vector = V, Surface = S>,
    {
        for (contact, &force) in self.start.contacts.iter().zip(&self.support.forces) {
            let Partner::Surface(surface) = contact.partner else {
                continue;
            };
            if force == 0.0 || !contact.separation.is_flat {
                continue;
            }
            let body = &self.start.members[contact.member].body;
            let is_on_face = |seconds: f64| {
                let center = body.path.at(seconds);
                let later = ground.separation(surface, center, body.sphere(), body.since + seconds);
                // Another face of the same solid does not count.
                later.is_flat
                    && (later.normal - contact.separation.normal).length() <= 2.0 * MAX_TURN
            };
            // A ball that is slowing down goes furthest where it turns back.
            let sliding = body.path.velocity - contact.separation.velocity;
            let acceleration = body.path.acceleration;
            let turns_back = -sliding.dot(acceleration) / acceleration.length_squared();
            if turns_back > precision && turns_back < span && !is_on_face(turns_back) {
                span = turns_back;
            } else if is_on_face(span) {
                continue;
            }
            let mut still_on = 0.0;
            while span - still_on > 2.0 * precision {
                let middle = still_on.midpoint(span);
                if is_on_face(middle) {
                    still_on = middle;
                } else {
                    span = middle;
                }
            }
        }
        span
    }

    fn can_be_trusted<G>(&self, ground: &G, bendings: &[Bending<V>]) -> bool
    where
        G: Ground<Vector = V, Surface = S>,
    {
        let end = self.start.at(self.until, ground);
        let seconds = self.until - self.start.time;
        for (index, contact) in self.start.contacts.iter().enumerate() {
            let before = contact.separation;
            let after = end.contacts[index].separation;
            let expected = bendings[index].normal_after(before.normal, seconds);
            let is_pushing = self.support.forces[index] > 0.0;
            if is_pushing && (after.normal - expected).length() > MAX_SURPRISE {
                return false;
            }
            let skin = end.members[contact.member].body.skin;
            let most_sinking = MAX_SINKING * contact.radius(&end.members) + skin;
            if after.gap < before.gap.min(0.0) - most_sinking {
                return false;
            }
        }
        // A kinetic energy below zero means that the parabolas went higher than the balls could.
        let is_possible = |energy: f64| energy >= -self.energy_rounding();
        self.is_exact(&end) || self.due_energy(&end).is_none_or(is_possible)
    }

    /// Whether its parabolas were the true paths, as far as `end`.
    pub fn is_exact(&self, end: &Cluster<V, S>) -> bool {
        for (index, contact) in self.start.contacts.iter().enumerate() {
            let before = contact.separation;
            let after = end.contacts[index].separation;
            let is_pushing = self.support.forces[index] > 0.0;
            let has_turned = (after.normal - before.normal).length() > LEAST_TURN;
            let skin = end.members[contact.member].body.skin;
            let has_sunk = after.gap < before.gap.min(0.0) - skin;
            // A span ends just past the end of a face, where the normal has begun to turn.
            let has_run_off = before.is_flat && !after.is_flat;
            if has_sunk || (is_pushing && has_turned && !has_run_off) {
                return false;
            }
        }
        true
    }

    /// The kinetic energy that the pulls and friction should have left the balls with, on getting to
    /// `end`. It is not known if a moving surface has done work on them too.
    pub fn due_energy(&self, end: &Cluster<V, S>) -> Option<f64> {
        for contact in self.start.contacts.iter().chain(&end.contacts) {
            if contact.other().is_none() && contact.separation.velocity != V::ZERO {
                return None;
            }
        }
        let start = &self.start;
        let mut energy = start.kinetic_energy();
        for (first, last) in start.members.iter().zip(&end.members) {
            let shift = last.position() - first.position();
            energy += first.body.mass * first.body.pull.dot(shift);
        }
        let friction = self
            .support
            .work(&start.members, &end.members, end.time - start.time);
        Some(energy + friction)
    }

    pub fn energy_rounding(&self) -> f64 {
        let mut size = self.start.kinetic_energy();
        for member in &self.start.members {
            let body = &member.body;
            let height = member.position().abs() + V::splat(body.radius);
            size += body.mass * body.pull.abs().dot(height);
        }
        ENERGY_ROUNDING * size
    }
}

fn longest_span<V: Vector, S: Copy>(
    cluster: &Cluster<V, S>,
    bendings: &[Bending<V>],
    time_left: f64,
) -> f64 {
    let mut span = time_left;
    for (contact, bending) in cluster.contacts.iter().zip(bendings) {
        if contact.is_shadowed {
            continue;
        }
        span = span.min(MAX_TURN / bending.turning.length());
        if contact.other().is_none() && !contact.separation.is_flat {
            let body = &cluster.members[contact.member].body;
            let sliding = body.path.velocity - contact.separation.velocity;
            span = span.min(MAX_CURVED_TRAVEL * body.radius / sliding.length());
        }
    }
    span
}
