//! The flat obstacles, which go to the latest world.

use glam::DVec2;

use crate::builtins::{Call, Outcome, Run, Table};
use crate::scene::World;
use crate::script::Kind;

/// The inputs that say how an obstacle moves. They may read the clock and simulated state.
pub const DRIVEN: [&str; 3] = ["velocity", "spin", "pivot"];
const MOTION: &str = "velocity: none, spin: none, pivot: none, limits: none";

/// An obstacle as a figure writes it.
pub enum Outline {
    Wall {
        a: DVec2,
        b: DVec2,
        radius: f64,
    },
    Disc {
        center: DVec2,
        radius: f64,
    },
    Block {
        center: DVec2,
        size: DVec2,
        angle: f64,
    },
    Triangle {
        center: DVec2,
        size: DVec2,
        angle: f64,
    },
    Polygon(Vec<DVec2>),
    Hazard {
        center: DVec2,
        radius: f64,
    },
}

pub trait HasObstacles: World {
    /// Adds an obstacle to the latest world, which is one of these, and gives the call's value.
    fn place(outline: Outline, call: &mut Call<'_, '_>) -> Outcome;
}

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
            "A disc that stops a ball for good.",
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
        W::place(Outline::Wall { a, b, radius }, call)
    });
    answer("disc", "disc((0, 0), 1, bounce: \"reverse\")", |call| {
        let center = call.get("center")?;
        let radius = call.number("radius")?;
        W::place(Outline::Disc { center, radius }, call)
    });
    answer("block", "block((0, 0), (3, 1), angle: 20deg)", |call| {
        let center = call.get("center")?;
        let size = call.get("size")?;
        let angle = call.number("angle")?;
        W::place(
            Outline::Block {
                center,
                size,
                angle,
            },
            call,
        )
    });
    answer(
        "triangle",
        "triangle((0, 0), (2, 2), bounce: \"normal\")",
        |call| {
            let center = call.get("center")?;
            let size = call.get("size")?;
            let angle = call.number("angle")?;
            W::place(
                Outline::Triangle {
                    center,
                    size,
                    angle,
                },
                call,
            )
        },
    );
    answer(
        "obstacle",
        "obstacle([(0, 0), (2, 0), (3, 1), (0, 2)])",
        |call| W::place(Outline::Polygon(call.get("vertices")?), call),
    );
    answer("hazard", "hazard((0, 0), 1)", |call| {
        let center = call.get("center")?;
        let radius = call.number("radius")?;
        W::place(Outline::Hazard { center, radius }, call)
    });
}
