//! The pair queries against parry and the conservation laws, and each shortcut where it fails.

use carom::geometry::{self as g, ConvexPolygon, Degenerate, shortcuts};
use carom::glam::{DVec2, dvec2};
use parry2d_f64::math::Pose;
use parry2d_f64::query::{self, Ray, RayCast as _};
use parry2d_f64::shape;
use proptest::prelude::*;

use crate::geometry::{flat, hull, parry2};
use crate::seeded;

const CLOSE: f64 = 1e-9;
/// parry finds curved and overlapping contacts by iterating, and stops about this near.
const ITERATED: f64 = 1e-5;

fn size() -> impl Strategy<Value = DVec2> {
    [0.1..4.0, 0.1..4.0].prop_map(DVec2::from)
}

fn moved(corners: &[DVec2], by: DVec2) -> ConvexPolygon {
    let corners: Vec<DVec2> = corners.iter().map(|&corner| corner + by).collect();
    ConvexPolygon::new(&corners).unwrap()
}

fn rectangle(center: DVec2, size: DVec2) -> ConvexPolygon {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    moved(&corners.map(|(x, y)| dvec2(x, y) * size), center)
}

fn parry_polygon(polygon: &ConvexPolygon) -> shape::ConvexPolygon {
    let corners = polygon.vertices().iter().copied().map(parry2).collect();
    shape::ConvexPolygon::from_convex_polyline_unmodified(corners).unwrap()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_bounce_keeps_momentum_and_scales_the_closing_speed(
        v in flat(), w in flat(), mass in 0.01..100.0, other in 0.01..100.0, normal in flat(), e in 0.0..=1.0,
    ) {
        let bounce = g::bounce_pair(v, mass, w, other, normal, e).unwrap();
        let momentum = bounce.velocity * mass + bounce.other_velocity * other;
        prop_assert!(momentum.distance(v * mass + w * other) < CLOSE);

        let normal = normal.normalize();
        let before = v - w;
        let after = bounce.velocity - bounce.other_velocity;
        let scale = if before.dot(normal) < 0.0 { -e } else { 1.0 };
        prop_assert!((after.dot(normal) - scale * before.dot(normal)).abs() < CLOSE);
        prop_assert!((after - before).perp_dot(normal).abs() < CLOSE);
    }

    #[test]
    fn crossing_segments_agree_with_parry(p1 in flat(), p2 in flat(), a in flat(), b in flat()) {
        let wall = shape::Segment::new(parry2(a), parry2(b));
        let theirs = wall.cast_local_ray(&Ray::new(parry2(p1), parry2(p2 - p1)), 1.0, true);
        let ours = g::segment_segment(p1, p2, a, b).unwrap();
        prop_assert_eq!(ours.hit, theirs.is_some());
        if let (Some(crossing), Some(u)) = (ours.crossing, theirs) {
            prop_assert!((crossing.u - u).abs() < CLOSE);
            prop_assert!(crossing.point.distance(a.lerp(b, crossing.t)) < CLOSE);
        }
    }

    #[test]
    fn a_swept_circle_agrees_with_parry(
        p1 in flat(), p2 in flat(), a in flat(), b in flat(), radius in 0.05..1.0, thickness in 0.0..0.5,
    ) {
        // The centre's path, against the wall grown by the circle's radius.
        let grown = shape::Capsule::new(parry2(a), parry2(b), radius + thickness);
        prop_assume!(g::closest_on_segment(a, b, p1).distance > radius + thickness);
        let theirs = grown.cast_local_ray(&Ray::new(parry2(p1), parry2(p2 - p1)), 1.0, true);
        let ours = g::sweep_circle(p1, p2, radius, a, b, thickness).unwrap().first;
        prop_assert_eq!(ours.is_some(), theirs.is_some());
        if let (Some(touch), Some(u)) = (ours, theirs) {
            prop_assert!((touch.u - u).abs() < ITERATED);
            let on_wall = touch.center - touch.normal * (radius + thickness);
            prop_assert!(g::closest_on_segment(a, b, on_wall).distance < CLOSE);
        }
    }

    #[test]
    fn a_circle_that_starts_inside_hits_unless_it_is_leaving(p2 in flat(), x in -1.0..1.0, y in 0.01..0.49) {
        let p1 = dvec2(x, y);
        let swept = g::sweep_circle(p1, p2, 0.5, dvec2(-9.0, 0.0), dvec2(9.0, 0.0), 0.0).unwrap();
        prop_assert_eq!(swept.first.map(|touch| touch.u), (p2.y < y).then_some(0.0));
        // The closest point is rounded, so the normal is too.
        prop_assert!(swept.first.is_none_or(|touch| touch.normal.distance(DVec2::Y) < 1e-12));
    }

    #[test]
    fn a_swept_box_agrees_with_parry(p1 in flat(), p2 in flat(), size in size(), center in flat(), other in size()) {
        prop_assume!((p1 - center).abs().cmpgt((size + other) / 2.0).any());
        let theirs = query::cast_shapes(
            &Pose::from_translation(parry2(center)), parry2(DVec2::ZERO), &shape::Cuboid::new(parry2(other / 2.0)),
            &Pose::from_translation(parry2(p1)), parry2(p2 - p1), &shape::Cuboid::new(parry2(size / 2.0)),
            query::ShapeCastOptions::with_max_time_of_impact(1.0),
        ).unwrap();
        let ours = g::sweep_aabb(p1, p2, size, center, other).unwrap().first;
        prop_assert_eq!(ours.is_some(), theirs.is_some());
        if let (Some(touch), Some(theirs)) = (ours, theirs) {
            prop_assert!((touch.u - theirs.time_of_impact).abs() < ITERATED);
            prop_assert!(touch.normal.distance(theirs.normal1.to_array().into()) < ITERATED);
        }
    }

    #[test]
    fn two_polygons_agree_with_parry(mut a in hull(), b in hull(), offset in flat(), clockwise: bool) {
        if clockwise {
            a.reverse();
        }
        let (a, b) = (moved(&a, offset), moved(&b, DVec2::ZERO));
        let at = Pose::IDENTITY;
        let theirs = query::contact(&at, &parry_polygon(&b), &at, &parry_polygon(&a), 100.0).unwrap().unwrap();
        let ours = g::polygon_polygon(&a, &b);
        prop_assert!((ours.depth + theirs.dist).abs() < ITERATED);
        prop_assert_eq!(ours.hit, theirs.dist <= 0.0);
        prop_assert_eq!(ours.hit, ours.axes.iter().all(|axis| axis.overlap >= 0.0));

        // Moving along the normal by the depth leaves them just touching.
        let touching = moved(a.vertices(), ours.normal * ours.depth);
        prop_assert!(g::polygon_polygon(&touching, &b).depth.abs() < CLOSE);

        for contact in ours.manifold.iter().flat_map(|manifold| &manifold.points) {
            prop_assert!(contact.depth <= ours.depth + CLOSE);
        }
    }
}

