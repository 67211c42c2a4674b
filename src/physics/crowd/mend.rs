//! Tidies up after parabolas that only nearly fit a curve.
//!
//! They leave each contact slightly open or sunk, and slightly closing or parting. So the balls are put
//! back in touch, and their speeds are scaled so that only their pulls and friction have changed their
//! energy. This is the projection method for motion with constraints. See Hairer, Lubich and Wanner,
//! *Geometric Numerical Integration*.

use super::body::SLOP;
use super::budget::Allowance;
use super::cluster::Cluster;
use super::ground::Ground;
use super::island::{Island, MAX_TURN};
use super::solver::{self, Row};
use super::vector::Vector;
use crate::physics::{Approximation, Approximations};

/// The solver can push a contact open, but cannot pull it shut. So this share of each push is first
/// taken back, and the solver gives as much of it again as is needed.
const TAKEN_BACK: f64 = 0.5;

/// The island's balls at `time`.
pub fn arrive<G: Ground>(
    island: &Island<G::Vector, G::Surface>,
    time: f64,
    ground: &G,
    approximations: &mut Approximations,
) -> Cluster<G::Vector, G::Surface> {
    let mut end = island.start.at(time, ground);
    if !island.has_steady_friction && time > island.start.time {
        approximations.insert(Approximation::Friction);
    }
    if island.is_exact(&end) {
        return end;
    }
    approximations.insert(Approximation::Curve);
    // A problem as large has been solved once already, so this only bounds the work.
    let mut allowance = Allowance::for_balls(end.members.len());
    put_in_touch(island, &mut end, &mut allowance);
    stop_closing(island, &mut end, &mut allowance);
    restore_energy(island, &mut end);
    end
}

/// The least shift that clears every overlap is the same problem as the least change of velocity.
fn put_in_touch<V: Vector, S: Copy>(
    island: &Island<V, S>,
    end: &mut Cluster<V, S>,
    allowance: &mut Allowance,
) {
    let seconds = end.time - island.start.time;
    let masses = end.masses();
    let mut shifts = vec![V::ZERO; masses.len()];
    let mut rows = Vec::new();
    for (contact, force) in end.contacts.iter().zip(&island.support.forces) {
        let row = contact.row(-contact.separation.gap);
        row.push(
            -TAKEN_BACK * force * seconds * seconds / 2.0,
            &masses,
            &mut shifts,
        );
        rows.push(row);
    }
    let Ok(pushes) = solver::solve(&rows, &masses, &shifts, allowance) else {
        return;
    };
    solver::apply(&rows, &pushes, &masses, &mut shifts);

    // The way out of a narrow wedge is long, and nothing has looked at what lies that way.
    let mut share: f64 = 1.0;
    let mut work = 0.0;
    for (member, shift) in end.members.iter().zip(&shifts) {
        share = share.min(SLOP * member.body.radius / shift.length());
        work += member.body.mass * member.body.pull.dot(*shift);
    }
    // Balls that are all but still have nothing to pay for a lift with, and are lifted later.
    if work < 0.0
        && island
            .due_energy(end)
            .is_some_and(|energy| energy + 2.0 * share * work < 0.0)
    {
        return;
    }
    for (member, shift) in end.members.iter_mut().zip(&mut shifts) {
        *shift *= share;
        member.body.path.position += *shift;
    }
    for contact in &mut end.contacts {
        contact.separation.gap += contact.row(0.0).excess(&shifts);
    }
}

fn stop_closing<V: Vector, S: Copy>(
    island: &Island<V, S>,
    end: &mut Cluster<V, S>,
    allowance: &mut Allowance,
) {
    let seconds = end.time - island.start.time;
    let masses = end.masses();
    let mut velocities = end.velocities();
    let mut rows: Vec<Row<V>> = Vec::new();
    for (contact, force) in end.contacts.iter().zip(&island.support.forces) {
        if contact.separation.gap <= end.members[contact.member].body.touching_gap() {
            let row = contact.velocity_row();
            row.push(-TAKEN_BACK * force * seconds, &masses, &mut velocities);
            rows.push(row);
        }
    }
    if let Ok(impulses) = solver::solve(&rows, &masses, &velocities, allowance) {
        solver::apply(&rows, &impulses, &masses, &mut velocities);
        end.set_velocities(&velocities);
    }
}

fn restore_energy<V: Vector, S: Copy>(island: &Island<V, S>, end: &mut Cluster<V, S>) {
    let Some(due) = island.due_energy(end) else {
        return;
    };
    let energy = end.kinetic_energy();
    if energy == 0.0 || (due - energy).abs() <= island.energy_rounding() {
        return;
    }
    // Energy goes as the square of the speed. The cap keeps a slow ball from being flung.
    let factor = (due.max(0.0) / energy).sqrt().min(1.0 + MAX_TURN);
    for member in &mut end.members {
        member.body.path.velocity *= factor;
        if let Some(roller) = &mut member.roller {
            roller.spin *= factor;
        }
    }
}
