//! Making edits to a scene, and going back to how it was.

use std::sync::Arc;

use super::assemble::assemble;
use super::erased::Erased;
use super::error::Refusal;
use super::keyframes::Keyframes;
use super::live::{Opening, Scene, next_revision};
use super::log::{Change, Entry, Log, Manner};
use super::recipe::{Edit, Preset, Recipe};
use super::tick::Tick;
use super::timeline::Timeline;
use super::version::Version;

/// How far back a change to the recipe reaches.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// The run is as it was, though it may be looked at from another time or side.
    Nothing,
    /// The log has changed from this entry on, which is at the current tick.
    Entry(usize),
    Start,
}

/// A scene as it once was, code and clock and all, for an undo to go back to.
#[derive(Clone, Debug)]
pub struct Memento {
    opening: Arc<Opening>,
    version: Version,
}

impl Scene {
    /// Makes the edit whole, or not at all.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Refusal> {
        self.try_to_apply(edit).map_err(|refusal| match refusal {
            Refusal::Fault(mut fault) => {
                let moved = |at: usize| (at + self.offset).saturating_sub(self.script().offset);
                fault.span = (moved(fault.span.start)..moved(fault.span.end)).into();
                Refusal::Fault(fault)
            }
            other => other,
        })
    }

    /// Says where its code has moved to in its lesson, so that faults point at the right line.
    pub fn move_to(&mut self, offset: usize) {
        self.offset = offset;
    }

    fn try_to_apply(&mut self, edit: Edit) -> Result<(), Refusal> {
        let guards_requirements = matches!(edit, Edit::Set(_) | Edit::Gesture(_) | Edit::Start(_));
        let demonstrates = matches!(edit, Edit::State(_) | Edit::Show(_) | Edit::Replay(_));
        let starts_afresh = demonstrates || matches!(edit, Edit::Restart | Edit::Reset);
        let is_by_hand = match edit {
            Edit::Set(_) | Edit::Gesture(_) | Edit::Play(_) => true,
            Edit::Restart | Edit::Seek(_) | Edit::Stage(_) | Edit::Orbit { .. } => {
                self.now.is_by_hand
            }
            _ => false,
        };

        // A player acts on what they see. Anything else acts where a long jump is heading.
        let mut recipe = match edit {
            Edit::Play(_) => self.now.recipe.clone(),
            _ => self.now.goal(),
        };
        let reach = self.rewrite(&mut recipe, edit)?;
        let (furthest, ghost) = match reach {
            Reach::Nothing => (
                self.now.furthest.max(recipe.tick),
                Arc::clone(&self.now.ghost),
            ),
            _ if starts_afresh => (recipe.tick, Arc::default()),
            // An edit after a rewind leaves the old future as a ghost.
            _ if recipe.tick < self.now.furthest => (
                recipe.tick,
                self.now
                    .timeline
                    .paths(&self.now.recipe.log, self.now.furthest),
            ),
            _ => (recipe.tick, Arc::clone(&self.now.ghost)),
        };

        let goal = recipe.tick;
        let true_until = (reach != Reach::Start).then_some(goal);
        let mut keyframes = std::mem::take(&mut self.keyframes);
        if reach != Reach::Nothing {
            keyframes.forget_after(true_until);
        }
        let shown = self
            .run(&recipe, reach, &mut keyframes)
            .and_then(|timeline| {
                recipe.tick = timeline.moment.tick;
                let version = Version {
                    bound_for: (recipe.tick != goal).then_some(goal),
                    recipe,
                    timeline,
                    furthest,
                    ghost,
                    is_demonstration: demonstrates || (self.now.is_demonstration && !starts_afresh),
                    is_by_hand,
                };
                self.show(version, guards_requirements)
            });
        // Keyframes from a run that was refused are of a future that will not happen.
        if shown.is_err() && reach != Reach::Nothing {
            keyframes.forget_after(true_until);
        }
        self.keyframes = keyframes;
        shown
    }

    fn rewrite(&self, recipe: &mut Recipe, edit: Edit) -> Result<Reach, Refusal> {
        let timeline = &self.now.timeline;
        let mut worlds = timeline.moment.worlds.iter();
        let manner = match edit {
            Edit::Gesture(_) if worlds.any(|world| world.feels_gestures()) => Manner::Gesture,
            _ => Manner::Placed,
        };
        match edit {
            Edit::Set(values) | Edit::Gesture(values) => {
                self.check_values(&values)?;
                recipe.forget_future();
                if recipe.tick > Tick::ZERO
                    && !timeline.setup.playback.replays
                    && timeline.setup_with(&values)?.starts_like(&timeline.setup)
                {
                    return Ok(Reach::Entry(recipe.set_from_now(values, manner)));
                }
                recipe.set_from_start(values);
            }
            Edit::Start(values) => {
                self.check_values(&values)?;
                recipe.set_from_start(values);
            }
            Edit::Play(event) => {
                recipe.forget_future();
                recipe.log.push(Entry {
                    tick: recipe.tick,
                    change: Change::Event(event),
                });
                return Ok(Reach::Entry(recipe.log.len() - 1));
            }
            Edit::Restart => {
                (recipe.start, recipe.log, recipe.tick) =
                    (timeline.setup.values.clone(), Log::default(), Tick::ZERO)
            }
            Edit::Reset => *recipe = self.opening.recipe.clone(),
            Edit::State(index) => {
                return self.rewrite(
                    recipe,
                    Edit::Show(self.opening.states[index].preset.clone()),
                );
            }
            Edit::Show(preset) => {
                self.check_values(&preset.values)?;
                return self.rewrite(recipe, Edit::Replay(preset));
            }
            Edit::Replay(Preset {
                values,
                tick,
                events,
            }) => {
                (recipe.start, recipe.log) = (values, events.into_iter().collect());
                recipe.tick = tick.unwrap_or(self.opening.recipe.tick);
            }
            Edit::Seek(tick) => {
                recipe.tick = tick;
                return Ok(Reach::Nothing);
            }
            Edit::Stage(stage) => {
                recipe.stage = stage;
                return Ok(Reach::Nothing);
            }
            Edit::Orbit { panel, orbit } => {
                recipe.orbits.insert(panel, orbit);
                return Ok(Reach::Nothing);
            }
        }
        Ok(Reach::Start)
    }

    /// Plays `recipe`, from the latest state that is still true of it.
    fn run(
        &self,
        recipe: &Recipe,
        reach: Reach,
        keyframes: &mut Keyframes,
    ) -> Result<Timeline, Refusal> {
        let current = Some(&self.now.timeline)
            .filter(|current| reach != Reach::Start && current.moment.tick <= recipe.tick);
        let latest = keyframes
            .latest_by(recipe.tick)
            .into_iter()
            .chain(current)
            .max_by_key(|timeline| timeline.moment.tick);
        let mut timeline = latest
            .cloned()
            .map_or_else(|| Timeline::of(&self.opening.script, recipe), Ok)?;
        if let Reach::Entry(entry) = reach {
            timeline.entry = timeline.entry.min(entry);
        }
        let keep = &mut |beat: &Timeline| keyframes.offer(beat);
        timeline.advance_within(&recipe.log, recipe.tick, self.patience, keep)?;
        Ok(timeline)
    }

    /// Makes `version` the current one.
    fn show(&mut self, version: Version, guards_requirements: bool) -> Result<(), Refusal> {
        let script = &self.opening.script;
        let frame = version
            .timeline
            .setup
            .frame(script, &version.timeline.moment)?;
        let assembly = assemble(
            frame.effects,
            script,
            &version,
            self.preview.as_ref(),
            &self.opening.views,
        )?;
        // A requirement that was already broken must not trap the reader.
        let newly_unmet = assembly
            .unmet
            .iter()
            .find(|new| self.assembly.unmet.iter().all(|old| old.site != new.site));
        if let Some(unmet) = newly_unmet.filter(|_| guards_requirements) {
            return Err(Refusal::Unmet(unmet.why.clone()));
        }
        self.machine = frame.machine;
        self.assembly = assembly;
        self.revision = next_revision();
        self.now = version;
        Ok(())
    }

    /// Has the worlds draw what the player is about to do.
    pub fn set_preview(&mut self, preview: Option<Erased>) -> Result<(), Refusal> {
        if self.preview != preview {
            self.preview = preview;
            self.show(self.now.clone(), false)?;
        }
        Ok(())
    }

    /// Hides the stages that the reader is to find for themselves, as part of how a new scene opens.
    pub fn hold_back_stages(&mut self) {
        let stage = self.opening_stage();
        if stage.is_some() && self.apply(Edit::Stage(stage)).is_ok() {
            self.open_as_it_is();
        }
    }

    /// Makes Reset come back to the state that a new scene has been put in.
    pub fn open_as_it_is(&mut self) {
        Arc::make_mut(&mut self.opening).recipe = self.now.goal();
    }

    pub fn memento(&self) -> Memento {
        Memento {
            opening: Arc::clone(&self.opening),
            version: self.now.clone(),
        }
    }

    pub fn restore(&mut self, Memento { opening, version }: Memento) -> Result<(), Refusal> {
        // Keyframes hold as far as the two logs agree, if the code and the start are the same.
        let old = &self.now.recipe;
        let new = &version.recipe;
        let pairs = old.log.iter().zip(new.log.iter());
        let shared = pairs.take_while(|(a, b)| a == b).count();
        let next_entries = [old, new].into_iter().filter_map(|it| it.log.get(shared));
        let parting = next_entries.map(|entry| entry.tick).min();
        let starts_alike = Arc::ptr_eq(&opening, &self.opening) && old.start == new.start;
        self.keyframes
            .forget_after(starts_alike.then_some(parting.unwrap_or(old.tick)));
        self.opening = opening;
        self.show(version, false)
    }
}
