//! The `rigid` world: the engine's, with a look for each body and joint, and its state as values.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::drawing::{draw_bodies, draw_hold, draw_link, draw_pin};
use super::fields::{contact_value, iteration_value, joint_value, load_value};
use super::loads::loads;
use crate::physics::rigid::shortcuts::{Iteration, Shortcut, step_plainly};
use crate::physics::rigid::{self, Body, Fate, Joint, Link, Motor};
use crate::scene::{BodyField, Drawing, Handler, Samples, Takes, Type, World, WorldField};
use crate::script::{Fault, Object, Value};
use crate::worlds::common::exactness::{self, Exactness};
use crate::worlds::common::furniture::{self, Furniture, HasObstacles};
use crate::worlds::common::{Force, Grab, Look, Place, Push, Release, Workload};

/// The engine refuses anything larger.
const LARGEST: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Accurate,
    Plain {
        passes: usize,
        shortcut: Option<Shortcut>,
    },
}

#[derive(Clone, Debug)]
pub struct RigidWorld {
    pub engine: rigid::World,
    pub body_looks: Arc<Vec<Look>>,
    pub joint_looks: Arc<Vec<Look>>,
    pub furniture: Furniture,
    /// Its place among the figure's worlds.
    pub index: usize,
    method: Method,
    /// Those of the last step, if that was a plain one.
    iterations: Arc<[Iteration]>,
    exactness: Exactness,
    workload: Workload,
    steps: u64,
}

impl RigidWorld {
    pub fn new(engine: rigid::World, index: usize, method: Method) -> Self {
        Self {
            engine,
            body_looks: Arc::default(),
            joint_looks: Arc::default(),
            furniture: Furniture::default(),
            index,
            method,
            iterations: Arc::default(),
            exactness: Exactness::default(),
            workload: Workload::default(),
            steps: 0,
        }
    }

    fn body(&self, index: usize) -> &Body {
        &self.engine.bodies()[index]
    }

    pub fn bodies(&self) -> impl Iterator<Item = Object> {
        (0..self.body_count()).map(|body| Object {
            world: self.index,
            body: Some(body),
        })
    }

    /// Takes from `fresh` whatever can change in mid-run. If it `strikes`, what moves has a speed.
    fn take_over(&mut self, fresh: &Self, strikes: bool) {
        self.body_looks = Arc::clone(&fresh.body_looks);
        self.joint_looks = Arc::clone(&fresh.joint_looks);
        self.furniture = fresh.furniture.clone();
        self.furniture
            .rearrange(&mut self.engine, &fresh.engine, strikes);
        // All of this was accepted when `fresh` was built. Only a body that has flown out of range can be refused.
        self.engine.set_settings(fresh.engine.settings()).ok();
        for (index, fresh) in fresh.engine.bodies().iter().enumerate() {
            let mut body = self.body(index).clone();
            body.restitution = fresh.restitution;
            body.friction = fresh.friction;
            self.engine.set_body(index, body).ok();
        }
        for (index, fresh) in fresh.engine.joints().iter().enumerate() {
            self.engine.set_link(index, fresh.link()).ok();
        }
    }

    /// The body, if it still exists, and the point of it at which something acts.
    fn target(&self, body: Option<usize>, point: Option<[f64; 2]>) -> Option<(usize, DVec2)> {
        let center = self.engine.bodies().get(body?)?.position;
        Some((body?, point.map_or(center, DVec2::from)))
    }
}

impl HasObstacles for RigidWorld {
    type Engine = rigid::World;

    fn engine(&self) -> &rigid::World {
        &self.engine
    }

    fn furnish(&mut self) -> (&mut Furniture, &mut rigid::World) {
        (&mut self.furniture, &mut self.engine)
    }
}

