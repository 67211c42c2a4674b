//! Contacts that last: slopes, rolling, stacks, seams and platforms.

use carom::glam::{DVec2, dvec2};
use carom::physics::rigid::{Body, Obstacle, Partner, RigidError};
use proptest::prelude::*;

use super::*;
use crate::seeded;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_crate_slides_or_holds_as_coulomb_says(angle in 0.05..0.9_f64, friction in 0.0..1.2, mass in 0.1..50.0) {
        let mut world = slope(angle);
        let up = DVec2::from_angle(angle);
        let start = up.perp() * 0.25;
        add_crate(&mut world, start, dvec2(2.0, 0.5), |it| {
            (it.angle, it.friction, it.mass) = (angle, friction, mass);
        });
        let end = run(&mut world, 3.0);
        let acceleration = G * (up.y - friction * up.x).max(0.0);
        assert_at(end.position, start - up * (acceleration * 4.5), 1e-6);

        // The free-body diagram: the slope bears m g cos θ, and friction makes up the rest.
        let normal: f64 = world.contacts().map(|it| it.normal_impulse / DT).sum();
        let force: DVec2 = world.contacts().map(|it| it.impulse / DT).sum();
        assert_near(normal / mass, G * up.x, 1e-6);
        assert_at(force / mass + dvec2(0.0, -G), -up * acceleration, 1e-6);
    }

    #[test]
    fn a_disc_rolls_or_slips_down_a_slope(angle in 0.05..1.2_f64, friction in 0.0..0.8, radius in 0.05..3.0) {
        let mut world = slope(angle);
        let up = DVec2::from_angle(angle);
        add_ball(&mut world, up.perp() * radius, radius, |it| it.friction = friction);
        let end = run(&mut world, 2.0);
        let grip = (G * up.y / 3.0).min(friction * G * up.x);
        assert_at(end.velocity, -up * (G * up.y - grip) * 2.0, 1e-6);
        assert_near(end.spin * radius, 2.0 * grip * 2.0, 1e-6);
    }

    #[test]
    fn a_skid_is_as_long_as_its_energy_lasts(speed in 0.5..12.0, friction in 0.2..0.9) {
        let mut world = floor();
        add_crate(&mut world, dvec2(0.0, 0.5), dvec2(2.0, 1.0), |it| {
            (it.velocity.x, it.friction) = (speed, friction);
        });
        let end = run(&mut world, 7.0);
        assert_at(end.position, dvec2(speed * speed / (2.0 * friction * G), 0.5), 1e-3);
        assert_at(end.velocity, DVec2::ZERO, 1e-9);
    }

    #[test]
    fn nothing_trips_on_a_seam(speed in 0.02..30.0_f64, size in 0.3..2.0_f64, is_ball: bool, is_chain: bool, is_back: bool) {
        let speed: f64 = if is_back { -speed } else { speed };
        let mut world = floor_of_tiles(is_chain);
        // It starts with a corner exactly at a seam.
        let start = dvec2(0.5 - size / 2.0, size / 2.0);
        let slide = |it: &mut Body| (it.velocity.x, it.friction) = (speed, 0.0);
        if is_ball {
            add_ball(&mut world, start, size / 2.0, slide);
        } else {
            add_crate(&mut world, start, DVec2::splat(size), slide);
        }
        let end = run(&mut world, 2.0);
        assert_at(end.velocity, dvec2(speed, 0.0), 2e-3);
        assert_near(end.spin, 0.0, 2e-3);
    }

    #[test]
    fn a_stack_bears_a_heavy_load(height in 2..16_u32, ratio in 1.0..300.0, lean in 0.0..0.03_f64) {
        let mut world = floor();
        for level in 0..height {
            let at = dvec2(lean * libm::sin(level.into()), 0.5 + f64::from(level));
            let mass = if level + 1 == height { ratio } else { 1.0 };
            add_crate(&mut world, at, DVec2::ONE, |it| it.mass = mass);
        }
        let start = world.clone();
        run(&mut world, 5.0);
        for (end, start) in world.bodies().iter().zip(start.bodies()) {
            assert_at(end.position, start.position, 5e-3);
            assert_at(end.velocity, DVec2::ZERO, 5e-3);
        }
        let on_floor = world.contacts().filter(|it| it.partner == Partner::Obstacle(0));
        let weight = G * (ratio + f64::from(height - 1));
        assert_near(on_floor.map(|it| it.normal_impulse / DT).sum::<f64>() / weight, 1.0, 1e-2);
    }

    #[test]
    fn a_heavy_crate_can_be_dropped_on_a_light_one(ratio in 1.0..300.0, drop in 0.0..3.0, aside in -0.3..0.3) {
        let mut world = floor();
        add_crate(&mut world, dvec2(aside, 1.5 + drop), DVec2::ONE, |it| it.mass = ratio);
        add_crate(&mut world, dvec2(0.0, 0.5), DVec2::ONE, |_| ());
        let end = run(&mut world, 3.0);
        assert_at(end.position, dvec2(aside, 1.5), 5e-3);
        assert_at(end.velocity, DVec2::ZERO, 1e-4);
    }

    #[test]
    fn a_crate_topples_only_past_its_balance(tilt in 0.3..0.6_f64, scale in -2..3_i32) {
        let balance = libm::atan(0.5);
        prop_assume!((tilt - balance).abs() > 0.01);
        let scale = libm::pow(10.0, scale.into());
        let mut world = world_with(G * scale, |_| ());
        world.add_obstacle(wall(dvec2(-9.0 * scale, 0.0), dvec2(9.0 * scale, 0.0)));
        let center = DVec2::from_angle(tilt).rotate(dvec2(0.5, 1.0)) * scale;
        add_crate(&mut world, center, dvec2(1.0, 2.0) * scale, |it| (it.angle, it.friction) = (tilt, 1.0));
        let end = run(&mut world, 10.0);
        assert_near(end.position.y / scale, if tilt < balance { 1.0 } else { 0.5 }, 1e-3);
        assert_near(end.spin, 0.0, 1e-6);
    }
}

