//! The plain step that most tutorials teach, and six mistakes that are often made in it.
//!
//! It is the step of Catto's Box2D-lite: apply gravity, go over the contacts a fixed number of times,
//! and move. It uses the same contacts and the same rows as [`World::step`].

use glam::DVec2;

use super::constraints::{Constraint, Law, Owner};
use super::contact::friction_share;
use super::part::Part;
use super::report::Timing;
use super::row::{Limit, Row};
use super::solver::{Way, pass};
use super::{Contact, World};
use crate::physics::Approximation;

/// The share of an error that is fed back as speed in each step. This is Baumgarte's method.
const FEEDBACK: f64 = 0.2;

/// A mistake that is found in public engines and tutorials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortcut {
    /// The effective mass leaves out (r × n)² / I. A blow off centre is too hard, and gains energy.
    NoLeverArm,
    /// Friction uses the effective mass of the normal. It overshoots, so a ball never rolls cleanly.
    NormalMassForFriction,
    /// Friction is not limited by the normal impulse, so nothing ever slides.
    UnclampedFriction,
    /// A face touches at its deepest point only, so a crate rocks for ever.
    OnePoint,
    /// Each step starts from no impulses, so a stack sinks into itself.
    ColdStart,
    /// An overlap is pushed out with a speed, which the body then keeps.
    OverlapAsSpeed,
}

/// How things stand after one pass over the rows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Iteration {
    /// One for each body.
    pub velocities: Vec<DVec2>,
    /// One for each body.
    pub spins: Vec<f64>,
    /// The points that are touching or pushing, with their impulses so far.
    pub contacts: Vec<Contact>,
    /// The fastest that any contact is still closing or any joint is still parting, in m/s.
    pub error: f64,
}

/// Takes a plain step with so many passes. Returns how things stood before the first pass and after each.
///
/// ```
/// use carom::glam::dvec2;
/// use carom::physics::rigid::{Body, Obstacle, Settings, World, shortcuts::step_plainly};
///
/// let mut world = World::new(Settings::default())?;
/// world.add_obstacle(Obstacle::wall(dvec2(-5.0, 0.0), dvec2(5.0, 0.0), 0.0)?);
/// world.add_body(Body::disc(dvec2(0.0, 0.5), 0.5)?)?;
/// world.add_body(Body::disc(dvec2(0.0, 1.5), 0.5)?)?;
/// let iterations = step_plainly(&mut world, 3, None);
/// // Each pass halves the speed at which the two balls close.
/// assert!((iterations[3].error - iterations[2].error / 2.0).abs() < 1e-12);
/// # Ok::<(), carom::physics::rigid::RigidError>(())
/// ```
pub fn step_plainly(
    world: &mut World,
    passes: usize,
    shortcut: Option<Shortcut>,
) -> Vec<Iteration> {
    let dt = world.settings.dt;
    world.keeps_one_point = shortcut == Some(Shortcut::OnePoint);
    world.is_stale = true;
    world.begin_step();
    world.approximations.insert(Approximation::Shortcut);
    let stretch = world.begin_stretch(0.0);

    // Prepare. A bounce is measured before gravity has had its say.
    for index in 0..world.system.rows.len() {
        prepare(world, index, shortcut);
    }
    world.damp(dt);
    world.kick(dt, dt);
    if shortcut != Some(Shortcut::ColdStart) {
        for (row, constraint) in world.system.rows.iter_mut().zip(&world.system.constraints) {
            row.push(constraint.force * dt, &mut world.parts);
        }
    }

    // Iterate.
    let mut iterations = vec![observe(world)];
    for _ in 0..passes {
        pass(&mut world.system.rows, &mut world.parts, Way::Forwards);
        // Some of the mistakes make every pass worse than the last.
        world.parts.iter_mut().for_each(Part::cap_speeds);
        iterations.push(observe(world));
    }
    world
        .budget
        .spend(3 * (passes + 1) * world.system.rows.len());
    book(world);

    // Integrate.
    let nudges = match shortcut {
        Some(Shortcut::OverlapAsSpeed | Shortcut::ColdStart) => Vec::new(),
        _ => world.nudges(),
    };
    world.drift(dt, &nudges);
    let mut now = stretch.legs.end;
    world.move_obstacles(&stretch, now);
    while now < dt {
        let stretch = world.begin_stretch(now);
        now = stretch.legs.end;
        world.move_obstacles(&stretch, now);
    }

    for part in world.parts.iter_mut().filter(|part| part.is_free()) {
        part.acceleration = world.settings.gravity;
    }
    world.substeps = 1;
    world.end_step();
    world.keeps_one_point = false;
    world.is_stale = true;
    iterations
}