#[test]
fn each_bounce_shortcut_breaks_a_law() {
    let (v, still, normal) = (dvec2(-4.0, 0.0), DVec2::ZERO, DVec2::X);
    let momentum = |bounce: g::BouncePair<DVec2>| bounce.velocity.x + 3.0 * bounce.other_velocity.x;
    assert_eq!(
        momentum(g::bounce_pair(v, 1.0, still, 3.0, normal, 1.0).unwrap()),
        -4.0
    );
    for shortcut in [
        shortcuts::bounce_pair_by_swapping,
        shortcuts::bounce_pair_ignoring_masses,
    ] {
        assert_eq!(
            momentum(shortcut(v, 1.0, still, 3.0, normal, 1.0).unwrap()),
            -12.0
        );
    }

    let parting = shortcuts::bounce_pair_unchecked(-v, 1.0, still, 3.0, normal, 1.0).unwrap();
    assert_eq!(parting.velocity, dvec2(-2.0, 0.0));
}

#[test]
fn slopes_fail_on_a_vertical_wall() {
    let (p1, p2, a) = (dvec2(-1.0, 0.0), dvec2(1.0, 0.0), dvec2(0.0, -1.0));
    assert!(g::segment_segment(p1, p2, a, -a).unwrap().hit);
    let by_slopes = shortcuts::segment_segment_by_slopes(p1, p2, a, -a);
    assert_eq!(by_slopes.unwrap_err(), Degenerate::DividesByZero);
    assert!(
        shortcuts::segment_segment_by_slopes(p1, p2, a, dvec2(0.5, 1.0))
            .unwrap()
            .hit
    );
}

