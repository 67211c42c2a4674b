//! A pile of balls in carom and in rapier2d at its defaults, one thread each, and then a gas in carom.

use std::f64::consts::TAU;
use std::time::Instant;

use carom::glam::{DVec2, dvec2};
use carom::physics::arena::{Arena, ArenaError, Ball, Bounds, Edges, Obstacle, Settings};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

const RADIUS: f64 = 0.5;
const PITCH: f64 = 1.2;
const RESTITUTION: f64 = 0.6;
const GRAVITY: f64 = 10.0;
const STEPS: u32 = 600;
const RUNS: usize = 5;

struct Pile {
    width: f64,
    starts: Vec<DVec2>,
}

struct Outcome {
    ms_per_step: f64,
    ends: Vec<DVec2>,
}

impl Pile {
    fn new(count: u32, columns: u32) -> Self {
        let mut random = random_numbers();
        let mut jitter = || (random() - 0.5) * 0.1;
        let start = |index: u32| {
            dvec2(
                (f64::from(index % columns) + 0.5) * PITCH + jitter(),
                2.0 + f64::from(index / columns) * PITCH + jitter(),
            )
        };
        Self {
            width: f64::from(columns) * PITCH,
            starts: (0..count).map(start).collect(),
        }
    }

    /// The floor and the two sides, as centres and sizes.
    fn walls(&self) -> [[DVec2; 2]; 3] {
        let side = dvec2(10.0, 1000.0);
        [
            [
                dvec2(self.width / 2.0, -5.0),
                dvec2(self.width + 20.0, 10.0),
            ],
            [dvec2(-5.0, 490.0), side],
            [dvec2(self.width + 5.0, 490.0), side],
        ]
    }

    fn in_carom(&self) -> Result<Outcome, ArenaError> {
        let mut settings = Settings::default();
        settings.gravity = dvec2(0.0, -GRAVITY);
        let mut arena = Arena::new(settings)?;
        for [center, size] in self.walls() {
            arena.add_obstacle(Obstacle::block(center, size, 0.0)?);
        }
        for &start in &self.starts {
            let mut ball = Ball::new(start, RADIUS);
            ball.restitution = RESTITUTION;
            arena.add_ball(ball)?;
        }
        Ok(Outcome {
            ms_per_step: time(|| arena.step()),
            ends: arena.balls().iter().map(|ball| ball.position).collect(),
        })
    }

    fn in_rapier(&self) -> Outcome {
        let vector = |v: DVec2| Vector::new(v.x as f32, v.y as f32);
        let surface = |shape: ColliderBuilder| shape.friction(0.0).restitution(RESTITUTION as f32);
        let mut world = PhysicsWorld::new();
        world.gravity = vector(dvec2(0.0, -GRAVITY));
        for [center, size] in self.walls() {
            let shape = ColliderBuilder::cuboid(size.x as f32 / 2.0, size.y as f32 / 2.0);
            world.insert(
                RigidBodyBuilder::fixed().translation(vector(center)),
                surface(shape),
            );
        }
        let add = |&start: &DVec2| {
            let body = RigidBodyBuilder::dynamic()
                .translation(vector(start))
                .lock_rotations()
                .can_sleep(false);
            world
                .insert(body, surface(ColliderBuilder::ball(RADIUS as f32)))
                .0
        };
        let handles: Vec<_> = self.starts.iter().map(add).collect();
        let ms_per_step = time(|| world.step());
        let ends = handles
            .iter()
            .map(|&handle| world.bodies[handle].translation())
            .map(|at| dvec2(at.x.into(), at.y.into()));
        Outcome {
            ms_per_step,
            ends: ends.collect(),
        }
    }

