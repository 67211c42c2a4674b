//! Shortcuts for two bodies, for sweeps and for two polygons.

use glam::DVec2;

use crate::geometry::bounce_pair::Meeting;
use crate::geometry::polygon_polygon::{Pair, least_overlap};
use crate::geometry::sweep_aabb::BoxSweep;
use crate::geometry::{
    Axis, BouncePair, ConvexPolygon, Degenerate, LineCrossing, Owner, PolygonPolygon,
    SegmentSegment, Slab, SweptAabb, SweptCircle, Touch, Vector, bounce_pair, circle_capsule,
    polygon_polygon, segment_segment, sweep_aabb, sweep_circle,
};

/// Gives each body the other's velocity. That is right only for equal masses that meet head on and
/// lose nothing.
pub fn bounce_pair_by_swapping<V: Vector>(
    velocity: V,
    mass: f64,
    other_velocity: V,
    other_mass: f64,
    normal: V,
    restitution: f64,
) -> Result<BouncePair<V>, Degenerate> {
    let correct = bounce_pair(
        velocity,
        mass,
        other_velocity,
        other_mass,
        normal,
        restitution,
    )?;
    if correct.closing_speed <= 0.0 {
        return Ok(correct);
    }
    Ok(BouncePair {
        impulse: mass * correct.closing_speed,
        velocity: other_velocity,
        other_velocity: velocity,
        ..correct
    })
}

/// Bounces without asking whether the bodies are closing in, so a pair that is parting is pulled
/// back together.
pub fn bounce_pair_unchecked<V: Vector>(
    velocity: V,
    mass: f64,
    other_velocity: V,
    other_mass: f64,
    normal: V,
    restitution: f64,
) -> Result<BouncePair<V>, Degenerate> {
    let meeting = Meeting::new(velocity, mass, other_velocity, other_mass, normal)?;
    meeting.after(meeting.newtons_impulse(restitution))
}

/// Takes both masses to be 1, so a marble stops a cannonball.
pub fn bounce_pair_ignoring_masses<V: Vector>(
    velocity: V,
    mass: f64,
    other_velocity: V,
    other_mass: f64,
    normal: V,
    restitution: f64,
) -> Result<BouncePair<V>, Degenerate> {
    Meeting::new(velocity, mass, other_velocity, other_mass, normal)?;
    bounce_pair(velocity, 1.0, other_velocity, 1.0, normal, restitution)
}

/// Writes each line as y = m x + c. A vertical line has no such form.
pub fn segment_segment_by_slopes(
    p1: DVec2,
    p2: DVec2,
    a: DVec2,
    b: DVec2,
) -> Result<SegmentSegment, Degenerate> {
    let correct = segment_segment(p1, p2, a, b)?;
    let step = p2 - p1;
    let wall = b - a;
    if step.x == 0.0 || wall.x == 0.0 {
        return Err(Degenerate::DividesByZero);
    }
    let step_slope = step.y / step.x;
    let wall_slope = wall.y / wall.x;
    if step_slope == wall_slope {
        return Ok(SegmentSegment {
            parallel: true,
            crossing: None,
            hit: false,
            ..correct
        });
    }
    let step_intercept = p1.y - step_slope * p1.x;
    let wall_intercept = a.y - wall_slope * a.x;
    let x = (wall_intercept - step_intercept) / (step_slope - wall_slope);
    let point = DVec2::new(x, step_slope * x + step_intercept);
    let u = (x - p1.x) / step.x;
    let t = (x - a.x) / wall.x;
    Degenerate::require_finite(&[u, t, point.y])?;
    Ok(SegmentSegment {
        parallel: false,
        crossing: Some(LineCrossing { u, t, point }),
        hit: (0.0..=1.0).contains(&u) && (0.0..=1.0).contains(&t),
        ..correct
    })
}

/// Tests only where the step ends, so a fast circle jumps the wall, or comes out on its far side.
pub fn sweep_circle_end_only(
    p1: DVec2,
    p2: DVec2,
    radius: f64,
    a: DVec2,
    b: DVec2,
    capsule_radius: f64,
) -> Result<SweptCircle, Degenerate> {
    Degenerate::require_points(&[p1])?;
    let at_end = circle_capsule(p2, radius, a, b, capsule_radius)?;
    Ok(SweptCircle {
        reach: at_end.reach,
        face: None,
        ends: [None, None],
        first: at_end.hit.then_some(Touch {
            u: 1.0,
            center: p2,
            normal: at_end.normal,
        }),
    })
}