#[test]
fn each_circle_shortcut_passes_through() {
    let (a, b) = (dvec2(0.0, -1.0), dvec2(0.0, 1.0));
    let hits = |sweep: fn(_, _, _, _, _, _) -> Result<g::SweptCircle, Degenerate>, y| {
        sweep(dvec2(-3.0, y), dvec2(3.0, y), 0.5, a, b, 0.0)
            .unwrap()
            .first
            .is_some()
    };
    assert!(hits(g::sweep_circle, 0.0) && hits(g::sweep_circle, 1.3));
    assert!(!hits(shortcuts::sweep_circle_end_only, 0.0));
    assert!(hits(shortcuts::sweep_circle_no_ends, 0.0));
    assert!(!hits(shortcuts::sweep_circle_no_ends, 1.3));
}

#[test]
fn each_box_shortcut_trips_on_a_level_floor() {
    let slide = |sweep: fn(_, _, _, _, _) -> Result<g::SweptAabb, Degenerate>| {
        let swept = sweep(
            dvec2(-2.0, 1.0),
            dvec2(2.0, 1.0),
            DVec2::ONE,
            DVec2::ZERO,
            DVec2::ONE,
        );
        swept.map(|swept| swept.first.map(|touch| touch.u))
    };
    assert_eq!(slide(g::sweep_aabb), Ok(None));
    assert_eq!(slide(shortcuts::sweep_aabb_flush_hits), Ok(Some(0.25)));
    assert_eq!(
        slide(shortcuts::sweep_aabb_always_dividing),
        Err(Degenerate::DividesByZero)
    );
}

#[test]
fn each_polygon_shortcut_gets_a_pair_wrong() {
    let square = rectangle(DVec2::ZERO, dvec2(2.0, 2.0));
    let beside = moved(
        &[dvec2(3.0, 0.0), dvec2(3.0, 3.0), dvec2(0.0, 3.0)],
        DVec2::ZERO,
    );
    assert!(!g::polygon_polygon(&square, &beside).hit);
    assert!(shortcuts::polygon_polygon_one_sided(&square, &beside).hit);

    let within = rectangle(dvec2(0.25, 0.0), dvec2(0.5, 0.5));
    assert_eq!(g::polygon_polygon(&within, &square).depth, 1.0);
    assert_eq!(
        shortcuts::polygon_polygon_no_containment(&within, &square).depth,
        0.5
    );

    // The wedge's middle is at y = 1, but its nearer way out for a crate at y = 1.25 is downwards.
    let wedge = moved(
        &[dvec2(-9.0, 0.0), dvec2(9.0, 0.0), dvec2(0.0, 3.0)],
        DVec2::ZERO,
    );
    let inside = rectangle(dvec2(0.0, 1.25), dvec2(0.5, 0.5));
    assert_eq!(g::polygon_polygon(&inside, &wedge).normal, -DVec2::Y);
    assert_eq!(
        shortcuts::polygon_polygon_sign_from_centers(&inside, &wedge).normal,
        DVec2::Y
    );

    let bar = rectangle(DVec2::ZERO, dvec2(6.0, 1.0));
    let post = rectangle(DVec2::ZERO, dvec2(1.0, 6.0));
    assert!(g::polygon_polygon(&bar, &post).hit);
    assert!(!shortcuts::polygon_polygon_by_corners(&bar, &post).hit);
}
