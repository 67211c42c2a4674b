//! The two passes over a figure: all of it once for each set of parameters, and its live statements for each moment.

use std::collections::BTreeSet;

use super::effect::{Effect, Playback};
use super::log::{Entry, Values};
use super::moment::{Build, Moment};
use super::order::{Asked, Order};
use super::pass::{Made, Pass};
use super::script::Script;
use super::world::Start;
use crate::script::{Fault, Kind, Machine, Slot, TopStatement};

/// The beat of a figure that reads `time` and has no world.
const DEFAULT_DT: f64 = 1.0 / 60.0;

/// What one top-level statement did in the setup pass.
#[derive(Debug, Default)]
struct Ran {
    effects: Vec<Effect>,
    made: Vec<Made>,
    is_live: bool,
    /// Whether it has to run again to find the values of the plots.
    feeds_plot: bool,
    /// The same, for the orders before each step.
    feeds_orders: bool,
    /// The same, for the condition on which playing stops.
    feeds_stop: bool,
}

#[derive(Debug)]
pub struct Setup {
    pub values: Values,
    pub build: Build,
    /// The events that the figure itself schedules, in order of tick.
    pub events: Vec<Entry>,
    pub playback: Playback,
    /// The shortest step of any world.
    pub beat: f64,
    /// What it took, in the language's units.
    pub work: u64,
    machine: Machine,
    ran: Vec<Ran>,
}

/// The variables that some statements need, found from the last statement back to the first.
#[derive(Default)]
struct Needs(BTreeSet<Slot>);

impl Needs {
    /// Whether a statement is wanted, for its own sake or by a later one.
    fn include(&mut self, statement: &TopStatement, is_wanted: bool, is_live: bool) -> bool {
        let is_needed = statement.defines().is_some_and(|it| self.0.contains(&it));
        if (is_wanted || is_needed) && is_live {
            self.0.extend(&statement.uses.slots);
        }
        is_wanted || is_needed
    }
}

/// A figure's values and effects at one moment.
pub struct Frame {
    pub machine: Machine,
    pub effects: Vec<Effect>,
}

impl Setup {
    pub fn run(script: &Script, values: Values) -> Result<Self, Fault> {
        Self::run_some(script, values, |_| true)
    }

    /// Runs only what the worlds and the conditions need. Most of a figure is drawing, which a search can do without.
    pub fn for_conditions(script: &Script, values: Values) -> Result<Self, Fault> {
        let mut needed = BTreeSet::<Slot>::new();
        let mut is_wanted = Vec::new();
        for statement in script.program.statements.iter().rev() {
            let matters = statement
                .uses
                .kinds
                .iter()
                .any(|kind| !matches!(kind, Kind::Function | Kind::Drawing | Kind::Plot));
            is_wanted.push(
                matters
                    || statement
                        .defines()
                        .is_some_and(|slot| needed.contains(&slot)),
            );
            needed.extend(
                statement
                    .uses
                    .slots
                    .iter()
                    .filter(|_| is_wanted[is_wanted.len() - 1]),
            );
        }
        is_wanted.reverse();
        let mut setup = Self::run_some(script, values, |index| is_wanted[index])?;
        setup.ran.iter_mut().for_each(|ran| ran.feeds_plot = false);
        Ok(setup)
    }

