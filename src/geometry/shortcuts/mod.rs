//! The shortcuts that tutorials take, faults and all, so that lessons can run them beside the correct
//! queries.
//!
//! Do not use these in a game.

mod pairs;

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::circle_polygon::Query;
use super::convex::true_corners;
use super::face::edges;
use super::polar::interval_overlap;
use super::{
    CirclePolygon, ClosestOnSegment, ConvexPolygon, Cuboid, Degenerate, Placement, Placing, Plane,
    Region, SegmentCuboid, SegmentPlane, Vector, circle_polygon, closest_on_segment, project,
    rotate, segment_cuboid, segment_plane,
};

pub use pairs::{
    bounce_pair_by_swapping, bounce_pair_ignoring_masses, bounce_pair_unchecked,
    polygon_polygon_by_corners, polygon_polygon_no_containment, polygon_polygon_one_sided,
    polygon_polygon_sign_from_centers, segment_segment_by_slopes, sweep_aabb_always_dividing,
    sweep_aabb_flush_hits, sweep_circle_end_only, sweep_circle_no_ends,
};

/// Bounces without asking which way the ball is going, so one that is already leaving is thrown
/// back in.
pub fn reflect_unchecked<V: Vector>(v: V, normal: V, restitution: f64) -> Result<V, Degenerate> {
    let normal_part = project(v, normal)?.vector;
    Ok(v - normal_part * (1.0 + restitution))
}

/// Takes the normal to have length one. A longer one throws the ball off too fast, and a shorter
/// one lets it through.
pub fn reflect_by_raw_normal<V: Vector>(
    v: V,
    normal: V,
    restitution: f64,
) -> Result<V, Degenerate> {
    // The fault: the normal's length gets in twice, once on each of these lines.
    let normal_speed = v.dot(normal).min(0.0);
    let out = v - normal * (normal_speed * (1.0 + restitution));
    if out.is_finite() {
        Ok(out)
    } else {
        Err(Degenerate::NotFinite)
    }
}

/// Forgets to clamp, so the wall goes on for ever.
pub fn closest_unclamped<V: Vector>(a: V, b: V, p: V) -> ClosestOnSegment<V> {
    let t_raw = closest_on_segment(a, b, p).t_raw;
    ClosestOnSegment::at(a, b, p, t_raw, t_raw.unwrap_or(0.0))
}

/// Takes the raw dot product for t, which is right only for a segment of length one.
pub fn closest_by_raw_dot<V: Vector>(a: V, b: V, p: V) -> ClosestOnSegment<V> {
    let dot = (p - a).dot(b - a);
    ClosestOnSegment::at(a, b, p, Some(dot), dot.clamp(0.0, 1.0))
}

/// Moves the shape before turning it, so it swings round the world's origin.
pub fn place_translating_first(placement: &Placement, local: DVec2) -> Placing {
    let moved = local * placement.scale + placement.position;
    let world = rotate(moved, placement.angle);
    Placing {
        world,
        ..placement.place(local)
    }
}

/// Stops at the first edge that the centre is in front of. That is exact on rectangles, and misses
/// hits on others.
pub fn circle_polygon_first_positive(
    center: DVec2,
    radius: f64,
    polygon: &ConvexPolygon,
) -> Result<CirclePolygon, Degenerate> {
    let query = Query::new(center, radius, polygon)?;
    let first = query
        .projections
        .iter()
        .position(|&projection| projection > 0.0);
    let edge = first.unwrap_or_else(|| query.largest_projection());
    let region = query.region(edge);
    Ok(query.measure(edge, region))
}

/// Measures to the edge's line even past its ends, so the circle hits thin air near a corner.
pub fn circle_polygon_no_corners(
    center: DVec2,
    radius: f64,
    polygon: &ConvexPolygon,
) -> Result<CirclePolygon, Degenerate> {
    let query = Query::new(center, radius, polygon)?;
    let edge = query.largest_projection();
    let region = if query.region(edge) == Region::Inside {
        Region::Inside
    } else {
        Region::C
    };
    Ok(query.measure(edge, region))
}

/// Takes every centre to be outside. One just inside is pushed further in, and one deep inside is
/// not seen at all.
pub fn circle_polygon_no_inside(
    center: DVec2,
    radius: f64,
    polygon: &ConvexPolygon,
) -> Result<CirclePolygon, Degenerate> {
    let correct = circle_polygon(center, radius, polygon)?;
    if correct.region != Region::Inside {
        return Ok(correct);
    }
    // The fault: the way from the boundary to the centre is taken for the way out.
    let distance = -correct.distance;
    let normal = -correct.normal;
    Ok(CirclePolygon {
        region: Region::C,
        distance,
        normal,
        depth: radius - distance,
        hit: distance <= radius,
        ..correct
    })
}

/// Keeps the vertices in their given order. If that is clockwise, every normal points inwards.
pub fn polygon_trusting_winding(vertices: &[DVec2]) -> Result<ConvexPolygon, Degenerate> {
    let corners = true_corners(vertices)?;
    Ok(ConvexPolygon::trusting(corners.vertices))
}

/// Compares angles as plain numbers, so arcs on opposite sides of the seam never meet.
pub fn angular_overlap_no_wrap(
    center: f64,
    width: f64,
    other_center: f64,
    other_width: f64,
) -> Result<f64, Degenerate> {
    Degenerate::require_sizes(&[width, other_width])?;
    Degenerate::require_finite(&[other_center - center])?;
    Ok(interval_overlap(other_center - center, width, other_width))
}

/// Asks for 0 < u < 1, so a step that ends exactly on the plane is missed, and so is the next.
pub fn segment_plane_strict(
    p1: DVec3,
    p2: DVec3,
    plane: Plane,
) -> Result<SegmentPlane, Degenerate> {
    let correct = segment_plane(p1, p2, plane)?;
    let hit = match correct.crossing {
        Some(crossing) => 0.0 < crossing.u && crossing.u < 1.0,
        None => false,
    };
    Ok(SegmentPlane { hit, ..correct })
}

/// Asks whether the unsigned angles, each from acos, add to exactly a whole turn.
///
/// Rounding rejects many points well inside, acos gives NaN on an edge, and a concave face fools it
/// altogether.
pub fn inside_face_by_angle_sum(p: DVec3, vertices: &[DVec3]) -> bool {
    let mut sum = 0.0;
    for [a, b] in edges(vertices) {
        let to_a = a - p;
        let to_b = b - p;
        let cosine = to_a.dot(to_b) / (to_a.length() * to_b.length());
        sum += libm::acos(cosine);
    }
    sum == TAU
}

/// Stops at the first face in the list that is hit, which may be the one on the far side.
pub fn segment_cuboid_first_face(
    p1: DVec3,
    p2: DVec3,
    cuboid: &Cuboid,
) -> Result<SegmentCuboid, Degenerate> {
    let correct = segment_cuboid(p1, p2, cuboid)?;
    Ok(SegmentCuboid {
        nearest: correct.faces.iter().position(|face| face.hit),
        ..correct
    })
}
