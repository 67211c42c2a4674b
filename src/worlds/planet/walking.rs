//! Walking, jumping, digging and building on a planet, by keys, buttons or pointer.

use kurbo::Point;
use std::f64::consts::FRAC_PI_2;

use super::actions::{Build, Dig, Jump, Walk};
use super::lines;
use super::world::PlanetWorld;
use crate::figure::{Grid, Interval, View};
use crate::geometry::Polar;
use crate::physics::planet::{PlanetError, Tile};
use crate::scene::{AnyAction, Edit, Erased, Event, Refusal, Scene};
use crate::script::Object;
use crate::worlds::common::offer::{
    self, Control, Cursor, Emphasis, Grip, Keepsake, Key, Offer, Surface, Thumb, When,
};
use crate::worlds::common::{
    Desk, Draft, Glance, Input, Release, Tool, Touch, left_held, only_world, worlds_of,
};

/// The index of the walker that the reader steers.
const PLAYER: usize = 0;
/// A quick stroke skips tiles from one frame to the next, so this many points between are tried.
const STROKE_POINTS: u32 = 32;

const KEEPSAKE: Keepsake = Keepsake {
    name: "planet",
    introduction: "Click the picture, then walk with the arrow keys and jump with Space.",
    alt: "A walker on a round planet of tiles.",
    kept_state: None,
    is_reset: false,
};

/// What acts for as long as its key or button is down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Steer {
    Left,
    Right,
    Jump,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    /// Whether the pointer builds, or digs.
    Builds(bool),
    DigDown,
    DigAhead,
    BuildAhead,
}

impl offer::Command for Steer {}
impl offer::Command for Command {}

const HELD_KEYS: [(Key, Steer); 7] = [
    (Key::Left, Steer::Left),
    (Key::Letter('A'), Steer::Left),
    (Key::Right, Steer::Right),
    (Key::Letter('D'), Steer::Right),
    (Key::Space, Steer::Jump),
    (Key::Up, Steer::Jump),
    (Key::Letter('W'), Steer::Jump),
];

const KEYS: [(Key, Command); 4] = [
    (Key::Down, Command::DigDown),
    (Key::Letter('S'), Command::DigDown),
    (Key::Letter('X'), Command::DigAhead),
    (Key::Letter('B'), Command::BuildAhead),
];

#[derive(Debug, thiserror::Error)]
#[error("Cannot build there: {0}.")]
struct CannotBuild(PlanetError);

#[derive(Default)]
pub struct Walking {
    builds: bool,
    /// The way that the walker was last told to go: 1 is anticlockwise.
    direction: i8,
    /// Where the pointer was in the last frame of a stroke.
    stroke: Option<Point>,
    pointed_at: Option<Tile>,
}

/// The first planet that has someone on it.
fn inhabited(scene: &Scene) -> Option<&PlanetWorld> {
    let mut planets = worlds_of::<PlanetWorld>(scene).map(|(_, world)| world);
    planets.find(|world| !world.characters.is_empty())
}

/// Does the same on every planet, so that a shortcut gets the same input as the right method.
fn on_every_planet(action: AnyAction, desk: &mut dyn Desk) -> Result<(), Refusal> {
    let planets: Vec<usize> = worlds_of::<PlanetWorld>(desk.scene())
        .map(|(index, _)| index)
        .collect();
    for world in planets {
        let target = Object {
            world,
            body: Some(PLAYER),
        };
        desk.apply(Edit::Play(Event {
            target,
            action: action.clone(),
        }))?;
    }
    // Letting go of a key is no reason to start a clock that the reader has stopped.
    if action.get::<Release>().is_none() {
        desk.set_playing(true);
    }
    Ok(())
}

/// Builds or digs each tile that is not that way already. One that is refused stops no other.
fn reshape(tiles: Vec<Tile>, builds: bool, desk: &mut dyn Desk) -> Result<(), Refusal> {
    let mut outcome = Ok(());
    for tile @ Tile { column, ring } in tiles {
        let Some(PlanetWorld { planet, .. }) = inhabited(desk.scene()) else {
            break;
        };
        if planet.is_solid(tile) == builds {
            continue;
        }
        if !builds {
            on_every_planet(AnyAction::new(Dig { column, ring }), desk)?;
        } else if let Err(error) = planet.clone().build(tile) {
            outcome = Err(Refusal::because(CannotBuild(error)));
        } else {
            on_every_planet(AnyAction::new(Build { column, ring }), desk)?;
        }
    }
    outcome
}

fn tile_under(scene: &Scene, touch: Touch<'_>) -> Option<Tile> {
    let panel = touch.panel()?;
    worlds_of::<PlanetWorld>(scene).find(|(world, _)| scene.shows(*world, panel))?;
    let point = Polar::of(touch.in_panel(panel)?);
    inhabited(scene)?.planet.settings().tile_at(point)
}

/// Whether the tile is solid, or so little above the ground that a thumb there would be aiming at it.
fn is_near_ground(world: &PlanetWorld, Tile { column, ring }: Tile) -> bool {
    const RINGS: usize = 2;
    (ring.saturating_sub(RINGS)..=ring).any(|ring| world.planet.is_solid(Tile { column, ring }))
}

/// The walker, upright, with a few of its own heights of the planet round it.
fn close_up(scene: &Scene, world: &PlanetWorld) -> Option<View> {
    let is_flat = matches!(scene.figure().panels.first()?.view, View::Flat { .. });
    let walker = &world.planet.walkers()[PLAYER];
    let height = walker.size.y;
    (is_flat && scene.shows(0, 0)).then_some(View::Flat {
        x: Interval::new(-3.0 * height, 3.0 * height),
        y: Interval::new(walker.r - 3.0 * height, walker.r + 2.25 * height),
        grid: Grid::None,
        turn: FRAC_PI_2 - walker.theta,
    })
}

