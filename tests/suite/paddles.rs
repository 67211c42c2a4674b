//! Obstacles that move, against closed forms and under seeded random play.

use carom::glam::{DVec2, dvec2};
use carom::physics::Approximation;
use carom::physics::arena::{
    Arena, Ball, Bounce, Bounds, Drive, Edges, Fate, Limits, Obstacle, Settings,
};
use proptest::prelude::*;

use crate::seeded;

fn arena(gravity: f64, change: impl FnOnce(&mut Settings)) -> Arena {
    let mut settings = Settings::default();
    settings.gravity = dvec2(0.0, -gravity);
    change(&mut settings);
    Arena::new(settings).unwrap()
}

fn wall(a: [f64; 2], b: [f64; 2]) -> Obstacle {
    Obstacle::wall(a.into(), b.into(), 0.0).unwrap()
}

fn add_driven(arena: &mut Arena, obstacle: Obstacle, change: impl FnOnce(&mut Drive)) {
    let mut drive = Drive::default();
    change(&mut drive);
    let index = arena.add_obstacle(obstacle);
    arena.set_drive(index, drive).unwrap();
}

fn add_ball(arena: &mut Arena, position: DVec2, velocity: DVec2, restitution: f64) {
    let mut ball = Ball::new(position, 0.25);
    ball.velocity = velocity;
    ball.restitution = restitution;
    arena.add_ball(ball).unwrap();
}

fn run(arena: &mut Arena, steps: u32) -> Ball {
    (0..steps).for_each(|_| arena.step());
    arena.balls()[0]
}

fn vector(size: f64) -> impl Strategy<Value = DVec2> {
    [-size..size, -size..size].prop_map(DVec2::from)
}

