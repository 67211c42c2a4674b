//! A hazard pushes nothing. It stops a body that touches it, for good.

use glam::DVec2;

use super::collide::Meeting;
use super::shape::Hulls;
use super::{Fate, World};
use crate::geometry::{rotate, sweep_circle};
use crate::physics::crowd::Aabb;

impl World {
    /// For a body that has just come from `start`.
    pub(super) fn meet_hazards(&mut self, index: usize, start: DVec2) {
        let body = &self.bodies[index];
        let mut part = self.parts[index];
        let path = Aabb::of(&[start, part.position]).grown(body.shape.outer_radius);
        let near = self.scenery.tree.query(path);
        let mut hazards = near.filter(|&solid| self.scenery.solids[solid].is_hazard());
        let Some(position) = hazards.find_map(|solid| self.caught_at(index, start, solid)) else {
            return;
        };
        drop(hazards);
        if !body.is_caught() {
            part.position = position;
            let body = &mut self.bodies[index];
            body.follow(&part);
            body.fate = Fate::Caught;
            self.parts[index] = body.part();
            self.pairs_are_stale = true;
        }
    }

    fn caught_at(&self, index: usize, start: DVec2, solid: usize) -> Option<DVec2> {
        let shape = &self.bodies[index].shape;
        let part = &self.parts[index];
        let hazard = self.scenery.hulls.get(solid);

        // The largest disc that fits in the body is swept, so that it cannot jump the hazard.
        let center = hazard.core.vertices[0];
        let radius = shape.inner_radius;
        let swept = sweep_circle(start, part.position, radius, center, center, hazard.radius);
        if let Some(touch) = swept.ok()?.first {
            return Some(touch.center);
        }

        let mut hulls = Hulls::default();
        hulls.push_shape(shape, part.position, rotate(DVec2::X, part.angle));
        let meeting = Meeting {
            body: hulls.get(0),
            center: part.position,
            other: hazard,
            reach: 0.0,
            slop: shape.slop(),
        };
        (!meeting.collide().is_empty()).then_some(part.position)
    }
}
