//! Turns a list of vertices, as someone typed it, into a polygon that the queries can trust.
//!
//! Walk round the outline. It is convex if every corner turns the same way, and the turns add up
//! to one whole turn. Turning left means that it runs anticlockwise.

use std::collections::VecDeque;
use std::f64::consts::PI;

use glam::DVec2;

use super::{Degenerate, Outline, length, snap_to_zero, unit};

/// A convex polygon with anticlockwise vertices, none repeated and none in the middle of an edge.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexPolygon {
    vertices: Vec<DVec2>,
    normals: Vec<DVec2>,
}

impl ConvexPolygon {
    /// Cleans `vertices`, which may run either way round. A clockwise list is reversed.
    ///
    /// ```
    /// use carom::{geometry::ConvexPolygon, glam::dvec2};
    /// let corners = [dvec2(0.0, 0.0), dvec2(1.0, 0.0), dvec2(2.0, 0.0), dvec2(0.0, 2.0)];
    /// assert_eq!(ConvexPolygon::new(&corners)?.vertices().len(), 3);
    /// # Ok::<(), carom::geometry::Degenerate>(())
    /// ```
    pub fn new(vertices: &[DVec2]) -> Result<Self, Degenerate> {
        let mut corners = true_corners(vertices)?;
        if corners.winding == Winding::Clockwise {
            corners.vertices.reverse();
        }
        Ok(Self::trusting(corners.vertices))
    }

    /// Takes the normals to be on the right of each edge, which is outward only for anticlockwise
    /// vertices.
    pub(super) fn trusting(vertices: Vec<DVec2>) -> Self {
        let mut normals = Vec::with_capacity(vertices.len());
        for (index, &a) in vertices.iter().enumerate() {
            let b = vertices[(index + 1) % vertices.len()];
            // `perp` turns left, and left of b → a is right of a → b.
            let rightward = (a - b).perp();
            normals.push(unit(rightward).unwrap_or(DVec2::Y));
        }
        Self { vertices, normals }
    }

    /// The corners. Edge `i` runs from vertex `i` to the next.
    pub fn vertices(&self) -> &[DVec2] {
        &self.vertices
    }

    /// The outward unit normal of each edge.
    pub fn normals(&self) -> &[DVec2] {
        &self.normals
    }

    /// The first and second vertex of an edge.
    pub(crate) fn edge(&self, index: usize) -> [DVec2; 2] {
        self.outline().edge(index)
    }

    /// The centre of its area.
    pub(crate) fn centroid(&self) -> DVec2 {
        // Cut it into a fan of triangles, and weigh the centre of each by its area.
        let first = self.vertices[0];
        let mut moment = DVec2::ZERO;
        let mut area = 0.0;
        for (&a, &b) in self.vertices.iter().zip(&self.vertices[1..]) {
            let weight = (a - first).perp_dot(b - first);
            moment += ((a - first) + (b - first)) * (weight / 3.0);
            area += weight;
        }
        first + moment / area
    }

