//! Plays a recipe forwards. Going there in one jump or in many gives the same state.

use std::sync::Arc;

use super::effect::Effect;
use super::error::RunError;
use super::history::History;
use super::log::{Change, Entry, Log, Manner, Values};
use super::moment::Moment;
use super::recipe::Recipe;
use super::rules;
use super::script::Script;
use super::setup::Setup;
use super::tick::Tick;
use crate::script::{Fault, Object};

/// The paths that bodies took before an edit changed their future.
pub type Ghost = Vec<(Object, Vec<glam::DVec3>)>;

/// How much of the future is looked into for a contact or a ghost: seconds, and steps times bodies.
const FORESIGHT: f64 = 30.0;
const FORESIGHT_WORK: usize = 200_000;

/// The work that one jump along the timeline may take, in the language's units of about one operator.
const BUDGET: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct Timeline {
    script: Arc<Script>,
    pub setup: Arc<Setup>,
    pub moment: Moment,
    pub history: History,
    /// The plots are sampled once a beat, and this is the next.
    pub beat: u64,
    /// The next entry of the recipe's log.
    pub entry: usize,
    /// The next of the figure's own events.
    event: usize,
    /// Whether it stands at a beat, and has yet to obey the figure's rules there.
    are_rules_due: bool,
    /// What all its steps have taken.
    work: u64,
}

impl Timeline {
    /// The recipe's run, before it has begun.
    pub fn of(script: &Arc<Script>, recipe: &Recipe) -> Result<Self, Fault> {
        Ok(Self::start(
            script,
            Arc::new(Setup::run(script, recipe.start.clone())?),
        ))
    }

    /// What the parameters and conditions come to at `tick` with these values, and roughly the work of finding out.
    pub fn trial(
        script: &Arc<Script>,
        values: Values,
        tick: Tick,
    ) -> Result<(Vec<Effect>, u64), Fault> {
        let mut timeline = Self::start(script, Arc::new(Setup::for_conditions(script, values)?));
        timeline.advance(&Log::default(), tick)?;
        let mut frame = timeline.setup.frame(script, &timeline.moment)?;
        Ok((
            frame.effects,
            timeline.setup.work + timeline.work + frame.machine.refill(),
        ))
    }

    /// Roughly the memory that keeping a copy takes, if it is the last to hold its setup.
    pub fn footprint(&self) -> usize {
        self.moment.footprint() + self.history.footprint() + self.setup.footprint()
    }

    /// Runs a copy on, beat by beat, until `visit` says to stop or it has gone far enough. Returns where it said so.
    fn foresee(
        &self,
        log: &Log,
        end: Option<Tick>,
        mut visit: impl FnMut(&Moment) -> bool,
    ) -> Option<Tick> {
        let mut future = self.clone();
        let dt = self.setup.beat;
        let beats = ((FORESIGHT / dt) as usize).min(
            FORESIGHT_WORK
                / (1 + self
                    .moment
                    .worlds
                    .iter()
                    .map(|world| world.body_count())
                    .sum::<usize>()),
        ) as u64;
        let ticks = (1..=beats.max(1))
            .map(|beats| Tick::nearest((self.moment.tick.steps(dt) + beats) as f64 * dt));
        for tick in ticks.take_while(|&tick| end.is_none_or(|end| tick <= end)) {
            future.advance(log, tick).ok()?;
            if visit(&future.moment) {
                return Some(tick);
            }
        }
        None
    }

    pub fn next_impact(&self, log: &Log, end: Option<Tick>) -> Option<Tick> {
        self.foresee(log, end, |moment| {
            moment
                .worlds
                .iter()
                .any(|world| world.has_impact() == Some(true))
        })
    }

    /// Whether the figure's `stop_when` holds now.
    pub fn has_stopped(&self) -> bool {
        self.setup.playback.may_stop && self.setup.stops(&self.script, &self.moment)
    }

    /// The next beat at which it does.
    pub fn next_stop(&self, log: &Log, end: Option<Tick>) -> Option<Tick> {
        let stops = |moment: &Moment| self.setup.stops(&self.script, moment);
        self.setup
            .playback
            .may_stop
            .then(|| self.foresee(log, end, stops))?
    }

    /// Where the first few bodies of each world go, from now until `end`.
    pub fn paths(&self, log: &Log, end: Tick) -> Arc<Ghost> {
        const BODIES: usize = 8;
        let bodies = self
            .moment
            .worlds
            .iter()
            .enumerate()
            .flat_map(|(world, it)| {
                (0..it.body_count().min(BODIES)).map(move |body| Object {
                    world,
                    body: Some(body),
                })
            });
        let mut ghost: Ghost = bodies.map(|body| (body, Vec::new())).collect();
        let mut note = |moment: &Moment| {
            ghost
                .iter_mut()
                .for_each(|(body, path)| path.extend(moment.position(*body)));
            false
        };
        note(&self.moment);
        self.foresee(log, Some(end), note);
        Arc::new(ghost)
    }

