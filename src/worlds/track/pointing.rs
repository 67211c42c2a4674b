//! From a pointer on the page to a piece, a place or a turn in the builder's 3D view.

use glam::{DQuat, DVec3};
use kurbo::Point;

use super::world::{Side, TrackWorld};
use crate::figure::Camera;
use crate::geometry::{Plane, segment_plane};
use crate::physics::track::{End, Piece, TrackError};
use crate::scene::sliding_plane;

/// The step of a move, in metres.
pub const GRID: f64 = 0.25;
/// How near two ends must come on the page to snap together, in points.
const SNAP: f64 = 22.0;
/// The radius of the imaginary ball that a right drag rolls, in points.
const TRACKBALL: f64 = 110.0;

/// What a click means.
pub enum Target {
    /// Join a new piece on here.
    End(End),
    Piece(usize),
    /// Put a new piece down here.
    Place(DVec3),
}

/// A piece being dragged, as it was when the button went down.
pub struct Drag {
    pub piece: Piece,
    /// The point of it that was caught.
    pub caught: DVec3,
    pub press: Point,
}

/// The nearest piece under a point of the page, and where it is met.
pub fn pick(world: &TrackWorld, camera: &Camera, at: Point) -> Option<(usize, DVec3)> {
    let ray = camera.ray(at);
    let hit = |piece: &Piece| {
        let far = ray.origin + ray.direction * 2.0 * ray.origin.distance(piece.center());
        piece.sweep(ray.origin, far, 2.0 / camera.scale_at(piece.center()))
    };
    let hits = world
        .track
        .pieces()
        .iter()
        .enumerate()
        .filter_map(|(index, piece)| Some((index, hit(piece)?.center)));
    hits.min_by(|a, b| {
        a.1.distance(ray.origin)
            .total_cmp(&b.1.distance(ray.origin))
    })
}

/// The point under `at` of the plane through `through`, unless that is far outside the view.
fn on_plane(camera: &Camera, at: Point, through: DVec3, normal: DVec3) -> Option<DVec3> {
    let ray = camera.ray(at);
    let [low, high] = camera.bounds();
    let crossing = segment_plane(
        ray.origin,
        ray.origin + ray.direction,
        Plane::new(normal, -normal.dot(through)),
    )
    .ok()?
    .crossing?;
    (crossing.u > 0.0).then(|| {
        crossing.point.clamp(
            low.min(through) - (high - low) / 4.0,
            high.max(through) + (high - low) / 4.0,
        )
    })
}

fn nearest_end(camera: &Camera, at: Point, ends: Vec<End>) -> Option<(f64, End)> {
    ends.into_iter()
        .map(|end| (camera.project(end.point).distance(at), end))
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

fn on_grid(point: DVec3) -> DVec3 {
    (point / GRID).round() * GRID
}

/// The turn that takes the point of an imaginary ball under `from` to the one under `to`.
pub fn trackball(camera: &Camera, center: DVec3, from: Point, to: Point) -> DQuat {
    let middle = camera.project(center);
    let back = -camera.forward().unwrap_or(DVec3::NEG_Z);
    let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
    let on_ball = |at: Point| {
        let flat = (at - middle) / TRACKBALL;
        // Near its rim the ball gives way to a hyperbola, so that there is no edge to fall off.
        let height = if flat.hypot2() < 0.5 {
            (1.0 - flat.hypot2()).sqrt()
        } else {
            0.5 / flat.length()
        };
        (right * flat.x - back.cross(right) * flat.y + back * height).normalize()
    };
    DQuat::from_rotation_arc(on_ball(from), on_ball(to))
}

/// Where a first piece has to start in order to catch the ball.
pub fn under_the_ball(world: &TrackWorld) -> Option<End> {
    let ball = world.starts.first()?;
    let point = ball.position - DVec3::new(0.5, ball.radius + 0.4, 0.0);
    Some(End {
        point,
        forward: DVec3::X,
    })
}

pub fn target(world: &TrackWorld, camera: &Camera, at: Point) -> Option<Target> {
    let mut ends = world.open_ends(Side::Finish, None);
    if ends.is_empty() {
        ends.extend(under_the_ball(world));
    }
    let [low, high] = camera.bounds();
    let height = ends.last().map_or(low.y, |end| end.point.y);

    // An end has to be hit more exactly where the click could also mean a piece.
    let picked = pick(world, camera, at);
    let reach = SNAP * if picked.is_some() { 0.6 } else { 2.5 };
    if let Some((apart, end)) = nearest_end(camera, at, ends)
        && apart < reach
    {
        return Some(Target::End(end));
    }
    if let Some((index, _)) = picked {
        return Some(Target::Piece(index));
    }

    // The level of the last piece, if that is in view there, or else a card across the middle.
    let level = on_plane(camera, at, DVec3::Y * height, DVec3::Y);
    let across = || on_plane(camera, at, low.midpoint(high), camera.forward()?);
    let point = level
        .filter(|it| it.clamp(low, high) == *it)
        .or_else(across)?;
    Some(Target::Place(on_grid(
        point.with_y(point.y.max(low.y + 0.5)),
    )))
}

impl Drag {
    /// The piece under the pointer. It slides as a handle does: across the view, or else `level`.
    pub fn moved(&self, camera: &Camera, at: Point, level: bool) -> Option<Piece> {
        let normal = sliding_plane(camera.forward()?, level);
        let free_axes = DVec3::ONE - normal;
        let under = on_plane(camera, at, self.caught, normal)?;
        let shift = on_grid(under - self.caught) * free_axes;
        Piece::new(
            self.piece.form(),
            self.piece.center() + shift,
            self.piece.rotation(),
        )
        .ok()
    }
}

/// `piece`, which is to replace the one at `index`, joined on if one of its ends is near another.
pub fn snapped(
    piece: Piece,
    index: usize,
    world: &TrackWorld,
    camera: &Camera,
) -> Result<Piece, TrackError> {
    let partner = |side: Side| {
        let at = camera.project(side.of(&piece).point);
        let (apart, end) = nearest_end(camera, at, world.open_ends(side.opposite(), Some(index)))?;
        (apart < SNAP).then_some(end)
    };
    match (partner(Side::Start), partner(Side::Finish)) {
        (Some(end), _) => piece.starting_at(end),
        (None, Some(end)) => piece.finishing_at(end),
        (None, None) => Ok(piece),
    }
}
