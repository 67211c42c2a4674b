//! The `planet` world: the engine's, with a look for each tile and walker, and its state as values.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::actions::{Build, Dig, Jump, Walk};
use super::drawing::{core_mark, draw_hitbox, draw_tiles, draw_walker, sector};
use crate::figure::{Role, Style};
use crate::geometry::Polar;
use crate::physics::planet::shortcuts::Shortcuts;
use crate::physics::planet::{Contacts, Planet, PlanetError, PolarBox, Tile, Walker};
use crate::scene::{BodyField, Drawing, Handler, Start, Takes, Type, World, WorldField};
use crate::script::{Fault, Span, Value};
use crate::worlds::common::{Look, Place, Release};

/// What a figure says of a walker, beyond what the engine needs.
#[derive(Clone, Debug)]
pub struct Character {
    pub start: Walker,
    /// Its speeds under the keys.
    pub run: f64,
    pub jump: f64,
    pub look: Look,
    pub site: Span,
}

#[derive(Clone, Copy, Debug, Default)]
struct Steering {
    /// The speed that a key or an event has set, in place of the walker's own.
    held: Option<f64>,
    faces_anticlockwise: bool,
}

#[derive(Clone, Debug)]
pub struct PlanetWorld {
    pub planet: Planet,
    pub characters: Vec<Character>,
    /// The tiles as the figure lays them, before any play.
    pub laid: Arc<BTreeMap<Tile, Role>>,
    pub shortcuts: Shortcuts,
    pub fixes_width: bool,
    steering: Vec<Steering>,
    has_impact: bool,
    /// Whether tiles have changed in play, and so may be this copy's own.
    is_reshaped: bool,
    steps: u64,
}

fn feet(walker: &Walker) -> DVec2 {
    Polar::new(walker.r, walker.theta).to_cartesian()
}

impl PlanetWorld {
    pub fn new(planet: Planet, shortcuts: Shortcuts, fixes_width: bool) -> Self {
        Self {
            planet,
            characters: Vec::new(),
            laid: Arc::default(),
            shortcuts,
            fixes_width,
            steering: Vec::new(),
            has_impact: false,
            is_reshaped: false,
            steps: 0,
        }
    }

    fn walker(&self, index: usize) -> &Walker {
        &self.planet.walkers()[index]
    }

    fn hitbox(&self, walker: usize) -> PolarBox {
        self.shortcuts.hitbox(&self.planet, self.walker(walker))
    }

    fn is_buried(&self, walker: usize) -> bool {
        let walker = self.walker(walker);
        walker.r < self.planet.settings().core - 1e-9
            || self.planet.overlapped_tile(walker).is_some()
    }

    fn dig(&mut self, tile: Tile) {
        self.is_reshaped |= self.planet.dig(tile);
    }

    /// A tile on a walker is refused, in a replay as in play.
    fn build(&mut self, tile: Tile) {
        self.is_reshaped |= self.planet.build(tile).is_ok();
    }

    fn steer(&mut self, walker: usize, held: Option<f64>) {
        let (Some(steering), Some(character)) =
            (self.steering.get_mut(walker), self.characters.get(walker))
        else {
            return;
        };
        let speed = held.unwrap_or(character.start.walk);
        *steering = Steering {
            held,
            faces_anticlockwise: if speed == 0.0 {
                steering.faces_anticlockwise
            } else {
                speed > 0.0
            },
        };
        // The built-ins have checked the speed.
        let _ = self.planet.walk(walker, speed);
    }

    /// The places that hold the first walker up, or those just in front of it from the feet up.
    pub fn within_reach(&self, is_ahead: bool) -> Vec<Tile> {
        const MOST: usize = 16;
        let (Some(walker), Some(steering)) = (self.planet.walkers().first(), self.steering.first())
        else {
            return Vec::new();
        };
        let settings = self.planet.settings();
        let PolarBox { r, theta, .. } = self.planet.hitbox(walker);
        let inside = |[low, high]: [f64; 2], stride: f64| {
            let steps = (0..MOST).map(move |step| low + 1e-6 + step as f64 * stride);
            steps
                .take_while(move |&at| at < high - 1e-6)
                .chain([high - 1e-6])
        };
        let column = TAU / settings.columns as f64;
        let ahead = if steering.faces_anticlockwise {
            theta[1] + column - 1e-6
        } else {
            theta[0] - column + 1e-6
        };
        let beside =
            |theta: f64| inside(r, settings.ring_height).map(move |r| Polar::new(r, theta));
        let points: Vec<Polar> = match is_ahead {
            true => beside(ahead).collect(),
            false if walker.contacts.wedged => beside(theta[0] - 1e-5)
                .chain(beside(theta[1] + 1e-5))
                .collect(),
            false => inside(theta, column)
                .map(|theta| Polar::new(r[0] - 1e-6, theta))
                .collect(),
        };
        let mut tiles: Vec<Tile> = points
            .into_iter()
            .filter_map(|point| settings.tile_at(point))
            .collect();
        tiles.dedup();
        tiles
    }
}