/// Tests the flat faces alone, so a circle passes through the wall's ends.
pub fn sweep_circle_no_ends(
    p1: DVec2,
    p2: DVec2,
    radius: f64,
    a: DVec2,
    b: DVec2,
    capsule_radius: f64,
) -> Result<SweptCircle, Degenerate> {
    let correct = sweep_circle(p1, p2, radius, a, b, capsule_radius)?;
    let t_raw = circle_capsule(p1, radius, a, b, capsule_radius)?
        .spine
        .t_raw;
    let starts_over_face = t_raw.is_some_and(|t| (0.0..=1.0).contains(&t));
    let at_start = correct
        .first
        .filter(|touch| touch.u == 0.0 && starts_over_face);
    Ok(SweptCircle {
        ends: [None, None],
        first: at_start.or(correct.face),
        ..correct
    })
}

/// Divides by the step on both axes, so a box that moves straight along one has no answer.
pub fn sweep_aabb_always_dividing(
    p1: DVec2,
    p2: DVec2,
    size: DVec2,
    center: DVec2,
    other_size: DVec2,
) -> Result<SweptAabb, Degenerate> {
    let correct = sweep_aabb(p1, p2, size, center, other_size)?;
    if p1.x == p2.x || p1.y == p2.y {
        return Err(Degenerate::DividesByZero);
    }
    Ok(correct)
}

/// Takes the edge of a slab to be inside it, so a box that slides along a floor of tiles hits the
/// side of the next one.
pub fn sweep_aabb_flush_hits(
    p1: DVec2,
    p2: DVec2,
    size: DVec2,
    center: DVec2,
    other_size: DVec2,
) -> Result<SweptAabb, Degenerate> {
    let sweep = BoxSweep::new(p1, p2, size, center, other_size)?;
    let slabs = sweep.slabs().map(|slab| match slab {
        Slab::Flush => Slab::Inside,
        other => other,
    });
    Ok(sweep.through(slabs))
}

/// Tries only the edges of `a`, so it misses a gap that runs along an edge of `b`.
pub fn polygon_polygon_one_sided(a: &ConvexPolygon, b: &ConvexPolygon) -> PolygonPolygon {
    let pair = Pair::new(a, b);
    let mut axes = pair.axes();
    axes.retain(|axis| axis.owner == Owner::A);
    by_least_overlap(a, b, axes)
}

/// Takes the overlap to be the stretch that both shadows cover. When one holds the other, that is
/// too short to get out.
pub fn polygon_polygon_no_containment(a: &ConvexPolygon, b: &ConvexPolygon) -> PolygonPolygon {
    let mut axes = Pair::new(a, b).axes();
    for axis in &mut axes {
        let shared = axis.a.high.min(axis.b.high) - axis.a.low.max(axis.b.low);
        // Keep the exact zero of shadows that touch.
        axis.overlap = axis.overlap.min(shared);
    }
    by_least_overlap(a, b, axes)
}

/// Points the normal from the middle of `b` to the middle of `a`. For a long or lopsided shape that
/// can be further in.
pub fn polygon_polygon_sign_from_centers(a: &ConvexPolygon, b: &ConvexPolygon) -> PolygonPolygon {
    let middle = |polygon: &ConvexPolygon| {
        let sum: DVec2 = polygon.vertices().iter().sum();
        sum / polygon.vertices().len() as f64
    };
    let mut found = polygon_polygon(a, b);
    if found.normal.dot(middle(a) - middle(b)) < 0.0 {
        found.normal = -found.normal;
    }
    found
}

/// Asks only whether a corner of one is inside the other, so it misses two bars that cross.
pub fn polygon_polygon_by_corners(a: &ConvexPolygon, b: &ConvexPolygon) -> PolygonPolygon {
    let has_corner_inside = |own: &ConvexPolygon, other: &ConvexPolygon| {
        own.vertices().iter().any(|&corner| other.contains(corner))
    };
    let correct = polygon_polygon(a, b);
    if !correct.hit || has_corner_inside(a, b) || has_corner_inside(b, a) {
        return correct;
    }
    PolygonPolygon {
        hit: false,
        depth: 0.0,
        manifold: None,
        ..correct
    }
}

/// The answer that follows from trusting these axes.
fn by_least_overlap(a: &ConvexPolygon, b: &ConvexPolygon, axes: Vec<Axis>) -> PolygonPolygon {
    let index = least_overlap(&axes);
    let axis = axes[index];
    let correct = polygon_polygon(a, b);
    if axis.overlap < 0.0 {
        return PolygonPolygon {
            axes,
            axis: index,
            ..correct
        };
    }
    let forward_is_shorter = axis.b.high - axis.a.low <= axis.a.high - axis.b.low;
    let normal = if forward_is_shorter {
        axis.direction
    } else {
        -axis.direction
    };
    // The reference edge is the one on the side that faces the other polygon.
    let edge = match axis.owner {
        Owner::A => a.outline().incident_edge(normal),
        Owner::B => b.outline().incident_edge(-normal),
    };
    PolygonPolygon {
        hit: true,
        depth: axis.overlap,
        normal,
        manifold: Some(Pair::new(a, b).manifold(axis.owner, edge)),
        axes,
        axis: index,
    }
}
