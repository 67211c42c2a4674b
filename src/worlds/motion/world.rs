//! The `motion` world: particles whose acceleration is written in the figure language.

use glam::DVec3;

use super::mover::{Mover, Shortcut};
use crate::figure::{Mark, Shape, Style};
use crate::physics::motion::shortcuts;
use crate::scene::{
    BodyField, Drawing, Handler, Space, Takes, Type, World, WorldField, depends_on_state,
};
use crate::script::{Fault, Machine, Reason, Stop, Value};
use crate::worlds::common::{Force, Look, Place, Push};

#[derive(Clone, Debug)]
pub struct Body {
    pub mover: Mover,
    pub look: Look,
    pub is_hidden: bool,
    /// Why it has stopped, if its state has become undefined.
    pub stopped: Option<Reason>,
}

impl Body {
    /// One of its vectors as a figure reads it, which is undefined once it has stopped.
    fn value_of(&self, vector: DVec3) -> Value {
        match self.stopped {
            Some(reason) => Value::Undefined(reason),
            None => self.mover.space.value(vector),
        }
    }
}

#[derive(Clone, Debug)]
struct SteadyForce {
    body: usize,
    force: DVec3,
    /// With none, it acts for ever.
    seconds_left: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Motion {
    pub bodies: Vec<Body>,
    dt: f64,
    shortcut: Option<Shortcut>,
    steps: u64,
    forces: Vec<SteadyForce>,
    machine: Machine,
}

impl Motion {
    pub fn new(dt: f64, shortcut: Option<Shortcut>) -> Self {
        Self {
            bodies: Vec::new(),
            dt,
            shortcut,
            steps: 0,
            forces: Vec::new(),
            machine: Machine::default(),
        }
    }

    fn time(&self) -> f64 {
        self.steps as f64 * self.dt
    }
}

impl World for Motion {
    const KIND: &'static str = "motion";
    const FIELDS: &'static [WorldField<Self>] = &[WorldField::<Self>::new(
        "time",
        Type::Number,
        "The seconds that it has run for.",
        |world| world.time().into(),
    )];
    const BODY_FIELDS: &'static [BodyField<Self>] = &[
        BodyField::<Self>::new(
            "position",
            Type::Vector,
            "Where it is.",
            |world, particle| {
                let body = &world.bodies[particle];
                body.value_of(body.mover.particle.state.position)
            },
        )
        .recorded(),
        BodyField::<Self>::new("velocity", Type::Vector, "In m/s.", |world, particle| {
            let body = &world.bodies[particle];
            body.value_of(body.mover.particle.state.velocity)
        })
        .recorded(),
    ];
    const ACTIONS: &'static [Handler<Self>] = &[
        Handler::of::<Push>(),
        Handler::of::<Force>(),
        Handler::of::<Place>(),
    ];

    type Preview = ();

    fn dt(&self) -> f64 {
        self.dt
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn step(&mut self) -> Result<u64, Fault> {
        const WORK_PER_BODY: u64 = 10;
        let time = self.time();
        for steady in &mut self.forces {
            // A force that ends within the step acts in proportion, so its whole effect does not depend on `dt`.
            let share = steady
                .seconds_left
                .map_or(1.0, |left| (left / self.dt).min(1.0));
            self.bodies[steady.body]
                .mover
                .particle
                .apply_force(steady.force * share);
            steady.seconds_left = steady.seconds_left.map(|left| left - self.dt);
        }
        self.forces
            .retain(|steady| steady.seconds_left.is_none_or(|left| left > 0.0));
        for body in self.bodies.iter_mut().filter(|body| body.stopped.is_none()) {
            match (
                body.mover
                    .step(time, self.dt, self.shortcut, &mut self.machine),
                &body.mover.acceleration,
            ) {
                (Ok(()), _) => {}
                (Err(Stop::Fault(fault)), _) => return Err(fault),
                (Err(Stop::Undefined(Reason::Pending)), Some(code)) => {
                    return Err(depends_on_state("acceleration", code.span()));
                }
                (Err(Stop::Undefined(reason)), _) => body.stopped = Some(reason),
            }
        }
        self.steps += 1;
        Ok(self.machine.refill()
            + WORK_PER_BODY * (1 + self.bodies.len() + self.forces.len()) as u64)
    }

    fn starts_like(&self, other: &Self) -> bool {
        let mut pairs = self.bodies.iter().zip(&other.bodies);
        self.dt == other.dt
            && self.shortcut == other.shortcut
            && self.bodies.len() == other.bodies.len()
            && pairs.all(|(a, b)| a.mover.start() == b.mover.start())
    }

    fn adopt(&mut self, fresh: &Self) {
        for (body, fresh) in self.bodies.iter_mut().zip(&fresh.bodies) {
            let particle = body.mover.particle;
            let particle = fresh.mover.limited(particle).unwrap_or(particle);
            *body = Body {
                mover: Mover {
                    particle,
                    ..fresh.mover.clone()
                },
                stopped: body.stopped,
                ..fresh.clone()
            };
        }
    }

    fn position(&self, body: usize) -> Option<DVec3> {
        let body = self.bodies.get(body)?;
        body.stopped
            .is_none()
            .then_some(body.mover.particle.state.position)
    }

    fn is_flat(&self, body: usize) -> bool {
        self.bodies[body].mover.space == Space::Flat
    }

    fn body_count(&self) -> usize {
        self.bodies.len()
    }

    fn footprint(&self) -> usize {
        size_of_val(&self.bodies[..])
    }

    fn draw(&self, _: Option<&()>, drawing: &mut Drawing) {
        for body in &self.bodies {
            match body.stopped {
                None if body.is_hidden => {}
                None => {
                    let dot = body
                        .look
                        .on(Shape::Marker(body.mover.particle.state.position));
                    let style = Style {
                        bold: true,
                        ..dot.style
                    };
                    drawing.marks.push(Mark { style, ..dot }.of_body());
                }
                Some(Reason::Because(why)) => drawing.notes.push(why),
                Some(_) => {}
            }
        }
    }
}

impl Takes<Push> for Motion {
    fn take(&mut self, body: Option<usize>, push: &Push) {
        let Some(body) = body.and_then(|body| self.bodies.get_mut(body)) else {
            return;
        };
        let particle = &mut body.mover.particle;
        if push.overwrite {
            particle.state.velocity = DVec3::ZERO;
        }
        match self.shortcut {
            Some(Shortcut::ImpulseAsForce) => {
                shortcuts::impulse_as_force(particle, push.impulse.into())
            }
            _ => particle.apply_impulse(push.impulse.into()),
        }
    }
}

impl Takes<Place> for Motion {
    fn take(&mut self, body: Option<usize>, place: &Place) {
        if let Some(body) = body.and_then(|body| self.bodies.get_mut(body)) {
            let state = &mut body.mover.particle.state;
            state.position = place.position.into();
            state.velocity = place.velocity.into();
            body.stopped = None;
        }
    }
}

impl Takes<Force> for Motion {
    fn take(&mut self, body: Option<usize>, force: &Force) {
        if let Some(body) = body.filter(|&body| body < self.bodies.len()) {
            self.forces.push(SteadyForce {
                body,
                force: force.force.into(),
                seconds_left: force.seconds,
            });
        }
    }
}
