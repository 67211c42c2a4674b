//! A scene: a script, a recipe, and what they come to.

use std::sync::Arc;

use super::assemble::{Assembly, assemble};
use super::effect::NamedState;
use super::recipe::Recipe;
use super::setup::Setup;
use super::timeline::Timeline;
use super::worlds::Moment;
use super::{Edit, Parameter, Script, Tick, Values};
use crate::figure::{Figure, Role, View};
use crate::script::{Fault, Machine, Slot, Value, suggest};

/// Why an edit was not made. The scene is as it was.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// The value does not suit the parameter, or breaks a requirement.
    Value(String),
    /// The figure's code fails in the state that the edit leads to.
    Fault(Fault),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    opening: Arc<Opening>,
    recipe: Recipe,
    timeline: Timeline,
    machine: Machine,
    assembly: Assembly,
    revision: u64,
}

/// What is worked out once, from the default parameters.
#[derive(Debug)]
struct Opening {
    script: Arc<Script>,
    recipe: Recipe,
    views: Vec<View>,
    states: Vec<NamedState>,
}

impl Scene {
    pub fn new(script: Arc<Script>) -> Result<Self, Fault> {
        let recipe = Recipe { tick: Setup::run(&script, Values::new())?.playback.start, ..Recipe::default() };
        let timeline = Timeline::replay(&script, &recipe)?;
        let frame = timeline.setup.frame(&script, &timeline.moment)?;
        let assembly = assemble(frame.effects, &script, &timeline, &recipe, &[])?;
        let views = assembly.figure.panels.iter().map(|panel| panel.view).collect();
        let opening = Arc::new(Opening { script, recipe: recipe.clone(), views, states: assembly.states.clone() });
        let scene = Self { opening, recipe, timeline, machine: frame.machine, assembly, revision: 0 };
        scene.check_states()?;
        Ok(scene)
    }

    fn check_states(&self) -> Result<(), Fault> {
        let mut names = std::collections::BTreeSet::new();
        for state in &self.opening.states {
            if !names.insert(state.name.to_lowercase()) {
                return Err(Fault::new(state.site, format!("there is already a state called `{}`", state.name)));
            }
            self.check_values(&state.values).map_err(|message| Fault::new(state.site, message))?;
        }
        Ok(())
    }

    fn check_values(&self, values: &Values) -> Result<(), String> {
        values.iter().try_for_each(|(name, value)| self.named_parameter(name)?.accepts(value))
    }

