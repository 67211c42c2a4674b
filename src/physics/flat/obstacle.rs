//! The shapes that balls meet.
//!
//! Every obstacle is a *core* with a radius round it. A disc's core is a point and a wall's is a
//! segment, so one piece of code, written for faces and corners, serves every shape.

use glam::{DVec2, dvec2};

use super::FlatError;
use super::error::{LARGEST, require, require_vector};
use crate::geometry::{
    ConvexPolygon, Placement, Region, circle_capsule, circle_polygon, rotate, unit,
};
use crate::physics::crowd::Aabb;

/// A side shorter than this, in metres, has no direction to trust. Its corners stand in for it.
const SHORTEST_FACE: f64 = 1e-12;
/// A normal this near a face's, in radians, is the face's. So rounding leaves no corner at a seam.
const SAME_NORMAL: f64 = 1e-9;

/// How a ball leaves an obstacle. All but the mirror keep its speed, and are unphysical so as to be
/// easy to predict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bounce {
    /// The part of the velocity along the normal is turned round, and scaled by the restitution.
    #[default]
    Mirror,
    /// It goes back the way it came.
    Reverse,
    /// One component flips in the obstacle's own axes: the one that carries the ball into it most.
    Flip,
    /// It leaves along the normal of the edge with the largest projection.
    Normal,
}

#[derive(Clone, Debug, PartialEq)]
enum Core {
    Point(DVec2),
    Segment([DVec2; 2]),
    Polygon(ConvexPolygon),
}

/// Something that balls meet and cannot move: everything within a radius of a point, a segment or a
/// convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    core: Core,
    radius: f64,
    /// Its own x axis.
    axis: DVec2,
    bounce: Bounce,
    is_hazard: bool,
}

/// A flat side of a core. A segment has two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub start: DVec2,
    /// The unit vector from its start to its end.
    pub along: DVec2,
    pub length: f64,
    pub normal: DVec2,
}

/// The point of an obstacle's core that is nearest to another point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClosestPoint {
    pub closest: DVec2,
    /// The way out of the obstacle.
    pub normal: DVec2,
    /// Negative inside a polygon.
    pub distance: f64,
    /// Whether it is on a face, and not at a corner.
    pub is_flat: bool,
}

impl Core {
    fn through(vertices: &[DVec2]) -> Option<Self> {
        match *vertices {
            [center] => Some(Self::Point(center)),
            [a, b] => Some(Self::Segment([a, b])),
            _ => ConvexPolygon::new(vertices).ok().map(Self::Polygon),
        }
    }
}

impl Face {
    fn between(start: DVec2, end: DVec2) -> Option<Self> {
        let length = start.distance(end);
        if length <= SHORTEST_FACE {
            return None;
        }
        let along = (end - start) / length;
        Some(Self {
            start,
            along,
            length,
            // Going anticlockwise, the outside is on the right.
            normal: -along.perp(),
        })
    }
}

impl ClosestPoint {
    fn on_polygon(polygon: &ConvexPolygon, point: DVec2) -> Option<Self> {
        let found = circle_polygon(point, 0.0, polygon).ok()?;
        Some(Self {
            closest: found.closest,
            normal: found.normal,
            distance: found.distance,
            is_flat: matches!(found.region, Region::C | Region::Inside),
        })
    }

    fn on_segment(a: DVec2, b: DVec2, point: DVec2) -> Option<Self> {
        let found = circle_capsule(point, 0.0, a, b, 0.0).ok()?;
        Some(Self {
            closest: found.spine.point,
            normal: found.normal,
            distance: found.spine.distance,
            // If t needed no clamping, the point is beside the segment and not past an end.
            is_flat: found.spine.t_raw == Some(found.spine.t),
        })
    }
}

impl Obstacle {
    fn new(core: Core, radius: f64, axis: DVec2) -> Result<Self, FlatError> {
        let obstacle = Self {
            core,
            radius,
            axis,
            bounce: Bounce::Mirror,
            is_hazard: false,
        };
        for &vertex in obstacle.vertices() {
            require_vector(vertex, "position")?;
        }
        require((0.0..=LARGEST).contains(&radius), "radius", "from 0 to 1e9")?;
        Ok(obstacle)
    }

