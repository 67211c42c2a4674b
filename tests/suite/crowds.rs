//! Crowds in the arena and on the track: symmetries, conservation laws and classroom experiments.

use std::f64::consts::{PI, TAU};

use carom::glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use carom::physics::Approximation;
use carom::physics::arena::{Arena, Ball, Bounds, Edges, Obstacle, Settings, Verdict};
use carom::physics::track::{self, Form, Piece, Track};
use proptest::prelude::*;

use crate::seeded;

const G: f64 = 10.0;

/// An arena before it is built, so that it can be mirrored, shuffled or scaled.
#[derive(Clone, Debug)]
struct Layout {
    gravity: DVec2,
    walls: Vec<[DVec2; 2]>,
    balls: Vec<Ball>,
}

impl Layout {
    fn on_floor(balls: Vec<Ball>) -> Self {
        Self {
            gravity: dvec2(0.0, -G),
            walls: vec![[dvec2(-500.0, 0.0), dvec2(500.0, 0.0)]],
            balls,
        }
    }

    fn in_box(width: f64, balls: Vec<Ball>) -> Self {
        let mut layout = Self::on_floor(balls);
        for x in [0.0, width] {
            layout.walls.push([dvec2(x, 0.0), dvec2(x, 500.0)]);
        }
        layout
    }

    fn transformed(&self, factors: DVec2) -> Self {
        let mut layout = self.clone();
        layout.gravity *= factors;
        for end in layout.walls.iter_mut().flatten() {
            *end *= factors;
        }
        for ball in &mut layout.balls {
            ball.position *= factors;
            ball.velocity *= factors;
            ball.radius *= factors.y;
        }
        layout
    }

    fn build(&self) -> Arena {
        let mut settings = Settings::default();
        settings.gravity = self.gravity;
        let mut arena = Arena::new(settings).unwrap();
        for &[a, b] in &self.walls {
            arena.add_obstacle(Obstacle::wall(a, b, 0.0).unwrap());
        }
        for &ball in &self.balls {
            arena.add_ball(ball).unwrap();
        }
        arena
    }

    fn after(&self, steps: u32) -> Arena {
        let mut arena = self.build();
        (0..steps).for_each(|_| arena.step());
        arena
    }

    /// The arena after each step, for as long as those are exact.
    fn exact_run(&self, most_steps: usize) -> Vec<Arena> {
        let mut arena = self.build();
        let step = || {
            arena.step();
            arena
                .approximations()
                .next()
                .is_none()
                .then(|| arena.clone())
        };
        std::iter::from_fn(step).take(most_steps).collect()
    }
}

fn ball(position: DVec2, velocity: DVec2, mass: f64, restitution: f64) -> Ball {
    let mut ball = Ball::new(position, 0.5);
    ball.velocity = velocity;
    ball.mass = mass;
    ball.restitution = restitution;
    ball
}

fn energy(arena: &Arena) -> f64 {
    let gravity = arena.settings().gravity;
    let per_kg = |ball: &Ball| ball.velocity.length_squared() / 2.0 - gravity.dot(ball.position);
    arena.balls().iter().map(|it| it.mass * per_kg(it)).sum()
}

fn momentum(arena: &Arena) -> DVec2 {
    arena.balls().iter().map(|it| it.velocity * it.mass).sum()
}

fn vector(size: f64) -> impl Strategy<Value = DVec2> {
    [-size..size, -size..size].prop_map(DVec2::from)
}