    fn run_some(
        script: &Script,
        values: Values,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Self, Fault> {
        let mut build = Build::default();
        let mut machine = Machine::default();
        let mut ran = Vec::new();
        let mut live_slots = BTreeSet::new();
        let mut pass = Pass::building(script.language, &values, &mut build);
        pass.macros = &script.macros;
        pass.seed = script.seed;
        for (index, statement) in script.program.statements.iter().enumerate() {
            if !is_wanted(index) {
                ran.push(Ran::default());
                continue;
            }
            pass.wanted_state = false;
            machine.run(statement, &mut pass)?;
            let is_live = pass.wanted_state || !statement.uses.slots.is_disjoint(&live_slots);
            live_slots.extend(statement.defines().filter(|_| is_live));
            let effects = std::mem::take(&mut pass.effects);
            let made = std::mem::take(&mut pass.made);
            ran.push(Ran {
                effects,
                made: if is_live { made } else { Vec::new() },
                is_live,
                ..Ran::default()
            });
        }
        let work = machine.refill();
        let start = if values.is_empty() {
            Start::AsWritten
        } else {
            Start::Adjusted
        };
        build
            .worlds
            .iter_mut()
            .try_for_each(|world| world.finish(start))?;

        let mut for_plots = Needs::default();
        let mut for_orders = Needs::default();
        let mut for_stop = Needs::default();
        for (statement, ran) in script.program.statements.iter().zip(&mut ran).rev() {
            let plots = statement.uses.kinds.contains(&Kind::Plot);
            ran.feeds_plot = for_plots.include(statement, plots, ran.is_live);
            let gives_orders = ran.made.iter().any(Made::gives_orders);
            ran.feeds_orders = for_orders.include(statement, gives_orders, ran.is_live);
            let may_stop = |effect: &Effect| matches!(effect, Effect::Playback(it) if it.may_stop);
            ran.feeds_stop =
                for_stop.include(statement, ran.effects.iter().any(may_stop), ran.is_live);
        }

        let mut events = Vec::new();
        let mut playback = Playback::default();
        for effect in ran.iter().flat_map(|ran| &ran.effects) {
            match effect {
                Effect::Event(entry) => events.push(entry.clone()),
                Effect::Playback(given) => playback = *given,
                _ => {}
            }
        }
        events.sort_by_key(|entry| entry.tick);
        let beat = build
            .worlds
            .iter()
            .map(|world| world.dt())
            .reduce(f64::min)
            .unwrap_or(DEFAULT_DT);
        Ok(Self {
            values,
            build,
            events,
            playback,
            beat,
            work,
            machine,
            ran,
        })
    }

    /// Whether anything in the figure changes with time.
    pub fn runs(&self) -> bool {
        !self.build.worlds.is_empty() || self.has_plots() || self.ran.iter().any(|ran| ran.is_live)
    }

    pub fn footprint(&self) -> usize {
        self.ran
            .iter()
            .map(|ran| 256 + size_of_val(&ran.effects[..]))
            .sum::<usize>()
            + 256 * self.build.things
    }

    pub fn has_plots(&self) -> bool {
        self.ran.iter().any(|ran| ran.feeds_plot)
    }

    /// Whether a run begun under `other` can carry on under this, with no need to go back to the start.
    pub fn starts_like(&self, other: &Self) -> bool {
        let ours = &self.build;
        let theirs = &other.build;
        ours.worlds.len() == theirs.worlds.len()
            && ours
                .worlds
                .iter()
                .zip(&theirs.worlds)
                .all(|(a, b)| a.starts_like(&**b))
            && ours.rules == theirs.rules
            && ours.trails == theirs.trails
            && self.events == other.events
    }

    pub fn frame(&self, script: &Script, moment: &Moment) -> Result<Frame, Fault> {
        Ok(self.rerun(script, moment, None, |_| true)?.0)
    }

    /// Like [`Self::frame`], but with only as much as the plots need.
    pub fn plots(&self, script: &Script, moment: &Moment) -> Result<Frame, Fault> {
        Ok(self.rerun(script, moment, None, |ran| ran.feeds_plot)?.0)
    }

    /// Whether the condition on which playing stops holds at this moment.
    pub fn stops(&self, script: &Script, moment: &Moment) -> bool {
        let is_stop = |effect: &Effect| matches!(effect, Effect::Stop);
        let run = self.rerun(script, moment, None, |ran| ran.feeds_stop);
        run.is_ok_and(|(frame, _)| frame.effects.iter().any(is_stop))
    }

    /// Adds what it takes to `work`.
    pub fn orders(
        &self,
        script: &Script,
        moment: &Moment,
        asked: Asked,
        work: &mut u64,
    ) -> Result<Vec<Order>, Fault> {
        let is_wanted = |ran: &Ran| ran.feeds_orders && ran.is_live;
        let (mut frame, orders) = self.rerun(script, moment, Some(asked), is_wanted)?;
        *work += frame.machine.refill();
        Ok(orders)
    }

    fn rerun(
        &self,
        script: &Script,
        moment: &Moment,
        asked: Option<Asked>,
        wanted: impl Fn(&Ran) -> bool,
    ) -> Result<(Frame, Vec<Order>), Fault> {
        let mut machine = self.machine.clone();
        if let Some(Asked::Steering { time, .. }) = asked {
            machine.trial_time = Some(time);
        }
        let mut pass = Pass::reading(script.language, &self.values, Some(moment));
        pass.asked = asked;
        pass.macros = &script.macros;
        for (statement, ran) in script
            .program
            .statements
            .iter()
            .zip(&self.ran)
            .filter(|(_, ran)| wanted(ran))
        {
            if ran.is_live {
                pass.replay = Some(ran.made.iter());
                machine.run(statement, &mut pass)?;
            } else {
                pass.effects.extend_from_slice(&ran.effects);
            }
        }
        let effects = pass.effects;
        Ok((Frame { machine, effects }, pass.orders))
    }
}
