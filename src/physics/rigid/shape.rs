//! The outline of a body, and how its mass is spread.
//!
//! Like an obstacle, a shape is a core with a radius round it. A disc's core is one point.

use glam::DVec2;

use crate::geometry::{ConvexPolygon, Outline};

/// How near two surfaces must be to count as touching, in inner radii of the smaller shape.
pub const SLOP: f64 = 1e-3;

/// A shape in its own frame, whose origin is its centre of mass.
#[derive(Debug, PartialEq)]
pub struct Shape {
    pub vertices: Vec<DVec2>,
    pub normals: Vec<DVec2>,
    pub radius: f64,
    /// From the centre to the nearest point of the surface, and to the farthest.
    pub inner_radius: f64,
    pub outer_radius: f64,
    /// Its moment of inertia about its centre, for each kilogram.
    pub unit_inertia: f64,
}

/// A shape or an obstacle, where it stands in the world.
#[derive(Clone, Copy, Debug)]
pub struct Hull<'a> {
    pub core: Outline<'a>,
    pub radius: f64,
}

/// Many hulls, with all their corners in one list.
#[derive(Clone, Debug, Default)]
pub struct Hulls {
    vertices: Vec<DVec2>,
    normals: Vec<DVec2>,
    spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    start: usize,
    end: usize,
    radius: f64,
}

impl Shape {
    pub fn disc(radius: f64) -> Self {
        Self {
            vertices: vec![DVec2::ZERO],
            // A point has no edge, so this is never read.
            normals: vec![DVec2::Y],
            radius,
            inner_radius: radius,
            outer_radius: radius,
            unit_inertia: radius * radius / 2.0,
        }
    }

    pub fn polygon(polygon: &ConvexPolygon, centroid: DVec2) -> Self {
        // Cut it into a fan of triangles that meet at the centroid.
        let mut vertices = Vec::new();
        let mut area = 0.0;
        let mut second_moment = 0.0;
        let mut inner_radius = f64::INFINITY;
        let mut outer_radius: f64 = 0.0;
        for (edge, normal) in polygon.normals().iter().enumerate() {
            let [a, b] = polygon.edge(edge).map(|corner| corner - centroid);
            let triangle_area = a.perp_dot(b) / 2.0;
            area += triangle_area;
            // The mean of r² over a triangle with corners 0, a and b is (a·a + a·b + b·b) / 6.
            second_moment += triangle_area * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
            inner_radius = inner_radius.min(a.dot(*normal));
            outer_radius = outer_radius.max(a.length());
            vertices.push(a);
        }
        Self {
            vertices,
            normals: polygon.normals().to_vec(),
            radius: 0.0,
            inner_radius,
            outer_radius,
            unit_inertia: second_moment / area,
        }
    }

    /// In metres.
    pub fn slop(&self) -> f64 {
        SLOP * self.inner_radius
    }

    /// How far its core reaches from its centre. Only the core moves the outline when it turns.
    pub fn core_radius(&self) -> f64 {
        self.outer_radius - self.radius
    }
}

impl Hull<'_> {
    pub fn is_disc(&self) -> bool {
        self.core.vertices.len() == 1
    }

    /// The least and the most of point · axis, over all its points.
    pub fn shadow(&self, axis: DVec2) -> [f64; 2] {
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for vertex in self.core.vertices {
            low = low.min(vertex.dot(axis));
            high = high.max(vertex.dot(axis));
        }
        [low - self.radius, high + self.radius]
    }
}

impl Hulls {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.normals.clear();
        self.spans.clear();
    }

    /// Takes each corner with the normal of the edge that follows it.
    pub fn push(&mut self, corners: impl Iterator<Item = (DVec2, DVec2)>, radius: f64) {
        let start = self.vertices.len();
        for (vertex, normal) in corners {
            self.vertices.push(vertex);
            self.normals.push(normal);
        }
        let end = self.vertices.len();
        self.spans.push(Span { start, end, radius });
    }

    pub fn push_shape(&mut self, shape: &Shape, position: DVec2, rotation: DVec2) {
        let corners = shape.vertices.iter().zip(&shape.normals);
        let placed = corners.map(|(&vertex, &normal)| {
            (position + rotation.rotate(vertex), rotation.rotate(normal))
        });
        self.push(placed, shape.radius);
    }

    pub fn get(&self, index: usize) -> Hull<'_> {
        let Span { start, end, radius } = self.spans[index];
        let core = Outline {
            vertices: &self.vertices[start..end],
            normals: &self.normals[start..end],
        };
        Hull { core, radius }
    }

    pub fn footprint(&self) -> usize {
        2 * size_of_val(&self.vertices[..]) + size_of_val(&self.spans[..])
    }
}
