//! Two convex polygons, by the separating axis test.
//!
//! If two convex polygons are apart, a line fits between them, and one such line runs along an edge.
//! Seen along that line, their shadows do not overlap. So cast both shadows on the normal of every
//! edge. A gap on any axis means a miss. With no gap, the axis with the least overlap is the shortest
//! way out.
//!
//! A gap proves that they are apart, but is not their distance when they are corner to corner. That
//! is measured from each corner to each edge. See Ericson, *Real-Time Collision Detection*.

use glam::DVec2;

use super::{ConvexPolygon, clip, closest_on_segment, length, snap_to_zero, unit};

/// One of the two polygons of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The first.
    A,
    /// The second.
    B,
}

/// The stretch of an axis that a polygon covers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// The least of vertex · direction.
    pub low: f64,
    /// The greatest.
    pub high: f64,
}

/// One direction in which the polygons were compared.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Axis {
    /// The polygon whose edge it comes from.
    pub owner: Owner,
    /// That edge's index.
    pub edge: usize,
    /// That edge's outward unit normal.
    pub direction: DVec2,
    /// The first polygon's shadow.
    pub a: Shadow,
    /// The second polygon's shadow.
    pub b: Shadow,
    /// How far a shadow must slide, the shorter way, to clear the other. It is negative for a gap.
    pub overlap: f64,
}

/// A point at which two polygons touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// It is on the incident edge.
    pub point: DVec2,
    /// How far it is behind the reference edge.
    pub depth: f64,
}

/// Where two polygons touch, and the edges from which that was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Manifold {
    /// The edge whose normal is the way out.
    pub reference: [DVec2; 2],
    /// The edge of the other polygon that faces it most squarely.
    pub incident: [DVec2; 2],
    /// The part of the incident edge that lies over the reference edge.
    pub clipped: [DVec2; 2],
    /// The ends of that part that are on or behind the reference edge: one or two.
    pub points: Vec<ContactPoint>,
}

/// How two convex polygons meet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PolygonPolygon {
    /// Every edge's axis: those of `a`, then those of `b`.
    pub axes: Vec<Axis>,
    /// The index of the axis that decided it, with the least overlap or the widest gap.
    pub axis: usize,
    /// Whether they touch or overlap.
    pub hit: bool,
    /// How far `a` must move to get clear. When they are apart, it is minus their distance.
    pub depth: f64,
    /// The way out for `a`.
    pub normal: DVec2,
    /// Where they touch, if they do.
    pub manifold: Option<Manifold>,
}

/// Polygon `a` against polygon `b`.
///
/// ```
/// use carom::{geometry::{ConvexPolygon, polygon_polygon}, glam::dvec2};
/// let wedge = ConvexPolygon::new(&[dvec2(1.0, 0.75), dvec2(2.0, 3.0), dvec2(0.0, 3.0)])?;
/// let ground = ConvexPolygon::new(&[dvec2(-4.0, 1.0), dvec2(0.0, -2.0), dvec2(4.0, 1.0)])?;
/// let contact = polygon_polygon(&wedge, &ground);
/// assert_eq!((contact.depth, contact.normal), (0.25, dvec2(0.0, 1.0)));
/// # Ok::<(), carom::geometry::Degenerate>(())
/// ```
pub fn polygon_polygon(a: &ConvexPolygon, b: &ConvexPolygon) -> PolygonPolygon {
    let pair = Pair::new(a, b);
    let axes = pair.axes();

    // The edge that the other polygon is furthest in front of, or least far behind.
    let of_a = a.outline().max_separation(b.outline());
    let of_b = b.outline().max_separation(a.outline());
    let a_is_better = snap_to_zero(of_a.distance - of_b.distance, pair.scale) > 0.0;
    let (axis, separation) = if a_is_better {
        (of_a.edge, of_a.distance)
    } else {
        (a.vertices().len() + of_b.edge, of_b.distance)
    };

    if snap_to_zero(separation, pair.scale) > 0.0 {
        return pair.apart(axes);
    }
    // An edge's normal points away from its own polygon.
    let normal = match axes[axis].owner {
        Owner::A => -axes[axis].direction,
        Owner::B => axes[axis].direction,
    };
    PolygonPolygon {
        hit: true,
        depth: snap_to_zero(-separation, pair.scale),
        normal,
        manifold: Some(pair.manifold(axes[axis].owner, axes[axis].edge)),
        axes,
        axis,
    }
}

