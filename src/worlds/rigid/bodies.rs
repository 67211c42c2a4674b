//! The built-ins that add a body to a `rigid` world.

use std::sync::Arc;

use glam::DVec2;

use super::world::RigidWorld;
use crate::builtins::{Call, Outcome, Table};
use crate::figure::Role;
use crate::physics::rigid::{Body, RigidError};
use crate::script::Kind;
use crate::worlds::common::{body_value, latest, look, refuse};

const POLYGON_INPUTS: &str = "angle: 0, velocity: none, spin: 0, mass: 1, restitution: 0, friction: 0.5, role: none, label: none";

pub fn register(table: &mut Table) {
    table.answer::<RigidWorld>(
        "ball",
        "In a rigid world it is a uniform disc, whose `spin` is a number and whose `friction` is 0 unless it is given.",
        "b = ball((0, 3), spin: 2, friction: 0.5)",
        ball,
    );
    table
        .add(
            Kind::Setup,
            &format!("crate(center, size, {POLYGON_INPUTS})"),
            "A uniform rectangle of full extent `size`.",
            "rigid()\nb = crate((0, 2), (2, 1), angle: 20deg)",
        )
        .runs(|call| {
            let made = Body::rectangle(call.get("center")?, call.get("size")?);
            add_polygon(call, made)
        });
    table
        .add(
            Kind::Setup,
            &format!("body(vertices, {POLYGON_INPUTS})"),
            "A uniform convex polygon. Its `position` is its centroid, about which `angle` turns it.",
            "rigid()\nb = body([(0, 0), (3, 0), (0, 2)], mass: 2)",
        )
        .runs(|call| {
            let made = Body::polygon(&call.get::<Vec<DVec2>>("vertices")?);
            add_polygon(call, made)
        });
}

fn ball(call: &mut Call<'_, '_>) -> Outcome {
    call.refuse_inputs(
        &["max_speed", "rolling_resistance"],
        "a ball in a rigid world",
    )?;
    let made = Body::disc(call.get("position")?, call.number("radius")?);
    let body = made.map_err(|error| refuse(call, error))?;
    add(call, body)
}

fn add_polygon(call: &mut Call<'_, '_>, made: Result<Body, RigidError>) -> Outcome {
    let mut body = made.map_err(|error| match error {
        // A mark can go missing for a while, but a world with a body left out would mislead.
        RigidError::Shape(_) => call.fault("vertices", error).into(),
        _ => refuse(call, error),
    })?;
    body.angle = call.number("angle")?;
    add(call, body)
}

fn add(call: &mut Call<'_, '_>, mut body: Body) -> Outcome {
    body.velocity = call.maybe("velocity")?.unwrap_or_default();
    body.spin = call.maybe("spin")?.unwrap_or_default();
    body.mass = call.number("mass")?;
    body.restitution = call.number("restitution")?;
    body.friction = call.maybe("friction")?.unwrap_or_default();
    let look = look(call, Role::Ink)?;
    let world = latest::<RigidWorld>(call, 1)?;
    Arc::make_mut(&mut world.body_looks).push(look);
    let added = world.engine.add_body(body);
    let index = added.map_err(|error| refuse(call, error))?;
    body_value(call, index)
}
