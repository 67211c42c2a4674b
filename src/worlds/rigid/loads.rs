//! The forces on one body, as the solver applied them in the last step.

use glam::DVec2;

use crate::physics::rigid::{Contact, Fate, Link, Partner, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Weight,
    Normal,
    Friction,
    Spring,
    Rod,
    Rope,
    Hinge,
    /// A steady force, or a hand.
    Applied,
}

/// A force is its impulse over the whole step, divided by the step.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub cause: Cause,
    pub point: DVec2,
    pub force: DVec2,
}

/// All that one partner did to the body.
struct Bearing {
    partner: Partner,
    normal: DVec2,
    /// The sum of the normal impulses, and of their points, each weighed by its impulse.
    pressure: f64,
    moment: DVec2,
    impulse: DVec2,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Weight => "weight",
            Self::Normal => "normal",
            Self::Friction => "friction",
            Self::Spring => "spring",
            Self::Rod => "rod",
            Self::Rope => "rope",
            Self::Hinge => "hinge",
            Self::Applied => "applied",
        }
    }

    pub fn of(link: Link) -> Self {
        match link {
            Link::Spring { .. } => Self::Spring,
            Link::Rod(_) => Self::Rod,
            Link::Rope(_) => Self::Rope,
            Link::Hinge { .. } => Self::Hinge,
        }
    }
}

pub fn loads(engine: &World, index: usize) -> Vec<Load> {
    let body = &engine.bodies()[index];
    let settings = engine.settings();
    let mut loads = Vec::new();
    if body.fate() == Fate::Caught {
        return loads;
    }
    let mut add = |cause, point, force: DVec2| {
        if force != DVec2::ZERO {
            loads.push(Load {
                cause,
                point,
                force,
            });
        }
    };

    add(Cause::Weight, body.position, settings.gravity * body.mass);
    for bearing in bearings(engine, index) {
        // The two points of a face act like one, at the centre of pressure.
        let point = bearing.moment / bearing.pressure;
        let force = bearing.impulse / settings.dt;
        let normal_force = bearing.normal * force.dot(bearing.normal);
        add(Cause::Normal, point, normal_force);
        // Rounding is no friction.
        let friction = force - normal_force;
        if friction.length() > 1e-9 * force.length() {
            add(Cause::Friction, point, friction);
        }
    }
    for joint in engine.joints() {
        let forces = [joint.force(), -joint.force()];
        for end in (0..2).filter(|&end| joint.bodies()[end] == Some(index)) {
            add(Cause::of(joint.link()), joint.ends()[end], forces[end]);
        }
    }
    for applied in engine.applied_forces().iter().filter(|it| it.body == index) {
        add(Cause::Applied, applied.point, applied.force);
    }
    loads
}

fn bearings(engine: &World, index: usize) -> Vec<Bearing> {
    let mut bearings: Vec<Bearing> = Vec::new();
    for contact in engine.contacts().filter_map(|it| as_seen_by(index, it)) {
        // The edges of the bounds are one partner, with several normals.
        let is_same =
            |it: &Bearing| it.partner == contact.partner && it.normal.dot(contact.normal) > 0.9;
        let place = bearings.iter().position(is_same).unwrap_or(bearings.len());
        if place == bearings.len() {
            bearings.push(Bearing {
                partner: contact.partner,
                normal: contact.normal,
                pressure: 0.0,
                moment: DVec2::ZERO,
                impulse: DVec2::ZERO,
            });
        }
        let bearing = &mut bearings[place];
        bearing.pressure += contact.normal_impulse;
        bearing.moment += contact.point * contact.normal_impulse;
        bearing.impulse += contact.impulse;
    }
    bearings.retain(|bearing| bearing.pressure > 0.0);
    bearings
}

/// A contact between two bodies is reported once, for the later one.
fn as_seen_by(index: usize, contact: Contact) -> Option<Contact> {
    if contact.body == index {
        return Some(contact);
    }
    (contact.partner == Partner::Body(index)).then_some(Contact {
        body: index,
        partner: Partner::Body(contact.body),
        normal: -contact.normal,
        impulse: -contact.impulse,
        ..contact
    })
}
