//! The track against closed forms and parry.

use std::f64::consts::{FRAC_PI_2, PI};

use carom::glam::{DQuat, DVec3, EulerRot, dvec3};
use carom::physics::track::shortcuts::{AngleSum, step_as_points};
use carom::physics::track::{Ball, Form, Partner, Piece, Settings, Track};
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::query::{self, ShapeCastOptions};
use parry3d_f64::shape;
use proptest::prelude::*;

use crate::seeded;

const G: f64 = 9.81;

fn track_of(pieces: impl IntoIterator<Item = Piece>, ball: Ball) -> Track {
    let mut track = Track::new(Settings::default()).unwrap();
    for piece in pieces {
        track.add_piece(piece);
    }
    track.add_ball(ball).unwrap();
    track
}

fn ramp(center: DVec3, size: DVec3, rotation: DQuat) -> Piece {
    Piece::new(Form::Ramp { size }, center, rotation).unwrap()
}

/// Its top is at y = 0, and it reaches 50 m from `x` each way.
fn floor(x: f64) -> Piece {
    ramp(
        dvec3(x, -0.5, 0.0),
        dvec3(100.0, 1.0, 100.0),
        DQuat::IDENTITY,
    )
}

fn ball(position: DVec3, velocity: DVec3, friction: f64) -> Ball {
    let mut ball = Ball::new(position, 0.25);
    (ball.velocity, ball.friction, ball.restitution) = (velocity, friction, 0.0);
    ball
}

fn after(track: &mut Track, seconds: f64) -> Ball {
    (0..(seconds / track.settings().dt).round() as usize).for_each(|_| track.step());
    track.balls()[0]
}

#[track_caller]
fn assert_near(got: f64, expected: f64, within: f64) {
    assert!((got - expected).abs() <= within, "{got} is not {expected}");
}

#[test]
fn on_a_slope_it_slides_skids_or_rolls_as_its_friction_decides() {
    let (slope, (sin, cos)) = (
        DQuat::from_rotation_y(1.0) * DQuat::from_rotation_z(-0.5),
        libm::sincos(0.5),
    );
    for (friction, gain, spin) in [
        (0.0, sin, 0.0),
        (0.1, sin - 0.1 * cos, 0.25 * cos),
        (1.0, 5.0 / 7.0 * sin, 5.0 / 7.0 * sin),
    ] {
        let start = ball(slope * dvec3(0.0, 0.75, 0.0), DVec3::ZERO, friction);
        let end = after(
            &mut track_of([ramp(DVec3::ZERO, dvec3(60.0, 1.0, 4.0), slope)], start),
            2.0,
        );
        assert_near(end.position.distance(start.position), 2.0 * G * gain, 1e-9);
        assert_near(end.spin.length() * 0.25, 2.0 * G * spin, 1e-9);
    }
}

#[test]
fn a_skid_ends_in_a_roll_at_five_sevenths_of_the_speed_and_joints_give_no_kick() {
    let tiles = (0..40).map(|index| {
        ramp(
            dvec3(0.7 * f64::from(index), -0.5, 0.0),
            dvec3(0.7, 1.0, 2.0),
            DQuat::IDENTITY,
        )
    });
    let mut start = ball(dvec3(0.0, 0.25, 0.0), dvec3(7.0, 0.0, 0.0), 0.3);
    start.restitution = 1.0;
    let end = after(&mut track_of(tiles, start), 4.0);
    assert!(
        end.velocity.abs_diff_eq(dvec3(5.0, 0.0, 0.0), 1e-9)
            && end.spin.abs_diff_eq(dvec3(0.0, 0.0, -20.0), 1e-8),
        "{end:?}"
    );
}

#[test]
fn a_start_that_is_rounded_into_a_gentle_slope_costs_no_speed() {
    let slope = DQuat::from_rotation_z(-0.02);
    let start = ball(slope * dvec3(0.0, 0.7499, 0.0), DVec3::ZERO, 0.0);
    let end = after(
        &mut track_of([ramp(DVec3::ZERO, dvec3(60.0, 1.0, 4.0), slope)], start),
        1.0,
    );
    assert_near(end.velocity.length(), G * libm::sin(0.02), 1e-9);
}

