//! Moves a crowd on: cuts the time into slices, and in each moves the pile and then the other balls.

use super::body::{Body, SLOP, State};
use super::budget::Budget;
use super::flight::Flight;
use super::friction::Roller;
use super::gather::Balls;
use super::grid::Grid;
use super::ground::{Ground, Partner};
use super::pile::{self, Pile};
use super::report::Report;
use super::slice::Slice;
use super::vector::Vector;

/// So few balls can all be tested against one another, and need no slices.
const FEW: usize = 16;
/// How far a typical ball may go in a slice, in radii. Further, and it would have too many neighbours.
const TYPICAL_TRAVEL: f64 = 4.0;
/// A bound on the work: the most slices in a step, times the number of balls.
const MOST_BALL_SLICES: f64 = 60_000.0;
/// The most slices in a step, however few the balls are.
const MOST_SLICES: f64 = 256.0;
/// A ball that will come this near a pile joins it, as a share of the distance at which they would touch.
const FRINGE: f64 = 1.02;

/// What a crowd remembers from one step to the next. The balls themselves belong to its world.
#[derive(Clone, Debug)]
pub struct Crowd<V, S> {
    grid: Grid<V>,
    pile: Pile<V, S>,
    /// The contacts outside the pile that were pushing at the end of the last step.
    loads: Vec<(usize, Partner<S>)>,
    /// Whether that step handed any balls over to the pile.
    has_given_up: bool,
}

impl<V: Vector + Default, S> Default for Crowd<V, S> {
    fn default() -> Self {
        Self {
            grid: Grid::default(),
            pile: Pile::default(),
            loads: Vec::new(),
            has_given_up: false,
        }
    }
}

impl<V: Vector, S: Copy + PartialEq> Crowd<V, S> {
    /// Moves the balls from the start of `stretch` to its end. There is a roller for each, or none at all.
    pub fn advance<G>(
        &mut self,
        bodies: &mut [Body<V>],
        rollers: &mut [Roller],
        stretch: &Slice<'_, G>,
        report: &mut Report<V, S>,
    ) where
        G: Ground<Vector = V, Surface = S>,
    {
        self.fit(bodies);
        let mut budget = if std::mem::take(&mut self.has_given_up) {
            Budget::after_giving_up()
        } else {
            Budget::default()
        };
        let shaking = stretch.ground.top_acceleration(stretch.end);
        let mut now = stretch.start;
        while now < stretch.end {
            let time_left = stretch.end - now;
            let slices =
                (time_left / self.longest_slice(bodies, shaking, stretch.dt) - 1e-9).ceil();
            let end = if slices > 1.0 {
                now + time_left / slices
            } else {
                stretch.end
            };
            let slice = Slice {
                start: now,
                end,
                ..*stretch
            };
            if now > stretch.start {
                report.extra_work += bodies.len() as f64;
            }
            now = self.run_slice(bodies, rollers, &slice, &mut budget, report);
        }
        report.extra_work += budget.work;
    }

    /// The balls whose boxes overlap just now.
    pub fn near_pairs(
        &mut self,
        bodies: &mut [Body<V>],
        report: &mut Report<V, S>,
    ) -> Vec<[usize; 2]> {
        self.pile.clear();
        self.loads.clear();
        self.fit(bodies);
        self.set_off(bodies, 0.0);
        self.pairs(bodies, report)
    }

    /// Forgets what a ball was touching, since it has been put somewhere else.
    pub fn uproot(&mut self, ball: usize) {
        self.loads
            .retain(|&(it, partner)| it != ball && partner != Partner::Ball(ball));
        self.pile.expel(ball);
    }

    pub fn is_piled(&self, ball: usize) -> bool {
        self.pile.has(ball)
    }

    /// Each ball that was being held at the end of the last step, and what by.
    pub fn loads(&self) -> impl Iterator<Item = (usize, Partner<S>)> {
        self.loads.iter().copied().chain(self.pile.loads())
    }

    /// The side of the grid's cells that the most balls are in.
    pub fn cell_size(&self) -> Option<f64> {
        self.grid.usual_cell_size()
    }

    /// Roughly the memory that a clone takes, in bytes.
    pub fn footprint(&self) -> usize {
        self.grid.footprint() + self.pile.footprint() + size_of_val(&self.loads[..])
    }