fn floor_of_tiles(is_chain: bool) -> World {
    let mut world = sky();
    for x in (-65..65).map(f64::from) {
        world.add_obstacle(if is_chain {
            wall(dvec2(x - 0.5, 0.0), dvec2(x + 0.5, 0.0))
        } else {
            Obstacle::block(dvec2(x, -0.5), DVec2::ONE, 0.0).unwrap()
        });
    }
    world
}

#[test]
fn a_crate_at_a_seam_can_be_pushed_off_from_rest() {
    let mut world = floor_of_tiles(false);
    add_crate(&mut world, dvec2(0.0, 0.5), DVec2::ONE, |_| ());
    run(&mut world, 0.5);
    let center = world.bodies()[0].position;
    world.apply_force(0, dvec2(7.0, 0.0), center, 2.0).unwrap();
    // 7 N against 5 N of friction.
    assert_at(run(&mut world, 2.0).velocity, dvec2(4.0, 0.0), 1e-3);
}

#[test]
fn a_smooth_ladder_keeps_its_energy_and_leaves_the_wall_at_two_thirds_of_its_height() {
    let mut world = floor();
    world.add_obstacle(wall(DVec2::ZERO, dvec2(0.0, 9.0)));
    let along = DVec2::from_angle(-1.2);
    let center = dvec2(2.0 * along.x, -2.0 * along.y) + along.perp() * 0.005;
    add_crate(&mut world, center, dvec2(4.0, 0.01), |it| {
        (it.angle, it.friction) = (-1.2, 0.0)
    });
    let start = world.energy();
    let mut left_at = 0.0;
    while world.bodies()[0].position.y > 0.3 {
        world.step();
        assert_near(world.energy() / start, 1.0, 2e-3);
        if world
            .contacts()
            .any(|it| it.partner == Partner::Obstacle(1))
        {
            left_at = world.bodies()[0].position.y;
        }
    }
    assert_near(left_at / center.y, 2.0 / 3.0, 0.03);
}

#[test]
fn a_smooth_ball_leaves_a_dome_at_two_thirds_of_its_height() {
    let mut world = sky();
    world.add_obstacle(Obstacle::disc(DVec2::ZERO, 2.5).unwrap());
    add_ball(&mut world, DVec2::from_angle(1.55) * 3.0, 0.5, |_| ());
    let start = world.energy();
    let mut left_at = 0.0;
    watch(&mut world, 4.0, |it| {
        if it.contacts().next().is_some() {
            left_at = it.bodies()[0].position.y;
        }
    });
    assert_near(left_at / 3.0, 2.0 / 3.0, 0.03);
    assert_near(world.energy() / start, 1.0, 2e-3);
}

#[test]
fn a_contact_keeps_its_id_while_it_lasts() {
    let mut world = floor();
    add_crate(&mut world, dvec2(0.0, 0.5), DVec2::ONE, |it| {
        it.velocity.x = 3.0
    });
    let ids = |world: &World| world.contacts().map(|it| it.id).collect::<Vec<_>>();
    world.step();
    let first = ids(&world);
    assert!(first.len() == 2 && first[0] != first[1]);
    watch(&mut world, 1.0, |it| assert_eq!(ids(it), first));
}

