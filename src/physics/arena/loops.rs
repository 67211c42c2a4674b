//! Finds when the first ball is on a path that it will repeat for ever.
//!
//! If a bounce leaves the ball just as an earlier one did, the path between them repeats. That is
//! not enough: a ball dead centre between two round pegs repeats too, until rounding tips it off.
//! The loop must also be *stable*.
//!
//! So follow a second ball with the same energy, beside the first by a tiny offset y and off its
//! heading by a tiny angle φ. Each flight and each bounce changes its errors linearly, so a lap takes
//! (y, φ) to a new (y, φ) by a 2 × 2 matrix. Over many laps the error grows by that matrix's largest
//! eigenvalue each time. Optics tests a laser's mirrors in the same way, with ray transfer matrices.

use std::collections::VecDeque;

use glam::{DMat2, DVec2, dvec2};

use super::scenery::Scenery;
use super::{Bounce, Contact, Partner};

/// A loop with more bounces than this is not noticed.
const MEMORY: usize = 256;
/// Two bounces are in the same place if they are within this share of the reach from the centre to the
/// core. It allows for a lap's rounding errors.
const SAME_PLACE: f64 = 4e-6;
/// Two surfaces are at right angles if the cosine between them is less than this.
const SQUARE: f64 = 1e-9;
/// Two velocities are the same if they differ by less than this share of the speed.
const SAME_VELOCITY: f64 = 1e-9;
/// The most that a sideways error may be multiplied by in a lap: one, with room for rounding.
const STEADY: f64 = 1.0 + 1e-6;

/// One time round a loop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lap {
    /// In seconds.
    pub period: f64,
    /// The ball's centre at each bounce, in order.
    pub bounces: Vec<DVec2>,
}

/// What will become of a ball if it is left alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It repeats a path, and rounding errors will not grow to throw it off.
    Loop(Lap),
    /// It has left the field or touched a hazard, or has nothing more to hit.
    Escaped,
    /// Neither, so far. Some paths stay this way for ever.
    Undecided,
}

#[derive(Clone, Debug)]
struct Remembered {
    contact: Contact,
    rule: Bounce,
    /// How far the normal turns for each metre along the surface, as far as the rule takes notice.
    curvature: f64,
}

/// How the second ball differs from the first at the same instant.
#[derive(Clone, Copy)]
struct Error {
    position: DVec2,
    velocity: DVec2,
}

#[derive(Clone, Debug, Default)]
pub struct LoopFinder {
    bounces: VecDeque<Remembered>,
    pub lap: Option<Lap>,
}

impl LoopFinder {
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Roughly the memory that it takes, in bytes.
    pub fn footprint(&self) -> usize {
        self.bounces.len() * size_of::<Remembered>()
    }

    pub fn observe(&mut self, contact: &Contact, scenery: &Scenery) {
        let involves_first_ball = contact.ball == 0 || contact.partner == Partner::Ball(0);
        if !contact.is_impact || !involves_first_ball {
            return;
        }
        let Some(struck) = contact.struck else {
            // Another ball is outside input, and a bounce in a crowd is not exact enough to
            // compare.
            self.forget();
            return;
        };
        if self.lap.is_some() {
            return;
        }

        let mut contact = *contact;
        if let Some(last) = self.bounces.back_mut().map(|last| &mut last.contact)
            && last.time == contact.time
            && last.incoming == contact.incoming
        {
            // It has hit two surfaces at once. A ball beside it would hit one first, and only a square
            // corner sends it the same way whichever that is.
            if last.normal.dot(contact.normal).abs() > SQUARE {
                return self.forget();
            }
            last.outgoing =
                last.tangent_part() + last.outgoing.project_onto_normalized(last.normal);
            contact.incoming = last.outgoing;
        }

        // Searching from the latest bounce back finds the shortest lap.
        let lap_start = self
            .bounces
            .iter()
            .rposition(|earlier| repeats(&contact, &earlier.contact));
        let obstacle = &scenery.solids[struck.solid];
        let rule = obstacle.bounce();
        let is_flat = struck.is_flat || (rule == Bounce::Normal && obstacle.is_polygon());
        let reach = contact.center.distance(contact.closest);
        self.bounces.push_back(Remembered {
            contact,
            rule,
            curvature: if is_flat { 0.0 } else { 1.0 / reach },
        });
        if let Some(start) = lap_start {
            // This runs from the earlier bounce to its repeat, so it has that bounce at both ends.
            let lap = &self.bounces.make_contiguous()[start..];
            if largest_eigenvalue(lap_transfer(lap)) <= STEADY {
                let centers = lap[1..].iter().map(|bounce| bounce.contact.center);
                self.lap = Some(Lap {
                    period: contact.time - lap[0].contact.time,
                    bounces: centers.collect(),
                });
            }
        }
        if self.bounces.len() > MEMORY {
            self.bounces.pop_front();
        }
    }
}

