//! The rigid world, against closed forms and under seeded random play.

mod contacts;
mod impacts;
mod joints;
mod play;
mod shortcuts;

use carom::glam::{DVec2, dvec2};
use carom::physics::rigid::{Body, Drive, Obstacle, Settings, World};

const DT: f64 = 1.0 / 60.0;
const G: f64 = 10.0;

fn world_with(gravity: f64, change: impl FnOnce(&mut Settings)) -> World {
    let mut settings = Settings::default();
    settings.gravity = dvec2(0.0, -gravity);
    change(&mut settings);
    World::new(settings).unwrap()
}

fn space() -> World {
    world_with(0.0, |_| ())
}

fn sky() -> World {
    world_with(G, |_| ())
}

fn wall(a: DVec2, b: DVec2) -> Obstacle {
    Obstacle::wall(a, b, 0.0).unwrap()
}

/// A floor through the origin, which rises to the right at this angle.
fn slope(angle: f64) -> World {
    let mut world = sky();
    let along = DVec2::from_angle(angle) * 500.0;
    world.add_obstacle(wall(-along, along));
    world
}

fn floor() -> World {
    slope(0.0)
}

fn add_crate(world: &mut World, at: DVec2, size: DVec2, change: impl FnOnce(&mut Body)) -> usize {
    let mut body = Body::rectangle(at, size).unwrap();
    change(&mut body);
    world.add_body(body).unwrap()
}

fn add_ball(world: &mut World, at: DVec2, radius: f64, change: impl FnOnce(&mut Body)) -> usize {
    let mut body = Body::disc(at, radius).unwrap();
    change(&mut body);
    world.add_body(body).unwrap()
}

fn add_pyramid(world: &mut World, rows: u32) {
    for row in 0..rows {
        for place in 0..rows - row {
            let x = 1.1 * (f64::from(place) + f64::from(row) / 2.0);
            add_crate(world, dvec2(x, 0.5 + f64::from(row)), DVec2::ONE, |_| ());
        }
    }
}

fn add_driven(world: &mut World, obstacle: Obstacle, change: impl FnOnce(&mut Drive)) {
    let mut drive = Drive::default();
    change(&mut drive);
    let index = world.add_obstacle(obstacle);
    world.set_drive(index, drive).unwrap();
}

/// Calls `watch` after each step.
fn watch(world: &mut World, seconds: f64, mut watch: impl FnMut(&World)) {
    for _ in 0..(seconds / world.settings().dt).round() as u32 {
        world.step();
        watch(world);
    }
}

/// Returns the first body.
fn run(world: &mut World, seconds: f64) -> Body {
    watch(world, seconds, |_| ());
    world.bodies()[0].clone()
}

/// The furthest that the energy gets from where it started.
fn energy_error(world: &mut World, seconds: f64) -> f64 {
    let start = world.energy();
    let mut error: f64 = 0.0;
    watch(world, seconds, |it| {
        error = error.max((it.energy() - start).abs())
    });
    error
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    let error = (found - expected).abs();
    assert!(
        error <= within,
        "{found} is not within {within} of {expected}"
    );
}

#[track_caller]
fn assert_at(found: DVec2, expected: DVec2, within: f64) {
    let error = found.distance(expected);
    assert!(
        error <= within,
        "{found} is not within {within} of {expected}"
    );
}