    /// A capsule from `a` to `b`. Its radius may be zero, and its ends may coincide.
    pub fn wall(a: DVec2, b: DVec2, radius: f64) -> Result<Self, FlatError> {
        let axis = unit(b - a).unwrap_or(DVec2::X);
        Self::new(Core::Segment([a, b]), radius, axis)
    }

    /// A round peg.
    pub fn disc(center: DVec2, radius: f64) -> Result<Self, FlatError> {
        Self::new(Core::Point(center), radius, DVec2::X)
    }

    /// A disc that catches any ball that touches it.
    pub fn hazard(center: DVec2, radius: f64) -> Result<Self, FlatError> {
        Ok(Self {
            is_hazard: true,
            ..Self::disc(center, radius)?
        })
    }

    /// A rectangle of full extent `size`, turned about its centre.
    pub fn block(center: DVec2, size: DVec2, angle: f64) -> Result<Self, FlatError> {
        let corners = [
            dvec2(-0.5, -0.5),
            dvec2(0.5, -0.5),
            dvec2(0.5, 0.5),
            dvec2(-0.5, 0.5),
        ];
        Self::placed(&corners, Placement::new(size, angle, center))
    }

    /// The triangle with corners (−w/2, −h/2), (w/2, −h/2) and (0, h/2), turned about `center`.
    pub fn triangle(center: DVec2, size: DVec2, angle: f64) -> Result<Self, FlatError> {
        let corners = [dvec2(-0.5, -0.5), dvec2(0.5, -0.5), dvec2(0.0, 0.5)];
        Self::placed(&corners, Placement::new(size, angle, center))
    }

    fn placed(corners: &[DVec2], placement: Placement) -> Result<Self, FlatError> {
        let size = placement.scale;
        require(size.x > 0.0 && size.y > 0.0, "size", "above zero both ways")?;
        let mut vertices = Vec::new();
        for &corner in corners {
            vertices.push(placement.place(corner).world);
        }
        Ok(Self {
            axis: rotate(DVec2::X, placement.angle),
            ..Self::polygon(&vertices)?
        })
    }

    /// Any convex polygon, listed either way round. Its own x axis is along its first edge.
    pub fn polygon(vertices: &[DVec2]) -> Result<Self, FlatError> {
        let polygon = ConvexPolygon::new(vertices)?;
        let axis = polygon.normals()[0].perp();
        Self::new(Core::Polygon(polygon), 0.0, axis)
    }

    /// The same obstacle with another rule.
    #[must_use]
    pub fn with_bounce(self, bounce: Bounce) -> Self {
        Self { bounce, ..self }
    }

    /// A disc's centre, a wall's two ends, or a polygon's corners, anticlockwise.
    pub fn vertices(&self) -> &[DVec2] {
        match &self.core {
            Core::Point(point) => std::slice::from_ref(point),
            Core::Segment(ends) => ends,
            Core::Polygon(polygon) => polygon.vertices(),
        }
    }

    /// How far it reaches beyond its vertices.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Its rule.
    pub fn bounce(&self) -> Bounce {
        self.bounce
    }

    /// Whether it catches balls.
    pub fn is_hazard(&self) -> bool {
        self.is_hazard
    }

    pub(crate) fn is_polygon(&self) -> bool {
        matches!(self.core, Core::Polygon(_))
    }

    pub(crate) fn aabb(&self) -> Aabb<DVec2> {
        Aabb::of(self.vertices()).grown(self.radius)
    }

    /// The sides from each vertex to the next. Going round a segment gives one each way, and a
    /// point has none.
    pub(crate) fn faces(&self) -> impl Iterator<Item = Face> {
        let vertices = self.vertices();
        let ends = vertices.iter().cycle().skip(1);
        let sides = vertices.iter().zip(ends);
        sides.filter_map(|(&start, &end)| Face::between(start, end))
    }

