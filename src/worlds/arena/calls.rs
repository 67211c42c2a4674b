//! The built-ins that make the `arena` world and act on it.

use std::sync::Arc;

use glam::DVec2;

use super::puzzle::{PLAYER, Puzzle, Rules};
use super::shot::Shoot;
use super::world::{ArenaWorld, Shortcut};
use crate::builtins::{Call, Misuse, Outcome, Table};
use crate::figure::Role;
use crate::physics::arena::{Arena, Ball, Settings};
use crate::script::{Kind, Object, Value};
use crate::worlds::common::{
    add_world, body_value, bounds, dt, latest, look, next_world, offer_obstacles, refuse, schedule,
};

pub fn register(table: &mut Table) {
    table.add_world::<ArenaWorld>();
    table
        .add(
            Kind::Setup,
            "arena(gravity: (0, -9.81), dt: 1 / 60, drag: 0, bounds: none, edges: none, shortcut: none, strikes: false)",
            "A flat world of balls and obstacles, described in [The arena](arena.md). `bounds` is two opposite corners, \
             or a size about the origin, and its `edges` are `\"bounce\"`, `\"open\"` or `\"wrap\"`. Shortcuts: \
             `push_out`, and the loop detectors `same_shapes` and `cell_visits`. With `strikes`, an obstacle that is dragged while the figure plays has the speed of that gesture.",
            "w = arena(bounds: [(-4, 0), (4, 6)], edges: \"wrap\")",
        )
        .runs(arena);
    table.answer::<ArenaWorld>("ball", "In an arena it may have a `max_speed`, of which `\"terminal\"` is 0.8 of its radius a step.", "b = ball((0, 3), radius: 0.3, restitution: 0.6)", ball);
    offer_obstacles::<ArenaWorld>(table);
    table.add(Kind::Event, "shoot(ball, pull, at: 0, overwrite: false)", "Adds 4 × `pull` to a ball's velocity, up to 40 m/s. With `overwrite`, the old velocity is thrown away.", "arena()\nshoot(ball((0, 0)), (1, 2), at: 1.2)").runs(shoot);
    table.add(Kind::Puzzle,
            "puzzle(ball, par: none, arrows: true)",
            "Makes the figure a level of the loop puzzle, played with the first ball of its arena. `par` is the number \
             of shots to aim for. Levels that follow one another with nothing between them are shown one at a time.",
            "arena(gravity: (0, 0))\npuzzle(ball((0, 0)), par: 1)",
        )
        .runs(puzzle);
}

fn arena(call: &mut Call<'_, '_>) -> Outcome {
    let bounds = bounds(call)?;
    type Make = fn() -> Shortcut;
    let shortcuts: [(&str, Make); 3] = [
        ("push_out", || Shortcut::PushOut),
        ("same_shapes", || Shortcut::SameShapes(Default::default())),
        ("cell_visits", || Shortcut::CellVisits(Default::default())),
    ];
    let shortcut = call.word("shortcut", &shortcuts)?.map(|make| make());
    let settings = Settings {
        gravity: call.get("gravity")?,
        dt: dt(call)?,
        drag: call.number("drag")?,
        bounds,
    };
    let arena = Arena::new(settings).map_err(|error| refuse(call, error))?;
    let mut world = ArenaWorld::new(arena, next_world(call)?, shortcut);
    world.furniture.strikes = call.get("strikes")?;
    add_world(call, world)
}

fn ball(call: &mut Call<'_, '_>) -> Outcome {
    call.refuse_inputs(
        &["friction", "rolling_resistance", "spin"],
        "a ball in an arena",
    )?;
    let mut ball = Ball::new(call.get("position")?, call.number("radius")?);
    ball.velocity = call.maybe("velocity")?.unwrap_or_default();
    ball.mass = call.number("mass")?;
    ball.restitution = call.number("restitution")?;
    if let Some(Value::Text(_)) = call.raw("max_speed") {
        call.word("max_speed", &[("terminal", ())])?;
        let dt = latest::<ArenaWorld>(call, 0)?.arena.settings().dt;
        ball.max_speed = Ball::terminal_speed(ball.radius, dt);
    } else if let Some(max_speed) = call.maybe("max_speed")? {
        ball.max_speed = max_speed;
    }
    let look = look(call, Role::Ink)?;
    let world = latest::<ArenaWorld>(call, 1)?;
    Arc::make_mut(&mut world.ball_looks).push(look);
    let index = world
        .arena
        .add_ball(ball)
        .map_err(|error| refuse(call, error))?;
    body_value(call, index)
}

fn shoot(call: &mut Call<'_, '_>) -> Outcome {
    let overwrite = call.get("overwrite")?;
    let pull = call.get::<DVec2>("pull")?.clamp_length_max(1e6).into();
    schedule(call, Shoot { pull, overwrite })
}

fn puzzle(call: &mut Call<'_, '_>) -> Outcome {
    let par = if call.raw("par").is_some() {
        Some(call.count("par")?)
    } else {
        None
    };
    let Object { world, body } = call.get("ball")?;
    let rules = Rules {
        par,
        shows_arrows: call.get("arrows")?,
    };
    let wrong_ball = call.fault(
        "ball",
        Misuse::Rule("`puzzle` needs the first ball of an arena"),
    );
    let arena = call.build()?.worlds[world].get_mut::<ArenaWorld>();
    let arena = arena.filter(|_| body == Some(PLAYER)).ok_or(wrong_ball)?;
    arena.puzzle = Some(Puzzle::new(rules));
    Ok(Value::NOTHING)
}
