//! All the worlds of a figure at one tick.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::DVec3;

use super::action::Event;
use super::log::Manner;
use super::order::Rule;
use super::tick::Tick;
use super::world::AnyWorld;
use crate::script::{Fault, Object, Value};

/// The most points kept of one trail.
const TRAIL_POINTS: usize = 20_000;

/// The worlds at tick zero, as the setup pass builds them.
#[derive(Debug, Default)]
pub struct Build {
    pub worlds: Vec<Box<dyn AnyWorld>>,
    /// How many bodies and tiles there are.
    pub things: usize,
    /// For each body with a trail, how many seconds of it to keep.
    pub trails: BTreeMap<Object, f64>,
    /// How many times `when` is called.
    pub rules: usize,
    /// Whether any world has its steps dictated.
    pub dictates: bool,
    /// The worlds with a part whose motion depends on the clock or on simulated state.
    pub steered_worlds: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
struct Trail {
    points: VecDeque<DVec3>,
    capacity: usize,
}

/// All the worlds of a figure at one tick.
#[derive(Clone, Debug, Default)]
pub struct Moment {
    pub tick: Tick,
    pub worlds: Vec<Box<dyn AnyWorld>>,
    pub rules: Vec<Rule>,
    trails: BTreeMap<Object, Trail>,
}

impl Moment {
    pub fn start(build: &Build) -> Self {
        let trail = |(&object, seconds): (&Object, &f64)| {
            let steps = (seconds / build.worlds[object.world].dt()).round() as usize;
            (
                object,
                Trail {
                    points: VecDeque::new(),
                    capacity: steps.clamp(1, TRAIL_POINTS) + 1,
                },
            )
        };
        let trails = build.trails.iter().map(trail).collect();
        let mut moment = Self {
            tick: Tick::ZERO,
            worlds: build.worlds.clone(),
            rules: vec![Rule::default(); build.rules],
            trails,
        };
        (0..moment.worlds.len()).for_each(|world| moment.extend_trails(world));
        moment
    }

    /// Returns roughly how much work that was.
    pub fn run_to(&mut self, tick: Tick) -> Result<u64, Fault> {
        let mut work = 0;
        for index in 0..self.worlds.len() {
            while self.worlds[index].steps() < tick.steps(self.worlds[index].dt()) {
                work += self.worlds[index].step()? + self.trails.len() as u64;
                self.extend_trails(index);
            }
        }
        self.tick = tick;
        Ok(work)
    }

    fn extend_trails(&mut self, world: usize) {
        for (object, trail) in self
            .trails
            .iter_mut()
            .filter(|(object, _)| object.world == world)
        {
            if let Some(position) = object
                .body
                .and_then(|body| self.worlds[world].position(body))
            {
                if trail.points.len() == trail.capacity {
                    trail.points.pop_front();
                }
                trail.points.push_back(position);
            }
        }
    }

    pub fn position(&self, body: Object) -> Option<DVec3> {
        self.worlds.get(body.world)?.position(body.body?)
    }

    pub fn footprint(&self) -> usize {
        let trails = self
            .trails
            .values()
            .map(|trail| trail.points.len() * size_of::<DVec3>());
        self.worlds
            .iter()
            .map(|world| 512 + world.footprint())
            .chain(trails)
            .sum()
    }

    pub fn trail(&self, body: Object) -> Option<Vec<DVec3>> {
        Some(self.trails.get(&body)?.points.iter().copied().collect())
    }

    /// An event for a body that a later edit has removed does nothing.
    pub fn apply(&mut self, event: &Event) {
        if let Some(world) = self.worlds.get_mut(event.target.world) {
            world.apply(event.target.body, &event.action);
        }
        if event.action.kind.breaks_trail
            && let Some(trail) = self.trails.get_mut(&event.target)
        {
            trail.points.clear();
        }
    }

    pub fn adopt(&mut self, build: &Build, manner: Manner) {
        self.worlds
            .iter_mut()
            .zip(&build.worlds)
            .for_each(|(world, fresh)| world.adopt(&**fresh, manner));
    }

    /// `value` with each world and body in it written out as a record, so that it makes sense anywhere.
    pub fn plain(&self, value: &Value) -> Value {
        match value {
            Value::Object(Object { world, body }) => {
                let world = &self.worlds[*world];
                let fields = world.declarations(*body).into_iter().filter_map(|field| {
                    let value = world.field(*body, field.name)?;
                    Some((field.name, self.plain(&value)))
                });
                Value::record(fields)
            }
            Value::List(list) => Value::list(list.iter().map(|item| self.plain(item))),
            Value::Record(record) => Value::record(
                record
                    .iter()
                    .map(|(name, item)| (name.clone(), self.plain(item))),
            ),
            _ => value.clone(),
        }
    }
}