    /// Makes the edit whole, or not at all.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Refusal> {
        let script = &self.opening.script;
        let mut recipe = self.recipe.clone();
        let guards_requirements = matches!(edit, Edit::Set(_) | Edit::Start(_));
        // Where the run so far still stands, carry on from it.
        let mut so_far = None;
        match edit {
            Edit::Set(values) => {
                self.check_values(&values).map_err(Refusal::Value)?;
                recipe.forget_future();
                if recipe.tick > Tick::ZERO && self.timeline.setup_with(&values)?.starts_like(&self.timeline.setup) {
                    so_far.insert(self.timeline.clone()).entry = recipe.set_from_now(values);
                } else {
                    recipe.set_from_start(values);
                }
            }
            Edit::Start(values) => {
                self.check_values(&values).map_err(Refusal::Value)?;
                recipe.set_from_start(values);
            }
            Edit::Seek(tick) => {
                so_far = (tick >= recipe.tick).then(|| self.timeline.clone());
                recipe.tick = tick;
            }
            Edit::Restart => {
                recipe =
                    Recipe { start: self.timeline.setup.values.clone(), log: Vec::new(), tick: Tick::ZERO, ..recipe };
            }
            Edit::Reset => recipe = self.opening.recipe.clone(),
            Edit::State(index) => {
                let NamedState { values, tick, events, .. } = self.opening.states[index].clone();
                recipe =
                    Recipe { start: values, log: events, tick: tick.unwrap_or(self.opening.recipe.tick), ..recipe };
            }
            Edit::Stage(stage) => (recipe.stage, so_far) = (stage, Some(self.timeline.clone())),
            Edit::Orbit { panel, orbit } => {
                recipe.orbits.insert(panel, orbit);
                so_far = Some(self.timeline.clone());
            }
        }
        let timeline = match so_far {
            Some(mut timeline) => timeline.advance(&recipe.log, recipe.tick).map(|()| timeline)?,
            None => Timeline::replay(script, &recipe)?,
        };
        let frame = timeline.setup.frame(script, &timeline.moment)?;
        let assembly = assemble(frame.effects, script, &timeline, &recipe, &self.opening.views)?;
        // A requirement that was already broken must not trap the reader.
        let newly_unmet = assembly.unmet.iter().find(|new| self.assembly.unmet.iter().all(|old| old.site != new.site));
        if let Some(unmet) = newly_unmet.filter(|_| guards_requirements) {
            return Err(Refusal::Value(
                unmet.why.as_deref().unwrap_or("That would break a rule of the figure.").into(),
            ));
        }
        (self.recipe, self.timeline, self.machine, self.assembly) = (recipe, timeline, frame.machine, assembly);
        self.revision += 1;
        Ok(())
    }

    /// Counts the edits made, so that what is derived from the scene can tell when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn figure(&self) -> &Figure {
        &self.assembly.figure
    }

    pub fn parameters(&self) -> &[Parameter] {
        &self.assembly.parameters
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters().iter().find(|parameter| *parameter.name == *name)
    }

    /// The parameter, or a message that names the nearest.
    pub fn named_parameter(&self, name: &str) -> Result<&Parameter, String> {
        self.parameter(name).ok_or_else(|| {
            let known = self.parameters().iter().map(|parameter| &*parameter.name);
            format!("there is no parameter called `{name}`; {}", suggest(name, known))
        })
    }

    /// The colour for words that are tied to `name`.
    pub fn role(&self, name: &str) -> Option<Role> {
        self.assembly.roles.get(name).copied()
    }

    pub fn state_names(&self) -> impl Iterator<Item = &str> {
        self.opening.states.iter().map(|state| &*state.name)
    }

    /// The titles of the layers after the first.
    pub fn stages(&self) -> &[Arc<str>] {
        &self.assembly.stages
    }

    /// How many layers after the first are shown.
    pub fn stage(&self) -> usize {
        self.recipe.stage.unwrap_or(usize::MAX).min(self.stages().len())
    }

    pub fn world_kinds(&self) -> impl Iterator<Item = &'static str> {
        self.timeline.moment.worlds.iter().map(|world| world.kind())
    }

    /// Whether anything in it changes with time.
    pub fn runs(&self) -> bool {
        self.timeline.setup.runs()
    }

    pub fn tick(&self) -> Tick {
        self.recipe.tick
    }

    /// The time at which playing stops, if there is one.
    pub fn end(&self) -> Option<Tick> {
        self.timeline.setup.playback.until
    }

    /// The length of a step of the finest world, in seconds.
    pub fn beat(&self) -> f64 {
        self.timeline.setup.beat
    }

    /// The tick so many steps of the finest world from now.
    pub fn beats_away(&self, beats: i64) -> Tick {
        Tick::nearest(self.tick().steps(self.beat()).saturating_add_signed(beats) as f64 * self.beat())
    }

    pub fn is_as_opened(&self) -> bool {
        self.recipe == self.opening.recipe
    }

    #[cfg(test)]
    pub(super) fn replayed(&self) -> Result<Timeline, Fault> {
        Timeline::replay(&self.opening.script, &self.recipe)
    }

    #[cfg(test)]
    pub(super) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(super) fn moment(&self) -> &Moment {
        &self.timeline.moment
    }

    /// A machine that holds the figure's values, with a full budget.
    pub(super) fn machine(&self) -> Machine {
        let mut machine = self.machine.clone();
        machine.refill();
        machine
    }

    pub(super) fn plain_value(&self, slot: Slot) -> Value {
        self.moment().plain(&self.machine.get(slot))
    }
}
