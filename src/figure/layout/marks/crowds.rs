//! Crowds of bodies. There may be thousands, so they have no rims, which take far longer to draw than fills.

use glam::DVec2;
use kurbo::{Circle, Shape as _};

use super::circles::MAX_RADIUS;
use super::painter::Painter;
use crate::figure::{Color, Item};

fn color(painter: &Painter<'_>) -> Color {
    /// How much paper is mixed in.
    const PALENESS: f64 = 0.35;
    let paper = painter.sketch.palette.paper;
    painter.line_color().mix(paper, PALENESS)
}

/// Each is a centre and a radius.
pub fn discs(painter: &mut Painter<'_>, discs: &[(DVec2, f64)]) {
    /// In points. It is coarser than usual, to save on curves.
    const TOLERANCE: f64 = 0.1;
    let camera = painter.sketch.camera;
    let color = color(painter);
    for &(center, radius) in discs {
        let center = center.extend(0.0);
        let radius_on_page = (radius * camera.scale_at(center)).min(MAX_RADIUS);
        let disc = Circle::new(camera.project(center), radius_on_page);
        let fill = Item::Fill(disc.to_path(TOLERANCE), color);
        painter.sketch.billboard(center, radius_on_page, vec![fill]);
    }
}

/// Each is drawn a little small, so that a seam of paper shows between two that touch.
pub fn polygons(painter: &mut Painter<'_>, polygons: &[Vec<DVec2>]) {
    /// How far a corner is drawn in, in points,
    const SEAM: f64 = 0.6;
    /// and the most that this may be, as a share of its way to the middle.
    const MOST: f64 = 0.2;
    let color = color(painter);
    for polygon in polygons {
        let middle = polygon.iter().sum::<DVec2>() / polygon.len() as f64;
        let seam = SEAM / painter.sketch.camera.scale_at(middle.extend(0.0));
        let mut corners = Vec::with_capacity(polygon.len());
        for corner in polygon {
            let step = seam.min(MOST * corner.distance(middle));
            corners.push(corner.move_towards(middle, step).extend(0.0));
        }
        painter.sketch.face(&corners, color);
    }
}
