//! The built-ins that join bodies, and the values that they have as the figure runs.

use std::sync::Arc;

use glam::DVec2;

use super::fields::{JOINT_FIELDS, joint_value};
use super::world::RigidWorld;
use crate::builtins::{Call, Misuse, Outcome, Table};
use crate::figure::Role;
use crate::physics::rigid::{End, Link, Motor};
use crate::scene::{Asked, Erased, Order};
use crate::script::{Kind, Object, Reason, Value};
use crate::worlds::common::{if_defined, latest, look, next_world, refuse};

/// The inputs that may read the clock and simulated state.
const DRIVEN: [&str; 2] = ["motor", "torque"];
const ENDS: &str = "a_point: none, b_point: none, role: none, label: none";

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Setup,
            &format!("spring(a, b, stiffness, length: none, damping: 0, {ENDS})"),
            "A spring, whose `length` is the starting distance unless it is given. Each end is a body or a fixed \
             point. On a body it is at the centre, or at `a_point` or `b_point`. The value of any \
             [joint](rigid.md#joints) has its `force`.",
            "rigid()\nspring(ball((0, 2)), ball((0, 0)), 20, length: 1.5)",
        )
        .runs(|call| {
            let stiffness = call.number("stiffness")?;
            let damping = call.number("damping")?;
            let length = call.maybe("length")?;
            tie(call, |distance| Link::Spring {
                stiffness,
                length: length.unwrap_or(distance),
                damping,
            })
        });
    table
        .add(
            Kind::Setup,
            &format!("rod(a, b, {ENDS})"),
            "Keeps its ends as far apart as they start.",
            "rigid()\nrod(ball((0, 2)), ball((2, 2)))",
        )
        .runs(|call| tie(call, Link::Rod));
    table
        .add(
            Kind::Setup,
            &format!("rope(a, b, length: none, {ENDS})"),
            "Lets its ends get no further apart than `length`, which is the starting distance unless it is given.",
            "rigid()\nrope(ball((0, 2)), ball((2, 2)), length: 3)",
        )
        .runs(|call| {
            let length = call.maybe("length")?;
            tie(call, |distance| Link::Rope(length.unwrap_or(distance)))
        });
    table
        .add(
            Kind::Setup,
            "hinge(body, at, to: none, limits: none, motor: none, torque: none, role: none, label: none)",
            "Pins a body to the ground, or `to` another body that it then does not collide with. `limits` are the \
             least and the most that it may turn from the start. `motor` is a speed, and `torque` the most that it may \
             use. Those two may read the clock, buttons and simulated state. A `torque` alone is a brake.",
            "rigid()\nhinge(crate((1, 0), (2, 0.2)), (0, 0), limits: [0, 30deg], motor: 5, torque: 100)",
        )
        .following_state(&DRIVEN)
        .runs(hinge);
}

/// The index of a body that is in the latest world.
fn body_index(call: &mut Call<'_, '_>, input: &'static str) -> Outcome<usize> {
    latest::<RigidWorld>(call, 0)?;
    let Object { world, body } = call.get(input)?;
    let is_latest = world + 1 == next_world(call)?;
    let rule = Misuse::Rule("a joint needs a body of the latest world");
    Ok(body.filter(|_| is_latest).ok_or(call.fault(input, rule))?)
}

fn end(call: &mut Call<'_, '_>, input: &'static str, point: &'static str) -> Outcome<End> {
    if !matches!(call.raw(input), Some(Value::Object(_))) {
        call.ignore(&[point], "that end is not on a body");
        return Ok(End::Fixed(call.get(input)?));
    }
    let body = body_index(call, input)?;
    Ok(call
        .maybe(point)?
        .map_or(End::Center(body), |it| End::On(body, it)))
}

/// A joint whose ends are apart. `link` is told how far.
fn tie(call: &mut Call<'_, '_>, link: impl FnOnce(f64) -> Link) -> Outcome {
    let ends = [end(call, "a", "a_point")?, end(call, "b", "b_point")?];
    let engine = &latest::<RigidWorld>(call, 0)?.engine;
    let [a, b] = ends.map(|end| engine.point(end));
    let a = a.map_err(|error| refuse(call, error))?;
    let b = b.map_err(|error| refuse(call, error))?;
    let link = link(a.distance(b));
    let is_one_body = matches!(ends, [End::Center(a), End::Center(b)] if a == b);
    if matches!(link, Link::Rod(0.0) | Link::Rope(0.0)) && a == b && !is_one_body {
        let rule = Misuse::Rule("its two ends are in the same place; a `hinge` joins things there");
        return Err(call.fault("b", rule).into());
    }
    join(call, ends, link, false)
}

fn hinge(call: &mut Call<'_, '_>) -> Outcome {
    let at: DVec2 = call.get("at")?;
    let first = End::On(body_index(call, "body")?, at);
    let second = if call.is_given("to") {
        End::On(body_index(call, "to")?, at)
    } else {
        End::Fixed(at)
    };
    let limits = match call.maybe::<Vec<f64>>("limits")?.as_deref() {
        None => None,
        Some(&[least, most]) => Some([least, most]),
        Some(_) => {
            let rule = Misuse::Rule("`limits` needs two angles, such as `[-30deg, 30deg]`");
            return Err(call.fault("limits", rule).into());
        }
    };
    let motor = motor(call)?;
    let is_pending = |input| call.raw(input) == Some(&Value::Undefined(Reason::Pending));
    let is_steered = DRIVEN.into_iter().any(is_pending);
    join(
        call,
        [first, second],
        Link::Hinge { limits, motor },
        is_steered,
    )
}

/// While its speed or its torque is undefined, it is switched off.
fn motor(call: &mut Call<'_, '_>) -> Outcome<Option<Motor>> {
    let speed = if_defined(call, "motor")?;
    let torque = if_defined(call, "torque")?;
    let is_off =
        speed.is_some() != call.is_given("motor") || torque.is_some() != call.is_given("torque");
    if is_off || (speed.is_none() && torque.is_none()) {
        return Ok(None);
    }
    let motor = Motor::new(speed.unwrap_or(0.0), torque.unwrap_or(f64::INFINITY));
    motor.check().map_err(|error| refuse(call, error))?;
    Ok(Some(motor))
}

fn join(call: &mut Call<'_, '_>, [a, b]: [End; 2], link: Link, is_steered: bool) -> Outcome {
    let look = look(call, Role::Ink)?;
    let world = latest::<RigidWorld>(call, 1)?;
    Arc::make_mut(&mut world.joint_looks).push(look);
    let added = world.engine.add_joint(a, b, link);
    let index = added.map_err(|error| refuse(call, error))?;

    let world = next_world(call)? - 1;
    if is_steered {
        call.build()?.steered_worlds.insert(world);
    }
    call.follow(is_steered, move |call| {
        follow(call, world, index, is_steered)
    });
    let pending = JOINT_FIELDS.map(|name| (name, Value::Undefined(Reason::Pending)));
    Ok(Value::record(pending))
}

/// A joint's call, made again in mid-run.
fn follow(call: &mut Call<'_, '_>, world: usize, index: usize, is_steered: bool) -> Outcome {
    let is_asked =
        matches!(call.pass.asked, Some(Asked::Steering { world: it, .. }) if it == world);
    if is_steered && is_asked {
        let sample = Erased::new(motor(call)?);
        call.pass.orders.push(Order::Steer {
            part: index,
            sample,
        });
    }
    let moment = call.pass.state();
    let world = moment.and_then(|it| it.worlds[world].get::<RigidWorld>());
    Ok(world.map_or(Value::NOTHING, |it| joint_value(&it.engine.joints()[index])))
}
