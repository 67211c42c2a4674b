//! Finding the contacts for things as they now stand: the broad phase, and then the narrow phase.

use glam::DVec2;

use super::budget::{COLLIDING_A_PAIR, PLACING_A_SHAPE};
use super::collide::Meeting;
use super::manifold::Manifold;
use super::pairs::{self, Other, Pair, Search};
use super::part::Part;
use super::report::Timing;
use super::shape::Shape;
use super::{Link, World};
use crate::geometry::rotate;
use crate::physics::Approximation;
use crate::physics::crowd::Aabb;

/// The room to spare in a fat box, in inner radii.
const FAT: f64 = 0.05;
/// A scene with this many rows keeps its contacts until some body has moved `STIR` slops.
const LARGE: usize = 300;
const STIR: f64 = 1.0;
/// How much further than its present speed would take it a body looks ahead.
const HEADROOM: f64 = 1.25;

/// How far any point of a shape's outline moves by turning, in `seconds`.
pub fn swing(shape: &Shape, spin: f64, seconds: f64) -> f64 {
    (spin.abs() * seconds).min(2.0) * shape.core_radius()
}

/// How far it might stray in a step from the straight line that its velocity gives.
fn straying(shape: &Shape, part: &Part, gravity: f64, dt: f64) -> f64 {
    let falling = (part.acceleration.length() + gravity) * dt * dt;
    let spin = part.spin.abs() + part.spin_acceleration.abs() * dt;
    falling + HEADROOM * swing(shape, spin, dt) + 2.0 * shape.slop()
}

impl World {
    /// Finds every contact that could matter within a step, and makes the rows.
    pub(super) fn survey(&mut self) {
        self.tell_owners(Timing::Lasting);
        let has_left_a_box = self.place_shapes();
        if has_left_a_box || self.pairs_are_stale {
            self.find_pairs();
        }
        for index in 0..self.pairs.len() {
            self.renew_manifold(index);
        }
        self.build_system();
        self.unsurveyed = 0.0;
        self.budget.spend(PLACING_A_SHAPE * self.bodies.len());
        self.budget.spend(COLLIDING_A_PAIR * self.pairs.len());
    }

    /// The same, for parts that have just moved for `seconds`. A large scene that has barely stirred keeps
    /// its contacts, and only brings their gaps up to date.
    pub(super) fn survey_after(&mut self, seconds: f64) {
        let is_large = self.system.rows.len() >= LARGE;
        if !is_large || !self.joints.is_empty() || self.pairs_are_stale {
            return self.survey();
        }
        let mut fastest: f64 = 0.0;
        for (body, part) in self.bodies.iter().zip(&self.parts) {
            let rim_speed = part.spin.abs() * body.shape.core_radius();
            let speed = part.velocity.abs().element_sum() + rim_speed;
            fastest = fastest.max(speed / body.shape.slop());
        }
        self.unsurveyed += fastest * seconds;
        if self.unsurveyed + fastest * self.settings.dt > STIR {
            return self.survey();
        }
        for (constraint, row) in self.system.constraints.iter_mut().zip(&self.system.rows) {
            constraint.gap += row.speed(&self.parts) * seconds;
        }
    }

    /// Works out each body's hull, its reach and its box. Returns whether any needed a new box.
    fn place_shapes(&mut self) -> bool {
        let dt = self.settings.dt;
        let gravity = self.settings.gravity.length();
        self.hulls.clear();
        self.reaches.clear();
        self.boxes.resize(self.bodies.len(), Aabb::empty());
        let mut has_left_a_box = false;
        for (index, (body, part)) in self.bodies.iter().zip(&self.parts).enumerate() {
            let shape = &*body.shape;
            let rotation = rotate(DVec2::X, part.angle);
            self.hulls.push_shape(shape, part.position, rotation);

            let travel = part.velocity * (HEADROOM * dt);
            let straying = straying(shape, part, gravity, dt);
            self.reaches.push(travel.length() + straying);

            let here = Aabb::of(self.hulls.get(index).core.vertices).grown(shape.radius + straying);
            let swept = |travel: DVec2| Aabb {
                low: here.low + travel.min(DVec2::ZERO),
                high: here.high + travel.max(DVec2::ZERO),
            };
            // A box that is far too large was made for a speed that the body no longer has.
            let fat = swept(2.0 * travel).grown(FAT * shape.inner_radius);
            let loosest = fat.grown(shape.outer_radius + 2.0 * travel.length());
            if !self.boxes[index].contains(&swept(travel)) || !loosest.contains(&self.boxes[index])
            {
                self.boxes[index] = fat;
                has_left_a_box = true;
            }
        }
        has_left_a_box
    }

