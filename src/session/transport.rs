//! Play and pause. Wall time only decides how many fixed steps to take.

use crate::scene::{Edit, Refusal, Scene, Tick};

/// After a stall, the figure slows down instead of rushing to catch up. In seconds.
const LONGEST_FRAME: f64 = 0.1;
/// With reduced motion, how long each still is shown, in seconds.
const STILL: f64 = 0.5;
/// The slowest speed is an eighth.
const MAX_HALVINGS: u8 = 3;

#[derive(Default)]
pub struct Transport {
    is_playing: bool,
    /// Until the reader has played or stepped, Play starts from the beginning, though the figure
    /// opened later on.
    is_under_way: bool,
    /// Wall time that has not yet added up to a step.
    owed: f64,
    /// How many times the speed has been halved.
    halvings: u8,
    /// Whether the reader is playing a game in it, which stills would spoil.
    is_hands_on: bool,
    /// Where the figure has paused itself.
    paused_at: Option<Tick>,
}

impl Transport {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn halvings(&self) -> u8 {
        self.halvings
    }

    pub fn is_paused_at_a_contact(&self, scene: &Scene) -> bool {
        !self.is_playing && self.paused_at == Some(scene.tick())
    }

    /// Whether Play would first go back to the start.
    pub fn rewinds(&self, scene: &Scene) -> bool {
        let is_over = scene.clock().is_over();
        let is_untouched = !self.is_under_way && !scene.is_demonstration();
        !self.is_playing && scene.tick() > Tick::ZERO && (is_over || is_untouched)
    }

    pub(super) fn set_playing(&mut self, is_playing: bool) {
        self.is_playing = is_playing;
        self.is_under_way = true;
        self.owed = 0.0;
    }

    /// For a game, which plays on under the reader's hand.
    pub(super) fn keep_playing(&mut self) {
        self.is_hands_on = true;
        if !self.is_playing {
            self.set_playing(true);
        }
    }

    pub(super) fn next_speed(&mut self) {
        self.halvings = (self.halvings + 1) % (MAX_HALVINGS + 1);
    }

    /// Lets `seconds` of wall time go by, at a tool's `speed` if there is one.
    pub(super) fn advance(
        &mut self,
        scene: &mut Scene,
        seconds: f64,
        speed: Option<f64>,
        shows_stills: bool,
    ) -> Result<(), Refusal> {
        if let Some(goal) = scene.clock().bound_for() {
            // If the long jump fails, it gives up where it is.
            return scene
                .apply(Edit::Seek(goal))
                .inspect_err(|_| drop(scene.apply(Edit::Seek(scene.tick()))));
        }
        if !self.is_playing {
            return Ok(());
        }
        let speed = speed.unwrap_or(1.0 / f64::from(1 << self.halvings));
        self.owed += speed * seconds.min(LONGEST_FRAME);
        let clock = scene.clock();
        let beats = (self.owed / clock.beat()).floor();
        let is_holding_a_still = shows_stills && !self.is_hands_on && self.owed < STILL * speed;
        if beats == 0.0 || is_holding_a_still {
            return Ok(());
        }
        self.owed -= beats * clock.beat();

        let arrival = clock.play_towards(clock.beats_away(beats as i64));
        let played = scene.apply(Edit::Seek(arrival.tick));
        let is_contact = arrival.stops && !scene.clock().is_over();
        self.paused_at = is_contact.then_some(arrival.tick);
        self.is_playing = played.is_ok() && !arrival.stops;
        played
    }
}
