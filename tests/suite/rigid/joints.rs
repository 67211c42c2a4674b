//! Springs, rods, ropes, hinges and hands.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use carom::glam::{DVec2, dvec2};
use carom::physics::Approximation;
use carom::physics::rigid::{End, Link, Motor, RigidError};
use proptest::prelude::*;

use super::*;
use crate::seeded;

const ORIGIN: End = End::Fixed(DVec2::ZERO);
const FREE_HINGE: Link = Link::Hinge {
    limits: None,
    motor: None,
};

/// Of a pendulum of this length, at any amplitude, by the arithmetic-geometric mean.
fn period(length: f64, amplitude: f64) -> f64 {
    let mut a = 1.0;
    let mut b = libm::cos(amplitude / 2.0);
    for _ in 0..20 {
        (a, b) = (f64::midpoint(a, b), (a * b).sqrt());
    }
    TAU * (length / G).sqrt() / a
}

fn spring(stiffness: f64, length: f64, damping: f64) -> Link {
    Link::Spring {
        stiffness,
        length,
        damping,
    }
}

/// A plank from the origin to (2, 0), hinged at the origin. Its inertia about that is 1.3367.
fn flipper(gravity: f64, limits: Option<[f64; 2]>, motor: Option<Motor>) -> World {
    let mut world = world_with(gravity, |_| ());
    add_crate(&mut world, DVec2::X, dvec2(2.0, 0.2), |it| {
        it.restitution = 1.0
    });
    let link = Link::Hinge { limits, motor };
    world
        .add_joint(End::On(0, DVec2::ZERO), ORIGIN, link)
        .unwrap();
    world
}

const FLIPPER_INERTIA: f64 = 1.0 + (4.0 + 0.04) / 12.0;