    fn find_pairs(&mut self) {
        let Search {
            mut found,
            tests,
            is_cut_short,
        } = pairs::overlapping(&self.boxes, &self.scenery);
        if is_cut_short {
            self.approximations.insert(Approximation::Unsettled);
        }
        let hinges = self
            .joints
            .iter()
            .filter(|it| matches!(it.link, Link::Hinge { .. }));
        let mut hinged: Vec<(usize, Other)> = Vec::new();
        for hinge in hinges {
            if let [Some(a), Some(b)] = hinge.bodies() {
                hinged.push((a.max(b), Other::Body(a.min(b))));
            }
        }
        hinged.sort_unstable();
        found.retain(|&(body, other)| {
            let can_collide = match other {
                Other::Body(other) => !self.bodies[other].is_caught(),
                Other::Solid(solid) => !self.scenery.solids[solid].is_hazard(),
            };
            let is_hinged = hinged.binary_search(&(body, other)).is_ok();
            can_collide && !is_hinged && !self.bodies[body].is_caught()
        });

        let (pairs, parted) = pairs::renew(&self.pairs, &found);
        for pair in parted {
            self.file_contacts(&pair);
        }
        self.pairs = pairs;
        self.pairs_are_stale = is_cut_short;
        self.budget.spend(tests / 4 + 4 * found.len());
    }

    fn renew_manifold(&mut self, index: usize) {
        let mut old = self.pairs[index];
        let meeting = self.meeting(&old);
        let mut manifold = meeting.collide();
        if self.keeps_one_point {
            manifold.keep_only_deepest();
        }
        manifold.inherit(&mut old.manifold);

        if !manifold.is_empty() && !manifold.is_loaded() {
            let velocity = self.passing_velocity(&old, &meeting, &manifold);
            if meeting.is_ghost(manifold.normal, velocity, self.settings.dt) {
                self.file_contacts(&Pair { manifold, ..old });
                manifold = Manifold::default();
            }
        }
        // Whatever was not inherited has ended.
        self.file_contacts(&old);
        self.pairs[index].manifold = manifold;
    }

    pub(super) fn meeting(&self, pair: &Pair) -> Meeting<'_> {
        let slop = self.bodies[pair.body].shape.slop();
        let (other, other_reach, slop) = match pair.other {
            Other::Body(other) => {
                let slop = slop.min(self.bodies[other].shape.slop());
                (self.hulls.get(other), self.reaches[other], slop)
            }
            Other::Solid(solid) => {
                let mover = self.scenery.movers.get(&solid);
                let reach = mover.map_or(0.0, |it| it.top_speed * self.settings.dt);
                (self.scenery.hulls.get(solid), reach, slop)
            }
        };
        Meeting {
            body: self.hulls.get(pair.body),
            center: self.parts[pair.body].position,
            other,
            reach: self.reaches[pair.body] + other_reach,
            slop,
        }
    }

    /// How the body's outline moves past the other's. A disc's outline does not move when it spins.
    fn passing_velocity(&self, pair: &Pair, meeting: &Meeting<'_>, manifold: &Manifold) -> DVec2 {
        let [a, b] = self.parts_of(pair).map(|part| &self.parts[part]);
        let [of_body, of_other] = [(a, meeting.body), (b, meeting.other)].map(|(part, hull)| {
            let point = if hull.is_disc() {
                hull.core.vertices[0]
            } else {
                manifold.deepest().position
            };
            part.velocity_at(point - part.position)
        });
        of_body - of_other
    }
}
