//! Picking balls up and shooting them, by pointer, touch or keys.

use glam::{DVec2, DVec3};

use super::puzzle::{PLAYER, counted};
use super::shot::Shoot;
use super::world::{ArenaWorld, Preview};
use crate::geometry::Polar;
use crate::scene::{Edit, Erased, Event, Outcome, Refusal, Scene, Tick};
use crate::script::Object;
use crate::worlds::common::offer::{
    self, Control, Cursor, Emphasis, Grip, Key, Offer, Surface, When,
};
use crate::worlds::common::{
    Desk, Glance, Hand, Input, Release, Tool, Touch, left_held, worlds_of,
};

/// Loops among rectangles need an exact angle, so aiming snaps to this many degrees.
const ANGLE_STEP: f64 = 5.0;
/// In metres, as are the next two.
const PULL_STEP: f64 = 0.25;
const USUAL_PULL: f64 = 2.0;
const LONGEST_PULL: f64 = 5.0;
/// How far outside a ball it can be caught, in points.
const REACH: f64 = 14.0;
/// How long a lost ball is shown before the level starts again, in seconds.
const MOURNING: f64 = 1.0;
/// Time all but stops while a shot is being lined up.
const AIMING_SPEED: f64 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    Restart,
    /// Whether dragging a ball shoots it, or picks it up.
    Shoots(bool),
    FlipSnapping,
    FlipOverwriting,
    /// Turns the aim anticlockwise by so many steps, and lengthens it by so many.
    Aim {
        turn: f64,
        lengthen: f64,
    },
    Fire,
}

impl offer::Command for Command {}

const KEYS: [(Key, Command); 7] = [
    (
        Key::Left,
        Command::Aim {
            turn: 1.0,
            lengthen: 0.0,
        },
    ),
    (
        Key::Right,
        Command::Aim {
            turn: -1.0,
            lengthen: 0.0,
        },
    ),
    (
        Key::Up,
        Command::Aim {
            turn: 0.0,
            lengthen: 1.0,
        },
    ),
    (
        Key::Down,
        Command::Aim {
            turn: 0.0,
            lengthen: -1.0,
        },
    ),
    (Key::Space, Command::Fire),
    (Key::Enter, Command::Fire),
    (Key::Letter('R'), Command::Restart),
];

/// A ball, and where it was caught.
#[derive(Clone, Copy)]
struct Catch {
    ball: Object,
    panel: usize,
    at: DVec2,
}

enum Dragging {
    Carrying(Hand),
    Pulling(Catch),
}

#[derive(Clone, Copy)]
struct Aim {
    ball: Object,
    shoot: Shoot,
}

#[derive(Default)]
pub struct Shooter {
    shoots: bool,
    aims_freely: bool,
    overwrites: bool,
    is_over_a_ball: bool,
    dragging: Option<Dragging>,
    aim: Option<Aim>,
    /// The pull that the keys last chose.
    keyed: Option<Polar>,
    /// In seconds.
    lost_for: f64,
}

/// The ball that the figure's puzzle is played with.
fn player(scene: &Scene) -> Option<Object> {
    let (world, _) = worlds_of::<ArenaWorld>(scene).find(|(_, it)| it.puzzle.is_some())?;
    Some(Object {
        world,
        body: Some(PLAYER),
    })
}

/// The ball shown in `panel` whose edge is nearest to `point`, and how far away that edge is.
fn nearest_ball(scene: &Scene, panel: usize, point: DVec2) -> Option<(Object, f64)> {
    let shown = worlds_of::<ArenaWorld>(scene).filter(|(world, _)| scene.shows(*world, panel));
    let balls = shown.flat_map(|(_, world)| world.balls().zip(world.arena.balls()));
    let gaps = balls.map(|(object, ball)| (object, ball.position.distance(point) - ball.radius));
    gaps.min_by(|(_, a), (_, b)| a.total_cmp(b))
}

fn catch(scene: &Scene, touch: Touch<'_>) -> Option<Catch> {
    let panel = touch.panel()?;
    let at = touch.in_panel(panel)?;
    // In a puzzle the ball may be flying, so a pull can start anywhere.
    if let Some(ball) = player(scene) {
        return Some(Catch { ball, panel, at });
    }
    let (ball, gap) = nearest_ball(scene, panel, at)?;
    let reach = REACH / touch.cameras[panel].scale_at(DVec3::ZERO);
    (gap <= reach).then_some(Catch { ball, panel, at })
}

