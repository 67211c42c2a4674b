//! The shortcut that tutorials take on a ball track, faults and all.
//!
//! Do not use this in a game.

use std::f64::consts::TAU;

use glam::DVec3;

use super::ground::SPHERE_TESTS_PER_PART;
use super::{Contact, Hit, Partner, Track};
use crate::geometry::shortcuts::{inside_face_by_angle_sum, segment_plane_strict};
use crate::geometry::{Plane, angle_sum};
use crate::physics::{Approximation, Approximations};

/// The speed that every hit loses however gentle it is, in m/s, before dividing by the `bounce`.
const FIXED_LOSS: f64 = 0.1;
/// How near to a whole turn [`AngleSum::Near`] asks for, in radians.
const ANGLE_TOLERANCE: f64 = 0.01_f64.to_radians();

/// How the shortcut judges that a crossing is within a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AngleSum {
    /// The angles add to 360°, give or take a hundredth of a degree.
    Near,
    /// They add to exactly 360°, which rounding often spoils.
    Exact,
}

/// The velocity after a hit: the reflection R, less N (N · R) / `bounce` and 0.1 / `bounce` along
/// N.
///
/// That is a restitution of 1 − 1 / `bounce`, less a constant. So a slow hit, or a `bounce` of 1,
/// goes into the floor.
///
/// ```
/// use carom::{glam::{DVec3, dvec3}, physics::track::shortcuts::reflect_with_loss};
/// assert!(reflect_with_loss(dvec3(1.0, -0.05, 0.0), DVec3::Y, 2.0).y < 0.0);
/// ```
pub fn reflect_with_loss(velocity: DVec3, normal: DVec3, bounce: f64) -> DVec3 {
    let reflection = velocity - normal * (2.0 * normal.dot(velocity));
    let loss = (normal.dot(reflection) + FIXED_LOSS) / bounce;
    reflection - normal * loss
}

/// [`Track::step`] for balls that are only points, with no friction or spin.
///
/// A face is hit when 0 < u < 1 and the angle sum is 360°, and there is one hit a step at most.
/// Each ball's `bounce` is 1 / (1 − restitution).
pub fn step_as_points(track: &mut Track, test: AngleSum) {
    let start = track.time();
    let dt = track.settings.dt;
    track.steps += 1;
    track.work = 0;
    track.approximations = Approximations::default();
    track.approximations.insert(Approximation::Shortcut);
    track.contacts.clear();
    for (index, ball) in track.balls.iter_mut().enumerate() {
        // A semi-implicit Euler step, whose move is a segment.
        ball.velocity += track.settings.gravity * dt;
        let incoming = ball.velocity;
        let from = ball.position;
        let to = from + incoming * dt;

        let mut earliest: Option<(usize, Hit)> = None;
        track.work += track.pieces.len() as u64 / SPHERE_TESTS_PER_PART;
        for (piece_index, piece) in track.pieces.iter().enumerate() {
            if !piece.is_within(from, incoming.length() * dt) {
                continue;
            }
            for face in piece.mesh().faces.iter() {
                track.work += 1;
                if let Some(hit) = hit_on_face(face, from, to, test)
                    && earliest.is_none_or(|(_, other)| hit.u < other.u)
                {
                    earliest = Some((piece_index, hit));
                }
            }
        }
        let Some((piece, hit)) = earliest else {
            ball.position = to;
            continue;
        };

        let bounce = 1.0 / (1.0 - ball.restitution);
        let outgoing = reflect_with_loss(incoming, hit.normal, bounce);
        // The fault: the rest of the step is not swept, so it can go through a second face.
        let time_left = (1.0 - hit.u) * dt;
        ball.position = hit.point + outgoing * time_left;
        ball.velocity = outgoing;
        track.contacts.push(Contact {
            ball: index,
            partner: Partner::Piece(piece),
            is_impact: true,
            time: start + hit.u * dt,
            center: hit.center,
            point: hit.point,
            normal: hit.normal,
            incoming,
            outgoing,
        });
    }
}

/// Where a point's move crosses a face from its front.
fn hit_on_face(face: &[DVec3], from: DVec3, to: DVec3, test: AngleSum) -> Option<Hit> {
    // The triangles that fan out from one corner add up to a vector along the normal.
    let first = face[0];
    let mut area = DVec3::ZERO;
    for (&a, &b) in face.iter().zip(&face[1..]) {
        area += (a - first).cross(b - first);
    }
    let normal = area.try_normalize()?;

    let plane = Plane::new(normal, -normal.dot(first));
    let found = segment_plane_strict(from, to, plane).ok()?;
    let crossing = found.crossing?;
    let [start_height, _] = found.heights;
    if !found.hit || start_height <= 0.0 {
        return None;
    }

    // A face of a twisted piece is not quite flat, so its corners are first laid in its plane.
    let mut corners = Vec::new();
    for &corner in face {
        corners.push(corner - normal * normal.dot(corner - first));
    }
    let is_inside = match test {
        AngleSum::Near => {
            let sum = angle_sum(crossing.point, &corners).ok()?;
            (sum - TAU).abs() < ANGLE_TOLERANCE
        }
        AngleSum::Exact => inside_face_by_angle_sum(crossing.point, &corners),
    };
    is_inside.then_some(Hit {
        u: crossing.u,
        center: crossing.point,
        point: crossing.point,
        normal,
    })
}