/// The two polygons. The shortcuts put the same steps together in other ways.
pub(super) struct Pair<'a> {
    a: &'a ConvexPolygon,
    b: &'a ConvexPolygon,
    /// The size of the numbers, which sets the size of their rounding errors.
    scale: f64,
}

impl<'a> Pair<'a> {
    pub(super) fn new(a: &'a ConvexPolygon, b: &'a ConvexPolygon) -> Self {
        let scale = a.scale() + b.scale();
        Self { a, b, scale }
    }

    pub(super) fn axes(&self) -> Vec<Axis> {
        let mut axes = Vec::new();
        for (owner, polygon) in [(Owner::A, self.a), (Owner::B, self.b)] {
            for (edge, &direction) in polygon.normals().iter().enumerate() {
                let a = shadow(self.a, direction);
                let b = shadow(self.b, direction);
                // This is right even when one shadow holds the other.
                let overlap = (a.high - b.low).min(b.high - a.low);
                axes.push(Axis {
                    owner,
                    edge,
                    direction,
                    a,
                    b,
                    overlap: snap_to_zero(overlap, self.scale),
                });
            }
        }
        axes
    }

    fn apart(&self, axes: Vec<Axis>) -> PolygonPolygon {
        // The nearest points of two polygons include a corner of one of them.
        let to_corner_of_a = shortest_way(self.b, self.a);
        let to_corner_of_b = shortest_way(self.a, self.b);
        let b_to_a = if length(to_corner_of_a) <= length(to_corner_of_b) {
            to_corner_of_a
        } else {
            -to_corner_of_b
        };
        let axis = least_overlap(&axes);
        PolygonPolygon {
            hit: false,
            depth: -length(b_to_a),
            normal: unit(b_to_a).unwrap_or(axes[axis].direction),
            manifold: None,
            axes,
            axis,
        }
    }

    /// The contact points, when the way out is the normal of this edge.
    pub(super) fn manifold(&self, owner: Owner, edge: usize) -> Manifold {
        let (own, other) = match owner {
            Owner::A => (self.a.outline(), self.b.outline()),
            Owner::B => (self.b.outline(), self.a.outline()),
        };
        let reference = own.edge(edge);
        let normal = own.normals[edge];
        let incident = other.edge(other.incident_edge(normal));
        let clipped = clip(reference, normal, incident);

        let least_separation = clipped[0].separation.min(clipped[1].separation);
        let mut points: Vec<ContactPoint> = Vec::new();
        for end in clipped {
            let depth = snap_to_zero(-end.separation, self.scale);
            let touches = depth >= 0.0 || end.separation == least_separation;
            let repeats = |other: &ContactPoint| {
                snap_to_zero(length(other.point - end.point), self.scale) == 0.0
            };
            if touches && !points.iter().any(repeats) {
                let point = end.point;
                points.push(ContactPoint { point, depth });
            }
        }
        Manifold {
            reference,
            incident,
            clipped: clipped.map(|end| end.point),
            points,
        }
    }
}

/// The index of the first axis with the least overlap.
pub(super) fn least_overlap(axes: &[Axis]) -> usize {
    let mut least = 0;
    for (index, axis) in axes.iter().enumerate() {
        if axis.overlap < axes[least].overlap {
            least = index;
        }
    }
    least
}

fn shadow(polygon: &ConvexPolygon, direction: DVec2) -> Shadow {
    let mut low = f64::INFINITY;
    let mut high = f64::NEG_INFINITY;
    for vertex in polygon.vertices() {
        let along = vertex.dot(direction);
        low = low.min(along);
        high = high.max(along);
    }
    Shadow { low, high }
}

/// The shortest vector from an edge of one polygon to a corner of another.
fn shortest_way(from: &ConvexPolygon, to: &ConvexPolygon) -> DVec2 {
    let mut shortest = DVec2::ZERO;
    let mut least_distance = f64::INFINITY;
    for edge in 0..from.vertices().len() {
        let [start, end] = from.edge(edge);
        for &corner in to.vertices() {
            let closest = closest_on_segment(start, end, corner);
            if closest.distance < least_distance {
                shortest = corner - closest.point;
                least_distance = closest.distance;
            }
        }
    }
    shortest
}
