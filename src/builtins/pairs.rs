//! The queries for two bodies: a bounce, sweeps, and polygon against polygon.

use glam::{DVec2, DVec3};

use super::call::{Call, Outcome};
use super::table::Table;
use crate::geometry::{
    self, Axis, BouncePair, ConvexPolygon, Degenerate, Manifold, Owner, PolygonPolygon, Shadow,
    Slab, SweptAabb, SweptCircle, Touch, shortcuts,
};
use crate::script::Value;

pub fn register(table: &mut Table) {
    table
        .function(
            "bounce_pair(v, m, v2, m2, normal, restitution: 1, shortcut: none)",
            "Two bodies after a bounce: `velocity`, `other_velocity` and the size of the `impulse`, \
             with the unit `normal`, the `closing_speed` and the `effective_mass`. The normal \
             points to the first body, and can have any length. Parting bodies get no impulse. \
             Shortcuts: `swap` swaps the velocities, `unchecked` also bounces a pair that is \
             parting, and `no_masses` takes both masses to be 1.",
            "bounce_pair((4, 0), 1, (0, 0), 3, (-1, 0)).other_velocity",
        )
        .runs(bounce_pair);
    table
        .function(
            "segment_segment(p1, p2, a, b, shortcut: none)",
            "A move against a wall: `hit`, with ends included; the `point` where their lines \
             cross, which is `u` along the move and `t` along the wall; and `cross`, which is \
             zero when they are `parallel`. Parallel segments that overlap give their first \
             shared point. Shortcut: `slopes`, which is undefined for a vertical line.",
            "segment_segment((1, 3), (1, -1), (0, 0), (4, 0)).u",
        )
        .runs(segment_segment);
    table
        .function(
            "sweep_circle(p1, p2, radius, a, b, capsule_radius: 0, shortcut: none)",
            "A moving circle against a thick segment: `hit`, and the first touch as `u`, `center` \
             and `normal`. The `face`, `end_a` and `end_b` each give the same four for that part \
             alone, and `reach` is the sum of the radii. One that starts overlapping hits at `u` \
             = 0 unless it is leaving. Sliding along the wall is no hit. Shortcuts: `end_only` \
             tests where the step ends, and `no_ends` tests only the face.",
            "sweep_circle((1, 5), (1, -3), 1, (0, 0), (4, 0)).center",
        )
        .runs(sweep_circle);
    table
        .function(
            "sweep_aabb(p1, p2, size, center, other_size, shortcut: none)",
            "A moving box against a still one: `hit`, and the first touch as `u`, `center` and \
             `normal`. The still box is grown to `grown_size`. Its slabs `x` and `y` each have an \
             `entry` and an `exit`, and a `kind`: `\"crossed\"`, or with no step on that axis \
             `\"inside\"`, `\"flush\"` or `\"outside\"`. Sliding flush or leaving is no hit. \
             Shortcuts: `zero_step`, which is undefined for a move along an axis, and \
             `flush_hits`.",
            "sweep_aabb((0, 4), (0, -4), (1, 1), (0, 0), (1, 1)).u",
        )
        .runs(sweep_aabb);
    table
        .function(
            "polygon_polygon(a, b, shortcut: none)",
            "Two convex polygons: `hit`; `depth`, which is minus their distance when apart; \
             `normal`, the way out for `a`; and up to two contact `points` with their `depths`. \
             Each of the `axes` has a `direction`, an `owner` (`\"a\"` or `\"b\"`), that \
             polygon's `edge`, the shadows `a` and `b` as `[low, high]`, and their `overlap`. \
             `axis` is the index of the one that decided. The `reference` edge, the `incident` \
             edge and its `clipped` part are pairs of points. Undefined if a polygon is not \
             convex or has no area. Shortcuts: `one_sided`, `no_containment`, `centers`, \
             `corner_inside`.",
            "polygon_polygon([(1, 0.75), (2, 3), (0, 3)], [(-4, 1), (0, -2), (4, 1)]).depth",
        )
        .runs(polygon_polygon);
}