    /// Between any two balls, or a ball and a wall, in radii.
    fn deepest_overlap(&self, ends: &[DVec2]) -> f64 {
        let with_walls = ends
            .iter()
            .map(|at| RADIUS - at.y.min(at.x).min(self.width - at.x));
        let between = (0..ends.len())
            .flat_map(|a| (0..a).map(move |b| 2.0 * RADIUS - ends[a].distance(ends[b])));
        with_walls.chain(between).fold(0.0, f64::max) / RADIUS
    }
}

/// From 0 to 1, and the same every time.
fn random_numbers() -> impl FnMut() -> f64 {
    let mut seed = 1_u64;
    move || {
        seed = seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (seed >> 40) as f64 / f64::from(1 << 24)
    }
}

/// Elastic balls under gravity, set off at 3 m/s from a grid of one metre, in a box 40 m high.
fn gas(count: u32, columns: u32) -> Result<Arena, ArenaError> {
    let mut settings = Settings::default();
    let corner = dvec2(f64::from(columns), 40.0);
    settings.bounds = Some(Bounds::new(DVec2::ZERO, corner, Edges::Bounce));
    let mut arena = Arena::new(settings)?;
    let mut random = random_numbers();
    for index in 0..count {
        let cell = dvec2(f64::from(index % columns), f64::from(index / columns));
        let mut ball = Ball::new(cell + 0.5, 0.2);
        ball.velocity = DVec2::from_angle(TAU * random()) * 3.0;
        arena.add_ball(ball)?;
    }
    Ok(arena)
}

fn energy(arena: &Arena) -> f64 {
    let gravity = arena.settings().gravity;
    let of_ball = |ball: &Ball| ball.velocity.length_squared() / 2.0 - gravity.dot(ball.position);
    arena.balls().iter().map(of_ball).sum()
}

fn measure_gases(rapier_ms: f64) -> Result<(), ArenaError> {
    println!(
        "A gas over {STEPS} steps: ms a step, the share of its energy that it gains, and its inexact steps"
    );
    for (count, columns) in [(1000, 33), (10_000, 330)] {
        let start = gas(count, columns)?;
        let mut end = start.clone();
        let mut inexact = 0;
        let mut times = Vec::new();
        for _ in 0..RUNS {
            end = start.clone();
            inexact = 0;
            times.push(time(|| {
                end.step();
                inexact += u32::from(end.approximations().next().is_some());
            }));
        }
        times.sort_by(f64::total_cmp);
        let ms = times[RUNS / 2];
        println!(
            "{count:>6} balls: {ms:.3} ms, or {:.2} of rapier2d's steps on 1,000; {:.1e}; {inexact}",
            ms / rapier_ms,
            energy(&end) / energy(&start) - 1.0
        );
    }
    Ok(())
}

fn time(mut step: impl FnMut()) -> f64 {
    let clock = Instant::now();
    (0..STEPS).for_each(|_| step());
    clock.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS)
}

fn main() -> Result<(), ArenaError> {
    println!(
        "A pile over {STEPS} steps: ms a step (the median of {RUNS} runs), and the deepest final overlap in radii"
    );
    let mut rapier_ms = Vec::new();
    for (count, columns) in [(1000, 32), (10_000, 100)] {
        let pile = Pile::new(count, columns);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            ours.push(pile.in_carom()?);
            theirs.push(pile.in_rapier());
        }
        let [ours, theirs] = [ours, theirs].map(|mut runs| {
            runs.sort_by(|a, b| a.ms_per_step.total_cmp(&b.ms_per_step));
            runs.swap_remove(RUNS / 2)
        });
        let describe = |outcome: &Outcome| {
            format!(
                "{:.3} ms, overlap {:.3}",
                outcome.ms_per_step,
                pile.deepest_overlap(&outcome.ends)
            )
        };
        rapier_ms.push(theirs.ms_per_step);
        let ratio = theirs.ms_per_step / ours.ms_per_step;
        println!(
            "{count:>6} balls: carom {}; rapier2d {}; {ratio:.2} times as fast",
            describe(&ours),
            describe(&theirs)
        );
    }
    measure_gases(rapier_ms[0])
}
