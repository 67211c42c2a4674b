//! The pieces' answers to the questions that a crowd asks.

use std::cell::Cell;

use glam::DVec3;

use super::Piece;
use super::part::Part;
use super::sweep::time_of_impact;
use crate::physics::crowd::{Bending, Ground, Hit, Path, Separation, Sphere};

/// A ball that meets a curve at a shallower angle than this, in radians, follows it and does not bounce.
const GRAZING_A_CURVE: f64 = 0.05;
/// How far ahead a surface is felt to find how it curves, in radii.
const CURVATURE_PROBE: f64 = 1e-4;
/// A normal that changes by less than this over that distance has not changed.
const LEAST_CHANGE: f64 = 1e-13;
/// About this many tests of bounding spheres cost as much as one test of a part.
pub(super) const SPHERE_TESTS_PER_PART: u64 = 8;

/// One part of one piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Surface {
    pub piece: usize,
    part: usize,
}

pub(super) struct Pieces<'a> {
    pieces: &'a [Piece],
    /// Roughly how many parts have been tested.
    pub work: Cell<u64>,
}

impl<'a> Pieces<'a> {
    pub fn new(pieces: &'a [Piece]) -> Self {
        Self {
            pieces,
            work: Cell::new(0),
        }
    }

    fn part(&self, surface: Surface) -> &Part {
        self.work.set(self.work.get() + 1);
        &self.pieces[surface.piece].parts[surface.part]
    }

    /// The parts of each piece that could be within `distance` of `point`.
    fn within(&self, point: DVec3, distance: f64) -> impl Iterator<Item = Surface> {
        let sphere_tests = self.pieces.len() as u64;
        self.work
            .set(self.work.get() + sphere_tests / SPHERE_TESTS_PER_PART);
        let pieces = self.pieces.iter().enumerate();
        let near = pieces.filter(move |(_, piece)| piece.is_within(point, distance));
        near.flat_map(|(piece, it)| (0..it.parts.len()).map(move |part| Surface { piece, part }))
    }
}

impl Ground for Pieces<'_> {
    type Vector = DVec3;
    type Surface = Surface;

    fn near(
        &self,
        center: DVec3,
        sphere: Sphere,
        gap: f64,
        _: [f64; 2],
        mut found: impl FnMut(Surface, Separation<DVec3>),
    ) {
        for surface in self.within(center, sphere.radius + gap) {
            let separation = self.part(surface).separation(center, sphere.radius);
            if separation.gap <= gap {
                found(surface, separation);
            }
        }
    }

    fn separation(
        &self,
        surface: Surface,
        center: DVec3,
        sphere: Sphere,
        _: f64,
    ) -> Separation<DVec3> {
        self.part(surface).separation(center, sphere.radius)
    }

    fn bending(
        &self,
        surface: Surface,
        path: &Path<DVec3>,
        sphere: Sphere,
        time: f64,
    ) -> Bending<DVec3> {
        let here = self.separation(surface, path.position, sphere, time);
        let sliding = path.velocity.reject_from_normalized(here.normal);
        let Some(heading) = sliding.try_normalize().filter(|_| !here.is_flat) else {
            return Bending::default();
        };
        // Curvature is how fast the normal turns with distance. In a bowl, it turns back towards the ball.
        let distance = CURVATURE_PROBE * sphere.radius;
        let ahead = self.separation(surface, path.position + heading * distance, sphere, time);
        let change = (ahead.normal - here.normal).reject_from_normalized(here.normal);
        if change.length() < LEAST_CHANGE {
            return Bending::default();
        }
        let turning = change * (sliding.length() / distance);
        Bending {
            turning,
            acceleration: -turning.dot(sliding),
        }
    }

    fn cast(
        &self,
        path: &Path<DVec3>,
        sphere: Sphere,
        _: f64,
        horizon: f64,
        followed: &[Surface],
    ) -> Option<Hit<Surface>> {
        let top_speed = path.velocity.length() + path.acceleration.length() * horizon;
        let mut first = None;
        let mut limit = horizon;
        for surface in self.within(path.position, sphere.radius + top_speed * horizon) {
            if !followed.contains(&surface)
                && let Some(time) = time_of_impact(self.part(surface), path, sphere, limit)
            {
                first = Some(Hit { time, surface });
                limit = time;
            }
        }
        first
    }

    fn grazing_angle(&self, surface: Surface, _: Sphere) -> f64 {
        if self.is_convex(surface) {
            0.0
        } else {
            GRAZING_A_CURVE
        }
    }

    fn is_convex(&self, surface: Surface) -> bool {
        self.part(surface).is_convex()
    }
}
