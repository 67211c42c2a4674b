//! The narrow phase: where two hulls touch, or would first touch.
//!
//! These are the queries of the lessons. A pair that is still apart gets its points too, with a gap
//! above zero, so that the solver can stop it before it overlaps. Those are *speculative* contacts.

use glam::DVec2;

use super::manifold::{Manifold, Side};
use super::shape::Hull;
use crate::geometry::{Outline, Separation, circle_circle, clip, closest_on_segment, unit};

/// A body's edge is the reference only if it is better by this many slops, so that a tie cannot flicker.
const REFERENCE_BIAS: f64 = 0.1;
/// Shapes that would overlap by less than this many slops only brush past each other.
const BRUSH: f64 = 3.0;
/// A body that closes on a surface at a smaller angle than this, in radians, is sliding along it.
const SLIDING_ANGLE: f64 = 1e-3;

/// A body and something that it may meet.
#[derive(Clone, Copy)]
pub struct Meeting<'a> {
    pub body: Hull<'a>,
    pub center: DVec2,
    pub other: Hull<'a>,
    /// Points with a wider gap than this are left out.
    pub reach: f64,
    pub slop: f64,
}

impl Meeting<'_> {
    /// The normal is the way out for the body.
    pub fn collide(&self) -> Manifold {
        match (self.body.is_disc(), self.other.is_disc()) {
            (true, true) => self.between_points(self.center, self.other.core.vertices[0]),
            (true, false) => self.disc_on_polygon(self.body, self.other),
            (false, true) => self.disc_on_polygon(self.other, self.body).reversed(),
            (false, false) => self.polygon_on_polygon(),
        }
    }

    /// For cores whose nearest points are these two.
    fn between_points(&self, on_body: DVec2, on_other: DVec2) -> Manifold {
        let Ok(found) = circle_circle(on_body, self.body.radius, on_other, self.other.radius)
        else {
            return Manifold::default();
        };
        let mut manifold = Manifold::facing(found.normal, None);
        let on_surface = on_body - found.normal * self.body.radius;
        manifold.add(on_surface, -found.depth, self.reach);
        manifold
    }

    /// The normal is the way out for the disc.
    fn disc_on_polygon(&self, disc: Hull<'_>, polygon: Hull<'_>) -> Manifold {
        // The edge with the largest projection holds the closest point.
        let center = disc.core.vertices[0];
        let Separation { edge, mut distance } = polygon.core.max_separation(disc.core);
        let mut normal = polygon.core.normals[edge];
        let mut face = Some(Side::Other);

        // Past either end of that edge, the way out is straight from the corner.
        let [start, end] = polygon.core.edge(edge);
        let closest = closest_on_segment(start, end, center);
        let is_past_an_end = closest.t_raw != Some(closest.t);
        let is_outside = distance > 0.0 || polygon.core.vertices.len() == 2;
        if is_past_an_end && is_outside {
            normal = unit(center - closest.point).unwrap_or(normal);
            distance = closest.distance;
            face = None;
        }

        let mut manifold = Manifold::facing(normal, face);
        let gap = distance - disc.radius - polygon.radius;
        manifold.add(center - normal * disc.radius, gap, self.reach);
        manifold
    }

    fn polygon_on_polygon(&self) -> Manifold {
        let body = self.body.core;
        let other = self.other.core;
        let radii = self.body.radius + self.other.radius;

        // The separating axis test.
        let of_other = if other.vertices.len() == 2 {
            self.near_side_of_wall()
        } else {
            other.max_separation(body)
        };
        if of_other.distance - radii > self.reach {
            return Manifold::default();
        }
        let of_body = body.max_separation(other);
        let is_reversed = of_body.distance > of_other.distance + REFERENCE_BIAS * self.slop;
        let (reference, incident, separation) = if is_reversed {
            (self.body, self.other, of_body)
        } else {
            (self.other, self.body, of_other)
        };

        // Clip the edge that faces the reference edge.
        let normal = reference.core.normals[separation.edge];
        let reference_edge = reference.core.edge(separation.edge);
        let incident_edge = incident.core.edge(incident.core.incident_edge(normal));
        let [first, second] = clip(reference_edge, normal, incident_edge);

        // Edges that are apart may be nearest at their corners, which no normal of an edge describes.
        let is_one_point = (second.point - first.point).dot(normal.perp()) <= self.slop;
        let nearest = first.separation.min(second.separation);
        let has_lost_a_corner = nearest > separation.distance + self.slop;
        if separation.distance > BRUSH * self.slop && (is_one_point || has_lost_a_corner) {
            return self.corner_to_corner();
        }

        let mut manifold = Manifold::facing(normal, Some(Side::Other));
        for end in [first, second] {
            let is_spare = is_one_point && (end.separation > nearest || !manifold.is_empty());
            if !is_spare {
                let on_surface = end.point - normal * incident.radius;
                manifold.add(on_surface, end.separation - radii, self.reach);
            }
        }
        if is_reversed {
            manifold.reversed()
        } else {
            manifold
        }
    }

    /// However deep a body is in a wall, it leaves on the side that its centre is on.
    fn near_side_of_wall(&self) -> Separation {
        let wall = self.other.core;
        let is_in_front = (self.center - wall.vertices[0]).dot(wall.normals[0]) >= 0.0;
        let edge = if is_in_front { 0 } else { 1 };
        let distance = wall.separation(edge, self.body.core);
        Separation { edge, distance }
    }

    fn corner_to_corner(&self) -> Manifold {
        let [body_corner, on_other] = nearest_corner(self.body.core, self.other.core);
        let [other_corner, on_body] = nearest_corner(self.other.core, self.body.core);
        if body_corner.distance_squared(on_other) <= other_corner.distance_squared(on_body) {
            self.between_points(body_corner, on_other)
        } else {
            self.between_points(on_body, other_corner)
        }
    }

    /// Whether the body only brushes past, when it moves at `velocity` as the other sees it.
    ///
    /// A crate that slides over a floor of tiles is about to meet the side of the next tile, but with
    /// no depth. To stop it there would be a *ghost collision*.
    pub fn is_ghost(&self, normal: DVec2, velocity: DVec2, dt: f64) -> bool {
        let tangent = normal.perp();
        let drift = velocity.dot(tangent).abs() * dt;
        if self.overlap_on(tangent) + drift <= BRUSH * self.slop {
            return true;
        }
        // Seen along the line of flight, the shadows of two shapes that will collide must overlap.
        let Some(heading) = unit(velocity) else {
            return false;
        };
        let is_closing = heading.dot(normal) < -SLIDING_ANGLE;
        let is_going_somewhere = velocity.length() * dt > self.slop;
        is_closing && is_going_somewhere && self.overlap_on(heading.perp()) <= BRUSH * self.slop
    }

    fn overlap_on(&self, axis: DVec2) -> f64 {
        let [low, high] = self.body.shadow(axis);
        let [other_low, other_high] = self.other.shadow(axis);
        (high - other_low).min(other_high - low)
    }
}

/// The corner of one outline that is nearest to another outline, and the point that it is nearest to.
fn nearest_corner(corners: Outline<'_>, edges: Outline<'_>) -> [DVec2; 2] {
    let mut nearest = [DVec2::ZERO; 2];
    let mut least_distance = f64::INFINITY;
    for edge in 0..edges.vertices.len() {
        let [start, end] = edges.edge(edge);
        for &corner in corners.vertices {
            let closest = closest_on_segment(start, end, corner);
            if closest.distance < least_distance {
                nearest = [corner, closest.point];
                least_distance = closest.distance;
            }
        }
    }
    nearest
}
