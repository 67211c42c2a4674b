//! The broad phase: finds the balls that are near a place, without looking at the rest.
//!
//! Each ball has a box round its path, and is listed in the cell that holds the middle of that box.
//! If no box is wider than a cell, two that overlap are in the same cell or in neighbouring ones.
//! Large and fast balls have wider boxes, so there are several *levels* of cells, each twice as wide
//! as the last. See Ericson, *Real-Time Collision Detection*, on hierarchical hash grids.
//!
//! A box is made a little too large, so a ball that has hardly moved need not be listed again.

use super::aabb::Aabb;
use super::vector::Vector;

/// The side of the finest cells, in radii of the smallest ball.
const FINEST_CELL: f64 = 3.0;
/// How much too large a box is made on each side, in radii.
const MARGIN: f64 = 0.15;
/// A box that has become too large by more than this, in radii, is made again.
const MOST_SLACK: f64 = 0.4;
const LEVELS: usize = 64;
/// No more of one cell's balls are looked at, so that a heap on one spot cannot take for ever.
const FULL_CELL: usize = 64;
/// Ends a list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    level: u32,
    /// Counted in cells from the origin. Very distant cells can share an address, which is harmless.
    address: [i32; 3],
}

/// A ball's place in a doubly linked list.
#[derive(Clone, Copy, Debug)]
struct Entry<V> {
    aabb: Aabb<V>,
    cell: Option<Cell>,
    previous: u32,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Grid<V> {
    finest: f64,
    entries: Vec<Entry<V>>,
    /// The first ball of each list. Space has no end, so many cells share a list.
    heads: Vec<u32>,
    /// How many balls each level has.
    populations: Vec<u32>,
    /// One bit for each level that has any.
    occupied: u64,
}

/// What a search took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    pub tests: u64,
    /// Whether it may have missed some balls, in a cell that was too full.
    pub is_cut_short: bool,
}

impl<V: Vector> Grid<V> {
    /// Empties the grid, if it was not made for this many balls of this size.
    pub fn fit(&mut self, balls: usize, smallest_radius: f64) {
        let finest = FINEST_CELL * smallest_radius;
        if self.entries.len() == balls && self.finest == finest {
            return;
        }
        let unlisted = Entry {
            aabb: Aabb::empty(),
            cell: None,
            previous: NONE,
            next: NONE,
        };
        *self = Self {
            finest,
            entries: vec![unlisted; balls],
            heads: vec![NONE; (4 * balls).next_power_of_two()],
            populations: vec![0; LEVELS],
            occupied: 0,
        };
    }

    pub fn aabb(&self, ball: usize) -> &Aabb<V> {
        &self.entries[ball].aabb
    }

    /// The side of the cells that the most balls are in.
    pub fn usual_cell_size(&self) -> Option<f64> {
        let level = (0..self.populations.len()).max_by_key(|&level| self.populations[level])?;
        (self.populations[level] > 0).then(|| self.cell_size(level as u32))
    }

