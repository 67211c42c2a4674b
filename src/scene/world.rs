//! The seam between a scene and an engine: all that the timeline needs to know of a world.

use std::any::Any;
use std::fmt::Debug;

use glam::DVec3;

use super::action::{Action, ActionKind, AnyAction};
use super::erased::Erased;
use super::field::{BodyField, Declaration, WorldField, declarations};
use super::log::Manner;
use super::order::Samples;
use crate::figure::Mark;
use crate::script::{Fault, Value};

/// A simulation that a figure can build, step, read, draw and act on. A clone is a keyframe.
pub trait World: Clone + Debug + Send + Sync + 'static {
    /// The name of the built-in that makes it.
    const KIND: &'static str;
    const FIELDS: &'static [WorldField<Self>];
    const BODY_FIELDS: &'static [BodyField<Self>];
    /// A [`Handler::of`] for each action that it [`Takes`].
    const ACTIONS: &'static [Handler<Self>];

    /// What its tools show of the player's next move. It is drawn, but is no part of the recipe.
    type Preview: 'static;

    fn dt(&self) -> f64;

    /// How many steps it has taken.
    fn steps(&self) -> u64;

    /// Called once the whole figure has been set up.
    fn finish(&mut self, _start: Start) -> Result<(), Fault> {
        Ok(())
    }

    /// Takes one step, and returns roughly how much work that was.
    fn step(&mut self) -> Result<u64, Fault>;

    /// For two worlds at tick zero: whether they differ only in what can change in mid-run.
    fn starts_like(&self, other: &Self) -> bool;

    /// Takes from `fresh`, which starts like this world did, whatever can change in mid-run.
    fn adopt(&mut self, fresh: &Self);

    /// Whether what a handle or a slider moves, while the figure plays, has the speed of that gesture.
    fn feels_gestures(&self) -> bool {
        false
    }

    /// [`Self::adopt`], for a change that is a gesture.
    fn adopt_gesture(&mut self, fresh: &Self) {
        self.adopt(fresh);
    }

    /// Takes the answers that one of its calls gave, when asked how a part is to move in the next step.
    fn steer(&mut self, _part: usize, _samples: &Samples) {}

    /// Takes what one of its calls has worked out for the next step.
    fn take_dictation(&mut self, _step: &Erased) {}

    fn body_count(&self) -> usize;

    fn position(&self, body: usize) -> Option<DVec3>;

    /// Whether the body keeps to the plane z = 0.
    fn is_flat(&self, _body: usize) -> bool {
        true
    }

    /// Whether it matters where on a body a push or a force acts.
    fn has_lever_arms(&self) -> bool {
        false
    }

    /// A body's path in pieces, broken wherever the world has carried it to another place.
    fn unbroken(&self, path: &[DVec3]) -> Vec<Vec<DVec3>> {
        vec![path.to_vec()]
    }

    /// Whether anything struck anything in the last step. `None` in a world where nothing can.
    fn has_impact(&self) -> Option<bool> {
        None
    }

    /// How the game stands, if the world is a level of one.
    fn standing(&self) -> Option<Standing> {
        None
    }

    /// Roughly the memory that a clone takes, in bytes.
    fn footprint(&self) -> usize;

    fn draw(&self, preview: Option<&Self::Preview>, drawing: &mut Drawing);
}

/// What a world adds to a panel.
#[derive(Default)]
pub struct Drawing {
    pub marks: Vec<Mark>,
    /// Anything that the reader should be told about what they see.
    pub notes: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// The player's moves so far. The fewest is the best score.
    pub moves: u64,
    /// The number of moves to aim for.
    pub par: Option<u64>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

/// How a world answers one type of action.
pub trait Takes<A> {
    /// `body` may no longer exist, since a later edit can remove it. Then nothing happens.
    fn take(&mut self, body: Option<usize>, action: &A);
}

/// An entry of [`World::ACTIONS`].
pub struct Handler<W> {
    kind: &'static ActionKind,
    offer: fn(&mut W, Option<usize>, &AnyAction),
}

impl<W> Handler<W> {
    pub const fn of<A: Action>() -> Self
    where
        W: Takes<A>,
    {
        Self {
            kind: ActionKind::of::<A>(),
            offer: |world, body, action| {
                if let Some(action) = action.get::<A>() {
                    world.take(body, action);
                }
            },
        }
    }
}

/// What a type of world declares, for those who have no such world to hand.
#[derive(Debug)]
#[cfg_attr(
    not(test),
    allow(dead_code, reason = "a test writes the reference from the fields")
)]
pub struct WorldKind {
    pub name: &'static str,
    pub actions: Vec<&'static ActionKind>,
    pub fields: Vec<Declaration>,
    pub body_fields: Vec<Declaration>,
}

impl WorldKind {
    pub fn of<W: World>() -> Self {
        Self {
            name: W::KIND,
            actions: W::ACTIONS.iter().map(|handler| handler.kind).collect(),
            fields: declarations(W::FIELDS),
            body_fields: declarations(W::BODY_FIELDS),
        }
    }

    pub fn takes<A: Action>(&self) -> bool {
        self.actions.iter().any(|kind| kind.name == A::NAME)
    }
}

