//! The flat obstacles, which go to the latest world.

use super::furniture::HasObstacles;
use super::placing::{DRIVEN, place};
use crate::builtins::{Run, Table};
use crate::physics::flat::Obstacle;
use crate::script::Kind;

const MOTION: &str = "velocity: none, spin: none, pivot: none, limits: none";

pub fn register(table: &mut Table) {
    let solids = [
        (
            "wall(a, b, radius: 0",
            "A capsule. Any obstacle's `bounce` is `\"mirror\"`, `\"reverse\"`, `\"flip\"` or `\"normal\"`. Any can \
             [move](arena.md#moving-obstacles) at a `velocity`, and `spin` about a `pivot`, within `limits`. Its value \
             has its `vertices`, `radius` and `center`.",
        ),
        ("disc(center, radius", "A round peg."),
        (
            "block(center, size, angle: 0",
            "A turned rectangle of full extent `size`.",
        ),
        (
            "triangle(center, size, angle: 0",
            "The triangle with corners (−w/2, −h/2), (w/2, −h/2) and (0, h/2), turned.",
        ),
        ("obstacle(vertices", "Any convex polygon."),
    ];
    for (inputs, doc) in solids {
        let usage = format!("{inputs}, bounce: \"mirror\", role: none, label: none, {MOTION})");
        table
            .add(Kind::Setup, &usage, doc, "")
            .following_state(&DRIVEN)
            .goes_to_the_latest_world();
    }
    let usage = format!("hazard(center, radius, role: none, label: none, {MOTION})");
    table
        .add(
            Kind::Setup,
            &usage,
            "A disc that stops a body for good.",
            "",
        )
        .following_state(&DRIVEN)
        .goes_to_the_latest_world();
}

/// Lets `W` have every obstacle.
pub fn offer_obstacles<W: HasObstacles>(table: &mut Table) {
    let mut answer = |name, example, run: Run| table.answer::<W>(name, "", example, run);
    answer("wall", "wall((-4, 0), (4, 1), radius: 0.1)", |call| {
        let a = call.get("a")?;
        let b = call.get("b")?;
        let radius = call.number("radius")?;
        place::<W>(Obstacle::wall(a, b, radius), call)
    });
    answer("disc", "disc((0, 0), 1, bounce: \"reverse\")", |call| {
        let center = call.get("center")?;
        let radius = call.number("radius")?;
        place::<W>(Obstacle::disc(center, radius), call)
    });
    answer("block", "block((0, 0), (3, 1), angle: 20deg)", |call| {
        let center = call.get("center")?;
        let size = call.get("size")?;
        let angle = call.number("angle")?;
        place::<W>(Obstacle::block(center, size, angle), call)
    });
    answer(
        "triangle",
        "triangle((0, 0), (2, 2), bounce: \"normal\")",
        |call| {
            let center = call.get("center")?;
            let size = call.get("size")?;
            let angle = call.number("angle")?;
            place::<W>(Obstacle::triangle(center, size, angle), call)
        },
    );
    answer(
        "obstacle",
        "obstacle([(0, 0), (2, 0), (3, 1), (0, 2)])",
        |call| place::<W>(Obstacle::polygon(&call.get::<Vec<_>>("vertices")?), call),
    );
    answer("hazard", "hazard((0, 0), 1)", |call| {
        let center = call.get("center")?;
        let radius = call.number("radius")?;
        place::<W>(Obstacle::hazard(center, radius), call)
    });
}
