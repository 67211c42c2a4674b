//! The values in which a figure reads contacts, joints, forces and the passes of the solver.

use super::loads::Load;
use crate::geometry::unit;
use crate::physics::rigid::shortcuts::Iteration;
use crate::physics::rigid::{Contact, Joint, Link, Partner};
use crate::script::Value;

pub const JOINT_FIELDS: [&str; 7] = ["a", "b", "length", "force", "tension", "angle", "torque"];

pub fn joint_value(joint: &Joint) -> Value {
    let [a, b] = joint.ends();
    let on_a_body = if joint.bodies()[0].is_some() {
        joint.force()
    } else {
        -joint.force()
    };
    let tension = match joint.link() {
        Link::Hinge { .. } => joint.force().length(),
        _ => joint.force().dot(unit(b - a).unwrap_or_default()),
    };
    let values = [
        a.into(),
        b.into(),
        a.distance(b).into(),
        on_a_body.into(),
        tension.into(),
        joint.angle().into(),
        joint.torque().into(),
    ];
    Value::record(JOINT_FIELDS.into_iter().zip(values))
}

pub fn contact_value(contact: Contact) -> Value {
    let (partner, index) = match contact.partner {
        Partner::Body(index) => ("body", index.into()),
        Partner::Obstacle(index) => ("obstacle", index.into()),
        Partner::Edge => ("edge", Value::NOTHING),
    };
    Value::record([
        ("body", contact.body.into()),
        ("partner", partner.into()),
        ("index", index),
        ("id", (contact.id as f64).into()),
        ("impact", contact.is_impact.into()),
        ("point", contact.point.into()),
        ("normal", contact.normal.into()),
        ("tangent", contact.tangent().into()),
        ("depth", contact.depth.into()),
        ("normal_impulse", contact.normal_impulse.into()),
        ("friction_impulse", contact.friction_impulse.into()),
        ("impulse", contact.impulse.into()),
    ])
}

pub fn load_value(load: Load) -> Value {
    Value::record([
        ("kind", load.cause.name().into()),
        ("point", load.point.into()),
        ("force", load.force.into()),
    ])
}

pub fn iteration_value(iteration: &Iteration) -> Value {
    let contacts = iteration.contacts.iter().copied().map(contact_value);
    Value::record([
        (
            "velocities",
            Value::list(iteration.velocities.iter().copied()),
        ),
        ("spins", Value::list(iteration.spins.iter().copied())),
        ("contacts", Value::list(contacts)),
        ("error", iteration.error.into()),
    ])
}