impl World for RigidWorld {
    const KIND: &'static str = "rigid";
    const FIELDS: &'static [WorldField<Self>] = &[
        WorldField::<Self>::new(
            "time",
            Type::Number,
            "The seconds that it has run for.",
            |world| world.engine.time().into(),
        ),
        WorldField::<Self>::new(
            "bodies",
            Type::List,
            "In the order in which they were added.",
            |world| Value::list(world.bodies().map(Value::Object)),
        ),
        WorldField::<Self>::new(
            "joints",
            Type::List,
            "The values of its springs, rods, ropes and hinges, in order.",
            |world| Value::list(world.engine.joints().iter().map(joint_value)),
        ),
        WorldField::<Self>::new(
            "contacts",
            Type::List,
            "The [points](rigid.md#contacts) at which the last step pushed, with their impulses.",
            |world| Value::list(world.engine.contacts().map(contact_value)),
        ),
        WorldField::<Self>::new(
            "energy",
            Type::Number,
            "Kinetic and potential together, in joules.",
            |world| world.engine.energy().into(),
        ),
        WorldField::<Self>::new(
            "kinetic_energy",
            Type::Number,
            "Of moving and of spinning.",
            |world| world.engine.kinetic_energy().into(),
        ),
        WorldField::<Self>::new(
            "potential_energy",
            Type::Number,
            "Of gravity, measured from the origin, and of springs.",
            |world| world.engine.potential_energy().into(),
        ),
        WorldField::<Self>::new("momentum", Type::Vector, "In kg m/s.", |world| {
            world.engine.momentum().into()
        }),
        WorldField::<Self>::new(
            "angular_momentum",
            Type::Number,
            "About the origin.",
            |world| world.engine.angular_momentum().into(),
        ),
        WorldField::<Self>::new(
            "iterations",
            Type::List,
            "In a world with `iterations` or a shortcut, [how things stood](rigid.md#watching-the-solver) before the last step's first pass and after each.",
            |world| Value::list(world.iterations.iter().map(iteration_value)),
        ),
        WorldField::<Self>::new(
            "substeps",
            Type::Number,
            "How many pieces the last step was cut into.",
            |world| world.engine.substeps().into(),
        ),
        WorldField::<Self>::new(
            "approximations",
            Type::List,
            "The ways in which the last step [fell short](rigid.md#approximations) of its usual accuracy, as words.",
            |world| exactness::approximation_names(world.engine.approximations()),
        ),
    ];
    const BODY_FIELDS: &'static [BodyField<Self>] = &[
        BodyField::<Self>::new(
            "position",
            Type::Vector,
            "Its centre of mass.",
            |world, body| world.body(body).position.into(),
        )
        .recorded(),
        BodyField::<Self>::new("velocity", Type::Vector, "In m/s.", |world, body| {
            world.body(body).velocity.into()
        })
        .recorded(),
        BodyField::<Self>::new(
            "angle",
            Type::Number,
            "In radians, anticlockwise. It is not wrapped.",
            |world, body| world.body(body).angle.into(),
        )
        .recorded(),
        BodyField::<Self>::new(
            "spin",
            Type::Number,
            "In radians a second.",
            |world, body| world.body(body).spin.into(),
        )
        .recorded(),
        BodyField::<Self>::new("mass", Type::Number, "In kg.", |world, body| {
            world.body(body).mass.into()
        }),
        BodyField::<Self>::new(
            "inertia",
            Type::Number,
            "About its centre, in kg m².",
            |world, body| world.body(body).inertia().into(),
        ),
        BodyField::<Self>::new(
            "radius",
            Type::Number,
            "From its centre to its farthest point.",
            |world, body| world.body(body).outer_radius().into(),
        ),
        BodyField::<Self>::new(
            "vertices",
            Type::List,
            "A polygon's corners where they are now, or a ball's centre.",
            |world, body| Value::list(world.body(body).vertices()),
        ),
        BodyField::<Self>::new(
            "forces",
            Type::List,
            "The [forces](rigid.md#free-body-diagrams) on it in the last step.",
            |world, body| Value::list(loads(&world.engine, body).into_iter().map(load_value)),
        ),
        BodyField::<Self>::new(
            "in_play",
            Type::Truth,
            "False once it has left by an open edge or met a hazard.",
            |world, body| (world.body(body).fate() == Fate::InPlay).into(),
        ),
    ];
    const ACTIONS: &'static [Handler<Self>] = &[
        Handler::of::<Push>(),
        Handler::of::<Force>(),
        Handler::of::<Place>(),
        Handler::of::<Grab>(),
        Handler::of::<Release>(),
    ];

    type Preview = ();

    fn dt(&self) -> f64 {
        self.engine.settings().dt
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn step(&mut self) -> Result<u64, Fault> {
        const WORK_PER_BODY: u64 = 10;
        const WORK_PER_VISIT: f64 = 1.0;
        match self.method {
            Method::Accurate => self.engine.step(),
            Method::Plain { passes, shortcut } => {
                self.iterations = step_plainly(&mut self.engine, passes, shortcut).into();
            }
        }
        self.steps += 1;
        self.exactness.note(self.engine.approximations());
        let extra = self
            .workload
            .charge(WORK_PER_VISIT * self.engine.work() as f64);
        Ok(WORK_PER_BODY * (1 + self.body_count() as u64) + extra)
    }

    fn starts_like(&self, other: &Self) -> bool {
        let start = |it: &Body| (it.position, it.velocity, it.angle, it.spin, it.mass);
        let same_body = |(a, b): (&Body, &Body)| start(a) == start(b) && a.has_shape_of(b);
        let same_joint = |(a, b): (&Joint, &Joint)| a.has_anchors_of(b);
        let kind = |it: &Self| {
            let counts = [
                it.body_count(),
                it.engine.joints().len(),
                it.engine.obstacles().len(),
            ];
            (it.dt(), it.method, counts)
        };
        kind(self) == kind(other)
            && self
                .engine
                .bodies()
                .iter()
                .zip(other.engine.bodies())
                .all(same_body)
            && self
                .engine
                .joints()
                .iter()
                .zip(other.engine.joints())
                .all(same_joint)
    }

    fn adopt(&mut self, fresh: &Self) {
        self.take_over(fresh, false);
    }

    fn feels_gestures(&self) -> bool {
        self.furniture.strikes
    }

    fn adopt_gesture(&mut self, fresh: &Self) {
        self.take_over(fresh, self.furniture.strikes);
    }

    /// The part is a hinge if it is given a motor, and otherwise an obstacle.
    fn steer(&mut self, part: usize, samples: &Samples) {
        let Some(&motor) = samples.middle.get::<Option<Motor>>() else {
            let dt = self.dt();
            return furniture::steer(&mut self.engine, part, samples, dt);
        };
        if let Link::Hinge { limits, .. } = self.engine.joints()[part].link() {
            self.engine
                .set_link(part, Link::Hinge { limits, motor })
                .ok();
        }
    }

    fn body_count(&self) -> usize {
        self.engine.bodies().len()
    }

    fn position(&self, body: usize) -> Option<DVec3> {
        Some(self.engine.bodies().get(body)?.position.extend(0.0))
    }

    fn has_lever_arms(&self) -> bool {
        true
    }

    fn unbroken(&self, path: &[DVec3]) -> Vec<Vec<DVec3>> {
        furniture::unbroken(&self.engine, path)
    }

    fn has_impact(&self) -> Option<bool> {
        Some(self.engine.impacts().next().is_some())
    }

    fn footprint(&self) -> usize {
        let of_iteration =
            |it: &Iteration| 2 * size_of_val(&it.velocities[..]) + size_of_val(&it.contacts[..]);
        self.engine.footprint() + self.iterations.iter().map(of_iteration).sum::<usize>()
    }

    fn draw(&self, _: Option<&()>, Drawing { marks, .. }: &mut Drawing) {
        let joints = || self.engine.joints().iter().zip(&*self.joint_looks);
        self.furniture.draw(&self.engine, marks);
        for (joint, look) in joints() {
            draw_link(joint, look, &self.engine, marks);
        }
        draw_bodies(self.engine.bodies(), &self.body_looks, marks);
        for (joint, look) in joints() {
            draw_pin(joint, look, marks);
        }
        for hold in self.engine.holds() {
            draw_hold(hold, marks);
        }
        marks.extend(self.exactness.caveat());
    }
}