    fn fit(&mut self, bodies: &[Body<V>]) {
        let radii = bodies.iter().map(|body| body.radius);
        self.grid
            .fit(bodies.len(), radii.fold(f64::INFINITY, f64::min));
        self.pile.fit(bodies.len());
    }

    fn longest_slice(&self, bodies: &[Body<V>], shaking: f64, dt: f64) -> f64 {
        let count = bodies.len() as f64;
        let mut longest = self.pile.longest_slice(bodies, shaking);
        if bodies.len() > FEW {
            // The root mean square of the speeds, in radii a second.
            let mut sum = 0.0;
            for body in bodies {
                sum += body.path.velocity.length_squared() / (body.radius * body.radius);
            }
            longest = longest.min(TYPICAL_TRAVEL / (sum / count).sqrt());
        }
        let most_slices = (MOST_BALL_SLICES / count).clamp(1.0, MOST_SLICES);
        longest.max(dt / most_slices)
    }

    /// Returns the time that it got to.
    fn run_slice<G>(
        &mut self,
        bodies: &mut [Body<V>],
        rollers: &mut [Roller],
        slice: &Slice<'_, G>,
        budget: &mut Budget,
        report: &mut Report<V, S>,
    ) -> f64
    where
        G: Ground<Vector = V, Surface = S>,
    {
        self.set_off(bodies, slice.length());
        let pairs = self.pairs(bodies, report);
        // Those that join in the first pass can bring others in the second.
        for _ in 0..2 {
            self.join_pile(bodies, &pairs, slice.length());
        }
        self.pile
            .advance(bodies, rollers, &self.grid, slice, report);

        let balls = Balls::new(bodies, rollers, &mut self.grid);
        let landing = Flight::new(slice, balls, budget, report).run(&pairs);
        for ball in landing.given_up {
            self.pile.admit(ball);
            self.has_given_up = true;
        }
        self.loads = landing.loads;
        landing.time
    }

    /// Starts each ball off as if nothing were in its way, and lists it in the grid.
    fn set_off(&mut self, bodies: &mut [Body<V>], seconds: f64) {
        for (ball, body) in bodies.iter_mut().enumerate() {
            if body.state == State::Caught {
                self.grid.remove(ball);
                continue;
            }
            body.set_flying();
            if self.pile.has(ball) {
                pile::take(body);
            }
            self.grid.cover(ball, body.swept_aabb(seconds), body.radius);
        }
    }

    /// The balls that could meet, other than two that are both in the pile.
    fn pairs(&self, bodies: &[Body<V>], report: &mut Report<V, S>) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        let mut near = Vec::new();
        for (ball, body) in bodies.iter().enumerate() {
            if body.state != State::Flying {
                continue;
            }
            near.clear();
            let is_wanted = |other| other > ball || self.pile.has(other);
            report.note(self.grid.search(self.grid.aabb(ball), is_wanted, &mut near));
            pairs.extend(near.iter().map(|&other| [ball, other]));
        }
        pairs
    }

    /// A ball joins the pile if it is about to touch it. So do two that overlap, unless they are about to
    /// part by themselves.
    fn join_pile(&mut self, bodies: &mut [Body<V>], pairs: &[[usize; 2]], seconds: f64) {
        for &pair in pairs {
            let [first, second] = pair.map(|ball| &bodies[ball]);
            let reach = first.radius + second.radius;
            let mut apart = first.path.relative_to(&second.path);
            let joins = match (first.is_piled(), second.is_piled()) {
                (true, true) => false,
                (false, false) => {
                    let deep =
                        reach - SLOP * first.radius.min(second.radius) - first.touching_gap();
                    let overlaps_at = |time| apart.at(time).length_squared() < deep * deep;
                    overlaps_at(0.0) && overlaps_at(seconds)
                }
                _ => {
                    apart.velocity = apart.velocity_at(seconds / 2.0);
                    apart.straight_miss(seconds) < FRINGE * reach
                }
            };
            if joins {
                for ball in pair {
                    self.pile.admit(ball);
                    pile::take(&mut bodies[ball]);
                }
            }
        }
    }
}
