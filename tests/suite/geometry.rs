//! The queries against parry, and against what must hold for any input.

use std::f64::consts::{PI, SQRT_2, TAU};

use carom::geometry::{self as g, ConvexPolygon, Cuboid, Degenerate, Plane, Region, shortcuts};
use carom::glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use parry2d_f64::query::PointQuery as _;
use parry3d_f64::query::{PointQuery as _, RayCast as _};
use proptest::prelude::*;

use crate::seeded;

const CLOSE: f64 = 1e-9;

pub fn flat() -> impl Strategy<Value = DVec2> {
    [-5.0..5.0, -5.0..5.0].prop_map(DVec2::from)
}

fn spatial() -> impl Strategy<Value = DVec3> {
    [-5.0..5.0, -5.0..5.0, -5.0..5.0].prop_map(DVec3::from)
}

fn turn() -> impl Strategy<Value = DQuat> {
    spatial().prop_map(DQuat::from_scaled_axis)
}

// parry has its own version of glam.
pub fn parry2(v: DVec2) -> parry2d_f64::math::Vector {
    v.to_array().into()
}

fn parry3(v: DVec3) -> parry3d_f64::math::Vector {
    v.to_array().into()
}

/// The hull of some random points, as parry finds it.
pub fn hull() -> impl Strategy<Value = Vec<DVec2>> {
    prop::collection::vec(flat(), 3..10).prop_map(|points| {
        let hull = parry2d_f64::transformation::convex_hull(
            &points.into_iter().map(parry2).collect::<Vec<_>>(),
        );
        hull.iter().map(|point| point.to_array().into()).collect()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn closest_point_agrees_with_parry(a in spatial(), b in spatial(), p in spatial()) {
        let theirs = parry3d_f64::shape::Segment::new(parry3(a), parry3(b)).project_local_point(parry3(p), true).point;
        let ours = g::closest_on_segment(a, b, p);
        prop_assert!(ours.point.distance(theirs.to_array().into()) < CLOSE);
        prop_assert!((ours.distance - p.distance(ours.point)).abs() < CLOSE);
    }

    #[test]
    fn capsules_agree_with_parry(a in flat(), b in flat(), p in flat(), radius in 0.0..2.0, thickness in 0.01..1.0) {
        let capsule = parry2d_f64::shape::Capsule::new(parry2(a), parry2(b), thickness);
        let distance = capsule.distance_to_local_point(parry2(p), false);
        let ours = g::circle_capsule(p, radius, a, b, thickness).unwrap();
        prop_assert!((ours.depth - (radius - distance)).abs() < CLOSE);
        prop_assert_eq!(ours.hit, distance <= radius);
        let pushed_out = parry2(p + ours.normal * ours.depth.max(0.0));
        prop_assert!(capsule.distance_to_local_point(pushed_out, false) > radius - CLOSE);
    }

    #[test]
    fn circles_agree_with_parry(p in flat(), radius in 0.01..4.0, q in flat(), other in 0.01..4.0) {
        use parry2d_f64::{math::Pose, query::contact, shape::Ball};
        let (at_q, at_p) = (Pose::from_translation(parry2(q)), Pose::from_translation(parry2(p)));
        let theirs = contact(&at_q, &Ball::new(other), &at_p, &Ball::new(radius), 100.0).unwrap().unwrap();
        let ours = g::circle_circle(p, radius, q, other).unwrap();
        prop_assert!((ours.depth + theirs.dist).abs() < CLOSE);
        prop_assert!(ours.normal.distance(theirs.normal1.to_array().into()) < CLOSE);
    }

    #[test]
    fn polygons_agree_with_parry_however_they_are_listed(
        corners in hull(), p in flat(), radius in 0.0..2.0, clockwise: bool, start in 0..30_usize,
    ) {
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
        let nearest = |(&a, &b)| parry2d_f64::shape::Segment::new(parry2(a), parry2(b)).project_local_point(parry2(p), true);
        let nearest = edges().map(nearest).map(|found| DVec2::from(found.point.to_array()));
        let nearest = nearest.min_by(|a, b| a.distance(p).total_cmp(&b.distance(p))).unwrap();
        let inside = parry2d_f64::utils::point_in_poly2d(parry2(p), &corners.iter().copied().map(parry2).collect::<Vec<_>>());
        let distance = p.distance(nearest) * if inside { -1.0 } else { 1.0 };

        let mut messy: Vec<DVec2> = edges().flat_map(|(&a, &b)| [a, a, a.midpoint(b)]).collect();
        let count = messy.len();
        messy.rotate_left(start % count);
        if clockwise {
            messy.reverse();
        }
        let polygon = ConvexPolygon::new(&messy).unwrap();
        prop_assert_eq!(polygon.vertices().len(), corners.len());
        let ours = g::circle_polygon(p, radius, &polygon).unwrap();
        prop_assert!((ours.distance - distance).abs() < CLOSE);
        prop_assert!(ours.closest.distance(nearest) < CLOSE);
        prop_assert!((ours.closest + ours.normal * ours.distance).distance(p) < CLOSE);
        prop_assert_eq!((ours.hit, ours.region == Region::Inside), (distance <= radius, inside));
    }

    #[test]
    fn a_centre_on_the_boundary_has_an_outward_normal(corners in hull(), share in prop::sample::select(vec![0.0, 0.3, 1.0])) {
        let polygon = ConvexPolygon::new(&corners).unwrap();
        let p = corners[0].lerp(corners[1], share);
        let found = g::circle_polygon(p, 0.5, &polygon).unwrap();
        prop_assert!(found.distance.abs() < CLOSE && found.normal.is_normalized());
        prop_assert!(corners.iter().all(|&corner| (corner - p).dot(found.normal) < CLOSE));
    }

    #[test]
    fn planes_agree_with_parry(p1 in spatial(), p2 in spatial(), normal in spatial(), d in -3.0..3.0) {
        let plane = Plane::new(normal, d);
        // parry's half-space passes through the origin, and is hit from outside.
        let (origin, outward) = (normal * -d / normal.length_squared(), normal.normalize() * plane.height(p1).signum());
        let ray = parry3d_f64::query::Ray::new(parry3(p1 - origin), parry3(p2 - p1));
        let theirs = parry3d_f64::shape::HalfSpace::new(parry3(outward)).cast_local_ray(&ray, 1.0, true);
        let ours = g::segment_plane(p1, p2, plane).unwrap();
        prop_assert_eq!(ours.hit, theirs.is_some());
        prop_assert!(theirs.is_none_or(|u| (ours.crossing.unwrap().u - u).abs() < CLOSE));
    }

    #[test]
    fn boxes_agree_with_parry(p1 in spatial(), p2 in spatial(), size in spatial(), rotation in turn()) {
        let size = size.abs() + 0.1;
        let local = |v: DVec3| parry3(rotation.inverse() * v);
        let theirs = parry3d_f64::shape::Cuboid::new(parry3(size / 2.0));
        let theirs = theirs.cast_local_ray(&parry3d_f64::query::Ray::new(local(p1), local(p2 - p1)), 9.0, false).filter(|&u| u <= 1.0);
        let ours = g::segment_cuboid(p1, p2, &Cuboid::new(DVec3::ZERO, size, rotation)).unwrap();
        let ours = ours.nearest.map(|face| ours.faces[face].crossing.unwrap().u);
        prop_assert_eq!(ours.is_some(), theirs.is_some());
        prop_assert!(ours.zip(theirs).is_none_or(|(ours, theirs)| (ours - theirs).abs() < CLOSE));
    }

    #[test]
    fn closest_point_on_a_box_agrees_with_parry(p in spatial(), size in spatial(), rotation in turn()) {
        let size = size.abs() * 2.0 + 0.1;
        let local = parry3(rotation.inverse() * p);
        let theirs = parry3d_f64::shape::Cuboid::new(parry3(size / 2.0));
        let their_point = DVec3::from(theirs.project_local_point(local, false).point.to_array());
        let ours = g::closest_on_cuboid(p, &Cuboid::new(DVec3::ZERO, size, rotation));
        prop_assert!(ours.point.distance(rotation * their_point) < CLOSE);
        prop_assert!((ours.distance - theirs.distance_to_local_point(local, false)).abs() < CLOSE);
    }

    #[test]
    fn concave_faces_agree_with_parry(radii in prop::collection::vec(0.5..5.0, 3..10), p in flat(), rotation in turn(), shift in spatial()) {
        let spoke = |(index, &r): (usize, &f64)| g::Polar::new(r, index as f64 * TAU / radii.len() as f64).to_cartesian();
        let star: Vec<DVec2> = radii.iter().enumerate().map(spoke).collect();
        let place = |point: DVec2| rotation * point.extend(0.0) + shift;
        let face: Vec<DVec3> = star.iter().copied().map(place).collect();
        let theirs = parry2d_f64::utils::point_in_poly2d(parry2(p), &star.iter().copied().map(parry2).collect::<Vec<_>>());
        prop_assert_eq!(g::inside_face(place(p), &face), Ok(theirs));
        prop_assert_eq!(g::inside_face(face[0].lerp(face[1], 0.37), &face), Ok(true));
        prop_assert_eq!(g::inside_face(face[1], &face), Ok(true));
    }

    #[test]
    fn a_bounce_scales_the_normal_part_and_keeps_the_rest(v in spatial(), normal in spatial(), e in 0.0..1.0) {
        let (out, unit) = (g::reflect(v, normal, e).unwrap(), normal.normalize());
        let expected = if v.dot(unit) < 0.0 { -e * v.dot(unit) } else { v.dot(unit) };
        prop_assert!((out.dot(unit) - expected).abs() < CLOSE);
        prop_assert!((out - v).cross(unit).length() < CLOSE);
    }

    #[test]
    fn arcs_share_what_counting_whole_degrees_gives(from in -720..720, width in 0..=360, other in -720..720, other_width in 0..=360) {
        let covers = |from: i32, width: i32, degree: i32| (degree - from).rem_euclid(360) < width;
        let shared = (0..360).filter(|&degree| covers(from, width, degree) && covers(other, other_width, degree)).count();
        let arc = |from: i32, width: i32| [f64::from(from) + f64::from(width) / 2.0, f64::from(width)].map(f64::to_radians);
        let ([a, b], [c, d]) = (arc(from, width), arc(other, other_width));
        prop_assert!((g::angular_overlap(a, b, c, d).unwrap().to_degrees() - shared as f64).abs() < CLOSE);
    }

    #[test]
    fn first_positive_is_exact_on_rectangles(size in flat(), angle in 0.0..TAU, p in flat()) {
        let size = size.abs() + 0.1;
        let corners = [size, size * dvec2(-1.0, 1.0), -size, size * dvec2(1.0, -1.0)].map(|corner| g::rotate(corner, angle));
        let polygon = ConvexPolygon::new(&corners).unwrap();
        let hasty = shortcuts::circle_polygon_first_positive(p, 1.0, &polygon).unwrap();
        prop_assert!((hasty.distance - g::circle_polygon(p, 1.0, &polygon).unwrap().distance).abs() < CLOSE);
    }
}

fn square() -> [DVec2; 4] {
    [
        dvec2(0.0, 0.0),
        dvec2(2.0, 0.0),
        dvec2(2.0, 2.0),
        dvec2(0.0, 2.0),
    ]
}

#[test]
fn shapes_that_are_not_convex_polygons_say_why() {
    let star: Vec<DVec2> = (0..5)
        .map(|point| g::rotate(DVec2::X, f64::from(point) * 2.0 * TAU / 5.0))
        .collect();
    let spike = [
        dvec2(0.0, 0.0),
        dvec2(4.0, 0.0),
        dvec2(2.0, 0.0),
        dvec2(2.0, 2.0),
    ];
    let [a, b, c, d] = square();
    for vertices in [&star[..], &spike, &[a, c, b, d], &[a, b, c, d, a, b, c, d]] {
        assert_eq!(
            ConvexPolygon::new(vertices),
            Err(Degenerate::NotConvex),
            "{vertices:?}"
        );
    }
    for vertices in [
        &[][..],
        &[a],
        &[a, b],
        &[a, a, a],
        &[a, c, c * 2.0],
        &[a, dvec2(0.1, 0.3), dvec2(0.3, 0.9)],
    ] {
        assert_eq!(
            ConvexPolygon::new(vertices),
            Err(Degenerate::NoArea),
            "{vertices:?}"
        );
    }
    assert_eq!(
        ConvexPolygon::new(&[a, b, DVec2::NAN]),
        Err(Degenerate::NotFinite)
    );
}

#[test]
fn ties_go_to_the_lowest_edge_and_touching_is_a_hit() {
    let polygon = ConvexPolygon::new(&square()).unwrap();
    assert_eq!(
        g::circle_polygon(dvec2(1.0, 1.0), 0.1, &polygon)
            .unwrap()
            .edge,
        0
    );
    assert_eq!(
        g::circle_polygon(dvec2(3.0, 3.0), 0.1, &polygon)
            .unwrap()
            .edge,
        1
    );
    assert!(
        g::circle_polygon(dvec2(2.1, 1.0), 0.1, &polygon)
            .unwrap()
            .hit
    );
    assert!(
        g::circle_circle(dvec2(0.8, 0.0), 0.1, DVec2::ZERO, 0.7)
            .unwrap()
            .hit
    );
    assert!(
        !g::circle_circle(dvec2(0.8 + 1e-12, 0.0), 0.1, DVec2::ZERO, 0.7)
            .unwrap()
            .hit
    );
}

#[test]
fn very_small_and_very_large_vectors_keep_their_direction() {
    for size in [1e-200, 1e200] {
        assert!(
            (g::project(dvec2(3.0, 4.0), dvec2(size, 0.0))
                .unwrap()
                .scalar
                - 3.0)
                .abs()
                < CLOSE
        );
        assert!(
            (g::closest_on_segment(DVec2::ZERO, dvec2(size, 0.0), dvec2(size / 4.0, 0.0)).t - 0.25)
                .abs()
                < CLOSE
        );
    }
    assert!((g::angle_between(DVec2::X, dvec2(1.0, 1e-12)).unwrap() - 1e-12).abs() < 1e-24);
    assert!((g::angle_between(DVec2::X, dvec2(-1.0, 1e-9)).unwrap() - (PI - 1e-9)).abs() < 1e-15);
}

#[test]
fn each_polygon_shortcut_shows_its_fault() {
    let polygon = ConvexPolygon::new(&square()).unwrap();
    let sound = |p| g::circle_polygon(p, 0.5, &polygon).unwrap();

    // The corner is 0.4 √2 away, but the line of the edge only 0.4.
    let past_corner = dvec2(2.4, 2.4);
    let hasty = shortcuts::circle_polygon_no_corners(past_corner, 0.5, &polygon).unwrap();
    assert!(hasty.hit && !sound(past_corner).hit);
    assert!((hasty.distance - 0.4).abs() < CLOSE);
    assert!((sound(past_corner).distance - 0.4 * SQRT_2).abs() < CLOSE);

    let deep = dvec2(1.0, 1.0);
    let hasty = shortcuts::circle_polygon_no_inside(deep, 0.5, &polygon).unwrap();
    assert_eq!((hasty.hit, hasty.depth), (false, -0.5));
    assert_eq!((sound(deep).hit, sound(deep).depth), (true, 1.5));

    let shallow = dvec2(1.0, 1.8);
    let hasty = shortcuts::circle_polygon_no_inside(shallow, 0.5, &polygon).unwrap();
    assert_eq!(
        (hasty.normal, sound(shallow).normal),
        (DVec2::NEG_Y, DVec2::Y)
    );

    // With every normal pointing in, the far edge looks nearest.
    let mut clockwise = square();
    clockwise.reverse();
    let trusted = shortcuts::polygon_trusting_winding(&clockwise).unwrap();
    let outside = dvec2(1.0, 2.25);
    let hasty = g::circle_polygon(outside, 0.5, &trusted).unwrap();
    assert_eq!((hasty.hit, hasty.distance), (false, 2.25));
    assert_eq!((sound(outside).hit, sound(outside).distance), (true, 0.25));
}

#[test]
fn first_positive_misses_a_hit_beside_a_blunt_corner() {
    let corners = [dvec2(-4.0, 0.0), DVec2::ZERO, dvec2(4.0, 3.0)];
    let polygon = ConvexPolygon::new(&corners).unwrap();
    // A quarter of a metre off the second edge, and also just in front of the first edge's line.
    let center = dvec2(0.8, 0.6) * 0.3 + dvec2(0.6, -0.8) * 0.25;
    let sound = g::circle_polygon(center, 0.3, &polygon).unwrap();
    assert_eq!((sound.edge, sound.hit), (1, true));
    assert!((sound.distance - 0.25).abs() < CLOSE);
    let hasty = shortcuts::circle_polygon_first_positive(center, 0.3, &polygon).unwrap();
    assert_eq!((hasty.edge, hasty.region, hasty.hit), (0, Region::B, false));
    assert!((hasty.distance - center.length()).abs() < CLOSE);
}

#[test]
fn each_bounce_shortcut_shows_its_fault() {
    let leaving = dvec2(3.0, 4.0);
    assert_eq!(g::reflect(leaving, DVec2::Y, 1.0), Ok(leaving));
    assert_eq!(
        shortcuts::reflect_unchecked(leaving, DVec2::Y, 1.0),
        Ok(dvec2(3.0, -4.0))
    );
    // A normal of length two makes the change four times too big.
    let arriving = dvec2(3.0, -4.0);
    assert_eq!(
        shortcuts::reflect_by_raw_normal(arriving, DVec2::Y * 2.0, 1.0),
        Ok(dvec2(3.0, 28.0))
    );
}

#[test]
fn the_other_shortcuts_show_their_faults() {
    let (a, b) = (DVec2::ZERO, dvec2(4.0, 0.0));
    assert_eq!(
        shortcuts::closest_unclamped(a, b, dvec2(7.0, 1.0)).point,
        dvec2(7.0, 0.0)
    );
    assert_eq!(
        shortcuts::closest_by_raw_dot(a, b, dvec2(1.0, 1.0)).point,
        b
    );
    assert_eq!(
        shortcuts::angular_overlap_no_wrap(TAU - 0.1, 1.0, 0.1, 1.0),
        Ok(0.0)
    );
    let placement = g::Placement::new(DVec2::ONE, PI, b);
    assert!(
        shortcuts::place_translating_first(&placement, a)
            .world
            .distance(-b)
            < CLOSE
    );

    let fall = [3.0, 2.0, 0.0, -3.0].map(|y| DVec3::Y * y);
    let hits = |query: fn(_, _, _) -> Result<g::SegmentPlane, _>| {
        fall.windows(2).any(|step| {
            query(step[0], step[1], Plane::new(DVec3::Y, 0.0))
                .unwrap()
                .hit
        })
    };
    assert!(hits(g::segment_plane) && !hits(shortcuts::segment_plane_strict));

    let cube = Cuboid::new(DVec3::ZERO, DVec3::ONE, DQuat::IDENTITY);
    let sound = g::segment_cuboid(DVec3::NEG_X, DVec3::X, &cube).unwrap();
    assert_eq!(sound.nearest, Some(1));
    assert_eq!(
        shortcuts::segment_cuboid_first_face(DVec3::NEG_X, DVec3::X, &cube)
            .unwrap()
            .nearest,
        Some(0)
    );

    let face = square().map(|corner| corner.extend(0.0));
    let inside = (1..400).map(|index| {
        dvec3(
            f64::from(index % 20) * 0.097 + 0.03,
            f64::from(index / 20) * 0.093 + 0.02,
            0.0,
        )
    });
    assert!(inside.clone().all(|p| g::inside_face(p, &face) == Ok(true)));
    let rejected = inside.filter(|&p| !shortcuts::inside_face_by_angle_sum(p, &face));
    assert_eq!(rejected.count(), 109, "of 399 points well inside");
}
