//! The `arena` world: the engine's, with a look for each body and its state as values.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::puzzle::Puzzle;
use super::shot::Shoot;
use crate::figure::{Mark, Role, Shape, Style};
use crate::physics::arena::shortcuts::{CellVisitedThrice, SameShapesTwice, step_by_pushing_out};
use crate::physics::arena::{Arena, Ball, Contact, Fate, Partner, Verdict};
use crate::scene::{
    BodyField, Drawing, Handler, Samples, Standing, Takes, Type, World, WorldField,
};
use crate::script::{Fault, Object, Value};
use crate::worlds::common::exactness::{self, Exactness};
use crate::worlds::common::furniture::{self, Furniture, HasObstacles, polygon};
use crate::worlds::common::{Grab, Look, OUTLINED, Place, Push, Release, Workload};

#[derive(Clone, Debug)]
pub enum Shortcut {
    PushOut,
    SameShapes(SameShapesTwice),
    CellVisits(CellVisitedThrice),
}

#[derive(Debug, PartialEq)]
pub enum Preview {
    /// A shot that is being lined up.
    Aim { ball: Object, shoot: Shoot },
    /// The corners of a box round the piece that the level editor has selected.
    Selection([DVec2; 4]),
}

#[derive(Clone, Debug)]
pub struct ArenaWorld {
    pub arena: Arena,
    pub ball_looks: Arc<Vec<Look>>,
    pub furniture: Furniture,
    pub puzzle: Option<Puzzle>,
    pub last_impact: Option<Contact>,
    /// Its place among the figure's worlds.
    index: usize,
    shortcut: Option<Shortcut>,
    shortcut_sees_loop: bool,
    exactness: Exactness,
    workload: Workload,
    steps: u64,
}

impl ArenaWorld {
    pub fn new(arena: Arena, index: usize, shortcut: Option<Shortcut>) -> Self {
        Self {
            arena,
            ball_looks: Arc::default(),
            furniture: Furniture::default(),
            exactness: Exactness::default(),
            workload: Workload::default(),
            puzzle: None,
            last_impact: None,
            index,
            shortcut,
            shortcut_sees_loop: false,
            steps: 0,
        }
    }

    fn ball(&self, index: usize) -> &Ball {
        &self.arena.balls()[index]
    }

    pub fn balls(&self) -> impl Iterator<Item = Object> {
        (0..self.body_count()).map(|body| Object {
            world: self.index,
            body: Some(body),
        })
    }

    /// Takes from `fresh` whatever can change in mid-run. If it `strikes`, what moves has a speed.
    fn take_over(&mut self, fresh: &Self, strikes: bool) {
        self.ball_looks = Arc::clone(&fresh.ball_looks);
        if let (Some(puzzle), Some(fresh)) = (&mut self.puzzle, &fresh.puzzle) {
            puzzle.rules = fresh.rules;
        }
        // All of this was accepted when `fresh` was built. Only a ball that has flown out of range can be refused.
        let _ = self.arena.set_settings(fresh.arena.settings());
        self.furniture = fresh.furniture.clone();
        if self
            .furniture
            .rearrange(&mut self.arena, &fresh.arena, strikes)
        {
            // A bounce off something that has since moved would be drawn in mid-air.
            self.last_impact = None;
        }
        for (index, fresh) in fresh.arena.balls().iter().enumerate() {
            let mut ball = self.arena.balls()[index];
            ball.restitution = fresh.restitution;
            ball.max_speed = fresh.max_speed;
            let _ = self.arena.set_ball(index, ball);
        }
    }

    fn draw_balls(&self, marks: &mut Vec<Mark>) {
        let balls = || self.arena.balls().iter().zip(&*self.ball_looks);
        if self.body_count() <= OUTLINED {
            for (ball, look) in balls() {
                let circle = Shape::Circle {
                    center: ball.position.extend(0.0),
                    radius: ball.radius,
                };
                marks.push(look.on(circle).of_body());
            }
            return;
        }
        for (_, role) in Role::NAMED {
            let of_role = balls().filter(|(_, look)| look.role == role);
            let discs: Vec<_> = of_role
                .map(|(ball, _)| (ball.position, ball.radius))
                .collect();
            if !discs.is_empty() {
                marks.push(Mark::plain(Shape::Discs(discs), Style::of(role)).of_body());
            }
        }
    }

    fn verdict(&self) -> Value {
        let verdict = self.arena.verdict();
        let word = match verdict {
            _ if self.shortcut_sees_loop => "loop",
            Verdict::Loop(_) => "loop",
            Verdict::Escaped => "escaped",
            Verdict::Undecided => "undecided",
        };
        let lap = if let Verdict::Loop(lap) = verdict {
            Some(lap)
        } else {
            None
        };
        let period = lap.as_ref().map_or(Value::NOTHING, |lap| lap.period.into());
        Value::record([
            ("verdict", word.into()),
            ("period", period),
            (
                "path",
                Value::list(lap.map_or(Vec::new(), |lap| lap.bounces)),
            ),
        ])
    }
}