impl Walking {
    fn paint(&mut self, touch: Touch<'_>, desk: &mut dyn Desk) -> Result<(), Refusal> {
        let from = self.stroke.replace(touch.at).unwrap_or(touch.at);
        let mut tiles = Vec::new();
        for step in 0..=STROKE_POINTS {
            let at = from.lerp(touch.at, f64::from(step) / f64::from(STROKE_POINTS));
            tiles.extend(tile_under(desk.scene(), Touch { at, ..touch }));
        }
        tiles.dedup();
        // The other button does the other thing.
        reshape(tiles, self.builds != touch.is_secondary, desk)
    }

    fn steer(&mut self, held: &[Erased], desk: &mut dyn Desk) -> Result<(), Refusal> {
        let Some(world) = inhabited(desk.scene()) else {
            return Ok(());
        };
        let is_held = |steer: Steer| held.iter().any(|it| it.get() == Some(&steer));
        let direction = i8::from(is_held(Steer::Left)) - i8::from(is_held(Steer::Right));
        let speed = f64::from(direction) * world.characters[PLAYER].run;
        let jumps = is_held(Steer::Jump) && world.planet.walkers()[PLAYER].is_grounded();
        if direction != self.direction {
            self.direction = direction;
            let action = match direction {
                0 => AnyAction::new(Release),
                _ => AnyAction::new(Walk { speed }),
            };
            on_every_planet(action, desk)?;
        }
        if jumps {
            on_every_planet(AnyAction::new(Jump { speed: None }), desk)?;
        }
        Ok(())
    }

    fn run(&mut self, command: Command, desk: &mut dyn Desk) -> Result<(), Refusal> {
        let Some(world) = inhabited(desk.scene()) else {
            return Ok(());
        };
        match command {
            Command::Builds(builds) => self.builds = builds,
            Command::DigDown => reshape(world.within_reach(false), false, desk)?,
            Command::DigAhead => reshape(world.within_reach(true), false, desk)?,
            Command::BuildAhead => {
                let mut ahead = world.within_reach(true).into_iter();
                let lowest_gap = ahead.find(|&tile| !world.planet.is_solid(tile));
                reshape(Vec::from_iter(lowest_gap), true, desk)?;
            }
        }
        Ok(())
    }
}

impl Tool for Walking {
    fn offer(
        &self,
        Glance {
            scene, is_playing, ..
        }: Glance<'_>,
    ) -> Option<Offer> {
        let world = inhabited(scene)?;
        // A figure that runs for a set time, or compares two planets, is there to be watched.
        let is_game = only_world::<PlanetWorld>(scene).is_some() && scene.clock().end().is_none();
        let is_on_ground = self
            .pointed_at
            .is_some_and(|tile| self.builds || is_near_ground(world, tile));
        let keepsake = only_world::<PlanetWorld>(scene).map(|_| KEEPSAKE);
        let mut bar = vec![
            Control::held("←", "Walk left", Thumb::Left, Steer::Left),
            Control::held("→", "Walk right", Thumb::Left, Steer::Right),
            Control::held("Jump", "Jump", Thumb::Right, Steer::Jump),
            Control::Gap,
            Control::Caption("Press to"),
            Control::button(
                "Dig",
                Emphasis::chosen_if(!self.builds),
                Command::Builds(false),
            ),
            Control::button(
                "Build",
                Emphasis::chosen_if(self.builds),
                Command::Builds(true),
            ),
        ];
        if keepsake.is_some() {
            bar.push(Control::Save);
        }
        let mut offer = Offer {
            surface: Some(Surface {
                name: "Planet",
                grip: Grip::Paint,
                cursor: self.pointed_at.map(|_| Cursor::Aim),
                is_holding: self.stroke.is_some(),
                takes_finger: is_on_ground && (is_game || is_playing),
            }),
            bars: vec![bar],
            preview: self.pointed_at.map(Erased::new),
            keepsake,
            close_up: close_up(scene, world).filter(|_| is_game),
            ..Offer::default()
        };
        offer.bind(When::Held, HELD_KEYS);
        offer.bind(When::Pressed, KEYS);
        Some(offer)
    }

    fn respond(&mut self, input: Input<'_>, desk: &mut dyn Desk) -> Result<(), Refusal> {
        match input {
            Input::Command(command) if let Some(&command) = command.get() => {
                self.run(command, desk)?
            }
            Input::Held(held) => self.steer(held, desk)?,
            Input::Hover(touch) => {
                self.pointed_at = touch.and_then(|it| tile_under(desk.scene(), it))
            }
            Input::Press(touch) | Input::Drag(touch) => self.paint(touch, desk)?,
            Input::Release => self.stroke = None,
            Input::Frame(_) => {
                let is_idle = desk.glance().is_playing && self.direction == 0;
                if is_idle && left_held::<PlanetWorld>(desk.scene()).is_some() {
                    on_every_planet(AnyAction::new(Release), desk)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn holds_work(&self, scene: &Scene) -> bool {
        let is_reshaped = |world| {
            lines::dug(world)
                .chain(lines::built(world))
                .next()
                .is_some()
        };
        scene.is_by_hand() && only_world(scene).is_some_and(is_reshaped)
    }

    fn write(&self, scene: &Scene, draft: &mut Draft) -> Option<&'static str> {
        lines::write(only_world(scene)?, scene, draft);
        None
    }
}