fn chain(links: usize, heading: DVec2, load: f64) -> World {
    let mut world = sky();
    for link in 0..links {
        let at = heading * 0.5 * (link + 1) as f64;
        add_ball(&mut world, at, 0.1, |it| {
            it.mass = if link + 1 == links { load } else { 1.0 }
        });
        let above = link.checked_sub(1).map_or(ORIGIN, End::Center);
        world
            .add_joint(End::Center(link), above, Link::Rod(0.5))
            .unwrap();
    }
    world
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_pendulum_keeps_its_period(length in 0.3..6.0, amplitude in 0.1..2.6_f64, is_rope: bool) {
        let amplitude = if is_rope { amplitude / 2.0 } else { amplitude };
        let period = period(length, amplitude);
        let mut world = world_with(G, |it| it.dt = period / (period * 60.0 / 4.0).round() / 4.0);
        let start = DVec2::from_angle(amplitude - FRAC_PI_2) * length;
        add_ball(&mut world, start, 0.1, |_| ());
        let link = if is_rope { Link::Rope(length) } else { Link::Rod(length) };
        world.add_joint(End::Center(0), ORIGIN, link).unwrap();
        assert_at(run(&mut world, 5.0 * period).position, start, 1e-3 * length);
        // At the bottom it is at its fastest, so an error in the period shows the most.
        assert_near(run(&mut world, period / 4.0).position.x / start.x, 0.0, 0.04);
        let tension = G * (3.0 - 2.0 * libm::cos(amplitude));
        assert_near(world.joints()[0].force().length() / tension, 1.0, 0.01);
    }

    #[test]
    fn a_hinged_plank_swings_as_a_compound_pendulum(steps in 60..200) {
        let half_period = period(FLIPPER_INERTIA, FRAC_PI_2) / 2.0;
        let mut world = flipper(G, None, None);
        let mut settings = world.settings();
        settings.dt = half_period / f64::from(2 * steps);
        world.set_settings(settings).unwrap();
        assert_near(run(&mut world, half_period / 2.0).angle, -FRAC_PI_2, 1e-3);
        assert_near(run(&mut world, half_period / 2.0).angle, -PI, 1e-3);
    }

    #[test]
    fn a_damped_spring_follows_its_closed_form(stiffness in 1.0..3000.0_f64, mass in 0.5..5.0_f64, ratio in 0.0..0.3_f64) {
        let reduced_mass: f64 = mass / (1.0 + mass);
        let rate = (stiffness / reduced_mass).sqrt();
        let mut world = space();
        add_ball(&mut world, DVec2::ZERO, 0.1, |_| ());
        add_ball(&mut world, dvec2(4.0, 0.0), 0.1, |it| it.mass = mass);
        let link = spring(stiffness, 3.0, 2.0 * ratio * rate * reduced_mass);
        world.add_joint(End::Center(0), End::Center(1), link).unwrap();
        let first = run(&mut world, 1.0);
        let damped = rate * (1.0 - ratio * ratio).sqrt();
        let swing = libm::cos(damped) + ratio * rate / damped * libm::sin(damped);
        let stretch = world.bodies()[1].position.x - first.position.x - 3.0;
        assert_near(stretch, libm::exp(-ratio * rate) * swing, 0.01);
        assert_at(world.momentum(), DVec2::ZERO, 1e-9);
    }

    #[test]
    fn a_chain_holds_and_swings_a_heavy_load(load in 1.0..300.0, angle in 0.0..1.2) {
        let mut world = chain(10, DVec2::from_angle(angle - FRAC_PI_2), load);
        let start = world.energy();
        watch(&mut world, 3.0, |it| {
            let length: f64 = it.joints().iter().map(|it| it.ends()[0].distance(it.ends()[1])).sum();
            assert_near(length, 5.0, 2e-3);
            assert_near(it.energy() / start, 1.0, 5e-3);
        });
    }

    #[test]
    fn a_motor_uses_no_more_than_its_torque_and_stops_at_its_limit(torque in 1.0..8.0, speed in 4.0..9.0) {
        let mut world = flipper(0.0, Some([0.0, 1.0]), Some(Motor::new(speed, torque)));
        let early = run(&mut world, 0.25);
        assert_near(early.spin, torque * 0.25 / FLIPPER_INERTIA, 1e-3);
        assert_near(world.joints()[0].torque(), torque, 1e-6);
        let end = run(&mut world, 2.0);
        assert_near(end.angle, 1.0, 1e-3);
        assert_near(end.spin, 0.0, 1e-6);
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy_for_two_minutes() {
    let mut world = sky();
    add_ball(&mut world, dvec2(1.0, 0.0), 0.05, |_| ());
    add_ball(&mut world, dvec2(1.0, 1.0), 0.05, |_| ());
    world
        .add_joint(End::Center(0), ORIGIN, Link::Rod(1.0))
        .unwrap();
    world
        .add_joint(End::Center(1), End::Center(0), Link::Rod(1.0))
        .unwrap();
    // It has 40 J more than it would have at rest.
    let error = energy_error(&mut world, 120.0) / 40.0;
    assert!(error < 0.01, "{error}");
}

#[test]
fn a_rope_is_slack_and_then_stops_a_fall_dead() {
    let mut world = sky();
    add_ball(&mut world, dvec2(0.0, -1.0), 0.1, |_| ());
    world
        .add_joint(End::Center(0), ORIGIN, Link::Rope(5.0))
        .unwrap();
    assert_near(run(&mut world, 0.5).position.y, -2.25, 1e-12);
    assert_eq!(world.joints()[0].force(), DVec2::ZERO);
    assert_near(run(&mut world, 1.0).position.y, -5.0, 1e-3);
    assert_at(world.joints()[0].force(), dvec2(0.0, G), 1e-3);
}

#[test]
fn a_hinge_bears_a_weight_at_its_limit_and_a_strong_motor_lifts_it() {
    let mut world = flipper(G, Some([0.0, 1.0]), None);
    assert_near(run(&mut world, 1.0).angle, 0.0, 1e-4);
    assert_at(world.joints()[0].force(), dvec2(0.0, G), 1e-3);
    assert_near(world.joints()[0].torque(), G, 1e-3);

    let mut world = flipper(G, None, Some(Motor::new(2.0, f64::INFINITY)));
    assert_near(run(&mut world, 10.0).angle, 20.0, 1e-3);
}

#[test]
fn a_motor_that_starts_at_once_strikes_a_ball_and_does_not_pass_it() {
    let mut world = flipper(0.0, Some([0.0, 1.0]), Some(Motor::new(40.0, 1e6)));
    add_ball(&mut world, dvec2(1.5, 0.5), 0.1, |it| it.mass = 0.001);
    run(&mut world, 0.2);
    let speed = world.bodies()[1].velocity.length();
    assert_near(speed / (2.0 * 40.0 * 1.568), 1.0, 0.02);
}

#[test]
fn a_cradle_on_rods_swings_only_its_end_balls() {
    let mut world = sky();
    for place in 0..5 {
        let pivot = dvec2(place as f64, 0.0);
        let angle = if place == 0 { -2.3 } else { -FRAC_PI_2 };
        add_ball(
            &mut world,
            pivot + DVec2::from_angle(angle) * 3.0,
            0.5,
            |_| (),
        );
        world
            .add_joint(End::Center(place), End::Fixed(pivot), Link::Rod(3.0))
            .unwrap();
    }
    let start = world.energy();
    watch(&mut world, 10.0, |it| {
        assert_near(it.energy(), start, 0.02);
        assert_at(it.bodies()[2].position, dvec2(2.0, -3.0), 0.01);
    });
}

#[test]
fn a_bridge_sags_and_settles_under_a_load() {
    let mut world = sky();
    for plank in 0..12 {
        let start = dvec2(plank as f64, 0.0);
        add_crate(&mut world, start + dvec2(0.5, 0.0), dvec2(1.0, 0.2), |_| ());
        let before = if plank == 0 {
            ORIGIN
        } else {
            End::On(plank - 1, start)
        };
        world
            .add_joint(End::On(plank, start), before, FREE_HINGE)
            .unwrap();
    }
    let far = dvec2(12.0, 0.0);
    world
        .add_joint(End::On(11, far), End::Fixed(far), FREE_HINGE)
        .unwrap();
    let load = add_crate(&mut world, dvec2(6.0, 2.0), DVec2::ONE, |it| it.mass = 20.0);
    // It is dead straight, so it could only hold with an endless tension.
    let start = world.energy();
    watch(&mut world, 5.0, |it| {
        assert!(it.energy() <= start + 1.0);
        for joint in it.joints() {
            assert_at(joint.ends()[0], joint.ends()[1], 0.01);
        }
    });
    assert_near(world.bodies()[load].position.y, 0.4, 0.2);
}

#[test]
fn joints_that_cannot_all_hold_come_to_rest_as_near_as_they_can() {
    let mut world = sky();
    add_crate(&mut world, dvec2(0.5, -1.0), DVec2::ONE, |_| ());
    for x in [-3.0, 3.0] {
        world
            .add_joint(End::Center(0), End::Fixed(dvec2(x, 0.0)), Link::Rope(1.0))
            .unwrap();
    }
    // Anywhere on the line between the two ends is as near as any other.
    let settled = run(&mut world, 5.0).position;
    assert!(settled.x.abs() < 2.0 && settled.y.abs() < 0.05, "{settled}");
    watch(&mut world, 5.0, |it| {
        assert_at(it.bodies()[0].position, settled, 0.01);
        assert!(it.bodies()[0].velocity.length() < 0.1);
    });
}

#[test]
fn a_spring_that_is_too_stiff_for_the_step_is_softened_and_says_so() {
    let mut world = sky();
    add_ball(&mut world, dvec2(0.0, -1.1), 0.1, |it| it.mass = 1e-3);
    world
        .add_joint(End::Center(0), ORIGIN, spring(1e9, 1.0, 0.0))
        .unwrap();
    watch(&mut world, 0.2, |it| {
        assert_near(it.bodies()[0].position.y, -1.0, 0.11);
        assert!(it.approximations().any(|it| it == Approximation::Spring));
    });
}

#[test]
fn bad_joints_are_refused() {
    let mut world = flipper(G, None, None);
    let on_itself = world.add_joint(End::Center(0), End::On(0, DVec2::ZERO), Link::Rod(1.0));
    assert_eq!(on_itself, Err(RigidError::SameEnds));
    assert_eq!(
        world.add_joint(ORIGIN, ORIGIN, FREE_HINGE),
        Err(RigidError::SameEnds)
    );
    assert_eq!(
        world.add_joint(End::Center(7), ORIGIN, FREE_HINGE),
        Err(RigidError::NoSuchBody)
    );
    let backwards = Link::Hinge {
        limits: Some([1.0, 0.0]),
        motor: None,
    };
    for link in [
        Link::Rod(0.0),
        Link::Rope(f64::NAN),
        spring(-1.0, 1.0, 0.0),
        backwards,
    ] {
        assert!(world.add_joint(End::Center(0), ORIGIN, link).is_err());
    }
    assert_eq!(world.joints().len(), 1);
}

#[test]
fn a_push_or_a_force_off_centre_turns_a_body() {
    let mut world = space();
    add_crate(&mut world, DVec2::ZERO, dvec2(2.0, 1.0), |it| {
        it.mass = 12.0
    });
    world.apply_impulse(0, dvec2(0.0, 6.0), DVec2::X).unwrap();
    let body = run(&mut world, 0.0);
    assert_at(body.velocity, dvec2(0.0, 0.5), 1e-12);
    assert_near(body.spin, 6.0 / 5.0, 1e-12);

    // A force that ends inside a step gives just its own impulse.
    world
        .apply_force(0, dvec2(120.0, 0.0), DVec2::ZERO, 0.104)
        .unwrap();
    assert_near(run(&mut world, 1.0).velocity.x, 1.04, 1e-9);
}

#[test]
fn a_crate_hangs_from_the_corner_that_it_is_held_by_and_can_be_thrown() {
    let mut world = floor();
    add_crate(&mut world, dvec2(0.0, 0.5), dvec2(2.0, 1.0), |_| ());
    world.grab(0, dvec2(1.0, 1.0)).unwrap();
    world.grab(0, dvec2(3.0, 5.0)).unwrap();
    let hung = run(&mut world, 8.0);
    assert_at(hung.position, dvec2(3.0, 5.0 - 1.25_f64.sqrt()), 0.01);
    assert_at(world.applied_forces()[0].force, dvec2(0.0, G), 0.01);

    for step in 1..=600 {
        world
            .grab(0, dvec2(3.0 + 5.0 * DT * f64::from(step), 5.0))
            .unwrap();
        world.step();
    }
    world.release(0).unwrap();
    assert_near(run(&mut world, 0.1).velocity.x, 5.0, 0.3);
}
