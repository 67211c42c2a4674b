//! The broad phase: which shapes are near enough to be worth a closer look.
//!
//! Each body has a *fat* box, with room to spare. The pairs are those whose fat boxes overlap, so the
//! list stays good until some body leaves its box.

use glam::DVec2;

use super::manifold::Manifold;
use super::scenery::Scenery;

type Aabb = crate::physics::crowd::Aabb<DVec2>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Other {
    /// It has the lower index of the two.
    Body(usize),
    Solid(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub body: usize,
    pub other: Other,
    pub manifold: Manifold,
}

/// The pairs of boxes that overlap, in order, and the number of tests that it took to find them.
pub fn overlapping(boxes: &[Aabb], scenery: &Scenery) -> (Vec<(usize, Other)>, usize) {
    let mut found = Vec::new();
    let mut all = Aabb::empty();
    for (body, &aabb) in boxes.iter().enumerate() {
        found.extend(scenery.tree.query(aabb).map(|it| (body, Other::Solid(it))));
        all = all.union(aabb);
    }

    // Sweep and prune: go along the longer axis, and compare each box with those that start inside it.
    let axis = (all.high - all.low).max_position();
    let mut sorted: Vec<(usize, Aabb)> = boxes.iter().copied().enumerate().collect();
    sorted.sort_unstable_by(|(_, a), (_, b)| a.low[axis].total_cmp(&b.low[axis]));
    let mut tests = 0;
    for (place, &(body, aabb)) in sorted.iter().enumerate() {
        for &(other, other_aabb) in &sorted[place + 1..] {
            if other_aabb.low[axis] > aabb.high[axis] {
                break;
            }
            tests += 1;
            if aabb.overlaps(&other_aabb) {
                found.push((body.max(other), Other::Body(body.min(other))));
            }
        }
    }
    found.sort_unstable();
    (found, tests)
}

/// The list for the pairs that have been `found`. Those that were in the old list keep their manifolds.
/// The rest of the old list is returned too.
pub fn renew(old: &[Pair], found: &[(usize, Other)]) -> (Vec<Pair>, Vec<Pair>) {
    let mut old = old.iter().peekable();
    let mut pairs = Vec::with_capacity(found.len());
    let mut parted = Vec::new();
    for &(body, other) in found {
        while let Some(&pair) = old.next_if(|it| (it.body, it.other) < (body, other)) {
            parted.push(pair);
        }
        let same = old.next_if(|it| (it.body, it.other) == (body, other));
        let manifold = same.map_or(Manifold::default(), |it| it.manifold);
        pairs.push(Pair {
            body,
            other,
            manifold,
        });
    }
    parted.extend(old);
    (pairs, parted)
}