/// Balls on some of the points of a honeycomb in a V, so that many touch and many impacts come at once.
fn rack() -> impl Strategy<Value = Layout> {
    let velocity = prop_oneof![2 => Just(DVec2::ZERO), 1 => vector(6.0)];
    let mass = prop_oneof![Just(1.0), 0.1..10.0];
    let restitution = prop_oneof![Just(1.0), Just(0.0), 0.3..1.0];
    let place = prop::option::weighted(0.7, (velocity, mass, restitution));
    (prop::collection::vec(place, 15), any::<bool>()).prop_map(|(places, has_gravity)| {
        let rise = 0.75_f64.sqrt();
        let row = |row: u8| {
            (0..=row).map(move |it| {
                dvec2(
                    f64::from(it) - f64::from(row) / 2.0,
                    1.0 + f64::from(row) * rise,
                )
            })
        };
        let points = (0..5)
            .flat_map(row)
            .map(|point| point + DVec2::Y * if has_gravity { 2.0 } else { 0.0 });
        let at_point = |(point, place): (DVec2, Option<_>)| {
            place.map(|(velocity, mass, restitution)| ball(point, velocity, mass, restitution))
        };
        Layout {
            gravity: dvec2(0.0, if has_gravity { -G } else { 0.0 }),
            walls: [-5.0, 5.0]
                .map(|x| [DVec2::ZERO, dvec2(x, 10.0 * rise)])
                .to_vec(),
            balls: points.zip(places).filter_map(at_point).collect(),
        }
    })
}

/// Compares two runs ball by ball, after `restore` has undone the difference between their layouts.
fn assert_alike(first: &Layout, second: &Layout, restore: impl Fn(&[Ball]) -> Vec<[DVec2; 2]>) {
    const STEPS: usize = 12;
    for (ours, theirs) in first.exact_run(STEPS).iter().zip(second.exact_run(STEPS)) {
        for (ball, [position, velocity]) in ours.balls().iter().zip(restore(theirs.balls())) {
            assert!(
                ball.position.abs_diff_eq(position, 1e-6),
                "{ball:?} is not at {position}"
            );
            assert!(
                ball.velocity.abs_diff_eq(velocity, 1e-6),
                "{ball:?} does not go at {velocity}"
            );
        }
    }
}

fn divided(balls: &[Ball], factors: DVec2) -> Vec<[DVec2; 2]> {
    let state = |ball: &Ball| [ball.position / factors, ball.velocity / factors];
    balls.iter().map(state).collect()
}

