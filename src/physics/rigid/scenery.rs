//! All that bodies cannot move: the obstacles and the edges. Together they are the *solids*.

use std::collections::BTreeMap;

use glam::DVec2;

use super::part::Part;
use super::shape::Hulls;
use super::{Bounds, Obstacle, Partner};
use crate::physics::crowd::Aabb;
use crate::physics::flat::{AabbTree, Motion};

#[derive(Clone, Debug, Default)]
pub struct Scenery {
    /// The obstacles, then the edges as walls.
    pub solids: Vec<Obstacle>,
    pub obstacle_count: usize,
    pub has_hazards: bool,
    pub hulls: Hulls,
    /// The solids that are moving, by index.
    pub movers: BTreeMap<usize, Mover>,
    /// A mover's box is round all its places in the rest of the step.
    pub tree: AabbTree,
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Its place among the movers.
    pub rank: usize,
    pub motion: Motion,
    /// The fastest that any part of it goes.
    pub top_speed: f64,
}

impl Scenery {
    pub fn new(
        obstacles: &[Obstacle],
        bounds: Option<Bounds>,
        motions: impl IntoIterator<Item = (usize, Motion)>,
        dt: f64,
    ) -> Self {
        let mut solids = obstacles.to_vec();
        solids.extend(bounds.map_or(Vec::new(), Bounds::walls));

        let mut hulls = Hulls::default();
        for solid in &solids {
            if solid.faces().next().is_some() {
                let corners = solid.faces().map(|face| (face.start, face.normal));
                hulls.push(corners, solid.radius());
            } else {
                let center = (solid.vertices()[0], DVec2::Y);
                hulls.push([center].into_iter(), solid.radius());
            }
        }

        let mut boxes: Vec<Aabb<DVec2>> = solids.iter().map(Obstacle::aabb).collect();
        let mut movers = BTreeMap::new();
        for (rank, (solid, motion)) in motions.into_iter().enumerate() {
            boxes[solid] = motion.swept_aabb(&solids[solid], dt);
            let top_speed = motion.top_speed(&solids[solid], dt);
            let mover = Mover {
                rank,
                motion,
                top_speed,
            };
            movers.insert(solid, mover);
        }
        Self {
            obstacle_count: obstacles.len(),
            has_hazards: solids.iter().any(Obstacle::is_hazard),
            tree: AabbTree::new(boxes),
            solids,
            hulls,
            movers,
        }
    }

    pub fn partner(&self, solid: usize) -> Partner {
        if solid < self.obstacle_count {
            Partner::Obstacle(solid)
        } else {
            Partner::Edge
        }
    }

    /// The ground, then each mover as it is at this time in the step.
    pub fn parts(&self, time: f64) -> impl Iterator<Item = Part> {
        let movers = self.movers.values().map(move |mover| {
            let frame = mover.motion.at(time);
            Part {
                position: frame.pivot.position,
                velocity: frame.pivot.velocity,
                acceleration: frame.pivot.acceleration,
                spin: frame.spin,
                spin_acceleration: mover.motion.spin_acceleration,
                ..Part::default()
            }
        });
        std::iter::once(Part::default()).chain(movers)
    }

    /// How far after the ground a solid's part comes. Every still solid is the ground itself.
    pub fn part_offset(&self, solid: usize) -> usize {
        self.movers.get(&solid).map_or(0, |mover| 1 + mover.rank)
    }
}
