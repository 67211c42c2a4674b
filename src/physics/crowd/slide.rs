//! Moves a ball along a straight line, sliding along whatever it would sink more than halfway into.
//!
//! Springs can be overpowered, and a push out of one solid can be a push through another. This cannot: it
//! keeps the ball's centre on its own side of every surface that is still.

use super::ground::{Ground, Separation};
use super::path::Path;
use super::sphere::Sphere;
use super::vector::Vector;

/// How many surfaces one move may meet. Three corner a ball in space, but a moving one can be met again.
const MAX_SLIDES: u32 = 8;

pub struct Slide<V> {
    pub position: V,
    /// The last thing in the way.
    blocked: Option<Separation<V>>,
}

impl<V: Vector> Slide<V> {
    /// A velocity, less the part that goes into what was in the way.
    pub fn unblocked(&self, velocity: V) -> V {
        match self.blocked {
            Some(separation) => along(separation, velocity),
            None => velocity,
        }
    }
}

fn along<V: Vector>(separation: Separation<V>, velocity: V) -> V {
    let closing_speed = separation.normal.dot(separation.velocity - velocity);
    velocity + separation.normal * closing_speed.max(0.0)
}

/// Follows a straight `path` for some `seconds`, starting at `time`.
pub fn move_and_slide<G: Ground>(
    ground: &G,
    mut path: Path<G::Vector>,
    sphere: Sphere,
    mut time: f64,
    seconds: f64,
) -> Slide<G::Vector> {
    let core = Sphere {
        radius: sphere.radius / 2.0,
        ..sphere
    };
    let end = time + seconds;
    let mut blocked = None;
    let mut passed = Vec::new();
    for _ in 0..MAX_SLIDES {
        let mut hit = ground.cast(&path, core, time, end - time, &passed);
        // What catches a ball is in no ball's way.
        while let Some(found) = hit.filter(|hit| ground.catches(hit.surface)) {
            passed.push(found.surface);
            hit = ground.cast(&path, core, time, end - time, &passed);
        }
        let Some(hit) = hit else {
            path = path.after(end - time);
            break;
        };
        // Go as far as the surface. Of the velocity, keep the part that runs along it.
        path = path.after(hit.time);
        time = (time + hit.time).min(end);
        let separation = ground.separation(hit.surface, path.position, core, time);
        path.velocity = along(separation, path.velocity);
        if separation.velocity != Vector::ZERO {
            // A surface that is turning or speeding up would catch it again at once. Aim clear of that.
            let bending = ground.bending(hit.surface, &path, core, time);
            path.velocity += separation.normal * (bending.acceleration.max(0.0) * (end - time));
        }
        blocked = Some(separation);
    }
    Slide {
        position: path.position,
        blocked,
    }
}
