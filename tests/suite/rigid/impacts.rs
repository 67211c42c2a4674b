//! Blows: restitution, spin, momentum, and bodies that are too fast for a step.

use carom::glam::{DVec2, dvec2};
use carom::physics::rigid::{Body, Bounce, Bounds, Edges, Fate, Obstacle};
use proptest::prelude::*;

use super::*;
use crate::seeded;

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn an_elastic_ball_keeps_its_height(height in 0.05..20.0, radius in 0.05..2.0) {
        let mut world = floor();
        add_ball(&mut world, dvec2(0.0, radius + height), radius, |_| ());
        prop_assert!(energy_error(&mut world, 20.0) < 1e-6 * G * height);
    }

    #[test]
    fn a_bounce_rises_to_e_squared_and_the_ball_comes_to_rest(e in 0.2..0.85) {
        let mut world = floor();
        add_ball(&mut world, dvec2(0.0, 5.5), 0.5, |it| it.restitution = e);
        run(&mut world, 1.1);
        assert_near(world.energy() / G - 0.5, 5.0 * e * e, 1e-6);
        let end = run(&mut world, 14.0);
        assert_at(end.position, dvec2(0.0, 0.5), 1e-3);
        assert_at(end.velocity, DVec2::ZERO, 1e-9);
    }

    #[test]
    fn a_blow_off_centre_spins_a_plank(arm in -1.8..1.8, mass in 0.5..9.0, e in 0.0..1.0, speed in 1.0..200.0) {
        let mut world = space();
        let plank = add_crate(&mut world, DVec2::ZERO, dvec2(0.2, 4.0), |it| (it.mass, it.restitution) = (mass, e));
        add_ball(&mut world, dvec2(-0.35 - 0.99 * speed * DT, arm), 0.25, |it| it.velocity.x = speed);
        let inertia = world.bodies()[plank].inertia();
        world.step();
        let impulse = (1.0 + e) * speed / (1.0 + 1.0 / mass + arm * arm / inertia);
        let impact = world.impacts().next().unwrap();
        assert_near(impact.normal_impulse / impulse, 1.0, 1e-6);
        assert_at(impact.point, dvec2(-0.1, arm), 1e-6);
        assert_near(world.bodies()[plank].spin / speed, -impulse * arm / inertia / speed, 1e-3);
    }

    #[test]
    fn a_collision_keeps_both_momenta_and_gains_no_energy(
        angles in [0.0..7.0, 0.0..7.0], spins in [-6.0..6.0, -6.0..6.0], aside in -0.9..0.9,
        e in prop_oneof![Just(1.0), 0.0..1.0], friction in prop_oneof![Just(0.0), 0.0..1.5], mass in 0.1..10.0,
    ) {
        let mut world = space();
        add_crate(&mut world, dvec2(-3.0, aside), dvec2(1.0, 2.0), |it| {
            (it.angle, it.spin, it.velocity.x) = (angles[0], spins[0], 6.0);
            (it.restitution, it.friction) = (e, friction);
        });
        let mut wedge = Body::polygon(&[dvec2(-1.0, -0.5), dvec2(1.0, -0.5), dvec2(0.0, 1.0)]).unwrap();
        (wedge.angle, wedge.spin, wedge.mass) = (angles[1], spins[1], mass);
        (wedge.restitution, wedge.friction) = (e, friction);
        world.add_body(wedge).unwrap();
        let start = world.clone();
        run(&mut world, 1.5);
        prop_assert!(world.bodies()[1].velocity != DVec2::ZERO);
        assert_at(world.momentum(), start.momentum(), 1e-9);
        assert_near(world.angular_momentum(), start.angular_momentum(), 2e-2);
        prop_assert!(world.energy() <= start.energy() * (1.0 + 1e-9));
        if e == 1.0 && friction == 0.0 {
            assert_near(world.energy() / start.energy(), 1.0, 1e-3);
        }
    }

    #[test]
    fn nothing_fast_gets_through_a_thin_wall_or_a_thin_plank(
        speed in 50.0..20_000.0, heading in -0.6..0.6, angle in 0.0..7.0, spin in -300.0..300.0,
        e in 0.0..1.0, is_ball: bool, is_plank: bool,
    ) {
        let mut world = space();
        let throw = |it: &mut Body| {
            (it.velocity, it.angle, it.spin) = (DVec2::from_angle(heading) * speed, angle, spin);
            it.restitution = e;
        };
        if is_ball {
            add_ball(&mut world, DVec2::ZERO, 0.05, throw);
        } else {
            add_crate(&mut world, DVec2::ZERO, dvec2(0.3, 0.05), throw);
        }
        if is_plank {
            add_crate(&mut world, dvec2(5.0, 0.0), dvec2(0.02, 1e5), |it| it.mass = 1e8);
        } else {
            world.add_obstacle(wall(dvec2(5.0, -1e5), dvec2(5.0, 1e5)));
        }
        prop_assert!(run(&mut world, 0.5).position.x < 5.0);
    }

    #[test]
    fn a_fast_body_that_just_misses_is_not_touched(speed in 5.0..2000.0, clearance in 1e-3..0.1, is_ball: bool) {
        let mut world = space();
        world.add_obstacle(Obstacle::block(dvec2(3.0, -0.5), DVec2::ONE, 0.0).unwrap());
        world.add_obstacle(Obstacle::disc(dvec2(4.5, -1.0), 1.0).unwrap());
        let start = dvec2(0.0, 0.25 + clearance);
        if is_ball {
            add_ball(&mut world, start, 0.25, |it| it.velocity.x = speed);
        } else {
            add_crate(&mut world, start, DVec2::splat(0.5), |it| it.velocity.x = speed);
        }
        prop_assert_eq!(run(&mut world, 1.5).velocity, dvec2(speed, 0.0));
    }

    #[test]
    fn a_paddle_gives_a_ball_twice_its_speed(speed in 0.5..300.0) {
        let mut world = space();
        add_driven(&mut world, wall(dvec2(0.0, -1.0), dvec2(0.0, 1.0)), |it| it.velocity.x = speed);
        add_ball(&mut world, dvec2(0.7, 0.0), 0.5, |_| ());
        let end = run(&mut world, 1.0);
        assert_at(end.velocity, dvec2(2.0 * speed, 0.0), 1e-9);
        assert_near(end.position.x, 0.7 + 2.0 * (speed - 0.2), 1e-6);
    }

    #[test]
    fn a_flipper_gives_a_ball_twice_the_speed_of_the_point_that_strikes_it(spin in 1.0..60.0, arm in 0.5..1.9) {
        let mut world = space();
        add_driven(&mut world, wall(DVec2::ZERO, dvec2(2.0, 0.0)), |it| {
            (it.spin, it.pivot) = (spin, Some(DVec2::ZERO));
            it.limits = Some(carom::physics::rigid::Limits::Turn([0.0, 0.55]));
        });
        let along = DVec2::from_angle(0.5);
        add_ball(&mut world, along * arm + along.perp() * 0.1, 0.1, |_| ());
        assert_at(run(&mut world, 0.6).velocity / (2.0 * spin * arm), along.perp(), 1e-3);
    }
}

