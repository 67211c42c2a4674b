//! What a player can do to the bodies of a scene.

use glam::DVec2;

use super::recipe::Change;
use super::worlds::arena::ArenaWorld;
use super::worlds::puzzle::Standing;
use super::worlds::{Action, Event};
use super::{Edit, Refusal, Scene};
use crate::physics::arena::Shot;
use crate::script::Object;

/// A shot that is being lined up. It is drawn, but is no part of the recipe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub ball: Object,
    pub pull: DVec2,
    pub shot: Shot,
}

impl Scene {
    fn arena(&self, world: usize) -> Option<&ArenaWorld> {
        (&**self.moment().worlds.get(world)? as &dyn std::any::Any).downcast_ref()
    }

    fn arenas(&self) -> impl Iterator<Item = (usize, &ArenaWorld)> {
        (0..self.moment().worlds.len()).filter_map(|world| Some((world, self.arena(world)?)))
    }

    pub fn has_balls(&self) -> bool {
        self.arenas().any(|(_, world)| !world.arena.balls().is_empty())
    }

    /// The ball shown in `panel` whose edge is nearest to `point`, if that is within `reach`.
    pub fn ball_near(&self, panel: usize, point: DVec2, reach: f64) -> Option<Object> {
        let shown = self.arenas().filter(|(world, _)| self.assembly.shown_worlds.contains(&(panel, *world)));
        let gaps = shown.flat_map(|(world, shown)| {
            let balls = shown.arena.balls().iter().enumerate();
            balls.map(move |(body, ball)| {
                (Object { world, body: Some(body) }, ball.position.distance(point) - ball.radius)
            })
        });
        gaps.filter(|(_, gap)| *gap <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(ball, _)| ball)
    }

    /// The ball of the figure's puzzle, and how the game stands.
    pub fn puzzle(&self) -> Option<(Object, Standing)> {
        self.arenas().find_map(|(world, it)| Some((Object { world, body: Some(0) }, it.standing()?)))
    }

    /// Whether what is shown came from a named state, and so is not the player's own work.
    pub fn is_demonstration(&self) -> bool {
        self.now.is_demonstration
    }

    pub fn aim(&self) -> Option<Aim> {
        self.aim
    }

    pub fn set_aim(&mut self, aim: Option<Aim>) -> Result<(), Refusal> {
        if std::mem::replace(&mut self.aim, aim) == aim { Ok(()) } else { self.redraw() }
    }

    /// Takes the shot that is lined up. Returns whether there was one.
    pub fn shoot(&mut self) -> Result<bool, Refusal> {
        let Some(Aim { ball, pull, shot }) = self.aim.take() else { return Ok(false) };
        self.apply(Edit::Play(Event { target: ball, action: Action::Shoot { pull, shot } })).map(|()| true)
    }

    /// Moves the hand that holds a ball, or with no hand, lets go.
    pub fn hold(&mut self, ball: Object, hand: Option<DVec2>) -> Result<(), Refusal> {
        self.apply(Edit::Play(Event { target: ball, action: hand.map_or(Action::Release, Action::Grab) }))
    }

    /// The shots taken so far, written as events on a ball called `name`.
    pub fn written_shots(&self, name: &str) -> Vec<String> {
        let past = self.now.recipe.log.iter().take_while(|entry| entry.tick <= self.tick());
        let written = past.filter_map(|entry| match entry.change {
            Change::Event(Event { action: Action::Shoot { pull, shot }, .. }) => {
                let overwrite = if shot == Shot::Overwriting { ", overwrite: true" } else { "" };
                Some(format!(
                    "shoot({name}, {}, at: {}{overwrite})",
                    crate::script::Value::from(pull),
                    entry.tick.seconds()
                ))
            }
            _ => None,
        });
        written.collect()
    }
}