#[test]
fn rolling_resistance_stops_it_where_it_should() {
    let mut start = ball(dvec3(0.0, 0.25, 0.0), dvec3(2.0, 0.0, 0.0), 1.0);
    (start.spin.z, start.rolling_resistance) = (-8.0, 0.1);
    let end = after(&mut track_of([floor(0.0)], start), 5.0);
    assert_near(end.position.x, 2.0 * 1.4 / (0.1 * G), 1e-4);
    assert_near(end.velocity.length(), 0.0, 1e-9);
}

#[test]
fn an_elastic_ball_keeps_its_energy_and_a_dull_one_rests_in_a_narrow_wedge() {
    let mut bouncy = ball(dvec3(0.0, 3.0, 0.0), DVec3::X * 0.3, 0.0);
    bouncy.restitution = 1.0;
    let gravity = Settings::default().gravity;
    assert_near(
        after(&mut track_of([floor(0.0)], bouncy), 60.0).energy(gravity),
        bouncy.energy(gravity),
        1e-9,
    );

    let side = |sign: f64| {
        let turn = DQuat::from_rotation_z(sign * (FRAC_PI_2 - 0.05));
        ramp(turn * dvec3(0.0, -0.5, 0.0), dvec3(40.0, 1.0, 4.0), turn)
    };
    let end = after(
        &mut track_of(
            [side(1.0), side(-1.0)],
            ball(dvec3(0.05, 8.0, 0.0), DVec3::ZERO, 0.0),
        ),
        3.0,
    );
    assert!(
        end.position
            .abs_diff_eq(DVec3::Y * 0.25 / libm::sin(0.05), 1e-6)
            && end.velocity.length() < 1e-9,
        "{end:?}"
    );
}

#[test]
fn it_leaves_an_edge_at_the_angle_that_theory_gives() {
    // Sliding, cos θ = 2/3 at the moment that it leaves. Rolling, it is 10/17.
    for (friction, cosine, share_in_speed) in
        [(0.0, 2.0 / 3.0, 1.0), (1000.0, 10.0 / 17.0, 5.0 / 7.0)]
    {
        let end = after(
            &mut track_of(
                [floor(-50.0)],
                ball(dvec3(0.0, 0.25, 0.0), DVec3::X * 0.01, friction),
            ),
            2.0,
        );
        let speed = (2.0 * G * 0.25 * (1.0 - cosine) * share_in_speed).sqrt();
        assert_near(end.velocity.x, speed * cosine, 0.005);
    }
}

#[test]
fn it_orbits_a_funnel_at_the_speed_of_a_conical_pendulum() {
    let funnel = Piece::new(
        Form::Funnel {
            radius: 4.5,
            depth: 3.0,
            hole: 0.5,
        },
        DVec3::ZERO,
        DQuat::IDENTITY,
    )
    .unwrap();
    let center = dvec3(2.5, -1.5, 0.0) + dvec3(-0.6, 0.8, 0.0) * 0.25;
    let start = ball(center, DVec3::Z * (G * center.x * 0.75).sqrt(), 0.0);
    let mut track = track_of([funnel], start);
    for _ in 0..20 {
        let now = after(&mut track, 0.5);
        assert_near(now.position.y, center.y, 1e-3);
        assert_near(
            now.energy(DVec3::NEG_Y * G),
            start.energy(DVec3::NEG_Y * G),
            1e-6,
        );
    }
}

#[test]
fn it_goes_round_any_curve_and_comes_out_with_the_speed_of_its_drop() {
    for (turn, drop, bank) in [
        (PI, 0.0, 0.0),
        (-PI, 1.0, 0.0),
        (1.5 * PI, 1.5, 0.5),
        (-FRAC_PI_2, 0.0, 0.4),
    ] {
        let curve = Piece::new(
            Form::Curved {
                radius: 3.0,
                width: 0.9,
                turn,
                drop,
                bank,
            },
            DVec3::ZERO,
            DQuat::IDENTITY,
        )
        .unwrap();
        let [start, finish] = curve.ends();
        let outside = start.forward.cross(DVec3::Y) * 0.2 * turn.signum();
        let heading = start.forward - DVec3::Y * drop / (3.2 * turn.abs());
        let first = ball(
            start.point + DVec3::Y * 0.255 + outside,
            heading.normalize() * 5.0,
            0.0,
        );
        let mut track = track_of([curve], first);
        let is_out = |ball: &Ball| {
            ball.position.distance(finish.point) < 0.6
                && (ball.position - finish.point).dot(finish.forward) > 0.0
        };
        let last = (0..300)
            .map(|_| after(&mut track, 1.0 / 60.0))
            .find(is_out)
            .expect("it came off");
        assert_near(
            last.energy(DVec3::NEG_Y * G),
            first.energy(DVec3::NEG_Y * G),
            0.1,
        );
        assert!(
            last.velocity.normalize().dot(finish.forward) > 0.98,
            "{last:?}"
        );
    }
}

