//! Putting an obstacle, still or moving, into a flat world.

use std::sync::Arc;

use glam::DVec2;

use super::building::{latest, look, next_world};
use super::flat::refuse;
use super::furniture::HasObstacles;
use crate::builtins::{Call, Misuse, Outcome, Take};
use crate::figure::Role;
use crate::physics::flat::{Bounce, Drive, FlatError, HasCourse, Limits, Obstacle};
use crate::scene::{Asked, Erased, Order};
use crate::script::{Reason, Stop, Value};

/// The inputs that say how an obstacle moves. They may read the clock and simulated state.
pub const DRIVEN: [&str; 3] = ["velocity", "spin", "pivot"];

const BOUNCES: [(&str, Bounce); 4] = [
    ("mirror", Bounce::Mirror),
    ("reverse", Bounce::Reverse),
    ("flip", Bounce::Flip),
    ("normal", Bounce::Normal),
];

/// Adds an obstacle to the latest world, which is a `W`, and gives the call's value.
pub fn place<W: HasObstacles>(
    made: Result<Obstacle, FlatError>,
    call: &mut Call<'_, '_>,
) -> Outcome {
    let obstacle = made
        .map_err(|error| refuse(call, error))?
        .with_bounce(call.word("bounce", &BOUNCES)?.unwrap_or_default());
    let role = match obstacle.bounce() {
        _ if obstacle.is_hazard() => Role::Wrong,
        Bounce::Mirror => Role::Wall,
        Bounce::Reverse => Role::Accent2,
        Bounce::Flip => Role::Accent3,
        Bounce::Normal => Role::Result,
    };
    let mut look = look(call, role)?;
    look.label = look.label.or(obstacle.is_hazard().then(|| "×".into()));

    let can_move = call.is_given("velocity") || call.is_given("spin");
    if !call.is_given("spin") {
        call.ignore(&["pivot"], "it has no `spin`");
    }
    if !can_move {
        call.ignore(&["limits"], "it has no `velocity` or `spin`");
    }
    let drive = drive(call)?;
    let is_pending = |input| call.raw(input) == Some(&Value::Undefined(Reason::Pending));
    let is_steered = can_move && DRIVEN.into_iter().any(is_pending);

    let value = if can_move {
        let pending = || Value::Undefined(Reason::Pending);
        record(pending(), obstacle.radius(), pending())
    } else {
        value(&obstacle)
    };
    let (furniture, engine) = latest::<W>(call, 1)?.furnish();
    Arc::make_mut(&mut furniture.looks).push(look);
    let index = engine.add(obstacle);
    engine.steer(index, drive);
    if is_steered {
        Arc::make_mut(&mut furniture.steered).insert(index);
    }

    if can_move {
        let world = next_world(call)? - 1;
        if is_steered {
            call.build()?.steered_worlds.insert(world);
        }
        call.follow(is_steered, move |call| {
            follow::<W>(call, world, index, is_steered)
        });
    }
    Ok(value)
}

fn value(obstacle: &Obstacle) -> Value {
    let vertices = Value::list(obstacle.vertices().iter().copied());
    record(vertices, obstacle.radius(), obstacle.center().into())
}

fn record(vertices: Value, radius: f64, center: Value) -> Value {
    Value::record([
        ("vertices", vertices),
        ("radius", radius.into()),
        ("center", center),
    ])
}

/// A moving obstacle's call, made again in mid-run.
fn follow<W: HasObstacles>(
    call: &mut Call<'_, '_>,
    world: usize,
    index: usize,
    is_steered: bool,
) -> Outcome {
    let is_asked =
        matches!(call.pass.asked, Some(Asked::Steering { world: it, .. }) if it == world);
    if is_steered && is_asked {
        let sample = Erased::new(drive(call)?);
        call.pass.orders.push(Order::Steer {
            part: index,
            sample,
        });
    }
    let moment = call.pass.state();
    let world = moment.and_then(|it| it.worlds[world].get::<W>());
    Ok(world.map_or(Value::NOTHING, |it| {
        value(&it.engine().course().obstacles()[index])
    }))
}

fn drive(call: &mut Call<'_, '_>) -> Outcome<Drive> {
    let drive = Drive {
        velocity: if_defined(call, "velocity")?.unwrap_or_default(),
        spin: if_defined(call, "spin")?.unwrap_or_default(),
        pivot: if_defined(call, "pivot")?,
        limits: limits(call)?,
        ..Drive::default()
    };
    drive.check().map_err(|error| refuse(call, error))?;
    Ok(drive)
}

/// While an input is undefined, it is as if it were not given.
pub fn if_defined<T: Take>(call: &mut Call<'_, '_>, input: &str) -> Outcome<Option<T>> {
    match call.maybe(input) {
        Err(Stop::Undefined(_)) => Ok(None),
        outcome => outcome,
    }
}

fn limits(call: &mut Call<'_, '_>) -> Outcome<Option<Limits>> {
    let Some(ends) = call.maybe::<Vec<Value>>("limits")? else {
        return Ok(None);
    };
    let limits = match ends[..] {
        [Value::Number(least), Value::Number(most)] if call.is_given("spin") => {
            Limits::Turn([least, most])
        }
        [Value::Number(least), Value::Number(most)] => Limits::Travel([least, most]),
        [Value::Vec2(a), Value::Vec2(b)] => Limits::Offset([DVec2::min(a, b), DVec2::max(a, b)]),
        [Value::Undefined(reason), _] | [_, Value::Undefined(reason)] => {
            return Err(Stop::Undefined(reason));
        }
        _ => {
            let rule = Misuse::Rule("`limits` needs two numbers or two offsets, such as `[-2, 2]`");
            return Err(call.fault("limits", rule).into());
        }
    };
    Ok(Some(limits))
}