fn bounce_pair(call: &mut Call<'_, '_>) -> Outcome {
    type Query = fn(DVec3, f64, DVec3, f64, DVec3, f64) -> Result<BouncePair<DVec3>, Degenerate>;
    let shortcuts: [(&str, Query); 3] = [
        ("swap", shortcuts::bounce_pair_by_swapping),
        ("unchecked", shortcuts::bounce_pair_unchecked),
        ("no_masses", shortcuts::bounce_pair_ignoring_masses),
    ];
    let shortcut = call.word("shortcut", &shortcuts)?;
    let query = shortcut.unwrap_or(geometry::bounce_pair);
    let ([v, v2, normal], space) = call.vectors(["v", "v2", "normal"])?;
    let m = call.number("m")?;
    let m2 = call.number("m2")?;
    let found = query(v, m, v2, m2, normal, call.number("restitution")?)?;
    Ok(Value::record([
        ("impulse", found.impulse.into()),
        ("velocity", space.value(found.velocity)),
        ("other_velocity", space.value(found.other_velocity)),
        ("normal", space.value(found.normal)),
        ("closing_speed", found.closing_speed.into()),
        ("effective_mass", found.effective_mass.into()),
    ]))
}

fn segment_segment(call: &mut Call<'_, '_>) -> Outcome {
    const PARALLEL: &str = "the segments are parallel, and share no point";
    let query = match call.word("shortcut", &[("slopes", ())])? {
        Some(()) => shortcuts::segment_segment_by_slopes,
        None => geometry::segment_segment,
    };
    let found = query(
        call.get("p1")?,
        call.get("p2")?,
        call.get("a")?,
        call.get("b")?,
    )?;
    let crossing = found.crossing;
    Ok(Value::record([
        ("hit", found.hit.into()),
        ("parallel", found.parallel.into()),
        (
            "point",
            Value::or_because(crossing.map(|at| at.point), PARALLEL),
        ),
        ("u", Value::or_because(crossing.map(|at| at.u), PARALLEL)),
        ("t", Value::or_because(crossing.map(|at| at.t), PARALLEL)),
        ("cross", found.cross.into()),
    ]))
}

/// The fields that every sweep has.
fn touch_fields(touch: Option<Touch>) -> Vec<(&'static str, Value)> {
    const MISS: &str = "nothing is hit on this step";
    vec![
        ("hit", touch.is_some().into()),
        ("u", Value::or_because(touch.map(|at| at.u), MISS)),
        ("center", Value::or_because(touch.map(|at| at.center), MISS)),
        ("normal", Value::or_because(touch.map(|at| at.normal), MISS)),
    ]
}

fn sweep_circle(call: &mut Call<'_, '_>) -> Outcome {
    type Query = fn(DVec2, DVec2, f64, DVec2, DVec2, f64) -> Result<SweptCircle, Degenerate>;
    let shortcuts: [(&str, Query); 2] = [
        ("end_only", shortcuts::sweep_circle_end_only),
        ("no_ends", shortcuts::sweep_circle_no_ends),
    ];
    let shortcut = call.word("shortcut", &shortcuts)?;
    let query = shortcut.unwrap_or(geometry::sweep_circle);
    let found = query(
        call.get("p1")?,
        call.get("p2")?,
        call.number("radius")?,
        call.get("a")?,
        call.get("b")?,
        call.number("capsule_radius")?,
    )?;
    let mut fields = touch_fields(found.first);
    fields.extend([
        ("reach", found.reach.into()),
        ("face", Value::record(touch_fields(found.face))),
        ("end_a", Value::record(touch_fields(found.ends[0]))),
        ("end_b", Value::record(touch_fields(found.ends[1]))),
    ]);
    Ok(Value::record(fields))
}