    /// Roughly the memory that a clone takes, in bytes.
    pub fn footprint(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.heads[..])
    }

    /// Makes sure that a ball's box holds all of `needed`.
    pub fn cover(&mut self, ball: usize, needed: Aabb<V>, radius: f64) {
        let old = &self.entries[ball].aabb;
        if old.contains(&needed) && needed.grown(MOST_SLACK * radius).contains(old) {
            return;
        }
        let aabb = needed.grown(MARGIN * radius);
        let cell = self.cell_for(&aabb);
        if self.entries[ball].cell != Some(cell) {
            self.remove(ball);
            self.insert(ball, cell);
        }
        self.entries[ball].aabb = aabb;
    }

    pub fn remove(&mut self, ball: usize) {
        let Entry { previous, next, .. } = self.entries[ball];
        self.entries[ball].aabb = Aabb::empty();
        let Some(cell) = self.entries[ball].cell.take() else {
            return;
        };
        if previous == NONE {
            let list = self.list(cell);
            self.heads[list] = next;
        } else {
            self.entries[previous as usize].next = next;
        }
        if next != NONE {
            self.entries[next as usize].previous = previous;
        }
        self.populations[cell.level as usize] -= 1;
        if self.populations[cell.level as usize] == 0 {
            self.occupied &= !(1 << cell.level);
        }
    }

    fn insert(&mut self, ball: usize, cell: Cell) {
        let list = self.list(cell);
        let next = std::mem::replace(&mut self.heads[list], ball as u32);
        if next != NONE {
            self.entries[next as usize].previous = ball as u32;
        }
        let entry = &mut self.entries[ball];
        entry.cell = Some(cell);
        entry.previous = NONE;
        entry.next = next;
        self.populations[cell.level as usize] += 1;
        self.occupied |= 1 << cell.level;
    }

    /// Adds to `found` each ball that `is_wanted`, and whose box overlaps `region`.
    pub fn search(
        &self,
        region: &Aabb<V>,
        is_wanted: impl Fn(usize) -> bool,
        found: &mut Vec<usize>,
    ) -> Search {
        let mut search = Search::default();
        let mut test = |ball: usize| {
            if is_wanted(ball) {
                search.tests += 1;
                if self.entries[ball].aabb.overlaps(region) {
                    found.push(ball);
                }
            }
        };
        let mut levels_left = self.occupied;
        while levels_left != 0 {
            let level = levels_left.trailing_zeros();
            levels_left &= !(1 << level);
            search.is_cut_short |= self.visit_level(level, region, &mut test);
        }
        search
    }

    /// Returns whether any cell was too full.
    fn visit_level(&self, level: u32, region: &Aabb<V>, visit: &mut impl FnMut(usize)) -> bool {
        // A box reaches at most half a cell from its middle.
        let size = self.cell_size(level);
        let middles = region.grown(size / 2.0);
        let low = address(middles.low, size);
        let high = address(middles.high, size);

        let mut cells = 1.0;
        for axis in 0..V::AXES {
            cells *= f64::from(high[axis]) - f64::from(low[axis]) + 1.0;
        }
        if cells > (self.entries.len() + 27) as f64 {
            // There are fewer balls than cells to look in.
            for (ball, entry) in self.entries.iter().enumerate() {
                if entry.cell.is_some_and(|cell| cell.level == level) {
                    visit(ball);
                }
            }
            return false;
        }

        let mut is_too_full = false;
        for z in low[2]..high[2] + 1 {
            for y in low[1]..high[1] + 1 {
                for x in low[0]..high[0] + 1 {
                    let address = [x, y, z];
                    is_too_full |= self.visit_cell(Cell { level, address }, visit);
                }
            }
        }
        is_too_full
    }

    /// Returns whether it was too full.
    fn visit_cell(&self, cell: Cell, visit: &mut impl FnMut(usize)) -> bool {
        let mut ball = self.heads[self.list(cell)];
        let mut visited = 0;
        while let Some(entry) = self.entries.get(ball as usize) {
            if entry.cell == Some(cell) {
                if visited == FULL_CELL {
                    return true;
                }
                visit(ball as usize);
                visited += 1;
            }
            ball = entry.next;
        }
        false
    }

    fn cell_size(&self, level: u32) -> f64 {
        self.finest * (1_u64 << level) as f64
    }

    /// The finest cell that is as wide as the box.
    fn cell_for(&self, aabb: &Aabb<V>) -> Cell {
        let width = (aabb.high - aabb.low).extent();
        let mut level = 0;
        while self.cell_size(level) < width && level + 1 < LEVELS as u32 {
            level += 1;
        }
        let middle = (aabb.low + aabb.high) / 2.0;
        let address = address(middle, self.cell_size(level));
        Cell { level, address }
    }

    /// A hash. Cells in a row get lists in a row, which is kind to the processor's cache.
    fn list(&self, Cell { level, address }: Cell) -> usize {
        const PRIMES: [u32; 3] = [19_349_663, 83_492_791, 73_856_093];
        let [x, y, z] = address.map(i32::cast_unsigned);
        let mut hash = x;
        for (part, prime) in [y, z, level].into_iter().zip(PRIMES) {
            hash = hash.wrapping_add(part.wrapping_mul(prime));
        }
        hash as usize & (self.heads.len() - 1)
    }
}

fn address<V: Vector>(point: V, cell_size: f64) -> [i32; 3] {
    const FURTHEST: i32 = i32::MAX - 1;
    let mut address = [0; 3];
    for axis in 0..V::AXES {
        // Casting rounds towards zero. This is `floor` without a call into the maths library.
        let cells = point[axis] / cell_size;
        let whole = (cells as i32).clamp(-FURTHEST, FURTHEST);
        address[axis] = whole - i32::from(cells < f64::from(whole));
    }
    address
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn after_any_moves_the_grid_finds_what_testing_every_box_finds(
            moves in prop::collection::vec(
                (0..60_usize, -30.0..30.0, -30.0..30.0, prop::sample::select(&[0.2, 0.5, 1.0, 19.0])),
                0..200,
            ),
        ) {
            let mut grid = Grid::default();
            grid.fit(60, 0.2);
            for (turn, (ball, x, y, radius)) in moves.into_iter().enumerate() {
                let needed = Aabb::around(DVec2::new(x, y), radius);
                grid.cover(ball, needed, radius);
                prop_assert!(grid.aabb(ball).contains(&needed));
                if turn % 7 == 0 {
                    grid.remove(turn % 60);
                }
                let mut found = Vec::new();
                grid.search(&needed, |_| true, &mut found);
                found.sort_unstable();
                let overlapping = (0..60).filter(|&other| grid.aabb(other).overlaps(&needed));
                prop_assert_eq!(found, overlapping.collect::<Vec<_>>());
            }
        }
    }
}