#[test]
fn two_balls_keep_their_momentum_and_take_the_smaller_restitution() {
    let (mut first, mut second) = (
        ball(DVec3::ZERO, DVec3::X * 300.0, 0.0),
        ball(DVec3::X * 2.0, DVec3::ZERO, 0.0),
    );
    (first.restitution, second.restitution, second.mass) = (1.0, 0.5, 2.0);
    let mut track = track_of([], first);
    track.add_ball(second).unwrap();
    assert_near(after(&mut track, 0.1).velocity.x, 0.0, 1e-9);
    assert_near(track.balls()[1].velocity.x, 150.0, 1e-9);
}

#[test]
fn a_ball_put_inside_a_piece_is_moved_clear_with_no_speed_and_a_piece_of_no_size_is_refused() {
    let end = after(
        &mut track_of([floor(0.0)], ball(dvec3(0.0, -0.2, 0.0), DVec3::ZERO, 0.0)),
        0.1,
    );
    assert!(end.position.abs_diff_eq(DVec3::Y * 0.25, 1e-9) && end.velocity.length() < 1e-9);
    let flat = Piece::new(
        Form::Ramp {
            size: dvec3(1.0, 0.0, 1.0),
        },
        DVec3::ZERO,
        DQuat::IDENTITY,
    );
    assert!(
        flat.unwrap_err()
            .to_string()
            .starts_with("`size` must be above zero")
    );
}

#[test]
fn the_point_ball_loses_by_its_formula_and_then_goes_through_the_floor() {
    let mut start = ball(dvec3(0.3, 1.0, 0.2), DVec3::ZERO, 0.0);
    start.restitution = 0.5;
    let mut track = track_of([floor(0.0)], start);
    let first_hit = (0..60).find_map(|_| {
        step_as_points(&mut track, AngleSum::Near);
        track.contacts().next()
    });
    let hit = first_hit.expect("a fall of 1 m should end within a second");
    assert_eq!(hit.partner, Partner::Piece(0));
    assert_near(hit.center.y, 0.0, 1e-12);
    assert_near(hit.outgoing.y, -hit.incoming.y / 2.0 - 0.05, 1e-12);

    // It bounces until a hit is so slow that the fixed loss sends it on downwards.
    let mut last_hit = hit;
    for _ in 0..600 {
        step_as_points(&mut track, AngleSum::Near);
        last_hit = track.contacts().next().unwrap_or(last_hit);
    }
    assert!(last_hit.outgoing.y < 0.0, "{last_hit:?}");
    assert_near(
        last_hit.outgoing.y,
        -last_hit.incoming.y / 2.0 - 0.05,
        1e-12,
    );
    // From the end of that step it falls freely.
    let falling_time = track.time() - (last_hit.time * 60.0).ceil() / 60.0;
    let end = track.balls()[0];
    assert_near(end.velocity.y, last_hit.outgoing.y - G * falling_time, 1e-9);
    assert!(
        end.position.y < -G * falling_time * falling_time / 2.0,
        "{end:?}"
    );
    assert!(end.position.y < -10.0, "{end:?}");
}

fn any_vector(reach: f64) -> impl Strategy<Value = DVec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(DVec3::from)
}

fn any_rotation() -> impl Strategy<Value = DQuat> {
    prop_oneof![any_vector(PI), any_vector(0.3)]
        .prop_map(|by| DQuat::from_euler(EulerRot::XYZ, by.x, by.y, by.z))
}

fn any_piece() -> impl Strategy<Value = Piece> {
    let form = prop_oneof![
        (0.5..6.0, 0.01..1.0, 0.5..6.0).prop_map(|size| Form::Ramp { size: size.into() }),
        (1.0..6.0, 0.5..2.0).prop_map(|(length, width)| Form::Straight { length, width }),
        (
            1.5..3.0,
            0.5..1.5,
            prop_oneof![-4.5..-1.0, 1.0..4.5],
            0.0..1.0,
            0.0..0.8
        )
            .prop_map(|(radius, width, turn, drop, bank)| Form::Curved {
                radius,
                width,
                turn,
                drop,
                bank
            }),
        (1.5..4.0, 0.5..3.0, 0.1..0.8).prop_map(|(radius, depth, hole)| Form::Funnel {
            radius,
            depth,
            hole
        }),
    ];
    (form, any_vector(3.0), any_rotation())
        .prop_map(|(form, center, rotation)| Piece::new(form, center, rotation).unwrap())
}