fn sweep_aabb(call: &mut Call<'_, '_>) -> Outcome {
    type Query = fn(DVec2, DVec2, DVec2, DVec2, DVec2) -> Result<SweptAabb, Degenerate>;
    let shortcuts: [(&str, Query); 2] = [
        ("zero_step", shortcuts::sweep_aabb_always_dividing),
        ("flush_hits", shortcuts::sweep_aabb_flush_hits),
    ];
    let shortcut = call.word("shortcut", &shortcuts)?;
    let query = shortcut.unwrap_or(geometry::sweep_aabb);
    let found = query(
        call.get("p1")?,
        call.get("p2")?,
        call.get("size")?,
        call.get("center")?,
        call.get("other_size")?,
    )?;
    let mut fields = touch_fields(found.first);
    fields.extend([
        ("grown_size", found.grown_size.into()),
        ("x", slab_value(found.slabs[0])),
        ("y", slab_value(found.slabs[1])),
    ]);
    Ok(Value::record(fields))
}

fn slab_value(slab: Slab) -> Value {
    const STILL: &str = "the box does not move on this axis";
    let (kind, entry, exit) = match slab {
        Slab::Crossed { entry, exit } => ("crossed", Some(entry), Some(exit)),
        Slab::Inside => ("inside", None, None),
        Slab::Flush => ("flush", None, None),
        Slab::Outside => ("outside", None, None),
    };
    Value::record([
        ("kind", kind.into()),
        ("entry", Value::or_because(entry, STILL)),
        ("exit", Value::or_because(exit, STILL)),
    ])
}

fn polygon_polygon(call: &mut Call<'_, '_>) -> Outcome {
    type Query = fn(&ConvexPolygon, &ConvexPolygon) -> PolygonPolygon;
    let shortcuts: [(&str, Query); 4] = [
        ("one_sided", shortcuts::polygon_polygon_one_sided),
        ("no_containment", shortcuts::polygon_polygon_no_containment),
        ("centers", shortcuts::polygon_polygon_sign_from_centers),
        ("corner_inside", shortcuts::polygon_polygon_by_corners),
    ];
    let shortcut = call.word("shortcut", &shortcuts)?;
    let query = shortcut.unwrap_or(geometry::polygon_polygon);
    let a = ConvexPolygon::new(&call.get::<Vec<DVec2>>("a")?)?;
    let b = ConvexPolygon::new(&call.get::<Vec<DVec2>>("b")?)?;
    // Every corner is cast on every axis.
    let corners = (a.vertices().len() + b.vertices().len()) as u64;
    call.spend(corners * corners / 4)?;

    let found = query(&a, &b);
    let manifold = found.manifold.as_ref();
    let points = manifold.map_or(&[][..], |manifold| &manifold.points);
    let edge = |ends: fn(&Manifold) -> [DVec2; 2]| {
        let ends = manifold.map(|manifold| Value::list(ends(manifold)));
        Value::or_because(ends, "the polygons do not touch")
    };
    Ok(Value::record([
        ("hit", found.hit.into()),
        ("depth", found.depth.into()),
        ("normal", found.normal.into()),
        ("points", Value::list(points.iter().map(|at| at.point))),
        ("depths", Value::list(points.iter().map(|at| at.depth))),
        ("axes", Value::list(found.axes.iter().map(axis_value))),
        ("axis", found.axis.into()),
        ("reference", edge(|manifold| manifold.reference)),
        ("incident", edge(|manifold| manifold.incident)),
        ("clipped", edge(|manifold| manifold.clipped)),
    ]))
}

fn axis_value(axis: &Axis) -> Value {
    let owner = match axis.owner {
        Owner::A => "a",
        Owner::B => "b",
    };
    let ends = |shadow: Shadow| Value::list([shadow.low, shadow.high]);
    Value::record([
        ("direction", axis.direction.into()),
        ("owner", owner.into()),
        ("edge", axis.edge.into()),
        ("a", ends(axis.a)),
        ("b", ends(axis.b)),
        ("overlap", axis.overlap.into()),
    ])
}
