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

    pub fn leap(&mut self, rows: &mut [Row], parts: &mut [Part]) {
        self.directions.resize(rows.len(), DVec2::ZERO);
        self.effects.resize(parts.len(), Effect::default());

        for ((row, mark), both) in rows.iter().zip(&self.marks).zip(&mut self.directions) {
            both.x = row.impulse - mark;
            if row.is_clamped {
                *both = DVec2::ZERO;
            }
            self.effects[row.a].add(*both, row.direction, row.lever_a, &parts[row.a]);
            self.effects[row.b].add(-*both, row.direction, row.lever_b, &parts[row.b]);
        }

        let shares = self.lowest_point(rows, parts);
        for (row, both) in rows.iter_mut().zip(&mut self.directions) {
            let further = both.dot(shares);
            row.push(further, parts);
            both.y = both.x + further;
            self.effects[row.a] = Effect::default();
            self.effects[row.b] = Effect::default();
        }
    }

    /// How much of each direction to take.
    fn lowest_point(&self, rows: &[Row], parts: &[Part]) -> DVec2 {
        // The bowl's slope and its curvature along each direction, and its twist between them.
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

        // Cramer's rule.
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
