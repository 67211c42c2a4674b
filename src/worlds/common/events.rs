//! The built-ins that schedule an action, for the actions that several worlds share.

use glam::{DVec2, DVec3};

use super::actions::{Force, Grab, Place, Push, Release};
use crate::builtins::{Call, Misuse, Outcome, Table};
use crate::scene::{Action, AnyWorld, Change, Effect, Entry, Event};
use crate::script::{Kind, Object, Value};

/// In metres. The engines refuse a hand that is further away.
const FURTHEST_HAND: f64 = 1e9;
/// In metres, or m/s. Every engine takes this much.
const FURTHEST_PLACE: f64 = 1e6;

#[derive(Debug, thiserror::Error)]
enum WrongTarget {
    #[error("`{callee}` needs a body of the `{}` world", kinds.join("` or `"))]
    Body {
        callee: &'static str,
        kinds: Vec<&'static str>,
    },
    #[error("`{callee}` needs the `{}` world", kinds.join("` or `"))]
    World {
        callee: &'static str,
        kinds: Vec<&'static str>,
    },
}

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Event,
            "push(body, impulse, at: 0, overwrite: false, point: none)",
            "Changes a body's velocity at once by impulse / mass. With `overwrite`, the old velocity is thrown away. \
             At a `point` other than its centre, it turns a rigid body too.",
            "motion()\npush(particle((0, 0)), (0, 5), at: 1)",
        )
        .runs(push);
    table
        .add(
            Kind::Event,
            "force(body, force, at: 0, until: none, point: none)",
            "A steady force on a body between two times. Forces add up. On a rigid body it may act at a `point`, \
             which then moves with the body.",
            "motion()\nforce(particle((0, 0), mass: 2), (4, 0), at: 1, until: 2)",
        )
        .runs(force);
    table
        .add(
            Kind::Event,
            "place(body, position, velocity: none, at: 0)",
            "Puts a body somewhere, at rest unless it is given a `velocity`. A ball is then in play again. A walker \
             stays where it is if the place is inside a tile or the core.",
            "arena()\nplace(ball((0, 0)), (0, 3), velocity: (2, 0), at: 1)",
        )
        .runs(place);
    table
        .add(
            Kind::Event,
            "grab(ball, to, at: 0)",
            "Picks a body up and pulls it towards a point. A rigid body is held by that point if it is under it, and \
             otherwise by its centre.",
            "arena()\ngrab(ball((0, 0)), (2, 2), at: 1)",
        )
        .runs(grab);
    table
        .add(
            Kind::Event,
            "release(body, at: 0)",
            "Lets go of a body, which keeps its velocity, or of the keys that move a walker.",
            "arena()\nrelease(ball((0, 0)), at: 2)",
        )
        .runs(|call| schedule(call, Release));
}

/// A flat body has no use for a third part.
fn vector_on_body(call: &mut Call<'_, '_>, input: &'static str) -> Outcome<[f64; 3]> {
    let vector: DVec3 = call.get(input)?;
    let Object { world, body } = call.get("body")?;
    if vector.z != 0.0
        && worlds(call)
            .zip(body)
            .is_some_and(|(worlds, body)| worlds[world].is_flat(body))
    {
        call.ignore(&[input], "this body moves in x and y only");
        return Ok(vector.with_z(0.0).into());
    }
    Ok(vector.into())
}

fn point_on_body(call: &mut Call<'_, '_>) -> Outcome<Option<[f64; 2]>> {
    let Some(point) = call.maybe::<DVec2>("point")? else {
        return Ok(None);
    };
    let Object { world, .. } = call.get("body")?;
    if worlds(call).is_some_and(|worlds| !worlds[world].has_lever_arms()) {
        call.ignore(&["point"], "only a rigid body can be turned by it");
        return Ok(None);
    }
    if point.abs().max_element() > FURTHEST_PLACE {
        return Err(call.must_be("point", "no larger than a million"));
    }
    Ok(Some(point.into()))
}

/// The worlds that are being built, or else those that are running.
fn worlds<'c>(call: &'c Call<'_, '_>) -> Option<&'c Vec<Box<dyn AnyWorld>>> {
    let being_built = call.pass.build.as_ref().map(|build| &build.worlds);
    being_built.or(call.pass.moment.map(|moment| &moment.worlds))
}

fn push(call: &mut Call<'_, '_>) -> Outcome {
    let impulse = vector_on_body(call, "impulse")?;
    let overwrite = call.get("overwrite")?;
    let point = point_on_body(call)?;
    schedule(
        call,
        Push {
            impulse,
            overwrite,
            point,
        },
    )
}

fn place(call: &mut Call<'_, '_>) -> Outcome {
    let mut within_range = |input| {
        let vector = if call.is_given(input) {
            vector_on_body(call, input)?
        } else {
            [0.0; 3]
        };
        if DVec3::from(vector).abs().max_element() > FURTHEST_PLACE {
            return Err(call.must_be(input, "no larger than a million"));
        }
        Ok(vector)
    };
    let position = within_range("position")?;
    let velocity = within_range("velocity")?;
    schedule(call, Place { position, velocity })
}

fn force(call: &mut Call<'_, '_>) -> Outcome {
    let until: Option<f64> = call.maybe("until")?;
    let at = call.number("at")?;
    let seconds = until.map(|until| until - at);
    if seconds.is_some_and(|seconds| seconds < 0.0) {
        return Err(call
            .fault("until", Misuse::Rule("`until` is before `at`"))
            .into());
    }
    let force = vector_on_body(call, "force")?;
    let point = point_on_body(call)?;
    schedule(
        call,
        Force {
            force,
            seconds,
            point,
        },
    )
}

fn grab(call: &mut Call<'_, '_>) -> Outcome {
    let to = call.get::<DVec2>("to")?.clamp_length_max(FURTHEST_HAND);
    schedule(call, Grab { to: to.into() })
}

/// Has `action` done to the call's first argument, at the time in its argument `at`.
pub fn schedule<A: Action>(call: &mut Call<'_, '_>, action: A) -> Outcome {
    let input = call.arguments.signature.inputs[0].name.as_str();
    let target: Object = call.get(input)?;

    let takers = call
        .pass
        .language
        .worlds()
        .iter()
        .filter(|kind| kind.takes::<A>());
    let kinds: Vec<&str> = takers.map(|kind| kind.name).collect();
    let is_taken = worlds(call).is_none_or(|worlds| kinds.contains(&worlds[target.world].kind()));
    let callee = call.callee();
    if A::NEEDS_BODY && (target.body.is_none() || !is_taken) {
        return Err(call
            .fault(input, WrongTarget::Body { callee, kinds })
            .into());
    }
    if !is_taken {
        return Err(call
            .fault(input, WrongTarget::World { callee, kinds })
            .into());
    }

    let tick = call.tick("at")?.unwrap_or_default();
    let change = Change::Event(Event::new(target, action));
    call.emit(Effect::Event(Entry { tick, change }))?;
    Ok(Value::record([("at", tick.seconds().into())]))
}