/// Whether a bounce leaves the ball just as an earlier one did.
fn repeats(contact: &Contact, earlier: &Contact) -> bool {
    let speed = contact.outgoing.length();
    let reach = contact.center.distance(contact.closest);
    earlier.struck == contact.struck
        && earlier.center.distance(contact.center) <= SAME_PLACE * reach
        && earlier.outgoing.distance(contact.outgoing) < SAME_VELOCITY * speed
}

/// What a lap does to a small error in (sideways offset, heading).
fn lap_transfer(lap: &[Remembered]) -> DMat2 {
    let velocity = lap[0].contact.outgoing;
    let speed = velocity.length();
    let forwards = velocity / speed;
    let sideways = forwards.perp();
    let gravity = acceleration(&lap[0].contact, &lap[1].contact);

    let after_a_lap = |mut error: Error| {
        for (place, to) in lap.iter().enumerate().skip(1) {
            let from = &lap[place - 1].contact;
            // Both balls fall alike, so in flight only the error in velocity adds to the offset.
            error.position += error.velocity * (to.contact.time - from.time);
            error = after_bounce(error, to, acceleration(from, &to.contact));
        }
        // Compare them when they are side by side again.
        let lead = error.position.dot(forwards) / speed;
        let heading = (error.velocity - gravity * lead).dot(sideways) / speed;
        dvec2(error.position.dot(sideways), heading)
    };
    let offset = Error {
        position: sideways,
        // To have the same energy, the ball that is lower must be faster.
        velocity: forwards * (gravity.dot(sideways) / speed),
    };
    let turned = Error {
        position: DVec2::ZERO,
        velocity: sideways * speed,
    };
    DMat2::from_cols(after_a_lap(offset), after_a_lap(turned))
}

/// What acted on the ball between two bounces. If it slid along a floor, that is less than gravity.
fn acceleration(from: &Contact, to: &Contact) -> DVec2 {
    let seconds = to.time - from.time;
    if seconds > 0.0 {
        (to.incoming - from.outgoing) / seconds
    } else {
        DVec2::ZERO
    }
}

/// A ball that arrives a little to one side strikes a little sooner or later, and a little further along
/// the surface, where a curved surface has turned.
fn after_bounce(error: Error, bounce: &Remembered, gravity: DVec2) -> Error {
    let Contact {
        incoming,
        outgoing,
        normal,
        ..
    } = bounce.contact;
    let delay = -error.position.dot(normal) / incoming.dot(normal);
    let along_surface = error.position + incoming * delay;
    let arriving = error.velocity + gravity * delay;
    let turn = along_surface * bounce.curvature;

    // Each rule's outgoing velocity, differentiated.
    let leaving = match bounce.rule {
        Bounce::Mirror => {
            let by_turn = normal * incoming.dot(turn) + turn * incoming.dot(normal);
            arriving.reflect(normal) - by_turn * 2.0
        }
        Bounce::Reverse => -arriving,
        Bounce::Flip => arriving.reflect((outgoing - incoming).normalize_or(normal)),
        Bounce::Normal => {
            let speed = incoming.length();
            outgoing * (arriving.dot(incoming) / (speed * speed)) + turn * speed
        }
    };
    Error {
        position: along_surface - outgoing * delay,
        velocity: leaving - gravity * delay,
    }
}

/// The size of the larger root of λ² − trace λ + determinant = 0.
fn largest_eigenvalue(matrix: DMat2) -> f64 {
    let half_trace = (matrix.x_axis.x + matrix.y_axis.y) / 2.0;
    let determinant = matrix.determinant();
    let discriminant = half_trace * half_trace - determinant;
    if discriminant >= 0.0 {
        half_trace.abs() + discriminant.sqrt()
    } else {
        // The roots are a complex pair of one size, and their product is the determinant.
        determinant.sqrt()
    }
}
