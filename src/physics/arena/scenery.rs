//! All that balls cannot move: the obstacles and the edges. Together they are the *solids*.

use glam::DVec2;

use super::{Bounds, Obstacle, Partner};
use crate::physics::crowd::Aabb;
use crate::physics::flat::{AabbTree, ClosestPoint, Motion};

/// A wall's end is joined to a vertex that is within this share of the wall's length.
const JOINED: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub struct Scenery {
    /// The obstacles, then the edges as walls.
    pub solids: Vec<Obstacle>,
    /// How many of the solids are obstacles.
    pub obstacle_count: usize,
    pub has_hazards: bool,
    /// For each solid, if any of them is moving.
    pub motions: Vec<Option<Motion>>,
    pub tree: AabbTree,
    /// The solids that let a ball through. There are none, unless a dragged obstacle is crushing
    /// it.
    pub passable: Vec<usize>,
}

/// A ball's overlap with a solid.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub solid: usize,
    /// The nearest point of the solid's core.
    pub closest: DVec2,
    /// The way out for the ball.
    pub normal: DVec2,
    pub depth: f64,
}

impl Scenery {
    pub fn new(obstacles: &[Obstacle], bounds: Option<Bounds>) -> Self {
        let mut solids = obstacles.to_vec();
        if let Some(bounds) = bounds {
            solids.extend(bounds.walls());
        }
        Self {
            obstacle_count: obstacles.len(),
            has_hazards: solids.iter().any(Obstacle::is_hazard),
            tree: AabbTree::new(solids.iter().map(Obstacle::aabb)),
            motions: Vec::new(),
            passable: Vec::new(),
            solids,
        }
    }

    /// Has some of the solids move, up to the time `until`.
    pub fn set_in_motion(&mut self, motions: impl Iterator<Item = (usize, Motion)>, until: f64) {
        let mut boxes: Vec<_> = self.solids.iter().map(Obstacle::aabb).collect();
        self.motions = vec![None; self.solids.len()];
        for (solid, motion) in motions {
            boxes[solid] = motion.swept_aabb(&self.solids[solid], until);
            self.motions[solid] = Some(motion);
        }
        self.tree = AabbTree::new(boxes);
    }

    pub fn motion(&self, solid: usize) -> Option<&Motion> {
        self.motions.get(solid)?.as_ref()
    }

    /// The other solids that have a vertex at this `end` of a wall.
    pub fn joined_to(&self, wall: usize, end: DVec2) -> impl Iterator<Item = usize> {
        let near = JOINED * self.solids[wall].furthest_from(end);
        self.tree
            .query(Aabb::around(end, near))
            .filter(move |&other| {
                let mut vertices = self.solids[other].vertices().iter();
                other != wall && vertices.any(|vertex| vertex.distance(end) <= near)
            })
    }

    pub fn partner(&self, solid: usize) -> Partner {
        if solid < self.obstacle_count {
            Partner::Obstacle(solid)
        } else {
            Partner::Edge
        }
    }

    /// Whether a ball is kept out of a solid. A hazard is in no ball's way.
    fn blocks(&self, solid: usize) -> bool {
        !self.solids[solid].is_hazard() && !self.passable.contains(&solid)
    }

    pub fn has_hazard_at(&self, center: DVec2, radius: f64) -> bool {
        let is_hazard = |(solid, _): (usize, _)| self.solids[solid].is_hazard();
        self.has_hazards && self.within(center, radius).any(is_hazard)
    }

    /// The solids whose surfaces are within `reach` of `point`, each with its closest point.
    fn within(&self, point: DVec2, reach: f64) -> impl Iterator<Item = (usize, ClosestPoint)> {
        // The broad phase finds the boxes that are near, and the narrow phase measures to the
        // shapes.
        let candidates = self.tree.query(Aabb::around(point, reach));
        candidates.filter_map(move |solid| {
            let obstacle = &self.solids[solid];
            let found = obstacle.closest_point(point);
            let to_surface = found.distance - obstacle.radius();
            (to_surface <= reach).then_some((solid, found))
        })
    }

    /// How deep a ball is in each solid that should keep it out.
    pub fn overlaps(&self, center: DVec2, radius: f64) -> impl Iterator<Item = Overlap> {
        self.within(center, radius)
            .filter(|&(solid, _)| self.blocks(solid))
            .map(move |(solid, found)| Overlap {
                solid,
                closest: found.closest,
                normal: found.normal,
                depth: radius + self.solids[solid].radius() - found.distance,
            })
    }
}
