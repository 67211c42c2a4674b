//! Where a scene stands in time, and where it can go from there.

use super::tick::Tick;
use super::version::Version;

#[derive(Clone, Copy)]
pub struct Clock<'a> {
    pub(super) now: &'a Version,
    /// The time at which the figure opens.
    pub opening: Tick,
}

impl Clock<'_> {
    /// Whether anything in the figure changes with time.
    pub fn runs(self) -> bool {
        self.now.timeline.setup.runs()
    }

    /// The time at which playing stops, if there is one.
    pub fn end(self) -> Option<Tick> {
        self.now.timeline.setup.playback.until
    }

    /// Whether playing has nowhere to go on to.
    pub fn is_over(self) -> bool {
        self.end().is_some_and(|end| self.now.recipe.tick >= end) || self.now.timeline.has_stopped()
    }

    /// Where playing on from here would end, if that is known or is coming soon.
    pub fn finish(self) -> Option<Tick> {
        let Version {
            timeline, recipe, ..
        } = self.now;
        if recipe.tick > Tick::ZERO && timeline.has_stopped() {
            return Some(recipe.tick);
        }
        timeline.next_stop(&recipe.log, self.end()).or(self.end())
    }

    /// The length of a step of the finest world, in seconds.
    pub fn beat(self) -> f64 {
        self.now.timeline.setup.beat
    }

    /// The tick so many beats from now.
    pub fn beats_away(self, beats: i64) -> Tick {
        let done = self.now.recipe.tick.steps(self.beat());
        Tick::nearest(done.saturating_add_signed(beats) as f64 * self.beat())
    }

    /// The beat that is nearest to `seconds`.
    pub fn beat_near(self, seconds: f64) -> Tick {
        Tick::nearest((seconds / self.beat()).round() * self.beat())
    }

    /// How far the scrub bar goes.
    pub fn horizon(self) -> Tick {
        self.now.furthest.max(self.end().unwrap_or_default())
    }

    /// The time that was asked for, if a long jump has stopped short of it.
    pub fn bound_for(self) -> Option<Tick> {
        self.now.bound_for
    }

    /// Whether anything in the figure can strike anything.
    pub fn has_contacts(self) -> bool {
        let worlds = &self.now.timeline.moment.worlds;
        worlds.iter().any(|world| world.has_impact().is_some())
    }

    /// The end of the next step in which anything strikes anything, if one is coming soon.
    pub fn next_contact(self) -> Option<Tick> {
        self.now
            .timeline
            .next_impact(&self.now.recipe.log, self.end())
    }

    /// Where playing on towards `tick` gets to, before the figure ends or asks to pause.
    pub fn play_towards(self, tick: Tick) -> Arrival {
        let Version {
            timeline, recipe, ..
        } = self.now;
        let tick = self.end().map_or(tick, |end| tick.min(end));
        let stop = timeline.next_stop(&recipe.log, Some(tick));
        let tick = stop.unwrap_or(tick);
        if timeline.setup.playback.pauses
            && let Some(contact) = timeline.next_impact(&recipe.log, Some(tick))
        {
            return Arrival {
                tick: contact,
                stops: true,
            };
        }
        Arrival {
            tick,
            stops: stop.is_some() || Some(tick) == self.end(),
        }
    }
}

pub struct Arrival {
    pub tick: Tick,
    /// Whether playing stops there.
    pub stops: bool,
}