#[test]
fn a_cradle_on_a_floor_passes_a_blow_to_its_last_balls() {
    for thrown in 1..4 {
        let mut world = floor();
        for place in 0..6 {
            let is_thrown = place < thrown;
            let x = f64::from(place) - if is_thrown { 0.37 } else { 0.0 };
            let speed = if is_thrown { 2.0 } else { 0.0 };
            add_ball(&mut world, dvec2(x, 0.5), 0.5, |it| it.velocity.x = speed);
        }
        run(&mut world, 1.0);
        for (place, ball) in (0..).zip(world.bodies()) {
            let speed = if place >= 6 - thrown { 2.0 } else { 0.0 };
            assert_at(ball.velocity, dvec2(speed, 0.0), 1e-6);
        }
    }
}

#[test]
fn a_crate_that_lands_flat_bounces_flat() {
    let mut world = floor();
    add_crate(&mut world, dvec2(0.0, 3.5), dvec2(2.0, 1.0), |it| {
        it.restitution = 0.5
    });
    let end = run(&mut world, 1.0);
    assert_near(end.spin, 0.0, 1e-6);
    assert_near(world.energy() / G - 0.5, 0.75, 1e-6);
}

#[test]
fn an_elastic_gas_of_discs_and_polygons_keeps_its_energy() {
    let bounds = Bounds::new(DVec2::ZERO, dvec2(8.0, 8.0), Edges::Bounce);
    let mut world = world_with(G, |it| it.bounds = Some(bounds));
    for index in 0..16 {
        let at = dvec2(f64::from(index % 4), f64::from(index / 4)) * 1.8 + 1.2;
        let throw = |it: &mut Body| {
            it.velocity = DVec2::from_angle(f64::from(index)) * 6.0;
            (it.restitution, it.friction) = (1.0, 0.0);
        };
        if index % 2 == 0 {
            add_ball(&mut world, at, 0.3, throw);
        } else {
            add_crate(&mut world, at, dvec2(0.8, 0.4), throw);
        }
    }
    let energy = world.energy();
    let error = energy_error(&mut world, 20.0) / energy;
    assert!(error < 5e-3, "{error}");
}

#[test]
fn hazards_edges_and_bounce_rules_work_as_in_the_arena() {
    let thrown = |speed: f64, change: &dyn Fn(&mut World), edges| {
        let bounds = Bounds::new(DVec2::splat(-9.0), DVec2::splat(9.0), edges);
        let mut world = world_with(0.0, |it| it.bounds = Some(bounds));
        change(&mut world);
        add_ball(&mut world, DVec2::ZERO, 0.5, |it| it.velocity.y = -speed);
        run(&mut world, 1.0)
    };
    let hazard =
        |it: &mut World| _ = it.add_obstacle(Obstacle::hazard(dvec2(0.0, -4.0), 0.5).unwrap());
    let caught = thrown(500.0, &hazard, Edges::Bounce);
    assert_eq!(
        (caught.fate(), caught.velocity),
        (Fate::Caught, DVec2::ZERO)
    );
    assert_at(caught.position, dvec2(0.0, -3.0), 1e-9);

    assert_eq!(thrown(12.0, &|_| (), Edges::Open).fate(), Fate::Escaped);
    assert_near(thrown(12.0, &|_| (), Edges::Wrap).position.y, 7.0, 1e-9);
    assert_near(thrown(12.0, &|_| (), Edges::Bounce).position.y, -5.0, 1e-9);

    let ramp = wall(dvec2(-3.0, -5.0), dvec2(3.0, -1.0)).with_bounce(Bounce::Reverse);
    let reversed = thrown(4.0, &|it| _ = it.add_obstacle(ramp.clone()), Edges::Open);
    assert_at(reversed.velocity, dvec2(0.0, 4.0), 1e-9);
}