impl World for PlanetWorld {
    const KIND: &'static str = "planet";
    const FIELDS: &'static [WorldField<Self>] = &[
        WorldField::<Self>::new(
            "time",
            Type::Number,
            "The seconds that it has run for.",
            |world| world.planet.time().into(),
        ),
        WorldField::<Self>::new(
            "tile_count",
            Type::Number,
            "How many tiles are solid.",
            |world| world.planet.tiles().count().into(),
        ),
    ];
    const BODY_FIELDS: &'static [BodyField<Self>] = &[
        BodyField::<Self>::new(
            "r",
            Type::Number,
            "The distance of its feet from the centre.",
            |world, walker| world.walker(walker).r.into(),
        ),
        BodyField::<Self>::new(
            "theta",
            Type::Number,
            "Its angle round the planet.",
            |world, walker| world.walker(walker).theta.into(),
        ),
        BodyField::<Self>::new(
            "grounded",
            Type::Truth,
            "Whether it can jump.",
            |world, walker| world.walker(walker).is_grounded().into(),
        ),
        BodyField::<Self>::new(
            "position",
            Type::Vector,
            "Its feet, as x and y.",
            |world, walker| feet(world.walker(walker)).into(),
        )
        .recorded(),
        BodyField::<Self>::new(
            "walk",
            Type::Number,
            "Its anticlockwise speed, in m/s.",
            |world, walker| world.walker(walker).walk.into(),
        ),
        BodyField::<Self>::new(
            "climb",
            Type::Number,
            "Its upward speed, in m/s.",
            |world, walker| world.walker(walker).climb.into(),
        )
        .recorded(),
        BodyField::<Self>::new(
            "half_angle",
            Type::Number,
            "Half the angle that its hitbox covers.",
            |world, walker| {
                let [low, high] = world.hitbox(walker).theta;
                ((high - low) / 2.0).into()
            },
        ),
        BodyField::<Self>::new(
            "hitbox",
            Type::Record,
            "The ranges `r` and `theta` that it covers.",
            |world, walker| {
                let PolarBox { r, theta, .. } = world.hitbox(walker);
                Value::record([("r", Value::list(r)), ("theta", Value::list(theta))])
            },
        ),
        BodyField::<Self>::new(
            "wall",
            Type::Truth,
            "Whether a wall stopped it in the last step.",
            |world, walker| world.walker(walker).contacts.wall.into(),
        ),
        BodyField::<Self>::new(
            "ceiling",
            Type::Truth,
            "Whether a ceiling did.",
            |world, walker| world.walker(walker).contacts.ceiling.into(),
        ),
        BodyField::<Self>::new(
            "wedged",
            Type::Truth,
            "Whether it is stuck in a narrowing shaft.",
            |world, walker| world.walker(walker).contacts.wedged.into(),
        ),
        BodyField::<Self>::new(
            "buried",
            Type::Truth,
            "Whether a shortcut has left it inside a tile or the core.",
            |world, walker| world.is_buried(walker).into(),
        ),
    ];
    const ACTIONS: &'static [Handler<Self>] = &[
        Handler::of::<Walk>(),
        Handler::of::<Release>(),
        Handler::of::<Jump>(),
        Handler::of::<Place>(),
        Handler::of::<Dig>(),
        Handler::of::<Build>(),
    ];

    /// The tile under the pointer.
    type Preview = Tile;

    fn dt(&self) -> f64 {
        self.planet.settings().dt
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    /// Walkers come last, so that a later line can still clear the place where one stands.
    fn finish(&mut self, whose: Start) -> Result<(), Fault> {
        for Character { start, site, .. } in &self.characters {
            let mut walker = *start;
            // A slider may have raised the ground, and then the walker starts on top of it.
            while whose == Start::Adjusted
                && let Err(PlanetError::InsideTile(tile)) = self.planet.clone().add_walker(walker)
            {
                walker.r = self.planet.settings().bounds(tile).r[1];
            }
            self.planet
                .add_walker(walker)
                .map_err(|error| Fault::new(*site, error))?;
            self.steering.push(Steering {
                held: None,
                faces_anticlockwise: start.walk > 0.0,
            });
        }
        self.shortcuts.width_fixed_at = self
            .characters
            .first()
            .filter(|_| self.fixes_width)
            .map(|it| it.start.r);
        Ok(())
    }

    fn step(&mut self) -> Result<u64, Fault> {
        let before: Vec<Walker> = self.planet.walkers().to_vec();
        self.shortcuts.step(&mut self.planet);
        let kinds = |it: Contacts| [it.floor, it.wedged, it.wall, it.ceiling];
        let pairs = || before.iter().zip(self.planet.walkers());
        self.has_impact = pairs().any(|(old, new)| {
            kinds(old.contacts)
                .into_iter()
                .zip(kinds(new.contacts))
                .any(|(was, is)| is && !was)
        });
        self.steps += 1;
        let rings = |metres: f64| {
            (metres / self.planet.settings().ring_height).min(self.laid.len() as f64 + 1.0) as u64
        };
        Ok(pairs()
            .map(|(old, new)| (20 + 4 * rings(new.size.y)) * (1 + rings((old.r - new.r).abs())))
            .sum::<u64>()
            + 10)
    }

    fn starts_like(&self, other: &Self) -> bool {
        let grid = |world: &Self| {
            let settings = world.planet.settings();
            (
                settings.columns,
                settings.core,
                settings.ring_height,
                settings.dt,
                world.shortcuts,
            )
        };
        let start = |it: &Character| (it.start.r, it.start.theta, it.start.size);
        grid(self) == grid(other)
            && self
                .characters
                .iter()
                .map(start)
                .eq(other.characters.iter().map(start))
    }

    fn adopt(&mut self, fresh: &Self) {
        let old = std::mem::replace(&mut self.laid, Arc::clone(&fresh.laid));
        for &tile in old.keys().filter(|tile| !fresh.laid.contains_key(tile)) {
            self.dig(tile);
        }
        for &tile in fresh.laid.keys().filter(|tile| !old.contains_key(tile)) {
            self.build(tile);
        }
        // This was accepted when `fresh` was built.
        let _ = self.planet.set_gravity(fresh.planet.settings().gravity);
        self.characters.clone_from(&fresh.characters);
        (0..self.steering.len()).for_each(|walker| self.steer(walker, self.steering[walker].held));
    }

    fn position(&self, body: usize) -> Option<DVec3> {
        Some(feet(self.planet.walkers().get(body)?).extend(0.0))
    }

    fn body_count(&self) -> usize {
        self.characters.len()
    }

    fn has_impact(&self) -> Option<bool> {
        Some(self.has_impact)
    }

    fn footprint(&self) -> usize {
        256 * self.characters.len()
            + if self.is_reshaped {
                16 * self.laid.len()
            } else {
                0
            }
    }

    fn draw(&self, pointed_at: Option<&Tile>, Drawing { marks, .. }: &mut Drawing) {
        marks.push(core_mark(&self.planet, self.shortcuts.no_core));
        draw_tiles(&self.planet, &self.laid, marks);
        for (index, walker) in self.planet.walkers().iter().enumerate() {
            if walker.r >= 0.0 {
                draw_hitbox(self.hitbox(index), !self.shortcuts.no_wrap, marks);
            }
            let faces_anticlockwise = self.steering[index].faces_anticlockwise;
            draw_walker(
                walker,
                faces_anticlockwise,
                &self.characters[index].look,
                marks,
            );
        }
        let settings = self.planet.settings();
        marks.extend(pointed_at.map(|&tile| sector(settings.bounds(tile), Style::of(Role::Ink))));
    }
}

