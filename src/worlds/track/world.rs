//! The `track` world: the engine's, with a look for each body and its state as values.

use std::sync::Arc;

use glam::DVec3;

use crate::figure::{Mark, Role, Shape, Style};
use crate::physics::track::shortcuts::{AngleSum, step_as_points};
use crate::physics::track::{Ball, Contact, End, Piece, Track};
use crate::scene::{BodyField, Drawing, Handler, Takes, Type, World, WorldField};
use crate::script::{Fault, Object, Span, Value};
use crate::worlds::common::exactness::{self, Exactness};
use crate::worlds::common::{Look, Place, Push, Workload};

/// In m/s. The engine refuses a ball that is faster.
const FASTEST: f64 = 1e6;

/// What the builder shows: the open ends, where a piece can be added, and the selected piece.
#[derive(Debug, PartialEq)]
pub struct Building {
    pub selected: Option<usize>,
}

/// One end of a piece.
#[derive(Clone, Copy)]
pub enum Side {
    Start,
    Finish,
}

impl Side {
    pub fn of(self, piece: &Piece) -> End {
        let [start, finish] = piece.ends();
        match self {
            Self::Start => start,
            Self::Finish => finish,
        }
    }

    /// The end that this one joins.
    pub fn opposite(self) -> Self {
        match self {
            Self::Start => Self::Finish,
            Self::Finish => Self::Start,
        }
    }
}

#[derive(Clone, Debug)]
pub struct TrackWorld {
    pub track: Track,
    pub ball_looks: Vec<Look>,
    /// The balls at time zero.
    pub starts: Vec<Ball>,
    /// With the call that made each, by which an editor finds its line.
    pub piece_looks: Arc<Vec<(Look, Span)>>,
    /// Its place among the figure's worlds.
    index: usize,
    shortcut: Option<AngleSum>,
    last_impact: Option<Contact>,
    exactness: Exactness,
    workload: Workload,
    steps: u64,
}

fn contact_value(contact: Contact) -> Value {
    let normal_part = contact.incoming.project_onto_normalized(contact.normal);
    Value::record([
        ("ball", contact.ball.into()),
        (
            "piece",
            contact.partner.piece().map_or(Value::NOTHING, Value::from),
        ),
        ("impact", contact.is_impact.into()),
        ("time", contact.time.into()),
        ("center", contact.center.into()),
        ("point", contact.point.into()),
        ("normal", contact.normal.into()),
        ("incoming", contact.incoming.into()),
        ("normal_part", normal_part.into()),
        ("tangent_part", (contact.incoming - normal_part).into()),
        ("outgoing", contact.outgoing.into()),
    ])
}

impl TrackWorld {
    pub fn new(track: Track, index: usize, shortcut: Option<AngleSum>) -> Self {
        Self {
            track,
            ball_looks: Vec::new(),
            starts: Vec::new(),
            piece_looks: Arc::default(),
            index,
            shortcut,
            last_impact: None,
            exactness: Exactness::default(),
            workload: Workload::default(),
            steps: 0,
        }
    }

    fn ball(&self, index: usize) -> &Ball {
        &self.track.balls()[index]
    }

    fn slip(&self, ball: usize) -> Value {
        let resting = self
            .track
            .contacts()
            .find(|it| it.ball == ball && !it.is_impact && it.partner.piece().is_some());
        resting.map_or(Value::NOTHING, |contact| {
            self.ball(ball).slip(contact.normal).into()
        })
    }

