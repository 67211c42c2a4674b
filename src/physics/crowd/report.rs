//! What a crowd tells its world about a step.

use super::grid::Search;
use super::ground::{Partner, Separation};
use super::vector::Vector;
use crate::physics::{Approximation, Approximations};

/// One ball striking something.
#[derive(Clone, Copy, Debug)]
pub struct Impact<V, S> {
    pub ball: usize,
    pub partner: Partner<S>,
    pub time: f64,
    pub center: V,
    /// Its `velocity` is the partner's, before the impact.
    pub separation: Separation<V>,
    pub incoming: V,
    pub outgoing: V,
    pub partner_outgoing: V,
    /// Whether its time was found exactly, as it is outside a pile.
    pub is_exact: bool,
}

impl<V: Vector, S> Impact<V, S> {
    pub fn closing_speed(&self) -> f64 {
        let normal = self.separation.normal;
        normal.dot(self.separation.velocity - self.incoming)
    }
}

#[derive(Clone, Debug)]
pub struct Report<V, S> {
    pub impacts: Vec<Impact<V, S>>,
    pub approximations: Approximations,
    /// How many pairs of balls the grid had to compare.
    pub pair_tests: u64,
    /// Roughly the work beyond one free flight for each ball, counted in impacts.
    pub extra_work: f64,
}

impl<V, S> Default for Report<V, S> {
    fn default() -> Self {
        Self {
            impacts: Vec::new(),
            approximations: Approximations::default(),
            pair_tests: 0,
            extra_work: 0.0,
        }
    }
}

impl<V, S> Report<V, S> {
    pub(super) fn note(&mut self, search: Search) {
        self.pair_tests += search.tests;
        if search.is_cut_short {
            self.approximations.insert(Approximation::Pile);
        }
    }
}