fn pose(center: DVec3, rotation: DQuat) -> Pose {
    Pose::from_parts(
        Vector::from_array(center.to_array()),
        Rotation::from_array(rotation.to_array()),
    )
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn sweeps_agree_with_parry(
        (size, rotation, radius) in (any_vector(4.0), any_rotation(), 0.02..1.5),
        (from, to) in (any_vector(6.0), any_vector(3.0)),
    ) {
        let size = size.abs() + 0.01;
        let (piece, cuboid) = (ramp(DVec3::ZERO, size, rotation), shape::Cuboid::new(Vector::from_array((size / 2.0).to_array())));
        prop_assume!(piece.distance(from) > radius);
        let (start, still, velocity) = (pose(from, DQuat::IDENTITY), pose(DVec3::ZERO, rotation), Vector::from_array((to - from).to_array()));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let theirs = query::cast_shapes(&start, velocity, &shape::Ball::new(radius), &still, Vector::ZERO, &cuboid, options).unwrap();
        let ours = piece.sweep(from, to, radius);
        prop_assert_eq!(ours.is_some(), theirs.is_some());
        if let Some((ours, theirs)) = ours.zip(theirs) {
            prop_assert!((ours.u - theirs.time_of_impact).abs() < 1e-5, "{ours:?} {theirs:?}");
            prop_assert!(ours.normal.abs_diff_eq(-DVec3::from(theirs.normal1.to_array()), 1e-2), "{ours:?} {theirs:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The pieces stand in a box of thin walls, which a ball that tunnelled would leave.
    #[test]
    fn on_random_tracks_the_ball_never_passes_through_or_gains_energy(
        pieces in prop::collection::vec(any_piece(), 1..8),
        (position, velocity) in (any_vector(2.0), prop_oneof![3 => any_vector(4.0), 1 => any_vector(150.0)]),
        (radius, restitution) in (0.05..0.6, prop_oneof![Just(0.0), Just(1.0), 0.0..1.0]),
        (friction, resistance) in (prop_oneof![Just(0.0), 0.0..1.5], prop_oneof![Just(0.0), 0.0..0.1]),
        dt in prop_oneof![3 => Just(1.0 / 60.0), 1 => 1.0 / 240.0..0.1],
    ) {
        let (mut settings, mut ball) = (Settings::default(), Ball::new(position + DVec3::Y * 3.0, radius));
        settings.dt = dt;
        (ball.velocity, ball.restitution, ball.friction, ball.rolling_resistance) = (velocity, restitution, friction, resistance);
        prop_assume!(pieces.iter().all(|piece| piece.distance(ball.position) > radius));
        let wall = |out: DVec3| ramp(out * 6.0, DVec3::splat(13.0) - out.abs() * 12.99, DQuat::IDENTITY);
        let mut track = Track::new(settings).unwrap();
        for piece in pieces.into_iter().chain(DVec3::AXES.into_iter().flat_map(|axis| [wall(axis), wall(-axis)])) {
            track.add_piece(piece);
        }
        track.add_ball(ball).unwrap();
        for step in 0..300 {
            let before = track.balls()[0];
            track.step();
            let now = track.balls()[0];
            let (old, new) = (before.energy(settings.gravity), now.energy(settings.gravity));
            prop_assert!(new <= old + 1e-9 * (1.0 + old.abs()), "step {step}: {old} to {new}, with {:?}", track.approximations().collect::<Vec<_>>());
            prop_assert!(now.position.abs().max_element() < 6.0, "step {step}: {now:?}");
            let has_bounced = track.contacts().any(|contact| contact.is_impact);
            for piece in track.pieces() {
                prop_assert!(piece.distance(now.position) > 0.998 * radius, "step {step}: {now:?} is {} from {:?}", piece.distance(now.position), piece.form());
                let is_chord_close = !has_bounced && before.velocity.distance(now.velocity) * dt < radius;
                prop_assert!(!is_chord_close || piece.sweep(before.position, now.position, radius / 10.0).is_none(), "step {step}");
            }
        }
    }
}
