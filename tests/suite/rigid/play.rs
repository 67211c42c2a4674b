//! Seeded random play: no NaN, no escape and no explosion.

use carom::glam::{DVec2, dvec2};
use carom::physics::Approximation;
use carom::physics::rigid::{Body, End, Limits, Link, Motor, Obstacle, World};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;

/// The box that the play is in reaches this far from the origin.
const ROOM: f64 = 5.0;
const STEPS_A_SCENE: usize = 500;

struct Dice(TestRng);

impl Dice {
    fn new(seed: u32) -> Self {
        let mut bytes = [7; 32];
        bytes[..4].copy_from_slice(&seed.to_le_bytes());
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &bytes))
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn vector(&mut self, size: f64) -> DVec2 {
        dvec2(self.between(-size, size), self.between(-size, size))
    }

    fn body(&mut self) -> Body {
        let at = self.vector(ROOM - 1.0);
        let size = dvec2(self.between(0.1, 2.0), self.between(0.1, 1.0));
        let made = match self.below(3) {
            0 => Body::disc(at, size.y.min(0.7)),
            1 => Body::rectangle(at, size),
            _ => {
                let sides = 3 + self.below(5);
                let corner =
                    |it| DVec2::from_angle(std::f64::consts::TAU * it as f64 / sides as f64);
                let corners: Vec<_> = (0..sides).map(|it| at + corner(it) * size / 2.0).collect();
                Body::polygon(&corners)
            }
        };
        let mut body = made.unwrap();
        body.angle = self.between(0.0, 7.0);
        body.velocity = self.vector(5.0);
        body.spin = self.between(-5.0, 5.0);
        body.mass = libm::pow(10.0, self.between(-1.0, 1.3));
        body.restitution = self.between(-1.0, 1.1).clamp(0.0, 1.0);
        body.friction = self.between(-0.2, 1.2).max(0.0);
        body
    }

    fn end(&mut self, world: &World) -> End {
        let body = self.below(world.bodies().len());
        match self.below(3) {
            0 => End::Fixed(self.vector(ROOM)),
            1 => End::Center(body),
            _ => End::On(body, world.bodies()[body].position + self.vector(0.2)),
        }
    }

    /// Some are too short or too long to hold, and some join a body to itself and are refused.
    fn add_joint(&mut self, world: &mut World, has_motors: bool) {
        let a = self.end(world);
        let mut b = self.end(world);
        let point = world.point(a).unwrap();
        let mut length = point.distance(world.point(b).unwrap());
        if self.below(8) == 0 {
            length *= self.between(0.5, 1.2);
        }
        let link = match self.below(4) {
            0 => Link::Rod(length),
            1 => Link::Rope(length),
            2 => Link::Spring {
                stiffness: self.between(1.0, 100.0),
                length,
                damping: self.between(0.0, 5.0),
            },
            _ => {
                b = match b {
                    End::Center(body) | End::On(body, _) => End::On(body, point),
                    _ => End::Fixed(point),
                };
                let speed = if has_motors {
                    self.between(-5.0, 5.0)
                } else {
                    0.0
                };
                let motor = Motor::new(speed, self.between(0.0, 50.0));
                Link::Hinge {
                    limits: (self.below(2) == 0).then_some([-0.5, 1.0]),
                    motor: (self.below(2) == 0).then_some(motor),
                }
            }
        };
        world.add_joint(a, b, link).ok();
    }

    /// A box of thin walls. In a scene that is `driven`, motors and a paddle put energy in.
    fn scene(&mut self, is_driven: bool) -> World {
        let mut world = sky();
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(DVec2::from);
        for side in 0..4 {
            world.add_obstacle(wall(corners[side] * ROOM, corners[(side + 1) % 4] * ROOM));
        }
        let ledge = self.vector(ROOM);
        world.add_obstacle(
            Obstacle::wall(
                ledge,
                ledge + self.vector(2.0),
                self.between(-0.2, 0.3).max(0.0),
            )
            .unwrap(),
        );
        if is_driven && self.below(3) == 0 {
            let paddle = Obstacle::block(self.vector(ROOM), dvec2(3.0, 0.3), 0.0).unwrap();
            add_driven(&mut world, paddle, |it| {
                it.spin = self.between(-2.0, 2.0);
                it.velocity = self.vector(1.0);
                it.limits = Some(Limits::Travel([-2.0, 2.0]));
            });
        }
        for _ in 0..1 + self.below(5) {
            world.add_body(self.body()).unwrap();
        }
        for _ in 0..self.below(6).saturating_sub(2) {
            self.add_joint(&mut world, is_driven);
        }
        world
    }

    fn meddle(&mut self, world: &mut World) {
        let index = self.below(world.bodies().len());
        let body = world.bodies()[index].clone();
        let point = body.position + self.vector(0.05);
        let outcome = match self.below(8) {
            0 => world.apply_impulse(index, self.vector(20.0) * body.mass, point),
            1 => world.apply_force(index, self.vector(20.0) * body.mass, point, 0.5),
            2 => world
                .grab(index, point)
                .and(world.grab(index, self.vector(ROOM + 2.0))),
            3 => world.place(index, self.vector(ROOM - 0.1), self.vector(5.0)),
            _ => world.release(index),
        };
        outcome.unwrap();
    }
}