    /// The ends on this `side` that nothing joins, leaving the piece `except` out of account.
    pub fn open_ends(&self, side: Side, except: Option<usize>) -> Vec<End> {
        let others = self
            .track
            .pieces()
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != except);
        let (mut ends, partners): (Vec<End>, Vec<End>) = others
            .map(|(_, piece)| (side.of(piece), side.opposite().of(piece)))
            .unzip();
        ends.retain(|end| {
            partners
                .iter()
                .all(|it| it.point.distance_squared(end.point) > 1e-6)
        });
        ends
    }

    /// A ball's shadow on the piece below it, which shows how high it is.
    fn shadow(&self, ball: &Ball) -> Option<Mark> {
        let below = |piece: &Piece| {
            piece.sweep(
                ball.position,
                ball.position - DVec3::Y * 20.0 * ball.radius,
                0.6 * ball.radius,
            )
        };
        let hit = self
            .track
            .pieces()
            .iter()
            .filter_map(below)
            .min_by(|a, b| a.u.total_cmp(&b.u))?;
        let center = hit.point + hit.normal * 0.06 * ball.radius;
        let (u, v) = hit.normal.any_orthonormal_pair();
        let rim = (0..16).map(|step| libm::sincos(f64::from(step) * std::f64::consts::TAU / 16.0));
        let outline = rim
            .map(|(sin, cos)| center + (u * cos + v * sin) * 0.8 * ball.radius)
            .collect();
        (hit.normal.y > 0.5).then(|| Mark::plain(Shape::Shadow(outline), Style::default()))
    }
}

impl World for TrackWorld {
    const KIND: &'static str = "track";
    const FIELDS: &'static [WorldField<Self>] = &[
        WorldField::<Self>::new(
            "time",
            Type::Number,
            "The seconds that it has run for.",
            |world| world.track.time().into(),
        ),
        WorldField::<Self>::new(
            "balls",
            Type::List,
            "Its balls, in the order in which they were added.",
            |world| {
                let ball = |body| Object {
                    world: world.index,
                    body: Some(body),
                };
                Value::list((0..world.body_count()).map(ball).map(Value::Object))
            },
        ),
        WorldField::<Self>::new(
            "contacts",
            Type::List,
            "The contacts of the last step.",
            |world| Value::list(world.track.contacts().map(contact_value)),
        ),
        WorldField::<Self>::new(
            "last_impact",
            Type::Record,
            "The latest contact that was a bounce.",
            |world| world.last_impact.map_or(Value::NOTHING, contact_value),
        ),
        WorldField::<Self>::new("exact", Type::Truth, exactness::EXACT, |world| {
            world.exactness.is_exact().into()
        }),
        WorldField::<Self>::new(
            "approximations",
            Type::List,
            exactness::APPROXIMATIONS,
            |world| exactness::approximation_names(world.track.approximations()),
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
        BodyField::<Self>::new(
            "spin",
            Type::Vector,
            "Along its axis, in radians a second.",
            |world, ball| world.ball(ball).spin.into(),
        )
        .recorded(),
        BodyField::<Self>::new("radius", Type::Number, "In metres.", |world, ball| {
            world.ball(ball).radius.into()
        }),
        BodyField::<Self>::new("mass", Type::Number, "In kg.", |world, ball| {
            world.ball(ball).mass.into()
        }),
        BodyField::<Self>::new(
            "energy",
            Type::Number,
            "Of its motion, its spin and its height, in joules.",
            |world, ball| {
                world
                    .ball(ball)
                    .energy(world.track.settings().gravity)
                    .into()
            },
        ),
        BodyField::<Self>::new(
            "slip",
            Type::Vector,
            "The velocity of its point of contact with what it rests on. It is zero when it rolls.",
            |world, ball| world.slip(ball),
        ),
    ];
    const ACTIONS: &'static [Handler<Self>] = &[Handler::of::<Push>(), Handler::of::<Place>()];

    type Preview = Building;

