//! Pyramids of crates in carom and in rapier2d at its defaults, one thread each, with nothing asleep.

use std::time::Instant;

use carom::glam::{DVec2, dvec2};
use carom::physics::rigid::{Body, Obstacle, Settings, World};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

type Failure = Box<dyn std::error::Error>;

const GRAVITY: f64 = 10.0;
const FRICTION: f32 = 0.5;
const STEPS: u32 = 600;
const RUNS: usize = 5;

struct Outcome {
    seconds: f64,
    ends: Vec<DVec2>,
}

fn starts(rows: u32) -> Vec<DVec2> {
    let mut starts = Vec::new();
    for row in 0..rows {
        for place in 0..rows - row {
            let x = 1.1 * (f64::from(place) + f64::from(row) / 2.0);
            starts.push(dvec2(x, 0.5 + f64::from(row)));
        }
    }
    starts
}

fn in_the_engine(rows: u32) -> Result<Outcome, Failure> {
    let mut settings = Settings::default();
    settings.gravity = dvec2(0.0, -GRAVITY);
    let mut world = World::new(settings)?;
    world.add_obstacle(Obstacle::block(dvec2(0.0, -1.0), dvec2(400.0, 2.0), 0.0)?);
    for start in starts(rows) {
        world.add_body(Body::rectangle(start, DVec2::ONE)?)?;
    }
    let clock = Instant::now();
    (0..STEPS).for_each(|_| world.step());
    Ok(Outcome {
        seconds: clock.elapsed().as_secs_f64(),
        ends: world.bodies().iter().map(|body| body.position).collect(),
    })
}

/// As `carom eval` does it: this includes reading the figure and building the world.
fn in_a_figure(rows: u32) -> Result<Outcome, Failure> {
    let text = format!(
        "```figure pyramid
w = rigid(gravity: (0, -{GRAVITY}))
block((0, -1), (400, 2))
for row in range(0, {rows}) {{
  for i in range(0, {rows} - row) {{ crate((1.1 * (i + row / 2), 0.5 + row), (1, 1)) }}
}}
```"
    );
    let clock = Instant::now();
    let mut figure = carom::Lesson::parse("pyramid.md", &text)?.figure("pyramid")?;
    figure.seek(f64::from(STEPS) / 60.0)?;
    Ok(Outcome {
        seconds: clock.elapsed().as_secs_f64(),
        ends: Vec::new(),
    })
}

fn in_rapier(rows: u32) -> Result<Outcome, Failure> {
    let vector = |v: DVec2| Vector::new(v.x as f32, v.y as f32);
    let mut world = PhysicsWorld::new();
    world.gravity = vector(dvec2(0.0, -GRAVITY));
    let floor = RigidBodyBuilder::fixed().translation(vector(dvec2(0.0, -1.0)));
    world.insert(
        floor,
        ColliderBuilder::cuboid(200.0, 1.0).friction(FRICTION),
    );
    let mut handles = Vec::new();
    for start in starts(rows) {
        let body = RigidBodyBuilder::dynamic()
            .translation(vector(start))
            .can_sleep(false);
        handles.push(
            world
                .insert(body, ColliderBuilder::cuboid(0.5, 0.5).friction(FRICTION))
                .0,
        );
    }
    let clock = Instant::now();
    (0..STEPS).for_each(|_| world.step());
    let seconds = clock.elapsed().as_secs_f64();
    let ends = handles
        .iter()
        .map(|&handle| world.bodies[handle].translation());
    Ok(Outcome {
        seconds,
        ends: ends.map(|at| dvec2(at.x.into(), at.y.into())).collect(),
    })
}

fn main() -> Result<(), Failure> {
    println!(
        "A pyramid over {STEPS} steps: seconds (the median of {RUNS} runs), and the furthest that a crate moves"
    );
    for rows in [20, 60] {
        // They take turns, so that a busy machine slows them all alike.
        let mut runs: [Vec<Outcome>; 3] = Default::default();
        for _ in 0..RUNS {
            runs[0].push(in_the_engine(rows)?);
            runs[1].push(in_a_figure(rows)?);
            runs[2].push(in_rapier(rows)?);
        }
        let [engine, figure, rapier] = runs.map(|mut runs| {
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            runs.swap_remove(RUNS / 2)
        });
        let moved = |outcome: &Outcome| {
            let distances = outcome
                .ends
                .iter()
                .zip(starts(rows))
                .map(|(end, start)| end.distance(start));
            distances.fold(0.0, f64::max)
        };
        println!(
            "{rows} rows: engine {:.3} s, moved {:.1e}; figure {:.3} s; rapier2d {:.3} s, moved {:.3}; \
             the figure is {:.2} times as fast",
            engine.seconds,
            moved(&engine),
            figure.seconds,
            rapier.seconds,
            moved(&rapier),
            rapier.seconds / figure.seconds,
        );
    }
    Ok(())
}
