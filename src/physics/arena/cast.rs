//! A shape cast: when a moving ball first meets one solid.
//!
//! A ball touches a solid when its centre is within `reach`, the sum of their radii, of the solid's
//! core. The edge of that region, their Minkowski sum, is each face moved out by `reach`, and a
//! circle round each corner. The centre is swept against all of those, and the earliest wins.

use glam::DVec2;

use super::Obstacle;
use crate::geometry::rotate;
use crate::physics::crowd::{Path, Sphere, time_to_close};
use crate::physics::flat::{Face, Motion};

/// A centre within this many skins of a core is inside it, has no side of its own, and is let out.
const ON_CORE: f64 = 100.0;

/// For a solid that is still, or for a path as a solid that does not turn sees it.
pub fn time_to_solid(
    solid: &Obstacle,
    path: &Path<DVec2>,
    sphere: Sphere,
    horizon: f64,
) -> Option<f64> {
    let reach = reach(solid, path.position, sphere)?;
    let mut first = f64::INFINITY;
    for face in solid.faces() {
        if let Some(time) = time_to_face(path, &face, reach, sphere.skin, horizon) {
            first = first.min(time);
        }
    }
    for &corner in solid.vertices() {
        let from_corner = Path {
            position: path.position - corner,
            ..*path
        };
        if let Some(time) = from_corner.time_to_circle(reach, sphere.skin, horizon) {
            first = first.min(time);
        }
    }
    first.is_finite().then_some(first)
}

/// How near the centre may come to the core. A ball that has sunk in may go no deeper.
fn reach(solid: &Obstacle, center: DVec2, sphere: Sphere) -> Option<f64> {
    let distance = solid.closest_point(center).distance;
    let reach = distance.min(sphere.radius + solid.radius());
    (distance > ON_CORE * sphere.skin).then_some(reach)
}

/// When the centre comes within `reach` of the front of a face.
fn time_to_face(
    path: &Path<DVec2>,
    face: &Face,
    reach: f64,
    skin: f64,
    horizon: f64,
) -> Option<f64> {
    let mut height = face.normal.dot(path.position - face.start) - reach;
    if height > -skin {
        height = height.max(0.0);
    }
    let time = path.time_to_line(face.normal, height, skin, horizon)?;
    // The line goes on past the face's ends, where the corners take over.
    let along = face.along.dot(path.at(time) - face.start);
    let is_on_face = (-skin..=face.length + skin).contains(&along);
    is_on_face.then_some(time)
}

/// For a solid that turns, there is no formula. But the solid lies wholly behind the tangent at its
/// nearest point, and the ball cannot get there sooner than if it accelerated straight at it. So go on by
/// that long, and measure again. This is conservative advancement (Mirtich, 1996).
///
/// `path` starts at `start`, and the answer is counted from then.
pub fn time_to_turning_solid(
    solid: &Obstacle,
    motion: &Motion,
    path: &Path<DVec2>,
    sphere: Sphere,
    start: f64,
    horizon: f64,
) -> Option<f64> {
    /// A bound on the work. Stopping short is safe.
    const MAX_ADVANCES: u32 = 100;

    let frame = motion.at(start);
    let reach = reach(solid, frame.carry_back(path.position), sphere)?;

    // The most that the ball can seem to accelerate, to one who turns with the solid.
    let from_pivot = path.relative_to(&frame.pivot);
    let top_spin = motion.top_spin(start + horizon);
    let top_speed = from_pivot.velocity.length() + from_pivot.acceleration.length() * horizon;
    let longest_arm = from_pivot.position.length() + top_speed * horizon;
    let coriolis = 2.0 * top_spin * top_speed;
    let centrifugal = top_spin * top_spin * longest_arm;
    let euler = motion.spin_acceleration.abs() * longest_arm;
    let most_acceleration = from_pivot.acceleration.length() + coriolis + centrifugal + euler;

    let mut time = 0.0;
    for _ in 0..MAX_ADVANCES {
        let frame = motion.at(start + time);
        let center = path.at(time);
        let found = solid.closest_point(frame.carry_back(center));
        let normal = rotate(found.normal, frame.angle);
        let speed = normal.dot(path.velocity_at(time) - frame.velocity_at(center));
        let gap = found.distance - reach;
        if gap <= 0.0 && speed < 0.0 {
            break;
        }
        // Aiming a skin too deep makes sure of arriving.
        time += time_to_close(gap.max(0.0) + sphere.skin, speed, -most_acceleration)?;
        if time > horizon {
            return None;
        }
    }
    Some(time)
}
