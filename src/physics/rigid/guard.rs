//! Moving the bodies, with a last line of defence: no centre crosses a wall that is still.
//!
//! Contacts nearly always see to that. They can fail when the solver runs out of passes, or when a
//! body is being crushed.

use glam::DVec2;

use super::World;
use super::part::Part;
use crate::physics::Approximation;
use crate::physics::crowd::Aabb;
use crate::physics::flat::Face;

/// A centre stays this far in front of a wall, in inner radii.
const CLEARANCE: f64 = 1e-6;

impl World {
    /// Moves each body at its velocity for `seconds`, and by its nudge if there are any.
    pub(super) fn drift(&mut self, seconds: f64, nudges: &[Part]) {
        for body in 0..self.bodies.len() {
            let part = &mut self.parts[body];
            let start = part.position;
            part.cap_speeds();
            part.drift(seconds);
            if let Some(nudge) = nudges.get(body) {
                part.position += nudge.velocity;
                part.angle += nudge.spin;
            }

            if let Some(normal) = self.wall_crossed(body, start) {
                let part = &mut self.parts[body];
                part.position = start;
                part.velocity -= normal * part.velocity.dot(normal).min(0.0);
                self.approximations.insert(Approximation::Squeeze);
            }
            if self.scenery.has_hazards {
                self.meet_hazards(body, start);
            }
        }
    }

    /// The normal of a still wall that the body's centre has crossed since it was at `start`.
    fn wall_crossed(&self, body: usize, start: DVec2) -> Option<DVec2> {
        let end = self.parts[body].position;
        let clearance = CLEARANCE * self.bodies[body].shape.inner_radius;
        let path = Aabb::of(&[start, end]).grown(2.0 * clearance);
        let near = self.scenery.tree.query(path);
        let still = near.filter(|solid| !self.scenery.movers.contains_key(solid));
        let mut faces = still.flat_map(|solid| self.scenery.solids[solid].faces());
        let crossed = faces.find(|face| crosses(face, start, end, clearance))?;
        Some(crossed.normal)
    }
}

fn crosses(face: &Face, start: DVec2, end: DVec2, clearance: f64) -> bool {
    let height = |point: DVec2| (point - face.start).dot(face.normal);
    // A centre that was put right on a wall has no side yet.
    let was_in_front = height(start) > clearance / 2.0;
    if !was_in_front || height(end) >= clearance.min(height(start)) {
        return false;
    }
    let share = (height(start) / (height(start) - height(end))).min(1.0);
    let along = (start.lerp(end, share) - face.start).dot(face.along);
    (-clearance..=face.length + clearance).contains(&along)
}