impl Takes<Walk> for PlanetWorld {
    fn take(&mut self, body: Option<usize>, walk: &Walk) {
        if let Some(walker) = body {
            self.steer(walker, Some(walk.speed));
        }
    }
}

impl Takes<Release> for PlanetWorld {
    fn take(&mut self, body: Option<usize>, _: &Release) {
        if let Some(walker) = body {
            self.steer(walker, None);
        }
    }
}

impl Takes<Jump> for PlanetWorld {
    fn take(&mut self, body: Option<usize>, jump: &Jump) {
        if let Some(walker) = body.filter(|&body| body < self.characters.len()) {
            let speed = jump.speed.unwrap_or(self.characters[walker].jump);
            self.planet.jump(walker, speed).ok();
        }
    }
}

impl Takes<Place> for PlanetWorld {
    /// Of the velocity, only the part that is away from the centre counts. The rest is up to its legs.
    fn take(&mut self, body: Option<usize>, place: &Place) {
        let Some(index) = body.filter(|&body| body < self.characters.len()) else {
            return;
        };
        let feet = DVec3::from(place.position).truncate();
        let Polar { r, theta } = Polar::of(feet);
        let mut walker = self.planet.walkers()[index];
        walker.r = r;
        walker.theta = theta;
        walker.climb = DVec3::from(place.velocity)
            .truncate()
            .dot(feet.normalize_or_zero());
        self.planet.set_walker(index, walker).ok();
    }
}

impl Takes<Dig> for PlanetWorld {
    fn take(&mut self, _: Option<usize>, dig: &Dig) {
        self.dig(Tile::new(dig.column, dig.ring));
    }
}

impl Takes<Build> for PlanetWorld {
    fn take(&mut self, _: Option<usize>, build: &Build) {
        self.build(Tile::new(build.column, build.ring));
    }
}
