//! What the solver is asked. A row says which speed is limited. Its *constraint* says by what law, and
//! how things stand.

use super::islands::Island;
use super::part::Part;
use super::row::{Limit, Row};
use crate::physics::crowd::time_to_close;

/// Surfaces that close by less than this many slops in a step are not colliding.
const CREEP: f64 = 0.05;
/// A violent acceleration is only trusted to last for one part in this many of a step.
const BRIEF: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    /// The gap may not go below zero: a contact, a rope, or the limit of a hinge.
    Apart { restitution: f64 },
    /// The gap stays at zero: a rod, or a pin.
    Together,
    /// It does not slip, until the force that this takes is too much.
    Friction { coefficient: f64, points: usize },
    /// It goes at a speed, with a limited force, and stops at the ends of its `room`: a motor or a hand.
    Drive {
        speed: f64,
        strength: f64,
        room: [f64; 2],
    },
}

/// What decides whether an arrival is slow.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub dt: f64,
    pub gravity: f64,
}

/// What a constraint belongs to, by index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    Pair(usize),
    Joint(usize),
    Hand(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub law: Law,
    pub owner: Owner,
    /// Which of its owner's constraints it is.
    pub slot: usize,
    pub gap: f64,
    /// How fast the turning of the two sides makes the gap accelerate, when that is towards closing.
    pub curvature: f64,
    pub slop: f64,
    /// The force that it has lately been applying.
    pub force: f64,
    /// The impulse that it has applied since its owner was last told.
    pub impulse: f64,
    /// Whether its gap closes in an impact within this substep.
    pub is_arriving: bool,
}

/// The rows and their constraints are in the same order, island by island.
#[derive(Clone, Debug, Default)]
pub struct System {
    pub rows: Vec<Row>,
    pub constraints: Vec<Constraint>,
    pub islands: Vec<Island>,
}

impl Constraint {
    pub fn new(law: Law, owner: Owner, slot: usize, slop: f64) -> Self {
        Self {
            law,
            owner,
            slot,
            gap: 0.0,
            curvature: 0.0,
            slop,
            force: 0.0,
            impulse: 0.0,
            is_arriving: false,
        }
    }

    pub fn is_touching(&self) -> bool {
        self.gap <= self.slop
    }

    /// The slowest arrival that is an impact. Anything slower is no more than the forces on it would
    /// make in one step, and is just a landing.
    pub fn slowest_impact(&self, row: &Row, parts: &[Part], clock: Clock) -> f64 {
        let Clock { dt, gravity } = clock;
        let falling = -(row.acceleration(parts) + self.curvature);
        let pressing = self.force.abs() * row.inverse_mass;
        let steady = falling.clamp(0.0, 2.0 * gravity) + pressing;
        // A greater acceleration, such as a motor's, may be over by the time that it arrives.
        steady.max(falling / BRIEF) * dt + CREEP * self.slop / dt
    }

    /// Whether it is closing fast enough for an impact.
    pub fn is_approached(&self, row: &Row, parts: &[Part], clock: Clock) -> bool {
        let closing_speed = -row.speed(parts);
        let is_creeping = closing_speed * clock.dt <= CREEP * self.slop;
        !is_creeping && closing_speed > self.slowest_impact(row, parts, clock)
    }

    /// How long it is until the gap closes in an impact, if it is going to.
    pub fn time_of_impact(&self, row: &Row, parts: &[Part], clock: Clock) -> Option<f64> {
        let Law::Apart { .. } = self.law else {
            return None;
        };
        if self.gap <= 0.0 || (self.force > 0.0 && self.is_touching()) {
            return self.is_approached(row, parts, clock).then_some(0.0);
        }
        let speed = row.speed(parts);
        let acceleration = row.acceleration(parts) + self.curvature;
        let time = time_to_close(self.gap, speed, acceleration)?;
        let arrival_speed = -(speed + acceleration * time);
        (arrival_speed > self.slowest_impact(row, parts, clock)).then_some(time)
    }
}

impl System {
    pub fn add(&mut self, row: Row, constraint: Constraint) {
        self.rows.push(row);
        self.constraints.push(constraint);
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.rows[..]) + size_of_val(&self.constraints[..])
    }
}

impl Law {
    /// The limit of a row whose law needs no more than the time for which it acts.
    pub fn limit(self, seconds: f64) -> Limit {
        match self {
            Self::Apart { .. } => Limit::Between(0.0, f64::INFINITY),
            Self::Together => Limit::FREE,
            Self::Friction {
                coefficient,
                points,
            } => Limit::Friction {
                coefficient,
                points,
            },
            Self::Drive { strength, .. } => Limit::Between(-strength * seconds, strength * seconds),
        }
    }
}
