//! The thing that moves in a rigid world.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::part::Part;
use super::shape::Shape;
use super::{Fate, RigidError};
use crate::geometry::{ConvexPolygon, Outline, closest_on_segment, rotate};
use crate::physics::flat::{LARGEST, require, require_vector};

/// In metres. A thinner body would be lost in the rounding of its own position.
const THINNEST: f64 = 1e-6;

/// A uniform disc or convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Of its centre of mass, in metres.
    pub position: DVec2,
    /// How far it has turned, in radians anticlockwise. It is not wrapped.
    pub angle: f64,
    /// Of its centre of mass, in m/s.
    pub velocity: DVec2,
    /// In radians a second, anticlockwise.
    pub spin: f64,
    /// In kilograms.
    pub mass: f64,
    /// The share of its approach speed that it keeps in a bounce, from 0 to 1. Two bodies use the
    /// smaller of theirs.
    pub restitution: f64,
    /// Coulomb's coefficient, at rest and sliding alike. Two bodies use the geometric mean of theirs.
    pub friction: f64,
    pub(super) shape: Arc<Shape>,
    pub(super) fate: Fate,
}

impl Body {
    fn new(shape: Shape, position: DVec2, restitution: f64, friction: f64) -> Self {
        Self {
            position,
            angle: 0.0,
            velocity: DVec2::ZERO,
            spin: 0.0,
            mass: 1.0,
            restitution,
            friction,
            shape: Arc::new(shape),
            fate: Fate::InPlay,
        }
    }

    /// A disc of one kilogram, at rest, perfectly elastic and with no friction.
    pub fn disc(center: DVec2, radius: f64) -> Result<Self, RigidError> {
        let is_in_range = (THINNEST..=LARGEST).contains(&radius);
        require(is_in_range, "radius", "from a millionth to 1e9")?;
        Ok(Self::new(Shape::disc(radius), center, 1.0, 0.0))
    }

    /// A rectangle of full extent `size`, and otherwise like [`Self::polygon`].
    pub fn rectangle(center: DVec2, size: DVec2) -> Result<Self, RigidError> {
        let is_in_range = |side: f64| (2.0 * THINNEST..=LARGEST).contains(&side);
        let has_area = is_in_range(size.x) && is_in_range(size.y);
        require(has_area, "size", "from two millionths to 1e9, both ways")?;
        let corners = [
            dvec2(-0.5, -0.5),
            dvec2(0.5, -0.5),
            dvec2(0.5, 0.5),
            dvec2(-0.5, 0.5),
        ];
        let polygon = ConvexPolygon::new(&corners.map(|corner| corner * size))?;
        let shape = Shape::polygon(&polygon, DVec2::ZERO);
        Ok(Self::new(shape, center, 0.0, 0.5))
    }

    /// Any convex polygon, listed either way round. It is of one kilogram and at rest, with no
    /// restitution and a friction of 0.5. Its position is its centroid.
    pub fn polygon(vertices: &[DVec2]) -> Result<Self, RigidError> {
        for &vertex in vertices {
            require_vector(vertex, "vertices")?;
        }
        let polygon = ConvexPolygon::new(vertices)?;
        let centroid = polygon.centroid();
        let shape = Shape::polygon(&polygon, centroid);
        let is_thick = shape.inner_radius >= THINNEST;
        require(is_thick, "vertices", "round something that has a thickness")?;
        Ok(Self::new(shape, centroid, 0.0, 0.5))
    }

    /// Its moment of inertia about its centre, in kg m².
    pub fn inertia(&self) -> f64 {
        self.mass * self.shape.unit_inertia
    }

    /// A disc's radius. A polygon's is zero.
    pub fn radius(&self) -> f64 {
        self.shape.radius
    }

    /// A disc's centre, or a polygon's corners where they are now, anticlockwise.
    pub fn vertices(&self) -> impl Iterator<Item = DVec2> {
        let rotation = rotate(DVec2::X, self.angle);
        let vertices = self.shape.vertices.iter();
        vertices.map(move |&vertex| self.position + rotation.rotate(vertex))
    }

    /// Whether it has escaped or been caught.
    pub fn fate(&self) -> Fate {
        self.fate
    }

    /// v + ω × r: the velocity of the point of the body that is at `point`.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity + (point - self.position).perp() * self.spin
    }

    /// ½ m v² + ½ I ω², in joules.
    pub fn kinetic_energy(&self) -> f64 {
        let moving = self.mass * self.velocity.length_squared();
        let turning = self.inertia() * self.spin * self.spin;
        (moving + turning) / 2.0
    }

    /// Its point that is nearest to `point`. That is `point` itself, if it is inside.
    pub(crate) fn nearest_point(&self, point: DVec2) -> DVec2 {
        if self.shape.radius > 0.0 {
            return self.position + (point - self.position).clamp_length_max(self.shape.radius);
        }
        let local = self.to_local(point);
        let outline = Outline {
            vertices: &self.shape.vertices,
            normals: &self.shape.normals,
        };
        let lone_point = Outline {
            vertices: &[local],
            normals: &[],
        };
        let separation = outline.max_separation(lone_point);
        if separation.distance <= 0.0 {
            return point;
        }
        let [start, end] = outline.edge(separation.edge);
        self.to_world(closest_on_segment(start, end, local).point)
    }

    /// From its centre to the nearest point of its surface.
    pub(crate) fn inner_radius(&self) -> f64 {
        self.shape.inner_radius
    }

    /// From its centre to its farthest point.
    pub(crate) fn outer_radius(&self) -> f64 {
        self.shape.outer_radius
    }

    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.shape == other.shape
    }

    pub(super) fn to_local(&self, point: DVec2) -> DVec2 {
        rotate(point - self.position, -self.angle)
    }

    pub(super) fn to_world(&self, local: DVec2) -> DVec2 {
        self.position + rotate(local, self.angle)
    }

    pub(super) fn is_caught(&self) -> bool {
        self.fate == Fate::Caught
    }

    /// Takes up where a step has left it.
    pub(super) fn follow(&mut self, part: &Part) {
        self.position = part.position;
        self.angle = part.angle;
        self.velocity = part.velocity;
        self.spin = part.spin;
    }

    /// The body as a step sees it. Nothing can move a body that is caught.
    pub(super) fn part(&self) -> Part {
        let freedom = if self.is_caught() { 0.0 } else { 1.0 };
        let mut part = Part {
            velocity: self.velocity * freedom,
            spin: self.spin * freedom,
            inverse_mass: freedom / self.mass,
            inverse_inertia: freedom / self.inertia(),
            position: self.position,
            angle: self.angle,
            ..Part::default()
        };
        part.cap_speeds();
        part
    }

    pub(super) fn check(&self) -> Result<(), RigidError> {
        require_vector(self.position, "position")?;
        require_vector(self.velocity, "velocity")?;
        require(self.angle.abs() <= LARGEST, "angle", "no larger than 1e9")?;
        require(self.spin.abs() <= LARGEST, "spin", "no larger than 1e9")?;
        let has_mass = (1.0 / LARGEST..=LARGEST).contains(&self.mass);
        require(has_mass, "mass", "from 1e-9 to 1e9")?;
        let is_a_share = (0.0..=1.0).contains(&self.restitution);
        require(is_a_share, "restitution", "from 0 to 1")?;
        let is_in_range = (0.0..=1e3).contains(&self.friction);
        require(is_in_range, "friction", "from 0 to 1,000")
    }
}