fn prepare(world: &mut World, index: usize, shortcut: Option<Shortcut>) {
    let dt = world.settings.dt;
    let clock = world.clock();
    let constraint = &mut world.system.constraints[index];
    let mut row = world.system.rows[index];
    let parts = &world.parts;

    let mut target = constraint.target(dt);
    let time_of_impact = constraint.time_of_impact(&row, parts, clock);
    constraint.is_arriving = time_of_impact.is_some_and(|time| time <= dt);
    match constraint.law {
        // Newton's rule.
        Law::Apart { restitution } if constraint.is_arriving && restitution > 0.0 => {
            target = -restitution * row.speed(parts);
        }
        Law::Together => target = -FEEDBACK * constraint.gap / dt,
        _ => {}
    }
    let constraint = &world.system.constraints[index];
    let mut limit = world.limit(constraint, &row, dt);

    let is_contact = matches!(constraint.owner, Owner::Pair(_));
    match (shortcut, constraint.law) {
        (Some(Shortcut::NoLeverArm), _) if is_contact => {
            row.inverse_mass = parts[row.a].inverse_mass + parts[row.b].inverse_mass;
        }
        (Some(Shortcut::NormalMassForFriction), Law::Friction { .. }) => {
            row.inverse_mass = world.system.rows[index - 1].inverse_mass;
        }
        (Some(Shortcut::UnclampedFriction), Law::Friction { points, .. }) => {
            let normals = &world.system.constraints[index - points..index];
            if normals.iter().any(Constraint::is_touching) {
                limit = Limit::FREE;
            }
        }
        (Some(Shortcut::OverlapAsSpeed), Law::Apart { .. }) if constraint.gap < 0.0 => {
            target = target.max(-FEEDBACK * constraint.gap / dt);
        }
        _ => {}
    }
    row.aim(target, limit);
    world.system.rows[index] = row;
}

fn book(world: &mut World) {
    let dt = world.settings.dt;
    let most_impulse = 1e6 * world.total_mass;
    for (constraint, row) in world.system.constraints.iter_mut().zip(&world.system.rows) {
        constraint.impulse = row.impulse;
        if constraint.is_arriving {
            constraint.force = 0.0;
        } else {
            constraint.force = row.impulse.clamp(-most_impulse, most_impulse) / dt;
        }
    }
    world.tell_owners(Timing::Mixed);
}

fn observe(world: &World) -> Iteration {
    let bodies = &world.parts[..world.bodies.len()];
    let mut iteration = Iteration {
        velocities: bodies.iter().map(|part| part.velocity).collect(),
        spins: bodies.iter().map(|part| part.spin).collect(),
        contacts: Vec::new(),
        error: 0.0,
    };
    let rows = &world.system.rows;
    for (index, constraint) in world.system.constraints.iter().enumerate() {
        let row: &Row = &rows[index];
        let miss = row.target - row.speed(&world.parts);
        let error = match constraint.law {
            Law::Apart { .. } => miss,
            Law::Together => miss.abs(),
            Law::Friction { .. } | Law::Drive { .. } => continue,
        };
        iteration.error = iteration.error.max(error);

        if let Owner::Pair(pair) = constraint.owner
            && (constraint.is_touching() || row.impulse > 0.0)
        {
            let first = index - constraint.slot;
            let points = world.pairs[pair].manifold.points().len();
            let load: f64 = rows[first..first + points]
                .iter()
                .map(|it| it.impulse)
                .sum();
            let friction = world.system.constraints.get(first + points);
            let has_friction = friction.is_some_and(|it| it.owner == constraint.owner);
            let friction_impulse = if has_friction {
                friction_share(rows[first + points].impulse, row.impulse, load)
            } else {
                0.0
            };
            iteration.contacts.push(Contact {
                is_impact: constraint.is_arriving,
                normal_impulse: row.impulse,
                friction_impulse,
                impulse: row.direction * row.impulse + row.direction.perp() * friction_impulse,
                ..world.contact(&world.pairs[pair], constraint.slot)
            });
        }
    }
    iteration
}
