//! Bodies that touch or are joined form an *island*. Islands cannot affect one another, so each is
//! solved by itself, and gets only as many passes as it needs.

use std::ops::Range;

use petgraph::unionfind::UnionFind;

use super::part::Part;

#[derive(Clone, Debug)]
pub struct Island {
    pub rows: Range<usize>,
    /// The smallest slop of any of its rows.
    pub slop: f64,
    /// Its heaviest body's mass over its lightest's.
    pub mass_ratio: f64,
    pub has_joints: bool,
    /// How many its last solve took.
    pub passes: usize,
}

/// Something that acts between two parts.
#[derive(Clone, Copy, Debug)]
pub struct Bond<T> {
    pub parts: [usize; 2],
    pub what: T,
    /// One of the bodies of its island, the same for all of that island's bonds.
    pub island: usize,
}

impl<T> Bond<T> {
    pub fn new(parts: [usize; 2], what: T) -> Self {
        Self {
            parts,
            what,
            island: 0,
        }
    }
}

/// Puts the bonds of each island together, and otherwise keeps their order.
pub fn sort<T>(bonds: &mut [Bond<T>], parts: &[Part]) {
    let mut groups = UnionFind::<usize>::new(parts.len());
    for bond in bonds.iter() {
        // Nothing is passed on through the ground.
        let [a, b] = bond.parts;
        if parts[a].is_free() && parts[b].is_free() {
            groups.union(a, b);
        }
    }
    for bond in bonds.iter_mut() {
        let [a, b] = bond.parts;
        bond.island = groups.find_mut(if parts[a].is_free() { a } else { b });
    }
    bonds.sort_by_key(|bond| bond.island);
}

pub fn mass_ratio<T>(bonds: &[Bond<T>], parts: &[Part]) -> f64 {
    let mut least = f64::INFINITY;
    let mut most: f64 = 0.0;
    for part in bonds.iter().flat_map(|bond| bond.parts) {
        if parts[part].is_free() {
            least = least.min(parts[part].inverse_mass);
            most = most.max(parts[part].inverse_mass);
        }
    }
    most / least
}