fn restart(desk: &mut dyn Desk) -> Result<(), Refusal> {
    desk.set_playing(false);
    desk.apply(Edit::Restart)
}

/// A level that has been rewound to before its first shot is a new game, even if the shots that
/// would have followed were the stored solution's.
fn begin_afresh_if_rewound(desk: &mut dyn Desk) -> Result<(), Refusal> {
    let scene = desk.scene();
    let Some(standing) = scene.standing() else {
        return Ok(());
    };
    let has_old_shots = scene.tick() == Tick::ZERO && standing.moves > 0;
    let is_before_the_solution = scene.is_demonstration() && standing.moves == 0;
    if has_old_shots || is_before_the_solution {
        desk.apply(Edit::Restart)?;
    }
    Ok(())
}

impl Shooter {
    fn is_shooting(&self, scene: &Scene) -> bool {
        self.shoots || player(scene).is_some()
    }

    /// A pull of next to nothing is no shot, which is how one is called off.
    fn aim(&mut self, ball: Object, Polar { r, theta }: Polar) {
        let snap = |value: f64, step: f64| {
            if self.aims_freely {
                value
            } else {
                (value / step).round() * step
            }
        };
        let length = snap(r, PULL_STEP).min(LONGEST_PULL);
        let angle = snap(theta.to_degrees(), ANGLE_STEP).to_radians();
        let shoot = Shoot {
            pull: Polar::new(length, angle).to_cartesian().into(),
            overwrite: self.overwrites,
        };
        self.aim = (r >= PULL_STEP).then_some(Aim { ball, shoot });
    }

    fn aim_by_keys(
        &mut self,
        turn: f64,
        lengthen: f64,
        desk: &mut dyn Desk,
    ) -> Result<(), Refusal> {
        begin_afresh_if_rewound(desk)?;
        let old = self.keyed.unwrap_or(Polar::new(USUAL_PULL, 0.0));
        let step = if self.aims_freely { 1.0 } else { ANGLE_STEP };
        let length = (old.r + PULL_STEP * lengthen).clamp(PULL_STEP, LONGEST_PULL);
        let pull = Polar::new(length, old.theta + (step * turn).to_radians());
        self.keyed = Some(pull);
        let middle_ball = || Some(nearest_ball(desk.scene(), 0, DVec2::ZERO)?.0);
        if let Some(ball) = player(desk.scene()).or_else(middle_ball) {
            self.aim(ball, pull);
        }
        Ok(())
    }

    fn fire(&mut self, desk: &mut dyn Desk) -> Result<(), Refusal> {
        match self.aim.take() {
            Some(Aim { ball, shoot }) => desk.play(Event::new(ball, shoot)),
            None => Ok(()),
        }
    }

    fn run(&mut self, command: Command, desk: &mut dyn Desk) -> Result<(), Refusal> {
        match command {
            Command::Restart => restart(desk)?,
            Command::Shoots(shoots) => self.shoots = shoots,
            Command::FlipSnapping => self.aims_freely ^= true,
            Command::FlipOverwriting => self.overwrites ^= true,
            // The pointer has the ball.
            Command::Aim { .. } | Command::Fire if self.dragging.is_some() => {}
            Command::Aim { turn, lengthen } => self.aim_by_keys(turn, lengthen, desk)?,
            Command::Fire if self.aim.is_none() => self.aim_by_keys(0.0, 0.0, desk)?,
            Command::Fire => self.fire(desk)?,
        }
        Ok(())
    }

    fn press(&mut self, touch: Touch<'_>, scene: &Scene) {
        self.dragging = catch(scene, touch).map(|catch| {
            if self.is_shooting(scene) {
                Dragging::Pulling(catch)
            } else {
                Dragging::Carrying(Hand::on(catch.ball, catch.panel))
            }
        });
    }