fn heap(count: u32, columns: u32, jitter: f64) -> Layout {
    let at = |index: u32| {
        let shake = 0.1 * (f64::from(index) * jitter).fract();
        let cell = dvec2(f64::from(index % columns), f64::from(index / columns));
        let mut ball = ball(cell * 1.15 + dvec2(0.7 + shake, 1.0), DVec2::ZERO, 1.0, 0.5);
        // Equal balls may or may not fall into a honeycomb, on the least difference in rounding.
        ball.radius = if index.is_multiple_of(3) { 0.4 } else { 0.5 };
        ball
    };
    Layout::in_box(1.2 * f64::from(columns), (0..count).map(at).collect())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn mirroring_a_scene_mirrors_the_result(layout in rack()) {
        let mirror = dvec2(-1.0, 1.0);
        assert_alike(&layout, &layout.transformed(mirror), |balls| divided(balls, mirror));
    }

    #[test]
    fn the_order_of_the_bodies_changes_nothing(layout in rack(), keys in any::<[u8; 15]>()) {
        let mut order: Vec<usize> = (0..layout.balls.len()).collect();
        order.sort_by_key(|&ball| keys[ball]);
        let mut shuffled = layout.clone();
        shuffled.walls.reverse();
        shuffled.balls = order.iter().map(|&ball| layout.balls[ball]).collect();
        assert_alike(&layout, &shuffled, |balls| {
            let mut restored = vec![[DVec2::ZERO; 2]; balls.len()];
            for (&place, ball) in order.iter().zip(balls) {
                restored[place] = [ball.position, ball.velocity];
            }
            restored
        });
    }

    #[test]
    fn scaling_a_scene_scales_the_result(layout in rack(), is_larger in any::<bool>()) {
        let factors = DVec2::splat(if is_larger { 1e3 } else { 1e-3 });
        assert_alike(&layout, &layout.transformed(factors), |balls| divided(balls, factors));
    }

    #[test]
    fn touching_balls_keep_their_momentum_and_gain_no_energy(mut layout in rack()) {
        layout.walls.clear();
        layout.gravity = DVec2::ZERO;
        let (start, end) = (layout.build(), layout.after(30));
        prop_assert!(momentum(&end).abs_diff_eq(momentum(&start), 1e-9));
        prop_assert!(energy(&end) <= energy(&start) * (1.0 + 1e-9));
    }

    #[test]
    fn touching_elastic_balls_keep_their_energy(mut layout in rack()) {
        layout.balls.iter_mut().for_each(|ball| ball.restitution = 1.0);
        let before = energy(&layout.build());
        let run = layout.exact_run(30);
        prop_assert_eq!(run.len(), 30);
        prop_assert!((energy(&run[29]) - before).abs() <= 1e-6 * before);
    }

    #[test]
    fn a_ball_on_a_track_does_what_it_does_in_the_arena(layout in rack()) {
        let layout = Layout::on_floor(layout.balls);
        let mut track = flat_track(layout.balls.iter().map(|ball| {
            let mut sphere = track::Ball::new(ball.position.extend(0.0), ball.radius);
            sphere.velocity = ball.velocity.extend(0.0);
            sphere.mass = ball.mass;
            sphere.restitution = ball.restitution;
            sphere
        }), 1.0 / 60.0);
        for arena in layout.exact_run(24) {
            track.step();
            for (disc, sphere) in arena.balls().iter().zip(track.balls()) {
                prop_assert!(sphere.position.abs_diff_eq(disc.position.extend(0.0), 1e-6));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn balls_that_settle_never_gain_energy_or_sink(mut layout in rack()) {
        layout.gravity = dvec2(0.0, -G);
        let mut arena = layout.build();
        let start = energy(&arena);
        for _ in 0..240 {
            arena.step();
            prop_assert!(energy(&arena) <= start * (1.0 + 1e-6));
            for contact in arena.contacts() {
                prop_assert!(contact.depth < 0.05, "{contact:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn a_pile_is_as_high_at_any_scale(jitter in 0.1..0.9) {
        let height = |scale: f64| {
            let arena = heap(300, 14, jitter).transformed(DVec2::splat(scale)).after(480);
            let heights = arena.balls().iter().map(|ball| ball.position.y / scale);
            2.0 * heights.sum::<f64>() / 300.0
        };
        let in_metres = height(1.0);
        // Discs in a honeycomb cover π / √12 of the plane, and at random about 0.84.
        let area = PI * (200.0 * 0.25 + 100.0 * 0.16);
        prop_assert!((0.8..0.91).contains(&(area / (16.8 * in_metres))), "{in_metres}");
        for scale in [1e-3, 1e3] {
            prop_assert!((height(scale) / in_metres - 1.0).abs() < 0.02);
        }
    }
}

#[test]
fn two_balls_and_a_wall_count_out_pi() {
    for (mass, digits) in [(1.0, 3), (1e2, 31), (1e4, 314), (1e6, 3141)] {
        let light = ball(dvec2(2.0, 0.5), DVec2::ZERO, 1.0, 1.0);
        let heavy = ball(dvec2(4.0, 0.5), DVec2::NEG_X, mass, 1.0);
        let mut arena = Layout::in_box(400.0, vec![light, heavy]).build();
        let mut impacts = 0;
        for _ in 0..1800 {
            arena.step();
            assert_eq!(arena.approximations().next(), None);
            impacts += arena.impacts().count();
        }
        assert_eq!(impacts, digits);
    }
}

#[test]
fn a_long_cradle_passes_the_whole_blow_along() {
    let at = |index: u32| {
        ball(
            dvec2(f64::from(index) * 0.5 - 300.0, 0.25),
            DVec2::ZERO,
            1.0,
            1.0,
        )
    };
    let mut balls: Vec<Ball> = (0..1100).map(at).collect();
    balls.iter_mut().for_each(|ball| ball.radius = 0.25);
    balls[0].velocity.x = 2.0;
    let run = Layout::on_floor(balls).exact_run(3);
    let (last, rest) = run[2].balls().split_last().unwrap();
    assert!((last.velocity.x - 2.0).abs() < 1e-9);
    assert!(rest.iter().all(|ball| ball.velocity.length() < 1e-9));
}

#[test]
fn a_ball_holds_up_one_ten_thousand_times_as_heavy() {
    let light = ball(dvec2(0.0, 0.5), DVec2::ZERO, 1.0, 0.5);
    let heavy = ball(dvec2(0.0, 2.5), DVec2::ZERO, 1e4, 0.5);
    let run = Layout::on_floor(vec![light, heavy]).exact_run(300);
    for (ball, height) in run[299].balls().iter().zip([0.5, 1.5]) {
        assert!((ball.position.y - height).abs() < 1e-7 && ball.velocity.length() < 1e-9);
    }
}

#[test]
fn a_pile_holds_up_a_ball_ten_thousand_times_as_heavy() {
    let mut layout = heap(300, 5, 0.37);
    let mut lid = ball(dvec2(3.0, 75.0), DVec2::ZERO, 1e4, 0.0);
    lid.radius = 2.9;
    layout.balls.push(lid);
    let arena = layout.after(900);
    assert!(arena.approximations().any(|it| it == Approximation::Pile));
    let lid = arena.balls()[300];
    // Packed as tightly as can be, the small balls reach 38 m.
    assert!(
        lid.position.y > 38.0 + 2.9 && lid.velocity.length() < 0.05,
        "{lid:?}"
    );
}

#[test]
fn a_ball_that_slides_off_another_keeps_their_energy_and_momentum() {
    let below = ball(dvec2(0.0, 0.5), DVec2::ZERO, 2.0, 0.0);
    let above = ball(
        below.position + DVec2::from_angle(1.5),
        DVec2::ZERO,
        1.0,
        0.0,
    );
    let mut arena = Layout::on_floor(vec![below, above]).build();
    let start = energy(&arena);
    let mut was_stepped = false;
    while arena.balls()[1].position.y > 0.7 {
        arena.step();
        was_stepped |= arena.approximations().eq([Approximation::Curve]);
        assert!((energy(&arena) - start).abs() < 1e-9 && momentum(&arena).x.abs() < 1e-9);
    }
    assert!(was_stepped);
    // They part at the cosine c for which c³ m / (M + m) − 3 c + 2 cos θ₀ = 0, which is found by iterating.
    let start_cosine = DVec2::from_angle(1.5).y;
    let cosine = (0..50).fold(0.5, |c: f64, _| {
        (c * c * c / 3.0 + 2.0 * start_cosine) / 3.0
    });
    let speed = (G * cosine).sqrt() * cosine / 3.0;
    assert!(
        (arena.balls()[0].velocity.x + speed).abs() < 1e-3 * speed,
        "{:?} {speed}",
        arena.balls()
    );
}

#[test]
fn a_curve_of_short_walls_keeps_the_energy_of_a_ball_that_does_not_bounce() {
    let point = |index: u32| DVec2::from_angle(PI + PI * f64::from(index) / 128.0) * 5.0;
    let middle = point(20).midpoint(point(21));
    let layout = Layout {
        gravity: dvec2(0.0, -G),
        walls: (0..128).map(|it| [point(it), point(it + 1)]).collect(),
        balls: vec![ball(
            middle - middle.normalize() * 0.5,
            DVec2::ZERO,
            1.0,
            0.0,
        )],
    };
    assert!((energy(&layout.after(900)) - energy(&layout.build())).abs() < 1e-6);
}

#[test]
fn a_gas_under_gravity_is_exact_at_any_size() {
    let mut settings = Settings::default();
    settings.bounds = Some(Bounds::new(DVec2::ZERO, dvec2(60.0, 40.0), Edges::Bounce));
    let mut arena = Arena::new(settings).unwrap();
    for index in 0..1500 {
        let cell = dvec2(f64::from(index % 60), f64::from(index / 60));
        let mut ball = Ball::new(cell + 0.5, 0.2);
        ball.velocity = DVec2::from_angle(TAU * (f64::from(index) * 0.618).fract()) * 3.0;
        arena.add_ball(ball).unwrap();
    }
    let start = energy(&arena);
    for _ in 0..120 {
        arena.step();
        assert_eq!(arena.approximations().next(), None);
    }
    assert!((energy(&arena) / start - 1.0).abs() < 1e-10);
}

/// Lehtihet and Miller (1986): the hop from side to side of a wedge is stable only if it is under 90° wide.
#[test]
fn under_gravity_a_loop_counts_only_in_a_narrow_wedge() {
    for (half_angle, is_stable) in [(25.0, true), (40.0, true), (47.0, false), (60.0, false)] {
        let side = DVec2::from_angle(f64::to_radians(90.0 - half_angle));
        let normal = side.perp();
        let start = side * 4.0 + normal * 0.5;
        // Its range, 2 vₓ v_y / g, must be twice its distance from the middle.
        let speed = (G * start.x / (-normal.x * normal.y)).sqrt();
        let layout = Layout {
            gravity: dvec2(0.0, -G),
            walls: vec![
                [DVec2::ZERO, side * 20.0],
                [DVec2::ZERO, side * dvec2(-20.0, 20.0)],
            ],
            balls: vec![ball(start, normal * speed, 1.0, 1.0)],
        };
        let verdict = layout.after(420).verdict();
        assert_eq!(
            matches!(verdict, Verdict::Loop(_)),
            is_stable,
            "{half_angle}°"
        );
    }
}

fn flat_track(balls: impl IntoIterator<Item = track::Ball>, dt: f64) -> Track {
    let mut settings = track::Settings::default();
    settings.gravity = dvec3(0.0, -G, 0.0);
    settings.dt = dt;
    let mut track = Track::new(settings).unwrap();
    let size = dvec3(1000.0, 2.0, 1000.0);
    track.add_piece(Piece::new(Form::Ramp { size }, DVec3::NEG_Y, DQuat::IDENTITY).unwrap());
    for ball in balls {
        track.add_ball(ball).unwrap();
    }
    track
}

#[test]
fn on_a_track_a_ball_bounces_off_a_resting_one_whatever_the_step() {
    for steps in [1, 10, 60] {
        let balls = [0.5, 5.0].map(|height| track::Ball::new(DVec3::Y * height, 0.5));
        let mut track = flat_track(balls, 1.0 / f64::from(steps));
        (0..steps).for_each(|_| track.step());
        // It falls 3.5 m, and comes back up as it went down.
        let time_left = 2.0 * (7.0 / G).sqrt() - 1.0;
        assert!(
            (track.balls()[1].position.y - (5.0 - G * time_left * time_left / 2.0)).abs() < 1e-7
        );
    }
}

#[test]
fn on_a_track_a_skid_is_as_long_as_the_textbook_says_whatever_the_step() {
    for steps in [1, 7, 120] {
        let mut ball = track::Ball::new(DVec3::Y * 0.5, 0.5);
        ball.velocity.x = 7.0;
        ball.friction = 0.3;
        let mut track = flat_track([ball], 2.0 / f64::from(steps));
        for _ in 0..steps {
            track.step();
            assert_eq!(track.approximations().next(), None);
        }
        // It slows from 7 m/s to 5 at μ g, and then rolls.
        let skid = 2.0 / (0.3 * G);
        assert!((track.balls()[0].position.x - (6.0 * skid + 5.0 * (2.0 - skid))).abs() < 1e-7);
    }
}

#[test]
fn on_a_track_a_gas_of_more_than_a_thousand_keeps_its_energy() {
    let at = |index: u32| {
        let cell = dvec3(
            f64::from(index % 11),
            f64::from(index / 121),
            f64::from(index / 11 % 11),
        );
        let mut ball = track::Ball::new(cell + 0.5, 0.3);
        ball.velocity = DVec2::from_angle(f64::from(index)).extend(1.0) * 3.0;
        ball
    };
    let mut track = flat_track((0..1100).map(at), 1.0 / 60.0);
    let energy = |track: &Track| -> f64 {
        track
            .balls()
            .iter()
            .map(|it| it.energy(dvec3(0.0, -G, 0.0)))
            .sum()
    };
    let start = energy(&track);
    (0..60).for_each(|_| track.step());
    assert!((energy(&track) / start - 1.0).abs() < 1e-9);
}