// The engine refuses an action only for a body that is gone or has flown out of range, and then
// there is nothing to be done.

fn flat(vector: [f64; 3]) -> DVec2 {
    DVec3::from(vector).truncate().clamp_length_max(LARGEST)
}

impl Takes<Push> for RigidWorld {
    fn take(&mut self, body: Option<usize>, push: &Push) {
        let Some((index, point)) = self.target(body, push.point) else {
            return;
        };
        if push.overwrite {
            let mut body = self.body(index).clone();
            body.velocity = DVec2::ZERO;
            self.engine.set_body(index, body).ok();
        }
        self.engine
            .apply_impulse(index, flat(push.impulse), point)
            .ok();
    }
}

impl Takes<Force> for RigidWorld {
    fn take(&mut self, body: Option<usize>, force: &Force) {
        if let Some((index, point)) = self.target(body, force.point) {
            let seconds = force.seconds.unwrap_or(f64::INFINITY);
            self.engine
                .apply_force(index, flat(force.force), point, seconds)
                .ok();
        }
    }
}

impl Takes<Place> for RigidWorld {
    fn take(&mut self, body: Option<usize>, place: &Place) {
        if let Some(body) = body {
            self.engine
                .place(body, flat(place.position), flat(place.velocity))
                .ok();
        }
    }
}

impl Takes<Grab> for RigidWorld {
    fn take(&mut self, body: Option<usize>, grab: &Grab) {
        if let Some(body) = body {
            self.engine.grab(body, grab.to.into()).ok();
        }
    }
}

impl Takes<Release> for RigidWorld {
    fn take(&mut self, body: Option<usize>, _: &Release) {
        if let Some(body) = body {
            self.engine.release(body).ok();
        }
    }
}
