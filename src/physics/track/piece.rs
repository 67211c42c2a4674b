//! A form, placed in the world and broken into the parts that balls are tested against.

use std::sync::OnceLock;

use glam::{DQuat, DVec3, dvec3};

use super::bar::Bar;
use super::error::{require, require_vector};
use super::form::Course;
use super::mesh::Mesh;
use super::part::Part;
use super::sweep::time_of_impact;
use super::{End, Form, TrackError, profile};
use crate::geometry::{Cuboid, closest_on_segment};
use crate::physics::crowd::{Path, Sphere};

/// A solid piece of track, which nothing moves.
#[derive(Clone, Debug)]
pub struct Piece {
    form: Form,
    center: DVec3,
    rotation: DQuat,
    pub(super) parts: Vec<Part>,
    /// No part of it is further than this from its centre.
    bounding_radius: f64,
    /// Made when it is first wanted.
    mesh: OnceLock<Mesh>,
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        // The other fields follow from these.
        self.form == other.form && self.center == other.center && self.rotation == other.rotation
    }
}

/// Where a moving sphere first touches a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the move that it has made.
    pub u: f64,
    /// Where its centre is then.
    pub center: DVec3,
    /// Where they touch.
    pub point: DVec3,
    /// The unit normal, from the piece to the sphere.
    pub normal: DVec3,
}

impl Piece {
    /// A form, turned by `rotation` about its origin, which is then put at `center`.
    pub fn new(form: Form, center: DVec3, rotation: DQuat) -> Result<Self, TrackError> {
        form.check()?;
        require_vector(center, "center")?;
        require(rotation.is_normalized(), "rotation", "of unit length")?;
        Ok(Self {
            form,
            center,
            rotation,
            parts: parts_of(&form, center, rotation.normalize()),
            bounding_radius: bounding_radius(&form),
            mesh: OnceLock::new(),
        })
    }

    /// Its shape and size.
    pub fn form(&self) -> Form {
        self.form
    }

    /// Where its origin is.
    pub fn center(&self) -> DVec3 {
        self.center
    }

    /// The turn from its own axes to the world's.
    pub fn rotation(&self) -> DQuat {
        self.rotation
    }

    /// Its start and its finish, where other pieces join it.
    pub fn ends(&self) -> [End; 2] {
        let place = |end: End| End {
            point: self.center + self.rotation * end.point,
            forward: self.rotation * end.forward,
        };
        self.form.ends().map(place)
    }

    /// The same piece, moved so that it carries on from `end`. It is turned about the y axis to
    /// match, and keeps its slope.
    pub fn starting_at(&self, end: End) -> Result<Self, TrackError> {
        let [start, _] = self.ends();
        self.joined(start, end)
    }

    /// The same piece, moved and turned likewise so that it leads into `end`.
    pub fn finishing_at(&self, end: End) -> Result<Self, TrackError> {
        let [_, finish] = self.ends();
        self.joined(finish, end)
    }

    fn joined(&self, own: End, other: End) -> Result<Self, TrackError> {
        // A positive turn about y takes +x towards −z.
        let heading = |end: End| libm::atan2(-end.forward.z, end.forward.x);
        let turn = DQuat::from_rotation_y(heading(other) - heading(own));
        // Turn the piece about its own end, and put that end on the other.
        let center = other.point + turn * (self.center - own.point);
        Self::new(self.form, center, turn * self.rotation)
    }

    /// How far `point` is from its surface. This is negative inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        let to_parts = self
            .parts
            .iter()
            .map(|part| part.separation(point, 0.0).gap);
        to_parts.fold(f64::INFINITY, f64::min)
    }

    /// Sweeps a sphere's centre along the segment from `from` to `to`. One that starts in contact
    /// hits at once, unless it is moving away.
    ///
    /// ```
    /// use carom::glam::{DQuat, DVec3, dvec3};
    /// use carom::physics::track::{Form, Piece};
    /// let form = Form::Ramp { size: DVec3::splat(2.0) };
    /// let cube = Piece::new(form, DVec3::ZERO, DQuat::IDENTITY)?;
    /// let hit = cube.sweep(dvec3(1.3, 3.0, 0.0), dvec3(1.3, -3.0, 0.0), 0.5).unwrap();
    /// assert!(hit.normal.abs_diff_eq(dvec3(0.6, 0.8, 0.0), 1e-8));
    /// # Ok::<(), carom::physics::track::TrackError>(())
    /// ```
    pub fn sweep(&self, from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
        // Most moves never come near the bounding sphere.
        let nearest = closest_on_segment(from, to, self.center).point;
        let can_hit = radius >= 0.0 && self.is_within(nearest, radius);
        if !can_hit {
            return None;
        }
        // The whole move takes a time of one, so the time of impact is u.
        let path = Path::straight(from, to - from);
        // Even a point needs a skin, so the piece's size has a say in it.
        let skin = Sphere::on(&path, radius.max(0.1 * self.bounding_radius), 1.0).skin;
        let hit_on = |part: &Part| {
            let u = time_of_impact(part, &path, Sphere { radius, skin }, 1.0)?;
            let center = path.at(u);
            let normal = part.separation(center, radius).normal;
            Some(Hit {
                u,
                center,
                point: center - normal * radius,
                normal,
            })
        };
        let hits = self.parts.iter().filter_map(hit_on);
        hits.min_by(|a, b| a.u.total_cmp(&b.u))
    }

    /// Whether any of it could be within `distance` of `point`.
    pub(crate) fn is_within(&self, point: DVec3, distance: f64) -> bool {
        point.distance(self.center) <= self.bounding_radius + distance
    }

    pub(crate) fn mesh(&self) -> &Mesh {
        self.mesh
            .get_or_init(|| Mesh::of(&self.form, self.center, self.rotation))
    }
}

/// One part for each rectangle of the cross-section.
fn parts_of(form: &Form, center: DVec3, rotation: DQuat) -> Vec<Part> {
    let mut parts = Vec::new();
    for section in profile::sections(form) {
        let part = match form.course() {
            Course::Straight { length } => {
                // The cross-section's x is the piece's z.
                let offset = dvec3(0.0, section.center.y, section.center.x);
                let size = dvec3(length, section.size.y, section.size.x);
                Part::Block(Cuboid::new(center + rotation * offset, size, rotation))
            }
            Course::Bent(spine) => Part::Bar {
                bar: Bar { spine, section },
                center,
                rotation,
            },
        };
        parts.push(part);
    }
    parts
}

/// Any point is reached by going along the course and then across the section, so the two furthest
/// add up to a bound.
fn bounding_radius(form: &Form) -> f64 {
    let along = match form.course() {
        Course::Straight { length } => length / 2.0,
        Course::Bent(spine) => spine.frame(spine.half_turn()).origin.length(),
    };
    let mut across: f64 = 0.0;
    for point in profile::outline(form) {
        across = across.max(point.length());
    }
    across + along
}
