//! The steady forces with which some lasting contacts hold their balls for a span of time.
//!
//! This is the solver's problem again, with accelerations for velocities and forces for impulses. A
//! normal that turns is taken as it will be halfway through the span, which is the midpoint rule.
//!
//! Friction depends on the pushes and changes them in turn, so the two are solved by turns.

use glam::DVec3;

use super::budget::Allowance;
use super::cluster::Cluster;
use super::contact::Member;
use super::friction::{Grip, Roller};
use super::ground::Bending;
use super::solver::{self, Failure, Row};
use super::vector::Vector;

/// A bound on how many times friction and the pushes are solved by turns.
const MAX_TURNS: u32 = 60;
/// They have converged when friction changes by less than this share of the pushes.
const CONVERGED: f64 = 1e-10;
/// Friction is steady if it is within this share of what it is at the first instant.
const STEADY: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Support<V> {
    pub span: f64,
    /// For each contact.
    pub forces: Vec<f64>,
    /// For each member.
    pub accelerations: Vec<V>,
    pub rubbings: Vec<Rubbing>,
}

/// What the ground's friction does to one rough ball over the span.
#[derive(Clone, Debug)]
pub struct Rubbing {
    pub member: usize,
    /// As it is at the end.
    pub roller: Roller,
    grips: Vec<Grip>,
    /// For each grip.
    rows: Vec<usize>,
    /// The change in spin that rolling resistance makes.
    braking: DVec3,
}

impl<V: Vector> Support<V> {
    pub fn solve<S: Copy>(
        cluster: &Cluster<V, S>,
        bendings: &[Bending<V>],
        span: f64,
        allowance: &mut Allowance,
    ) -> Result<Self, Failure> {
        let mut rows = Vec::new();
        let mut rubbings: Vec<Rubbing> = Vec::new();
        for (contact, bending) in cluster.contacts.iter().zip(bendings) {
            if contact.is_shadowed {
                continue;
            }
            let normal = contact.separation.normal;
            let halfway = bending.normal_after(normal, span / 2.0);
            let roller = cluster.members[contact.member].roller;
            if let (Some(roller), None) = (roller.filter(Roller::is_rough), contact.other()) {
                let grip = Grip {
                    end_normal: bending.normal_after(normal, span).to_space(),
                    ..Grip::sudden(halfway.to_space(), 0.0)
                };
                add_grip(&mut rubbings, contact.member, roller, grip, rows.len());
            }
            rows.push(Row {
                normal: halfway,
                ..contact.row(bending.acceleration)
            });
        }

        let masses = cluster.masses();
        let mut accelerations = Vec::new();
        let mut forces = Vec::new();
        for turn in 0..=MAX_TURNS {
            let mut is_settled = turn > 0 || rubbings.is_empty();
            if turn > 0 {
                for rubbing in &mut rubbings {
                    let member = &cluster.members[rubbing.member];
                    let acceleration = accelerations[rubbing.member];
                    is_settled &= rubbing.improve(member, acceleration, &forces, span);
                }
            }
            accelerations.clear();
            accelerations.extend(cluster.members.iter().map(|member| member.body.pull));
            for rubbing in &rubbings {
                accelerations[rubbing.member] += V::from_space(rubbing.impulse() / span);
            }
            forces = solver::solve(&rows, &masses, &accelerations, allowance)?;
            solver::apply(&rows, &forces, &masses, &mut accelerations);
            if is_settled {
                break;
            }
        }

        // A shadowed contact had no row.
        let mut solved = forces.into_iter();
        let mut forces = Vec::new();
        for contact in &cluster.contacts {
            let force = if contact.is_shadowed {
                None
            } else {
                solved.next()
            };
            forces.push(force.unwrap_or(0.0));
        }
        Ok(Self {
            span,
            forces,
            accelerations,
            rubbings,
        })
    }

    /// Sets the members off on the paths that these forces give them.
    pub fn launch(&self, members: &mut [Member<V>]) {
        for (member, &acceleration) in members.iter_mut().zip(&self.accelerations) {
            member.body.path.acceleration = acceleration;
        }
        for rubbing in &self.rubbings {
            if let Some(roller) = &mut members[rubbing.member].roller {
                roller.spin_rate = (rubbing.roller.spin - roller.spin) / self.span;
            }
        }
    }

    /// Whether friction really is the same all through the span. It is not if a skid ends or swerves.
    pub fn is_steady(&self, members: &[Member<V>], dt: f64) -> bool {
        let is_steady = |it: &Rubbing| it.is_steady(&members[it.member], dt);
        self.rubbings.iter().all(is_steady)
    }