fn contact_value(contact: Contact) -> Value {
    let (partner, index) = match contact.partner {
        Partner::Ball(index) => ("ball", index.into()),
        Partner::Obstacle(index) => ("obstacle", index.into()),
        Partner::Edge => ("edge", Value::NOTHING),
    };
    Value::record([
        ("ball", contact.ball.into()),
        ("partner", partner.into()),
        ("index", index),
        ("impact", contact.is_impact.into()),
        ("time", contact.time.into()),
        ("center", contact.center.into()),
        ("closest", contact.closest.into()),
        ("normal", contact.normal.into()),
        ("depth", contact.depth.into()),
        ("incoming", contact.incoming.into()),
        ("normal_part", contact.normal_part().into()),
        ("tangent_part", contact.tangent_part().into()),
        ("outgoing", contact.outgoing.into()),
    ])
}

impl HasObstacles for ArenaWorld {
    type Engine = Arena;

    fn engine(&self) -> &Arena {
        &self.arena
    }

    fn furnish(&mut self) -> (&mut Furniture, &mut Arena) {
        (&mut self.furniture, &mut self.arena)
    }
}

impl World for ArenaWorld {
    const KIND: &'static str = "arena";
    const FIELDS: &'static [WorldField<Self>] = &[
        WorldField::<Self>::new(
            "time",
            Type::Number,
            "The seconds that it has run for.",
            |world| world.arena.time().into(),
        ),
        WorldField::<Self>::new(
            "balls",
            Type::List,
            "Its balls, in the order in which they were added.",
            |world| Value::list(world.balls().map(Value::Object)),
        ),
        WorldField::<Self>::new(
            "contacts",
            Type::List,
            "The contacts of the last step.",
            |world| Value::list(world.arena.contacts().map(contact_value)),
        ),
        WorldField::<Self>::new(
            "last_impact",
            Type::Record,
            "The latest contact that was a bounce.",
            |world| world.last_impact.map_or(Value::NOTHING, contact_value),
        ),
        WorldField::<Self>::new(
            "loop",
            Type::Record,
            "The first ball's `verdict`, and the `period` and `path` of its loop.",
            |world| world.verdict(),
        ),
        WorldField::<Self>::new(
            "pair_tests",
            Type::Number,
            "How many pairs of balls the last step tested.",
            |world| (world.arena.census().pair_tests as f64).into(),
        ),
        WorldField::<Self>::new(
            "cell_size",
            Type::Number,
            "The side of a cell of the grid that finds those pairs.",
            |world| {
                let size = world.arena.census().cell_size;
                if size > 0.0 {
                    size.into()
                } else {
                    Value::NOTHING
                }
            },
        ),
        WorldField::<Self>::new("exact", Type::Truth, exactness::EXACT, |world| {
            world.exactness.is_exact().into()
        }),
        WorldField::<Self>::new(
            "approximations",
            Type::List,
            exactness::APPROXIMATIONS,
            |world| exactness::approximation_names(world.arena.approximations()),
        ),
    ];
    const BODY_FIELDS: &'static [BodyField<Self>] = &[
        BodyField::<Self>::new("position", Type::Vector, "Its centre.", |world, ball| {
            world.ball(ball).position.into()
        })
        .recorded(),
        BodyField::<Self>::new("velocity", Type::Vector, "In m/s.", |world, ball| {
            world.ball(ball).velocity.into()
        })
        .recorded(),
        BodyField::<Self>::new("radius", Type::Number, "In metres.", |world, ball| {
            world.ball(ball).radius.into()
        }),
        BodyField::<Self>::new("mass", Type::Number, "In kg.", |world, ball| {
            world.ball(ball).mass.into()
        }),
        BodyField::<Self>::new(
            "in_play",
            Type::Truth,
            "False once it has left by an open edge or met a hazard.",
            |world, ball| (world.ball(ball).fate() == Fate::InPlay).into(),
        ),
    ];
    const ACTIONS: &'static [Handler<Self>] = &[
        Handler::of::<Push>(),
        Handler::of::<Place>(),
        Handler::of::<Shoot>(),
        Handler::of::<Grab>(),
        Handler::of::<Release>(),
    ];

    type Preview = Preview;

    fn dt(&self) -> f64 {
        self.arena.settings().dt
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn step(&mut self) -> Result<u64, Fault> {
        const WORK_PER_BALL: u64 = 25;
        const WORK_PER_IMPACT: f64 = 60.0;
        if matches!(self.shortcut, Some(Shortcut::PushOut)) {
            step_by_pushing_out(&mut self.arena)
        } else {
            self.arena.step()
        }
        self.shortcut_sees_loop = match &mut self.shortcut {
            Some(Shortcut::SameShapes(detector)) => detector.observe(&self.arena),
            Some(Shortcut::CellVisits(detector)) => detector.observe(&self.arena),
            _ => false,
        };
        self.last_impact = self.arena.impacts().last().or(self.last_impact);
        self.puzzle
            .iter_mut()
            .for_each(|puzzle| puzzle.observe(&self.arena));
        self.steps += 1;
        self.exactness.note(self.arena.approximations());
        let extra = self
            .workload
            .charge(WORK_PER_IMPACT * self.arena.census().extra_work);
        Ok(WORK_PER_BALL * (1 + self.arena.balls().len() as u64) + extra)
    }

    fn starts_like(&self, other: &Self) -> bool {
        let start = |ball: &Ball| (ball.position, ball.velocity, ball.radius, ball.mass);
        let kind = |world: &Self| {
            (
                world.dt(),
                world.shortcut.as_ref().map(std::mem::discriminant),
                world.puzzle.is_some(),
            )
        };
        kind(self) == kind(other)
            && self.arena.obstacles().len() == other.arena.obstacles().len()
            && self
                .arena
                .balls()
                .iter()
                .map(start)
                .eq(other.arena.balls().iter().map(start))
    }

    fn adopt(&mut self, fresh: &Self) {
        self.take_over(fresh, false);
    }

    fn feels_gestures(&self) -> bool {
        self.furniture.strikes
    }

    fn adopt_gesture(&mut self, fresh: &Self) {
        self.take_over(fresh, self.furniture.strikes);
    }

    fn steer(&mut self, obstacle: usize, samples: &Samples) {
        let dt = self.dt();
        furniture::steer(&mut self.arena, obstacle, samples, dt);
    }

    fn position(&self, body: usize) -> Option<DVec3> {
        Some(self.arena.balls().get(body)?.position.extend(0.0))
    }

    fn unbroken(&self, path: &[DVec3]) -> Vec<Vec<DVec3>> {
        furniture::unbroken(&self.arena, path)
    }

    fn body_count(&self) -> usize {
        self.arena.balls().len()
    }

    fn has_impact(&self) -> Option<bool> {
        Some(self.arena.impacts().next().is_some())
    }

    fn standing(&self) -> Option<Standing> {
        Some(self.puzzle.as_ref()?.standing(&self.arena))
    }

    fn footprint(&self) -> usize {
        self.arena.footprint()
    }

    fn draw(&self, preview: Option<&Preview>, Drawing { marks, .. }: &mut Drawing) {
        self.furniture.draw(&self.arena, marks);
        if let Some(puzzle) = &self.puzzle {
            puzzle.draw(&self.arena, self.last_impact, marks);
        }
        self.draw_balls(marks);
        marks.extend(self.exactness.caveat());
        match preview {
            Some(&Preview::Aim {
                ball:
                    Object {
                        world,
                        body: Some(body),
                    },
                shoot,
            }) if world == self.index => {
                shoot.draw(&self.arena, body, marks);
            }
            Some(Preview::Selection(corners)) => {
                let style = Style {
                    dashed: true,
                    hollow: true,
                    ..Style::of(Role::Ink)
                };
                marks.push(Mark::plain(polygon(corners), style));
            }
            _ => {}
        }
    }
}

