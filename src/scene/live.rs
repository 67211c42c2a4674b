//! A scene: a script, a recipe, and what they come to.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::assemble::{Assembly, assemble};
use super::clock::Clock;
use super::effect::{Breaks, NamedState, Unmet};
use super::erased::Erased;
use super::error::{BadValue, RunError};
use super::keyframes::Keyframes;
use super::log::Values;
use super::moment::Moment;
use super::parameter::Parameter;
use super::recipe::Recipe;
use super::script::Script;
use super::tick::Tick;
use super::timeline::Timeline;
use super::version::Version;
use super::world::{AnyWorld, Standing};
use crate::figure::{Figure, Role, View};
use crate::script::{Fault, Machine, Slot, Value, suggest};

#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) opening: Arc<Opening>,
    pub(super) now: Version,
    pub(super) machine: Machine,
    pub(super) assembly: Assembly,
    pub(super) revision: u64,
    /// Where its code now starts in its lesson. Edits above it move that.
    pub(super) offset: usize,
    pub(super) keyframes: Keyframes,

    pub(super) preview: Option<Erased>,
    /// The most work that one edit spends on running the worlds, if there is a limit.
    pub(super) patience: Option<u64>,
    pub(super) restored: Option<Arc<Restored>>,
}

/// What is worked out once, from the default parameters.
#[derive(Clone, Debug)]
pub(super) struct Opening {
    pub script: Arc<Script>,
    pub recipe: Recipe,
    pub views: Vec<View>,
    pub states: Vec<NamedState>,
}

/// A stored moment that a scene has been sent to. It may take some frames to get there.
#[derive(Debug)]
pub(super) struct Restored {
    pub recipe: Recipe,
    pub hash: String,
}

/// A number that no state of any scene has had yet.
pub(super) fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

impl Scene {
    /// About a twentieth of a second's work.
    pub const A_FRAMES_PATIENCE: u64 = 6_000_000;

    /// A jump in time that is more work than `patience` stops short. [`Clock::bound_for`] then
    /// says where to go on to.
    pub fn new(script: Arc<Script>, patience: Option<u64>) -> Result<Self, Fault> {
        let mut timeline = Timeline::of(&script, &Recipe::default())?;
        let start = timeline.setup.playback.start;
        let opening_recipe = Recipe {
            tick: start,
            ..Recipe::default()
        };
        timeline.advance_within(&opening_recipe.log, start, patience, &mut |_| {})?;

        let reached = timeline.moment.tick;
        let frame = timeline.setup.frame(&script, &timeline.moment)?;
        let now = Version {
            recipe: Recipe {
                tick: reached,
                ..Recipe::default()
            },
            timeline,
            furthest: reached,
            ghost: Arc::default(),
            is_demonstration: false,
            is_by_hand: false,
            bound_for: (reached != start).then_some(start),
        };
        let assembly = assemble(frame.effects, &script, &now, None, &[])?;
        let offset = script.offset;
        let opening = Opening {
            script,
            recipe: opening_recipe,
            views: assembly.figure.panels.iter().map(|it| it.view).collect(),
            states: assembly.states.clone(),
        };
        let scene = Self {
            opening: Arc::new(opening),
            now,
            machine: frame.machine,
            assembly,
            revision: next_revision(),
            offset,
            keyframes: Keyframes::default(),

            preview: None,
            patience,
            restored: None,
        };
        scene.check_names()?;
        Ok(scene)
    }

    /// A copy to export: it has no cache, and takes any jump in time at once.
    pub fn detached(&self) -> Self {
        Self {
            opening: Arc::clone(&self.opening),
            now: Version {
                bound_for: None,
                ..self.now.clone()
            },
            machine: self.machine.clone(),
            assembly: self.assembly.clone(),
            revision: self.revision,
            offset: self.offset,
            keyframes: Keyframes::default(),

            preview: self.preview.clone(),
            patience: None,
            restored: None,
        }
    }

    /// The same, but a jump in time that is more work than `patience` stops short.
    pub fn detached_with(&self, patience: u64) -> Self {
        Self {
            patience: Some(patience),
            ..self.detached()
        }
    }

    /// The stage at which the notebook opens it, if it keeps some back.
    pub fn opening_stage(&self) -> Option<usize> {
        let stage = self.assembly.build_up.opening_stage;
        stage.filter(|&stage| stage < self.stages().len())
    }