    fn dt(&self) -> f64 {
        self.track.settings().dt
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn step(&mut self) -> Result<u64, Fault> {
        const WORK_PER_PART: f64 = 10.0;
        match self.shortcut {
            Some(test) => step_as_points(&mut self.track, test),
            None => self.track.step(),
        }
        self.last_impact = self
            .track
            .contacts()
            .filter(|it| it.is_impact)
            .last()
            .or(self.last_impact);
        self.steps += 1;
        self.exactness.note(self.track.approximations());
        let tests = self.track.work as f64 + self.body_count() as f64;
        Ok(1 + self.workload.charge(WORK_PER_PART * tests))
    }

    fn starts_like(&self, other: &Self) -> bool {
        let start = |ball: &Ball| {
            (
                ball.position,
                ball.velocity,
                ball.spin,
                ball.radius,
                ball.mass,
            )
        };
        let kind = |world: &Self| (world.dt(), world.shortcut, world.track.pieces().len());
        kind(self) == kind(other)
            && self
                .track
                .balls()
                .iter()
                .map(start)
                .eq(other.track.balls().iter().map(start))
    }

    fn adopt(&mut self, fresh: &Self) {
        (self.ball_looks, self.piece_looks) =
            (fresh.ball_looks.clone(), Arc::clone(&fresh.piece_looks));
        self.last_impact
            .take_if(|_| self.track.pieces() != fresh.track.pieces());
        // All of this was accepted when `fresh` was built. Only a ball that has flown out of range can be refused.
        let _ = self.track.set_gravity(fresh.track.settings().gravity);
        for (index, piece) in fresh.track.pieces().iter().enumerate() {
            let _ = self.track.set_piece(index, piece.clone());
        }
        for (index, fresh) in fresh.track.balls().iter().enumerate() {
            let mut ball = self.track.balls()[index];
            (ball.restitution, ball.friction, ball.rolling_resistance) =
                (fresh.restitution, fresh.friction, fresh.rolling_resistance);
            let _ = self.track.set_ball(index, ball);
        }
    }

    fn position(&self, body: usize) -> Option<DVec3> {
        Some(self.track.balls().get(body)?.position)
    }

    fn is_flat(&self, _: usize) -> bool {
        false
    }

    fn body_count(&self) -> usize {
        self.track.balls().len()
    }

    fn has_impact(&self) -> Option<bool> {
        Some(self.track.contacts().any(|contact| contact.is_impact))
    }

    fn footprint(&self) -> usize {
        self.track.footprint()
    }

    fn draw(&self, building: Option<&Building>, Drawing { marks, .. }: &mut Drawing) {
        for (index, (piece, (look, _))) in self
            .track
            .pieces()
            .iter()
            .zip(&*self.piece_looks)
            .enumerate()
        {
            let mut mark = look.on(Shape::Mesh {
                faces: Arc::clone(&piece.mesh().faces),
                plan: Arc::clone(&piece.mesh().plan),
            });
            if building.is_some_and(|it| it.selected == Some(index)) {
                mark.style = Style {
                    bold: true,
                    ..Style::of(Role::Ghost)
                };
            }
            marks.push(mark);
        }
        for (ball, look) in self.track.balls().iter().zip(&self.ball_looks) {
            marks.extend(self.shadow(ball));
            marks.push(
                look.on(Shape::Ball {
                    center: ball.position,
                    radius: ball.radius,
                    orientation: ball.orientation,
                })
                .of_body(),
            );
        }
        marks.extend(self.exactness.caveat());
        if building.is_some() {
            let ring = |end: End| {
                Mark::plain(
                    Shape::Marker(end.point + DVec3::Y * 0.12),
                    Style {
                        bold: true,
                        ..Style::of(Role::Force)
                    },
                )
            };
            marks.extend(self.open_ends(Side::Finish, None).into_iter().map(ring));
        }
    }
}

impl Takes<Push> for TrackWorld {
    fn take(&mut self, body: Option<usize>, push: &Push) {
        let Some(index) = body.filter(|&body| body < self.body_count()) else {
            return;
        };
        let mut ball = *self.ball(index);
        let kept = if push.overwrite {
            DVec3::ZERO
        } else {
            ball.velocity
        };
        ball.velocity = (kept + DVec3::from(push.impulse) / ball.mass).clamp_length_max(FASTEST);
        // Only a ball that has flown out of range can be refused.
        self.track.set_ball(index, ball).ok();
    }
}

impl Takes<Place> for TrackWorld {
    fn take(&mut self, body: Option<usize>, place: &Place) {
        let Some(index) = body.filter(|&body| body < self.body_count()) else {
            return;
        };
        let mut ball = *self.ball(index);
        ball.position = place.position.into();
        ball.velocity = place.velocity.into();
        ball.spin = DVec3::ZERO;
        self.track.set_ball(index, ball).ok();
    }
}
