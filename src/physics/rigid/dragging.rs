//! An obstacle that has been put somewhere else sweeps there, and pushes bodies ahead of it without
//! changing their velocities. It goes in stages, each short enough for one nudge to clear.

use super::{World, nudge};
use crate::physics::crowd::Aabb;

/// It bounds the work of a very long drag. Beyond it, an obstacle may pass through a body.
const MOST_STAGES: f64 = 400.0;

impl World {
    pub(super) fn sweep_obstacles(&mut self) {
        let old = self.scenery.solids[..self.scenery.obstacle_count].to_vec();
        let new = self.course.obstacles().to_vec();
        let mut stages: f64 = 0.0;
        for (from, to) in old.iter().zip(&new).filter(|(from, to)| from != to) {
            let swept = from.aabb().union(to.aabb());
            for body in &self.bodies {
                let shape = &body.shape;
                if swept.overlaps(&Aabb::around(body.position, shape.outer_radius)) {
                    let distance = from.distance_to(to).unwrap_or(0.0);
                    stages = stages.max(distance / (nudge::MOST * shape.inner_radius));
                }
            }
        }

        // Twice as many as would just do, since a push has to be passed along a row of bodies.
        let stages = (2.0 * stages).ceil().min(MOST_STAGES) as usize;
        let mut between = new.clone();
        for stage in 1..=stages {
            for (index, (from, to)) in old.iter().zip(&new).enumerate() {
                if from != to && from.distance_to(to).is_some() {
                    let share = stage as f64 / stages as f64;
                    between[index] = from.towards(to, share).unwrap_or_else(|| to.clone());
                }
            }
            self.set_scenery(&between, Vec::new(), 0.0);
            self.survey();
            let nudges = self.nudges();
            self.drift(0.0, &nudges);
        }
    }
}
