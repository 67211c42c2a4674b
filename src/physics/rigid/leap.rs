//! Speeding the solver up.
//!
//! The answer is the bottom of a bowl: the impulses that leave the least kinetic energy. Passes zigzag
//! down a narrow bowl in tiny steps. So take the step that the last two passes made, and the whole of the
//! move before that, and go to the lowest point of the plane that those two span.
//!
//! While no row meets a limit, this is the conjugate gradient method, preconditioned by symmetric
//! Gauss–Seidel, in the locally optimal form of Knyazev (1991). A row at its limit sits the leap out.

use glam::DVec2;

use super::part::Part;
use super::row::Row;

/// Two directions span no plane if the square of the sine between them is below this.
const PARALLEL: f64 = 1e-12;
/// Where rows ask for the impossible, the bowl has no bottom. This much stiffness, beside each row's
/// inverse mass, gives it one.
const RIM: f64 = 1e-7;

/// What is kept from one leap to the next. In each pair, x is for the step and y for the move before.
#[derive(Clone, Debug, Default)]
pub struct Leaper {
    /// For each row, its impulse before the passes.
    marks: Vec<f64>,
    best: Vec<f64>,
    /// For each row, its impulse in the two directions.
    directions: Vec<DVec2>,
    /// For each part, what the two directions do to it. Between leaps these are zero.
    effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Effect {
    along_x: DVec2,
    along_y: DVec2,
    spin: DVec2,
}

impl Effect {
    fn add(&mut self, impulses: DVec2, direction: DVec2, lever: f64, part: &Part) {
        self.along_x += impulses * (direction.x * part.inverse_mass);
        self.along_y += impulses * (direction.y * part.inverse_mass);
        self.spin += impulses * (lever * part.inverse_inertia);
    }

    fn speeds(&self, direction: DVec2, lever: f64) -> DVec2 {
        self.along_x * direction.x + self.along_y * direction.y + self.spin * lever
    }
}

impl Leaper {
    pub fn begin(&mut self) {
        self.directions.clear();
    }

    pub fn mark(&mut self, rows: &[Row]) {
        self.marks.clear();
        self.marks.extend(rows.iter().map(|row| row.impulse));
    }

    /// Remembers these impulses as the best so far.
    pub fn keep(&mut self, rows: &[Row]) {
        self.best.clear();
        self.best.extend(rows.iter().map(|row| row.impulse));
    }

    pub fn go_back(&self, rows: &mut [Row], parts: &mut [Part]) {
        for (row, &best) in rows.iter_mut().zip(&self.best) {
            row.push(best - row.impulse, parts);
            row.impulse = best;
        }
    }

    /// Returns how far down the bowl it has gone.
    pub fn leap(&mut self, rows: &mut [Row], parts: &mut [Part]) -> f64 {
        if self.directions.is_empty() {
            // The first move was the warm start. So the first leap can scale that up or down.
            self.directions
                .extend(self.marks.iter().map(|&mark| DVec2::new(0.0, mark)));
        }
        for ((row, mark), both) in rows.iter().zip(&self.marks).zip(&mut self.directions) {
            both.x = row.impulse - mark;
            if row.is_clamped {
                *both = DVec2::ZERO;
            }
        }
        let bowl = self.bowl(rows, parts);
        let shares = bowl.lowest_point();
        self.go(shares, rows, parts);
        shares.dot(bowl.slope) / 2.0
    }

    /// Scales a warm start down, if it overshoots. It then cannot leave more energy than no impulses would.
    pub fn temper(&mut self, rows: &mut [Row], parts: &mut [Part]) {
        self.directions.clear();
        self.directions
            .extend(rows.iter().map(|row| DVec2::new(row.impulse, 0.0)));
        let shares = self.bowl(rows, parts).lowest_point();
        self.go(shares.clamp(-DVec2::X, DVec2::ZERO), rows, parts);
    }

    fn go(&mut self, shares: DVec2, rows: &mut [Row], parts: &mut [Part]) {
        for (row, both) in rows.iter_mut().zip(&mut self.directions) {
            let further = both.dot(shares);
            row.push(further, parts);
            both.y = both.x + further;
            self.effects[row.a] = Effect::default();
            self.effects[row.b] = Effect::default();
        }
    }

    fn bowl(&mut self, rows: &[Row], parts: &[Part]) -> Bowl {
        self.effects.resize(parts.len(), Effect::default());
        for (row, &both) in rows.iter().zip(&self.directions) {
            self.effects[row.a].add(both, row.direction, row.lever_a, &parts[row.a]);
            self.effects[row.b].add(-both, row.direction, row.lever_b, &parts[row.b]);
        }

        let mut slope = DVec2::ZERO;
        let mut curvature = DVec2::ZERO;
        let mut twist = 0.0;
        for (row, &both) in rows.iter().zip(&self.directions) {
            let of_a = self.effects[row.a].speeds(row.direction, row.lever_a);
            let of_b = self.effects[row.b].speeds(row.direction, row.lever_b);
            let speeds = of_a - of_b + both * (row.softness + RIM * row.inverse_mass);
            slope += both * row.miss(parts);
            curvature += both * speeds;
            twist += both.x * speeds.y;
        }
        Bowl {
            slope,
            curvature,
            twist,
        }
    }
}

/// How the bowl slopes down and curves along each direction, and how it twists between them.
struct Bowl {
    slope: DVec2,
    curvature: DVec2,
    twist: f64,
}

impl Bowl {
    /// How much of each direction to take, by Cramer's rule.
    fn lowest_point(&self) -> DVec2 {
        let Self {
            slope,
            curvature,
            twist,
        } = *self;
        let determinant = curvature.x * curvature.y - twist * twist;
        if determinant > PARALLEL * curvature.x * curvature.y && determinant.is_normal() {
            let of_step = slope.x * curvature.y - slope.y * twist;
            let of_move = slope.y * curvature.x - slope.x * twist;
            DVec2::new(of_step, of_move) / determinant
        } else if curvature.x.is_normal() {
            DVec2::new(slope.x / curvature.x, 0.0)
        } else {
            DVec2::ZERO
        }
    }
}