    pub(crate) fn outline(&self) -> Outline<'_> {
        Outline {
            vertices: &self.vertices,
            normals: &self.normals,
        }
    }

    /// Whether `point` is inside it or on its boundary, which is to be in front of no edge.
    pub(crate) fn contains(&self, point: DVec2) -> bool {
        let scale = self.scale();
        let mut edges = self.vertices.iter().zip(&self.normals);
        edges.all(|(&vertex, &normal)| snap_to_zero((point - vertex).dot(normal), scale) <= 0.0)
    }

    /// The size of the numbers in it, which sets the size of their rounding errors.
    pub(super) fn scale(&self) -> f64 {
        largest_coordinate(&self.vertices)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Winding {
    Anticlockwise,
    Clockwise,
}

/// The corners of a convex outline in their given order, and which way they run.
pub(super) struct Corners {
    pub vertices: Vec<DVec2>,
    winding: Winding,
}

/// Drops the vertices that are not corners, and checks that the rest make a convex polygon.
pub(super) fn true_corners(vertices: &[DVec2]) -> Result<Corners, Degenerate> {
    let scale = Degenerate::require_points(vertices)?;
    let vertices = without_needless_vertices(vertices, scale);
    let winding = convex_winding(&vertices, scale)?;
    Ok(Corners { vertices, winding })
}

/// Which way the corners run, if they are convex.
fn convex_winding(corners: &[DVec2], scale: f64) -> Result<Winding, Degenerate> {
    /// The turns of a closed outline add up to whole turns, so this lies safely between one and
    /// two. In radians.
    const TURN_AND_A_HALF: f64 = 3.0 * PI;

    let mut turns_left = false;
    let mut turns_right = false;
    let mut doubles_back = false;
    let mut total_angle = 0.0;
    let count = corners.len();
    for index in 0..count {
        let a = corners[index];
        let b = corners[(index + 1) % count];
        let c = corners[(index + 2) % count];
        let cross = turn(a, b, c, scale);
        turns_left |= cross > 0.0;
        turns_right |= cross < 0.0;
        // Vertices that go straight on have been dropped, so no turn means a U-turn.
        doubles_back |= cross == 0.0;
        total_angle += libm::atan2(cross, (b - a).dot(c - b));
    }

    if !turns_left && !turns_right {
        return Err(Degenerate::NoArea);
    }
    let has_dent = turns_left && turns_right;
    // A five-pointed star turns the same way at every corner, but goes round twice.
    let goes_round_again = total_angle.abs() > TURN_AND_A_HALF;
    if has_dent || doubles_back || goes_round_again {
        Err(Degenerate::NotConvex)
    } else if turns_left {
        Ok(Winding::Anticlockwise)
    } else {
        Ok(Winding::Clockwise)
    }
}

fn without_needless_vertices(vertices: &[DVec2], scale: f64) -> Vec<DVec2> {
    let mut kept = VecDeque::with_capacity(vertices.len());
    for &next in vertices {
        // Dropping one vertex can make the one before it needless too.
        while kept.len() >= 2 {
            let last = kept.len() - 1;
            if !is_needless(kept[last - 1], kept[last], next, scale) {
                break;
            }
            kept.pop_back();
        }
        kept.push_back(next);
    }
    // The outline is closed, so the last vertex and the first have yet to be tested as neighbours.
    while kept.len() >= 3 {
        let last = kept.len() - 1;
        if is_needless(kept[last - 1], kept[last], kept[0], scale) {
            kept.pop_back();
        } else if is_needless(kept[last], kept[0], kept[1], scale) {
            kept.pop_front();
        } else {
            break;
        }
    }
    kept.into()
}

/// Whether `b` repeats a neighbour, or lies on the way from `a` to `c`.
fn is_needless(a: DVec2, b: DVec2, c: DVec2, scale: f64) -> bool {
    let repeats_a = snap_to_zero(length(a - b), scale) == 0.0;
    let repeats_c = snap_to_zero(length(b - c), scale) == 0.0;
    let goes_straight_on = turn(a, b, c, scale) == 0.0 && (b - a).dot(c - b) > 0.0;
    repeats_a || repeats_c || goes_straight_on
}

/// Positive for a left turn at `b`, negative for a right turn, zero for none.
fn turn(a: DVec2, b: DVec2, c: DVec2, scale: f64) -> f64 {
    let incoming = b - a;
    let outgoing = c - b;
    // The error in each edge is multiplied by the length of the other.
    let error_scale = scale * (length(incoming) + length(outgoing));
    snap_to_zero(incoming.perp_dot(outgoing), error_scale)
}

fn largest_coordinate(vertices: &[DVec2]) -> f64 {
    let mut largest = 0.0;
    for vertex in vertices {
        largest = vertex.abs().max_element().max(largest);
    }
    largest
}