// The arena refuses an action only for a ball that is gone or has flown out of range, and then
// there is nothing to be done.

impl Takes<Push> for ArenaWorld {
    fn take(&mut self, body: Option<usize>, push: &Push) {
        let Some(body) = body.filter(|&body| body < self.body_count()) else {
            return;
        };
        let ball = self.ball(body);
        let dropped_mass = if push.overwrite { ball.mass } else { 0.0 };
        let impulse = DVec3::from(push.impulse).truncate() - ball.velocity * dropped_mass;
        self.arena.apply_impulse(body, impulse).ok();
    }
}

impl Takes<Place> for ArenaWorld {
    fn take(&mut self, body: Option<usize>, place: &Place) {
        let [position, velocity] =
            [place.position, place.velocity].map(|it| DVec3::from(it).truncate());
        if let Some(body) = body {
            self.arena.place(body, position, velocity).ok();
        }
    }
}

impl Takes<Shoot> for ArenaWorld {
    fn take(&mut self, body: Option<usize>, shoot: &Shoot) {
        let Some(body) = body.filter(|&body| body < self.body_count()) else {
            return;
        };
        if let Some(puzzle) = &mut self.puzzle {
            puzzle.count_shot(&self.arena, shoot.pull());
        }
        self.arena.shoot(body, shoot.pull(), shoot.shot()).ok();
    }
}

impl Takes<Grab> for ArenaWorld {
    fn take(&mut self, body: Option<usize>, grab: &Grab) {
        if let Some(body) = body {
            self.arena.grab(body, grab.to.into()).ok();
        }
    }
}

impl Takes<Release> for ArenaWorld {
    fn take(&mut self, body: Option<usize>, _: &Release) {
        if let Some(body) = body {
            self.arena.release(body).ok();
        }
    }
}