    fn drag(&mut self, touch: Touch<'_>, desk: &mut dyn Desk) -> Result<(), Refusal> {
        match &mut self.dragging {
            Some(Dragging::Carrying(hand)) => hand.follow(touch, desk)?,
            &mut Some(Dragging::Pulling(Catch { ball, panel, at })) => {
                let pointer = touch.in_panel(panel).unwrap_or(at);
                self.aim(ball, Polar::of(at - pointer));
                if self.aim.is_some() {
                    begin_afresh_if_rewound(desk)?;
                }
            }
            None => {}
        }
        Ok(())
    }

    fn pass(&mut self, seconds: f64, desk: &mut dyn Desk) -> Result<(), Refusal> {
        let Glance {
            scene, is_playing, ..
        } = desk.glance();
        let is_lost = scene
            .standing()
            .is_some_and(|it| it.outcome == Outcome::Lost);
        self.lost_for = if is_lost && is_playing {
            self.lost_for + seconds
        } else {
            0.0
        };
        if self.lost_for > MOURNING {
            return restart(desk);
        }
        if is_playing
            && self.dragging.is_none()
            && let Some(ball) = left_held::<ArenaWorld>(scene)
        {
            desk.play(Event::new(ball, Release))?;
        }
        Ok(())
    }

    fn bar(&self, scene: &Scene) -> Vec<Control> {
        let mut bar = match scene.standing() {
            Some(standing) => {
                let par = standing.par.map(|par| format!(", par {par}"));
                vec![
                    Control::button("Restart", Emphasis::Plain, Command::Restart),
                    Control::Status(counted(standing.moves) + &par.unwrap_or_default()),
                ]
            }
            None => vec![
                Control::Caption("Dragging a ball will"),
                Control::button(
                    "Pick it up",
                    Emphasis::chosen_if(!self.shoots),
                    Command::Shoots(false),
                ),
                Control::button(
                    "Shoot it",
                    Emphasis::chosen_if(self.shoots),
                    Command::Shoots(true),
                ),
            ],
        };
        if self.is_shooting(scene) {
            bar.push(Control::switch(
                "Snap the aim",
                !self.aims_freely,
                Command::FlipSnapping,
            ));
            bar.push(Control::switch(
                "Shots replace the velocity",
                self.overwrites,
                Command::FlipOverwriting,
            ));
        }
        bar
    }
}

impl Tool for Shooter {
    fn offer(&self, Glance { scene, .. }: Glance<'_>) -> Option<Offer> {
        worlds_of::<ArenaWorld>(scene).find(|(_, world)| !world.arena.balls().is_empty())?;
        let cursor = if self.is_shooting(scene) {
            Cursor::Aim
        } else {
            Cursor::Grab
        };
        let mut offer = Offer {
            surface: Some(Surface {
                name: "Field",
                grip: Grip::Pull,
                cursor: self.is_over_a_ball.then_some(cursor),
                is_holding: self.dragging.is_some(),
                takes_finger: false,
            }),
            bars: vec![self.bar(scene)],
            preview: self
                .aim
                .map(|Aim { ball, shoot }| Erased::new(Preview::Aim { ball, shoot })),
            speed: self.aim.map(|_| AIMING_SPEED),
            ..Offer::default()
        };
        // A game with buttons of its own needs the keys and the room. Its balls can still be picked up.
        let has_buttons = scene.parameters().iter().any(|it| it.is_button());
        if has_buttons && player(scene).is_none() {
            offer.bars.clear();
        } else {
            offer.bind(When::Pressed, KEYS);
        }
        Some(offer)
    }

    fn respond(&mut self, input: Input<'_>, desk: &mut dyn Desk) -> Result<(), Refusal> {
        match input {
            Input::Command(command) if let Some(&command) = command.get() => {
                self.run(command, desk)?
            }
            Input::Hover(touch) => {
                self.is_over_a_ball = touch.and_then(|it| catch(desk.scene(), it)).is_some()
            }
            Input::Press(touch) => self.press(touch, desk.scene()),
            Input::Drag(touch) => self.drag(touch, desk)?,
            Input::Release => match self.dragging.take() {
                Some(Dragging::Carrying(hand)) => hand.let_go(desk)?,
                Some(Dragging::Pulling(_)) => self.fire(desk)?,
                None => {}
            },
            Input::Blur => self.aim = None,
            Input::Frame(seconds) => self.pass(seconds, desk)?,
            _ => {}
        }
        Ok(())
    }
}