#[test]
fn an_overlap_is_taken_out_with_no_speed() {
    let mut world = space();
    add_crate(&mut world, DVec2::ZERO, DVec2::ONE, |_| ());
    add_crate(&mut world, dvec2(0.3, 0.0), DVec2::ONE, |_| ());
    run(&mut world, 1.0);
    assert_eq!(world.kinetic_energy(), 0.0);
    assert_at(world.bodies()[0].position, dvec2(-0.35, 0.0), 2e-3);
    assert_at(world.bodies()[1].position, dvec2(0.65, 0.0), 2e-3);
}

#[test]
fn a_platform_drags_a_crate_up_to_its_speed_and_a_lift_carries_one() {
    let platform = Obstacle::block(dvec2(0.0, -0.5), dvec2(40.0, 1.0), 0.0).unwrap();
    let mut world = sky();
    add_driven(&mut world, platform.clone(), |it| it.velocity.x = 2.0);
    add_crate(&mut world, dvec2(0.0, 0.5), DVec2::ONE, |_| ());
    assert_at(run(&mut world, 0.2).velocity, dvec2(1.0, 0.0), 1e-6);
    assert_at(run(&mut world, 2.8).position, dvec2(6.0 - 0.4, 0.5), 1e-3);

    // When the lift stops dead, the crate flies on by v² / 2g.
    let mut world = sky();
    add_driven(&mut world, platform, |it| {
        it.velocity.y = 4.0;
        it.limits = Some(carom::physics::rigid::Limits::Travel([0.0, 3.01]));
    });
    add_crate(&mut world, dvec2(0.0, 0.5), DVec2::ONE, |_| ());
    let mut top: f64 = 0.0;
    watch(&mut world, 3.0, |it| {
        top = top.max(it.bodies()[0].position.y)
    });
    assert_near(top, 3.51 + 0.8, 1e-3);
    assert_at(world.bodies()[0].position, dvec2(0.0, 3.51), 1e-3);
}

#[test]
fn a_wall_that_is_put_elsewhere_sweeps_bodies_ahead_of_it_with_no_speed() {
    let mut world = space();
    world.add_obstacle(wall(dvec2(-1.0, -5.0), dvec2(-1.0, 5.0)));
    add_crate(&mut world, DVec2::ZERO, DVec2::ONE, |_| ());
    add_ball(&mut world, dvec2(1.5, 0.0), 0.5, |_| ());
    world.step();
    world
        .set_obstacle(0, wall(dvec2(6.0, -5.0), dvec2(6.0, 5.0)))
        .unwrap();
    run(&mut world, 0.2);
    assert_at(world.bodies()[0].position, dvec2(6.5, 0.0), 0.01);
    assert_at(world.bodies()[1].position, dvec2(7.5, 0.0), 0.01);
    assert_eq!(world.kinetic_energy(), 0.0);
}

#[test]
fn a_pyramid_stands() {
    let mut world = floor();
    add_pyramid(&mut world, 14);
    let start = world.clone();
    run(&mut world, 5.0);
    for (end, start) in world.bodies().iter().zip(start.bodies()) {
        assert_at(end.position, start.position, 2e-3);
    }
}

#[test]
fn a_polygon_has_the_centre_and_inertia_that_parry_finds() {
    let corners = [[1.0, 0.0], [4.0, 1.0], [5.0, 4.0], [2.0, 5.5], [0.0, 3.0]];
    let theirs = parry2d_f64::mass_properties::MassProperties::from_convex_polygon(
        1.0,
        &corners.map(Into::into),
    );
    let ours = Body::polygon(&corners.map(DVec2::from)).unwrap();
    assert_at(ours.position, theirs.local_com.to_array().into(), 1e-12);
    assert_near(
        ours.inertia(),
        theirs.principal_inertia() / theirs.mass(),
        1e-12,
    );
}

#[test]
fn bad_bodies_are_refused() {
    let outline = |corners: &[[f64; 2]]| {
        let corners: Vec<DVec2> = corners.iter().map(|&it| it.into()).collect();
        Body::polygon(&corners)
    };
    let concave = outline(&[[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0]]);
    assert!(matches!(concave, Err(RigidError::Shape(_))));
    assert!(outline(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]).is_err());
    assert!(outline(&[[0.0, 0.0], [1.0, 0.0], [0.5, 1e-9]]).is_err());
    assert!(Body::rectangle(DVec2::ZERO, dvec2(1.0, 0.0)).is_err());
    assert!(Body::disc(DVec2::ZERO, f64::NAN).is_err());
    for mass in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let mut body = Body::disc(DVec2::ZERO, 1.0).unwrap();
        body.mass = mass;
        let refusal = space().add_body(body).unwrap_err();
        assert_eq!(refusal.to_string(), "`mass` must be from 1e-9 to 1e9");
    }
}
