//! The Rust at the end of each lesson, compiled as it stands and checked against the engine.

use carom::geometry::{self, ConvexPolygon};
use carom::glam::{DQuat, DVec2, DVec3};
use proptest::prelude::*;

use crate::{project, seeded};

/// The pages of the course that are for play, and have no code to take away.
const PLAYGROUNDS: [&str; 5] = [
    "balls-and-walls",
    "infinite-loop",
    "round-planet",
    "ball-track",
    "workbench",
];

#[test]
fn each_lesson_ends_with_the_code_that_is_tested_here() {
    let read = |path: &str| {
        let text = std::fs::read_to_string(project().join(path));
        text.unwrap_or_else(|error| panic!("{path}: {error}"))
            .replace("\r\n", "\n")
    };
    let this_file = read("tests/suite/takeaways.rs");
    let mut without_code = Vec::new();
    let mut takeaways = 0;
    for (number, lesson) in (1..).zip(carom::Lesson::course().unwrap()) {
        let id = lesson.id();
        let text = read(&format!("lessons/{number:02}-{id}.md"));
        if !text.contains("```rust") {
            without_code.push(id.to_owned());
            continue;
        }
        let code = read(&format!("tests/suite/takeaways/{id}.rs"));
        assert!(text.ends_with(&format!("```rust\n{code}```\n")), "{id}");
        let include = format!("include!(\"takeaways/{id}.rs\");");
        assert!(this_file.contains(&include), "{id} is not compiled here");
        takeaways += 1;
    }
    assert_eq!(without_code, PLAYGROUNDS, "only a playground has no code");
    let files = std::fs::read_dir(project().join("tests/suite/takeaways")).unwrap();
    assert_eq!(files.count(), takeaways, "a takeaway has no lesson");
}

/// Half are whole numbers, so that points often coincide or line up.
fn any_point() -> impl Strategy<Value = DVec2> {
    prop_oneof![
        (-5.0..5.0, -5.0..5.0).prop_map(DVec2::from),
        (-2..=2, -2..=2).prop_map(|(x, y): (i32, i32)| DVec2::new(x.into(), y.into()))
    ]
}

mod euler {
    use carom::physics::motion::{Method, Particle, State};

    use super::{any_point, prop_assert_eq, proptest, seeded};

    include!("takeaways/euler.rs");

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn any_frame_rate_gives_the_engines_steps(velocity in any_point(), acceleration in any_point(), frames in 5..300_u32) {
            let mut body = Body { position: DVec2::ZERO, velocity, time_owed: 0.0 };
            (0..frames).for_each(|_| update(&mut body, acceleration, 1.001 / f64::from(frames)));
            let mut particle = Particle::new(State::new(DVec2::ZERO, velocity), Method::SemiImplicit);
            (0..60).for_each(|_| particle.step(0.0, DT, |_, _| acceleration).unwrap());
            prop_assert_eq!((body.position, body.velocity), (particle.state.position, particle.state.velocity));
        }
    }
}

mod dot_product {
    use super::{any_point, geometry, prop_assert, proptest, seeded};

    include!("takeaways/dot-product.rs");

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn it_bounces_as_the_engine_does(v in any_point(), normal in any_point(), e in 0.0..=1.0) {
            prop_assert!(bounce(v, normal, e).abs_diff_eq(geometry::reflect(v, normal, e).unwrap_or(v), 1e-12));
        }
    }
}

/// Whether a push is the engine's, given as its `hit`, `depth` and `normal`. Where two ways out tie, either will do.
fn is_the_push(push: Option<DVec2>, hit: bool, depth: f64, normal: DVec2, may_tie: bool) -> bool {
    push.map_or(!hit, |push| {
        hit && (push.length() - depth).abs() < 1e-9
            && (may_tie || push.abs_diff_eq(normal * depth, 1e-9))
    })
}

mod closest_point {
    use super::{any_point, geometry, is_the_push, prop_assert, proptest, seeded};

    include!("takeaways/closest-point.rs");

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_pushes_as_the_engine_does(a in any_point(), b in any_point(), p in any_point(), reach in 0.1..4.0) {
            let engine = geometry::circle_capsule(p, reach, a, b, 0.0).unwrap();
            prop_assert!(is_the_push(push_out(a, b, p, reach), engine.hit, engine.depth, engine.normal, engine.spine.distance < 1e-9));
        }
    }
}

mod circle_polygon {
    use super::{
        ConvexPolygon, any_point, geometry, is_the_push, prop, prop_assert, proptest, seeded,
    };

    include!("takeaways/circle-polygon.rs");

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_pushes_as_the_engine_does(turns in prop::collection::btree_set(0..60_u32, 3..9), p in any_point(), radius in 0.1..3.0) {
            let corners: Vec<DVec2> = turns.iter().map(|&turn| DVec2::from_angle(f64::from(turn) / 10.0) * DVec2::new(4.0, 2.5)).collect();
            let engine = geometry::circle_polygon(p, radius, &ConvexPolygon::new(&corners).unwrap()).unwrap();
            prop_assert!(is_the_push(push_out(&corners, p, radius), engine.hit, engine.depth, engine.normal, false));
        }
    }
}

#[expect(
    clippy::disallowed_methods,
    reason = "a reader's game has no need of libm"
)]
mod polar_hitbox {
    use carom::physics::planet::{Planet, Settings, Tile, Walker};

    use super::{DVec2, prop_assert_eq, proptest, seeded};

    include!("takeaways/polar-hitbox.rs");

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_finds_the_columns_that_the_engine_keeps_clear(r in 6.0..6.9, theta in -0.5..7.0, width in 0.2..6.0) {
            let mut planet = Planet::new(Settings::default()).unwrap();
            planet.add_walker(Walker::new(r, theta, DVec2::new(width, 1.0))).unwrap();
            let refused: Vec<i64> = (0..64).filter(|&column| planet.build(Tile::new(column as usize, 0)).is_err()).collect();
            let mut columns = columns_under(r, theta, width, 64);
            columns.sort_unstable();
            prop_assert_eq!(columns, refused);
        }
    }
}

#[expect(
    clippy::disallowed_methods,
    reason = "a reader's game has no need of libm"
)]
mod plane_line {
    use super::{DQuat, geometry, prop_assert, proptest, seeded};

    include!("takeaways/plane-line.rs");

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn it_hits_the_faces_that_the_engine_does(ends in [[-4.0..4.0, -4.0..4.0, -4.0..4.0], [-4.0..4.0, -4.0..4.0, -4.0..4.0]], turn in -3.0..3.0) {
            let [p1, p2] = ends.map(DVec3::from);
            let cuboid = geometry::Cuboid::new(super::DVec3::X, DVec3::new(5.0, 1.0, 3.0), DQuat::from_scaled_axis(DVec3::ONE * turn));
            for test in geometry::segment_cuboid(p1, p2, &cuboid).unwrap().faces {
                let (ours, engine) = (hit(p1, p2, test.face.plane.normal, &test.face.vertices), test.crossing.filter(|_| test.hit && test.face.plane.normal.dot(p2 - p1) < 0.0));
                prop_assert!(ours.is_some() == engine.is_some() && ours.zip(engine).is_none_or(|(u, it)| (u - it.u).abs() < 1e-9));
            }
        }
    }
}