    /// The states and the search must name parameters that there are.
    fn check_names(&self) -> Result<(), Fault> {
        let mut names = BTreeSet::new();
        for NamedState { name, site, preset } in self.states() {
            if !names.insert(name.to_lowercase()) {
                return Err(Fault::new(
                    *site,
                    RunError::StateNamedTwice(Arc::clone(name)),
                ));
            }
            self.check_values(&preset.values)
                .map_err(|kind| Fault::new(*site, kind))?;
        }
        if let Some(breaks) = self.breaks() {
            for name in breaks.vary.iter().flatten() {
                self.named_parameter(name)
                    .map_err(|kind| Fault::new(breaks.site, kind))?;
            }
        }
        Ok(())
    }

    pub(super) fn check_values(&self, values: &Values) -> Result<(), BadValue> {
        for (name, value) in values {
            self.named_parameter(name)?.accepts(value)?;
        }
        Ok(())
    }

    pub fn script(&self) -> &Script {
        &self.opening.script
    }

    pub fn recipe(&self) -> &Recipe {
        &self.now.recipe
    }

    /// It changes with every edit, so that what is derived from the scene can tell when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn figure(&self) -> &Figure {
        &self.assembly.figure
    }

    pub fn parameters(&self) -> &[Parameter] {
        &self.assembly.parameters
    }

    /// Those of the stages that are shown. They come first.
    pub fn shown_parameters(&self) -> &[Parameter] {
        &self.parameters()[..self.assembly.shown_parameters]
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters().iter().find(|it| *it.name == *name)
    }

    /// The parameter, or an error that names the nearest.
    pub fn named_parameter(&self, name: &str) -> Result<&Parameter, BadValue> {
        self.parameter(name).ok_or_else(|| {
            let known = self.parameters().iter().map(|it| &*it.name);
            BadValue::NoSuchParameter {
                name: name.into(),
                advice: suggest(name, known),
            }
        })
    }

    /// The colour for words that are tied to `name`.
    pub fn role(&self, name: &str) -> Option<Role> {
        self.assembly.roles.get(name).copied()
    }

    pub fn states(&self) -> &[NamedState] {
        &self.opening.states
    }

    /// The titles of the layers after the first.
    pub fn stages(&self) -> &[Arc<str>] {
        &self.assembly.stages
    }

    /// How many layers after the first are shown.
    pub fn stage(&self) -> usize {
        let last = self.stages().len();
        self.now.recipe.stage.map_or(last, |stage| stage.min(last))
    }

    /// Counting from zero. The first may have none.
    pub fn stage_title(&self, stage: usize) -> Option<&Arc<str>> {
        match stage.checked_sub(1) {
            Some(index) => self.stages().get(index),
            None => self.assembly.build_up.first_title.as_ref(),
        }
    }

    /// In the order in which they are written.
    pub fn worlds(&self) -> &[Box<dyn AnyWorld>] {
        &self.moment().worlds
    }

    /// Whether the world with this index is drawn in `panel`.
    pub fn shows(&self, world: usize, panel: usize) -> bool {
        self.assembly.shown_worlds.contains(&(panel, world))
    }

    /// How the game stands, if the figure is a level of one.
    pub fn standing(&self) -> Option<Standing> {
        self.worlds().iter().find_map(|world| world.standing())
    }

    pub fn tick(&self) -> Tick {
        self.now.recipe.tick
    }

    pub fn clock(&self) -> Clock<'_> {
        Clock {
            now: &self.now,
            opening: self.opening.recipe.tick,
        }
    }

    /// What the figure says breaks it, if it does.
    pub fn breaks(&self) -> Option<&Breaks> {
        self.assembly.breaks.as_ref()
    }

    /// The first `require` that does not hold.
    pub fn unmet(&self) -> Option<&Unmet> {
        self.assembly.unmet.first()
    }

    /// A note on each argument that it is given and has no use for.
    pub fn ignored_arguments(&self) -> impl Iterator<Item = &Fault> {
        self.assembly.ignored.values()
    }

    /// Whether the last change was the reader's own, and not a button's.
    pub fn is_by_hand(&self) -> bool {
        self.now.is_by_hand
    }

    /// Whether what is shown came from a named state or a link, and so is not the reader's own play.
    pub fn is_demonstration(&self) -> bool {
        self.now.is_demonstration
    }

    /// Whether any point, slider or other setting is away from its starting value.
    pub fn is_adjusted(&self) -> bool {
        self.parameters()
            .iter()
            .any(|it| !it.is_button() && it.value != it.default)
    }

    pub fn is_as_opened(&self) -> bool {
        self.now.recipe == self.opening.recipe
    }

    #[cfg(test)]
    pub fn timeline(&self) -> &Timeline {
        &self.now.timeline
    }

    pub(super) fn moment(&self) -> &Moment {
        &self.now.timeline.moment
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