    pub(crate) fn closest_point(&self, point: DVec2) -> ClosestPoint {
        let found = match &self.core {
            Core::Point(center) => ClosestPoint::on_segment(*center, *center, point),
            Core::Segment([a, b]) => ClosestPoint::on_segment(*a, *b, point),
            Core::Polygon(polygon) => ClosestPoint::on_polygon(polygon, point),
        };
        // The queries refuse only a point so far off that its distance overflows.
        let mut found = found.unwrap_or(ClosestPoint {
            closest: point,
            normal: DVec2::Y,
            distance: f64::INFINITY,
            is_flat: false,
        });
        if found.is_flat && self.is_polygon() {
            return found;
        }
        let is_on_a_side = found.is_flat;
        for face in self.faces() {
            let is_beside = is_on_a_side && face.normal.dot(found.normal) > 0.0;
            if is_beside || face.normal.abs_diff_eq(found.normal, SAME_NORMAL) {
                found.normal = face.normal;
                found.is_flat = true;
            }
        }
        found
    }

    /// The velocity with which a ball at `center` leaves, having arrived with `velocity`. A mirror has
    /// no rule of its own, and leaves that to the laws of motion.
    pub(crate) fn deflect(&self, center: DVec2, velocity: DVec2) -> Option<DVec2> {
        let normal = || self.closest_point(center).normal;
        let outgoing = match self.bounce {
            Bounce::Mirror => return None,
            Bounce::Reverse => -velocity,
            Bounce::Flip => {
                // v · n has one term for each axis. The more negative carries the ball in most.
                let normal = normal();
                let term = |axis: DVec2| velocity.dot(axis) * normal.dot(axis);
                let x_axis = self.axis;
                let y_axis = self.axis.perp();
                let axis = if term(x_axis) <= term(y_axis) {
                    x_axis
                } else {
                    y_axis
                };
                velocity - axis * (2.0 * velocity.dot(axis))
            }
            Bounce::Normal => {
                // Even from a polygon's corner, it leaves along the normal of an edge.
                if let Core::Polygon(polygon) = &self.core
                    && let Ok(found) = circle_polygon(center, 0.0, polygon)
                {
                    polygon.normals()[found.edge] * velocity.length()
                } else {
                    normal() * velocity.length()
                }
            }
        };
        Some(outgoing)
    }

    /// The centre of its area, or the middle of a wall.
    pub(crate) fn center(&self) -> DVec2 {
        match &self.core {
            Core::Point(center) => *center,
            Core::Segment([a, b]) => a.midpoint(*b),
            Core::Polygon(polygon) => polygon.centroid(),
        }
    }

    /// How far its core reaches from `point`.
    pub(crate) fn furthest_from(&self, point: DVec2) -> f64 {
        let distances = self.vertices().iter().map(|it| it.distance(point));
        distances.fold(0.0, f64::max)
    }

    /// Turned by `angle` about `pivot`, and then shifted.
    pub(crate) fn moved(&self, pivot: DVec2, angle: f64, shift: DVec2) -> Self {
        if angle == 0.0 && shift == DVec2::ZERO {
            return self.clone();
        }
        let place = |&vertex: &DVec2| pivot + rotate(vertex - pivot, angle) + shift;
        let vertices: Vec<DVec2> = self.vertices().iter().map(place).collect();
        Self {
            // A polygon that has gone so far that rounding has flattened it is as good as a point.
            core: Core::through(&vertices).unwrap_or(Core::Point(vertices[0])),
            axis: rotate(self.axis, angle),
            ..*self
        }
    }

    /// The farthest that any part moves on the way to being `other`, if it can get there smoothly.
    pub(crate) fn distance_to(&self, other: &Self) -> Option<f64> {
        // A hazard pushes nothing, so it need not be swept.
        if self.vertices().len() != other.vertices().len() || other.is_hazard {
            return None;
        }
        let mut farthest: f64 = 0.0;
        for (from, to) in self.vertices().iter().zip(other.vertices()) {
            farthest = farthest.max(from.distance(*to));
        }
        Some(farthest + (self.radius - other.radius).abs())
    }

    /// `share` of the way to `other`, unless a polygon passes through a shape with no area there.
    pub(crate) fn towards(&self, other: &Self, share: f64) -> Option<Self> {
        let mut vertices = Vec::new();
        for (from, to) in self.vertices().iter().zip(other.vertices()) {
            vertices.push(from.lerp(*to, share));
        }
        Some(Self {
            core: Core::through(&vertices)?,
            radius: self.radius + (other.radius - self.radius) * share,
            ..*other
        })
    }
}