    fn start(script: &Arc<Script>, setup: Arc<Setup>) -> Self {
        let script = Arc::clone(script);
        let moment = Moment::start(&setup.build);
        Self {
            script,
            setup,
            moment,
            history: History::default(),
            beat: 0,
            entry: 0,
            event: 0,
            are_rules_due: false,
            work: 0,
        }
    }

    /// Runs on to `to`, applying what `log` holds on the way.
    pub fn advance(&mut self, log: &Log, to: Tick) -> Result<(), Fault> {
        self.advance_within(log, to, None, &mut |_| {})
    }

    /// The same, but it stops short once it has done more work than `patience`.
    /// `on_beat` is shown the run at each beat, before the entries of that tick.
    pub fn advance_within(
        &mut self,
        log: &Log,
        to: Tick,
        patience: Option<u64>,
        on_beat: &mut dyn FnMut(&Self),
    ) -> Result<(), Fault> {
        let mut spent = 0;
        loop {
            let setup = Arc::clone(&self.setup);
            let due = |entry: &&Entry| entry.tick <= to;
            let scheduled = setup.events.get(self.event).filter(due);
            let logged = log.get(self.entry).filter(due);
            let is_scheduled =
                scheduled.is_some_and(|own| logged.is_none_or(|logged| own.tick <= logged.tick));
            let Some(next) = (if is_scheduled { scheduled } else { logged }) else {
                return self.run(to, to, &mut spent, patience, on_beat);
            };
            self.run(next.tick, to, &mut spent, patience, on_beat)?;
            if self.moment.tick < next.tick {
                return Ok(());
            }
            *(if is_scheduled {
                &mut self.event
            } else {
                &mut self.entry
            }) += 1;
            match &next.change {
                Change::Event(event) => self.moment.apply(event),
                Change::Set(values, manner) => {
                    // Each change sets the figure up again, and a recipe from a stranger may hold any number of them.
                    let work = self.work;
                    self.set(&values.iter().cloned().collect(), *manner, log)?;
                    spent += self.setup.work + if self.work == work { 0 } else { self.work };
                    if spent > BUDGET {
                        return Err(Fault::new(self.script.span, RunError::LogTooLong));
                    }
                }
            }
        }
    }

    /// The setup that would hold if `changes` were made now.
    pub fn setup_with(&self, changes: &Values) -> Result<Setup, Fault> {
        let mut values = self.setup.values.clone();
        values.extend(changes.clone());
        Setup::run(&self.script, values)
    }

    fn set(&mut self, changes: &Values, manner: Manner, log: &Log) -> Result<(), Fault> {
        let setup = Arc::new(self.setup_with(changes)?);
        if setup.starts_like(&self.setup) {
            self.moment.adopt(&setup.build, manner);
            self.setup = setup;
            return Ok(());
        }
        // An edit that changes the start is normally moved to tick zero as it is made. But a later edit can give an
        // earlier one that power, and then the run begins again from the new start.
        let events = log
            .iter()
            .take(self.entry)
            .filter(|entry| matches!(entry.change, Change::Event(_)));
        let mut again = Self::start(&self.script, setup);
        again.advance(&events.cloned().collect(), self.moment.tick)?;
        *self = Self {
            entry: self.entry,
            ..again
        };
        Ok(())
    }

    /// Steps the worlds as far as `to`, on the way to `goal`.
    fn run(
        &mut self,
        to: Tick,
        goal: Tick,
        spent: &mut u64,
        patience: Option<u64>,
        on_beat: &mut dyn FnMut(&Self),
    ) -> Result<(), Fault> {
        let dt = self.setup.beat;
        loop {
            let tick = Tick::nearest(self.beat as f64 * dt);
            // The rules wait until the clock moves on, so that they see all that was done at the beat.
            let mut work = 1;
            if self.are_rules_due && to > self.moment.tick {
                work += rules::obey(&self.setup, &self.script, &mut self.moment, tick)?;
                self.are_rules_due = false;
            }
            if tick > to {
                return self.moment.run_to(to).map(drop);
            }
            work += self.moment.run_to(tick)?;
            self.are_rules_due = true;
            let mut sampling = 0;
            let beats_left = goal.steps(dt).saturating_sub(self.beat);
            if self.setup.has_plots() && History::wants(self.beat) {
                let mut frame = self.setup.plots(&self.script, &self.moment)?;
                self.history
                    .record(self.beat, tick.seconds(), &frame.effects);
                sampling = frame.machine.refill();
            }
            // Judging by this beat lets a hopeless run be refused at once, not when the budget has gone.
            *spent += work + sampling;
            self.work += work;
            if spent.saturating_add(work.saturating_mul(beats_left))
                + sampling * beats_left.min(1024)
                > BUDGET
            {
                let kind = RunError::RunTooLong {
                    seconds: goal.seconds(),
                };
                return Err(Fault::new(self.script.span, kind)
                    .help("use a shorter time, a larger dt or fewer bodies"));
            }
            self.beat += 1;
            on_beat(self);
            if patience.is_some_and(|patience| *spent > patience) {
                return Ok(());
            }
        }
    }
}
