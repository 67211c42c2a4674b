//! Obstacles that have been moved sweep from their old places to their new ones, and push balls
//! ahead of them.
//!
//! A pointer can drag a wall right past a ball between two frames. So the move is made in stages,
//! and the balls are eased out after each. No stage takes a core more than halfway to any ball's
//! centre, so none can jump over one. This is conservative advancement, with the obstacle moving.

use glam::DVec2;

use super::scenery::{Overlap, Scenery};
use super::{Ball, Fate, Obstacle, Partner};
use crate::physics::crowd::Aabb;
use crate::physics::flat::AabbTree;

/// A centre counts as at least this far from a core, in radii, or the stages would shrink for ever.
const LEAST_CLEARANCE: f64 = 0.02;
/// The shortest stage, as a share of the whole move. It bounds the work of a very long drag.
const LEAST_STAGE: f64 = 1.0 / 8192.0;
/// A ball that cannot get out of an overlap this deep, in radii, is crushed. At one, its centre
/// would cross.
const CRUSHED: f64 = 0.7;

struct Move {
    solid: usize,
    /// The farthest that any part of it goes.
    distance: f64,
}

/// A ball that is in the way of a move.
struct Pushed<'a> {
    ball: &'a mut Ball,
    /// The solids that have given way to it.
    passed: Vec<usize>,
}

/// When a ball is crushed, something has to let it through. The least firm thing does.
/// The fields are compared in order, and `false` is the less firm.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Firmness {
    /// It is an edge, or a wall joined to others at both ends, so it may well be part of a closed
    /// box.
    encloses: bool,
    is_still: bool,
}

/// The scenery part of the way through the moves.
struct Sweep {
    scenery: Scenery,
    /// For each solid.
    firmness: Vec<Firmness>,
}

/// Pushes the balls as the obstacles go from where they are in `old` to where they are in `new`.
pub fn sweep(old: &Scenery, new: &Scenery, balls: &mut [Ball]) {
    let moves = moves_between(old, new);
    // A moving solid gets a box round both its places, so that one tree serves every stage.
    let mut boxes: Vec<Aabb<DVec2>> = new.solids.iter().map(Obstacle::aabb).collect();
    for &Move { solid, .. } in &moves {
        boxes[solid] = boxes[solid].union(old.solids[solid].aabb());
    }

    let swept = AabbTree::new(moves.iter().map(|moving| boxes[moving.solid]));
    let mut in_the_way = Vec::new();
    for ball in balls {
        if ball.fate != Fate::Caught && swept.overlaps_any(Aabb::around(ball.position, ball.radius))
        {
            let passed = Vec::new();
            in_the_way.push(Pushed { ball, passed });
        }
    }
    if in_the_way.is_empty() {
        return;
    }

    let mut sweep = Sweep::at_start(old, new, &moves, AabbTree::new(boxes));
    let mut share = 0.0;
    while share < 1.0 {
        share = (share + sweep.safe_stage(&moves, &in_the_way)).min(1.0);
        for &Move { solid, .. } in &moves {
            // A polygon that would be flat at this stage stays as it was.
            if let Some(between) = old.solids[solid].towards(&new.solids[solid], share) {
                sweep.scenery.solids[solid] = between;
            }
        }
        for pushed in &mut in_the_way {
            sweep.push(pushed);
        }
    }
}

fn moves_between(old: &Scenery, new: &Scenery) -> Vec<Move> {
    let mut moves = Vec::new();
    // An obstacle that has just been added has nowhere to come from.
    for solid in 0..old.obstacle_count.min(new.obstacle_count) {
        if let Some(distance) = old.solids[solid].distance_to(&new.solids[solid])
            && distance > 0.0
        {
            moves.push(Move { solid, distance });
        }
    }
    moves
}

impl Sweep {
    fn at_start(old: &Scenery, new: &Scenery, moves: &[Move], tree: AabbTree) -> Self {
        let mut scenery = Scenery {
            tree,
            ..new.clone()
        };
        let mut firmness = Vec::new();
        for solid in 0..new.solids.len() {
            firmness.push(Firmness {
                encloses: encloses(new, solid),
                is_still: true,
            });
        }
        for &Move { solid, .. } in moves {
            scenery.solids[solid] = old.solids[solid].clone();
            firmness[solid].is_still = false;
        }
        Self { scenery, firmness }
    }

    /// The share of the whole move that takes no core more than halfway to any centre.
    fn safe_stage(&self, moves: &[Move], in_the_way: &[Pushed<'_>]) -> f64 {
        let mut stage: f64 = 1.0;
        for Pushed { ball, passed } in in_the_way {
            for moving in moves {
                if passed.contains(&moving.solid) {
                    continue;
                }
                let obstacle = &self.scenery.solids[moving.solid];
                let distance = obstacle.closest_point(ball.position).distance;
                let clearance = distance.max(LEAST_CLEARANCE * ball.radius);
                stage = stage.min(clearance / (2.0 * moving.distance));
            }
        }
        stage.max(LEAST_STAGE)
    }

    /// Eases a ball out. If it is crushed, solids give way to it one at a time.
    fn push(&mut self, pushed: &mut Pushed<'_>) {
        self.scenery.passable.clone_from(&pushed.passed);
        while !self.scenery.ease_out(pushed.ball) {
            let Some(solid) = self.solid_to_give_way(pushed.ball) else {
                break;
            };
            self.scenery.passable.push(solid);
            pushed.passed.push(solid);
        }
    }

    fn solid_to_give_way(&self, ball: &Ball) -> Option<usize> {
        let overlaps: Vec<Overlap> = self.scenery.overlaps(ball.position, ball.radius).collect();
        let is_crushed = overlaps
            .iter()
            .any(|overlap| overlap.depth > CRUSHED * ball.radius);
        if !is_crushed {
            return None;
        }
        let firmness = |overlap: &Overlap| self.firmness[overlap.solid];
        let weakest = overlaps.iter().min_by_key(|overlap| firmness(overlap))?;
        // Between solids that are all as firm, the ball stays squeezed.
        let has_firmer = overlaps
            .iter()
            .any(|other| firmness(other) > firmness(weakest));
        has_firmer.then_some(weakest.solid)
    }
}

fn encloses(scenery: &Scenery, solid: usize) -> bool {
    if scenery.partner(solid) == Partner::Edge {
        return true;
    }
    let is_joined = |end| scenery.joined_to(solid, end).next().is_some();
    match *scenery.solids[solid].vertices() {
        [a, b] => is_joined(a) && is_joined(b),
        _ => false,
    }
}
