//! The two steps that find where convex polygons touch. [`polygon_polygon`](super::polygon_polygon())
//! shows them, and the rigid world takes them for every pair, so they allocate nothing.
//!
//! 1. Find the edge that the other polygon is furthest in front of: the *reference edge*.
//! 2. Take the other polygon's edge that faces it most squarely, the *incident edge*, and clip that
//!    to the reference edge's length. Its two ends are the contact points.
//!
//! See Gregorius, *Robust Contact Creation for Physics Simulations* (2015).

use glam::DVec2;

/// A convex polygon's anticlockwise corners, and the outward unit normal of the edge after each.
///
/// Two corners make a wall, with an edge on each side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline<'a> {
    pub vertices: &'a [DVec2],
    pub normals: &'a [DVec2],
}

/// How far one polygon is in front of an edge of another. It is negative if part of it is behind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    pub edge: usize,
    pub distance: f64,
}

/// An end of the clipped incident edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clipped {
    pub point: DVec2,
    /// How far it is in front of the reference edge.
    pub separation: f64,
}

impl Outline<'_> {
    /// The first and second vertex of an edge.
    pub(crate) fn edge(&self, index: usize) -> [DVec2; 2] {
        let next = if index + 1 == self.vertices.len() {
            0
        } else {
            index + 1
        };
        [self.vertices[index], self.vertices[next]]
    }

    /// How far `other` is in front of one edge.
    pub(crate) fn separation(&self, edge: usize, other: Outline<'_>) -> f64 {
        let normal = self.normals[edge];
        let on_edge = self.vertices[edge];
        let mut least = f64::INFINITY;
        for &vertex in other.vertices {
            let height = (vertex - on_edge).dot(normal);
            if height < least {
                least = height;
            }
        }
        least
    }

    /// The edge that `other` is furthest in front of.
    pub(crate) fn max_separation(&self, other: Outline<'_>) -> Separation {
        let mut best = Separation {
            edge: 0,
            distance: f64::NEG_INFINITY,
        };
        for edge in 0..self.vertices.len() {
            let distance = self.separation(edge, other);
            if distance > best.distance {
                best = Separation { edge, distance };
            }
        }
        best
    }

    /// The edge whose normal points most nearly against `normal`.
    pub(crate) fn incident_edge(&self, normal: DVec2) -> usize {
        let mut incident = 0;
        let mut least = f64::INFINITY;
        for (edge, own_normal) in self.normals.iter().enumerate() {
            let alignment = own_normal.dot(normal);
            if alignment < least {
                incident = edge;
                least = alignment;
            }
        }
        incident
    }
}

/// The part of `incident` that lies over the `reference` edge, in the reference edge's direction.
/// If no part does, both ends are its nearest vertex.
pub(crate) fn clip(reference: [DVec2; 2], normal: DVec2, incident: [DVec2; 2]) -> [Clipped; 2] {
    // Measure along the reference edge, from its start.
    let tangent = normal.perp();
    let along = |point: DVec2| (point - reference[0]).dot(tangent);
    let reference_length = along(reference[1]);

    // Facing edges run opposite ways.
    let [high, low] = incident;
    let span = along(high) - along(low);
    let mut first = low;
    let mut second = high;
    if span > 0.0 {
        let point_at = |distance: f64| {
            let share = (distance - along(low)) / span;
            low + (high - low) * share.clamp(0.0, 1.0)
        };
        if along(low) < 0.0 {
            first = point_at(0.0);
        }
        if along(high) > reference_length {
            second = point_at(reference_length);
        }
    }
    [first, second].map(|point| Clipped {
        point,
        separation: (point - reference[0]).dot(normal),
    })
}
