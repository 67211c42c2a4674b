//! Making the rows for things as they stand, and above all those of a contact.

use super::World;
use super::constraints::{Clock, Constraint, Law, Owner, System};
use super::islands::{self, Bond, Island};
use super::manifold::{Manifold, Point, Side};
use super::pairs::{Other, Pair};
use super::part::Part;
use super::row::Row;

/// A turn of more than this many radians in a step is too much for a curvature to describe.
const CURVATURE_HOLDS: f64 = 2.0;

/// What the two sides of a pair have in common.
#[derive(Clone, Copy)]
struct Touch {
    owner: Owner,
    parts: [usize; 2],
    restitution: f64,
    friction: f64,
    slop: f64,
    radii: [f64; 2],
    dt: f64,
}

impl Touch {
    /// The second derivative of a point's gap, if neither side accelerates. A corner or a disc's centre
    /// goes round its own body, and the face that it is measured from turns too.
    fn curvature(&self, manifold: &Manifold, point: &Point, parts: &[Part]) -> f64 {
        let [a, b] = self.parts.map(|part| &parts[part]);
        let turning = match manifold.face {
            Some(Side::Body) => a.spin,
            Some(Side::Other) => b.spin,
            None => 0.0,
        };
        // Only a turning face can make a gap close faster. A corner always curves away.
        if turning == 0.0 || turning.abs() * self.dt > CURVATURE_HOLDS {
            return 0.0;
        }
        let normal = manifold.normal;
        let [reach_a, reach_b] = self.radii.map(|radius| radius + point.gap / 2.0);
        let arm_a = point.position + normal * reach_a - a.position;
        let arm_b = point.position - normal * reach_b - b.position;

        let sliding = (a.velocity_at(arm_a) - b.velocity_at(arm_b)).dot(normal.perp());
        let centripetal = (arm_b * b.spin * b.spin - arm_a * a.spin * a.spin).dot(normal);
        let coriolis = 2.0 * turning * sliding;
        let tilting = -turning * turning * (reach_a + reach_b);
        (centripetal + coriolis + tilting).min(0.0)
    }
}

impl System {
    fn add_manifold(&mut self, manifold: &Manifold, touch: Touch, parts: &[Part]) {
        let Touch { owner, slop, .. } = touch;
        let law = Law::Apart {
            restitution: touch.restitution,
        };
        let points = manifold.points();
        for (slot, point) in points.iter().enumerate() {
            let row = Row::along(manifold.normal, touch.parts, [point.position; 2], parts);
            let mut constraint = Constraint::new(law, owner, slot, slop);
            constraint.gap = point.gap;
            constraint.curvature = touch.curvature(manifold, point, parts);
            constraint.force = point.memory.force;
            self.add(row, constraint);
        }
        if touch.friction > 0.0 {
            let law = Law::Friction {
                coefficient: touch.friction,
                points: points.len(),
            };
            let position = manifold.deepest().position;
            let row = Row::along(manifold.normal.perp(), touch.parts, [position; 2], parts);
            let mut constraint = Constraint::new(law, owner, points.len(), slop);
            constraint.force = manifold.friction_force;
            self.add(row, constraint);
        }
    }
}

impl World {
    pub(super) fn clock(&self) -> Clock {
        Clock {
            dt: self.settings.dt,
            gravity: self.settings.gravity.length(),
        }
    }

    pub(super) fn ground(&self) -> usize {
        self.bodies.len()
    }

    pub(super) fn parts_of(&self, pair: &Pair) -> [usize; 2] {
        let other = match pair.other {
            Other::Body(other) => other,
            Other::Solid(solid) => self.ground() + self.scenery.part_offset(solid),
        };
        [pair.body, other]
    }

    /// Makes the rows for things as they now stand.
    pub(super) fn build_system(&mut self) {
        // What is solved last has the last word, so contacts come after hands and joints.
        let mut bonds = Vec::with_capacity(self.pairs.len() + self.joints.len());
        for (index, hand) in self.hands.iter().enumerate() {
            bonds.push(Bond::new([hand.body, self.ground()], Owner::Hand(index)));
        }
        for (index, joint) in self.joints.iter().enumerate() {
            if !joint.is_spring() {
                bonds.push(Bond::new(joint.parts(self.ground()), Owner::Joint(index)));
            }
        }
        bonds.retain(|bond| bond.parts.iter().any(|&part| self.parts[part].is_free()));
        // Things are mostly built upwards, and a load is best passed downwards.
        for (index, pair) in self.pairs.iter().enumerate().rev() {
            if !pair.manifold.is_empty() {
                bonds.push(Bond::new(self.parts_of(pair), Owner::Pair(index)));
            }
        }
        islands::sort(&mut bonds, &self.parts);

        let mut system = std::mem::take(&mut self.system);
        system.rows.clear();
        system.constraints.clear();
        system.islands.clear();
        for island in bonds.chunk_by(|a, b| a.island == b.island) {
            let start = system.rows.len();
            for bond in island {
                self.add_rows(bond, &mut system);
            }
            let slops = system.constraints[start..].iter().map(|it| it.slop);
            system.islands.push(Island {
                rows: start..system.rows.len(),
                slop: slops.fold(f64::INFINITY, f64::min),
                mass_ratio: islands::mass_ratio(island, &self.parts),
                passes: 0,
                has_joints: island.iter().any(|it| matches!(it.what, Owner::Joint(_))),
            });
        }
        self.system = system;
    }

    fn add_rows(&self, bond: &Bond<Owner>, system: &mut System) {
        match bond.what {
            Owner::Hand(index) => self.add_hand_rows(index, system),
            Owner::Joint(index) => self.add_joint_rows(index, system),
            Owner::Pair(index) => {
                let pair = &self.pairs[index];
                let body = &self.bodies[pair.body];
                // Against an obstacle, a body uses its own coefficients.
                let (other, other_radius) = match pair.other {
                    Other::Body(other) => (&self.bodies[other], self.bodies[other].radius()),
                    Other::Solid(solid) => (body, self.scenery.solids[solid].radius()),
                };
                let touch = Touch {
                    owner: bond.what,
                    parts: bond.parts,
                    restitution: body.restitution.min(other.restitution),
                    friction: (body.friction * other.friction).sqrt(),
                    slop: body.shape.slop().min(other.shape.slop()),
                    radii: [body.radius(), other_radius],
                    dt: self.settings.dt,
                };
                system.add_manifold(&pair.manifold, touch, &self.parts);
            }
        }
    }
}
