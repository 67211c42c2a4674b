//! The pairs of balls in a pile that are near each other, kept from one slice to the next.
//!
//! Two balls have a link for as long as their boxes in the grid overlap. A box changes only when its ball
//! has moved some way, so a pile at rest needs no searching at all.
//!
//! Each link has a *colour*, and no two links of one colour share a ball. None of them has to wait for
//! another's answer, so the processor can work on several at once.

use crate::physics::crowd::aabb::Aabb;
use crate::physics::crowd::grid::{Grid, Search};
use crate::physics::crowd::vector::Vector;

/// Six equal discs fit round a seventh, and twelve spheres round a thirteenth. The last colour takes all
/// the links that are left over, and those may share balls.
pub const COLOURS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub balls: [u32; 2],
    /// What it ended the last slice with.
    pub force: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Links<V> {
    pub by_colour: [Vec<Link>; COLOURS],
    /// For each ball, one bit for each colour that it has a link of.
    colours_used: Vec<u16>,
    /// For each ball, the box that its links were made from. It is empty if the ball was not in the pile.
    boxes: Vec<Aabb<V>>,
    /// Whether a search may have missed some.
    is_incomplete: bool,
}

impl<V: Vector> Links<V> {
    pub fn fit(&mut self, balls: usize) {
        self.colours_used.resize(balls, 0);
        self.boxes.resize(balls, Aabb::empty());
    }

    pub fn clear(&mut self) {
        self.by_colour.iter_mut().for_each(Vec::clear);
        self.colours_used.fill(0);
        self.boxes.fill(Aabb::empty());
        self.is_incomplete = false;
    }

    pub fn iter(&self) -> impl Iterator<Item = &Link> {
        self.by_colour.iter().flatten()
    }

    /// Roughly the memory that a clone takes, in bytes.
    pub fn footprint(&self) -> usize {
        self.iter().count() * size_of::<Link>() + size_of_val(&self.boxes[..])
    }

    /// Makes the links agree with the grid, among the balls that are members.
    pub fn update(&mut self, grid: &Grid<V>, is_member: &[bool]) -> Search {
        if self.is_incomplete {
            self.clear();
        }
        let box_now = |ball: usize| {
            if is_member[ball] {
                *grid.aabb(ball)
            } else {
                Aabb::empty()
            }
        };
        let mut has_changed = Vec::with_capacity(is_member.len());
        for (ball, old) in self.boxes.iter().enumerate() {
            has_changed.push(*old != box_now(ball));
        }

        for (colour, links) in self.by_colour.iter_mut().enumerate() {
            links.retain(|link| {
                let [a, b] = link.balls.map(|ball| ball as usize);
                let stays = !(has_changed[a] || has_changed[b]) || box_now(a).overlaps(&box_now(b));
                if !stays {
                    self.colours_used[a] &= !(1 << colour);
                    self.colours_used[b] &= !(1 << colour);
                }
                stays
            });
        }

        let mut total = Search::default();
        let mut near = Vec::new();
        let changed = || (0..is_member.len()).filter(|&ball| has_changed[ball]);
        for ball in changed().filter(|&ball| is_member[ball]) {
            // If both boxes have changed, the first of the two balls does the looking.
            let is_wanted =
                |other: usize| is_member[other] && (other > ball || !has_changed[other]);
            near.clear();
            let search = grid.search(grid.aabb(ball), is_wanted, &mut near);
            total.tests += search.tests;
            total.is_cut_short |= search.is_cut_short;
            for &other in &near {
                if !self.boxes[ball].overlaps(&self.boxes[other]) {
                    self.add(ball.min(other), ball.max(other));
                }
            }
        }
        for ball in changed() {
            self.boxes[ball] = box_now(ball);
        }
        self.is_incomplete = total.is_cut_short;
        total
    }

    /// Takes the first colour that neither ball has.
    fn add(&mut self, a: usize, b: usize) {
        let used = self.colours_used[a] | self.colours_used[b];
        let colour = (used.trailing_ones() as usize).min(COLOURS - 1);
        self.colours_used[a] |= 1 << colour;
        self.colours_used[b] |= 1 << colour;
        self.by_colour[colour].push(Link {
            balls: [a as u32, b as u32],
            force: 0.0,
        });
    }
}