fn shape() -> impl Strategy<Value = Obstacle> {
    (0..4, vector(1.0), 0.0..7.0).prop_map(|(kind, size, angle)| {
        let size = size.abs() + 0.2;
        let made = match kind {
            0 => Obstacle::disc(DVec2::ZERO, size.x),
            1 => Obstacle::wall(-size, size, angle / 40.0),
            2 => Obstacle::block(DVec2::ZERO, size, angle),
            _ => Obstacle::triangle(DVec2::ZERO, size, angle),
        };
        made.unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_moving_obstacle_acts_as_a_still_one_does_to_someone_who_moves_with_it(
        obstacle in shape(),
        rule in prop::sample::select(&[Bounce::Mirror, Bounce::Reverse, Bounce::Flip, Bounce::Normal]),
        drift in vector(30.0),
        x in -1.0..1.0,
        restitution in 0.3..1.0,
    ) {
        let [still, moving] = [DVec2::ZERO, drift].map(|drift| {
            let mut arena = arena(10.0, |_| {});
            add_driven(&mut arena, obstacle.clone().with_bounce(rule), |it| it.velocity = drift);
            add_ball(&mut arena, dvec2(x, 2.5), dvec2(0.0, -4.0) + drift, restitution);
            run(&mut arena, 30)
        });
        prop_assert!(moving.position.abs_diff_eq(still.position + drift / 2.0, 1e-6));
        prop_assert!(moving.velocity.abs_diff_eq(still.velocity + drift, 1e-6));
    }

    /// To someone who turns with the obstacle it does no work, so ½ v² − ω (r × v) never changes.
    #[test]
    fn a_spinning_obstacle_keeps_jacobis_integral_and_is_never_entered(
        obstacle in shape(),
        spin in -300.0..300.0,
        pivot in vector(1.0),
        aim in vector(0.2),
        speed in 3.0..300.0,
    ) {
        let mut arena = arena(0.0, |_| {});
        add_driven(&mut arena, obstacle, |it| (it.spin, it.pivot) = (spin, Some(pivot)));
        let start = dvec2(0.0, 6.0);
        add_ball(&mut arena, start, (aim - start).normalize() * speed, 1.0);
        let integral = |ball: Ball| {
            ball.velocity.length_squared() / 2.0 - spin * (ball.position - pivot).perp_dot(ball.velocity)
        };
        let before = integral(arena.balls()[0]);
        for _ in 0..120 {
            let ball = run(&mut arena, 1);
            prop_assert_eq!(arena.approximations().next(), None);
            prop_assert!((integral(ball) - before).abs() < 1e-7 * (speed * speed + spin * spin));
        }
    }

    #[test]
    fn a_flipper_misses_no_ball_at_any_speed(spin in 2.0..5000.0, reach in 1.2..2.9_f64, bearing in 1.0..1.5) {
        let mut arena = arena(0.0, |_| {});
        add_driven(&mut arena, wall([0.0, 0.0], [3.0, 0.0]), |it| {
            (it.spin, it.pivot) = (spin, Some(DVec2::ZERO));
            it.limits = Some(Limits::Turn([0.0, 1.5]));
        });
        add_ball(&mut arena, DVec2::from_angle(bearing) * reach, DVec2::ZERO, 1.0);
        let arm = (reach * reach - 0.25 * 0.25_f64).sqrt();
        prop_assert!((run(&mut arena, 60).velocity.length() / (2.0 * spin * arm) - 1.0).abs() < 1e-6);
        let tip = arena.obstacles()[0].vertices()[1];
        prop_assert!(tip.abs_diff_eq(DVec2::from_angle(1.5) * 3.0, 1e-9));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn nothing_that_moves_drives_a_ball_out_of_a_closed_box(
        obstacles in prop::collection::vec((shape(), vector(6.0), -8.0..8.0), 1..3),
        count in 1..20_u32,
        restitution in prop_oneof![Just(1.0), Just(0.0), 0.0..1.0],
        gravity in prop_oneof![Just(0.0), Just(10.0)],
    ) {
        let bounds = Bounds::new(DVec2::splat(-2.0), DVec2::splat(2.0), Edges::Open);
        let mut arena = arena(gravity, |it| it.bounds = Some(bounds));
        let corners = [[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0]];
        for side in 0..4 {
            arena.add_obstacle(wall(corners[side], corners[(side + 1) % 4]));
        }
        for (obstacle, velocity, spin) in obstacles {
            add_driven(&mut arena, obstacle, |it| (it.velocity, it.spin) = (velocity, spin));
        }
        for index in 0..count {
            let cell = dvec2(f64::from(index % 5), f64::from(index / 5));
            add_ball(&mut arena, cell * 0.8 - 1.6, DVec2::ZERO, restitution);
        }
        for _ in 0..60 {
            arena.step();
            for ball in arena.balls() {
                prop_assert!(ball.position.abs().max_element() < 2.0 && ball.velocity.is_finite());
            }
        }
    }
}

#[test]
fn a_lift_carries_a_ball_exactly_and_throws_it_when_it_stops() {
    let mut arena = arena(10.0, |_| {});
    add_driven(&mut arena, wall([-1.0, 0.0], [1.0, 0.0]), |it| {
        it.velocity = dvec2(0.0, 4.0);
        it.limits = Some(Limits::Travel([0.0, 2.1]));
    });
    add_ball(&mut arena, dvec2(0.0, 0.25), DVec2::ZERO, 0.0);
    assert!((run(&mut arena, 30).position.y - 2.25).abs() < 1e-12);
    assert!(arena.contacts().all(|it| it.incoming.length() < 1e-12));
    // The lift stops at 0.525 s, within a step, and the ball flies on.
    let flight = 0.475;
    let height = 2.35 + 4.0 * flight - 5.0 * flight * flight;
    assert!((run(&mut arena, 30).position.y - height).abs() < 1e-9);
    assert_eq!(arena.approximations().next(), None);
}

#[test]
fn a_ball_slides_out_along_a_turning_rod_as_cosh() {
    let mut arena = arena(0.0, |_| {});
    add_driven(&mut arena, wall([0.0, -0.25], [50.0, -0.25]), |it| {
        (it.spin, it.pivot) = (2.0, Some(DVec2::ZERO));
    });
    add_ball(&mut arena, DVec2::X, DVec2::Y * 2.0, 0.0);
    let distance = run(&mut arena, 60).position.length();
    assert!(
        (distance / libm::cosh(2.0) - 1.0).abs() < 1e-3,
        "{distance}"
    );
    assert!(arena.approximations().eq([Approximation::Curve]));
}

#[test]
fn an_obstacle_leaves_a_limit_when_it_is_driven_back_and_slides_along_an_offset() {
    let mut arena = arena(0.0, |_| {});
    let mut drive = Drive::default();
    drive.limits = Some(Limits::Offset([dvec2(-1.0, -5.0), dvec2(1.0, 5.0)]));
    arena.add_obstacle(Obstacle::disc(DVec2::ZERO, 1.0).unwrap());
    for (velocity, end) in [
        (dvec2(7.0, 2.0), dvec2(1.0, 2.0)),
        (dvec2(-0.5, 9.0), dvec2(0.5, 5.0)),
    ] {
        drive.velocity = velocity;
        arena.set_drive(0, drive).unwrap();
        (0..60).for_each(|_| arena.step());
        assert!(arena.obstacles()[0].vertices()[0].abs_diff_eq(end, 1e-9));
    }
}

#[test]
fn a_moving_hazard_catches_a_ball_that_it_would_jump_over() {
    let mut arena = arena(0.0, |_| {});
    add_driven(
        &mut arena,
        Obstacle::hazard(dvec2(-5.0, 0.0), 0.1).unwrap(),
        |it| it.velocity.x = 600.0,
    );
    add_ball(&mut arena, DVec2::ZERO, DVec2::ZERO, 1.0);
    assert_eq!(run(&mut arena, 1).fate(), Fate::Caught);
}

#[test]
fn a_piston_that_crushes_a_ball_says_so() {
    let mut arena = arena(0.0, |_| {});
    arena.add_obstacle(wall([0.0, -1.0], [0.0, 1.0]));
    add_driven(&mut arena, wall([1.0, -1.0], [1.0, 1.0]), |it| {
        it.velocity.x = -1.0
    });
    add_ball(&mut arena, DVec2::X * 0.5, DVec2::ZERO, 0.0);
    assert!(run(&mut arena, 40).position.x > 0.0);
    assert!(
        arena
            .approximations()
            .any(|it| it == Approximation::Squeeze)
    );
    assert!(run(&mut arena, 80).position.x > 0.0);
}

#[test]
fn a_fast_drum_keeps_a_pile_inside() {
    for spin in [3.0, 12.0, 40.0] {
        let mut arena = arena(10.0, |_| {});
        let corners = [[3.0, 0.0], [0.0, 3.0], [-3.0, 0.0], [0.0, -3.0]];
        for side in 0..4 {
            add_driven(
                &mut arena,
                wall(corners[side], corners[(side + 1) % 4]),
                |it| {
                    it.spin = spin;
                    it.pivot = Some(DVec2::ZERO);
                },
            );
        }
        for index in 0..25 {
            let cell = dvec2(f64::from(index % 5), f64::from(index / 5));
            add_ball(&mut arena, cell * 0.55 - 1.1, DVec2::ZERO, 0.3);
        }
        run(&mut arena, 120);
        assert!(
            arena
                .balls()
                .iter()
                .all(|ball| ball.position.length() < 3.0),
            "{spin}"
        );
    }
}
