//! Carrying what a reader has done to a figure over to a new version of its code.

use std::sync::Arc;

use super::live::Scene;
use super::log::{Change, Entry, Values};
use super::recipe::{Edit, Preset};
use super::tick::Tick;

/// How much is carried over.
#[derive(Clone, Copy, PartialEq)]
pub enum Carry {
    /// The parameters, the stage and the cameras. The clock starts from zero.
    Settings,
    /// Those, the time, and all that has been done to the worlds.
    Play,
}

/// The values that the reader has set in `old` and that `new` will take.
fn kept_values(new: &Scene, old: &Scene) -> Values {
    let mut kept = Values::new();
    for was in old.parameters() {
        // A value that the author has just changed in the source is what they now want to see.
        let fits = new
            .parameter(&was.name)
            .is_some_and(|is| is.default == was.default && is.accepts(&was.value).is_ok());
        if fits && !was.is_button() && was.value != was.default {
            kept.insert(Arc::clone(&was.name), was.value.clone());
        }
    }
    kept
}

/// Does to `new` what the reader has done to `old`, as far as it still fits.
pub fn inherit(new: &mut Scene, old: &Scene, carry: Carry) {
    let mut edits = Vec::new();
    let values = kept_values(new, old);
    let log = old.recipe().log.iter();
    let is_button =
        |(name, _): &(Arc<str>, _)| new.parameter(name).is_some_and(|it| it.is_button());
    let is_play = |entry: &&Entry| match &entry.change {
        Change::Event(_) => true,
        Change::Set(values, _) => values.iter().all(is_button),
    };
    let events: Vec<_> = log.filter(is_play).cloned().collect();
    let tick = old.now.goal().tick;
    if !values.is_empty() {
        edits.push(Edit::Start(values.clone()));
    }
    match carry {
        Carry::Settings => edits.push(Edit::Seek(Tick::ZERO)),
        Carry::Play if !new.clock().runs() => {}
        Carry::Play if !events.is_empty() => edits.push(Edit::Replay(Preset {
            values,
            tick: Some(tick),
            events,
        })),
        Carry::Play if tick != old.clock().opening => edits.push(Edit::Seek(tick)),
        Carry::Play => {}
    }
    if old.recipe().stage != old.opening.recipe.stage {
        edits.push(Edit::Stage(old.recipe().stage));
    }
    for (&panel, &orbit) in &old.recipe().orbits {
        edits.push(Edit::Orbit { panel, orbit });
    }
    for edit in edits {
        // What no longer fits is left behind.
        new.apply(edit).ok();
    }
    match carry {
        Carry::Settings => new.now.furthest = Tick::ZERO,
        Carry::Play => {
            new.now.is_demonstration = old.is_demonstration();
            new.now.is_by_hand = old.is_by_hand();
        }
    }
}
