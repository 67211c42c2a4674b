//! The built-ins that draw what the solver did: the impulses at each contact, and a free-body diagram.

use std::borrow::Cow;

use glam::DVec2;

use super::loads::{Cause, loads};
use super::world::RigidWorld;
use crate::builtins::{Call, Misuse, Outcome, Table};
use crate::figure::{Mark, Role, Shape, Style};
use crate::scene::{Effect, World};
use crate::script::{Kind, Object, Value};

/// Unless a figure gives a scale, a body's weight is drawn this many times as long as its radius,
const WEIGHT: f64 = 1.5;
/// and the scale shrinks so that no force is more than this many.
const LONGEST: f64 = 3.0;
/// An arrow that is shorter than this share of the longest would be all head.
const TOO_SHORT: f64 = 0.02;

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Drawing,
            "impulses(world, scale: none)",
            "Draws each contact point of a rigid world's last step, with its normal and friction impulses. `scale` is \
             the metres of arrow for each N s. Without it, the longest arrow is as long as its body's radius.",
            "w = rigid()\nwall((-3, 0), (3, 0))\ncrate((0, 0.5), (2, 1))\nimpulses(w)",
        )
        .runs(impulses);
    table
        .add(
            Kind::Drawing,
            "free_body(body, scale: none, labels: true)",
            "Draws the `forces` on a rigid body, each from the point where it acts. `scale` is the metres of arrow for \
             each newton. Without it, the arrows suit the body's size.",
            "rigid()\nwall((-3, 0), (3, 0))\nfree_body(crate((0, 0.5), (2, 1), velocity: (4, 0)))",
        )
        .runs(free_body);
}

/// The world as it is after its last step. Before it has taken one, this is after its first.
fn stepped<'p>(
    call: &mut Call<'_, 'p>,
    input: &'static str,
    rule: &'static str,
) -> Outcome<Option<Cow<'p, RigidWorld>>> {
    let Object { world, body } = call.get(input)?;
    let wrong = call.fault(input, Misuse::Rule(rule));
    let is_wrong_world = call
        .pass
        .build
        .as_ref()
        .is_some_and(|it| it.worlds[world].get::<RigidWorld>().is_none());
    if is_wrong_world || body.is_some() != (input == "body") {
        return Err(wrong.into());
    }
    let Some(moment) = call.pass.state() else {
        return Ok(None);
    };
    let mut world = Cow::Borrowed(moment.worlds[world].get::<RigidWorld>().ok_or(wrong)?);
    call.spend(world.body_count() as u64)?;
    if world.steps() == 0 {
        call.spend(world.to_mut().step()?)?;
    }
    Ok(Some(world))
}

fn scale(call: &mut Call<'_, '_>) -> Outcome<Option<f64>> {
    let is_given = call.is_given("scale");
    is_given.then(|| call.positive("scale")).transpose()
}

fn impulses(call: &mut Call<'_, '_>) -> Outcome {
    let scale = scale(call)?;
    let Some(world) = stepped(call, "world", "`impulses` needs a rigid world")? else {
        return Ok(Value::NOTHING);
    };
    let contacts: Vec<_> = world.engine.contacts().collect();
    let Some(hardest) = contacts
        .iter()
        .max_by(|a, b| a.normal_impulse.total_cmp(&b.normal_impulse))
    else {
        return Ok(Value::NOTHING);
    };
    let largest = hardest.impulse.length();
    let scale = scale.unwrap_or(world.engine.bodies()[hardest.body].outer_radius() / largest);

    call.spend(60 * contacts.len() as u64)?;
    for contact in &contacts {
        let parts = [
            (contact.normal * contact.normal_impulse, Role::Normal),
            (contact.tangent() * contact.friction_impulse, Role::Result),
        ];
        for (impulse, role) in parts {
            if impulse.length() > TOO_SHORT * largest {
                call.emit(Effect::Mark(Mark::arrow(
                    contact.point,
                    impulse * scale,
                    role,
                )))?;
            }
        }
        let point = Shape::Marker(contact.point.extend(0.0));
        call.emit(Effect::Mark(Mark::plain(point, Style::of(Role::Normal))))?;
    }
    Ok(Value::NOTHING)
}

fn free_body(call: &mut Call<'_, '_>) -> Outcome {
    let scale = scale(call)?;
    let has_labels: bool = call.get("labels")?;
    let Object { body, .. } = call.get("body")?;
    let world = stepped(call, "body", "`free_body` needs a body of a rigid world")?;
    let Some((world, index)) = world.zip(body) else {
        return Ok(Value::NOTHING);
    };
    let body = &world.engine.bodies()[index];
    let mut loads = loads(&world.engine, index);

    // A first step that was only looked ahead to has moved the body from where it is drawn.
    let drawn = call
        .pass
        .state()
        .and_then(|it| it.worlds[world.index].position(index));
    let shift = drawn.map_or(DVec2::ZERO, |it| it.truncate() - body.position);

    let largest = loads.iter().map(|it| it.force.length()).fold(0.0, f64::max);
    loads.retain(|load| load.force.length() > TOO_SHORT * largest);
    let weight = body.mass * world.engine.settings().gravity.length();
    let fitting = body.outer_radius() * (WEIGHT / weight).min(LONGEST / largest);
    for load in loads {
        let (role, label) = symbol(load.cause);
        let arrow = Mark {
            label: has_labels.then(|| label.into()),
            ..Mark::arrow(
                load.point + shift,
                load.force * scale.unwrap_or(fitting),
                role,
            )
        };
        call.emit(Effect::Mark(arrow))?;
    }
    Ok(Value::NOTHING)
}

fn symbol(cause: Cause) -> (Role, &'static str) {
    match cause {
        Cause::Weight => (Role::Force, "$mg$"),
        Cause::Normal => (Role::Normal, "$N$"),
        Cause::Friction => (Role::Result, "$f$"),
        Cause::Spring => (Role::Accent3, "$F_s$"),
        Cause::Rod | Cause::Rope => (Role::Accent3, "$T$"),
        Cause::Hinge => (Role::Accent3, "$R$"),
        Cause::Applied => (Role::Accent, "$F$"),
    }
}
