//! A ball that meets a curve at a very shallow angle follows it, and keeps its speed.
//!
//! A curve is often made of many short walls. If each joint were an impact, a ball that slid round would
//! lose a little energy at every one, or start to rattle.

use super::budget::Allowance;
use super::cluster::Cluster;
use super::contact::{Contact, Member};
use super::ground::{Ground, Partner};
use super::solver::{self, Row};
use super::vector::Vector;
use crate::geometry::Parts;

/// Two surfaces that meet at less than this angle, in radians, are parts of one curve. It is about 6°.
pub const SMOOTH_BEND: f64 = 0.1;
/// A ball that has followed one part meets the next at the angle of the bend. This allows a little more.
const LEEWAY: f64 = 1.5;
/// An angle below this, in radians, is only rounding.
const LEAST_ANGLE: f64 = 1e-9;

/// The steepest angle at which a ball follows a surface that has a `bend` at its joint.
pub fn grazing_angle_at(bend: f64) -> f64 {
    if bend <= SMOOTH_BEND {
        LEEWAY * bend
    } else {
        0.0
    }
}

/// Turns each ball that only grazes the ground. Returns whether there was any.
pub fn follow_curves<G: Ground>(cluster: &mut Cluster<G::Vector, G::Surface>, ground: &G) -> bool {
    let is_same_ball = |a: &Contact<_, _>, b: &Contact<_, _>| {
        a.member == b.member && a.other().is_none() && b.other().is_none()
    };
    let mut has_turned = false;
    for contacts in cluster.contacts.chunk_by(is_same_ball) {
        let member = &mut cluster.members[contacts[0].member];
        if let Some(surface_velocity) = grazed_velocity(member, contacts, ground) {
            turn(member, contacts, surface_velocity);
            has_turned = true;
        }
    }
    has_turned
}

/// The velocity of the surface that a ball grazes, if it grazes one and strikes none.
fn grazed_velocity<G: Ground>(
    member: &Member<G::Vector>,
    contacts: &[Contact<G::Vector, G::Surface>],
    ground: &G,
) -> Option<G::Vector> {
    let mut grazed = None;
    for contact in contacts.iter().filter(|contact| !contact.is_shadowed) {
        let Partner::Surface(surface) = contact.partner else {
            return None;
        };
        let normal = contact.separation.normal;
        let relative_velocity = member.velocity() - contact.separation.velocity;
        let closing_speed = -normal.dot(relative_velocity);
        if closing_speed <= LEAST_ANGLE * relative_velocity.length() {
            continue;
        }
        let mut steepest = ground.grazing_angle(surface, member.body.sphere());
        for other in contacts {
            let bend = (other.separation.normal - normal).length();
            steepest = steepest.max(grazing_angle_at(bend));
        }
        if closing_speed > steepest * relative_velocity.length() {
            return None;
        }
        grazed = Some(contact.separation.velocity);
    }
    grazed
}

fn turn<V: Vector, S: Copy>(
    member: &mut Member<V>,
    contacts: &[Contact<V, S>],
    surface_velocity: V,
) {
    let mut rows = Vec::new();
    for contact in contacts.iter().filter(|contact| !contact.is_shadowed) {
        let row = contact.velocity_row();
        rows.push(Row { ball: 0, ..row });
    }
    // Against the ground alone, its mass makes no difference.
    let mut velocity = [member.velocity()];
    let Ok(impulses) = solver::solve(&rows, &[1.0], &velocity, &mut Allowance::for_balls(1)) else {
        return;
    };
    solver::apply(&rows, &impulses, &[1.0], &mut velocity);

    let speed = (member.velocity() - surface_velocity).length();
    let heading = (velocity[0] - surface_velocity).normalize_or(V::ZERO);
    member.body.path.velocity = surface_velocity + heading * speed;
}
