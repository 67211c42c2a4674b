//! Circles, which in a 3D view are shaded to look like balls.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3};
use kurbo::{Circle, Point, Shape as _, Vec2};

use super::areas::{arc, area};
use super::painter::Painter;
use crate::figure::camera::Eye;
use crate::figure::layout::outline::closed;
use crate::figure::layout::spot::{Spot, directions};
use crate::figure::picture::TOLERANCE;
use crate::figure::{Color, Interval, Item, Role};

/// The largest circle that is drawn as a true one, in points. It is not cut to the frame, so a larger one would be slow.
pub const MAX_RADIUS: f64 = 4000.0;
/// The usual width of the rim, in points.
const RIM_WIDTH: f64 = 1.7;

/// With an `orientation`, a ball has patches that show how it has turned.
pub fn circle(
    painter: &mut Painter<'_>,
    center: DVec3,
    radius: f64,
    orientation: Option<DQuat>,
) -> Vec<Spot> {
    /// The opacity of the paper inside a plain circle, which sets it off from the grid.
    const PAPER_OPACITY: f64 = 0.6;
    /// How far the rim's ink reaches beyond the radius, in points, with a glow and without.
    const GLOW_REACH: f64 = 8.0;
    const RIM_REACH: f64 = 2.0;
    let camera = painter.sketch.camera;
    let radius_on_page = radius * camera.scale_at(center);

    // A polygon can be cut to the frame, and bent by unrolling.
    let is_vast = radius_on_page > MAX_RADIUS && !painter.sketch.is_3d();
    if is_vast || painter.sketch.is_unrolled() {
        let corners = arc(&camera, center.truncate(), radius, Interval::new(0.0, TAU));
        return area(painter, &corners);
    }

    let disc = Circle::new(camera.project(center), radius_on_page.min(MAX_RADIUS));
    let style = painter.line_style(RIM_WIDTH);
    let is_filled = !painter.style.hollow;
    let mut items = Vec::new();
    if is_filled {
        if let Some(eye) = camera.eye() {
            painter.sketch.round_shadow(center, radius);
            items.extend(shading(disc, style.color));
            if let Some(orientation) = orientation {
                items.extend(patches(disc, center, orientation, style.color, &eye));
            }
        } else if painter.style.role == Role::Ink {
            let paper = painter.sketch.palette.paper;
            items.push(Item::fill(disc, paper.faded(PAPER_OPACITY)));
        } else {
            items.push(Item::fill(disc, painter.tint()));
        }
    }
    style.stroke(disc.to_path(TOLERANCE), &mut items);

    painter.sketch.occupancy.add_line(&rough_rim(disc));
    let reach = disc.radius
        + if painter.is_lit {
            GLOW_REACH
        } else {
            RIM_REACH
        };
    if is_filled {
        painter.sketch.billboard(center, reach, items);
    } else {
        painter.sketch.sprite(center, reach, items);
    }
    spots(disc, is_filled)
}

/// A line round the disc that is true enough for labels to keep clear of.
fn rough_rim(disc: Circle) -> Vec<Point> {
    const STEPS: u32 = 24;
    let mut rim = Vec::with_capacity(STEPS as usize + 1);
    for step in 0..=STEPS {
        let angle = f64::from(step) * TAU / f64::from(STEPS);
        let offset = DVec2::from_angle(angle) * disc.radius;
        rim.push(disc.center + Vec2::new(offset.x, offset.y));
    }
    rim
}

/// An outline's label goes beside it, and a filled disc's goes on it if there is room.
fn spots(disc: Circle, is_filled: bool) -> Vec<Spot> {
    /// From the rim, in points.
    const GAP: f64 = 4.0;
    let mut spots = Vec::new();
    if is_filled {
        spots.push(Spot::Centered(disc.center));
    }
    for toward in directions() {
        let at = disc.center + toward * disc.radius;
        spots.push(Spot::Beside {
            at,
            toward,
            gap: GAP,
        });
    }
    spots
}

/// Ever smaller and paler discs, drawn towards the light, which make a ball look round.
fn shading(disc: Circle, color: Color) -> impl Iterator<Item = Item> {
    const LAYERS: u32 = 8;
    /// From the middle of the ball to its highlight, in radii: up and to the left.
    const HIGHLIGHT: Vec2 = Vec2::new(-0.33, -0.42);
    /// How much of the radius is lost on the way there.
    const SHRINKAGE: f64 = 0.9;
    /// The share of white at the rim, and how much more there is at the highlight.
    const RIM_WHITENESS: f64 = 0.45;
    const EXTRA_WHITENESS: f64 = 0.5;
    const WHITE: Color = Color::hex(0xffffff);
    (0..LAYERS).map(move |layer| {
        let share = f64::from(layer) / f64::from(LAYERS);
        let center = disc.center + HIGHLIGHT * (share * disc.radius);
        let radius = disc.radius * (1.0 - SHRINKAGE * share);
        let paler = color.mix(WHITE, RIM_WHITENESS + EXTRA_WHITENESS * share);
        Item::fill(Circle::new(center, radius), paler)
    })
}

/// What can be seen of six round patches on a ball, one at each end of each of its axes.
fn patches(disc: Circle, center: DVec3, orientation: DQuat, color: Color, eye: &Eye) -> Vec<Item> {
    // The ball is seen along its own line of sight, which is not the camera's unless it is in the middle of the view.
    let toward_eye = (eye.position - center).normalize_or(-eye.forward);
    let right = eye
        .right
        .reject_from_normalized(toward_eye)
        .normalize_or(eye.right);
    let up = toward_eye.cross(right);

    // An orthographic projection of the unit sphere onto the disc.
    let on_page = |point: DVec3| {
        let mut offset = DVec2::new(point.dot(right), -point.dot(up));
        if point.dot(toward_eye) < 0.0 {
            // A point round the back is held at the outline.
            offset = offset.normalize_or_zero();
        }
        offset *= disc.radius;
        disc.center + Vec2::new(offset.x, offset.y)
    };

    let mut items = Vec::new();
    for axis in DVec3::AXES {
        for pole in [axis, -axis] {
            let rim = patch_rim(pole).map(|point| orientation * point);
            let is_in_sight = rim.iter().any(|point| point.dot(toward_eye) > 0.0);
            if is_in_sight {
                items.push(Item::Fill(closed(rim.map(on_page)), color));
            }
        }
    }
    items
}

/// How many corners stand for the rim of a patch.
const PATCH_CORNERS: usize = 16;

/// A small circle on the unit sphere, round `pole`.
fn patch_rim(pole: DVec3) -> [DVec3; PATCH_CORNERS] {
    /// The tangent of the angle from the pole to the rim, which is about 23°.
    const SIZE: f64 = 0.42;
    // Draw a circle in the plane that touches the sphere at the pole, and pull it in to the surface.
    let (u, v) = pole.any_orthonormal_pair();
    std::array::from_fn(|corner| {
        let angle = corner as f64 * TAU / PATCH_CORNERS as f64;
        let offset = DVec2::from_angle(angle) * SIZE;
        (pole + u * offset.x + v * offset.y).normalize()
    })
}