/// A [`World`] of any type. In each of these, no `body` means the world itself.
pub trait AnyWorld: Any + Debug + Send + Sync {
    fn kind(&self) -> &'static str;
    fn dt(&self) -> f64;
    fn steps(&self) -> u64;
    fn finish(&mut self, start: Start) -> Result<(), Fault>;
    fn step(&mut self) -> Result<u64, Fault>;
    fn apply(&mut self, body: Option<usize>, action: &AnyAction);
    fn starts_like(&self, other: &dyn AnyWorld) -> bool;
    fn adopt(&mut self, fresh: &dyn AnyWorld, manner: Manner);
    fn feels_gestures(&self) -> bool;
    fn steer(&mut self, part: usize, samples: &Samples);
    fn take_dictation(&mut self, step: &Erased);
    fn declarations(&self, body: Option<usize>) -> Vec<Declaration>;
    fn field(&self, body: Option<usize>, name: &str) -> Option<Value>;
    fn body_count(&self) -> usize;
    fn position(&self, body: usize) -> Option<DVec3>;
    fn is_flat(&self, body: usize) -> bool;
    fn has_lever_arms(&self) -> bool;
    fn unbroken(&self, path: &[DVec3]) -> Vec<Vec<DVec3>>;
    fn has_impact(&self) -> Option<bool>;
    fn standing(&self) -> Option<Standing>;
    fn footprint(&self) -> usize;
    fn draw(&self, preview: Option<&Erased>, drawing: &mut Drawing);
    fn boxed_clone(&self) -> Box<dyn AnyWorld>;
}

impl dyn AnyWorld {
    /// The world, if it is a `W`. Only the folder of that world has a use for this.
    pub fn get<W: World>(&self) -> Option<&W> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn get_mut<W: World>(&mut self) -> Option<&mut W> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl Clone for Box<dyn AnyWorld> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}

impl<W: World> AnyWorld for W {
    fn kind(&self) -> &'static str {
        W::KIND
    }

    fn dt(&self) -> f64 {
        World::dt(self)
    }

    fn steps(&self) -> u64 {
        World::steps(self)
    }

    fn finish(&mut self, start: Start) -> Result<(), Fault> {
        World::finish(self, start)
    }

    fn step(&mut self) -> Result<u64, Fault> {
        World::step(self)
    }

    fn apply(&mut self, body: Option<usize>, action: &AnyAction) {
        for handler in W::ACTIONS {
            (handler.offer)(self, body, action);
        }
    }

    fn starts_like(&self, other: &dyn AnyWorld) -> bool {
        other
            .get()
            .is_some_and(|other| World::starts_like(self, other))
    }

    fn adopt(&mut self, fresh: &dyn AnyWorld, manner: Manner) {
        match (fresh.get(), manner) {
            (Some(fresh), Manner::Placed) => World::adopt(self, fresh),
            (Some(fresh), Manner::Gesture) => self.adopt_gesture(fresh),
            (None, _) => {}
        }
    }

    fn feels_gestures(&self) -> bool {
        World::feels_gestures(self)
    }

    fn steer(&mut self, part: usize, samples: &Samples) {
        World::steer(self, part, samples);
    }

    fn take_dictation(&mut self, step: &Erased) {
        World::take_dictation(self, step);
    }

    fn declarations(&self, body: Option<usize>) -> Vec<Declaration> {
        match body {
            Some(_) => declarations(W::BODY_FIELDS),
            None => declarations(W::FIELDS),
        }
    }

    fn field(&self, body: Option<usize>, name: &str) -> Option<Value> {
        let (declaration, value) = if let Some(body) = body {
            let field = W::BODY_FIELDS
                .iter()
                .find(|it| it.declaration.name == name)?;
            (field.declaration, (field.read)(self, body))
        } else {
            let field = W::FIELDS.iter().find(|it| it.declaration.name == name)?;
            (field.declaration, (field.read)(self))
        };
        debug_assert!(
            declaration.holds.admits(&value),
            "{declaration:?} is {value}"
        );
        Some(value)
    }

    fn body_count(&self) -> usize {
        World::body_count(self)
    }

    fn position(&self, body: usize) -> Option<DVec3> {
        World::position(self, body)
    }

    fn is_flat(&self, body: usize) -> bool {
        World::is_flat(self, body)
    }

    fn has_lever_arms(&self) -> bool {
        World::has_lever_arms(self)
    }

    fn unbroken(&self, path: &[DVec3]) -> Vec<Vec<DVec3>> {
        World::unbroken(self, path)
    }

    fn has_impact(&self) -> Option<bool> {
        World::has_impact(self)
    }

    fn standing(&self) -> Option<Standing> {
        World::standing(self)
    }

    fn footprint(&self) -> usize {
        World::footprint(self)
    }

    fn draw(&self, preview: Option<&Erased>, drawing: &mut Drawing) {
        World::draw(self, preview.and_then(Erased::get), drawing);
    }

    fn boxed_clone(&self) -> Box<dyn AnyWorld> {
        Box::new(self.clone())
    }
}

/// Whose doing a world's starting state is.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// The author's, who should hear of any mistake in it.
    AsWritten,
    /// A reader has changed a parameter, and can do nothing about an error in the code.
    Adjusted,
}
