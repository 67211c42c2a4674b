//! The built-in that makes the `rigid` world.

use super::world::{Method, RigidWorld};
use super::{bodies, diagrams, joints};
use crate::builtins::{Call, Outcome, Table};
use crate::physics::rigid::shortcuts::Shortcut;
use crate::physics::rigid::{Settings, World};
use crate::script::Kind;
use crate::worlds::common::{add_world, bounds, next_world, offer_obstacles, refuse};

/// Each pass is kept for the figure to read.
const MOST_ITERATIONS: u64 = 100;

/// Each with the passes that it takes, unless the figure says. More passes would hide a wrong mass.
const SHORTCUTS: [(&str, (Shortcut, usize)); 6] = [
    ("no_lever_arm", (Shortcut::NoLeverArm, 1)),
    ("normal_mass", (Shortcut::NormalMassForFriction, 1)),
    ("unclamped_friction", (Shortcut::UnclampedFriction, 8)),
    ("one_point", (Shortcut::OnePoint, 8)),
    ("one_pass", (Shortcut::ColdStart, 1)),
    ("overlap_as_speed", (Shortcut::OverlapAsSpeed, 8)),
];

pub fn register(table: &mut Table) {
    table.add_world::<RigidWorld>();
    table
        .add(
            Kind::Setup,
            "rigid(gravity: (0, -9.81), dt: 1 / 60, shortcut: none, iterations: none, bounds: none, edges: none, \
             strikes: false)",
            "A flat world of bodies that spin, rub, stack and hang from joints, described in \
             [Rigid bodies](rigid.md). `bounds`, `edges` and `strikes` are as in an arena. With `iterations`, it takes \
             the plain step of the tutorials, with that many passes. Shortcuts: `no_lever_arm`, `normal_mass`, \
             `unclamped_friction`, `one_point`, `one_pass` and `overlap_as_speed`.",
            "w = rigid(bounds: [(-4, 0), (4, 6)])",
        )
        .runs(rigid);
    offer_obstacles::<RigidWorld>(table);
    bodies::register(table);
    joints::register(table);
    diagrams::register(table);
}

fn rigid(call: &mut Call<'_, '_>) -> Outcome {
    let settings = Settings {
        gravity: call.get("gravity")?,
        dt: call.number("dt")?,
        bounds: bounds(call)?,
    };
    let engine = World::new(settings).map_err(|error| refuse(call, error))?;
    let mut world = RigidWorld::new(engine, next_world(call)?, method(call)?);
    world.furniture.strikes = call.get("strikes")?;
    add_world(call, world)
}

fn method(call: &mut Call<'_, '_>) -> Outcome<Method> {
    let (shortcut, mut passes) = call.word("shortcut", &SHORTCUTS)?.unzip();
    if call.is_given("iterations") {
        let iterations = call.count("iterations")?;
        if !(1..=MOST_ITERATIONS).contains(&iterations) {
            return Err(call.must_be("iterations", "from 1 to 100"));
        }
        passes = Some(iterations as usize);
    }
    Ok(passes.map_or(Method::Accurate, |passes| Method::Plain {
        passes,
        shortcut,
    }))
}
