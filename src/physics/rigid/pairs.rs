//! The broad phase: which shapes are near enough to be worth a closer look.
//!
//! Each body has a *fat* box, with room to spare. The pairs are those whose fat boxes overlap, so the
//! list stays good until some body leaves its box.

use glam::DVec2;

use super::manifold::Manifold;
use super::scenery::Scenery;

type Aabb = crate::physics::crowd::Aabb<DVec2>;

/// Thousands of bodies in one place make more pairs than memory holds. The search stops at this many,
/// and so many more for each body. The rest have to wait until those have moved apart.
const MOST: usize = 20_000;
const MOST_FOR_EACH: usize = 30;

#[derive(Default)]
pub struct Search {
    /// In order.
    pub found: Vec<(usize, Other)>,
    /// How many boxes were compared.
    pub tests: usize,
    pub is_cut_short: bool,
}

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

/// Finds the pairs whose boxes overlap.
pub fn overlapping(boxes: &[Aabb], scenery: &Scenery) -> Search {
    let most = MOST + MOST_FOR_EACH * boxes.len();
    let mut search = Search::default();
    let mut all = Aabb::empty();
    for (body, &aabb) in boxes.iter().enumerate() {
        let solids = scenery.tree.query(aabb).take(most - search.found.len());
        search
            .found
            .extend(solids.map(|it| (body, Other::Solid(it))));
        all = all.union(aabb);
    }

    // Sweep and prune: go along the longer axis, and compare each box with those that start inside it.
    let axis = (all.high - all.low).max_position();
    let mut sorted: Vec<(usize, Aabb)> = boxes.iter().copied().enumerate().collect();
    sorted.sort_by(|(_, a), (_, b)| a.low[axis].total_cmp(&b.low[axis]));
    for (place, &(body, aabb)) in sorted.iter().enumerate() {
        if search.found.len() >= most {
            search.is_cut_short = true;
            break;
        }
        for &(other, other_aabb) in &sorted[place + 1..] {
            if other_aabb.low[axis] > aabb.high[axis] {
                break;
            }
            search.tests += 1;
            if aabb.overlaps(&other_aabb) {
                search
                    .found
                    .push((body.max(other), Other::Body(body.min(other))));
            }
        }
    }
    search.found.sort_unstable();
    search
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
