//! A value that is replaced at each step.

use glam::DVec3;

use crate::scene::{BodyField, Drawing, Erased, Handler, Type, World, WorldField};
use crate::script::{Fault, Value};

#[derive(Clone, Debug)]
pub struct Simulation {
    pub state: Value,
    /// What the step that is under way will leave. It is worked out as the step begins.
    pub next: Option<Value>,
    dt: f64,
    steps: u64,
}

impl Simulation {
    pub fn new(start: Value, dt: f64) -> Self {
        Self {
            state: start,
            next: None,
            dt,
            steps: 0,
        }
    }

    pub fn time(&self) -> f64 {
        self.steps as f64 * self.dt
    }
}

impl World for Simulation {
    const KIND: &'static str = "simulate";
    const FIELDS: &'static [WorldField<Self>] = &[
        WorldField::<Self>::new("state", Type::Any, "The value now.", |world| {
            world.state.clone()
        })
        .recorded(),
        WorldField::<Self>::new(
            "time",
            Type::Number,
            "The seconds that it has run for.",
            |world| world.time().into(),
        ),
    ];
    const BODY_FIELDS: &'static [BodyField<Self>] = &[];
    const ACTIONS: &'static [Handler<Self>] = &[];

    type Preview = ();

    fn dt(&self) -> f64 {
        self.dt
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn take_dictation(&mut self, step: &Erased) {
        self.next = step.get().cloned();
    }

    /// The work was done, and counted, when the step was dictated.
    fn step(&mut self) -> Result<u64, Fault> {
        if let Some(next) = self.next.take() {
            self.state = next;
        }
        self.steps += 1;
        Ok(1)
    }

    fn starts_like(&self, other: &Self) -> bool {
        self.dt == other.dt && self.state == other.state
    }

    /// Its rule is read afresh at every step, so there is nothing to take over.
    fn adopt(&mut self, _: &Self) {}

    fn body_count(&self) -> usize {
        0
    }

    fn position(&self, _: usize) -> Option<DVec3> {
        None
    }

    fn footprint(&self) -> usize {
        2 * size_of::<Value>() * self.state.weight() as usize
    }

    /// The figure draws it, from its state.
    fn draw(&self, _: Option<&()>, _: &mut Drawing) {}
}