    /// When these forces will first have stopped a skid or a spin, on a ball that only one surface holds.
    pub fn time_to_grip(&self, members: &[Member<V>], dt: f64) -> f64 {
        let mut soonest = f64::INFINITY;
        for rubbing in &self.rubbings {
            let member = &members[rubbing.member];
            let (Some(roller), [grip]) = (member.roller, &rubbing.grips[..]) else {
                continue;
            };
            let mut note = |start: DVec3, end: DVec3| {
                // It is least at the closest point to zero on the line through these two.
                let rate = (end - start) / self.span;
                let time = -start.dot(rate) / rate.length_squared();
                if start.length() > unnoticed_slip(member, dt) && time > 0.0 {
                    soonest = soonest.min(time);
                }
            };
            let velocity = member.velocity();
            let end_velocity = velocity + self.accelerations[rubbing.member] * self.span;
            note(
                roller.slip(velocity.to_space(), grip.normal),
                rubbing.roller.slip(end_velocity.to_space(), grip.normal),
            );
            if roller.rolling_resistance > 0.0 {
                note(
                    roller.spin * roller.radius,
                    rubbing.roller.spin * roller.radius,
                );
            }
        }
        soonest
    }

    /// What friction has done to the energy, between two states of the members. It is never positive.
    pub fn work(&self, start: &[Member<V>], end: &[Member<V>], seconds: f64) -> f64 {
        let mut work = 0.0;
        for rubbing in &self.rubbings {
            let start = &start[rubbing.member];
            let end = &end[rubbing.member];
            let (Some(first), Some(last)) = (start.roller, end.roller) else {
                continue;
            };
            // A steady force does its impulse times the mean velocity of the point that it acts on.
            let velocity = (start.velocity() + end.velocity()).to_space() / 2.0;
            let mean = Roller {
                spin: first.spin.midpoint(last.spin),
                ..first
            };
            let mut per_kg = mean.inertia() * rubbing.braking.dot(mean.spin);
            for grip in &rubbing.grips {
                per_kg += grip.friction_impulse.dot(mean.slip(velocity, grip.normal));
            }
            work += start.body.mass * per_kg.min(0.0) * seconds / self.span;
        }
        work
    }
}

/// A ball's contacts with the ground are listed together, so its rubbing is the last, if it has one.
fn add_grip(rubbings: &mut Vec<Rubbing>, member: usize, roller: Roller, grip: Grip, row: usize) {
    match rubbings.last_mut() {
        Some(last) if last.member == member => {
            last.grips.push(grip);
            last.rows.push(row);
        }
        _ => rubbings.push(Rubbing {
            member,
            roller,
            grips: vec![grip],
            rows: vec![row],
            braking: DVec3::ZERO,
        }),
    }
}

/// A ball that slips more slowly than this is rolling.
fn unnoticed_slip<V: Vector>(member: &Member<V>, dt: f64) -> f64 {
    1e-9 * member.velocity().length() + 1e-7 * member.body.pull.length() * dt
}

impl Rubbing {
    fn impulse(&self) -> DVec3 {
        self.grips.iter().map(|grip| grip.friction_impulse).sum()
    }

    fn load(&self) -> f64 {
        self.grips.iter().map(|grip| grip.normal_impulse).sum()
    }

    /// Takes one turn at the friction, given the pushes. Returns whether that changed next to nothing.
    fn improve<V: Vector>(
        &mut self,
        member: &Member<V>,
        acceleration: V,
        forces: &[f64],
        span: f64,
    ) -> bool {
        for (grip, &row) in self.grips.iter_mut().zip(&self.rows) {
            grip.normal_impulse = forces[row] * span / member.body.mass;
        }
        let load = self.load();
        let mut end_velocity = (member.velocity() + acceleration * span).to_space();
        let mut change = self.roller.brake(&mut self.braking, load);
        for grip in &mut self.grips {
            change += self.roller.rub(&mut end_velocity, grip);
        }
        change <= CONVERGED * load
    }

    fn is_steady<V: Vector>(&self, member: &Member<V>, dt: f64) -> bool {
        let Some(roller) = member.roller else {
            return true;
        };
        // While something slips, the impulse is as large as it may be, and straight against the slip.
        let opposes = |impulse: DVec3, most: f64, slip: DVec3| {
            let at_first = -slip.normalize_or_zero() * most;
            slip.length() <= unnoticed_slip(member, dt)
                || impulse.distance(at_first) <= STEADY * most
        };
        let is_steady = |grip: &Grip| {
            let slip = roller.slip(member.velocity().to_space(), grip.normal);
            opposes(
                grip.friction_impulse,
                roller.friction * grip.normal_impulse,
                slip,
            )
        };
        let most_braking = roller.most_braking(self.load());
        self.grips.iter().all(is_steady)
            && opposes(self.braking, most_braking, roller.spin * roller.radius)
    }
}
