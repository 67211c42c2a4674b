//! The obstacles and the bounds of a flat world: how they look, and how they follow the figure's code.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::look::Look;
use crate::figure::{Mark, Role, Shape, Style};
use crate::physics::flat::{Bounds, Drive, Edges, HasCourse, Obstacle};
use crate::scene::{Samples, World};

/// What a world knows of its obstacles, and its engine does not.
#[derive(Clone, Debug, Default)]
pub struct Furniture {
    pub looks: Arc<Vec<Look>>,
    /// The obstacles that are told how to move before each step.
    pub steered: Arc<BTreeSet<usize>>,
    /// Whether an obstacle that is moved by a gesture has its speed.
    pub strikes: bool,
}

pub trait HasObstacles: World {
    type Engine: HasCourse;

    fn engine(&self) -> &Self::Engine;

    fn furnish(&mut self) -> (&mut Furniture, &mut Self::Engine);
}

impl Furniture {
    /// Puts the obstacles where `fresh` has them. If it `strikes`, what moves has a speed. Returns whether
    /// any has moved.
    pub fn rearrange<E: HasCourse>(&self, engine: &mut E, fresh: &E, strikes: bool) -> bool {
        let mut has_moved = false;
        for (index, home) in fresh.course().obstacles().iter().enumerate() {
            let drive = fresh.course().drive(index);
            if engine.course().home(index) != home {
                engine.set_home(index, home, drive.pivot, strikes);
                has_moved = true;
            }
            if !self.steered.contains(&index) {
                engine.steer(index, drive);
            }
        }
        has_moved
    }

    pub fn draw(&self, engine: &impl HasCourse, marks: &mut Vec<Mark>) {
        if let Some(bounds) = engine.bounds() {
            draw_bounds(bounds, marks);
        }
        for (obstacle, look) in engine.course().obstacles().iter().zip(&*self.looks) {
            marks.push(look.on(outline(obstacle)));
        }
    }
}

/// For [`World::steer`].
pub fn steer(engine: &mut impl HasCourse, obstacle: usize, samples: &Samples, dt: f64) {
    let asked = [&samples.first, &samples.middle, &samples.last];
    let drives = asked.map(|it| it.get::<Drive>().copied().unwrap_or_default());
    let apart = (0.5 - Samples::INSET) * dt;
    engine.steer(obstacle, Drive::through(drives, apart, dt));
}

/// For [`World::unbroken`].
pub fn unbroken(engine: &impl HasCourse, path: &[DVec3]) -> Vec<Vec<DVec3>> {
    let Some(bounds) = engine.bounds().filter(|it| it.edges == Edges::Wrap) else {
        return vec![path.to_vec()];
    };
    let longest_rise = (bounds.high.y - bounds.low.y) / 2.0;
    let pieces = path.chunk_by(|from, to| to.y - from.y < longest_rise);
    pieces.map(<[DVec3]>::to_vec).collect()
}

fn draw_bounds(bounds: Bounds, marks: &mut Vec<Mark>) {
    let corners = [
        bounds.low,
        bounds.low.with_x(bounds.high.x),
        bounds.high,
        bounds.low.with_y(bounds.high.y),
    ];
    let is_solid = bounds.edges == Edges::Bounce;
    let style = Style {
        dashed: !is_solid,
        hollow: true,
        bold: is_solid,
        ..Style::of(if is_solid { Role::Wall } else { Role::Muted })
    };
    marks.push(Mark::plain(polygon(&corners), style));
}

pub fn polygon(corners: &[DVec2]) -> Shape {
    Shape::Polygon(corners.iter().map(|corner| corner.extend(0.0)).collect())
}

fn outline(obstacle: &Obstacle) -> Shape {
    match (obstacle.vertices(), obstacle.radius()) {
        (&[center], radius) => Shape::Circle {
            center: center.extend(0.0),
            radius,
        },
        (&[a, b], 0.0) => Shape::Segment(a.extend(0.0), b.extend(0.0)),
        (&[a, b], radius) => Shape::Capsule { a, b, radius },
        (corners, _) => polygon(corners),
    }
}
