//! Each shortcut goes wrong where the plain step, with the same number of passes, does not.

use carom::glam::{DVec2, dvec2};
use carom::physics::rigid::shortcuts::{Shortcut, step_plainly};

use super::*;

/// The world after so many plain steps without the shortcut, and with it.
fn both(world: &World, shortcut: Shortcut, passes: usize, steps: usize) -> [World; 2] {
    [None, Some(shortcut)].map(|shortcut| {
        let mut world = world.clone();
        for _ in 0..steps {
            step_plainly(&mut world, passes, shortcut);
        }
        world
    })
}

#[test]
fn with_no_lever_arm_a_blow_gains_energy() {
    let mut world = space();
    add_crate(&mut world, DVec2::ZERO, dvec2(0.2, 4.0), |it| {
        it.restitution = 1.0
    });
    add_ball(&mut world, dvec2(-1.0, 1.8), 0.25, |it| it.velocity.x = 6.0);
    let [right, wrong] = both(&world, Shortcut::NoLeverArm, 1, 20);
    assert_near(right.energy(), 18.0, 1e-9);
    assert!(wrong.energy() > 36.0);
}

#[test]
fn with_the_normals_mass_for_friction_a_ball_never_rolls() {
    let mut world = floor();
    add_ball(&mut world, dvec2(0.0, 0.5), 0.5, |it| {
        (it.velocity.x, it.friction) = (3.2, 1.0)
    });
    let slip = |world: World| world.bodies()[0].velocity.x + world.bodies()[0].spin / 2.0;
    let [right, wrong] = both(&world, Shortcut::NormalMassForFriction, 1, 200).map(slip);
    assert_near(right, 0.0, 1e-9);
    assert!(wrong.abs() > 0.05, "{wrong}");
}

#[test]
fn with_unclamped_friction_a_crate_sticks_to_ice() {
    let mut world = slope(0.5);
    let start = DVec2::from_angle(0.5).perp() * 0.5;
    add_crate(&mut world, start, dvec2(2.0, 1.0), |it| {
        (it.angle, it.friction) = (0.5, 0.01)
    });
    let gone = |world: World| world.bodies()[0].position.distance(start);
    let [right, wrong] = both(&world, Shortcut::UnclampedFriction, 8, 60).map(gone);
    assert!(right > 2.0 && wrong < 1e-3, "{right} {wrong}");
}

#[test]
fn with_one_point_a_crate_never_rests() {
    let mut world = floor();
    add_crate(&mut world, dvec2(0.0, 0.5), dvec2(2.0, 1.0), |_| ());
    let [right, wrong] = both(&world, Shortcut::OnePoint, 8, 300).map(|it| it.kinetic_energy());
    assert!(right < 1e-12 && wrong > 1e-4, "{right} {wrong}");
}

#[test]
fn with_one_cold_pass_a_stack_sinks() {
    let mut world = floor();
    for level in 0..4 {
        add_ball(&mut world, dvec2(0.0, 0.5 + f64::from(level)), 0.5, |it| {
            it.restitution = 0.0
        });
    }
    let top = |world: World| world.bodies()[3].position.y;
    let [right, wrong] = both(&world, Shortcut::ColdStart, 1, 120).map(top);
    assert!(right > 3.48 && wrong < 3.0, "{right} {wrong}");
}

#[test]
fn an_overlap_that_is_fed_back_as_speed_throws_a_crate() {
    let mut world = floor();
    add_crate(&mut world, dvec2(0.0, 0.1), DVec2::ONE, |_| ());
    let height = |world: World| world.bodies()[0].position.y;
    let [right, wrong] = both(&world, Shortcut::OverlapAsSpeed, 8, 30).map(height);
    assert_near(right, 0.5, 1e-3);
    assert!(wrong > 1.0, "{wrong}");
}

#[test]
fn each_pass_can_be_read() {
    let mut world = floor();
    add_ball(&mut world, dvec2(0.0, 0.5), 0.5, |_| ());
    add_ball(&mut world, dvec2(0.0, 1.5), 0.5, |_| ());
    let iterations = step_plainly(&mut world, 4, None);
    assert_eq!(iterations.len(), 5);
    // The two balls share what the upper one has left, and then the floor stops the lower one.
    for (pass, iteration) in (0..).zip(&iterations[1..]) {
        let speed = G * DT / f64::from(1 << pass);
        assert_near(iteration.velocities[0].y, 0.0, 1e-12);
        assert_near(iteration.velocities[1].y, -speed, 1e-12);
        assert_near(iteration.contacts[0].normal_impulse, G * DT - speed, 1e-12);
        assert_near(iteration.error, speed, 1e-12);
    }
}