/// Plays the scenes with these seeds.
fn play(seeds: std::ops::Range<u32>) {
    for seed in seeds {
        let mut dice = Dice::new(seed);
        let is_driven = seed % 2 == 0;
        let mut world = dice.scene(is_driven);
        let mass: f64 = world.bodies().iter().map(|it| it.mass).sum();
        // A nudge may lift a body or stretch a spring, so this allows for a fall from the top of the box.
        let most_energy = world.kinetic_energy() + mass * G * 2.0 * ROOM + 100.0 * 50.0;
        for step in 0..STEPS_A_SCENE {
            if is_driven && dice.below(60) == 0 {
                dice.meddle(&mut world);
            }
            world.step();
            for body in world.bodies() {
                let is_inside = body.position.abs().max_element() < ROOM;
                assert!(
                    is_inside && body.angle.is_finite(),
                    "{seed} at {step}: {body:?}"
                );
                assert!(
                    body.velocity.length() < 1000.0,
                    "{seed} at {step}: {body:?}"
                );
            }
            let energy = world.kinetic_energy();
            assert!(
                is_driven || energy < most_energy,
                "{seed} at {step}: {energy} J"
            );
        }
    }
}

/// `CAROM_THOROUGH=20` makes it a million steps.
#[test]
fn random_play_stays_finite_inside_and_tame() {
    play(0..crate::seeded(100).cases);
}

/// So many bodies use up a step's budget, and a heavy ball is the worst thing for a solve that is cut short.
#[test]
fn a_pyramid_that_is_smashed_gains_no_energy() {
    for rows in (0..crate::seeded(1).cases).map(|it| 18 + it % 14) {
        let mut world = floor();
        add_pyramid(&mut world, rows);
        add_ball(&mut world, dvec2(-3.0, 6.0), 2.0, |it| {
            (it.mass, it.velocity.x) = (300.0, 40.0)
        });
        let mut energy = world.energy();
        watch(&mut world, 1.0, |it| {
            assert!(
                it.energy() < 1.002 * energy,
                "{rows} rows at {} s",
                it.time()
            );
            energy = it.energy();
        });
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    for seed in 0..20 {
        let mut world = Dice::new(seed).scene(true);
        run(&mut world, 0.5);
        let mut clone = world.clone();
        run(&mut world, 0.5);
        run(&mut clone, 0.5);
        assert_eq!(world.bodies(), clone.bodies());
    }
}

#[test]
fn the_reported_forces_add_up_to_the_change_of_momentum() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let mut world = dice.scene(true);
        for step in 0..120 {
            let before = world.bodies().to_vec();
            world.step();
            if world
                .approximations()
                .any(|it| it == Approximation::Squeeze)
            {
                continue;
            }
            for (index, (old, new)) in before.iter().zip(world.bodies()).enumerate() {
                let mut impulses = vec![dvec2(0.0, -G) * new.mass * DT];
                for contact in world.contacts() {
                    if contact.body == index {
                        impulses.push(contact.impulse);
                    } else if contact.partner == carom::physics::rigid::Partner::Body(index) {
                        impulses.push(-contact.impulse);
                    }
                }
                for joint in world.joints() {
                    for (body, sign) in joint.bodies().into_iter().zip([1.0, -1.0]) {
                        if body == Some(index) {
                            impulses.push(joint.force() * sign * DT);
                        }
                    }
                }
                let error =
                    impulses.iter().sum::<DVec2>() - (new.velocity - old.velocity) * new.mass;
                let size: f64 = impulses.iter().map(|it| it.length()).sum();
                assert!(
                    error.length() < 1e-6 * size,
                    "{seed} at {step}: {error} of {size}"
                );
            }
        }
    }
}

#[test]
fn thousands_of_bodies_in_one_place_are_too_many_to_pair_and_it_says_so() {
    let mut world = space();
    for _ in 0..2000 {
        add_ball(&mut world, DVec2::ZERO, 0.5, |_| ());
    }
    world.step();
    assert!(
        world
            .approximations()
            .any(|it| it == Approximation::Unsettled)
    );
    assert_eq!(world.kinetic_energy(), 0.0);
}

#[test]
fn a_landing_at_the_very_end_of_a_step_leaves_the_forces_sound() {
    for sliver in [1e-6, 1e-9, 1e-12, 0.0] {
        let mut world = floor();
        add_crate(&mut world, dvec2(0.0, 0.5), DVec2::ONE, |_| ());
        let fall = G * (0.5 - sliver) * (0.5 - sliver) / 2.0;
        add_crate(&mut world, dvec2(0.1, 1.5 + fall), DVec2::ONE, |it| {
            it.mass = 50.0
        });
        run(&mut world, 0.6);
        assert!(world.kinetic_energy() < 1e-9);
    }
}
