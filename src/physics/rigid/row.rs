//! A *row* is one speed that the solver looks after: how fast a point of one part moves away from
//! another part, along some direction.
//!
//! An impulse j along that direction changes the speed by j / m, where
//!
//! ```text
//! 1 / m = 1 / m_a + 1 / m_b + (r_a × n)² / I_a + (r_b × n)² / I_b
//! ```
//!
//! and m is the *effective mass*.

use glam::DVec2;

use super::part::Part;

#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The part that the impulse pushes along `direction`, and the part that it pushes back.
    pub a: usize,
    pub b: usize,
    pub direction: DVec2,
    /// r × direction, for the arm r from each part's centre to the point.
    pub lever_a: f64,
    pub lever_b: f64,
    /// The change of speed for each unit of impulse: one over the effective mass.
    pub inverse_mass: f64,
    pub target: f64,
    pub limit: Limit,
    /// The speed by which it may miss its target, for each unit of impulse. It is zero if it is rigid.
    pub softness: f64,
    /// The impulse so far.
    pub impulse: f64,
    /// Whether that is at one of its limits.
    pub is_clamped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// The least and the most impulse.
    Between(f64, f64),
    /// Coulomb's law: at most `coefficient` times the impulses of the rows of its points, which are
    /// the rows just before it.
    Friction { coefficient: f64, points: usize },
}

impl Limit {
    /// For a row that takes no part.
    pub const IDLE: Self = Self::Between(0.0, 0.0);
    pub const FREE: Self = Self::Between(f64::NEG_INFINITY, f64::INFINITY);
}

impl Row {
    /// The speed of a point of part `a` along a direction, less that of a point of part `b`.
    pub fn along(direction: DVec2, [a, b]: [usize; 2], points: [DVec2; 2], parts: &[Part]) -> Self {
        let lever_a = (points[0] - parts[a].position).perp_dot(direction);
        let lever_b = (points[1] - parts[b].position).perp_dot(direction);
        Self::new([a, b], direction, [lever_a, lever_b], parts)
    }

    /// The spin of part `a` less that of part `b`, times a `lever`. That makes it a speed like the rest.
    pub fn turning(lever: f64, ends: [usize; 2], parts: &[Part]) -> Self {
        Self::new(ends, DVec2::ZERO, [lever, lever], parts)
    }

    fn new([a, b]: [usize; 2], direction: DVec2, levers: [f64; 2], parts: &[Part]) -> Self {
        let [lever_a, lever_b] = levers;
        let moving = (parts[a].inverse_mass + parts[b].inverse_mass) * direction.length_squared();
        let turning_a = parts[a].inverse_inertia * lever_a * lever_a;
        let turning_b = parts[b].inverse_inertia * lever_b * lever_b;
        Self {
            a,
            b,
            direction,
            lever_a,
            lever_b,
            inverse_mass: moving + turning_a + turning_b,
            target: 0.0,
            limit: Limit::IDLE,
            softness: 0.0,
            impulse: 0.0,
            is_clamped: false,
        }
    }

    #[inline]
    pub fn speed(&self, parts: &[Part]) -> f64 {
        let a = &parts[self.a];
        let b = &parts[self.b];
        let moving = (a.velocity - b.velocity).dot(self.direction);
        moving + (a.spin * self.lever_a - b.spin * self.lever_b)
    }

    /// How far its speed is short of its target.
    #[inline]
    pub fn miss(&self, parts: &[Part]) -> f64 {
        self.target - self.softness * self.impulse - self.speed(parts)
    }

    /// How fast its speed has lately been changing.
    pub fn acceleration(&self, parts: &[Part]) -> f64 {
        let a = &parts[self.a];
        let b = &parts[self.b];
        let moving = (a.acceleration - b.acceleration).dot(self.direction);
        moving + (a.spin_acceleration * self.lever_a - b.spin_acceleration * self.lever_b)
    }

    /// Adds to its impulse, and changes the velocities to match.
    #[inline]
    pub fn push(&mut self, impulse: f64, parts: &mut [Part]) {
        self.impulse += impulse;
        let a = &mut parts[self.a];
        a.velocity += self.direction * a.inverse_mass * impulse;
        a.spin += self.lever_a * a.inverse_inertia * impulse;
        let b = &mut parts[self.b];
        b.velocity -= self.direction * b.inverse_mass * impulse;
        b.spin -= self.lever_b * b.inverse_inertia * impulse;
    }

    /// Begins a new problem, with no impulse yet.
    pub fn aim(&mut self, target: f64, limit: Limit) {
        self.target = target;
        self.limit = limit;
        self.softness = 0.0;
        self.impulse = 0.0;
    }
}
